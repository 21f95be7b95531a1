//! A Syntax line as a list of slots for modifiers and operands.

use syn::Result;

use super::sets::{self, Sets};
use super::{Errors, naming};
use crate::model::{self, Form, Modifier, Operand, Shape};
use crate::syntax::{self, Block, Data, Part, Word};

/// The sizes of `ptx-core`'s arrays of codes and of operands.
const MAX_FIELDS: usize = 16;

pub fn form(sets: &Sets<'_>, block: &Block, written: &syntax::Form, errors: &mut Errors) -> Option<Form> {
    let mut line = Line { modifiers: Vec::new(), ties: Vec::new(), errors };
    let result = line.form(sets, block, written);
    result.map_err(|error| errors.push(error)).ok()
}

struct Line<'e> {
    modifiers: Vec<Modifier>,
    /// The slots that one pair of braces makes optional together.
    ties: Vec<std::ops::Range<usize>>,
    errors: &'e mut Errors,
}

impl Line<'_> {
    fn form(&mut self, sets: &Sets<'_>, block: &Block, written: &syntax::Form) -> Result<Form> {
        let mut opcode = written.opcode.text.clone();
        let mut parts = written.modifiers.as_slice();
        if let Some(set) = sets.find(&opcode)? {
            let values = sets.values(&opcode, set)?;
            self.modifiers.push(Modifier { set: std::mem::take(&mut opcode), values, ..Modifier::default() });
        } else {
            // `tcgen05.fence::before` has no dot after its opcode, so only whole modifiers can join it.
            let whole = (1..=parts.len()).filter(|&end| parts.get(end).is_none_or(Part::starts_modifier));
            let mut names = whole.filter_map(|end| Some((end, format!("{opcode}{}", sets::literal(&parts[..end])?))));
            if let Some((end, name)) =
                names.rfind(|(_, name)| block.annotations.opcodes.iter().any(|word| word.text == *name))
            {
                (opcode, parts) = (name, &parts[end..]);
            }
        }
        if parts.first().is_some_and(|part| !part.starts_modifier()) {
            return Err(syn::Error::new(parts[0].span(), "expected a modifier with a dot before `::`"));
        }
        self.slots(sets, parts)?;
        let operands = written.operands.iter().map(|operand| self::operand(sets, operand)).collect::<Result<_>>()?;
        let mut form = Form {
            name: String::new(),
            docs: written.annotations.docs.clone(),
            lines: vec![written.text.clone()],
            boxed: written.annotations.boxed || block.annotations.boxed,
            opcode,
            modifiers: std::mem::take(&mut self.modifiers),
            operands,
            rules: Vec::new(),
            implied_rules: 0,
        };
        naming::fields(&mut form, block, written)?;
        let classes = [&block.defaults, &block.annotations, &written.annotations].map(|each| &each.ordered);
        for (class, names) in (1..=u8::MAX).zip(classes.into_iter().flatten()) {
            let named =
                |slot: &Modifier| names.iter().any(|name| slot.set == name.text || slot.values.contains(&name.text));
            form.modifiers.iter_mut().filter(|slot| named(slot)).for_each(|slot| slot.class = class);
        }
        form.rules = self.ties.iter().flat_map(|tie| tie_rules(&form.modifiers[tie.clone()])).collect();
        form.implied_rules = form.rules.len();
        form.rules.extend(written.annotations.rules.iter().cloned());
        if form.operands.len().max(form.modifiers.iter().filter(|slot| !slot.field.is_empty()).count()) > MAX_FIELDS {
            let message =
                format!("a line can have at most {MAX_FIELDS} operands and {MAX_FIELDS} modifiers that vary; split it");
            return Err(written.opcode.error(message));
        }
        Ok(form)
    }

    fn slots(&mut self, sets: &Sets<'_>, parts: &[Part]) -> Result<()> {
        for chunk in sets.chunks(parts)? {
            if let Err(error) = sets.check_defined(&chunk) {
                self.errors.push(error);
            }
            match (&chunk.set, chunk.parts) {
                // A set whose one value holds other sets only abbreviates them.
                (Some((name, set)), _) if set.values.len() == 1 && names_set(&sets.inside(name), &set.values[0])? => {
                    self.slots(&sets.inside(name), &set.values[0])?;
                }
                (Some((name, set)), _) => self.push(name, set.enum_name.clone(), sets.values(name, set)?),
                (None, [Part::Group { alternatives, optional: true, .. }]) if alternatives.len() == 1 => {
                    self.optional(sets, &alternatives[0])?;
                }
                (None, parts) => self.push("", None, sets.expand(parts)?),
            }
        }
        Ok(())
    }

    fn push(&mut self, set: &str, enum_name: Option<String>, mut values: Vec<String>) {
        let optional = values.iter().any(String::is_empty);
        values.retain(|value| !value.is_empty());
        if !values.is_empty() {
            self.modifiers.push(Modifier { set: set.into(), enum_name, values, optional, ..Modifier::default() });
        }
    }

    /// What one pair of braces makes optional.
    fn optional(&mut self, sets: &Sets<'_>, parts: &[Part]) -> Result<()> {
        let (start, ties) = (self.modifiers.len(), self.ties.len());
        self.slots(sets, parts)?;
        let inner = &mut self.modifiers[start..];
        if inner.iter().all(|slot| slot.set.is_empty() && slot.values.len() == 1 && !slot.optional) {
            let joined = self.modifiers.drain(start..).flat_map(|slot| slot.values).collect();
            self.push("", None, vec![String::new(), joined]);
            return Ok(());
        }
        let all_required = inner.iter().all(|slot| !slot.optional);
        inner.iter_mut().for_each(|slot| slot.optional = true);
        if all_required && self.ties.len() == ties {
            self.ties.push(start..self.modifiers.len());
        }
        Ok(())
    }
}

