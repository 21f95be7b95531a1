use ptx_instructions::Diagnostic;

use crate::gpu::Compilation;
use crate::gpu::linking::{NEEDS_LINKING, UNRESOLVED};

crate::codes::codes! {
    /// The module is valid PTX, but ptxas refuses to generate code for its own target.
    ///
    /// `ptx check --arch` gives the same fault as an error, with a code of its own. What linking can mend, such as
    /// an `.extern` function that is not defined, draws no warning.
    ///
    /// ```ptx
    /// .entry k() {
    ///     .shared .align 4 .b8 tile[65536];
    ///     st.shared.u32 [tile], 1;
    /// }
    /// ```
    ///
    /// ```ptx
    /// .entry k() {
    ///     .shared .align 4 .b8 tile[49152];
    ///     st.shared.u32 [tile], 1;
    /// }
    /// ```
    Warning CODE = "will-not-compile";
}

/// The warnings for what a plain compile refuses.
pub(crate) fn of_refusals(mut refusals: Vec<Diagnostic>, compilation: Compilation) -> Vec<Diagnostic> {
    refusals.retain(|error| ![UNRESOLVED.name, NEEDS_LINKING.name].contains(&error.code));
    for error in &mut refusals {
        error.message = format!("`ptxas -arch={}` will refuse this: {}", compilation.gpu, error.message);
        (error.code, error.severity) = (CODE.name, CODE.severity);
    }
    refusals
}
