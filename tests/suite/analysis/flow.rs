//! The analyses of a graph, against their definitions on random functions.

use std::collections::BTreeSet;

use ptx_instructions::analysis::{
    ControlFlow, Definition, Dominators, InstructionId, Liveness, Loops, ReachingDefinitions, RegisterId,
};
use ptx_instructions::{Instruction, Module};

use super::{kernel, module};

type Graph<'a> = ControlFlow<'a, Instruction>;

fn random_kernels(count: u64) -> impl Iterator<Item = Module> {
    (0..count).map(|seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let labels = random.usize(1..12);
        let mut body = format!("T: .branchtargets L<{}>;", random.usize(..labels) + 1);
        for label in 0..labels {
            body += &format!("L{label}:");
            for _ in 0..random.usize(..4) {
                let ([d, a], to) = ([(); 2].map(|()| random.usize(..5)), random.usize(..labels));
                body += if random.bool() { "@%p1 " } else { "" };
                body += &match random.usize(..16) {
                    0..5 => format!("bra L{to};"),
                    5 => ["ret;", "exit;", "brx.idx %r0, T;"][a % 3].into(),
                    6 => format!("mov.b32 v.x, %r{a};"),
                    7 => format!("mov.v2.b32 v, {{%r{a}, 0}};"),
                    8 => format!("mov.b32 %r{d}, v.y;"),
                    9 => format!("st.b32 [%rd0], %r{a};"),
                    _ => format!("add.s32 %r{d}, %r{a}, 1;"),
                };
            }
        }
        module("", &body)
    })
}

/// What can be reached from `starts` along `next`, without entering what `is_open` refuses.
fn search<T: Copy + Ord>(
    starts: impl IntoIterator<Item = T>,
    next: impl Fn(T) -> Vec<T>,
    is_open: impl Fn(T) -> bool,
) -> BTreeSet<T> {
    let (mut seen, mut pending) = (BTreeSet::new(), Vec::from_iter(starts));
    while let Some(node) = pending.pop() {
        if is_open(node) && seen.insert(node) {
            pending.extend(next(node));
        }
    }
    seen
}

#[test]
fn dominators_order_and_loops_meet_their_definitions() {
    let (mut nested, mut irreducible) = (0, 0);
    for module in random_kernels(400) {
        let graph = ControlFlow::of(kernel(&module));
        let all = || 0..graph.blocks.len();
        let forward = |block: usize| graph.blocks[block].next_blocks().collect();
        let backward = |block: usize| graph.blocks[block].predecessors.clone();
        let ends =
            || all().filter(|&block| graph.blocks[block].next_blocks().count() < graph.blocks[block].successors.len());
        let (dominators, post, loops) = (Dominators::of(&graph), Dominators::post(&graph), Loops::of(&graph));
        let (reached, ending) = (search([0], forward, |_| true), search(ends(), backward, |_| true));
        for first in all() {
            let around =
                [search([0], forward, |block| block != first), search(ends(), backward, |block| block != first)];
            for second in all() {
                assert_eq!(
                    dominators.dominates(first, second),
                    reached.contains(&second) && !around[0].contains(&second)
                );
                assert_eq!(post.dominates(first, second), ending.contains(&second) && !around[1].contains(&second));
            }
            let strict = all().filter(|&other| other != first && dominators.dominates(other, first));
            let nearest = strict.max_by_key(|&other| all().filter(|&above| dominators.dominates(above, other)).count());
            assert_eq!(dominators.immediate(first), nearest);
        }

        let order = graph.reverse_postorder();
        assert_eq!(BTreeSet::from_iter(order.iter().copied()), reached);
        let closes_loop = |from: usize, to: usize| dominators.dominates(to, from);
        let rank = |block| order.iter().position(|&other| other == block);
        let is_sorted =
            order.iter().all(|&from| forward(from).iter().all(|&to| closes_loop(from, to) || rank(from) < rank(to)));
        assert_eq!(loops.is_reducible(), is_sorted);

        let headers = order.iter().filter(|&&to| backward(to).iter().any(|&from| closes_loop(from, to)));
        assert!(headers.eq(loops.all().iter().map(|each| &each.header)));
        for (index, each) in loops.all().iter().enumerate() {
            let mut blocks =
                search(each.latches.clone(), backward, |block| block != each.header && reached.contains(&block));
            blocks.insert(each.header);
            assert_eq!(
                (BTreeSet::from_iter(loops.blocks(index).iter().copied()), loops.blocks(index)[0]),
                (blocks.clone(), each.header)
            );
            assert!(all().all(|block| loops.contains(index, block) == blocks.contains(&block)));
        }
        assert!(
            all().all(|block| loops.depth(block)
                == (0..loops.all().len()).filter(|&index| loops.contains(index, block)).count())
        );
        nested += usize::from(loops.all().iter().any(|each| each.depth > 1));
        irreducible += usize::from(!loops.is_reducible());
    }
    assert!(nested > 10 && irreducible > 10, "{nested} {irreducible}");
}

