//! The type of each operand, and the bits of a constant in a type.

use super::typing::untyped;
use super::*;
use crate::tree::{Address, Negatable, Number, Operand, OperandList, ScalarType, TypeClass};

/// How an instruction reads or writes one of its operands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct OperandType {
    /// The type of the value, or of each element of a vector. The register may be wider, as for `ld.u8`.
    ///
    /// There is none for an address, a label, a handle or a part of a call; nor where the register
    /// decides among several types; nor if the block has no `operands` annotation.
    pub ty: Option<ScalarType>,
    /// How many elements it has; nothing for a scalar.
    pub length: Option<u32>,
}

/// An operand with all that its instruction says of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TypedOperand<'a> {
    /// The name of its field in the form's struct.
    pub name: &'static str,
    /// The operand itself.
    pub operand: OperandRef<'a>,
    /// What the instruction does with its registers.
    pub role: Role,
    /// As [`OperandType::ty`].
    pub ty: Option<ScalarType>,
    /// As [`OperandType::length`].
    pub length: Option<u32>,
}

impl TypedOperand<'_> {
    /// The bits that the instruction reads, if the operand is a constant that has a type.
    pub fn bits(&self) -> Option<u64> {
        match self.operand {
            OperandRef::Negatable(Negatable { negated, operand }) => {
                Some(operand.value()?.to_bits(self.ty?)? ^ u64::from(*negated))
            }
            OperandRef::Value(operand) => operand.value()?.to_bits(self.ty?),
            _ => None,
        }
    }
}

impl<'a> View<'a> {
    /// The operands that are there, each with its role and its type.
    pub fn typed_operands(self) -> impl Iterator<Item = TypedOperand<'a>> {
        let facts = self.facts();
        self.indexed_operands().map(move |(index, operand)| {
            let OperandType { ty, length } = facts.operand_type(index, operand);
            TypedOperand {
                name: facts.mnemonic.form.operands[index].field,
                operand,
                role: facts.role(index),
                ty,
                length,
            }
        })
    }

    /// The type of `operand`, which must be borrowed from this instruction.
    #[track_caller]
    pub fn operand_type(self, operand: OperandRef<'_>) -> OperandType {
        let facts = self.facts();
        let is_it = |own: OperandRef<'_>| std::ptr::eq(own.values(), operand.values());
        let found = self.indexed_operands().find(|&(_, own)| is_it(own));
        let (index, operand) = found.expect("the operand is one of this instruction's own, not a copy or an element");
        facts.operand_type(index, operand)
    }
}

impl Facts {
    fn operand_type(self, index: usize, operand: OperandRef<'_>) -> OperandType {
        let braced = match operand {
            OperandRef::Value(Operand::Vector(elements)) => u32::try_from(elements.len()).ok(),
            OperandRef::Address(_) | OperandRef::List(_) => return OperandType::default(),
            _ => None,
        };
        let expected = self.documented(index);
        if !self.mnemonic.form.section.typed || expected.is(Trait::Handle) || expected.is(Trait::Metadata) {
            return OperandType { ty: None, length: braced };
        }
        let ty = if let [only] = expected.types[..] { Some(only.ty) } else { None };
        match braced {
            Some(length) if expected.is(Trait::Packed) && !expected.lengths.contains(&length) => {
                OperandType { ty: ty.and_then(|ty| Some(untyped(ty.bits()?.checked_div(length)?))), length: braced }
            }
            Some(_) => OperandType { ty, length: braced },
            None if expected.lengths.contains(&0) => OperandType { ty, length: None },
            None => OperandType { ty, length: expected.lengths.first().copied() },
        }
    }
}

impl Number {
    /// The bits that ptxas makes of this constant in an operand of type `ty`; nothing if it takes no such constant.
    ///
    /// An integer is cut to the type's size, and as a predicate is 1 unless it is 0. A 64-bit float is rounded
    /// to `.f32`. An `0f` literal is never converted: in a `.f64` operand its bits are padded with zeros.
    pub fn to_bits(self, ty: ScalarType) -> Option<u64> {
        match (self, ty) {
            (Self::F32(bits), ScalarType::F32 | ScalarType::F64 | ScalarType::B32) => Some(bits.into()),
            (Self::F64(bits), ScalarType::F64 | ScalarType::B64) => Some(bits),
            (Self::F64(bits), ScalarType::F32) => Some(narrowed(bits).into()),
            (_, ScalarType::Pred) => Some((self.as_integer()? != 0).into()),
            _ if matches!(ty.class(), TypeClass::Bits | TypeClass::Unsigned | TypeClass::Signed) => {
                Some(self.as_integer()? as u64 & u64::MAX >> 64_u32.checked_sub(ty.bits()?)?)
            }
            _ => None,
        }
    }
}

/// Rust does not promise the bits of a converted NaN. ptxas keeps its sign and the top of its payload.
fn narrowed(bits: u64) -> u32 {
    match f64::from_bits(bits) {
        value if value.is_nan() => (bits >> 32) as u32 & 1 << 31 | 0x7FC0_0000 | (bits >> 29) as u32 & 0x003F_FFFF,
        value => (value as f32).to_bits(),
    }
}

macro_rules! operand_refs_from {
    ($($ty:ty => $variant:ident),*) => {$(
        impl<'a> From<&'a $ty> for OperandRef<'a> {
            fn from(operand: &'a $ty) -> Self {
                Self::$variant(operand)
            }
        }
    )*};
}

operand_refs_from!(Operand => Value, Address => Address, Negatable => Negatable, OperandList => List);
