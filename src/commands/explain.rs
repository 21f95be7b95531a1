use clap::Args;
use ptx_instructions::InstructionSet;

use crate::status::{Outcome, Status};

/// Show an instruction's Syntax lines, needs, corrections and Rust types
#[derive(Args)]
#[command(after_help = "\
Examples:
  ptx explain cp.async
  ptx explain ld.global.nc      Only the forms that take these modifiers
  ptx explain tcgen05           A whole family")]
pub struct Explain {
    /// An opcode, with any of its modifiers, or the name of a Rust module
    opcode: String,
}

impl Explain {
    pub fn run<I: InstructionSet>(self) -> Status {
        let text = I::SET.explain(&self.opcode);
        text.map_or_else(|error| Outcome::error(Status::BadInput, &error.to_string()), Outcome::output).finish()
    }
}
