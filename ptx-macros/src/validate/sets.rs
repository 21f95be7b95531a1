//! Which definition a name means, and which values a pattern stands for.

use std::cell::RefCell;
use std::collections::BTreeSet;

use syn::{Error, Result};

use crate::syntax::{Block, Definition, Form, Part, Word};

/// A value's code is one byte, and zero means that it is absent.
const MAX_VALUES: usize = 255;

/// Names that the reference uses only for sets, so that they are no modifiers if left undefined.
fn is_placeholder(name: &str) -> bool {
    const NAMES: &str = ".rnd .irnd .frnd .ss .space .op .redOp .CmpOp .BoolOp .cmp .vec .shape .scope .sem .mode .cop .geom \
        .dim .num .kind .layout .cta_group .completion_mechanism .load_mode";
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    NAMES.split(' ').any(|known| known == stem)
        || name.starts_with(".level") && name.contains("::")
        || stem.strip_suffix("type").is_some_and(|prefix| prefix.len() <= 3)
}

/// The sets as one form sees them.
#[derive(Clone)]
pub struct Sets<'a> {
    block: &'a Block,
    form: &'a Form,
    /// The sets being expanded. Inside its own values, a set's name is a literal.
    open: Vec<String>,
    /// The names that any form has looked up.
    used: &'a RefCell<BTreeSet<String>>,
}

/// A run of parts that is one modifier, or the name of one set.
pub struct Chunk<'a, 'p> {
    pub parts: &'p [Part],
    pub set: Option<(String, &'a Definition)>,
}

impl<'a> Sets<'a> {
    pub fn new(block: &'a Block, form: &'a Form, used: &'a RefCell<BTreeSet<String>>) -> Self {
        Self { block, form, open: Vec::new(), used }
    }

    pub fn inside(&self, name: &str) -> Self {
        let mut inner = self.clone();
        inner.open.push(name.into());
        inner
    }

    /// The next definition after the form, else the last before it; first between the same separators.
    pub fn find(&self, name: &str) -> Result<Option<&'a Definition>> {
        if self.open.iter().any(|open| open == name) {
            return Ok(None);
        }
        self.used.borrow_mut().insert(name.into());
        let place = self.form.place;
        let all: Vec<_> =
            self.block.definitions.iter().filter(|set| set.names.iter().any(|own| own.text == name)).collect();
        let nearest =
            |sets: &[&'a Definition]| sets.iter().find(|set| set.place.forms > place.forms).or(sets.last()).copied();
        let in_scope: Vec<_> = all.iter().copied().filter(|set| set.place.scope == place.scope).collect();
        let Some(found) = nearest(&in_scope).or_else(|| nearest(&all)) else { return Ok(None) };
        let twins: Vec<_> = all
            .into_iter()
            .filter(|set| (set.place.forms, set.place.scope) == (found.place.forms, found.place.scope))
            .collect();
        self.among_twins(name, &twins).map(Some)
    }

