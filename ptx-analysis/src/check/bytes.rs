//! The bytes that the parser tolerates and ptxas refuses.

use ptx_core::internal::{content, trivia};
use ptx_core::{Diagnostic, MAX_ERRORS, Span};

pub(super) fn check(source: &[u8]) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    let start = content(source).start;
    if start > 0 {
        let error = Diagnostic::new(Span::new(0, start), "ptxas refuses a file that starts with a byte-order mark");
        errors.push(error.with_help("save it as ASCII, or as UTF-8 without the mark"));
    }
    if let Some(at) = memchr::memchr(0, source) {
        let error = Diagnostic::new(Span::new(at, at + 1), "ptxas refuses a NUL byte, even at the end of the file");
        errors.push(error.with_help("remove it; if the text was a C string, leave out its closing NUL"));
    }
    if !source[start..].is_ascii() {
        errors.extend(
            foreign_characters(source, start)
                .take(MAX_ERRORS)
                .map(|span| Diagnostic::new(span, "ptxas refuses a character that is not ASCII, except in a comment")),
        );
    }
    errors
}

/// The first run of non-ASCII bytes on each line. Like ptxas, it sees comments inside strings too.
fn foreign_characters(source: &[u8], mut at: usize) -> impl Iterator<Item = Span> {
    let mut reported_until = 0;
    std::iter::from_fn(move || {
        loop {
            at += source[at..].iter().position(|&byte| byte == b'/' || !byte.is_ascii())?;
            let (start, rest) = (at, &source[at..]);
            if rest[0] == b'/' {
                at += trivia::comment(rest).map_or(1, |(_, length)| length);
                continue;
            }
            at += rest.iter().take_while(|byte| !byte.is_ascii()).count();
            if start >= reported_until {
                reported_until = start + trivia::line_length(rest);
                return Some(Span::new(start, at));
            }
        }
    })
}
