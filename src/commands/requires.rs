use clap::Args;
use ptx_instructions::InstructionSet;
use ptx_instructions::analysis::{Requirements, requires_source_with};
use ptx_instructions::tree::Target;
use ptx_lint::{Cuda, Gpu};

use crate::input::Input;
use crate::replace::replace;
use crate::report::{self, printable};
use crate::source::{Unit, is_standard_input};
use crate::status::{Outcome, Status};

/// Find the oldest .version and .target under which the module means the same, and the release and GPUs for them
#[derive(Args)]
#[command(after_help = "\
Examples:
  ptx requires kernel.ptx
  ptx requires --target sm_80 --write kernel.ptx")]
pub struct Requires {
    /// Use this target, and find the oldest version for it
    #[arg(long, value_name = "sm_NN")]
    target: Option<String>,
    /// Also put the version and the target into the file
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    input: Input,
}

fn known_target<I: InstructionSet>(name: &str) -> Result<Target, Outcome> {
    let targets = || I::SET.release().targets().map(|(target, _)| target);
    targets().find(|target| target.to_string() == name).ok_or_else(|| {
        let names = Vec::from_iter(targets().map(|target| target.to_string())).join(", ");
        Outcome::error(
            Status::Failure,
            &format!("`{}` is no known target; these are: {names}", printable(name.as_bytes())),
        )
    })
}

impl Requires {
    pub fn run<I: InstructionSet>(self) -> Status {
        if self.write && is_standard_input(&self.input.file) {
            return Outcome::error(Status::Failure, "`--write` cannot replace standard input").finish();
        }
        let target = match self.target.as_deref().map(known_target::<I>).transpose() {
            Ok(target) => target,
            Err(failure) => return failure.finish(),
        };
        self.input.all(|units| {
            let (mut status, mut found) = (Status::Fine, Vec::new());
            for unit in units {
                let result = requires_source_with::<I>(unit.text, target);
                let outcome = result.map_or_else(
                    |errors| unit.errors(errors),
                    |requirements| describe(unit, found.push_mut(requirements)),
                );
                status = status.max(outcome.finish());
            }
            Ok(if self.write && status == Status::Fine { write(units, &found) } else { status.into() })
        })
    }
}

fn describe(unit: &Unit<'_>, requirements: &mut Requirements) -> Outcome {
    for demand in requirements.version_demand.iter_mut().chain(&mut requirements.target_demand) {
        demand.position = demand.position.map(|position| unit.text.position_in_file(position));
    }
    let warning = |how| report::warning(&format!("this target changes what the program does: {how}"));
    Outcome {
        status: if requirements.targets.is_empty() { Status::BadInput } else { Status::Fine },
        output: format!("{}{requirements}{}", unit.heading(), platforms(requirements).unwrap_or_default()).into(),
        messages: requirements.change_of_meaning().map(warning).unwrap_or_default(),
    }
}

/// The release and the GPUs that take the header, as comments.
fn platforms(requirements: &Requirements) -> Option<String> {
    let (cuda, &target) = (Cuda::oldest_for(requirements.version)?, requirements.targets.first()?);
    let gpus = Vec::from_iter(Gpu::running(target).map(|gpu| gpu.to_string())).join(", ");
    Some(format!("// This header needs CUDA {cuda} or later, and runs on {gpus}.\n"))
}

fn write(units: &[Unit<'_>], found: &[Requirements]) -> Outcome {
    let source = units[0].source;
    let texts = units.iter().zip(found).map(|(unit, requirements)| requirements.apply(unit.text));
    match source.rewrite(units, texts) {
        Some(text) => replace(source, &text),
        None => Outcome::error(Status::Failure, &format!("cannot find the header of {}", source.name)),
    }
}
