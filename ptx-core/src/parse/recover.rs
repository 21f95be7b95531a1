//! Going on after an error.

use super::module::starts_item;
use super::unknown::{Level, Seen};
use super::{Parse, Parser, Scanner};
use crate::diagnostic::locate_all;
use crate::lexer::{Token, TokenKind, Tokens};
use crate::tree::{Item, Unparsed};
use crate::{Diagnostic, InstructionSet, MAX_ERRORS, Span, Spanned};

/// Which errors a parse goes on after.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Mode {
    #[default]
    Strict,
    /// Those in text that is well formed but unknown. They become warnings.
    Lenient,
    Recovering,
}

/// The errors that a parse has gone on after.
#[derive(Default)]
pub(super) struct Errors {
    pub mode: Mode,
    pub list: Vec<Diagnostic>,
    /// Whether text that could not be read ran to the end of the source.
    cut_short: bool,
    pub seen: Seen,
}

impl Errors {
    pub fn new(mode: Mode) -> Self {
        Self { mode, ..Self::default() }
    }

    /// The errors in order, with their lines.
    pub fn take(&mut self, source: &[u8]) -> Vec<Diagnostic> {
        locate_all(&mut self.list, source);
        std::mem::take(&mut self.list)
    }
}

impl<I: InstructionSet> Parser<'_, '_, I> {
    /// Notes an error that costs no text, or fails with it if this parse does not recover.
    pub(super) fn report(&mut self, error: Box<Diagnostic>) -> Parse<()> {
        let Errors { mode: Mode::Recovering, list, cut_short, .. } = &mut self.errors else { return Err(error) };
        // After an unclosed comment or the like, an early end of the text is the same mistake.
        list.extend((!*cut_short && list.len() + 1 < MAX_ERRORS).then_some(*error));
        Ok(())
    }

    /// Notes an error and takes the text of the statement or item at `start` that has it.
    #[cold]
    pub(super) fn recover(&mut self, mut error: Box<Diagnostic>, start: usize, level: Level) -> Parse<Box<Unparsed>> {
        let source = self.scanner.source;
        let found = (self.errors.mode != Mode::Strict).then(|| self.unknown(start, &error, level)).flatten();
        let (mut unknown, end) = found.unzip();
        match (self.errors.mode, unknown) {
            (Mode::Recovering, _) => {}
            (Mode::Lenient, Some(kind)) => self.warn(kind, &error)?,
            _ => return Err(error),
        }
        let mut end = end.unwrap_or_else(|| end_of_statement(source, start, &error));
        if self.errors.mode == Mode::Recovering {
            let errors = &mut self.errors.list;
            if errors.len() + 1 >= MAX_ERRORS {
                error.help = Some(format!("after {MAX_ERRORS} errors, the rest of the text is not read"));
                (unknown, end) = (None, source.trim_ascii_end().len().max(end));
            }
            match errors.last() {
                // A misspelt directive of the header has been reported as a missing one.
                Some(earlier) if earlier.span == error.span => (unknown, *error) = (None, earlier.clone()),
                _ => errors.push(Diagnostic::clone(&error)),
            }
        }
        self.scanner = Scanner { source, at: end, end };
        self.errors.cut_short = unknown.is_none() && self.scanner.clone().at_end();
        Ok(Box::new(Unparsed { text: source[start..end].to_vec(), error: *error, unknown }))
    }
}

/// The only item of a source that is no PTX at all.
pub(super) fn nothing_read<I>(source: &[u8], error: &Diagnostic) -> Option<Spanned<Item<I>>> {
    let fits = u32::try_from(source.len()).is_ok() && !source.is_empty();
    fits.then(|| Spanned {
        node: Item::Unparsed(Box::new(Unparsed { text: source.to_vec(), error: error.clone(), unknown: None })),
        span: Span::new(0, source.len()),
    })
}

/// Where the broken statement at `start` most likely ends. It is at least one token long.
fn end_of_statement(source: &[u8], start: usize, error: &Diagnostic) -> usize {
    let mut tokens = tokens_from(source, start).peekable();
    let Some(first) = tokens.next() else { return source.len() };
    let mut shape = Shape::at(source, &first);
    let (mut depth, mut closed_list) = (usize::from(first.text == b"{"), false);
    let (mut last, mut in_pragma, mut takes_braces) = (first, false, !first.text.starts_with(b"."));
    while let Some(token) = tokens.next() {
        let end = last.span().end as usize;
        let new_line = source[end..token.span().start as usize].contains(&b'\n');
        let past_error = token.span().start >= error.span.end;
        // A missing `;` is reported as an empty span where the statement ends.
        let lacks_semicolon = error.span == Span::new(end, end);
        match (shape, token.text) {
            (Shape::Stray, _) if names_list(&token) => shape = Shape::Terminated,
            (Shape::Line | Shape::Preprocessor | Shape::Stray, _) if new_line => break,
            (Shape::Line, _) if past_error && last.text != b"function_name" && surely_starts_statement(&token) => break,
            (Shape::Stray, _) if Shape::of(token.kind, token.text) != Shape::Stray || token.text == b"}" => break,
            (Shape::Line | Shape::Preprocessor | Shape::Stray, _) => {}
            (Shape::Header, b"{") => break,
            (Shape::Header, b".pragma") => in_pragma = true,
            // Old compilers end the declaration of a function with no `;`.
            (Shape::Header, _) if depth == 0 && closed_list && past_error && new_line && starts_item(token.text) => {
                break;
            }
            (Shape::Header, b"(") => depth += 1,
            (Shape::Header, b")") => (depth, closed_list) = (depth.saturating_sub(1), true),
            (Shape::Label | Shape::Terminated, _) if lacks_semicolon => break,
            (Shape::Label | Shape::Terminated, b".loc" | b".visible") if new_line && past_error => break,
            (_, b".entry" | b".func") if depth == 0 => shape = Shape::Header,
            (Shape::Terminated, [b'.', ..]) if matches!(&rejoined(source, &token)[..], b".entry" | b".func") => {
                shape = Shape::Header;
            }
            (Shape::Terminated, b"=") => takes_braces = true,
            (Shape::Terminated, b"{") if !takes_braces && (new_line || last.text == b")") => break,
            (Shape::Header, b";") if in_pragma => in_pragma = false,
            (Shape::Label, b":") if !tokens.peek().is_some_and(names_list) => return token.span().end as usize,
            (Shape::Label, b"," | b":") => shape = Shape::Terminated,
            (Shape::Label | Shape::Terminated | Shape::Header, b";") => return token.span().end as usize,
            (_, b"{") => depth += 1,
            (_, b"}") if depth == 0 && (past_error || new_line) => break,
            (Shape::Braced, b"}") if depth <= 1 => return token.span().end as usize,
            (_, b"}") => depth = depth.saturating_sub(1),
            _ => {}
        }
        last = token;
    }
    last.span().end as usize
}

