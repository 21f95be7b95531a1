//! Basic blocks and the edges between them, and the analyses of that graph.

mod dominators;
mod dot;
mod indirect;
mod loops;

use std::ops::Range;
use std::sync::LazyLock;

use ptx_core::form::Flow;
use ptx_core::tree::{Function, Guard, Guarded, Name, Statement, Unknown, Unparsed};
use ptx_core::{InstructionSet, Spanned};

pub use dominators::Dominators;
pub use dot::dot;
use indirect::IndirectTargets;
pub use loops::{Loop, Loops};

use crate::graph::Graph;
use crate::names::{Body, InstructionId, LabelId};
use crate::resolve::{Declared, Symbol, SymbolKind};

/// The control-flow graph of a function.
///
/// A call does not end a block. A branch to a label that does not exist has no edge. An instruction
/// that was not parsed stands in its block, and has no edges of its own.
///
/// An indirect branch has an edge to each block of its list. Where that would make more than 32
/// edges for each instruction, label and list entry of the function, the branches share empty
/// *dispatch blocks* instead, which lead on to the same targets.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ControlFlow<'a, I> {
    /// The function's name.
    pub name: &'a Name,
    /// The blocks in the order of the text, the entry first, and then any dispatch blocks. A declaration has none.
    pub blocks: Vec<BasicBlock<'a, I>>,
    /// The function's names and numbers.
    pub body: Body<'a, I>,
    /// By number, the block of each label.
    label_blocks: Vec<usize>,
}

/// Instructions that are entered only at the first, and left only after the last.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BasicBlock<'a, I> {
    /// The labels that stand before it.
    pub labels: Vec<&'a Name>,
    /// Its instructions, whatever braces they stand in.
    pub instructions: Vec<Spanned<&'a Guarded<I>>>,
    /// The statements in it that were not parsed and may be instructions, each with how many of `instructions` precede it.
    pub unparsed: Vec<(usize, &'a Unparsed)>,
    /// The ways out of it.
    pub successors: Vec<Edge>,
    /// The indices of the blocks that lead to it, each once, in order.
    pub predecessors: Vec<usize>,
    numbers: Range<u32>,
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
    /// Splits the body of `function` into blocks, and joins them. As [`Body::of`], it needs no module.
    pub fn of(function: &'a Function<I>) -> Self {
        let mut graph = Self::new(Body::of(function));
        if function.body.is_none() {
            graph.blocks.clear();
        }
        graph
    }
}

impl<'a, I> ControlFlow<'a, I> {
    /// The same for a body that is already resolved. One whose header could not be read is named `_`.
    pub fn new(body: Body<'a, I>) -> Self {
        static UNNAMED: LazyLock<Name> = LazyLock::new(|| Name::copied(b"_"));
        let name = body.header().map_or(&*UNNAMED, |header| &header.name);
        let mut graph = Self { name, blocks: Vec::new(), body, label_blocks: Vec::new() };
        graph.split();
        graph.join();
        graph
    }

    /// The index of the block that holds an instruction.
    pub fn block_of(&self, instruction: InstructionId) -> usize {
        self.blocks.partition_point(|block| block.numbers.end <= instruction.0)
    }

    /// The index of the block that a label stands before.
    pub fn block_of_label(&self, label: LabelId) -> usize {
        self.label_blocks[label]
    }

    /// The blocks that the entry can reach, each before its successors except along the edges that close a cycle.
    pub fn reverse_postorder(&self) -> Vec<usize> {
        let mut order = self.graph().postorder((0..self.blocks.len()).take(1));
        order.reverse();
        order
    }

    /// The edges between blocks.
    pub(crate) fn graph(&self) -> Graph {
        self.blocks.iter().map(BasicBlock::next_blocks).collect()
    }

