//! The fast path for instructions as compilers write them: names, numbers, addresses and vectors of
//! registers, with no comment or stray space between them. Anything else takes the general path.
//!
//! Each function reads from the start of `rest`, and gives back what is left of it.

use std::mem;

use super::fit::{Kind, Signature};
use super::number::number as value_of;
use super::{Cache, Scanner};
use crate::form::{AddressSuffix, Joint, Parts, Values};
use crate::lexer::{self, TokenKind, shortcut};
use crate::tree::{Boxed, Name, Number, Operand, OperandList, Selection};

/// As many operands as one half of a signature has room for.
const MOST: usize = 8;

impl Scanner<'_> {
    /// Takes a plain instruction with its `;`, if one like it was seen lately. If not, it takes nothing.
    pub(super) fn plain_instruction<'c>(&mut self, cache: &'c mut Cache) -> Option<Parts<'c>> {
        let rest = self.source.get(self.at..)?;
        let (key, length @ 1..24) = shortcut::unspaced(shortcut::window(rest, &mut None)) else { return None };
        let (signature, rest) = match rest.get(length - 1..)? {
            rest @ [b';', ..] => (Signature::default(), rest),
            [_, b' ' | b'\t', rest @ ..] => operands(rest.trim_ascii_start(), &mut cache.values)?,
            _ => return None,
        };
        let parts = cache.recall(key, signature)?;
        self.end = self.source.len() - rest.len() + 1;
        self.at = self.end;
        Some(parts)
    }

    /// Reads plain operands into `values`, up to the `;`. If they are not plain, it takes nothing.
    pub(super) fn plain_operands(&mut self, values: &mut Values) -> Option<Signature> {
        let (signature, rest) = operands(self.rest(), values)?;
        self.advance(self.rest().len() - rest.len());
        Some(signature)
    }
}

/// It stops at the `;`. A separator must follow each operand, which shows that it was read whole.
#[inline(always)]
fn operands<'a>(mut rest: &'a [u8], values: &mut Values) -> Option<(Signature, &'a [u8])> {
    let (mut signature, mut joint) = (0, Joint::Comma);
    for index in 0..MOST {
        let slot = &mut values.operands[index];
        let kind;
        (kind, rest) = match rest {
            [b'%', ..] if let Some((name, after @ [b',' | b';', ..])) = register(rest) => {
                fill(slot, || Operand::Name(name));
                (Kind::Plain, after)
            }
            [b'[', rest @ ..] => (Kind::Address, address(rest, slot, &mut values.suffixes[index])?),
            [b'0'..=b'9' | b'-', ..] => (Kind::Plain, number(rest, slot)?),
            [b'{', rest @ ..] => (Kind::Vector, vector(rest, slot)?),
            [b'%', ..] if let Some(rest) = selection(rest, slot) => (Kind::Selection, rest),
            _ => (Kind::Plain, other_name(rest, slot)?),
        };
        signature = signature << 8 | u64::from(Signature::byte(kind, joint));
        (joint, rest) = match rest {
            [b';', ..] => return Some((Signature::of_bytes(signature), rest)),
            [b',', b' ', rest @ ..] | [b',', rest @ ..] => (Joint::Comma, rest),
            // After a constant, `|` is an operator.
            [b'|', rest @ ..] if slot.as_name().is_some() => (Joint::Pipe, rest),
            _ => return None,
        };
    }
    None
}

/// A short name, of which there may be more than was read.
#[inline(always)]
fn register(rest: &[u8]) -> Option<(Name, &[u8])> {
    let word = shortcut::word(rest.first_chunk::<10>()?)?;
    let length = shortcut::register(word)?;
    Some((Name::short(word, length)?, &rest[length..]))
}

#[inline(always)]
fn name<'a>(rest: &'a [u8], slot: &mut Operand) -> Option<&'a [u8]> {
    let Some((name, rest @ [b'+' | b',' | b']' | b'}', ..])) = register(rest) else { return other_name(rest, slot) };
    fill(slot, || Operand::Name(name));
    Some(rest)
}

#[inline(never)]
fn other_name<'a>(rest: &'a [u8], slot: &mut Operand) -> Option<&'a [u8]> {
    let (TokenKind::Name, length) = lexer::lex(rest) else { return None };
    let (text, after) = rest.split_at(length);
    (!lexer::is_reserved(text)).then(|| {
        fill(slot, || Name::prefix(rest, length).into());
        after
    })
}

/// `%tid.x`
#[inline(never)]
fn selection<'a>(rest: &'a [u8], slot: &mut Operand) -> Option<&'a [u8]> {
    let (name, [b'.', selector @ b'a'..=b'z', rest @ ..]) = register(rest)? else { return None };
    fill(slot, || Operand::Selection(Boxed::new(Selection { name, selector: Name::copied(&[*selector]) })));
    Some(rest)
}

#[inline(always)]
fn integer(rest: &[u8]) -> Option<(i64, &[u8])> {
    let negative = rest.first() == Some(&b'-');
    let rest = &rest[negative.into()..];
    let (value, length) = shortcut::decimal(rest)?;
    Some((if negative { -i64::from(value) } else { value.into() }, &rest[length..]))
}

#[inline(never)]
fn number<'a>(rest: &'a [u8], slot: &mut Operand) -> Option<&'a [u8]> {
    let Some((value, rest)) = integer(rest) else { return other_number(rest, slot) };
    fill(slot, || Number::Int(value).into());
    Some(rest)
}

fn other_number<'a>(rest: &'a [u8], slot: &mut Operand) -> Option<&'a [u8]> {
    let digits = rest.strip_prefix(b"-").unwrap_or(rest);
    let (kind, length) = lexer::lex(digits);
    let number = value_of(kind, &digits[..length])?;
    let number = if digits.len() < rest.len() { number.negated()? } else { number };
    fill(slot, || number.into());
    Some(&digits[length..])
}

#[inline(never)]
fn address<'a>(rest: &'a [u8], slot: &mut Operand, suffix: &mut AddressSuffix) -> Option<&'a [u8]> {
    let mut rest = name(rest, slot)?;
    *suffix = AddressSuffix::default();
    if let [b'+', after @ ..] = rest {
        let (offset, after) = integer(after)?;
        (*suffix, rest) = (AddressSuffix::with_offset(offset), after);
    }
    rest.strip_prefix(b"]")
}

#[inline(never)]
fn vector<'a>(mut rest: &'a [u8], slot: &mut Operand) -> Option<&'a [u8]> {
    let mut list = OperandList::default();
    loop {
        let mut element = Operand::Sink;
        rest = if let [b'_', b',' | b'}', ..] = rest { &rest[1..] } else { name(rest, &mut element)? };
        list.push(element);
        rest = match rest {
            [b',', b' ', rest @ ..] | [b',', rest @ ..] => rest,
            _ => break,
        };
    }
    fill(slot, || Operand::Vector(list));
    rest.strip_prefix(b"}")
}

/// Makes an operand right in its slot, which almost always holds a sink that needs no dropping.
#[inline(always)]
fn fill(slot: &mut Operand, operand: impl FnOnce() -> Operand) {
    #[cold]
    fn clear(slot: &mut Operand) {
        drop(mem::take(slot));
    }
    if !matches!(slot, Operand::Sink) {
        clear(slot);
    }
    mem::forget(mem::replace(slot, operand()));
}
