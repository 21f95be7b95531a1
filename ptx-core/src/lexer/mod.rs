//! Bytes to tokens.
//!
//! ```
//! use ptx_core::lexer::{TokenKind, tokenize};
//!
//! let kinds: Vec<_> = tokenize("ret.uni; // done").map(|token| token.kind).collect();
//! assert_eq!(kinds, [TokenKind::DottedName, TokenKind::Punctuation, TokenKind::Comment]);
//! ```

#[doc(hidden)]
pub mod shortcut;
mod stream;
#[doc(hidden)]
pub mod trivia;

use std::ops::Range;

use logos::Logos;

use crate::Span;
use crate::span::byte_order_mark;
pub use stream::TokenStream;

/// The kinds of token.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[logos(utf8 = false)]
#[non_exhaustive]
pub enum TokenKind {
    /// `%r1`, `$L__BB0_1`, `ret`.
    #[regex("[A-Za-z][A-Za-z0-9_$]*|[_$%][A-Za-z0-9_$]+")]
    Name,
    /// A name and the modifiers or the selector that touch it: `ld.global.f32`, `%tid.x`.
    DottedName,
    /// A directive, or a modifier that stands alone: `.entry`, `.2d`.
    #[regex(r"\.[0-9]*[A-Za-z_][A-Za-z0-9_$]*", priority = 1)]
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

/// The `::cta` of `.shared::cta`.
#[derive(Logos)]
#[logos(utf8 = false)]
enum Scope {
    #[regex("::[A-Za-z0-9_$]+(:[0-9]+)?")]
    Scope,
}

/// A token and its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    /// What kind of token it is.
    pub kind: TokenKind,
    /// Its bytes.
    pub text: &'a [u8],
    pub(crate) start: u32,
}

impl Token<'_> {
    /// Its place in the source.
    #[inline]
    pub fn span(&self) -> Span {
        let start = self.start as usize;
        Span::new(start, start + self.text.len())
    }
}

/// Splits `source` into tokens. Comments are kept; white space is not.
pub fn tokenize(source: &(impl AsRef<[u8]> + ?Sized)) -> Tokens<'_> {
    let source = source.as_ref();
    Tokens::within(source, content(source))
}

/// The tokens in a part of `source`, without comments and line markers.
pub(crate) fn code_tokens(source: &[u8], range: Range<usize>) -> impl Iterator<Item = Token<'_>> {
    Tokens::within(source, range).filter(|token| !matches!(token.kind, TokenKind::Comment | TokenKind::LineMarker))
}

/// The iterator that [`tokenize`] returns.
#[derive(Clone, Debug)]
pub struct Tokens<'a> {
    source: &'a [u8],
    at: usize,
    in_source_text: bool,
}

impl<'a> Tokens<'a> {
    #[doc(hidden)]
    pub fn within(source: &'a [u8], range: Range<usize>) -> Self {
        Self { source: &source[..range.end], at: range.start, in_source_text: false }
    }

    /// Lexes comments, line markers and text that is not PTX, which are too long for logos to be quick.
    #[inline(never)]
    fn unusual(&mut self, rest: &[u8]) -> (TokenKind, usize) {
        let found = match rest[0] {
            _ if std::mem::take(&mut self.in_source_text) => {
                source_text(rest).map(|length| (TokenKind::Verbatim, length)).or(Some((TokenKind::Invalid, rest.len())))
            }
            b'/' => trivia::comment(rest),
            b'#' => trivia::line_marker(rest).map(|length| (TokenKind::LineMarker, length)),
            _ => dwarf_line(rest).map(|length| (TokenKind::Verbatim, length)),
        };
        found.unwrap_or_else(|| lex(rest))
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Token<'a>> {
        let mut start = self.at;
        while trivia::is_space(*self.source.get(start)?) && !self.in_source_text {
            start += 1;
        }
        let rest = &self.source[start..];
        let (kind, length) = match rest[0] {
            _ if self.in_source_text => self.unusual(rest),
            b',' | b';' | b'[' | b']' | b'{' | b'}' | b'(' | b')' => (TokenKind::Punctuation, 1),
            b'/' | b'#' | b'@' => self.unusual(rest),
            _ => lex(rest),
        };
        let text = &rest[..length];
        (self.at, self.in_source_text) = (start + length, text == SOURCE_BEGIN && kind == TokenKind::Directive);
        Some(Token { kind, text, start: start as u32 })
    }
}

