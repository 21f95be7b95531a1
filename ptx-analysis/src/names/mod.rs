//! The results of name resolution, as users see them: by number in [`Globals`] and [`Body`], and by
//! reference into the tree in [`Names`].

mod binding;
mod body;
mod globals;
mod ids;
pub(crate) mod locals;
mod rewrite;
mod summary;

use std::fmt;
use std::sync::{Arc, OnceLock};

use ptx_core::internal::quoted;
use ptx_core::tree::{Guarded, Name, StateSpace, Statement};
use ptx_core::visit::Visit;
use ptx_core::{InstructionSet, Module, Spanned};
use rustc_hash::{FxHashMap, FxHashSet};

pub use binding::{Binding, Occurrence};
pub use body::Body;
pub use globals::Globals;
pub use ids::{FunctionId, InstructionId, LabelId, RegisterId, VariableId};
use locals::Locals;
pub use rewrite::{remove_instructions, replace_instructions};

use crate::resolve::{ModuleScope, address};

/// The registers that an instruction uses, each once, in the order in which it names them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Registers<'a> {
    /// Those that it reads: its guard, its sources, special registers, those in addresses, and the
    /// function's `.reg` results if it returns.
    pub reads: Vec<Binding<'a>>,
    /// Those that it writes, in whole or in part, if its guard lets it run.
    pub writes: Vec<Binding<'a>>,
}

/// What each name in a module stands for, looked up by a reference into the tree.
///
/// [`Body`] gives the same by number, and is quicker.
#[derive(Clone)]
pub struct Names<'a> {
    tree: &'a dyn Tree,
    scope: Arc<ModuleScope<'a>>,
    bodies: Vec<Locals<'a>>,
    /// Sorted by address.
    runs: Vec<Run>,
    /// By address, each name's body, if it has one, and the index of its reference.
    references: OnceLock<FxHashMap<usize, (Option<u32>, u32)>>,
    /// The addresses of all names in the tree, also of those that stand for nothing, such as selectors.
    all_names: OnceLock<FxHashSet<usize>>,
}

/// Instructions with no other statement between them, which therefore are evenly spaced in memory.
#[derive(Clone, Copy)]
struct Run {
    address: usize,
    body: u32,
    first: u32,
    length: u32,
}

/// A module of any instruction set.
trait Tree: Sync {
    fn name_addresses(&self) -> FxHashSet<usize>;
}

impl<I: InstructionSet> Tree for Module<I> {
    fn name_addresses(&self) -> FxHashSet<usize> {
        struct Addresses(FxHashSet<usize>);

        impl<'a, I: InstructionSet> Visit<'a, I> for Addresses {
            fn visit_name(&mut self, name: &'a Name) {
                self.0.insert(address(name));
            }
        }

        let mut addresses = Addresses(self.target_names().map(address).collect());
        addresses.visit_module(self);
        addresses.0
    }
}

impl<'a> Names<'a> {
    /// Resolves every name in `module`.
    pub fn of<I: InstructionSet>(module: &'a Module<I>) -> Self {
        let Globals { scope, sites, .. } = Globals::of(module);
        let mut runs: Vec<Run> = Vec::new();
        let resolve = |(body, site)| {
            let (mut next_address, mut count) = (0, 0);
            Locals::new(Arc::clone(&scope), site, |instruction| {
                let address = address(instruction.node);
                match runs.last_mut() {
                    Some(run) if address == next_address => run.length += 1,
                    _ => runs.push(Run { address, body, first: count, length: 1 }),
                }
                (next_address, count) = (address + size_of::<Spanned<Statement<I>>>(), count + 1);
            })
        };
        let bodies = (0..).zip(&sites).map(resolve).collect();
        runs.sort_by_key(|run| run.address);
        Self { tree: module, scope, bodies, runs, references: OnceLock::new(), all_names: OnceLock::new() }
    }

    /// What `name` stands for, be it a use or a declaration; nothing if it is undeclared.
    ///
    /// # Panics
    /// If `name` is a copy, and not borrowed from the module: only its place tells its scope.
    #[track_caller]
    pub fn resolve(&self, name: &Name) -> Option<Binding<'a>> {
        let Some(&(body, index)) = self.references.get_or_init(|| self.index()).get(&address(name)) else {
            let is_in_tree = self.all_names.get_or_init(|| self.tree.name_addresses()).contains(&address(name));
            assert!(is_in_tree, "the name {} is not borrowed from the module that was resolved", quoted(name));
            return None;
        };
        match body.map(|body| &self.bodies[body as usize]) {
            Some(body) => body.resolve(&body.scope.names.references[index as usize]),
            None => globals::resolve(&self.scope, self.scope.names.references[index as usize].symbol, name),
        }
    }

    fn index(&self) -> FxHashMap<usize, (Option<u32>, u32)> {
        let bodies = (0..).zip(&self.bodies).map(|(number, body)| (Some(number), &body.scope.names));
        let places = bodies.chain([(None, &self.scope.names)]).flat_map(|(body, names)| {
            (0..).zip(&names.references).map(move |(index, reference)| (address(reference.name), (body, index)))
        });
        places.collect()
    }

    /// The registers that `instruction` reads and writes.
    ///
    /// # Panics
    /// If `instruction` is a copy, and not borrowed from the module: only its place tells its scope.
    #[track_caller]
    pub fn registers<I: InstructionSet>(&self, instruction: &Guarded<I>) -> Registers<'a> {
        match self.find(address(instruction), size_of::<Spanned<Statement<I>>>()) {
            Some((body, id)) => Registers::of(body, id),
            None => panic!("{} is not borrowed from the module that was resolved", quoted(instruction.to_string())),
        }
    }

    fn find(&self, address: usize, spacing: usize) -> Option<(&Locals<'a>, InstructionId)> {
        let run = self.runs[self.runs.partition_point(|run| run.address <= address).checked_sub(1)?];
        let index = u32::try_from((address - run.address) / spacing).ok().filter(|&index| index < run.length)?;
        Some((&self.bodies[run.body as usize], InstructionId(run.first + index)))
    }
}

impl fmt::Debug for Names<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Names").finish_non_exhaustive()
    }
}

impl<'a> Registers<'a> {
    fn of(body: &Locals<'a>, instruction: InstructionId) -> Self {
        let (mut reads, mut writes) = (Vec::new(), Vec::new());
        for (reference, access) in body.references(instruction).iter().zip(body.accesses(instruction)) {
            let Some(binding) = body.resolve(reference).filter(|binding| binding.space == Some(StateSpace::Reg)) else {
                continue;
            };
            if access.reads {
                reads.push(binding);
            }
            if access.writes {
                writes.push(binding);
            }
        }
        reads.extend(body.implicit_reads(instruction).iter().map(|&register| body.register(register)));
        remove_repeats(&mut reads);
        remove_repeats(&mut writes);
        Self { reads, writes }
    }
}

fn remove_repeats(bindings: &mut Vec<Binding<'_>>) {
    // Most lists are short and have no repeats, which is quicker to see without a set.
    if bindings.len() > 8 || (1..bindings.len()).any(|index| bindings[..index].contains(&bindings[index])) {
        let mut seen = FxHashSet::default();
        bindings.retain(|binding| seen.insert((binding.name.as_ptr(), binding.index)));
    }
}
