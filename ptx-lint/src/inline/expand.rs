//! Turns a template into PTX, in which each operand is a name such as `%0`.

use std::collections::HashMap;

use ptx_instructions::internal::quoted;
use ptx_instructions::{Diagnostic, Span};

use super::codes::UNCHECKED_TEMPLATE;
use super::constraint::Kind;
use super::{Derived, Style, Template};

/// What stands for `%=`, the number that differs each time that the template is emitted.
pub const UNIQUE: &[u8] = b"0000";

#[derive(Default)]
pub struct Expanded {
    pub text: Derived,
    /// In the order of the text.
    pub placeholders: Vec<Placeholder>,
}

pub struct Placeholder {
    /// Its place in the expanded text.
    pub span: Span,
    /// The number of its operand, if there is one.
    pub operand: Option<usize>,
}

enum Piece<'a> {
    Text(&'a [u8]),
    /// A number, a name, or nothing for the next operand in order.
    Operand(&'a [u8]),
}

/// The error is the warning that the template cannot be checked.
pub fn expand(template: &Template) -> Result<Expanded, Diagnostic> {
    let unreadable = |span, why: String| UNCHECKED_TEMPLATE.at(span, format!("this template is not checked: {why}"));
    if let Some(unknown) = template.constraints.iter().find(|constraint| constraint.kind().is_none()) {
        return Err(unreadable(Span::default(), format!("the constraint {} gives no type", quoted(&unknown.text))));
    }
    let names = template.constraints.iter().enumerate();
    let names: HashMap<_, _> = names.filter_map(|(at, each)| Some((each.name.as_ref()?.as_bytes(), at))).collect();
    let (mut expanded, mut at, mut in_order) = (Expanded::default(), 0, 0..);
    while at < template.text.len() {
        let (piece, length) = next_piece(template.style, &template.text[at..]);
        let origin = Span { start: at as u32, end: (at + length) as u32 };
        at += length;
        let reference = match piece {
            Piece::Text(text) => {
                expanded.text.push(text, origin);
                continue;
            }
            Piece::Operand(reference) => reference,
        };
        let number = str::from_utf8(reference).ok().and_then(|digits| digits.parse().ok());
        let operand = if reference.is_empty() { in_order.next() } else { number.or(names.get(reference).copied()) };
        let operand = operand.filter(|&operand| operand < template.constraints.len());
        let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_$.".contains(byte);
        let before = &expanded.text.bytes;
        let is_glued =
            before.last().is_some_and(is_word) || before.ends_with(b"::") || template.text.get(at).is_some_and(is_word);
        if is_glued && operand.is_some_and(|operand| kind(template, operand) == Kind::Constant) {
            return Err(unreadable(origin, "a constant operand is a part of a word".into()));
        }
        let start = before.len() as u32;
        expanded.text.push(name(template, operand.unwrap_or(template.constraints.len())).as_bytes(), origin);
        expanded
            .placeholders
            .push(Placeholder { span: Span { start, end: expanded.text.bytes.len() as u32 }, operand });
    }
    Ok(expanded)
}

/// The PTX name that stands for an operand.
pub fn name(template: &Template, operand: usize) -> String {
    format!("{}{operand}", if template.style == Style::Cuda { '%' } else { '$' })
}

/// The kind of an operand, or of the one that it is tied to.
pub fn kind(template: &Template, operand: usize) -> Kind {
    let own = |operand: usize| template.constraints.get(operand)?.kind();
    match own(operand) {
        Some(Kind::Tied(other)) => own(other),
        kind => kind,
    }
    .unwrap_or(Kind::Symbol)
}

/// The piece that starts `rest`, and its length.
fn next_piece(style: Style, rest: &[u8]) -> (Piece<'_>, usize) {
    let word = |from: usize, accepts: fn(&u8) -> bool| {
        &rest[from..][..rest[from..].iter().take_while(|byte| accepts(byte)).count()]
    };
    let name = |from| word(from, |&byte| byte.is_ascii_alphanumeric() || byte == b'_');
    // A name, then perhaps a colon and a modifier, and then `close`.
    let enclosed = |from: usize, close: u8| {
        let mut end = from + name(from).len();
        end += if rest.get(end) == Some(&b':') { 1 + name(end + 1).len() } else { 0 };
        (rest.get(end) == Some(&close)).then(|| (Piece::Operand(name(from)), end + 1))
    };
    let special = match (style, rest) {
        (Style::Cuda, [b'%', b'%' | b'{' | b'}' | b'|', ..])
        | (Style::Llvm, [b'$', b'$', ..])
        | (Style::Rust, [b'{', b'{', ..] | [b'}', b'}', ..]) => Some((Piece::Text(&rest[1..2]), 2)),
        (Style::Cuda, [b'%', b'=', ..]) => Some((Piece::Text(UNIQUE), 2)),
        (Style::Llvm, _) if rest.starts_with(b"${:uid}") => Some((Piece::Text(UNIQUE), 7)),
        (Style::Cuda, [b'%', b'0'..=b'9', ..]) | (Style::Llvm, [b'$', b'0'..=b'9', ..]) => {
            let digits = word(1, u8::is_ascii_digit);
            Some((Piece::Operand(digits), 1 + digits.len()))
        }
        (Style::Cuda, [b'%', b'[', ..]) => enclosed(2, b']'),
        (Style::Llvm, [b'$', b'{', ..]) => enclosed(2, b'}'),
        (Style::Rust, [b'{', ..]) => enclosed(1, b'}'),
        _ => None,
    };
    special.unwrap_or((Piece::Text(&rest[..1]), 1))
}
