//! The checker, which gives ptxas's verdict on a module.
//!
//! It takes a module's items one at a time, and reads what `resolve` makes of each. A body depends
//! only on the items before it, so it can be checked at once, or later on another thread.

mod body;
pub(crate) mod call;
mod context;
mod debug;
mod declaration;
mod header;
mod initializer;
pub(crate) mod instruction;
mod linkage;
mod module;
#[cfg(feature = "rayon")]
mod parallel;
mod report;
mod signature;
mod tuning;
mod undeclared;

use ptx_core::form::{Platform, View};
use ptx_core::internal::{is_foreign, locate_all, refused_bytes, verify};
use ptx_core::tree::Guarded;
use ptx_core::{Diagnostic, InstructionSet, MAX_ERRORS, Module, Span, Spanned, parse_recovering_with};
use rustc_hash::FxHashSet;

use body::BodyChecker;
pub(crate) use context::{Context, IsExternal};
use module::ModuleChecker;
#[cfg(feature = "rayon")]
pub use parallel::{check_parallel, check_parsed_parallel, check_source_parallel_with};
pub(crate) use report::Report;

pub(crate) use crate::need::Need;
pub(crate) use crate::resolve::{Origin, Symbol, SymbolKind};

/// A module has no surrounding code.
const NO_EXTERNALS: IsExternal<'static> = &|_| false;

/// The reasons why ptxas would refuse `module`, in order; none if it is valid.
///
/// It runs on the calling thread, and works on a tree that was built or edited by hand: what it
/// passes prints as text that parses back equal. Each error spans its whole statement and has no
/// line. [`check_source_with`] gives finer places.
pub fn check<I: InstructionSet>(module: &Module<I>) -> Vec<Diagnostic> {
    conclude_tree(module, in_order(module, Report::default()))
}

/// Parses and checks `source`, and gives all of its errors in order; none if ptxas would accept it.
///
/// Each error points at the token at fault, and has its line and column. There are at most [`MAX_ERRORS`].
pub fn check_source_with<I: InstructionSet>(source: impl AsRef<[u8]>) -> Vec<Diagnostic> {
    check_source_open::<I>(source.as_ref(), NO_EXTERNALS)
}

/// The same, but an undeclared name for which `is_external` holds is no error, and its operand is not judged.
pub(crate) fn check_source_open<I: InstructionSet>(source: &[u8], is_external: IsExternal<'_>) -> Vec<Diagnostic> {
    let (module, syntax) = parse_recovering_with::<I>(source);
    let (report, _) = walk(&module, Report::after(&syntax), is_external, |_, _, _| ());
    conclude::<I>(source, syntax, report)
}

/// As [`check_source_with`], given the `module` and the `syntax` errors that a recovering parse made of `source`.
pub fn check_parsed<I: InstructionSet>(source: &[u8], module: &Module<I>, syntax: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let report = in_order(module, Report::after(&syntax));
    conclude::<I>(source, syntax, report)
}

/// Checks a module and records its needs. It calls `visit` with each instruction and the index of its
/// item, and also gives what the header says.
pub(crate) fn check_with_demands<'a, I: InstructionSet>(
    module: &'a Module<I>,
    visit: impl FnMut(usize, Spanned<&'a Guarded<I>>, &View<'a>),
) -> (Report, Platform<'static>) {
    walk(module, Report::with_demands(), NO_EXTERNALS, visit)
}

fn in_order<I: InstructionSet>(module: &Module<I>, report: Report) -> Report {
    walk(module, report, NO_EXTERNALS, |_, _, _| ()).0
}

fn walk<'a, I: InstructionSet>(
    module: &'a Module<I>,
    report: Report,
    is_external: IsExternal<'a>,
    mut visit: impl FnMut(usize, Spanned<&'a Guarded<I>>, &View<'a>),
) -> (Report, Platform<'static>) {
    let (mut bodies, mut checker) = (report.fresh(), BodyChecker::default());
    let mut items = ModuleChecker::new(I::SET.release(), report, is_external);
    for item in &module.items {
        // Needs are recorded to the end, even when there is no room for more errors.
        if let Some(body) = items.item(item).filter(|_| !bodies.is_full() || bodies.demands.is_some()) {
            let found = checker.check(&items.scope, &body, bodies.fresh(), &mut visit);
            bodies.absorb(found);
        }
    }
    items.finish(bodies, last_span(module))
}

fn last_span<I>(module: &Module<I>) -> Span {
    module.items.last().map(|item| item.span).unwrap_or_default()
}

/// The errors in a tree; or else those in its shape, which can be one that no text has.
fn conclude_tree<I: InstructionSet>(module: &Module<I>, mut report: Report) -> Vec<Diagnostic> {
    report.describe_places(module);
    let errors = report.into_diagnostics::<I>(None);
    if errors.is_empty() { verify(module) } else { errors }
}

/// Joins the errors of the bytes, the grammar and the tree.
fn conclude<I: InstructionSet>(source: &[u8], syntax: Vec<Diagnostic>, report: Report) -> Vec<Diagnostic> {
    if is_foreign(source) {
        return syntax;
    }
    let unread: FxHashSet<_> = syntax.iter().map(|error| error.span.start).collect();
    let mut errors = refused_bytes(source);
    errors.extend(report.into_diagnostics::<I>(Some(source)));
    errors.retain(|error| !unread.contains(&error.span.start));
    errors.extend(syntax);
    locate_all(&mut errors, source);
    errors.dedup();
    errors.truncate(MAX_ERRORS);
    errors
}
