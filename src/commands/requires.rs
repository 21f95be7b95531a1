use clap::Args;
use ptx_instructions::InstructionSet;
use ptx_instructions::analysis::requires;

use crate::input::Input;
use crate::status::{Outcome, Status};

/// Find the oldest .version and the targets that will do, and what demands them
#[derive(Args)]
#[command(after_help = "\
Examples:
  ptx requires kernel.ptx")]
pub struct Requires {
    #[command(flatten)]
    input: Input,
}

impl Requires {
    pub fn run<I: InstructionSet>(self) -> Status {
        self.input.each(|unit| {
            let mut requirements = requires(&*unit.parse::<I>()?).located(unit.text);
            for demand in requirements.version_demand.iter_mut().chain(&mut requirements.target_demand) {
                demand.position = demand.position.map(|position| unit.text.position_in_file(position));
            }
            let status = if requirements.targets.is_empty() { Status::BadInput } else { Status::Fine };
            Ok(Outcome { status, ..Outcome::output(format!("{}{requirements}", unit.heading())) })
        })
    }
}
