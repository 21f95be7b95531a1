//! The `ptx` command. It reads files and prints; all else is a call of `ptx-instructions`.

mod batch;
mod commands;
mod report;
mod source;
mod status;

use std::process::ExitCode;

use clap::Parser;

use commands::Command;

/// Check, format and inspect NVIDIA PTX, without CUDA.
#[derive(Parser)]
#[command(name = "ptx", bin_name = "ptx", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  ptx check kernel.ptx                 Say what ptxas would refuse, and why
  ptx fmt --write kernels/             Format every .ptx file in a folder
  ptx ast --format json kernel.ptx     Print the tree for another program
  ptx explain cp.async                 Show an instruction's syntax

A FILE of `-` is standard input.
Exit status: 0 all is well, 1 the input has errors, 2 wrong usage or an I/O failure.";

fn main() -> ExitCode {
    Arguments::parse().command.run().into()
}
