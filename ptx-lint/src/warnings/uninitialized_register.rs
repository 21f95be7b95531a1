use ptx_instructions::analysis::{InstructionId, RegisterId};
use ptx_instructions::internal::quoted;
use ptx_instructions::{Diagnostic, InstructionSet, MAX_ERRORS};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::function::{Function, Kind, Space, carries_garbage, undefined_reads};

crate::codes::codes! {
    /// A register is read before anything can have written it, and its value reaches memory, an address or a branch.
    ///
    /// Registers do not start at zero. A sum that is only ever added to counts as never written. Compilers pack and
    /// copy the padding of structs from such registers, which draws no warning, and neither does a register that is
    /// written on some path.
    ///
    /// ```ptx
    /// .global .f32 total;
    /// .entry k() {
    ///     .reg .f32 sum;
    ///     add.f32 sum, sum, 1.0;
    ///     st.global.f32 [total], sum;
    /// }
    /// ```
    ///
    /// ```ptx
    /// .global .f32 total;
    /// .entry k() {
    ///     .reg .f32 sum;
    ///     mov.f32 sum, 0.0;
    ///     add.f32 sum, sum, 1.0;
    ///     st.global.f32 [total], sum;
    /// }
    /// ```
    Warning CODE = "uninitialized-register";
}

/// A value that comes from an undefined register.
#[derive(Clone, Copy)]
struct Garbage {
    /// The read that it starts from.
    read: (InstructionId, RegisterId),
    /// Whether arithmetic was done on it, which nobody does with padding.
    is_computed: bool,
}

pub(super) fn check<I: InstructionSet>(function: &Function<'_, I>) -> Vec<Diagnostic> {
    let (body, undefined) = (&function.body, undefined_reads(function));
    if undefined.is_empty() {
        return Vec::new();
    }
    let mut readers = vec![Vec::new(); body.registers().len()];
    body.instructions().for_each(|id| function.reads(id).for_each(|register| readers[register].push(id)));
    let (mut held, mut reported) = (FxHashMap::<RegisterId, Garbage>::default(), FxHashSet::default());
    let (mut seen, mut warnings) = (FxHashSet::default(), Vec::new());
    for read in undefined {
        let mut pending = vec![(read, held.get(&read.1).copied().unwrap_or(Garbage { read, is_computed: false }))];
        while let Some(((id, register), garbage)) = pending.pop() {
            if let Some(what) = sink(function, id, register, garbage.is_computed) {
                if reported.insert(garbage.read.1) && warnings.len() < MAX_ERRORS {
                    warnings.push(warning(function, garbage, id, what));
                }
            } else if carries_garbage(function, id) && seen.insert((id, garbage.is_computed)) {
                let garbage =
                    Garbage { is_computed: garbage.is_computed || function.classes[id].is_arithmetic, ..garbage };
                for written in body.writes(id) {
                    held.entry(written).and_modify(|old| old.is_computed |= garbage.is_computed).or_insert(garbage);
                    // A mere copy counts only where it is certain, and then it is among the undefined reads.
                    let next = if garbage.is_computed { std::mem::take(&mut readers[written]) } else { Vec::new() };
                    pending.extend(next.into_iter().rev().map(|reader| ((reader, written), garbage)));
                }
            }
        }
    }
    warnings
}

/// What a register's value decides in this instruction, if that is harmful.
fn sink<I: InstructionSet>(
    function: &Function<'_, I>,
    id: InstructionId,
    register: RegisterId,
    is_computed: bool,
) -> Option<&'static str> {
    let class = &function.classes[id];
    let is_guard = function.body.instruction(id).node.guard.is_some() && function.reads(id).next() == Some(register);
    let base = |access| function.binding(id, &function.address(id, access)?.base)?.register();
    // Padding is copied in vectors, in bytes, or within the thread's own memory.
    let is_shared_word = |access: crate::function::Access| {
        let bits = function.body.register(register).ty.and_then(|ty| ty.bits());
        access.bytes >= 4
            && bits == Some(u32::from(access.bytes) * 8)
            && matches!(access.space, Some(Space::Global | Space::Shared))
    };
    if class.kind == Kind::Jump || (is_guard && (class.stores || class.kind == Kind::Call)) {
        Some("decides whether this is done")
    } else if class.accesses().any(|access| base(access) == Some(register)) {
        Some("is used as an address here")
    } else if class.stores && (is_computed || class.accesses().any(is_shared_word)) {
        Some("is stored here")
    } else {
        None
    }
}

fn warning<I: InstructionSet>(
    function: &Function<'_, I>,
    garbage: Garbage,
    sink: InstructionId,
    what: &str,
) -> Diagnostic {
    let (read, register) = garbage.read;
    let message = format!("{} is read before it has a value", quoted(function.body.register(register).to_string()));
    let warning = CODE.at(function.span(read), message);
    if sink == read { warning } else { warning.with_related(function.span(sink), format!("the result {what}")) }
}
