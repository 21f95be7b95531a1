//! Operands. Each place reads only what the grammar allows there, so no operand can nest without end.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::choice::{Choice, Keys, OneKey, chosen};
use super::leaf::{Word, expected, parsed};
use super::record::{converted, is_false, records};
use super::wide::{self, Wide};
use crate::tree::*;

records! {
    Offset = OffsetRecord;
    Selection = SelectionRecord;
    Element = ElementRecord;
}

converted! {
    Address = AddressRecord;
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Offset", deny_unknown_fields, expecting = "an object")]
struct OffsetRecord {
    name: Name,
    #[serde(with = "wide")]
    offset: i64,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Selection", deny_unknown_fields, expecting = "an object")]
struct SelectionRecord {
    name: Name,
    #[serde(with = "selector")]
    selector: Name,
}

/// A selector is written with its dot, and stored without.
mod selector {
    use super::*;

    pub fn serialize<S: Serializer>(selector: &Name, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(&format_args!(".{selector}"))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Name, D::Error> {
        input.deserialize_str(Word("a selector such as `.x`", |text: &str| parsed(text.strip_prefix('.')?)))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Element", deny_unknown_fields, expecting = "an object")]
struct ElementRecord {
    array: Name,
    #[serde(deserialize_with = "index")]
    index: Operand,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct AddressRecord {
    #[serde(deserialize_with = "base")]
    base: Operand,
    #[serde(with = "wide")]
    offset: i64,
    #[serde(default, skip_serializing_if = "is_false")]
    shows_zero: bool,
    #[serde(default, skip_serializing_if = "is_false")]
    unified: bool,
}

impl From<&Address> for AddressRecord {
    fn from(address: &Address) -> Self {
        let Address { ref base, shows_zero, unified, .. } = *address;
        Self { base: base.clone(), offset: address.offset(), shows_zero, unified }
    }
}

impl From<AddressRecord> for Address {
    fn from(record: AddressRecord) -> Self {
        let mut address = Self::new(record.base, record.offset);
        (address.shows_zero, address.unified) = (record.shows_zero, record.unified);
        address
    }
}

impl Serialize for Operand {
    #[inline]
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Name(name) => name.serialize(out),
            Self::Sink => "_".serialize(out),
            Self::Int(value) => chosen(out, "integer", Wide(value.get())),
            Self::UInt(value) => chosen(out, "unsigned", Wide(value.get())),
            Self::F32(bits) => chosen(out, "f32", format_args!("0f{bits:08X}")),
            Self::F64(bits) => chosen(out, "f64", format_args!("0d{bits:016X}")),
            Self::Expr(expr) => chosen(out, "expression", format_args!("{expr}")),
            Self::Vector(elements) => chosen(out, "vector", &elements[..]),
            Self::Selection(part) => chosen(out, "selection", part),
            Self::Offset(offset) => chosen(out, "sum", offset),
            Self::Element(element) => chosen(out, "element", element),
            Self::Not(inner) => chosen(out, "not", inner),
            Self::Minus(inner) => chosen(out, "minus", inner),
        }
    }
}

/// The value of one of the keys of constants.
pub(super) fn constant<'de, M: MapAccess<'de>>(key: &str, object: &mut M) -> Result<Operand, M::Error> {
    Ok(match key {
        "integer" => Number::Int(object.next_value::<Wide<_>>()?.0).into(),
        "unsigned" => Number::UInt(object.next_value::<Wide<_>>()?.0).into(),
        "f32" => Number::F32(object.next_value::<Bits<'f', 8>>()?.0 as u32).into(),
        "f64" => Number::F64(object.next_value::<Bits<'d', 16>>()?.0).into(),
        _ => object.next_value::<Expression>()?.0,
    })
}

/// The bits of a float as PTX writes them: a zero, a letter, and so many hexadecimal digits.
struct Bits<const LETTER: char, const DIGITS: usize>(u64);

impl<'de, const LETTER: char, const DIGITS: usize> Deserialize<'de> for Bits<LETTER, DIGITS> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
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

impl<'de> Deserialize<'de> for Expression {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let is_constant = |operand: &Operand| matches!(operand, constant!());
        input.deserialize_str(Word("a constant expression", |text: &str| parsed(text).filter(is_constant).map(Self)))
    }
}

/// The value of any key of a plain operand.
pub(super) fn operand<'de, M: MapAccess<'de>>(key: &str, object: &mut M) -> Result<Operand, M::Error> {
    Ok(match key {
        "vector" => Operand::Vector(list(object)?),
        "selection" => Operand::Selection(object.next_value()?),
        "sum" => Operand::Offset(object.next_value()?),
        "element" => Operand::Element(object.next_value()?),
        "not" => Operand::Not(Boxed::new(object.next_value::<Name>()?.into())),
        "minus" => Operand::Minus(Boxed::new(object.next_value::<Part>()?.0)),
        _ => constant(key, object)?,
    })
}

/// The elements of a vector or of a call's list.
pub(super) fn list<'de, M: MapAccess<'de>>(object: &mut M) -> Result<OperandList, M::Error> {
    Ok(object.next_value::<Vec<Simple>>()?.into_iter().map(|Simple(element)| element).collect())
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

        impl<'de> Deserialize<'de> for $place {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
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

fn index<'de, D: Deserializer<'de>>(input: D) -> Result<Operand, D::Error> {
    Index::deserialize(input).map(|Index(index)| index)
}

fn base<'de, D: Deserializer<'de>>(input: D) -> Result<Operand, D::Error> {
    Base::deserialize(input).map(|Base(base)| base)
}
