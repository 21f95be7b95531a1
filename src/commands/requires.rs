use std::path::PathBuf;

use clap::Args;
use ptx_instructions::analysis::requires;

use crate::source::Source;
use crate::status::{Outcome, Status};

/// Find the oldest .version and the targets that will do, and what demands them
#[derive(Args)]
#[command(after_help = "\
Examples:
  ptx requires kernel.ptx")]
pub struct Requires {
    /// A file, or `-` for standard input
    file: PathBuf,
}

impl Requires {
    pub fn run(self) -> Result<Outcome, Outcome> {
        let source = Source::read(&self.file)?;
        let requirements = requires(&*source.parse()?).located(&source.bytes);
        let status = if requirements.targets.is_empty() { Status::BadInput } else { Status::Fine };
        Ok(Outcome { status, ..Outcome::output(requirements.to_string()) })
    }
}
