//! An input, read whole.

use std::fs::File;
use std::io::{self, Read};
use std::mem::ManuallyDrop;
use std::path::Path;

use ptx_instructions::{Diagnostic, Module, parse_recovering, parse_recovering_parallel};

use crate::report::{self, MessageFormat, printable};
use crate::status::{Outcome, Status};

/// The library refuses a source of this size, so no more is ever read.
const TOO_LARGE: u64 = 1 << 32;

/// Below this size, starting threads takes longer than the work.
pub const WORTH_THREADS: u64 = 256 << 10;

pub struct Source {
    /// Safe to print.
    pub name: String,
    pub bytes: Vec<u8>,
}

pub fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// How messages name a path.
pub fn name_of(path: &Path) -> String {
    if is_standard_input(path) { "<stdin>".into() } else { printable(path.as_os_str().as_encoded_bytes()) }
}

impl Source {
    pub fn read(path: &Path) -> Result<Self, Outcome> {
        let name = name_of(path);
        match read_unless_too_large(path) {
            Ok(Some(bytes)) => Ok(Self { name, bytes }),
            Ok(None) => Err(Outcome::error(Status::BadInput, &format!("{name} is too large: the limit is 4 GiB"))),
            Err(error) => Err(Outcome::error(Status::Failure, &format!("cannot read {name}: {error}"))),
        }
    }

    pub fn is_large(&self) -> bool {
        self.bytes.len() as u64 >= WORTH_THREADS
    }

    /// The tree, with text in place of what has errors.
    pub fn parse_recovering(&self) -> (Module, Vec<Diagnostic>) {
        if self.is_large() { parse_recovering_parallel(&self.bytes) } else { parse_recovering(&self.bytes) }
    }

    /// The tree of a command's only input, which the end of the process frees faster than a drop.
    pub fn parse(&self) -> Result<ManuallyDrop<Module>, Outcome> {
        let (module, errors) = self.parse_recovering();
        let module = ManuallyDrop::new(module);
        if errors.is_empty() { Ok(module) } else { Err(self.errors(&errors)) }
    }

    /// The errors, for people to read.
    pub fn errors(&self, errors: &[Diagnostic]) -> Outcome {
        report::diagnostics(self, errors, MessageFormat::Human)
    }
}

fn read_unless_too_large(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    if is_standard_input(path) {
        io::stdin().lock().take(TOO_LARGE).read_to_end(&mut bytes)?;
    } else {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        if size >= TOO_LARGE {
            return Ok(None);
        }
        bytes.try_reserve_exact(size as usize)?;
        file.take(TOO_LARGE).read_to_end(&mut bytes)?;
    }
    Ok(((bytes.len() as u64) < TOO_LARGE).then_some(bytes))
}
