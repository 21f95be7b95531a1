//! Turns broken `needs` and `with` rules into errors.

use ptx_core::form::{Condition, Expected, Facts, Platform};
use ptx_core::internal::{code, quoted};
use ptx_core::tree::{Features, Target};

use super::wording::{Wording, all_of, any_of};
use crate::check::Context;

/// An error that every instruction with some mnemonic has.
#[derive(PartialEq)]
pub(super) struct MnemonicError {
    code: &'static str,
    focus: &'static str,
    message: String,
    help: Option<String>,
}

impl MnemonicError {
    #[cold]
    pub fn report(&self, cx: &Context<'_>) {
        cx.error_at(self.code, self.focus, 0, self.message.clone(), self.help.clone());
    }
}

pub(super) fn errors(facts: Facts, fields: &[Expected], platform: &Platform<'_>) -> Vec<MnemonicError> {
    let wording = Wording { facts, platform };
    let mut broken: Vec<_> = facts.unmet(platform).map(|(when, then)| (when, wording.missing_parts(then))).collect();
    let demands: Vec<_> = broken.iter().flat_map(|(_, parts)| parts.iter().copied()).collect();
    for (_, parts) in &mut broken {
        parts.retain(|part| !demands.iter().any(|other| implies(other, part)));
    }
    // Each rule may offer targets that another refuses, so only the last names any, and those suit all rules.
    let targets = suitable_targets(wording, &demands);
    let last = broken.iter().rposition(|(_, parts)| parts.iter().any(|part| is_choice_of_targets(part)));
    let mut errors = Vec::new();
    for (index, (when, mut parts)) in broken.into_iter().enumerate() {
        parts.retain(|part| targets.is_empty() || Some(index) == last || !is_choice_of_targets(part));
        let error = (!parts.is_empty()).then(|| unmet(wording, when, &parts, &targets));
        errors.extend(error.filter(|error| !errors.contains(error)));
    }
    errors.extend(fields.iter().filter_map(|expected| unpaired_operand(wording, expected)));
    errors
}

/// Whether it asks for `a` or `f` targets and nothing else.
fn is_choice_of_targets(condition: &Condition) -> bool {
    match condition {
        Condition::Target(target) => target.features != Features::Portable,
        Condition::Any(choices @ [_, ..]) => choices.iter().all(is_choice_of_targets),
        _ => false,
    }
}

/// The targets that meet every rule about targets, less those that an earlier one stands for. If the module's
/// version will do and knows some of them, the others are left out.
fn suitable_targets(wording: Wording<'_>, demands: &[&Condition]) -> Vec<Target> {
    if !demands.iter().any(|demand| is_choice_of_targets(demand)) {
        return Vec::new();
    }
    let suits = |&target: &Target| {
        let wording = Wording { platform: &Platform { target, ..*wording.platform }, ..wording };
        let mut parts = wording.facts.unmet(wording.platform).flat_map(|(_, then)| wording.missing_parts(then));
        !parts.any(|part| matches!(part, Condition::Target(_)) || is_choice_of_targets(part))
    };
    let (release, is_renamed) = (wording.platform.release, |target: &Target| target.number == 101);
    let mut targets: Vec<_> =
        release.targets().map(|(target, _)| target).filter(|target| !is_renamed(target)).filter(suits).collect();
    let exists =
        |target: &Target| release.first_version(*target).is_some_and(|first| first <= wording.platform.version);
    if targets.iter().any(exists) && !demands.iter().any(|demand| matches!(demand, Condition::Version(_))) {
        targets.retain(exists);
    }
    let is_new =
        |&(index, target): &(usize, &Target)| !targets[..index].iter().any(|&other| release.provides(*target, other));
    targets.iter().enumerate().filter(is_new).map(|(_, &target)| target).collect()
}

/// Whether one demand is stricter than the other, which then needs no error of its own.
fn implies(one: &Condition, other: &Condition) -> bool {
    match (one, other) {
        (Condition::Version(one), Condition::Version(other)) => one > other,
        (Condition::Target(one), Condition::Target(other)) => other.features == Features::Portable && one > other,
        (Condition::Any(choices @ [_, ..]), _) => choices.iter().all(|one| implies(one, other)),
        _ => false,
    }
}

fn unmet(wording: Wording<'_>, when: &Condition, parts: &[&Condition], targets: &[Target]) -> MnemonicError {
    let subject = wording.subject(when);
    let message = match parts {
        [Condition::Any([])] => match wording.circumstances(when).as_slice() {
            [] => format!("ptxas does not take this form of {}", wording.opcode()),
            circumstances => format!("{} is not allowed with {}", wording.opcode(), all_of(circumstances)),
        },
        [Condition::Not(inner)] => format!("{subject} is not allowed with {}", all_of(&wording.circumstances(inner))),
        _ => {
            let choices = Vec::from_iter(targets.iter().map(|&target| wording.demand(&Condition::Target(target))));
            let demand = |part: &&Condition| match is_choice_of_targets(part) && !choices.is_empty() {
                true => any_of(&choices),
                false => wording.demand(part),
            };
            let demands: Vec<_> = parts.iter().map(demand).collect();
            format!("{subject} needs {}", all_of(&demands))
        }
    };
    let Platform { version, target, .. } = wording.platform;
    let help = parts.iter().any(|part| part.is_about_header());
    let help = help.then(|| format!("the module has `.version {version}` and `.target {target}`"));
    let cause =
        parts.iter().find_map(|part| if let Condition::Not(inner) = part { wording.cause(inner) } else { None });
    let focus = cause.or_else(|| wording.cause(when)).unwrap_or(wording.facts.mnemonic.opcode());
    let is_about_header = parts.iter().any(|part| part.is_about_header());
    MnemonicError {
        code: if is_about_header { code::UNAVAILABLE } else { code::INVALID_MODIFIER },
        focus,
        message,
        help,
    }
}

/// An optional operand that is there without its modifier, or missing in spite of it.
fn unpaired_operand(wording: Wording<'_>, expected: &Expected) -> Option<MnemonicError> {
    let (with, name) = (expected.with?, expected.slot.name);
    let message = match (wording.holds(with), wording.holds(&Condition::Operand(name))) {
        (true, false) => format!("{} needs the operand {}", wording.subject(with), quoted(name)),
        (false, true) => format!("the operand {} of {} needs {}", quoted(name), wording.opcode(), wording.demand(with)),
        _ => return None,
    };
    Some(MnemonicError {
        code: code::WRONG_OPERANDS,
        focus: wording.cause(with).unwrap_or_default(),
        message,
        help: None,
    })
}
