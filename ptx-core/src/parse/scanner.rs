//! The token stream and the combinators over it.
//!
//! Most decisions need only the next token's first byte, so the lexer runs only on words,
//! numbers and strings.

use std::ops::Range;

use super::Parse;
use crate::diagnostic::{code, quoted};
use crate::lexer::{self, TokenKind, shortcut, trivia};
use crate::tree::{Name, Number, Text};
use crate::{Diagnostic, Span, Spanned};

/// What a byte may start.
#[derive(Clone, Copy)]
enum Lead {
    Token,
    Space,
    /// A comment or a line marker, or else a token.
    Comment,
}

static LEADS: [Lead; 256] = {
    let (mut leads, mut byte) = ([Lead::Token; 256], 0);
    while byte <= b' ' {
        if trivia::is_space(byte) {
            leads[byte as usize] = Lead::Space;
        }
        byte += 1;
    }
    (leads[b'/' as usize], leads[b'#' as usize]) = (Lead::Comment, Lead::Comment);
    leads
};

#[derive(Clone)]
pub(super) struct Scanner<'a> {
    pub source: &'a [u8],
    /// At or before the next token.
    pub at: usize,
    /// After the last token that was taken.
    pub end: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(source: &'a [u8]) -> Self {
        let content = lexer::content(source);
        Self { source: &source[..content.end], at: content.start, end: content.start }
    }

    /// A scanner of a part of `source`, whose spans are places in the whole.
    pub fn within(source: &'a [u8], range: Range<usize>) -> Self {
        Self { source: &source[..range.end], at: range.start, end: range.start }
    }

    #[inline(always)]
    pub fn rest(&self) -> &'a [u8] {
        self.source.get(self.at..).unwrap_or_default()
    }

    /// Moves to the next token and gives its first byte, or 0 at the end.
    #[inline(always)]
    pub fn peek(&mut self) -> u8 {
        self.skip_trivia::<true>()
    }

    /// Like `peek`, but between statements, where a line marker is a statement of its own.
    #[inline(always)]
    pub fn peek_statement(&mut self) -> u8 {
        self.at = self.end;
        self.skip_trivia::<false>()
    }

    #[inline(always)]
    fn skip_trivia<const MARKERS: bool>(&mut self) -> u8 {
        let (source, mut at) = (self.source, self.at);
        let byte = loop {
            let Some(&byte) = source.get(at) else { break 0 };
            match LEADS[usize::from(byte)] {
                Lead::Token => break byte,
                Lead::Space => at += 1,
                Lead::Comment => match comment_or_marker(&source[at..], MARKERS) {
                    0 => break byte,
                    length => at += length,
                },
            }
        };
        self.at = at;
        byte
    }

    #[inline(always)]
    pub fn advance(&mut self, length: usize) {
        self.at += length;
        self.end = self.at;
    }

    pub fn at_end(&mut self) -> bool {
        self.peek() == 0 && self.rest().is_empty()
    }

    /// The next token, which is not taken.
    #[inline]
    pub fn token(&mut self) -> (TokenKind, &'a [u8]) {
        self.peek();
        let rest = self.rest();
        let (kind, length) = lexer::lex(rest);
        (kind, &rest[..length])
    }

    /// Takes the next token, whatever it is.
    pub fn take_token(&mut self) -> &'a [u8] {
        let (_, text) = self.token();
        self.advance(text.len());
        text
    }

    #[inline(always)]
    pub fn eat(&mut self, punctuation: u8) -> bool {
        let found = self.peek() == punctuation;
        if found {
            self.advance(1);
        }
        found
    }

    #[inline(always)]
    pub fn expect(&mut self, punctuation: u8) -> Parse<()> {
        if self.eat(punctuation) { Ok(()) } else { Err(self.missing(punctuation)) }
    }

    pub fn expect_end(&mut self) -> Parse<()> {
        if self.at_end() { Ok(()) } else { Err(self.expected("the end of the text")) }
    }

    /// Takes the next token if `meaning` knows its text.
    #[inline]
    pub fn eat_with<T>(&mut self, meaning: impl FnOnce(&[u8]) -> Option<T>) -> Option<T> {
        let (_, text) = self.token();
        meaning(text).inspect(|_| self.advance(text.len()))
    }

    /// Whether the next token is `word`.
    #[inline(always)]
    pub fn at_word(&mut self, word: &str) -> bool {
        self.peek();
        // The lexer tells whether the token ends there, and need not run on any other.
        let is_whole = |rest: &[u8]| rest.get(word.len()) == Some(&b' ') || lexer::lex(rest).1 == word.len();
        self.rest().starts_with(word.as_bytes()) && is_whole(self.rest())
    }

    #[inline(always)]
    pub fn eat_word(&mut self, word: &str) -> bool {
        let found = self.at_word(word);
        if found {
            self.advance(word.len());
        }
        found
    }

    pub fn expect_word(&mut self, word: &str) -> Parse<()> {
        if self.eat_word(word) { Ok(()) } else { Err(self.expected(&quoted(word))) }
    }

    #[inline]
    pub fn name(&mut self) -> Parse<Name> {
        match self.token() {
            (TokenKind::Name, text) => self.take_name(text.len()),
            (kind, _) => Err(self.no_name(kind)),
        }
    }

    /// Takes the next `length` bytes, which the lexer found to be a name.
    #[inline]
    pub fn take_name(&mut self, length: usize) -> Parse<Name> {
        let rest = self.rest();
        if lexer::is_reserved(&rest[..length]) {
            return Err(self.reserved(&rest[..length]));
        }
        self.advance(length);
        Ok(Name::prefix(rest, length))
    }

    #[cold]
    fn reserved(&self, text: &[u8]) -> Box<Diagnostic> {
        self.error_here(text.len(), format!("{} is a reserved word, not a name", quoted(text)))
    }

    /// Takes the next token, which must be a number.
    #[inline(always)]
    pub fn number(&mut self, what: &str) -> Parse<Number> {
        self.peek();
        let Some((value, length)) = shortcut::decimal(self.rest()) else { return self.any_number(what) };
        self.advance(length);
        Ok(value.into())
    }

    fn any_number(&mut self, what: &str) -> Parse<Number> {
        let (kind, text) = self.token();
        let Some(number) = super::number::number(kind, text) else {
            return Err(match kind {
                TokenKind::Integer | TokenKind::Float => {
                    self.error_here(text.len(), format!("the number {} is out of range", quoted(text)))
                }
                _ => self.expected(what),
            });
        };
        self.advance(text.len());
        Ok(number)
    }

    /// An integer where no expression is allowed.
    #[inline]
    pub fn integer<T: TryFrom<u64>>(&mut self) -> Parse<T> {
        self.peek();
        if let Some((value, length)) = shortcut::decimal(self.rest())
            && let Ok(value) = T::try_from(value.into())
        {
            self.advance(length);
            return Ok(value);
        }
        self.any_integer()
    }

    #[inline(never)]
    fn any_integer<T: TryFrom<u64>>(&mut self) -> Parse<T> {
        let start = self.at;
        let value = if self.eat_word("WARP_SZ") { 32.into() } else { self.number("an integer")? };
        let fitting = value.as_integer().and_then(|value| T::try_from(value as u64).ok());
        fitting.ok_or_else(|| self.no_integer(start, value))
    }

    #[cold]
    fn no_integer(&self, start: usize, value: Number) -> Box<Diagnostic> {
        let text = quoted(&self.source[start..self.end]);
        match value.as_integer() {
            Some(_) => self.error_since(start, format!("the number {text} is too large here")),
            None => self.error_since(start, format!("expected an integer, found the floating-point number {text}")),
        }
    }

    pub fn text(&mut self) -> Parse<Text> {
        let (TokenKind::String, text) = self.token() else { return Err(self.expected("a string")) };
        let content = self.utf8(1..text.len() - 1)?;
        self.advance(text.len());
        Ok(Text(content.into()))
    }

    /// A part of the rest of the source, as a string.
    pub fn utf8(&self, range: Range<usize>) -> Parse<&'a str> {
        str::from_utf8(&self.rest()[range.clone()]).map_err(|error| {
            let at = self.at + range.start + error.valid_up_to();
            Box::new(
                Diagnostic::new(Span::new(at, at + 1), "outside comments, PTX must be ASCII")
                    .with_code(code::REFUSED_BYTE),
            )
        })
    }

    /// One or more of `element`, with commas between them.
    pub fn separated<T>(&mut self, mut element: impl FnMut(&mut Self) -> Parse<T>) -> Parse<Vec<T>> {
        let mut elements = vec![element(self)?];
        if self.eat(b',') {
            elements.reserve(7);
            elements.push(element(self)?);
            while self.eat(b',') {
                elements.push(element(self)?);
            }
            elements.shrink_to_fit();
        }
        Ok(elements)
    }

    /// None or more of `element`, with commas between them, and then `close`.
    pub fn separated_until<T>(&mut self, close: u8, element: impl FnMut(&mut Self) -> Parse<T>) -> Parse<Vec<T>> {
        let elements = if self.peek() == close { Vec::new() } else { self.separated(element)? };
        self.expect(close)?;
        Ok(elements)
    }

    /// What `inner` reads, and then `close`.
    pub fn until<T>(&mut self, close: u8, inner: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        let value = inner(self)?;
        self.expect(close)?;
        Ok(value)
    }

    pub fn spanned<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<Spanned<T>> {
        self.peek();
        let start = self.at;
        Ok(Spanned { node: inner(self)?, span: self.since(start) })
    }

    /// From `start` to the end of the last token that was taken.
    #[inline]
    pub fn since(&self, start: usize) -> Span {
        Span::new(start, self.end.max(start))
    }

    pub fn error_since(&self, start: usize, message: impl Into<String>) -> Box<Diagnostic> {
        Box::new(Diagnostic::new(self.since(start), message))
    }

    pub fn error_here(&self, length: usize, message: impl Into<String>) -> Box<Diagnostic> {
        Box::new(Diagnostic::new(Span::new(self.at, self.at + length), message))
    }

    /// The error for an unexpected token.
    #[cold]
    pub fn expected(&mut self, what: &str) -> Box<Diagnostic> {
        let (kind, text) = self.token();
        let rest = self.rest();
        let word = self.source[..self.end]
            .iter()
            .rev()
            .take_while(|byte| byte.is_ascii_alphanumeric() || b"%$_.".contains(byte));
        let touches_number = self.at == self.end && word.last().is_some_and(u8::is_ascii_digit);
        let mut error = match rest {
            [] => self.error_since(self.end, format!("expected {what}, found the end of the text")),
            [b'/', b'*', ..] => self.error_here(2, "this comment is never closed"),
            [b'"', ..] if kind == TokenKind::Invalid => self.error_here(1, "this string is never closed"),
            [0, ..] => self.error_here(1, "a NUL byte stands in the middle of the text"),
            [128..=255, ..] => {
                self.error_here(text.len(), format!("outside comments, PTX must be ASCII; found {}", quoted(text)))
            }
            _ => self.error_here(text.len(), format!("expected {what}, found {}", quoted(text))),
        };
        let help = match rest {
            [b'#', ..] => Some("PTX has no preprocessor: only `#line N \"file\"` may stand alone on a line"),
            [b'%', b'0'..=b'9', ..] if touches_number => Some("`%` and a digit make a name: put a space after the `%`"),
            [b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z', ..] if touches_number => Some(
                "a number is malformed: a leading 0 means octal, the only suffix is `U`, `0f` takes 8 digits and `0d` 16",
            ),
            _ => None,
        };
        error.help = help.map(Into::into);
        error
    }

    /// The error for missing punctuation. A `;` is missed where its line ends, not on the next.
    #[cold]
    pub fn missing(&mut self, punctuation: u8) -> Box<Diagnostic> {
        let mut error = self.expected(&quoted([punctuation]));
        if punctuation == b';' && self.at_statement_on_new_line() {
            error.span = self.since(self.end);
        }
        error
    }

    /// Whether the next token starts a line and may start a statement.
    pub fn at_statement_on_new_line(&mut self) -> bool {
        use TokenKind::*;
        matches!(self.token(), (Name | DottedName | Directive, _) | (_, b"@" | b"{" | b"}"))
            && self.source[self.end..self.at].contains(&b'\n')
    }

    #[cold]
    fn no_name(&mut self, kind: TokenKind) -> Box<Diagnostic> {
        let mut error = self.expected("a name");
        if kind == TokenKind::DottedName {
            error.help = Some("a name cannot contain a dot".into());
        }
        error
    }
}

/// The length of the comment or line marker that starts `rest`, or 0.
#[inline(never)]
fn comment_or_marker(rest: &[u8], markers: bool) -> usize {
    match trivia::comment(rest) {
        Some((TokenKind::Comment, length)) => length,
        None if markers => trivia::line_marker(rest).unwrap_or(0),
        _ => 0,
    }
}
