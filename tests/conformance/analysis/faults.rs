//! The cases about names, and the floods.

use std::process::Command;

use ptx_instructions::analysis::{ControlFlow, Destination, Liveness};
use ptx_instructions::{check_source, parse};

use crate::extremes::{Extreme, Verdict, assert_answered};
use crate::support::{ptxas_accepts, shared};

fn fault(name: &str) -> Vec<u8> {
    std::fs::read(shared(&format!("cases/faults/{name}.ptx"))).unwrap()
}

#[test]
fn names_get_the_verdict_of_ptxas() {
    for (name, is_valid) in [
        ("call-before-inner-declaration", false),
        ("declared-in-its-own-body", true),
        ("list-of-lists", false),
        ("predefined-name", false),
    ] {
        let source = fault(name);
        assert_eq!((check_source(&source).is_empty(), ptxas_accepts(&source).is_ok()), (is_valid, is_valid), "{name}");
    }
}

#[test]
fn a_defined_label_wins_and_a_result_is_live() {
    let module = parse(fault("label-already-defined-wins")).unwrap();
    assert_eq!(ControlFlow::of(module.function("k").unwrap()).blocks[0].successors[0].to, Destination::Block(0));

    let module = parse(fault("result-register")).unwrap();
    let graph = ControlFlow::of(module.function("f").unwrap());
    assert!(graph.body.instructions().all(|id| !Liveness::of(&graph).is_dead(id)));
}

/// The limit on time is one of processor time, so that a busy machine cannot fail the test.
#[test]
fn floods_are_answered_within_the_limits() {
    let shapes = [
        ("type-errors", 36_000, Verdict::Invalid),
        ("misspelt-callees", 100_000, Verdict::Invalid),
        ("shared-target-list", 10_000, Verdict::Valid),
        ("hidden-target-lists", 10_000, Verdict::Valid),
        ("descending-ranges", 100_000, Verdict::Invalid),
        ("wide-call-targets", 20_000, Verdict::Valid),
    ];
    let floods = shapes.map(|(name, size, verdict)| {
        let output = Command::new(shared("bin/flood")).args([name, &size.to_string()]).output().unwrap();
        assert!(output.status.success());
        Extreme { name, verdict, source: output.stdout }
    });
    let seconds = if cfg!(debug_assertions) { 400 } else { 20 };
    assert_answered(&floods, &format!(r#"ulimit -v 2097152; ulimit -t {seconds}; "$@""#));
}
