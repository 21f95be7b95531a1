//! Memory, threads, and how both time and memory grow.

use std::path::Path;
use std::process::Command;

use ptx_instructions::{check_source, parse, parse_parallel};

use crate::inputs::{Class, KERNEL};
use crate::timing::{figure, over, race, speed, time};
use crate::{Result, heading, row};

const LARGE: usize = 5_000_000;

/// The peak memory of a whole process that reads and parses the file, over the file's size.
fn peak_ratio(path: &Path) -> Result<f64> {
    let mut run = Command::new(env!("CARGO"));
    run.args(["run", "--quiet", "--release", "--bin", "peak", "--"]).arg(path.canonicalize()?);
    let output = run.current_dir(env!("CARGO_MANIFEST_DIR")).output()?;
    Ok(String::from_utf8(output.stdout)?.trim().parse::<f64>()? * 1024.0 / std::fs::metadata(path)?.len() as f64)
}

pub fn memory(classes: &[Class]) -> Result {
    heading(
        "Peak memory of a parse over the source's size, for modules over 5 MB",
        ["Input", "Modules", "Least", "Median", "Most"],
    );
    for class in classes {
        let large = class.files.iter().filter(|file| file.text.len() > LARGE);
        let mut ratios = large.map(|file| peak_ratio(&file.path)).collect::<Result<Vec<_>>>()?;
        ratios.sort_by(f64::total_cmp);
        if let Some(last) = ratios.len().checked_sub(1) {
            row(
                &class.name,
                [ratios.len().to_string(), figure(ratios[0]), figure(ratios[ratios.len() / 2]), figure(ratios[last])],
            );
        }
    }
    Ok(())
}

pub fn threads(classes: &[Class]) -> Result {
    heading("Two threads on the largest module, in MB/s", ["Input", "`parse`", "`parse_parallel`", "Ratio"]);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build()?;
    for class in classes.iter().filter(|class| class.largest().text.len() > LARGE) {
        let text = &class.largest().text;
        let [one, two] = pool.install(|| race([over(&[text], parse), over(&[text], parse_parallel)]));
        row(&class.name, [speed(text.len(), one), speed(text.len(), two), one / two].map(figure));
    }
    Ok(())
}

pub fn growth(scratch: &Path) -> Result {
    heading("Growth", ["Input", "MB", "`parse`, MB/s", "`check_source`, MB/s", "Peak memory over size"]);
    let (header, kernel) = KERNEL.split_at(KERNEL.find(".visible").ok_or("the sample has no kernel")?);
    let kernels =
        |count: usize| (0..count).map(|index| kernel.replace("vector_add", &format!("k{index}"))).collect::<String>();
    let statements = |count: usize| {
        let line = |index: usize| format!("\tmad.lo.s32 \t%r{}, %r{index}, %r{}, 3;\n", index + 1, index / 2);
        format!(".entry k()\n{{\n\t.reg .b32 %r<{}>;\n{}}}\n", count + 1, (0..count).map(line).collect::<String>())
    };
    let modules = [20, 200].map(|megabytes| ("many kernels".to_owned(), kernels(megabytes * 1_000_000 / kernel.len())));
    let functions =
        [100_000, 1_000_000].map(|count| (format!("one function of {count} statements"), statements(count)));
    for (name, body) in modules.into_iter().chain(functions) {
        let (text, path) = (format!("{header}{body}"), scratch.join("growth.ptx"));
        std::fs::write(&path, &text)?;
        let (parsing, checking) =
            (time(&[&text], |text| parse(text)), time(&[&text], |text| assert!(check_source(text).is_empty())));
        row(
            &name,
            [text.len() as f64 / 1e6, speed(text.len(), parsing), speed(text.len(), checking), peak_ratio(&path)?]
                .map(figure),
        );
    }
    Ok(())
}
