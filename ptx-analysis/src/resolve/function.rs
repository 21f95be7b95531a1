//! The names of one function.
//!
//! A name must be declared before its use, except a label. A branch takes the label of its own block,
//! else the nearest enclosing one that is already defined, else the nearest later one.

use ptx_core::form::{OperandRef, View};
use ptx_core::tree::{
    Block, Declaration, FunctionHeader, FunctionKind, Guarded, Name, Operand, StateSpace, Statement, Version,
};
use ptx_core::{InstructionSet, Span, Spanned};
use rustc_hash::{FxHashMap, FxHashSet};

use super::scopes::Scopes;
use super::targets::{RangeCache, Targets};
use super::{
    Conflict, Declared, ModuleScope, Origin, Resolution, Site, Symbol, SymbolId, SymbolKind, Symbols, Usage,
    for_each_address,
};

/// What a function declares, and what each of its names stands for.
#[derive(Clone, Debug, Default)]
pub(crate) struct FunctionScope<'a> {
    pub names: Resolution<'a>,
    /// By number, its variables and parameters in memory.
    pub variables: Vec<SymbolId>,
    /// By number, each label and how many instructions come before it.
    pub labels: Vec<(SymbolId, u32)>,
    /// By number, its `.branchtargets` and `.calltargets` lists.
    pub lists: Vec<Targets<'a>>,
    /// The labels that the ranges in its lists stand for.
    pub runs: Vec<Vec<SymbolId>>,
    /// By the position of each inner block, that of the first statement after it.
    block_ends: FxHashMap<u32, u32>,
    /// Whether any of its statements could not be read.
    pub has_unparsed: bool,
}

impl FunctionScope<'_> {
    /// Whether the block at the position `block` holds the statement at `position`.
    pub fn encloses(&self, block: u32, position: u32) -> bool {
        block <= position && self.block_ends.get(&block).is_none_or(|&end| position < end)
    }
}

/// Resolves a body, and calls `visit` with each instruction and its position.
pub(crate) fn function<'a, I: InstructionSet>(
    module: &ModuleScope<'a>,
    site: &Site<'a, I>,
    mut visit: impl FnMut(Spanned<&'a Guarded<I>>, &View<'a>, u32),
) -> FunctionScope<'a> {
    let mut resolver = Resolver::new(module, site.declared, site.block.statements.len());
    // The parameters and the outermost block are one scope.
    site.header.into_iter().for_each(|header| resolver.parameters(header));
    resolver.open(site.block);
    let (mut statements, mut outer) = (site.block.statements.iter(), Vec::new());
    loop {
        let Some(statement) = statements.next() else {
            let Some(rest) = outer.pop() else { return resolver.scope };
            statements = rest;
            resolver.leave();
            continue;
        };
        resolver.scope.names.advance();
        match &statement.node {
            Statement::Instruction(node) => {
                let view = node.view();
                resolver.instruction(node.guard.as_ref().map(|guard| &guard.predicate), &view);
                visit(Spanned { node, span: statement.span }, &view, resolver.scope.names.position());
            }
            Statement::Block(inner) => {
                outer.push(std::mem::replace(&mut statements, inner.statements.iter()));
                resolver.visible.enter();
                resolver.labels.enter();
                resolver.open(inner);
            }
            Statement::Loc(_) => {}
            other => resolver.directive(other, statement.span),
        }
    }
}

pub(super) struct Resolver<'m, 'a> {
    pub module: &'m ModuleScope<'a>,
    pub scope: FunctionScope<'a>,
    /// All labels of the open blocks, whether they have been reached or not.
    pub labels: Scopes<'a>,
    pub ranges: RangeCache<'a>,
    /// The names that have been declared and are in scope.
    visible: Scopes<'a>,
    /// How many of the module's symbols have been declared.
    declared: u32,
    blocks: Vec<OpenBlock>,
    instructions: u32,
    in_kernel: bool,
    /// For each label, the last position at which an inner block named it before its definition.
    forward_uses: FxHashMap<u32, u32>,
    /// The start of a block, and a label of an outer block that it names.
    outward_uses: FxHashSet<(u32, u32)>,
}

struct OpenBlock {
    start: u32,
    /// The symbol of its first label that has not been reached.
    next_label: u32,
}

impl<'m, 'a> Resolver<'m, 'a> {
    fn new(module: &'m ModuleScope<'a>, declared: u32, statements: usize) -> Self {
        let mut scope = FunctionScope::default();
        scope.names.references.reserve(3 * statements);
        scope.names.starts.reserve(statements + 1);
        scope.names.advance();
        Self {
            module,
            scope,
            labels: Scopes::default(),
            ranges: RangeCache::default(),
            visible: Scopes::default(),
            declared,
            blocks: Vec::new(),
            instructions: 0,
            in_kernel: false,
            forward_uses: FxHashMap::default(),
            outward_uses: FxHashSet::default(),
        }
    }

