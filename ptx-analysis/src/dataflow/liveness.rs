//! Which registers hold a value that may still be read.

use std::fmt;

use ptx_core::InstructionSet;

use super::solve;
use crate::flow::{ControlFlow, Destination};
use crate::names::{Body, InstructionId, RegisterId};
use crate::shared_set::SharedSet;

/// Where each register of a function, and the carry flag, holds a value that may still be read.
///
/// A write under a guard, or to one element of a vector, leaves the old value live. The `.reg` results
/// are live where the function returns. An instruction pasted without annotations is taken to read
/// all that it names, and to overwrite nothing.
#[derive(Clone, Debug)]
pub struct Liveness<'a, I> {
    graph: &'a ControlFlow<'a, I>,
    is_strong: bool,
    live_in: Vec<SharedSet>,
    live_out: Vec<SharedSet>,
    /// For each instruction, whether anything that it writes is live after it.
    is_used: Vec<bool>,
    peak: usize,
}

/// The registers that are live at one place. A copy is cheap.
#[derive(Clone)]
pub struct RegisterSet {
    set: SharedSet,
    carry: usize,
}

impl<'a, I: InstructionSet> Liveness<'a, I> {
    /// A register is live if some instruction may read its value.
    pub fn of(graph: &'a ControlFlow<'a, I>) -> Self {
        Self::new(graph, false)
    }

    /// Strong liveness, for which the reads of [dead](Self::is_dead) instructions do not count. So a
    /// whole chain or cycle of instructions that only feed each other is dead at once.
    pub fn strong(graph: &'a ControlFlow<'a, I>) -> Self {
        Self::new(graph, true)
    }

    fn new(graph: &'a ControlFlow<'a, I>, is_strong: bool) -> Self {
        let (body, count) = (&graph.body, graph.blocks.len());
        let carry = body.locals.carry().index();
        let empty = SharedSet::new(carry + 1);
        let mut results = empty.clone();
        body.locals.results.iter().for_each(|result| results.insert(result.index()));
        let returns =
            graph.blocks.iter().map(|block| block.successors.iter().any(|edge| edge.to == Destination::Return));
        let mut live_out: Vec<_> = returns.map(|returns| if returns { &results } else { &empty }.clone()).collect();
        let (mut live_in, mut is_used) = (vec![empty; count], vec![false; body.instructions().len()]);
        let (edges, mut scan, mut peak) = (graph.graph(), Scan::new(carry), 0);
        solve(&edges.reversed(), &edges.postorder(0..count), &mut live_out, |block, after| {
            scan.start(after);
            for id in graph.blocks[block].ids().rev() {
                peak = peak.max(scan.count);
                is_used[id] = scan.step(body, id, is_strong, after);
            }
            peak = peak.max(scan.count);
            live_in[block] = scan.finish(after);
            live_in[block].clone()
        });
        Self { graph, is_strong, live_in, live_out, is_used, peak }
    }

    /// What is live at the start of the block with this index.
    pub fn live_in(&self, block: usize) -> RegisterSet {
        self.wrap(self.live_in[block].clone())
    }

    /// What is live at its end.
    pub fn live_out(&self, block: usize) -> RegisterSet {
        self.wrap(self.live_out[block].clone())
    }

    /// Each instruction of a block from the last to the first, with what is live after it.
    pub fn backwards(&self, block: usize) -> impl Iterator<Item = (InstructionId, RegisterSet)> {
        let (locals, mut live) = (&self.graph.body.locals, self.live_out[block].clone());
        self.graph.blocks[block].ids().rev().map(move |id| {
            let after = self.wrap(live.clone());
            if !(self.is_strong && self.is_dead(id)) {
                locals.for_each_access(id, |access| {
                    let register = access.register().filter(|_| access.overwrites);
                    register.into_iter().for_each(|register| live.remove(register.index()..register.index() + 1));
                });
                locals.for_each_access(id, |access| {
                    access
                        .register()
                        .filter(|_| access.reads)
                        .into_iter()
                        .for_each(|register| live.insert(register.index()));
                });
            }
            (id, after)
        })
    }

