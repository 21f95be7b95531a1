use std::mem::ManuallyDrop;
use std::path::PathBuf;

use clap::Args;
use ptx_instructions::{Module, json};

use crate::source::Source;
use crate::status::{Outcome, print};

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
    pub fn run(self) -> Result<Outcome, Outcome> {
        let source = Source::read(&self.file)?;
        let module: Module = json::from_slice(&source.bytes).map_err(|error| source.errors(&[error]))?;
        let module = ManuallyDrop::new(module);
        Ok(Outcome { status: print(|out| module.write_to(out)).err().unwrap_or_default(), ..Outcome::default() })
    }
}
