use clap::{Args, ValueEnum};
use ptx_instructions::tree::Item;
use ptx_instructions::{InstructionSet, json};

use crate::input::Input;
use crate::status::{Status, print};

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
    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// An outline for people, with the Rust types and fields
    Tree,
    /// The stable format that `ptx from-json` reads
    Json,
}

impl Ast {
    pub fn run<I: InstructionSet>(self) -> Status {
        self.input.each(|unit| {
            let (module, errors) = unit.parse_recovering::<I>();
            let (module, mut outcome) = (unit.keep(module), unit.errors(errors));
            if module.items.iter().all(|item| matches!(item.node, Item::Unparsed(_))) {
                return Err(outcome);
            }
            outcome.status = outcome.status.max(print(|out| match self.format {
                Format::Tree => write!(out, "{}{}", unit.heading(), module.outline()),
                Format::Json => json::to_writer(&module, out),
            }));
            Ok(outcome)
        })
    }
}
