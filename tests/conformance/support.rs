//! The corpus, the cases and ptxas.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use ptx_instructions::parse_recovering;
use ptx_instructions::tree::Target;
use rayon::prelude::*;

/// A PTX file.
pub struct Sample {
    /// Its folder and its file name: `clang/a.ptx`, `accept/b.ptx`.
    pub name: String,
    pub source: Vec<u8>,
}

/// A path inside `../shared`.
pub fn shared(path: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared").join(path);
    assert!(path.exists(), "{} is missing", path.display());
    path
}

pub fn entries(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> = paths.filter(|path| path.extension().unwrap_or_default() == extension).collect();
    paths.sort();
    assert!(!paths.is_empty(), "{} has no `.{extension}` file", folder.display());
    paths
}

pub fn samples(folder: &Path) -> Vec<Sample> {
    let sample = |path: PathBuf| Sample {
        name: path.strip_prefix(folder.parent().unwrap()).unwrap().display().to_string(),
        source: fs::read(&path).unwrap(),
    };
    entries(folder, "ptx").into_iter().map(sample).collect()
}

/// Every file of the corpus.
pub fn corpus() -> &'static [Sample] {
    static CORPUS: LazyLock<Vec<Sample>> = LazyLock::new(|| {
        let unpacked = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        for archive in entries(&shared("corpus"), "xz") {
            let status = Command::new("tar").arg("-xf").arg(archive).arg("-C").arg(unpacked.path()).status();
            assert!(status.unwrap().success());
        }
        entries(unpacked.path(), "").iter().flat_map(|producer| samples(producer)).collect()
    });
    &CORPUS
}

/// The cases of one class: `accept`, `tolerate`, `reject-syntax` or `reject-semantic`.
pub fn cases(class: &str) -> Vec<Sample> {
    samples(&shared(&format!("cases/{class}")))
}

/// The verdict of ptxas with these arguments: nothing, or its messages. A crash fails the test.
pub fn ptxas(source: &[u8], arguments: &[&str]) -> Result<(), String> {
    let program = std::env::var_os("PTXAS").expect("set PTXAS to the path of ptxas");
    let folder = tempfile::tempdir().unwrap();
    let (input, cubin) = (folder.path().join("module.ptx"), folder.path().join("module.cubin"));
    fs::write(&input, source).unwrap();
    let output = Command::new(program).args(arguments).arg(input).arg("-o").arg(cubin).output().unwrap();
    assert!(output.status.code().is_some(), "ptxas crashed");
    if output.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&output.stderr).into()) }
}

/// The verdict of ptxas for the module's own target, without generating code.
pub fn ptxas_accepts(source: &[u8]) -> Result<(), String> {
    const OLDEST: Target = Target::sm(75);
    let target = parse_recovering(source).0.target().unwrap_or(OLDEST).max(OLDEST);
    let architecture = format!("-arch={}", target.to_string().replace("sm", "compute"));
    // Some features need separate compilation, and others rule it out.
    ptxas(source, &[&architecture]).or_else(|messages| ptxas(source, &[&architecture, "-c"]).map_err(|_| messages))
}

/// Runs `test` on each sample on all cores, and fails with the names of those that it fails for.
pub fn for_all<'a>(samples: impl IntoIterator<Item = &'a Sample>, test: impl Fn(&Sample) -> Result<(), String> + Sync) {
    let samples: Vec<_> = samples.into_iter().collect();
    let outcomes = samples.par_iter().map(|sample| test(sample).map_err(|why| format!("{}: {why}", sample.name)));
    let failures: Vec<_> = outcomes.filter_map(Result::err).collect();
    assert!(!samples.is_empty(), "there is nothing to test");
    let shown = failures[..failures.len().min(30)].join("\n");
    assert!(failures.is_empty(), "{} of {} files fail:\n{shown}", failures.len(), samples.len());
}
