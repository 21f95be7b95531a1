//! The operands of a Syntax line, flattened so that each name is one operand.

use proc_macro2::Delimiter::{Brace, Bracket, Parenthesis};
use syn::Result;

use super::cursor::Cursor;
use super::{definition, prose};
use crate::syntax::{Joint, Operand, Shape, Word};

pub fn list(input: &mut Cursor<'_>) -> Result<Vec<Operand>> {
    let mut list = List::default();
    let is_over = input.is_empty() || ["#", ";", "---"].iter().any(|marks| input.at(marks));
    if !(is_over || definition::starts(*input) || prose::is_heading(*input)) {
        list.sequence(input, Some(Joint::Comma), Joint::Comma, 0)?;
    }
    Ok(list.operands)
}

#[derive(Default)]
struct List {
    operands: Vec<Operand>,
    groups: u8,
}

impl List {
    /// Reads operands for as long as they are joined. `pending` is the joint that has been seen
    /// and waits for its operand; `comma` is what a comma means here.
    fn sequence(&mut self, input: &mut Cursor<'_>, mut pending: Option<Joint>, comma: Joint, group: u8) -> Result<()> {
        loop {
            if let Some(joint) = pending.take() {
                if let Some(name) = leading_optional(input) {
                    let group = self.new_group();
                    self.operands.push(Operand { name, shape: Shape::Value, joint, group });
                    pending = Some(joint);
                } else {
                    self.operand(input, joint, group)?;
                }
            } else if input.eat(",") {
                pending = Some(comma);
            } else if input.eat("|") {
                pending = Some(Joint::Pipe);
            } else if let Some(inner) = input.attempt(trailing_optional) {
                let group = self.new_group();
                inner.all("`,` or the closing bracket", |inner| self.sequence(inner, None, comma, group))?;
            } else {
                return Ok(());
            }
        }
    }

    fn new_group(&mut self) -> u8 {
        self.groups = self.groups.saturating_add(1);
        self.groups
    }

    fn operand(&mut self, input: &mut Cursor<'_>, joint: Joint, mut group: u8) -> Result<()> {
        if joint != Joint::Inside
            && let Some(inner) = input.group(Bracket)
        {
            let unified =
                input.enclosed(Brace, |inner| inner.modifier().filter(|word| word.text == ".unified")).is_some();
            return inner.all("`,` or `]`", |inner| {
                self.operands.push(Operand { name: name(inner)?, shape: Shape::Address { unified }, joint, group });
                self.sequence(inner, None, Joint::Inside, group)
            });
        }
        let (name, shape) = if let Some(inner) = input.group(Parenthesis) {
            (inner.all("`)`: a list has one name, as in `(param-list)`", name)?, Shape::List)
        } else if prefix(input, "!") {
            (name(input)?, Shape::Negatable)
        } else if prefix(input, "-") {
            scalar(input, true)?
        } else if let Some(inner) = input.group(Brace) {
            let mut names = inner.all("`,` or `}`", |inner| inner.separated(",", name))?;
            if names.len() == 1 {
                group = self.new_group();
            }
            let shape = if names.len() == 1 { Shape::OptionalVector } else { Shape::Vector(names.len() as u8) };
            let named = names.iter().position(|name| name.text != "_").unwrap_or(0);
            (names.swap_remove(named), shape)
        } else {
            scalar(input, false)?
        };
        self.operands.push(Operand { name, shape, joint, group });
        Ok(())
    }
}

/// `{b,}`
fn leading_optional(input: &mut Cursor<'_>) -> Option<Word> {
    input.enclosed(Brace, |inner| inner.hyphenated().filter(|_| inner.eat(",")))
}

/// The inside of `{, b}`, `{|p}` or `[|p]`.
fn trailing_optional<'a>(input: &mut Cursor<'a>) -> Option<Cursor<'a>> {
    input.group(Brace).or_else(|| input.group(Bracket)).filter(|inner| inner.at(",") || inner.at("|"))
}

/// `{!}` or `{-}`
fn prefix(input: &mut Cursor<'_>, mark: &str) -> bool {
    input.enclosed(Brace, |inner| inner.eat(mark).then_some(())).is_some()
}

/// A name, and the `+imm` that any operand may have.
fn name(input: &mut Cursor<'_>) -> Result<Word> {
    let name = input.need("an operand such as `a`, `[a]`, `{!}p` or `{, b}`", Cursor::hyphenated)?;
    if !input.at("+=") && input.eat("+") {
        input.need("a name after `+`", Cursor::hyphenated)?;
    }
    Ok(name)
}

fn scalar(input: &mut Cursor<'_>, signed: bool) -> Result<(Word, Shape)> {
    let number = { *input }.number();
    let name = name(input)?;
    let required = if definition::starts(*input) { None } else { input.modifier() };
    let optional = input.enclosed(Brace, Cursor::modifier);
    let shape = match number {
        Some(number) => Shape::Literal(number),
        None if name.text == "_" => Shape::Sink,
        None if !signed && required.is_none() && optional.is_none() => Shape::Value,
        None => Shape::Part { signed, required: required.is_some(), selector: required.or(optional) },
    };
    Ok((name, shape))
}
