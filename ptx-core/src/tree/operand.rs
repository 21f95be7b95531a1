use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;

use super::{Boxed, Expr, Name, Number, Packed};

/// An operand of an instruction.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Operand {
    /// A register, a special register, a variable, a label or a function: `%r1`.
    Name(Name),
    /// A signed integer: `-1`. For a number of any kind, use [`literal`](Self::literal) or [`value`](Self::value).
    Int(Packed<i64>),
    /// An integer with the suffix `U`, or one too large to be signed.
    UInt(Packed<u64>),
    /// The bits of an `0f` literal.
    F32(Packed<u32>),
    /// The bits of an `0d` literal or of a decimal one.
    F64(Packed<u64>),
    /// `_`, which discards a result.
    #[default]
    Sink,
    /// `{%r1, %r2}`
    Vector(OperandList),
    /// `%tid.x`, `%r1.b0`
    Selection(Boxed<Selection>),
    /// `table+4`
    Offset(Boxed<Offset>),
    /// `table[%r1+1]`
    Element(Boxed<Element>),
    /// `!%p1`
    Not(Boxed<Operand>),
    /// `-%r1`
    Minus(Boxed<Operand>),
    /// `WARP_SZ * 2`
    Expr(Boxed<Expr>),
}

/// A pattern for a literal or a constant expression.
#[doc(hidden)]
#[macro_export]
macro_rules! __constant {
    () => {
        Operand::Int(_) | Operand::UInt(_) | Operand::F32(_) | Operand::F64(_) | Operand::Expr(_)
    };
}

pub(crate) use __constant as constant;

impl Operand {
    /// A vector of these elements.
    pub fn vector<T: Into<Operand>>(elements: impl IntoIterator<Item = T>) -> Self {
        Self::Vector(elements.into_iter().collect())
    }

    /// The name, if the operand is nothing but one.
    #[inline]
    pub fn as_name(&self) -> Option<&Name> {
        match self {
            Self::Name(name) => Some(name),
            _ => None,
        }
    }

    /// The number, if the operand is nothing but one.
    #[inline]
    pub fn literal(&self) -> Option<Number> {
        Some(match *self {
            Self::Int(value) => Number::Int(value.0),
            Self::UInt(value) => Number::UInt(value.0),
            Self::F32(bits) => Number::F32(bits.0),
            Self::F64(bits) => Number::F64(bits.0),
            _ => return None,
        })
    }

    /// The value of a literal, or of a constant expression that has one.
    #[inline]
    pub fn value(&self) -> Option<Number> {
        match self {
            Self::Expr(expr) => expr.evaluate().ok(),
            _ => self.literal(),
        }
    }

    /// Turns each `0f` literal into the `0d` literal of the same number. Where ptxas wants a double,
    /// it does not convert a `0f` literal, but takes its bits for the low half.
    #[doc(hidden)]
    pub fn widen_floats(&mut self) {
        match self {
            Self::F32(bits) => *self = f64::from(f32::from_bits(bits.get())).into(),
            Self::Vector(elements) => elements.iter_mut().for_each(Self::widen_floats),
            _ => {}
        }
    }

    /// Calls `visit` with each name in the operand, from left to right.
    pub fn for_each_name<'a>(&'a self, visit: &mut impl FnMut(&'a Name)) {
        match self {
            Self::Name(name) => visit(name),
            Self::Vector(elements) => elements.iter().for_each(|element| element.for_each_name(visit)),
            Self::Selection(selection) => visit(&selection.name),
            Self::Offset(offset) => visit(&offset.name),
            Self::Element(element) => {
                visit(&element.array);
                element.index.for_each_name(visit);
            }
            Self::Not(inner) | Self::Minus(inner) => inner.for_each_name(visit),
            constant!() | Self::Sink => {}
        }
    }
}

impl From<Name> for Operand {
    fn from(name: Name) -> Self {
        Self::Name(name)
    }
}

impl From<&Name> for Operand {
    fn from(name: &Name) -> Self {
        Self::Name(name.clone())
    }
}

impl From<&Operand> for Operand {
    fn from(operand: &Operand) -> Self {
        operand.clone()
    }
}

