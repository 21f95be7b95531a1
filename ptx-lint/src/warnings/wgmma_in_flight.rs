use std::collections::BTreeSet;

use ptx_instructions::analysis::{ControlFlow, InstructionId, RegisterId};
use ptx_instructions::internal::quoted;
use ptx_instructions::{Diagnostic, InstructionSet};
use rustc_hash::FxHashMap;

use crate::function::{Function, Kind};

crate::codes::codes! {
    /// An accumulator of `wgmma.mma_async` is used before a `wgmma.wait_group` has waited for it.
    ///
    /// The reference leaves the result undefined. ptxas may add a wait of its own, which undoes the overlap.
    ///
    /// ```ptx
    /// .version 8.0
    /// .target sm_90a
    /// .global .align 16 .f32 out[4];
    /// .entry k() {
    ///     .reg .f32 f<4>;
    ///     wgmma.fence.sync.aligned;
    ///     wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {f0, f1, f2, f3}, 0, 0, 0, 1, 1, 0, 0;
    ///     wgmma.commit_group.sync.aligned;
    ///     st.global.v4.f32 [out], {f0, f1, f2, f3};
    /// }
    /// ```
    ///
    /// Commit the group, and wait until no more groups are pending than were committed after it:
    ///
    /// ```ptx
    /// .version 8.0
    /// .target sm_90a
    /// .global .align 16 .f32 out[4];
    /// .entry k() {
    ///     .reg .f32 f<4>;
    ///     wgmma.fence.sync.aligned;
    ///     wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {f0, f1, f2, f3}, 0, 0, 0, 1, 1, 0, 0;
    ///     wgmma.commit_group.sync.aligned;
    ///     wgmma.wait_group.sync.aligned 0;
    ///     st.global.v4.f32 [out], {f0, f1, f2, f3};
    /// }
    /// ```
    Warning CODE = "wgmma-in-flight";
}

/// The search stops after so many steps for each instruction. A thread has only 255 registers.
const STEPS: usize = 256;

/// For each register in flight on some path, the fewest commits since, and the `wgmma` that writes it.
type InFlight = FxHashMap<RegisterId, (u64, InstructionId)>;

pub(super) fn check<I: InstructionSet>(function: &Function<'_, I>) -> Vec<Diagnostic> {
    if function.classes.iter().all(|class| class.kind != Kind::Wgmma) {
        return Vec::new();
    }
    let graph = ControlFlow::new(function.body.clone());
    let mut inputs: Vec<Option<InFlight>> = vec![None; graph.blocks.len()];
    let (mut stale, mut steps) = (BTreeSet::from([0]), STEPS * function.classes.len());
    // By `wgmma`, the first instruction that uses one of its registers too early.
    let mut faults = FxHashMap::<InstructionId, (InstructionId, RegisterId)>::default();
    while let Some(block) = stale.pop_first().filter(|_| steps > 0) {
        let mut state = inputs[block].get_or_insert_default().clone();
        for id in graph.blocks[block].ids() {
            let is_for_all = matches!(function.classes[id].kind, Kind::WgmmaCommit | Kind::WgmmaWait);
            steps = steps.saturating_sub(1 + if is_for_all { state.len() } else { function.reads(id).count() });
            if let Some((register, wgmma)) = step(function, id, &mut state) {
                faults.entry(wgmma).and_modify(|first| *first = (*first).min((id, register))).or_insert((id, register));
            }
            if steps == 0 {
                break;
            }
        }
        for next in graph.blocks[block].next_blocks() {
            if steps > 0 && merge(&mut inputs[next], &state) {
                stale.insert(next);
            }
            steps = steps.saturating_sub(1 + 2 * state.len());
        }
    }
    let mut faults = Vec::from_iter(faults.into_iter().map(|(wgmma, (id, register))| (id, wgmma, register)));
    faults.sort_unstable();
    faults.dedup_by_key(|&mut (id, ..)| id);
    Vec::from_iter(faults.into_iter().map(|(id, wgmma, register)| {
        let name = quoted(function.body.register(register).to_string());
        CODE.at(function.span(id), format!("{name} is used while a `wgmma` may still write it"))
            .with_related(function.span(wgmma), "it is an accumulator here")
            .with_help("put `wgmma.commit_group` and `wgmma.wait_group` between the two")
    }))
}

/// Runs an instruction, and gives a register in flight that it uses, with its `wgmma`.
fn step<I: InstructionSet>(
    function: &Function<'_, I>,
    id: InstructionId,
    state: &mut InFlight,
) -> Option<(RegisterId, InstructionId)> {
    let body = &function.body;
    match function.classes[id].kind {
        Kind::Wgmma => state.extend(body.writes(id).map(|register| (register, (0, id)))),
        _ if state.is_empty() => {}
        Kind::WgmmaCommit => state.values_mut().for_each(|(commits, _)| *commits += 1),
        Kind::WgmmaWait => {
            let pending = function.constant(id).unwrap_or(0) as u64;
            state.retain(|_, &mut (commits, _)| commits <= pending);
        }
        // Compilers copy accumulators at the edges of loops, and ptxas gives both the same register.
        Kind::Copy | Kind::Pack => match function.reads(id).find_map(|register| state.get(&register).copied()) {
            Some(source) => state.extend(body.writes(id).map(|register| (register, source))),
            None => body.writes(id).for_each(|register| _ = state.remove(&register)),
        },
        _ => {
            return function
                .reads(id)
                .chain(body.writes(id))
                .find_map(|register| Some((register, state.get(&register)?.1)));
        }
    }
    None
}

/// Whether the input of a block is new, or has changed.
fn merge(input: &mut Option<InFlight>, state: &InFlight) -> bool {
    let mut has_changed = input.is_none();
    let input = input.get_or_insert_default();
    for (&register, &flight) in state {
        if input.get(&register).is_none_or(|known| flight.0 < known.0) {
            input.insert(register, flight);
            has_changed = true;
        }
    }
    has_changed
}
