use clap::{Args, ValueEnum};
use ptx_instructions::{InstructionSet, analysis};

use crate::input::Input;
use crate::status::{Outcome, Status};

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
    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// Tables for people
    Table,
    /// One JSON object for each module
    Json,
}

impl Stats {
    pub fn run<I: InstructionSet>(self) -> Status {
        self.input.each(|unit| {
            let stats = analysis::stats(&*unit.parse_lenient::<I>()?);
            Ok(Outcome::output(match self.format {
                Format::Table => format!("{}{stats}", unit.heading()),
                Format::Json => stats.to_json(),
            }))
        })
    }
}
