//! 64-bit integers are written as strings, since readers that hold every number in a double would round them.
//!
//! A field takes `#[serde(with = "wide")]`; its integers may be inside options and vectors.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::leaf::{Word, decimal};

/// One such integer.
#[derive(Clone, Copy)]
pub(super) struct Wide<T>(pub T);

pub(super) trait Integers: Sized {
    type Written: Serialize + for<'de> Deserialize<'de>;

    fn written(&self) -> Self::Written;
    fn from_written(written: Self::Written) -> Self;
}

pub(super) fn serialize<T: Integers, S: Serializer>(integers: &T, out: S) -> Result<S::Ok, S::Error> {
    integers.written().serialize(out)
}

pub(super) fn deserialize<'de, T: Integers, D: Deserializer<'de>>(input: D) -> Result<T, D::Error> {
    Deserialize::deserialize(input).map(T::from_written)
}

macro_rules! integers {
    ($($integer:ty: $what:literal),*) => {$(
        impl Serialize for Wide<$integer> {
            #[inline]
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                out.serialize_str(itoa::Buffer::new().format(self.0))
            }
        }

        impl<'de> Deserialize<'de> for Wide<$integer> {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                input.deserialize_str(Word($what, decimal)).map(Self)
            }
        }

        impl Integers for $integer {
            type Written = Wide<Self>;

            fn written(&self) -> Wide<Self> {
                Wide(*self)
            }

            fn from_written(written: Wide<Self>) -> Self {
                written.0
            }
        }
    )*};
}

integers!(u64: "an unsigned 64-bit integer in decimal", i64: "a signed 64-bit integer in decimal");

impl<T: Integers> Integers for Option<T> {
    type Written = Option<T::Written>;

    fn written(&self) -> Self::Written {
        self.as_ref().map(T::written)
    }

    fn from_written(written: Self::Written) -> Self {
        written.map(T::from_written)
    }
}

impl<T: Integers> Integers for Vec<T> {
    type Written = Vec<T::Written>;

    fn written(&self) -> Self::Written {
        self.iter().map(T::written).collect()
    }

    fn from_written(written: Self::Written) -> Self {
        written.into_iter().map(T::from_written).collect()
    }
}
