//! `#[…]` and `#![…]`: what stands beside the pasted text.

use proc_macro2::Delimiter::{Bracket, Parenthesis};
use syn::Result;

use super::annotation;
use super::cursor::Cursor;
use crate::syntax::{Annotations, Correction, Word};

/// `erratum("reason")`, `legacy(…)` or `undocumented(…)`, and the text that replaces the pasted one.
pub struct Mark<'a> {
    pub kind: &'static str,
    pub reason: String,
    pub replacement: Option<Cursor<'a>>,
}

impl Mark<'_> {
    /// A mark on the whole block only tells a fact.
    pub fn into_note(self) -> Result<Correction> {
        match self.replacement {
            Some(text) => Err(text.error("to replace a line, put `#[…]` directly before it")),
            None => Ok(Correction { kind: self.kind, reason: self.reason, pasted: String::new(), used: String::new() }),
        }
    }
}

pub fn read<'a>(input: &mut Cursor<'a>, annotations: &mut Annotations) -> Result<Option<Mark<'a>>> {
    let whole_block = input.eat("#!") || !input.eat("#");
    let mut attribute = input.need("`[` after `#`", |input| input.group(Bracket))?;
    let key = attribute.need("an annotation such as `name(…)`", Cursor::word)?;
    if key.text == "doc" && attribute.eat("=") {
        annotations.docs.push(attribute.need("a string", Cursor::text)?);
        return Ok(None);
    }
    let mut inner = attribute.all("`]`", |rest| Ok(rest.group(Parenthesis).unwrap_or(Cursor::new(&[], key.span))))?;
    let names = |inner: &mut Cursor<'_>| inner.separated(",", |inner| inner.need("a name", Cursor::name));
    match key.text.as_str() {
        "erratum" => return mark("Erratum", inner),
        "legacy" => return mark("Legacy", inner),
        "undocumented" => return mark("Undocumented", inner),
        "opcode" | "attached" | "implied" | "ignored" if !whole_block => {
            return Err(key.error(format!("`{0}` is about the whole block; write `#![{0}(…)]`", key.text)));
        }
        "name" => annotations.name = Some(identifier(&mut inner)?),
        "opcode" => annotations.opcodes.extend(names(&mut inner)?),
        "attached" => annotations.attached.extend(names(&mut inner)?),
        "implied" => annotations.implied.extend(names(&mut inner)?),
        "ignored" => annotations.ignored.extend(names(&mut inner)?),
        "ordered" => annotations.ordered.push(names(&mut inner)?),
        "rename" => annotations.renames.extend(inner.separated(",", rename)?),
        _ if annotation::read(&key, &mut inner, annotations)? => {}
        _ => {
            return Err(key.error(
                "unknown annotation; write `name`, `rename`, `opcode`, `attached`, `implied`, `ignored`, `ordered`, \
                 `needs`, `operands`, `flow`, `erratum`, `legacy` or `undocumented`",
            ));
        }
    }
    inner.all("the end of the annotation", |_| Ok(None))
}

fn mark<'a>(kind: &'static str, mut inner: Cursor<'a>) -> Result<Option<Mark<'a>>> {
    let reason = inner.need("the reason as a string, as in `erratum(\"ptxas also takes .rn\")`", Cursor::text)?;
    if !inner.eat(",") && !inner.is_empty() {
        return Err(inner.error("expected `,` and the corrected text"));
    }
    Ok(Some(Mark { kind, reason, replacement: (!inner.is_empty()).then_some(inner) }))
}

fn identifier(input: &mut Cursor<'_>) -> Result<Word> {
    input.need("a Rust identifier that is no keyword", |input| {
        input.word().filter(|word| crate::names::is_legal(&word.text))
    })
}

/// `.dst = dst_space`
fn rename(input: &mut Cursor<'_>) -> Result<(Word, Word)> {
    let from = input.need("`old = new`", |input| input.name().filter(|_| input.eat("=")))?;
    Ok((from, identifier(input)?))
}
