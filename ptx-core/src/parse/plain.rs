//! A short way through operands as compilers write them: names, integers, addresses and vectors of
//! registers, with no comment or stray space between them. Anything else takes the general way.
//!
//! It looks at a window of fixed size through a `u8`, so that no access needs a bounds check.

use std::mem;

use super::Scanner;
use super::fit::{Kind, Signature};
use crate::form::{Joint, Values};
use crate::lexer::{self, TokenKind, shortcut};
use crate::tree::{Name, Number, Operand, OperandList};

/// Any `u8` offset, and one wide load after it.
type Window = [u8; 256 + 16];

/// As many operands as one half of a signature has room for.
const MOST: usize = 8;

impl Scanner<'_> {
    /// Reads plain operands into `values`, up to the `;`. If they are not plain, it takes nothing.
    #[inline(always)]
    pub(super) fn plain_operands(&mut self, values: &mut Values) -> Option<Signature> {
        let rest = self.rest();
        let (signature, length) = match rest.first_chunk() {
            Some(window) => operands(window, values),
            None => padded_operands(rest, values),
        }?;
        self.advance(length.into());
        Some(Signature::of_bytes(signature))
    }
}

#[inline(never)]
fn padded_operands(rest: &[u8], values: &mut Values) -> Option<(u64, u8)> {
    let mut window = [0; size_of::<Window>()];
    window[..rest.len()].copy_from_slice(rest);
    operands(&window, values)
}

#[inline(never)]
fn operands(window: &Window, values: &mut Values) -> Option<(u64, u8)> {
    let mut reader = Reader { window, at: 0 };
    let (mut signature, mut joint) = (0, Joint::Comma);
    for (slot, suffix) in values.operands[..MOST].iter_mut().zip(&mut values.suffixes) {
        let kind = match reader.byte() {
            b'%' => reader.name(slot).map(|()| Kind::Plain),
            b'[' => reader.address(slot).map(|offset| *suffix = (offset, false)).map(|()| Kind::Address),
            b'{' => reader.vector(slot).map(|()| Kind::Vector),
            b'0'..=b'9' | b'-' => reader.number(slot).map(|()| Kind::Plain),
            _ => reader.name(slot).map(|()| Kind::Plain),
        }?;
        signature = signature << 8 | u64::from(Signature::byte(kind, joint));
        joint = match reader.byte() {
            b';' => return Some((signature, reader.at)),
            b',' => reader.comma().map(|()| Joint::Comma)?,
            // After a constant, `|` is an operator.
            b'|' if !matches!(slot, Operand::Literal(_)) => reader.skip(1).map(|()| Joint::Pipe)?,
            _ => return None,
        };
    }
    None
}

struct Reader<'a> {
    window: &'a Window,
    at: u8,
}

impl<'a> Reader<'a> {
    #[inline(always)]
    fn rest(&self) -> &'a [u8] {
        &self.window[self.at.into()..]
    }

    #[inline(always)]
    fn byte(&self) -> u8 {
        self.rest()[0]
    }

    #[inline(always)]
    fn skip(&mut self, length: usize) -> Option<()> {
        self.at = u8::try_from(usize::from(self.at) + length).ok()?;
        Some(())
    }

    #[inline(always)]
    fn comma(&mut self) -> Option<()> {
        if self.rest()[1] == b' ' { self.skip(2) } else { self.skip(1) }
    }

    /// The caller sees to it that a separator follows, and so that this is the whole name.
    #[inline(always)]
    fn name(&mut self, slot: &mut Operand) -> Option<()> {
        let rest = self.rest();
        let length = match shortcut::register(rest.first_chunk()?) {
            Some(length) => {
                let name = Name::tiny_prefix(rest.first_chunk()?, length)?;
                fill(slot, || Operand::Name(name));
                length
            }
            None => other_name(rest, slot)?,
        };
        self.skip(length)
    }

    #[inline(always)]
    fn integer(&mut self) -> Option<i64> {
        let negative = self.byte() == b'-';
        self.skip(negative.into())?;
        let (value, length) = shortcut::decimal(self.rest())?;
        self.skip(length)?;
        Some(if negative { -i64::from(value) } else { value.into() })
    }

    #[inline(always)]
    fn number(&mut self, slot: &mut Operand) -> Option<()> {
        let start = self.at;
        let number = match self.integer() {
            Some(value) => Number::Int(value),
            None => {
                self.at = start;
                let (kind, length) = lexer::lex(self.rest());
                let number = lexer::number(kind, &self.rest()[..length])?;
                self.skip(length).map(|()| number)?
            }
        };
        fill(slot, || number.into());
        Some(())
    }

    /// Gives the address's offset, if one is written.
    #[inline(always)]
    fn address(&mut self, slot: &mut Operand) -> Option<Option<i64>> {
        self.skip(1)?;
        self.name(slot)?;
        let offset = if self.byte() == b'+' { Some(self.skip(1).and_then(|()| self.integer())?) } else { None };
        self.close(b']').map(|()| offset)
    }

    #[inline(always)]
    fn vector(&mut self, slot: &mut Operand) -> Option<()> {
        let mut list = OperandList::default();
        self.skip(1)?;
        loop {
            list.push(Operand::Sink);
            self.name(list.last_mut()?)?;
            if self.byte() != b',' {
                fill(slot, || Operand::Vector(list));
                return self.close(b'}');
            }
            self.comma()?;
        }
    }

    #[inline(always)]
    fn close(&mut self, bracket: u8) -> Option<()> {
        if self.byte() == bracket { self.skip(1) } else { None }
    }
}

/// A label or a mangled name. No reserved word starts as these do.
#[inline(never)]
fn other_name(rest: &[u8], slot: &mut Operand) -> Option<usize> {
    let (kind, length) = lexer::lex(rest);
    (kind == TokenKind::Name && matches!(rest[0], b'$' | b'_' | b'%') && length < 256).then(|| {
        fill(slot, || Name::prefix(rest, length).into());
        length
    })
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
