//! Sets: `.type = { .u32, .s32 }`, and `.type += { .u64 }` to extend one.

use proc_macro2::Delimiter::{Brace, Bracket};
use syn::Result;

use super::cursor::Cursor;
use super::form;
use crate::syntax::{Definition, Part, Place, Word};

pub fn starts(mut input: Cursor<'_>) -> bool {
    input.hyphenated().or_else(|| input.name()).is_some() && (input.at("=") || input.at("+="))
}

/// A definition, and whether it extends an earlier one.
pub fn read(input: &mut Cursor<'_>) -> Result<(Definition, bool)> {
    let mut definition = Definition { place: Place::default(), names: Vec::new(), values: Vec::new(), enum_name: None };
    let mut extends = false;
    while definition.names.is_empty() || starts(*input) {
        definition
            .names
            .push(input.need("a set such as `.type = { .u32 }`", |input| starts(*input).then(|| input.name())?)?);
        extends |= input.eat("+");
        input.eat("=");
    }
    let at_values = *input;
    match input.group(Brace) {
        Some(mut inner) => {
            while !inner.is_empty() {
                // The reference has a comma too many in one set.
                if !inner.eat(",") {
                    definition.values.push(value(&mut inner)?);
                    while inner.eat("*") {}
                    if !inner.is_empty() && !inner.at(",") {
                        return Err(inner.error("expected `,` between the set's values"));
                    }
                }
            }
        }
        None => definition
            .values
            .push(vec![input.need("the set's values in braces, as in `{ .u32, .s32 }`", digit_pattern)?]),
    }
    if definition.values.is_empty() {
        return Err(at_values.error("this set is empty; list its values, as in `{ .u32, .s32 }`"));
    }
    Ok((definition, extends))
}

pub fn add(definition: Definition, extends: bool, definitions: &mut Vec<Definition>) -> Result<()> {
    if !extends {
        definitions.push(definition);
        return Ok(());
    }
    for name in &definition.names {
        let earlier = definitions.iter().rposition(|earlier| earlier.names.iter().any(|own| own.text == name.text));
        let index =
            earlier.ok_or_else(|| name.error(format!("`+=` needs an earlier `{} = {{ … }}` to extend", name.text)))?;
        let mut extended = Definition { names: vec![name.clone()], ..definitions[index].clone() };
        extended.values.extend(definition.values.iter().cloned());
        definitions[index].names.retain(|own| own.text != name.text);
        definitions.insert(index + 1, extended);
    }
    Ok(())
}

fn value(input: &mut Cursor<'_>) -> Result<Vec<Part>> {
    if let Some(pattern) = input.attempt(digit_pattern) {
        return Ok(vec![pattern]);
    }
    let mut parts: Vec<_> = input.word().map(Part::Text).into_iter().collect();
    parts.extend(form::parts(input)?);
    if parts.is_empty() {
        return Err(input.error("expected a value such as `.u32`"));
    }
    // `.const[2]`
    if let (Some(Part::Text(last)), Some(bank)) = (parts.last_mut(), input.enclosed(Bracket, Cursor::number)) {
        last.text += &format!("[{bank}]");
    }
    Ok(parts)
}

/// `.hxy, where x,y are from { 0, 1, 2, 3 }` gives `.h[0-3][0-3]`.
fn digit_pattern(input: &mut Cursor<'_>) -> Option<Part> {
    let template = input.modifier().filter(|_| input.eat(",") && input.eat_words("where"))?;
    let letters = input.separated(",", |input| input.need("a letter", Cursor::word)).ok()?;
    let mut range = input.eat_words("are from").then(|| input.group(Brace))??;
    let first = range.number()?;
    let mut last = first;
    while range.eat(",") {
        last = if range.eat("...") { last } else { range.number()? };
    }
    let letters: String = letters.into_iter().map(|letter| letter.text).collect();
    let text = template.text.strip_suffix(&letters)?.to_owned() + &format!("[{first}-{last}]").repeat(letters.len());
    Some(Part::Text(Word { text, ..template }))
}
