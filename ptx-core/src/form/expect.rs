//! What the rules and the defaults together say about one operand.

use smallvec::{SmallVec, smallvec};

use super::*;
use crate::tree::{ScalarType, StateSpace};

/// What an instruction does with the registers in an operand. Those of an address are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// It reads them.
    Read,
    /// It writes them.
    Write,
    /// It reads and writes them, as it does an accumulator.
    Update,
}

impl Role {
    /// Whether the old values matter.
    pub fn reads(self) -> bool {
        self != Self::Write
    }

    /// Whether the registers get new values.
    pub fn writes(self) -> bool {
        self != Self::Read
    }
}

/// All that is known of an operand before it is seen.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Expected {
    pub slot: &'static OperandSlot,
    pub role: Role,
    /// The type of a scalar or of each element. With none, any will do.
    pub types: SmallVec<[Typing; 2]>,
    /// Zero stands for a scalar. With none, any will do.
    pub lengths: SmallVec<[u32; 2]>,
    /// With none, any constant will do.
    pub values: &'static [(i64, i64, i64)],
    /// The operand whose value a constant must not exceed.
    pub limit: Option<&'static str>,
    /// Where the variables that it names may be. With none, anywhere.
    pub spaces: SmallVec<[&'static str; 3]>,
    /// When it must be there, and otherwise must not.
    pub with: Option<&'static Condition>,
    traits: u64,
    /// The traits that a rule has denied, as against those that none has given.
    denied: u64,
}

/// A type that an operand may have.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Typing {
    pub ty: ScalarType,
    /// Whether it comes from a modifier. ptxas is stricter with a type that never changes.
    pub from_modifier: bool,
}

impl Expected {
    #[inline]
    pub fn takes_length(&self, length: u32) -> bool {
        self.lengths.contains(&length) || self.lengths.is_empty()
    }

    #[inline]
    pub fn is(&self, property: Trait) -> bool {
        self.traits >> property as u32 & 1 == 1
    }

    /// Whether the last word on the trait is `!trait`.
    #[inline]
    pub fn denies(&self, property: Trait) -> bool {
        (self.denied & !self.traits) >> property as u32 & 1 == 1
    }

    fn set(&mut self, property: Trait, holds: bool) {
        self.traits = self.traits & !(1 << property as u32) | u64::from(holds) << property as u32;
    }
}

impl Facts {
    /// The role of the operand in the form's slot `index`.
    pub fn role(self, index: usize) -> Role {
        let slots = self.mnemonic.form.operands;
        let slot = &slots[index];
        if matches!(slot.shape, Shape::Address { .. }) {
            return Role::Read;
        }
        let first = index == 0 || (index == 1 && slot.joint == Joint::Pipe);
        let is_callee = || slot.shape != Shape::List && self.mnemonic.form.flow() == Flow::Call;
        let default = if first && slot.shape != Shape::Negatable && !is_callee() { Role::Write } else { Role::Read };
        self.properties(slot, None).fold(default, |role, property| match property {
            Property::Is(Trait::Write) => Role::Write,
            Property::Is(Trait::Update) => Role::Update,
            Property::Is(Trait::Read | Trait::Constant | Trait::Label | Trait::Targets) => Role::Read,
            _ => role,
        })
    }

    /// What may stand in the form's slot `index`.
    pub fn expected(self, index: usize, platform: Option<&Platform<'_>>) -> Expected {
        self.apply(index, self.properties(&self.mnemonic.form.operands[index], platform))
    }

    /// What the reference lets stand in the form's slot `index`, whatever else ptxas takes or refuses.
    pub fn documented(self, index: usize) -> Expected {
        self.apply(index, self.documented_properties(&self.mnemonic.form.operands[index]))
    }

    fn apply(self, index: usize, properties: impl Iterator<Item = &'static Property>) -> Expected {
        let slot = &self.mnemonic.form.operands[index];
        let mut expected = self.default_for(index);
        let mut has_length = matches!(slot.shape, Shape::Vector(_));
        for property in properties {
            match property {
                Property::Type(names) => {
                    expected.types = names.iter().filter_map(|name| self.typing(name)).collect();
                    if !has_length {
                        expected.lengths = smallvec![0];
                    }
                }
                Property::Length(amounts) => {
                    expected.lengths = amounts.iter().map(|amount| self.amount(amount)).collect();
                    has_length = true;
                }
                Property::Values(values) => expected.values = values,
                Property::AtMost(name) => expected.limit = Some(name),
                Property::Space(names) => expected.spaces = self.spaces(names),
                Property::With(condition) => expected.with = Some(condition),
                Property::Quirk | Property::Bytes(_) | Property::BytesIn(_) | Property::BytesUnknown => {}
                Property::Is(property) => expected.set(*property, true),
                Property::IsNot(property) => {
                    expected.set(*property, false);
                    expected.denied |= 1 << *property as u32;
                }
            }
        }
        if expected.is(Trait::Untyped) {
            expected.types.clear();
        }
        if expected.is(Trait::Wide) {
            expected.types.iter_mut().for_each(|typing| typing.ty = doubled(typing.ty));
        }
        expected
    }

