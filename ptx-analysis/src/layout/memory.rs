//! The shared and local memory of each function together with those that it calls.

use std::borrow::Borrow;

use ptx_core::InstructionSet;
use ptx_core::tree::StateSpace;

use super::{Layout, is_unsized, round_up};
use crate::calls::CallGraph;
use crate::names::{Binding, Body, FunctionId, Globals};
use crate::resolve::Usage;
use crate::shared_set::{Folds, SharedSet};

/// The shared and local memory that each function declares, together with all that it may call.
///
/// As in ptxas, shared memory also counts for a function whose address it takes, or finds in a table.
/// Functions of other modules add nothing. The optimiser may remove memory that is counted here,
/// and its spills and `alloca` take local memory that is not.
#[derive(Clone, Debug)]
pub struct Memory {
    calls: CallGraph,
    shared: Vec<Shared>,
    local: Vec<Option<u64>>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Shared {
    bytes: u64,
    has_dynamic: bool,
}

/// The variables of one function.
#[derive(Clone, Default)]
struct Own {
    /// The shared ones that it names, and those that it does not.
    used: Padded,
    unused: Padded,
    local: u64,
}

impl Memory {
    /// Resolves each body, and follows the calls.
    pub fn of<I: InstructionSet>(globals: &Globals<'_, I>) -> Self {
        Self::from_bodies(globals, globals.bodies())
    }

    /// The same, given all of [`Globals::bodies`].
    pub fn from_bodies<'a, I>(
        globals: &Globals<'a, I>,
        bodies: impl IntoIterator<Item = impl Borrow<Body<'a, I>>>,
    ) -> Self {
        let mut own = vec![Own::default(); globals.functions().len()];
        let bodies = bodies.into_iter().inspect(|body| {
            let body: &Body<'a, I> = (*body).borrow();
            body.function().into_iter().for_each(|function| own[function] = Own::of(body));
        });
        let calls = CallGraph::from_bodies(globals, bodies);
        let variables: Vec<_> = globals.variables().map(|variable| globals.variable(variable)).collect();
        Self { shared: shared_totals(&calls, &own, &variables), local: local_totals(&calls, &own), calls }
    }

    /// The call graph that it followed.
    pub fn calls(&self) -> &CallGraph {
        &self.calls
    }

    /// The static shared memory with its padding, as `ptxas -v` gives it for a kernel.
    pub fn shared_bytes(&self, function: FunctionId) -> u64 {
        self.shared[function].bytes
    }

    /// Whether it also names an `.extern .shared` array, whose size the launch gives.
    pub fn has_dynamic_shared(&self, function: FunctionId) -> bool {
        self.shared[function].has_dynamic
    }

    /// The `.local` variables of the deepest chain of calls; nothing if recursion leaves that unbounded.
    pub fn local_bytes(&self, function: FunctionId) -> Option<u64> {
        self.local[function]
    }
}

impl Own {
    fn of<I>(body: &Body<'_, I>) -> Self {
        let (scope, mut own) = (&body.locals.scope, Self::default());
        let mut is_used = vec![false; scope.names.symbols.len()];
        let uses = scope.names.references.iter().filter(|reference| reference.usage != Usage::Declaration);
        uses.filter_map(|reference| reference.symbol.as_local()).for_each(|symbol| is_used[symbol] = true);
        let mut local = Layout { size: 0, align: 1 };
        for (id, variable) in scope.variables.iter().zip(body.variables()) {
            if let Some(layout) = layout_in(StateSpace::Shared, &variable) {
                let group =
                    if id.as_local().is_some_and(|symbol| is_used[symbol]) { &mut own.used } else { &mut own.unused };
                *group = group.then(layout.into());
            } else if let Some(layout) = layout_in(StateSpace::Local, &variable) {
                local = Layout { size: layout.end_from(local.size), align: layout.align.max(local.align) };
            }
        }
        Self { local: round_up(local.size, local.align), ..own }
    }
}

fn layout_in(space: StateSpace, variable: &Binding<'_>) -> Option<Layout> {
    let (storage, variable) = variable.declaration.variable().filter(|(storage, _)| storage.space == space)?;
    Some(Layout::of_all(storage, variable))
}

fn local_totals(graph: &CallGraph, own: &[Own]) -> Vec<Option<u64>> {
    let (calls, mut totals) = (&graph.calls, Vec::<Option<u64>>::new());
    for (component, nodes) in calls.members.iter().enumerate() {
        let frames =
            graph.only_functions(nodes).into_iter().map(|function| own[function].local).fold(0, u64::saturating_add);
        let deepest =
            calls.successors(component).try_fold(0, |deepest: u64, callee| Some(deepest.max(totals[callee]?)));
        totals.push(
            deepest.filter(|_| frames == 0 || !calls.is_cycle(component)).map(|deepest| deepest.saturating_add(frames)),
        );
    }
    calls.of[..own.len()].iter().map(|&component| totals[component]).collect()
}

