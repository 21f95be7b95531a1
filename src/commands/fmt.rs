use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;
use ptx_instructions::{InstructionSet, format_parallel_with, format_with};

use crate::batch;
use crate::replace::replace;
use crate::source::{Source, is_standard_input};
use crate::status::{Outcome, Status};

/// Lay files out in one style, keeping every comment
#[derive(Args)]
#[command(after_help = "\
Examples:
  ptx fmt kernel.ptx
  ptx fmt --write kernels/
  ptx fmt --check kernels/")]
pub struct Fmt {
    /// Replace the files, instead of printing the result
    #[arg(long)]
    write: bool,
    /// Change nothing: list the files that would change, and exit with 1 if there are any
    #[arg(long, conflicts_with = "write")]
    check: bool,
    /// Files, folders to search for .ptx files, or `-` for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

impl Fmt {
    pub fn run<I: InstructionSet>(self) -> Status {
        if self.write && self.files.iter().any(|path| is_standard_input(path)) {
            return Outcome::error(Status::Failure, "`--write` cannot replace standard input").finish();
        }
        batch::run(&self.files, |source| match formatted::<I>(source) {
            Some(text) => self.deliver(source, text),
            None => source.errors(&source.diagnose(|unit| unit.parse_recovering::<I>().1)),
        })
    }

    fn deliver(&self, source: &Source, text: Vec<u8>) -> Outcome {
        let Source { path, name, bytes } = source;
        if !self.write && !self.check {
            Outcome::output(text)
        } else if text == *bytes {
            Outcome::default()
        } else if self.check {
            let name = if io::stdout().is_terminal() { name.as_bytes() } else { path.as_os_str().as_encoded_bytes() };
            Outcome { status: Status::BadInput, ..Outcome::output([name, b"\n"].concat()) }
        } else {
            replace(source, &text)
        }
    }
}

/// The source with each module laid out; nothing if one has a syntax error.
fn formatted<I: InstructionSet>(source: &Source) -> Option<Vec<u8>> {
    let units = source.units().ok()?;
    let texts = units.iter().map(|unit| {
        if unit.is_large() { format_parallel_with::<I>(unit.text).ok() } else { format_with::<I>(unit.text).ok() }
    });
    source.rewrite(&units, texts)
}
