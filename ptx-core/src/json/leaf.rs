//! Numbers and strings. Each string is vetted as the one word, name or number that it stands for.

use std::fmt;

use serde::de::{DeserializeSeed, Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::codec::{Decode, Encode, Json};
use crate::diagnostic::quoted;
use crate::lexer::{self, TokenKind};
use crate::tree::*;
use crate::{Diagnostic, Span};

/// Reads a string with a function that refuses all but `what`.
pub(super) struct Word<F>(pub &'static str, pub F);

impl<T, F: FnOnce(&str) -> Option<T>> Visitor<'_> for Word<F> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a string with {}", self.0)
    }

    #[inline]
    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        self.1(text).ok_or_else(|| expected(self.0, text))
    }
}

impl<'de, T, F: FnOnce(&str) -> Option<T>> DeserializeSeed<'de> for Word<F> {
    type Value = T;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<T, D::Error> {
        input.deserialize_str(self)
    }
}

#[cold]
pub(super) fn expected<E: Error>(what: &str, found: &str) -> E {
    E::custom(format_args!("expected {what}, found {}", quoted(found)))
}

/// Whether `text` is one token of this kind and nothing else.
#[inline]
pub(super) fn is_token(text: &str, kind: TokenKind) -> bool {
    lexer::lex(text.as_bytes()) == (kind, text.len())
}

/// An integer in decimal, with no `+`.
pub(super) fn decimal<T: std::str::FromStr>(text: &str) -> Option<T> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

macro_rules! as_themselves {
    ($($ty:ty),*) => {$(
        impl Encode for $ty {
            #[inline]
            fn encode<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                self.serialize(out)
            }
        }

        impl Decode for $ty {
            #[inline]
            fn decode<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                Self::deserialize(input)
            }
        }
    )*};
}

as_themselves!(u8, u32, String);

impl Encode for str {
    #[inline]
    fn encode<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self)
    }
}

impl Encode for bool {
    fn encode<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_bool(*self)
    }

    #[inline]
    fn is_absent(&self) -> bool {
        !self
    }
}

impl Decode for bool {
    fn decode<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Self::deserialize(input)
    }

    fn absent() -> Option<Self> {
        Some(false)
    }
}

macro_rules! written_as {
    (|$node:ident| $text:expr; $($ty:ty),*) => {$(
        impl Encode for $ty {
            #[inline]
            fn encode<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                let $node = self;
                $text.serialize(out)
            }
        }
    )*};
}

// Readers that hold every number in a double would round a 64-bit integer.
written_as!(|integer| itoa::Buffer::new().format(*integer); u64, i64);
written_as!(|word| word.as_str(); Name, Text, DwarfLine, Linkage, FunctionKind, Tuning, Width, ScalarType, StateSpace);
written_as!(|node| format_args!("{node}"); Version, Attribute, Expr, Number);

/// A name, or the name of a section with its dot.
pub(super) struct Symbol(pub Name);

/// The name of a section, with its dot.
pub(super) struct SectionName(pub Name);

/// A name, or the `_` that a prototype has for one.
pub(super) struct NameOrSink(pub Name);

/// A selector, which is written with its dot and stored without.
pub(super) struct Selector<N>(pub N);

written_as!(|selector| format_args!(".{}", selector.0); Selector<&Name>);

macro_rules! read_as {
    ($($ty:ty: $what:literal, $read:expr;)*) => {$(
        impl Decode for $ty {
            #[inline]
            fn decode<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                input.deserialize_str(Word($what, $read))
            }
        }
    )*};
}

read_as! {
    u64: "an unsigned 64-bit integer in decimal", decimal;
    i64: "a signed 64-bit integer in decimal", decimal;
    Name: "a name", parsed;
    Symbol: "a name or a section's name", |text: &str| section_name(text).or_else(|| parsed(text)).map(Symbol);
    SectionName: "a section's name such as `.debug_info`", |text: &str| section_name(text).map(SectionName);
    NameOrSink: "a name or `_`", |text: &str| (text == "_").then(|| Name::copied(b"_")).or_else(|| parsed(text)).map(NameOrSink);
    Selector<Name>: "a selector such as `.x`", |text: &str| parsed(text.strip_prefix('.')?).map(Selector);
    Text: "a string without `\"` or NUL", |text: &str| Text::new(text).ok();
    DwarfLine: "one line of DWARF data", |text: &str| parsed(&format!("@@DWARF {text}")).filter(|line: &Self| line.as_str() == text);
    Linkage: "a linkage such as `.visible`", parsed;
    FunctionKind: "`.entry` or `.func`", parsed;
    Tuning: "a tuning directive such as `.maxntid`", parsed;
    Width: "`.b8`, `.b16`, `.b32` or `.b64`", parsed;
    ScalarType: "a type such as `.b32`", parsed;
    StateSpace: "a state space such as `.global`", parsed;
    Version: "a version such as `8.0`", parsed;
    Attribute: "an attribute such as `.managed`", parsed;
}

#[inline]
pub(super) fn parsed<T: std::str::FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

fn section_name(text: &str) -> Option<Name> {
    let is_name = is_token(text, TokenKind::Directive) && crate::parse::names_section(text.as_bytes());
    is_name.then(|| Name::copied(text.as_bytes()))
}

/// A string, or an array of bytes if the text is not UTF-8.
impl Encode for Unparsed {
    fn encode<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match str::from_utf8(&self.text) {
            Ok(text) => text.encode(out),
            Err(_) => self.text.encode(out),
        }
    }
}

impl Decode for Unparsed {
    /// The whole module is parsed again once it is read, which finds the real error.
    fn decode<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Ok(Self { text: input.deserialize_any(RawText)?, error: Diagnostic::new(Span::default(), "") })
    }
}

struct RawText;

impl<'de> Visitor<'de> for RawText {
    type Value = Vec<u8>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string or an array of bytes")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Vec<u8>, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Vec<u8>, A::Error> {
        std::iter::from_fn(|| array.next_element().transpose()).map(|byte| byte.map(|Json(byte)| byte)).collect()
    }
}
