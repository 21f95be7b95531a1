//! Stage one: tokens to a [`Block`]. It stops at the first error, so that none follows from another.
//!
//! The text is first read into items, as it stands. Then the annotations that follow it are applied to the
//! lines that they name.

mod annotation;
mod attribute;
mod condition;
pub mod cursor;
mod definition;
mod form;
mod item;
mod operand;
mod prose;
mod text;

use proc_macro2::{Span, TokenStream};
use syn::{Error, Result};

use crate::syntax::{Annotations, Block, Place, Word};
use attribute::{Attribute, Edit};
use cursor::Cursor;
use item::{Content, Item};

/// As much of the block as could be read, and the error that stopped it. `defaults` are attributes.
pub fn block(defaults: TokenStream, text: TokenStream) -> (Block, Option<Error>) {
    let (mut block, mut items) = (Block::default(), Vec::new());
    let read = read_defaults(defaults, &mut block.defaults).and_then(|()| read(text, &mut block, &mut items));
    let placed = place(items, &mut block);
    (block, read.and(placed).err())
}

fn read_defaults(defaults: TokenStream, annotations: &mut Annotations) -> Result<()> {
    let atoms = cursor::atoms(defaults, 0)?;
    let mut input = Cursor::new(&atoms, Span::call_site());
    while !input.is_empty() {
        Attribute::read(&mut input)?.apply(annotations)?;
    }
    Ok(())
}

fn read(text: TokenStream, block: &mut Block, items: &mut Vec<Item>) -> Result<()> {
    let atoms = text::atoms(text)?;
    let mut input = Cursor::new(&atoms, Span::call_site());
    let (mut scope, mut attributes) = (0, Vec::new());
    while !input.is_empty() {
        if input.eat("---") {
            while input.eat("-") {}
            scope += 1;
        } else if input.at("#!") {
            let attribute = Attribute::read(&mut input)?;
            if attribute.is_about_lines() {
                attributes.push(attribute);
            } else {
                attribute.apply(&mut block.annotations)?;
            }
        } else if !input.eat(";") && !prose::skip(&mut input)? {
            items.push(Item::read(&mut input, scope, &mut block.first_word)?);
        }
    }
    if items.iter().all(|item| !item.is_line()) {
        return Err(input.error("expected a Syntax line, such as `name.type d, a;`"));
    }
    // The other attributes find their lines by name.
    attributes.sort_by_key(|attribute| attribute.key.text != "structs");
    attributes.into_iter().try_for_each(|attribute| apply_to_lines(attribute, items, block))?;
    move_additions(items)
}

fn apply_to_lines(attribute: Attribute<'_>, items: &mut [Item], block: &mut Block) -> Result<()> {
    if attribute.key.text == "structs" {
        return name_lines(&attribute.key, attribute.structs()?, items);
    }
    let named = attribute.lines.iter().map(|name| find(items, name)).collect::<Result<Vec<_>>>()?;
    let Some(mark) = attribute.mark()? else {
        return named.into_iter().try_for_each(|index| attribute.apply(&mut items[index].annotations));
    };
    let Edit::Substitute { old, new } = mark.edit else {
        block.corrections.push(mark.into_note()?);
        return Ok(());
    };
    let absent =
        || old.error("the pasted text does not have this; if the reference has been mended, drop the correction");
    let mut is_found = false;
    for (index, item) in items.iter_mut().enumerate() {
        if named.contains(&index) || (named.is_empty() && !item.is_added) {
            let is_here = item.substitute(&mark, old.rest, new.rest)?;
            if !is_here && !named.is_empty() {
                return Err(absent());
            }
            is_found |= is_here;
        }
    }
    if is_found { Ok(()) } else { Err(absent()) }
}

/// The count must be right, so that a line which a new release adds cannot take its neighbour's name.
fn name_lines(key: &Word, names: Vec<Word>, items: &mut [Item]) -> Result<()> {
    let lines: Vec<_> = items.iter_mut().filter(|item| item.is_line() && !item.is_added).collect();
    if lines.len() != names.len() {
        let (lines, names) = (lines.len(), names.len());
        return Err(key.error(format!(
            "`structs` needs one name, or `_`, for each pasted line, but the lines are {lines} and the names {names}"
        )));
    }
    for (line, name) in lines.into_iter().zip(names).filter(|(_, name)| name.text != "_") {
        line.annotations.name = Some(name);
    }
    Ok(())
}

fn find(items: &[Item], name: &Word) -> Result<usize> {
    let is_named = |item: &Item| item.annotations.name.as_ref().is_some_and(|own| own.text == name.text);
    let index = items.iter().position(|item| item.is_line() && is_named(item));
    index.ok_or_else(|| name.error(format!("no line is named `{}`; name the lines with `#![structs(…)]`", name.text)))
}

/// `#[after(Line)]` puts a line directly after that line, and a set after the sets that follow that line.
fn move_additions(items: &mut Vec<Item>) -> Result<()> {
    while let Some((from, name)) =
        items.iter_mut().enumerate().find_map(|(index, item)| Some((index, item.annotations.after.take()?)))
    {
        let mut item = items.remove(from);
        let mut to = find(items, &name)? + 1;
        if !item.is_line() {
            to += items[to..].iter().take_while(|next| next.is_line()).count();
            to += items[to..].iter().take_while(|next| !next.is_line()).count();
        }
        item.scope = items[to - 1].scope;
        items.insert(to, item);
    }
    Ok(())
}

fn place(items: Vec<Item>, block: &mut Block) -> Result<()> {
    for Item { content, annotations, scope, corrections, .. } in items {
        let place = Place { scope, forms: block.forms.len() };
        block.corrections.extend(corrections);
        match content {
            Content::Line(form) => block.forms.push(crate::syntax::Form { annotations, place, ..*form }),
            Content::Set(mut set, extends) => {
                (set.place, set.enum_name) = (place, annotations.name.map(|name| name.text));
                definition::add(set, extends, &mut block.definitions)?;
            }
        }
    }
    Ok(())
}
