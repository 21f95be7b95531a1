//! Glue between the tree and the derived definitions of its objects. Those are kept here, as serde's
//! remote definitions, so that the tree's own types carry no attributes.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Spanned;
use crate::tree::Boxed;

/// Gives each node the traits that are derived for its remote definition. `check` gets what was read.
macro_rules! records {
    ($($node:ty $(where $set:ident)? = $definition:ident $(, $check:path)?;)*) => {$(
        impl$(<$set: InstructionSet>)? Serialize for $node {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                $definition::serialize(self, out)
            }
        }

        impl<'de $(, $set: InstructionSet)?> Deserialize<'de> for $node {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                $definition::deserialize($crate::json::record::Object(input))$(.and_then($check))?
            }
        }
    )*};
}

/// The same for a node whose object has other fields than it has, by way of a conversion each way.
macro_rules! converted {
    ($($node:ty = $record:ident;)*) => {$(
        impl Serialize for $node {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                $record::from(self).serialize(out)
            }
        }

        impl<'de> Deserialize<'de> for $node {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                $record::deserialize($crate::json::record::Object(input)).map(Self::from)
            }
        }
    )*};
}

pub(super) use {converted, records};

/// Input that must be an object. On its own, serde would also take an array for a struct, and would
/// call an enum's object with two keys invalid JSON.
pub(super) struct Object<D>(pub D);

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Object<D> {
    type Error = D::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_map(Variant(visitor))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

struct Variant<V>(V);

impl<'de, V: Visitor<'de>> Visitor<'de> for Variant<V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object with one key")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut object: M) -> Result<V::Value, M::Error> {
        let value = self.0.visit_enum(MapAccessDeserializer::new(&mut object))?;
        super::choice::end(object).map(|()| value)
    }
}

macro_rules! transparent {
    ($($wrapper:ident),*) => {$(
        impl<T: Serialize> Serialize for $wrapper<T> {
            #[inline]
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                T::serialize(self, out)
            }
        }

        impl<'de, T: Deserialize<'de>> Deserialize<'de> for $wrapper<T> {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                T::deserialize(input).map(Self::from)
            }
        }
    )*};
}

transparent!(Boxed, Spanned);

/// A key whose value is false is left out.
pub(super) fn is_false(flag: &bool) -> bool {
    !flag
}
