//! Name resolution, and the registers that instructions read and write.

use std::fmt;
use std::hash::{Hash, Hasher};

use ptx_core::form::{OperandRef, View};
use ptx_core::tree::{Declaration, Guarded, Initializer, Item, Name, Operand, ScalarType, StateSpace, Statement};
use ptx_core::{InstructionSet, Module, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::check::scope::split;
use crate::check::{Context, Outline, Report, Symbol, SymbolKind, body};

/// Which occurrence of a name this is: names in a borrowed tree stay where they are.
pub(super) fn place(name: impl AsRef<[u8]>) -> usize {
    name.as_ref().as_ptr().addr()
}

/// What a name stands for. Two bindings are equal if they are the same register, variable, label or function.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Binding<'a> {
    /// The name as it is declared; for a member of a range such as `%r<8>`, the prefix.
    pub name: &'a str,
    /// Its number in the range.
    pub index: Option<u32>,
    /// What kind of thing it is.
    pub kind: SymbolKind,
    /// The state space of a register or a variable.
    pub space: Option<StateSpace>,
    /// The type of a register or a variable, or of its elements.
    pub ty: Option<ScalarType>,
    /// The 4 of `.v4`.
    pub vector: Option<u8>,
    /// The statement that declares it; empty for a special register.
    pub span: Span,
}

impl Binding<'_> {
    fn identity(&self) -> (usize, usize, Option<u32>) {
        (place(self.name), self.name.len(), self.index)
    }
}

impl PartialEq for Binding<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Binding<'_> {}

impl Hash for Binding<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl fmt::Display for Binding<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)?;
        self.index.iter().try_for_each(|index| write!(f, "{index}"))
    }
}

/// The registers that an instruction uses, each once, in the order in which it names them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Registers<'a> {
    /// Those that it reads: its guard, its sources, special registers, and those in addresses.
    pub reads: Vec<Binding<'a>>,
    /// Those that it writes, in whole or in part, if its guard lets it run.
    pub writes: Vec<Binding<'a>>,
}

/// What each name in a module stands for, by the scope rules of the checker.
#[derive(Clone, Debug, Default)]
pub struct Names<'a> {
    /// Each declaration, and whether it is a range.
    declarations: Vec<(Binding<'a>, bool)>,
    /// By [`place`], the declaration that a name refers to.
    occurrences: FxHashMap<usize, usize>,
}

impl<'a> Names<'a> {
    /// Resolves every name in `module`.
    pub fn of<I: InstructionSet>(module: &'a Module<I>) -> Self {
        let (mut names, outline) = (Self::default(), Outline::new(module, Report::default()));
        let cx = outline.final_context();
        for item in &module.items {
            match &item.node {
                Item::Declaration(declaration) => names.note_declaration(declaration, &cx),
                Item::Function(function) => names.note(function.name(), &cx),
                Item::Alias(alias) => [&alias.alias, &alias.aliasee].into_iter().for_each(|name| names.note(name, &cx)),
                _ => {}
            }
        }
        cx.declared_outside().for_each(|symbol| _ = names.intern(symbol));
        for body in &outline.bodies {
            let cx =
                body::walk(body.header, body.block, outline.context(body), |statement, cx| match &statement.node {
                    Statement::Instruction(instruction) => {
                        instruction.guard.iter().for_each(|guard| names.note(&guard.predicate, cx));
                        instruction
                            .operands()
                            .for_each(|operand| operand.for_each_name(&mut |name| names.note(name, cx)));
                    }
                    Statement::Declaration(declaration) => names.note_declaration(declaration, cx),
                    Statement::Function(header) => names.note(&header.name, cx),
                    Statement::BranchTargets(list) | Statement::CallTargets(list) => {
                        list.targets
                            .iter()
                            .filter(|(_, count)| count.is_none())
                            .for_each(|(name, _)| names.note(name, cx));
                    }
                    _ => {}
                });
            cx.declared().for_each(|symbol| _ = names.intern(symbol));
        }
        names
    }

    /// What `name` stands for; nothing if it is undeclared.
    ///
    /// `name` must be borrowed from the module, not cloned, since its place decides its meaning.
    /// It may be a use or a declaration.
    pub fn resolve(&self, name: &'a Name) -> Option<Binding<'a>> {
        let (binding, is_range) = self.declarations[*self.occurrences.get(&place(name))?];
        let is_member = is_range && binding.name.len() < name.as_bytes().len();
        Some(Binding { index: split(name.as_bytes()).1.filter(|_| is_member), ..binding })
    }

    /// The registers that `instruction`, which is borrowed from the module, reads and writes.
    pub fn registers<I: InstructionSet>(&self, instruction: &'a Guarded<I>) -> Registers<'a> {
        self.registers_of(instruction.guard.as_ref().map(|guard| &guard.predicate), &instruction.view())
    }

    fn registers_of(&self, guard: Option<&'a Name>, view: &View<'a>) -> Registers<'a> {
        let (mut reads, mut writes) = (Vec::from_iter(guard), Vec::new());
        let facts = view.facts();
        for (index, (_, operand)) in view.slots().enumerate() {
            let role = facts.role(index);
            for value in operand.map_or(&[][..], OperandRef::values) {
                let is_address =
                    matches!(operand, Some(OperandRef::Address(_))) || matches!(value, Operand::Element(_));
                value.for_each_name(&mut |name| {
                    reads.extend((is_address || role.reads()).then_some(name));
                    writes.extend((!is_address && role.writes()).then_some(name));
                });
            }
        }
        let [reads, writes] = [reads, writes].map(|names| {
            let mut seen = FxHashSet::default();
            let bindings = names.into_iter().filter_map(|name| self.resolve(name));
            let is_register = |binding: &Binding<'_>| binding.space == Some(StateSpace::Reg);
            bindings.filter(|binding| is_register(binding) && seen.insert(*binding)).collect()
        });
        Registers { reads, writes }
    }

    fn intern(&mut self, symbol: &Symbol<'a>) -> usize {
        *self.occurrences.entry(place(symbol.name)).or_insert_with(|| {
            let has_type = !matches!(symbol.space, StateSpace::Other(_));
            let binding = Binding {
                name: str::from_utf8(symbol.name).expect("names are ASCII"),
                index: None,
                kind: symbol.kind,
                space: has_type.then_some(symbol.space),
                ty: has_type.then_some(symbol.ty),
                vector: (symbol.vector > 0).then_some(symbol.vector),
                span: symbol.span,
            };
            self.declarations.push((binding, symbol.count.is_some()));
            self.declarations.len() - 1
        })
    }

    fn note(&mut self, name: &Name, cx: &Context<'a>) {
        if let Some(symbol) = cx.lookup(name) {
            let declaration = self.intern(symbol);
            self.occurrences.insert(place(name), declaration);
        }
    }

    fn note_declaration(&mut self, declaration: &Declaration, cx: &Context<'a>) {
        for variable in declaration.variables.iter().filter(|variable| variable.count.is_none()) {
            self.note(&variable.name, cx);
            let mut pending = Vec::from_iter(&variable.initializer);
            while let Some(value) = pending.pop() {
                match value {
                    Initializer::Address(address) => self.note(&address.name, cx),
                    Initializer::Masked(masked) => pending.push(&masked.value),
                    Initializer::List(values) => pending.extend(values.iter()),
                    _ => {}
                }
            }
        }
    }
}
