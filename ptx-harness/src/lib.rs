//! Tests an instruction set against ptxas.
//!
//! [`generate`] makes instances of a form from its descriptor, [`Mutator`] changes them by one
//! step, [`Ptxas`] judges them in batches and [`compare`] sets its verdicts against the checker's.

mod command;
mod compare;
mod corpus;
pub mod generate;
pub mod gpu;
mod header;
mod modules;
mod mutate;
mod program;
mod prove;
mod ptxas;
mod survey;

pub use command::main;
pub use compare::{Report, Subject, compare};
pub use corpus::seeds_from;
pub use fastrand::Rng;
pub use header::Header;
pub use modules::compare_modules;
pub use mutate::{Mutant, Mutator, Seed};
pub use program::Case;
pub use prove::{refused_forms, round_trip_faults};
pub use ptxas::{Ptxas, Verdict};
