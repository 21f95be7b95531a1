//! The names that most programs need: `use ptx_instructions::prelude::*;`

pub use crate::tree::{
    Address, Block, Declaration, Function, Guard, Guarded, Item, Name, Operand, ScalarType, StateSpace, Statement,
    Storage, Target, Variable, Version,
};
pub use crate::visit::{Visit, VisitMut};
pub use crate::{
    Diagnostic, Edits, FreshNames, Instruction, InstructionSet, KernelBuilder, Module, check, instruction_set, parse,
    parse_with, ptx_instruction,
};
