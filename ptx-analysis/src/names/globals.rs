//! The functions and variables of a module.

use std::sync::Arc;

use ptx_core::tree::{Function, Item, Name, Statement};
use ptx_core::{InstructionSet, Module};

use super::binding::index_in;
use super::{Binding, Body, FunctionId, Occurrence, VariableId};
use crate::resolve::{ModuleScope, Reference, Site, SymbolId};

/// The functions and variables of a module, numbered. A [`Body`] is resolved only when it is asked for.
#[derive(Debug)]
pub struct Globals<'a, I> {
    pub(crate) module: &'a Module<I>,
    pub(crate) scope: Arc<ModuleScope<'a>>,
    pub(crate) sites: Vec<Site<'a, I>>,
}

impl<'a, I: InstructionSet> Globals<'a, I> {
    /// Resolves all of `module` but the bodies of its functions.
    pub fn of(module: &'a Module<I>) -> Self {
        let (scope, sites) = ModuleScope::of(module);
        Self { module, scope: Arc::new(scope), sites }
    }

    /// Resolves each body in turn, in the order of the text.
    pub fn bodies(&self) -> impl ExactSizeIterator<Item = Body<'a, I>> {
        self.sites.iter().map(|site| self.resolved(site))
    }

    /// Resolves the body of a function; nothing if the module only declares it. An alias has its aliasee's.
    pub fn body(&self, function: FunctionId) -> Option<Body<'a, I>> {
        self.body_of_item(self.defining_item(function)?)
    }

    /// Resolves the body that holds this byte offset of the source, in its header or its braces.
    pub fn body_at(&self, offset: u32) -> Option<Body<'a, I>> {
        let items = &self.module.items;
        let item = items.partition_point(|item| item.span.start <= offset).checked_sub(1)?;
        self.body_of_item(item).filter(|_| offset <= items[item].span.end)
    }

    pub(crate) fn body_of_item(&self, item: usize) -> Option<Body<'a, I>> {
        let index = self.sites.binary_search_by_key(&item, |site| site.item as usize).ok()?;
        Some(self.resolved(&self.sites[index]))
    }

    pub(crate) fn resolved(&self, site: &Site<'a, I>) -> Body<'a, I> {
        Body::new(Arc::clone(&self.scope), site)
    }
}

impl<'a, I> Globals<'a, I> {
    /// The module.
    pub fn module(&self) -> &'a Module<I> {
        self.module
    }

    /// The numbers of its kernels and device functions, defined or only declared.
    pub fn functions(&self) -> impl ExactSizeIterator<Item = FunctionId> + Clone + use<I> {
        (0..self.scope.functions.len() as u32).map(FunctionId)
    }

    /// The name and the header of a function.
    pub fn function(&self, function: FunctionId) -> Binding<'a> {
        self.declared(self.scope.functions[function].symbol)
    }

    /// The definition of a function, or of the one that it is an alias of.
    pub fn definition(&self, function: FunctionId) -> Option<&'a Function<I>> {
        match &self.module.items[self.defining_item(function)?].node {
            Item::Function(function) => Some(function),
            _ => None,
        }
    }

    fn defining_item(&self, function: FunctionId) -> Option<usize> {
        let entry = self.scope.functions[function];
        let item = entry.definition.or_else(|| self.scope.functions[entry.aliasee? as usize].definition)?;
        Some(item as usize)
    }

    /// The numbers of the variables at its top level.
    pub fn variables(&self) -> impl ExactSizeIterator<Item = VariableId> + Clone + use<I> {
        (0..self.scope.variables.len() as u32).map(VariableId)
    }

    /// The name, the type and the declaration of a variable at the top level.
    pub fn variable(&self, variable: VariableId) -> Binding<'a> {
        self.declared(self.scope.variables[variable])
    }

    fn declared(&self, id: SymbolId) -> Binding<'a> {
        Binding::new(self.scope.symbols().get(id).expect("it is declared"), None, &self.scope)
    }

    /// What a name stands for at the end of the module.
    pub fn get(&self, name: &str) -> Option<Binding<'a>> {
        let name: Name = name.parse().ok()?;
        resolve(&self.scope, self.scope.find(name.as_bytes(), u32::MAX)?, &name)
    }

    /// Every name outside the bodies and parameter lists that declares or uses a function or a
    /// variable, and the functions that bodies declare, in order.
    pub fn occurrences(&self) -> impl Iterator<Item = Occurrence<'a>> {
        (0..).zip(&self.module.items).flat_map(|(position, item)| {
            let (header, block) = match &item.node {
                Item::Function(function) => (Some(function.header.span), function.body.as_deref()),
                Item::Body(block) => (None, Some(block)),
                _ => (None, None),
            };
            let inner = block.into_iter().flat_map(|block| block.walk());
            let inner = inner.filter(|statement| matches!(statement.node, Statement::Function(_)));
            let spans =
                header.into_iter().chain(inner.map(|statement| statement.span)).chain(std::iter::repeat(item.span));
            self.scope.names.at(position).iter().zip(spans).map(
                |(reference @ &Reference { symbol, name, .. }, span)| {
                    Occurrence::new(reference, resolve(&self.scope, symbol, name), span)
                },
            )
        })
    }
}

/// The binding of a name outside any function.
pub(super) fn resolve<'a>(scope: &ModuleScope<'a>, id: SymbolId, name: &Name) -> Option<Binding<'a>> {
    let symbol = scope.symbols().get(id)?;
    Some(Binding::new(symbol, index_in(symbol, name), scope))
}
