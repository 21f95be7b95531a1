//! Replacing one operand.

use crate::diagnostic::{code, quoted};
use crate::lexer::code_tokens;
use crate::parse::Places;
use crate::{Diagnostic, InstructionSet, Span, parse_statements_with};

/// The text to replace, and the text for it, so that `operand` becomes the one at `index`.
pub(super) fn replacement<I: InstructionSet>(
    source: &[u8],
    statement: Span,
    index: usize,
    mut operand: String,
) -> Result<(Span, String), Diagnostic> {
    let error = |message: String| Diagnostic::new(statement, message).with_code(code::INVALID_EDIT);
    let old = Places::of::<I>(source, statement).unwrap_or_default().operands;
    let written = old.iter().position(|place| place.index == Some(index));
    let written = written.ok_or_else(|| error(format!("the instruction has no operand {index}")))?;
    let place = old[written].span;

    // The `[a` of `[a, b]` has no closing bracket of its own.
    if source[place.start as usize] == b'[' && !code_tokens(source, place.range()).any(|token| token.text == b"]") {
        operand.truncate(operand.strip_suffix(']').map_or(operand.len(), str::len));
    }
    let (before, after) = (statement.start as usize..place.start as usize, place.end as usize..statement.end as usize);
    let new = before.len() + 1..before.len() + 1 + operand.len();
    let edited = [&source[before], b" ", operand.as_bytes(), b" ", &source[after]].concat();
    let is_one_operand = || {
        let wanted =
            code_tokens(&edited, new).map(|token| token.span()).reduce(|all, last| Span { end: last.end, ..all });
        let found = Places::of::<I>(&edited, Span::new(0, edited.len())).unwrap_or_default().operands;
        found.len() == old.len() && Some(found[written].span) == wanted
    };
    let reason = match parse_statements_with::<I>(&edited) {
        Err(error) => error.message,
        Ok(_) if is_one_operand() => return Ok((place, operand)),
        Ok(_) => "it is not one operand".into(),
    };
    Err(error(format!("{} cannot be operand {index} of this instruction: {reason}", quoted(operand))))
}
