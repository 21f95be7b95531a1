//! Dropping the debug information that describes what was left behind.

use ptx_core::lexer::{TokenKind, tokenize};
use ptx_core::tree::{Block, Item, Location, Name, SectionEntry, Statement};
use ptx_core::{Module, Spanned};
use rustc_hash::FxHashSet;

/// Removes from `extracted` what refers to parts of `original` that it lacks, and says what that was.
pub(super) fn drop_dangling<I>(original: &Module<I>, extracted: &mut Module<I>) -> Vec<String> {
    let mut dropped = Vec::new();
    let has_debug = original.items.iter().any(|item| matches!(item.node, Item::Section(_) | Item::Dwarf(_)));
    let before = if has_debug { defined_names(original) } else { FxHashSet::default() };
    let lost = |module: &Module<I>| {
        let after = if has_debug { defined_names(module) } else { FxHashSet::default() };
        before.iter().copied().filter(|name| !after.contains(name)).collect::<FxHashSet<_>>()
    };
    let mut lost_names = lost(extracted);
    // DWARF refers to its own parts by offsets, so no entry can be cut out, and no section that names another can stay.
    if extracted.items.iter().flat_map(|item| used_names(&item.node)).any(|name| lost_names.contains(name)) {
        extracted.items.retain(|item| {
            let name = match &item.node {
                Item::Section(section) if used_names(&item.node).next().is_some() => section.name.as_str(),
                Item::Dwarf(_) => "@@DWARF",
                _ => return true,
            };
            dropped.push(name.to_owned());
            false
        });
        lost_names = lost(extracted);
        if !extracted.items.iter().any(|item| matches!(item.node, Item::Section(_))) {
            drop_debug_option(extracted, &mut dropped);
        }
    }
    let mut locations = FxHashSet::default();
    for body in extracted.functions_mut().filter_map(|function| function.body.as_mut()) {
        drop_inlining(body, &lost_names, &mut locations, &mut dropped);
    }
    let mut seen = FxHashSet::default();
    dropped.retain(|name| seen.insert(name.clone()));
    dropped
}

/// All that debug information can name, in any scope.
fn defined_names<I>(module: &Module<I>) -> FxHashSet<&[u8]> {
    let mut names: Vec<&Name> = module.variables().map(|(_, variable)| &variable.name).collect();
    for function in module.functions() {
        names.push(function.name());
        names.extend(function.results().chain(function.parameters()).map(|parameter| parameter.node.name()));
        names.extend(function.variables().map(|(_, variable)| &variable.name));
    }
    names.extend(module.statements().filter_map(|statement| match &statement.node {
        Statement::Label(name) => Some(name),
        _ => None,
    }));
    for item in &module.items {
        if let Item::Section(section) = &item.node {
            names.push(&section.name);
            names.extend(
                section
                    .entries
                    .iter()
                    .filter_map(|entry| if let SectionEntry::Label(name) = entry { Some(name) } else { None }),
            );
        }
    }
    names.into_iter().map(Name::as_bytes).collect()
}

/// The names that a section or an `@@DWARF` line refers to.
fn used_names<I>(item: &Item<I>) -> impl Iterator<Item = &[u8]> {
    let entries = if let Item::Section(section) = item { &section.entries[..] } else { &[] };
    let in_section = entries.iter().flat_map(|entry| match entry {
        SectionEntry::Symbol(_, name, _) => [Some(name), None],
        SectionEntry::Difference(_, end, start) => [Some(end), Some(start)],
        _ => [None, None],
    });
    let tokens = tokenize(if let Item::Dwarf(line) = item { line.as_str() } else { "" });
    in_section
        .flatten()
        .map(Name::as_bytes)
        .chain(tokens.filter(|token| token.kind == TokenKind::Name).map(|token| token.text))
}

/// ptxas refuses the option in a module with no debug information.
fn drop_debug_option<I>(module: &mut Module<I>, dropped: &mut Vec<String>) {
    module.items.retain_mut(|item| {
        let Item::Target(words) = &mut item.node else { return true };
        dropped.extend(words.extract_if(.., |word| *word == "debug").map(|_| ".target debug".into()));
        !words.is_empty()
    });
}

/// `inlined_at` must name a place that an earlier `.loc` has, which may have been in another function.
fn drop_inlining<I>(
    block: &mut Block<I>,
    lost: &FxHashSet<&[u8]>,
    locations: &mut FxHashSet<Location>,
    dropped: &mut Vec<String>,
) {
    for Spanned { node, .. } in &mut block.statements {
        match node {
            Statement::Block(inner) => drop_inlining(inner, lost, locations, dropped),
            Statement::Loc(loc) => {
                let dangling = loc.inlined.take_if(|inlined| {
                    !locations.contains(&inlined.at) || lost.contains(inlined.function_name.as_bytes())
                });
                dropped.extend(dangling.map(|_| "inlined_at".into()));
                locations.insert(loc.location);
            }
            _ => {}
        }
    }
}
