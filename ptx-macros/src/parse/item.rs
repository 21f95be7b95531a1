//! A Syntax line or a set, with the attributes before it.

use syn::Result;

use super::attribute::{Attribute, Edit, Mark};
use super::cursor::{Atom, Cursor, render};
use super::{definition, form};
use crate::syntax::{Annotations, Correction, Definition, Form, Word};

pub struct Item {
    pub content: Content,
    pub annotations: Annotations,
    /// How many separators are before it.
    pub scope: usize,
    /// Whether a correction adds it to the pasted text.
    pub is_added: bool,
    pub corrections: Vec<Correction>,
    /// What `content` was read from.
    atoms: Vec<Atom>,
}

pub enum Content {
    Line(Box<Form>),
    /// A definition, and whether it extends an earlier one.
    Set(Definition, bool),
}

impl Item {
    pub fn read(input: &mut Cursor<'_>, scope: usize, first_word: &mut Option<Word>) -> Result<Self> {
        let (first, mut annotations, mut marks) = (*input, Annotations::default(), Vec::new());
        while input.at("#") && !input.at("#!") {
            let attribute = Attribute::read(input)?;
            match attribute.mark()? {
                Some(mark) => marks.push(mark),
                None => attribute.apply(&mut annotations)?,
            }
        }
        let start = *input;
        let content = if definition::starts(start) {
            if annotations.needs_form() {
                return Err(first.error("this annotation belongs before a form; for the whole block write `#![…]`"));
            }
            read_set(input)?
        } else {
            *first_word = first_word.take().or_else(|| { start }.word());
            read_line(input)?
        };
        let atoms = input.since(start).to_vec();
        let is_added = !marks.is_empty() && marks.iter().all(|mark| matches!(mark.edit, Edit::None));
        let mut item = Self { content, annotations, scope, is_added, corrections: Vec::new(), atoms };
        for mark in marks {
            match mark.edit {
                Edit::None => item.corrections.push(mark.correction(String::new(), item.text())),
                Edit::Replace(new) => item.replace(&mark, new.rest.to_vec())?,
                Edit::Substitute { old, .. } => {
                    return Err(old.error("`old => new` is about the whole block; write `#![…]`"));
                }
            }
        }
        Ok(item)
    }

    pub fn is_line(&self) -> bool {
        matches!(self.content, Content::Line(_))
    }

    /// Puts `new` wherever it has `old`, and tells whether it has.
    pub fn substitute(&mut self, mark: &Mark<'_>, old: &[Atom], new: &[Atom]) -> Result<bool> {
        let atoms = substituted(&self.atoms, old, new);
        let is_changed = atoms != self.atoms;
        if is_changed {
            self.replace(mark, atoms)?;
        }
        Ok(is_changed)
    }

    fn replace(&mut self, mark: &Mark<'_>, atoms: Vec<Atom>) -> Result<()> {
        let (pasted, input) = (self.text(), Cursor::new(&atoms, mark.span));
        self.content = match self.content {
            Content::Line(_) => input.all("the end of the line", read_line)?,
            Content::Set(..) => input.all("the end of the set", read_set)?,
        };
        self.atoms = atoms;
        self.corrections.push(mark.correction(pasted, self.text()));
        Ok(())
    }

    fn text(&self) -> String {
        match &self.content {
            Content::Line(form) => form.text.clone(),
            Content::Set(..) => render(&self.atoms),
        }
    }
}

fn read_line(input: &mut Cursor<'_>) -> Result<Content> {
    form::read(input).map(|form| Content::Line(Box::new(form)))
}

fn read_set(input: &mut Cursor<'_>) -> Result<Content> {
    definition::read(input).map(|(set, extends)| Content::Set(set, extends))
}

fn substituted(mut atoms: &[Atom], old: &[Atom], new: &[Atom]) -> Vec<Atom> {
    let mut out = Vec::new();
    while let [first, rest @ ..] = atoms {
        if let Some(rest) = atoms.strip_prefix(old) {
            out.extend_from_slice(new);
            atoms = rest;
            continue;
        }
        out.push(match first {
            Atom::Group(delimiter, inner, span) => Atom::Group(*delimiter, substituted(inner, old, new), *span),
            other => other.clone(),
        });
        atoms = rest;
    }
    out
}
