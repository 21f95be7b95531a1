//! The CTA groups of `tcgen05` instructions.

use ptx_instructions::{Diagnostic, InstructionSet};

use super::Compilation;
use crate::program::Program;

crate::codes::codes! {
    /// A kernel and the functions that it calls have `tcgen05` instructions of both CTA groups.
    ///
    /// ```ptx
    /// // ptx check --arch sm_100a
    /// .version 8.7
    /// .target sm_100a
    /// .entry k() {
    ///     .shared .b32 slot;
    ///     tcgen05.alloc.cta_group::1.sync.aligned.shared::cta.b32 [slot], 32;
    ///     tcgen05.relinquish_alloc_permit.cta_group::2.sync.aligned;
    /// }
    /// ```
    ///
    /// ```ptx
    /// // ptx check --arch sm_100a
    /// .version 8.7
    /// .target sm_100a
    /// .entry k() {
    ///     .shared .b32 slot;
    ///     tcgen05.alloc.cta_group::1.sync.aligned.shared::cta.b32 [slot], 32;
    ///     tcgen05.relinquish_alloc_permit.cta_group::1.sync.aligned;
    /// }
    /// ```
    Error MIXED = "mixed-cta-groups";
}

pub(super) fn check<I: InstructionSet>(
    program: &Program<'_, I>,
    compilation: Compilation,
    errors: &mut Vec<Diagnostic>,
) {
    let [single, pair] = [0, 1].map(|group| program.reaching(|usage| usage.cta_groups[group].is_some()));
    for function in &program.definitions {
        let message = || format!("{} uses both `.cta_group::1` and `.cta_group::2`", function.name());
        errors.push(match function.usage.cta_groups {
            [Some(one), Some(two)] if function.is_kernel || compilation.relocatable => {
                MIXED.at(one.max(two), message()).with_related(one.min(two), "the other group is used here")
            }
            _ if function.is_kernel && !compilation.relocatable && single[function.id] && pair[function.id] => {
                MIXED.at(function.header.span, message()).with_help("the functions that it calls count too")
            }
            _ => continue,
        });
    }
}
