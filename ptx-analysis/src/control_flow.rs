//! Basic blocks, and the edges between them.

use std::cell::LazyCell;

use ptx_core::form::{Flow, OperandRef, View};
use ptx_core::tree::{Function, Guard, Guarded, Name, Operand, Statement, TargetList};
use ptx_core::{InstructionSet, Spanned};
use rustc_hash::{FxHashMap, FxHashSet};

use super::names::place;
use crate::check::{Context, SymbolKind, body};

/// The control-flow graph of a function.
///
/// A call does not end a block. A branch to a label that does not exist has no edge.
///
/// An indirect branch has an edge to each block of its list, so `n` branches that share a list of
/// `m` blocks make `n * m` edges.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ControlFlow<'a, I> {
    /// The function's name.
    pub name: &'a Name,
    /// The blocks in the order of the text, the entry first. A declaration has none.
    pub blocks: Vec<BasicBlock<'a, I>>,
}

/// Instructions that are entered only at the first, and left only after the last.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BasicBlock<'a, I> {
    /// The labels that stand before it.
    pub labels: Vec<&'a Name>,
    /// Its instructions, whatever braces they stand in.
    pub instructions: Vec<Spanned<&'a Guarded<I>>>,
    /// The ways out of it.
    pub successors: Vec<Edge>,
    /// The indices of the blocks that lead to it, each once, in order.
    pub predecessors: Vec<usize>,
}

/// A way out of a [`BasicBlock`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edge {
    /// Where it leads.
    pub to: Destination,
    /// How control gets there.
    pub kind: EdgeKind,
    /// What must hold for it to be taken. After a guarded branch, the way past it has the opposite guard.
    pub guard: Option<Guard>,
}

/// Where an [`Edge`] leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Destination {
    /// To the block with this index.
    Block(usize),
    /// Back to the caller, which also happens at the end of the body.
    Return,
    /// To the end of the thread.
    Exit,
}

/// How control passes along an [`Edge`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EdgeKind {
    /// By going on to what follows in the text.
    FallThrough,
    /// By an instruction that has one destination.
    Direct,
    /// By a branch that picks from a `.branchtargets` list.
    Indirect,
}

impl<'a, I: InstructionSet> ControlFlow<'a, I> {
    /// Splits the body of `function` into blocks, and joins them.
    pub fn of(function: &'a Function<I>) -> Self {
        let Some(code) = &function.body else { return Self { name: function.name(), blocks: Vec::new() } };
        let (mut blocks, mut links) = (vec![BasicBlock::empty()], Links::default());
        // A list can stand for far more labels than its text has, so one that nothing names is not read.
        let used = LazyCell::new(|| {
            let operands = function.instructions().flat_map(|each| each.node.operands()).flat_map(OperandRef::values);
            operands.filter_map(Operand::as_name).collect::<FxHashSet<_>>()
        });
        body::walk(Some(&function.header), code, Context::default(), |statement, cx| {
            let is_closed = links.endings.len() == blocks.len();
            let starts_block = match &statement.node {
                Statement::Label(_) => blocks.last().is_some_and(|block| !block.instructions.is_empty()),
                Statement::Instruction(_) => is_closed,
                Statement::BranchTargets(list) if used.contains(&list.label) => return links.note_list(list, cx),
                _ => return,
            };
            if starts_block {
                links.endings.resize_with(blocks.len(), Ending::default);
                blocks.push(BasicBlock::empty());
            }
            let current = blocks.len() - 1;
            if let Statement::Label(name) = &statement.node {
                blocks[current].labels.push(name);
                links.labels.insert(place(name), current);
            } else if let Statement::Instruction(instruction) = &statement.node {
                blocks[current].instructions.push(Spanned { node: instruction, span: statement.span });
                links.note_instruction(instruction.guard.as_ref(), &instruction.view(), cx);
            }
        });
        links.endings.resize_with(blocks.len(), Ending::default);
        let tables = links.tables();
        for index in 0..blocks.len() {
            let successors = links.successors(index, &tables);
            for edge in &successors {
                if let Destination::Block(next) = edge.to
                    && blocks[next].predecessors.last() != Some(&index)
                {
                    blocks[next].predecessors.push(index);
                }
            }
            blocks[index].successors = successors;
        }
        Self { name: function.name(), blocks }
    }
}

