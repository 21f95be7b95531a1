use ptx_instructions::Diagnostic;
use ptx_instructions::tree::{FunctionDirective, Tuning};

use crate::program::{Definition, Program};

crate::codes::codes! {
    /// A kernel asks for more than any GPU has.
    ///
    /// A block has at most 1,024 threads, and at most 64 along z. A cluster has at most 16 blocks, and a thread
    /// 512 KiB of local memory. ptxas compiles the kernel all the same, and a launch of that size fails.
    ///
    /// ```ptx
    /// .entry k() .reqntid 64, 32 { ret; }
    /// ```
    ///
    /// ```ptx
    /// .entry k() .reqntid 32, 32 { ret; }
    /// ```
    Warning CODE = "impossible-launch";
}

const THREADS: u64 = 1024;
const THREADS_ALONG_Z: u64 = 64;
const BLOCKS: u64 = 16;
const LOCAL_BYTES: u64 = 512 << 10;

pub(super) fn check<I>(program: &Program<'_, I>, kernel: &Definition<'_>) -> Option<Diagnostic> {
    let too_large = kernel.header.signature.directives.iter().find_map(|directive| {
        let FunctionDirective::Tuning(tuning, sizes) = &directive.node else { return None };
        let count = sizes.iter().copied().fold(1, u64::saturating_mul);
        let (size, limit) = match (tuning, &sizes[..]) {
            (Tuning::ReqNtid | Tuning::MaxNtid, _) if count > THREADS => {
                (format!("a block of {count} threads"), THREADS)
            }
            (Tuning::ReqNtid, &[_, _, z]) if z > THREADS_ALONG_Z => (format!("{z} threads along z"), THREADS_ALONG_Z),
            (Tuning::ReqNctaPerCluster, _) if count > BLOCKS => (format!("a cluster of {count} blocks"), BLOCKS),
            _ => return None,
        };
        Some((directive.span, size, limit))
    });
    let local = program.memory.local_bytes(kernel.id).filter(|&bytes| bytes > LOCAL_BYTES);
    let local =
        local.map(|bytes| (kernel.header.span, format!("a thread with {bytes} bytes of local memory"), LOCAL_BYTES));
    let (span, size, limit) = too_large.or(local)?;
    Some(CODE.at(span, format!("no GPU launches {size}")).with_help(format!("the limit is {limit}")))
}
