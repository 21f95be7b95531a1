//! The options of the formatter, and the comments that switch it off and on.

use std::fmt;
use std::str::FromStr;

use crate::diagnostic::quoted;
use crate::{Diagnostic, Span};

/// How many columns a tab is taken to fill.
const TAB: usize = 8;

/// Indentation stops growing at this depth, so that deep nesting cannot blow the text up.
const DEEPEST: usize = 15;

/// A formatter with options. By default it indents with tabs, and makes all spacing uniform.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Formatter {
    pub(super) indent: Indent,
    pub(super) keeps_alignment: bool,
}

impl Formatter {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the indentation of each level.
    pub fn indent(self, indent: Indent) -> Self {
        Self { indent, ..self }
    }

    /// Whether to keep the spacing inside each statement and before the comments that follow it.
    pub fn keep_alignment(self, keep: bool) -> Self {
        Self { keeps_alignment: keep, ..self }
    }
}

/// One level of indentation. It parses from `tab`, or from a number of spaces from 1 to 16.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Indent {
    /// A tab.
    #[default]
    Tab,
    /// This many spaces.
    Spaces(u8),
}

impl Indent {
    /// The byte that indents `depth` levels, and how many of it.
    pub(super) fn bytes(self, depth: usize) -> (u8, usize) {
        match self {
            Self::Tab => (b'\t', depth.min(DEEPEST)),
            Self::Spaces(count) => (b' ', depth.min(DEEPEST) * usize::from(count)),
        }
    }

    pub(super) fn width(self, depth: usize) -> usize {
        self.bytes(depth).1 * if self == Self::Tab { TAB } else { 1 }
    }
}

impl FromStr for Indent {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        match text.parse() {
            Ok(count @ 1..=16) => Ok(Self::Spaces(count)),
            _ if text == "tab" => Ok(Self::Tab),
            _ => {
                let message = format!("expected `tab` or a number of spaces from 1 to 16, found {}", quoted(text));
                Err(Diagnostic::new(Span::new(0, text.len()), message))
            }
        }
    }
}

impl fmt::Display for Indent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tab => f.write_str("tab"),
            Self::Spaces(count) => count.fmt(f),
        }
    }
}

/// The last line of `text`.
pub(super) fn last_line(text: &[u8]) -> &[u8] {
    &text[memchr::memrchr(b'\n', text).map_or(0, |at| at + 1)..]
}

/// The column at the end of `text`, counted from 0.
pub(super) fn column(text: &[u8]) -> usize {
    last_line(text).iter().fold(0, |column, &byte| if byte == b'\t' { (column / TAB + 1) * TAB } else { column + 1 })
}

/// Whether the comment is `fmt: on` or `fmt: off`; nothing for any other.
pub(super) fn switch(comment: &[u8]) -> Option<bool> {
    let content = comment.get(2..)?;
    match content.strip_suffix(b"*/").unwrap_or(content).trim_ascii().strip_prefix(b"fmt:")?.trim_ascii() {
        b"on" => Some(true),
        b"off" => Some(false),
        _ => None,
    }
}

#[cfg(feature = "rayon")]
pub(super) fn may_switch_off(source: &[u8]) -> bool {
    memchr::memmem::find(source, b"fmt:").is_some()
}
