//! JSON and a small stack with real files, and the extreme inputs at full size.

use ptx_instructions::{Instruction, check, json, parse};

use crate::extremes::{assert_answered, extremes};
use crate::support::{cases, corpus, for_all};

#[test]
fn real_files_come_back_equal_from_json() {
    for_all(corpus().iter().chain(&cases("accept")).chain(&cases("tolerate")), |sample| {
        let module = parse(&sample.source).map_err(|error| error.to_string())?;
        let reread = json::from_slice::<Instruction>(json::to_string(&module)).map_err(|error| error.to_string())?;
        if reread == module { Ok(()) } else { Err("the tree changed".into()) }
    });
}

/// `.ci/run` runs this in a debug build too, where frames are largest.
#[test]
fn the_corpus_needs_only_a_small_stack() {
    let threads = rayon::ThreadPoolBuilder::new().stack_size(2 << 20).build().unwrap();
    threads.install(|| {
        for_all(corpus(), |sample| {
            let module = parse(&sample.source).map_err(|error| error.to_string())?;
            assert!(module.to_string().contains(".version"));
            check(&module).first().map_or(Ok(()), |error| Err(error.to_string()))
        });
    });
}

/// The limit on time is one of processor time, so that a busy machine cannot fail the test.
#[test]
fn extreme_inputs_are_answered_within_the_limits() {
    let seconds = if cfg!(debug_assertions) { 200 } else { 10 };
    assert_answered(&extremes(1_000_000), &format!(r#"ulimit -v 2097152; ulimit -t {seconds}; "$@""#));
}
