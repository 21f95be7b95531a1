//! A sibling's rules, in the names that a pasted line gives its sets and operands.

use crate::form::{Amount, Condition, Factor, Property, Rule};

/// Pairs of a sibling's name and the pasted line's. Only the names of sets start with a dot.
pub(super) struct Renaming(pub Vec<(&'static str, &'static str)>);

fn mapped<T: Copy>(all: &[T], change: impl Fn(T) -> T) -> &'static [T] {
    Vec::from_iter(all.iter().copied().map(change)).leak()
}

impl Renaming {
    pub fn rule(&self, rule: Rule) -> Rule {
        match rule {
            _ if self.0.is_empty() => rule,
            Rule::Needs(when, then) => Rule::Needs(self.condition(when), self.condition(then)),
            Rule::Operands(names, properties, when) => {
                Rule::Operands(self.names(names), mapped(properties, |each| self.property(each)), self.condition(when))
            }
            Rule::Effects(effects, when) => Rule::Effects(effects, self.condition(when)),
            Rule::Flow(_) => rule,
        }
    }

    fn name(&self, name: &'static str) -> &'static str {
        self.0.iter().find(|(old, _)| *old == name).map_or(name, |(_, new)| new)
    }

    fn names(&self, names: &[&'static str]) -> &'static [&'static str] {
        mapped(names, |name| self.name(name))
    }

    fn condition(&self, condition: Condition) -> Condition {
        match condition {
            Condition::Slot(name, values) => Condition::Slot(self.name(name), values),
            Condition::Same(a, b) => Condition::Same(self.name(a), self.name(b)),
            Condition::Less(a, b) => Condition::Less(self.amount(a), self.amount(b)),
            Condition::Operand(name) => Condition::Operand(self.name(name)),
            Condition::Not(inner) => Condition::Not(Box::leak(Box::new(self.condition(*inner)))),
            Condition::All(parts) => Condition::All(mapped(parts, |part| self.condition(part))),
            Condition::Any(parts) => Condition::Any(mapped(parts, |part| self.condition(part))),
            Condition::Always
            | Condition::Modifier(_)
            | Condition::Version(_)
            | Condition::Target(_)
            | Condition::TargetOption(_) => condition,
        }
    }

    fn amount(&self, amount: Amount) -> Amount {
        mapped(amount, |(operator, factor)| {
            let factor = match factor {
                Factor::Digits(name, index) => Factor::Digits(self.name(name), index),
                Factor::Bits(name) => Factor::Bits(self.name(name)),
                Factor::Group(inner) => Factor::Group(self.amount(inner)),
                Factor::Number(_) | Factor::Dimension(_) => factor,
            };
            (operator, factor)
        })
    }

    fn property(&self, property: Property) -> Property {
        match property {
            Property::Type(names) => Property::Type(self.names(names)),
            Property::Space(names) => Property::Space(self.names(names)),
            Property::Length(amounts) => Property::Length(mapped(amounts, |amount| self.amount(amount))),
            Property::AtMost(name) => Property::AtMost(self.name(name)),
            Property::Bytes(amount) => Property::Bytes(self.amount(amount)),
            Property::BytesIn(name) => Property::BytesIn(self.name(name)),
            Property::With(condition) => Property::With(self.condition(condition)),
            Property::Quirk | Property::Values(_) | Property::BytesUnknown | Property::Is(_) | Property::IsNot(_) => {
                property
            }
        }
    }
}
