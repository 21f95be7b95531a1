//! The tests that need nothing but Rust. They are one binary, to keep linking short.

mod analysis;
mod build;
mod check;
mod edit;
mod examples;
mod format;
mod forms;
mod parse;
mod recover;
mod round_trip;
mod rules;
mod visit;