    fn default_for(self, index: usize) -> Expected {
        let mnemonic = self.mnemonic;
        let slot = &mnemonic.form.operands[index];
        let (types, lengths, spaces) = (SmallVec::new(), smallvec![0], SmallVec::new());
        let role = self.role(index);
        let mut expected =
            Expected { slot, role, types, lengths, values: &[], limit: None, spaces, with: None, traits: 0, denied: 0 };
        expected.set(Trait::Gaps, role == Role::Write);
        if let Shape::Address { .. } = slot.shape {
            expected.spaces = self.nth_space(index).map_or(GENERIC.into(), |space| smallvec![space]);
            expected.set(Trait::Special, true);
            expected.set(Trait::Store, index == 0);
        } else if slot.shape == Shape::Negatable || slot.joint == Joint::Pipe {
            expected.types.push(Typing { ty: ScalarType::Pred, from_modifier: false });
            expected.set(Trait::Sink, slot.joint == Joint::Pipe);
        } else {
            let is_own = |set: &str| set.strip_prefix('.').and_then(|set| set.strip_suffix("type")) == Some(slot.name);
            let own = mnemonic.form.modifiers.iter().find(|modifier| is_own(modifier.name));
            let first = || Some(Typing { ty: mnemonic.types().next()?, from_modifier: true });
            expected.types.extend(own.and_then(|own| self.typing(own.name)).or_else(first));
            expected.lengths[0] = match slot.shape {
                Shape::Vector(length) => length.into(),
                _ => mnemonic.vector_length().unwrap_or(0),
            };
        }
        expected
    }

    /// The type that an annotation means by `name`: that in a slot, or the type of that name.
    fn typing(self, name: &'static str) -> Option<Typing> {
        let value = self.mnemonic.value(name);
        let is_literal = |slot: &ModifierSlot| slot.name.is_empty() && slot.values == [name];
        let from_modifier = value.is_some() || self.mnemonic.form.modifiers.iter().any(is_literal);
        Some(Typing { ty: self.mnemonic.form.scalar_type(value.unwrap_or(name))?, from_modifier })
    }

    /// The state-space modifier of the address in slot `index`: the nth address has the nth.
    fn nth_space(self, index: usize) -> Option<&'static str> {
        let nth = self.mnemonic.form.addresses_before(index);
        let space = self.mnemonic.state_spaces().nth(nth)?.as_str();
        let twins = self.mnemonic.state_spaces().take(nth).filter(|other| other.as_str() == space).count();
        self.mnemonic.modifiers().filter(|text| text.starts_with(space)).nth(twins)
    }

    /// The state spaces that `space(…)` lists. An empty slot stands for those of a generic address.
    fn spaces(self, names: &'static [&'static str]) -> SmallVec<[&'static str; 3]> {
        names.iter().flat_map(|name| self.space(name).map_or(GENERIC.to_vec(), |space| vec![space])).collect()
    }

    /// The state space that an annotation means by `name`: that of this name, or that in a slot.
    pub(super) fn space(self, name: &'static str) -> Option<&'static str> {
        let mut slots = self.mnemonic.form.section.forms.iter().flat_map(|form| form.modifiers);
        let is_set = StateSpace::of_modifier(name).is_none() && slots.any(|slot| slot.name == name);
        if is_set { self.mnemonic.value(name) } else { Some(name) }
    }
}

/// The state spaces whose variables have a generic address by their name alone.
const GENERIC: [&str; 3] = [".global", ".shared", ".local"];

fn doubled(ty: ScalarType) -> ScalarType {
    use ScalarType::*;
    let ladders = [[B8, B16, B32, B64], [U8, U16, U32, U64], [S8, S16, S32, S64]];
    ladders.iter().flat_map(|ladder| ladder.windows(2)).find(|pair| pair[0] == ty).map_or(ty, |pair| pair[1])
}
