//! How the expansion moves operands into and out of its structs.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::{Codes, InstructionSet, OperandSlot, Shape};
use crate::tree::{Address, Name, Negatable, Operand, OperandList, Statement};

/// The most operands that a form may have.
pub(crate) const MAX_OPERANDS: usize = 16;

/// An operand of any instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OperandRef<'a> {
    /// A register, a constant, a vector or the like.
    Value(&'a Operand),
    /// An address.
    Address(&'a Address),
    /// A predicate that `!` may negate.
    Negatable(&'a Negatable),
    /// The results or the arguments of a call.
    List(&'a OperandList),
}

impl<'a> OperandRef<'a> {
    /// The plain operands in it: itself, an address's base, a predicate or the members of a list.
    #[inline]
    pub fn values(self) -> &'a [Operand] {
        match self {
            Self::Value(operand)
            | Self::Address(Address { base: operand, .. })
            | Self::Negatable(Negatable { operand, .. }) => std::slice::from_ref(operand),
            Self::List(list) => list,
        }
    }

    /// Calls `visit` with each name in it, from left to right.
    pub fn for_each_name(self, visit: &mut impl FnMut(&'a Name)) {
        self.values().iter().for_each(|value| value.for_each_name(visit));
    }
}

impl OperandSlot {
    /// What views find it by: its field, or else its text.
    pub(crate) fn key(&self) -> &'static str {
        if self.field.is_empty() { self.name } else { self.field }
    }

    /// The `_` or the number that the line itself has here, and that no struct holds.
    pub(crate) fn prescribed(&self) -> Option<OperandRef<'static>> {
        static NUMBERS: Mutex<BTreeMap<i64, &Operand>> = Mutex::new(BTreeMap::new());
        Some(OperandRef::Value(match self.shape {
            Shape::Sink if self.group == 0 => &Operand::Sink,
            Shape::Literal(value) if self.group == 0 => {
                let mut numbers = NUMBERS.lock().expect("nothing panics under the lock");
                numbers.entry(value).or_insert_with(|| Box::leak(Box::new(value.into())))
            }
            _ => return None,
        }))
    }
}

/// An operand of any instruction, to be changed.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OperandMut<'a> {
    /// A register, a constant, a vector or the like.
    Value(&'a mut Operand),
    /// An address.
    Address(&'a mut Address),
    /// A predicate that `!` may negate.
    Negatable(&'a mut Negatable),
    /// The results or the arguments of a call.
    List(&'a mut OperandList),
}

impl<'a> OperandMut<'a> {
    /// The plain operands in it: itself, an address's base, a predicate or the members of a list.
    pub fn values(self) -> &'a mut [Operand] {
        match self {
            Self::Value(operand)
            | Self::Address(Address { base: operand, .. })
            | Self::Negatable(Negatable { operand, .. }) => std::slice::from_mut(operand),
            Self::List(list) => list,
        }
    }
}

/// The type of an operand field.
#[doc(hidden)]
pub trait Field {
    fn get(&self) -> Option<OperandRef<'_>>;
    fn get_mut(&mut self) -> Option<OperandMut<'_>>;
    fn take(parts: &mut Parts<'_>, field: usize) -> Self
    where
        Self: Sized;
}

macro_rules! fields {
    ($($ty:ty => $variant:ident, $take:expr;)*) => {$(
        impl Field for $ty {
            #[inline]
            fn get(&self) -> Option<OperandRef<'_>> {
                Some(OperandRef::$variant(self))
            }

            fn get_mut(&mut self) -> Option<OperandMut<'_>> {
                Some(OperandMut::$variant(self))
            }

            #[inline]
            fn take(parts: &mut Parts<'_>, field: usize) -> Self {
                $take(parts.values, usize::from(parts.plan.sources[field % MAX_OPERANDS]))
            }
        }
    )*};
}

fields! {
    Operand => Value, Values::take;
    Address => Address, Values::take_address;
    Negatable => Negatable, Values::take_negatable;
    OperandList => List, Values::take_list;
}

impl<T: Field> Field for Option<T> {
    #[inline]
    fn get(&self) -> Option<OperandRef<'_>> {
        self.as_ref()?.get()
    }

    fn get_mut(&mut self) -> Option<OperandMut<'_>> {
        self.as_mut()?.get_mut()
    }

    #[inline]
    fn take(parts: &mut Parts<'_>, field: usize) -> Self {
        if parts.plan.sources[field % MAX_OPERANDS] == Plan::ABSENT { None } else { Some(T::take(parts, field)) }
    }
}

/// How to build an instruction from the operands that were read.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    /// The variants that lead to the form's struct.
    pub path: Box<[u16]>,
    pub codes: Codes,
    /// For each operand field, its index among the operands that were read.
    pub sources: [u8; MAX_OPERANDS],
}

impl Plan {
    pub const ABSENT: u8 = u8::MAX;
}

/// The operands of the statement being read.
#[derive(Default)]
pub(crate) struct Values {
    pub operands: [Operand; MAX_OPERANDS],
    /// For each operand that is an address, the rest of it.
    pub suffixes: [AddressSuffix; MAX_OPERANDS],
}

/// What follows the base of an address.
#[derive(Clone, Copy, Default)]
pub(crate) struct AddressSuffix {
    pub offset: i64,
    pub shows_zero: bool,
    pub unified: bool,
}

impl AddressSuffix {
    #[inline]
    pub fn with_offset(offset: i64) -> Self {
        Self { offset, shows_zero: offset == 0, unified: false }
    }
}

impl Values {
    #[inline]
    fn take(&mut self, index: usize) -> Operand {
        std::mem::take(&mut self.operands[index % MAX_OPERANDS])
    }

    #[inline]
    pub fn take_address(&mut self, index: usize) -> Address {
        let AddressSuffix { offset, shows_zero, unified } = self.suffixes[index % MAX_OPERANDS];
        let mut address = Address::new(self.take(index), offset);
        (address.shows_zero, address.unified) = (shows_zero, unified);
        address
    }

    /// Makes an address of an operand that was written without brackets.
    #[cold]
    pub fn read_as_address(&mut self, index: usize) {
        self.suffixes[index] = AddressSuffix::default();
        if let Operand::Offset(sum) = &self.operands[index] {
            self.suffixes[index].offset = sum.offset;
            self.operands[index] = (&sum.name).into();
        }
    }

    fn take_negatable(&mut self, index: usize) -> Negatable {
        self.take(index).into()
    }

    fn take_list(&mut self, index: usize) -> OperandList {
        match self.take(index) {
            Operand::Vector(list) => list,
            other => [other].into(),
        }
    }
}

/// What the expansion builds a struct from.
#[doc(hidden)]
pub struct Parts<'a> {
    pub(crate) plan: &'a Plan,
    pub(crate) values: &'a mut Values,
}

impl Parts<'_> {
    #[inline(always)]
    pub(crate) fn build<I: InstructionSet>(mut self) -> I {
        I::build(&self.plan.path, &mut self)
    }

    #[inline(always)]
    pub(crate) fn place<I: InstructionSet>(mut self, slot: &mut Statement<I>) {
        I::place(&self.plan.path, &mut self, slot);
    }

    #[inline]
    pub fn code(&self, field: usize) -> u8 {
        self.plan.codes[field % self.plan.codes.len()]
    }
}
