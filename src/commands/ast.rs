use clap::{Args, ValueEnum};
use ptx_instructions::tree::Item;
use ptx_instructions::{InstructionSet, items_with, json};

use crate::input::Input;
use crate::status::{Outcome, Status, print};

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
            let mut items = items_with::<I>(&unit.text).recovering();
            // Nothing is printed for a source of which nothing can be read.
            let mut first = Vec::new();
            let is_ptx = items.by_ref().flatten().any(|item| !matches!(first.push_mut(item).node, Item::Unparsed(_)));
            let all = first.into_iter().chain(items.by_ref().flatten());
            let printed = match self.format {
                _ if !is_ptx => Status::Fine,
                Format::Tree => {
                    let module = unit.keep(all.map(|item| item.node).collect());
                    print(|out| write!(out, "{}{}", unit.heading(), module.outline()))
                }
                Format::Json => print(|out| json::items_to_writer(all, out)),
            };
            // A reader that has left must not hide the errors in the rest.
            items.by_ref().for_each(drop);
            let outcome = unit.errors(items.into_diagnostics());
            Ok(Outcome { status: outcome.status.max(printed), ..outcome })
        })
    }
}
