//! Which forms a user is asking about.

use crate::diagnostic::{closest, code, quoted};
use crate::form::{Form, Mnemonic, Set, pieces};
use crate::parse::mnemonics;
use crate::{Diagnostic, Span};

/// A whole statement may be given.
fn first_word(query: &str) -> &str {
    let mut words = query.split([' ', '\t', '\r', '\n', ';']).filter(|word| !word.is_empty() && !word.starts_with('@'));
    words.next().unwrap_or_default()
}

/// The forms that take `query` as it is, if it has modifiers and lacks none. Forms that differ only in their operands all do.
pub(super) fn whole(set: Set, query: &str) -> Vec<Mnemonic> {
    let operands = |mnemonic: &Mnemonic| mnemonic.form().operands.iter().map(|slot| (slot.shape, slot.group));
    let mut found: Vec<Mnemonic> = Vec::new();
    // Of forms with the same operands, the parser takes the first.
    for mnemonic in mnemonics(set, first_word(query)) {
        if mnemonic.modifiers().next().is_some() && !found.iter().any(|known| operands(known).eq(operands(&mnemonic))) {
            found.push(mnemonic);
        }
    }
    found
}

/// The forms for `query`, and the longer opcodes that start with it and are not among them.
pub(super) fn find(set: Set, query: &str) -> Result<(Vec<&'static Form>, Vec<&'static str>), Diagnostic> {
    let query = first_word(query);
    let all = set.forms();
    let those =
        |test: &dyn Fn(&'static Form) -> bool| all.iter().copied().filter(|&form| test(form)).collect::<Vec<_>>();
    let extends = |opcode: &&str| after(opcode, query).is_some_and(|rest| !rest.is_empty());

    let fits = |form| modifiers(form, query).is_some_and(|rest| pieces(rest).all(|piece| takes(form, piece)));
    let is_asked = |form: &'static Form| fits(form) || form.section.module == query;
    let forms = those(&is_asked);
    let mut related: Vec<_> = all.iter().flat_map(|form| form.opcodes()).copied().filter(extends).collect();
    related.sort_unstable();
    related.dedup();
    // A word that mostly starts other opcodes names their family.
    if related.len() > forms.len() && (forms.is_empty() || !query.contains('.')) {
        return Ok((those(&|form| is_asked(form) || form.opcodes().iter().any(extends)), Vec::new()));
    }
    if forms.is_empty() { Err(not_found(&all, query)) } else { Ok((forms, related)) }
}

/// The dotted words of `text` after `start`, if it starts with that.
fn after<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    text.strip_prefix(start).filter(|rest| rest.is_empty() || rest.starts_with('.'))
}

fn modifiers<'a>(form: &'static Form, query: &'a str) -> Option<&'a str> {
    form.opcodes().iter().find_map(|opcode| after(query, opcode))
}

fn vocabulary(form: &'static Form) -> impl Iterator<Item = &'static str> {
    form.modifiers.iter().flat_map(|slot| slot.values).flat_map(|value| pieces(value))
}

fn takes(form: &'static Form, modifier: &str) -> bool {
    vocabulary(form).any(|known| after(&known.replacen("::", ".", 1), modifier).is_some() || known == modifier)
}

fn not_found(all: &[&'static Form], query: &str) -> Diagnostic {
    let error = |message: String, guess: Option<&str>| {
        let help = guess.map(|guess| format!("did you mean `{guess}`?"));
        Diagnostic::new(Span::new(0, query.len()), message)
            .with_code(code::UNKNOWN_INSTRUCTION)
            .with_optional_help(help)
    };
    let opcodes = || all.iter().flat_map(|form| form.opcodes()).copied();
    let first_words = opcodes().filter_map(|opcode| opcode.split('.').next());
    let guess = closest(query, opcodes().chain(first_words.clone()));
    let rest = all.iter().filter_map(|form| modifiers(form, query)).min_by_key(|rest| rest.len());
    let Some(rest) = rest.filter(|_| guess.is_none_or(|guess| after(query, guess).is_some())) else {
        let guess = guess.or_else(|| closest(query.split('.').next()?, first_words));
        return error(format!("unknown instruction {}", quoted(query)), guess);
    };
    let opcode = quoted(&query[..query.len() - rest.len()]);
    let forms = || all.iter().copied().filter(|form| modifiers(form, query) == Some(rest));
    match pieces(rest).find(|piece| !forms().any(|form| takes(form, piece))) {
        Some(piece) => {
            error(format!("{opcode} has no modifier {}", quoted(piece)), closest(piece, forms().flat_map(vocabulary)))
        }
        None => error(format!("no form of {opcode} takes all of {}", quoted(rest)), None),
    }
}
