//! Initialisers.

use std::fmt;

use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::choice::{Choice, Keys, OneKey, chosen};
use super::operand::{Simple, constant};
use super::record::{is_false, records};
use super::wide;
use crate::MAX_NESTING;
use crate::tree::*;

records! {
    SymbolAddress = SymbolAddressRecord;
    Masked = MaskedRecord;
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "SymbolAddress", deny_unknown_fields, expecting = "an object")]
struct SymbolAddressRecord {
    name: Name,
    #[serde(default, skip_serializing_if = "is_false")]
    generic: bool,
    #[serde(with = "wide")]
    offset: i64,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Masked", deny_unknown_fields, expecting = "an object")]
struct MaskedRecord {
    #[serde(with = "wide")]
    mask: u64,
    #[serde(deserialize_with = "maskable")]
    value: Initializer,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct FieldRecord<V> {
    name: Name,
    value: V,
}

impl Serialize for Initializer {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::List(elements) => elements.serialize(out),
            Self::Constant(constant) => constant.serialize(out),
            Self::Address(address) => chosen(out, "address", address),
            Self::Masked(masked) => chosen(out, "masked", masked),
            Self::Bytes(bytes) => chosen(out, "bytes", bytes),
            Self::Fields(fields) => {
                let fields = fields.iter().map(|(name, value)| FieldRecord { name: name.clone(), value });
                chosen(out, "fields", Vec::from_iter(fields))
            }
        }
    }
}

impl<'de> Deserialize<'de> for Initializer {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Nested(0).deserialize(input)
    }
}

/// Reads an initialiser that stands in this many lists.
struct Nested(usize);

impl<'de> DeserializeSeed<'de> for Nested {
    type Value = Initializer;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<Initializer, D::Error> {
        input.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Nested {
    type Value = Initializer;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an initialiser, which is an array or an object with one key")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Initializer, A::Error> {
        if self.0 == MAX_NESTING {
            return Err(Error::custom(format_args!("the initialiser nests more than {MAX_NESTING} deep")));
        }
        let mut elements = Vec::new();
        while let Some(element) = array.next_element_seed(Self(self.0 + 1))? {
            elements.push(element);
        }
        Ok(list(elements))
    }

    fn visit_map<M: MapAccess<'de>>(self, object: M) -> Result<Initializer, M::Error> {
        OneKey(self).visit_map(object)
    }
}

impl Choice for Nested {
    type Value = Initializer;
    const WHAT: &'static str = "an initialiser";
    const KEYS: Keys = &["integer", "unsigned", "f32", "f64", "expression", "address", "masked", "bytes", "fields"];

    fn choose<'de, M: MapAccess<'de>>(self, key: &str, object: &mut M) -> Result<Initializer, M::Error> {
        Ok(match key {
            "masked" => Initializer::Masked(object.next_value()?),
            "bytes" => match object.next_value::<Vec<u8>>()? {
                bytes if bytes.is_empty() => list(Vec::new()),
                bytes => Initializer::Bytes(bytes.into()),
            },
            "fields" => {
                let fields = object.next_value::<Vec<FieldRecord<Simple>>>()?.into_iter();
                Initializer::Fields(Vec::from_iter(fields.map(|field| (field.name, field.value.0))).into())
            }
            _ => Unmasked.choose(key, object)?,
        })
    }
}

/// What a mask applies to. It holds no further initialiser, so masks cannot nest.
struct Unmasked;

fn maskable<'de, D: Deserializer<'de>>(input: D) -> Result<Initializer, D::Error> {
    input.deserialize_map(OneKey(Unmasked))
}

impl Choice for Unmasked {
    type Value = Initializer;
    const WHAT: &'static str = "a constant or an address";
    const KEYS: Keys = &["integer", "unsigned", "f32", "f64", "expression", "address"];

    fn choose<'de, M: MapAccess<'de>>(self, key: &str, object: &mut M) -> Result<Initializer, M::Error> {
        match key {
            "address" => object.next_value().map(Initializer::Address),
            _ => constant(key, object).map(Initializer::Constant),
        }
    }
}

/// A list as the parser stores it.
fn list(mut elements: Vec<Initializer>) -> Initializer {
    match elements.iter().map(Initializer::as_byte).collect::<Option<Vec<u8>>>() {
        Some(bytes) if !bytes.is_empty() => Initializer::Bytes(bytes.into()),
        _ => {
            elements.shrink_to_fit();
            Initializer::List(elements.into())
        }
    }
}
