//! Analyses of how values flow through a function's registers and the carry flag.

mod liveness;
mod reaching;

use std::collections::BTreeSet;

pub use liveness::{Liveness, RegisterSet};
pub use reaching::{Definition, ReachingDefinitions};

use crate::graph::Graph;
use crate::shared_set::SharedSet;

/// Grows each node's set in `inputs` until it holds what `transfer` makes of those of its predecessors.
/// The last call of `transfer` for a node has its final input.
///
/// `order` has every node, before its successors where it can. The sweeps after the first go back and
/// forth, because one direction alone needs a sweep for each edge in a chain of backward edges.
fn solve(
    graph: &Graph,
    order: &[usize],
    inputs: &mut [SharedSet],
    mut transfer: impl FnMut(usize, &SharedSet) -> SharedSet,
) {
    let mut ranks = vec![0; order.len()];
    order.iter().enumerate().for_each(|(rank, &node)| ranks[node] = rank);
    let mut stale = BTreeSet::new();
    let mut visit = |rank: usize, visited: usize, stale: &mut BTreeSet<usize>| {
        let output = transfer(order[rank], &inputs[order[rank]]);
        for &next in graph.successors(order[rank]) {
            if inputs[next].union_with(&output) && ranks[next] < visited {
                stale.insert(ranks[next]);
            }
        }
    };
    (0..order.len()).for_each(|rank| visit(rank, rank + 1, &mut stale));
    while !stale.is_empty() {
        let mut rank = order.len();
        while let Some(&lower) = stale.range(..rank).next_back() {
            rank = lower;
            stale.remove(&rank);
            visit(rank, order.len(), &mut stale);
        }
        let mut from = 0;
        while let Some(&rank) = stale.range(from..).next() {
            from = rank + 1;
            stale.remove(&rank);
            visit(rank, order.len(), &mut stale);
        }
    }
}
