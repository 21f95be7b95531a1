//! The `ptx` command as a whole process on one thread, beside ptxas.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use ptx_instructions::tree::Target;

use crate::inputs::{Class, File, bytes};
use crate::timing::{Sampler, figure, over, race, speed};
use crate::{Result, heading, root, row};

fn process<'a>(program: &Path, arguments: &str, file: &Path) -> Sampler<'a> {
    let mut command = Command::new(program);
    command.args(arguments.split(' ')).arg(file).env("RAYON_NUM_THREADS", "1");
    command.stdout(Stdio::null()).stderr(Stdio::null());
    over(&[()], move |()| assert!(command.status().is_ok_and(|status| status.success()), "{command:?} failed"))
}

/// Builds the `ptx` command, and gives its path.
pub fn build() -> Result<PathBuf> {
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
    Ok(target.join("release/ptx"))
}

pub fn table(classes: &[Class], ptxas: Option<&Path>, scratch: &Path) -> Result {
    let (ptxas, ptx) = (ptxas.ok_or("the command table needs --ptxas")?, build()?);
    let (mut columns, json) = (Vec::new(), scratch.join("module.json"));
    for class in classes {
        let File { path, text } = class.largest();
        let module = ptx_instructions::parse(text)?;
        std::fs::write(&json, ptx_instructions::json::to_string(&module))?;
        let target = module.target().unwrap_or(Target::sm(75)).max(Target::sm(75));
        let architecture = format!("-arch={}", target.to_string().replace("sm", "compute"));
        let ours = |job| process(&ptx, job, path);
        let [syntax, fmt, check, theirs] =
            race([ours("check --syntax-only"), ours("fmt"), ours("check"), process(ptxas, &architecture, path)]);
        let [ast, stats, requires, cfg] = race(["ast --format json", "stats", "requires", "cfg"].map(ours));
        let [from_json, all] = race([process(&ptx, "from-json", &json), process(&ptx, "check", &class.path)]);
        columns.push([
            ("size, kB", text.len() as f64 / 1e3),
            ("`ptx check --syntax-only`", syntax * 1e3),
            ("`ptx check`", check * 1e3),
            ("`ptx fmt`", fmt * 1e3),
            ("`ptx ast --format json`", ast * 1e3),
            ("`ptx from-json`", from_json * 1e3),
            ("`ptx stats`", stats * 1e3),
            ("`ptx requires`", requires * 1e3),
            ("`ptx cfg`", cfg * 1e3),
            ("`ptxas -arch=compute_NN`", theirs * 1e3),
            ("ptxas over `ptx check`", theirs / check),
            ("`ptx fmt` over `--syntax-only`", fmt / syntax),
            ("`ptx check` on the whole class, MB/s", speed(bytes(&class.files), all)),
        ]);
    }
    let title = "The command, in milliseconds on the largest file of each class";
    heading(title, std::iter::once("").chain(classes.iter().map(|class| &*class.name)));
    for (index, (name, _)) in columns[0].iter().enumerate() {
        row(name, columns.iter().map(|column| figure(column[index].1)));
    }
    Ok(())
}
