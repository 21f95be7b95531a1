//! The checker, which gives ptxas's verdict on a module.
//!
//! One walk over the module's items checks all that stands outside the bodies of functions, and
//! declares the module's names. Each body is then checked on its own, in any order.

pub(crate) mod body;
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
mod platform;
mod report;
pub(crate) mod scope;
mod signature;
mod special;
mod symbol;
mod tuning;
mod undeclared;

use ptx_core::form::View;
use ptx_core::internal::is_foreign;
use ptx_core::internal::{locate_all, quoted, refused_bytes, verify};
use ptx_core::tree::{Guard, Statement, Target, TypeClass};
use ptx_core::{Diagnostic, InstructionSet, MAX_ERRORS, Module, parse_recovering_with};
use rustc_hash::FxHashSet;

use instruction::Rules;
use module::Body;

pub(crate) use context::Context;
pub(crate) use module::Outline;
#[cfg(feature = "rayon")]
pub use parallel::{check_parallel, check_source_parallel_with};
pub(crate) use platform::Need;
pub(crate) use report::Report;
pub use symbol::SymbolKind;
pub(crate) use symbol::{Detail, Origin, Symbol};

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
    let source = source.as_ref();
    let (module, syntax) = parse_recovering_with::<I>(source);
    let report = in_order(&module, Report::after(&syntax));
    conclude::<I>(source, syntax, report)
}

fn in_order<I: InstructionSet>(module: &Module<I>, report: Report) -> Report {
    let outline = Outline::new(module, report);
    let (mut checker, mut bodies) = (InstructionChecker::default(), Report::default());
    for body in &outline.bodies {
        if !bodies.is_full() {
            bodies.absorb(checker.body(&outline, body));
        }
    }
    let mut report = outline.report;
    report.absorb(bodies);
    report
}

/// The errors in a tree; or else those in its shape, which can be one that no text has.
fn conclude_tree<I: InstructionSet>(module: &Module<I>, report: Report) -> Vec<Diagnostic> {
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

/// Checks instructions, and keeps what it learns of their forms for as long as the target stays.
#[derive(Default)]
pub(crate) struct InstructionChecker {
    rules: Rules,
    target: Option<Target>,
}

impl InstructionChecker {
    fn body<'a, I: InstructionSet>(&mut self, outline: &Outline<'a, I>, body: &Body<'a, I>) -> Report {
        body::walk(body.header, body.block, outline.context(body), |statement, cx| {
            if let Statement::Instruction(instruction) = &statement.node {
                self.check(instruction.guard.as_ref(), &instruction.view(), cx);
            }
        })
        .into_report()
    }

    pub fn check(&mut self, guard: Option<&Guard>, view: &View<'_>, cx: &mut Context<'_>) {
        if self.target != Some(cx.platform.target) {
            *self = Self { rules: Rules::default(), target: Some(cx.platform.target) };
        }
        cx.guarded = guard.is_some();
        if let Some(guard) = guard {
            check_guard(guard, cx);
        }
        if cx.platform_is_known || instruction::allows(view.facts(), &cx.platform) {
            self.rules.check(view, cx);
        }
    }
}

fn check_guard(guard: &Guard, cx: &Context<'_>) {
    let name = &guard.predicate;
    if let Some(symbol) = cx.resolve(name).filter(|symbol| symbol.class != TypeClass::Predicate) {
        cx.error(
            guard.to_string(),
            format!("a guard must be a predicate, but {} is {}", quoted(name), symbol.describe()),
        );
    }
}
