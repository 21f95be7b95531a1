//! The subcommands, one to a module.

mod ast;
mod cfg;
mod check;
mod completions;
mod explain;
mod extract;
mod fmt;
mod from_json;
mod lsp;
mod requires;
mod stats;

use clap::Subcommand;
use ptx_instructions::InstructionSet;

use crate::status::Status;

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
    Extract(extract::Extract),
    Lsp(lsp::Lsp),
    Completions(completions::Completions),
}

impl Command {
    pub fn run<I: InstructionSet>(self) -> Status {
        match self {
            Self::Check(check) => check.run::<I>(),
            Self::Fmt(fmt) => fmt.run::<I>(),
            Self::Ast(ast) => ast.run::<I>(),
            Self::FromJson(from_json) => from_json.run::<I>(),
            Self::Stats(stats) => stats.run::<I>(),
            Self::Explain(explain) => explain.run::<I>(),
            Self::Requires(requires) => requires.run::<I>(),
            Self::Cfg(cfg) => cfg.run::<I>(),
            Self::Extract(extract) => extract.run::<I>(),
            Self::Lsp(lsp) => lsp.run::<I>(),
            Self::Completions(completions) => completions.run(),
        }
    }
}
