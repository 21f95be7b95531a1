//! Counts of what each function's text holds. They say nothing of how often it runs.

mod output;

use std::collections::BTreeMap;

use ptx_core::form::{Facts, View};
use ptx_core::tree::{
    Block, FunctionHeader, FunctionKind, Initializer, Name, ScalarType, StateSpace, Statement, Storage, Variable,
};
use ptx_core::{InstructionSet, Module};
use rustc_hash::{FxHashMap, FxHashSet};

use super::names::place;
use crate::check::{Context, Detail, Origin, Outline, Report, Symbol, body};

/// The counts for a module. It prints as tables.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Each kernel and device function that has a body, in order.
    pub functions: Vec<FunctionStats>,
}

/// The counts for one function, without the functions that it calls.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FunctionStats {
    /// Its name.
    pub name: Name,
    /// Whether it is a kernel.
    pub kind: FunctionKind,
    /// How many instructions have each opcode.
    pub instructions: BTreeMap<&'static str, u64>,
    /// How many virtual registers of each type it declares. A vector counts as its elements.
    pub registers: BTreeMap<ScalarType, u64>,
    /// What it has and does in each state space. `None` stands for generic addresses.
    pub memory: BTreeMap<Option<StateSpace>, MemoryStats>,
}

/// The counts for one function in one state space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MemoryStats {
    /// The size, without padding, of its variables and parameters, and of the module's variables
    /// that it names. The `.param` variables that hold the arguments of its calls are left out.
    pub bytes: u64,
    /// How many addresses of its instructions are read. An atomic operation also counts as a store.
    pub loads: u64,
    /// How many are written.
    pub stores: u64,
}

/// Counts the instructions, registers and memory of each function in `module`.
pub fn stats<I: InstructionSet>(module: &Module<I>) -> Stats {
    let outline = Outline::new(module, Report::default());
    let bodies = outline.bodies.iter();
    let functions = bodies.filter_map(|body| Some(FunctionStats::of(body.header?, body.block, outline.context(body))));
    Stats { functions: functions.collect() }
}

impl FunctionStats {
    fn of<'a, I: InstructionSet>(header: &'a FunctionHeader, block: &'a Block<I>, cx: Context<'a>) -> Self {
        let mut stats = Self {
            name: header.name.clone(),
            kind: header.kind,
            instructions: BTreeMap::new(),
            registers: BTreeMap::new(),
            memory: BTreeMap::new(),
        };
        for parameter in header.signature.results.iter().chain(&header.signature.parameters) {
            stats.declare(&parameter.storage, &parameter.variable);
        }
        let mut counted = FxHashSet::default();
        // Reading the descriptors is slow, so it is done once for all the instructions of a kind.
        let mut kinds: FxHashMap<Facts, (View<'_>, u64)> = FxHashMap::default();
        body::walk(Some(header), block, cx, |statement, cx| match &statement.node {
            Statement::Declaration(declaration) if declaration.storage.space != StateSpace::Param => {
                declaration.variables.iter().for_each(|variable| stats.declare(&declaration.storage, variable));
            }
            Statement::Instruction(instruction) => {
                let view = instruction.view();
                kinds.entry(view.facts()).or_insert_with(|| (view.clone(), 0)).1 += 1;
                for operand in view.operands() {
                    operand.for_each_name(&mut |name| {
                        if let Some(Symbol { origin: Origin::Module, name, detail, .. }) = cx.lookup(name)
                            && let Detail::Variable(_, storage, variable) = detail
                            && counted.insert(place(name))
                        {
                            stats.declare(storage, variable);
                        }
                    });
                }
            }
            _ => {}
        });
        kinds.into_values().for_each(|(view, count)| stats.count(view, count));
        stats
    }

    fn declare(&mut self, storage: &Storage, variable: &Variable) {
        let elements = elements(variable).saturating_mul(storage.vector.unwrap_or(1).into());
        let (total, each) = match storage.space {
            StateSpace::Reg => (self.registers.entry(storage.ty).or_default(), 1),
            space => {
                (&mut self.memory.entry(Some(space)).or_default().bytes, storage.ty.bits().unwrap_or(0).div_ceil(8))
            }
        };
        *total = total.saturating_add(elements.saturating_mul(each.into()));
    }

    fn count(&mut self, view: View<'_>, count: u64) {
        *self.instructions.entry(view.mnemonic().opcode()).or_default() += count;
        for access in view.memory_accesses() {
            let memory = self.memory.entry(access.space).or_default();
            memory.loads += count * u64::from(access.loads);
            memory.stores += count * u64::from(access.stores);
        }
    }
}

/// An array without a size takes it from its initialiser, and is else counted as empty.
fn elements(variable: &Variable) -> u64 {
    let listed = match &variable.initializer {
        Some(Initializer::List(elements)) => elements.len(),
        Some(Initializer::Bytes(bytes)) => bytes.len(),
        _ => 0,
    };
    let sizes = variable.dimensions.iter().map(|size| size.unwrap_or(listed as u64));
    sizes.fold(variable.count.unwrap_or(1).into(), u64::saturating_mul)
}
