//! The names of the module, its structs, its enums and their fields.

use syn::Result;

use super::Errors;
use crate::model::{Choice, Form, Modifier, Section, Shape};
use crate::names::{camel, snake, unique};
use crate::syntax::{self, Block};

/// The type names that the expansion itself uses.
const RESERVED: [&str; 7] = ["Form", "Option", "Result", "Into", "Vec", "Clone", "Copy"];

/// The opcode, and the literals after it that all of its forms start with. Of several, the shortest.
pub fn module(block: &Block, forms: &[Form]) -> String {
    if let Some(name) = &block.annotations.name {
        return name.text.clone();
    }
    let opcode = |form: &Form| form.opcodes().first().cloned().unwrap_or_default();
    let Some(shortest) = forms.iter().min_by_key(|form| opcode(form).len()) else {
        return snake(block.first_word.as_ref().map_or("", |word| &word.text));
    };
    let is_type = |text: &str| text.ends_with(|c: char| c.is_ascii_digit()) || text == ".pred";
    let shared = shortest.modifiers.iter().enumerate().take_while(|(index, slot)| {
        let same = |form: &Form| {
            form.modifiers.get(*index).is_some_and(|other| other.field.is_empty() && other.values == slot.values)
        };
        !is_type(&slot.values[0]) && forms.iter().filter(|form| form.opcode == shortest.opcode).all(same)
    });
    snake(&shared.fold(opcode(shortest), |name, (_, slot)| name + &slot.values[0]))
}

pub fn fields(form: &mut Form, block: &Block, written: &syntax::Form) -> Result<()> {
    let renames = || written.annotations.renames.iter().chain(&block.annotations.renames);
    let renamed = |name: &str| renames().find(|(from, _)| from.text == name).map(|(_, to)| to.text.clone());
    let mut taken: Vec<String> = Vec::new();
    for (operand, source) in form.operands.iter_mut().zip(&written.operands) {
        if !matches!(operand.shape, Shape::Sink | Shape::Literal(_)) {
            operand.field = renamed(&operand.name).unwrap_or_else(|| snake(&operand.name));
            if taken.contains(&operand.field) {
                return Err(source
                    .name
                    .error(format!("two operands are named `{}`; give each its own name", operand.field)));
            }
            taken.push(operand.field.clone());
        }
    }
    let mut sets: Vec<String> = Vec::new();
    let stems: Vec<_> = form.modifiers.iter().map(stem).collect();
    for (slot, stem) in form.modifiers.iter_mut().zip(&stems) {
        let is_literal = slot.set.is_empty() && slot.values.len() == 1;
        if is_literal && !slot.optional {
            continue;
        }
        let anonymous = slot.set.is_empty();
        let name = if anonymous { format!(".{stem}") } else { slot.set.clone() };
        let name = unique(&name, |name| sets.iter().any(|set| set == name));
        let derived = if stems.iter().filter(|other| *other == stem).count() > 1 { snake(&name) } else { stem.clone() };
        let mut field = renamed(if is_literal { &slot.values[0] } else { &name }).unwrap_or(derived);
        if field == "type_" {
            field = "ty".into();
        } else if taken.contains(&field) {
            field += "_modifier";
        }
        slot.field = unique(&field, |field| taken.iter().any(|own| own == field));
        taken.push(slot.field.clone());
        if !is_literal {
            slot.set = name.clone();
            sets.push(name);
        }
    }
    Ok(())
}

/// A field's name, less the number that tells a set from its siblings.
fn stem(slot: &Modifier) -> String {
    let first = &slot.values[0];
    if !slot.set.is_empty() {
        snake(slot.set.trim_start_matches(".level::").trim_end_matches(|c: char| c.is_ascii_digit()))
    } else if slot.values.iter().all(|value| value.starts_with(first)) {
        snake(first)
    } else {
        "variant".into()
    }
}

