use ptx_instructions::{Diagnostic, InstructionSet};

use crate::function::{Function, Purpose, Space, Use};

crate::codes::codes! {
    /// `cvta` is applied to an address that already is what `cvta` would make of it.
    ///
    /// `mov` of a variable gives an address within its state space. `cvta` adds the base of that space's window
    /// and `cvta.to` takes it away, so a second conversion leads elsewhere. Global addresses are the same both
    /// ways, and draw no warning.
    ///
    /// ```ptx
    /// .entry k() {
    ///     .shared .u32 sum;
    ///     .reg .b64 a, b;
    ///     mov.u64 a, sum;
    ///     cvta.to.shared.u64 b, a;
    ///     st.shared.u32 [b], 1;
    /// }
    /// ```
    ///
    /// ```ptx
    /// .entry k() {
    ///     .shared .u32 sum;
    ///     .reg .b64 a;
    ///     mov.u64 a, sum;
    ///     st.shared.u32 [a], 1;
    /// }
    /// ```
    Warning CODE = "converted-twice";
}

pub(super) fn check<I: InstructionSet>(function: &Function<'_, I>, used: &Use) -> Option<Diagnostic> {
    let Use { instruction, purpose, pointer } = *used;
    let message = match purpose {
        _ if pointer.space == Space::Global => return None,
        Purpose::ToGeneric(_) if pointer.is_generic => "`cvta` is applied to an address that is already generic".into(),
        Purpose::FromGeneric(space) if !pointer.is_generic && space == pointer.space => {
            format!("`cvta.to{0}` is applied to what is already a `{0}` address", space.as_str())
        }
        _ => return None,
    };
    Some(function.with_source(CODE.at(function.span(instruction), message), used))
}
