//! The `ptx` command as a whole process on one thread, beside ptxas.

use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Stdio};

use ptx_instructions::tree::Target;

use crate::inputs::Class;
use crate::timing::{figure, time};
use crate::{Result, heading, root, row};

const JOBS: [&str; 7] = ["check --syntax-only", "check", "fmt", "ast --format json", "stats", "requires", "cfg"];

fn milliseconds(program: &Path, arguments: &str, file: impl AsRef<OsStr>) -> f64 {
    1e3 * time(&[()], |()| {
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).arg(&file).env("RAYON_NUM_THREADS", "1");
        let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status();
        assert!(status.is_ok_and(|status| status.success()), "{command:?} failed");
    })
}

pub fn table(classes: &[Class], ptxas: Option<&Path>, scratch: &Path) -> Result {
    let ptxas = ptxas.ok_or("the command table needs --ptxas")?;
    let target = root().join("target");
    let mut build = Command::new(env!("CARGO"));
    if !build
        .args(["build", "--quiet", "--release", "--bin", "ptx", "--target-dir"])
        .arg(&target)
        .current_dir(root())
        .status()?
        .success()
    {
        return Err("the command did not build".into());
    }
    let ptx = target.join("release/ptx");
    let files: Vec<_> = classes.iter().map(Class::largest).collect();
    let title = "The command, in milliseconds on the largest file of each class";
    heading(title, std::iter::once("").chain(classes.iter().map(|class| &*class.name)));
    row("size, kB", files.iter().map(|file| figure(file.text.len() as f64 / 1e3)));
    let mut checks = Vec::new();
    for job in JOBS {
        let times: Vec<_> = files.iter().map(|file| milliseconds(&ptx, job, &file.path)).collect();
        row(&format!("`ptx {job}`"), times.iter().copied().map(figure));
        if job == "check" {
            checks = times;
        }
    }
    let (mut from_json, mut by_ptxas) = (Vec::new(), Vec::new());
    for file in files {
        let module = ptx_instructions::parse(&file.text)?;
        let json = scratch.join("module.json");
        std::fs::write(&json, ptx_instructions::json::to_string(&module))?;
        from_json.push(milliseconds(&ptx, "from-json", json));
        let target = module.target().unwrap_or(Target::sm(75)).max(Target::sm(75));
        by_ptxas.push(milliseconds(
            ptxas,
            &format!("-arch={}", target.to_string().replace("sm", "compute")),
            &file.path,
        ));
    }
    row("`ptx from-json`", from_json.into_iter().map(figure));
    row("`ptxas -arch=compute_NN`", by_ptxas.iter().copied().map(figure));
    row("ptxas over `ptx check`", by_ptxas.iter().zip(checks).map(|(theirs, ours)| figure(theirs / ours)));
    Ok(())
}
