//! Whether conditions hold, and what amounts come to.

use super::*;
use crate::tree::{ScalarType, Target, Version};

/// What a module's header says.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Platform<'a> {
    pub version: Version,
    pub target: Target,
    /// The other words of `.target`.
    pub options: &'a [&'a str],
    /// The versions and targets that exist.
    pub release: &'static Release,
}

impl Platform<'_> {
    /// Whether its target has the features of `needed`.
    #[inline]
    pub fn provides(&self, needed: Target) -> bool {
        self.release.provides(self.target, needed)
    }

    /// The version whose instructions it has. ptxas takes 5.1 for an early name of 6.0.
    pub fn features(&self) -> Version {
        if self.version == Version::new(5, 1) { Version::new(6, 0) } else { self.version }
    }
}

/// What conditions are about: an instruction, less the values of its operands.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Facts {
    pub mnemonic: Mnemonic,
    /// A bit for each operand slot that is filled, the first slot lowest.
    pub presence: u16,
}

/// Whether `text` fits `pattern`, which may end in `*`.
pub fn is_like(text: &str, pattern: &str) -> bool {
    pattern.strip_suffix('*').map_or(text == pattern, |prefix| text.starts_with(prefix))
}

impl Condition {
    /// Whether `.version` or `.target` has a say in it.
    #[doc(hidden)]
    pub fn is_about_header(&self) -> bool {
        match self {
            Self::Version(_) | Self::Target(_) | Self::TargetOption(_) => true,
            Self::Not(inner) => inner.is_about_header(),
            Self::All(parts) | Self::Any(parts) => parts.iter().any(Self::is_about_header),
            _ => false,
        }
    }
}

impl Facts {
    /// The two sides of each `needs` rule that is broken.
    pub fn unmet(self, platform: &Platform<'_>) -> impl Iterator<Item = (&'static Condition, &'static Condition)> {
        self.mnemonic.form.all_rules().filter_map(move |rule| match rule {
            Rule::Needs(when, then) if self.holds(when, Some(platform)) && !self.holds(then, Some(platform)) => {
                Some((when, then))
            }
            _ => None,
        })
    }

    /// With no platform, every version and target is taken to be met.
    pub fn holds(self, condition: &Condition, platform: Option<&Platform<'_>>) -> bool {
        let mnemonic = self.mnemonic;
        match *condition {
            Condition::Always => true,
            Condition::Modifier(pattern) => {
                is_like(mnemonic.opcode(), pattern) || mnemonic.modifiers().any(|text| is_like(text, pattern))
            }
            Condition::Slot(name, patterns) => mnemonic.slots().any(|(slot, value)| {
                let listed = |value| patterns.is_empty() || patterns.iter().any(|pattern| is_like(value, pattern));
                slot.name == name && value.is_some_and(listed)
            }),
            Condition::Same(a, b) => mnemonic.value(a) == mnemonic.value(b),
            Condition::Less(a, b) => self.amount(a) < self.amount(b),
            Condition::Operand(name) => {
                let mut slots = mnemonic.form.operands.iter().enumerate();
                slots.any(|(index, slot)| slot.name == name && self.presence >> index & 1 == 1)
            }
            Condition::Version(version) => platform.is_none_or(|platform| platform.features() >= version),
            Condition::Target(target) => platform.is_none_or(|platform| platform.provides(target)),
            Condition::TargetOption(option) => platform.is_some_and(|platform| platform.options.contains(&option)),
            Condition::Not(inner) => !self.holds(inner, platform),
            Condition::All(all) => all.iter().all(|inner| self.holds(inner, platform)),
            Condition::Any(any) => any.iter().any(|inner| self.holds(inner, platform)),
        }
    }

    pub fn amount(self, amount: Amount) -> u32 {
        amount.iter().fold(0, |total: u32, &(operator, factor)| {
            let value = self.factor(factor).unwrap_or(1);
            match operator {
                Operator::Add => total.saturating_add(value),
                Operator::Subtract => total.saturating_sub(value),
                Operator::Multiply => total.saturating_mul(value),
                Operator::Divide => total.div_ceil(value.max(1)),
            }
        })
    }

    pub fn factor(self, factor: Factor) -> Option<u32> {
        let numbers = |text: &'static str| text.split(|c: char| !c.is_ascii_digit()).filter_map(|run| run.parse().ok());
        match factor {
            Factor::Number(number) => Some(number),
            Factor::Dimension(letter) => {
                let letter = char::from(letter);
                let shape = self.mnemonic.modifiers().find(|text| is_shape(text) && text.contains(letter))?;
                numbers(shape.split_once(letter)?.1).next()
            }
            Factor::Group(amount) => Some(self.amount(amount)),
            Factor::Digits(name, index) => numbers(self.mnemonic.value(name)?).nth(index.into()),
            Factor::Bits(name) => self.mnemonic.form.scalar_type(self.mnemonic.value(name)?)?.bits(),
        }
    }

    /// What the rules say about an operand, in order.
    pub fn properties(
        self,
        slot: &OperandSlot,
        platform: Option<&Platform<'_>>,
    ) -> impl Iterator<Item = &'static Property> {
        self.clauses(slot, platform).flatten()
    }

    /// What the reference says about an operand: its [`properties`](Self::properties) less the quirks of ptxas.
    pub(super) fn documented_properties(self, slot: &OperandSlot) -> impl Iterator<Item = &'static Property> {
        self.clauses(slot, None).filter(|clause| !matches!(clause, [Property::Quirk, ..])).flatten()
    }

    fn clauses(self, slot: &OperandSlot, platform: Option<&Platform<'_>>) -> impl Iterator<Item = &'static [Property]> {
        self.mnemonic.form.all_rules().filter_map(move |rule| match rule {
            Rule::Operands(names, properties, when) if names.contains(&slot.name) && self.holds(when, platform) => {
                Some(*properties)
            }
            _ => None,
        })
    }
}

/// Whether a modifier is two or more letters, each with a number, and no type.
fn is_shape(modifier: &str) -> bool {
    let mut numbers = modifier.split(|c: char| c.is_ascii_lowercase()).skip(1);
    numbers.clone().count() >= 2
        && numbers.all(|number| number.parse::<u32>().is_ok())
        && ScalarType::from_text(modifier.as_bytes()).is_none()
}
