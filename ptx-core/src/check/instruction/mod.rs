//! The rules of instructions.

use super::Context;
use crate::form::{Facts, Platform, Rule, View};

#[derive(Default)]
pub(crate) struct Rules {}

impl Rules {
    pub(crate) fn check(&mut self, view: &View<'_>, cx: &Context<'_>) {
        if view.slots().any(|(slot, _)| slot.shape == crate::form::Shape::List) {
            return super::call::check(view, cx);
        }
        view.clone().operands().for_each(|operand| operand.for_each_name(&mut |name| _ = cx.resolve(name)));
    }
}

pub(crate) fn allows(facts: Facts, platform: &Platform<'_>) -> bool {
    facts.mnemonic.form.all_rules().all(|rule| match rule {
        Rule::Needs(when, then) => !facts.holds(when, Some(platform)) || facts.holds(then, Some(platform)),
        _ => true,
    })
}
