//! Checking the bodies of functions on rayon's threads.

use ptx_core::{Diagnostic, InstructionSet, Module, parse_recovering_parallel_with};
use rayon::prelude::*;

use super::{InstructionChecker, Outline, Report, conclude, conclude_tree, in_order};

/// As [`check`](crate::check), with the same errors in the same order, on the threads of rayon's pool.
pub fn check_parallel<I: InstructionSet>(module: &Module<I>) -> Vec<Diagnostic> {
    conclude_tree(module, in_parallel(module, Report::default()))
}

/// As [`check_source_with`](crate::check_source_with), with the same errors in the same order, on the
/// threads of rayon's pool.
pub fn check_source_parallel_with<I: InstructionSet>(source: impl AsRef<[u8]>) -> Vec<Diagnostic> {
    let source = source.as_ref();
    let (module, syntax) = parse_recovering_parallel_with::<I>(source);
    let report = in_parallel(&module, Report::after(&syntax));
    module.drop_parallel();
    conclude::<I>(source, syntax, report)
}

fn in_parallel<I: InstructionSet>(module: &Module<I>, report: Report) -> Report {
    if rayon::current_num_threads() == 1 {
        return in_order(module, report);
    }
    let outline = Outline::new(module, report);
    let check = |checker: &mut InstructionChecker, body| checker.body(&outline, body);
    let bodies: Vec<_> = outline.bodies.par_iter().map_init(InstructionChecker::default, check).collect();
    let mut report = outline.report;
    bodies.into_iter().for_each(|body| report.absorb(body));
    report
}
