//! The errors of a run: gathered, put in order, and narrowed to the text at fault.

use std::cell::LazyCell;

use ptx_core::internal::{Places, lex, number, quoted};
use ptx_core::lexer::{TokenKind, Tokens};
use ptx_core::tree::{Item, Number};
use ptx_core::{Diagnostic, InstructionSet, MAX_ERRORS, Module, Span};
use rustc_hash::FxHashMap;

use super::Need;

/// An error whose span is still a whole statement, because the tree knows no finer places.
pub(super) struct Fault {
    pub diagnostic: Diagnostic,
    /// The index of the module's item, which orders errors that have no span.
    pub item: usize,
    /// The position of the statement in that item's body; zero outside one.
    pub position: u32,
    /// Whether `focus` is a name that nothing has declared, though a later item still may.
    pub is_undeclared: bool,
    pub focus: Box<[u8]>,
    pub nth: usize,
    /// The index of the instruction's operand that is at fault, if one is.
    pub operand: Option<usize>,
}

impl Fault {
    pub fn new(diagnostic: Diagnostic, item: usize, position: u32, focus: &[u8]) -> Self {
        Self { diagnostic, item, position, is_undeclared: false, focus: focus.into(), nth: 0, operand: None }
    }

    /// The text at fault in its statement.
    fn narrow<I: InstructionSet>(&self, source: &[u8]) -> Option<Span> {
        let (statement, focus) = (self.diagnostic.span, &*self.focus);
        source.get(statement.range()).filter(|_| !focus.is_empty() || self.operand.is_some())?;
        let places = Places::of::<I>(source, statement).filter(|_| is_instruction(source, statement));
        if let Some(operand) = places.as_ref().zip(self.operand).and_then(|(places, index)| places.operand(index)) {
            return operand.names.iter().copied().find(|name| source[name.range()] == *focus).or(Some(operand.span));
        }
        let starts = match places {
            Some(places) => parts(&places),
            None => Tokens::within(source, statement.range()).map(|token| token.span().start).collect(),
        };
        let text = &source[..statement.end as usize];
        let mut found = starts.into_iter().filter_map(|start| matched(text, start as usize, focus));
        found.clone().nth(self.nth).or_else(|| found.next())
    }
}

/// For each need, the item and the statement that first has it, and the feature's name.
pub(crate) type Demands = FxHashMap<Need, (usize, Span, String)>;

#[derive(Default)]
pub(crate) struct Report {
    pub(super) faults: Vec<Fault>,
    /// Needs are recorded only on request.
    pub demands: Option<Demands>,
    /// Whether the parser has reported errors, which cover any missing part of the header.
    pub(super) has_syntax_errors: bool,
    /// Whether it takes no errors: none are wanted, or earlier statements have as many as are kept.
    is_closed: bool,
}

impl Report {
    /// A report that records needs, and keeps no errors.
    pub fn with_demands() -> Self {
        Self { demands: Some(Demands::default()), is_closed: true, ..Self::default() }
    }

    /// A report on a tree whose `syntax` errors are reported too.
    pub(super) fn after(syntax: &[Diagnostic]) -> Self {
        Self { has_syntax_errors: !syntax.is_empty(), ..Self::default() }
    }

    /// An empty report for what comes after this one.
    pub(super) fn fresh(&self) -> Self {
        Self {
            demands: self.demands.as_ref().map(|_| Demands::default()),
            is_closed: self.is_full(),
            ..Self::default()
        }
    }

    pub(super) fn push(&mut self, fault: Fault) {
        if !self.is_full() {
            self.faults.push(fault);
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.is_closed || self.faults.len() >= MAX_ERRORS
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

    /// Says in words where each error is that has no span, because its statement was built and not parsed.
    pub(super) fn describe_places<I: InstructionSet>(&mut self, module: &Module<I>) {
        for faults in self.faults.chunk_by_mut(|one, other| one.item == other.item) {
            let Some(Item::Function(function)) = module.items.get(faults[0].item).map(|item| &item.node) else {
                continue;
            };
            let statements = LazyCell::new(|| Vec::from_iter(function.statements()));
            let mut places = FxHashMap::default();
            for fault in faults.iter_mut().filter(|fault| fault.diagnostic.span.is_empty()) {
                let place: &String = places.entry(fault.position).or_insert_with(|| {
                    let statement = fault.position.checked_sub(1).map(|index| statements[index as usize].to_string());
                    let at = statement.map(|text| format!(", at {}", quoted(text.trim()))).unwrap_or_default();
                    format!(" (in {}{at})", quoted(function.name()))
                });
                fault.diagnostic.message += place;
            }
        }
    }

    /// The first errors in order. With a source, each points at its focus.
    pub(super) fn into_diagnostics<I: InstructionSet>(mut self, source: Option<&[u8]>) -> Vec<Diagnostic> {
        self.faults.sort_by_key(|fault| (fault.item, fault.diagnostic.span.start));
        self.faults.truncate(MAX_ERRORS);
        if let Some(source) = source {
            // Very many errors in one very long statement must not take quadratic time.
            let mut budget = source.len().saturating_mul(16).max(1 << 20);
            for fault in &mut self.faults {
                let Some(left) = budget.checked_sub(fault.diagnostic.span.range().len()) else { continue };
                budget = left;
                fault.diagnostic.span = fault.narrow::<I>(source).unwrap_or(fault.diagnostic.span);
            }
        }
        // A fix replaces the focus, so it goes if the span is anything else.
        let finish = |Fault { mut diagnostic, focus, .. }| {
            let is_on_focus = source.and_then(|source| source.get(diagnostic.span.range())) == Some(&*focus);
            diagnostic.fix.take_if(|_| !is_on_focus && !focus.is_empty());
            diagnostic
        };
        self.faults.into_iter().map(finish).collect()
    }
}

/// Whether the statement is no label, nor a list that has one.
fn is_instruction(source: &[u8], statement: Span) -> bool {
    let mut tokens = Tokens::within(source, statement.range()).filter(|token| token.kind != TokenKind::Comment);
    tokens.nth(1).is_none_or(|second| second.text != b":" || source[second.span().start as usize..].starts_with(b"::"))
}

/// Where the parts of an instruction start. Operands come first, since a register may have an opcode's name.
fn parts(places: &Places) -> Vec<u32> {
    let operands =
        places.operands.iter().flat_map(|own| [&own.span].into_iter().chain(&own.elements).chain(&own.names));
    let mut starts = Vec::from_iter(operands.map(|span| span.start));
    starts.sort_unstable();
    starts.dedup();
    let others = [&places.opcode].into_iter().chain(&places.modifiers).chain(&places.guard).chain(&places.predicate);
    starts.extend(others.map(|span| span.start));
    starts
}

/// The place of `focus`, if `text` has it at `start`. The tree does not keep how a number was spelled.
fn matched(text: &[u8], start: usize, focus: &[u8]) -> Option<Span> {
    let length = match signed_number(focus).filter(|&(_, length)| length == focus.len()) {
        Some((value, _)) => signed_number(&text[start..]).filter(|&(found, _)| found == value)?.1,
        None => matched_length(&text[start..], focus)?,
    };
    Some(Span::new(start, start + length))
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
