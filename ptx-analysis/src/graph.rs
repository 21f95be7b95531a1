//! Directed graphs on numbered nodes. No walk here recurses, so no graph is too deep.

use rustc_hash::FxHashSet;

#[derive(Clone, Debug)]
pub(crate) struct Graph {
    /// Where each node's edges start, and where the last one's end.
    starts: Vec<usize>,
    targets: Vec<usize>,
}

/// The successors of each node in turn.
impl<S: IntoIterator<Item = usize>> FromIterator<S> for Graph {
    fn from_iter<T: IntoIterator<Item = S>>(nodes: T) -> Self {
        let mut graph = Self { starts: vec![0], targets: Vec::new() };
        for successors in nodes {
            graph.targets.extend(successors);
            graph.starts.push(graph.targets.len());
        }
        graph
    }
}

/// A step of a depth-first walk.
#[derive(Clone, Copy)]
pub(crate) enum Step {
    Enter { node: usize, parent: Option<usize> },
    Leave(usize),
}

impl Graph {
    /// Each node keeps its edges in the order given.
    pub fn from_edges(nodes: usize, edges: impl Iterator<Item = (usize, usize)> + Clone) -> Self {
        let mut starts = vec![0; nodes + 1];
        edges.clone().for_each(|(from, _)| starts[from + 1] += 1);
        (0..nodes).for_each(|node| starts[node + 1] += starts[node]);
        let (mut next, mut targets) = (starts.clone(), vec![0; starts[nodes]]);
        for (from, to) in edges {
            targets[next[from]] = to;
            next[from] += 1;
        }
        Self { starts, targets }
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn successors(&self, node: usize) -> &[usize] {
        &self.targets[self.starts[node]..self.starts[node + 1]]
    }

    pub fn edges(&self) -> impl Iterator<Item = (usize, usize)> + Clone {
        (0..self.len()).flat_map(|from| self.successors(from).iter().map(move |&to| (from, to)))
    }

    pub fn reversed(&self) -> Self {
        Self::from_edges(self.len(), self.edges().map(|(from, to)| (to, from)))
    }

    /// Walks depth first from each of `roots` in turn, and enters no node twice.
    pub fn walk(&self, roots: impl IntoIterator<Item = usize>, mut visit: impl FnMut(Step)) {
        let (mut seen, mut path) = (vec![false; self.len()], Vec::new());
        for root in roots {
            let mut next = Some(root);
            loop {
                if let Some(node) = next.filter(|&node| !seen[node]) {
                    seen[node] = true;
                    visit(Step::Enter { node, parent: path.last().map(|&(parent, _)| parent) });
                    path.push((node, self.successors(node).iter()));
                }
                let Some((node, rest)) = path.last_mut() else { break };
                next = rest.next().copied();
                if next.is_none() {
                    visit(Step::Leave(*node));
                    path.pop();
                }
            }
        }
    }

    pub fn postorder(&self, roots: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let mut order = Vec::with_capacity(self.len());
        self.walk(roots, |step| order.extend(if let Step::Leave(node) = step { Some(node) } else { None }));
        order
    }

    /// The nodes at the end of a path from `start` whose inner nodes all pass `goes_on`, in ascending order.
    /// The time is that of the paths, not of the whole graph.
    pub fn search(&self, start: usize, goes_on: impl Fn(usize) -> bool) -> Vec<usize> {
        let (mut seen, mut pending) = (FxHashSet::default(), vec![start]);
        while let Some(node) = pending.pop() {
            pending.extend(self.successors(node).iter().filter(|&&next| seen.insert(next) && goes_on(next)));
        }
        let mut found = Vec::from_iter(seen);
        found.sort_unstable();
        found
    }

    /// For each node, whether it is one of `roots` or can be reached from one.
    pub fn reached(&self, roots: impl IntoIterator<Item = usize>) -> Vec<bool> {
        let mut reached = vec![false; self.len()];
        self.postorder(roots).into_iter().for_each(|node| reached[node] = true);
        reached
    }

    /// For each node of a forest, its place in preorder and the place after its last descendant.
    /// A node that `roots` do not reach has an empty range.
    pub fn subtrees(&self, roots: impl IntoIterator<Item = usize>) -> Vec<std::ops::Range<usize>> {
        let (mut ranges, mut count) = (vec![0..0; self.len()], 0);
        self.walk(roots, |step| match step {
            Step::Enter { node, .. } => (ranges[node].start, count) = (count, count + 1),
            Step::Leave(node) => ranges[node].end = count,
        });
        ranges
    }
}

/// A graph and its strongly connected components.
#[derive(Clone, Debug)]
pub(crate) struct Components {
    pub graph: Graph,
    pub reversed: Graph,
    /// The nodes of each component. It comes after all that it can reach.
    pub members: Vec<Vec<usize>>,
    /// For each node, the index of its component.
    pub of: Vec<usize>,
}

impl Components {
    /// Kosaraju's algorithm.
    pub fn new(graph: Graph) -> Self {
        let (reversed, mut members, mut of) = (graph.reversed(), Vec::new(), vec![0; graph.len()]);
        graph.walk(reversed.postorder(0..graph.len()).into_iter().rev(), |step| {
            if let Step::Enter { node, parent } = step {
                members.extend(parent.is_none().then(Vec::new));
                of[node] = members.len() - 1;
                members[of[node]].push(node);
            }
        });
        Self { graph, reversed, members, of }
    }

    /// The other components that one has edges to.
    pub fn successors(&self, component: usize) -> impl Iterator<Item = usize> {
        let nodes = self.members[component].iter().flat_map(|&node| self.graph.successors(node));
        nodes.map(|&node| self.of[node]).filter(move |&other| other != component)
    }

    pub fn is_cycle(&self, component: usize) -> bool {
        let members = &self.members[component];
        members.len() > 1 || self.graph.successors(members[0]).contains(&members[0])
    }
}
