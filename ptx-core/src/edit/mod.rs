//! Lossless edits: changes are gathered against the source and its tree, and applied in one step.

mod layout;
mod operand;

use std::fmt::Display;

use crate::tree::{Block, Guarded};
use crate::{Diagnostic, InstructionSet, Span, Spanned};
use layout::{Layout, Splice};

/// Changes to a source text. Every byte that no edit touches comes back as it was.
///
/// An edit names its place by a statement, an item or an instruction of the tree that was parsed
/// from the source. New code is anything that prints as PTX: a node, an instruction's struct, or
/// text, which is taken on trust. It gets the indentation and the line ending of its neighbours.
/// Insertions at one place keep the order in which they were made.
#[derive(Clone, Debug)]
pub struct Edits<'a> {
    source: &'a [u8],
    edits: Vec<Edit>,
    error: Option<Diagnostic>,
}

#[derive(Clone, Debug)]
struct Edit {
    action: Action,
    /// The text that it replaces, or that it inserts next to.
    place: Span,
    code: String,
}

/// Edits that meet at one offset apply in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Action {
    InsertAfter,
    InsertBefore,
    Replace,
    Delete,
}

impl<'a> Edits<'a> {
    /// No edits yet, for the tree that was parsed from `source`.
    pub fn new(source: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        Self { source: source.as_ref(), edits: Vec::new(), error: None }
    }

    /// Puts `code` before a statement or an item.
    pub fn insert_before(&mut self, place: impl Into<Span>, code: impl Display) -> &mut Self {
        self.push(Action::InsertBefore, place.into(), code.to_string())
    }

    /// Puts `code` after a statement or an item, and after the comment that ends its line.
    pub fn insert_after(&mut self, place: impl Into<Span>, code: impl Display) -> &mut Self {
        self.push(Action::InsertAfter, place.into(), code.to_string())
    }

    /// Puts `code` first in a function's body, which may be empty.
    pub fn prepend<I>(&mut self, body: &Spanned<Block<I>>, code: impl Display) -> &mut Self {
        let Span { start, end } = body.span;
        self.insert_after(Span { start, end: end.min(start.saturating_add(1)) }, code)
    }

    /// Puts `code` last in a function's body, which may be empty.
    pub fn append<I>(&mut self, body: &Spanned<Block<I>>, code: impl Display) -> &mut Self {
        let Span { start, end } = body.span;
        self.insert_before(Span { start: start.max(end.saturating_sub(1)), end }, code)
    }

    /// Puts `code` in the place of a statement, an item or any other node that has a span.
    pub fn replace(&mut self, place: impl Into<Span>, code: impl Display) -> &mut Self {
        self.push(Action::Replace, place.into(), code.to_string())
    }

    /// Removes a statement or an item, and its line if nothing else stands on it.
    pub fn delete(&mut self, place: impl Into<Span>) -> &mut Self {
        self.push(Action::Delete, place.into(), String::new())
    }

    /// Changes one operand, by its place in [`InstructionSet::operands`], and nothing around it.
    ///
    /// An address is given with its brackets, as [`Address`](crate::tree::Address) prints it. It
    /// is an error if the instruction has no such operand, or does not parse with the new one.
    pub fn replace_operand<I: InstructionSet>(
        &mut self,
        instruction: &Spanned<&Guarded<I>>,
        index: usize,
        operand: impl Display,
    ) -> &mut Self {
        let statement = instruction.span;
        if self.has_text(statement) {
            match operand::replacement::<I>(self.source, statement, &instruction.view(), index, operand.to_string()) {
                Ok((place, code)) => return self.push(Action::Replace, place, code),
                Err(error) => self.fail(error),
            }
        }
        self
    }

    /// The source with all edits made.
    ///
    /// It is an error if two edits replace or delete the same text, if one inserts inside text that
    /// another replaces or deletes, or if a place is not in the source, as that of a built node is not.
    pub fn apply(&self) -> Result<Vec<u8>, Diagnostic> {
        if let Some(error) = self.error.clone().or_else(|| self.conflict()) {
            return Err(error.located(self.source));
        }
        let layout = Layout::of(self.source);
        let mut splices: Vec<_> = self.edits.iter().map(|edit| (layout.splice(edit), edit)).collect();
        splices.sort_by_key(|(splice, edit)| (splice.range.start, edit.action));
        let mut out = Vec::with_capacity(self.source.len());
        let mut copied = 0;
        for (Splice { range, text }, _) in splices {
            join(&mut out, &self.source[copied..range.start.max(copied)]);
            join(&mut out, &text);
            copied = range.end.max(copied);
        }
        join(&mut out, &self.source[copied..]);
        Ok(out)
    }

    fn push(&mut self, action: Action, place: Span, code: String) -> &mut Self {
        if self.has_text(place) {
            self.edits.push(Edit { action, place, code });
        }
        self
    }

    fn has_text(&mut self, place: Span) -> bool {
        let found = !place.is_empty() && place.end as usize <= self.source.len();
        if !found {
            let error = Diagnostic::new(Span::default(), "the place of an edit is not in the source");
            self.fail(error.with_help("edit only nodes that were parsed from this source"));
        }
        found
    }

    fn fail(&mut self, error: Diagnostic) {
        self.error.get_or_insert(error);
    }

    fn conflict(&self) -> Option<Diagnostic> {
        let mut edits: Vec<_> = self.edits.iter().collect();
        // Outer places come first, and of one place the insertions, which stand outside it.
        edits.sort_by_key(|edit| (edit.place.start, std::cmp::Reverse(edit.place.end), edit.action));
        let mut removed = Span::default();
        for edit in edits {
            if edit.place.start < removed.end {
                let message = format!(
                    "conflicting edits: this text is edited, and so is the text that starts at {}",
                    removed.position(self.source)
                );
                return Some(Diagnostic::new(edit.place, message));
            } else if edit.action >= Action::Replace {
                removed = edit.place;
            }
        }
        None
    }
}

/// Appends `text`, with a space before it if two words would otherwise become one.
fn join(out: &mut Vec<u8>, text: &[u8]) {
    let in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_$".contains(byte);
    if out.last().is_some_and(in_word) && text.first().is_some_and(|byte| in_word(byte) || *byte == b'.') {
        out.push(b' ');
    }
    out.extend_from_slice(text);
}