/// The shared variables of a function and of all that it reaches.
#[derive(Clone)]
struct Reached {
    /// The module's shared variables that have a linkage, and its other ones.
    linked: SharedSet,
    private: SharedSet,
    /// The functions that have shared variables of their own.
    callees: SharedSet,
    has_dynamic: bool,
}

impl Reached {
    fn absorb(&mut self, other: &Self) {
        self.linked.union_with(&other.linked);
        self.private.union_with(&other.private);
        self.callees.union_with(&other.callees);
        self.has_dynamic |= other.has_dynamic;
    }
}

fn shared_totals(calls: &CallGraph, own: &[Own], variables: &[Binding<'_>]) -> Vec<Shared> {
    let shared: Vec<_> = variables.iter().map(|variable| layout_in(StateSpace::Shared, variable)).collect();
    let is_dynamic = |index: usize| {
        let is_unsized = variables[index].declaration.variable().is_some_and(|(_, variable)| is_unsized(variable));
        shared[index].is_some() && is_unsized
    };
    // Dynamic memory follows the static, which is padded for it in every kernel of the module.
    let dynamic = (0..shared.len()).filter(|&index| is_dynamic(index)).filter_map(|index| shared[index]);
    let dynamic_align = dynamic.map(|layout| layout.align.max(16)).max().unwrap_or(1);

    let (no_variables, no_callees) = (SharedSet::new(shared.len()), SharedSet::new(own.len()));
    let nothing =
        Reached { linked: no_variables.clone(), private: no_variables, callees: no_callees, has_dynamic: false };
    let mut reached: Vec<Reached> = Vec::new();
    let mut totals = vec![Shared::default(); own.len()];
    let mut module_folds = Folds::new(|index: usize| shared[index].map(Padded::from).unwrap_or_default(), Padded::then);
    let mut used_folds = Folds::new(|function: usize| own[function].used, Padded::then);
    let mut unused_folds = Folds::new(|function: usize| own[function].unused, Padded::then);
    for (component, nodes) in calls.uses.members.iter().enumerate() {
        let (functions, mut all) = (calls.only_functions(nodes), nothing.clone());
        calls.uses.successors(component).for_each(|callee| all.absorb(&reached[callee]));
        for &function in &functions {
            for index in calls.variables(function).iter().map(|variable| variable.index()) {
                match (shared[index], variables[index].declaration.linkage()) {
                    _ if is_dynamic(index) => all.has_dynamic = true,
                    (Some(_), Some(_)) => all.linked.insert(index),
                    (Some(_), None) => all.private.insert(index),
                    (None, _) => {}
                }
            }
            if (own[function].used, own[function].unused) != Default::default() {
                all.callees.insert(function.index());
            }
        }
        for &function in &functions {
            let mut callees = all.callees.clone();
            callees.remove(function.index()..function.index() + 1);
            // This is the order in which ptxas places them.
            let groups = [
                module_folds.of(&all.linked),
                own[function].used,
                module_folds.of(&all.private),
                used_folds.of(&callees),
                own[function].unused,
                unused_folds.of(&callees),
            ];
            let bytes = round_up(groups.into_iter().fold(0, |offset, group| group.end_from(offset)), dynamic_align);
            totals[function] = Shared { bytes, has_dynamic: all.has_dynamic };
        }
        reached.push(all);
    }
    totals
}

/// Variables that follow each other, each aligned. Whatever their number, they end at
/// `round_up(offset + before, align) + after`, so the sum for a set can be built from those of its parts.
#[derive(Clone, Copy, PartialEq)]
struct Padded {
    before: u64,
    align: u64,
    after: u64,
}

impl Default for Padded {
    fn default() -> Self {
        Self { before: 0, align: 1, after: 0 }
    }
}

impl From<Layout> for Padded {
    fn from(Layout { size, align }: Layout) -> Self {
        Self { before: 0, align, after: size }
    }
}

impl Padded {
    fn end_from(self, offset: u64) -> u64 {
        round_up(offset.saturating_add(self.before), self.align).saturating_add(self.after)
    }

    /// Alignments are powers of two, so the larger of the two decides.
    fn then(self, next: Self) -> Self {
        if next.align <= self.align {
            return Self { after: next.end_from(self.after), ..self };
        }
        let between = round_up(self.after.saturating_add(next.before), self.align);
        Self { before: self.before.saturating_add(between), ..next }
    }
}
