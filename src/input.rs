//! The argument of a subcommand that reads one file.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use crate::source::{Source, Unit};
use crate::status::{Outcome, Status};

#[derive(Args)]
pub struct Input {
    /// Read only this module of the output of `cuobjdump -ptx`, counted from 1
    #[arg(long, value_name = "NUMBER")]
    module: Option<NonZeroUsize>,
    /// A file, or `-` for standard input
    pub file: PathBuf,
}

impl Input {
    /// Runs `job` on each module in turn, and prints what it gives.
    pub fn each(&self, mut job: impl FnMut(&Unit<'_>) -> Result<Outcome, Outcome>) -> Status {
        self.all(|units| {
            let statuses = units.iter().map(|unit| job(unit).unwrap_or_else(|failure| failure).finish());
            Ok(statuses.max().unwrap_or_default().into())
        })
    }

    /// Runs `job` on the modules, of which there is at least one, and prints what it gives.
    pub fn all(&self, job: impl FnOnce(&[Unit<'_>]) -> Result<Outcome, Outcome>) -> Status {
        let result = Source::read(&self.file).and_then(|source| {
            let units = source.units().map_err(|error| source.errors(&[error]))?;
            let Some(number) = self.module else { return job(&units) };
            let chosen = units.get(number.get() - 1).ok_or_else(|| {
                let message = format!("{} has no module {number}; its last is {}", source.name, units.len());
                Outcome::error(Status::Failure, &message)
            })?;
            job(&[chosen.alone()])
        });
        result.unwrap_or_else(|failure| failure).finish()
    }
}
