//! The memory that an instruction reads and writes.

use super::*;
use crate::tree::{Address, StateSpace};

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
    /// How many bytes one thread touches, if the instruction's text tells.
    pub bytes: Option<u32>,
}

impl<'a> View<'a> {
    /// What it does to memory, one address after another. Textures and surfaces do not count, nor
    /// does an address that is only a hint.
    pub fn memory_accesses(self) -> impl Iterator<Item = MemoryAccess<'a>> {
        let mut from = 0;
        std::iter::from_fn(move || {
            self.slots().enumerate().skip(from).find_map(|(index, (_, operand))| {
                let Some(OperandRef::Address(address)) = operand else { return None };
                from = index + 1;
                self.access(index, address)
            })
        })
    }

    fn access(&self, index: usize, address: &'a Address) -> Option<MemoryAccess<'a>> {
        let facts = self.facts();
        let (mut stated, mut bytes, mut spaces) = (None, None, None);
        let default = (index > 0, index == 0);
        for property in facts.properties(&self.mnemonic.form.operands[index], None) {
            match property {
                Property::Is(Trait::Load) => stated.get_or_insert((false, false)).0 = true,
                Property::Is(Trait::Store) => stated.get_or_insert((false, false)).1 = true,
                Property::IsNot(Trait::Load) => stated.get_or_insert(default).0 = false,
                Property::IsNot(Trait::Store) => stated.get_or_insert(default).1 = false,
                Property::Is(Trait::Handle) => return None,
                Property::Bytes(amount) => bytes = Some(Some(facts.amount(amount)).filter(|&bytes| bytes > 0)),
                Property::BytesIn(name) => bytes = Some(self.constant(name)),
                Property::Space(names) => spaces = Some(*names),
                _ => {}
            }
        }
        let (loads, stores) = stated.unwrap_or(default);
        (loads || stores).then(|| MemoryAccess {
            address,
            space: spaces.map_or_else(|| self.default_space(index), |names| self.stated_space(names)),
            loads,
            stores,
            bytes: bytes.unwrap_or_else(|| self.default_bytes()),
        })
    }

    /// The value of the operand `name`, if it is a constant that could be a size.
    #[doc(hidden)]
    pub fn constant(&self, name: &str) -> Option<u32> {
        let (_, operand) = self.slots().find(|(slot, _)| slot.name == name)?;
        operand?.values().first()?.value()?.as_integer()?.try_into().ok()
    }

    fn default_bytes(&self) -> Option<u32> {
        let bits = self.mnemonic.types().next()?.bits()?;
        Some((bits * self.mnemonic.vector_length().unwrap_or(1)).div_ceil(8))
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

impl Form {
    pub(super) fn addresses_before(&self, index: usize) -> usize {
        self.operands[..index].iter().filter(|slot| matches!(slot.shape, Shape::Address { .. })).count()
    }
}
