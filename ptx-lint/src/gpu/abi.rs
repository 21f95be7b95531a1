//! Old features that make ptxas compile without its calling convention, and what then cannot work.

use ptx_instructions::analysis::Declared;
use ptx_instructions::tree::{Item, StateSpace, Version};
use ptx_instructions::{Diagnostic, InstructionSet, Span, Spanned};

use super::Compilation;
use crate::program::Program;

crate::codes::codes! {
    /// The module needs the ABI, and has something that turns the ABI off.
    ///
    /// A function with several results turns it off, and so does a `.reg` or `.local` variable at the top level.
    /// Without it there is no stack: no recursion, `alloca`, indirect call or call of another module.
    ///
    /// ```ptx
    /// // ptx check --arch sm_80
    /// .func (.reg .b32 low, .reg .b32 high) split() { call (low, high), split; }
    /// .entry k() { .reg .b32 a, b; call (a, b), split; }
    /// ```
    ///
    /// Return one value, which may be a vector or a `.param` array:
    ///
    /// ```ptx
    /// // ptx check --arch sm_80
    /// .func (.reg .b64 both) split() { call (both), split; }
    /// .entry k() { .reg .b64 a; call (a), split; }
    /// ```
    Error NEEDS_ABI = "needs-abi";

    /// The module cannot be compiled with `ptxas -c`.
    ///
    /// That needs `.version 3.1` or later, the ABI, and no `enable_smem_spilling`.
    ///
    /// ```ptx
    /// // ptx check --relocatable
    /// .version 3.0
    /// .target sm_30
    /// ```
    ///
    /// ```ptx
    /// // ptx check --relocatable
    /// .version 3.1
    /// .target sm_30
    /// ```
    Error NOT_RELOCATABLE = "not-relocatable";
}

/// The first thing that turns the ABI off, and what it is.
pub(super) fn lost_at<I>(program: &Program<'_, I>) -> Option<(Span, &'static str)> {
    let globals = &program.globals;
    let mut headers = globals.functions().map(|id| globals.function(id)).filter_map(|function| {
        matches!(function.declaration, Declared::Function(header) if header.signature.results.len() > 1)
            .then_some(function.span)
    });
    let several = headers.next().or_else(|| program.definitions.iter().find_map(|each| each.usage.several_results));
    let mut variables = globals.variables().map(|id| globals.variable(id));
    let private = variables.find(|variable| matches!(variable.space, Some(StateSpace::Reg | StateSpace::Local)));
    let private = private.map(|variable| (variable.span, "a `.reg` or `.local` variable at the top level"));
    several.map(|span| (span, "a function with several results")).or(private)
}

pub(super) fn check<I: InstructionSet>(
    program: &Program<'_, I>,
    compilation: Compilation,
    errors: &mut Vec<Diagnostic>,
) {
    let is_old = |item: &&Spanned<Item<I>>| matches!(item.node, Item::Version(version) if version < Version::new(3, 1));
    let has_routine =
        program.definitions.iter().any(|each| each.usage.has_routine) && program.kernels().next().is_some();
    let is_refused = compilation.relocatable && !(has_routine && compilation.cuda.takes_version_from_routines());
    let old = program.globals.module().items.iter().take(2).find(is_old).filter(|_| is_refused);
    errors.extend(old.map(|item| NOT_RELOCATABLE.at(item.span, "`ptxas -c` needs `.version 3.1` or later")));
    let Some((cause, what)) = lost_at(program) else { return };
    if compilation.relocatable {
        return errors.push(NOT_RELOCATABLE.at(cause, format!("`ptxas -c` needs the ABI, which {what} turns off")));
    }
    let is_compiled = program.needed();
    for function in &program.definitions {
        let usage = &function.usage;
        let needs = [
            (
                (is_compiled[function.id] && program.calls().is_recursive(function.id)).then_some(function.header.span),
                "recursion",
            ),
            (usage.indirect_call, "an indirect call"),
            (usage.outside_calls.first().map(|&(_, span)| span), "a call of an `.extern` function"),
            (usage.alloca.filter(|_| is_compiled[function.id]), "`alloca`"),
        ];
        errors.extend(needs.into_iter().filter_map(|(span, need)| {
            Some(
                NEEDS_ABI
                    .at(span?, format!("{need} needs the ABI"))
                    .with_related(cause, format!("{what} turns it off")),
            )
        }));
    }
}
