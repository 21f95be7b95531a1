//! The descriptor of a pasted form, as if its line stood in the block of its sibling.
//!
//! These live as long as the program, like the static ones. There is one for each pasted form of each set.

use super::Counterparts;
use super::rename::Renaming;
use super::sibling::Sibling;
use crate::form::{Condition, Form, ModifierSlot, Rule, Section};
use crate::release::Release;

/// Keeps a sibling's classes of ordered modifiers apart from those that the pasted block declares.
const INHERITED_CLASS: u8 = 128;

pub(super) fn joined(pasted: &'static Form, sibling: Option<Sibling>, release: &'static Release) -> &'static Form {
    let section = Section {
        rules: &[],
        implied_rules: 0,
        types: Vec::from_iter(release.declared_types()).leak(),
        ..*pasted.section
    };
    let own = Vec::from_iter(pasted.all_rules().copied());
    let form = match sibling {
        Some(sibling) => inherit(pasted, sibling, section, own),
        None => Form { section: leak(section), rules: own.leak(), ..*pasted },
    };
    leak(Form { implied_rules: 0, ..form })
}

fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

fn inherit(pasted: &'static Form, sibling: Sibling, section: Section, own: Vec<Rule>) -> Form {
    let theirs = sibling.form.section;
    let section = Section {
        attached: [section.attached, theirs.attached].concat().leak(),
        implied: section
            .implied
            .iter()
            .chain(theirs.implied)
            .copied()
            .filter(|text| requires(pasted, text))
            .collect::<Vec<_>>()
            .leak(),
        ignored: [section.ignored, theirs.ignored].concat().leak(),
        typed: section.typed || theirs.typed,
        ..section
    };
    let mut renaming = Renaming(Vec::new());
    let modifiers = pasted.modifiers.iter().enumerate().skip(sibling.absorbed).map(|(index, slot)| {
        let Some(other) = sibling.modifier(pasted, index) else { return *slot };
        if !other.name.is_empty() && !slot.name.is_empty() && other.name != slot.name {
            renaming.0.push((other.name, slot.name));
        }
        let inherits_class = slot.class == 0 && other.class != 0;
        ModifierSlot { class: if inherits_class { other.class | INHERITED_CLASS } else { slot.class }, ..*slot }
    });
    let modifiers = Vec::from_iter(modifiers).leak();
    let keys = pasted.operands.iter().enumerate().map(|(index, slot)| {
        let other = sibling.operand(pasted, index).unwrap_or(slot);
        renaming.0.extend((other.name != slot.name).then_some((other.name, slot.name)));
        other.key()
    });
    let others = (sibling.absorbed..pasted.modifiers.len()).map(|index| sibling.modifier(pasted, index));
    let values = others.map(|other| other.map_or(&[][..], |other| other.values)).collect();
    let counterparts = Some(leak(Counterparts { keys: keys.collect(), values }));

    let written: Vec<_> = pasted.written_rules().collect();
    let inherited = rules(pasted, sibling).map(|rule| renaming.rule(rule));
    let rules = Vec::from_iter(inherited.flat_map(|rule| loosened(rule, &written)).chain(own)).leak();
    Form { section: leak(section), opcode: sibling.opcode, modifiers, counterparts, rules, ..*pasted }
}

fn requires(form: &Form, modifier: &str) -> bool {
    form.modifiers.iter().any(|slot| slot.field.is_empty() && slot.values == [modifier])
}

/// A line of another shape has the rules of the block, but not those of the sibling's own line. Nor is it
/// known to be free of effects.
fn rules(pasted: &Form, sibling: Sibling) -> impl Iterator<Item = Rule> {
    let has_operands = sibling.has_operands_of(pasted);
    let is_same_line = has_operands && sibling.unmatched(pasted) == 0;
    let of_line = sibling.form.rules.iter().filter(move |rule| is_same_line || !matches!(rule, Rule::Needs(..)));
    let all = sibling.form.section.rules.iter().chain(of_line.filter(move |_| has_operands));
    all.filter(move |rule| has_operands || !matches!(rule, Rule::Effects(..))).copied()
}

/// A written `needs` replaces the inherited one that has the same left side. Where it applies, it also replaces what
/// the instruction as a whole needs of the version, if it names a version, and of the target, if it names a target.
fn loosened(rule: Rule, written: &[&'static Rule]) -> Vec<Rule> {
    let needs =
        || written.iter().filter_map(|rule| if let Rule::Needs(when, then) = rule { Some((when, then)) } else { None });
    match rule {
        Rule::Needs(Condition::Always, Condition::All(parts)) => {
            parts.iter().flat_map(|&part| loosened(Rule::Needs(Condition::Always, part), written)).collect()
        }
        Rule::Needs(Condition::Always, demand) => {
            let axes: [fn(&Condition) -> bool; 2] =
                [|each| matches!(each, Condition::Version(_)), |each| matches!(each, Condition::Target(_))];
            let replaces = |then: &Condition| axes.iter().any(|&axis| has(&demand, axis) && has(then, axis));
            let exceptions = Vec::from_iter(needs().filter(|(_, then)| replaces(then)).map(|(when, _)| *when));
            let is_gone = exceptions.contains(&Condition::Always);
            let when = if exceptions.is_empty() {
                Condition::Always
            } else {
                Condition::Not(leak(Condition::Any(exceptions.leak())))
            };
            Vec::from_iter((!is_gone).then_some(Rule::Needs(when, demand)))
        }
        Rule::Needs(when, _) if needs().any(|(own, _)| *own == when) => Vec::new(),
        _ => vec![rule],
    }
}

fn has(condition: &Condition, test: fn(&Condition) -> bool) -> bool {
    match condition {
        Condition::Not(inner) => has(inner, test),
        Condition::All(parts) | Condition::Any(parts) => parts.iter().any(|part| has(part, test)),
        _ => test(condition),
    }
}
