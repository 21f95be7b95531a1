//! References in debug information.

use ptx_instructions::internal::quoted;
use ptx_instructions::tree::{Item, Name, SectionEntry};
use ptx_instructions::{Diagnostic, InstructionSet};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Compilation;
use crate::program::Program;

crate::codes::codes! {
    /// Debug information refers to a label that no section defines.
    ///
    /// The `function_name` of a `.loc` must be a label in a section. With `.target debug`, the two labels of a
    /// difference must be in one section. Tools that strip sections often leave such references behind.
    ///
    /// ```ptx
    /// // ptx check --arch sm_80
    /// .entry k() {
    ///     .loc 1 3 1
    ///     .loc 1 8 1, function_name inner, inlined_at 1 3 1
    ///     ret;
    /// }
    /// .file 1 "k.cu"
    /// ```
    ///
    /// ```ptx
    /// // ptx check --arch sm_80
    /// .entry k() {
    ///     .loc 1 3 1
    ///     .loc 1 8 1, function_name inner, inlined_at 1 3 1
    ///     ret;
    /// }
    /// .file 1 "k.cu"
    /// .section .debug_str { inner: .b8 102, 0 }
    /// ```
    Error DANGLING = "dangling-debug-reference";
}

pub(super) fn check<I: InstructionSet>(
    program: &Program<'_, I>,
    compilation: Compilation,
    errors: &mut Vec<Diagnostic>,
) {
    let module = program.globals.module();
    let is_debug = module.target_names().any(|word| word == "debug");
    if !is_debug && program.definitions.iter().all(|each| each.usage.inlined_names.is_empty()) {
        return;
    }
    let entries = module.items.iter().flat_map(|item| {
        let section = if let Item::Section(section) = &item.node { Some(section) } else { None };
        section.into_iter().flat_map(|section| section.entries.iter().map(|entry| (item.span, &section.name, entry)))
    });
    let section_of: FxHashMap<&Name, &Name> =
        FxHashMap::from_iter(entries.clone().filter_map(|(_, section, entry)| {
            if let SectionEntry::Label(label) = entry { Some((label, section)) } else { None }
        }));
    let mut reported = FxHashSet::default();
    let mut dangling = |label, span| {
        let is_new = !section_of.contains_key(label) && reported.insert(label);
        is_new.then(|| DANGLING.at(span, format!("no section defines the label {}", quoted(label))))
    };
    let names = program.compiled(compilation.relocatable || is_debug).flat_map(|each| &each.usage.inlined_names);
    let labels = names.filter(|(name, _)| !name.as_bytes().starts_with(b"."));
    errors.extend(labels.filter_map(|&(label, span)| dangling(label, span)));
    for (span, _, entry) in entries.filter(|_| is_debug) {
        let SectionEntry::Difference(_, end, start) = entry else { continue };
        errors.extend([end, start].into_iter().filter_map(|label| dangling(label, span)));
        if section_of.get(end).zip(section_of.get(start)).is_some_and(|(one, other)| one != other) {
            errors.push(DANGLING.at(span, format!("{} and {} are in different sections", quoted(end), quoted(start))));
        }
    }
}
