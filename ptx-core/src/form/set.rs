use std::any::{Any, TypeId};
use std::fmt;
use std::hash::Hash;

use super::{
    Effects, Field, Flow, Form, MemoryAccess, Mnemonic, OperandMut, OperandRef, OperandType, Parts, Role, Set,
    TypedOperand, View,
};
use crate::tree::{Guarded, ScalarType, StateSpace, Statement};

/// A type of instructions: the struct of one form, the `Form` enum of a `ptx_instruction!`, or the
/// enum of an `instruction_set!`. Only the macros implement it.
///
/// Its methods work on any instruction, with no need to match on forms.
pub trait InstructionSet: Clone + fmt::Debug + fmt::Display + Eq + Hash + Send + Sync + 'static {
    /// The descriptors of its forms.
    const SET: Set;

    /// The enum that a set must list to hold this type.
    #[doc(hidden)]
    type Member: Member;

    #[doc(hidden)]
    fn into_member(self) -> Self::Member;

    /// Blocks and their structs implement this, and sets implement `place`.
    #[doc(hidden)]
    fn build(path: &[u16], parts: &mut Parts<'_>) -> Self {
        let mut slot = Statement::VACANT;
        Self::place(path, parts, &mut slot);
        let Statement::Instruction(built) = slot else { unreachable!("an instruction was placed") };
        built.instruction
    }

    /// Builds it where it will stay. Copying it there costs more than building it.
    #[doc(hidden)]
    #[inline]
    fn place(path: &[u16], parts: &mut Parts<'_>, slot: &mut Statement<Self>) {
        place_member(path, parts, slot, std::convert::identity);
    }

    #[doc(hidden)]
    fn fields_mut(&mut self) -> Vec<&mut dyn Field>;

    /// The enum or struct with this type, among those that it is nested in.
    #[doc(hidden)]
    fn find(&self, _: TypeId) -> &dyn Any {
        self
    }

    #[doc(hidden)]
    fn find_mut(&mut self, _: TypeId) -> &mut dyn Any {
        self
    }

    /// The struct `T` of a line, the `Form` of a block or an inner set, if that is what the instruction is.
    ///
    /// One line is not a whole opcode: a plain `add.s32` is no `add_integer::Add`. For any form, match on `operation()`.
    #[inline]
    fn get<T: InstructionSet>(&self) -> Option<&T> {
        self.find(TypeId::of::<T>()).downcast_ref()
    }

    /// As [`get`](Self::get), to be changed.
    #[inline]
    fn get_mut<T: InstructionSet>(&mut self) -> Option<&mut T> {
        self.find_mut(TypeId::of::<T>()).downcast_mut()
    }

    /// The instruction as its descriptor sees it.
    fn view(&self) -> View<'_>;

    /// The descriptor of its form.
    fn form(&self) -> &'static Form {
        self.mnemonic().form()
    }

    /// Its opcode and modifiers.
    fn mnemonic(&self) -> Mnemonic {
        self.view().mnemonic
    }

    /// Its opcode: `ld`, `cp.async`.
    fn opcode(&self) -> &'static str {
        self.mnemonic().opcode()
    }

    /// Its modifiers with their dots, in the order in which they are printed.
    fn modifiers(&self) -> impl Iterator<Item = &'static str> {
        self.mnemonic().modifiers()
    }

    /// Whether it has this modifier, given with its dot.
    fn has_modifier(&self, modifier: &str) -> bool {
        self.modifiers().any(|own| own == modifier)
    }

    /// Its type modifiers, in order.
    fn types(&self) -> impl Iterator<Item = ScalarType> {
        self.mnemonic().types()
    }

    /// Its first state-space modifier.
    fn state_space(&self) -> Option<StateSpace> {
        self.mnemonic().state_spaces().next()
    }

    /// Its operands, in order. A `_` or a number that the form itself prescribes is not among them.
    fn operands(&self) -> impl Iterator<Item = OperandRef<'_>> {
        self.view().operands()
    }

    /// Its operands, each with what it does with the registers in it.
    fn roles(&self) -> impl Iterator<Item = (Role, OperandRef<'_>)> {
        self.view().roles()
    }

    /// Its operands, each with its role, its type, the length of its vector and the bits of its constant.
    fn typed_operands(&self) -> impl Iterator<Item = TypedOperand<'_>> {
        self.view().typed_operands()
    }

    /// The type in which it reads or writes one of its operands: `.s64` for the `d` of `mul.wide.s32`.
    ///
    /// # Panics
    /// If `operand` is not borrowed from this instruction.
    #[track_caller]
    fn operand_type<'a>(&'a self, operand: impl Into<OperandRef<'a>>) -> OperandType {
        self.view().operand_type(operand.into())
    }

    /// What it does besides reading and writing the registers in its operands.
    fn effects(&self) -> Effects {
        self.view().effects_in(Self::SET.release())
    }

    /// Whether it must stay even if nothing reads the registers that it writes. Writing the carry counts.
    fn has_side_effects(&self) -> bool {
        self.effects().has_side_effects()
    }

    /// What it does to the flow of control.
    fn flow(&self) -> Flow {
        self.form().flow()
    }

    /// Its first access to memory, which for a load, a store or an atomic is the only one.
    fn memory_access(&self) -> Option<MemoryAccess<'_>> {
        self.memory_accesses().next()
    }

    /// Its accesses to memory, in the order of its addresses: a copy has two. Memory behind a texture,
    /// a surface or a tensor map has no address here, and shows only in [`effects`](Self::effects). An address
    /// that is only a hint does not count.
    fn memory_accesses(&self) -> impl Iterator<Item = MemoryAccess<'_>> {
        self.view().memory_accesses()
    }

    /// Its operands, to be changed.
    fn operands_mut(&mut self) -> impl Iterator<Item = OperandMut<'_>> {
        self.fields_mut().into_iter().filter_map(Field::get_mut)
    }
}

/// Fills a vacant slot with an instruction of the member `M`. Each member has a copy of its own, which
/// writes the fields straight to their places.
#[doc(hidden)]
#[inline(never)]
pub fn place_member<M: InstructionSet, I>(
    path: &[u16],
    parts: &mut Parts<'_>,
    slot: &mut Statement<I>,
    wrap: impl FnOnce(M) -> I,
) {
    let instruction = wrap(M::build(path, parts));
    std::mem::forget(std::mem::replace(slot, Statement::Instruction(Guarded { guard: None, instruction })));
}

/// The enum of a block or of a set. Telling them apart keeps a misspelt module from also clashing with `From<Self>`.
#[doc(hidden)]
pub trait Member {
    /// `()` for a block, and `Set` for a set.
    type Kind;
}

/// A set that has a variant for the enum `M`.
#[doc(hidden)]
pub trait Contains<M, Kind> {
    fn wrap(member: M) -> Self;
}
