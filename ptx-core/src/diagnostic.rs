//! Located errors and warnings.

use std::fmt;

use crate::{LineIndex, Position, Span};

/// The most errors that one run of the parser or the checker reports.
pub const MAX_ERRORS: usize = 10_000;

/// An error or a warning about PTX text: its place, its cause and, where there is one, the fix.
///
/// Source text inside the messages is shortened and escaped, so it is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The kind of fault, by a name that stays the same between releases: `unknown-instruction`.
    pub code: &'static str,
    /// Whether it is an error or a warning.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// How to mend it.
    pub help: Option<String>,
    /// Text that a tool can put in the place of `span` to mend it.
    pub fix: Option<Box<str>>,
    /// The text at fault.
    pub span: Span,
    /// Where `span` starts, if the source was at hand.
    pub position: Option<Position>,
    /// A second place that explains it, such as a declaration.
    pub related: Option<Box<Related>>,
    /// The function that it is in, and the line that was compiled to it. `ptx-lint` fills it in.
    pub origin: Option<Box<Origin>>,
}

/// How grave a [`Diagnostic`] is. It prints as `warning` or `error`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Severity {
    /// The text is valid, and yet wrong.
    Warning,
    /// The text is refused.
    Error,
}

/// The second place of a [`Diagnostic`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Related {
    /// What stands there: "declared here".
    pub message: String,
    /// The text.
    pub span: Span,
    /// Where `span` starts, if the source was at hand.
    pub position: Option<Position>,
}

/// Where the text of a [`Diagnostic`] came from. It prints as "in `f(int)`, from a.cu:3:5".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    /// The demangled name of the function.
    pub function: String,
    /// What the nearest `.loc` before it says.
    pub source: Option<SourceLine>,
}

/// A place in the program that was compiled to PTX.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLine {
    /// The name that `.file` gives.
    pub file: String,
    /// The line, counted from 1.
    pub line: u32,
    /// The column, counted from 1; 0 if it is not known.
    pub column: u32,
}

impl Diagnostic {
    /// An error about the text in `span`, with the code `syntax`.
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self {
            code: code::SYNTAX,
            severity: Severity::Error,
            message: message.into(),
            help: None,
            fix: None,
            span,
            position: None,
            related: None,
            origin: None,
        }
    }

    /// Sets its code.
    pub fn with_code(self, code: &'static str) -> Self {
        Self { code, ..self }
    }

    /// Sets its severity.
    pub fn with_severity(self, severity: Severity) -> Self {
        Self { severity, ..self }
    }

    /// Adds advice on how to mend it.
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    #[doc(hidden)]
    pub fn with_optional_help(self, help: Option<String>) -> Self {
        Self { help, ..self }
    }

    /// Asks "did you mean `text`?", and makes that the fix. The text stands for the whole span.
    pub fn with_suggestion(self, text: &str) -> Self {
        Self { fix: Some(text.into()), ..self.with_help(format!("did you mean {}?", quoted(text))) }
    }

    #[doc(hidden)]
    pub fn with_optional_suggestion(self, text: Option<&str>) -> Self {
        text.into_iter().fold(self, Self::with_suggestion)
    }

    /// Points at a second place.
    pub fn with_related(self, span: Span, message: impl Into<String>) -> Self {
        Self { related: Some(Box::new(Related { message: message.into(), span, position: None })), ..self }
    }

    /// Whether its severity is [`Severity::Error`].
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Its places: the span at fault and then the related one, each with its position.
    #[doc(hidden)]
    pub fn places_mut(&mut self) -> impl Iterator<Item = (&mut Span, &mut Option<Position>)> {
        let related = self.related.as_deref_mut().map(|related| (&mut related.span, &mut related.position));
        std::iter::once((&mut self.span, &mut self.position)).chain(related)
    }

    pub(crate) fn located(mut self, source: &[u8]) -> Self {
        locate_all(std::slice::from_mut(&mut self), source);
        self
    }
}

/// Sorts `errors` by place and gives each its line and column.
pub fn locate_all(errors: &mut [Diagnostic], source: &[u8]) {
    errors.sort_by_key(|error| error.span.start);
    let Some(last) = errors.iter_mut().flat_map(Diagnostic::places_mut).map(|(span, _)| span.start).max() else {
        return;
    };
    let lines = LineIndex::new(&source[..source.len().min(last as usize)]);
    for (span, position) in errors.iter_mut().flat_map(Diagnostic::places_mut) {
        *position = Some(lines.position(span.start));
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "in `{}`", escaped(self.function.as_bytes(), 200))?;
        self.source.iter().try_for_each(|source| write!(f, ", from {source}"))
    }
}

impl fmt::Display for SourceLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", escaped(self.file.as_bytes(), 400), self.line)?;
        if self.column > 0 { write!(f, ":{}", self.column) } else { Ok(()) }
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
        .map(|candidate| (distance(word.as_bytes(), candidate.to_ascii_lowercase().as_bytes()), candidate))
        .filter(|&(distance, _)| distance <= tolerance)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// The edits between two words. Their common start and end need none, and long names mostly differ in little else.
fn distance(one: &[u8], other: &[u8]) -> usize {
    let start = one.iter().zip(other).take_while(|(one, other)| one == other).count();
    let (one, other) = (&one[start..], &other[start..]);
    let end = one.iter().rev().zip(other.iter().rev()).take_while(|(one, other)| one == other).count();
    let [one, other] = [one, other].map(|word| String::from_utf8_lossy(&word[..word.len() - end]));
    strsim::osa_distance(&one, &other)
}

/// The codes of the parser's and the checker's errors. `ptx-lint` explains each.
#[allow(missing_docs)]
pub mod code {
    pub const SYNTAX: &str = "syntax";
    pub const NOT_PTX: &str = "not-ptx";
    pub const REFUSED_BYTE: &str = "refused-byte";
    pub const UNKNOWN_INSTRUCTION: &str = "unknown-instruction";
    pub const UNKNOWN_DIRECTIVE: &str = "unknown-directive";
    pub const INVALID_MODIFIER: &str = "invalid-modifier";
    pub const WRONG_OPERANDS: &str = "wrong-operands";
    pub const INVALID_OPERAND: &str = "invalid-operand";
    pub const INVALID_HEADER: &str = "invalid-header";
    pub const UNAVAILABLE: &str = "unavailable";
    pub const UNDECLARED: &str = "undeclared-name";
    pub const REDECLARED: &str = "redeclared-name";
    pub const INVALID_DECLARATION: &str = "invalid-declaration";
    pub const INVALID_INITIALIZER: &str = "invalid-initializer";
    pub const INVALID_SIGNATURE: &str = "invalid-signature";
    pub const INVALID_DIRECTIVE: &str = "invalid-directive";
    pub const INVALID_LINKAGE: &str = "invalid-linkage";
    pub const INVALID_CALL: &str = "invalid-call";
    pub const INVALID_DEBUG: &str = "invalid-debug-info";

    /// These are about a call of the library, and not about PTX text.
    pub const INVALID_JSON: &str = "invalid-json";
    pub const INVALID_EDIT: &str = "invalid-edit";
    pub const INVALID_TREE: &str = "invalid-tree";
    pub const INVALID_REQUEST: &str = "invalid-request";
}
