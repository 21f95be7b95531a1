//! One instruction: its guard, its mnemonic, its operands, and the struct that they make.

use super::cache::Entry;
use super::fit::{Signature, best_fit, fit_without_sink};
use super::{Cache, Parse, Scanner, mismatch};
use crate::Diagnostic;
use crate::form::{Parts, Set, Values};
use crate::lexer::{self, TokenKind};
use crate::tree::Guard;

/// How many kinds of operand lists a mnemonic remembers.
const FITS_KEPT: usize = 16;

impl Scanner<'_> {
    #[inline]
    pub(super) fn guard(&mut self) -> Parse<Option<Guard>> {
        if !self.eat(b'@') {
            return Ok(None);
        }
        let negated = self.eat(b'!');
        Ok(Some(Guard { predicate: self.name()?, negated }))
    }

    /// Reads an instruction's mnemonic and operands, however they are written.
    pub(super) fn instruction<'c>(&mut self, cache: &'c mut Cache) -> Parse<Parts<'c>> {
        self.peek();
        let (start, rest) = (self.at, self.rest());
        let index = self.mnemonic(cache)?;
        let length = self.end - start;
        let (entry, values) = (&mut cache.entries[index], &mut cache.values);
        let signature = match self.plain_operands(values) {
            Some(signature) => signature,
            None => self.operands(values, entry.lists)?,
        };
        let fit = match entry.fits.iter().position(|fit| fit.takes(signature, values)) {
            Some(fit) => fit,
            None => self.learn(entry, signature, values, start)?,
        };
        cache.remember(rest, length, index, fit);
        Ok(cache.entries[index].fits[fit].parts(&mut cache.values))
    }

    /// Takes the mnemonic that comes next, and gives its index in the cache.
    fn mnemonic(&mut self, cache: &mut Cache) -> Parse<usize> {
        let (TokenKind::Name | TokenKind::DottedName, mut text) = self.token() else {
            return Err(self.expected("an instruction"));
        };
        let start = self.at;
        self.advance(text.len());
        let spaced;
        if matches!(self.peek(), b'.' | b':') || text.ends_with(b".const") {
            spaced = self.spaced_modifiers(text);
            text = &spaced;
        }
        cache.find(text).ok_or_else(|| self.unknown(cache.set, text, start))
    }

    /// `first` and the modifiers that follow it, with a space before each that stands apart.
    #[cold]
    fn spaced_modifiers(&mut self, first: &[u8]) -> Vec<u8> {
        let mut text = first.to_vec();
        loop {
            if let Some(bank) = self.bank(&text) {
                text.extend(format!("[{bank}]").bytes());
            }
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

    /// The `[2]` of the old modifier `.const[2]`. A modifier or an operand follows it, so it is no address.
    fn bank(&mut self, before: &[u8]) -> Option<u32> {
        let mut ahead = self.clone();
        let bank = (before.ends_with(b".const") && ahead.eat(b'[')).then(|| ahead.until(b']', Self::integer))?.ok()?;
        let goes_on = match ahead.token() {
            (TokenKind::Directive, next) => next != b".unified",
            (kind, next) => matches!(kind, TokenKind::Name | TokenKind::DottedName) || next == b"{",
        };
        goes_on.then(|| *self = ahead)?;
        Some(bank)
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
        let without_sink = || fit_without_sink(&entry.candidates, signature, values);
        let Some((mut fit, general)) = best_fit(&entry.candidates, signature, values).or_else(without_sink) else {
            if !matches!(self.peek(), b';' | 0) {
                return Err(self.missing(b';'));
            }
            return Err(Box::new(mismatch::of_operands(&entry.candidates, signature, values, self.since(start))));
        };
        if !general {
            fit.signature = Signature::NONE;
        }
        entry.fits.truncate(FITS_KEPT - 1);
        entry.fits.push(fit.into());
        Ok(entry.fits.len() - 1)
    }
}
