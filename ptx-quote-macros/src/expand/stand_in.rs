//! What stands in each hole while the parser and the checker run.
//!
//! Most holes get a name that is declared nowhere, which passes for any operand. If an instruction does not parse
//! that way, or has an inserted modifier, its form is known only at run time. It is then *deferred*, provided that
//! some values could make it parse.

use std::ops::Range;

use ptx_instructions::form::{Form, ModifierSlot, Shape, pieces};
use ptx_instructions::{Diagnostic, Instruction, InstructionSet};
use syn::Result;

use super::text::Text;
use super::tokens::{Deferred, HoleKind, Piece, Quote};

/// The constant that stands in for an inserted offset, by which `encode` finds it again.
pub fn offset(piece: usize) -> i64 {
    (1 << 30) + 128 * piece as i64
}

pub fn choose(quote: &mut Quote) -> Result<()> {
    for at in 0..quote.pieces.len() {
        let is_guarded = || {
            let is_word = |piece: &&Piece| piece.text.starts_with(|c: char| c.is_alphanumeric() || "_$%!".contains(c));
            let mut earlier = quote.pieces[..at].iter().rev();
            earlier.find(|piece| !is_word(piece) || piece.text.ends_with(';')).is_some_and(|piece| piece.text == "@")
        };
        quote.pieces[at].text = match quote.hole_kind(at) {
            Some(HoleKind::Offset) => offset(at).to_string(),
            Some(HoleKind::Number) => "1".into(),
            Some(HoleKind::Modifier) => "b32".into(),
            // The pragma is valid both in a body and at the top level.
            Some(HoleKind::Statements) => {
                let semicolon = if quote.text(at + 1) == ";" { "" } else { ";" };
                format!("{}{semicolon}", if is_guarded() { "trap" } else { ".pragma \"nounroll\"" })
            }
            _ => continue,
        };
    }
    let instructions = quote.instructions.clone().into_iter();
    super::all(instructions.filter_map(|pieces| instruction(quote, pieces).err()))
}

fn instruction(quote: &mut Quote, pieces: Range<usize>) -> Result<()> {
    let holes: Vec<_> = pieces.clone().filter(|&at| quote.hole_kind(at).is_some()).collect();
    let kinds: Vec<_> = holes.iter().filter_map(|&at| quote.hole_kind(at)).collect();
    let has = |kind| kinds.contains(&kind);
    if holes.is_empty() {
        return Ok(());
    }
    let plain = Text::of(quote, pieces.clone());
    let has_sign = holes.iter().any(|&at| quote.text(at - 1) == "-");
    if !(has(HoleKind::Modifier) || has(HoleKind::Number) || has_sign) && parse(&plain.text).is_ok() {
        return Ok(());
    }

    let operands = (pieces.start + 1..pieces.end).find(|&at| quote.pieces[at].spaced).unwrap_or(pieces.end - 1);
    let is_inserted = |at| (at..at + 2).any(|at| at < operands && quote.hole_kind(at) == Some(HoleKind::Modifier));
    let written = Text::with(quote, pieces.clone(), |at| if is_inserted(at) { "" } else { quote.text(at) });
    let known = written.text[..written.place(operands - 1).end].to_owned();
    let forms = forms_like(&known);
    let mnemonics = match has(HoleKind::Modifier) {
        true => forms.iter().flat_map(|form| completions(form, &known)).collect(),
        false => vec![known],
    };

    let values: Vec<_> = holes.iter().copied().filter(|&at| at >= operands).collect();
    let literals = forms.iter().flat_map(|form| form.operands).filter_map(|slot| match slot.shape {
        Shape::Literal(value) => Some(value.to_string()),
        _ => None,
    });
    let texts: Vec<_> = ["1".into(), "[a]".into(), "a.b0".into()].into_iter().chain(literals).collect();
    let mut changes: Vec<(&[usize], &str)> = vec![(&[], ""), (&values, "1")];
    changes.extend(texts.iter().flat_map(|text| values.chunks(1).map(move |one| (one, text.as_str()))));
    changes.extend(values.windows(2).map(|pair| (pair, "[a]")));
    let candidate = |mnemonic: &str, (changed, text): (&[usize], &str)| {
        Text::with(quote, pieces.clone(), |at| match at {
            _ if at == pieces.start => mnemonic,
            _ if at < operands => "",
            _ if changed.contains(&at) => text,
            _ => quote.text(at),
        })
    };
    let parsed = |change| mnemonics.iter().find_map(|mnemonic| parse(&candidate(mnemonic, change).text).ok());
    if let Some((index, example)) =
        changes.iter().enumerate().find_map(|(index, &change)| Some((index, parsed(change)?)))
    {
        let example = (index == 0 && !has(HoleKind::Number) && !has_sign).then_some(example);
        quote.deferred.push(Deferred { pieces, example });
        return Ok(());
    }
    let closest = match mnemonics.first() {
        Some(mnemonic) if has(HoleKind::Modifier) => candidate(mnemonic, changes[0]),
        _ => written,
    };
    // With no completion, what is written may still parse, as when ptxas passes over a modifier.
    parse(&closest.text).map_err(|error| closest.error(quote, &error))?;
    quote.deferred.push(Deferred { pieces, example: None });
    Ok(())
}

/// The forms whose opcode starts with the same word as `mnemonic`.
pub fn forms_like(mnemonic: &str) -> Vec<&'static Form> {
    let (mut forms, word) = (Instruction::SET.forms(), pieces(mnemonic).next().unwrap_or_default());
    forms.retain(|form| form.section.words.contains(&word));
    forms
}

fn parse(text: &str) -> std::result::Result<Instruction, Diagnostic> {
    text.parse()
}

/// For each opcode of `form`, a mnemonic that has all the modifiers of `known`, if there is one.
fn completions(form: &'static Form, known: &str) -> impl Iterator<Item = String> {
    let slots = &form.modifiers[usize::from(form.opcode.is_empty())..];
    form.opcodes().iter().filter_map(move |opcode| {
        let mut left: Vec<_> = pieces(known).collect();
        let first = left.remove(0);
        let mut words = pieces(opcode);
        words.next().filter(|&word| word == first)?;
        Some(format!("{opcode}{}", fill(slots, &without(&left, words))?))
    })
}

/// Values for `slots` that use up the modifiers that are `left`.
fn fill(slots: &[ModifierSlot], left: &[&str]) -> Option<String> {
    let Some((slot, later)) = slots.split_first() else { return left.is_empty().then(String::new) };
    let written = slot.values.iter().copied().filter(|value| pieces(value).any(|piece| left.contains(&piece)));
    let unwritten = if slot.optional { "" } else { slot.values[0] };
    written.chain([unwritten]).find_map(|value| Some(format!("{value}{}", fill(later, &without(left, pieces(value)))?)))
}

fn without<'a, 'b>(modifiers: &[&'a str], used: impl Iterator<Item = &'b str>) -> Vec<&'a str> {
    let mut left = modifiers.to_vec();
    for piece in used {
        if let Some(at) = left.iter().position(|&own| own == piece) {
            left.remove(at);
        }
    }
    left
}
