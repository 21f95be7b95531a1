//! The shapes that the format is made of: arrays, objects with fixed keys, and choices.
//!
//! The traits are private stand-ins for serde's, so that only a whole module can be read, with its checks.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{DeserializeSeed, Error, MapAccess, Visitor};
use serde::ser::{SerializeMap, SerializeSeq};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Spanned;
use crate::diagnostic::{one_of, quoted};
use crate::tree::Boxed;

pub(super) type Keys = &'static [&'static str];

pub(super) trait Encode {
    fn encode<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error>;

    /// Whether its key is left out of an object.
    #[inline]
    fn is_absent(&self) -> bool {
        false
    }
}

pub(super) trait Decode: Sized {
    fn decode<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error>;

    /// Its value when its key is left out, if it may be.
    #[inline]
    fn absent() -> Option<Self> {
        None
    }
}

/// Lends serde's traits to a node.
pub(super) struct Json<T>(pub T);

impl<T: Encode> Serialize for Json<T> {
    #[inline]
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.0.encode(out)
    }
}

impl<'de, T: Decode> Deserialize<'de> for Json<T> {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        T::decode(input).map(Json)
    }
}

impl<T: Encode + ?Sized> Encode for &T {
    #[inline]
    fn encode<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        T::encode(self, out)
    }

    #[inline]
    fn is_absent(&self) -> bool {
        T::is_absent(self)
    }
}

macro_rules! transparent {
    ($($wrapper:ident),*) => {$(
        impl<T: Encode> Encode for $wrapper<T> {
            #[inline]
            fn encode<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                T::encode(self, out)
            }
        }

        impl<T: Decode> Decode for $wrapper<T> {
            fn decode<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                T::decode(input).map(Self::from)
            }
        }
    )*};
}

transparent!(Box, Boxed, Spanned);

impl<T: Encode> Encode for Option<T> {
    #[inline]
    fn encode<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.as_ref().map(Json).serialize(out)
    }

    #[inline]
    fn is_absent(&self) -> bool {
        self.is_none()
    }
}

impl<T: Decode> Decode for Option<T> {
    fn decode<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Ok(Option::deserialize(input)?.map(|Json(value)| value))
    }

    fn absent() -> Option<Self> {
        Some(None)
    }
}

impl<T: Encode> Encode for [T] {
    /// `collect_seq` would take twice the stack for each level of nesting in a debug build.
    fn encode<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut array = out.serialize_seq(Some(self.len()))?;
        for element in self {
            array.serialize_element(&Json(element))?;
        }
        array.end()
    }
}

impl<T: Encode> Encode for Vec<T> {
    fn encode<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.as_slice().encode(out)
    }
}

impl<T: Decode> Decode for Vec<T> {
    fn decode<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Ok(Vec::deserialize(input)?.into_iter().map(|Json(element)| element).collect())
    }

    fn absent() -> Option<Self> {
        Some(Vec::new())
    }
}

/// Reads a key as its index in the list.
pub(super) struct Key(pub Keys);

impl<'de> DeserializeSeed<'de> for Key {
    type Value = usize;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<usize, D::Error> {
        input.deserialize_identifier(self)
    }
}

impl Visitor<'_> for Key {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a key")
    }

    #[inline]
    fn visit_str<E: Error>(self, key: &str) -> Result<usize, E> {
        self.0.iter().position(|&known| known == key).ok_or_else(|| E::custom(unknown_key(key, self.0)))
    }
}

#[cold]
fn unknown_key(key: &str, keys: Keys) -> String {
    format!("unknown key {}: expected {}", quoted(key), one_of(keys))
}

#[cold]
fn repeated_key<E: Error>(key: &str) -> E {
    E::custom(format_args!("the key `{key}` is repeated"))
}

#[cold]
fn missing_key<E: Error>(key: &str) -> E {
    E::custom(format_args!("this object lacks the key `{key}`"))
}

/// An object to be written: its keys, and a tuple of their values.
pub(super) struct Object<T>(pub Keys, pub T);

/// Reads an object as a tuple of the values of its keys. The keys may come in any order.
pub(super) struct Fields<T>(Keys, PhantomData<T>);

pub(super) fn fields<T>(keys: Keys) -> Fields<T> {
    Fields(keys, PhantomData)
}

pub(super) trait Tuple: Sized {
    fn gather<'de, M: MapAccess<'de>>(keys: Keys, object: M) -> Result<Self, M::Error>;
}

impl<'de, T: Tuple> Visitor<'de> for Fields<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "an object with the keys `{}`", self.0.join("`, `"))
    }

    #[inline]
    fn visit_map<M: MapAccess<'de>>(self, object: M) -> Result<T, M::Error> {
        T::gather(self.0, object)
    }
}

impl<'de, T: Tuple> DeserializeSeed<'de> for Fields<T> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<T, D::Error> {
        input.deserialize_map(self)
    }
}

