//! Stage two: resolves a block's sets and names, and gathers every error that it finds.

mod naming;
mod rules;
mod sets;
mod slots;

use std::cell::RefCell;

use syn::Error;

use self::sets::Sets;
use crate::model::{Form, Modifier, Operand, Section};
use crate::syntax::{Annotations, Block, Data, Word};

pub fn section(block: &Block) -> (Section, Vec<Error>) {
    let mut errors = Errors::default();
    let mut forms: Vec<Form> = Vec::new();
    let (mut lines, used) = (Vec::new(), RefCell::default());
    for written in &block.forms {
        let Some(form) = slots::form(&Sets::new(block, written, &used), block, written, &mut errors) else { continue };
        // Lines that the grammar cannot tell apart share a struct, unless one is given a name.
        match forms.iter_mut().find(|earlier| written.annotations.name.is_none() && covers(earlier, &form)) {
            Some(earlier) => {
                if !earlier.lines.contains(&written.text) {
                    earlier.lines.push(written.text.clone());
                }
                if !written.annotations.rules.is_empty() {
                    let message = "an earlier line covers this one; annotate that line, or give this one a name";
                    errors.push(written.opcode.error(message));
                }
            }
            None => {
                forms.push(form);
                lines.push(written);
            }
        }
    }
    if errors.0.is_empty() {
        errors.0.extend(sets::unused(block, &used.borrow()));
    }
    let texts = |words: &[Word]| words.iter().map(|word| word.text.clone()).collect();
    let mut section = Section {
        module: naming::module(block, &forms),
        docs: block.annotations.docs.clone(),
        forms,
        ignored: ignored(&block.annotations),
        implied: texts(&block.annotations.implied),
        attached: texts(&block.annotations.attached),
        typed: block.annotations.typed || block.forms.iter().any(|form| form.annotations.typed),
        corrections: block.corrections.clone(),
        ..Section::default()
    };
    naming::enums(&mut section, block, &lines, &mut errors);
    naming::types(&mut section, &lines, &mut errors);
    rules::resolve(&mut section, block, &mut errors);
    (section, errors.0)
}

fn ignored(annotations: &Annotations) -> Vec<Data> {
    let is_kept = |word: &&Word| annotations.not_ignored.iter().all(|other| other.text != word.text);
    let clauses = annotations.ignored.iter().map(|(modifiers, when)| {
        let modifiers = modifiers.iter().filter(is_kept).map(|word| Data::Text(word.text.clone()));
        Data::Tuple(vec![Data::Slice(modifiers.collect()), Data::variant("Surplus", when, [])])
    });
    clauses.collect()
}

/// One mistake can show in many forms; it is reported once.
#[derive(Default)]
struct Errors(Vec<Error>);

impl Errors {
    fn push(&mut self, error: Error) {
        if self.0.iter().all(|earlier| earlier.to_string() != error.to_string()) {
            self.0.push(error);
        }
    }
}

/// Whether every statement of `later` also fits `earlier`.
fn covers(earlier: &Form, later: &Form) -> bool {
    let mut pairs = earlier.operands.iter().zip(&later.operands);
    // A further operand must be optional, and not tied to one that both have.
    let is_apart = |more: &Operand| more.group != 0 && later.operands.iter().all(|own| own.group != more.group);
    earlier.opcode == later.opcode
        && earlier.operands.get(later.operands.len()..).is_some_and(|more| more.iter().all(is_apart))
        && pairs.all(|(a, b)| (&a.shape, a.joint, a.group) == (&b.shape, b.joint, b.group))
        && embeds(&earlier.modifiers, &later.modifiers)
}

fn embeds(wide: &[Modifier], narrow: &[Modifier]) -> bool {
    let Some((first, rest)) = wide.split_first() else { return narrow.is_empty() };
    let takes = |slot: &Modifier| {
        (first.optional || !slot.optional) && slot.values.iter().all(|value| first.values.contains(value))
    };
    narrow.split_first().is_some_and(|(slot, others)| takes(slot) && embeds(rest, others))
        || (first.optional && embeds(rest, narrow))
}
