//! The pasted text is the reference's, and the reference's examples parse.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use ptx_instructions::lexer::{TokenKind, tokenize};
use ptx_instructions::tree::Statement;
use ptx_instructions::{Instruction, InstructionSet};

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

fn squeezed(text: impl ToString) -> String {
    text.to_string().split_whitespace().collect()
}

/// Stands where an annotation says that what follows is an addition.
const ADDED: &str = "\u{1}";

/// A block's name, and its text without annotations, comments and white space.
fn without_annotations(block: TokenStream) -> (String, String) {
    let (mut name, mut text) = (String::new(), String::new());
    for token in block {
        let marker = ["#!", "#"].into_iter().find(|marker| text.ends_with(marker));
        match (&token, marker) {
            (TokenTree::Group(group), Some(marker)) if group.delimiter() == Delimiter::Bracket => {
                text.truncate(text.len() - marker.len());
                let tokens: Vec<_> = group.stream().into_iter().collect();
                let [key, TokenTree::Group(inner)] = &tokens[..] else { continue };
                let only_a_reason = inner.stream().into_iter().count() <= 2;
                match (marker, key.to_string().as_str()) {
                    ("#!", "name") => name = inner.stream().to_string(),
                    ("#", "erratum" | "legacy" | "undocumented") if only_a_reason && !text.ends_with(ADDED) => {
                        text += ADDED
                    }
                    _ => {}
                }
            }
            _ => text += &squeezed(token),
        }
    }
    (name, text)
}

#[test]
fn every_block_stands_verbatim() {
    let mut ours = BTreeMap::new();
    for path in entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("ptx-instructions/src"), "rs") {
        let tokens: Vec<_> = fs::read_to_string(&path).unwrap().parse::<TokenStream>().unwrap().into_iter().collect();
        if path.ends_with("lib.rs") || path.ends_with("prelude.rs") {
            continue;
        }
        for token in tokens {
            match token {
                TokenTree::Group(block) if block.delimiter() == Delimiter::Brace => {
                    ours.extend([without_annotations(block.stream())])
                }
                TokenTree::Ident(word) => {
                    assert_eq!(word, "ptx_instruction", "{} holds more than blocks", path.display())
                }
                _ => {}
            }
        }
    }
    let sections = Instruction::SET.sections();
    assert_eq!([ours.len(), sections.len()], [221; 2]);
    for (slug, text) in blocks() {
        let module = slug.replace(['.', '-'], "_");
        let mut pasted = ours[&module].clone();
        let corrections = sections.iter().find(|section| section.module == module).unwrap().corrections;
        for addition in
            corrections.iter().filter(|correction| correction.pasted.is_empty() && !correction.used.is_empty())
        {
            let line = format!("{ADDED}{}", squeezed(addition.used).trim_end_matches(';'));
            if let Some(at) = pasted.find(ADDED).filter(|&at| pasted[at..].starts_with(&line)) {
                let end = at + line.len();
                pasted.replace_range(at..end + usize::from(pasted[end..].starts_with(';')), "");
            }
        }
        assert_eq!(pasted, squeezed(text.parse::<TokenStream>().unwrap()), "{slug}");
    }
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