/// Quicker than `collect`, since it guesses the number of tokens.
impl<'a> From<Tokens<'a>> for Vec<Token<'a>> {
    fn from(tokens: Tokens<'a>) -> Self {
        let mut all = Vec::with_capacity((tokens.source.len() / 4).min(1 << 16));
        for token in tokens {
            all.push(token);
        }
        all
    }
}

/// The token at the start of `rest`, and its length. It is empty only at the end of the source.
#[inline(never)]
#[doc(hidden)]
pub fn lex(rest: &[u8]) -> (TokenKind, usize) {
    let (kind, length) = shortcut::token(rest).unwrap_or_else(|| automaton(rest));
    match rest.get(length) {
        Some(b'.' | b':') => with_suffixes(rest, kind, length),
        _ => (kind, length),
    }
}

#[inline(never)]
fn automaton(rest: &[u8]) -> (TokenKind, usize) {
    first_token(rest).unwrap_or_else(|| (TokenKind::Invalid, character_length(rest)))
}

#[inline]
fn first_token<'a, T: Logos<'a, Source = [u8], Extras = ()>>(rest: &'a [u8]) -> Option<(T, usize)> {
    let mut lexer = T::lexer(rest);
    Some((lexer.next()?.ok()?, lexer.span().end))
}

/// Adds the modifiers and the scopes that touch a word. As a loop in the automaton, each would take a
/// frame of a debug build's stack.
#[inline(never)]
fn with_suffixes(rest: &[u8], mut kind: TokenKind, mut length: usize) -> (TokenKind, usize) {
    use TokenKind::{Directive, DottedName, Name};
    loop {
        match (kind, &rest[length..]) {
            (Name | DottedName, [b'.', after @ ..]) if let more @ 1.. = shortcut::word_length(after) => {
                (kind, length) = (DottedName, length + 1 + more);
            }
            (DottedName | Directive, scope @ [b':', ..]) if let Some((Scope::Scope, more)) = first_token(scope) => {
                length += more;
            }
            _ => return (kind, length),
        }
    }
}

#[cold]
fn character_length(rest: &[u8]) -> usize {
    let first = rest[..rest.len().min(4)].utf8_chunks().next();
    first.map_or(0, |chunk| chunk.valid().chars().next().map_or(1, char::len_utf8))
}

/// The part of `source` between a byte-order mark and closing NULs, which real tools leave there.
#[doc(hidden)]
pub fn content(source: &[u8]) -> Range<usize> {
    let start = byte_order_mark(source);
    let padding = source.iter().rev().take_while(|&&byte| byte == 0 || trivia::is_space(byte)).count();
    let tail = source.len() - padding;
    start..memchr::memchr(0, &source[tail..]).map_or(source.len(), |nul| tail + nul)
}

pub(crate) const SOURCE_BEGIN: &[u8] = b".source_begin";
pub(crate) const SOURCE_END: &[u8] = b".source_end";
pub(crate) const DWARF: &[u8] = b"@@DWARF";

/// The length of the embedded source that starts `rest`. Only a `.source_end` on a line of its own ends it.
pub(crate) fn source_text(rest: &[u8]) -> Option<usize> {
    let is_text = |byte: &&u8| !b" \t\r".contains(byte);
    memchr::memmem::find_iter(rest, SOURCE_END).find(|&at| {
        rest[..at].iter().rfind(is_text) == Some(&b'\n')
            && rest[at + SOURCE_END.len()..].iter().find(is_text).is_none_or(|&byte| byte == b'\n')
    })
}

pub(crate) const WARP_SIZE: &[u8] = b"WARP_SZ";

/// Whether a word that looks like a name is a keyword.
#[inline]
pub(crate) fn is_reserved(word: &[u8]) -> bool {
    word == WARP_SIZE || word == b"function_name" || word == b"inlined_at"
}

/// The length of the `@@DWARF` line that starts `rest`, if one does.
pub(crate) fn dwarf_line(rest: &[u8]) -> Option<usize> {
    rest.starts_with(DWARF).then(|| trivia::line_length(rest))
}
