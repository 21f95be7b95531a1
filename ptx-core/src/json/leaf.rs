//! Strings. Each string is vetted as the one word, name or number that it stands for.

use std::fmt;

use serde::de::{DeserializeSeed, Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::diagnostic::quoted;
use crate::lexer::{self, TokenKind};
use crate::parse::UNKNOWN_TYPE;
use crate::release::current;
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

macro_rules! written_as {
    (|$node:ident| $text:expr; $($ty:ty),*) => {$(
        impl Serialize for $ty {
            #[inline]
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                let $node = self;
                $text.serialize(out)
            }
        }
    )*};
}

written_as!(|word| word.as_str(); Name, Text, DwarfLine, Linkage, FunctionKind, Tuning, Width, ScalarType, StateSpace);
written_as!(|node| format_args!("{node}"); Version, Attribute);

macro_rules! read_as {
    ($($ty:ty: $what:literal, $read:expr;)*) => {$(
        impl<'de> Deserialize<'de> for $ty {
            #[inline]
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                input.deserialize_str(Word($what, $read))
            }
        }
    )*};
}

read_as! {
    Name: "a name", parsed;
    Text: "a string without `\"` or NUL", |text: &str| Text::new(text).ok();
    DwarfLine: "one line of DWARF data", |text: &str| parsed(&format!("@@DWARF {text}")).filter(|line: &Self| line.as_str() == text);
    Linkage: "a linkage such as `.visible`", parsed;
    FunctionKind: "`.entry` or `.func`", parsed;
    Tuning: "a tuning directive such as `.maxntid`", |text: &str| current::tuning(text.as_bytes());
    Width: "`.b8`, `.b16`, `.b32` or `.b64`", parsed;
    ScalarType: "a type such as `.b32`", |text: &str| current::scalar_type(text.as_bytes()).or((text == UNKNOWN_TYPE.as_str()).then_some(UNKNOWN_TYPE));
    StateSpace: "a state space such as `.global`", parsed;
    Version: "a version such as `8.0`", parsed;
    Attribute: "an attribute such as `.managed`", parsed;
}

/// Reads a name, or the name of a section with its dot.
pub(super) fn symbol<'de, D: Deserializer<'de>>(input: D) -> Result<Name, D::Error> {
    input.deserialize_str(Word("a name or a section's name", |text: &str| as_section(text).or_else(|| parsed(text))))
}

pub(super) fn section_name<'de, D: Deserializer<'de>>(input: D) -> Result<Name, D::Error> {
    input.deserialize_str(Word("a section's name such as `.debug_info`", as_section))
}

/// Reads a name, or the `_` that a prototype has for one.
pub(super) fn name_or_sink<'de, D: Deserializer<'de>>(input: D) -> Result<Name, D::Error> {
    let read = |text: &str| if text == "_" { Some(Name::copied(b"_")) } else { parsed(text) };
    input.deserialize_str(Word("a name or `_`", read))
}

#[inline]
pub(super) fn parsed<T: std::str::FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

fn as_section(text: &str) -> Option<Name> {
    let is_name = is_token(text, TokenKind::Directive) && crate::parse::names_section(text.as_bytes());
    is_name.then(|| Name::copied(text.as_bytes()))
}

/// A string, or an array of bytes if the text is not UTF-8.
impl Serialize for Unparsed {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match str::from_utf8(&self.text) {
            Ok(text) => text.serialize(out),
            Err(_) => self.text.serialize(out),
        }
    }
}

impl<'de> Deserialize<'de> for Unparsed {
    /// The whole module is parsed again once it is read, which finds the real error.
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Ok(Self {
            text: input.deserialize_any(RawText)?,
            error: Diagnostic::new(Span::default(), "this text was not parsed"),
            unknown: None,
        })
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
        std::iter::from_fn(|| array.next_element::<u8>().transpose()).collect()
    }
}
