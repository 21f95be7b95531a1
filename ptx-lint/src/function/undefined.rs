//! The reads of registers that cannot have a value yet.
//!
//! A write can come before a read only if it is earlier in the text, or if branches lead back from it
//! to the read. So the text is cut into loops, each all that some overlapping backward branches span,
//! and single instructions. That needs no control-flow graph.

use std::ops::Range;

use ptx_instructions::InstructionSet;
use ptx_instructions::analysis::{InstructionId, RegisterId};
use rustc_hash::FxHashMap;

use super::{Function, Kind};

/// Whether the results of an instruction are garbage if one of its sources is.
pub(crate) fn carries_garbage<I: InstructionSet>(function: &Function<'_, I>, id: InstructionId) -> bool {
    let class = &function.classes[id];
    let mut sources = function.reads(id);
    match class.kind {
        // This is a way to write zero.
        Kind::Subtract => sources.next() != sources.next(),
        Kind::Copy | Kind::Convert(_) | Kind::ShiftLeft | Kind::ToGeneric(_) | Kind::FromGeneric(_) => true,
        _ => class.is_arithmetic,
    }
}

/// Each read of a register that nothing has written, or only with garbage, on any path. They are in order.
pub(crate) fn undefined_reads<I: InstructionSet>(function: &Function<'_, I>) -> Vec<(InstructionId, RegisterId)> {
    let body = &function.body;
    let mut is_defined = vec![false; body.registers().len()];
    body.parameters().filter_map(|parameter| parameter.register()).for_each(|register| is_defined[register] = true);
    let (mut loops, mut undefined) = (loops(function).into_iter().peekable(), Vec::new());
    // The instructions of the current loop that read a register which has no value so far.
    let mut doubtful = Vec::new();
    for id in body.instructions() {
        let is_sound = function.reads(id).all(|register| is_defined[register]);
        let is_in_loop = loops.peek().is_some_and(|range| range.contains(&id.index()));
        if !is_sound && is_in_loop {
            doubtful.push(id);
        } else if !is_sound {
            undefined
                .extend(function.reads(id).filter(|&register| !is_defined[register]).map(|register| (id, register)));
        }
        if is_sound || !carries_garbage(function, id) {
            body.writes(id).for_each(|register| is_defined[register] = true);
        }
        if loops.next_if(|range| range.end == id.index() + 1).is_some() {
            settle(function, &doubtful, &mut is_defined);
            let reads = doubtful.drain(..).flat_map(|id| function.reads(id).map(move |register| (id, register)));
            undefined.extend(reads.filter(|&(_, register)| !is_defined[register]));
        }
    }
    undefined
}

/// Marks all that a later round of a loop can define.
fn settle<I: InstructionSet>(function: &Function<'_, I>, doubtful: &[InstructionId], is_defined: &mut [bool]) {
    let (mut waiting, mut missing) = (FxHashMap::<RegisterId, Vec<usize>>::default(), vec![0_usize; doubtful.len()]);
    for (index, &id) in doubtful.iter().enumerate() {
        for register in function.reads(id).filter(|&register| !is_defined[register.index()]) {
            waiting.entry(register).or_default().push(index);
            missing[index] += 1;
        }
    }
    let mut ready = Vec::from_iter((0..doubtful.len()).filter(|&index| missing[index] == 0));
    while let Some(index) = ready.pop() {
        for register in function.body.writes(doubtful[index]) {
            is_defined[register.index()] = true;
            for reader in waiting.remove(&register).into_iter().flatten() {
                missing[reader] -= 1;
                ready.extend((missing[reader] == 0).then_some(reader));
            }
        }
    }
}

/// The ranges of instructions that backward branches span, joined where they overlap, in order.
fn loops<I: InstructionSet>(function: &Function<'_, I>) -> Vec<Range<usize>> {
    let body = &function.body;
    let mut loops: Vec<Range<usize>> = Vec::new();
    for (id, _) in function.instructions().filter(|(_, class)| class.kind == Kind::Jump) {
        // An indirect branch may lead to any label.
        let label = body.bindings(id).find_map(|binding| binding.label()).or_else(|| body.labels().next());
        let Some(target) = label.and_then(|label| body.label_target(label)).filter(|&target| target <= id) else {
            continue;
        };
        let mut start = target.index();
        while let Some(earlier) = loops.pop_if(|earlier| earlier.end > start) {
            start = start.min(earlier.start);
        }
        loops.push(start..id.index() + 1);
    }
    loops
}
