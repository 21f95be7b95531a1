use ptx_instructions::Diagnostic;

use crate::gpu::Compilation;
use crate::gpu::registers::at_entry;
use crate::program::Program;

crate::codes::codes! {
    /// ptxas drops a `setmaxnreg`, with only a remark.
    ///
    /// It must know how many registers a thread starts with: from `.maxnreg`, or from `.minnctapersm` together with
    /// `.maxntid` or `.reqntid`. With `-c` it always drops the instruction.
    ///
    /// ```ptx
    /// .version 8.0
    /// .target sm_90a
    /// .entry k() .maxntid 384 { setmaxnreg.dec.sync.aligned.u32 56; }
    /// ```
    ///
    /// ```ptx
    /// .version 8.0
    /// .target sm_90a
    /// .entry k() .maxntid 384 .minnctapersm 1 { setmaxnreg.dec.sync.aligned.u32 56; }
    /// ```
    Warning CODE = "ignored-setmaxnreg";
}

pub(super) fn check<I>(program: &Program<'_, I>, compilation: Compilation) -> Vec<Diagnostic> {
    let has_one = program.reaching(|usage| usage.setmaxnreg.is_some());
    let warnings = program.kernels().filter(|kernel| has_one[kernel.id]).filter_map(|kernel| {
        let span = kernel.usage.setmaxnreg.unwrap_or(kernel.header.span);
        if compilation.relocatable {
            return Some(CODE.at(span, "`ptxas -c` ignores `setmaxnreg`"));
        }
        at_entry(kernel.header, compilation.gpu).is_none().then(|| {
            let message = format!(
                "ptxas ignores `setmaxnreg`, since nothing fixes the registers that {} starts with",
                kernel.name()
            );
            CODE.at(span, message)
                .with_help("give the kernel `.maxnreg`, or `.minnctapersm` with `.maxntid` or `.reqntid`")
        })
    });
    warnings.collect()
}
