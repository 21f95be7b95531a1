//! Checks an instruction against the rules of its form.
//!
//! A module has few distinct mnemonics, so the rules are resolved once for each into a [`Plan`].

mod address;
mod needs;
mod operand;
mod vector;
mod versioned;
mod wording;

use ptx_core::form::{Expected, Facts, Flow, Joint, OperandRef, Platform, Trait, View};
use ptx_core::internal::code;
use ptx_core::tree::{Operand, ScalarType};
use rustc_hash::FxHashMap;

use self::needs::MnemonicError;
use self::operand::OperandChecker;
use self::versioned::VersionedOperand;
use super::Context;

/// The plans for one header.
#[derive(Default)]
pub(crate) struct Rules {
    plans: FxHashMap<Facts, Plan>,
}

/// What the rules come to for one mnemonic.
struct Plan {
    /// What is wrong whatever the operands are.
    errors: Vec<MnemonicError>,
    operands: Operands,
    versioned: Vec<VersionedOperand>,
}

enum Operands {
    /// One for each operand field.
    Typed(Vec<Field>),
    /// The block says nothing of them, so only their names are checked.
    Untyped,
    /// The callee's signature says what they are.
    Call,
}

struct Field {
    expected: Expected,
    /// The type of the last scalar register that would do. Most operands are another such register.
    register: Option<ScalarType>,
}

impl Rules {
    pub(crate) fn check(&mut self, view: &View<'_>, cx: &Context<'_>) {
        let facts = view.facts();
        let plan = self.plans.entry(facts).or_insert_with(|| Plan::new(facts, cx));
        plan.errors.iter().for_each(|error| error.report(cx));
        match &mut plan.operands {
            Operands::Typed(fields) => check_operands(fields, view, cx),
            Operands::Untyped => view.fields().iter().flatten().for_each(|&operand| resolve_names(operand, cx)),
            Operands::Call => super::call::check(view, cx),
        }
        plan.versioned.iter().for_each(|operand| operand.check(view, cx));
    }
}

impl Plan {
    #[cold]
    fn new(facts: Facts, cx: &Context<'_>) -> Self {
        let (form, platform) = (facts.mnemonic.form(), &cx.platform);
        let slots = form.operands.iter().enumerate().filter(|(_, slot)| !slot.field.is_empty());
        let mut versioned = Vec::new();
        let expected = |(field, (index, _))| versioned::expected(facts, index, field, platform, &mut versioned);
        let fields: Vec<_> = slots.enumerate().map(expected).collect();
        let errors = needs::errors(facts, &fields, platform);
        let operands = match form.flow() {
            Flow::Call => Operands::Call,
            _ if form.section.typed => {
                Operands::Typed(fields.into_iter().map(|expected| Field { expected, register: None }).collect())
            }
            _ => Operands::Untyped,
        };
        versioned.retain(|operand| cx.is_relevant(operand.need));
        Self { errors, operands, versioned }
    }
}

/// Whether the instruction breaks no `needs` rule under this header.
pub(crate) fn allows(facts: Facts, platform: &Platform<'_>) -> bool {
    facts.unmet(platform).next().is_none()
}

fn check_operands(fields: &mut [Field], view: &View<'_>, cx: &Context<'_>) {
    for (field, (Field { expected, register }, operand)) in fields.iter_mut().zip(view.fields()).enumerate() {
        let Some(operand) = *operand else { continue };
        let checker = OperandChecker { cx, view, field, expected };
        if let OperandRef::Value(Operand::Name(name)) = operand
            && let Some(symbol) = cx.scalar_register(name)
        {
            // Once no more errors are kept, only a handle has anything to record: its need.
            if *register == Some(symbol.ty) || (cx.report.borrow().is_full() && !expected.is(Trait::Handle)) {
                continue;
            }
            if checker.always_takes(name, symbol) {
                *register = Some(symbol.ty);
                continue;
            }
        }
        checker.check(operand);
        let is_sink = |field: usize| matches!(view.fields()[field], Some(OperandRef::Value(Operand::Sink)));
        if expected.slot.joint == Joint::Pipe && is_sink(field) && is_sink(field.saturating_sub(1)) {
            cx.error(code::INVALID_OPERAND, "_", "only one of the two results may be `_`");
        }
    }
}

fn resolve_names(operand: OperandRef<'_>, cx: &Context<'_>) {
    operand.for_each_name(&mut |name| _ = cx.resolve(name));
}
