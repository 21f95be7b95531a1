//! Text that is well formed but has a word that the parser does not know, as a later release's PTX has.
//!
//! Each function here is tried after an error, and reads the same text again by a looser grammar.

use rustc_hash::{FxHashMap, FxHashSet};

use super::module::starts_item;
use super::{Mode, Parse, Parser, Scanner};
use crate::diagnostic::{code, quoted};
use crate::form::{Set, Values, pieces};
use crate::lexer::{self, TokenKind};
use crate::release::current;
use crate::tree::*;
use crate::{Diagnostic, InstructionSet, MAX_ERRORS, Severity, Span};

/// Each unknown statement keeps its text and its error, so their number bounds the memory.
const MAX_UNKNOWN: usize = 250_000;

/// The type of a parameter that has an unknown word.
pub(crate) const UNKNOWN_TYPE: ScalarType = ScalarType::Other(".unknown");

/// Where a statement stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Level {
    Module,
    Block,
}

/// The unknown text that a parse has met.
#[derive(Default)]
pub(super) struct Seen {
    count: usize,
    warnings: FxHashSet<String>,
    /// The error of each unknown mnemonic, which takes a search of all forms to word.
    mnemonics: FxHashMap<Box<[u8]>, Diagnostic>,
    is_later_release: Option<bool>,
}

impl<I: InstructionSet> Parser<'_, '_, I> {
    /// What the statement at `start` is and where it ends, if its `error` is only that it is unknown.
    pub(super) fn unknown(&mut self, start: usize, error: &Diagnostic, level: Level) -> Option<(Unknown, usize)> {
        let source = self.scanner.source;
        let scanner = Scanner::within(source, start..source.len());
        if source.get(start) != Some(&b'.') {
            return Some((
                Unknown::Instruction,
                self.unknown_instruction(scanner, error).filter(|_| level == Level::Block)?,
            ));
        }
        is_unknown_word(source, error.span).then_some(())?;
        let declaration = scanner.clone().unknown_declaration(error.span).map(|end| (Unknown::Declaration, end));
        let leads = error.span.start as usize == start;
        declaration.or_else(|| Some((Unknown::Directive, leads.then(|| scanner.unknown_directive(level))??)))
    }

    /// Known words that do not go together are a mistake, unless the module is of a later release.
    fn unknown_instruction(&mut self, mut scanner: Scanner<'_>, error: &Diagnostic) -> Option<usize> {
        scanner.guard().ok()?;
        let mnemonic = scanner.mnemonic_text().ok()?;
        // `name` and then a whole instruction on the next line lacks a `:` or a `;`.
        let runs_on = scanner.at_statement_on_new_line() && scanner.clone().instruction(self.cache).is_ok();
        let end = [true, false].into_iter().find_map(|lists| {
            let mut operands = scanner.clone();
            operands.until(b';', |scanner| scanner.operands(&mut Values::default(), lists, drop)).ok()?;
            Some(operands.end)
        });
        let end = end.filter(|_| !runs_on && !error.span.is_empty())?;
        if self.errors.seen.mnemonics.contains_key(&*mnemonic) {
            return Some(end);
        }
        (has_unknown_word(self.cache.set, &mnemonic) || self.is_later_release()).then_some(())?;
        if self.errors.mode == Mode::Lenient && self.cache.find(&mnemonic).is_none() {
            self.errors.seen.mnemonics.insert(mnemonic.into(), error.clone());
        }
        Some(end)
    }

    fn is_later_release(&mut self) -> bool {
        *self.errors.seen.is_later_release.get_or_insert_with(|| {
            let mut scanner = Scanner::new(self.scanner.source);
            scanner.eat_word(".version")
                && scanner.version_number().is_ok_and(|version| version > I::SET.release().newest())
        })
    }

    /// Fails at once if the next mnemonic is one that was found to be unknown before.
    #[inline]
    pub(super) fn check_not_unknown(&self) -> Parse<()> {
        if !self.errors.seen.mnemonics.is_empty()
            && let Ok(mnemonic) = self.scanner.clone().spanned(Scanner::mnemonic_text)
            && let Some(error) = self.errors.seen.mnemonics.get(&**mnemonic)
        {
            return Err(Box::new(Diagnostic { span: mnemonic.span, fix: None, ..error.clone() }));
        }
        Ok(())
    }

