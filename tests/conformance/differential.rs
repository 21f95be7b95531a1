//! A seeded slice of the differential harness. `docs/conformance.md` has the command for a long run.
//!
//! The cases on which the checker and ptxas differ are listed in files, which `BLESS=1` rewrites.

use ptx_harness::{Mutator, Ptxas, Rng, Subject, compare, refused_forms, seeds_from};
use ptx_instructions::{Instruction, InstructionSet};

use crate::forms::snapshot::assert_current;
use crate::support::corpus;

fn ptxas() -> Ptxas {
    Ptxas::new(std::env::var_os("PTXAS").expect("set PTXAS to the path of ptxas")).unwrap()
}

#[test]
fn ptxas_takes_instances_of_every_form() {
    let faults = refused_forms(&ptxas(), &Instruction::SET.forms(), 4, &mut Rng::with_seed(1)).unwrap();
    assert_eq!(faults, Vec::from_iter(include_str!("../data/forms_without_instance.txt").lines()));
}

#[test]
fn the_checker_agrees_with_ptxas_on_mutants() {
    const COUNT: usize = 8000;
    let real = seeds_from::<Instruction>(corpus().iter().map(|sample| &sample.source));
    let mutants = Mutator::new(Instruction::SET, real, 1).mutants(&Instruction::SET.sections(), COUNT);
    let report = compare(Subject::of::<Instruction>(), &ptxas(), &mutants).unwrap();
    assert!(report.valid > COUNT / 10 && report.invalid > COUNT / 2, "{report}");
    assert_current("tests/conformance/forms/instruction_disagreements.txt", &report.disagreements());
}

#[test]
fn the_checker_agrees_with_ptxas_on_mutants_of_modules() {
    let report =
        ptx_harness::compare_modules(Subject::of::<Instruction>(), &ptxas(), 600, &mut Rng::with_seed(1)).unwrap();
    assert!(report.valid > 100 && report.invalid > 300, "{report}");
    assert_current("tests/conformance/forms/module_disagreements.txt", &report.disagreements());
}
