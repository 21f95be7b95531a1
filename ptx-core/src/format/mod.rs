//! The formatter. It changes only the white space between tokens, so no comment or spelling is lost.
//!
//! The tree tells where lines start, `spacing` what stands between two tokens of a line, and
//! `writer` puts the comments back.

mod spacing;
mod style;
mod writer;

use crate::lexer::{self, TokenKind};
use crate::parse::{Items, items_with};
use crate::tree::{Block, Item, Signature, Statement, Unknown, Unparsed, Width};
use crate::{Diagnostic, InstructionSet, Spanned};
use spacing::Spacing;
pub use style::{Formatter, Indent};
use writer::{Gap, Piece, Writer};

/// Lays out a module whose instructions are of the set `I`. Formatting the result changes nothing.
///
/// Each statement and parameter gets a line, indented with tabs. Comments, single blank lines, the
/// line breaks of initialisers, the spelling of literals and the order of modifiers are kept, and so
/// is all text from a comment `fmt: off` to a comment `fmt: on`.
///
/// Anything that the set does not know is an error. A [`Formatter`] keeps that, and has options.
pub fn format_with<I: InstructionSet>(source: impl AsRef<[u8]>) -> Result<Vec<u8>, Diagnostic> {
    let source = source.as_ref();
    Formatter::new().whole(source, &mut items_with::<I>(source))
}

/// Like [`format_with`], with the same result, on rayon's threads.
#[cfg(feature = "rayon")]
pub fn format_parallel_with<I: InstructionSet>(source: impl AsRef<[u8]>) -> Result<Vec<u8>, Diagnostic> {
    Formatter::new().in_pieces::<I>(source.as_ref()).map_or_else(|| format_with::<I>(source), Ok)
}

/// What a [`Formatter`] makes of a module.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Formatted {
    /// The new text.
    pub text: Vec<u8>,
    /// A warning for each kind of instruction, type or directive that was kept without being known.
    pub unknown: Vec<Diagnostic>,
}

impl Formatter {
    /// Lays out a module as [`format_with`] does, and keeps what is well formed but unknown to the set `I`.
    pub fn format<I: InstructionSet>(self, source: impl AsRef<[u8]>) -> Result<Formatted, Diagnostic> {
        let mut items = items_with::<I>(&source).lenient();
        Ok(Formatted { text: self.whole(source.as_ref(), &mut items)?, unknown: items.into_diagnostics() })
    }

    /// Like [`format`](Self::format), with the same result, on rayon's threads.
    #[cfg(feature = "rayon")]
    pub fn format_parallel<I: InstructionSet>(self, source: impl AsRef<[u8]>) -> Result<Formatted, Diagnostic> {
        match self.in_pieces::<I>(source.as_ref()) {
            Some(text) => Ok(Formatted { text, unknown: Vec::new() }),
            None => self.format::<I>(source),
        }
    }

    fn whole<I: InstructionSet>(self, source: &[u8], items: &mut Items<'_, I>) -> Result<Vec<u8>, Diagnostic> {
        let content = lexer::content(source);
        let mut writer = Writer::new(&source[..content.end], content, self);
        writer.items(items)?;
        Ok(writer.finish())
    }

    /// The text, if the source can be cut into pieces that are whole items with nothing unknown.
    #[cfg(feature = "rayon")]
    fn in_pieces<I: InstructionSet>(self, source: &[u8]) -> Option<Vec<u8>> {
        use rayon::prelude::*;

        let content = lexer::content(source);
        let source = &source[..content.end];
        let cuts = crate::parse::cuts(source);
        if cuts.len() <= 2 || u32::try_from(source.len()).is_err() || style::may_switch_off(source) {
            return None;
        }
        let pieces = cuts.par_windows(2).map(|cut| {
            let mut writer = Writer::new(source, cut[0].max(content.start)..cut[1], self);
            if cut[0] > 0 {
                writer.skip_gap();
            }
            let mut items = Items::<I>::piece(source, cut[0]..cut[1]);
            writer.items(&mut items).ok()?;
            if cut[1] == source.len() {
                Some(writer.finish())
            } else {
                items.ends_at_cut().then(|| writer.finish_piece())
            }
        });
        Some(pieces.collect::<Option<Vec<_>>>()?.concat())
    }
}

