//! Checks an instruction against the rules of its form.
//!
//! A module has few distinct mnemonics, so the rules are resolved once for each into a [`Plan`].

mod address;
mod needs;
mod novelty;
mod operand;
mod vector;
mod wording;

use ptx_core::form::{Expected, Facts, Flow, Joint, OperandRef, Platform, View};
use ptx_core::tree::{Operand, ScalarType};
use rustc_hash::FxHashMap;

use self::needs::Complaint;
use self::novelty::Novelty;
use self::operand::Site;
use super::Context;

/// The plans for one header.
#[derive(Default)]
pub(crate) struct Rules {
    plans: FxHashMap<Facts, Plan>,
}

/// What the rules come to for one mnemonic.
struct Plan {
    /// What is wrong whatever the operands are.
    complaints: Vec<Complaint>,
    operands: Operands,
    novelties: Vec<Novelty>,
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
        plan.complaints.iter().for_each(|complaint| complaint.report(cx));
        match &mut plan.operands {
            Operands::Typed(fields) => check_operands(fields, view, cx),
            Operands::Untyped => view.fields().iter().flatten().for_each(|&operand| resolve_names(operand, cx)),
            Operands::Call => super::call::check(view, cx),
        }
        plan.novelties.iter().for_each(|novelty| novelty.check(view, cx));
    }
}

impl Plan {
    #[cold]
    fn new(facts: Facts, cx: &Context<'_>) -> Self {
        let (form, platform) = (facts.mnemonic.form(), &cx.platform);
        let slots = form.operands.iter().enumerate().filter(|(_, slot)| !slot.field.is_empty());
        let mut novelties = Vec::new();
        let expected = |(field, (index, _))| novelty::expected(facts, index, field, platform, &mut novelties);
        let fields: Vec<_> = slots.enumerate().map(expected).collect();
        let complaints = needs::complaints(facts, &fields, platform);
        let operands = match form.flow() {
            Flow::Call => Operands::Call,
            _ if form.section.typed => {
                Operands::Typed(fields.into_iter().map(|expected| Field { expected, register: None }).collect())
            }
            _ => Operands::Untyped,
        };
        novelties.retain(|novelty| cx.is_relevant(novelty.need));
        Self { complaints, operands, novelties }
    }
}

/// Whether the instruction breaks no `needs` rule under this header.
pub(crate) fn allows(facts: Facts, platform: &Platform<'_>) -> bool {
    facts.unmet(platform).next().is_none()
}

fn check_operands(fields: &mut [Field], view: &View<'_>, cx: &Context<'_>) {
    for (field, (Field { expected, register }, operand)) in fields.iter_mut().zip(view.fields()).enumerate() {
        let Some(operand) = *operand else { continue };
        let site = Site { cx, view, field, expected };
        if let OperandRef::Value(Operand::Name(name)) = operand
            && let Some(symbol) = cx.scalar_register(name)
            && (*register == Some(symbol.ty) || site.always_takes(name, symbol))
        {
            *register = Some(symbol.ty);
            continue;
        }
        site.check(operand);
        let is_sink = |field: usize| matches!(view.fields()[field], Some(OperandRef::Value(Operand::Sink)));
        if expected.slot.joint == Joint::Pipe && is_sink(field) && is_sink(field.saturating_sub(1)) {
            cx.error("_", "only one of the two results may be `_`");
        }
    }
}

fn resolve_names(operand: OperandRef<'_>, cx: &Context<'_>) {
    operand.for_each_name(&mut |name| _ = cx.resolve(name));
}
