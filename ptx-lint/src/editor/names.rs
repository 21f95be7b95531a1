//! From a place in the text to what the name there stands for, and back.

use std::collections::{HashMap, VecDeque};

use ptx_instructions::analysis::{Binding, Body, Globals, Occurrence, SymbolKind};
use ptx_instructions::lexer::{TokenKind, Tokens};
use ptx_instructions::tree::{Item, Statement};
use ptx_instructions::{InstructionSet, Places, Span};

use super::{Document, touches};

/// A place where a name stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reference {
    /// The name.
    pub span: Span,
    /// Whether it is declared there.
    pub is_declaration: bool,
}

/// The names that are resolved around a place.
pub(super) struct Scope<'s, 'a, I> {
    /// Nothing if the name belongs to its function, so that the rest of the module was not needed.
    pub globals: Option<&'s Globals<'a, I>>,
    pub body: Option<&'s Body<'a, I>>,
}

impl<I: InstructionSet> Document<I> {
    /// The name in the declaration of what stands at `offset`. For `%r1`, that may be the `%r` of `%r<8>`.
    pub fn definition(&self, offset: u32) -> Option<Span> {
        self.with_name_at(offset, |_, binding, _| self.declared_at(&binding))?
    }

    pub(super) fn declared_at(&self, binding: &Binding<'_>) -> Option<Span> {
        self.words(binding.span).into_iter().find(|&span| self.bytes(span) == binding.name.as_bytes())
    }

    /// Each place of the register, variable, label or function at `offset`, in order.
    pub fn references(&self, offset: u32) -> Vec<Reference> {
        let found = self.with_name_at(offset, |_, binding, scope| {
            // The declaration of a range declares each member, and is used by all of them.
            let is_same = |other: &Binding<'_>| {
                other.shares_declaration(&binding)
                    && (other.index == binding.index || other.index.and(binding.index).is_none())
            };
            self.all_places(&scope, &binding, &is_same)
        });
        let found = found.unwrap_or_default().into_iter();
        found.map(|(span, is_declaration)| Reference { span, is_declaration }).collect()
    }

    /// The places of the names that may be `binding` and that pass `is_wanted`, and whether each declares it.
    pub(super) fn all_places(
        &self,
        scope: &Scope<'_, '_, I>,
        binding: &Binding<'_>,
        is_wanted: &dyn Fn(&Binding<'_>) -> bool,
    ) -> Vec<(Span, bool)> {
        let mut places = Vec::new();
        let mut add = |occurrences: Vec<Occurrence<'_>>| {
            let located = self.located(&occurrences, &|each| each.binding.is_some_and(|own| is_wanted(&own)));
            places.extend(located.into_iter().map(|(span, each)| (span, each.is_declaration)));
        };
        scope.globals.into_iter().for_each(|globals| add(globals.occurrences().collect()));
        match scope.globals.filter(|_| binding.is_global()) {
            Some(globals) => globals.bodies().for_each(|body| add(body.occurrences().collect())),
            None => scope.body.into_iter().for_each(|body| add(body.occurrences().collect())),
        }
        places.sort();
        places.dedup();
        places
    }

    /// Calls `answer` with the name at `offset` and what it stands for, if it is declared.
    pub(super) fn with_name_at<T>(
        &self,
        offset: u32,
        answer: impl for<'a> FnOnce(Span, Binding<'a>, Scope<'_, 'a, I>) -> T,
    ) -> Option<T> {
        // Most names are a function's own, and finding those takes no time that grows with the module.
        if let Item::Function(function) = &self.item_before(offset)?.node {
            let body = Body::of(function);
            let is_settled = |own: &Binding<'_>| !own.is_global() || own.kind == SymbolKind::SpecialRegister;
            if let Some((span, binding)) =
                self.name_among(body.occurrences(), offset).filter(|(_, own)| is_settled(own))
            {
                return Some(answer(span, binding, Scope { globals: None, body: Some(&body) }));
            }
        }
        let globals = Globals::of(self.module());
        let body = globals.body_at(offset);
        let in_body = body.iter().flat_map(|body| body.occurrences());
        let (span, binding) =
            self.name_among(in_body, offset).or_else(|| self.name_among(globals.occurrences(), offset))?;
        Some(answer(span, binding, Scope { globals: Some(&globals), body: body.as_ref() }))
    }

    fn name_among<'a>(&self, all: impl Iterator<Item = Occurrence<'a>>, offset: u32) -> Option<(Span, Binding<'a>)> {
        let near: Vec<_> = all.filter(|each| touches(each.span, offset)).collect();
        let (span, found) = self.located(&near, &|_| true).into_iter().rfind(|(span, _)| touches(*span, offset))?;
        Some((span, found.binding?))
    }

    /// The wanted occurrences, each with the place of its name. An occurrence knows only that of its statement.
    pub(super) fn located<'a>(
        &self,
        occurrences: &[Occurrence<'a>],
        is_wanted: &dyn Fn(&Occurrence<'a>) -> bool,
    ) -> Vec<(Span, Occurrence<'a>)> {
        let mut located = Vec::new();
        for group in
            occurrences.chunk_by(|one, other| one.span == other.span).filter(|group| group.iter().any(is_wanted))
        {
            let mut places = HashMap::<_, VecDeque<_>>::new();
            for span in self.words(group[0].span) {
                places.entry(self.bytes(span)).or_default().push_back(span);
            }
            let placed =
                group.iter().filter_map(|each| Some((places.get_mut(each.name.as_bytes())?.pop_front()?, *each)));
            located.extend(placed.filter(|(_, each)| is_wanted(each)));
        }
        located
    }

    /// The places of the words in a node that can be names.
    pub(super) fn words(&self, node: Span) -> Vec<Span> {
        if let Some((span, Some(Statement::Instruction(_)))) = self.statement_before(node.start)
            && let Some(places) = Places::of::<I>(&self.text, span)
        {
            return places.names().collect();
        }
        let tokens = Tokens::within(self.text.as_bytes(), node.range());
        let words = tokens.filter(|token| matches!(token.kind, TokenKind::Name | TokenKind::DottedName));
        let name = |text: &[u8]| text.iter().take_while(|&&byte| byte != b'.').count() as u32;
        words.map(|word| Span { end: word.span().start + name(word.text), ..word.span() }).collect()
    }
}
