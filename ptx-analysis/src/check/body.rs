//! The statements of one function.

use ptx_core::form::View;
use ptx_core::internal::{code, quoted};
use ptx_core::tree::{FunctionKind, Guard, Guarded, Name, Statement, Target, TargetList, TypeClass};
use ptx_core::{InstructionSet, Spanned};

use super::context::Settings;
use super::instruction::{self, Rules};
use super::signature::{self, Owner};
use super::{Context, Need, Origin, Report, Symbol, SymbolKind, declaration, header, tuning};
use crate::resolve::{self, LOOKUPS_PER_STATEMENT, ModuleScope, Site, Stop, TargetEntry, member};
use crate::unknown_variant;

/// A body, and the state of the module's check where it stands.
pub(super) struct PendingBody<'a, I> {
    pub site: Site<'a, I>,
    pub settings: Settings<'a>,
}

/// Checks bodies, and keeps what it learns of the instructions' forms for as long as the target stays.
#[derive(Default)]
pub(super) struct BodyChecker {
    rules: Rules,
    target: Option<Target>,
}

impl BodyChecker {
    /// Resolves and checks a body. It calls `visit` with the index of the item and each instruction.
    pub fn check<'a, I: InstructionSet>(
        &mut self,
        module: &ModuleScope<'a>,
        PendingBody { site, settings }: &PendingBody<'a, I>,
        report: Report,
        mut visit: impl FnMut(usize, Spanned<&'a Guarded<I>>, &View<'a>),
    ) -> Report {
        let function = resolve::function(module, site, |_, _, _| ());
        let mut cx = Context::new(*settings, module, site.item as usize, Some(&function), report);
        if let Some(header) = site.header {
            cx.in_kernel = header.kind == FunctionKind::Kernel;
            cx.signature = Some(&header.signature);
            for parameter in header.signature.results.iter().chain(&header.signature.parameters) {
                cx.span = parameter.span;
                declaration::check_name(parameter.name(), &cx);
            }
        }
        for (position, Spanned { node, span }) in (1..).zip(site.block.walk()) {
            cx.advance(position, *span);
            if let Statement::Instruction(node) = node {
                let view = node.view();
                self.instruction(node.guard.as_ref(), &view, &mut cx);
                visit(cx.item, Spanned { node, span: *span }, &view);
            } else {
                directive(node, &mut cx);
            }
        }
        cx.into_report(site.declared)
    }

    fn instruction(&mut self, guard: Option<&Guard>, view: &View<'_>, cx: &mut Context<'_>) {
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
        let found = format!("{} is {}", quoted(name), symbol.describe());
        cx.error(code::INVALID_OPERAND, guard.to_string(), format!("a guard must be a predicate, but {found}"));
    }
}

fn directive<I>(statement: &Statement<I>, cx: &mut Context<'_>) {
    match statement {
        Statement::Label(name) => declaration::check_name(name, cx),
        Statement::Declaration(declaration) => declaration::check(declaration, Origin::Body, cx),
        Statement::IntermediateLoc(_) => cx.needs(".loc_intermediate", "", Need::new(9, 4)),
        Statement::Pragma(texts) => tuning::pragma(texts, true, cx),
        Statement::BranchTargets(list) => {
            cx.needs(".branchtargets", "", Need::new(6, 0).on(30));
            // ptxas lets a list name itself, though not another.
            targets(list, "a label", |name, symbol| symbol.kind == SymbolKind::Label || *name == list.label, cx);
        }
        Statement::CallTargets(list) => {
            cx.needs(".calltargets", "", Need::new(2, 1).on(20));
            targets(list, "a function", |_, symbol| symbol.is_function(), cx);
        }
        Statement::CallPrototype(prototype) => {
            cx.needs(".callprototype", "", Need::new(2, 1).on(20));
            signature::check(&prototype.signature, Owner::Prototype, false, cx);
            declaration::check_name(&prototype.label, cx);
        }
        Statement::Function(header) => declaration::check_name(&header.name, cx),
        Statement::Target(words) => {
            cx.platform.target = words.iter().filter_map(Target::from_name).fold(cx.platform.target, header::switched);
        }
        Statement::Unparsed(unparsed) => cx.unparsed(unparsed),
        Statement::Instruction(_) | Statement::Block(_) | Statement::Loc(_) | Statement::LineMarker(_) => {}
        _ => unknown_variant(),
    }
}

/// Reports the first name of each entry that is not what is `wanted`.
fn targets(list: &TargetList, wanted: &str, accepts: impl Fn(&Name, &Symbol<'_>) -> bool, cx: &Context<'_>) {
    declaration::check_name(&list.label, cx);
    let lists = cx.function.map_or(&[][..], |function| &function.lists);
    let resolved = &lists[lists.partition_point(|earlier| earlier.position < cx.position)];
    for ((written, _), entry) in list.targets.iter().zip(&resolved.entries) {
        let (name, symbol) = match *entry {
            TargetEntry::One(symbol) => (written.clone(), symbol),
            TargetEntry::Range { stop: None, .. } => continue,
            TargetEntry::Range { length, stop: Some(Stop::At(symbol)), .. } => (member(written, length), symbol),
            TargetEntry::Range { stop: Some(Stop::Limit), .. } => {
                let limit = format!("{LOOKUPS_PER_STATEMENT} names for each statement and list entry");
                let message =
                    format!("the ranges in this function's lists need more lookups than the limit of {limit}");
                return cx.error_with_help(
                    code::INVALID_OPERAND,
                    written,
                    message,
                    "give the lists' targets names that no inner block declares again",
                );
            }
        };
        match cx.symbols.get(symbol) {
            None => cx.note_undeclared(&name, None),
            Some(symbol) if name == *written && accepts(written, symbol) => {}
            Some(symbol) => {
                let found = format!("{} is {}", quoted(&name), symbol.describe());
                cx.error(code::INVALID_OPERAND, &name, format!("the list needs {wanted}, but {found}"));
            }
        }
    }
}
