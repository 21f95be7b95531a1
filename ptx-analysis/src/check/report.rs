//! The errors of a run: gathered, put in order, and narrowed to the text at fault.

use ptx_core::internal::{lex, number};
use ptx_core::lexer::{TokenKind, Tokens};
use ptx_core::tree::Number;
use ptx_core::{Diagnostic, MAX_ERRORS, Span};
use rustc_hash::FxHashMap;

use super::Need;

/// An error whose span is still a whole statement, because the tree knows no finer places.
pub(super) struct Fault {
    pub diagnostic: Diagnostic,
    /// The index of the module's item, which orders errors that have no span.
    pub item: usize,
    pub focus: Box<[u8]>,
    pub nth: usize,
}

/// For each need, the item and the statement that first has it, and the feature's name.
pub(crate) type Demands = FxHashMap<Need, (usize, Span, String)>;

#[derive(Default)]
pub(crate) struct Report {
    pub(super) faults: Vec<Fault>,
    /// Needs are recorded only on request.
    pub demands: Option<Demands>,
    /// Whether a missing part of the header is no news, because a parser has reported it.
    pub(super) header_is_judged: bool,
}

impl Report {
    /// A report that also records needs.
    pub fn with_demands() -> Self {
        Self { demands: Some(Demands::default()), ..Self::default() }
    }

    /// A report on a tree whose `syntax` errors are reported too.
    pub(super) fn after(syntax: &[Diagnostic]) -> Self {
        Self { header_is_judged: !syntax.is_empty(), ..Self::default() }
    }

    pub(super) fn push(&mut self, fault: Fault) {
        if !self.is_full() {
            self.faults.push(fault);
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.faults.len() >= MAX_ERRORS
    }

    /// Adds the findings of a function's body.
    pub fn absorb(&mut self, other: Self) {
        self.faults.extend(other.faults);
        let Some(demands) = &mut self.demands else { return };
        for (need, place) in other.demands.into_iter().flatten() {
            if demands.get(&need).is_none_or(|known| place.0 < known.0) {
                demands.insert(need, place);
            }
        }
    }

    /// The first errors in order. With a source, each points at its focus.
    pub(super) fn into_diagnostics(mut self, source: Option<&[u8]>) -> Vec<Diagnostic> {
        self.faults.sort_by_key(|fault| (fault.item, fault.diagnostic.span.start));
        self.faults.truncate(MAX_ERRORS);
        if let Some(source) = source {
            // Very many errors in one very long statement must not take quadratic time.
            let mut budget = source.len().saturating_mul(16).max(1 << 20);
            for Fault { diagnostic, focus, nth, .. } in &mut self.faults {
                let Some(left) = budget.checked_sub(diagnostic.span.range().len()) else { continue };
                budget = left;
                diagnostic.span = narrow(source, diagnostic.span, focus, *nth).unwrap_or(diagnostic.span);
            }
        }
        self.faults.into_iter().map(|fault| fault.diagnostic).collect()
    }
}

/// The `nth` place of `focus` in a statement, or else the first. The guard is searched last.
fn narrow(source: &[u8], statement: Span, focus: &[u8], nth: usize) -> Option<Span> {
    let text = source.get(statement.range()).filter(|_| !focus.is_empty())?;
    let tokens = Tokens::within(source, statement.range()).filter(|token| token.kind != TokenKind::Comment);
    let guard = tokens.clone().find(|token| token.kind == TokenKind::Name).filter(|_| text.starts_with(b"@"));
    let starts = tokens.flat_map(|token| {
        let dotted = token.kind == TokenKind::DottedName;
        token.span().range().filter(move |&at| at == token.span().start as usize || (dotted && source[at] == b'.'))
    });
    let end = statement.end as usize;
    // The tree does not keep how a number was spelled.
    let value = signed_number(focus).filter(|&(_, length)| length == focus.len());
    let length = |text| match value {
        Some((value, _)) => signed_number(text).filter(|&(found, _)| found == value).map(|(_, length)| length),
        None => matched_length(text, focus),
    };
    let places = starts.filter_map(|at| Some(Span::new(at, at + length(&source[at..end])?)));
    let mut after_guard = places.clone().filter(|place| guard.is_none_or(|guard| place.start >= guard.span().end));
    after_guard.clone().nth(nth).or_else(|| after_guard.next()).or_else(|| places.clone().next())
}

/// The number that starts `text`, and its length with its sign.
fn signed_number(text: &[u8]) -> Option<(Number, usize)> {
    let sign = usize::from(text.starts_with(b"-"));
    let (kind, length) = lex(&text[sign..]);
    let value = match (number(kind, &text[sign..sign + length])?, sign) {
        (value, 0) => value,
        (Number::F64(bits), _) => (-f64::from_bits(bits)).into(),
        (value, _) => value.as_integer()?.wrapping_neg().into(),
    };
    Some((value.as_integer().map_or(value, Number::Int), sign + length))
}

/// The length of `focus` at the start of `text`, whatever white space either has, if it ends with a word.
fn matched_length(text: &[u8], focus: &[u8]) -> Option<usize> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_$".contains(byte);
    let mut rest = text;
    for byte in focus.iter().filter(|byte| !byte.is_ascii_whitespace()) {
        rest = rest.trim_ascii_start().strip_prefix(&[*byte])?;
    }
    let goes_on = focus.last().is_some_and(is_word) && (rest.first().is_some_and(is_word) || rest.starts_with(b"::"));
    (!goes_on).then_some(text.len() - rest.len())
}
