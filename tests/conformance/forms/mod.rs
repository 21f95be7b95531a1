//! The rules beside the instructions.

mod constants;
pub mod fingerprint;
