//! Copies tokens and comments from a source that has parsed, with new gaps between them.
//!
//! Text whose gaps are already right is not touched until the first wrong one, then copied at once.

use std::mem;
use std::ops::Range;

use crate::lexer::{self, TokenKind, Tokens, trivia};
use crate::parse;
use crate::print::Printer;

/// What is wanted before a token. A number is the indentation of a new line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gap {
    None,
    Space,
    /// A new line, after a blank one if the source has one.
    Line(usize),
    /// Like `Line`, with the comments above it indented further.
    Label(usize),
    /// A new line, never after a blank one.
    Adjoining(usize),
    /// Like `Adjoining`, with the comments above it indented further.
    Closing(usize),
}

/// A token that is yet to be written.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub kind: TokenKind,
    pub text: &'a [u8],
    /// Whether a line ends between the last token and this one.
    pub starts_line: bool,
    start: usize,
    end: usize,
}

impl Piece<'_> {
    pub fn extended_to(self, end: usize) -> Self {
        Self { end, ..self }
    }
}

/// What the next line break does about a blank line.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Blank {
    #[default]
    AsInSource,
    Demanded,
    Forbidden,
    /// Nothing has been written, so there is no line to end.
    AtStart,
}

pub(super) struct Writer<'a> {
    /// How many blocks are open.
    pub depth: usize,
    source: &'a [u8],
    /// The part of the source that is still to be copied; it ends with the last token.
    pending: Range<usize>,
    blank: Blank,
    out: Printer<'static>,
}

impl<'a> Writer<'a> {
    pub fn new(source: &'a [u8], part: Range<usize>, is_first: bool) -> Self {
        let mut out = Printer::new();
        out.bytes.reserve(part.len() + part.len() / 8);
        let blank = if is_first { Blank::AtStart } else { Blank::AsInSource };
        Self { depth: 0, source, pending: part.start..part.start, blank, out }
    }

    /// The text, with the source's closing comments if this part is the last.
    pub fn finish(mut self, is_last: bool) -> Vec<u8> {
        self.flush(self.pending.end);
        if is_last {
            self.comments(0);
            self.out.byte(b'\n');
        }
        self.out.bytes
    }

    pub fn demand_blank_line(&mut self) {
        self.blank = Blank::Demanded;
    }

    pub fn forbid_blank_line(&mut self) {
        self.blank = Blank::Forbidden;
    }

