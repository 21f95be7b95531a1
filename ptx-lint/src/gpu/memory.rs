//! The limits of memory.

use std::cmp::Reverse;

use ptx_instructions::analysis::Binding;
use ptx_instructions::tree::{Linkage, StateSpace};
use ptx_instructions::{Diagnostic, InstructionSet};

use super::{Compilation, abi};
use crate::origin::readable;
use crate::program::{Definition, Program};

crate::codes::codes! {
    /// A kernel and the functions that it calls declare more shared memory than a kernel may have.
    ///
    /// The limit for static shared memory is 48 KiB. From CUDA 13.0 on it is 227 KiB for an `a` GPU, or
    /// 99 KiB from `sm_120a` on. With `--relocatable` it is left to the linker.
    ///
    /// ```ptx
    /// // ptx check --arch sm_80
    /// .entry k() {
    ///     .shared .align 4 .b8 tile[65536];
    ///     st.shared.u32 [tile], 1;
    /// }
    /// ```
    ///
    /// Dynamic shared memory, whose size the launch gives, can be larger:
    ///
    /// ```ptx
    /// // ptx check --arch sm_80
    /// .extern .shared .align 4 .b8 tile[];
    /// .entry k() {
    ///     st.shared.u32 [tile], 1;
    /// }
    /// ```
    Error SHARED = "shared-memory-limit";

    /// The `.const` variables of the module take more than 64 KiB, whether they are used or not.
    ///
    /// ```ptx
    /// // ptx check --arch sm_80
    /// .const .f32 table[20000];
    /// ```
    ///
    /// Put large tables into `.global`, and read them with `ld.global.nc`:
    ///
    /// ```ptx
    /// // ptx check --arch sm_80
    /// .global .f32 table[20000];
    /// ```
    Error CONSTANT = "constant-memory-limit";

    /// A kernel has more than 16 MiB of local memory, in a module that is compiled without the ABI.
    ///
    /// With the ABI, ptxas sets no limit, and the warning `impossible-launch` applies.
    ///
    /// ```ptx
    /// // ptx check --arch sm_80 --allow impossible-launch
    /// .func (.reg .b32 a, .reg .b32 b) pair() { ret; }
    /// .entry k(.param .u64 p) {
    ///     .local .b8 scratch[20000000];
    ///     .reg .b64 a;
    ///     cvta.local.u64 a, scratch;
    ///     st.u64 [a], a;
    /// }
    /// ```
    ///
    /// Keep large buffers in global memory:
    ///
    /// ```ptx
    /// // ptx check --arch sm_80
    /// .global .b8 scratch[20000000];
    /// ```
    Error LOCAL = "local-memory-limit";
}

const CONSTANT_LIMIT: u64 = 64 << 10;
const LOCAL_LIMIT: u64 = 16 << 20;

pub(super) fn check<I: InstructionSet>(
    program: &Program<'_, I>,
    compilation: Compilation,
    errors: &mut Vec<Diagnostic>,
) {
    errors.extend(constant(program, compilation));
    let has_abi = abi::lost_at(program).is_none();
    for kernel in program.kernels().filter(|_| !compilation.relocatable) {
        errors.extend(shared(program, kernel, compilation));
        if let Some(bytes) = program.memory.local_bytes(kernel.id).filter(|&bytes| bytes > LOCAL_LIMIT && !has_abi) {
            let message =
                format!("{} has {bytes} bytes of local memory, over the limit of {LOCAL_LIMIT}", kernel.name());
            errors.push(LOCAL.at(kernel.header.span, message));
        }
    }
}

fn shared<I>(program: &Program<'_, I>, kernel: &Definition<'_>, compilation: Compilation) -> Option<Diagnostic> {
    let (bytes, limit) = (program.memory.shared_bytes(kernel.id), compilation.cuda.shared_limit(compilation.gpu));
    if bytes <= limit {
        return None;
    }
    let message = format!("{} has {bytes} bytes of static shared memory, over the limit of {limit}", kernel.name());
    let help = "dynamic shared memory, an `.extern .shared` array with no size, can be larger";
    let error = SHARED.at(kernel.header.span, message).with_help(help);
    let named = program.calls().variables(kernel.id).iter().map(|&variable| program.globals.variable(variable));
    let named = named.filter(|variable| variable.space == Some(StateSpace::Shared));
    Some(match named.chain(kernel.usage.largest_shared).max_by_key(size) {
        Some(largest) => error.with_related(largest.span, format!("{} bytes are declared here", size(&largest))),
        None => error,
    })
}

fn size(variable: &Binding<'_>) -> u64 {
    let count = variable.declaration.variable().and_then(|(_, variable)| variable.count).unwrap_or(1);
    variable.layout().map_or(0, |layout| layout.size.saturating_mul(count.into()))
}

fn constant<I>(program: &Program<'_, I>, compilation: Compilation) -> Option<Diagnostic> {
    let globals = program.globals.variables().map(|variable| program.globals.variable(variable));
    let in_bodies = program.definitions.iter().flat_map(|each| each.usage.constants.iter().copied());
    let mut all = Vec::from_iter(globals.filter(|variable| variable.space == Some(StateSpace::Const)).chain(in_bodies));
    let align = |variable: &Binding<'_>| variable.layout().map_or(1, |layout| layout.align);
    // These are the orders in which ptxas places them.
    if compilation.relocatable {
        all.retain(|variable| variable.declaration.linkage() != Some(Linkage::Extern));
        all.sort_by_key(|variable| (Reverse(align(variable)), size(variable)));
    } else {
        all.sort_by_key(|variable| (variable.declaration.linkage().is_none(), variable.span.start));
    }
    let place = |end: u64, variable| end.checked_next_multiple_of(align(variable))?.checked_add(size(variable));
    let bytes = all.iter().try_fold(0, place).unwrap_or(u64::MAX);
    let largest = all.iter().max_by_key(|variable| size(variable)).filter(|_| bytes > CONSTANT_LIMIT)?;
    let message = format!("the module has {bytes} bytes of constant memory, over the limit of {CONSTANT_LIMIT}");
    let help = format!("{} takes {}; a `.global` variable has no such limit", readable(largest.name), size(largest));
    Some(CONSTANT.at(largest.span, message).with_help(help))
}
