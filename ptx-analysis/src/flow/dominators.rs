//! Dominators, by the algorithm of Lengauer and Tarjan with path compression.

use std::ops::Range;

use super::{ControlFlow, Destination};
use crate::graph::{Graph, Step};

/// The dominator tree of a [`ControlFlow`], or its post-dominator tree. Blocks go by their indices.
#[derive(Clone, Debug)]
pub struct Dominators {
    parents: Vec<Option<usize>>,
    tree: Graph,
    subtrees: Vec<Range<usize>>,
}

impl Dominators {
    /// One block dominates another if every path from the entry to the other passes through it.
    pub fn of<I>(graph: &ControlFlow<'_, I>) -> Self {
        Self::new(&graph.graph(), (0..graph.blocks.len()).take(1))
    }

    /// One block post-dominates another if every path from the other to a return or an exit passes through it.
    pub fn post<I>(graph: &ControlFlow<'_, I>) -> Self {
        let ends = |&block: &usize| {
            graph.blocks[block].successors.iter().any(|edge| !matches!(edge.to, Destination::Block(_)))
        };
        Self::new(&graph.graph().reversed(), (0..graph.blocks.len()).filter(ends))
    }

    /// Whether `first` dominates `second`, in constant time. A block dominates itself. A block that is
    /// not [reachable](Self::is_reachable) dominates none, and none dominates it.
    pub fn dominates(&self, first: usize, second: usize) -> bool {
        self.is_reachable(second) && self.subtrees[first].contains(&self.subtrees[second].start)
    }

    /// The nearest block that dominates this one, other than itself.
    pub fn immediate(&self, block: usize) -> Option<usize> {
        self.parents[block]
    }

    /// The blocks that this one immediately dominates, in order.
    pub fn children(&self, block: usize) -> &[usize] {
        self.tree.successors(block)
    }

    /// Whether the entry reaches the block; for post-dominators, whether it reaches a return or an exit.
    pub fn is_reachable(&self, block: usize) -> bool {
        !self.subtrees[block].is_empty()
    }

    fn new(graph: &Graph, roots: impl Iterator<Item = usize> + Clone) -> Self {
        // One more node stands before all roots.
        let top = graph.len();
        let graph = Graph::from_edges(top + 1, graph.edges().chain(roots.map(|root| (top, root))));
        let dominators = immediate_dominators(&graph, top);
        let edges = dominators.iter().enumerate().filter_map(|(node, &parent)| Some((parent?, node)));
        let tree = Graph::from_edges(top + 1, edges);
        let parents = dominators[..top].iter().map(|parent| parent.filter(|&parent| parent != top)).collect();
        Self { parents, subtrees: tree.subtrees([top]), tree }
    }
}

fn immediate_dominators(graph: &Graph, root: usize) -> Vec<Option<usize>> {
    // From here on, a node goes by its place in preorder.
    let (mut nodes, mut places, mut parents) = (Vec::new(), vec![None; graph.len()], Vec::new());
    graph.walk([root], |step| {
        if let Step::Enter { node, parent } = step {
            places[node] = Some(nodes.len());
            nodes.push(node);
            parents.push(parent.and_then(|parent| places[parent]).unwrap_or(0));
        }
    });
    let (count, predecessors) = (nodes.len(), graph.reversed());
    let all = || Vec::from_iter(0..count);
    let mut forest = Forest { ancestors: parents.clone(), best: all(), semi: all(), linked: count, path: Vec::new() };
    let (mut dominators, mut buckets) = (vec![0; count], vec![Vec::new(); count]);
    for node in (1..count).rev() {
        for predecessor in predecessors.successors(nodes[node]).iter().filter_map(|&other| places[other]) {
            let best = forest.evaluate(predecessor);
            forest.semi[node] = forest.semi[node].min(forest.semi[best]);
        }
        buckets[forest.semi[node]].push(node);
        forest.linked = node;
        for waiting in std::mem::take(&mut buckets[parents[node]]) {
            let best = forest.evaluate(waiting);
            dominators[waiting] = if forest.semi[best] < forest.semi[waiting] { best } else { parents[node] };
        }
    }
    let mut result = vec![None; graph.len()];
    for node in 1..count {
        if dominators[node] != forest.semi[node] {
            dominators[node] = dominators[dominators[node]];
        }
        result[nodes[node]] = Some(nodes[dominators[node]]);
    }
    result
}

/// The part of the depth-first tree that has been processed.
struct Forest {
    ancestors: Vec<usize>,
    /// The node with the lowest semidominator between each node and its entry in `ancestors`.
    best: Vec<usize>,
    semi: Vec<usize>,
    /// The nodes from this one on are linked to their parents.
    linked: usize,
    path: Vec<usize>,
}

impl Forest {
    /// The node with the lowest semidominator on the linked path up from `node`.
    fn evaluate(&mut self, node: usize) -> usize {
        let mut top = node;
        while top >= self.linked && self.ancestors[top] >= self.linked {
            self.path.push(top);
            top = self.ancestors[top];
        }
        while let Some(below) = self.path.pop() {
            let above = self.ancestors[below];
            if self.semi[self.best[above]] < self.semi[self.best[below]] {
                self.best[below] = self.best[above];
            }
            self.ancestors[below] = self.ancestors[above];
        }
        self.best[node]
    }
}
