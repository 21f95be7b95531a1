//! Checks the names in annotations against the block, and adds the rules that its text implies.

use std::collections::BTreeSet;

use super::Errors;
use super::sets::literal;
use crate::model::{Section, pieces};
use crate::syntax::{Block, Data, Meaning, Shape, Word};

/// The types that an annotation may name although no line of its block does.
const TYPES: &str = ".pred .b8 .b16 .b32 .b64 .b128 .u8 .u16 .u32 .u64 .s8 .s16 .s32 .s64 .f16 .f16x2 .f32 .f64 \
    .bf16 .bf16x2 .tf32 .texref .samplerref .surfref";
const SPACES: &str = ".reg .global .shared .local .const .param .tex .tmem";

pub fn resolve(section: &mut Section, block: &Block, errors: &mut Errors) {
    let vocabulary = Vocabulary::of(section);
    section.rules = defaults(section, block);
    section.rules.extend(implied(block, &vocabulary));
    section.implied_rules = section.rules.len();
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

/// The defaults that the block has all the names for. They are about optional operands alone.
fn defaults(section: &Section, block: &Block) -> Vec<Data> {
    let mut vocabulary = Vocabulary::of(section);
    let optional = section.forms.iter().flat_map(|form| &form.operands).filter(|operand| operand.group != 0);
    vocabulary.operands = optional.map(|operand| operand.name.clone()).collect();
    let mut rules = block.defaults.rules.clone();
    rules.retain_mut(|rule| {
        let mut errors = Errors::default();
        vocabulary.resolve(rule, &mut errors);
        errors.0.is_empty()
    });
    rules
}

fn implied(block: &Block, vocabulary: &Vocabulary) -> Vec<Data> {
    let mut rules = Vec::new();
    let mut add = |name: &str, properties: Vec<Data>| {
        let names = Data::Slice(vec![Data::Text(name.into())]);
        rules.push(Data::variant("Rule", "Operands", [names, Data::Slice(properties), Data::condition("Always", [])]));
    };
    let is = |word| Data::variant("Property", "Is", [Data::variant("Trait", word, [])]);
    let operands = || block.forms.iter().flat_map(|form| &form.operands);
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
        let is_in = |words: &str| is_set || words.split(' ').any(|word| word == name.text);
        // Every type has its size in its name.
        let is_own_type = self.has_value(&name.text) && name.text.contains(|c: char| c.is_ascii_digit());
        let (known, what, data) = match meaning {
            Meaning::Set => (is_set, "set", text),
            Meaning::Value => (self.has_value(&name.text), "modifier", text),
            Meaning::Operand => (is_operand, "operand", text),
            Meaning::Type => (is_in(TYPES) || is_own_type, "type or set", text),
            Meaning::Space => (is_in(SPACES) || self.has_value(&name.text), "state space or set", text),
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
