//! Choices: objects whose one key tells what their value is.
//!
//! Most are enums that serde derives. Those that nest are read by a [`Choice`], which can carry a
//! depth and allow only some keys. That bounds the recursion, which a derived reader cannot.

use std::fmt;

use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserializer, Serialize, Serializer};

use super::leaf::Word;
use crate::diagnostic::{one_of, quoted};

pub(super) type Keys = &'static [&'static str];

pub(super) const NOT_ONE_KEY: &str = "this object must have exactly one key";

/// Writes a choice.
#[inline]
pub(super) fn chosen<S: Serializer>(out: S, key: &str, value: impl Serialize) -> Result<S::Ok, S::Error> {
    let mut object = out.serialize_map(Some(1))?;
    object.serialize_entry(key, &value)?;
    object.end()
}

/// The reader of a choice.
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
        let value = self.0.choose(key(&mut object, C::KEYS)?, &mut object)?;
        end(object).map(|()| value)
    }
}

fn key<'de, M: MapAccess<'de>>(object: &mut M, keys: Keys) -> Result<&'static str, M::Error> {
    let unknown = |key: &str| format!("unknown key {}: expected {}", quoted(key), one_of(keys));
    let find = |key: &str| Some(keys.iter().copied().find(|&known| known == key).ok_or_else(|| unknown(key)));
    object.next_key_seed(Word("a key", find))?.unwrap_or_else(|| Err(NOT_ONE_KEY.into())).map_err(Error::custom)
}

/// Fails if the object of a choice has a second key.
pub(super) fn end<'de, M: MapAccess<'de>>(mut object: M) -> Result<(), M::Error> {
    object.next_key::<IgnoredAny>()?.map_or(Ok(()), |_| Err(Error::custom(NOT_ONE_KEY)))
}
