//! Operands, read without regard to the form that they will fill.

use super::fit::{Kind, Signature};
use super::{Parse, Scanner};
use crate::Span;
use crate::form::{AddressSuffix, Joint, MAX_OPERANDS, Values};
use crate::lexer::{self, TokenKind};
use crate::tree::{Boxed, Element, Name, Offset, Operand, OperandList, Selection};

impl Scanner<'_> {
    /// Reads the operands of an instruction into `values`, up to the `;`.
    ///
    /// Parentheses are a list if the opcode has `lists`, and else an expression. `found` gets the
    /// place and the kind of each operand.
    pub(super) fn operands(
        &mut self,
        values: &mut Values,
        lists: bool,
        mut found: impl FnMut((Span, Kind)),
    ) -> Parse<Signature> {
        let mut signature = Signature::default();
        if matches!(self.peek(), b';' | 0) {
            return Ok(signature);
        }
        let mut joint = Joint::Comma;
        for (slot, suffix) in values.operands.iter_mut().zip(&mut values.suffixes) {
            *suffix = AddressSuffix::default();
            let mut in_brackets = joint == Joint::Inside;
            let (first, start) = (self.peek(), self.at);
            let mut kind = match first {
                b'[' if !in_brackets => self.address(slot, suffix, &mut in_brackets)?,
                _ => self.other_operand(slot, lists)?,
            };
            let mut place = self.since(start);
            if in_brackets && self.peek() != b',' {
                self.expect(b']')?;
                in_brackets = false;
            }
            if matches!(kind, Kind::Address | Kind::Element) && self.eat_word(".unified") {
                (kind, suffix.unified, place) = (Kind::Unified, true, self.since(start));
            }
            found((place, kind));
            signature.push(kind, joint);
            joint = match self.peek() {
                b',' if in_brackets => Joint::Inside,
                b',' => Joint::Comma,
                b'|' => Joint::Pipe,
                _ => return Ok(signature),
            };
            self.advance(1);
        }
        Err(self.error_here(0, format!("an instruction has at most {MAX_OPERANDS} operands")))
    }

    /// An address in brackets. The bracket stays open if a tuple follows.
    fn address(&mut self, slot: &mut Operand, suffix: &mut AddressSuffix, open: &mut bool) -> Parse<Kind> {
        self.advance(1);
        if self.at_name() {
            *slot = self.name()?.into();
            *open = self.peek() == b',';
            if matches!(self.peek(), b'+' | b'-') {
                *suffix = AddressSuffix::with_offset(self.optional_offset()?);
            }
        } else {
            *slot = self.offset()?.into();
        }
        if !*open {
            self.expect(b']')?;
        }
        Ok(Kind::Address)
    }

    fn other_operand(&mut self, slot: &mut Operand, lists: bool) -> Parse<Kind> {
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
            list.push(self.element()?);
            if !self.eat(b',') {
                self.expect(close)?;
                return Ok(list);
            }
        }
    }

    /// What a vector may hold: a name with or without a selector, `_` or a constant.
    pub(super) fn element(&mut self) -> Parse<Operand> {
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
