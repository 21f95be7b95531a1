//! Requirements, the verdict for a GPU and the warnings.

mod requires;
