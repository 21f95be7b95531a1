//! The statement that is being typed. It is found from tokens, since it does not parse yet.

use ptx_instructions::lexer::{Token, TokenKind, Tokens};
use ptx_instructions::tree::Statement;
use ptx_instructions::{InstructionSet, Span};

use super::Document;

/// A statement up to the cursor, less its labels.
pub struct Typed<'a> {
    /// The word that the cursor ends, which may be empty.
    pub word: Span,
    pub place: Place<'a>,
}

pub enum Place<'a> {
    Guard,
    /// In the first word.
    Mnemonic,
    Directive,
    Operand {
        mnemonic: &'a str,
        /// From the mnemonic to the start of the word.
        before: Span,
        /// How many commas outside brackets come before it.
        index: usize,
        /// The brackets that would close the operand.
        closers: String,
    },
}

impl<I: InstructionSet> Document<I> {
    /// Nothing outside a function's body, and inside a comment or a string.
    pub(super) fn typed(&self, offset: u32) -> Option<Typed<'_>> {
        let start = match self.statement_before(offset)? {
            (block, None) => block.start + 1,
            (span, Some(Statement::Unparsed(_))) => span.start,
            (span, _) if offset > span.end || self.bytes(span).ends_with(b"}") && offset == span.end => span.end,
            (span, _) => span.start,
        };
        let text = self.text.get(..offset as usize)?;
        let mut tokens: Vec<_> = Tokens::within(text.as_bytes(), start.min(offset) as usize..text.len()).collect();
        let is_open = |last: &Token<'_>| {
            last.text.starts_with(b"//") || (last.text.starts_with(b"/*") && !last.text.ends_with(b"*/"))
        };
        if tokens.last().is_some_and(|last| (last.span().end == offset && is_open(last)) || last.text == b"\"") {
            return None;
        }
        let is_word = |c: char| c.is_ascii_alphanumeric() || "_$%.:".contains(c);
        let mut word = &text[text.trim_end_matches(is_word).len()..];
        // A label may touch the word, which has colons only in pairs.
        if let Some((label, rest)) = word.split_once(':').filter(|(label, _)| !label.contains('.')) {
            word = if label.is_empty() { word } else { rest };
        }
        let word = Span { start: offset - word.len() as u32, end: offset };
        tokens.retain(|token| token.kind != TokenKind::Comment && token.span().start < word.start);

        let mut rest = tokens.rsplit(|token| token.text == b";").next()?;
        let texts =
            |tokens: &[Token<'_>], at: usize, text: &[u8]| tokens.get(at).is_some_and(|token| token.text == text);
        while texts(rest, 1, b":") || texts(rest, 0, b"{") || texts(rest, 0, b"}") {
            rest = &rest[1 + usize::from(texts(rest, 1, b":"))..];
        }
        if texts(rest, 0, b"@") {
            let Some(after) = rest.get(2 + usize::from(texts(rest, 1, b"!"))..) else {
                return Some(Typed { word, place: Place::Guard });
            };
            rest = after;
        }
        let place = match rest {
            [] if self.bytes(word).starts_with(b".") => Place::Directive,
            [] => Place::Mnemonic,
            [first, ..] if first.kind == TokenKind::Directive => Place::Directive,
            [first, operands @ ..] => {
                let (mut index, mut closers) = (0, Vec::new());
                for token in operands {
                    match token.text {
                        b"," if closers.is_empty() => index += 1,
                        b"[" => closers.push(']'),
                        b"{" => closers.push('}'),
                        b"(" => closers.push(')'),
                        b"]" | b"}" | b")" => _ = closers.pop(),
                        _ => {}
                    }
                }
                let before = Span { start: first.span().start, end: word.start };
                Place::Operand {
                    mnemonic: str::from_utf8(first.text).ok()?,
                    before,
                    index,
                    closers: closers.iter().rev().collect(),
                }
            }
        };
        Some(Typed { word, place })
    }
}
