//! Natural loops, and how they nest.

use std::ops::Range;

use super::{ControlFlow, Dominators};
use crate::graph::Graph;

/// The natural loops of a [`ControlFlow`]. Loops and blocks go by their indices.
#[derive(Clone, Debug)]
pub struct Loops {
    loops: Vec<Loop>,
    innermost: Vec<Option<usize>>,
    /// Ordered so that the blocks of each loop, with those of its inner loops, stand together.
    blocks: Vec<usize>,
    /// For each loop, where its blocks are in `blocks`.
    ranges: Vec<Range<usize>>,
    is_reducible: bool,
}

/// The cycles through one block that dominates them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loop {
    /// The only block through which it is entered.
    pub header: usize,
    /// Its blocks that branch back to the header.
    pub latches: Vec<usize>,
    /// The index of the nearest loop around it.
    pub parent: Option<usize>,
    /// How many loops it is in, itself included.
    pub depth: usize,
}

impl Loops {
    /// Finds the loops among the blocks that the entry reaches.
    pub fn of<I>(graph: &ControlFlow<'_, I>) -> Self {
        let (dominators, order) = (Dominators::of(graph), graph.reverse_postorder());
        let count = graph.blocks.len();
        let predecessors = |block: usize| graph.blocks[block].predecessors.iter().copied();
        let (mut loops, mut innermost, mut ranks) = (Vec::new(), vec![None; count], vec![None; count]);
        let mut is_reducible = true;
        order.iter().enumerate().for_each(|(rank, &block)| ranks[block] = Some(rank));
        for &header in &order {
            let closing = predecessors(header).filter(|&block| ranks[block] >= ranks[header]);
            let (latches, others): (Vec<_>, Vec<_>) = closing.partition(|&block| dominators.dominates(header, block));
            is_reducible &= others.is_empty();
            if !latches.is_empty() {
                innermost[header] = Some(loops.len());
                loops.push(Loop { header, latches, parent: None, depth: 1 });
            }
        }
        // Inner loops come first here. Once a loop is found, its header stands for all of its blocks.
        let mut leaders = Vec::from_iter(0..count);
        for index in (0..loops.len()).rev() {
            let (header, mut pending) = (loops[index].header, loops[index].latches.clone());
            while let Some(block) = pending.pop().map(|block| leader(&mut leaders, block)) {
                if block != header {
                    leaders[block] = header;
                    match innermost[block] {
                        Some(inner) => loops[inner].parent = Some(index),
                        None => innermost[block] = Some(index),
                    }
                    pending.extend(predecessors(block).filter(|&other| dominators.is_reachable(other)));
                }
            }
        }
        for index in 0..loops.len() {
            loops[index].depth += loops[index].parent.map_or(0, |parent| loops[parent].depth);
        }
        let (blocks, ranges) = grouped(&loops, &innermost, &order);
        Self { loops, innermost, blocks, ranges, is_reducible }
    }

    /// All loops, each before those inside it.
    pub fn all(&self) -> &[Loop] {
        &self.loops
    }

    /// The index of the innermost loop that holds a block.
    pub fn innermost(&self, block: usize) -> Option<usize> {
        self.innermost[block]
    }

    /// How many loops hold a block.
    pub fn depth(&self, block: usize) -> usize {
        self.innermost[block].map_or(0, |index| self.loops[index].depth)
    }

    /// The blocks of the loop with this index and of the loops inside it, its header first.
    pub fn blocks(&self, index: usize) -> &[usize] {
        &self.blocks[self.ranges[index].clone()]
    }

    /// Whether the loop with this index holds a block, in constant time.
    pub fn contains(&self, index: usize, block: usize) -> bool {
        self.innermost[block].is_some_and(|own| self.ranges[index].contains(&self.ranges[own].start))
    }

    /// Whether every cycle belongs to a loop's header. If not, some cycle can be entered at two blocks, and is no [`Loop`].
    pub fn is_reducible(&self) -> bool {
        self.is_reducible
    }
}

/// The representative of a block in a union-find forest, with path halving.
fn leader(leaders: &mut [usize], mut block: usize) -> usize {
    while leaders[block] != block {
        leaders[block] = leaders[leaders[block]];
        block = leaders[block];
    }
    block
}

/// The blocks that are in loops, in the preorder of the nesting, and each loop's range of them.
fn grouped(loops: &[Loop], innermost: &[Option<usize>], order: &[usize]) -> (Vec<usize>, Vec<Range<usize>>) {
    // In this forest a header stands for its loop, and has the loop's other blocks and inner headers below it.
    let parent = |block: usize| {
        let own = &loops[innermost[block]?];
        Some(if own.header == block { loops[own.parent?].header } else { own.header })
    };
    let nesting = Graph::from_edges(innermost.len(), order.iter().filter_map(|&block| Some((parent(block)?, block))));
    let subtrees = nesting.subtrees(loops.iter().map(|each| each.header));
    let mut blocks: Vec<_> = order.iter().copied().filter(|&block| innermost[block].is_some()).collect();
    blocks.sort_unstable_by_key(|&block| subtrees[block].start);
    (blocks, loops.iter().map(|each| subtrees[each.header].clone()).collect())
}
