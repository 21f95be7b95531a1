//! One job on many files: in parallel, reported in order, with a bounded amount in memory.

use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget};
use rayon::prelude::*;
use walkdir::WalkDir;

use crate::report;
use crate::source::{Source, WORTH_THREADS, is_standard_input, name_of};
use crate::status::{Outcome, Status};

/// Files are worked on together until their sizes add up to this.
const GROUP_BYTES: u64 = 32 << 20;

/// A run shorter than this shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(500);

/// Runs `job` on each of `paths`, and on the wanted files under those that are folders.
pub fn run(paths: &[PathBuf], is_wanted: &dyn Fn(&Path) -> bool, job: impl Fn(&Source) -> Outcome + Sync) -> Status {
    let mut status = Status::Fine;
    let files: Vec<_> = paths.iter().flat_map(|path| find(path, is_wanted, &mut status)).collect();
    let progress = ProgressBar::with_draw_target(Some(files.len() as u64), ProgressDrawTarget::hidden());
    let work = |file: &Found| {
        let outcome = Source::read(&file.path).map_or_else(|failure| failure, |source| job(&source));
        if progress.is_hidden() && files.len() > 1 && progress.elapsed() > PATIENCE {
            // This target draws only on a terminal.
            progress.set_draw_target(ProgressDrawTarget::stderr());
        }
        progress.inc(1);
        outcome
    };
    let outcomes = groups(&files).flat_map(|(group, bytes)| -> Vec<_> {
        if group.len() > 1 && bytes >= WORTH_THREADS {
            group.par_iter().with_max_len(1).map(work).collect()
        } else {
            group.iter().map(work).collect()
        }
    });
    for outcome in outcomes.filter(|outcome| !outcome.is_silent()) {
        status = status.max(progress.suspend(|| outcome.finish()));
    }
    progress.finish_and_clear();
    status
}

struct Found {
    path: PathBuf,
    size: u64,
}

impl Found {
    /// A file that cannot be measured fails in its turn, when it is read.
    fn new(path: PathBuf) -> Self {
        Self { size: path.metadata().map_or(0, |metadata| metadata.len()), path }
    }
}

/// The file itself, or those in the folder by name. Links to folders are not followed.
fn find(path: &Path, is_wanted: &dyn Fn(&Path) -> bool, status: &mut Status) -> Vec<Found> {
    if is_standard_input(path) || !path.is_dir() {
        return vec![Found::new(path.into())];
    }
    let mut files = Vec::new();
    for entry in WalkDir::new(path).sort_by_file_name() {
        match entry {
            Ok(entry) if is_wanted(entry.path()) && is_readable(entry.path()) => {
                files.push(Found::new(entry.into_path()))
            }
            Ok(_) => {}
            Err(error) => {
                let message = format!("cannot search a folder: {}", report::printable(error.to_string().as_bytes()));
                *status = Outcome::error(Status::Failure, &message).report();
            }
        }
    }
    if files.is_empty() {
        let messages = report::warning(&format!("there is no `.ptx` file in {}", name_of(path)));
        Outcome { messages, ..Outcome::default() }.report();
    }
    files
}

pub fn is_ptx_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ptx"))
}

/// A pipe is passed over, since reading it could wait for ever. A broken link is not.
fn is_readable(path: &Path) -> bool {
    path.is_file() || !path.exists()
}

/// Runs of files, each with its size.
fn groups(mut files: &[Found]) -> impl Iterator<Item = (&[Found], u64)> {
    std::iter::from_fn(move || {
        let (mut count, mut bytes) = (0, 0);
        while let Some(file) = files.get(count).filter(|_| bytes < GROUP_BYTES) {
            (count, bytes) = (count + 1, bytes + file.size);
        }
        files.split_off(..count).filter(|group| !group.is_empty()).map(|group| (group, bytes))
    })
}
