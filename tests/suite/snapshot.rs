//! Files that the code generates. `BLESS=1 cargo test` writes them afresh.

use std::fs;
use std::path::{Path, PathBuf};

/// A path inside the repository.
pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Fails unless the file at `path` holds `text`.
#[track_caller]
pub fn assert_current(path: &str, text: &str) {
    let file = in_repository(path);
    if std::env::var_os("BLESS").is_some() {
        return fs::write(file, text).unwrap();
    }
    let stored = fs::read_to_string(file).unwrap_or_default();
    let line = stored.lines().zip(text.lines()).take_while(|(old, new)| old == new).count();
    let [old, new] = [&stored, text].map(|text| text.lines().nth(line).unwrap_or("(the end)"));
    assert!(
        stored.lines().eq(text.lines()),
        "{path}:{} is out of date; `BLESS=1 cargo test` rewrites it\n- {old}\n+ {new}",
        line + 1
    );
}
