//! What is known of the integer in a register.

use ptx_instructions::analysis::InstructionId;

use super::{Kind, Space};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Value {
    /// No write has been seen yet.
    Unset,
    /// An integer that is no address.
    Number(Number),
    Pointer(Pointer),
    /// Anything, also an address.
    Unknown,
}

/// An integer of which the lowest bits are known, or all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Number {
    value: i32,
    known: u8,
}

/// An address whose state space is certain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pointer {
    /// Where the memory is.
    pub space: Space,
    /// Whether it is a generic address of that memory, and not one within the state space.
    pub is_generic: bool,
    /// The index of the variable that it starts from, among those of the [`Pointers`](super::Pointers).
    pub variable: Option<u32>,
    /// The bytes from the start of the variable.
    pub offset: Number,
    /// The instruction that took or converted the address.
    pub source: InstructionId,
}

impl Number {
    const EXACT: u8 = u8::MAX;
    /// Registers can be this narrow, so no more bits are kept of a number that is not exact.
    const MOST_BITS: u32 = 8;
    pub const ANY: Self = Self { value: 0, known: 0 };

    pub fn new(value: i64) -> Self {
        // A register of 32 bits may take a large number for a negative one, so it counts as not exact.
        i32::try_from(value).map_or(Self::with_bits(value, Self::MOST_BITS), |value| Self { value, known: Self::EXACT })
    }

    fn with_bits(value: i64, known: u32) -> Self {
        let known = known.min(Self::MOST_BITS);
        Self { value: (value & ((1 << known) - 1)) as i32, known: known as u8 }
    }

    pub fn exact(self) -> Option<i64> {
        (self.known == Self::EXACT).then_some(self.value.into())
    }

    /// What it leaves when divided by a power of two, as far as the known bits tell.
    pub fn remainder(self, divisor: u64) -> u64 {
        self.value as u64 % divisor
    }

    fn bits(self) -> u32 {
        self.known.into()
    }

    fn zeros(self) -> u32 {
        self.value.trailing_zeros().min(self.bits())
    }

    fn combine(self, other: Self, known: u32, operation: fn(i64, i64) -> i64) -> Self {
        let value = operation(self.value.into(), other.value.into());
        if self.exact().and(other.exact()).is_some() { Self::new(value) } else { Self::with_bits(value, known) }
    }

    pub fn plus(self, other: Self) -> Self {
        self.combine(other, self.bits().min(other.bits()), |a, b| a + b)
    }

    fn minus(self, other: Self) -> Self {
        self.combine(other, self.bits().min(other.bits()), |a, b| a - b)
    }

    fn times(self, other: Self) -> Self {
        let (a, b) = (self.unsigned(), other.unsigned());
        a.combine(b, (a.bits() + b.zeros()).min(b.bits() + a.zeros()), |a, b| a * b)
    }

    /// A negative number becomes another if it is widened without its sign.
    fn unsigned(self) -> Self {
        if self.value < 0 { self.low_bits() } else { self }
    }

    fn low_bits(self) -> Self {
        Self::with_bits(self.value.into(), self.bits())
    }

    fn join(self, other: Self) -> Self {
        let same = (self.value ^ other.value).trailing_zeros().min(self.bits()).min(other.bits());
        if self == other { self } else { Self::with_bits(self.value.into(), same) }
    }
}

impl Value {
    /// What is true of both.
    pub fn join(self, other: Self) -> Self {
        match (self, other) {
            (Self::Unset, value) | (value, Self::Unset) => value,
            (Self::Number(a), Self::Number(b)) => Self::Number(a.join(b)),
            (Self::Pointer(a), Self::Pointer(b)) if (a.space, a.is_generic) == (b.space, b.is_generic) => {
                let offset = if a.variable == b.variable { a.offset.join(b.offset) } else { Number::ANY };
                Self::Pointer(Pointer { variable: a.variable.filter(|_| a.variable == b.variable), offset, ..a })
            }
            _ => Self::Unknown,
        }
    }

