//! Kinds of operand that only later versions or targets take: `operands(d: sink if ptx 7.1)`.
//!
//! Such an operand is judged as if the header were new enough, and then the header is blamed. So
//! the error names the fix, and `requires` learns of the need.

use ptx_core::form::{Condition, Expected, Facts, Platform, Rule, View};
use ptx_core::tree::{Features, Target, Version};

use super::operand::OperandChecker;
use crate::check::{Context, Need};

pub(super) struct VersionedOperand {
    field: usize,
    pub need: Need,
    /// What is expected of the operand if the need is not met, and if it is.
    before: Expected,
    after: Expected,
}

/// What is expected in the slot `index` under a header that is new enough for every kind of operand.
/// The kinds that need such a header are added to `versioned`.
pub(super) fn expected(
    facts: Facts,
    index: usize,
    field: usize,
    platform: &Platform<'_>,
    versioned: &mut Vec<VersionedOperand>,
) -> Expected {
    let form = facts.mnemonic.form();
    let mut raised = *platform;
    for rule in form.all_rules() {
        let Rule::Operands(names, _, when) = rule else { continue };
        let (version, target) = threshold(when);
        let Some(&older) = platform.release.versions().iter().rfind(|&&older| older < version) else { continue };
        let at = |version| Platform { version, target: target.max(platform.target), ..*platform };
        if names.contains(&form.operands[index].name) && facts.holds(when, Some(&at(version))) {
            let [before, after] = [older, version].map(|version| facts.expected(index, Some(&at(version))));
            versioned.push(VersionedOperand {
                field,
                need: Need::new(version.major, version.minor).on(target.number),
                before,
                after,
            });
            raised = Platform { version: version.max(raised.version), target: target.max(raised.target), ..raised };
        }
    }
    facts.expected(index, Some(&raised))
}

/// The version and the portable target that a conjunction asks for.
fn threshold(condition: &Condition) -> (Version, Target) {
    let lowest = (Version::KNOWN[0], Target::sm(10));
    match *condition {
        Condition::Version(version) => (version, lowest.1),
        Condition::Target(target) if target.features == Features::Portable => (lowest.0, target),
        Condition::All(parts) => parts.iter().map(threshold).fold(lowest, |a, b| (a.0.max(b.0), a.1.max(b.1))),
        _ => lowest,
    }
}

impl VersionedOperand {
    pub fn check(&self, view: &View<'_>, cx: &Context<'_>) {
        let Some(operand) = view.fields()[self.field] else { return };
        let mut is_declared = true;
        operand.for_each_name(&mut |name| is_declared &= cx.lookup(name).is_some());
        let takes = |expected| OperandChecker { cx, view, field: self.field, expected }.takes(operand);
        if is_declared && !takes(&self.before) && takes(&self.after) {
            let focus = operand.values().first().map(ToString::to_string).unwrap_or_default();
            cx.needs(focus, "an operand of this kind", self.need);
        }
    }
}
