//! The GPUs and the CUDA releases.

mod cuda;
mod gpu;

use std::fmt;

pub use cuda::Cuda;
pub use gpu::Gpu;
use ptx_instructions::internal::quoted;

/// A name that is no GPU, release or code. It prints with the list of those that are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName {
    message: String,
}

impl UnknownName {
    pub(crate) fn new(name: &str, kind: &str, valid: impl IntoIterator<Item: ToString>) -> Self {
        let valid = Vec::from_iter(valid.into_iter().map(|each| each.to_string())).join(", ");
        Self { message: format!("{} is no known {kind}; these are: {valid}", quoted(name)) }
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for UnknownName {}