    /// What is live after an instruction. It scans the instruction's block; for many, use [`backwards`](Self::backwards).
    pub fn live_after(&self, instruction: InstructionId) -> RegisterSet {
        let mut sets = self.backwards(self.graph.block_of(instruction));
        sets.find(|(id, _)| *id == instruction).expect("its block has it").1
    }

    /// Whether an instruction can be removed: it has no side effects, and nothing that it writes is live after it.
    ///
    /// None is dead in a function that is not [complete](Body::is_complete).
    pub fn is_dead(&self, instruction: InstructionId) -> bool {
        !self.is_used[instruction] && is_removable(&self.graph.body, instruction)
    }

    /// The most registers that are live at once. A vector counts as one, and the carry flag as none.
    pub fn peak(&self) -> usize {
        self.peak
    }

    fn wrap(&self, set: SharedSet) -> RegisterSet {
        RegisterSet { set, carry: self.graph.body.locals.carry().index() }
    }
}

fn is_removable<I: InstructionSet>(body: &Body<'_, I>, instruction: InstructionId) -> bool {
    body.is_complete() && !body.instruction(instruction).effects().without_carry().has_side_effects()
}

impl RegisterSet {
    /// Whether it has this register.
    pub fn contains(&self, register: RegisterId) -> bool {
        register.index() < self.carry && self.set.contains(register.index())
    }

    /// Whether the carry flag is live.
    pub fn has_carry(&self) -> bool {
        self.set.contains(self.carry)
    }

    /// How many registers it has.
    pub fn len(&self) -> usize {
        self.set.len() - usize::from(self.has_carry())
    }

    /// Whether it has no register.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Its registers, in the order of their numbers.
    pub fn iter(&self) -> impl Iterator<Item = RegisterId> {
        self.set.within(0..self.carry).map(RegisterId::new)
    }
}

impl fmt::Debug for RegisterSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).entries(self.has_carry().then_some("carry")).finish()
    }
}

/// A backward walk over one block. Most registers live and die inside a block, and never touch its sets.
struct Scan {
    /// For each register that the walk has met, whether it is live.
    states: Vec<Option<bool>>,
    /// Those registers, and whether each is live at the end of the block.
    met: Vec<(usize, bool)>,
    /// How many registers are live.
    count: usize,
    carry: usize,
}

impl Scan {
    fn new(carry: usize) -> Self {
        Self { states: vec![None; carry + 1], met: Vec::new(), count: 0, carry }
    }

    fn start(&mut self, after: &SharedSet) {
        self.count = after.len() - usize::from(after.contains(self.carry));
    }

    #[inline]
    fn is_live(&mut self, register: RegisterId, after: &SharedSet) -> bool {
        *self.states[register].get_or_insert_with(|| {
            let is_live = after.contains(register.index());
            self.met.push((register.index(), is_live));
            is_live
        })
    }

    #[inline]
    fn set(&mut self, register: RegisterId, is_live: bool, after: &SharedSet) {
        let was_live = self.is_live(register, after);
        self.states[register] = Some(is_live);
        if register.index() != self.carry {
            self.count = self.count + usize::from(is_live) - usize::from(was_live);
        }
    }

    /// Steps back over an instruction, and tells whether anything that it writes is live.
    #[inline]
    fn step<I: InstructionSet>(
        &mut self,
        body: &Body<'_, I>,
        id: InstructionId,
        is_strong: bool,
        after: &SharedSet,
    ) -> bool {
        let mut is_used = false;
        body.locals.for_each_access(id, |access| match access.register() {
            Some(register) if access.writes => {
                is_used |= self.is_live(register, after);
                if access.overwrites {
                    self.set(register, false, after);
                }
            }
            // What is not the function's own register may be read anywhere.
            _ => is_used |= access.writes,
        });
        if is_used || !is_strong || !is_removable(body, id) {
            body.locals.for_each_access(id, |access| {
                if let Some(register) = access.register().filter(|_| access.reads) {
                    self.set(register, true, after);
                }
            });
        }
        is_used
    }

    /// What is live at the start of the block.
    fn finish(&mut self, after: &SharedSet) -> SharedSet {
        let mut before = after.clone();
        for (register, was_live) in self.met.drain(..) {
            match (self.states[register].take(), was_live) {
                (Some(true), false) => before.insert(register),
                (Some(false), true) => before.remove(register..register + 1),
                _ => {}
            }
        }
        before
    }
}
