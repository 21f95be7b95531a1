//! Making nodes from Rust values.

pub(crate) mod assemble;
mod convert;
mod module;
pub(crate) mod names;

pub use module::TableElement;
pub use names::FreshNames;
