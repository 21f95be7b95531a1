use std::path::PathBuf;

use clap::Args;
use ptx_instructions::analysis::dot;

use crate::report::printable;
use crate::source::Source;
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
    /// A file, or `-` for standard input
    file: PathBuf,
}

impl Cfg {
    pub fn run(self) -> Result<Outcome, Outcome> {
        let source = Source::read(&self.file)?;
        let module = source.parse()?;
        let Some(name) = self.function else { return Ok(Outcome::output(dot(module.functions()))) };
        let function = module.functions().find(|function| *function.name() == *name && function.body.is_some());
        function.map(|function| Outcome::output(dot([function]))).ok_or_else(|| {
            let message = format!("{} defines no function `{}`", source.name, printable(name.as_bytes()));
            Outcome::error(Status::Failure, &message)
        })
    }
}
