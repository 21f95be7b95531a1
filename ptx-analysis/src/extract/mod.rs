//! Cutting some kernels out of a module.

mod debug;

use ptx_core::internal::{closest, code, quoted};
use ptx_core::tree::{Function, Item, Statement};
use ptx_core::{Diagnostic, InstructionSet, Module, Span, Spanned};
use rustc_hash::FxHashMap;

use crate::calls::CallGraph;
use crate::names::{Body, FunctionId, Globals};
use crate::resolve::{Declared, Reference, RunId, SymbolId, SymbolKind, TargetEntry, Usage};

/// What [`extract`] gives.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Extraction<I> {
    /// The kernels and what they need, in their old order and with their old spans.
    pub module: Module<I>,
    /// The debug information that was dropped because it would dangle, such as `.debug_info`.
    pub dropped: Vec<String>,
}

/// A module with just these kernels or device functions, and what they need: the header, and the
/// functions, variables and aliases that they name at any depth.
///
/// If one of them makes an indirect call with no list of targets, every function whose address is
/// taken stays too, and so do the variables that hold such addresses.
///
/// # Errors
/// If the module does not define one of the names, or if text that could not be parsed may be needed.
pub fn extract<I: InstructionSet>(
    module: &Module<I>,
    kernels: impl IntoIterator<Item = impl AsRef<str>>,
) -> Result<Extraction<I>, Diagnostic> {
    if let Some(item) = module.items.iter().find(|item| matches!(item.node, Item::Unparsed(_) | Item::Body(_))) {
        return Err(unreadable(item.span));
    }
    let globals = Globals::of(module);
    let mut needs = Needs::new(&globals);
    for name in kernels {
        let function = globals.get(name.as_ref()).and_then(|binding| binding.function());
        let function = function.filter(|&function| globals.definition(function).is_some());
        needs.add(Global::Function(function.ok_or_else(|| unknown(name.as_ref(), &globals))?.index()));
    }
    needs.close()?;
    let mut extracted: Module<I> = std::iter::empty().collect();
    (0..).zip(&module.items).for_each(|(position, item)| needs.copy(position, item, &mut extracted.items));
    let dropped = debug::drop_dangling(module, &mut extracted);
    Ok(Extraction { module: extracted, dropped })
}

fn unreadable(span: Span) -> Diagnostic {
    Diagnostic::new(span, "cannot tell what the kernels need, because some text could not be parsed")
        .with_code(code::INVALID_REQUEST)
}

fn unknown<I>(name: &str, globals: &Globals<'_, I>) -> Diagnostic {
    let defined = globals.functions().filter(|&function| globals.definition(function).is_some());
    // Comparing two names takes the product of their lengths.
    let names = defined.map(|function| globals.function(function).name).filter(|name| name.len() <= 256);
    let help = closest(name, names).map(|other| format!("did you mean {}?", quoted(other)));
    Diagnostic::new(Span::default(), format!("the module defines no kernel {}", quoted(name)))
        .with_code(code::INVALID_REQUEST)
        .with_optional_help(help)
}

/// A function or a variable of the module, by its number.
#[derive(Clone, Copy)]
enum Global {
    Function(usize),
    Variable(usize),
}

struct Needs<'g, 'a, I> {
    globals: &'g Globals<'a, I>,
    functions: Vec<bool>,
    variables: Vec<bool>,
    /// Those whose own needs have yet to be added.
    pending: Vec<Global>,
    /// For each variable, what its initial value names.
    initial: Vec<Vec<SymbolId>>,
    /// How many members of each run of functions have been added.
    runs: FxHashMap<RunId, usize>,
    has_address_taken: bool,
}

impl<'g, 'a, I: InstructionSet> Needs<'g, 'a, I> {
    fn new(globals: &'g Globals<'a, I>) -> Self {
        let (functions, variables) = (vec![false; globals.functions().len()], vec![false; globals.variables().len()]);
        let (initial, runs) = (vec![Vec::new(); variables.len()], FxHashMap::default());
        let mut needs =
            Self { globals, functions, variables, pending: Vec::new(), initial, runs, has_address_taken: false };
        for (position, _) in
            (0..).zip(&globals.module.items).filter(|(_, item)| matches!(item.node, Item::Declaration(_)))
        {
            // Each variable's name is followed by those of its initial value.
            for references in globals.scope.names.at(position).chunk_by(|_, next| next.usage != Usage::Declaration) {
                if let Some(Global::Variable(variable)) = needs.global(references[0].symbol) {
                    needs.initial[variable].extend(references[1..].iter().map(|reference| reference.symbol));
                }
            }
        }
        needs
    }

