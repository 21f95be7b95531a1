//! The bytes that the parser tolerates and ptxas refuses.

use memchr::memmem;

use crate::diagnostic::code;
use crate::lexer::{self, TokenKind, content, tokenize, trivia};
use crate::{Diagnostic, MAX_ERRORS, Span};

/// An error for each place where `source` has such bytes.
pub fn refused_bytes(source: &[u8]) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    let start = content(source).start;
    if start > 0 {
        let error = Diagnostic::new(Span::new(0, start), "ptxas refuses a file that starts with a byte-order mark")
            .with_code(code::REFUSED_BYTE);
        errors.push(error.with_help("save it as ASCII, or as UTF-8 without the mark"));
    }
    if let Some(at) = memchr::memchr(0, source) {
        let error = Diagnostic::new(Span::new(at, at + 1), "ptxas refuses a NUL byte, even at the end of the file")
            .with_code(code::REFUSED_BYTE);
        errors.push(error.with_help("remove it; if the text was a C string, leave out its closing NUL"));
    }
    if is_foreign(source[start..].iter().fold(0, |highest, &byte| byte.max(highest))) {
        errors.extend(foreign_characters(source, start).take(MAX_ERRORS).map(|span| {
            Diagnostic::new(span, "ptxas refuses a character that is not ASCII, except in a comment")
                .with_code(code::REFUSED_BYTE)
        }));
    }
    if memchr::memchr(b'\r', source).is_some() && memmem::find(source, lexer::SOURCE_BEGIN).is_some() {
        errors.extend(carriage_returns(source).take(MAX_ERRORS).map(|span| {
            let error = Diagnostic::new(span, "ptxas refuses a CR on the line of `.source_begin` or `.source_end`")
                .with_code(code::REFUSED_BYTE);
            error.with_help("save the file with LF line ends")
        }));
    }
    errors
}

/// ptxas counts DEL among the characters that are not ASCII.
fn is_foreign(byte: u8) -> bool {
    byte >= 0x7f
}

/// Each `.source_begin` and `.source_end` that has a CR on its line.
fn carriage_returns(source: &[u8]) -> impl Iterator<Item = Span> {
    let is_keyword = |text| matches!(text, lexer::SOURCE_BEGIN | lexer::SOURCE_END);
    let keywords = tokenize(source).filter(move |token| token.kind == TokenKind::Directive && is_keyword(token.text));
    keywords.map(|token| token.span()).filter(|span| {
        let is_text = |byte: &&u8| !b" \t".contains(byte);
        let (before, after) = (&source[..span.start as usize], &source[span.end as usize..]);
        let ends = source[span.range()] == *lexer::SOURCE_END;
        after.iter().find(is_text) == Some(&b'\r') || (ends && before.iter().rfind(is_text) == Some(&b'\r'))
    })
}

/// The first run of non-ASCII bytes on each line. Like ptxas, it sees comments inside strings too.
fn foreign_characters(source: &[u8], mut at: usize) -> impl Iterator<Item = Span> {
    let mut reported_until = 0;
    std::iter::from_fn(move || {
        loop {
            at += source[at..].iter().position(|&byte| byte == b'/' || is_foreign(byte))?;
            let (start, rest) = (at, &source[at..]);
            if rest[0] == b'/' {
                at += trivia::comment(rest).map_or(1, |(_, length)| length);
                continue;
            }
            at += rest.iter().take_while(|&&byte| is_foreign(byte)).count();
            if start >= reported_until {
                reported_until = start + trivia::line_length(rest);
                return Some(Span::new(start, at));
            }
        }
    })
}
