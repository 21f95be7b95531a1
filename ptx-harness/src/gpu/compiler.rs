//! Runs ptxas on whole modules, and keeps its verdicts on disk.

use std::collections::HashMap;
use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Verdict;

/// ptxas never finishes some small modules.
const SECONDS: &str = "60";

/// One release of ptxas. Generating code is slow, so each question is asked once.
#[derive(Debug)]
pub struct Compiler {
    program: PathBuf,
    /// What `--version` prints.
    release: Vec<u8>,
    /// The verdicts of earlier runs, by the hash of the question.
    known: HashMap<u64, Verdict>,
    log: File,
}

impl Compiler {
    /// The ptxas at `program`, with its verdicts in the file `cache`.
    pub fn new(program: impl Into<PathBuf>, cache: &Path) -> io::Result<Self> {
        let (program, log) = (program.into(), File::options().create(true).append(true).open(cache)?);
        let entry = |line: &str| {
            let (key, rest) = line.split_once('\t')?;
            let (status, messages) = rest.split_once('\t')?;
            Some((key.parse().ok()?, verdict(status, messages)))
        };
        let known = fs::read_to_string(cache)?.lines().filter_map(entry).collect();
        Ok(Self { release: Command::new(&program).arg("--version").output()?.stdout, program, known, log })
    }

    /// The verdict of `ptxas ARGUMENTS` on `module`. A run that does not end counts as a crash.
    pub fn compile(&self, module: &[u8], arguments: &[&str]) -> io::Result<Verdict> {
        let key = BuildHasherDefault::<DefaultHasher>::default().hash_one((&self.release, module, arguments));
        if let Some(verdict) = self.known.get(&key) {
            return Ok(verdict.clone());
        }
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("m.ptx"), module)?;
        let mut command = Command::new("timeout");
        command.arg(SECONDS).arg(&self.program).args(arguments).args(["-w", "m.ptx", "-o", "m.cubin"]);
        let output = command.current_dir(&folder).output()?;
        let status = output.status.code().unwrap_or(-1).to_string();
        let text = String::from_utf8_lossy(&output.stderr);
        let messages = Vec::from_iter(text.lines().filter(|line| !line.contains("info")).take(3)).join("\t");
        (&self.log).write_all(format!("{key}\t{status}\t{messages}\n").as_bytes())?;
        Ok(verdict(&status, &messages))
    }
}

fn verdict(status: &str, messages: &str) -> Verdict {
    let is_internal = messages.contains("Internal compiler error") || messages.contains("Internal error");
    match status {
        "0" => Verdict::Valid,
        "1" | "255" if !is_internal => Verdict::Invalid(messages.split('\t').map(String::from).collect()),
        _ => Verdict::Crash,
    }
}
