use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use ptx_instructions::{Instruction, format, format_parallel_with};

use crate::batch;
use crate::source::{Source, is_standard_input};
use crate::status::{Outcome, Status};

/// Lay files out in one style, keeping every comment
#[derive(Args)]
#[command(after_help = "\
Examples:
  ptx fmt kernel.ptx
  ptx fmt --write kernels/
  ptx fmt --check kernels/")]
pub struct Fmt {
    /// Replace the files, instead of printing the result
    #[arg(long)]
    write: bool,
    /// Change nothing: list the files that would change, and exit with 1 if there are any
    #[arg(long, conflicts_with = "write")]
    check: bool,
    /// Files, folders to search for .ptx files, or `-` for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

impl Fmt {
    pub fn run(self) -> Status {
        if self.write && self.files.iter().any(|path| is_standard_input(path)) {
            return Outcome::error(Status::Failure, "`--write` cannot replace standard input").finish();
        }
        batch::run(&self.files, |path, source| self.file(path, source))
    }

    fn file(&self, path: &Path, source: &Source) -> Outcome {
        let Source { name, bytes } = source;
        let result = if source.is_large() { format_parallel_with::<Instruction>(bytes) } else { format(bytes) };
        let Ok(formatted) = result else { return source.errors(&source.parse_recovering().1) };
        if !self.write && !self.check {
            Outcome::output(formatted)
        } else if formatted == *bytes {
            Outcome::default()
        } else if self.check {
            Outcome { status: Status::BadInput, ..Outcome::output(format!("{name}\n")) }
        } else {
            let failure = |error| Outcome::error(Status::Failure, &format!("cannot write {name}: {error}"));
            replace(path, &formatted).map_or_else(failure, |()| Outcome::default())
        }
    }
}

/// The old content stays until all of the new is on the disk. A link keeps pointing at the file.
fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    let path = path.canonicalize()?;
    let metadata = path.metadata()?;
    let folder =
        path.parent().filter(|_| metadata.is_file()).ok_or_else(|| io::Error::other("it is no regular file"))?;
    let mut file = tempfile::NamedTempFile::with_prefix_in(".ptx-fmt-", folder)?;
    file.write_all(content)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and only a member may choose its group.
        let _ = fchown(&file, None, Some(metadata.gid()));
        let _ = fchown(&file, Some(metadata.uid()), None);
    }
    file.as_file().set_permissions(metadata.permissions())?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
