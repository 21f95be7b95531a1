use std::path::PathBuf;

use clap::Args;
use ptx_instructions::{InstructionSet, check_source_parallel_with, check_source_with};

use crate::batch;
use crate::report::{self, MessageFormat};
use crate::status::Status;

/// Report every reason why ptxas would refuse the files
#[derive(Args)]
#[command(after_help = "\
Examples:
  ptx check kernel.ptx
  ptx check --message-format short kernels/
  nvcc --ptx -o - kernel.cu | ptx check -")]
pub struct Check {
    /// Check the grammar alone: not names, types, versions or targets
    #[arg(long)]
    syntax_only: bool,
    /// How to print errors
    #[arg(long, value_name = "FORMAT", default_value = "human")]
    message_format: MessageFormat,
    /// Files, folders to search for .ptx files, or `-` for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

impl Check {
    pub fn run<I: InstructionSet>(self) -> Status {
        batch::run(&self.files, |source| {
            let errors = source.diagnose(|unit| {
                if self.syntax_only {
                    unit.parse_recovering::<I>().1
                } else if unit.is_large() {
                    check_source_parallel_with::<I>(unit.text)
                } else {
                    check_source_with::<I>(unit.text)
                }
            });
            report::diagnostics(source, &errors, self.message_format)
        })
    }
}
