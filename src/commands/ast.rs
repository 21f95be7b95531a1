use std::mem::ManuallyDrop;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use ptx_instructions::json;
use ptx_instructions::tree::Item;

use crate::source::Source;
use crate::status::{Outcome, print};

/// Print the syntax tree
#[derive(Args)]
#[command(after_help = "\
Examples:
  ptx ast kernel.ptx
  ptx ast --format json kernel.ptx | jq -r '.. | .opcode? // empty'")]
pub struct Ast {
    /// How to print it
    #[arg(long, default_value = "tree")]
    format: Format,
    /// A file, or `-` for standard input
    file: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// An outline for people, with the Rust types and fields
    Tree,
    /// The stable format that `ptx from-json` reads
    Json,
}

impl Ast {
    pub fn run(self) -> Result<Outcome, Outcome> {
        let source = Source::read(&self.file)?;
        let (module, errors) = source.parse_recovering();
        let (module, mut outcome) = (ManuallyDrop::new(module), source.errors(&errors));
        if module.items.iter().all(|item| matches!(item.node, Item::Unparsed(_))) {
            return Err(outcome);
        }
        let printed = print(|out| match self.format {
            Format::Tree => write!(out, "{}", module.outline()),
            Format::Json => json::to_writer(&module, out),
        });
        outcome.status = outcome.status.max(printed.err().unwrap_or_default());
        Ok(outcome)
    }
}
