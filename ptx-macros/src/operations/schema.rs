//! What a block tells a set about its forms. It travels as one string, so that passing it on is cheap.

use crate::model::{Section, Shape};

#[derive(Debug)]
pub struct Form {
    /// The index of its block among the set's.
    pub block: usize,
    pub opcodes: Vec<String>,
    pub modifiers: Vec<Modifier>,
    pub operands: Vec<Operand>,
}

#[derive(Debug)]
pub struct Modifier {
    pub field: String,
    /// The name of its enum; empty for a literal.
    pub choice: String,
    pub optional: bool,
    pub values: Vec<String>,
}

#[derive(Debug)]
pub struct Operand {
    /// Its field, or else the `_` or the number that the line has in its place.
    pub key: String,
    pub is_field: bool,
    pub optional: bool,
    /// Its variant of `OperandRef`.
    pub kind: String,
}

/// A line for each form, with `;` between its parts, `,` between slots and spaces between words.
pub fn write(section: &Section) -> String {
    let lines = section.forms.iter().map(|form| {
        let modifiers = form.modifiers.iter().skip(form.opcode.is_empty().into()).map(|slot| {
            let choice = slot.choice.map_or("", |choice| &section.choices[choice].name);
            format!("{} {choice} {} {}", slot.field, slot.optional, slot.values.join(" "))
        });
        let operands = form.operands.iter().map(|slot| {
            let kind = match slot.shape {
                Shape::Address { .. } => "Address",
                Shape::Negatable => "Negatable",
                Shape::List => "List",
                _ => "Value",
            };
            let is_field = !slot.field.is_empty();
            format!("{} {is_field} {} {kind}", if is_field { &slot.field } else { &slot.name }, slot.group != 0)
        });
        let [modifiers, operands] = [Vec::from_iter(modifiers), Vec::from_iter(operands)].map(|slots| slots.join(","));
        format!("{};{modifiers};{operands}\n", form.opcodes().join(" "))
    });
    lines.collect()
}

pub fn read(text: &str, block: usize) -> impl Iterator<Item = Form> {
    let words = |text: &str| Vec::from_iter(text.split(' ').map(String::from));
    text.lines().map(move |line| {
        let parts: Vec<_> = line.split(';').collect();
        let slots = |part: usize| parts[part].split_terminator(',').map(words);
        let modifiers = slots(1).map(|words| Modifier {
            field: words[0].clone(),
            choice: words[1].clone(),
            optional: words[2] == "true",
            values: words[3..].to_vec(),
        });
        let operands = slots(2).map(|words| Operand {
            key: words[0].clone(),
            is_field: words[1] == "true",
            optional: words[2] == "true",
            kind: words[3].clone(),
        });
        let (modifiers, operands) = (modifiers.collect(), operands.collect());
        Form { block, opcodes: words(parts[0]), modifiers, operands }
    })
}
