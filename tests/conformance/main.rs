//! The tests that need `ptxas` (in `$PTXAS`) or the data in `../shared`. They fail if either is missing.

mod analysis;
mod check;
#[path = "../support/command.rs"]
mod command;
mod differential;
mod editor;
#[path = "../support/extremes.rs"]
mod extremes;
mod forms;
mod library;
mod lint;
mod meaning;
mod paste;
mod quote;
mod reference;
mod release;
mod robustness;
mod support;
mod text;
