//! Stage one: tokens to a [`Block`]. It stops at the first error, so that none follows from another.

mod annotation;
mod attribute;
mod cursor;
mod definition;
mod form;
mod operand;

use proc_macro2::{Span, TokenStream};
use syn::{Error, Result};

use crate::syntax::{Annotations, Block, Correction, Place};
use attribute::Mark;
use cursor::{Cursor, render};

/// As much of the block as could be read, and the error that stopped it.
pub fn block(text: TokenStream) -> (Block, Option<Error>) {
    let mut block = Block::default();
    let result =
        cursor::atoms(text, 0).and_then(|atoms| items(&mut Cursor::new(&atoms, Span::call_site()), &mut block));
    (block, result.err())
}

fn items(input: &mut Cursor<'_>, block: &mut Block) -> Result<()> {
    let mut scope = 0;
    while !input.is_empty() {
        if input.eat("---") {
            while input.eat("-") {}
            scope += 1;
        } else if input.at("#!") {
            let note = attribute::read(input, &mut block.annotations)?;
            block.corrections.extend(note.map(Mark::into_note).transpose()?);
        } else if !input.eat(";") && !skip_prose(input) {
            item(input, block, Place { scope, forms: block.forms.len() })?;
        }
    }
    if block.forms.is_empty() {
        return Err(input.error("expected a Syntax line, such as `name.type d, a;`"));
    }
    Ok(())
}

/// Passes over the two phrases that the reference has outside comments.
fn skip_prose(input: &mut Cursor<'_>) -> bool {
    let heading = |ahead: &mut Cursor<'_>| {
        ahead.name()?;
        ahead.eat_words("floating point type").then(|| ahead.eat(":"))
    };
    let default = |ahead: &mut Cursor<'_>| {
        ahead.modifier();
        ahead.eat_words("defaults to").then(|| ahead.modifier())?
    };
    input.attempt(heading).is_some() || input.attempt(default).is_some()
}

/// A form or a definition, with the attributes before it.
fn item(input: &mut Cursor<'_>, block: &mut Block, place: Place) -> Result<()> {
    let mut annotations = Annotations::default();
    let mut marks = Vec::new();
    let first = *input;
    while input.at("#") && !input.at("#!") {
        marks.extend(attribute::read(input, &mut annotations)?);
    }
    let start = *input;
    let replacement = marks.iter().find_map(|mark| mark.replacement);
    let (written, used);
    if definition::starts(*input) {
        if annotations.needs_form() {
            return Err(first.error("this annotation belongs before a form; for the whole block write `#![…]`"));
        }
        let mut definition = definition::read(input, place)?;
        written = render(input.since(start));
        used = replacement.map_or_else(|| written.clone(), |text| render(text.rest));
        if let Some(text) = replacement {
            definition = text.all("the end of the set", |text| definition::read(text, place))?;
        }
        definition.0.enum_name = annotations.name.map(|name| name.text);
        definition::add(definition, &mut block.definitions)?;
    } else {
        block.first_word = block.first_word.take().or_else(|| { *input }.word());
        let mut form = form::read(input, place)?;
        written = form.text.clone();
        if let Some(text) = replacement {
            form = text.all("the end of the line", |text| form::read(text, place))?;
        }
        used = form.text.clone();
        form.annotations = annotations;
        block.forms.push(form);
    }
    block.corrections.extend(marks.into_iter().map(|mark| Correction {
        kind: mark.kind,
        reason: mark.reason,
        pasted: if replacement.is_some() { written.clone() } else { String::new() },
        used: used.clone(),
    }));
    Ok(())
}
