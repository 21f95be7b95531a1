//! One instruction: its guard, its mnemonic, its operands, and the struct that they make.

use super::cache::Entry;
use super::fit::{Signature, best_fit};
use super::{Cache, Parse, Parser, Scanner, mismatch};
use crate::form::{Parts, Plan, Set, Values};
use crate::lexer::{self, TokenKind};
use crate::tree::Guard;
use crate::{Diagnostic, InstructionSet};

/// How many kinds of operand lists a mnemonic remembers.
const FITS_KEPT: usize = 16;

impl<I: InstructionSet> Parser<'_, I> {
    /// An instruction up to its `;`. Its first word is the next token, and has `length` bytes.
    #[inline(always)]
    pub(super) fn instruction(&mut self, length: usize) -> Parse<I> {
        let plan = self.scanner.plan(length, I::SET, &mut self.cache, &mut self.values)?;
        Ok(I::build(&plan.path, &mut Parts { plan, values: &mut self.values }))
    }
}

impl Scanner<'_> {
    #[inline]
    pub(super) fn guard(&mut self) -> Parse<Option<Guard>> {
        if !self.eat(b'@') {
            return Ok(None);
        }
        let negated = self.eat(b'!');
        Ok(Some(Guard { predicate: self.name()?, negated }))
    }

    /// The length of the next token, which must be able to start an instruction.
    pub(super) fn first_word(&mut self) -> Parse<usize> {
        match self.token() {
            (TokenKind::Name | TokenKind::DottedName, text) => Ok(text.len()),
            _ => Err(self.expected("an instruction")),
        }
    }

    /// Reads an instruction's operands into `values`, and tells how to build it.
    fn plan<'c>(&mut self, length: usize, set: Set, cache: &'c mut Cache, values: &mut Values) -> Parse<&'c Plan> {
        let start = self.at;
        let mut text = &self.rest()[..length];
        self.advance(length);
        let spaced;
        if matches!(self.peek(), b'.' | b':') {
            spaced = self.spaced_modifiers(text);
            text = &spaced;
        }
        let Some(entry) = cache.entry(text) else { return Err(self.unknown(set, text, start)) };
        let signature = self.operands(values, entry.lists)?;
        let index = match entry.fits.iter().position(|fit| fit.takes(signature, values)) {
            Some(index) => index,
            None => self.learn(entry, signature, values, start)?,
        };
        Ok(&entry.fits[index].plan)
    }

    /// `first` and the modifiers that follow it, with a space before each that stands apart.
    #[cold]
    fn spaced_modifiers(&mut self, first: &[u8]) -> Vec<u8> {
        let mut text = first.to_vec();
        loop {
            let length = match self.token() {
                (TokenKind::Directive, modifier) => modifier.len(),
                _ => match self.rest().strip_prefix(b"::").map(lexer::lex) {
                    Some((TokenKind::Name | TokenKind::DottedName, length)) => length + 2,
                    _ => return text,
                },
            };
            text.extend((self.at > self.end).then_some(b' '));
            text.extend(&self.rest()[..length]);
            self.advance(length);
        }
    }

    #[cold]
    fn unknown(&mut self, set: Set, text: &[u8], start: usize) -> Box<Diagnostic> {
        // A stray token inside the mnemonic is the fault, not the half that stands before it.
        if self.token().0 == TokenKind::Invalid && !self.at_end() {
            return self.expected("a modifier or an operand");
        }
        Box::new(mismatch::of_mnemonic(set, text, self.source, self.since(start)))
    }

    #[cold]
    fn learn(&mut self, entry: &mut Entry, signature: Signature, values: &Values, start: usize) -> Parse<usize> {
        let Some((mut fit, general)) = best_fit(&entry.candidates, signature, values) else {
            if !matches!(self.peek(), b';' | 0) {
                return Err(self.missing(b';'));
            }
            return Err(Box::new(mismatch::of_operands(&entry.candidates, signature, values, self.since(start))));
        };
        if !general {
            fit.signature = Signature::NONE;
        }
        entry.fits.truncate(FITS_KEPT - 1);
        entry.fits.push(fit);
        Ok(entry.fits.len() - 1)
    }
}
