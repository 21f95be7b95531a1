//! Which function may call which.

use std::borrow::Borrow;

use ptx_core::InstructionSet;
use ptx_core::form::Flow;
use ptx_core::tree::Item;
use rustc_hash::FxHashMap;

use crate::graph::{Components, Graph};
use crate::names::{Body, FunctionId, Globals, VariableId};
use crate::resolve::{Declared, Origin, RunId, Symbol, SymbolId, SymbolKind, TargetEntry, Usage};

/// The calls between the functions of a module.
///
/// A call through a `.calltargets` list may reach the functions of the list. Any other indirect call
/// may reach each device function whose address is taken. An alias calls the function that it stands for.
#[derive(Clone, Debug)]
pub struct CallGraph {
    /// The nodes are the functions, one that leads to all whose address is taken, the module's
    /// variables, and then sets of callees that many callers share.
    pub(crate) calls: Components,
    /// The same nodes, with further edges to each function and variable that a body or an initial value names.
    pub(crate) uses: Components,
    functions: Vec<Summary>,
}

#[derive(Clone, Debug, Default)]
struct Summary {
    variables: Vec<VariableId>,
    is_address_taken: bool,
    has_unknown_callee: bool,
}

impl CallGraph {
    /// Resolves each body, and reads its calls.
    pub fn of<I: InstructionSet>(globals: &Globals<'_, I>) -> Self {
        Self::from_bodies(globals, globals.bodies())
    }

    /// The same, given all of [`Globals::bodies`].
    pub fn from_bodies<'a, I>(
        globals: &Globals<'a, I>,
        bodies: impl IntoIterator<Item = impl Borrow<Body<'a, I>>>,
    ) -> Self {
        let count = globals.functions().len();
        let (functions, nodes) = (vec![Summary::default(); count], count + 1 + globals.variables().len());
        let mut builder =
            Builder { functions, calls: Vec::new(), named: Vec::new(), nodes, chains: FxHashMap::default() };
        builder.module(globals);
        bodies.into_iter().for_each(|body| builder.body(body.borrow()));
        let Builder { functions, mut calls, named, nodes, .. } = builder;
        calls.extend(
            (0..count).filter(|&function| functions[function].is_address_taken).map(|function| (count, function)),
        );
        let uses = Components::new(Graph::from_edges(nodes, calls.iter().chain(&named).copied()));
        Self { calls: Components::new(Graph::from_edges(nodes, calls.iter().copied())), uses, functions }
    }

    /// The functions that this one may call itself, in the order of their numbers.
    pub fn callees(&self, function: FunctionId) -> Vec<FunctionId> {
        self.only_functions(&self.calls.graph.search(function.index(), |node| node >= self.functions.len()))
    }

    /// The functions that may call this one themselves.
    pub fn callers(&self, function: FunctionId) -> Vec<FunctionId> {
        self.only_functions(&self.calls.reversed.search(function.index(), |node| node >= self.functions.len()))
    }

    /// For each function, whether it is one of `roots` or one of them may call it at any depth.
    pub fn reachable_from(&self, roots: impl IntoIterator<Item = FunctionId>) -> Vec<bool> {
        self.reached(&self.calls.graph, roots)
    }

    /// For each function, whether it is one of `targets` or may call one of them at any depth.
    pub fn reaching(&self, targets: impl IntoIterator<Item = FunctionId>) -> Vec<bool> {
        self.reached(&self.calls.reversed, targets)
    }

    fn reached(&self, graph: &Graph, roots: impl IntoIterator<Item = FunctionId>) -> Vec<bool> {
        let mut reached = graph.reached(roots.into_iter().map(FunctionId::index));
        reached.truncate(self.functions.len());
        reached
    }

    /// Whether it may call itself, directly or through others.
    pub fn is_recursive(&self, function: FunctionId) -> bool {
        self.calls.is_cycle(self.calls.of[function])
    }

    /// Whether it may also call a function that the module does not declare: it has an indirect call
    /// without a list, a call of an undeclared name, or a statement that could not be parsed.
    pub fn has_unknown_callee(&self, function: FunctionId) -> bool {
        self.functions[function].has_unknown_callee
    }

    /// Whether it is a device function whose address an instruction or an initial value takes.
    pub fn is_address_taken(&self, function: FunctionId) -> bool {
        self.functions[function].is_address_taken
    }

    /// The module's variables that its own body names, in the order of their numbers.
    pub fn variables(&self, function: FunctionId) -> &[VariableId] {
        &self.functions[function].variables
    }

    /// All functions, callees before their callers. Those that call each other make one group.
    pub fn bottom_up(&self) -> impl Iterator<Item = Vec<FunctionId>> {
        self.calls.members.iter().map(|nodes| self.only_functions(nodes)).filter(|functions| !functions.is_empty())
    }

    pub(crate) fn only_functions(&self, nodes: &[usize]) -> Vec<FunctionId> {
        nodes.iter().copied().filter(|&node| node < self.functions.len()).map(FunctionId::new).collect()
    }
}

