//! 32-bit addresses.

use ptx_instructions::analysis::{Binding, InstructionId};
use ptx_instructions::tree::{Item, StateSpace};
use ptx_instructions::{Diagnostic, InstructionSet, Span};

use super::Compilation;
use crate::function::{Access, Class, Function, Kind, Space};
use crate::program::Program;

crate::codes::codes! {
    /// The module has 32-bit global or generic addresses, which ptxas no longer compiles.
    ///
    /// One such address makes ptxas take the whole module for a 32-bit one, whatever `.address_size` says.
    /// CUDA 12.0 was the last release to compile those, and only before `sm_90`.
    ///
    /// ```ptx
    /// // ptx check --arch sm_80
    /// .entry k(.param .u32 out) {
    ///     .reg .b32 a;
    ///     ld.param.u32 a, [out];
    ///     st.global.u32 [a], 7;
    /// }
    /// ```
    ///
    /// Only an address in `.shared`, `.local`, `.const` or `.param` fits into 32 bits:
    ///
    /// ```ptx
    /// // ptx check --arch sm_80
    /// .entry k(.param .u64 out) {
    ///     .reg .b64 a;
    ///     ld.param.u64 a, [out];
    ///     st.global.u32 [a], 7;
    /// }
    /// ```
    Error NARROW = "32-bit-address";
}

/// The first instruction that has a global or generic address of 32 bits.
pub(super) fn first_narrow<I: InstructionSet>(function: &Function<'_, I>) -> Option<Span> {
    let is_narrow =
        |binding: Binding<'_>| binding.register().is_some() && binding.ty.and_then(|ty| ty.bits()) == Some(32);
    let has_narrow_base = |id, access: Access| {
        let base = || function.binding(id, &function.address(id, access)?.base);
        matches!(access.space, None | Some(Space::Global)) && base().is_some_and(is_narrow)
    };
    let is_global = |binding: Binding<'_>| binding.space == Some(StateSpace::Global);
    let has_one = |&(id, class): &(InstructionId, &Class)| match class.kind {
        Kind::ToGeneric(_) | Kind::FromGeneric(_) => class.bits == 32,
        Kind::Copy => {
            class.bits == 32 && function.body.reads(id).count() < 2 && function.body.bindings(id).any(is_global)
        }
        _ => class.sets_address_width && class.accesses().any(|access| has_narrow_base(id, access)),
    };
    function.instructions().find(has_one).map(|(id, _)| function.span(id))
}

pub(super) fn check<I: InstructionSet>(
    program: &Program<'_, I>,
    compilation: Compilation,
    errors: &mut Vec<Diagnostic>,
) {
    let Compilation { gpu, cuda, .. } = compilation;
    let declared = program.globals.module().items.iter().find(|item| matches!(item.node, Item::AddressSize(32)));
    let used = || program.definitions.iter().find_map(|each| each.usage.narrow_address);
    if let Some(span) = declared.map(|item| item.span).or_else(used).filter(|_| !cuda.compiles_32_bit_addresses(gpu)) {
        let message = format!("CUDA {cuda} does not compile 32-bit addresses for {gpu}");
        errors.push(NARROW.at(span, message).with_help("global and generic addresses need 64 bits"));
    }
}
