use clap::Args;
use ptx_instructions::InstructionSet;

use super::check::Lints;
use super::fmt::Layout;
use crate::lsp::{self, Options};
use crate::status::{Outcome, Status};

/// Run a language server on standard input and output, for PTX and for inline assembly in CUDA C++
#[derive(Args)]
#[command(after_help = "An editor starts it. docs/editor.md has the set-up for Neovim, Helix and VS Code.")]
pub struct Lsp {
    #[command(flatten)]
    lints: Lints,
    #[command(flatten)]
    layout: Layout,
    /// Some editors pass this, and it changes nothing
    #[arg(long, hide = true)]
    stdio: bool,
}

impl Lsp {
    pub fn run<I: InstructionSet>(self) -> Status {
        let served = self.lints.linter().and_then(|linter| {
            let options = Options { linter, formatter: self.layout.formatter() };
            lsp::serve::<I>(options).map_err(|error| format!("the connection to the editor failed: {error}"))
        });
        match served {
            Ok(true) => Status::Fine,
            // The protocol asks for the status 1 if the editor leaves without a shutdown.
            Ok(false) => Status::BadInput,
            Err(message) => Outcome::error(Status::Failure, &message).finish(),
        }
    }
}
