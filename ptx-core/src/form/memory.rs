//! The memory that an instruction reads and writes.

use super::*;
use crate::tree::{Address, Operand, StateSpace};

/// A load, a store or both, at one address of an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MemoryAccess<'a> {
    /// Where it starts.
    pub address: &'a Address,
    /// The state space; nothing for a generic address.
    pub space: Option<StateSpace>,
    /// Whether the memory is read.
    pub loads: bool,
    /// Whether the memory is written.
    pub stores: bool,
    /// How many bytes one thread touches, if the instruction's text tells. Where a warp moves
    /// whole rows together, as with `ldmatrix`, it is the thread's share.
    pub bytes: Option<u32>,
}

impl<'a> View<'a> {
    /// What it does to memory, one address after another. Memory behind a texture, a surface or a
    /// tensor map does not count, nor does an address that is only a hint.
    pub fn memory_accesses(self) -> impl Iterator<Item = MemoryAccess<'a>> {
        self.clone().indexed_operands().filter_map(move |(index, operand)| match operand {
            OperandRef::Address(address) => self.access(index, address),
            _ => None,
        })
    }

    fn access(&self, index: usize, address: &'a Address) -> Option<MemoryAccess<'a>> {
        let facts = self.facts();
        let (loads, stores) = facts.direction(index)?;
        let mut access =
            MemoryAccess { address, space: self.default_space(index), loads, stores, bytes: self.default_bytes() };
        for property in facts.documented_properties(&self.mnemonic.form.operands[index]) {
            match property {
                Property::Bytes(amount) => access.bytes = Some(facts.amount(amount)),
                Property::BytesIn(name) => access.bytes = self.constant(name),
                Property::BytesUnknown => access.bytes = None,
                Property::Space(names) => access.space = self.stated_space(names),
                _ => {}
            }
        }
        Some(access)
    }

    /// The value of the operand `name`, if it is a constant that could be a size.
    #[doc(hidden)]
    pub fn constant(&self, name: &str) -> Option<u32> {
        let (_, operand) = self.slots().find(|(slot, _)| slot.name == name)?;
        operand?.values().first()?.value()?.as_integer()?.try_into().ok()
    }

    fn default_bytes(&self) -> Option<u32> {
        let bits = self.mnemonic.types().next()?.bits()?;
        Some(
            bits.saturating_mul(self.mnemonic.vector_length().or_else(|| self.braced_length()).unwrap_or(1))
                .div_ceil(8),
        )
    }

    /// How many values of the instruction's own type stand in braces. `st.async` stores them all, even with no `.v2`.
    fn braced_length(&self) -> Option<u32> {
        self.clone().indexed_operands().find_map(|(index, operand)| match operand {
            OperandRef::Value(Operand::Vector(elements))
                if self.facts().documented(index).types.first()?.from_modifier =>
            {
                elements.len().try_into().ok()
            }
            _ => None,
        })
    }

    fn default_space(&self, index: usize) -> Option<StateSpace> {
        self.mnemonic.state_spaces().nth(self.mnemonic.form.addresses_before(index))
    }

    fn stated_space(&self, names: &[&'static str]) -> Option<StateSpace> {
        let &[name] = names else { return None };
        let text = self.facts().space(name)?;
        match StateSpace::of_modifier(text) {
            Some(space) => self.mnemonic.state_spaces().find(|&own| own == space),
            None => Some(StateSpace::Other(text)),
        }
    }
}

impl Facts {
    /// Whether memory is read, and whether it is written, at the address in slot `index`; nothing if neither.
    pub(super) fn direction(self, index: usize) -> Option<(bool, bool)> {
        let slot = &self.mnemonic.form.operands[index];
        if !matches!(slot.shape, Shape::Address { .. }) || self.presence >> index & 1 == 0 {
            return None;
        }
        let (mut stated, default) = (None, (index > 0, index == 0));
        for property in self.documented_properties(slot) {
            match property {
                Property::Is(Trait::Load) => stated.get_or_insert((false, false)).0 = true,
                Property::Is(Trait::Store) => stated.get_or_insert((false, false)).1 = true,
                Property::IsNot(Trait::Load) => stated.get_or_insert(default).0 = false,
                Property::IsNot(Trait::Store) => stated.get_or_insert(default).1 = false,
                Property::Is(Trait::Handle) => return None,
                _ => {}
            }
        }
        Some(stated.unwrap_or(default)).filter(|&(loads, stores)| loads || stores)
    }
}

impl Form {
    pub(super) fn addresses_before(&self, index: usize) -> usize {
        self.operands[..index].iter().filter(|slot| matches!(slot.shape, Shape::Address { .. })).count()
    }
}
