//! Extreme inputs at a small scale, and damaged ones.

use ptx_instructions::{Instruction, json, parse};

use crate::extremes::{Verdict, extremes};
use crate::properties;

const EVERY_NODE: &[u8] = include_bytes!("../data/every_node.ptx");
const SAMPLE: &[u8] = include_bytes!("../../samples/vector_add.ptx");

/// Deeper than any limit, and quick in a debug build.
const SCALE: usize = 600;

fn assert_all_properties(source: &[u8]) {
    properties::parser(source);
    properties::checker(source);
    properties::analyses(source);
    properties::formatter(source);
}

#[test]
#[cfg(unix)]
fn the_command_answers_extreme_inputs() {
    crate::extremes::assert_answered(&extremes(SCALE), r#""$@""#);
}

#[test]
fn whatever_parses_can_be_used_on_a_small_stack() {
    for input in extremes(SCALE).into_iter().filter(|input| matches!(input.verdict, Verdict::Valid | Verdict::Invalid))
    {
        let thread = std::thread::Builder::new().name(input.name.into()).stack_size(2 << 20);
        let work = move || {
            assert_all_properties(&input.source);
            let module = parse(&input.source).unwrap();
            assert!(module.clone() == module);
        };
        thread.spawn(work).unwrap().join().unwrap();
    }
}

/// One of the originals, with a few pieces of them moved about.
fn damaged(random: &mut fastrand::Rng, originals: &[&[u8]]) -> Vec<u8> {
    let original = *random.choice(originals).unwrap();
    let mut text = original.to_vec();
    for _ in 0..random.usize(1..3) {
        let (from, to) = (random.usize(..original.len() - 8), random.usize(..text.len() - 4));
        text.splice(to..to + random.usize(..4), original[from..from + random.usize(..8)].iter().copied());
    }
    text
}

#[test]
fn damaged_sources_keep_the_properties() {
    let mut random = fastrand::Rng::with_seed(1);
    (0..300).for_each(|_| assert_all_properties(&damaged(&mut random, &[EVERY_NODE, SAMPLE])));
}

#[test]
fn damaged_json_keeps_the_properties() {
    let document = json::to_string::<Instruction>(&parse(EVERY_NODE).unwrap());
    let mut random = fastrand::Rng::with_seed(2);
    (0..1000).for_each(|_| properties::json_reader(&damaged(&mut random, &[document.as_bytes()])));
}

/// Without its spaces, `.3e + 4` would be a number.
#[test]
fn a_section_name_does_not_start_with_a_digit() {
    for item in [".section .d { .b32 .3e + 4 }", ".section .2d { .b8 1 }"] {
        let error = parse(format!(".version 8.0 .target sm_80 {item}")).unwrap_err();
        assert!(error.message.starts_with("expected a section name"), "{error}");
    }
}
