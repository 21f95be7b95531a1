//! Requirements, the verdict for a GPU and the warnings.

mod codes;
mod command;
mod explain;
mod gpu;
mod requires;
mod warnings;
