//! Bytes to tokens.
//!
//! ```
//! use ptx_core::lexer::{TokenKind, tokenize};
//!
//! let kinds: Vec<_> = tokenize("ret.uni; // done").map(|token| token.kind).collect();
//! assert_eq!(kinds, [TokenKind::DottedName, TokenKind::Punctuation, TokenKind::Comment]);
//! ```

mod number;
pub(crate) mod shortcut;
mod stream;
pub(crate) mod trivia;

use std::ops::Range;

use logos::Logos;

use crate::Span;
pub(crate) use number::number;
pub use stream::TokenStream;

/// The kinds of token.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[logos(utf8 = false)]
#[logos(subpattern name = r"[A-Za-z][A-Za-z0-9_$]*|[_$%][A-Za-z0-9_$]+")]
#[logos(subpattern scope = r"::[A-Za-z0-9_]+(:[0-9]+)?")]
#[non_exhaustive]
pub enum TokenKind {
    /// `%r1`, `$L__BB0_1`, `ret`.
    #[regex("(?&name)")]
    Name,
    /// A name and the modifiers or the selector that touch it: `ld.global.f32`, `%tid.x`.
    #[regex(r"(?&name)(\.[A-Za-z0-9_]+(?&scope)*)+")]
    DottedName,
    /// A directive, or a modifier that stands alone: `.entry`, `.2d`.
    #[regex(r"\.[0-9]*[A-Za-z_][A-Za-z0-9_$]*(?&scope)*", priority = 1)]
    Directive,
    /// A decimal, hexadecimal, binary or octal integer.
    #[regex("([1-9][0-9]*|0[0-7]*|0[xX][0-9A-Fa-f]+|0[bB][01]+)U?")]
    Integer,
    /// A decimal floating-point number.
    #[regex(r"([0-9]+\.[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?|[0-9]+[eE][+-]?[0-9]+")]
    Float,
    /// The bits of a floating-point number: `0f3F800000`, `0d3FF0000000000000`.
    #[regex("0[fF][0-9A-Fa-f]{8}|0[dD][0-9A-Fa-f]{16}")]
    ExactFloat,
    /// Text in double quotes. PTX has no escapes.
    #[regex(br#""[^"\x00]*""#)]
    String,
    /// An operator, a bracket, a separator or the sink `_`.
    #[regex(r"[-+*/%&|^~!?:;,=<>(){}\[\]@_]|<<|>>|<=|>=|==|!=|&&|\|\|")]
    Punctuation,
    /// A line or block comment.
    Comment,
    /// `#line 3 "file"` or `# 3 "file"`, to the end of its line.
    LineMarker,
    /// Text that is not PTX: what `.source_begin` and `.source_end` enclose, or an `@@DWARF` line.
    Verbatim,
    /// A character that starts no token, or a comment or an embedded source that is never closed.
    Invalid,
}

/// A token and its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Token<'a> {
    /// What kind of token it is.
    pub kind: TokenKind,
    /// Its bytes.
    pub text: &'a [u8],
    /// Its place in the source.
    pub span: Span,
}

/// Splits `source` into tokens. Comments are kept; white space is not.
pub fn tokenize(source: &(impl AsRef<[u8]> + ?Sized)) -> Tokens<'_> {
    let source = source.as_ref();
    Tokens::within(source, content(source))
}

/// The iterator that [`tokenize`] returns.
#[derive(Clone, Debug)]
pub struct Tokens<'a> {
    source: &'a [u8],
    at: usize,
    in_source_text: bool,
}

impl<'a> Tokens<'a> {
    pub(crate) fn within(source: &'a [u8], range: Range<usize>) -> Self {
        Self { source: &source[..range.end], at: range.start, in_source_text: false }
    }

    #[inline]
    fn kind_and_length(&mut self, rest: &[u8]) -> (TokenKind, usize) {
        let special = match rest[0] {
            b'/' => trivia::comment(rest),
            b'#' => trivia::line_marker(rest).map(|length| (TokenKind::LineMarker, length)),
            b'@' => dwarf_line(rest).map(|length| (TokenKind::Verbatim, length)),
            _ => None,
        };
        let (kind, length) = special.unwrap_or_else(|| lex(rest));
        self.in_source_text = kind == TokenKind::Directive && &rest[..length] == SOURCE_BEGIN;
        (kind, length)
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline]
    fn next(&mut self) -> Option<Token<'a>> {
        let (kind, length) = if std::mem::take(&mut self.in_source_text) && self.at < self.source.len() {
            let rest = &self.source[self.at..];
            source_text(rest).map_or((TokenKind::Invalid, rest.len()), |length| (TokenKind::Verbatim, length))
        } else {
            while trivia::is_space(*self.source.get(self.at)?) {
                self.at += 1;
            }
            self.kind_and_length(&self.source[self.at..])
        };
        let span = Span::new(self.at, self.at + length);
        let text = &self.source[self.at..self.at + length];
        self.at += length;
        Some(Token { kind, text, span })
    }
}

/// The token at the start of `rest`, and its length. It is empty only at the end of the source.
#[inline]
pub(crate) fn lex(rest: &[u8]) -> (TokenKind, usize) {
    shortcut::token(rest).unwrap_or_else(|| automaton(rest))
}

#[inline(never)]
fn automaton(rest: &[u8]) -> (TokenKind, usize) {
    let mut lexer = TokenKind::lexer(rest);
    match lexer.next() {
        Some(Ok(kind)) => (kind, lexer.span().end),
        _ => (TokenKind::Invalid, character_length(rest)),
    }
}

#[cold]
fn character_length(rest: &[u8]) -> usize {
    let first = rest[..rest.len().min(4)].utf8_chunks().next();
    first.map_or(0, |chunk| chunk.valid().chars().next().map_or(1, char::len_utf8))
}

/// The part of `source` between a byte-order mark and closing NULs, which real tools leave there.
pub(crate) fn content(source: &[u8]) -> Range<usize> {
    let start = if source.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
    let padding = source.iter().rev().take_while(|&&byte| byte == 0 || trivia::is_space(byte)).count();
    let tail = source.len() - padding;
    start..memchr::memchr(0, &source[tail..]).map_or(source.len(), |nul| tail + nul)
}

pub(crate) const SOURCE_BEGIN: &[u8] = b".source_begin";
pub(crate) const SOURCE_END: &[u8] = b".source_end";
pub(crate) const DWARF: &[u8] = b"@@DWARF";

/// The length of the foreign text that starts `rest`, up to `.source_end`.
pub(crate) fn source_text(rest: &[u8]) -> Option<usize> {
    memchr::memmem::find(rest, SOURCE_END)
}

/// The length of the `@@DWARF` line that starts `rest`, if one does.
pub(crate) fn dwarf_line(rest: &[u8]) -> Option<usize> {
    rest.starts_with(DWARF).then(|| trivia::line_length(rest))
}
