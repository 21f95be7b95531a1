use ptx_instructions::{Diagnostic, InstructionSet};

use crate::function::{Function, Pointers, Purpose, Use};
use crate::origin::readable;

crate::codes::codes! {
    /// An access is at an offset in a variable that cannot be a multiple of its size.
    ///
    /// The kernel stops with `CUDA_ERROR_MISALIGNED_ADDRESS`, or the GPU rounds the address down.
    ///
    /// ```ptx
    /// .entry k() {
    ///     .shared .align 16 .b8 tile[64];
    ///     st.shared.v4.u32 [tile+8], {0, 0, 0, 0};
    /// }
    /// ```
    ///
    /// ```ptx
    /// .entry k() {
    ///     .shared .align 16 .b8 tile[64];
    ///     st.shared.v4.u32 [tile+16], {0, 0, 0, 0};
    /// }
    /// ```
    Warning CODE = "misaligned-address";
}

pub(super) fn check<I: InstructionSet>(
    function: &Function<'_, I>,
    pointers: &Pointers<'_>,
    used: &Use,
) -> Option<Diagnostic> {
    let Purpose::Access(access) = used.purpose else { return None };
    let (bytes, offset) = (u64::from(access.bytes), used.pointer.offset);
    let variable =
        pointers.variable(used.pointer).filter(|_| bytes.is_power_of_two() && offset.remainder(bytes) != 0)?;
    // A variable with less alignment than the access may lie so that the sum is aligned.
    let align = variable.layout()?.align;
    if offset.remainder(bytes.min(align)) == 0 {
        return None;
    }
    let name = readable(variable.name);
    let place =
        offset.exact().map_or_else(|| format!("this offset in {name}"), |offset| format!("offset {offset} of {name}"));
    let warning =
        CODE.at(function.span(used.instruction), format!("an access of {bytes} bytes is misaligned at {place}"));
    Some(warning.with_related(variable.span, format!("it is aligned to {align} bytes")))
}
