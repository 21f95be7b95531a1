//! The recovering parse.

use ptx_instructions::parse_recovering;
use ptx_instructions::prelude::*;

#[path = "../support/damage.rs"]
mod damage;

const SOURCE: &str = include_str!("../data/every_node.ptx");

#[test]
fn an_illegal_token_anywhere_costs_one_statement() {
    let original = damage::Original::new(SOURCE.as_bytes());
    let mut failures = Vec::new();
    for unit in &original.units {
        for at in original.places(*unit) {
            failures.extend(original.insert(at, damage::ILLEGAL[at % damage::ILLEGAL.len()]).err());
        }
    }
    assert!(original.units.len() > 40 && failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn missing_punctuation_loses_no_text() {
    for (at, _) in SOURCE.match_indices(|c: char| c.is_ascii_punctuation()) {
        let damaged = [&SOURCE[..at], &SOURCE[at + 1..]].concat();
        damage::loses_nothing(damaged.as_bytes()).unwrap();
    }
}

#[test]
fn what_cannot_be_read_stays_with_its_error() {
    let source =
        ".version 8.0\n.target sm_80\n.entry k()\n{\n\tfrob.b32  a,0x1;\n\tbra x\n\texit;\n#if X\n\ttrap;\n}\n";
    let (module, errors) = parse_recovering(source);
    assert_eq!(errors.iter().map(|error| error.position.unwrap().line).collect::<Vec<_>>(), [5, 6, 8]);
    assert_eq!(module.instructions().map(|each| each.opcode()).collect::<Vec<_>>(), ["exit", "trap"]);
    let Statement::Unparsed(unparsed) = &module.statements().next().unwrap().node else { panic!("it was read") };
    assert_eq!((&unparsed.text[..], &unparsed.error.message), (&b"frob.b32  a,0x1;"[..], &errors[0].message));
    assert!(module.to_string().contains("\tfrob.b32  a,0x1;\n\tbra x\n\texit;\n"));
    assert_eq!(Edits::new(source).apply().unwrap(), source.as_bytes());
    assert_eq!(parse(source).unwrap_err(), errors[0]);
}
