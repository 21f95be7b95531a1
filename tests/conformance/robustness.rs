//! JSON on real files, and the extreme inputs at full size.

use ptx_instructions::{Instruction, json, parse};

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

/// The limit on time is one of processor time, so that a busy machine cannot fail the test.
#[test]
fn extreme_inputs_are_answered_within_the_limits() {
    let seconds = if cfg!(debug_assertions) { 200 } else { 10 };
    assert_answered(&extremes(1_000_000), &format!(r#"ulimit -v 2097152; ulimit -t {seconds}; "$@""#));
}
