//! The formatter. It changes only the white space between tokens, so no comment or spelling is lost.
//!
//! The tree tells where lines start, `spacing` what stands between two tokens of a line, and
//! `writer` puts the comments back.

mod spacing;
mod writer;

use crate::lexer::{self, TokenKind};
use crate::tree::{Block, Item, Module, Signature, Statement, Width};
use crate::{Diagnostic, InstructionSet, Spanned, parse_with};
use spacing::Spacing;
use writer::{Gap, Piece, Writer};

/// Lays out a module whose instructions are of the set `I`. Formatting the result changes nothing.
///
/// Each statement and parameter gets a line, indented with tabs. Comments, single blank lines, the
/// line breaks of initialisers, the spelling of literals and the order of modifiers are kept.
pub fn format_with<I: InstructionSet>(source: impl AsRef<[u8]>) -> Result<Vec<u8>, Diagnostic> {
    let source = source.as_ref();
    let module = parse_with::<I>(source)?;
    Ok(part(source, &module, 0..module.items.len()))
}

/// Like [`format_with`], with the same result, on rayon's threads.
#[cfg(feature = "rayon")]
pub fn format_parallel_with<I: InstructionSet>(source: impl AsRef<[u8]>) -> Result<Vec<u8>, Diagnostic> {
    use rayon::prelude::*;

    let source = source.as_ref();
    let module = crate::parse_parallel_with::<I>(source)?;
    let mut cuts = vec![0];
    cuts.extend((1..module.items.len()).filter(|&index| stands_apart(&module.items[index - 1])));
    cuts.push(module.items.len());
    let parts: Vec<_> = cuts.par_windows(2).map(|cut| part(source, &module, cut[0]..cut[1])).collect();
    module.drop_parallel();
    Ok(parts.concat())
}

/// The text of a run of items, with the comments before each.
fn part<I>(source: &[u8], module: &Module<I>, run: std::ops::Range<usize>) -> Vec<u8> {
    let (earlier, items) = module.items[..run.end].split_at(run.start);
    let content = lexer::content(source);
    let start = earlier.last().map_or(content.start, |item| item.span.end as usize);
    let end = module.items.get(run.end).map_or(content.end, |item| item.span.start as usize);
    let mut writer = Writer::new(&source[..content.end], start..end, earlier.is_empty());
    let mut previous = earlier.last();
    for item in items {
        if previous.replace(item).is_some_and(|previous| stands_apart(previous)) {
            writer.demand_blank_line();
        }
        writer.item(item);
    }
    writer.finish(run.end == module.items.len())
}

fn stands_apart<I>(item: &Item<I>) -> bool {
    matches!(item, Item::Function(function) if function.body.is_some())
}

impl Writer<'_> {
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
            if token.kind == TokenKind::Integer {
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
        self.put(token, Gap::Line(self.depth));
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
        let spacing = self.start(Gap::Line(outer));
        self.tokens(spacing, end, |token, gap| {
            let first = token.text[0];
            depth -= usize::from(first == b'}');
            let gap = match first {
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