    pub fn symbols(&self) -> Symbols<'_, 'a> {
        Symbols { module: self.module, locals: &self.scope.names.symbols }
    }

    fn parameters(&mut self, header: &'a FunctionHeader) {
        self.in_kernel = header.kind == FunctionKind::Kernel;
        let input = if self.in_kernel { Origin::KernelInput } else { Origin::Input };
        for (list, origin) in [(&header.signature.results, Origin::Result), (&header.signature.parameters, input)] {
            for parameter in list {
                self.declare(
                    parameter.name(),
                    Symbol::variable(Declared::Parameter(parameter), origin, parameter.span),
                );
            }
        }
    }

    /// Brings the labels of a block into scope.
    fn open<I>(&mut self, block: &'a Block<I>) {
        let names = &mut self.scope.names;
        self.blocks.push(OpenBlock { start: names.position(), next_label: names.symbols.len() as u32 });
        self.ranges.allow(block.statements.len());
        for statement in &block.statements {
            if let Statement::Label(name) = &statement.node {
                let label = Symbol::new(name.as_str(), SymbolKind::Label, Declared::Label(name), statement.span);
                self.labels.declare(names.add(Symbol { block: names.position(), ..label }), &label);
                self.ranges.forget(label.name);
            }
        }
    }

    fn block_start(&self) -> u32 {
        self.blocks.last().map_or(0, |block| block.start)
    }

    fn leave(&mut self) {
        self.visible.leave(|index| self.ranges.forget(self.scope.names.symbols[index as usize].name));
        self.labels.leave(|_| ());
        self.scope.block_ends.insert(self.block_start(), self.scope.names.position() + 1);
        self.blocks.pop();
    }

    fn directive<I>(&mut self, statement: &'a Statement<I>, span: Span) {
        match statement {
            Statement::Label(name) => self.label(name),
            Statement::Declaration(declaration) => self.declaration(declaration, span),
            Statement::BranchTargets(list) | Statement::CallTargets(list) => {
                let is_call = matches!(statement, Statement::CallTargets(_));
                let kind = if is_call { SymbolKind::CallTargets } else { SymbolKind::BranchTargets };
                let symbol = Symbol::new(list.label.as_str(), kind, Declared::Targets(list), span);
                self.declare(&list.label, Symbol { number: self.scope.lists.len() as u32, ..symbol });
                let targets = self.targets(list, is_call);
                self.scope.lists.push(targets);
            }
            Statement::CallPrototype(prototype) => {
                let name = &prototype.label;
                self.declare(
                    name,
                    Symbol::new(name.as_str(), SymbolKind::Prototype, Declared::Prototype(prototype), span),
                );
            }
            // The function belongs to the module, which has already recorded it.
            Statement::Function(header) => {
                let conflict = self.conflict(&Symbol::function(header, span));
                self.scope.names.note_conflict(&header.name, conflict);
                self.declared = self.declared.max(self.module.declared_with(&header.name));
                self.ranges.forget(header.name.as_str());
            }
            Statement::Unparsed(unparsed) => {
                self.scope.has_unparsed = true;
                self.scope.names.note_unreadable(unparsed);
            }
            _ => {}
        }
    }

    fn label(&mut self, name: &'a Name) {
        let block = self.blocks.last_mut().expect("the body is open");
        let index = block.next_label;
        block.next_label += 1;
        let label = &mut self.scope.names.symbols[index as usize];
        label.number = self.scope.labels.len() as u32;
        let earlier = self.visible.clash(label);
        self.visible.declare(index, label);
        self.scope.names.note_conflict(name, earlier.map(|earlier| Conflict::Redeclares(SymbolId(earlier))));
        self.scope.names.refer(name, SymbolId(index), Usage::Declaration);
        self.scope.labels.push((SymbolId(index), self.instructions));
    }

    fn declaration(&mut self, declaration: &'a Declaration, span: Span) {
        // Before parameter lists, a kernel declared its parameters in its body.
        let is_old = self.module.version.is_some_and(|version| version < Version::new(1, 4));
        let is_input = is_old && self.in_kernel && declaration.storage.space == StateSpace::Param;
        let origin = if is_input { Origin::KernelInput } else { Origin::Body };
        for variable in &declaration.variables {
            self.declare(&variable.name, Symbol::variable(Declared::Variable(declaration, variable), origin, span));
            variable
                .initializer
                .iter()
                .for_each(|value| for_each_address(value, &mut |name| _ = self.refer(name, Usage::Source)));
        }
    }

