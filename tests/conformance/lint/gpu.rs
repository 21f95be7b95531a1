//! The verdict for a GPU, against `ptxas -arch=sm_NN`.
//!
//! By default a slice is compared. `WHOLE_CORPUS=1` compares all, and `OLD_PTXAS` adds older releases, as in
//! `11.8=/path/ptxas,12.2=/path/ptxas`. The verdicts of ptxas are kept in Cargo's temporary folder.

use std::env;
use std::path::Path;

use ptx_harness::gpu::{Compiler, SEEDS, mutants};
use ptx_harness::{Rng, Verdict};
use ptx_lint::{Code, Cuda, Gpu, Linter};
use rayon::prelude::*;

use crate::support::{cases, corpus};

const GPUS: [&str; 5] = ["sm_75", "sm_86", "sm_90a", "sm_100a", "sm_120"];

/// Optimising larger modules takes hours in all.
const OPTIMISED_BYTES: usize = 40_000;

fn is_whole() -> bool {
    env::var_os("WHOLE_CORPUS").is_some()
}

fn compiler(program: &str) -> Compiler {
    Compiler::new(program, &Path::new(env!("CARGO_TARGET_TMPDIR")).join("gpu-verdicts.tsv")).unwrap()
}

fn newest() -> Compiler {
    compiler(&env::var("PTXAS").expect("set PTXAS to the path of ptxas"))
}

/// Compares each module for each GPU, with and without `-c`. A slice must agree entirely.
fn compare(ptxas: &Compiler, cuda: Cuda, gpus: &[&str], modules: &[(&str, &[u8])]) {
    let runs =
        modules.iter().flat_map(|module| gpus.iter().flat_map(move |gpu| [false, true].map(|c| (module, gpu, c))));
    let compared = Vec::from_iter(runs).into_par_iter().filter_map(|(&(name, source), gpu, relocatable)| {
        let arch = format!("-arch={gpu}");
        let flags = [(true, &arch[..]), (relocatable, "-c"), (source.len() > OPTIMISED_BYTES, "-O0")];
        let flags = Vec::from_iter(flags.into_iter().filter_map(|(is_set, flag)| is_set.then_some(flag)));
        let theirs = Some(ptxas.compile(source, &flags).unwrap()).filter(|verdict| *verdict != Verdict::Crash)?;
        let linter = Linter::new().gpu(gpu.parse().unwrap()).cuda(cuda).relocatable(relocatable);
        let ours = linter.allow("warnings").unwrap().check(source).into_iter().next();
        let is_valid = theirs == Verdict::Valid;
        Some((
            is_valid,
            (is_valid != ours.is_none())
                .then(|| format!("{name} {flags:?}: {theirs:?}, but {:?}", ours.map(|it| it.to_string()))),
        ))
    });
    let compared: Vec<_> = compared.collect();
    compared.iter().filter_map(|(_, difference)| difference.as_ref()).for_each(|difference| println!("{difference}"));
    for (class, what, floor) in [(true, "accepted", 0.999), (false, "refused", 0.99)] {
        let all = Vec::from_iter(compared.iter().filter(|(is_valid, _)| *is_valid == class));
        let agreed = all.iter().filter(|(_, difference)| difference.is_none()).count();
        println!("CUDA {cuda}: {agreed} of the {} that ptxas {what} are {what}", all.len());
        assert!(agreed > 0 && agreed as f64 >= all.len() as f64 * if is_whole() { floor } else { 1.0 });
    }
}

fn corpus_slice() -> Vec<(&'static str, &'static [u8])> {
    let chosen = corpus().iter().filter(|sample| is_whole() || sample.source.len() < 8000);
    chosen.step_by(if is_whole() { 1 } else { 12 }).map(|sample| (&sample.name[..], &sample.source[..])).collect()
}

#[test]
fn the_corpus_gets_the_verdicts_of_ptxas() {
    let cases = ["gpu", "warn"].map(cases);
    let mut modules = corpus_slice();
    modules.extend(cases.iter().flatten().map(|sample| (&sample.name[..], &sample.source[..])));
    modules.extend(SEEDS.split_inclusive("\n\n").map(|seed| ("a seed", seed.as_bytes())));
    compare(&newest(), Cuda::NEWEST, &GPUS, &modules);
}

#[test]
fn mutants_of_modules_get_the_verdicts_of_ptxas() {
    let small = corpus().iter().filter(|sample| sample.source.len() < 4000);
    let seeds = Vec::from_iter(small.filter_map(|sample| str::from_utf8(&sample.source).ok()));
    let mutants = mutants(&seeds, Rng::with_seed(0)).take(if is_whole() { 3000 } else { 60 });
    let named =
        Vec::from_iter(mutants.enumerate().map(|(index, (step, text))| (format!("mutant {index} ({step})"), text)));
    let modules = Vec::from_iter(named.iter().map(|(name, text)| (&name[..], text.as_bytes())));
    compare(&newest(), Cuda::NEWEST, &GPUS, &modules);
}

#[test]
#[ignore = "it needs older releases of ptxas in OLD_PTXAS"]
fn the_corpus_gets_the_verdicts_of_older_releases() {
    for (release, program) in env::var("OLD_PTXAS").unwrap().split(',').map(|pair| pair.split_once('=').unwrap()) {
        let gpus = if release.starts_with("11.") { ["sm_52", "sm_86"] } else { ["sm_60", "sm_90a"] };
        compare(&compiler(program), release.parse().unwrap(), &gpus, &corpus_slice());
    }
}

#[test]
fn ptxas_agrees_with_the_examples_of_the_codes() {
    let ptxas = newest();
    let texts = Vec::from_iter(Code::all().map(Code::explanation));
    for text in &texts {
        for (example, is_right) in
            text.split("```ptx\n").skip(1).map(|rest| rest.split("```").next().unwrap()).zip([false, true])
        {
            let options = Vec::from_iter(example.lines().next().unwrap().split(' '));
            let Some(gpu) = options.iter().find_map(|word| word.parse::<Gpu>().ok()).filter(|_| options[0] == "//")
            else {
                continue;
            };
            let arch = format!("-arch={gpu}");
            let flags = if options.contains(&"--relocatable") { &[&arch, "-c"][..] } else { &[&arch[..]] };
            let verdict = ptxas.compile(example.as_bytes(), flags).unwrap();
            assert!(options.contains(&"--cuda") || (verdict == Verdict::Valid) == is_right, "{example}{verdict:?}");
        }
    }
}
