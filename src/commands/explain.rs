use clap::Args;
use ptx_instructions::InstructionSet;
use ptx_lint::Code;

use crate::status::{Outcome, Status};

/// Show an instruction's Syntax lines, needs and Rust types, or what an error or a warning means
#[derive(Args)]
#[command(after_help = "\
Examples:
  ptx explain cp.async
  ptx explain ld.global.nc      Only the forms that take these modifiers
  ptx explain mul.wide.s32      The one form that fits, with the type of each operand
  ptx explain tcgen05           A whole family
  ptx explain out-of-bounds     A code, with a wrong and a right example
  ptx explain codes             All codes")]
pub struct Explain {
    /// An opcode with any of its modifiers, the name of a Rust module, or a code
    topic: String,
}

impl Explain {
    pub fn run<I: InstructionSet>(self) -> Status {
        let line = |code: Code| format!("{code:26}{:9}{}\n", code.severity(), code.summary());
        // No opcode has a hyphen.
        let is_code =
            self.topic.contains('-') && self.topic.bytes().all(|byte| byte == b'-' || byte.is_ascii_alphanumeric());
        let outcome = match (self.topic.parse::<Code>(), I::SET.explain(&self.topic)) {
            (Ok(code), _) => Outcome::output(code.explanation()),
            (_, Ok(text)) => Outcome::output(text),
            _ if self.topic == "codes" => Outcome::output(Code::all().map(line).collect::<String>()),
            (Err(unknown), _) if is_code => Outcome::error(Status::Failure, &unknown.to_string()),
            (_, Err(error)) => Outcome::error(Status::BadInput, &error.to_string()),
        };
        outcome.finish()
    }
}
