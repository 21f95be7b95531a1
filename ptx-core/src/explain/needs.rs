//! The rules about `.version` and `.target`, in words.

use crate::form::{Condition, Form, Rule};

/// A line for each rule of the section, then for each of a form's own, with the form's number.
pub(super) fn lines(forms: &[&'static Form]) -> Vec<String> {
    let shared = forms[0].section.rules.iter().filter_map(|rule| line(None, rule));
    let own = forms.iter().zip(1..).flat_map(|(form, number)| form.rules.iter().map(move |rule| (number, rule)));
    shared.chain(own.filter_map(|(number, rule)| line(Some(number), rule))).collect()
}

fn line(form: Option<usize>, rule: &Rule) -> Option<String> {
    let Rule::Needs(when, then) = rule else { return None };
    let subject = match (form, when) {
        (None, Condition::Always) => "every form".into(),
        (Some(number), Condition::Always) => format!("form {number}"),
        (None, _) => words(when),
        (Some(number), _) => format!("form {number} with {}", words(when)),
    };
    (when.is_about_header() || then.is_about_header()).then(|| format!("{subject}: {}", words(then)))
}

fn words(condition: &Condition) -> String {
    let joined = |parts: &[Condition], joint| parts.iter().map(enclosed).collect::<Vec<_>>().join(joint);
    match *condition {
        Condition::Always => "always".into(),
        Condition::Any([]) => "never".into(),
        Condition::Modifier(name) | Condition::Slot(name, []) | Condition::TargetOption(name) => name.into(),
        Condition::Slot(name, values) => format!("{name} = {}", values.join("/")),
        Condition::Same(one, other) => format!("{one} = {other}"),
        Condition::Less(..) => "some sizes".into(),
        Condition::Operand(name) => format!("operand {name}"),
        Condition::Version(version) => format!("PTX {version}"),
        Condition::Target(target) => target.to_string(),
        Condition::Not(Condition::Version(version)) => format!("PTX before {version}"),
        Condition::Not(Condition::Target(target)) => format!("a target without {target}"),
        Condition::Not(inner) => format!("not {}", enclosed(inner)),
        Condition::All(all) => joined(all, " and "),
        Condition::Any(any) => joined(any, " or "),
    }
}

fn enclosed(condition: &Condition) -> String {
    match condition {
        Condition::All([_, _, ..]) | Condition::Any([_, _, ..]) => format!("({})", words(condition)),
        _ => words(condition),
    }
}
