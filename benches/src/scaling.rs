//! Memory, threads, and how both time and memory grow.

use std::path::Path;
use std::process::Command;

use ptx_instructions::{Module, check_source, parse, parse_parallel};

use crate::inputs::{Class, KERNEL};
use crate::timing::{figure, over, race, speed, time};
use crate::{Result, heading, row};

const LARGE: usize = 5_000_000;

/// The peak memory, in bytes, of a whole process that reads and parses the file.
fn peak(path: &Path) -> Result<f64> {
    let mut run = Command::new(env!("CARGO"));
    run.args(["run", "--quiet", "--release", "--bin", "peak", "--"]).arg(path.canonicalize()?);
    let output = run.current_dir(env!("CARGO_MANIFEST_DIR")).output()?;
    Ok(String::from_utf8(output.stdout)?.trim().parse::<f64>()? * 1024.0)
}

pub fn memory(classes: &[Class]) -> Result {
    // The last class is the module of one statement.
    let idle = peak(&classes.last().ok_or("there is no input")?.path)?;
    heading(
        "Peak memory of a process that parses, over the source's size, for modules over 5 MB",
        ["Input", "Modules", "Least", "Median", "Most", "Median, less an idle process"],
    );
    for class in classes {
        let (mut whole, mut net) = (Vec::new(), Vec::new());
        for file in class.files.iter().filter(|file| file.text.len() > LARGE) {
            let (peak, size) = (peak(&file.path)?, file.text.len() as f64);
            whole.push(peak / size);
            net.push((peak - idle) / size);
        }
        whole.sort_by(f64::total_cmp);
        net.sort_by(f64::total_cmp);
        if let count @ 1.. = whole.len() {
            let ratios = [whole[0], whole[count / 2], whole[count - 1], net[count / 2]];
            row(&class.name, std::iter::once(count.to_string()).chain(ratios.map(figure)));
        }
    }
    Ok(())
}

pub fn threads(classes: &[Class]) -> Result {
    heading(
        "Two threads on the largest module, in MB/s",
        ["Input", "`parse`", "`parse_parallel`", "Ratio", "With `drop_parallel`", "Ratio"],
    );
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build()?;
    for class in classes.iter().filter(|class| class.largest().text.len() > LARGE) {
        let text = &class.largest().text;
        let texts = [text];
        let with_drop = |text| parse_parallel(text).map(Module::drop_parallel);
        let [one, two, both] =
            pool.install(|| race([over(&texts, parse), over(&texts, parse_parallel), over(&texts, with_drop)]));
        let speed = |seconds| speed(text.len(), seconds);
        row(&class.name, [speed(one), speed(two), one / two, speed(both), one / both].map(figure));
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
            (time(&[&text], parse), time(&[&text], |text| assert!(check_source(text).is_empty())));
        row(
            &name,
            [
                text.len() as f64 / 1e6,
                speed(text.len(), parsing),
                speed(text.len(), checking),
                peak(&path)? / text.len() as f64,
            ]
            .map(figure),
        );
    }
    Ok(())
}