    fn split(&mut self) {
        let locals = &self.body.locals;
        let (count, mut labels) = (locals.instructions.len() as u32, locals.scope.labels.iter().peekable());
        let mut start = 0;
        let mut gaps = Gap::all(&self.body).into_iter().peekable();
        while start < count || labels.peek().is_some() || gaps.peek().is_some() || self.blocks.is_empty() {
            let mut block = BasicBlock::empty(start);
            while let Some(&(label, _)) = labels.next_if(|&&(_, target)| {
                target == start && gaps.peek().is_none_or(|gap| gap.labels > self.label_blocks.len())
            }) {
                if let Some(Symbol { declaration: Declared::Label(name), .. }) = locals.symbols().get(label) {
                    block.labels.push(name);
                }
                self.label_blocks.push(self.blocks.len());
            }
            let limit = labels.peek().map_or(count, |&&(_, target)| target);
            let leaves =
                |&index: &u32| !matches!(locals.instructions[index as usize].summary.flow, Flow::Next | Flow::Call);
            let last = (start..limit).find(leaves);
            block.numbers.end = last.map_or(limit, |last| last + 1);
            let is_inside = |gap: &Gap<'_>| {
                gap.instructions <= last.unwrap_or(limit)
                    && (gap.labels <= self.label_blocks.len() || labels.len() == 0)
            };
            while let Some(gap) = gaps.next_if(is_inside) {
                block.unparsed.push((gap.instructions.saturating_sub(start) as usize, gap.text));
            }
            block.instructions = block.ids().map(|id| self.body.instruction(id)).collect();
            start = block.numbers.end;
            self.blocks.push(block);
        }
    }

    /// How a block ends, and the label or the list that its last instruction jumps to.
    fn ending(&self, block: usize) -> (Flow, Option<&Symbol<'a>>) {
        let locals = &self.body.locals;
        let Some(last) = self.blocks[block].ids().next_back() else { return (Flow::Next, None) };
        let flow = locals.instructions[last].summary.flow;
        let mut symbols = locals.references(last).iter().filter_map(|reference| locals.symbols().get(reference.symbol));
        let is_target = |symbol: &&Symbol<'_>| matches!(symbol.kind, SymbolKind::Label | SymbolKind::BranchTargets);
        (flow, if flow == Flow::Jump { symbols.find(is_target) } else { None })
    }

    fn join(&mut self) {
        let count = self.blocks.len();
        let IndirectTargets { lists, dispatch } = IndirectTargets::new(self);
        let indirect = |targets: &[usize], guard: Option<&Guard>| {
            let edge = |&to| Edge { to: Destination::Block(to), kind: EdgeKind::Indirect, guard: guard.cloned() };
            targets.iter().map(edge).collect()
        };
        for index in 0..count {
            let (flow, target) = self.ending(index);
            let leaves = !matches!(flow, Flow::Next | Flow::Call);
            let guard =
                self.blocks[index].instructions.last().and_then(|last| last.node.guard.as_ref()).filter(|_| leaves);
            let direct = |to| {
                let mut edges = Vec::with_capacity(1 + usize::from(guard.is_some()));
                edges.push(Edge { to, kind: EdgeKind::Direct, guard: guard.cloned() });
                edges
            };
            let mut edges = match (flow, target) {
                (Flow::Return, _) => direct(Destination::Return),
                (Flow::Exit, _) => direct(Destination::Exit),
                (_, Some(&Symbol { kind: SymbolKind::Label, number, .. })) => {
                    direct(Destination::Block(self.label_blocks[number as usize]))
                }
                (_, Some(list)) => indirect(&lists[list.number as usize], guard),
                (_, None) => Vec::new(),
            };
            if !leaves || guard.is_some() {
                let to = if index + 1 < count { Destination::Block(index + 1) } else { Destination::Return };
                edges.push(Edge { to, kind: EdgeKind::FallThrough, guard: guard.map(|guard| !guard.clone()) });
            }
            self.blocks[index].successors = edges;
        }
        let end = self.body.instructions().len() as u32;
        let block = |targets: &Vec<usize>| BasicBlock { successors: indirect(targets, None), ..BasicBlock::empty(end) };
        self.blocks.extend(dispatch.iter().map(block));
        for index in 0..self.blocks.len() {
            for edge in 0..self.blocks[index].successors.len() {
                if let Destination::Block(next) = self.blocks[index].successors[edge].to
                    && self.blocks[next].predecessors.last() != Some(&index)
                {
                    self.blocks[next].predecessors.push(index);
                }
            }
        }
    }
}

/// A statement that was not parsed, and how many instructions and labels precede it.
struct Gap<'a> {
    text: &'a Unparsed,
    instructions: u32,
    labels: usize,
}

impl<'a> Gap<'a> {
    /// Those that may be instructions.
    fn all<I>(body: &Body<'a, I>) -> Vec<Self> {
        let (mut gaps, mut instructions, mut labels) = (Vec::new(), 0, 0);
        for statement in body.block.walk().take_while(|_| !body.is_complete()) {
            match &statement.node {
                Statement::Instruction(_) => instructions += 1,
                Statement::Label(_) => labels += 1,
                Statement::Unparsed(text) if matches!(text.unknown, None | Some(Unknown::Instruction)) => {
                    gaps.push(Self { text, instructions, labels });
                }
                _ => {}
            }
        }
        gaps
    }
}

impl<I> BasicBlock<'_, I> {
    fn empty(at: u32) -> Self {
        let (labels, instructions) = (Vec::new(), Vec::new());
        Self {
            labels,
            instructions,
            unparsed: Vec::new(),
            successors: Vec::new(),
            predecessors: Vec::new(),
            numbers: at..at,
        }
    }

    /// The numbers of its instructions.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = InstructionId> + DoubleEndedIterator + Clone + use<I> {
        self.numbers.clone().map(InstructionId)
    }

    /// The indices of the blocks that its edges lead to.
    pub fn next_blocks(&self) -> impl Iterator<Item = usize> {
        self.successors.iter().filter_map(|edge| if let Destination::Block(next) = edge.to { Some(next) } else { None })
    }
}
