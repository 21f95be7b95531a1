//! Changing a function's instructions by their numbers.

use ptx_core::Spanned;
use ptx_core::tree::{Block, Function, Guarded, Statement};

use super::InstructionId;

/// Replaces each instruction of `function` by the statements that `replace` gives for it, which keep its span.
///
/// The numbers are those from before the call, so the results of an analysis hold throughout.
pub fn replace_instructions<I, S: IntoIterator<Item = Statement<I>>>(
    function: &mut Function<I>,
    mut replace: impl FnMut(InstructionId, Guarded<I>) -> S,
) {
    function.body.iter_mut().for_each(|body| replace_in(body, &mut 0, &mut replace));
}

/// Removes these instructions from `function`. Its labels and declarations stay.
///
/// # Panics
/// If `function` has no instruction with one of the numbers.
#[track_caller]
pub fn remove_instructions<I>(function: &mut Function<I>, instructions: impl IntoIterator<Item = InstructionId>) {
    let mut is_kept = vec![true; function.instructions().count()];
    instructions.into_iter().for_each(|id| is_kept[id] = false);
    replace_instructions(function, |id, instruction| is_kept[id].then_some(Statement::Instruction(instruction)));
}

fn replace_in<I, S: IntoIterator<Item = Statement<I>>>(
    block: &mut Block<I>,
    count: &mut u32,
    replace: &mut impl FnMut(InstructionId, Guarded<I>) -> S,
) {
    let new = Vec::with_capacity(block.statements.len());
    for Spanned { mut node, span } in std::mem::replace(&mut block.statements, new) {
        if let Statement::Instruction(instruction) = node {
            let nodes = replace(InstructionId(*count), instruction);
            block.statements.extend(nodes.into_iter().map(|node| Spanned { node, span }));
            *count += 1;
            continue;
        }
        if let Statement::Block(inner) = &mut node {
            replace_in(inner, count, replace);
        }
        block.statements.push(Spanned { node, span });
    }
}
