//! Finding an operand in the source. The tree keeps no span for it, so its statement is lexed again.

use crate::diagnostic::quoted;
use crate::form::{Joint, View};
use crate::lexer::{Token, TokenKind, Tokens};
use crate::tree::Statement;
use crate::{Diagnostic, InstructionSet, Span, parse_statements_with};

/// The text to replace, and the text for it, so that `operand` becomes the one at `index`.
pub(super) fn replacement<I: InstructionSet>(
    source: &[u8],
    statement: Span,
    view: &View<'_>,
    index: usize,
    operand: String,
) -> Result<(Span, String), Diagnostic> {
    let error = |message: String| Diagnostic::new(statement, message);
    let (place, heads_tuple) =
        find(source, statement, view, index).ok_or_else(|| error(format!("the instruction has no operand {index}")))?;
    let code = match operand.strip_suffix(']') {
        Some(head) if heads_tuple => head.to_owned(),
        _ => operand,
    };
    let (before, after) = (statement.start as usize..place.start as usize, place.end as usize..statement.end as usize);
    let edited = [&source[before], b" ", code.as_bytes(), b" ", &source[after]].concat();
    let reason = match parse_statements_with::<I>(edited) {
        Err(error) => error.message,
        Ok(block) => match &block.statements[..] {
            [only] if matches!(&only.node, Statement::Instruction(new) if new.operands().count() == count(view)) => {
                return Ok((place, code));
            }
            _ => "it is not one operand".into(),
        },
    };
    Err(error(format!("{} cannot be operand {index} of this instruction: {reason}", quoted(code))))
}

fn count(view: &View<'_>) -> usize {
    view.clone().operands().count()
}

/// The text of an operand, and whether it is the `[a` of `[a, b]`.
fn find(source: &[u8], statement: Span, view: &View<'_>, mut index: usize) -> Option<(Span, bool)> {
    let is_code = |token: &Token<'_>| !matches!(token.kind, TokenKind::Comment | TokenKind::LineMarker);
    let mut tokens = Tokens::within(source, statement.range()).filter(is_code).peekable();
    if tokens.next()?.text == b"@" {
        tokens.next_if(|token| token.text == b"!");
        tokens.nth(1);
    }
    while let Some(modifier) = tokens.next_if(|token| token.kind == TokenKind::Directive || token.text == b":") {
        if modifier.text == b":" {
            tokens.nth(1);
        }
    }
    let mut slots = view.slots().filter(|(slot, operand)| operand.is_some() || slot.group == 0).peekable();
    while let Some((slot, operand)) = slots.next() {
        let next = slots.peek().map(|(next, _)| next.joint);
        let heads_tuple = slot.joint != Joint::Inside && next == Some(Joint::Inside);
        let separator: &[u8] = if next == Some(Joint::Pipe) { b"|" } else { b"," };
        let mut span = tokens.peek()?.span();
        let mut depth = -i32::from(heads_tuple);
        for token in tokens.by_ref() {
            match token.text {
                b"[" | b"{" | b"(" => depth += 1,
                b"]" | b"}" | b")" => depth -= 1,
                text if depth <= 0 && (text == separator || text == b";") => break,
                _ => {}
            }
            span.end = if depth >= 0 { token.span().end } else { span.end };
        }
        match (operand, index) {
            (Some(_), 0) => return Some((span, heads_tuple)),
            (Some(_), _) => index -= 1,
            (None, _) => {}
        }
    }
    None
}
