//! Lossless edits: changes are gathered against the source and its tree, and applied in one step.

mod apply;
mod commas;
mod guard;
mod layout;
mod operand;
mod place;

use std::fmt::Display;
use std::marker::PhantomData;

use crate::diagnostic::code;
use crate::print::NO_GUARD;
use crate::tree::{Block, Guarded};
use crate::{Diagnostic, InstructionSet, Span, Spanned};
use apply::{Apply, apply};
pub use place::Place;

/// Changes to a source text. Every byte that no edit touches comes back as it was.
///
/// An edit names its [`Place`] by a node of the tree that was parsed from the source. New code is
/// anything that prints as PTX: a node, an instruction's struct, or text. It gets the indentation and
/// the line ending of its neighbours, and a parameter gets its comma. Insertions at one place keep
/// the order in which they were made.
///
/// The result must parse with the instruction set of those nodes. If no place has one, as a bare
/// [`Span`] has not, `S` is used, and instructions that it lacks are let through.
#[derive(Clone, Debug)]
pub struct Edits<'a, S> {
    source: &'a [u8],
    edits: Vec<Edit>,
    error: Option<Diagnostic>,
    /// For the set that a place has shown the tree to be of.
    apply: Option<Apply>,
    default_set: PhantomData<fn() -> S>,
}

#[derive(Clone, Debug)]
pub struct Edit {
    action: Action,
    /// The text that it replaces, or that it inserts next to.
    place: Span,
    code: String,
    /// Whether the code gets the guard of the instruction that it replaces.
    keeps_guard: bool,
}

impl Edit {
    fn new(action: Action, place: Span, code: String) -> Self {
        Self { action, place, code, keeps_guard: false }
    }
}

/// Edits that meet at one offset apply in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Action {
    /// Inserts right after the place, with no space.
    Attach,
    InsertAfter,
    InsertBefore,
    Replace,
    Delete,
}

impl<'a, S: InstructionSet> Edits<'a, S> {
    /// No edits yet, for the tree that was parsed from `source`.
    pub fn new(source: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        Self { source: source.as_ref(), edits: Vec::new(), error: None, apply: None, default_set: PhantomData }
    }

    /// Puts `code` before a statement, an item or a parameter.
    pub fn insert_before(&mut self, place: impl Place, code: impl Display) -> &mut Self {
        let span = self.span(place);
        self.push(Edit::new(Action::InsertBefore, span, code.to_string()))
    }

    /// Puts `code` after a statement, an item or a parameter, and after the comment that ends its line.
    pub fn insert_after(&mut self, place: impl Place, code: impl Display) -> &mut Self {
        let span = self.span(place);
        self.push(Edit::new(Action::InsertAfter, span, code.to_string()))
    }

    /// Puts `code` first in a function's body, which may be empty.
    pub fn prepend<I: InstructionSet>(&mut self, body: &Spanned<Block<I>>, code: impl Display) -> &mut Self {
        let Span { start, end } = self.span(body);
        self.insert_after(Span { start, end: end.min(start.saturating_add(1)) }, code)
    }

    /// Puts `code` last in a function's body, which may be empty.
    pub fn append<I: InstructionSet>(&mut self, body: &Spanned<Block<I>>, code: impl Display) -> &mut Self {
        let Span { start, end } = self.span(body);
        self.insert_before(Span { start: start.max(end.saturating_sub(1)), end }, code)
    }

    /// Puts `code` in the place of a statement, an item or any other node that has a span.
    ///
    /// If that is an instruction with a guard, each new instruction gets the guard, unless one of them
    /// has its own. To remove a guard, give a [`Guarded`] that has none.
    pub fn replace(&mut self, place: impl Place, code: impl Display) -> &mut Self {
        let span = self.span(place);
        let has_guard = self.source.get(span.start as usize) == Some(&b'@');
        let keeps_guard = has_guard && !format!("{code:#}").starts_with(NO_GUARD);
        self.push(Edit { keeps_guard, ..Edit::new(Action::Replace, span, code.to_string()) })
    }

    /// Removes a statement, an item or a parameter, and its line if nothing else stands on it.
    pub fn delete(&mut self, place: impl Place) -> &mut Self {
        let span = self.span(place);
        self.push(Edit::new(Action::Delete, span, String::new()))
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
        let statement = self.span(instruction);
        if self.has_text(statement) {
            match operand::replacement::<I>(self.source, statement, index, operand.to_string()) {
                Ok((place, code)) => return self.push(Edit::new(Action::Replace, place, code)),
                Err(error) => self.fail(error),
            }
        }
        self
    }

    /// The source with all edits made.
    ///
    /// It is an error if the result has a syntax error that the source has not, if two edits replace
    /// or delete the same text, if one inserts inside text that another replaces or deletes, or if a
    /// place is not in the source, as that of a built node is not.
    pub fn apply(&self) -> Result<Vec<u8>, Diagnostic> {
        let result = match &self.error {
            Some(error) => Err(error.clone()),
            None if self.edits.is_empty() => Ok(self.source.to_vec()),
            None => self.apply.unwrap_or(apply::<S>)(self.source, self.edits.clone(), self.apply.is_some()),
        };
        result.map_err(|error| error.located(self.source))
    }

    fn span<P: Place>(&mut self, place: P) -> Span {
        self.apply = self.apply.or(P::APPLY);
        place.span()
    }

    fn push(&mut self, edit: Edit) -> &mut Self {
        if self.has_text(edit.place) {
            self.edits.push(edit);
        }
        self
    }

    fn has_text(&mut self, place: Span) -> bool {
        let found = !place.is_empty() && place.end as usize <= self.source.len();
        if !found {
            let error = Diagnostic::new(Span::default(), "the place of an edit is not in the source")
                .with_code(code::INVALID_EDIT);
            self.fail(error.with_help("edit only nodes that were parsed from this source"));
        }
        found
    }

    fn fail(&mut self, error: Diagnostic) {
        self.error.get_or_insert(error);
    }
}
