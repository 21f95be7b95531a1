//! Renaming, which is refused unless every name keeps its meaning.

use std::collections::HashMap;

use ptx_instructions::analysis::{Binding, Globals, SymbolKind};
use ptx_instructions::internal::quoted;
use ptx_instructions::tree::{Item, Name, Statement};
use ptx_instructions::{Diagnostic, InstructionSet, Span, check};

use super::names::Scope;
use super::{Document, range_length};

impl<I: InstructionSet> Document<I> {
    /// The text that a rename at `offset` changes: the name, or for a member of a range its prefix.
    pub fn renamed_part(&self, offset: u32) -> Option<Span> {
        self.with_name_at(offset, |span, binding, _| {
            (binding.kind != SymbolKind::SpecialRegister).then(|| prefix(span, &binding))
        })?
    }

    /// The places to change, and their new text. A member of a range is renamed with the whole range, so `new` is
    /// then the prefix, with or without the member's number.
    pub fn rename(&self, offset: u32, new: &str) -> Result<(Vec<Span>, Name), Diagnostic> {
        let here = Span { start: offset, end: offset };
        let edits = self.with_name_at(offset, |span, binding, scope| {
            self.edits(&binding, &scope, new).map_err(|why| Diagnostic::new(span, why))
        });
        let (places, new) = edits.unwrap_or_else(|| Err(Diagnostic::new(here, "there is no declared name here")))?;

        let (mut text, mut copied) = (String::new(), 0);
        for place in &places {
            text.extend([&self.text[copied..place.start as usize], new.as_str()]);
            copied = place.end as usize;
        }
        let renamed = Self::new(text + &self.text[copied..]);
        if renamed.meanings() != self.meanings() || check(renamed.module()).len() > check(self.module()).len() {
            return Err(Diagnostic::new(here, format!("{} would clash with another name, or hide it", quoted(&new))));
        }
        Ok((places, new))
    }

    fn edits(&self, binding: &Binding<'_>, scope: &Scope<'_, '_, I>, new: &str) -> Result<(Vec<Span>, Name), String> {
        let (old, number) = (quoted(binding.name), binding.index.map(|index| index.to_string()).unwrap_or_default());
        let new: Name = new.strip_suffix(&number).unwrap_or(new).parse().map_err(|error: Diagnostic| error.message)?;
        let is_listed = match scope.globals.filter(|_| binding.is_global()) {
            Some(globals) => globals.bodies().any(|body| body.is_in_target_range(binding)),
            None => scope.body.is_some_and(|body| body.is_in_target_range(binding)),
        };
        if binding.kind == SymbolKind::SpecialRegister {
            return Err(format!("{old} is predefined"));
        } else if range_length(binding).is_some() && new.as_str().ends_with(|c: char| c.is_ascii_digit()) {
            return Err(format!("{old} is the prefix of a range, so its new name cannot end in a digit"));
        } else if is_listed {
            return Err(format!("{old} belongs to a range in a list of targets"));
        } else if self.is_in_unread_text(binding) {
            return Err(format!("{old} is in a statement that has a syntax error; mend that first"));
        }
        let places = self.all_places(scope, binding, &|other| other.shares_declaration(binding));
        Ok((places.into_iter().map(|(span, _)| prefix(span, binding)).collect(), new))
    }

    fn is_in_unread_text(&self, binding: &Binding<'_>) -> bool {
        let module = self.module();
        let items = module.items.iter().filter(|item| matches!(item.node, Item::Unparsed(_))).map(|item| item.span);
        let statements =
            module.statements().filter(|each| matches!(each.node, Statement::Unparsed(_))).map(|each| each.span);
        let function = self.item_before(binding.span.start).map(|item| item.span.range()).unwrap_or_default();
        let in_scope =
            items.chain(statements).filter(|span| binding.is_global() || function.contains(&(span.start as usize)));
        in_scope.flat_map(|span| self.words(span)).any(|word| {
            let rest = self.bytes(word).strip_prefix(binding.name.as_bytes());
            rest.is_some_and(|rest| {
                rest.is_empty() || (range_length(binding).is_some() && rest.iter().all(u8::is_ascii_digit))
            })
        })
    }

    /// For each name in the module, a number that is the same for those that stand for the same thing.
    fn meanings(&self) -> Vec<Option<usize>> {
        let (globals, mut numbers) = (Globals::of(self.module()), HashMap::new());
        let in_bodies = globals.bodies().flat_map(|body| Vec::from_iter(body.occurrences()));
        let all = globals.occurrences().chain(in_bodies).enumerate();
        all.map(|(index, each)| each.binding.map(|binding| *numbers.entry(binding).or_insert(index))).collect()
    }
}

fn prefix(name: Span, binding: &Binding<'_>) -> Span {
    Span { end: name.end.min(name.start + binding.name.len() as u32), ..name }
}
