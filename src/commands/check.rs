use std::path::PathBuf;

use clap::Args;
use ptx_instructions::{check_source, check_source_parallel};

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
    pub fn run(self) -> Status {
        batch::run(&self.files, |_, source| {
            let errors = if self.syntax_only {
                source.parse_recovering().1
            } else if source.is_large() {
                check_source_parallel(&source.bytes)
            } else {
                check_source(&source.bytes)
            };
            report::diagnostics(source, &errors, self.message_format)
        })
    }
}
