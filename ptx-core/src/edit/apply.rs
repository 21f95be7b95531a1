//! Making the edits, and parsing the result.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::layout::{Layout, Splice};
use super::{Action, Edit, commas, guard};
use crate::diagnostic::code;
use crate::lexer::{TokenKind, tokenize};
use crate::parse::{items_with, parse_statements_lenient};
use crate::tree::{Item, Module};
use crate::{Diagnostic, InstructionSet, Span, parse_recovering_with, parse_statements_with};

/// [`apply`] for some instruction set.
pub type Apply = fn(&[u8], Vec<Edit>, bool) -> Result<Vec<u8>, Diagnostic>;

/// The source with the edits made. Unless the source `is_of_set`, instructions that `I` lacks may be inserted.
pub fn apply<I: InstructionSet>(source: &[u8], mut edits: Vec<Edit>, is_of_set: bool) -> Result<Vec<u8>, Diagnostic> {
    check_conflicts(source, &edits)?;
    for edit in &mut edits {
        // An open comment or string would swallow the text after it, and might still parse.
        if let Some(token) = tokenize(&edit.code).find(|token| token.kind == TokenKind::Invalid) {
            let reason = parse_statements_with::<I>(token.text).err().map(|error| error.message).unwrap_or_default();
            return Err(broken(edit.place, &reason));
        }
        if edit.keeps_guard {
            edit.code = guard::guarded::<I>(source, edit.place, &edit.code)?;
        }
    }
    let statements = parse_statements_lenient::<I>(source).ok();
    let is_module = statements.is_none();
    if edits.iter().any(|edit| commas::may_be_parameter(source, edit.place)) {
        let module = statements
            .map_or_else(|| parse_recovering_with::<I>(source).0, |block| Module::from_iter([Item::Body(block)]));
        commas::mend(source, &module, &mut edits);
    }
    let (text, made) = splice(source, &edits);
    let error = match (is_module, is_of_set) {
        (true, _) => new_error::<I>(source, &text, is_of_set),
        (false, true) => parse_statements_with::<I>(&text).err(),
        (false, false) => parse_statements_lenient::<I>(&text).err(),
    };
    let Some(error) = error else { return Ok(text) };
    let at = error.span.start as usize;
    let nearest =
        made.into_iter().min_by_key(|(new, _)| new.start.saturating_sub(at).max((at + 1).saturating_sub(new.end)));
    Err(broken(nearest.map(|(_, place)| place).unwrap_or_default(), &error.message).with_optional_help(error.help))
}

fn broken(place: Span, reason: &str) -> Diagnostic {
    Diagnostic::new(place, format!("after this edit, the text does not parse: {reason}")).with_code(code::INVALID_EDIT)
}

/// The new text, and for each edit its part of that text and its place in the source.
fn splice(source: &[u8], edits: &[Edit]) -> (Vec<u8>, Vec<(Range<usize>, Span)>) {
    let layout = Layout::of(source);
    let mut splices: Vec<_> = edits.iter().map(|edit| (layout.splice(edit), edit)).collect();
    splices.sort_by_key(|(splice, edit)| (splice.range.start, edit.action));
    let (mut out, mut made, mut copied) = (Vec::with_capacity(source.len()), Vec::new(), 0);
    for (Splice { range, text }, edit) in splices {
        join(&mut out, &source[copied..range.start.max(copied)]);
        join(&mut out, &text);
        made.push((out.len() - text.len()..out.len(), edit.place));
        copied = range.end.max(copied);
    }
    join(&mut out, &source[copied..]);
    (out, made)
}

/// Appends `text`, with a space before it if two words would otherwise become one.
fn join(out: &mut Vec<u8>, text: &[u8]) {
    let in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_$".contains(byte);
    if out.last().is_some_and(in_word) && text.first().is_some_and(|byte| in_word(byte) || *byte == b'.') {
        out.push(b' ');
    }
    out.extend_from_slice(text);
}

/// The first syntax error of the `edited` module that its source does not have.
fn new_error<I: InstructionSet>(source: &[u8], edited: &[u8], is_of_set: bool) -> Option<Diagnostic> {
    if !is_of_set && items_with::<I>(edited).lenient().all(|item| item.is_ok()) {
        return None;
    }
    let errors = |text| {
        let mut items = items_with::<I>(text).recovering();
        items.by_ref().for_each(drop);
        items.into_diagnostics()
    };
    let new = Some(errors(edited)).filter(|new| !new.is_empty())?;
    let mut old = FxHashMap::<String, usize>::default();
    errors(source).into_iter().for_each(|error| *old.entry(error.message).or_default() += 1);
    new.into_iter().find(|error| old.get_mut(&error.message).filter(|left| **left > 0).map(|left| *left -= 1).is_none())
}

fn check_conflicts(source: &[u8], edits: &[Edit]) -> Result<(), Diagnostic> {
    let mut edits = Vec::from_iter(edits);
    // Outer places come first, and of one place the insertions, which stand outside it.
    edits.sort_by_key(|edit| (edit.place.start, std::cmp::Reverse(edit.place.end), edit.action));
    let mut removed = Span::default();
    for edit in edits {
        if edit.place.start < removed.end {
            let other = removed.position(source);
            let message = format!("conflicting edits: this text is edited, and so is the text that starts at {other}");
            return Err(Diagnostic::new(edit.place, message).with_code(code::INVALID_EDIT));
        } else if edit.action >= Action::Replace {
            removed = edit.place;
        }
    }
    Ok(())
}
