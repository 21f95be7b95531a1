//! Each block starts with the reference's text, in one piece and unedited.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use ptx_instructions::{Instruction, InstructionSet};

#[path = "../../conformance/forms/fingerprint.rs"]
mod fingerprint;

/// The text before the first annotation of each built-in block, by the block's name.
fn pasted_texts() -> BTreeMap<String, String> {
    let mut texts = BTreeMap::new();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("ptx-instructions/src")).unwrap() {
        let path = entry.unwrap().path();
        let source = if path.is_file() { fs::read_to_string(path).unwrap() } else { String::new() };
        for block in source.split("\nptx_instruction! {\n").skip(1) {
            let (text, annotations) = block.split_once("    #![name(").unwrap();
            texts.insert(annotations.split_once(')').unwrap().0.to_owned(), text.to_owned());
        }
    }
    texts
}

/// The conformance tests make `blocks.txt` from the reference, so it cannot be blessed from here.
#[test]
fn every_block_has_the_fingerprint_of_the_reference() {
    let texts = pasted_texts();
    assert_eq!(texts.len(), Instruction::SET.sections().len());
    let (ours, theirs) = (fingerprint::table(&texts), include_str!("../../data/blocks.txt"));
    assert_eq!(Vec::from_iter(ours.lines().filter(|line| !theirs.contains(line))), [""; 0]);
    assert_eq!(ours, theirs);
}

#[test]
fn the_special_registers_have_the_fingerprint_of_the_reference() {
    let ours = fingerprint::special_registers(include_str!("../../../ptx-instructions/src/special_registers.rs"));
    assert_eq!(ours, include_str!("../../data/special_registers.txt"));
}

#[test]
fn whatever_follows_the_pasted_text_is_marked_as_a_correction() {
    let texts = pasted_texts();
    let squeezed = |text: &str| {
        let code = text.lines().flat_map(|line| line.split("//").next().unwrap().split_whitespace());
        String::from_iter(code).replace(';', "")
    };
    for section in Instruction::SET.sections() {
        let pasted = squeezed(&texts[section.module]);
        for line in section.forms.iter().flat_map(|form| form.syntax.lines()) {
            let is_correction = section.corrections.iter().any(|correction| correction.used == line);
            assert!(is_correction || pasted.contains(&squeezed(line)), "{}: {line}", section.module);
        }
    }
}
