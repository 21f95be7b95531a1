//! Builds an instruction whose form was found earlier, as `ptx!` finds it at compile time.

use crate::InstructionSet;
use crate::form::{AddressSuffix, Codes, MAX_OPERANDS, Mnemonic, Parts, Plan, Values};
use crate::tree::{Address, Operand};

/// The variants that lead to the form of `mnemonic` in the set `I`, and the values of its modifiers.
pub fn locate<I: InstructionSet>(mnemonic: Mnemonic) -> (Vec<u16>, Codes) {
    let mut found = Vec::new();
    I::SET.walk(mnemonic.opcode().split('.').next(), &mut Vec::new(), &mut |form, path| {
        if std::ptr::eq(form, mnemonic.form) {
            found = path.to_vec();
        }
    });
    (found, mnemonic.codes)
}

/// Takes the operands of an instruction field by field, and then builds it.
pub struct Assembler {
    plan: Plan,
    values: Values,
}

impl Default for Assembler {
    fn default() -> Self {
        let plan = Plan { path: Box::default(), codes: Codes::default(), sources: [Plan::ABSENT; MAX_OPERANDS] };
        Self { plan, values: Values::default() }
    }
}

impl Assembler {
    /// Starts an instruction, from what [`locate`] gave.
    #[inline]
    pub fn start(&mut self, path: impl ExactSizeIterator<Item = u16>, codes: Codes) {
        if self.plan.path.len() == path.len() {
            self.plan.path.iter_mut().zip(path).for_each(|(old, new)| *old = new);
        } else {
            self.plan.path = path.collect();
        }
        (self.plan.codes, self.plan.sources) = (codes, [Plan::ABSENT; MAX_OPERANDS]);
    }

    /// Fills a field. A list is given as a vector.
    #[inline]
    pub fn operand(&mut self, field: u8, operand: Operand) {
        self.plan.sources[usize::from(field)] = field;
        self.values.operands[usize::from(field)] = operand;
    }

    /// Fills a field that is an address.
    #[inline]
    pub fn address(&mut self, field: u8, address: Address) {
        let Address { shows_zero, unified, .. } = address;
        self.values.suffixes[usize::from(field)] = AddressSuffix { offset: address.offset(), shows_zero, unified };
        self.operand(field, address.base);
    }

    /// The instruction.
    #[inline]
    pub fn finish<I: InstructionSet>(&mut self) -> I {
        Parts { plan: &self.plan, values: &mut self.values }.build()
    }
}
