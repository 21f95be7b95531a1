//! Copies tokens and comments from a source that has parsed, with new gaps between them.
//!
//! Text whose gaps are already right is not touched until the first wrong one, then copied at once.

use std::mem;
use std::ops::Range;

use super::style::{self, Formatter, Indent, column, last_line};
use crate::lexer::{self, TokenKind, Tokens, trivia};
use crate::parse;

/// What is wanted before a token. A number is the indentation of a new line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gap {
    None,
    Space,
    /// A new line, after a blank one if the source has one.
    Line(usize),
    /// Like `Line`, with the comments above it indented further.
    Label(usize),
    /// Like `Line`, for a guard that stays where it is, to the left of the indentation.
    Hanging(usize),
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
    pub style: Formatter,
    pub ends_with_function: bool,
    source: &'a [u8],
    /// The part of the source that is still to be copied; it ends with the last token.
    pending: Range<usize>,
    blank: Blank,
    /// After a `fmt: off`, where that comment ends in the output and in the source.
    off: Option<(usize, usize)>,
    out: Vec<u8>,
}

impl<'a> Writer<'a> {
    pub fn new(source: &'a [u8], part: Range<usize>, style: Formatter) -> Self {
        let (out, pending) = (Vec::with_capacity(part.len() + part.len() / 8), part.start..part.start);
        Self { depth: 0, style, ends_with_function: false, source, pending, blank: Blank::AtStart, off: None, out }
    }

    /// The text, with the comments that end the source.
    pub fn finish(mut self) -> Vec<u8> {
        self.flush(self.pending.end);
        self.comments(0, false);
        self.switch_on(self.pending.end);
        self.out.push(b'\n');
        self.out
    }

    /// The text of a piece, with the gap before the next piece's first item.
    #[cfg(feature = "rayon")]
    pub fn finish_piece(mut self) -> Vec<u8> {
        if self.ends_with_function {
            self.demand_blank_line();
        }
        self.replace_gap(self.next_token().0, Gap::Line(0));
        self.out
    }

    /// Passes over the gap that the piece before has written.
    #[cfg(feature = "rayon")]
    pub fn skip_gap(&mut self) {
        let (start, _) = self.next_token();
        self.pending = start..start;
    }

