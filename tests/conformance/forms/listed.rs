//! Reads `tests/data/instructions.txt`.

use ptx_harness::{Case, Header};
use ptx_instructions::tree::Target;

/// Each instruction, with its error if it has one.
pub fn instructions() -> Vec<(Case, Option<&'static str>)> {
    let (mut header, mut cases) = (Header::newest(Target::sm(80)), Vec::<(Case, _)>::new());
    for line in include_str!("../../data/instructions.txt").lines().filter(|line| !line.starts_with("//")) {
        if let Some((version, target)) = line.strip_prefix("header: ").and_then(|rest| rest.split_once(' ')) {
            (header.version, header.target) = (version.parse().unwrap(), target.parse().unwrap());
        } else if let Some(error) = line.strip_prefix("    ") {
            cases.last_mut().unwrap().1 = Some(error);
        } else if !line.is_empty() {
            cases.push((Case { header, text: line.into() }, None));
        }
    }
    assert!(cases.len() > 10);
    cases
}
