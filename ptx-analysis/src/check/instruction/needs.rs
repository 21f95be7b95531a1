//! Turns broken `needs` and `with` rules into errors.

use ptx_core::form::{Condition, Expected, Facts, Platform};
use ptx_core::internal::quoted;
use ptx_core::tree::Features;

use super::wording::{Wording, all_of};
use crate::check::Context;

/// An error that every instruction with some mnemonic has.
#[derive(PartialEq)]
pub(super) struct Complaint {
    focus: &'static str,
    message: String,
    help: Option<String>,
}

impl Complaint {
    #[cold]
    pub fn report(&self, cx: &Context<'_>) {
        cx.error_at(self.focus, 0, self.message.clone(), self.help.clone());
    }
}

pub(super) fn complaints(facts: Facts, fields: &[Expected], platform: &Platform<'_>) -> Vec<Complaint> {
    let wording = Wording { facts, platform };
    let broken: Vec<_> = facts.unmet(platform).map(|(when, then)| (when, wording.missing_parts(then))).collect();
    let demands: Vec<_> = broken.iter().flat_map(|(_, parts)| parts.iter().copied()).collect();
    let mut complaints = Vec::new();
    for (when, mut parts) in broken {
        parts.retain(|part| !demands.iter().any(|other| outdoes(other, part)));
        let complaint = (!parts.is_empty()).then(|| unmet(wording, when, &parts));
        complaints.extend(complaint.filter(|complaint| !complaints.contains(complaint)));
    }
    complaints.extend(fields.iter().filter_map(|expected| misplaced(wording, expected)));
    complaints
}

/// Whether meeting one demand more than meets the other, which then is not worth an error.
fn outdoes(one: &Condition, other: &Condition) -> bool {
    match (one, other) {
        (Condition::Version(one), Condition::Version(other)) => one > other,
        (Condition::Target(one), Condition::Target(other)) => other.features == Features::Portable && one > other,
        (Condition::Any(choices @ [_, ..]), _) => choices.iter().all(|one| outdoes(one, other)),
        _ => false,
    }
}

fn unmet(wording: Wording<'_>, when: &Condition, parts: &[&Condition]) -> Complaint {
    let subject = wording.subject(when);
    let message = match parts {
        [Condition::Any([])] => match wording.circumstances(when).as_slice() {
            [] => format!("ptxas does not take this form of {}", wording.opcode()),
            circumstances => format!("{} is not allowed with {}", wording.opcode(), all_of(circumstances)),
        },
        [Condition::Not(inner)] => format!("{subject} is not allowed with {}", all_of(&wording.circumstances(inner))),
        _ => {
            let demands: Vec<_> = parts.iter().map(|part| wording.demand(part)).collect();
            format!("{subject} needs {}", all_of(&demands))
        }
    };
    let Platform { version, target, .. } = wording.platform;
    let help = parts.iter().any(|part| part.is_about_header());
    let help = help.then(|| format!("the module has `.version {version}` and `.target {target}`"));
    let culprit =
        parts.iter().find_map(|part| if let Condition::Not(inner) = part { wording.culprit(inner) } else { None });
    let focus = culprit.or_else(|| wording.culprit(when)).unwrap_or(wording.facts.mnemonic.opcode());
    Complaint { focus, message, help }
}

/// An optional operand that is there without its modifier, or missing in spite of it.
fn misplaced(wording: Wording<'_>, expected: &Expected) -> Option<Complaint> {
    let (with, name) = (expected.with?, expected.slot.name);
    let message = match (wording.holds(with), wording.holds(&Condition::Operand(name))) {
        (true, false) => format!("{} needs the operand {}", wording.subject(with), quoted(name)),
        (false, true) => format!("the operand {} of {} needs {}", quoted(name), wording.opcode(), wording.demand(with)),
        _ => return None,
    };
    Some(Complaint { focus: wording.culprit(with).unwrap_or_default(), message, help: None })
}