/// The tokens without the comments. `@@`, and a quote that its line does not close, are invalid.
fn tokens_from(source: &[u8], start: usize) -> impl Iterator<Item = Token<'_>> {
    let mut tokens = Tokens::within(source, start..source.len());
    std::iter::from_fn(move || {
        let token = tokens.find(|token| token.kind != TokenKind::Comment)?;
        let start = token.span().start as usize;
        let end = match token.text {
            [b'"', rest @ ..] if rest.contains(&b'\n') => start + 1,
            b"@" if source.get(start + 1) == Some(&b'@') => start + 2,
            _ => return Some(token),
        };
        tokens = Tokens::within(source, end..source.len());
        Some(Token { kind: TokenKind::Invalid, text: &source[start..end], ..token })
    })
}

fn names_list(token: &Token<'_>) -> bool {
    matches!(token.text, b".callprototype" | b".branchtargets" | b".calltargets")
}

/// Whether the text ends or an item starts, even one with a stray character before or in its first word.
pub(super) fn item_follows(scanner: &Scanner<'_>) -> bool {
    let mut tokens = tokens_from(scanner.source, scanner.at).peekable();
    tokens.next_if(|token| token.kind == TokenKind::Invalid && token.text != b".");
    tokens.next().is_none_or(|first| starts_item(first.text) || starts_item(&rejoined(scanner.source, &first)))
}

fn surely_starts_statement(token: &Token<'_>) -> bool {
    matches!((token.kind, token.text), (TokenKind::DottedName | TokenKind::Directive, _) | (_, b"@" | b"{" | b"}"))
}

/// How a statement ends, going by its first token.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    /// With `;`.
    Terminated,
    /// With `:` or `;`.
    Label,
    /// With its line, or before a statement on that line.
    Line,
    /// With its line, whatever is on it.
    Preprocessor,
    /// With the `}` that matches its first `{`.
    Braced,
    /// Before the `{` of a body, or with `;`.
    Header,
    /// It is no statement, and ends where one may start.
    Stray,
}

impl Shape {
    fn at(source: &[u8], first: &Token<'_>) -> Self {
        let (before, after) = (&source[..first.span().start as usize], &source[first.span().end as usize..]);
        let previous = before.iter().rfind(|byte| !b" \t".contains(byte));
        match Self::of(first.kind, first.text) {
            Self::Stray if first.text == b"#" && is_preprocessor_word(after) => Self::Preprocessor,
            // It goes on a directive that has no `;`, and that only seemed to be complete.
            Self::Stray if previous.is_some_and(|byte| byte.is_ascii_alphanumeric() || b"_\"".contains(byte)) => {
                Self::Line
            }
            _ if first.text.starts_with(b".") => Self::of(TokenKind::Directive, &rejoined(source, first)),
            shape => shape,
        }
    }

    fn of(kind: TokenKind, text: &[u8]) -> Self {
        match (kind, text) {
            (_, b".loc" | b".loc_intermediate" | b".file" | b".version" | b".target" | b".address_size") => Self::Line,
            (_, b".section" | b".nv_intermediate_source_section" | b".metadata_section" | b"{") => Self::Braced,
            (_, b".entry" | b".func") => Self::Header,
            (TokenKind::Name, _) => Self::Label,
            (TokenKind::DottedName | TokenKind::Directive, _) | (_, b"@") => Self::Terminated,
            _ => Self::Stray,
        }
    }
}

/// The directive that `first` is the start of, if a stray character has cut it in two.
fn rejoined(source: &[u8], first: &Token<'_>) -> Vec<u8> {
    let mut after = tokens_from(source, first.span().end as usize);
    let is_whole = Shape::of(first.kind, first.text) != Shape::Terminated && first.text != b".";
    let is_cut = !is_whole && after.next().is_some_and(|token| token.kind == TokenKind::Invalid);
    [first.text, after.next().filter(|_| is_cut).map_or(b"", |rest| rest.text)].concat()
}

fn is_preprocessor_word(text: &[u8]) -> bool {
    const WORDS: [&str; 11] =
        ["include", "define", "undef", "if", "ifdef", "ifndef", "elif", "else", "endif", "pragma", "line"];
    let word = Tokens::within(text, 0..text.len()).next();
    word.is_some_and(|word| word.kind == TokenKind::Integer || WORDS.iter().any(|known| known.as_bytes() == word.text))
}
