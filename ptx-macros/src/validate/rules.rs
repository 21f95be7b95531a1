//! Checks the names in annotations against the block, and adds the rules that its text implies.

use std::collections::BTreeSet;

use super::Errors;
use super::sets::literal;
use crate::model::{Section, pieces};
use crate::syntax::{Block, Data, Meaning, Shape, Word};

/// Optional operands that the reference always ties to a modifier.
const COMPANIONS: [(&str, &str); 4] = [
    ("cache_policy", ".L2::cache_hint"),
    ("cache-policy", ".L2::cache_hint"),
    ("ctaMask", ".multicast*"),
    ("byteMask", ".cp_mask"),
];

pub fn resolve(section: &mut Section, block: &Block, errors: &mut Errors) {
    let vocabulary = Vocabulary::of(section);
    section.rules = implied(block, &vocabulary);
    section.rules.extend(block.annotations.rules.iter().cloned());
    // A line that failed has taken its names with it.
    let mut unheard = Errors::default();
    let errors = if errors.0.is_empty() { errors } else { &mut unheard };
    for rule in section.rules.iter_mut().chain(section.forms.iter_mut().flat_map(|form| &mut form.rules)) {
        vocabulary.resolve(rule, errors);
    }
    for annotations in std::iter::once(&block.annotations).chain(block.forms.iter().map(|form| &form.annotations)) {
        let renamed = annotations.renames.iter().map(|(from, _)| from);
        for name in annotations
            .opcodes
            .iter()
            .chain(&annotations.attached)
            .chain(&annotations.implied)
            .chain(annotations.ordered.iter().flatten())
            .chain(renamed)
        {
            if !vocabulary.has_value(&name.text)
                && !vocabulary.sets.contains(&name.text)
                && !vocabulary.operands.contains(&name.text)
            {
                errors.push(unknown(name, "opcode, modifier, set or operand"));
            }
        }
    }
}

fn implied(block: &Block, vocabulary: &Vocabulary) -> Vec<Data> {
    let mut rules = Vec::new();
    let mut add = |name: &str, properties: Vec<Data>| {
        let names = Data::Slice(vec![Data::Text(name.into())]);
        rules.push(Data::variant("Rule", "Operands", [names, Data::Slice(properties), Data::condition("Always", [])]));
    };
    let is = |word| Data::variant("Property", "Is", [Data::variant("Trait", word, [])]);
    let operands = || block.forms.iter().flat_map(|form| &form.operands);
    for (name, modifier) in COMPANIONS {
        if vocabulary.has_value(modifier) && operands().any(|operand| operand.name.text == name && operand.group != 0) {
            add(
                name,
                vec![Data::variant("Property", "With", [Data::condition("Modifier", [Data::Text(modifier.into())])])],
            );
        }
    }
    let vectors = operands().filter(|operand| matches!(operand.shape, Shape::OptionalVector));
    for name in vectors.map(|operand| &operand.name.text).collect::<BTreeSet<_>>() {
        add(name, vec![is("Braced")]);
    }
    // `cp-size = { 4, 8, 16 }`
    for set in &block.definitions {
        let numbers = set.values.iter().map(|value| literal(value)?.parse().ok());
        let ranges = numbers.map(|number| Some(Data::Tuple([number?, number?, 1].map(Data::Number).into())));
        let Some(ranges) = ranges.collect::<Option<Vec<_>>>() else { continue };
        for name in set.names.iter().filter(|name| vocabulary.operands.contains(&name.text)) {
            add(&name.text, vec![is("Constant"), Data::variant("Property", "Values", [Data::Slice(ranges.clone())])]);
        }
    }
    rules
}

/// The names that a block has.
#[derive(Default)]
struct Vocabulary {
    sets: BTreeSet<String>,
    /// Opcodes, whole values, and the modifiers in them.
    values: BTreeSet<String>,
    operands: BTreeSet<String>,
}

impl Vocabulary {
    fn of(section: &Section) -> Self {
        let mut all = Self::default();
        for form in &section.forms {
            all.values.insert(form.opcode.clone());
            all.operands.extend(form.operands.iter().map(|operand| operand.name.clone()));
            for slot in &form.modifiers {
                all.sets.insert(slot.set.clone());
                all.values.extend(slot.values.iter().flat_map(|value| pieces(value).chain([value.clone()])));
            }
        }
        all
    }

    fn has_value(&self, pattern: &str) -> bool {
        match pattern.strip_suffix('*') {
            Some(prefix) => self.values.iter().any(|value| value.starts_with(prefix)),
            None => self.values.contains(pattern),
        }
    }

    fn resolve(&self, data: &mut Data, errors: &mut Errors) {
        match data {
            Data::Variant(_, _, inner) | Data::Slice(inner) | Data::Tuple(inner) => {
                inner.iter_mut().for_each(|inner| self.resolve(inner, errors));
            }
            Data::Reference(inner) => self.resolve(inner, errors),
            Data::Name(name, meaning) => *data = self.meaning(name, *meaning, errors),
            Data::Text(_) | Data::Number(_) | Data::Target { .. } => {}
        }
    }

    fn meaning(&self, name: &Word, meaning: Meaning, errors: &mut Errors) -> Data {
        let text = Data::Text(name.text.clone());
        let (is_set, is_operand) = (self.sets.contains(&name.text), self.operands.contains(&name.text));
        // Every type has its size in its name, and no set of types in the reference ends so.
        let is_word = || {
            matches!(
                name.text.as_str(),
                ".pred" | ".global" | ".shared" | ".local" | ".const" | ".param" | ".tex" | ".tmem" | ".reg"
            ) || name.text.ends_with("ref")
                || (name.text.contains(|c: char| c.is_ascii_digit()) && !name.text.contains("type"))
        };
        let (known, what, data) = match meaning {
            Meaning::Set => (is_set, "set", text),
            Meaning::Value => (self.has_value(&name.text), "modifier", text),
            Meaning::Operand => (is_operand, "operand", text),
            Meaning::SetOrWord => (is_set || is_word(), "set", text),
            Meaning::Presence if is_set => (true, "", Data::condition("Slot", [text, Data::Slice(Vec::new())])),
            Meaning::Presence if is_operand => (true, "", Data::condition("Operand", [text])),
            Meaning::Presence => {
                (self.has_value(&name.text), "modifier, set or operand", Data::condition("Modifier", [text]))
            }
        };
        if !known {
            errors.push(unknown(name, what));
        }
        data
    }
}

fn unknown(name: &Word, what: &str) -> syn::Error {
    name.error(format!("no line of this block has the {what} `{}`; write it as the Syntax line does", name.text))
}
