//! Numbers of registers that ptxas refuses before it allocates any.

use ptx_instructions::analysis::{Declared, LaunchBounds};
use ptx_instructions::tree::{FunctionDirective, FunctionHeader, Tuning};
use ptx_instructions::{Diagnostic, InstructionSet};

use super::Compilation;
use crate::Gpu;
use crate::program::Program;

crate::codes::codes! {
    /// A directive or a `setmaxnreg.dec` names more registers than there are.
    ///
    /// `.abi_preserve` takes at most 239, and `.abi_preserve_control` 11. `setmaxnreg.dec` cannot go above what
    /// the kernel starts with or raises its count to.
    ///
    /// ```ptx
    /// // ptx check --arch sm_90a
    /// .version 8.0
    /// .target sm_90a
    /// .entry k() .maxnreg 40 { setmaxnreg.dec.sync.aligned.u32 56; }
    /// ```
    ///
    /// ```ptx
    /// // ptx check --arch sm_90a
    /// .version 8.0
    /// .target sm_90a
    /// .entry k() .maxnreg 168 { setmaxnreg.dec.sync.aligned.u32 56; }
    /// ```
    Error COUNT = "register-count";
}

pub(crate) const MOST_REGISTERS: u64 = 255;
const FEWEST_REGISTERS: u64 = 24;
const REGISTERS_PER_SM: u64 = 1 << 16;

/// The threads in a block of the kernel, if its directives bound them.
pub(crate) fn block_size(bounds: &LaunchBounds) -> Option<u64> {
    Some(bounds.required_threads.or(bounds.max_threads)?.into_iter().fold(1, u64::saturating_mul))
}

/// The threads that a multiprocessor is asked to hold, in whole warps.
pub(crate) fn resident_threads(bounds: &LaunchBounds) -> Option<u64> {
    Some(block_size(bounds)?.div_ceil(32).saturating_mul(32).saturating_mul(bounds.min_blocks_per_sm?))
}

/// The registers that a thread starts with, if the kernel's directives fix that.
pub(crate) fn at_entry(header: &FunctionHeader, gpu: Gpu) -> Option<u64> {
    let (bounds, capacity) = (LaunchBounds::of(header), gpu.capacity());
    let fits = |&threads: &u64| threads <= capacity.threads && bounds.min_blocks_per_sm <= Some(capacity.blocks);
    let share = resident_threads(&bounds).filter(fits).map(|threads| REGISTERS_PER_SM / threads.max(1) / 8 * 8);
    let stated = bounds.max_registers.filter(|&count| count <= MOST_REGISTERS);
    stated.or(share).map(|count| count.clamp(FEWEST_REGISTERS, MOST_REGISTERS))
}

pub(super) fn check<I: InstructionSet>(
    program: &Program<'_, I>,
    compilation: Compilation,
    errors: &mut Vec<Diagnostic>,
) {
    for id in program.globals.functions() {
        let Declared::Function(header) = program.globals.function(id).declaration else { continue };
        errors.extend(header.signature.directives.iter().filter_map(|directive| {
            let (tuning, count, most) = match &directive.node {
                FunctionDirective::Tuning(tuning @ Tuning::AbiPreserve, values) => (tuning, *values.first()?, 239),
                FunctionDirective::Tuning(tuning @ Tuning::AbiPreserveControl, values) => {
                    (tuning, *values.first()?, 11)
                }
                _ => return None,
            };
            (count > most).then(|| COUNT.at(directive.span, format!("`{tuning}` takes at most {most} registers")))
        }));
    }
    // What a callee raises the count to is not followed, so a kernel that has one passes.
    let raising = program.reaching(|usage| usage.raises_to > 0);
    for kernel in program.kernels().filter(|kernel| kernel.usage.raises_to > 0 || !raising[kernel.id]) {
        if let Some(((count, span), start)) = kernel.usage.lowers_to.zip(at_entry(kernel.header, compilation.gpu))
            && let most = start.max(kernel.usage.raises_to)
            && count > most
        {
            let error =
                COUNT.at(span, format!("`setmaxnreg.dec` asks for {count} registers, but a thread has at most {most}"));
            errors.push(error.with_related(kernel.header.span, format!("it starts with {start}")));
        }
    }
}
