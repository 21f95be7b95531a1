//! The warnings, on real code and on real code with faults planted in it.

use std::collections::BTreeSet;

use ptx_harness::Rng;
use ptx_lint::Linter;
use rayon::prelude::*;

use crate::support::{Sample, cases, corpus};

fn codes(source: impl AsRef<[u8]>) -> String {
    Vec::from_iter(BTreeSet::from_iter(Linter::new().check(source).iter().map(|warning| warning.code))).join(" ")
}

fn warned<'a>(samples: impl IntoParallelIterator<Item = &'a Sample>) -> Vec<String> {
    let found = samples.into_par_iter().map(|sample| format!("{}: {}", sample.name, codes(&sample.source)));
    found.filter(|line| !line.ends_with(": ")).collect()
}

#[test]
fn each_faulty_case_draws_its_warning_and_no_repaired_one_draws_any() {
    let expected = [
        "warn/accumulator-never-set.ptx: uninitialized-register",
        "warn/block-too-large.ptx: impossible-launch",
        "warn/converted-twice.ptx: converted-twice",
        "warn/past-the-array.ptx: out-of-bounds",
        "warn/setmaxnreg-ignored.ptx: ignored-setmaxnreg",
        "warn/shared-offset-as-generic.ptx: wrong-state-space",
        "warn/too-much-shared.ptx: will-not-compile",
        "warn/vector-at-odd-offset.ptx: misaligned-address",
        "warn/wgmma-never-awaited.ptx: wgmma-in-flight",
        "warn/wider-than-the-parameter.ptx: out-of-bounds",
    ];
    assert_eq!(warned(&cases("warn")), expected);
    assert_eq!(warned(&cases("quiet")), [""; 0]);
}

#[test]
fn the_corpus_draws_only_true_warnings() {
    let is_wide =
        |sample: &&Sample| !Linter::new().check(&sample.source).iter().any(|it| it.message.contains("32-bit"));
    let expected = [
        // The kernels exist to show the instruction.
        "nvcc/cuda_ptx_misc.sm_90a.ptx: ignored-setmaxnreg",
        // Four of the eight accumulators of an `mma` are never set.
        "public/less_slow_sm70.ptx: uninitialized-register",
        // It has `.maxnreg 256`.
        "triton/matmul_tma_ws.sm_100a.ptx: ignored-directive ignored-setmaxnreg",
        // It reads a `.param` variable with no call.
        "zluda/implicit_param.ptx: will-not-compile",
        // It branches on a predicate that nothing writes.
        "zluda/pass_instruction_mode_to_global_mode_call_with_mode.ptx: uninitialized-register",
    ];
    assert_eq!(warned(corpus().par_iter().filter(is_wide)), expected);
}

/// Makes a line wrong, if it is of the right kind.
type Plant = fn(&str) -> Option<String>;

fn is_load(line: &str, space: &str) -> bool {
    line.strip_prefix("ld.").is_some_and(|rest| rest.starts_with(space)) && line.ends_with("];")
}

/// Each warning, the fault that should draw it, and the share that must be found, in per cent.
const FAULTS: [(&str, &str, Plant, usize); 11] = [
    (
        "wrong-state-space",
        "a shared load made local",
        |it| is_load(it, "shared.").then(|| it.replace(".shared", ".local")),
        90,
    ),
    (
        "wrong-state-space",
        "a global load made shared",
        |it| (is_load(it, "global.") && !it.contains(".nc")).then(|| it.replace(".global", ".shared")),
        30,
    ),
    (
        "converted-twice",
        "a `cvta` repeated",
        |it| {
            let (start, _) = it.split_once(',').filter(|_| it.starts_with("cvta.") && !it.contains(".global"))?;
            Some(format!("{it} {start}, {};", start.split_whitespace().nth(1)?))
        },
        100,
    ),
    (
        "out-of-bounds",
        "a parameter read past its end",
        |it| (is_load(it, "param.") && !it.contains(['+']) && !it.contains("[%r")).then(|| it.replace("];", "+4096];")),
        100,
    ),
    (
        "misaligned-address",
        "a shared load moved by two bytes",
        |it| (is_load(it, "shared.") && (it.contains("32 ") || it.contains("64 "))).then(|| it.replace("];", "+2];")),
        75,
    ),
    ("uninitialized-register", "the load of a parameter deleted", |it| is_load(it, "param.").then(String::new), 75),
    (
        "uninitialized-register",
        "a float's zeroing deleted",
        |it| (it.starts_with("mov.") && it.ends_with("0f00000000;")).then(String::new),
        15,
    ),
    (
        "wgmma-in-flight",
        "a `wgmma.wait_group 0` deleted",
        |it| (it.starts_with("wgmma.wait_group") && it.ends_with(" 0;")).then(String::new),
        100,
    ),
    (
        "impossible-launch",
        "a block of 2,048 threads",
        |it| (it.starts_with(".maxntid") || it.starts_with(".reqntid")).then(|| format!("{} 2048", &it[..8])),
        100,
    ),
    (
        "ignored-directive",
        "a `.minnctapersm` of 64",
        |it| it.starts_with(".minnctapersm").then(|| ".minnctapersm 64".into()),
        100,
    ),
    (
        "will-not-compile",
        "a shared array of 256 KiB",
        |it| {
            Some(format!(
                "{}[262144];",
                it.split_once('[').filter(|_| it.starts_with(".shared") && it.ends_with("];"))?.0
            ))
        },
        100,
    ),
];

/// One fault of each kind goes into each module that has a line for it, and that stays valid.
#[test]
fn planted_faults_are_found() {
    let is_clean = |text: &&str| text.len() < 250_000 && codes(text).is_empty();
    let modules: Vec<_> =
        corpus().par_iter().filter_map(|sample| str::from_utf8(&sample.source).ok().filter(is_clean)).collect();
    let shares = FAULTS.map(|(code, fault, plant, floor)| {
        let outcomes = modules.par_iter().filter_map(|text| {
            let mut lines = Vec::from_iter(text.lines());
            let sites = lines.iter().enumerate().filter_map(|(index, line)| Some((index, plant(line.trim())?)));
            let (index, wrong) = Rng::with_seed(text.len() as u64).choice(Vec::from_iter(sites))?;
            lines[index] = &wrong;
            let found = Linter::new().check(lines.join("\n"));
            found.iter().all(|it| !it.is_error()).then(|| found.iter().any(|it| it.code == code))
        });
        let outcomes: Vec<_> = outcomes.collect();
        let found = outcomes.iter().filter(|&&is_found| is_found).count();
        println!("{code}: {fault}: {found} of {}", outcomes.len());
        found > 0 && found * 100 >= outcomes.len() * floor
    });
    assert_eq!(shares, [true; 11]);
}
