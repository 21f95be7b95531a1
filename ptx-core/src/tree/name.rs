use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use super::Boxed;
use crate::{Diagnostic, Span};

/// An identifier: a register, a variable, a label or a function. Short ones need no allocation.
#[derive(Clone, PartialEq, Eq)]
pub struct Name(Repr);

const INLINE: usize = 13;

#[derive(Clone, PartialEq, Eq)]
enum Repr {
    /// Padded with zeros.
    Inline(Length, [u8; INLINE]),
    Heap(Boxed<Box<[u8]>>),
}

/// An enum rather than a `u8`, so that its unused values can be the tags of the enclosing enums.
#[derive(Clone, Copy, PartialEq, Eq)]
#[rustfmt::skip]
enum Length { L0, L1, L2, L3, L4, L5, L6, L7, L8, L9, L10, L11, L12, L13 }

impl Length {
    #[inline]
    #[rustfmt::skip]
    fn new(length: usize) -> Option<Self> {
        use Length::*;
        Some(match length {
            0 => L0, 1 => L1, 2 => L2, 3 => L3, 4 => L4, 5 => L5, 6 => L6, 7 => L7,
            8 => L8, 9 => L9, 10 => L10, 11 => L11, 12 => L12, 13 => L13,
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
        Self::short_prefix(rest, length).unwrap_or_else(|| Self::copied(&rest[..length]))
    }

    /// The same, if it can be made with one wide load and a mask.
    #[inline(always)]
    pub(crate) fn short_prefix(rest: &[u8], length: usize) -> Option<Self> {
        const MASKS: [u128; INLINE + 1] = {
            let mut masks = [0; INLINE + 1];
            let mut length = 1;
            while length <= INLINE {
                masks[length] = masks[length - 1] << 8 | 0xff;
                length += 1;
            }
            masks
        };
        let length = Length::new(length)?;
        let [bytes @ .., _, _, _] = (u128::from_le_bytes(*rest.first_chunk()?) & MASKS[length as usize]).to_le_bytes();
        Some(Self(Repr::Inline(length, bytes)))
    }

    /// The same again, for at most eight bytes, which need no vector register.
    #[inline(always)]
    pub(crate) fn tiny_prefix(rest: &[u8; 8], length: usize) -> Option<Self> {
        let word = u64::from_le_bytes(*rest) & u64::MAX.checked_shr(8 * 8u32.checked_sub(length as u32)?)?;
        let mut bytes = [0; INLINE];
        bytes[..8].copy_from_slice(&word.to_le_bytes());
        Some(Self(Repr::Inline(Length::new(length)?, bytes)))
    }

    /// Text that the lexer has vetted.
    #[inline(never)]
    pub(crate) fn copied(text: &[u8]) -> Self {
        let Some(length) = Length::new(text.len()) else {
            return Self(Repr::Heap(Boxed::new(text.into())));
        };
        let mut bytes = [0; INLINE];
        bytes[..text.len()].copy_from_slice(text);
        Self(Repr::Inline(length, bytes))
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        str::from_utf8(self.as_bytes()).expect("names are ASCII")
    }

    /// The text as bytes, which is quicker than [`as_str`](Self::as_str).
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        match &self.0 {
            Repr::Inline(length, bytes) => &bytes[..*length as usize],
            Repr::Heap(bytes) => bytes,
        }
    }

    /// Appends the text to `out` with a copy of fixed length.
    #[inline]
    pub(crate) fn append_to(&self, out: &mut Vec<u8>) {
        match &self.0 {
            Repr::Inline(length, bytes) => {
                let end = out.len() + *length as usize;
                out.extend_from_slice(bytes);
                out.truncate(end);
            }
            Repr::Heap(bytes) => out.extend_from_slice(bytes),
        }
    }
}

impl Hash for Name {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match &self.0 {
            Repr::Inline(_, bytes) => state.write(bytes),
            Repr::Heap(bytes) => state.write(bytes),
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
