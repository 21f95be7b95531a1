//! Each file of `cases/faults`, held to its first line.

use std::fs;

use ptx_instructions::analysis::{ControlFlow, Destination, Liveness, requires};
use ptx_instructions::prelude::*;
use ptx_instructions::{check_source, json, split_modules};

use crate::support::{ptxas_accepts, shared};

#[test]
fn every_file_behaves_as_its_first_line_says() {
    let paths = Vec::from_iter(fs::read_dir(shared("cases/faults")).unwrap().map(|entry| entry.unwrap().path()));
    let wrong = paths
        .iter()
        .filter(|path| !holds(path.file_stem().unwrap().to_str().unwrap(), &fs::read_to_string(path).unwrap()));
    assert_eq!(Vec::from_iter(wrong), [] as [&std::path::PathBuf; 0]);
    assert!(paths.len() >= 24);
}

fn holds(name: &str, source: &str) -> bool {
    let errors = check_source(source);
    let is_valid = || errors.is_empty() && ptxas_accepts(source.as_bytes()).is_ok();
    let is_invalid = || !errors.is_empty() && ptxas_accepts(source.as_bytes()).is_err();
    let says = |words: &str| is_invalid() && errors.iter().all(|error| error.to_string().contains(words));
    let points_at = |text: &str| is_invalid() && Some(errors[0].span.start as usize) == source.rfind(text);
    let module = || parse(source).unwrap();
    match name {
        "control-z" | "declared-in-its-own-body" | "embedded-source-with-the-end-word" => is_valid(),
        "call-before-inner-declaration"
        | "dollar-joins-a-modifier"
        | "embedded-source-with-crlf"
        | "list-of-lists"
        | "predefined-name"
        | "predicate-in-a-vector"
        | "surplus-type-in-the-middle" => is_invalid(),
        "constant-bank" => {
            let module = module();
            let edited = Edits::new(source).replace_operand(&module.instructions().next().unwrap(), 0, "a").apply();
            edited.is_ok_and(|text| text == source.replace("u32 r, [a]", "u32 a, [a]").as_bytes())
                && json::from_slice::<Instruction>(json::to_string(&module)).is_ok_and(|read| read == module)
        }
        "cuobjdump-output" => split_modules(source.as_bytes())
            .is_ok_and(|all| !all.is_empty() && all.iter().all(|text| check_source(text).is_empty())),
        "label-already-defined-wins" => {
            ControlFlow::of(module().function("k").unwrap()).blocks[0].successors[0].to == Destination::Block(0)
        }
        "message-blames-the-shape" => points_at(".row") && !errors[0].message.contains(".m16n8k8"),
        "message-blames-the-wrong-operand" => points_at("300"),
        "message-names-the-wrong-target" => {
            says("sm_120a") && !errors.iter().any(|error| error.to_string().contains("sm_100"))
        }
        "message-omits-sync" => says(".sync"),
        "message-on-the-next-line" => says("`;`") && source[..errors[0].span.start as usize].ends_with("commit_group"),
        "negated-hex-float" => {
            let value = "-(0f3F800000)".parse::<Operand>().unwrap().value().unwrap().as_float().unwrap();
            says("0fBF800000") && (value as f32).to_bits() == (-0.0_f32).to_bits()
        }
        "requires-drops-yield" => requires(&module()).targets[0] >= Target::sm(70),
        "requires-flushes-subnormals" => requires(&module()).targets[0] >= Target::sm(20),
        "requires-too-old-to-link" => requires(&module()).version >= Version::new(3, 1),
        "result-register" => {
            let module = module();
            let graph = ControlFlow::of(module.function("f").unwrap());
            !Liveness::of(&graph).is_dead(graph.body.instructions().next().unwrap())
        }
        "ternary-keeps-its-arms-type" => module().to_string().contains("[d+-4]"),
        _ => panic!("{name} has no test"),
    }
}
