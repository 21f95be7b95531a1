//! What the module uses and does not define.

use ptx_instructions::analysis::{Binding, FunctionId, SymbolKind};
use ptx_instructions::tree::{Attribute, Linkage, StateSpace};
use ptx_instructions::{Diagnostic, InstructionSet, Span};

use super::Compilation;
use crate::origin::readable;
use crate::program::Program;

crate::codes::codes! {
    /// The module uses an `.extern` function or array that it does not define, and is not compiled to be linked.
    ///
    /// The driver supplies a few functions, such as `vprintf`, `malloc`, `free` and `__assertfail`. They can be
    /// called, but have no address.
    ///
    /// ```ptx
    /// // ptx check --arch sm_80
    /// .extern .func helper();
    /// .entry k() { call helper; }
    /// ```
    ///
    /// Define it, or compile with `ptxas -c` or `nvcc -rdc=true` and link the module that does:
    ///
    /// ```ptx
    /// // ptx check --arch sm_80 --relocatable
    /// .extern .func helper();
    /// .entry k() { call helper; }
    /// ```
    Error UNRESOLVED = "unresolved-extern";

    /// A function is declared without `.extern` and never defined, so not even a linker may supply it.
    ///
    /// ```ptx
    /// // ptx check --arch sm_80 --relocatable
    /// .visible .func helper();
    /// ```
    ///
    /// Define it, or declare it `.extern`:
    ///
    /// ```ptx
    /// // ptx check --arch sm_80 --relocatable
    /// .extern .func helper();
    /// ```
    Error UNDEFINED = "missing-definition";

    /// The module has a `.unified` variable or function, which ptxas takes only with `-c`.
    ///
    /// ```ptx
    /// // ptx check --arch sm_90
    /// .version 8.0
    /// .target sm_90
    /// .global .attribute(.unified(1, 2)) .u32 counter;
    /// ```
    ///
    /// ```ptx
    /// // ptx check --arch sm_90 --relocatable
    /// .version 8.0
    /// .target sm_90
    /// .global .attribute(.unified(1, 2)) .u32 counter;
    /// ```
    Error NEEDS_LINKING = "needs-relocatable";
}

/// The functions that ptxas leaves to the driver. A name that ends in `*` is a prefix.
const SUPPLIED: &str = "vprintf vfprintf malloc free __assertfail __profile __cuda_syscall* \
    cudaGraphLaunch cudaGraphSetConditional cudaGraphKernelNodeSetParam cudaGraphKernelNodeSetEnabled \
    cudaGraphKernelNodeSetGridDim cudaGraphKernelNodeUpdatesApply cudaDeviceMemcpyAsync cudaDeviceMemcpyBatchAsync \
    cudaFabricOpErrorStatusCount cudaFabricOpErrorStatusGet cudaResizeSharedMemory cudaSubgrid* \
    cnpLaunchDevice cnpLaunchDeviceV2 cnpGetParameterBuffer cnpGetParameterBufferV2 cnpCtxSynchronize cnpEventCreate \
    cnpEventDestroy cnpEventRecord cnpStreamCreate cnpStreamDestroy cnpStreamWaitEvent cnpFuncGetAttribute \
    cnpGetDeviceCount cnpGetDevice cnpDeviceGetName cnpDeviceGetAttribute cnpGetLastError cnpSetLastError \
    cnpGetCacheConfig cnpGetSharedMemConfig cnpGetLimit";

const HELP: &str = "define it here, or compile with `-c` and link; `--relocatable` checks for that";

fn is_supplied(name: &str) -> bool {
    SUPPLIED.split(' ').any(|pattern| ptx_instructions::internal::is_like(name, pattern))
}

pub(super) fn check<I: InstructionSet>(
    program: &Program<'_, I>,
    compilation: Compilation,
    errors: &mut Vec<Diagnostic>,
) {
    let globals = &program.globals;
    let is_extern = |binding: &Binding<'_>| binding.declaration.linkage() == Some(Linkage::Extern);
    for function in globals.functions().filter(|&id| globals.definition(id).is_none()).map(|id| globals.function(id)) {
        if !is_extern(&function) && !is_supplied(function.name) {
            let message = format!("{} is declared and never defined", readable(function.name));
            errors.push(
                UNDEFINED.at(function.span, message).with_help("if another module defines it, declare it `.extern`"),
            );
        }
    }
    if !compilation.relocatable {
        functions(program, errors);
        errors.extend(globals.variables().filter_map(|id| variable(&globals.variable(id))));
    }
}

/// One error for each function, at its first use.
fn functions<I>(program: &Program<'_, I>, errors: &mut Vec<Diagnostic>) {
    let globals = &program.globals;
    let mut first_uses: Vec<Option<(Span, bool)>> = vec![None; globals.functions().len()];
    let mut note = |&(id, span): &(FunctionId, Span), is_call: bool| {
        if first_uses[id].is_none() && !(is_call && is_supplied(globals.function(id).name)) {
            first_uses[id] = Some((span, is_call));
        }
    };
    for usage in program.definitions.iter().map(|each| &each.usage) {
        usage.outside_calls.iter().for_each(|call| note(call, true));
        usage.outside_addresses.iter().for_each(|taken| note(taken, false));
    }
    for (id, first_use) in globals.functions().zip(first_uses) {
        let function = globals.function(id);
        let name = || readable(function.name);
        if let ptx_instructions::analysis::Declared::Function(header) = function.declaration
            && header.attributes.iter().any(is_unified)
        {
            errors.push(NEEDS_LINKING.at(function.span, format!("{} is `.unified`, which needs `ptxas -c`", name())));
        }
        if function.declaration.linkage() != Some(Linkage::Extern) || globals.definition(id).is_some() {
            continue;
        }
        let is_in_table = function.kind == SymbolKind::Function && program.calls().is_address_taken(id);
        let Some((span, is_call)) = first_use.or(is_in_table.then_some((function.span, false))) else { continue };
        let what = if is_call { "is called" } else { "has its address taken" };
        let error =
            UNRESOLVED.at(span, format!("{} {what}, but the module does not define it", name())).with_help(HELP);
        errors.push(if first_use.is_some() { error.with_related(function.span, "it is declared here") } else { error });
    }
}

fn is_unified(attribute: &Attribute) -> bool {
    matches!(attribute, Attribute::Unified(..))
}

/// ptxas defines an `.extern` variable itself if it knows the size.
fn variable(binding: &Binding<'_>) -> Option<Diagnostic> {
    let ((storage, variable), name) = (binding.declaration.variable()?, || readable(binding.name));
    let is_unsized = matches!(variable.dimensions.first(), Some(None | Some(0)));
    if storage.attributes.iter().any(is_unified) {
        Some(NEEDS_LINKING.at(binding.span, format!("{} is `.unified`, which needs `ptxas -c`", name())))
    } else if binding.declaration.linkage() == Some(Linkage::Extern)
        && is_unsized
        && storage.space != StateSpace::Shared
    {
        Some(
            UNRESOLVED
                .at(binding.span, format!("{} has no size, and the module does not define it", name()))
                .with_help(HELP),
        )
    } else {
        None
    }
}
