//! Features that ptxas takes alone, and not together or not on every GPU.

use ptx_instructions::tree::{ScalarType, StateSpace};
use ptx_instructions::{Diagnostic, InstructionSet};

use super::abi::NOT_RELOCATABLE;
use super::{Compilation, header};
use crate::program::{Definition, Program};

crate::codes::codes! {
    /// ptxas does not generate code for this use of a feature.
    ///
    /// - `cudaDeviceSynchronize` cannot be called from `sm_90` on.
    /// - `cvta.const` cannot stand in a module with a kernel parameter that is `.ptr .const`.
    /// - `enable_smem_spilling` goes neither with dynamic shared memory nor with `.target debug`.
    /// - A kernel can name at most 256 textures, 32 samplers and 32 surfaces.
    ///
    /// ```ptx
    /// // ptx check --arch sm_90 --relocatable
    /// .extern .func cudaDeviceSynchronize();
    /// .entry k() { call cudaDeviceSynchronize; }
    /// ```
    ///
    /// ```ptx
    /// // ptx check --arch sm_89 --relocatable
    /// .extern .func cudaDeviceSynchronize();
    /// .entry k() { call cudaDeviceSynchronize; }
    /// ```
    Error UNSUPPORTED = "unsupported-feature";
}

const HANDLES: [(ScalarType, usize, &str); 3] = [
    (ScalarType::TexRef, 256, "textures"),
    (ScalarType::SamplerRef, 32, "samplers"),
    (ScalarType::SurfRef, 32, "surfaces"),
];

pub(super) fn check<I: InstructionSet>(
    program: &Program<'_, I>,
    compilation: Compilation,
    errors: &mut Vec<Diagnostic>,
) {
    let mut parameters = program.kernels().flat_map(|kernel| &kernel.header.signature.parameters);
    let to_constant = parameters.find(|each| each.pointer.is_some_and(|it| it.space == Some(StateSpace::Const)));
    // ptxas overlooks one in a function that a kernel calls.
    let is_called = program.needed();
    let mut seen = program.definitions.iter().filter(|each| each.is_kernel || !is_called[each.id]);
    let conversion = seen.find_map(|each| each.usage.generic_constant);
    errors.extend(conversion.zip(to_constant).map(|(span, parameter)| {
        let error = UNSUPPORTED.at(span, "`cvta.const` cannot be used if a kernel takes a pointer to `.const`");
        error.with_related(parameter.span, "this is one")
    }));
    for function in &program.definitions {
        let usage = &function.usage;
        errors.extend(usage.targets.iter().filter_map(|&(name, span)| header::wrong_gpu(name, span, compilation.gpu)));
        let calls = usage.outside_calls.iter().filter(|_| compilation.gpu.target().number >= 90);
        let waits = calls.filter(|&&(callee, _)| program.globals.function(callee).name == "cudaDeviceSynchronize");
        errors.extend(
            waits.map(|&(_, span)| UNSUPPORTED.at(span, "`cudaDeviceSynchronize` cannot be called from sm_90 on")),
        );
        errors.extend(spilling(program, function, compilation));
        if function.is_kernel && !compilation.relocatable {
            errors.extend(handles(program, function));
        }
    }
}

fn spilling<I>(program: &Program<'_, I>, function: &Definition<'_>, compilation: Compilation) -> Option<Diagnostic> {
    let span = function.usage.spilling_pragma?;
    let (code, obstacle) = if compilation.relocatable {
        (NOT_RELOCATABLE, "`ptxas -c`")
    } else if program.memory.has_dynamic_shared(function.id) {
        (UNSUPPORTED, "dynamic shared memory")
    } else if program.globals.module().target_names().any(|word| word == "debug") {
        (UNSUPPORTED, "`.target debug`")
    } else {
        return None;
    };
    Some(code.at(span, format!("`enable_smem_spilling` cannot be used with {obstacle}")))
}

fn handles<I>(program: &Program<'_, I>, kernel: &Definition<'_>) -> Option<Diagnostic> {
    HANDLES.into_iter().find_map(|(ty, limit, what)| {
        let named = program.calls().variables(kernel.id).iter().map(|&variable| program.globals.variable(variable));
        let count = named.filter(|variable| variable.ty == Some(ty)).count();
        let message = || format!("{} names {count} {what}, over the limit of {limit}", kernel.name());
        (count > limit).then(|| UNSUPPORTED.at(kernel.header.span, message()))
    })
}
