//! The names that most programs need: `use ptx_instructions::prelude::*;`

pub use crate::modifier::{Comparison, MemoryOrder, Operator, ProductMode, Rounding, Scope, SubSpace, VectorLength};
pub use crate::tree::{
    Address, Block, Declaration, Function, Guard, Guarded, Item, Name, Operand, ScalarType, StateSpace, Statement,
    Storage, Target, Variable, Version,
};
pub use crate::visit::{Visit, VisitMut};
pub use crate::{
    AsOperation, Diagnostic, Edits, FreshNames, Instruction, InstructionSet, KernelBuilder, Module, Operation, check,
    instruction_set, parse, parse_with, ptx_instruction, ptx_release,
};
