//! The tests that need `ptxas` (in `$PTXAS`) or the data in `../shared`. They fail if either is missing.

mod check;
mod library;
mod meaning;
mod paste;
mod reference;
mod support;
