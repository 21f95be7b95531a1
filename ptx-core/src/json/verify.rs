//! What vetting each string cannot show: that the parts, put together, print as just what they are.

use std::fmt::Display;
use std::str::FromStr;

use serde::de::Error;

use crate::tree::{Block, FunctionHeader, Item, Module, Signature, Statement};
use crate::{Diagnostic, InstructionSet, Spanned, parse_recovering_with};

/// `item`, unless its parts are put together in a way that the grammar lacks.
pub(super) fn item<I: InstructionSet, E: Error>(item: Item<I>) -> Result<Item<I>, E> {
    match item {
        // These are large, and each of their parts has been checked.
        Item::Function(_) | Item::Section(_) | Item::Body(_) | Item::Unparsed(_) => Ok(item),
        _ => reparses(item),
    }
}

/// The same for a statement. Unparsed text in a signature is checked with the whole module.
pub(super) fn statement<I: InstructionSet, E: Error>(statement: Statement<I>) -> Result<Statement<I>, E> {
    if statement.signature().is_some_and(has_unparsed) { Ok(statement) } else { reparses(statement) }
}

pub(super) fn header<E: Error>(header: FunctionHeader) -> Result<FunctionHeader, E> {
    if has_unparsed(&header.signature) { Ok(header) } else { reparses(header) }
}

fn has_unparsed(signature: &Signature) -> bool {
    signature.unparsed().next().is_some()
}

fn reparses<T: Display + FromStr<Err = Diagnostic> + PartialEq, E: Error>(node: T) -> Result<T, E> {
    crate::verify::reparses(&node).map(|()| node).map_err(E::custom)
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
    pub fn advance<I, E: Error>(&mut self, item: &Item<I>) -> Result<(), E> {
        match item {
            Item::LineMarker(_) => Ok(()),
            Item::Unparsed(_) => self.enter(Self::Unparsed, true),
            Item::Version(_) => self.enter(Self::Version, *self == Self::Start),
            Item::Target(_) => self.enter(Self::Target, matches!(self, Self::Version | Self::Target)),
            Item::AddressSize(_) => self.enter(Self::Other, *self == Self::Target),
            Item::Body(_) if *self != Self::Unparsed => Err(E::custom("a lone `body` must follow `unparsed` text")),
            _ => self.enter(Self::Other, self.is_past_header()),
        }
    }

    /// `module`, whose items have all been seen, if it is sound as a whole.
    pub fn finish<I: InstructionSet, E: Error>(mut self, module: Module<I>) -> Result<Module<I>, E> {
        self.enter(Self::Other, self.is_past_header())?;
        unparsed_text(module)
    }

    fn is_past_header(self) -> bool {
        matches!(self, Self::Target | Self::Other)
    }

    fn enter<E: Error>(&mut self, next: Self, is_allowed: bool) -> Result<(), E> {
        if !is_allowed && *self != Self::Unparsed {
            return Err(E::custom("the items must start with one `version`, then `target`, then any `address_size`"));
        }
        *self = next;
        Ok(())
    }
}

/// Unparsed text is printed as it stands, so it must stay unparsed in its place and leave its
/// neighbours alone. The module that shows this is the result, since it also has the text's errors.
fn unparsed_text<I: InstructionSet, E: Error>(module: Module<I>) -> Result<Module<I>, E> {
    let is_whole = |module: &Module<I>| module.unparsed().next().is_none();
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
    match ours.body().zip(theirs.body()) {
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
