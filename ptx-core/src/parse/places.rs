//! Where the parts of an instruction stand. The tree keeps one span for each statement, so the
//! parser reads that statement again.

use super::fit::Kind;
use super::{Mode, Parser, Scanner};
use crate::form::{Plan, Values, pieces};
use crate::lexer::{self, TokenKind, code_tokens};
use crate::{InstructionSet, Span};

/// The places of an instruction's guard, opcode, modifiers and operands in its source.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Places {
    /// `@!p`
    pub guard: Option<Span>,
    /// The `p` of the guard.
    pub predicate: Option<Span>,
    /// `ld`, `cp.async`. If the instruction fits no form, it is the first word.
    pub opcode: Span,
    /// Each modifier with its dot, in the order in which they are written.
    pub modifiers: Vec<Span>,
    /// The operands as they are written. `d|p` and `[a, b]` are two each.
    pub operands: Vec<OperandPlace>,
}

/// The place of one operand.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OperandPlace {
    /// All of it. An address has its brackets; the operands of `[a, b]` are `[a` and `b`.
    pub span: Span,
    /// Its index in [`InstructionSet::operands`]. There is none for a `_` or a number that the form
    /// prescribes, nor if the instruction fits no form.
    pub index: Option<usize>,
    /// The elements, if it is a vector in braces or the list of a call.
    pub elements: Vec<Span>,
    /// The names in it without their selectors, from left to right.
    pub names: Vec<Span>,
}

impl Places {
    /// The places in the instruction at `statement` of `source`; nothing if no instruction starts there.
    ///
    /// The instruction may be wrong or unfinished. Its parts are then given as far as they can be read.
    pub fn of<I: InstructionSet>(source: &(impl AsRef<[u8]> + ?Sized), statement: impl Into<Span>) -> Option<Self> {
        let (source, range) = (source.as_ref(), statement.into().range());
        source.get(range.clone())?;
        Parser::<I>::run(source, Mode::Strict, |parser| {
            parser.scanner = Scanner::within(source, range);
            Ok(parser.places())
        })
        .ok()?
    }

    /// The opcode with all of its modifiers.
    pub fn mnemonic(&self) -> Span {
        Span { end: self.modifiers.last().unwrap_or(&self.opcode).end, ..self.opcode }
    }

    /// The operand that has this index in [`InstructionSet::operands`].
    pub fn operand(&self, index: usize) -> Option<&OperandPlace> {
        self.operands.iter().find(|operand| operand.index == Some(index))
    }

    /// The guard's predicate and the names in all operands, from left to right.
    pub fn names(&self) -> impl Iterator<Item = Span> {
        self.predicate.into_iter().chain(self.operands.iter().flat_map(|operand| operand.names.iter().copied()))
    }
}

impl<I: InstructionSet> Parser<'_, '_, I> {
    fn places(&mut self) -> Option<Places> {
        let (scanner, source) = (&mut self.scanner.clone(), self.scanner.source);
        let guard = scanner.spanned(Scanner::guard).ok()?;
        let guard = guard.is_some().then_some(guard.span);
        self.scanner = scanner.clone();

        let mnemonic = scanner.spanned(Scanner::mnemonic_text).ok()?;
        let lists = self.cache.find(&mnemonic).is_none_or(|index| self.cache.entries[index].lists);
        let mut operands = Vec::new();
        // The operands before an error are still wanted.
        let _ = scanner.operands(&mut Values::default(), lists, |(span, kind)| {
            let elements = if matches!(kind, Kind::Vector | Kind::List) { elements(source, span) } else { Vec::new() };
            operands.push(OperandPlace { span, index: None, elements, names: names(source, span).collect() });
        });

        let mut opcode_words = 1;
        if let Ok(parts) = self.scanner.instruction(self.cache) {
            let written = parts.plan.sources.into_iter().filter(|&source| source != Plan::ABSENT);
            written.enumerate().for_each(|(index, source)| operands[usize::from(source)].index = Some(index));
            opcode_words = pieces(parts.build::<I>().opcode()).count();
        }
        let mut modifiers = words(source, mnemonic.span);
        let opcode = Span { end: modifiers.drain(..opcode_words).next_back()?.end, ..mnemonic.span };
        let predicate = guard.and_then(|guard| names(source, guard).next());
        Some(Places { guard, predicate, opcode, modifiers, operands })
    }
}

/// The words of a mnemonic. Each dot starts one.
fn words(source: &[u8], mnemonic: Span) -> Vec<Span> {
    let mut words: Vec<Span> = Vec::new();
    for at in code_tokens(source, mnemonic.range()).flat_map(|token| token.span().range()) {
        match words.last_mut() {
            Some(word) if source[at] != b'.' => word.end = at as u32 + 1,
            _ => words.push(Span::new(at, at + 1)),
        }
    }
    words
}

fn names(source: &[u8], operand: Span) -> impl Iterator<Item = Span> {
    let words = code_tokens(source, operand.range())
        .filter(|token| matches!(token.kind, TokenKind::Name | TokenKind::DottedName));
    words.filter(|token| token.text != lexer::WARP_SIZE).map(|token| {
        let length = memchr::memchr(b'.', token.text).unwrap_or(token.text.len());
        Span { end: token.span().start + length as u32, ..token.span() }
    })
}

fn elements(source: &[u8], list: Span) -> Vec<Span> {
    let mut inside = Scanner::within(source, list.start as usize + 1..list.end as usize - 1);
    inside.separated(|scanner| Ok(scanner.spanned(Scanner::element)?.span)).unwrap_or_default()
}
