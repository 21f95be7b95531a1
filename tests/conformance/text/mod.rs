//! Constants and built trees against ptxas, and the shared cases about text.

mod constants;
mod faults;
mod later;
#[path = "../../support/trees.rs"]
mod trees;

use std::collections::BTreeSet;

use ptx_instructions::check;

use crate::support::{Sample, for_all, ptxas_accepts};

#[test]
fn ptxas_takes_the_generated_trees_that_check_passes() {
    let mut rng = fastrand::Rng::with_seed(1);
    let passed = (0..4000).map(|_| trees::random(&mut rng)).filter(|module| check(module).is_empty());
    let texts = BTreeSet::from_iter(passed.map(|module| module.to_string()));
    let samples = Vec::from_iter(texts.into_iter().map(|text| Sample { name: text.clone(), source: text.into() }));
    assert!(samples.len() > 200, "{}", samples.len());
    for_all(&samples, |sample| ptxas_accepts(&sample.source));
}
