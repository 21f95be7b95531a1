//! Which registers and constants suit a type.

use crate::form::Typing;
use crate::tree::{Number, ScalarType, TypeClass};

/// How the size of a register must compare with that of the type.
#[derive(Clone, Copy, PartialEq)]
pub enum Size {
    /// They are equal.
    Same,
    /// The register may be wider.
    AtLeast,
    /// They are not compared.
    Any,
}

impl Typing {
    /// Whether a register declared as `held` will do.
    #[inline]
    pub fn takes(self, held: ScalarType, size: Size) -> bool {
        use TypeClass::*;
        let (wanted_bits, held_bits) = (self.ty.bits(), held.bits());
        let class = self.ty.class();
        let sized = match size {
            Size::Any => true,
            Size::AtLeast if class != Alternate => held_bits >= wanted_bits,
            _ => held_bits == wanted_bits,
        };
        match (class, held.class()) {
            (Predicate, Predicate) => true,
            // Where the type comes from a modifier, ptxas treats a `.f16x2` register as an integer.
            (Predicate, Float) => self.from_modifier && held == ScalarType::F16x2,
            (Predicate | Opaque, _) | (_, Predicate | Opaque) => false,
            (Bits, _) | (_, Bits) | (Unsigned | Signed, Unsigned | Signed) => sized,
            (_, Float) if held == ScalarType::F16x2 && self.is_integer() => {
                sized && (self.from_modifier || size == Size::AtLeast)
            }
            _ => held == self.ty,
        }
    }

    /// Whether it is a float of the size of the integer `held`. A vector of those often passes.
    pub fn has_bits_of(self, held: ScalarType) -> bool {
        let is_integer = matches!(held.class(), TypeClass::Unsigned | TypeClass::Signed);
        is_integer && self.is_wide_float() && self.ty.bits() == held.bits()
    }

    pub fn takes_constant(self, number: Number) -> bool {
        match number {
            Number::Int(_) | Number::UInt(_) => self.takes_address() || self.ty == ScalarType::Pred,
            Number::F32(_) => self.is_wide_float() || self.ty == ScalarType::B32,
            Number::F64(_) => self.is_wide_float() || self.ty == ScalarType::B64,
        }
    }

    /// Whether it is a plain integer or bits, of whatever size.
    pub fn takes_address(self) -> bool {
        matches!(self.ty.class(), TypeClass::Bits | TypeClass::Unsigned | TypeClass::Signed)
    }

    pub fn is_wide_float(self) -> bool {
        matches!(self.ty, ScalarType::F32 | ScalarType::F64)
    }

    /// The type to declare a register with.
    pub fn register_type(self) -> ScalarType {
        match self.ty.bits() {
            Some(bits) if self.ty.class() == TypeClass::Alternate => untyped(bits),
            _ => self.ty,
        }
    }

    fn is_integer(self) -> bool {
        use ScalarType::*;
        self.takes_address() || matches!(self.ty, U16x2 | S16x2 | U8x4 | S8x4)
    }
}

/// The `.b` type of this size.
pub fn untyped(bits: u32) -> ScalarType {
    match bits {
        ..=8 => ScalarType::B8,
        9..=16 => ScalarType::B16,
        17..=32 => ScalarType::B32,
        33..=64 => ScalarType::B64,
        _ => ScalarType::B128,
    }
}
