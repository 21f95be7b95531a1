//! A function as the checks see it: resolved, with each instruction sorted into a class.

mod class;
mod pointers;
mod undefined;
mod value;

use ptx_instructions::analysis::{Binding, Body, InstructionId, RegisterId};
use ptx_instructions::form::{Flow, OperandRef};
use ptx_instructions::tree::{Address, Operand};
use ptx_instructions::{Diagnostic, InstructionSet, Span};

pub(crate) use class::{Access, Class, Kind, Space};
pub(crate) use pointers::{Pointers, Purpose, Use};
pub(crate) use undefined::{carries_garbage, undefined_reads};

pub(crate) struct Function<'a, I> {
    pub body: Body<'a, I>,
    /// One for each instruction.
    pub classes: Vec<Class>,
    /// The module's `.address_size`.
    pub address_bits: u32,
    has_register_results: bool,
}

impl<'a, I: InstructionSet> Function<'a, I> {
    pub fn new(body: Body<'a, I>, address_bits: u32) -> Self {
        let classes = body.instructions().map(|id| Class::of(&body.instruction(id).node.instruction)).collect();
        let has_register_results = body.results().any(|result| result.register().is_some());
        Self { body, classes, address_bits, has_register_results }
    }

    /// The registers that an instruction names and reads. The results that a return reads are left out, since each of
    /// many returns would repeat them all.
    pub fn reads(&self, id: InstructionId) -> impl Iterator<Item = RegisterId> {
        let instruction = self.body.instruction(id).node;
        let returns = self.has_register_results && instruction.flow() == Flow::Return;
        self.body.reads(id).take(if returns { instruction.guard.iter().count() } else { usize::MAX })
    }

    pub fn instructions(&self) -> impl Iterator<Item = (InstructionId, &Class)> {
        self.body.instructions().zip(&self.classes)
    }

    pub fn span(&self, instruction: InstructionId) -> Span {
        self.body.instruction(instruction).span
    }

    pub fn instruction(&self, instruction: InstructionId) -> &'a I {
        &self.body.instruction(instruction).node.instruction
    }

    /// The address of one of an instruction's accesses.
    pub fn address(&self, instruction: InstructionId, access: Access) -> Option<&'a Address> {
        match self.instruction(instruction).view().fields()[usize::from(access.field)] {
            Some(OperandRef::Address(address)) => Some(address),
            _ => None,
        }
    }

    /// What an operand that is a name, or a name plus a constant, stands for.
    pub fn binding(&self, instruction: InstructionId, operand: &Operand) -> Option<Binding<'a>> {
        match operand {
            Operand::Name(name) => self.body.resolve(instruction, name),
            Operand::Offset(sum) => self.body.resolve(instruction, &sum.name),
            _ => None,
        }
    }

    /// Points a diagnostic about an address at the instruction that made the address.
    pub fn with_source(&self, diagnostic: Diagnostic, used: &Use) -> Diagnostic {
        match used.pointer.source {
            source if source == used.instruction => diagnostic,
            source => diagnostic.with_related(self.span(source), "the address comes from here"),
        }
    }

    /// The value of an instruction's first operand, if it is a constant.
    pub fn constant(&self, instruction: InstructionId) -> Option<i64> {
        self.instruction(instruction).operands().next()?.values().first()?.value()?.as_integer()
    }
}
