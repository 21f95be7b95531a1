//! Name resolution and the analyses.

mod faults;
mod interpret;