macro_rules! tuples {
    ($(($($index:tt $ty:ident),*))*) => {$(
        impl<$($ty: Encode),*> Encode for Object<($($ty),*)> {
            #[inline]
            fn encode<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                let Self(keys, values) = self;
                let mut object = out.serialize_map(Some(0 $(+ usize::from(!values.$index.is_absent()))*))?;
                $(if !values.$index.is_absent() {
                    object.serialize_entry(keys[$index], &Json(&values.$index))?;
                })*
                object.end()
            }
        }

        impl<$($ty: Decode),*> Tuple for ($($ty),*) {
            fn gather<'de, M: MapAccess<'de>>(keys: Keys, mut object: M) -> Result<Self, M::Error> {
                let mut values = ($(None::<$ty>),*);
                while let Some(index) = object.next_key_seed(Key(keys))? {
                    match index {
                        $($index if values.$index.is_none() => values.$index = Some(value(&mut object)?),)*
                        _ => return Err(repeated_key(keys[index])),
                    }
                }
                Ok(($(values.$index.or_else($ty::absent).ok_or_else(|| missing_key(keys[$index]))?),*))
            }
        }
    )*};
}

tuples! {
    (0 A, 1 B)
    (0 A, 1 B, 2 C)
    (0 A, 1 B, 2 C, 3 D)
    (0 A, 1 B, 2 C, 3 D, 4 E)
    (0 A, 1 B, 2 C, 3 D, 4 E, 5 F)
    (0 A, 1 B, 2 C, 3 D, 4 E, 5 F, 6 G, 7 H)
}

/// Makes a struct an object: each field with its key, and any wrapper that it is read through.
macro_rules! record {
    ($name:ident { $($key:literal: $field:ident $(as $wrapper:ident)?),* $(,)? }) => {
        impl Encode for $name {
            fn encode<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                let Self { $($field),* } = self;
                Object(&[$($key),*], ($($field),*)).encode(out)
            }
        }

        impl Decode for $name {
            fn decode<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                let ($($field),*) = input.deserialize_map(fields(&[$($key),*]))?;
                $($(let $wrapper($field) = $field;)?)*
                Ok(Self { $($field),* })
            }
        }
    };
}

pub(super) use record;

/// The value of the key that was just read.
#[inline]
pub(super) fn value<'de, T: Decode, M: MapAccess<'de>>(object: &mut M) -> Result<T, M::Error> {
    object.next_value().map(|Json(value)| value)
}

/// Writes a choice: an object whose one key tells what its value is.
#[inline]
pub(super) fn chosen<S: Serializer>(out: S, key: &str, value: impl Encode) -> Result<S::Ok, S::Error> {
    let mut object = out.serialize_map(Some(1))?;
    object.serialize_entry(key, &Json(value))?;
    object.end()
}

/// The reader of a choice. It is a value, so that it can carry a depth or a place for what it reads.
pub(super) trait Choice {
    type Value;
    const WHAT: &'static str;
    const KEYS: Keys;

    /// Reads the value of `key`, which is one of `KEYS`.
    fn choose<'de, M: MapAccess<'de>>(self, key: &str, object: &mut M) -> Result<Self::Value, M::Error>;
}

/// Lends serde's traits to a [`Choice`].
pub(super) struct OneKey<C>(pub C);

impl<'de, C: Choice> DeserializeSeed<'de> for OneKey<C> {
    type Value = C::Value;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<C::Value, D::Error> {
        input.deserialize_map(self)
    }
}

impl<'de, C: Choice> Visitor<'de> for OneKey<C> {
    type Value = C::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, which is an object with one key", C::WHAT)
    }

    #[inline]
    fn visit_map<M: MapAccess<'de>>(self, mut object: M) -> Result<C::Value, M::Error> {
        let Some(index) = object.next_key_seed(Key(C::KEYS))? else { return Err(not_one_key(C::WHAT, C::KEYS)) };
        let value = self.0.choose(C::KEYS[index], &mut object)?;
        match object.next_key::<serde::de::IgnoredAny>()? {
            None => Ok(value),
            Some(_) => Err(not_one_key(C::WHAT, C::KEYS)),
        }
    }
}

#[cold]
fn not_one_key<E: Error>(what: &str, keys: Keys) -> E {
    E::custom(format_args!("{what} must have exactly one key: {}", one_of(keys)))
}

/// Implements [`Decode`] for a choice, from its keys and the expressions that read their values.
macro_rules! choice {
    ($name:ty, $what:literal, |$object:ident| { $($key:literal => $read:expr),* $(,)? }) => {
        impl Choice for std::marker::PhantomData<$name> {
            type Value = $name;
            const WHAT: &'static str = $what;
            const KEYS: Keys = &[$($key),*];

            fn choose<'de, M: MapAccess<'de>>(self, key: &str, $object: &mut M) -> Result<$name, M::Error> {
                Ok(match key {
                    $($key => $read,)*
                    _ => unreachable!("the key is one of `KEYS`"),
                })
            }
        }

        impl Decode for $name {
            fn decode<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                input.deserialize_map(OneKey(std::marker::PhantomData::<Self>))
            }
        }
    };
}

pub(super) use choice;
