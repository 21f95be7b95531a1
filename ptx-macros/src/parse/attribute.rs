//! `#[…]` and `#![…]`: what stands beside the pasted text.

use proc_macro2::Delimiter::{Bracket, Parenthesis};
use proc_macro2::Span;
use syn::Result;

use super::annotation;
use super::cursor::Cursor;
use crate::names::{camel, is_legal};
use crate::syntax::{Annotations, Correction, Word};

const UNKNOWN: &str = "unknown annotation; write `name`, `structs`, `enums`, `rename`, `boxed`, `opcode`, `attached`, \
    `implied`, `ignored`, `ordered`, `needs`, `operands`, `quirks`, `effects`, `flow`, `use`, `erratum`, `legacy`, \
    `undocumented` or `after`";

/// The annotations that have no meaning for one line.
const OF_THE_BLOCK: [&str; 7] = ["structs", "enums", "opcode", "attached", "implied", "ignored", "use"];

/// `#[key(inner)]`, `#![key(inner)]` or `#![key(inner) for Line, Line]`
pub struct Attribute<'a> {
    pub key: Word,
    pub lines: Vec<Word>,
    inner: Cursor<'a>,
}

/// `erratum("reason")`, `legacy(…)` or `undocumented(…)`
pub struct Mark<'a> {
    kind: &'static str,
    reason: String,
    pub span: Span,
    pub edit: Edit<'a>,
}

/// What follows the reason in a [`Mark`].
#[derive(Clone, Copy)]
pub enum Edit<'a> {
    None,
    Replace(Cursor<'a>),
    Substitute { old: Cursor<'a>, new: Cursor<'a> },
}

impl Mark<'_> {
    pub fn correction(&self, pasted: String, used: String) -> Correction {
        Correction { kind: self.kind, reason: self.reason.clone(), pasted, used }
    }

    /// A mark on the whole block that edits nothing only tells a fact.
    pub fn into_note(self) -> Result<Correction> {
        match self.edit {
            Edit::Replace(text) => Err(text.error("to change the pasted text, write `old => new`")),
            _ => Ok(self.correction(String::new(), String::new())),
        }
    }
}

impl<'a> Attribute<'a> {
    pub fn read(input: &mut Cursor<'a>) -> Result<Self> {
        let is_inner = input.eat("#!") || !input.eat("#");
        let mut attribute = input.need("`[` after `#`", |input| input.group(Bracket))?;
        let key = attribute.need("an annotation such as `name(…)`", Cursor::word)?;
        let inner = if key.text == "doc" && attribute.eat("=") {
            let start = attribute;
            attribute.need("a string", Cursor::text)?;
            Cursor::new(attribute.since(start), key.span)
        } else {
            attribute.group(Parenthesis).unwrap_or(Cursor::new(&[], key.span))
        };
        let lines = if is_inner && attribute.eat_words("for") { attribute.separated(",", identifier)? } else { vec![] };
        let name = key.text.as_str();
        if OF_THE_BLOCK.contains(&name) && (!is_inner || !lines.is_empty()) {
            return Err(key.error(format!("`{name}` is about the whole block; write `#![{name}(…)]`")));
        } else if name == "after" && is_inner {
            return Err(key.error("`after` is about one added line or set; write `#[after(…)]` before it"));
        }
        attribute.all("`]`", |_| Ok(Self { key, lines, inner }))
    }

    /// Whether it can be applied only once all lines are read.
    pub fn is_about_lines(&self) -> bool {
        !self.lines.is_empty() || self.key.text == "structs" || self.correction_kind().is_some()
    }

    fn correction_kind(&self) -> Option<&'static str> {
        ["Erratum", "Legacy", "Undocumented"].into_iter().find(|kind| kind.to_lowercase() == self.key.text)
    }

    /// The names in `structs(…)`, of which any may be `_`.
    pub fn structs(&self) -> Result<Vec<Word>> {
        let name = |input: &mut Cursor<'_>| {
            input.attempt(|ahead| ahead.word().filter(|word| word.text == "_")).map_or_else(|| identifier(input), Ok)
        };
        self.inner.all("`,` or `)`", |inner| inner.separated(",", name))
    }

    /// The correction that it is, if it is one.
    pub fn mark(&self) -> Result<Option<Mark<'a>>> {
        let Some(kind) = self.correction_kind() else { return Ok(None) };
        let mut inner = self.inner;
        let reason = inner.need("the reason as a string, as in `erratum(\"ptxas also takes .rn\")`", Cursor::text)?;
        if !inner.eat(",") && !inner.is_empty() {
            return Err(inner.error("expected `,` and the corrected text"));
        }
        let edit = match inner.until("=>") {
            Some(old) if old.is_empty() => return Err(old.error("expected the text to be replaced before `=>`")),
            Some(old) => Edit::Substitute { old, new: inner },
            None if inner.is_empty() => Edit::None,
            None => Edit::Replace(inner),
        };
        Ok(Some(Mark { kind, reason, span: self.key.span, edit }))
    }

    pub fn apply(&self, annotations: &mut Annotations) -> Result<()> {
        let (key, mut inner) = (&self.key, self.inner);
        match key.text.as_str() {
            "doc" => annotations.docs.push(inner.need("a string", Cursor::text)?),
            "name" => annotations.name = Some(identifier(&mut inner)?),
            "after" => annotations.after = Some(identifier(&mut inner)?),
            "enums" => annotations.enums.extend(inner.separated(",", enum_name)?),
            "rename" => annotations.renames.extend(inner.separated(",", rename)?),
            "opcode" => annotations.opcodes.extend(names(&mut inner)?),
            "attached" => annotations.attached.extend(names(&mut inner)?),
            "implied" => annotations.implied.extend(names(&mut inner)?),
            "ignored" => _ = inner.separated(";", |inner| ignored(inner, annotations))?,
            "boxed" => annotations.boxed = true,
            "ordered" => annotations.ordered.push(names(&mut inner)?),
            "use" => return Err(key.error("write the name of one `ptx_annotations!`, as in `#![use(my_rules)]`")),
            _ if annotation::read(key, &mut inner, annotations)? => {}
            _ => return Err(key.error(UNKNOWN)),
        }
        inner.all("the end of the annotation", |_| Ok(()))
    }
}

fn names(input: &mut Cursor<'_>) -> Result<Vec<Word>> {
    input.separated(",", |input| input.need("a name", Cursor::name))
}

/// `.row, .col`, `.sat if repeated` or `!.b2`
fn ignored(input: &mut Cursor<'_>, annotations: &mut Annotations) -> Result<()> {
    if input.eat("!") {
        annotations.not_ignored.extend(names(input)?);
        return Ok(());
    }
    let modifiers = names(input)?;
    let when = if input.eat_words("if") { camel(&input.one_of("repeated foreign last")?.text) } else { "Any".into() };
    annotations.ignored.push((modifiers, when));
    Ok(())
}

fn identifier(input: &mut Cursor<'_>) -> Result<Word> {
    input.need("a Rust identifier that is no keyword", |input| input.word().filter(|word| is_legal(&word.text)))
}

/// `.dst = dst_space`
fn rename(input: &mut Cursor<'_>) -> Result<(Word, Word)> {
    let from = input.need("`old = new`", |input| input.name().filter(|_| input.eat("=")))?;
    Ok((from, identifier(input)?))
}

/// `Layout = .alayout` or `F64Shape = MmaF64.shape`
fn enum_name(input: &mut Cursor<'_>) -> Result<(Word, Word)> {
    let name = identifier(input)?;
    Ok((name, input.need("`=` and a set", |input| input.eat("=").then(|| input.name())?)?))
}