    /// Declares anything but a label. If the scope already has the name, it keeps its meaning.
    fn declare(&mut self, name: &'a Name, mut symbol: Symbol<'a>) {
        symbol.block = self.block_start();
        let conflict = self.conflict(&symbol);
        let FunctionScope { names, variables, .. } = &mut self.scope;
        names.note_conflict(name, conflict);
        if let Some(Conflict::Redeclares(earlier)) = conflict {
            return names.refer(name, earlier, Usage::Declaration);
        }
        if matches!(symbol.kind, SymbolKind::Variable | SymbolKind::Parameter) {
            symbol.number = variables.len() as u32;
            variables.push(SymbolId(names.symbols.len() as u32));
        }
        let index = names.add(symbol);
        names.refer(name, SymbolId(index), Usage::Declaration);
        self.visible.declare(index, &symbol);
        self.ranges.forget(symbol.name);
    }

    fn conflict(&self, symbol: &Symbol<'a>) -> Option<Conflict> {
        let earlier = self.visible.clash(symbol).map(|earlier| Conflict::Redeclares(SymbolId(earlier)));
        let hides_label = || self.hides_label(symbol).then_some(Conflict::HidesLabel);
        earlier.or_else(|| self.visible.overlap(symbol).map(Conflict::Overlaps)).or_else(hides_label)
    }

    /// Whether the current block has named a label of an outer block that `symbol` now hides.
    fn hides_label(&self, symbol: &Symbol<'a>) -> bool {
        let (name, start) = (symbol.name.as_bytes(), self.block_start());
        let is_named = |label: u32| {
            self.outward_uses.contains(&(start, label)) || self.forward_uses.get(&label).is_some_and(|&at| at > start)
        };
        start > 0
            && symbol.count.is_none()
            && self
                .visible
                .single(name)
                .or_else(|| self.labels.single(name))
                .is_some_and(|entry| is_named(entry.symbol))
    }

    fn instruction(&mut self, guard: Option<&'a Name>, view: &View<'a>) {
        self.instructions += 1;
        guard.into_iter().for_each(|name| _ = self.refer(name, Usage::Source));
        for (field, operand) in (0..).zip(&view.fields()[..view.mnemonic().form().operands.len()]) {
            match *operand {
                None => {}
                Some(OperandRef::Value(Operand::Name(name))) => _ = self.refer(name, Usage::Operand(field)),
                Some(OperandRef::Address(address)) => self.sources(&address.base),
                Some(other) => other.values().iter().for_each(|value| self.operand(value, field)),
            }
        }
    }

    fn operand(&mut self, operand: &'a Operand, field: u8) {
        match operand {
            Operand::Vector(elements) => elements.iter().for_each(|element| self.operand(element, field)),
            Operand::Selection(selection) => _ = self.refer(&selection.name, Usage::Part(field)),
            Operand::Element(_) | Operand::Offset(_) => self.sources(operand),
            _ => operand.for_each_name(&mut |name| _ = self.refer(name, Usage::Operand(field))),
        }
    }

    fn sources(&mut self, operand: &'a Operand) {
        operand.for_each_name(&mut |name| _ = self.refer(name, Usage::Source));
    }

    #[inline(always)]
    pub fn refer(&mut self, name: &'a Name, usage: Usage) -> SymbolId {
        let range = self.visible.nearest_range(name).map(|range| SymbolId(range.symbol));
        let symbol = range.unwrap_or_else(|| self.find(name.as_bytes()));
        self.scope.names.refer(name, symbol, usage);
        symbol
    }

    /// What `name` stands for at the current position.
    #[inline(never)]
    pub fn find(&mut self, name: &[u8]) -> SymbolId {
        let depth = self.visible.depth();
        let (label, is_defined) = match self.visible.find(name) {
            Some(entry)
                if entry.depth == depth
                    || self.scope.names.symbols[entry.symbol as usize].kind != SymbolKind::Label =>
            {
                return SymbolId(entry.symbol);
            }
            Some(defined) => (self.labels.single(name).filter(|own| own.depth == depth).unwrap_or(defined), true),
            None => match (self.module.find(name, self.declared), self.labels.single(name)) {
                (None, Some(later)) => (later, false),
                (global, _) => return global.unwrap_or(SymbolId::UNDECLARED),
            },
        };
        if label.depth < depth && is_defined {
            self.outward_uses.insert((self.block_start(), label.symbol));
        } else if label.depth < depth {
            self.forward_uses.insert(label.symbol, self.scope.names.position());
        }
        SymbolId(label.symbol)
    }
}
