//! Variables, initialisers and the signatures of functions.

use std::fmt;

use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserializer, Serializer};

use super::codec::*;
use super::leaf::NameOrSink;
use super::operand::{Simple, constant};
use crate::MAX_NESTING;
use crate::tree::*;

record!(Declaration { "linkage": linkage, "storage": storage, "variables": variables });
record!(Storage {
    "space": space, "bank": bank, "align": align, "attributes": attributes, "vector": vector, "type": ty
});
record!(Variable { "name": name, "count": count, "dimensions": dimensions, "initializer": initializer });
record!(SymbolAddress { "name": name, "generic": generic, "offset": offset });
record!(Pointer { "ptr": explicit, "space": space, "align": align });

const PARAMETER: Keys = &["hidden", "storage", "pointer", "name", "dimensions"];

impl Encode for Parameter {
    fn encode<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Self { hidden, storage, pointer, variable } = self;
        Object(PARAMETER, (hidden, storage, pointer, &variable.name, &variable.dimensions)).encode(out)
    }
}

impl Decode for Parameter {
    fn decode<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let (hidden, storage, pointer, NameOrSink(name), dimensions) = input.deserialize_map(fields(PARAMETER))?;
        Ok(Self { hidden, storage, pointer, variable: Variable { dimensions, ..name.into() } })
    }
}

const TUNING: Keys = &["name", "values"];

impl Encode for FunctionDirective {
    fn encode<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Tuning(tuning, values) => chosen(out, "tuning", Object(TUNING, (tuning, values))),
            Self::Pragma(texts) => chosen(out, "pragma", texts),
            Self::Language(languages) => chosen(out, "language", languages),
        }
    }
}

choice!(FunctionDirective, "a directive of a function", |object| {
    "tuning" => {
        let (tuning, values) = object.next_value_seed(fields(TUNING))?;
        FunctionDirective::Tuning(tuning, values)
    },
    "pragma" => FunctionDirective::Pragma(value(object)?),
    "language" => FunctionDirective::Language(value(object)?),
});

impl Encode for Language {
    fn encode<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Name(name) => chosen(out, "string", name),
            Self::Number(number) => chosen(out, "integer", number),
        }
    }
}

choice!(Language, "a language", |object| {
    "string" => Language::Name(value(object)?),
    "integer" => Language::Number(value(object)?),
});

const MASKED: Keys = &["mask", "value"];
const FIELD: Keys = &["name", "value"];

impl Encode for Initializer {
    fn encode<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::List(elements) => elements.as_slice().encode(out),
            Self::Constant(constant) => constant.encode(out),
            Self::Address(address) => chosen(out, "address", address),
            Self::Masked(masked) => chosen(out, "masked", masked),
            Self::Bytes(bytes) => chosen(out, "bytes", bytes),
            Self::Fields(fields) => chosen(out, "fields", fields),
        }
    }
}

impl Encode for Masked {
    fn encode<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        Object(MASKED, (self.mask, &self.value)).encode(out)
    }
}

impl Encode for (Name, Operand) {
    fn encode<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        Object(FIELD, (&self.0, &self.1)).encode(out)
    }
}

impl Decode for (Name, Operand) {
    fn decode<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_map(fields(FIELD)).map(|(name, Simple(value))| (name, value))
    }
}

impl Decode for Initializer {
    fn decode<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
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
            "masked" => {
                let (mask, Maskable(value)) = object.next_value_seed(fields(MASKED))?;
                Initializer::Masked(Boxed::new(Masked { mask, value }))
            }
            "bytes" => match value::<Vec<u8>, _>(object)? {
                bytes if bytes.is_empty() => list(Vec::new()),
                bytes => Initializer::Bytes(bytes.into()),
            },
            "fields" => Initializer::Fields(value(object)?),
            _ => Unmasked.choose(key, object)?,
        })
    }
}

/// What a mask applies to. It holds no further initialiser, so masks cannot nest.
struct Maskable(Initializer);

struct Unmasked;

impl Decode for Maskable {
    fn decode<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_map(OneKey(Unmasked)).map(Self)
    }
}

impl Choice for Unmasked {
    type Value = Initializer;
    const WHAT: &'static str = "a constant or an address";
    const KEYS: Keys = &["integer", "unsigned", "f32", "f64", "expression", "address"];

    fn choose<'de, M: MapAccess<'de>>(self, key: &str, object: &mut M) -> Result<Initializer, M::Error> {
        match key {
            "address" => value(object).map(Initializer::Address),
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
