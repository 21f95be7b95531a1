use std::fmt;

/// The exact value of a literal or of a constant expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Number {
    /// A signed integer.
    Int(i64),
    /// An integer with the suffix `U`, or one too large to be signed.
    UInt(u64),
    /// The bits of an `0f` literal.
    F32(u32),
    /// The bits of an `0d` literal or of a decimal one.
    F64(u64),
}

impl Number {
    /// The 64 bits of an integer, as signed.
    #[inline]
    pub fn as_integer(self) -> Option<i64> {
        match self {
            Self::Int(value) => Some(value),
            Self::UInt(value) => Some(value as i64),
            Self::F32(_) | Self::F64(_) => None,
        }
    }

    /// The value of a float.
    pub fn as_float(self) -> Option<f64> {
        match self {
            Self::F32(bits) => Some(f32::from_bits(bits).into()),
            Self::F64(bits) => Some(f64::from_bits(bits)),
            Self::Int(_) | Self::UInt(_) => None,
        }
    }
}

/// A [`Number`] as the tree stores it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Literal {
    kind: Kind,
    bits: [u8; 8],
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Int,
    UInt,
    F32,
    F64,
}

impl Literal {
    /// The value.
    #[inline]
    pub fn value(self) -> Number {
        let bits = u64::from_le_bytes(self.bits);
        match self.kind {
            Kind::Int => Number::Int(bits as i64),
            Kind::UInt => Number::UInt(bits),
            Kind::F32 => Number::F32(bits as u32),
            Kind::F64 => Number::F64(bits),
        }
    }
}

impl From<Number> for Literal {
    #[inline]
    fn from(number: Number) -> Self {
        let (kind, bits) = match number {
            Number::Int(value) => (Kind::Int, value as u64),
            Number::UInt(value) => (Kind::UInt, value),
            Number::F32(bits) => (Kind::F32, bits.into()),
            Number::F64(bits) => (Kind::F64, bits),
        };
        Self { kind, bits: bits.to_le_bytes() }
    }
}

impl fmt::Debug for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value().fmt(f)
    }
}

macro_rules! numbers_from {
    ($($source:ty => |$value:ident| $number:expr;)*) => {$(
        impl From<$source> for Number {
            #[inline]
            fn from($value: $source) -> Self {
                $number
            }
        }

        impl From<$source> for super::Operand {
            fn from(value: $source) -> Self {
                Number::from(value).into()
            }
        }
    )*};
}

numbers_from! {
    i32 => |value| Self::Int(value.into());
    u32 => |value| Self::Int(value.into());
    i64 => |value| Self::Int(value);
    u64 => |value| i64::try_from(value).map_or(Self::UInt(value), Self::Int);
    f32 => |value| Self::F32(value.to_bits());
    f64 => |value| Self::F64(value.to_bits());
}
