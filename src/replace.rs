//! Gives a file new content, and keeps all else about it.

use std::fs::File;
use std::io::{self, ErrorKind, Seek, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::source::Source;
use crate::status::{Outcome, Status};

const PREFIX: &str = ".ptx-";

/// Puts `text` into the file of `source`. The old text or the new is whole on the disk at every moment.
pub fn replace(source: &Source, text: &[u8]) -> Outcome {
    match if text == source.bytes { Ok(()) } else { replace_file(&source.path, &source.bytes, text) } {
        Ok(()) => Outcome::default(),
        Err(error) => Outcome::error(Status::Failure, &format!("cannot write {}: {error}", source.name)),
    }
}

fn replace_file(path: &Path, old: &[u8], new: &[u8]) -> io::Result<()> {
    let path = path.canonicalize()?;
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is no regular file"));
    }
    // The system would let root write it.
    if metadata.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    // A rename asks only whether the folder may be written.
    let mut file = File::options().write(true).open(&path)?;
    use ErrorKind::{PermissionDenied, ReadOnlyFilesystem, ResourceBusy, Unsupported};
    match by_renaming(&path, &file, new) {
        Err(error) if matches!(error.kind(), PermissionDenied | ReadOnlyFilesystem | ResourceBusy | Unsupported) => {
            in_place(&mut file, old, new)
        }
        result => result,
    }
}

fn by_renaming(path: &Path, original: &File, new: &[u8]) -> io::Result<()> {
    let mut copy = NamedTempFile::with_prefix_in(PREFIX, path.parent().unwrap_or(path))?;
    fill(copy.as_file_mut(), new)?;
    copy_metadata(original, copy.as_file())?;
    copy.persist(path)?;
    Ok(())
}

/// For a file that the user may write but could not create, such as one of another owner.
fn in_place(file: &mut File, old: &[u8], new: &[u8]) -> io::Result<()> {
    let mut backup = NamedTempFile::with_prefix(PREFIX)?;
    fill(backup.as_file_mut(), old)?;
    let Err(error) = fill(file, new) else { return Ok(()) };
    if fill(file, old).is_ok() {
        return Err(error);
    }
    Err(io::Error::other(format!("{error}; the old text is in {}", backup.keep()?.1.display())))
}

fn fill(file: &mut File, content: &[u8]) -> io::Result<()> {
    file.rewind()?;
    file.write_all(content)?;
    file.set_len(content.len() as u64)?;
    file.sync_all()
}

/// Copies the owner, the group, the permissions and the extended attributes, which hold the ACL.
#[cfg(target_os = "linux")]
fn copy_metadata(from: &File, to: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};
    use xattr::FileExt;

    let metadata = from.metadata()?;
    fchown(to, Some(metadata.uid()), Some(metadata.gid()))?;
    // A new file inherits an ACL from its folder.
    for name in from.list_xattr()?.chain(to.list_xattr()?) {
        match from.get_xattr(&name)? {
            value if value == to.get_xattr(&name)? => {}
            Some(value) => to.set_xattr(&name, &value)?,
            None => to.remove_xattr(&name)?,
        }
    }
    to.set_permissions(metadata.permissions())
}

/// Other systems keep ACLs where they cannot be copied this way.
#[cfg(not(target_os = "linux"))]
fn copy_metadata(_: &File, _: &File) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}
