//! Keeping the commas right when parameters are inserted, replaced or deleted.

use rustc_hash::FxHashMap;

use super::{Action, Edit};
use crate::Span;
use crate::lexer::code_tokens;
use crate::tree::Module;

/// Whether `place` may be a parameter. If none may be, the source need not be parsed.
pub(super) fn may_be_parameter(source: &[u8], place: Span) -> bool {
    source[place.start as usize] == b'.' && matches!(next_token(source, place), Some((b"," | b")", _)))
}

/// Changes and adds edits so that each list of parameters in `module` ends up with a comma between neighbours.
pub(super) fn mend<I>(source: &[u8], module: &Module<I>, edits: &mut Vec<Edit>) {
    let mut at_place = FxHashMap::<Span, Vec<usize>>::default();
    edits.iter().enumerate().for_each(|(index, edit)| at_place.entry(edit.place).or_default().push(index));
    let inner = module.statements().filter_map(|statement| statement.signature());
    for signature in module.items.iter().filter_map(|item| item.signature()).chain(inner) {
        for list in [&signature.results, &signature.parameters] {
            // Going backwards, an element needs a comma if another has been seen.
            let mut is_followed = false;
            for parameter in list.iter().rev() {
                let own = at_place.get(&parameter.span).map_or(&[][..], Vec::as_slice);
                mend_parameter(source, parameter.span, own, edits, &mut is_followed);
            }
        }
    }
}

/// `own` are the indices of the edits at the parameter.
fn mend_parameter(source: &[u8], place: Span, own: &[usize], edits: &mut Vec<Edit>, is_followed: &mut bool) {
    let comma = next_token(source, place).filter(|&(text, _)| text == b",").map(|(_, span)| span);
    let with_comma = Span { end: comma.unwrap_or(place).end, ..place };
    let insert = |edits: &mut Vec<Edit>, action, place, is_followed: &mut bool| {
        for &index in own.iter().rev() {
            if edits[index].action == action {
                edits[index].place = place;
                *is_followed |= punctuate(&mut edits[index].code, *is_followed);
            }
        }
    };
    insert(edits, Action::InsertAfter, with_comma, is_followed);

    let change = own.iter().copied().find(|&index| edits[index].action >= Action::Replace);
    let stays = change.is_none_or(|index| punctuate(&mut edits[index].code, false));
    let mut add = |action, place, code: &str| edits.push(Edit::new(action, place, code.into()));
    match (comma, stays && *is_followed) {
        (None, true) => add(Action::Attach, place, ","),
        (Some(comma), false) => match change.filter(|_| !stays && comma.start == place.end) {
            Some(index) => edits[index].place = with_comma,
            // The space before a comment stays.
            None if source[comma.end as usize..].trim_ascii_start().starts_with(b"/") => {
                add(Action::Replace, comma, "")
            }
            None => add(Action::Delete, comma, ""),
        },
        _ => {}
    }
    *is_followed |= stays;

    insert(edits, Action::InsertBefore, place, is_followed);
}

/// Takes the commas off both ends of `code`, and adds one if it `is_followed`. False if it has no parameter.
fn punctuate(code: &mut String, is_followed: bool) -> bool {
    let tokens =
        Vec::from_iter(code_tokens(code.as_bytes(), 0..code.len()).map(|token| (token.text == b",", token.span())));
    let is_part = |&(is_comma, _): &(bool, Span)| !is_comma;
    let (Some(first), Some(last)) = (tokens.iter().position(is_part), tokens.iter().rposition(is_part)) else {
        return false;
    };
    tokens[last + 1..].iter().rev().for_each(|(_, comma)| code.replace_range(comma.range(), ""));
    code.insert_str(tokens[last].1.end as usize, if is_followed { "," } else { "" });
    tokens[..first].iter().rev().for_each(|(_, comma)| code.replace_range(comma.range(), ""));
    true
}

fn next_token(source: &[u8], place: Span) -> Option<(&[u8], Span)> {
    code_tokens(source, place.end as usize..source.len()).next().map(|token| (token.text, token.span()))
}
