//! The subcommands, one to a module.

mod ast;
mod cfg;
mod check;
mod completions;
mod explain;
mod fmt;
mod from_json;
mod requires;
mod stats;

use clap::Subcommand;

use crate::status::{Outcome, Status};

#[derive(Subcommand)]
pub enum Command {
    Check(check::Check),
    Fmt(fmt::Fmt),
    Ast(ast::Ast),
    FromJson(from_json::FromJson),
    Stats(stats::Stats),
    Explain(explain::Explain),
    Requires(requires::Requires),
    Cfg(cfg::Cfg),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self) -> Status {
        let result = match self {
            Self::Check(check) => return check.run(),
            Self::Fmt(fmt) => return fmt.run(),
            Self::Ast(ast) => ast.run(),
            Self::FromJson(from_json) => from_json.run(),
            Self::Stats(stats) => stats.run(),
            Self::Explain(explain) => explain.run(),
            Self::Requires(requires) => requires.run(),
            Self::Cfg(cfg) => cfg.run(),
            Self::Completions(completions) => Ok(completions.run()),
        };
        result.unwrap_or_else(|failure: Outcome| failure).finish()
    }
}
