//! The invented release, and the special registers against the reference.

use std::fs;

use ptx_instructions::{check_source_with, format_with, json, parse_with};

use self::example::Next;
use crate::forms::{fingerprint, snapshot};
use crate::support::shared;

#[path = "../../examples/new_release.rs"]
#[expect(dead_code, reason = "`main` only runs the command")]
mod example;

#[test]
fn the_example_reads_the_invented_release() {
    let source = fs::read_to_string(shared("cases/future/next-release.ptx")).unwrap();
    assert_eq!(check_source_with::<Next>(&source), []);
    let module = parse_with::<Next>(&source).unwrap();
    assert_eq!(parse_with::<Next>(format_with::<Next>(&source).unwrap()).unwrap(), module);
    assert_eq!(json::from_slice::<Next>(json::to_string(&module)).unwrap(), module);

    let lines = |source: String| {
        Vec::from_iter(check_source_with::<Next>(source).iter().map(|error| error.position.unwrap().line))
    };
    assert_eq!(lines(source.replace(".version 9.6", ".version 9.5")), [3, 7, 13, 16, 17, 18, 20]);
    assert_eq!(lines(source.replace(".target sm_130a", ".target sm_100a")), [7, 13, 16, 17, 18, 20]);
}

/// `tests/suite` holds the pasted lines to this fingerprint.
#[test]
fn the_special_registers_are_those_of_the_reference() {
    let chapter = fs::read_to_string(shared("ptx-isa/reference/10-special-registers.md")).unwrap();
    snapshot::assert_current("tests/data/special_registers.txt", &fingerprint::special_registers(&chapter));
}
