//! Requirements, the verdict for a GPU and the warnings.

mod gpu;
mod requires;
mod warnings;
