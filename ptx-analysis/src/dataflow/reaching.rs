//! Which writes a read may see.

use super::solve;
use crate::flow::ControlFlow;
use crate::graph::Graph;
use crate::names::{InstructionId, RegisterId};
use crate::shared_set::SharedSet;

/// For each register at each instruction, the writes whose value it may hold.
///
/// A write under a guard, or to one element of a vector, lets the earlier ones reach further.
#[derive(Clone, Debug)]
pub struct ReachingDefinitions<'a, I> {
    graph: &'a ControlFlow<'a, I>,
    /// By register and then in the order of the text. Each register starts with its value on entry.
    writes: Vec<Write>,
    /// Where each register's writes start, and where the last one's end.
    starts: Vec<usize>,
    /// For each block, the indices of the writes that reach its start.
    inputs: Vec<SharedSet>,
}

/// Where a register gets a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Definition {
    /// From the caller if it is a `.reg` parameter; any other register has no value yet.
    Entry,
    /// From this instruction.
    Instruction(InstructionId),
}

#[derive(Clone, Copy, Debug)]
struct Write {
    definition: Definition,
    overwrites: bool,
}

impl<'a, I> ReachingDefinitions<'a, I> {
    /// Follows every write through the graph.
    pub fn of(graph: &'a ControlFlow<'a, I>) -> Self {
        let (locals, count) = (&graph.body.locals, graph.blocks.len());
        let registers = locals.carry().index() + 1;
        let mut found = Vec::from_iter(
            (0..registers).map(|register| (register, Write { definition: Definition::Entry, overwrites: true })),
        );
        let mut blocks = vec![count; registers];
        for (index, block) in graph.blocks.iter().enumerate() {
            for id in block.ids() {
                locals.for_each_access(id, |access| {
                    if let Some(register) = access.register().filter(|_| access.writes) {
                        found.push((
                            register.index(),
                            Write { definition: Definition::Instruction(id), overwrites: access.overwrites },
                        ));
                        blocks.push(index);
                    }
                });
            }
        }
        let mut sorted: Vec<_> = found.into_iter().zip(blocks).collect();
        // An instruction that names a register twice defines it once.
        sorted.sort_by_key(|&((register, write), _)| (register, write.definition, !write.overwrites));
        sorted.dedup_by_key(|&mut ((register, write), _)| (register, write.definition));
        let starts: Vec<_> =
            (0..=registers).map(|first| sorted.partition_point(|&((register, _), _)| register < first)).collect();
        // The writes of each block. Those on entry go to one more node.
        let by_block =
            Graph::from_edges(count + 1, sorted.iter().enumerate().map(|(index, &(_, block))| (block, index)));

        let mut inputs = vec![SharedSet::new(sorted.len()); count];
        if let Some(entry) = inputs.first_mut() {
            by_block.successors(count).iter().for_each(|&write| entry.insert(write));
        }
        let edges = graph.graph();
        let mut order = edges.postorder(0..count);
        order.reverse();
        solve(&edges, &order, &mut inputs, |block, input| {
            let mut output = input.clone();
            let register = |write: usize| sorted[write].0.0;
            for own in by_block.successors(block).chunk_by(|&a, &b| register(a) == register(b)) {
                let last_whole = own.iter().rposition(|&write| sorted[write].0.1.overwrites);
                if let Some(last) = last_whole {
                    output.remove(starts[register(own[0])]..own[last]);
                    output.remove(own[own.len() - 1] + 1..starts[register(own[0]) + 1]);
                }
                own[last_whole.unwrap_or(0)..].iter().for_each(|&write| output.insert(write));
            }
            output
        });
        Self { graph, writes: sorted.into_iter().map(|((_, write), _)| write).collect(), starts, inputs }
    }

    /// The definitions whose value `register` may hold just before `instruction`, each once: those
    /// earlier in its block from the nearest on, and then the others in order. They are found as they are asked for.
    pub fn before(&self, instruction: InstructionId, register: RegisterId) -> impl Iterator<Item = Definition> {
        let block = self.graph.block_of(instruction);
        let first = self.graph.blocks[block].ids().next().unwrap_or(instruction);
        let (start, end) = (self.starts[register], self.starts[register.index() + 1]);
        let place = |id| {
            start + self.writes[start..end].partition_point(|write| write.definition < Definition::Instruction(id))
        };
        let own = place(first)..place(instruction);
        let earlier = self.inputs[block].within(start..own.start).chain(self.inputs[block].within(own.end..end));
        // The write that replaces the whole register is the last one that reaches.
        let mut is_hidden = false;
        let nearby = own.clone().rev().map(|write| (write, self.writes[write].overwrites));
        nearby.chain(earlier.map(|write| (write, false))).map_while(move |(write, overwrites)| {
            (!std::mem::replace(&mut is_hidden, overwrites)).then_some(self.writes[write].definition)
        })
    }

    /// The same for the carry flag.
    pub fn of_carry_before(&self, instruction: InstructionId) -> impl Iterator<Item = Definition> {
        self.before(instruction, self.graph.body.locals.carry())
    }
}
