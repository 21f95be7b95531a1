//! Name resolution and the analyses, against the code and the data that ptxas generates.
//!
//! Generating code is slow, so by default a share of the inputs is used. Set `WHOLE_CORPUS=1` for all of them.

mod cubin;
mod dead_code;
mod extract;
mod faults;
mod interpret;
mod labels;
mod layout;

use crate::support::{Sample, corpus};

fn is_whole() -> bool {
    std::env::var_os("WHOLE_CORPUS").is_some()
}

/// Every `step`th of the small files of the corpus, or else all files.
fn share(step: usize) -> impl Iterator<Item = &'static Sample> {
    corpus().iter().filter(|sample| is_whole() || sample.source.len() < 40_000).step_by(if is_whole() {
        1
    } else {
        step
    })
}
