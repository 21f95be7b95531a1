//! Instructions are equal if they read back from their text as the same one.
//!
//! Lines overlap, so a built instruction need not have the form that the parser gives its text.

use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::FxBuildHasher;

use super::{InstructionSet, View};
use crate::parse::instruction_from_str;
use crate::tree::Operand;

/// `PartialEq` of the structs and enums of instructions.
pub fn are_equal<I: InstructionSet>(a: &I, b: &I) -> bool {
    let (first, second) = (a.view(), b.view());
    if first == second || !first.may_equal(&second) {
        return first == second;
    }
    let texts = [a, b].map(I::to_string);
    texts[0] == texts[1]
        || matches!(texts.map(|text| instruction_from_str::<I>(&text)), [Ok(a), Ok(b)] if a.view() == b.view())
}

/// `Hash` of the structs and enums of instructions.
pub fn hash_instruction(instruction: &impl InstructionSet, state: &mut impl Hasher) {
    let view = instruction.view();
    (view.mnemonic.opcode(), view.modifier_sum()).hash(state);
    view.values().for_each(|value| value.hash(state));
}

/// What does not depend on the form.
impl View<'_> {
    fn may_equal(&self, other: &Self) -> bool {
        self.mnemonic.opcode() == other.mnemonic.opcode()
            && self.values().eq(other.values())
            && self.modifier_sum() == other.modifier_sum()
    }

    /// Forms print their modifiers in different orders, and may print one that others leave out.
    fn modifier_sum(&self) -> u64 {
        let written = self.mnemonic.modifiers().filter(|text| !self.mnemonic.form.section.implied.contains(text));
        written.map(|text| FxBuildHasher.hash_one(text)).fold(0, u64::wrapping_add)
    }

    /// One form may hold a `!`, a `_` or a number as an operand where another has a flag or nothing.
    fn values(&self) -> impl Iterator<Item = &Operand> {
        let all = self.slots().flat_map(|(slot, operand)| operand.or_else(|| slot.prescribed()).into_iter());
        let values = all.flat_map(|operand| operand.values()).filter(|value| **value != Operand::Sink);
        values.map(|value| if let Operand::Not(inner) = value { &**inner } else { value })
    }
}
