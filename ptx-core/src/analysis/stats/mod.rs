//! Counts of what each function's text holds. They say nothing of how often it runs.

mod output;

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::form::{Facts, View};
use crate::tree::{Function, FunctionKind, Initializer, Name, ScalarType, StateSpace, Storage, Variable};
use crate::{InstructionSet, Module};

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

type Globals<'a> = FxHashMap<&'a Name, (&'a Storage, &'a Variable)>;

/// Counts the instructions, registers and memory of each function in `module`.
pub fn stats<I: InstructionSet>(module: &Module<I>) -> Stats {
    let variables = module.variables();
    let globals = variables.map(|(declaration, variable)| (&variable.name, (&declaration.storage, variable))).collect();
    let defined = module.functions().filter(|function| function.body.is_some());
    Stats { functions: defined.map(|function| FunctionStats::of(function, &globals)).collect() }
}

impl FunctionStats {
    fn of<I: InstructionSet>(function: &Function<I>, globals: &Globals<'_>) -> Self {
        let mut stats = Self {
            name: function.name().clone(),
            kind: function.header.kind,
            instructions: BTreeMap::new(),
            registers: BTreeMap::new(),
            memory: BTreeMap::new(),
        };
        // The names that stand for none of the module's variables, or for one that is counted.
        let mut settled = FxHashSet::default();
        for parameter in function.results().chain(function.parameters()) {
            settled.insert(parameter.name());
            stats.declare(&parameter.storage, &parameter.variable);
        }
        for (declaration, variable) in function.variables() {
            settled.extend(variable.count.is_none().then_some(&variable.name));
            if declaration.storage.space != StateSpace::Param {
                stats.declare(&declaration.storage, variable);
            }
        }
        // Reading the descriptors is slow, so it is done once for all the instructions of a kind.
        let mut kinds: FxHashMap<Facts, (View<'_>, u64)> = FxHashMap::default();
        for instruction in function.instructions() {
            let view = instruction.node.instruction.view();
            kinds.entry(view.facts()).or_insert_with(|| (view.clone(), 0)).1 += 1;
            for operand in view.operands() {
                operand.for_each_name(&mut |name| match globals.get(name) {
                    Some((storage, variable)) if settled.insert(name) => stats.declare(storage, variable),
                    _ => {}
                });
            }
        }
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
