use ptx_instructions::Diagnostic;
use ptx_instructions::analysis::LaunchBounds;
use ptx_instructions::tree::{FunctionDirective, Tuning};

use crate::Gpu;
use crate::gpu::registers::{MOST_REGISTERS, block_size, resident_threads};
use crate::program::Definition;

crate::codes::codes! {
    /// ptxas ignores a kernel's `.minnctapersm` or `.maxnreg`, with only a remark.
    ///
    /// `.minnctapersm` needs a `.maxntid` or `.reqntid`, and that many blocks must fit on one multiprocessor: of
    /// the GPU that `--arch` names, or else of any. `.maxnreg` must be at most 255.
    ///
    /// ```ptx
    /// .entry k() .minnctapersm 2 { ret; }
    /// ```
    ///
    /// ```ptx
    /// .entry k() .maxntid 256 .minnctapersm 2 { ret; }
    /// ```
    Warning CODE = "ignored-directive";
}

pub(super) fn check(kernel: &Definition<'_>, gpu: Option<Gpu>) -> Option<Diagnostic> {
    let (bounds, capacity) = (LaunchBounds::of(kernel.header), gpu.map_or(Gpu::LARGEST_CAPACITY, Gpu::capacity));
    let gpu = std::fmt::from_fn(|f| gpu.iter().try_for_each(|gpu| write!(f, " of {gpu}")));
    kernel.header.signature.directives.iter().rev().find_map(|directive| {
        let FunctionDirective::Tuning(tuning, _) = directive.node else { return None };
        let reason = match tuning {
            Tuning::MinNctaPerSm if block_size(&bounds).is_none() => {
                "the kernel has no `.maxntid` or `.reqntid`".into()
            }
            Tuning::MinNctaPerSm if bounds.min_blocks_per_sm > Some(capacity.blocks) => {
                format!("a multiprocessor{gpu} holds at most {} blocks", capacity.blocks)
            }
            Tuning::MinNctaPerSm
                if let Some(threads) = resident_threads(&bounds).filter(|&it| it > capacity.threads) =>
            {
                format!("that makes {threads} threads, and a multiprocessor{gpu} holds at most {}", capacity.threads)
            }
            Tuning::MaxNreg if bounds.max_registers > Some(MOST_REGISTERS) => {
                format!("a thread has at most {MOST_REGISTERS} registers")
            }
            _ => return None,
        };
        Some(CODE.at(directive.span, format!("ptxas ignores this `{tuning}`: {reason}")))
    })
}
