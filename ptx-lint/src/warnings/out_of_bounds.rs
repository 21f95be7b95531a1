use ptx_instructions::analysis::Layout;
use ptx_instructions::tree::Linkage;
use ptx_instructions::{Diagnostic, InstructionSet};

use crate::function::{Function, Pointers, Purpose, Use};
use crate::origin::readable;

crate::codes::codes! {
    /// An access at a constant offset lies outside its variable or parameter.
    ///
    /// It reads or overwrites whatever ptxas has put next to it.
    ///
    /// ```ptx
    /// .entry k(.param .u32 count) {
    ///     .reg .b64 n;
    ///     ld.param.u64 n, [count];
    /// }
    /// ```
    ///
    /// ```ptx
    /// .entry k(.param .u32 count) {
    ///     .reg .b64 n;
    ///     ld.param.u32 n, [count];
    /// }
    /// ```
    Warning CODE = "out-of-bounds";
}

pub(super) fn check<I: InstructionSet>(
    function: &Function<'_, I>,
    pointers: &Pointers<'_>,
    used: &Use,
) -> Option<Diagnostic> {
    let Purpose::Access(access) = used.purpose else { return None };
    let (start, variable) = (used.pointer.offset.exact()?, pointers.variable(used.pointer)?);
    let (Layout { size, align, .. }, end) = (variable.layout()?, start + i64::from(access.bytes.max(1)));
    // Compilers widen a load to a whole vector, as far as the alignment leaves padding.
    let limit = if function.classes[used.instruction].stores { size } else { size.checked_next_multiple_of(align)? };
    if (0..size).contains(&(start as u64)) && end as u64 <= limit {
        return None;
    }
    // One aligned byte only marks where something starts, and another module may define a larger size.
    if size == 0 || (size == 1 && align > 1) || variable.declaration.linkage() == Some(Linkage::Extern) {
        return None;
    }
    let touched =
        if end - start > 1 { format!("bytes {start} to {} are", end - 1) } else { format!("byte {start} is") };
    let message = format!("{touched} accessed in {}, which has {size}", readable(variable.name));
    Some(CODE.at(function.span(used.instruction), message).with_related(variable.span, "it is declared here"))
}
