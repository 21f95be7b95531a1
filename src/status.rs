//! How a run ends.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;
use std::sync::OnceLock;

use crate::report;

/// The exit status. Of several, the greatest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Fine = 0,
    BadInput = 1,
    Failure = 2,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

/// What there is to say about one input. It is held back so that inputs are reported in order.
#[derive(Default)]
pub struct Outcome {
    pub status: Status,
    pub output: Vec<u8>,
    /// Text for standard error, with colours.
    pub messages: String,
}

impl From<Status> for Outcome {
    fn from(status: Status) -> Self {
        Self { status, ..Self::default() }
    }
}

impl Outcome {
    pub fn output(output: impl Into<Vec<u8>>) -> Self {
        Self { output: output.into(), ..Self::default() }
    }

    /// An error that has no place in a file.
    pub fn error(status: Status, message: &str) -> Self {
        Self { status, messages: report::error(message), ..Self::default() }
    }

    pub fn is_silent(&self) -> bool {
        self.status == Status::Fine && self.output.is_empty() && self.messages.is_empty()
    }

    /// Prints the messages, and gives the status.
    pub fn report(&self) -> Status {
        if !self.messages.is_empty() {
            // With standard error gone, the status is all that can be told.
            let _ = anstream::stderr().write_all(self.messages.as_bytes());
        }
        self.status
    }

    /// Prints the output and the messages, and gives the status.
    pub fn finish(self) -> Status {
        let printed = if self.output.is_empty() { Status::Fine } else { print(|out| out.write_all(&self.output)) };
        self.report().max(printed)
    }
}

/// Writes to standard output, unless that has failed before.
///
/// A reader that has left is no fault. The run goes on, so that its status does not depend on the reader.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Status {
    static CLOSED: OnceLock<Status> = OnceLock::new();
    if let Some(&status) = CLOSED.get() {
        return status;
    }
    let mut out = io::stdout().lock();
    let Err(error) = write(&mut out).and_then(|()| out.flush()) else { return Status::Fine };
    *CLOSED.get_or_init(|| match error.kind() {
        ErrorKind::BrokenPipe => Status::Fine,
        _ => Outcome::error(Status::Failure, &format!("cannot write to standard output: {error}")).report(),
    })
}
