//! A user's clean build of a program that parses a file, with this library and with a peer.

use std::fs;
use std::process::Command;
use std::time::Instant;

use crate::timing::figure;
use crate::{Result, heading, root, row};

/// A user's package in a folder of its own.
pub struct Project(tempfile::TempDir);

impl Project {
    pub fn new(dependencies: &str) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        fs::create_dir(folder.path().join("src"))?;
        let manifest = format!("[package]\nname = \"user\"\nedition = \"2024\"\n[dependencies]\n{dependencies}\n");
        fs::write(folder.path().join("Cargo.toml"), manifest)?;
        Ok(Self(folder))
    }

    /// The seconds that a build takes after `main.rs` has become `program`. The first one is a clean build.
    pub fn build(&self, program: &str, profile: &str) -> Result<f64> {
        fs::write(self.0.path().join("src/main.rs"), program)?;
        self.cargo(&["fetch"])?;
        let start = Instant::now();
        self.cargo(&["build", "--profile", profile])?;
        Ok(start.elapsed().as_secs_f64())
    }

    fn cargo(&self, arguments: &[&str]) -> Result {
        let mut command = Command::new(env!("CARGO"));
        // Cargo keeps no incremental state for a dependency from git or a registry, only for one from a path.
        command.env("CARGO_INCREMENTAL", "0").env_remove("CARGO_TARGET_DIR");
        let status = command.args(arguments).arg("--quiet").current_dir(&self.0).status()?;
        if status.success() { Ok(()) } else { Err(format!("{command:?} failed").into()) }
    }
}

fn seconds(dependency: &str, parse: &str, profile: &str) -> Result<f64> {
    let source = "&std::io::read_to_string(std::io::stdin()).unwrap()";
    Project::new(dependency)?.build(&format!("fn main() {{ assert!({parse}({source}).is_ok()); }}"), profile)
}

pub fn table() -> Result {
    heading("A user's clean build, in seconds", ["Profile", "Ours", "`ptx-syntax`", "Share"]);
    let dependency = format!("ptx-instructions = {{ path = {:?} }}", root().join("ptx-instructions"));
    for profile in ["release", "dev"] {
        let ours = seconds(&dependency, "ptx_instructions::parse", profile)?;
        let theirs = seconds("ptx-syntax = \"=0.5.0\"", "ptx_syntax::parse_ptx", profile)?;
        row(profile, [ours, theirs, ours / theirs].map(figure));
    }
    Ok(())
}