struct Builder {
    functions: Vec<Summary>,
    calls: Vec<(usize, usize)>,
    named: Vec<(usize, usize)>,
    nodes: usize,
    /// For each run of functions, a node for each of its prefixes, which leads to its last member and to the prefix before.
    chains: FxHashMap<RunId, Vec<usize>>,
}

impl Builder {
    fn module<I>(&mut self, globals: &Globals<'_, I>) {
        let scope = &globals.scope;
        let aliases = scope.functions.iter().enumerate();
        self.calls.extend(aliases.filter_map(|(alias, entry)| Some((alias, entry.aliasee? as usize))));
        for (position, _) in
            (0..).zip(&globals.module.items).filter(|(_, item)| matches!(item.node, Item::Declaration(_)))
        {
            let mut variable = None;
            for reference in scope.names.at(position) {
                let symbol = scope.symbols().get(reference.symbol);
                if reference.usage == Usage::Declaration {
                    variable = symbol.and_then(|symbol| self.node(symbol));
                } else if let Some((variable, symbol)) = variable.zip(symbol) {
                    self.take_address(variable, symbol);
                }
            }
        }
    }

    /// The node of a function or a variable of the module.
    fn node(&self, symbol: &Symbol<'_>) -> Option<usize> {
        match (symbol.origin, symbol.declaration) {
            (_, Declared::Function(_)) => Some(symbol.number as usize),
            (Origin::Module, Declared::Variable(..)) => Some(self.functions.len() + 1 + symbol.number as usize),
            _ => None,
        }
    }

    /// A kernel whose address is taken is launched, and adds nothing to the function that names it.
    fn take_address(&mut self, from: usize, symbol: &Symbol<'_>) {
        self.named.extend(self.node(symbol).filter(|_| symbol.kind != SymbolKind::Kernel).map(|to| (from, to)));
        if symbol.kind == SymbolKind::Function {
            self.functions[symbol.number as usize].is_address_taken = true;
        }
    }

    fn body<I>(&mut self, body: &Body<'_, I>) {
        let Some(caller) = body.function().map(FunctionId::index) else { return };
        let (locals, symbols) = (&body.locals, body.locals.symbols());
        let mut is_call_or_list = vec![false; locals.scope.names.references.len()];
        locals.scope.lists.iter().for_each(|list| is_call_or_list[locals.scope.names.range(list.position)].fill(true));
        let mut is_list_used = vec![false; locals.scope.lists.len()];
        let mut is_unknown = !body.is_complete();
        for call in body.instructions().filter(|&id| locals.instructions[id].summary.flow == Flow::Call) {
            is_call_or_list[locals.range(call)].fill(true);
            let named = || locals.references(call).iter().filter_map(|reference| symbols.get(reference.symbol));
            match named().find(|symbol| symbol.is_function() || symbol.kind == SymbolKind::CallTargets) {
                Some(callee) if callee.is_function() => self.calls.push((caller, callee.number as usize)),
                Some(list) => is_list_used[list.number as usize] = true,
                None => {
                    is_unknown = true;
                    if named().any(|symbol| matches!(symbol.kind, SymbolKind::Prototype | SymbolKind::Variable)) {
                        self.calls.push((caller, self.functions.len()));
                    }
                }
            }
        }
        let lists = locals.scope.lists.iter().zip(is_list_used).filter(|&(_, is_used)| is_used);
        for entry in lists.flat_map(|(list, _)| &list.entries) {
            let function = |id: SymbolId| Some(symbols.get(id).filter(|symbol| symbol.is_function())?.number as usize);
            let (callee, is_whole) = match *entry {
                TargetEntry::One(id) => (function(id), function(id).is_some()),
                TargetEntry::Range { run, stop, .. } => {
                    (self.chain(run, locals.scope.members(entry, &locals.module), function), stop.is_none())
                }
            };
            self.calls.extend(callee.map(|callee| (caller, callee)));
            is_unknown |= !is_whole;
        }
        let mut variables = Vec::new();
        for (reference, is_call_or_list) in locals.scope.names.references.iter().zip(is_call_or_list) {
            match symbols.get(reference.symbol) {
                Some(&Symbol { origin: Origin::Module, declaration: Declared::Variable(..), number, .. }) => {
                    variables.push(VariableId(number))
                }
                Some(symbol) if !is_call_or_list => self.take_address(caller, symbol),
                _ => {}
            }
        }
        variables.sort_unstable();
        variables.dedup();
        self.named.extend(variables.iter().map(|variable| (caller, self.functions.len() + 1 + variable.index())));
        let summary = &mut self.functions[caller];
        (summary.variables, summary.has_unknown_callee) = (variables, is_unknown);
    }

    /// The node that leads to these first members of a run.
    fn chain(
        &mut self,
        run: RunId,
        members: &[SymbolId],
        function: impl Fn(SymbolId) -> Option<usize>,
    ) -> Option<usize> {
        let chain = self.chains.entry(run).or_default();
        for &member in members.iter().skip(chain.len()) {
            self.calls.extend(chain.last().copied().into_iter().chain(function(member)).map(|next| (self.nodes, next)));
            chain.push(self.nodes);
            self.nodes += 1;
        }
        chain[..members.len()].last().copied()
    }
}
