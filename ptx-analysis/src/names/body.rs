//! One function with its names resolved and numbered.

use std::sync::Arc;

use ptx_core::internal::quoted;
use ptx_core::tree::{Block, Function, FunctionHeader, Guarded, Name, Statement};
use ptx_core::{InstructionSet, Spanned};
use rustc_hash::FxHashSet;

use super::locals::{Access, Locals};
use super::{Binding, FunctionId, InstructionId, LabelId, Occurrence, RegisterId};
use crate::resolve::{Declared, ModuleScope, Origin, Site, Symbol, SymbolId, TargetEntry};

/// One function with its names resolved, and its instructions, registers and labels numbered.
///
/// [`Globals::bodies`](super::Globals::bodies) gives those of a module.
#[derive(Clone, Debug)]
pub struct Body<'a, I> {
    pub(crate) locals: Locals<'a>,
    pub(crate) header: Option<&'a FunctionHeader>,
    pub(crate) block: &'a Block<I>,
    pub(crate) item: u32,
    declared: u32,
    instructions: Vec<Spanned<&'a Guarded<I>>>,
}

impl<'a, I: InstructionSet> Body<'a, I> {
    /// Resolves `function` without its module, whose variables and functions then count as undeclared.
    ///
    /// That is all that control flow and data flow need, and it leaves the rest of the module free to change.
    pub fn of(function: &'a Function<I>) -> Self {
        let block = function.body.as_deref().unwrap_or(const { &Block { statements: Vec::new() } });
        Self::new(Arc::default(), &Site { header: Some(&function.header), block, item: 0, declared: 0 })
    }

    pub(super) fn new(module: Arc<ModuleScope<'a>>, site: &Site<'a, I>) -> Self {
        let mut instructions = Vec::with_capacity(site.block.statements.len());
        let locals = Locals::new(module, site, |instruction| instructions.push(instruction));
        let Site { header, block, item, declared } = *site;
        Self { locals, header, block, item, declared, instructions }
    }
}

