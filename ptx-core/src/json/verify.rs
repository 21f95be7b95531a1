//! What vetting each string cannot show: that the parts, put together, print as just what they are.
//!
//! The parser is the judge, so the grammar is not written down a second time.

use std::fmt::Display;
use std::str::FromStr;

use serde::de::Error;

use crate::tree::{Block, Item, Module, Statement};
use crate::{Diagnostic, InstructionSet, Spanned, parse_recovering_with};

/// `node`, if its text parses to it and to nothing more.
pub(super) fn reparses<T, E: Error>(node: T) -> Result<T, E>
where
    T: Display + FromStr<Err = Diagnostic> + PartialEq,
{
    crate::internal::verify::reparses(&node).map(|()| node).map_err(E::custom)
}

/// The parser's error, without its place in a text that the user never saw.
#[cold]
pub(super) fn ungrammatical<E: Error>(error: Diagnostic) -> E {
    E::custom(Diagnostic { position: None, ..error })
}

/// What the last item was, as far as the order of the header goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    Start,
    Version,
    Target,
    Unparsed,
    Other,
}

impl Order {
    pub fn advance<E: Error>(&mut self, key: &str) -> Result<(), E> {
        let (next, allowed) = match key {
            "line_marker" => (*self, true),
            "unparsed" => (Self::Unparsed, true),
            "version" => (Self::Version, *self == Self::Start),
            "target" => (Self::Target, matches!(self, Self::Version | Self::Target)),
            "address_size" => (Self::Other, *self == Self::Target),
            "body" if *self != Self::Unparsed => return Err(E::custom("a lone `body` must follow `unparsed` text")),
            _ => (Self::Other, matches!(self, Self::Target | Self::Other)),
        };
        if !allowed && *self != Self::Unparsed {
            return Err(E::custom("the items must start with one `version`, then `target`, then any `address_size`"));
        }
        *self = next;
        Ok(())
    }

    pub fn finish<E: Error>(mut self) -> Result<(), E> {
        self.advance("")
    }
}

/// Unparsed text is printed as it stands, so it must stay unparsed in its place and leave its
/// neighbours alone. The module that shows this is the result, since it also has the text's errors.
pub(super) fn unparsed_text<I: InstructionSet, E: Error>(module: Module<I>) -> Result<Module<I>, E> {
    let is_whole = |module: &Module<I>| {
        !module.items.iter().any(|item| matches!(item.node, Item::Unparsed(_)) || body(item).is_some_and(has_unparsed))
    };
    if is_whole(&module) {
        return Ok(module);
    }
    let mut text = Vec::new();
    module.write_to(&mut text).map_err(E::custom)?;
    let (reread, errors) = parse_recovering_with::<I>(text);
    if !all_alike(&module.items, &reread.items, |item| matches!(item, Item::Unparsed(_)), items_alike) {
        return Err(E::custom("some `unparsed` text in these items is PTX that parses, or changes the PTX around it"));
    }
    // Text that is blank or a comment leaves no trace, so it cannot excuse a header that is out of order.
    match errors.into_iter().next() {
        Some(error) if is_whole(&reread) => Err(ungrammatical(error)),
        _ => Ok(reread),
    }
}

fn body<I>(item: &Item<I>) -> Option<&Block<I>> {
    match item {
        Item::Function(function) => function.body.as_deref(),
        Item::Body(body) => Some(body),
        _ => None,
    }
}

fn has_unparsed<I>(block: &Block<I>) -> bool {
    block.statements.iter().any(|statement| match &statement.node {
        Statement::Block(inner) => has_unparsed(inner),
        other => matches!(other, Statement::Unparsed(_)),
    })
}

/// Whether the nodes pair up, apart from those that are `ignored`.
fn all_alike<T>(
    ours: &[Spanned<T>],
    theirs: &[Spanned<T>],
    ignored: fn(&T) -> bool,
    alike: fn(&T, &T) -> bool,
) -> bool {
    let mut theirs = theirs.iter().filter(|node| !ignored(node));
    for node in ours.iter().filter(|node| !ignored(node)) {
        if !theirs.next().is_some_and(|other| alike(node, other)) {
            return false;
        }
    }
    theirs.next().is_none()
}

fn items_alike<I: InstructionSet>(ours: &Item<I>, theirs: &Item<I>) -> bool {
    let same_head = match (ours, theirs) {
        (Item::Function(ours), Item::Function(theirs)) => ours.header == theirs.header,
        _ => matches!((ours, theirs), (Item::Body(_), Item::Body(_))),
    };
    match body(ours).zip(body(theirs)) {
        Some((ours, theirs)) => same_head && blocks_alike(ours, theirs),
        None => ours == theirs,
    }
}

fn blocks_alike<I: InstructionSet>(ours: &Block<I>, theirs: &Block<I>) -> bool {
    let alike = |ours: &Statement<I>, theirs: &Statement<I>| match (ours, theirs) {
        (Statement::Block(ours), Statement::Block(theirs)) => blocks_alike(ours, theirs),
        _ => ours == theirs,
    };
    all_alike(&ours.statements, &theirs.statements, |statement| matches!(statement, Statement::Unparsed(_)), alike)
}
