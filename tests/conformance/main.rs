//! The tests that need `ptxas` (in `$PTXAS`) or the data in `../shared`. They fail if either is missing.

mod check;
#[path = "../support/command.rs"]
mod command;
mod differential;
#[path = "../support/extremes.rs"]
mod extremes;
mod library;
mod meaning;
mod paste;
mod reference;
mod robustness;
mod support;
