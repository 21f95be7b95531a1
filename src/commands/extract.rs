use clap::Args;
use ptx_instructions::InstructionSet;
use ptx_instructions::analysis::extract;

use crate::input::Input;
use crate::status::{Outcome, Status};

/// Print a module with only some kernels and what they need
#[derive(Args)]
#[command(after_help = "\
Examples:
  ptx extract library.ptx vector_add > vector_add.ptx
  cuobjdump -ptx library.so | ptx extract --module 3 - first second")]
pub struct Extract {
    #[command(flatten)]
    input: Input,
    /// The kernels or device functions to keep, by their names in the PTX
    #[arg(required = true, value_name = "KERNEL")]
    kernels: Vec<String>,
}

impl Extract {
    pub fn run<I: InstructionSet>(self) -> Status {
        self.input.all(|units| {
            let (mut found, mut failure) = (Vec::new(), None);
            for (number, unit) in (1..).zip(units) {
                match extract(&*unit.parse::<I>()?, &self.kernels) {
                    Ok(extraction) => found.push((number, extraction)),
                    Err(error) => failure = Some(error),
                }
            }
            let name = &units[0].source.name;
            let message = match (&found[..], failure) {
                ([(_, extraction)], _) => {
                    let mut outcome = Outcome::output(extraction.module.to_string());
                    if !extraction.dropped.is_empty() {
                        let dropped = extraction.dropped.join(", ");
                        outcome.messages = format!("note: dropped debug information that would dangle: {dropped}\n");
                    }
                    return Ok(outcome);
                }
                ([], Some(error)) if units.len() == 1 => format!("{name}: {error}"),
                ([], _) => format!("no module of {name} defines all of these kernels"),
                (several, _) => {
                    let numbers = Vec::from_iter(several.iter().map(|(number, _)| number.to_string())).join(", ");
                    format!("the modules {numbers} of {name} all define these kernels; choose one with `--module`")
                }
            };
            Err(Outcome::error(Status::Failure, &message))
        })
    }
}
