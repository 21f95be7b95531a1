//! The benchmark. `docs/performance.md` tells how to run it, and has its figures.

mod build_time;
mod chart;
mod command;
mod editor;
mod inputs;
mod library;
mod peers;
mod quote;
mod scaling;
mod timing;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Times every operation, beside each peer that does the same job, and prints Markdown tables.
#[derive(Parser)]
struct Arguments {
    /// Files or folders of PTX. Each is one class of input.
    paths: Vec<PathBuf>,
    /// The tables to print.
    #[arg(
        long,
        value_delimiter = ',',
        default_value = "library,peers,command,memory,threads,scaling,build,quote,quote-build,editor"
    )]
    only: Vec<Table>,
    /// Another parser, as NAME=PROGRAM; docs/performance.md describes what the program must do.
    #[arg(long)]
    peer: Vec<String>,
    /// The path of ptxas, which the command table needs.
    #[arg(long)]
    ptxas: Option<PathBuf>,
    /// Draws the peers' parse speeds on the first path into this SVG file.
    #[arg(long)]
    chart: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Table {
    Library,
    Peers,
    Command,
    Memory,
    Threads,
    Scaling,
    Build,
    Quote,
    QuoteBuild,
    Editor,
}

fn main() -> Result {
    let arguments = Arguments::parse();
    let scratch = tempfile::tempdir()?;
    let mut classes = arguments.paths.iter().map(|path| inputs::Class::read(path)).collect::<Result<Vec<_>>>()?;
    classes.extend(inputs::Class::built_in(scratch.path())?);
    for table in &arguments.only {
        match table {
            Table::Library => library::table(&classes),
            Table::Peers => peers::table(&classes, &arguments.peer, arguments.chart.as_deref()),
            Table::Command => command::table(&classes, arguments.ptxas.as_deref(), scratch.path()),
            Table::Memory => scaling::memory(&classes),
            Table::Threads => scaling::threads(&classes),
            Table::Scaling => scaling::growth(scratch.path()),
            Table::Build => build_time::table(),
            Table::Quote => quote::run_time(),
            Table::QuoteBuild => quote::build(),
            Table::Editor => editor::table(&classes, &command::build()?),
        }?;
    }
    Ok(())
}

/// The root of the repository.
fn root() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn heading<T: AsRef<str>>(title: &str, columns: impl IntoIterator<Item = T>) {
    let columns: Vec<_> = columns.into_iter().map(|column| column.as_ref().to_owned()).collect();
    println!("\n### {title}\n\n| {} |\n|{}", columns.join(" | "), " --- |".repeat(columns.len()));
}

fn row(name: &str, cells: impl IntoIterator<Item = String>) {
    println!("| {name} | {} |", cells.into_iter().collect::<Vec<_>>().join(" | "));
}
