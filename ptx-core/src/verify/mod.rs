//! Whether a tree is well formed: its text parses back to it, and has no byte that ptxas refuses.
//!
//! A tree that was built, edited or read from JSON can have shapes that the grammar lacks. The
//! parser is the judge, so that the grammar is not written down a second time.

mod bytes;

use std::fmt::Display;
use std::str::FromStr;

pub use bytes::refused_bytes;

use crate::diagnostic::{code, quoted};
use crate::release::current::with_current;
use crate::tree::{Item, Module, Statement};
use crate::{Diagnostic, InstructionSet, MAX_ERRORS, Spanned};

/// An error for each item, function header and statement of `module` that is not well formed.
pub fn verify<I: InstructionSet>(module: &Module<I>) -> Vec<Diagnostic> {
    with_current(I::SET, || module.items.iter().flat_map(item).take(MAX_ERRORS).collect())
}

fn item<I: InstructionSet>(item: &Spanned<Item<I>>) -> Vec<Diagnostic> {
    // One parse of a whole function is much quicker than one for each statement.
    let Some(whole) = fault(item) else { return Vec::new() };
    let mut errors = Vec::new();
    match &item.node {
        Item::Body(_) => errors.push(
            Diagnostic::new(item.span, "a body needs the header of a function before it").with_code(code::INVALID_TREE),
        ),
        Item::Function(function) => {
            let leaves = function.statements().filter(|statement| !matches!(statement.node, Statement::Block(_)));
            errors.extend(fault(&function.header).into_iter().chain(leaves.filter_map(fault)).take(MAX_ERRORS));
        }
        _ => {}
    }
    if errors.is_empty() { vec![whole] } else { errors }
}

fn fault<T: Display + FromStr<Err = Diagnostic> + PartialEq>(node: &Spanned<T>) -> Option<Diagnostic> {
    let text = node.to_string();
    let refused = || Some(prints_as(&text, refused_bytes(text.as_bytes()).first()?));
    reads_back(&node.node, &text)
        .err()
        .or_else(refused)
        .map(|message| Diagnostic::new(node.span, message).with_code(code::INVALID_TREE))
}

/// Fails, with the reason, unless the text of `node` parses to it and to nothing more.
#[cfg(feature = "serde")]
pub(crate) fn reparses<T: Display + FromStr<Err = Diagnostic> + PartialEq>(node: &T) -> Result<(), String> {
    reads_back(node, &node.to_string())
}

fn reads_back<T: FromStr<Err = Diagnostic> + PartialEq>(node: &T, text: &str) -> Result<(), String> {
    match text.parse::<T>() {
        Ok(reread) if reread == *node => Ok(()),
        Ok(_) => Err(format!("this prints as {}, which means something else", excerpt(text))),
        Err(error) => Err(prints_as(text, &error)),
    }
}

fn prints_as(text: &str, error: &Diagnostic) -> String {
    format!("this prints as {}: {}", excerpt(text), error.message)
}

fn excerpt(text: &str) -> String {
    quoted(Vec::from_iter(text.split_ascii_whitespace().take(80)).join(" "))
}
