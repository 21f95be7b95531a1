//! Operands, read without regard to the form that they will fill.

use std::mem;

use super::fit::{Kind, Signature};
use super::{Parse, Scanner};
use crate::form::{Joint, MAX_OPERANDS, Values};
use crate::lexer::{self, TokenKind, shortcut};
use crate::tree::{Boxed, Element, Name, Number, Offset, Operand, OperandList, Selection};

impl Scanner<'_> {
    /// Reads the operands of an instruction into `values`, up to the `;`.
    ///
    /// Parentheses are a list if the opcode has `lists`, and else an expression.
    #[inline(always)]
    pub(super) fn operands(&mut self, values: &mut Values, lists: bool) -> Parse<Signature> {
        let mut signature = Signature::default();
        if matches!(self.peek(), b';' | 0) {
            return Ok(signature);
        }
        let (mut joint, mut index) = (Joint::Comma, 0);
        loop {
            if joint == Joint::Comma && self.registers(values, &mut index, &mut signature) {
                return Ok(signature);
            }
            let (Some(slot), Some(suffix)) = (values.operands.get_mut(index), values.suffixes.get_mut(index)) else {
                return Err(self.error_here(0, format!("an instruction has at most {MAX_OPERANDS} operands")));
            };
            let mut in_brackets = joint == Joint::Inside;
            let mut kind = match self.peek() {
                _ if self.simple(slot) => Kind::Plain,
                b'[' if !in_brackets => self.address(slot, suffix, &mut in_brackets)?,
                _ => self.other_operand(slot, suffix, lists)?,
            };
            if in_brackets && self.peek() != b',' {
                self.expect(b']')?;
                in_brackets = false;
            }
            if self.peek() == b'.' && matches!(kind, Kind::Address | Kind::Element) && self.eat_word(".unified") {
                (kind, suffix.1) = (Kind::Unified, true);
            }
            signature.push(kind, joint);
            joint = match self.peek() {
                b',' if in_brackets => Joint::Inside,
                b',' => Joint::Comma,
                b'|' => Joint::Pipe,
                _ => return Ok(signature),
            };
            self.advance(1);
            index += 1;
        }
    }

    /// Takes a run of registers with the commas after them, which is most of most instructions.
    /// Tells whether the run ended the operands.
    #[inline(always)]
    fn registers(&mut self, values: &mut Values, index: &mut usize, signature: &mut Signature) -> bool {
        let mut rest = self.rest();
        let mut ended = false;
        while let (Some(window), Some(slot)) = (rest.first_chunk(), values.operands.get_mut(*index))
            && let Some(length) = shortcut::register(window)
        {
            ended = window[length] == b';';
            if !ended && [window[length], window[length + 1]] != *b", " {
                break;
            }
            fill_name(slot, window, length);
            signature.push(Kind::Plain, Joint::Comma);
            *index += 1;
            if ended {
                rest = &rest[length..];
                break;
            }
            rest = &rest[length + 2..];
        }
        self.advance(self.rest().len() - rest.len());
        ended
    }

    /// Takes a name that is no keyword, or a small number, if the operand plainly ends with it.
    #[inline(always)]
    fn simple(&mut self, slot: &mut Operand) -> bool {
        let rest = self.rest();
        let ends = |length| matches!(rest.get(length), Some(b',' | b';' | b']' | b'}' | b')'));
        let length = match rest.first() {
            Some(b'%' | b'$' | b'_') => match lexer::lex(rest) {
                (TokenKind::Name, length) if ends(length) || rest.get(length) == Some(&b'|') => {
                    fill_name(slot, rest, length);
                    length
                }
                _ => return false,
            },
            _ => match shortcut::decimal(rest) {
                Some((value, length)) if ends(length) => {
                    fill(slot, || Number::from(value).into());
                    length
                }
                _ => return false,
            },
        };
        self.advance(length);
        true
    }

    /// An address in brackets. The bracket stays open if a tuple follows.
    #[inline(always)]
    fn address(&mut self, slot: &mut Operand, suffix: &mut (i64, bool), open: &mut bool) -> Parse<Kind> {
        self.advance(1);
        *suffix = (0, false);
        if self.at_name() {
            let length = self.name_length()?;
            fill_name(slot, self.rest(), length);
            self.advance(length);
            *open = self.peek() == b',';
            suffix.0 = self.optional_offset()?;
        } else {
            *slot = self.offset()?.into();
        }
        if !*open {
            self.expect(b']')?;
        }
        Ok(Kind::Address)
    }

    fn other_operand(&mut self, slot: &mut Operand, suffix: &mut (i64, bool), lists: bool) -> Parse<Kind> {
        *suffix = (0, false);
        if lists && self.eat(b'(') {
            *slot = Operand::Vector(self.list()?);
            return Ok(Kind::List);
        }
        *slot = self.operand()?;
        Ok(match slot {
            Operand::Vector(_) => Kind::Vector,
            Operand::Sink => Kind::Sink,
            Operand::Selection(_) => Kind::Selection,
            Operand::Element(_) => Kind::Element,
            _ => Kind::Plain,
        })
    }

    /// Any operand but an address or a list.
    #[inline]
    pub(super) fn operand(&mut self) -> Parse<Operand> {
        match self.peek() {
            b'0'..=b'9' => self.constant(),
            b'{' => {
                self.advance(1);
                self.elements(b'}').map(Operand::Vector)
            }
            sign @ (b'!' | b'-') => {
                let mut after = self.clone();
                after.advance(1);
                if !after.at_name() {
                    return self.constant();
                }
                *self = after;
                Ok(match sign {
                    b'!' => Operand::Not(Boxed::new(self.name()?.into())),
                    _ => Operand::Minus(Boxed::new(self.selection()?)),
                })
            }
            _ => match (self.element()?, self.peek()) {
                (Operand::Name(array), b'[') => {
                    self.advance(1);
                    let index = self.until(b']', Self::index)?;
                    Ok(Operand::Element(Boxed::new(Element { array, index })))
                }
                (Operand::Name(name), b'+' | b'-') => self.with_offset(name),
                (operand, _) => Ok(operand),
            },
        }
    }

    fn index(&mut self) -> Parse<Operand> {
        if !self.at_name() {
            return self.constant();
        }
        let name = self.name()?;
        if matches!(self.peek(), b'+' | b'-') { self.with_offset(name) } else { Ok(name.into()) }
    }

    fn with_offset(&mut self, name: Name) -> Parse<Operand> {
        Ok(Operand::Offset(Boxed::new(Offset { name, offset: self.optional_offset()? })))
    }

    /// What follows the `(` of a list.
    pub(super) fn list(&mut self) -> Parse<OperandList> {
        if self.eat(b')') { Ok(OperandList::default()) } else { self.elements(b')') }
    }

    fn elements(&mut self, close: u8) -> Parse<OperandList> {
        let mut list = OperandList::default();
        loop {
            list.push(Operand::Sink);
            self.peek();
            if let Some(slot) = list.last_mut()
                && !self.simple(slot)
            {
                *slot = self.element()?;
            }
            if !self.eat(b',') {
                self.expect(close)?;
                return Ok(list);
            }
        }
    }

    /// What a vector may hold: a name with or without a selector, `_` or a constant.
    fn element(&mut self) -> Parse<Operand> {
        if !self.at_name() {
            self.constant()
        } else if self.eat_word("_") {
            Ok(Operand::Sink)
        } else {
            self.selection()
        }
    }

    /// A name, and its selector if it has one.
    fn selection(&mut self) -> Parse<Operand> {
        let (kind, text) = self.token();
        let length = match kind {
            TokenKind::Name => text.len(),
            TokenKind::DottedName => text.iter().position(|&byte| byte == b'.').unwrap_or(text.len()),
            _ => return Err(self.expected("an operand")),
        };
        let name = self.take_name(length)?;
        if self.peek() != b'.' {
            return Ok(name.into());
        }
        let selector = self.eat_with(|text| {
            let word = &text[1..];
            (lexer::lex(word) == (TokenKind::Name, word.len())).then(|| Name::copied(word))
        });
        let selector = selector.ok_or_else(|| self.expected("a selector such as `.x`"))?;
        Ok(Operand::Selection(Boxed::new(Selection { name, selector })))
    }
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

#[inline(always)]
fn fill_name(slot: &mut Operand, rest: &[u8], length: usize) {
    // Kept apart, or else both paths would go through memory.
    #[inline(never)]
    fn fill_long(slot: &mut Operand, text: &[u8]) {
        fill(slot, || Name::copied(text).into());
    }
    match Name::short_prefix(rest, length) {
        Some(name) => fill(slot, || Operand::Name(name)),
        None => fill_long(slot, &rest[..length]),
    }
}
