//! Declarations and initialisers.

use super::{MAX_NESTING, Parse, Scanner};
use crate::lexer::shortcut;
use crate::release::current;
use crate::tree::*;

/// Each name of a declaration is checked against each attribute, of which there are two kinds.
const MAX_ATTRIBUTES: usize = 64;

impl Scanner<'_> {
    /// A declaration, with its `;`.
    pub(super) fn declaration(&mut self) -> Parse<Box<Declaration>> {
        let linkage = if self.rest().starts_with(b".reg") { None } else { self.eat_with(Linkage::from_text) };
        let storage = self.storage()?;
        let variables = self.separated_until(b';', Self::variable)?;
        Ok(Box::new(Declaration { linkage, storage, variables }))
    }

    pub(super) fn starts_storage(word: &[u8]) -> bool {
        StateSpace::from_text(word).is_some() || matches!(word, b".align" | b".attribute")
    }

    pub(super) fn storage(&mut self) -> Parse<Storage> {
        let (mut space, mut bank, mut align, mut attributes, mut vector) = (None, None, None, Vec::new(), None);
        loop {
            let (_, word) = self.token();
            let early = vector.is_none();
            if let Some(found) = space.map_or_else(|| StateSpace::from_text(word), |_| None) {
                self.advance(word.len());
                space = Some(found);
                if found == StateSpace::Const && self.eat(b'[') {
                    bank = Some(self.until(b']', Self::integer)?);
                }
            } else if early && word == b".align" {
                self.advance(word.len());
                // The largest counts; one that is no power of two is kept for the checker to refuse.
                let both = [align, Some(self.integer::<u32>()?)];
                align = both.into_iter().flatten().max_by_key(|&bytes| (!bytes.is_power_of_two(), bytes));
            } else if early && word == b".attribute" {
                attributes.extend(self.attributes()?);
                if attributes.len() > MAX_ATTRIBUTES {
                    return Err(self.error_here(0, format!("a declaration has at most {MAX_ATTRIBUTES} attributes")));
                }
            } else if let (true, Some(_), [b'.', b'v', length @ (b'2' | b'4')]) = (early, space, word) {
                self.advance(word.len());
                vector = Some(length - b'0');
            } else {
                let space = space.ok_or_else(|| self.expected("a state space such as `.global`"))?;
                let ty = current::scalar_type(word).ok_or_else(|| self.expected("a type such as `.b32`"))?;
                self.advance(word.len());
                return Ok(Storage { space, bank, align, attributes, vector, ty });
            }
        }
    }

    /// `.attribute(…)`, or else nothing.
    pub(super) fn attributes(&mut self) -> Parse<Vec<Attribute>> {
        if !self.eat_word(".attribute") {
            return Ok(Vec::new());
        }
        self.expect(b'(')?;
        self.until(b')', |scanner| scanner.separated(Self::attribute))
    }

    pub(super) fn attribute(&mut self) -> Parse<Attribute> {
        if self.eat_word(".managed") {
            Ok(Attribute::Managed)
        } else if self.eat_word(".unified") {
            self.expect(b'(')?;
            Ok(Attribute::Unified(self.until(b',', Self::integer)?, self.until(b')', Self::integer)?))
        } else {
            Err(self.expected("`.managed` or `.unified`"))
        }
    }

    pub(super) fn variable(&mut self) -> Parse<Variable> {
        let mut variable = Variable::from(self.name()?);
        variable.count = self.count()?;
        if variable.count.is_none() {
            variable.dimensions = self.dimensions()?;
            if self.eat(b'=') {
                variable.initializer = Some(self.initializer(0)?);
            }
        }
        Ok(variable)
    }

    /// The `<8>` of a range of names.
    pub(super) fn count(&mut self) -> Parse<Option<u32>> {
        self.eat(b'<').then(|| self.until(b'>', Self::integer)).transpose()
    }

    pub(super) fn dimensions(&mut self) -> Parse<Vec<Option<u64>>> {
        let mut dimensions = Vec::new();
        while self.eat(b'[') {
            dimensions.push((self.peek() != b']').then(|| self.integer()).transpose()?);
            self.expect(b']')?;
        }
        Ok(dimensions)
    }

    #[inline]
    pub(super) fn initializer(&mut self, depth: usize) -> Parse<Initializer> {
        if self.peek() == b'{' { self.braced_initializer(depth) } else { self.scalar_initializer(true) }
    }

    fn braced_initializer(&mut self, depth: usize) -> Parse<Initializer> {
        if depth == MAX_NESTING {
            return Err(self.error_here(1, format!("the initialiser nests more than {MAX_NESTING} deep")));
        }
        self.advance(1);
        if self.at_field() {
            return Ok(Initializer::Fields(Boxed::new(self.separated_until(b'}', Self::field)?)));
        }
        let mut bytes = self.leading_bytes();
        if !bytes.is_empty() && self.eat(b'}') {
            bytes.shrink_to_fit();
            return Ok(Initializer::Bytes(Boxed::new(bytes)));
        }
        let mut elements: Vec<_> =
            bytes.into_iter().map(|byte| Initializer::Constant(u32::from(byte).into())).collect();
        while !self.eat(b'}') {
            if !elements.is_empty() && !self.eat(b',') {
                return Err(self.expected("`,` or `}`"));
            }
            elements.push(self.initializer(depth + 1)?);
        }
        elements.shrink_to_fit();
        Ok(Initializer::List(Boxed::new(elements)))
    }

    /// The integers from 0 to 255 that start a list, without the comma after the last.
    fn leading_bytes(&mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        // Tables have millions of these, so those with one space or none between them get a loop of their own.
        let mut rest = self.rest();
        while let Some((value, length)) = shortcut::decimal(rest)
            && let (Ok(byte), [b',', b' ', after @ ..] | [b',', after @ ..]) = (u8::try_from(value), &rest[length..])
            && after.first().is_some_and(u8::is_ascii_digit)
        {
            bytes.push(byte);
            self.advance(self.source.len() - rest.len() + length - self.at);
            rest = after;
        }
        let mut ahead = self.clone();
        if !bytes.is_empty() {
            ahead.eat(b',');
        }
        while let Some(byte) = ahead.byte().filter(|_| matches!(ahead.peek(), b',' | b'}')) {
            bytes.push(byte);
            (self.at, self.end) = (ahead.at, ahead.end);
            if !ahead.eat(b',') {
                break;
            }
        }
        bytes
    }

    /// Reads a constant, and gives it if it is an integer from 0 to 255 with no suffix.
    #[inline(always)]
    fn byte(&mut self) -> Option<u8> {
        self.peek();
        if let Some((value, length)) = shortcut::decimal(self.rest()) {
            return u8::try_from(value).ok().inspect(|_| self.advance(length));
        }
        match self.constant().ok()? {
            Operand::Int(value) => u8::try_from(value.0).ok(),
            _ => None,
        }
    }

    fn at_field(&self) -> bool {
        let mut ahead = self.clone();
        ahead.at_name() && ahead.name().is_ok() && ahead.peek() == b'='
    }

    fn field(&mut self) -> Parse<(Name, Operand)> {
        let name = self.until(b'=', Self::name)?;
        Ok((name, if self.at_name() { self.name()?.into() } else { self.constant()? }))
    }

    fn scalar_initializer(&mut self, maskable: bool) -> Parse<Initializer> {
        if self.at_name() {
            let mut name = self.name()?;
            let generic = name == "generic" && self.eat(b'(');
            if generic {
                name = self.until(b')', Self::name)?;
            }
            return Ok(Initializer::Address(Boxed::new(SymbolAddress {
                name,
                generic,
                offset: self.optional_offset()?,
            })));
        }
        let constant = self.constant()?;
        if maskable
            && self.peek() == b'('
            && let Some(mask) = constant.literal().and_then(Number::as_integer)
        {
            self.advance(1);
            let value = self.until(b')', |scanner| scanner.scalar_initializer(false))?;
            return Ok(Initializer::Masked(Boxed::new(Masked { mask: mask as u64, value })));
        }
        Ok(Initializer::Constant(constant))
    }
}
