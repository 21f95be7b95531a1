//! The structure of a document: its symbols, what can be folded, and what each token is.

use std::collections::HashMap;

use ptx_instructions::analysis::{Body, Globals, Occurrence, SymbolKind};
use ptx_instructions::expansion::SharedModifier;
use ptx_instructions::lexer::{TokenKind, Tokens, tokenize};
use ptx_instructions::tree::{Item, Name, ScalarType, Statement};
use ptx_instructions::{InstructionSet, Span};

use super::Document;

/// A function, a variable of the module or a label.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symbol {
    /// Its name.
    pub name: Name,
    /// What it is.
    pub kind: SymbolKind,
    /// All of its text.
    pub span: Span,
    /// The place of its name.
    pub name_span: Span,
    /// The labels of a function.
    pub children: Vec<Symbol>,
}

/// What a token is, for colouring it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Highlight {
    /// A comment.
    Comment,
    /// A string.
    String,
    /// A number.
    Number,
    /// The first word of an instruction.
    Opcode,
    /// A directive such as `.reg`.
    Directive,
    /// A type such as `.f32`.
    Type,
    /// Any other modifier, or a selector.
    Modifier,
    /// A declared name.
    Name(SymbolKind),
}

impl<I: InstructionSet> Document<I> {
    /// Its functions with their labels, and its variables, in order.
    pub fn symbols(&self) -> Vec<Symbol> {
        let symbol = |name: &Name, kind, span, name_span| Symbol {
            name: name.clone(),
            kind,
            span,
            name_span,
            children: Vec::new(),
        };
        let mut symbols = Vec::new();
        let declared: Vec<_> = Globals::of(self.module()).occurrences().collect();
        for (name_span, each) in self.located(&declared, &|each| each.is_declaration) {
            let Some((item, binding)) = self.item_before(name_span.start).zip(each.binding) else { continue };
            let mut own = symbol(each.name, binding.kind, item.span, name_span);
            if let Item::Function(function) = &item.node {
                if function.header.span != each.span {
                    continue;
                }
                let labels = function.statements().filter_map(|statement| {
                    let (Statement::Label(label), span) = (&statement.node, statement.span) else { return None };
                    Some(symbol(
                        label,
                        SymbolKind::Label,
                        span,
                        Span { end: span.start + label.as_bytes().len() as u32, ..span },
                    ))
                });
                own.children = labels.collect();
            }
            symbols.push(own);
        }
        symbols
    }

    /// Each pair of braces or parentheses with what it holds, and each block comment, in the order of their starts.
    pub fn folds(&self) -> Vec<Span> {
        let (mut open, mut folds) = (Vec::new(), Vec::new());
        for token in tokenize(&self.text) {
            match token.text {
                b"{" | b"(" => open.push(token.span().start),
                b"}" | b")" => folds.extend(open.pop().map(|start| Span { start, ..token.span() })),
                [b'/', b'*', ..] => folds.push(token.span()),
                _ => {}
            }
        }
        folds.sort();
        folds
    }

    /// What each token is, in order, in the items that overlap `range`.
    pub fn highlights(&self, range: Span) -> Vec<(Span, Highlight)> {
        let items = &self.module().items;
        let first = items.partition_point(|item| item.span.end <= range.start);
        let last = items.partition_point(|item| item.span.start < range.end).max(first);
        let start = first.checked_sub(1).map_or(0, |before| items[before].span.end as usize);
        let end = items.get(last).map_or(self.text.len(), |after| after.span.start as usize);

        let (globals, mut kinds) = (Globals::of(self.module()), HashMap::new());
        let mut add = |all: Vec<Occurrence<'_>>| {
            let located = self.located(&all, &|each| (start..end).contains(&(each.span.start as usize)));
            kinds.extend(located.into_iter().filter_map(|(span, each)| Some((span.start, each.binding?.kind))));
        };
        add(globals.occurrences().collect());
        let bodies = items[first..last].iter().filter_map(|item| globals.body_at(item.span.start));
        bodies.for_each(|body: Body<'_, I>| add(body.occurrences().collect()));

        let opcodes = I::SET.sections().into_iter().flat_map(|section| section.words);
        let opcodes: std::collections::HashSet<_> = opcodes.map(|word| word.as_bytes()).collect();
        let mut highlights = Vec::new();
        for token in Tokens::within(self.text.as_bytes(), start..end.max(start)) {
            let whole = match token.kind {
                TokenKind::Comment => Highlight::Comment,
                TokenKind::String => Highlight::String,
                TokenKind::Integer | TokenKind::Float | TokenKind::ExactFloat => Highlight::Number,
                TokenKind::Directive => dotted(token.text, Highlight::Directive),
                TokenKind::Name | TokenKind::DottedName => {
                    let mut at = token.span().start;
                    for word in token.text.chunk_by(|_, &next| next != b'.') {
                        let highlight = match kinds.get(&at) {
                            _ if word[0] == b'.' => Some(dotted(word, Highlight::Modifier)),
                            Some(&kind) => Some(Highlight::Name(kind)),
                            None => opcodes.contains(word).then_some(Highlight::Opcode),
                        };
                        highlights.extend(highlight.map(|own| (Span { start: at, end: at + word.len() as u32 }, own)));
                        at += word.len() as u32;
                    }
                    continue;
                }
                _ => continue,
            };
            highlights.push((token.span(), whole));
        }
        highlights
    }
}

fn dotted(word: &[u8], otherwise: Highlight) -> Highlight {
    if str::from_utf8(word).is_ok_and(ScalarType::is_known) { Highlight::Type } else { otherwise }
}