/// The instructions that can run right after this one, or first if there is none.
fn following(graph: &Graph<'_>, instruction: Option<InstructionId>) -> Vec<InstructionId> {
    let starts: Vec<_> = match instruction.map(|id| (id, &graph.blocks[graph.block_of(id)])) {
        Some((id, block)) if block.ids().last() != Some(id) => return Vec::from_iter(graph.body.next(id)),
        Some((_, block)) => block.next_blocks().collect(),
        None => vec![0],
    };
    let through_empty = |block: usize| {
        graph.blocks[block].next_blocks().filter(|_| graph.blocks[block].instructions.is_empty()).collect()
    };
    search(starts, through_empty, |_| true).into_iter().filter_map(|block| graph.blocks[block].ids().next()).collect()
}

/// The instructions that can see the value which `register` has after this one.
fn seeing(graph: &Graph<'_>, instruction: Option<InstructionId>, register: RegisterId) -> BTreeSet<InstructionId> {
    let ends = |id| graph.body.overwrites(id).any(|written| written == register);
    search(following(graph, instruction), |id| if ends(id) { Vec::new() } else { following(graph, Some(id)) }, |_| true)
}

#[test]
fn liveness_and_reaching_definitions_meet_their_definitions() {
    for module in random_kernels(200) {
        let graph = ControlFlow::of(kernel(&module));
        let (body, liveness, reaching) = (&graph.body, Liveness::of(&graph), ReachingDefinitions::of(&graph));
        let mut peak = (0..graph.blocks.len()).map(|block| liveness.live_in(block).len()).max().unwrap();
        for id in body.instructions() {
            let is_live = |&register: &RegisterId| {
                seeing(&graph, Some(id), register).iter().any(|&at| body.reads(at).any(|read| read == register))
            };
            assert!(liveness.live_after(id).iter().eq(body.registers().filter(is_live)), "{module}");
            peak = peak.max(liveness.live_after(id).len());
        }
        assert_eq!(liveness.peak(), peak);
        for register in body.registers() {
            let writes = body.instructions().filter(|&id| body.writes(id).any(|written| written == register));
            let sources = [None].into_iter().chain(writes.map(Some));
            let seen = Vec::from_iter(
                sources.map(|id| (id.map_or(Definition::Entry, Definition::Instruction), seeing(&graph, id, register))),
            );
            for id in body.instructions() {
                let mut found = Vec::from_iter(reaching.before(id, register));
                found.sort();
                assert!(
                    found.iter().eq(seen.iter().filter(|(_, at)| at.contains(&id)).map(|(source, _)| source)),
                    "{module}"
                );
            }
        }
    }
}

#[test]
fn strong_liveness_keeps_just_what_side_effects_depend_on() {
    use ptx_instructions::InstructionSet;

    for module in random_kernels(200) {
        let graph = ControlFlow::of(kernel(&module));
        let (body, liveness, reaching) = (&graph.body, Liveness::strong(&graph), ReachingDefinitions::of(&graph));
        let inputs = |id| {
            let definitions = body.reads(id).flat_map(|register| reaching.before(id, register));
            definitions
                .filter_map(|each| if let Definition::Instruction(id) = each { Some(id) } else { None })
                .collect()
        };
        let needed =
            search(body.instructions().filter(|&id| body.instruction(id).has_side_effects()), inputs, |_| true);
        assert!(body.instructions().all(|id| liveness.is_dead(id) != needed.contains(&id)), "{module}");
    }
}

#[test]
fn shared_lists_keep_the_edges_linear_and_the_targets_right() {
    const COUNT: usize = 300;
    let each = |line: &dyn Fn(usize) -> String| (0..COUNT).map(line).collect::<String>();
    let one_list = format!("T: .branchtargets L<{COUNT}>; {}", each(&|i| format!("L{i}: brx.idx %r1, T;")));
    let many_lists = each(&|i| format!("L{i}: {{ T: .branchtargets L<{}>; brx.idx %r1, T; }}", i + 1));
    for (body, targets) in [(one_list, COUNT), (many_lists, 101)] {
        let module = module("", &body);
        let graph = ControlFlow::of(kernel(&module));
        assert!(graph.blocks.iter().map(|block| block.successors.len()).sum::<usize>() <= 5 * COUNT);
        let dispatch = |block: usize| graph.blocks[block].next_blocks().filter(|_| block >= COUNT).collect();
        let reached = search(graph.blocks[100].next_blocks(), dispatch, |_| true);
        assert!(reached.range(..COUNT).copied().eq(0..targets));
    }
}