    /// Notes the unknown parts of a signature, or fails with the first if this parse keeps none.
    pub(super) fn admit(&mut self, signature: &Signature) -> Parse<()> {
        signature.unparsed().try_for_each(|Unparsed { error, unknown, .. }| match (self.errors.mode, unknown) {
            (Mode::Lenient, Some(kind)) => self.warn(*kind, error),
            _ => self.report(Box::new(error.clone())),
        })
    }

    /// Turns the error of some unknown text into a warning, unless the same one has been given.
    pub(super) fn warn(&mut self, kind: Unknown, error: &Diagnostic) -> Parse<()> {
        let word = quoted(&self.scanner.source[error.span.range()]);
        let warning = match kind {
            Unknown::Instruction => error.clone(),
            Unknown::Declaration => Diagnostic::new(error.span, format!("unknown word {word} in a declaration"))
                .with_code(code::UNKNOWN_DIRECTIVE),
            Unknown::Directive => {
                Diagnostic::new(error.span, format!("unknown directive {word}")).with_code(code::UNKNOWN_DIRECTIVE)
            }
        };
        let seen = &mut self.errors.seen;
        seen.count += 1;
        if seen.count > MAX_UNKNOWN || seen.warnings.len().max(seen.mnemonics.len()) >= MAX_ERRORS {
            let help = format!("at most {MAX_UNKNOWN} unknown statements of {MAX_ERRORS} kinds are kept");
            return Err(Box::new(warning.with_help(help)));
        }
        if seen.warnings.insert(warning.message.clone()) {
            self.errors.list.push(warning.with_severity(Severity::Warning));
        }
        Ok(())
    }
}

