//! What can be worked out from a tree. Results are side tables that borrow it and leave it unchanged.
//!
//! - [`check()`]: the reasons why ptxas would refuse a module.
//! - [`Globals`] and [`Body`]: what each name stands for, with dense numbers. [`Names`] looks the same up by reference.
//! - [`ControlFlow`]: a function's basic blocks and edges; on it [`Dominators`], [`Loops`], [`Liveness`] and
//!   [`ReachingDefinitions`]. [`dot`] draws it.
//! - [`CallGraph`]: which function may call which.
//! - [`Layout`], [`InitialValue`], [`Parameters`], [`LaunchBounds`] and [`Memory`]: sizes, bytes and offsets.
//! - [`extract()`]: a module with only some kernels.
//! - [`requires()`]: the oldest `.version` and the targets that will do.
//! - [`stats()`]: each function's instructions, registers and memory, counted.
//!
//! All of them also work on a module with errors, passing over what they cannot make sense of.

#[doc(hidden)]
pub mod build;
mod calls;
mod check;
mod dataflow;
#[cfg(feature = "demangle")]
mod demangle;
mod extract;
mod flow;
#[doc(hidden)]
pub mod fragment;
mod graph;
mod layout;
mod names;
mod need;
mod requires;
mod resolve;
mod shared_set;
mod stats;

pub use calls::CallGraph;
pub use dataflow::{Definition, Liveness, ReachingDefinitions, RegisterSet};
#[cfg(feature = "demangle")]
pub use demangle::demangle;
pub use extract::{Extraction, extract};
pub use flow::{BasicBlock, ControlFlow, Destination, Dominators, Edge, EdgeKind, Loop, Loops, dot};
pub use layout::{InitialValue, KernelParameter, LaunchBounds, Layout, Memory, Parameters, Relocation};
pub use names::{
    Binding, Body, FunctionId, Globals, InstructionId, LabelId, Names, Occurrence, RegisterId, Registers, VariableId,
    remove_instructions, replace_instructions,
};
pub use requires::{Demand, Requirements, requires, requires_for, requires_source_with};
pub use resolve::{Declared, SymbolKind};
pub use stats::{FunctionStats, LaunchStats, MemoryStats, Stats, stats};

pub use check::{check, check_parsed, check_source_with};
#[cfg(feature = "rayon")]
pub use check::{check_parallel, check_parsed_parallel, check_source_parallel_with};

/// The last arm of a match on one of the tree's enums, which are open to other crates.
#[cold]
fn unknown_variant() -> ! {
    unreachable!("`ptx-core` is pinned to the version of this crate")
}
