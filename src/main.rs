//! The `ptx` command, around the built-in instructions.

fn main() -> std::process::ExitCode {
    ptx_cli::main::<ptx_instructions::Instruction>()
}
