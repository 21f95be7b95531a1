//! Places in the source text.

use std::fmt;
use std::ops::{Deref, DerefMut, Range};

/// A range of bytes in the source. A node built by hand has the empty default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    /// The offset of the first byte.
    pub start: u32,
    /// The offset after the last byte.
    pub end: u32,
}

impl Span {
    /// Offsets fit because the parser refuses a source of 4 GiB or more.
    #[inline]
    #[doc(hidden)]
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    /// The span as a range that indexes the source.
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Whether the span covers no byte.
    pub fn is_empty(self) -> bool {
        self.start >= self.end
    }

    /// Where the span starts in `source`. For many spans, use a [`LineIndex`].
    pub fn position(self, source: impl AsRef<[u8]>) -> Position {
        let source = source.as_ref();
        LineIndex::new(&source[..source.len().min(self.start as usize)]).position(self.start)
    }
}

/// A line and a column, both counted from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position {
    /// The line.
    pub line: u32,
    /// The column.
    pub column: u32,
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

/// The length of the byte-order mark that starts `source`, or 0.
pub(crate) fn byte_order_mark(source: &[u8]) -> usize {
    if source.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 }
}

/// About how many bytes lie between the offsets whose position a [`LineIndex`] keeps.
const STRIDE: usize = 1024;

/// Turns byte offsets into lines and columns, in a time that does not grow with the length of a line.
#[derive(Clone, Debug)]
pub struct LineIndex<'a> {
    source: &'a [u8],
    starts: Vec<u32>,
    /// Places to count on from, each at the start of a character.
    milestones: Vec<(u32, Position)>,
}

impl<'a> LineIndex<'a> {
    /// Finds the lines of `source`.
    pub fn new(source: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        let source = source.as_ref();
        let first = byte_order_mark(source) as u32;
        let rest = memchr::memchr_iter(b'\n', source).map(|at| at as u32 + 1);
        let mut index = Self { source, starts: std::iter::once(first).chain(rest).collect(), milestones: Vec::new() };
        let starts_character = |byte: &u8| byte & 0xC0 != 0x80;
        for (number, chunk) in source.chunks(STRIDE).enumerate().skip(1) {
            if let Some(at) = chunk.iter().position(starts_character) {
                let offset = (number * STRIDE + at) as u32;
                index.milestones.push((offset, index.position(offset)));
            }
        }
        index
    }

    /// The line and column of the byte at `offset`.
    pub fn position(&self, offset: u32) -> Position {
        let line = self.starts.partition_point(|&start| start <= offset).max(1) as u32;
        let passed = &self.milestones[..self.milestones.partition_point(|&(at, _)| at <= offset)];
        let (from, column) = match passed.last() {
            Some(&(at, known)) if known.line == line => (at, known.column),
            _ => (self.starts[line as usize - 1], 1),
        };
        let between = self.source.get(from as usize..self.source.len().min(offset as usize));
        let characters = between
            .unwrap_or_default()
            .utf8_chunks()
            .map(|chunk| chunk.valid().chars().count() + usize::from(!chunk.invalid().is_empty()));
        Position { line, column: column + characters.sum::<usize>() as u32 }
    }

    /// The span of a line, without its line break.
    pub fn line(&self, line: u32) -> Option<Span> {
        let start = *self.starts.get((line as usize).checked_sub(1)?)? as usize;
        let end = self.starts.get(line as usize).map_or(self.source.len(), |&next| next as usize - 1);
        Some(Span::new(start, end - usize::from(self.source[start..end].ends_with(b"\r"))))
    }
}

/// A node and the place that it came from. Equality ignores the place.
#[derive(Clone, Debug)]
pub struct Spanned<T> {
    /// The node.
    pub node: T,
    /// Its text in the source.
    pub span: Span,
}

impl<T> From<T> for Spanned<T> {
    fn from(node: T) -> Self {
        Self { node, span: Span::default() }
    }
}

impl<T> From<&Spanned<T>> for Span {
    fn from(node: &Spanned<T>) -> Self {
        node.span
    }
}

impl<T: PartialEq> PartialEq for Spanned<T> {
    fn eq(&self, other: &Self) -> bool {
        self.node == other.node
    }
}

impl<T: Eq> Eq for Spanned<T> {}

impl<T> Deref for Spanned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.node
    }
}

impl<T> DerefMut for Spanned<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.node
    }
}

impl<T: fmt::Display> fmt::Display for Spanned<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.node.fmt(f)
    }
}
