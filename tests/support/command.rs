//! Runs the `ptx` command.

use std::io::Write;
use std::process::{Command, Stdio};

pub const PTX: &str = env!("CARGO_BIN_EXE_ptx");

/// How a run ended. Its streams are UTF-8, or the test fails.
#[derive(Debug, PartialEq)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

/// Runs `command` with `input` on its standard input. A signal fails the test.
pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = std::thread::scope(|scope| {
        // The command need not read its input.
        scope.spawn(move || stdin.write_all(input).is_ok());
        child.wait_with_output().unwrap()
    });
    let (out, err) = (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
    Run { status: output.status.code().unwrap_or_else(|| panic!("{command:?} was killed: {err}")), out, err }
}

/// `program`, with none of the variables that turn colours on or off.
pub fn colourless(program: &str) -> Command {
    let mut command = Command::new(program);
    command.env_remove("NO_COLOR").env_remove("CLICOLOR").env_remove("CLICOLOR_FORCE");
    command
}