/// Whether a modifier in `parts`, optional or not, is the name of a set.
fn names_set(sets: &Sets<'_>, parts: &[Part]) -> Result<bool> {
    for chunk in sets.chunks(parts)? {
        let inner = match chunk.parts {
            [Part::Group { alternatives, .. }] if alternatives.len() == 1 => names_set(sets, &alternatives[0])?,
            _ => false,
        };
        if inner || chunk.set.is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// `{.sem.scope}` means both or neither.
fn tie_rules(slots: &[Modifier]) -> Vec<Data> {
    let present = |slot: &Modifier| match slot.set.as_str() {
        "" => Data::condition("Modifier", [Data::Text(model::pieces(&slot.values[0]).next().unwrap_or_default())]),
        set => Data::condition("Slot", [Data::Text(set.into()), Data::Slice(Vec::new())]),
    };
    let needs = |a, b| Data::variant("Rule", "Needs", [present(a), present(b)]);
    slots.windows(2).flat_map(|pair| [needs(&pair[0], &pair[1]), needs(&pair[1], &pair[0])]).collect()
}

fn operand(sets: &Sets<'_>, written: &syntax::Operand) -> Result<Operand> {
    let shape = match written.shape.clone() {
        syntax::Shape::Value | syntax::Shape::OptionalVector => Shape::Value,
        syntax::Shape::Vector(length) => Shape::Vector(length),
        syntax::Shape::Negatable => Shape::Negatable,
        syntax::Shape::Part { signed, selector, required } => Shape::Part {
            signed,
            selectors: selector.map(|name| selectors(sets, &name)).transpose()?.unwrap_or_default(),
            required,
        },
        syntax::Shape::Address { unified } => Shape::Address { unified },
        syntax::Shape::List => Shape::List,
        syntax::Shape::Sink => Shape::Sink,
        syntax::Shape::Literal(value) => Shape::Literal(value),
    };
    Ok(Operand {
        name: written.name.text.clone(),
        field: String::new(),
        shape,
        joint: written.joint,
        group: written.group,
    })
}

/// An operand has one selector, so a value of two is two values with a comma missing between them.
fn selectors(sets: &Sets<'_>, name: &Word) -> Result<Vec<String>> {
    let set = sets.find(&name.text)?.ok_or_else(|| sets::undefined(name))?;
    Ok(sets.values(&name.text, set)?.iter().flat_map(|value| model::pieces(value)).collect())
}
