//! What ptxas finds only when it generates code for a GPU: mutants of whole modules, and its verdicts on them.

mod compiler;
mod mutate;

pub use compiler::Compiler;
pub use mutate::{SEEDS, mutants};
