use std::fmt;

use super::{Print, Printer};
use crate::InstructionSet;
use crate::form::{Joint, Mnemonic, OperandRef, Shape, View};
use crate::tree::{Guard, Guarded};

/// `Display` of the structs and enums of instructions.
pub fn display_instruction(instruction: &impl InstructionSet, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    super::display(&instruction.view(), f)
}

impl Print for Mnemonic {
    #[inline]
    fn print(&self, out: &mut Printer<'_>) {
        out.put(self.form.opcode);
        for value in self.slots().filter_map(|(_, value)| value) {
            out.put(value);
        }
    }
}

impl Print for View<'_> {
    fn print(&self, out: &mut Printer<'_>) {
        out.put(&self.mnemonic);
        let mut first = true;
        let mut open = None;
        for (slot, operand) in self.slots() {
            if operand.is_none() && slot.group != 0 {
                continue;
            }
            if let Some(address) = open.take_if(|_| slot.joint != Joint::Inside) {
                out.close_address(address);
            }
            match slot.joint {
                _ if std::mem::take(&mut first) => out.byte(b' '),
                Joint::Pipe => out.byte(b'|'),
                _ => out.put(", "),
            };
            match (operand, slot.shape) {
                (Some(OperandRef::Address(address)), _) => out.open_address(open.insert(address)),
                (Some(operand), _) => operand.print(out),
                (None, Shape::Literal(value)) => value.print(out),
                (None, _) => "_".print(out),
            }
        }
        if let Some(address) = open {
            out.close_address(address);
        }
        out.byte(b';');
    }
}

impl Print for Guard {
    fn print(&self, out: &mut Printer<'_>) {
        out.put(if self.negated { "@!" } else { "@" }).put(&self.predicate);
    }
}

impl<I: InstructionSet> Print for Guarded<I> {
    #[inline]
    fn print(&self, out: &mut Printer<'_>) {
        out.optional("", &self.guard, " ").put(&self.instruction.view());
    }
}
