use std::mem::ManuallyDrop;
use std::path::PathBuf;

use clap::Args;
use ptx_instructions::{InstructionSet, json};

use crate::source::Source;
use crate::status::{Status, print};

/// Turn the JSON of `ptx ast` back into PTX
#[derive(Args)]
#[command(after_help = "\
Examples:
  ptx from-json kernel.json
  ptx ast --format json kernel.ptx | ptx from-json -")]
pub struct FromJson {
    /// A file, or `-` for standard input
    file: PathBuf,
}

impl FromJson {
    pub fn run<I: InstructionSet>(self) -> Status {
        let read = |source: Source| json::from_slice::<I>(&source.bytes).map_err(|error| source.errors(&[error]));
        match Source::read(&self.file).and_then(read).map(ManuallyDrop::new) {
            Ok(module) => print(|out| module.write_to(out)),
            Err(failure) => failure.finish(),
        }
    }
}
