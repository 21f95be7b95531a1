//! Statements that are kept as text: directives, and instructions whose form depends on an inserted value.
//!
//! In a template, a hole is a character that tells its place and then the index of its value, between two NULs.

use std::fmt::Write;
use std::str::FromStr;

use ptx_instructions::internal::quoted;
use ptx_instructions::lexer::{TokenKind, tokenize};
use ptx_instructions::tree::Operand;
use ptx_instructions::{Diagnostic, Span};

use crate::value::{Node, Value};

/// The node that `template` spells with `values` in its holes.
pub fn parse<T: FromStr<Err = Diagnostic>>(template: &[u8], values: &[&dyn Value]) -> Result<T, Diagnostic> {
    let template = str::from_utf8(template).expect("the macro wrote a string");
    let mut parts = template.split('\0');
    let mut text = String::with_capacity(2 * template.len());
    while let Some(literal) = parts.next() {
        text += literal;
        if let Some((place, index)) = parts.next().map(|hole| hole.split_at(1)) {
            let value = values[index.parse::<usize>().expect("the macro wrote an index")];
            let mut node = value.node();
            node.suit(text.as_bytes());
            write(&mut text, place, node).map_err(|error| in_statement(error, &text))?;
        }
    }
    text.parse().map_err(|error| in_statement(error, &text))
}

/// Prints a value so that it is read back as that one node.
fn write(text: &mut String, place: &str, node: Node<'_>) -> Result<(), Diagnostic> {
    match node {
        Node::Name(name) => *text += name.as_str(),
        Node::Word(word) => *text += &word,
        Node::Modifiers(modifiers) => {
            // `ScalarType::Other` and its like can hold any text.
            let is_modifier = |token: ptx_instructions::lexer::Token<'_>| token.kind == TokenKind::Directive;
            if !tokenize(modifiers).all(is_modifier) || modifiers.contains(char::is_whitespace) {
                return Err(Diagnostic::new(Span::default(), format!("{} is not a modifier", quoted(modifiers))));
            }
            *text += modifiers;
        }
        Node::Address(address) => {
            let printed = address.to_string();
            let inside = printed.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
            *text += inside.filter(|_| place == "[").unwrap_or(&printed);
        }
        Node::Operand(Operand::Vector(elements)) if place == "{" => {
            for (index, element) in elements.iter().enumerate() {
                _ = write!(text, "{}{element}", if index > 0 { ", " } else { "" });
            }
        }
        Node::Operand(Operand::Expr(expr)) => _ = write!(text, "({expr})"),
        Node::Operand(operand) => _ = write!(text, "{operand}"),
    }
    Ok(())
}

/// Names the statement in an error, whose places mean nothing to the user.
pub fn in_statement(mut error: Diagnostic, statement: &str) -> Diagnostic {
    error.message = format!("in {}: {}", quoted(statement.trim()), error.message);
    (error.span, error.position, error.related, error.fix) = (Span::default(), None, None, None);
    error
}