    /// Whether the guard that starts with `at_sign` stands in the margin, so that its opcode lines up with others.
    pub fn guard_hangs(&self, at_sign: &Piece<'_>) -> bool {
        if !self.style.keeps_alignment || !at_sign.starts_line {
            return false;
        }
        let mut tokens = Tokens::within(self.source, at_sign.end..self.source.len());
        let opcode = tokens.find(|token| token.kind == TokenKind::Name).and_then(|_| tokens.next());
        last_line(&self.source[..at_sign.start]).trim_ascii().is_empty()
            && opcode.map(|opcode| &self.source[..opcode.span().start as usize]).is_some_and(|before| {
                !before[at_sign.start..].contains(&b'\n') && column(before) == self.style.indent.width(self.depth)
            })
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
            } else if let Some(length) = comment_or_marker(&self.source[at..]) {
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
            (Gap::Line(1), b"\n\t") if self.blank == Blank::AsInSource && self.style.indent == Indent::Tab => {}
            (Gap::Space, b"" | b"\t" | b" \t") if !self.style.keeps_alignment => {
                self.flush(token.start);
                self.space();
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
                self.out.extend_from_slice(b", ");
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
        self.out.extend_from_slice(&self.source[pending]);
    }

    #[inline(never)]
    fn replace_gap(&mut self, token: usize, gap: Gap) {
        let (indent, comment_indent) = match gap {
            Gap::None | Gap::Space => (self.depth + 1, self.depth + 1),
            Gap::Line(indent) | Gap::Hanging(indent) | Gap::Adjoining(indent) => (indent, indent),
            Gap::Label(indent) | Gap::Closing(indent) => (indent, indent + 1),
        };
        let is_kept = self.style.keeps_alignment && matches!(gap, Gap::None | Gap::Space);
        self.flush(self.pending.end);
        let (last, breaks) = self.comments(comment_indent, is_kept);
        let space = &self.source[mem::replace(&mut self.pending, token..token).end..token];
        let leads_token = last == Comment::Leading && breaks == 0 && indent == comment_indent;
        match gap {
            _ if is_kept => self.lines(space),
            Gap::None if last == Comment::None => {}
            Gap::None if breaks == 0 && b",;)]}".contains(&self.source[token]) => {}
            Gap::None | Gap::Space if last == Comment::None || breaks == 0 => self.space(),
            _ if leads_token => self.separate(space),
            Gap::Line(_) | Gap::Label(_) => self.break_line(indent, breaks > 1),
            Gap::Hanging(_) => {
                self.break_line(0, breaks > 1);
                self.lines(last_line(space));
            }
            _ => self.break_line(indent, false),
        }
    }

    /// Writes the comments up to the next token, with the white space before each if that `is_kept`.
    /// Tells how the last stands, and how many lines end after it.
    #[inline]
    fn comments(&mut self, indent: usize, is_kept: bool) -> (Comment, usize) {
        let (mut at, mut last, mut breaks) = (self.pending.end, Comment::None, 0);
        // Where a comment that follows code starts, in the source and in the output.
        let mut trailing: Option<(usize, usize)> = None;
        while let Some(&byte) = self.source.get(at) {
            if trivia::is_space(byte) {
                breaks += usize::from(byte == b'\n');
                at += 1;
                continue;
            }
            let Some(length) = comment_or_marker(&self.source[at..]) else { break };
            let (space, comment) = (&self.source[self.pending.end..at], &self.source[at..at + length]);
            let starts_line = breaks > 0 || byte == b'#' || self.blank == Blank::AtStart;
            let above = trailing.take().filter(|_| self.style.keeps_alignment && breaks == 1 && byte != b'#');
            if is_kept {
                self.lines(space);
            } else if !starts_line {
                self.separate(space);
                trailing = (last != Comment::Leading).then_some((at, self.out.len()));
            } else if above.is_some_and(|above| self.continue_comment(above, at, indent)) {
                trailing = Some((at, self.out.len()));
            } else {
                self.break_line(if byte == b'#' { 0 } else { indent }, breaks > 1);
            }
            last = if starts_line { Comment::Leading } else { last.max(Comment::Trailing) };
            if byte == b'#' {
                self.line_marker(at..at + length);
            } else {
                self.lines(comment);
            }
            (at, breaks) = (at + length, 0);
            self.pending = at..at;
            match style::switch(comment) {
                Some(true) if self.switch_on(at) => trailing = None,
                Some(false) => _ = self.off.get_or_insert((self.out.len(), at)),
                _ => {}
            }
        }
        (last, breaks)
    }

    /// Starts a line under the comment `above`, if the comment at `start` stands right under it in the source.
    fn continue_comment(&mut self, above: (usize, usize), start: usize, indent: usize) -> bool {
        let lead = &self.out[..above.1];
        let goes_on = column(&self.source[..above.0]) == column(&self.source[..start])
            && column(lead) != self.style.indent.width(indent);
        if goes_on {
            let blanks = Vec::from_iter(last_line(lead).iter().map(|&byte| if byte == b'\t' { byte } else { b' ' }));
            self.out.push(b'\n');
            self.out.extend(blanks);
        }
        goes_on
    }

    /// If the formatter is off, puts the source up to `end` in the place of what was written since.
    fn switch_on(&mut self, end: usize) -> bool {
        let Some((written, start)) = self.off.take() else { return false };
        self.out.truncate(written);
        self.out.extend_from_slice(&self.source[start..end]);
        true
    }

    /// Writes what stands between a comment and code on one line, where the source has `space`.
    fn separate(&mut self, space: &[u8]) {
        if self.style.keeps_alignment && !space.is_empty() { self.lines(space) } else { self.space() }
    }

    fn line_marker(&mut self, marker: Range<usize>) {
        self.out.push(b'#');
        for token in Tokens::within(self.source, marker.start + 1..marker.end) {
            if token.kind != TokenKind::Name {
                self.space();
            }
            self.out.extend_from_slice(token.text);
        }
    }

    fn lines(&mut self, text: &[u8]) {
        trivia::unix_lines(text, |piece| self.out.extend_from_slice(piece));
    }

    fn space(&mut self) {
        self.out.push(b' ');
    }

    fn break_line(&mut self, indent: usize, blank_in_source: bool) {
        match mem::take(&mut self.blank) {
            Blank::AtStart => return,
            Blank::Demanded => self.out.push(b'\n'),
            Blank::AsInSource if blank_in_source => self.out.push(b'\n'),
            _ => {}
        }
        let (byte, count) = self.style.indent.bytes(indent);
        self.out.push(b'\n');
        self.out.resize(self.out.len() + count, byte);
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
fn comment_or_marker(rest: &[u8]) -> Option<usize> {
    match rest[0] {
        b'/' => trivia::comment(rest).map(|(_, length)| length),
        b'#' => trivia::line_marker(rest),
        _ => None,
    }
}
