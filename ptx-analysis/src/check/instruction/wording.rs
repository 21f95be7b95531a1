//! Says conditions in words.

use ptx_core::form::{Amount, Condition, Factor, Facts, Platform};
use ptx_core::internal::{is_like, pieces};
use ptx_core::internal::{one_of, quoted};
use ptx_core::tree::Features;

use crate::unknown_variant;

#[derive(Clone, Copy)]
pub(super) struct Wording<'a> {
    pub facts: Facts,
    pub platform: &'a Platform<'a>,
}

/// "a", "a and b", "a, b and c"
pub(super) fn all_of(phrases: &[String]) -> String {
    listed(phrases, "and")
}

/// "a", "a or b", "a, b or c"
pub(super) fn any_of(phrases: &[String]) -> String {
    listed(phrases, "or")
}

fn listed(phrases: &[String], conjunction: &str) -> String {
    match phrases.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => phrases.concat(),
    }
}

impl Wording<'_> {
    pub fn holds(self, condition: &Condition) -> bool {
        self.facts.holds(condition, Some(self.platform))
    }

    pub fn opcode(self) -> String {
        quoted(self.facts.mnemonic.opcode())
    }

    /// The parts of a conjunction that do not hold.
    pub fn missing_parts(self, condition: &Condition) -> Vec<&Condition> {
        match condition {
            Condition::All(parts) => parts.iter().flat_map(|part| self.missing_parts(part)).collect(),
            _ => Vec::from_iter((!self.holds(condition)).then_some(condition)),
        }
    }

    /// The opcode and what makes `when` hold: "`ld` with `.relaxed`".
    pub fn subject(self, when: &Condition) -> String {
        match self.circumstances(when).as_slice() {
            [] => self.opcode(),
            circumstances => format!("{} with {}", self.opcode(), all_of(circumstances)),
        }
    }

    /// The things about the instruction and the header that decide the condition.
    pub fn circumstances(self, condition: &Condition) -> Vec<String> {
        let holds = self.holds(condition);
        let mut phrases = match *condition {
            Condition::Always => Vec::new(),
            Condition::Not(inner) => self.circumstances(inner),
            Condition::All(parts) | Condition::Any(parts) => parts
                .iter()
                .filter(|part| self.holds(part) == holds)
                .flat_map(|part| self.circumstances(part))
                .collect(),
            Condition::Modifier(name) if !name.starts_with('.') => Vec::new(),
            Condition::Modifier(_) | Condition::Slot(..) if holds => Vec::from_iter(self.cause(condition).map(quoted)),
            Condition::Slot(name, _) => vec![self.value(name)],
            Condition::Same(a, b) => vec![self.value(a), self.value(b)],
            Condition::Less(a, b) => [self.slots_in(a), self.slots_in(b)].concat(),
            Condition::Target(_) => vec![format!("`.target {}`", self.platform.target)],
            _ => vec![self.phrase(condition, holds)],
        };
        phrases.dedup();
        phrases
    }

    /// A modifier of the instruction that makes the condition hold.
    pub fn cause(self, condition: &Condition) -> Option<&'static str> {
        let mnemonic = self.facts.mnemonic;
        match *condition {
            _ if !self.holds(condition) => None,
            Condition::Modifier(pattern) => mnemonic.modifiers().find(|text| is_like(text, pattern)),
            Condition::Slot(name, _) => mnemonic.value(name),
            Condition::All(parts) | Condition::Any(parts) => parts.iter().find_map(|part| self.cause(part)),
            _ => None,
        }
    }

    /// What would make the condition hold.
    pub fn demand(self, condition: &Condition) -> String {
        self.phrase(condition, true)
    }

    /// The condition, or its opposite.
    fn phrase(self, condition: &Condition, wanted: bool) -> String {
        let either = |yes: String, no: String| if wanted { yes } else { no };
        let thing = |name: String| if wanted { name } else { format!("no {name}") };
        match *condition {
            Condition::Always => "nothing".into(),
            Condition::Not(inner) => self.phrase(inner, !wanted),
            Condition::All(parts) | Condition::Any(parts) => {
                let phrases: Vec<_> = parts.iter().map(|part| self.phrase(part, wanted)).collect();
                if matches!(condition, Condition::All(_)) == wanted { all_of(&phrases) } else { any_of(&phrases) }
            }
            Condition::Modifier(pattern) => thing(one_of(self.values(None, &[pattern]))),
            Condition::Slot(name, []) => {
                let values = one_of(self.values(Some(name), &["*"]));
                either(format!("a `{name}` modifier ({values})"), format!("no `{name}` modifier"))
            }
            Condition::Slot(name, patterns) => {
                format!("{} as its `{name}`", thing(one_of(self.values(Some(name), patterns))))
            }
            Condition::Same(a, b) => format!("{} `{a}` and `{b}`", if wanted { "the same" } else { "different" }),
            Condition::Less(a, b) => {
                format!("{} {} {}", self.amount(a), if wanted { "below" } else { "at least" }, self.amount(b))
            }
            Condition::Operand(name) => either(format!("the operand `{name}`"), format!("no operand `{name}`")),
            Condition::Version(version) => {
                either(format!("`.version {version}` or later"), format!("a `.version` before {version}"))
            }
            Condition::Target(target) => match target.features {
                Features::Portable => {
                    either(format!("`.target {target}` or later"), format!("a `.target` before {target}"))
                }
                Features::Family => thing(format!("`.target {target}` (or one above it in its family)")),
                Features::Specific => thing(format!("`.target {target}`")),
                _ => unknown_variant(),
            },
            Condition::TargetOption(option) => thing(format!("`{option}` in `.target`")),
        }
    }

    /// The values that the patterns stand for: in this form, or else in another of its block.
    fn values(self, slot: Option<&str>, patterns: &[&'static str]) -> Vec<&'static str> {
        let own = self.facts.mnemonic.form();
        let mut found = std::iter::once(own).chain(own.section.forms).map(|form| {
            let slots = form.modifiers.iter().filter(|own| slot.is_none_or(|name| own.name == name));
            let values = slots.flat_map(|slot| slot.values).flat_map(|value| pieces(value));
            Vec::from_iter(values.filter(|value| patterns.iter().any(|pattern| is_like(value, pattern))))
        });
        let mut values = found.find(|values| !values.is_empty()).unwrap_or_else(|| patterns.to_vec());
        values.dedup();
        values
    }

    fn value(self, slot: &str) -> String {
        self.facts.mnemonic.value(slot).map_or_else(|| format!("no `{slot}` modifier"), quoted)
    }

    fn slots_in(self, amount: Amount) -> Vec<String> {
        let phrases = amount.iter().flat_map(|&(_, factor)| match factor {
            Factor::Digits(slot, _) | Factor::Bits(slot) => vec![self.value(slot)],
            Factor::Dimension(letter) => {
                let phrase = |size| format!("a shape whose {} is {size}", char::from(letter));
                Vec::from_iter(self.facts.factor(factor).map(phrase))
            }
            Factor::Group(inner) => self.slots_in(inner),
            Factor::Number(_) => Vec::new(),
        });
        phrases.collect()
    }

    fn amount(self, amount: Amount) -> String {
        let (value, sources) = (self.facts.amount(amount), self.slots_in(amount));
        if sources.is_empty() { value.to_string() } else { format!("the size from {} ({value})", all_of(&sources)) }
    }
}
