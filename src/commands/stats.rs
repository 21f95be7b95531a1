use std::path::PathBuf;

use clap::{Args, ValueEnum};
use ptx_instructions::analysis;

use crate::source::Source;
use crate::status::Outcome;

/// Count each kernel's instructions, registers and memory
#[derive(Args)]
#[command(after_help = "\
Examples:
  ptx stats kernel.ptx
  ptx stats --format json kernel.ptx")]
pub struct Stats {
    /// How to print the counts
    #[arg(long, default_value = "table")]
    format: Format,
    /// A file, or `-` for standard input
    file: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// Tables for people
    Table,
    /// One JSON object
    Json,
}

impl Stats {
    pub fn run(self) -> Result<Outcome, Outcome> {
        let stats = analysis::stats(&*Source::read(&self.file)?.parse()?);
        Ok(Outcome::output(match self.format {
            Format::Table => stats.to_string(),
            Format::Json => stats.to_json(),
        }))
    }
}
