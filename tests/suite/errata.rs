//! `docs/errata.md` is made from the corrections that stand beside the pasted blocks.

use ptx_instructions::form::{Correction, CorrectionKind, Section};
use ptx_instructions::{Instruction, InstructionSet};

use crate::snapshot::assert_current;

const INTRODUCTION: &str = "\
# Errata

Where the instruction set departs from the Syntax lines of the PTX ISA 9.5 reference, because ptxas does. In each entry, `-` is
the published line and `+` is the line in use. The headings are the Rust modules, which `ptx explain` also takes.

This page is generated from the corrections in `ptx-instructions/src`; `BLESS=1 cargo test` rewrites it.
";

const PARTS: [(CorrectionKind, &str); 3] = [
    (CorrectionKind::Erratum, "Where the reference is wrong or incomplete"),
    (CorrectionKind::Legacy, "Old forms that ptxas still takes"),
    (CorrectionKind::Undocumented, "Forms that the reference does not describe"),
];

/// Corrections that share their reason.
fn entry(corrections: &[&Correction]) -> String {
    let lines = corrections.iter().flat_map(|each| [('-', each.pasted), ('+', each.used)]);
    let diff: String =
        lines.filter(|(_, text)| !text.is_empty()).map(|(sign, text)| format!("{sign} {text}\n")).collect();
    let block = if diff.is_empty() { diff } else { format!("\n```diff\n{diff}```\n") };
    format!("\n{}\n{block}", corrections[0].reason)
}

fn section(section: &Section, kind: CorrectionKind) -> Option<String> {
    let corrections: Vec<_> = section.corrections.iter().filter(|each| each.kind == kind).collect();
    let entries: String = corrections.chunk_by(|one, other| one.reason == other.reason).map(entry).collect();
    (!entries.is_empty()).then(|| format!("\n### `{}`\n{entries}", section.module))
}

#[test]
fn the_errata_page_lists_every_correction() {
    let sections = Instruction::SET.sections();
    let parts = PARTS.map(|(kind, title)| {
        format!("\n## {title}\n{}", sections.iter().filter_map(|each| section(each, kind)).collect::<String>())
    });
    let page = INTRODUCTION.to_owned() + &parts.concat();
    assert!(sections.iter().flat_map(|each| each.corrections).all(|correction| page.contains(correction.reason)));
    assert_current("docs/errata.md", &page);
}
