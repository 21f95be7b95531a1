//! Operands. Each place reads only what the grammar allows there, so no operand can nest without end.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserializer, Serializer};

use super::codec::*;
use super::leaf::{Selector, Word, expected, parsed};
use crate::tree::*;

record!(Offset { "name": name, "offset": offset });

const SELECTION: Keys = &["name", "selector"];
const ELEMENT: Keys = &["array", "index"];
const ADDRESS: Keys = &["base", "offset", "shows_zero", "unified"];

impl Encode for Operand {
    #[inline]
    fn encode<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Name(name) => name.encode(out),
            Self::Sink => "_".encode(out),
            Self::Int(value) => chosen(out, "integer", value.0),
            Self::UInt(value) => chosen(out, "unsigned", value.0),
            Self::F32(bits) => chosen(out, "f32", Number::F32(bits.0)),
            Self::F64(bits) => chosen(out, "f64", Number::F64(bits.0)),
            Self::Expr(expr) => chosen(out, "expression", expr),
            Self::Vector(elements) => chosen(out, "vector", &elements[..]),
            Self::Selection(part) => {
                chosen(out, "selection", Object(SELECTION, (&part.name, Selector(&part.selector))))
            }
            Self::Offset(offset) => chosen(out, "sum", offset),
            Self::Element(element) => chosen(out, "element", Object(ELEMENT, (&element.array, &element.index))),
            Self::Not(inner) => chosen(out, "not", inner),
            Self::Minus(inner) => chosen(out, "minus", inner),
        }
    }
}

impl Encode for Address {
    fn encode<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        Object(ADDRESS, (&self.base, self.offset(), self.shows_zero, self.unified)).encode(out)
    }
}

impl Decode for Address {
    fn decode<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let (Base(base), offset, shows_zero, unified) = input.deserialize_map(fields(ADDRESS))?;
        let mut address = Self::new(base, offset);
        (address.shows_zero, address.unified) = (shows_zero, unified);
        Ok(address)
    }
}

/// The value of one of the keys of constants.
pub(super) fn constant<'de, M: MapAccess<'de>>(key: &str, object: &mut M) -> Result<Operand, M::Error> {
    Ok(match key {
        "integer" => Number::Int(value(object)?).into(),
        "unsigned" => Number::UInt(value(object)?).into(),
        "f32" => Number::F32(value::<Bits<'f', 8>, _>(object)?.0 as u32).into(),
        "f64" => Number::F64(value::<Bits<'d', 16>, _>(object)?.0).into(),
        _ => value::<Expression, _>(object)?.0,
    })
}

/// The bits of a float as PTX writes them: a zero, a letter, and so many hexadecimal digits.
struct Bits<const LETTER: char, const DIGITS: usize>(u64);

impl<const LETTER: char, const DIGITS: usize> Decode for Bits<LETTER, DIGITS> {
    fn decode<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let what = if LETTER == 'f' { "`0f` and 8 hexadecimal digits" } else { "`0d` and 16 hexadecimal digits" };
        input.deserialize_str(Word(what, |text: &str| {
            let digits = text.strip_prefix('0')?.strip_prefix(LETTER)?;
            u64::from_str_radix(digits, 16)
                .ok()
                .filter(|_| digits.len() == DIGITS && !digits.starts_with('+'))
                .map(Self)
        }))
    }
}

struct Expression(Operand);

impl Decode for Expression {
    fn decode<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let is_constant = |operand: &Operand| matches!(operand, constant!());
        input.deserialize_str(Word("a constant expression", |text: &str| parsed(text).filter(is_constant).map(Self)))
    }
}

/// The value of any key of a plain operand.
pub(super) fn operand<'de, M: MapAccess<'de>>(key: &str, object: &mut M) -> Result<Operand, M::Error> {
    Ok(match key {
        "vector" => Operand::Vector(value(object)?),
        "selection" => {
            let (name, Selector(selector)) = object.next_value_seed(fields(SELECTION))?;
            Operand::Selection(Boxed::new(Selection { name, selector }))
        }
        "sum" => Operand::Offset(value(object)?),
        "element" => {
            let (array, Index(index)) = object.next_value_seed(fields(ELEMENT))?;
            Operand::Element(Boxed::new(Element { array, index }))
        }
        "not" => Operand::Not(Boxed::new(value::<Name, _>(object)?.into())),
        "minus" => Operand::Minus(Boxed::new(value::<Part, _>(object)?.0)),
        _ => constant(key, object)?,
    })
}

impl Decode for OperandList {
    fn decode<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Ok(Vec::decode(input)?.into_iter().map(|Simple(element)| element).collect())
    }
}

/// Reads a name or `_` from a string, and anything else with the choice `C`.
pub(super) struct NameOr<C>(pub C);

impl<'de, C: Choice<Value: From<Operand>>> Visitor<'de> for NameOr<C> {
    type Value = C::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, which is a name or an object with one key", C::WHAT)
    }

    #[inline]
    fn visit_str<E: Error>(self, text: &str) -> Result<C::Value, E> {
        let operand = if text == "_" { Some(Operand::Sink) } else { parsed(text).map(Operand::Name) };
        operand.map(Into::into).ok_or_else(|| expected("a name", text))
    }

    #[inline]
    fn visit_map<M: MapAccess<'de>>(self, object: M) -> Result<C::Value, M::Error> {
        OneKey(self.0).visit_map(object)
    }
}

/// Declares the places of plain operands, each with the keys that it takes.
macro_rules! places {
    ($($place:ident $what:literal $keys:expr;)*) => {$(
        pub(super) struct $place(pub Operand);

        impl Choice for PhantomData<$place> {
            type Value = Operand;
            const WHAT: &'static str = $what;
            const KEYS: Keys = &$keys;

            fn choose<'de, M: MapAccess<'de>>(self, key: &str, object: &mut M) -> Result<Operand, M::Error> {
                operand(key, object)
            }
        }

        impl Decode for $place {
            fn decode<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                input.deserialize_any(NameOr(PhantomData::<Self>)).map(Self)
            }
        }
    )*};
}

places! {
    Plain "an operand"
        ["integer", "unsigned", "f32", "f64", "expression", "vector", "selection", "sum", "element", "not", "minus"];
    Simple "an element" ["integer", "unsigned", "f32", "f64", "expression", "selection"];
    Index "an index" ["integer", "unsigned", "f32", "f64", "expression", "sum"];
    Base "the base of an address" ["integer", "unsigned", "expression", "element"];
    Part "what `minus` applies to" ["selection"];
}