    #[inline(always)]
    pub fn peek(&self) -> Piece<'a> {
        self.lex(self.next_token())
    }

    #[inline(always)]
    pub fn peek_before(&self, end: usize) -> Option<Piece<'a>> {
        let next = (self.pending.end < end).then(|| self.next_token())?;
        (next.0 < end).then(|| self.lex(next))
    }

    /// Where the mnemonic ends whose `first` token was just written.
    #[inline(always)]
    pub fn mnemonic_end(&self, first: &Piece<'_>) -> usize {
        match self.source[self.next_token().0] {
            b'%' | b';' => first.end,
            _ => parse::mnemonic_end(self.source, first.start),
        }
    }

    /// Where the next token starts, and whether a line ends before it.
    #[inline(always)]
    fn next_token(&self) -> (usize, bool) {
        let (mut at, mut starts_line) = (self.pending.end, false);
        loop {
            let byte = self.source[at];
            if byte > b'#' && byte != b'/' {
                return (at, starts_line);
            } else if trivia::is_space(byte) {
                starts_line |= byte == b'\n';
                at += 1;
            } else if let Some(length) = remark(&self.source[at..]) {
                at += length;
            } else {
                return (at, starts_line);
            }
        }
    }

    #[inline(always)]
    fn lex(&self, (start, starts_line): (usize, bool)) -> Piece<'a> {
        let rest = &self.source[start..];
        let (kind, length) =
            if matches!(rest[0], b',' | b';') { (TokenKind::Punctuation, 1) } else { lexer::lex(rest) };
        Piece { kind, text: &rest[..length], starts_line, start, end: start + length }
    }

    /// Writes the comments before `token`, the gap, and the token.
    #[inline(always)]
    pub fn put(&mut self, token: Piece<'_>, gap: Gap) {
        match (gap, &self.source[self.pending.end..token.start]) {
            (Gap::None, b"") | (Gap::Space, b" ") => {}
            (Gap::Line(1), b"\n\t") if self.blank == Blank::AsInSource => {}
            (Gap::Space, b"" | b"\t" | b" \t") => {
                self.flush(token.start);
                self.out.byte(b' ');
            }
            _ => self.replace_gap(token.start, gap),
        }
        self.pending.end = token.end;
    }

    /// Writes the plain numbers that go on a list, but for the last. Tables have millions of them.
    #[inline(always)]
    pub fn more_numbers(&mut self) {
        while let [b',', b' ', b'0'..=b'9', ..] | [b',', b'0'..=b'9', ..] = self.source[self.pending.end..] {
            let after_comma = self.pending.end + 1;
            let start = after_comma + usize::from(self.source[after_comma] == b' ');
            let end = start + self.source[start..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
            if self.source.get(end) != Some(&b',') {
                return;
            } else if start == after_comma {
                self.flush(start);
                self.out.put(", ");
            }
            self.pending.end = end;
        }
    }

    /// Writes the text that follows `.source_begin`.
    pub fn source_text(&mut self) {
        let rest = &self.source[self.pending.end..];
        let length = lexer::source_text(rest).unwrap_or(0);
        self.flush(self.pending.end + length);
        self.lines(&rest[..length]);
    }

    #[inline(always)]
    fn flush(&mut self, resume: usize) {
        let pending = mem::replace(&mut self.pending, resume..resume);
        self.out.bytes.extend_from_slice(&self.source[pending]);
    }

    #[inline(never)]
    fn replace_gap(&mut self, token: usize, gap: Gap) {
        let (indent, comment_indent) = match gap {
            Gap::None | Gap::Space => (self.depth + 1, self.depth + 1),
            Gap::Line(indent) | Gap::Adjoining(indent) => (indent, indent),
            Gap::Label(indent) | Gap::Closing(indent) => (indent, indent + 1),
        };
        self.flush(self.pending.end);
        let (last, breaks) = self.comments(comment_indent);
        self.pending = token..token;
        let leads_token = last == Comment::Leading && breaks == 0 && indent == comment_indent;
        match gap {
            Gap::None if last == Comment::None => {}
            Gap::None if breaks == 0 && b",;)]}".contains(&self.source[token]) => {}
            Gap::None | Gap::Space if last == Comment::None || breaks == 0 => self.space(),
            _ if leads_token => self.space(),
            Gap::Line(_) | Gap::Label(_) => self.break_line(indent, breaks > 1),
            _ => self.break_line(indent, false),
        }
    }

    /// Writes the comments up to the next token. Tells how the last stands, and how many lines end after it.
    #[inline]
    fn comments(&mut self, indent: usize) -> (Comment, usize) {
        let (mut at, mut last, mut breaks) = (self.pending.end, Comment::None, 0);
        while let Some(&byte) = self.source.get(at) {
            if trivia::is_space(byte) {
                breaks += usize::from(byte == b'\n');
                at += 1;
                continue;
            }
            let Some(length) = remark(&self.source[at..]) else { break };
            if breaks > 0 || byte == b'#' || self.blank == Blank::AtStart {
                self.break_line(if byte == b'#' { 0 } else { indent }, breaks > 1);
                last = Comment::Leading;
            } else {
                self.space();
                last = last.max(Comment::Trailing);
            }
            if byte == b'#' {
                self.line_marker(at..at + length);
            } else {
                self.lines(&self.source[at..at + length]);
            }
            (at, breaks) = (at + length, 0);
        }
        (last, breaks)
    }

    fn line_marker(&mut self, marker: Range<usize>) {
        self.out.byte(b'#');
        for token in Tokens::within(self.source, marker.start + 1..marker.end) {
            if token.kind != TokenKind::Name {
                self.space();
            }
            self.out.bytes.extend_from_slice(token.text);
        }
    }

    fn lines(&mut self, text: &[u8]) {
        trivia::unix_lines(text, |piece| self.out.bytes.extend_from_slice(piece));
    }

    fn space(&mut self) {
        self.out.byte(b' ');
    }

    fn break_line(&mut self, indent: usize, blank_in_source: bool) {
        match mem::take(&mut self.blank) {
            Blank::AtStart => return,
            Blank::Demanded => self.out.byte(b'\n'),
            Blank::AsInSource if blank_in_source => self.out.byte(b'\n'),
            _ => &mut self.out,
        }
        .new_line(indent);
    }
}

/// How the comments in a gap stand.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Comment {
    None,
    /// On the line of the token before them.
    Trailing,
    /// The last is on a line that a comment starts.
    Leading,
}

/// The length of the comment or line marker that starts `rest`, if one does.
#[inline]
fn remark(rest: &[u8]) -> Option<usize> {
    match rest[0] {
        b'/' => trivia::comment(rest).map(|(_, length)| length),
        b'#' => trivia::line_marker(rest),
        _ => None,
    }
}
