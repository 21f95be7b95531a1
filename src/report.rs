//! Errors and warnings as text: bounded in number and width, and safe to show on a terminal.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use clap::ValueEnum;
use ptx_instructions::{Diagnostic, Origin, Position, Span};
use serde_json::{Value, json};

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
    /// One line each: FILE:LINE:COLUMN: error: message [code]
    Short,
    /// One JSON object a line, on standard output
    Json,
}

pub fn diagnostics(source: &Source, errors: &[Diagnostic], format: MessageFormat) -> Outcome {
    let mut outcome = Outcome::default();
    if errors.is_empty() {
        return outcome;
    }
    if errors.iter().any(Diagnostic::is_error) {
        outcome.status = Status::BadInput;
    }
    let name = &source.name;
    let placed =
        errors.iter().map(|error| (error, error.position.unwrap_or_else(|| error.span.position(&source.bytes))));
    match format {
        MessageFormat::Human => {
            // Warnings must not crowd out an error.
            let mut room = SHOWN.saturating_sub(errors.iter().filter(|error| error.is_error()).count());
            let shown =
                placed.filter(|(error, _)| error.is_error() || room.checked_sub(1).map(|left| room = left).is_some());
            outcome.messages = shown.take(SHOWN).map(|(error, position)| human(source, error, position)).collect();
            if errors.len() > SHOWN {
                let hidden = errors.len() - SHOWN;
                let advice = "`ptx check --message-format short` lists them";
                outcome.messages += &match outcome.status {
                    Status::Fine => warning(&format!("{name} has {hidden} more warnings; {advice}")),
                    _ if errors.iter().all(Diagnostic::is_error) => {
                        error(&format!("{name} has {hidden} more errors; {advice}"))
                    }
                    _ => error(&format!("{name} has {hidden} more errors and warnings; {advice}")),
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

pub fn note(message: &str) -> String {
    headline(Level::NOTE, message)
}

fn headline(level: Level<'_>, message: &str) -> String {
    Renderer::styled().render(&[Group::with_title(level.primary_title(message))]) + "\n"
}

/// Where it came from, if that says more than the text does.
fn origin(error: &Diagnostic) -> Option<&Origin> {
    error.origin.as_deref().filter(|origin| origin.source.is_some() || origin.function.contains(['(', ':']))
}

fn short(name: &str, error: &Diagnostic, position: Position) -> String {
    let Diagnostic { severity, message, code, .. } = error;
    let rest = error.help.iter().cloned().chain(origin(error).map(Origin::to_string));
    format!(
        "{name}:{position}: {severity}: {message}{} [{code}]\n",
        String::from_iter(rest.map(|part| format!("; {part}")))
    )
}

fn json(source: &Source, error: &Diagnostic, position: Position) -> String {
    let place = |span: Span, position: Position, message: &str| json!({ "line": position.line, "column": position.column, "start": span.start, "end": span.end, "message": message });
    let mut object = place(error.span, position, &error.message);
    let related = error.related.as_ref().and_then(|it| Some(place(it.span, it.position?, &it.message)));
    let original = error.origin.as_ref().and_then(|origin| origin.source.as_ref());
    let original = original.map(|it| json!({ "file": it.file, "line": it.line, "column": it.column }));
    object["file"] = source.path.to_string_lossy().into();
    object["severity"] = error.severity.to_string().into();
    object["code"] = error.code.into();
    object["help"] = error.help.clone().into();
    // These are left out where there is nothing to say.
    let function = error.origin.as_ref().map(|origin| origin.function.clone().into());
    let fix = error.fix.as_deref().map(Value::from);
    for (key, value) in [("fix", fix), ("related", related), ("function", function), ("source", original)] {
        value.into_iter().for_each(|value| object[key] = value);
    }
    format!("{object}\n")
}

fn human(source: &Source, error: &Diagnostic, position: Position) -> String {
    let (name, mut places) = (&source.name, Vec::new());
    let mut snippet = |span: Span, position: Position| {
        let (line, (text, marked)) = (position.line as usize, excerpt(&source.bytes, span.range()));
        // The renderer counts the column in the excerpt, which may be cut and escaped.
        places.push((format!("{name}:{line}:{}\n", text[..marked.start].chars().count() + 1), position));
        Snippet::source(text).path(name).line_start(line).annotation(AnnotationKind::Primary.span(marked))
    };
    let level = if error.is_error() { Level::ERROR } else { Level::WARNING };
    let main = Group::with_title(level.primary_title(format!("{} [{}]", error.message, error.code)))
        .element(snippet(error.span, position))
        .elements(origin(error).map(|origin| Level::NOTE.message(origin.to_string())))
        .elements(error.help.iter().map(|help| Level::HELP.message(help)));
    let related = error.related.iter().filter_map(|related| {
        Some(Level::NOTE.secondary_title(&related.message).element(snippet(related.span, related.position?)))
    });
    let rendered = Renderer::styled().render(&Vec::from_iter([main].into_iter().chain(related)));
    places.into_iter().fold(rendered, |text, (wrong, right)| text.replacen(&wrong, &format!("{name}:{right}\n"), 1))
        + "\n\n"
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
