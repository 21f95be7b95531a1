use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use smallvec::SmallVec;

use super::Boxed;
use crate::diagnostic::quoted;
use crate::lexer::{self, TokenKind, shortcut};
use crate::{Diagnostic, Span};

/// An identifier: a register, a variable, a label or a function. Short ones need no allocation.
#[derive(Clone, PartialEq, Eq)]
pub struct Name(Repr);

/// Each length of text has one representation, so the derived equality holds.
#[derive(Clone, PartialEq, Eq)]
enum Repr {
    Short(Short),
    Heap(Boxed<Heap>),
}

/// Padded with zeros. The length comes last, so that a copy reads the name as it was written: one word, one byte.
#[derive(Clone, PartialEq, Eq)]
#[repr(C)]
struct Short {
    bytes: [u8; 8],
    length: Length,
}

/// Labels need one allocation, and mangled names two.
type Heap = SmallVec<[u8; 16]>;

/// An enum rather than a `u8`, so that its unused values can be the tags of the enclosing enums.
#[derive(Clone, Copy, PartialEq, Eq)]
#[rustfmt::skip]
enum Length { L1 = 1, L2, L3, L4, L5, L6, L7, L8 }

impl Length {
    #[inline(always)]
    #[rustfmt::skip]
    fn new(length: usize) -> Option<Self> {
        use Length::*;
        Some(match length {
            1 => L1, 2 => L2, 3 => L3, 4 => L4, 5 => L5, 6 => L6, 7 => L7, 8 => L8,
            _ => return None,
        })
    }
}

impl Name {
    /// The name `text`. Use [`str::parse`] for text that may be no name.
    ///
    /// # Panics
    /// If `text` is not a PTX identifier.
    #[track_caller]
    pub fn new(text: &str) -> Self {
        text.parse().unwrap_or_else(|error| panic!("{text:?} is not a PTX name: {error}"))
    }

    /// The first `length` bytes of `rest`, which the lexer has vetted.
    #[inline(always)]
    pub(crate) fn prefix(rest: &[u8], length: usize) -> Self {
        shortcut::word(rest).and_then(|word| Self::short(word, length)).unwrap_or_else(|| Self::copied(&rest[..length]))
    }

    /// The same, if the name is all in this word.
    #[inline(always)]
    pub(crate) fn short(word: u64, length: usize) -> Option<Self> {
        const MASKS: [u64; 9] = [0, !0 >> 56, !0 >> 48, !0 >> 40, !0 >> 32, !0 >> 24, !0 >> 16, !0 >> 8, !0];
        let length = Length::new(length)?;
        let bytes = (word & MASKS[length as usize]).to_le_bytes();
        Some(Self(Repr::Short(Short { bytes, length })))
    }

    /// Text that the lexer has vetted.
    #[inline(never)]
    #[doc(hidden)]
    pub fn copied(text: &[u8]) -> Self {
        if let Some(length) = Length::new(text.len()) {
            let word = text.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
            Self(Repr::Short(Short { bytes: word.to_le_bytes(), length }))
        } else {
            Self(Repr::Heap(Boxed::new(Heap::from_slice(text))))
        }
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        str::from_utf8(self.as_bytes()).expect("names are ASCII")
    }

    /// The text as bytes, which is quicker than [`as_str`](Self::as_str).
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        match &self.0 {
            Repr::Short(short) => &short.bytes[..short.length as usize],
            Repr::Heap(bytes) => bytes,
        }
    }

    /// The text padded with zeros, and its length, if it is that short.
    #[inline]
    #[doc(hidden)]
    pub fn as_word(&self) -> Option<(u64, usize)> {
        let Repr::Short(short) = &self.0 else { return None };
        Some((u64::from_le_bytes(short.bytes), short.length as usize))
    }

    /// Appends the text to `out`. A short name is copied as one word.
    #[inline]
    pub(crate) fn append_to(&self, out: &mut Vec<u8>) {
        let Repr::Short(short) = &self.0 else { return out.extend_from_slice(self.as_bytes()) };
        let end = out.len() + short.length as usize;
        out.extend_from_slice(&short.bytes);
        out.truncate(end);
    }
}

impl FromStr for Name {
    type Err = Diagnostic;

    /// Unlike the other nodes, a name may have no white space or comment around it.
    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let source = text.as_bytes();
        let fault = match lexer::lex(source) {
            token if token != (TokenKind::Name, source.len()) => "is not a name",
            _ if lexer::is_reserved(source) => "is a reserved word, not a name",
            _ => return Ok(Self::copied(source)),
        };
        Err(Diagnostic::new(Span::new(0, text.len()), format!("{} {fault}", quoted(text))).located(source))
    }
}

impl Hash for Name {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self.as_word() {
            Some((word, _)) => state.write_u64(word),
            None => state.write(self.as_bytes()),
        }
    }
}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        self.as_bytes().cmp(other.as_bytes())
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq<str> for Name {
    fn eq(&self, other: &str) -> bool {
        self.as_bytes() == other.as_bytes()
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, other: &&str) -> bool {
        self == *other
    }
}

impl AsRef<[u8]> for Name {
    fn as_ref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl From<&Name> for Name {
    fn from(name: &Name) -> Self {
        name.clone()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

/// The content of a string literal. PTX has no escapes, so it cannot hold `"` or NUL.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Text(pub(crate) Box<str>);

impl Text {
    /// A literal with this content, given without its quotes.
    pub fn new(content: &str) -> Result<Self, Diagnostic> {
        match content.find(['"', '\0']) {
            Some(at) => Err(Diagnostic::new(Span::new(at, at + 1), "a PTX string cannot hold `\"` or NUL")),
            None => Ok(Self(content.into())),
        }
    }

    /// The content, without its quotes.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}
