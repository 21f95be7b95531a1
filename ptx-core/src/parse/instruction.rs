//! One instruction: its guard, its mnemonic, its operands, and the struct that they make.

use std::borrow::Cow;

use super::cache::Entry;
use super::fit::{Signature, find_fit};
use super::{Cache, Parse, Scanner, mismatch};
use crate::form::{Parts, Set, Values};
use crate::lexer::{self, TokenKind};
use crate::tree::Guard;
use crate::{Diagnostic, Span};

/// How many kinds of operand lists a mnemonic remembers.
const FITS_KEPT: usize = 16;

/// Where the mnemonic ends that starts at `start` of a source that has parsed.
pub(crate) fn mnemonic_end(source: &[u8], start: usize) -> usize {
    let mut scanner = Scanner::within(source, start..source.len());
    scanner.mnemonic_text().map_or(start, |_| scanner.end)
}

impl<'a> Scanner<'a> {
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
            None => self.operands(values, entry.lists, drop)?,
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
        let start = self.at;
        let text = self.mnemonic_text()?;
        cache.find(&text).ok_or_else(|| self.unknown(cache.set, &text, start))
    }

    /// Takes an opcode and its modifiers, known or not.
    #[inline]
    pub(super) fn mnemonic_text(&mut self) -> Parse<Cow<'a, [u8]>> {
        let (TokenKind::Name | TokenKind::DottedName, text) = self.token() else {
            return Err(self.expected("an instruction"));
        };
        self.advance(text.len());
        let goes_on = matches!(self.peek(), b'.' | b':') || text.ends_with(b".const");
        Ok(if goes_on { self.spaced_modifiers(text).into() } else { text.into() })
    }

    /// The instruction at `start` has an error. If it was whole at the end of one of its first lines,
    /// the real fault is a missing `;` there, and the next statement was taken for more of it.
    #[cold]
    pub(super) fn missing_semicolon(&self, start: usize, error: Span, cache: &mut Cache) -> Option<Box<Diagnostic>> {
        const LINES_TRIED: usize = 16;
        let mut ahead = Scanner::within(self.source, start..self.source.len());
        let token_ends = std::iter::from_fn(|| {
            let length = ahead.token().1.len();
            (length > 0 && ahead.at < error.end as usize).then(|| ahead.advance(length))?;
            Some(ahead.clone())
        });
        let line_ends = token_ends.filter(|after| after.clone().at_statement_on_new_line());
        let mut after = line_ends.take(LINES_TRIED).find(|after| {
            let mut shorter = Scanner::within(self.source, start..after.end);
            shorter.instruction(cache).is_ok() && shorter.at_end()
        })?;
        Some(after.missing(b';'))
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
        let Some((mut fit, general)) = find_fit(&entry.candidates, signature, values) else {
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