/// A part of a register: an element of a vector, or some of its bytes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Selection {
    /// The register.
    pub name: Name,
    /// The selector, without its dot: `x`, `b0`.
    pub selector: Name,
}

/// A name plus a constant.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Offset {
    /// The variable or register.
    pub name: Name,
    /// The constant.
    pub offset: i64,
}

/// An element of an array.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Element {
    /// The array.
    pub array: Name,
    /// A constant, a register, or a register plus a constant.
    pub index: Operand,
}

/// The operands in the braces of a vector or in the parentheses of a call. It is used as a slice.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OperandList(Boxed<SmallVec<[Operand; 4]>>);

impl OperandList {
    /// Adds an operand at the end.
    #[inline]
    pub fn push(&mut self, operand: impl Into<Operand>) {
        self.0.push(operand.into());
    }
}

impl Default for OperandList {
    #[inline]
    fn default() -> Self {
        Self(Boxed::new(SmallVec::new()))
    }
}

impl Deref for OperandList {
    type Target = [Operand];

    #[inline]
    fn deref(&self) -> &[Operand] {
        &self.0
    }
}

impl DerefMut for OperandList {
    fn deref_mut(&mut self) -> &mut [Operand] {
        &mut self.0
    }
}

impl<T: Into<Operand>> FromIterator<T> for OperandList {
    fn from_iter<I: IntoIterator<Item = T>>(operands: I) -> Self {
        Self(Boxed::new(operands.into_iter().map(Into::into).collect()))
    }
}

impl<T: Into<Operand>, const N: usize> From<[T; N]> for OperandList {
    fn from(operands: [T; N]) -> Self {
        operands.into_iter().collect()
    }
}

/// A place in memory: `[%rd1+4]`, `[table]`, `[8]` or `table[3]`.
///
/// Two addresses are equal if they print the same, so a constant base counts together with the offset.
#[derive(Clone, Debug)]
pub struct Address {
    /// A register or a variable, an absolute address, or an [`Operand::Element`].
    pub base: Operand,
    offset: Packed<i64>,
    /// Whether an offset of zero is written out. Debug builds of `[a+0]` and `[a]` differ.
    pub shows_zero: bool,
    /// Whether `.unified` follows the brackets.
    pub unified: bool,
}

impl Address {
    /// `[base+offset]`
    #[inline]
    pub fn new(base: impl Into<Operand>, offset: i64) -> Self {
        Self { base: base.into(), offset: Packed(offset), shows_zero: false, unified: false }
    }

    /// The bytes added to the base.
    #[inline]
    pub fn offset(&self) -> i64 {
        self.offset.0
    }

    /// Changes the bytes added to the base.
    pub fn set_offset(&mut self, offset: i64) {
        self.offset = Packed(offset);
    }

    /// The address itself, if the base is an integer constant.
    pub fn absolute(&self) -> Option<i64> {
        Some(self.base.value()?.as_integer()?.wrapping_add(self.offset()))
    }

    /// All that shows in its text.
    #[inline]
    fn key(&self) -> (Option<&Operand>, i64, bool, bool) {
        match &self.base {
            base @ Operand::Name(_) => (Some(base), self.offset(), self.shows_zero && self.offset() == 0, self.unified),
            _ if let Some(absolute) = self.absolute() => (None, absolute, false, self.unified),
            base => (Some(base), self.offset(), false, self.unified),
        }
    }
}

impl PartialEq for Address {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Address {}

impl Hash for Address {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

impl<T: Into<Operand>> From<T> for Address {
    fn from(base: T) -> Self {
        Self::new(base, 0)
    }
}

/// A predicate operand that `!` may negate.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Negatable {
    /// Whether `!` stands before it.
    pub negated: bool,
    /// The predicate.
    pub operand: Operand,
}

impl<T: Into<Operand>> From<T> for Negatable {
    #[inline]
    fn from(operand: T) -> Self {
        match operand.into() {
            Operand::Not(operand) => Self { negated: true, operand: operand.into_inner() },
            operand => Self { negated: false, operand },
        }
    }
}

impl std::ops::Not for Negatable {
    type Output = Self;

    fn not(self) -> Self {
        Self { negated: !self.negated, ..self }
    }
}
