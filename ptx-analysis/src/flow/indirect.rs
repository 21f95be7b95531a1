//! Where indirect branches lead, in a number of edges that stays linear.

use rustc_hash::{FxHashMap, FxHashSet};

use super::ControlFlow;
use crate::resolve::{SymbolId, SymbolKind, TargetEntry};

/// The most edges of indirect branches, for each instruction, label and list entry of a function.
const EDGES_PER_STATEMENT: usize = 32;

pub(super) struct IndirectTargets {
    /// For each list, the blocks that a branch through it leads to; none if no branch names it.
    pub lists: Vec<Vec<usize>>,
    /// For each dispatch block, the blocks that it leads to.
    pub dispatch: Vec<Vec<usize>>,
}

impl IndirectTargets {
    pub fn new<I>(graph: &ControlFlow<'_, I>) -> Self {
        let scope = &graph.body.locals.scope;
        let mut branches = vec![0; scope.lists.len()];
        if !branches.is_empty() {
            let targets = (0..graph.blocks.len()).filter_map(|block| graph.ending(block).1);
            targets
                .filter(|symbol| symbol.kind == SymbolKind::BranchTargets)
                .for_each(|list| branches[list.number as usize] += 1);
        }
        let entries: usize = scope.lists.iter().map(|list| list.entries.len()).sum();
        let size = graph.body.instructions().len() + scope.labels.len() + entries;
        Self::direct(graph, &branches, EDGES_PER_STATEMENT * size).unwrap_or_else(|| Self::shared(graph, &branches))
    }

    /// An edge from each branch to each of its targets, unless that takes more than `room` edges.
    fn direct<I>(graph: &ControlFlow<'_, I>, branches: &[usize], mut room: usize) -> Option<Self> {
        let (scope, module) = (&graph.body.locals.scope, &graph.body.locals.module);
        let mut lists = Vec::new();
        for (list, &branches) in scope.lists.iter().zip(branches) {
            let entries = if branches > 0 { &list.entries[..] } else { &[] };
            let members = entries.iter().map(|entry| scope.members(entry, module));
            room = room.checked_sub(members.clone().map(<[_]>::len).sum())?;
            let blocks = distinct(members.flatten().filter_map(|&label| block_of(graph, label)));
            room = room.checked_sub(branches.saturating_sub(1).saturating_mul(blocks.len()))?;
            lists.push(blocks);
        }
        Some(Self { lists, dispatch: Vec::new() })
    }

    /// A dispatch block for each list. A range `L<n>` is one that leads to its last label and to that of `L<n-1>`.
    fn shared<I>(graph: &ControlFlow<'_, I>, branches: &[usize]) -> Self {
        let (scope, module) = (&graph.body.locals.scope, &graph.body.locals.module);
        let (mut lists, mut dispatch) = (Vec::new(), Vec::new());
        let mut add = |targets: Vec<usize>| {
            dispatch.push(targets);
            graph.blocks.len() + dispatch.len() - 1
        };
        // For each run that several entries share, the block of each of its prefixes.
        let mut chains: FxHashMap<_, Vec<usize>> = FxHashMap::default();
        let used = || scope.lists.iter().zip(branches).filter(|(_, branches)| **branches > 0).map(|(list, _)| list);
        let mut uses: FxHashMap<_, usize> = FxHashMap::default();
        for entry in used().flat_map(|list| &list.entries) {
            if let TargetEntry::Range { run, .. } = entry {
                *uses.entry(run).or_default() += 1;
            }
        }
        for (list, &branches) in scope.lists.iter().zip(branches) {
            let mut targets = Vec::new();
            for entry in list.entries.iter().filter(|_| branches > 0) {
                let members = scope.members(entry, module);
                match entry {
                    TargetEntry::Range { run, .. } if uses[run] > 1 => {
                        let chain = chains.entry(run).or_default();
                        for &label in members.iter().skip(chain.len()) {
                            chain.push(add(chain.last().copied().into_iter().chain(block_of(graph, label)).collect()));
                        }
                        targets.extend(chain[..members.len()].last());
                    }
                    _ => targets.extend(members.iter().filter_map(|&label| block_of(graph, label))),
                }
            }
            lists.push(Vec::from_iter((branches > 0).then(|| add(distinct(targets.into_iter())))));
        }
        Self { lists, dispatch }
    }
}

fn block_of<I>(graph: &ControlFlow<'_, I>, label: SymbolId) -> Option<usize> {
    let symbol = graph.body.locals.symbols().get(label).filter(|symbol| symbol.kind == SymbolKind::Label)?;
    Some(graph.label_blocks[symbol.number as usize])
}

fn distinct(blocks: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut seen = FxHashSet::default();
    blocks.filter(|&block| seen.insert(block)).collect()
}
