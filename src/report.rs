//! Errors as text: bounded in number and width, and safe to show on a terminal.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use clap::ValueEnum;
use ptx_instructions::{Diagnostic, Position, Severity};

use crate::source::Source;
use crate::status::{Outcome, Status};

/// How many of a file's errors are shown with their source line.
const SHOWN: usize = 100;

/// How many bytes of a line are shown before an error's start, and how many after.
const MARGIN: usize = 100;

#[derive(Clone, Copy, ValueEnum)]
pub enum MessageFormat {
    /// Each error with its source line
    Human,
    /// One line each: FILE:LINE:COLUMN: error: message
    Short,
    /// One JSON object a line, on standard output
    Json,
}

pub fn diagnostics(source: &Source, errors: &[Diagnostic], format: MessageFormat) -> Outcome {
    let mut outcome = Outcome::default();
    if errors.is_empty() {
        return outcome;
    }
    if errors.iter().any(|error| error.severity == Severity::Error) {
        outcome.status = Status::BadInput;
    }
    let name = &source.name;
    let placed =
        errors.iter().map(|error| (error, error.position.unwrap_or_else(|| error.span.position(&source.bytes))));
    match format {
        MessageFormat::Human => {
            outcome.messages = placed.take(SHOWN).map(|(error, position)| human(source, error, position)).collect();
            if errors.len() > SHOWN {
                let hidden = errors.len() - SHOWN;
                let advice = "`ptx check --message-format short` lists them";
                outcome.messages += &match outcome.status {
                    Status::Fine => warning(&format!("{name} has {hidden} more warnings; {advice}")),
                    _ => error(&format!("{name} has {hidden} more errors; {advice}")),
                };
            }
        }
        MessageFormat::Short => outcome.messages = placed.map(|(error, at)| short(name, error, at)).collect(),
        MessageFormat::Json => {
            outcome.output = placed.map(|(error, at)| json(source, error, at)).collect::<String>().into()
        }
    }
    outcome
}

pub fn error(message: &str) -> String {
    headline(Level::ERROR, message)
}

pub fn warning(message: &str) -> String {
    headline(Level::WARNING, message)
}

fn headline(level: Level<'_>, message: &str) -> String {
    Renderer::styled().render(&[Group::with_title(level.primary_title(message))]) + "\n"
}

fn short(name: &str, error: &Diagnostic, position: Position) -> String {
    let help = error.help.as_ref().map(|help| format!("; {help}")).unwrap_or_default();
    format!("{name}:{position}: error: {}{help}\n", error.message)
}

fn json(source: &Source, error: &Diagnostic, position: Position) -> String {
    let object = serde_json::json!({
        "file": source.path.to_string_lossy(),
        "line": position.line,
        "column": position.column,
        "start": error.span.start,
        "end": error.span.end,
        "severity": "error",
        "message": error.message,
        "help": error.help,
    });
    format!("{object}\n")
}

fn human(source: &Source, error: &Diagnostic, position: Position) -> String {
    let (name, line) = (&source.name, position.line as usize);
    let (text, marked) = excerpt(&source.bytes, error.span.range());
    // The renderer counts the column in the excerpt, which may be cut and escaped.
    let place_in_excerpt = format!("{name}:{line}:{}", text[..marked.start].chars().count() + 1);
    let snippet = Snippet::source(text).path(name).line_start(line).annotation(AnnotationKind::Primary.span(marked));
    let level = if error.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
    let group = Group::with_title(level.primary_title(&error.message))
        .element(snippet)
        .elements(error.help.iter().map(|help| Level::HELP.message(help)));
    Renderer::styled().render(&[group]).replacen(&place_in_excerpt, &format!("{name}:{position}"), 1) + "\n\n"
}

/// The part of a line around the start of `span`, escaped, and where the span is in that.
fn excerpt(source: &[u8], span: Range<usize>) -> (String, Range<usize>) {
    let (before, after) = source.split_at(span.start.min(source.len()));
    let near_before = &before[before.len().saturating_sub(MARGIN)..];
    let near_after = &after[..after.len().min(MARGIN)];
    let head = near_before.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
    let tail = near_after.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let ellipsis = |part: &[u8], whole: &[u8]| if part.len() == MARGIN && whole.len() > MARGIN { "..." } else { "" };
    let (opening, closing) = (ellipsis(head, before), ellipsis(tail, after));
    let tail = tail.strip_suffix(b"\r").unwrap_or(tail);
    let (fault, rest) = tail.split_at(span.len().min(tail.len()));
    let [head, fault, rest] =
        [head, fault, rest].map(|part| part.split(|&byte| byte == b'\t').map(printable).collect::<Vec<_>>().join("\t"));
    let start = opening.len() + head.len();
    (format!("{opening}{head}{fault}{rest}{closing}"), start..start + fault.len())
}

/// `text` with invalid UTF-8 escaped, and every character that is invisible or steers a terminal.
pub fn printable(text: &[u8]) -> String {
    let mut out = String::new();
    for chunk in text.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                ' '..='~' => out.push(character),
                _ => out.extend(character.escape_debug()),
            }
        }
        out.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    out
}
