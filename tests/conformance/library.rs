//! Edits, recovery, formatting and the examples, on the corpus and the cases.

use std::sync::atomic::{AtomicUsize, Ordering};

use ptx_instructions::lexer::{TokenKind, tokenize};
use ptx_instructions::prelude::*;
use ptx_instructions::{format, format_parallel_with};

use crate::support::{Sample, cases, corpus, for_all, ptxas, ptxas_accepts};

#[path = "../../examples/build_kernel.rs"]
#[expect(dead_code, reason = "`main` only prints")]
mod build_kernel;
#[path = "../support/damage.rs"]
mod damage;
#[path = "../../examples/instrument.rs"]
#[expect(dead_code, reason = "`main` only reads the file")]
mod instrument;

fn ensure(holds: bool, otherwise: &str) -> Result<(), String> {
    holds.then_some(()).ok_or_else(|| otherwise.into())
}

fn tree(source: &[u8]) -> Result<Module, String> {
    parse(source).map_err(|error| error.to_string())
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| byte == b'\n')
}

/// Counted from the text, so that the library does not judge itself.
fn global_loads_and_stores(source: &[u8]) -> usize {
    let mnemonics = tokenize(source).filter(|token| token.kind == TokenKind::DottedName);
    let words = mnemonics.map(|token| str::from_utf8(token.text).unwrap().split('.').collect::<Vec<_>>());
    words.filter(|words| matches!(words[0], "ld" | "ldu" | "st") && words.contains(&"global")).count()
}

#[test]
fn instrument_keeps_every_line_and_ptxas_accepts_the_result() {
    let refused_as_they_are = AtomicUsize::new(0);
    for_all(corpus(), |Sample { source, .. }| {
        if tree(source)?.target() < Some(Target::sm(20)) {
            return Ok(());
        }
        let output = instrument::instrument(source).map_err(|error| error.to_string())?;
        let (mut original, output_lines) = (lines(source).peekable(), lines(&output).collect::<Vec<_>>());
        let mut counted = 0;
        for (line, next) in output_lines.iter().zip(output_lines[1..].iter().chain([&&b""[..]])) {
            if original.next_if_eq(line).is_none() {
                let guard = |line| tokenize(line).take_while(|token| token.kind != TokenKind::DottedName);
                let is_update = line.ends_with(b"], 1;") || line.ends_with(b"], 1;\r");
                let same_guard = guard(line).map(|token| token.text).eq(guard(next).map(|token| token.text));
                ensure(!is_update || same_guard, "an update has the wrong guard")?;
                counted += usize::from(is_update) * global_loads_and_stores(next);
            }
        }
        ensure(original.next().is_none(), "a line is lost or changed")?;
        ensure(counted == global_loads_and_stores(source), "a load or a store is not counted")?;
        ptxas_accepts(&output).or_else(|messages| {
            refused_as_they_are.fetch_add(1, Ordering::Relaxed);
            ensure(ptxas_accepts(source).is_err(), &messages)
        })
    });
    assert!(refused_as_they_are.into_inner() <= 1, "ptxas should refuse only the file for sm_101a");
}

#[test]
fn ptxas_assembles_the_built_kernel() {
    ptxas(build_kernel::vector_add().to_string().as_bytes(), &["-arch=sm_75"]).unwrap();
}

#[test]
fn no_edits_change_no_byte() {
    for_all(corpus().iter().chain(&cases("accept")), |Sample { source, .. }| {
        ensure(Edits::new(source).apply().as_ref() == Ok(source), "the text changed")
    });
}

#[test]
fn an_operand_replaced_by_itself_changes_no_meaning() {
    for_all(corpus().iter().chain(&cases("accept")), |Sample { source, .. }| {
        let (module, mut edits) = (tree(source)?, Edits::new(source));
        let mut seen = std::collections::HashSet::new();
        for instruction in module.instructions().filter(|each| source.len() < 20_000 || seen.insert(each.mnemonic())) {
            for (index, operand) in instruction.operands().enumerate() {
                edits.replace_operand(&instruction, index, operand);
            }
        }
        ensure(tree(&edits.apply().map_err(|error| error.to_string())?)? == module, "the tree changed")
    });
}

#[test]
fn an_illegal_token_costs_one_statement() {
    for_all(corpus(), |Sample { source, .. }| {
        tree(source)?;
        let (original, mut random) = (damage::Original::new(source), fastrand::Rng::with_seed(source.len() as u64));
        (0..(2_000_000 / source.len()).clamp(2, 60)).try_for_each(|_| {
            let places = original.places(*random.choice(&original.units).unwrap());
            let junk = random.choice(damage::ILLEGAL).unwrap();
            random.choice(places).map_or(Ok(()), |at| original.insert(at, junk))
        })
    });
}

#[test]
fn a_missing_semicolon_or_brace_loses_no_text() {
    for_all(corpus(), |Sample { source, .. }| {
        let mut random = fastrand::Rng::with_seed(source.len() as u64);
        [b";", b"{", b"}"].into_iter().try_for_each(|missing| {
            let places: Vec<_> = tokenize(source).filter(|token| token.text == missing).collect();
            let Some(token) = random.choice(places) else { return Ok(()) };
            damage::loses_nothing(
                &[&source[..token.span().start as usize], &source[token.span().end as usize..]].concat(),
            )
        })
    });
}

#[test]
fn formatting_keeps_the_tree_and_the_comments_and_is_a_fixed_point() {
    fn comments(source: &[u8]) -> impl Iterator<Item = &[u8]> {
        let comments = tokenize(source).filter(|token| token.kind == TokenKind::Comment);
        comments.flat_map(|comment| lines(comment.text)).map(<[u8]>::trim_ascii_end)
    }
    for_all(corpus().iter().chain(&cases("accept")).chain(&cases("tolerate")), |Sample { source, .. }| {
        let text = format(source).map_err(|error| error.to_string())?;
        ensure(tree(&text)? == tree(source)?, "the tree changed")?;
        ensure(comments(&text).eq(comments(source)), "the comments changed")?;
        ensure(format_parallel_with::<Instruction>(source).as_ref() == Ok(&text), "threads give another text")?;
        ensure(format(&text).as_ref() == Ok(&text), "formatting again changes the text")
    });
}

#[test]
fn ptxas_accepts_the_formatted_cases() {
    for_all(&cases("accept"), |sample| ptxas_accepts(&format(&sample.source).map_err(|error| error.to_string())?));
}
