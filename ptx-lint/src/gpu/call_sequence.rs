//! The `.param` variables of calls.

use ptx_instructions::analysis::{Binding, Declared};
use ptx_instructions::form::{OperandRef, Role};
use ptx_instructions::internal::quoted;
use ptx_instructions::tree::{StateSpace, Version};
use ptx_instructions::{Diagnostic, InstructionSet};
use rustc_hash::FxHashSet;

use super::Compilation;
use crate::function::{Function, Kind, Space};
use crate::program::Program;

crate::codes::codes! {
    /// An `ld.param` reads a `.param` variable that no earlier call has as its result.
    ///
    /// ```ptx
    /// // ptx check --arch sm_80
    /// .func (.param .b32 result) one() { st.param.b32 [result], 1; }
    /// .entry k() {
    ///     .reg .b32 r; .param .b32 value;
    ///     ld.param.b32 r, [value];
    ///     call (value), one;
    /// }
    /// ```
    ///
    /// Store the arguments, call, and then load the result:
    ///
    /// ```ptx
    /// // ptx check --arch sm_80
    /// .func (.param .b32 result) one() { st.param.b32 [result], 1; }
    /// .entry k() {
    ///     .reg .b32 r; .param .b32 value;
    ///     call (value), one;
    ///     ld.param.b32 r, [value];
    /// }
    /// ```
    Error SEQUENCE = "call-sequence";
}

pub(super) fn stray_loads<I: InstructionSet>(function: &Function<'_, I>) -> Vec<Diagnostic> {
    let is_for_calls = |binding: &Binding<'_>| {
        binding.space == Some(StateSpace::Param) && matches!(binding.declaration, Declared::Variable(..))
    };
    let (mut results, mut errors) = (FxHashSet::default(), Vec::new());
    if !function.body.variables().any(|variable| is_for_calls(&variable)) {
        return errors;
    }
    for (id, class) in function.instructions() {
        if class.kind == Kind::Call {
            let written = function.instruction(id).roles().filter(|&(role, _)| role == Role::Write);
            // Without the ABI there can be very many, and each look-up costs as much as the call has names.
            let names = written.flat_map(|(_, list)| OperandRef::values(list)).take(64);
            results.extend(names.filter_map(|result| function.binding(id, result)));
        } else if class.kind == Kind::Load
            && class.accesses().any(|access| access.space == Some(Space::Param))
            && let Some(variable) = function.body.bindings(id).find(is_for_calls)
            && results.insert(variable)
        {
            let message = format!("{} is read, but no call before has it as its result", quoted(variable.to_string()));
            errors.push(SEQUENCE.at(function.span(id), message).with_related(variable.span, "it is declared here"));
        }
    }
    errors
}

pub(super) fn check<I: InstructionSet>(
    program: &Program<'_, I>,
    compilation: Compilation,
    errors: &mut Vec<Diagnostic>,
) {
    // Before that, a kernel declared its own parameters in its body.
    if program.globals.module().version() >= Some(Version::new(2, 0)) {
        errors
            .extend(program.compiled(compilation.relocatable).flat_map(|each| each.usage.stray_loads.iter().cloned()));
    }
}
