use super::{Operand, Packed};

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

    /// The literal that `-` makes of this one. ptxas takes no sign before an `0f` literal.
    pub(crate) fn negated(self) -> Option<Self> {
        match self {
            Self::F64(bits) => Some(Self::F64(bits ^ 1 << 63)),
            _ => self.as_integer().map(|value| Self::Int(value.wrapping_neg())),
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

impl From<Number> for Operand {
    #[inline]
    fn from(number: Number) -> Self {
        match number {
            Number::Int(value) => Self::Int(Packed(value)),
            Number::UInt(value) => Self::UInt(Packed(value)),
            Number::F32(bits) => Self::F32(Packed(bits)),
            Number::F64(bits) => Self::F64(Packed(bits)),
        }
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

        impl From<$source> for Operand {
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
