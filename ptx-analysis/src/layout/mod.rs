//! Sizes, offsets and initial bytes, as ptxas lays them out.

mod initial;
mod kernel;
mod memory;

use ptx_core::tree::{Initializer, ScalarType, Storage, Variable};

pub use initial::{InitialValue, Relocation};
pub use kernel::{KernelParameter, LaunchBounds, Parameters};
pub use memory::Memory;

use crate::names::Binding;

/// The size and the alignment of a variable, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Layout {
    /// Zero for an `.extern` array with no size, and for a texture, sampler or surface. It stops at `u64::MAX`.
    pub size: u64,
    /// That of its elements, unless `.align` asks for more.
    pub align: u64,
}

impl Layout {
    /// The layout of a variable, or of each member of a range. A predicate counts as four bytes.
    pub fn of(storage: &Storage, variable: &Variable) -> Self {
        let inner = variable.dimensions.iter().skip(1).map(|length| length.unwrap_or(0));
        let size = length(variable).into_iter().chain(inner).fold(element_size(storage), u64::saturating_mul);
        Self { size, align: alignment(storage) }
    }

    /// The layout of all the members of a range, or of a single variable.
    pub(crate) fn of_all(storage: &Storage, variable: &Variable) -> Self {
        let one = Self::of(storage, variable);
        let size = match variable.count.unwrap_or(1).checked_sub(1) {
            Some(others) => round_up(one.size, one.align).saturating_mul(others.into()).saturating_add(one.size),
            None => 0,
        };
        Self { size, ..one }
    }

    /// Where it ends, if it takes the first aligned place from `offset` on.
    pub(crate) fn end_from(self, offset: u64) -> u64 {
        round_up(offset, self.align).saturating_add(self.size)
    }
}

impl Binding<'_> {
    /// The size and the alignment of a declared register, variable or parameter; nothing if its type is unknown.
    pub fn layout(&self) -> Option<Layout> {
        let is_known = |(storage, _): &(&Storage, _)| storage.ty.bits().is_some() || is_handle(storage);
        self.declaration.variable().filter(is_known).map(|(storage, variable)| Layout::of(storage, variable))
    }
}

fn round_up(offset: u64, align: u64) -> u64 {
    offset.checked_next_multiple_of(align).unwrap_or(u64::MAX)
}

/// The bytes in one element of an array, or in a variable that is no array.
pub(crate) fn element_size(storage: &Storage) -> u64 {
    let bits = if storage.ty == ScalarType::Pred { 32 } else { storage.ty.bits().unwrap_or(0) };
    u64::from(bits / 8) * u64::from(storage.vector.unwrap_or(1))
}

pub(crate) fn alignment(storage: &Storage) -> u64 {
    element_size(storage).max(storage.align.unwrap_or(1).into()).max(1)
}

pub(crate) fn is_handle(storage: &Storage) -> bool {
    matches!(storage.ty, ScalarType::TexRef | ScalarType::SamplerRef | ScalarType::SurfRef)
}

/// Whether `variable` is an array written with `[]`, or with `[0]`, which ptxas takes for the same.
pub(crate) fn is_unsized(variable: &Variable) -> bool {
    matches!(variable.dimensions.first(), Some(None | Some(0)))
}

/// The first dimension of an array, which its initial value gives if the declaration does not.
pub(crate) fn length(variable: &Variable) -> Option<u64> {
    match &variable.initializer {
        Some(value) if is_unsized(variable) => Some(list_length(value).unwrap_or(1)),
        _ => variable.dimensions.first().map(|length| length.unwrap_or(0)),
    }
}

/// How many values stand in the outermost braces, if there are any.
pub(crate) fn list_length(value: &Initializer) -> Option<u64> {
    match value {
        Initializer::List(values) => Some(values.len() as u64),
        Initializer::Bytes(bytes) => Some(bytes.len() as u64),
        _ => None,
    }
}