impl Scanner<'_> {
    /// The parameter at `start`, if its `error` is only that it has an unknown word.
    #[cold]
    pub(super) fn unknown_parameter(&mut self, start: usize, error: Box<Diagnostic>) -> Parse<Parameter> {
        let mut after = Scanner::within(self.source, start..self.source.len());
        let space = after.clone().eat_with(StateSpace::from_text).unwrap_or(StateSpace::Param);
        let words = is_unknown_word(self.source, error.span).then(|| after.words_around(error.span)).flatten();
        let variable = words.and_then(|()| after.parameter_variable().ok());
        let Some(variable) = variable.filter(|_| matches!(after.peek(), b',' | b')')) else { return Err(error) };
        *self = after;
        let unparsed = Some(self.unparsed(start, *error, Unknown::Declaration));
        Ok(Parameter { unparsed, ..Parameter::new(Storage::new(space, UNKNOWN_TYPE), variable) })
    }

    /// Takes an unknown directive of a function, if one is next: a word, and any values with commas between them.
    #[cold]
    pub(super) fn unknown_function_directive(&mut self) -> Option<FunctionDirective> {
        let mut after = self.clone();
        let word = after.spanned(|scanner| Ok(scanner.take_token())).ok()?.span;
        is_unknown_word(self.source, word).then_some(())?;
        if after.eat(b'(') {
            after.separated_until(b')', Self::value).ok()?;
        } else if !matches!(after.peek(), b'.' | b'{' | b';') {
            after.separated(Self::value).ok()?;
        }
        matches!(after.peek(), b'.' | b'{' | b';').then(|| *self = after)?;
        let error = Diagnostic::new(word, format!("unknown directive {}", quoted(&self.source[word.range()])))
            .with_code(code::UNKNOWN_DIRECTIVE);
        Some(FunctionDirective::Unparsed(self.unparsed(word.start as usize, error, Unknown::Directive)))
    }

    fn unparsed(&self, start: usize, error: Diagnostic, kind: Unknown) -> Box<Unparsed> {
        Box::new(Unparsed { text: self.source[start..self.end].to_vec(), error, unknown: Some(kind) })
    }

    /// Where a declaration ends that has the unknown `word` before its variables.
    fn unknown_declaration(mut self, word: Span) -> Option<usize> {
        let mut second = self.clone();
        second.take_token();
        // One word and a name, such as `.frob x;`, is a directive.
        (Self::starts_storage(self.token().1) || second.peek() == b'.').then_some(())?;
        self.words_around(word)?;
        self.until(b';', |scanner| scanner.separated(Self::variable)).ok().map(|_| self.end)
    }

    /// Takes the directives before the name of a variable, with their arguments. `word` must be among them.
    fn words_around(&mut self, word: Span) -> Option<()> {
        while let (TokenKind::Directive, text) = self.token() {
            (FunctionKind::from_text(text).is_none() && text != b".alias").then(|| self.take_token())?;
            match self.peek() {
                b'0'..=b'9' => self.value().ok()?,
                b'(' | b'[' => {
                    self.group(|kind, text| kind != TokenKind::Punctuation || b"(),[]".contains(&text[0]))?
                }
                _ => {}
            }
        }
        (self.end >= word.end as usize).then_some(())
    }

    /// Where a directive ends that starts with an unknown word. That is at its `;`, at the end of its
    /// line or its braces, or before a known directive.
    fn unknown_directive(mut self, level: Level) -> Option<usize> {
        let mut last = self.take_token();
        loop {
            let (kind, text) = self.token();
            let goes_on = last == b"," || !self.source[self.end..self.at].contains(&b'\n');
            match (kind, text) {
                (_, b";") => return self.eat(b';').then_some(self.end),
                (_, b"{") if goes_on || level == Level::Module => {
                    self.group(|_, _| true)?;
                    self.eat(b';');
                    return Some(self.end);
                }
                _ if !goes_on || matches!(text, b"" | b"}" | b".loc") || starts_item(text) => {
                    return (last != b",").then_some(self.end);
                }
                (_, b"(" | b"[") => (last, ()) = (text, self.group(|_, _| true)?),
                (TokenKind::Invalid | TokenKind::DottedName, _) | (_, b"@" | b")" | b"]") => return None,
                _ => last = self.take_token(),
            }
        }
    }

    /// Takes a bracket, tokens that are `allowed`, and the bracket that closes it.
    fn group(&mut self, allowed: fn(TokenKind, &[u8]) -> bool) -> Option<()> {
        let mut closers = Vec::new();
        loop {
            let (kind, text) = self.token();
            // A function inside shows that a bracket is missing. Stopping there keeps the time linear.
            let is_inside = kind != TokenKind::Invalid && FunctionKind::from_text(text).is_none();
            (is_inside && allowed(kind, text) && closers.len() <= 16).then(|| self.take_token())?;
            match text {
                b"(" => closers.push(b')'),
                b"[" => closers.push(b']'),
                b"{" => closers.push(b'}'),
                [closer @ (b')' | b']' | b'}')] => closers.pop_if(|wanted| wanted == closer).map(drop)?,
                _ => {}
            }
            if closers.is_empty() {
                return Some(());
            }
        }
    }

    /// A number, a name or a string.
    fn value(&mut self) -> Parse<()> {
        use TokenKind::*;
        let (Integer | Float | ExactFloat | Name | String, text) = self.token() else {
            return Err(self.expected("a value"));
        };
        self.advance(text.len());
        Ok(())
    }
}

/// Whether a directive stands at `span` that means nothing to the parser, wherever it stands.
fn is_unknown_word(source: &[u8], span: Span) -> bool {
    const OTHERS: &str = ".version .target .address_size .loc .loc_intermediate .callprototype .branchtargets \
        .calltargets .language .hidden .ptr .v2 .v4 .managed .unified .code_block .ir_name .sourceFileName \
        .source_begin .source_end .metadata .metadata_domain .metadata_index .metadata_label";
    let word = &source[span.range()];
    let is_known = starts_item(word) || current::tuning(word).is_some() || current::scalar_type(word).is_some();
    lexer::lex(word) == (TokenKind::Directive, word.len())
        && !is_known
        && !OTHERS.split(' ').any(|known| known.as_bytes() == word)
}

/// Whether a mnemonic has an opcode or a modifier that no form with its first word has.
fn has_unknown_word(set: Set, mnemonic: &[u8]) -> bool {
    let text = String::from_utf8_lossy(mnemonic).replace(' ', "");
    let mut known = FxHashSet::default();
    set.walk(pieces(&text).next(), &mut Vec::new(), &mut |form, _| {
        let values = form.modifiers.iter().flat_map(|slot| slot.values).chain(form.opcodes());
        known.extend(values.flat_map(|value| pieces(value)));
    });
    pieces(&text).any(|word| !known.contains(word))
}
