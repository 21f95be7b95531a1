//! The forms that an unfinished mnemonic can still become.

use ptx_instructions::expansion::SharedModifier;
use ptx_instructions::form::{Condition, Form, ModifierSlot, Rule, Set, pieces};
use ptx_instructions::internal::is_like;
use ptx_instructions::tree::{ScalarType, StateSpace, Target, Version};

/// What the module's header says, as far as it has one.
#[derive(Clone, Copy)]
pub struct Header {
    pub version: Option<Version>,
    pub target: Option<Target>,
}

/// The words that may follow `written`, each with its dot; or the first words of opcodes, if nothing is written.
/// Only those that begin with `start` are given.
pub fn next_words(set: Set, written: &str, start: &str, header: Header) -> Vec<&'static str> {
    let mut words = Vec::new();
    for form in forms_of(set, written) {
        let opcodes = form.opcodes().iter().filter_map(|opcode| pieces(opcode.strip_prefix(written)?).next());
        let modifiers = form.modifiers.iter().flat_map(|slot| slot.values).flat_map(|value| pieces(value));
        let offered = opcodes.chain(modifiers.filter(|piece| !written.is_empty() && piece.starts_with('.')));
        for word in offered.filter(|word| word.starts_with(start)) {
            if !words.contains(&word) && can_become(form, &format!("{written}{word}"), header) {
                words.push(word);
            }
        }
    }
    words
}

/// The forms whose opcodes start with the first word of `written`.
pub fn forms_of(set: Set, written: &str) -> Vec<&'static Form> {
    let mut forms = set.forms();
    forms.retain(|form| pieces(written).next().is_none_or(|word| form.section.words.contains(&word)));
    forms
}

/// Whether more modifiers, or none, can make `written` a mnemonic of `form` that breaks no rule.
pub fn can_become(form: &'static Form, written: &str, header: Header) -> bool {
    let written: Vec<_> = pieces(written).collect();
    form.opcodes().iter().any(|opcode| {
        let own: Vec<_> = pieces(opcode).collect();
        let modifiers = written.strip_prefix(&own[..]).or(own.starts_with(&written).then_some(&[]));
        let slots = &form.modifiers[usize::from(form.opcode.is_empty())..];
        modifiers.is_some_and(|modifiers| Search { form, opcode, slots, modifiers, header, filled: Vec::new() }.fill(0))
    })
}

struct Search<'a> {
    form: &'static Form,
    opcode: &'static str,
    slots: &'static [ModifierSlot],
    modifiers: &'a [&'a str],
    header: Header,
    /// For each slot so far, its value and the place of that among the modifiers.
    filled: Vec<Option<(&'static str, usize)>>,
}

/// Modifiers of one class keep the order of their slots.
#[derive(PartialEq)]
enum Class {
    Attached,
    Declared(u8),
    Type,
    Space,
    Layout,
}

impl Search<'_> {
    /// `used` has a bit for each modifier that has a slot.
    fn fill(&mut self, used: u64) -> bool {
        let Some(slot) = self.slots.get(self.filled.len()) else {
            return used.count_ones() as usize == self.modifiers.len() && self.is_in_order() && self.breaks_no_rule();
        };
        let written = slot.values.iter().filter_map(|&value| {
            let (mut now_used, mut first) = (used, None);
            for piece in pieces(value) {
                let is_free = |&at: &usize| self.modifiers[at] == piece && now_used >> at & 1 == 0;
                let Some(at) = (0..self.modifiers.len().min(64)).find(is_free) else { break };
                (now_used, first) = (now_used | 1 << at, first.or(Some(at)));
            }
            Some((Some((value, first?)), now_used))
        });
        let choices: Vec<_> = written.chain([(None, used)]).collect();
        choices.into_iter().any(|(value, used)| {
            self.filled.push(value);
            let found = self.fill(used);
            self.filled.pop();
            found
        })
    }

    fn class(&self, slot: &ModifierSlot, value: &str) -> Option<Class> {
        Some(match value {
            _ if pieces(value).next().is_some_and(|piece| self.form.section.attached.contains(&piece)) => {
                Class::Attached
            }
            _ if slot.class != 0 => Class::Declared(slot.class),
            _ if slot.values.iter().any(|value| ScalarType::is_known(value)) => Class::Type,
            _ if slot.values.iter().any(|value| StateSpace::is_known(value)) => Class::Space,
            ".row" | ".col" => Class::Layout,
            _ => return None,
        })
    }

    /// A required modifier that is not written yet will come after all that are.
    fn is_in_order(&self) -> bool {
        let slots = self.slots.iter().zip(&self.filled);
        let placed = slots.filter_map(|(slot, filled)| {
            let (value, at) = filled.or((!slot.optional).then_some((slot.values[0], usize::MAX)))?;
            Some((self.class(slot, value), at))
        });
        let placed: Vec<_> = placed.collect();
        let leading = placed.iter().take_while(|(class, _)| *class == Some(Class::Attached)).count();
        placed.iter().enumerate().all(|(index, (class, at))| {
            let is_kept = |(other, _): &&(Option<Class>, usize)| {
                index < leading || (other == class && class.as_ref().is_some_and(|class| *class != Class::Attached))
            };
            placed[index..].iter().filter(is_kept).all(|(_, later)| at <= later)
        })
    }

    fn breaks_no_rule(&self) -> bool {
        !self.form.all_rules().any(|rule| {
            matches!(rule, Rule::Needs(when, then) if self.holds(when) == Some(true) && self.holds(then) == Some(false))
        })
    }

    /// Nothing if that depends on what is not written yet.
    fn holds(&self, condition: &Condition) -> Option<bool> {
        // For each slot that `is_wanted`, whether its value passes `test`.
        let in_slots = |is_wanted: &dyn Fn(&ModifierSlot) -> bool, test: &dyn Fn(&str) -> bool| {
            let slots = self.slots.iter().zip(&self.filled).filter(|(slot, _)| is_wanted(slot));
            any(slots.map(|(slot, filled)| match filled {
                Some((value, _)) => Some(test(value)),
                None => (!slot.values.iter().any(|value| test(value))).then_some(false),
            }))
        };
        match *condition {
            Condition::Always => Some(true),
            Condition::Modifier(pattern) if is_like(self.opcode, pattern) => Some(true),
            Condition::Modifier(pattern) => {
                in_slots(&|_| true, &|value| pieces(value).any(|piece| is_like(piece, pattern)))
            }
            Condition::Slot(name, _) if self.form.opcode.is_empty() && self.form.modifiers[0].name == name => None,
            Condition::Slot(name, patterns) => in_slots(&|slot| slot.name == name, &|value| {
                patterns.is_empty() || patterns.iter().any(|pattern| is_like(value, pattern))
            }),
            Condition::Version(needed) => self.header.version.map(|version| version >= needed),
            Condition::Target(needed) => self.header.target.map(|target| target.provides(needed)),
            Condition::Not(inner) => self.holds(inner).map(|holds| !holds),
            Condition::Any(parts) => any(parts.iter().map(|part| self.holds(part))),
            Condition::All(parts) => {
                any(parts.iter().map(|part| self.holds(part).map(|holds| !holds))).map(|fails| !fails)
            }
            _ => None,
        }
    }
}

/// "Or" over values that may be unknown.
fn any(mut values: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let mut is_known = true;
    let found = values.any(|value| {
        is_known &= value.is_some();
        value == Some(true)
    });
    (found || is_known).then_some(found)
}