    fn global(&self, id: SymbolId) -> Option<Global> {
        let symbol = self.globals.scope.symbols().get(Some(id).filter(|id| id.as_local().is_none())?)?;
        match symbol.declaration {
            Declared::Function(_) => Some(Global::Function(symbol.number as usize)),
            Declared::Variable(..) => Some(Global::Variable(symbol.number as usize)),
            _ => None,
        }
    }

    fn add(&mut self, global: Global) {
        let is_needed = match global {
            Global::Function(number) => &mut self.functions[number],
            Global::Variable(number) => &mut self.variables[number],
        };
        if !std::mem::replace(is_needed, true) {
            self.pending.push(global);
        }
    }

    fn add_symbol(&mut self, id: SymbolId) {
        self.global(id).into_iter().for_each(|global| self.add(global));
    }

    fn has(&self, reference: &Reference<'_>) -> bool {
        self.global(reference.symbol).is_some_and(|global| match global {
            Global::Function(number) => self.functions[number],
            Global::Variable(number) => self.variables[number],
        })
    }

    /// Adds all that is needed in turn.
    fn close(&mut self) -> Result<(), Diagnostic> {
        while let Some(global) = self.pending.pop() {
            match global {
                Global::Variable(number) => self.initial[number].clone().into_iter().for_each(|id| self.add_symbol(id)),
                Global::Function(number) => {
                    let entry = self.globals.scope.functions[number];
                    entry.aliasee.into_iter().for_each(|aliasee| self.add(Global::Function(aliasee as usize)));
                    let body = entry.definition.and_then(|item| self.globals.body_of_item(item as usize));
                    body.into_iter().try_for_each(|body| self.add_body(&body))?;
                }
            }
        }
        Ok(())
    }

    fn add_body(&mut self, body: &Body<'a, I>) -> Result<(), Diagnostic> {
        if let Some(statement) = body.block.walk().find(|statement| matches!(statement.node, Statement::Unparsed(_))) {
            return Err(unreadable(statement.span));
        }
        let (scope, module) = (&body.locals.scope, &body.locals.module);
        scope.names.references.iter().for_each(|reference| self.add_symbol(reference.symbol));
        for entry in scope.lists.iter().flat_map(|list| &list.entries) {
            if let TargetEntry::Range { run: run @ RunId::Functions(_), length, .. } = *entry {
                let added = self.runs.entry(run).or_default();
                let first = std::mem::replace(added, (*added).max(length as usize));
                scope.members(entry, module).iter().skip(first).for_each(|&id| self.add_symbol(id));
            }
        }
        let has_prototype = scope.names.symbols.iter().any(|symbol| symbol.kind == SymbolKind::Prototype);
        if has_prototype && !std::mem::replace(&mut self.has_address_taken, true) {
            self.add_address_taken();
        }
        Ok(())
    }

    fn add_address_taken(&mut self) {
        let calls = CallGraph::of(self.globals);
        let is_taken = |function: usize| calls.is_address_taken(FunctionId::new(function));
        (0..self.functions.len())
            .filter(|&function| is_taken(function))
            .for_each(|function| self.add(Global::Function(function)));
        for variable in 0..self.variables.len() {
            let mut named = self.initial[variable].iter().filter_map(|&id| self.global(id));
            if named.any(|global| matches!(global, Global::Function(function) if is_taken(function))) {
                self.add(Global::Variable(variable));
            }
        }
    }

    /// Adds to `items` what is needed of one item.
    fn copy(&self, position: u32, item: &Spanned<Item<I>>, items: &mut Vec<Spanned<Item<I>>>) {
        let references = self.globals.scope.names.at(position);
        match &item.node {
            Item::Declaration(declaration) => {
                let declared = || references.iter().filter(|reference| reference.usage == Usage::Declaration);
                if declared().any(|reference| self.has(reference)) {
                    let (mut declaration, mut declared) = (declaration.clone(), declared());
                    declaration.variables.retain(|_| declared.next().is_some_and(|reference| self.has(reference)));
                    items.push(Spanned { node: Item::Declaration(declaration), span: item.span });
                }
            }
            // A function that its body declares belongs to the module, and may be needed without it.
            Item::Function(function) if !self.has(&references[0]) => {
                let headers = function.statements().filter_map(|statement| match &statement.node {
                    Statement::Function(header) => Some((header, statement.span)),
                    _ => None,
                });
                for (_, (header, span)) in
                    references[1..].iter().zip(headers).filter(|(reference, _)| self.has(reference))
                {
                    items.push(Spanned { node: Item::Function(Function::new((**header).clone(), None).into()), span });
                }
            }
            Item::Alias(_) if !self.has(&references[0]) => {}
            _ => items.push(item.clone()),
        }
    }
}
