//! `ptx!` and the builder against the corpus and ptxas.

#[path = "../../support/built_module.rs"]
mod built_module;
#[path = "../../../ptx-quote-macros/src/expand/mod.rs"]
mod expand;
#[path = "../../support/formatted_matmul.rs"]
mod formatted;
#[path = "../../../examples/matmul.rs"]
#[expect(dead_code, reason = "`main` only prints")]
mod matmul;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use proc_macro2::TokenStream;
use ptx_harness::{Mutator, Ptxas, Rng, Verdict, generate, seeds_from};
use ptx_instructions::prelude::*;

use crate::support::{Sample, corpus, ptxas};

/// What the macro says of `text`.
fn compiles(text: &str) -> Result<(), String> {
    let tokens: TokenStream = text.parse().map_err(|_| "Rust has no such tokens")?;
    expand::expand(&TokenStream::new(), tokens).map(drop).map_err(|error| error.to_string())
}

#[test]
fn ptxas_compiles_what_the_builder_makes() {
    let quoted = [ScalarType::F16, ScalarType::Bf16].map(|ty| matmul::matmul(ty, 256, 128).to_string());
    for text in
        quoted.into_iter().chain([formatted::matmul(ScalarType::F16, 256, 128), built_module::module().to_string()])
    {
        ptxas(text.as_bytes(), &["-arch=sm_80"]).unwrap();
    }
}

/// Of each producer, the largest valid file under 60 kB whose text Rust keeps.
fn one_file_of_each_producer() -> BTreeMap<&'static str, &'static str> {
    let mut samples: Vec<&Sample> = corpus().iter().filter(|sample| sample.source.len() < 60_000).collect();
    samples.sort_by_key(|sample| sample.source.len());
    let quotable = samples.into_iter().filter_map(|Sample { name, source }| {
        let text =
            str::from_utf8(source).ok().filter(|text| !text.contains("@@DWARF") && !text.contains(".source_begin"))?;
        let is_valid = text.parse::<TokenStream>().is_ok() && ptx_instructions::check_source(text).is_empty();
        is_valid.then_some((name.split('/').next()?, text))
    });
    quotable.collect()
}

/// One program quotes them all, and compares each tree with the parsed text.
#[test]
fn every_form_and_whole_files_equal_their_parsed_text() {
    let mut program = String::from("use ptx_instructions::{parse, parse_statements};\nfn main() {\n");
    let mut rng = Rng::with_seed(1);
    let forms = Instruction::SET.forms();
    let cases: Vec<_> = forms.iter().filter_map(|form| Some(generate::valid(form, &mut rng)?.case())).collect();
    assert!(cases.len() > forms.len() * 98 / 100, "{} of {} forms have an instance", cases.len(), forms.len());
    for case in &cases {
        let (module, text) = (case.module(), format!("{};", case.text));
        // Only the forms of old versions and targets need a header.
        let header = if compiles(&text).is_ok() { "" } else { &module[..module.match_indices('\n').nth(1).unwrap().0] };
        writeln!(program, "assert_eq!(ptx_quote::ptx! {{ {header} {text} }}, parse_statements({text:?}).unwrap());")
            .unwrap();
    }
    let files = one_file_of_each_producer();
    assert!(files.len() >= 10, "{:?}", files.keys());
    for (producer, text) in &files {
        writeln!(program, "assert!(ptx_quote::ptx! {{\n{text}\n}} == parse({text:?}).unwrap(), {producer:?});")
            .unwrap();
    }
    println!("{} of {} forms, and files of {:?}", cases.len(), forms.len(), files.keys());
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("quoted.rs");
    std::fs::write(&path, program + "}\n").unwrap();
    trybuild::TestCases::new().pass(path);
}

#[test]
fn mutants_that_ptxas_refuses_do_not_compile() {
    let is_wanted = |step: &str| step.contains("modifier") || matches!(step, "drop operand" | "add operand");
    let real = seeds_from::<Instruction>(corpus().iter().map(|sample| &sample.source));
    let mutants = Mutator::new(Instruction::SET, real, 14).mutants(&Instruction::SET.sections(), 3000);
    let cases: Vec<_> = mutants.into_iter().filter(|mutant| is_wanted(mutant.step)).map(|mutant| mutant.case).collect();
    let verdicts = Ptxas::new(std::env::var_os("PTXAS").unwrap()).unwrap().judge(&cases).unwrap();
    let (mut refused, mut missed, mut missed_alone, mut wrongly_refused) = (0, Vec::new(), Vec::new(), Vec::new());
    for (case, verdict) in cases.iter().zip(verdicts) {
        let (module, alone) = (compiles(&case.module()), compiles(&format!("{};", case.text)));
        match verdict {
            Verdict::Valid => wrongly_refused.extend(module.err().map(|error| format!("{}: {error}", case.text))),
            Verdict::Invalid(messages) => {
                refused += 1;
                missed.extend(module.is_ok().then_some(&case.text));
                // With no declarations and no header, only these two kinds of fault are out of sight.
                let needs_module =
                    |message: &String| message.starts_with("Arguments mismatch") || message.contains("requires");
                missed_alone.extend((alone.is_ok() && !messages.iter().all(needs_module)).then_some(&case.text));
            }
            Verdict::Crash => {}
        }
    }
    println!("of {refused}, {} compile in their module, and {} alone", missed.len(), missed_alone.len());
    assert!(missed_alone.len() * 100 <= refused, "of {refused}, these compile alone: {missed_alone:#?}");
    assert!(refused >= 1000 && missed.len() * 100 <= refused, "of {refused}, these compile: {missed:#?}");
    assert_eq!(wrongly_refused, [""; 0]);
}
