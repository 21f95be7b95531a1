//! The pasted text is the reference's, and the reference's examples parse.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use ptx_instructions::Instruction;
use ptx_instructions::lexer::{TokenKind, tokenize};
use ptx_instructions::tree::Statement;

use crate::forms::{fingerprint, snapshot};
use crate::support::{entries, shared};

fn texts(folder: &str) -> BTreeMap<String, String> {
    let read =
        |path: &Path| (path.file_stem().unwrap().to_str().unwrap().to_owned(), fs::read_to_string(path).unwrap());
    entries(&shared(folder), "txt").iter().map(|path| read(path)).collect()
}

/// The Syntax block of each instruction section, by its slug.
pub fn blocks() -> BTreeMap<String, String> {
    let mut blocks = texts("ptx-isa/syntax");
    blocks.retain(|slug, _| slug != "block" && slug != "guard");
    assert_eq!(blocks.len(), 221);
    blocks
}

/// `tests/suite` holds the pasted blocks to these fingerprints. `BLESS=1` rewrites them.
#[test]
fn the_fingerprints_are_those_of_the_reference() {
    let blocks = blocks().into_iter().map(|(slug, text)| (slug.replace(['.', '-'], "_"), text));
    snapshot::assert_current("tests/data/blocks.txt", &fingerprint::table(&blocks.collect()));
}

/// The statements of an example, without the labels, braces and ellipses around them.
fn statements(example: &str) -> Vec<String> {
    let mut text = example.as_bytes().to_vec();
    for comment in tokenize(example).filter(|token| token.kind == TokenKind::Comment) {
        text[comment.span().range()].fill(b' ');
    }
    let text = String::from_utf8(text).unwrap();
    let lines =
        text.lines().map(str::trim).filter(|line| !line.trim_matches(['.', '…', ';', ' ']).is_empty() || *line == ";");
    let text = lines.collect::<Vec<_>>().join(" ");
    let statements = text.split_inclusive(';').map(|text| text.trim_start_matches(['{', '}', ' ']));
    statements
        .filter(|text| !text.is_empty())
        .map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect()
}

/// A fragment may open a function or a block that a later one closes.
fn fault(fragment: &str) -> Option<String> {
    let open = fragment.matches('{').count().saturating_sub(fragment.matches('}').count());
    let closed = format!("{fragment}{}", "}".repeat(open));
    let error = format!("{{{closed}}}").parse::<Statement<Instruction>>().err()?;
    ptx_instructions::parse(format!(".version 9.5 .target sm_90 {closed}")).is_err().then_some(error.message)
}

#[test]
fn the_examples_parse_unless_they_are_listed_as_invalid() {
    let list = include_str!("invalid_examples.tsv").lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>());
    let mut invalid: Vec<_> = list.map(|columns| (columns[0], columns[1], false)).collect();
    let (mut parsed, mut unexpected) = (0, Vec::new());
    for (slug, example) in texts("ptx-isa/examples") {
        for statement in statements(&example) {
            let Some(fault) = fault(&statement) else {
                parsed += 1;
                continue;
            };
            match invalid.iter_mut().find(|(listed, fragment, _)| *listed == slug && statement.contains(fragment)) {
                Some((_, _, seen)) => *seen = true,
                None => unexpected.push(format!("{slug}\t{statement}\t{fault}")),
            }
        }
    }
    unexpected.extend(
        invalid.iter().filter(|entry| !entry.2).map(|(slug, fragment, _)| format!("{slug}\t{fragment}\tit parses")),
    );
    println!("{parsed} statements parse");
    assert!(unexpected.is_empty() && parsed > 1000, "{parsed} parse, but not:\n{}", unexpected.join("\n"));
}
