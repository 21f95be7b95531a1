//! The tests that need nothing but Rust. They are one binary, to keep linking short.

mod analysis;
mod build;
mod check;
mod cli;
#[path = "../support/command.rs"]
mod command;
mod edit;
mod editor;
mod errata;
mod examples;
#[path = "../support/extremes.rs"]
mod extremes;
mod format;
mod forms;
mod generated;
mod inspect;
mod join;
mod json;
mod lint;
mod names;
mod operation;
mod parse;
#[path = "../support/properties.rs"]
mod properties;
mod quote;
mod recover;
mod release;
mod robustness;
mod round_trip;
mod rules;
mod snapshot;
mod text;
mod transcripts;
mod ui;
mod visit;
