//! The `ptx` command as a library, so that it can be built around any instruction set.
//!
//! It handles arguments, files and rendering. All else is a call of `ptx-instructions` or `ptx-lint`.

mod batch;
mod commands;
mod input;
mod levels;
mod lsp;
mod replace;
mod report;
mod source;
mod status;

use std::process::ExitCode;

use clap::Parser;
use ptx_instructions::InstructionSet;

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
  ptx check kernel.ptx                 Say what ptxas would refuse, and warn of faults
  ptx check --arch sm_86 kernel.ptx    Say whether it compiles for this GPU
  ptx fmt --write kernels/             Format every .ptx file in a folder
  ptx ast --format json kernel.ptx     Print the tree for another program
  ptx explain cp.async                 Show an instruction's syntax

A FILE is a module or the output of `cuobjdump -ptx`, and `-` is standard input.
Exit status: 0 all is well, 1 the input has errors, 2 wrong usage or an I/O failure.";

/// Runs the `ptx` command on the arguments of the process. Every subcommand knows the instructions of `I`.
///
/// ```no_run
/// use ptx_instructions::prelude::*;
///
/// ptx_instruction! { frob.b32 d, a; }
/// instruction_set! { pub enum Extended { frob, Instruction } }
///
/// fn main() -> std::process::ExitCode {
///     ptx_cli::main::<Extended>()
/// }
/// ```
pub fn main<I: InstructionSet>() -> ExitCode {
    Arguments::parse().command.run::<I>().into()
}
