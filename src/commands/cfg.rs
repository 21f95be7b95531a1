use clap::Args;
use ptx_instructions::InstructionSet;
use ptx_instructions::analysis::dot;

use crate::input::Input;
use crate::report::printable;
use crate::source::name_of;
use crate::status::{Outcome, Status};

/// Print the control-flow graphs in Graphviz's DOT
#[derive(Args)]
#[command(after_help = "\
Examples:
  ptx cfg kernel.ptx | dot -Tsvg > kernel.svg
  ptx cfg --function vector_add kernel.ptx")]
pub struct Cfg {
    /// Draw only this kernel or function
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    #[command(flatten)]
    input: Input,
}

impl Cfg {
    pub fn run<I: InstructionSet>(self) -> Status {
        let mut drawn = false;
        let status = self.input.each(|unit| {
            let module = unit.parse_lenient::<I>()?;
            let graph = match &self.function {
                None => dot(module.functions()),
                Some(name) => match module.functions().find(|each| *each.name() == **name && each.body.is_some()) {
                    Some(function) => dot([function]),
                    None => return Ok(Outcome::default()),
                },
            };
            drawn = true;
            Ok(Outcome::output(unit.heading() + &graph))
        });
        let Some(name) = self.function.filter(|_| !drawn && status == Status::Fine) else { return status };
        let message = format!("{} defines no function `{}`", name_of(&self.input.file), printable(name.as_bytes()));
        Outcome::error(Status::Failure, &message).finish()
    }
}