    /// Definitions with no form between them go to the forms before them, one each.
    fn among_twins(&self, name: &str, twins: &[&'a Definition]) -> Result<&'a Definition> {
        let texts = |set: &Definition| set.values.iter().map(|value| literal(value)).collect::<BTreeSet<_>>();
        let Some(other) = twins.iter().find(|set| texts(set) != texts(twins[0])) else { return Ok(twins[0]) };
        let end = other.place.forms;
        let start =
            self.block.definitions.iter().map(|set| set.place.forms).filter(|&forms| forms < end).max().unwrap_or(0);
        let own = self.form.place.forms.checked_sub(start).and_then(|index| twins.get(index));
        own.copied().filter(|_| end - start == twins.len()).ok_or_else(|| {
            let word = other.names.iter().find(|own| own.text == name).unwrap_or(&self.form.opcode);
            word.error(format!(
                "`{name}` is defined twice for the same lines; put each definition directly after the lines that use it"
            ))
        })
    }

    /// Cuts `parts` into modifiers. The longest run that names a set counts as one.
    pub fn chunks<'p>(&self, mut parts: &'p [Part]) -> Result<Vec<Chunk<'a, 'p>>> {
        let mut chunks = Vec::new();
        while !parts.is_empty() {
            let ends: Vec<_> =
                (1..=parts.len()).filter(|&end| parts.get(end).is_none_or(Part::starts_modifier)).collect();
            let mut chunk = Chunk { parts: &parts[..ends[0]], set: None };
            for &end in &ends {
                let Some(name) = literal(&parts[..end]) else { break };
                if let Some(set) = self.find(&name)? {
                    chunk = Chunk { parts: &parts[..end], set: Some((name, set)) };
                }
            }
            parts = &parts[chunk.parts.len()..];
            chunks.push(chunk);
        }
        Ok(chunks)
    }

    /// Refuses a name that can only be a set, if nothing defines it.
    pub fn check_defined(&self, chunk: &Chunk<'_, '_>) -> Result<()> {
        match literal(chunk.parts).filter(|name| chunk.set.is_none() && is_placeholder(name)) {
            Some(name) => Err(undefined(&Word { text: name, span: chunk.parts[0].span() })),
            None => Ok(()),
        }
    }

    /// The values of the set `name`. An undotted value gets the dot of its set; `none` is empty.
    pub fn values(&self, name: &str, set: &Definition) -> Result<Vec<String>> {
        let mut values = Vec::new();
        for value in &set.values {
            let texts = self.inside(name).expand(value)?.into_iter().map(|text| match text.as_str() {
                "none" => String::new(),
                _ if name.starts_with('.') && !text.starts_with('.') => format!(".{text}"),
                _ => text,
            });
            values = union(values, texts, &value[0])?;
        }
        Ok(values)
    }

    /// Every text that `parts` stands for.
    pub fn expand(&self, parts: &[Part]) -> Result<Vec<String>> {
        let mut texts = vec![String::new()];
        for chunk in self.chunks(parts)? {
            let tails = match &chunk.set {
                Some((name, set)) => vec![self.values(name, set)?],
                None => chunk.parts.iter().map(|part| self.expand_part(part)).collect::<Result<_>>()?,
            };
            for tails in tails {
                let product = texts.iter().flat_map(|head| tails.iter().map(move |tail| format!("{head}{tail}")));
                texts = union(Vec::new(), product, &chunk.parts[0])?;
            }
        }
        Ok(texts)
    }

    fn expand_part(&self, part: &Part) -> Result<Vec<String>> {
        match part {
            Part::Text(word) => match if part.starts_modifier() { None } else { self.find(&word.text)? } {
                Some(set) => self.values(&word.text, set),
                None => Ok(vec![word.text.clone()]),
            },
            Part::Group { alternatives, optional: false, span } if alternatives.len() == 1 => {
                let only = literal(&alternatives[0]).unwrap_or_default();
                Err(Error::new(
                    *span,
                    format!("this is a choice of one; write `{{{only}}}` if it is optional, or `{only}` if not"),
                ))
            }
            Part::Group { alternatives, optional, .. } => {
                let absent = optional.then(String::new).into_iter().collect();
                alternatives.iter().try_fold(absent, |texts, alternative| union(texts, self.expand(alternative)?, part))
            }
        }
    }
}

/// An error for the first set that no line uses. A misspelt set would leave a literal in the line.
pub fn unused(block: &Block, used: &BTreeSet<String>) -> Option<Error> {
    let operands = || block.forms.iter().flat_map(|form| &form.operands);
    let is_used = |name: &&Word| used.contains(&name.text) || operands().any(|operand| operand.name.text == name.text);
    let name = block.definitions.iter().flat_map(|set| &set.names).find(|name| !is_used(name))?;
    Some(name.error(format!("no line uses the set `{}`; spell it as the line does, or remove it", name.text)))
}

pub fn undefined(name: &Word) -> Error {
    name.error(format!("the set `{0}` is not defined; add a line `{0} = {{ … }};` with its values", name.text))
}

/// The text of `parts`, if they have no braces.
pub fn literal(parts: &[Part]) -> Option<String> {
    parts.iter().map(|part| if let Part::Text(word) = part { Some(word.text.as_str()) } else { None }).collect()
}

fn union(mut texts: Vec<String>, more: impl IntoIterator<Item = String>, at: &Part) -> Result<Vec<String>> {
    for text in more {
        if !texts.contains(&text) {
            texts.push(text);
        }
        if texts.len() > MAX_VALUES {
            return Err(Error::new(
                at.span(),
                format!("this stands for more than {MAX_VALUES} values; split it into several sets"),
            ));
        }
    }
    Ok(texts)
}
