//! Where the text of an edit goes among the lines of the source, and how it is indented.

use std::ops::Range;

use super::{Action, Edit};
use crate::lexer::{self, TokenKind, tokenize, trivia};

/// How many lines next to a label or a brace may tell how statements are indented there.
const NEIGHBOURS: usize = 8;

/// How far back the start of a line is looked for, so that many edits of one line stay linear.
const LONG_LINE: usize = 4096;

/// New text for a range of the source.
pub(super) struct Splice {
    pub range: Range<usize>,
    pub text: Vec<u8>,
}

pub(super) struct Layout<'a> {
    /// Up to any closing NULs.
    source: &'a [u8],
    /// After any byte-order mark.
    start: usize,
    /// The first line's, for a place that has no line break near it.
    usual_ending: &'static [u8],
}

impl<'a> Layout<'a> {
    pub fn of(source: &'a [u8]) -> Self {
        let content = lexer::content(source);
        let usual_ending = memchr::memchr(b'\n', source).map_or(&b"\n"[..], |at| ending(&source[..at]));
        Self { source: &source[..content.end], start: content.start, usual_ending }
    }

    pub fn splice(&self, edit: &Edit) -> Splice {
        let within = |offset: u32| (offset as usize).clamp(self.start, self.source.len());
        let place = within(edit.place.start)..within(edit.place.end);
        let (line_start, line_end) = (self.blank_before(place.start), self.blank_after(place.end));
        let ending = match (line_end, line_start) {
            (Some(end), _) if end < self.source.len() => ending(&self.source[..end]),
            (_, Some(start)) if start > self.start => ending(&self.source[..start - 1]),
            _ => self.usual_ending,
        };
        let indent = self.indent(&place, edit.action);
        let code = Code::new(&edit.code, &[ending, &indent].concat());
        let (code, beside) = (&code.text[..], if code.needs_line { &[ending, &indent].concat()[..] } else { b" " });
        let insert = |at: usize, parts: &[&[u8]]| Splice { range: at..at, text: parts.concat() };
        match (edit.action, line_start, line_end) {
            (Action::Attach, ..) => insert(place.end, &[code]),
            (Action::InsertBefore, Some(start), _) => insert(start, &[&indent, code, ending]),
            (Action::InsertBefore, None, _) => insert(place.start, &[code, beside]),
            (Action::InsertAfter, _, Some(end)) if end == self.source.len() => insert(end, &[ending, &indent, code]),
            (Action::InsertAfter, _, Some(end)) => insert(end + 1, &[&indent, code, ending]),
            (Action::InsertAfter, _, None) if beside == b" " => insert(place.end, &[beside, code]),
            (Action::InsertAfter, _, None) => insert(place.end, &[beside, code, beside]),
            (Action::Replace, ..) => {
                let swallows_rest = ends_in_comment(&edit.code) && !self.ends_line(place.end);
                Splice { range: place, text: [code, if swallows_rest { beside } else { b"" }].concat() }
            }
            (Action::Delete, Some(start), Some(end)) if self.ends_line(place.end) => {
                Splice { range: start..self.source.len().min(end + 1), text: Vec::new() }
            }
            (Action::Delete, ..) => {
                let end = place.end + blanks(self.source[place.end..].iter());
                Splice { range: place.start..end, text: Vec::new() }
            }
        }
    }

    /// The start of the line, if only blanks stand between it and `offset`.
    fn blank_before(&self, offset: usize) -> Option<usize> {
        let start = offset - blanks(self.source[self.start..offset].iter().rev());
        (start == self.start || self.source[start - 1] == b'\n').then_some(start)
    }

    /// The end of the line, if only blanks and comments stand between `offset` and it.
    fn blank_after(&self, mut offset: usize) -> Option<usize> {
        loop {
            offset += match &self.source[offset..] {
                [] | [b'\n', ..] => return Some(offset),
                [byte, ..] if trivia::is_space(*byte) => 1,
                rest => trivia::comment(rest).filter(|&(kind, _)| kind == TokenKind::Comment)?.1,
            };
        }
    }

    fn ends_line(&self, offset: usize) -> bool {
        let next = self.source[offset..].iter().find(|&&byte| byte == b'\n' || !trivia::is_space(byte));
        next.is_none_or(|&byte| byte == b'\n')
    }

    /// That of the place's line; but labels and braces stand further out than the statements near them.
    fn indent(&self, place: &Range<usize>, action: Action) -> Vec<u8> {
        let near = place.start.saturating_sub(LONG_LINE).max(self.start)..self.source.len().min(place.end + LONG_LINE);
        let start = memchr::memrchr(b'\n', &self.source[near.start..place.start]).map_or(0, |at| at + 1) + near.start;
        let own = indentation(&self.source[start..place.start]);
        let is_break = |&byte: &u8| byte == b'\n';
        let earlier = self.source[near.start..start].rsplit(is_break);
        let later = self.source[place.end..near.end].split(is_break).skip(1);
        match &self.source[place.clone()] {
            b"{" => deeper(later, own).map_or([own, b"\t"].concat(), Vec::from),
            b"}" => deeper(earlier, own).map_or([own, b"\t"].concat(), Vec::from),
            [.., b':'] if action != Action::Replace => deeper(later, own).unwrap_or(own).to_vec(),
            _ => own.to_vec(),
        }
    }
}

/// New code, laid out for its place.
struct Code {
    text: Vec<u8>,
    /// Whether other code must not follow on its last line.
    needs_line: bool,
}

impl Code {
    /// Each line break between tokens becomes `line_break`.
    fn new(code: &str, line_break: &[u8]) -> Self {
        let code = code.trim_ascii().as_bytes();
        let (mut text, mut copied) = (Vec::with_capacity(code.len()), 0);
        let mut needs_line = false;
        for token in tokenize(code) {
            for &byte in &code[copied..token.span().start as usize] {
                match byte {
                    b'\n' => text.extend_from_slice(line_break),
                    b'\r' => {}
                    _ => text.push(byte),
                }
                needs_line |= byte == b'\n';
            }
            text.extend_from_slice(token.text);
            copied = token.span().end as usize;
            needs_line |= runs_to_end_of_line(token.kind);
        }
        Self { text, needs_line }
    }
}

fn runs_to_end_of_line(kind: TokenKind) -> bool {
    matches!(kind, TokenKind::Comment | TokenKind::LineMarker | TokenKind::Verbatim)
}

fn ends_in_comment(code: &str) -> bool {
    tokenize(code).last().is_some_and(|token| runs_to_end_of_line(token.kind) && !token.text.starts_with(b"/*"))
}

/// The line ending, given the text before its line feed.
fn ending(line: &[u8]) -> &'static [u8] {
    if line.ends_with(b"\r") { b"\r\n" } else { b"\n" }
}

fn blanks<'a>(bytes: impl Iterator<Item = &'a u8>) -> usize {
    bytes.take_while(|byte| matches!(byte, b' ' | b'\t')).count()
}

/// The first indentation that is deeper than `own`, among the nearest lines of the same block.
fn deeper<'a>(lines: impl Iterator<Item = &'a [u8]>, own: &[u8]) -> Option<&'a [u8]> {
    let is_inside = |line: &&[u8]| !matches!(line.strip_prefix(own), Some([b'{' | b'}', ..]));
    lines.take(NEIGHBOURS).take_while(is_inside).map(indentation).find(|indent| indent.len() > own.len())
}

fn indentation(line: &[u8]) -> &[u8] {
    &line[..blanks(line.iter())]
}