impl<'a, I> Body<'a, I> {
    /// The function's header; nothing if a recovering parse could not read it.
    pub fn header(&self) -> Option<&'a FunctionHeader> {
        self.header
    }

    /// The function's number; nothing without its module or its header, and for a second definition.
    pub fn function(&self) -> Option<FunctionId> {
        let module = &self.locals.module;
        let symbol = module.symbols().get(module.find(self.header?.name.as_bytes(), self.declared)?)?;
        let is_defined_here =
            symbol.is_function() && module.functions[symbol.number as usize].definition == Some(self.item);
        is_defined_here.then_some(FunctionId(symbol.number))
    }

    /// Whether every statement was parsed. If not, the analyses do not know all that the function does.
    pub fn is_complete(&self) -> bool {
        !self.locals.scope.has_unparsed
    }

    /// The numbers of its instructions, in order.
    pub fn instructions(&self) -> impl ExactSizeIterator<Item = InstructionId> + DoubleEndedIterator + Clone + use<I> {
        (0..self.instructions.len() as u32).map(InstructionId)
    }

    /// The instruction with this number, and its span.
    #[inline]
    pub fn instruction(&self, instruction: InstructionId) -> Spanned<&'a Guarded<I>> {
        self.instructions[instruction].clone()
    }

    /// The instruction that follows this one in the text.
    pub fn next(&self, instruction: InstructionId) -> Option<InstructionId> {
        self.existing(instruction.0 + 1)
    }

    fn existing(&self, index: u32) -> Option<InstructionId> {
        ((index as usize) < self.instructions.len()).then_some(InstructionId(index))
    }

    /// The numbers of its registers, in order.
    pub fn registers(&self) -> impl ExactSizeIterator<Item = RegisterId> + Clone + use<I> {
        (0..self.locals.carry().0).map(RegisterId)
    }

    /// The name, the type and the declaration of a register.
    pub fn register(&self, register: RegisterId) -> Binding<'a> {
        self.locals.register(register)
    }

    /// The numbers of its labels, in order.
    pub fn labels(&self) -> impl ExactSizeIterator<Item = LabelId> + Clone + use<I> {
        (0..self.locals.scope.labels.len() as u32).map(LabelId)
    }

    /// The name and the declaration of a label.
    pub fn label(&self, label: LabelId) -> Binding<'a> {
        self.declared_binding(self.locals.scope.labels[label].0)
    }

    /// The instruction that a label stands before; nothing if it is at the end of the body.
    pub fn label_target(&self, label: LabelId) -> Option<InstructionId> {
        self.existing(self.locals.scope.labels[label].1)
    }

    /// Its own variables and parameters in memory, in the order of their numbers.
    pub fn variables(&self) -> impl ExactSizeIterator<Item = Binding<'a>> {
        self.locals.scope.variables.iter().map(|&id| self.declared_binding(id))
    }

    /// Its input parameters, in registers or in memory.
    pub fn parameters(&self) -> impl Iterator<Item = Binding<'a>> {
        self.declared_where(|symbol| matches!(symbol.origin, Origin::Input | Origin::KernelInput))
    }

    /// Its return parameters, in registers or in memory.
    pub fn results(&self) -> impl Iterator<Item = Binding<'a>> {
        self.declared_where(|symbol| symbol.origin == Origin::Result)
    }

    fn declared_where(&self, test: impl Fn(&Symbol<'a>) -> bool) -> impl Iterator<Item = Binding<'a>> {
        let symbols = (0..).zip(&self.locals.scope.names.symbols);
        symbols.filter(move |(_, symbol)| test(symbol)).map(|(index, _)| self.declared_binding(SymbolId::local(index)))
    }

    fn declared_binding(&self, id: SymbolId) -> Binding<'a> {
        self.locals.binding(id, None).expect("it is declared")
    }

    /// What `name` stands for in an instruction; nothing if it is undeclared. A copy of the name will do.
    ///
    /// # Panics
    /// If the instruction has no such name.
    #[track_caller]
    pub fn resolve(&self, instruction: InstructionId, name: &Name) -> Option<Binding<'a>> {
        match self.locals.references(instruction).iter().find(|reference| reference.name == name) {
            Some(reference) => self.locals.resolve(reference),
            None => panic!("instruction {} does not name {}", instruction.0, quoted(name)),
        }
    }

    /// What each declared name in an instruction stands for, from its guard on.
    pub fn bindings(&self, instruction: InstructionId) -> impl Iterator<Item = Binding<'a>> {
        self.locals.references(instruction).iter().filter_map(|reference| self.locals.resolve(reference))
    }

    /// The labels or the functions of a `.branchtargets` or `.calltargets` list of this function, in
    /// order and with its ranges spelled out. An undeclared name gives `None`.
    ///
    /// # Panics
    /// If `list` is no list of this function.
    #[track_caller]
    pub fn targets(&self, list: &Binding<'_>) -> impl Iterator<Item = Option<Binding<'a>>> + use<'a, '_, I> {
        let Locals { scope, module, .. } = &self.locals;
        let own = list.number.and_then(|number| scope.lists.get(number as usize));
        let own = own.filter(|own| matches!(list.declaration, Declared::Targets(list) if std::ptr::eq(list, own.list)));
        let own = own.expect("it is a list of this function");
        own.entries.iter().flat_map(move |entry| {
            let members = scope.members(entry, module).iter().map(|&id| self.locals.binding(id, None));
            members.chain(matches!(entry, TargetEntry::Range { stop: Some(_), .. }).then_some(None))
        })
    }

    /// The function's registers that an instruction reads, once for each time that it names them:
    /// its guard, its sources and those in its addresses. A return reads the `.reg` results.
    #[inline]
    pub fn reads(&self, instruction: InstructionId) -> impl Iterator<Item = RegisterId> {
        self.accessed(instruction, |access| access.reads).chain(self.locals.implicit_reads(instruction).iter().copied())
    }

    /// Those that it may write, in whole or in part.
    #[inline]
    pub fn writes(&self, instruction: InstructionId) -> impl Iterator<Item = RegisterId> {
        self.accessed(instruction, |access| access.writes)
    }

    /// Those whose old value it always replaces: it has no guard, and writes more than one element.
    #[inline]
    pub fn overwrites(&self, instruction: InstructionId) -> impl Iterator<Item = RegisterId> {
        self.accessed(instruction, |access| access.overwrites)
    }

    #[inline]
    fn accessed(&self, instruction: InstructionId, test: impl Fn(&Access) -> bool) -> impl Iterator<Item = RegisterId> {
        self.locals.accesses(instruction).iter().copied().filter(test).filter_map(Access::register)
    }

    /// Every name that the function declares or uses, in order. Its own name, and those of the
    /// functions that it declares, are among [`Globals::occurrences`](super::Globals::occurrences).
    pub fn occurrences(&self) -> impl Iterator<Item = Occurrence<'a>> {
        let names = &self.locals.scope.names;
        let signature = self.header.into_iter().map(|header| &header.signature);
        let parameters = signature.flat_map(|signature| signature.results.iter().chain(&signature.parameters));
        let in_header = names.at(0).iter().zip(parameters.map(|parameter| parameter.span));
        let in_body = (1..)
            .zip(self.block.walk())
            .flat_map(|(position, statement)| names.at(position).iter().map(|reference| (reference, statement.span)));
        in_header
            .chain(in_body)
            .map(|(reference, span)| Occurrence::new(reference, self.locals.resolve(reference), span))
    }

    /// Whether a range in a list of targets, such as `L<4>`, stands for this label or function.
    /// Such a use has no [`Occurrence`], and a rename would break it.
    pub fn is_in_target_range(&self, binding: &Binding<'_>) -> bool {
        let Locals { scope, module, .. } = &self.locals;
        let mut ranges = scope.lists.iter().flat_map(|targets| targets.list.targets.iter().zip(&targets.entries));
        ranges.any(|((prefix, count), entry)| {
            let number = binding.name.strip_prefix(prefix.as_str()).and_then(|digits| digits.parse::<usize>().ok());
            let member = number.filter(|_| count.is_some()).and_then(|number| scope.members(entry, module).get(number));
            member.is_some_and(|&id| self.declared_binding(id) == *binding)
        })
    }

    /// What a statement at this byte offset of the source could name, innermost first. A range is one binding.
    pub fn in_scope(&self, offset: u32) -> Vec<Binding<'a>> {
        let module = &self.locals.module;
        let before = (1..).zip(self.block.walk()).take_while(|(_, statement)| statement.span.start < offset);
        // The last statement that starts before the offset, and the blocks that are open there.
        let (mut position, mut open) = (0, FxHashSet::from_iter([0]));
        for (at, statement) in before {
            position = at;
            if matches!(statement.node, Statement::Block(_)) && offset < statement.span.end {
                open.insert(at);
            }
        }
        let locals = self.declared_where(|symbol| open.contains(&symbol.block) && symbol.position <= position);
        let mut found: Vec<_> = locals.collect();
        found.reverse();
        let globals =
            module.names.symbols.iter().filter(|symbol| symbol.position <= self.item && symbol.span.start < offset);
        found.extend(globals.chain(module.predefined.registers()).map(|symbol| Binding::new(symbol, None, module)));
        let mut seen = FxHashSet::default();
        let count = |binding: &Binding<'_>| binding.declaration.variable().and_then(|(_, variable)| variable.count);
        found.retain(|binding| seen.insert((binding.name, count(binding))));
        found
    }
}
