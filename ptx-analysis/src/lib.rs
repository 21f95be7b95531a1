//! What can be worked out from a tree. Results are side tables that borrow it and leave it unchanged.
//!
//! - [`check()`]: the reasons why ptxas would refuse a module.
//! - [`Names`]: what each name stands for, and the registers that an instruction reads and writes.
//! - [`ControlFlow`]: a function's basic blocks and the edges between them. [`dot`] draws them.
//! - [`requires`]: the oldest `.version` and the targets that will do.
//! - [`stats`]: each function's instructions, registers and memory, counted.
//!
//! All of them also work on a module with errors, passing over what they cannot make sense of.

#[doc(hidden)]
pub mod build;
mod check;
mod control_flow;
mod dot;
#[doc(hidden)]
pub mod fragment;
mod names;
mod requires;
mod stats;

pub use control_flow::{BasicBlock, ControlFlow, Destination, Edge, EdgeKind};
pub use dot::dot;
pub use names::{Binding, Names, Registers};
pub use requires::{Demand, Requirements, requires, requires_for, requires_source_with};
pub use stats::{FunctionStats, MemoryStats, Stats, stats};

pub use check::{SymbolKind, check, check_source_with};
#[cfg(feature = "rayon")]
pub use check::{check_parallel, check_source_parallel_with};

/// The last arm of a match on one of the tree's enums, which are open to other crates.
#[cold]
fn unknown_variant() -> ! {
    unreachable!("`ptx-core` is pinned to the version of this crate")
}
