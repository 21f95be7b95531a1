//! What the macros' expansions name. It is no part of the public interface.

pub use std::any::{Any, TypeId};
pub use std::fmt::{Debug, Display, Formatter, Result as FmtResult};
pub use std::hash::{Hash, Hasher};
pub use std::ops::Deref;
pub use std::str::FromStr;

pub use crate::Diagnostic;
pub use crate::form::equality::{are_equal, hash_instruction};
pub use crate::form::*;
pub use crate::operation::*;
pub use crate::parse::instruction_from_str;
pub use crate::print::display_instruction;
pub use crate::release::*;
pub use crate::tree::{
    Address, Boxed, Features, FunctionKind, Negatable, Operand, OperandList, Statement, Target, TypeClass, Version,
};

pub type Parsed<T> = Result<T, Diagnostic>;
pub type Fields<'a> = Vec<&'a mut dyn Field>;

pub fn fields<const N: usize>(fields: [&mut dyn Field; N]) -> Fields<'_> {
    fields.into()
}

/// The variant that a path starts with, and the rest of the path.
#[inline]
pub fn first_step(path: &[u16]) -> (u16, &[u16]) {
    path.split_first().map_or((0, path), |(&variant, rest)| (variant, rest))
}

#[inline]
pub fn choice_text(code: u8, values: &[&'static str]) -> &'static str {
    values[usize::from(code) - 1]
}

pub fn choice_from_str<T>(text: &str, values: &[&str], at: fn(u8) -> T) -> Parsed<T> {
    let index = values.iter().position(|&value| value == text);
    index.map(|index| at(index as u8 + 1)).ok_or_else(|| crate::tree::not_one_of(text, values))
}

pub fn shared_from_str<T: SharedModifier>(text: &str, values: &[&str]) -> Parsed<T> {
    T::known(text).ok_or_else(|| crate::tree::not_one_of(text, values))
}

/// Makes a double of each `f32` that was given for an operand of the type `.f64`.
#[inline]
pub fn widened<I: InstructionSet>(mut instruction: I) -> I {
    let may_be_single = |operand| matches!(operand, OperandRef::Value(Operand::F32(_) | Operand::Vector(_)));
    if instruction.operands().any(may_be_single) {
        let types = Vec::from_iter(instruction.typed_operands().map(|operand| operand.ty));
        let doubles = instruction.operands_mut().zip(types).filter(|(_, ty)| *ty == Some(crate::tree::ScalarType::F64));
        doubles.flat_map(|(operand, _)| operand.values()).for_each(Operand::widen_floats);
    }
    instruction
}
