//! Counts of what each function's text holds. They say nothing of how often it runs.

mod output;

use std::collections::BTreeMap;

use ptx_core::form::{Facts, View};
use ptx_core::tree::{FunctionHeader, FunctionKind, Item, Name, ScalarType, StateSpace};
use ptx_core::{InstructionSet, Module};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::dataflow::Liveness;
use crate::flow::ControlFlow;
use crate::layout::{LaunchBounds, Layout, Memory, Parameters};
use crate::names::{Body, Globals};
use crate::resolve::{Origin, Symbol};

/// The counts for a module. It prints as tables.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Each kernel and device function that has a body, in order.
    pub functions: Vec<FunctionStats>,
}

/// The counts for one function. All but those of [`launch`](Self::launch) leave out the functions that it calls.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FunctionStats {
    /// Its name.
    pub name: Name,
    /// Whether it is a kernel.
    pub kind: FunctionKind,
    /// Whether all text that its counts depend on was parsed. If not, they leave out what that text does.
    pub is_complete: bool,
    /// How many instructions have each opcode. Those that the set does not know count as `(unknown)`.
    pub instructions: BTreeMap<&'static str, u64>,
    /// How many virtual registers of each type it declares. A vector counts as its elements.
    pub registers: BTreeMap<ScalarType, u64>,
    /// The most virtual registers that are live at once; see [`Liveness::peak`].
    pub peak_live_registers: u64,
    /// What it has and does in each state space. `None` stands for generic addresses.
    pub memory: BTreeMap<Option<StateSpace>, MemoryStats>,
    /// What a launch needs, if it is a kernel.
    pub launch: Option<LaunchStats>,
}

/// The counts for one function in one state space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MemoryStats {
    /// The size of its variables and parameters, and of the module's variables that it names, with
    /// the padding between them except in `.global`. The `.param` variables that hold the arguments
    /// of its calls are left out.
    pub bytes: u64,
    /// How many addresses of its instructions are read. An atomic operation also counts as a store.
    pub loads: u64,
    /// How many are written.
    pub stores: u64,
}

/// What a kernel needs at its launch, together with all that it may call.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LaunchStats {
    /// Its parameters, on the GPU that the module's `.target` names.
    pub parameters: Parameters,
    /// How many of them precede the first of an unknown type. The places of the others are not known.
    pub known_parameters: usize,
    /// What its directives allow.
    pub bounds: LaunchBounds,
    /// See [`Memory::shared_bytes`].
    pub shared_bytes: u64,
    /// See [`Memory::has_dynamic_shared`].
    pub has_dynamic_shared: bool,
    /// See [`Memory::local_bytes`].
    pub local_bytes: Option<u64>,
}

/// Counts the instructions, registers and memory of each function in `module`.
pub fn stats<I: InstructionSet>(module: &Module<I>) -> Stats {
    let (globals, gpu) = (Globals::of(module), module.target());
    let mut counted = Vec::new();
    let bodies = globals.bodies().map(ControlFlow::new).map(|graph| {
        let header = graph.body.header();
        counted.extend(header.map(|header| (FunctionStats::of(header, &graph), header, graph.body.function())));
        graph.body
    });
    let memory = Memory::from_bodies(&globals, bodies);
    let is_whole = module.unparsed().next().is_none();
    let items_are_whole = !module.items.iter().any(|item| matches!(item.node, Item::Unparsed(_)));
    let functions = counted.into_iter().map(|(mut stats, header, function)| {
        // A kernel's counts include those of its callees.
        stats.is_complete &= if header.kind == FunctionKind::Kernel { is_whole } else { items_are_whole };
        if let Some(function) = function.filter(|_| header.kind == FunctionKind::Kernel) {
            let parameters = gpu.map_or_else(|| Parameters::at(0, header), |gpu| Parameters::of(header, gpu));
            if parameters.size > 0 {
                stats.memory.entry(Some(StateSpace::Param)).or_default().bytes = parameters.size;
            }
            stats.launch = Some(LaunchStats {
                parameters,
                known_parameters: header.signature.parameters.iter().take_while(|each| each.unparsed.is_none()).count(),
                bounds: LaunchBounds::of(header),
                shared_bytes: memory.shared_bytes(function),
                has_dynamic_shared: memory.has_dynamic_shared(function),
                local_bytes: memory.local_bytes(function),
            });
        }
        stats
    });
    Stats { functions: functions.collect() }
}

impl FunctionStats {
    fn of<I: InstructionSet>(header: &FunctionHeader, graph: &ControlFlow<'_, I>) -> Self {
        let mut stats = Self {
            name: header.name.clone(),
            kind: header.kind,
            is_complete: graph.body.is_complete() && header.signature.unparsed().next().is_none(),
            instructions: BTreeMap::new(),
            registers: BTreeMap::new(),
            peak_live_registers: Liveness::of(graph).peak() as u64,
            memory: BTreeMap::new(),
            launch: None,
        };
        stats.count_variables(&graph.body);
        stats.count_instructions(&graph.body);
        let unknown = graph.blocks.iter().map(|block| block.unparsed.len() as u64).sum();
        stats.instructions.extend((unknown > 0).then_some(("(unknown)", unknown)));
        stats
    }

    fn count_variables<I>(&mut self, body: &Body<'_, I>) {
        let (names, module) = (&body.locals.scope.names, &body.locals.module);
        let is_argument = |symbol: &&Symbol<'_>| symbol.space == StateSpace::Param && symbol.origin == Origin::Body;
        let mut seen = FxHashSet::default();
        let named = names
            .references
            .iter()
            .map(|reference| reference.symbol)
            .filter(|id| id.as_local().is_none() && seen.insert(*id));
        let named = named.filter_map(|id| module.symbols().get(id)).map(|symbol| module.definition(symbol));
        for symbol in names.symbols.iter().filter(|symbol| !is_argument(symbol)).chain(named) {
            let Some((storage, variable)) = symbol.declaration.variable() else { continue };
            if storage.space == StateSpace::Reg {
                let total = self.registers.entry(storage.ty).or_default();
                *total = total
                    .saturating_add(u64::from(variable.count.unwrap_or(1)) * u64::from(storage.vector.unwrap_or(1)));
            } else {
                let (layout, bytes) =
                    (Layout::of_all(storage, variable), &mut self.memory.entry(Some(storage.space)).or_default().bytes);
                let is_packed = storage.space == StateSpace::Global || layout.size == 0;
                *bytes = if is_packed { bytes.saturating_add(layout.size) } else { layout.end_from(*bytes) };
            }
        }
    }

    fn count_instructions<I: InstructionSet>(&mut self, body: &Body<'_, I>) {
        // Reading the descriptors is slow, so it is done once for all the instructions of a kind.
        let mut kinds: FxHashMap<Facts, (View<'_>, u64)> = FxHashMap::default();
        for view in body.instructions().map(|id| body.instruction(id).node.view()) {
            kinds.entry(view.facts()).or_insert((view, 0)).1 += 1;
        }
        for (view, count) in kinds.into_values() {
            *self.instructions.entry(view.mnemonic().opcode()).or_default() += count;
            for access in view.memory_accesses() {
                let memory = self.memory.entry(access.space).or_default();
                memory.loads += count * u64::from(access.loads);
                memory.stores += count * u64::from(access.stores);
            }
        }
    }
}
