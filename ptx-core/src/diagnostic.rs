//! Located errors.

use std::fmt;

use crate::{LineIndex, Position, Span};

/// The most errors that one run of the parser or the checker reports.
pub const MAX_ERRORS: usize = 10_000;

/// An error in PTX text: its place, its cause and, where there is one, the fix.
///
/// Source text inside the message is shortened and escaped, so it is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// What is wrong.
    pub message: String,
    /// How to mend it.
    pub help: Option<String>,
    /// The text at fault.
    pub span: Span,
    /// Where `span` starts, if the source was at hand.
    pub position: Option<Position>,
}

impl Diagnostic {
    /// An error about the text in `span`.
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self { message: message.into(), help: None, span, position: None }
    }

    /// Adds advice on how to mend the error.
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    #[doc(hidden)]
    pub fn with_optional_help(self, help: Option<String>) -> Self {
        Self { help, ..self }
    }

    pub(crate) fn located(mut self, source: &[u8]) -> Self {
        self.position = Some(self.span.position(source));
        self
    }
}

/// Sorts `errors` by place and gives each its line and column.
pub fn locate_all(errors: &mut [Diagnostic], source: &[u8]) {
    errors.sort_by_key(|error| error.span.start);
    let Some(last) = errors.last() else { return };
    let lines = LineIndex::new(&source[..source.len().min(last.span.start as usize)]);
    for error in errors {
        error.position = Some(lines.position(error.span.start));
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(position) = self.position {
            write!(f, "{position}: ")?;
        }
        f.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(f, "; {help}"))
    }
}

impl std::error::Error for Diagnostic {}

/// Users' text in backticks, cut short and with all but printable ASCII escaped.
pub fn quoted(text: impl AsRef<[u8]>) -> String {
    format!("`{}`", escaped(text.as_ref(), 80))
}

/// At most `width` bytes of `text`, with all but printable ASCII escaped.
pub(crate) fn escaped(text: &[u8], width: usize) -> String {
    let mut out = String::new();
    for &byte in text.iter().take(width) {
        match byte {
            b' '..=b'~' => out.push(byte.into()),
            _ => out.extend(byte.escape_ascii().map(char::from)),
        }
    }
    out + if text.len() > width { "..." } else { "" }
}

/// "`a`", "`a` or `b`", "`a`, `b` or `c`"; a long list is cut short.
pub fn one_of<T: AsRef<[u8]>>(words: impl IntoIterator<Item = T>) -> String {
    const SHOWN: usize = 12;
    let mut words: Vec<_> = words.into_iter().map(quoted).collect();
    if words.len() > SHOWN {
        let hidden = words.drain(SHOWN - 1..).count();
        words.push(format!("{hidden} more"));
    }
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => words.concat(),
    }
}

/// The candidate that `word` is most likely a misspelling of.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let tolerance = (word.len() / 3).clamp(1, 3);
    let word = word.to_ascii_lowercase();
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= tolerance)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_ascii_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= tolerance)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}