    /// The result of the instruction `source`, which has `bits` where an address has `address_bits`.
    pub fn compute(kind: Kind, bits: u32, address_bits: u32, source: InstructionId, [a, b, c]: [Self; 3]) -> Self {
        // What is too narrow to be a generic address is taken for an index.
        let index =
            |value: Self| if value == Self::Unknown && bits < address_bits { Self::Number(Number::ANY) } else { value };
        let number = |value: Self| if let Self::Number(number) = value { number } else { Number::ANY };
        let pointer = |space, is_generic, (variable, offset)| {
            Self::Pointer(Pointer { space, is_generic, variable, offset, source })
        };
        let result = match (kind, a, b) {
            (Kind::Copy, ..) => a,
            (Kind::Select, ..) => a.join(b),
            _ if [a, b, c].contains(&Self::Unset) => Self::Unset,
            (Kind::Add, ..) => index(a).plus(index(b)),
            (Kind::MultiplyAdd, ..) => Self::Number(number(a).times(number(b))).plus(index(c)),
            (Kind::Multiply, ..) => Self::Number(number(a).times(number(b))),
            (Kind::ShiftLeft, ..) if let Some(count @ 0..31) = number(b).exact() => {
                Self::Number(number(a).times(Number::new(1 << count)))
            }
            (Kind::Subtract, Self::Number(a), Self::Number(b)) => Self::Number(a.minus(b)),
            (Kind::Subtract, Self::Pointer(a), Self::Number(b)) => {
                Self::Pointer(Pointer { offset: a.offset.minus(b), ..a })
            }
            // Only a mask that keeps the high bits leaves an address.
            (Kind::And, Self::Pointer(a), Self::Number(mask)) if mask.exact().is_some_and(|mask| mask < 0) => {
                a.anywhere()
            }
            (Kind::OrXor, Self::Pointer(a), Self::Number(_)) | (Kind::OrXor, Self::Number(_), Self::Pointer(a)) => {
                a.anywhere()
            }
            (Kind::And | Kind::OrXor, Self::Number(_), Self::Number(_)) => Self::Number(Number::ANY),
            (Kind::Convert(32..), Self::Number(a), _) => Self::Number(a.unsigned()),
            // The low half of a generic address does serve as an address in its state space.
            (Kind::Convert(32..), Self::Pointer(a), _) if !a.is_generic && a.space != Space::Global => Self::Pointer(a),
            (Kind::Convert(from), ..) if u32::from(from) < address_bits => Self::Number(Number::ANY),
            (Kind::ToGeneric(space), Self::Pointer(a), _) if a.space == space && !a.is_generic => {
                pointer(space, true, (a.variable, a.offset))
            }
            (Kind::FromGeneric(space), Self::Pointer(a), _) if a.space == space && a.is_generic => {
                pointer(space, false, (a.variable, a.offset))
            }
            (Kind::ToGeneric(_) | Kind::FromGeneric(_), Self::Pointer(_), _) => Self::Unknown,
            (Kind::ToGeneric(space), ..) => pointer(space, true, (None, Number::ANY)),
            (Kind::FromGeneric(space), ..) => pointer(space, false, (None, Number::ANY)),
            _ => Self::Unknown,
        };
        if bits < 32 { Self::Unknown } else { result }
    }

    fn plus(self, other: Self) -> Self {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => Self::Number(a.plus(b)),
            (Self::Pointer(a), Self::Number(b)) | (Self::Number(b), Self::Pointer(a)) => {
                Self::Pointer(Pointer { offset: a.offset.plus(b), ..a })
            }
            _ => Self::Unknown,
        }
    }
}

impl Pointer {
    fn anywhere(self) -> Value {
        Value::Pointer(Self { offset: Number::ANY, ..self })
    }
}
