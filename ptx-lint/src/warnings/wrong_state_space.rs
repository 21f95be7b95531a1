use ptx_instructions::{Diagnostic, InstructionSet};

use crate::function::{Function, Purpose, Space, Use};

crate::codes::codes! {
    /// An address of one state space is used as a generic one, or as one of another space.
    ///
    /// Addresses are followed from `mov` and `cvta` through moves and arithmetic. The access reaches other memory,
    /// or faults.
    ///
    /// ```ptx
    /// .entry k() {
    ///     .shared .u32 counts[8];
    ///     .reg .b64 a;
    ///     mov.u64 a, counts;
    ///     st.u32 [a+8], 1;
    /// }
    /// ```
    ///
    /// Name the state space in the access, or convert the address with `cvta`:
    ///
    /// ```ptx
    /// .entry k() {
    ///     .shared .u32 counts[8];
    ///     .reg .b64 a;
    ///     cvta.shared.u64 a, counts;
    ///     st.u32 [a+8], 1;
    /// }
    /// ```
    Warning CODE = "wrong-state-space";
}

pub(super) fn check<I: InstructionSet>(function: &Function<'_, I>, used: &Use) -> Option<Diagnostic> {
    let Use { instruction, purpose, pointer } = *used;
    let is_plain_access = function.classes[instruction].is_plain_access;
    let wanted = match purpose {
        Purpose::Access(access) => access.space,
        Purpose::ToGeneric(space) => Some(space),
        Purpose::FromGeneric(_) => None,
    };
    let is_right = match wanted {
        // What works only on shared memory, as an mbarrier does, keeps just the low half of a generic address.
        None if pointer.space == Space::Shared && matches!(purpose, Purpose::Access(_)) && !is_plain_access => true,
        // A global address is also its own generic one.
        None => pointer.is_generic || pointer.space == Space::Global,
        Some(space) => space == pointer.space && (!pointer.is_generic || space == Space::Global),
    };
    if is_right {
        return None;
    }
    let own = pointer.space.as_str();
    let has =
        if pointer.is_generic { format!("a generic address of `{own}` memory") } else { format!("a `{own}` address") };
    let (needs, help) = match wanted {
        None => ("a generic".into(), Some(format!("`cvta{own}` converts it"))),
        Some(space) => {
            (format!("a `{}`", space.as_str()), (space == pointer.space).then(|| format!("`cvta.to{own}` converts it")))
        }
    };
    let warning = CODE.at(function.span(instruction), format!("{has} is used as {needs} one"));
    Some(function.with_source(warning.with_optional_help(help), used))
}
