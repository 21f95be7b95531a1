//! Keeping the guard of an instruction that is replaced.

use crate::diagnostic::{code, quoted};
use crate::lexer::code_tokens;
use crate::parse::{Places, parse_statements_lenient};
use crate::tree::{Statement, Unknown};
use crate::{Diagnostic, InstructionSet, Span};

/// `code`, with the guard of the instruction at `place` before each of its own instructions. Code that
/// has a guard anywhere is left as it is.
pub(super) fn guarded<I: InstructionSet>(source: &[u8], place: Span, code: &str) -> Result<String, Diagnostic> {
    let (Some(Places { guard: Some(guard), predicate: Some(predicate), .. }), Ok(block)) =
        (Places::of::<I>(source, place), parse_statements_lenient::<I>(code.as_bytes()))
    else {
        return Ok(code.into());
    };
    let instructions = block.walk().filter(|statement| match &statement.node {
        Statement::Unparsed(unparsed) => unparsed.unknown == Some(Unknown::Instruction),
        other => matches!(other, Statement::Instruction(_)),
    });
    let starts = Vec::from_iter(instructions.map(|instruction| instruction.span.start as usize));
    if starts.iter().any(|&start| code[start..].starts_with('@')) {
        return Ok(code.into());
    }
    let (guard, predicate) = (String::from_utf8_lossy(&source[guard.range()]), &source[predicate.range()]);
    if code_tokens(code.as_bytes(), 0..starts.last().copied().unwrap_or(0)).any(|token| token.text == predicate) {
        let message =
            format!("the new code cannot keep the guard {}, since it may change the predicate", quoted(&*guard));
        return Err(Diagnostic::new(place, message)
            .with_code(code::INVALID_EDIT)
            .with_help("write the guards that it needs into the new code"));
    }
    let (mut text, mut copied) = (String::new(), 0);
    for start in starts {
        text.extend([&code[copied..start], &guard, " "]);
        copied = start;
    }
    Ok(text + &code[copied..])
}
