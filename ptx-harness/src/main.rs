//! The harness, for the built-in instructions.

fn main() -> std::process::ExitCode {
    ptx_harness::main::<ptx_instructions::Instruction>()
}
