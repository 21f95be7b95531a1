//! Checking the bodies of functions on rayon's threads.

use std::sync::atomic::{AtomicUsize, Ordering};

use ptx_core::{Diagnostic, InstructionSet, MAX_ERRORS, Module, parse_recovering_parallel_with};
use rayon::prelude::*;

use super::{BodyChecker, ModuleChecker, NO_EXTERNALS, Report, conclude, conclude_tree, in_order, last_span};

/// As [`check`](crate::check), with the same errors in the same order, on the threads of rayon's pool.
pub fn check_parallel<I: InstructionSet>(module: &Module<I>) -> Vec<Diagnostic> {
    conclude_tree(module, in_parallel(module, Report::default()))
}

/// As [`check_source_with`](crate::check_source_with), with the same errors in the same order, on the
/// threads of rayon's pool.
pub fn check_source_parallel_with<I: InstructionSet>(source: impl AsRef<[u8]>) -> Vec<Diagnostic> {
    let source = source.as_ref();
    let (module, syntax) = parse_recovering_parallel_with::<I>(source);
    let errors = check_parsed_parallel(source, &module, syntax);
    module.drop_parallel();
    errors
}

/// As [`check_parsed`](crate::check_parsed), with the same errors in the same order, on the threads of rayon's pool.
pub fn check_parsed_parallel<I: InstructionSet>(
    source: &[u8],
    module: &Module<I>,
    syntax: Vec<Diagnostic>,
) -> Vec<Diagnostic> {
    let report = in_parallel(module, Report::after(&syntax));
    conclude::<I>(source, syntax, report)
}

fn in_parallel<I: InstructionSet>(module: &Module<I>, report: Report) -> Report {
    if rayon::current_num_threads() == 1 {
        return in_order(module, report);
    }
    let mut items = ModuleChecker::new(I::SET.release(), report, NO_EXTERNALS);
    let pending: Vec<_> = module.items.iter().filter_map(|item| items.item(item)).collect();
    let check = |checker: &mut BodyChecker, body| checker.check(&items.scope, body, Report::default(), |_, _, _| ());
    // The threads stop once they have found as many errors as are kept.
    let errors = AtomicUsize::new(0);
    let reports = pending.par_iter().map_init(BodyChecker::default, |checker, body| {
        let report = (errors.load(Ordering::Relaxed) < MAX_ERRORS).then(|| check(checker, body))?;
        errors.fetch_add(report.faults.len(), Ordering::Relaxed);
        Some(report)
    });
    // Those may not be the first in the text, so a body that was skipped may still be needed.
    let (mut bodies, mut checker) = (Report::default(), BodyChecker::default());
    for (report, body) in reports.collect::<Vec<_>>().into_iter().zip(&pending) {
        if !bodies.is_full() {
            bodies.absorb(report.unwrap_or_else(|| check(&mut checker, body)));
        }
    }
    items.finish(bodies, last_span(module)).0
}