/// Gives the slots of the sets in `#![enums(…)]` their names.
pub fn enums(section: &mut Section, block: &Block, lines: &[&syntax::Form], errors: &mut Errors) {
    for (name, path) in &block.annotations.enums {
        let (line, set) = path.text.split_at(path.text.find('.').unwrap_or(0));
        let is_meant = |written: &syntax::Form| written.annotations.name.as_ref().is_some_and(|own| own.text == line);
        let forms = section.forms.iter_mut().zip(lines).filter(|(_, written)| line.is_empty() || is_meant(written));
        match forms.flat_map(|(form, _)| &mut form.modifiers).find(|slot| slot.set == set) {
            Some(slot) => slot.enum_name = Some(name.text.clone()),
            // A line that failed has taken its sets with it.
            None if !errors.0.is_empty() => {}
            None if line.is_empty() => errors.push(path.error(format!("no line of this block has the set `{set}`"))),
            None => errors.push(path.error(format!("no line named `{line}` has the set `{set}`"))),
        }
    }
}

/// Names the structs, and makes an enum of each distinct set.
pub fn types(section: &mut Section, lines: &[&syntax::Form], errors: &mut Errors) {
    let mut taken: Vec<String> = RESERVED.map(String::from).into();
    for (form, line) in section.forms.iter_mut().zip(lines) {
        let Some(name) = &line.annotations.name else { continue };
        if taken.contains(&name.text) {
            errors.push(name.error(format!("the name `{}` is taken in this block; choose another", name.text)));
        } else {
            form.name = name.text.clone();
            taken.push(name.text.clone());
        }
    }
    for (form, line) in section.forms.iter_mut().zip(lines).filter(|(form, _)| form.name.is_empty()) {
        let opcode = if form.opcode.is_empty() { &line.opcode.text } else { &form.opcode };
        let literals = form.modifiers.iter().filter(|slot| slot.field.is_empty());
        form.name = claim(&mut taken, &camel(&literals.fold(opcode.clone(), |name, slot| name + &slot.values[0])));
    }

    let slots = section.forms.iter().flat_map(|form| &form.modifiers);
    let given: Vec<_> = slots.filter_map(|slot| Some((slot.values.clone(), slot.enum_name.clone()?))).collect();
    // Each choice with the first struct that uses it.
    let mut choices: Vec<(Choice, String)> = Vec::new();
    for form in &mut section.forms {
        for slot in form.modifiers.iter_mut().filter(|slot| !slot.set.is_empty()) {
            let name = match given.iter().find(|(values, _)| *values == slot.values) {
                Some((_, name)) => name.clone(),
                None if slot.field == "ty" => "Type".into(),
                None if slot.field == "vec" => "Vector".into(),
                None => camel(&slot.field),
            };
            let known = choices.iter().position(|(choice, _)| choice.name == name && choice.values == slot.values);
            slot.choice = Some(known.unwrap_or_else(|| {
                choices.push((Choice { name, set: slot.set.clone(), values: slot.values.clone() }, form.name.clone()));
                choices.len() - 1
            }));
        }
    }
    let is_shared = |name: &str| choices.iter().filter(|(choice, _)| choice.name == name).count() > 1;
    let is_given = |choice: &Choice| given.iter().any(|(values, _)| *values == choice.values);
    // The names that were asked for come first, so that no derived name takes one.
    let mut order: Vec<_> = (0..choices.len()).collect();
    order.sort_by_key(|&index| !is_given(&choices[index].0));
    let mut names = vec![String::new(); choices.len()];
    for index in order {
        let (choice, user) = &choices[index];
        let tag = if is_shared(&choice.name) && !is_given(choice) { tag(user, &section.module) } else { "" };
        let short = format!("{tag}{}", choice.name);
        let name = if taken.contains(&short) { format!("{user}{}", choice.name) } else { short };
        names[index] = claim(&mut taken, &name);
    }
    section.choices = choices.into_iter().zip(names).map(|((choice, _), name)| Choice { name, ..choice }).collect();
}

/// `name`, with a number if it is taken, which is then taken too.
fn claim(taken: &mut Vec<String>, name: &str) -> String {
    let name = unique(name, |name| taken.iter().any(|own| own == name));
    taken.push(name.clone());
    name
}

/// What a struct's name adds to its module's: `Cas` for `atom::AtomCas`, and nothing for `add_integer::Add`.
fn tag<'a>(name: &'a str, module: &str) -> &'a str {
    let starts_word = |rest: &&str| rest.chars().next().is_none_or(|first| first.is_ascii_uppercase());
    module.split('_').fold(name, |rest, word| rest.strip_prefix(&camel(word)).filter(starts_word).unwrap_or(rest))
}
