//! The rules about `.version` and `.target`, in words.

use crate::form::{Amount, Condition, Factor, Facts, Form, Operator, Rule};

/// A line for each rule of the section, then for each of a form's own, with the form's number.
/// Given the `facts` of one instruction, it leaves out the rules that do not apply to it.
pub(super) fn lines(forms: &[&'static Form], facts: Option<Facts>) -> Vec<String> {
    let shared = forms[0].section.rules.iter().map(|rule| (None, rule));
    let own = forms.iter().zip(1..).flat_map(|(form, number)| form.rules.iter().map(move |rule| (Some(number), rule)));
    let applies = |(_, rule): &(_, &Rule)| match (rule, facts) {
        (Rule::Needs(when, _), Some(facts)) => when.is_about_header() || facts.holds(when, None),
        _ => true,
    };
    shared.chain(own).filter(applies).filter_map(|(number, rule)| line(number, rule)).collect()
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
        Condition::Less(one, other) => comparison(one, other, ["<", ">"]),
        Condition::Not(&Condition::Less(one, other)) => comparison(one, other, [">=", "<="]),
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

/// A plain number goes on the right, with the second of the two signs.
fn comparison(one: Amount, other: Amount, [sign, mirrored]: [&str; 2]) -> String {
    match one {
        [(_, Factor::Number(_))] => format!("{} {mirrored} {}", amount(other), amount(one)),
        _ => format!("{} {sign} {}", amount(one), amount(other)),
    }
}

fn amount(steps: Amount) -> String {
    let steps = steps.iter().enumerate().map(|(index, &(operator, factor))| {
        let sign = match operator {
            _ if index == 0 => "",
            Operator::Add => " + ",
            Operator::Subtract => " - ",
            Operator::Multiply => " * ",
            Operator::Divide => " / ",
        };
        match factor {
            Factor::Number(number) => format!("{sign}{number}"),
            Factor::Dimension(letter) => format!("{sign}{}", char::from(letter)),
            Factor::Digits(name, 0) => format!("{sign}{name}"),
            Factor::Digits(name, nth) => format!("{sign}number {} of {name}", nth + 1),
            Factor::Group(inner) => format!("{sign}({})", amount(inner)),
            Factor::Bits(name) => format!("{sign}the bits of {name}"),
        }
    });
    steps.collect()
}

fn enclosed(condition: &Condition) -> String {
    match condition {
        Condition::All([_, _, ..]) | Condition::Any([_, _, ..]) => format!("({})", words(condition)),
        _ => words(condition),
    }
}