impl<I> BasicBlock<'_, I> {
    fn empty() -> Self {
        Self { labels: Vec::new(), instructions: Vec::new(), successors: Vec::new(), predecessors: Vec::new() }
    }
}

/// How a block ends. With no flow, it runs into a label or the end of the body.
#[derive(Default)]
struct Ending<'a> {
    flow: Option<Flow>,
    guard: Option<&'a Guard>,
    /// The label or the list that a jump names.
    target: Option<usize>,
}

/// What is needed to join the blocks. Labels and lists go by the [`place`] of their declaration.
#[derive(Default)]
struct Links<'a> {
    endings: Vec<Ending<'a>>,
    labels: FxHashMap<usize, usize>,
    lists: FxHashMap<usize, Vec<usize>>,
}

type Tables = FxHashMap<usize, Vec<Destination>>;

impl<'a> Links<'a> {
    fn note_list(&mut self, list: &TargetList, cx: &Context<'_>) {
        let labels = list.targets.iter().flat_map(|(prefix, count)| {
            body::expand(prefix, *count).map_while(|name| cx.lookup(&name).map(|symbol| place(symbol.name)))
        });
        self.lists.insert(place(&list.label), labels.collect());
    }

    fn note_instruction(&mut self, guard: Option<&'a Guard>, view: &View<'_>, cx: &Context<'_>) {
        let flow = view.mnemonic().form().flow();
        if matches!(flow, Flow::Next | Flow::Call) {
            return;
        }
        let symbols = view
            .clone()
            .operands()
            .flat_map(|operand| operand.values())
            .filter_map(|value| cx.lookup(value.as_name()?));
        let mut targets = symbols.filter(|symbol| matches!(symbol.kind, SymbolKind::Label | SymbolKind::BranchTargets));
        self.endings.push(Ending { flow: Some(flow), guard, target: targets.next().map(|symbol| place(symbol.name)) });
    }

    fn destination(&self, label: &usize) -> Option<Destination> {
        self.labels.get(label).copied().map(Destination::Block)
    }

    /// Where each list leads, without repeats. It is worked out once, however many branches share the list.
    fn tables(&self) -> Tables {
        let table = |labels: &[usize]| {
            let mut seen = FxHashSet::default();
            labels.iter().filter_map(|label| self.destination(label)).filter(|&to| seen.insert(to)).collect()
        };
        self.lists.iter().map(|(&list, labels)| (list, table(labels))).collect()
    }

    fn successors(&self, block: usize, tables: &Tables) -> Vec<Edge> {
        let Ending { flow, guard, target } = self.endings[block];
        let direct = match flow {
            Some(Flow::Return) => Some(Destination::Return),
            Some(Flow::Exit) => Some(Destination::Exit),
            _ => target.and_then(|label| self.destination(&label)),
        };
        let (destinations, kind) = match target.and_then(|list| tables.get(&list)) {
            Some(table) => (table.as_slice(), EdgeKind::Indirect),
            None => (direct.as_slice(), EdgeKind::Direct),
        };
        let mut edges: Vec<_> = destinations.iter().map(|&to| Edge { to, kind, guard: guard.cloned() }).collect();
        if flow.is_none() || guard.is_some() {
            let to = if block + 1 < self.endings.len() { Destination::Block(block + 1) } else { Destination::Return };
            edges.push(Edge { to, kind: EdgeKind::FallThrough, guard: guard.map(|guard| !guard.clone()) });
        }
        edges
    }
}
