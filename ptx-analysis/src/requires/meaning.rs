//! What a header changes about a program, beyond whether it compiles.

use ptx_core::tree::{Target, Version};

/// No older version is proposed. Before it, `rsqrt.approx.f64` gives other results and line tables differ, and before
/// 3.1 a module cannot be linked.
pub(super) const FLOOR: Version = Version::new(4, 0);

/// The architectures at which the same instructions start to do something else.
const CHANGES: [(u16, &str); 3] = [
    (70, "only targets from sm_70 on schedule the threads of a warp independently"),
    (20, "targets before sm_20 flush subnormal numbers to zero"),
    (13, "targets before sm_13 have no double precision"),
];

/// How a program differs between the two targets, if it does.
pub(super) fn difference(one: Target, other: Target) -> Option<&'static str> {
    CHANGES.into_iter().find(|&(first, _)| (one.number < first) != (other.number < first)).map(|(_, how)| how)
}