impl Writer<'_> {
    fn items<I: InstructionSet>(&mut self, items: &mut Items<'_, I>) -> Result<(), Diagnostic> {
        let mut after_function = false;
        for item in items {
            let item = item?;
            if std::mem::replace(&mut after_function, item.body().is_some()) {
                self.demand_blank_line();
            }
            self.item(&item);
        }
        self.ends_with_function = after_function;
        Ok(())
    }

    /// What is unknown is laid out like its kind. Only a directive has no grammar to go by.
    fn unknown(&mut self, unparsed: &Unparsed, end: usize) {
        match unparsed.unknown {
            Some(Unknown::Instruction) => self.instruction(end),
            Some(Unknown::Declaration) => self.declaration(end),
            _ => self.put(self.peek().extended_to(end), Gap::Line(self.depth)),
        }
    }

    fn item<I>(&mut self, item: &Spanned<Item<I>>) {
        let end = item.span.end as usize;
        self.depth = 0;
        match &item.node {
            Item::Function(function) => match &function.body {
                Some(body) => {
                    self.header(&function.header.signature, function.header.span.end as usize);
                    self.block(body, Gap::Adjoining(0));
                }
                None => self.header(&function.header.signature, end),
            },
            Item::Declaration(_) => self.declaration(end),
            Item::Section(_) => self.section(end),
            Item::SourceSection(_) | Item::MetadataSection(_) => self.embedded_section(end),
            Item::Dwarf(_) => self.put(self.peek().extended_to(end), Gap::Line(0)),
            Item::Unparsed(unparsed) => self.unknown(unparsed, end),
            // To the writer, a marker is a comment.
            Item::LineMarker(_) => {}
            _ => self.line(Gap::Line(0), end),
        }
    }

    fn block<I>(&mut self, block: &Block<I>, before: Gap) {
        self.put(self.peek(), before);
        self.forbid_blank_line();
        self.depth += 1;
        for statement in &block.statements {
            let (line, end) = (Gap::Line(self.depth), statement.span.end as usize);
            match &statement.node {
                Statement::Instruction(_) => self.instruction(end),
                Statement::Label(_) => self.line(Gap::Label(self.depth - 1), end),
                Statement::Block(inner) => self.block(inner, line),
                Statement::Declaration(_) => self.declaration(end),
                Statement::Function(header) => self.header(&header.signature, end),
                Statement::LineMarker(_) => {}
                Statement::Unparsed(unparsed) => self.unknown(unparsed, end),
                _ => self.line(line, end),
            }
        }
        self.depth -= 1;
        self.put(self.peek(), Gap::Closing(self.depth));
    }

    /// The tokens that start before `end`. `layout` may overrule the gap that each would get.
    #[inline(always)]
    fn tokens(&mut self, mut spacing: Spacing, end: usize, mut layout: impl FnMut(&Piece<'_>, Gap) -> Gap) {
        while let Some(token) = self.peek_before(end) {
            let gap = layout(&token, spacing.before(&token));
            self.put(token, gap);
            if token.kind == TokenKind::Integer && !self.style.keeps_alignment {
                self.more_numbers();
            }
        }
    }

    /// Starts a line with the next token.
    fn start(&mut self, before: Gap) -> Spacing {
        let (token, mut spacing) = (self.peek(), Spacing::DIRECTIVE);
        spacing.before(&token);
        self.put(token, before);
        spacing
    }

    fn line(&mut self, before: Gap, end: usize) {
        let spacing = self.start(before);
        self.tokens(spacing, end, |_, gap| gap);
    }

    fn instruction(&mut self, end: usize) {
        let mut token = self.peek();
        let hangs = token.text == b"@" && self.guard_hangs(&token);
        self.put(token, if hangs { Gap::Hanging(self.depth) } else { Gap::Line(self.depth) });
        if token.text == b"@" {
            while token.kind == TokenKind::Punctuation {
                token = self.peek();
                self.put(token, Gap::None);
            }
            token = self.peek();
            self.put(token, Gap::Space);
        }
        let mnemonic_end = self.mnemonic_end(&token);
        self.tokens(Spacing::OPERANDS, mnemonic_end, |_, _| Gap::None);
        self.tokens(Spacing::OPERANDS, end, |_, gap| gap);
    }

    fn header(&mut self, signature: &Signature, end: usize) {
        let depth = self.depth;
        let mut before = Gap::Line(depth);
        for parameter in &signature.parameters {
            self.line(before, parameter.span.start as usize);
            before = Gap::Adjoining(depth + 1);
        }
        if let Some(last) = signature.parameters.last() {
            self.line(before, last.span.end as usize);
            before = Gap::Closing(depth);
        }
        for directive in &signature.directives {
            self.line(before, directive.span.start as usize);
            before = Gap::Adjoining(depth);
        }
        self.line(before, end);
    }

    /// The rows of a table mean something to its author, so an initialiser keeps its line breaks.
    fn declaration(&mut self, end: usize) {
        let (outer, mut depth, mut may_break) = (self.depth, self.depth, false);
        let (spacing, keeps_alignment) = (self.start(Gap::Line(outer)), self.style.keeps_alignment);
        self.tokens(spacing, end, |token, gap| {
            let first = token.text[0];
            depth -= usize::from(first == b'}');
            let gap = match first {
                _ if keeps_alignment => gap,
                b'}' if token.starts_line => Gap::Closing(depth),
                _ if may_break && token.starts_line => Gap::Line(depth),
                _ => gap,
            };
            depth += usize::from(first == b'{');
            may_break = depth > outer && matches!(first, b'{' | b',');
            gap
        });
    }

    fn section(&mut self, end: usize) {
        self.start(Gap::Line(0));
        self.put(self.peek(), Gap::Space);
        let spacing = self.start(Gap::Adjoining(0));
        self.forbid_blank_line();
        let mut wants_value = false;
        self.tokens(spacing, end, |token, gap| {
            let is_word = token.kind != TokenKind::Punctuation;
            let starts_entry = is_word && !wants_value;
            wants_value = match token.text {
                b"," | b"+" | b"-" => true,
                text => starts_entry && Width::from_text(text).is_some(),
            };
            match token.text {
                b"}" => Gap::Closing(0),
                _ if starts_entry => Gap::Line(1),
                _ => gap,
            }
        });
    }

    /// A section of metadata or of intermediate source.
    fn embedded_section(&mut self, end: usize) {
        let mut spacing = self.start(Gap::Line(0));
        let mut closes_on_its_line = false;
        while let Some(token) = self.peek_before(end) {
            let usual = spacing.before(&token);
            self.depth -= usize::from(token.text == b"}");
            let gap = match token.text {
                b"}" if std::mem::take(&mut closes_on_its_line) => usual,
                b"}" => Gap::Closing(self.depth),
                b".metadata" | b".metadata_domain" | b".code_block" | b".ir_name" | b".sourceFileName" => {
                    Gap::Line(self.depth)
                }
                lexer::SOURCE_BEGIN => Gap::Line(self.depth),
                lexer::SOURCE_END => Gap::None,
                _ => usual,
            };
            self.put(token, gap);
            match token.text {
                b"{" => self.depth += 1,
                b".metadata" => closes_on_its_line = true,
                lexer::SOURCE_BEGIN => self.source_text(),
                _ => {}
            }
        }
    }
}
