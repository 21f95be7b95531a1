//! The names of a module, which it gains one item at a time.

use ptx_core::release::Release;
use ptx_core::tree::{
    Alias, Block, Declaration, FunctionHeader, Item, MetadataValue, Module, Name, SectionEntry, Statement, Version,
};
use ptx_core::{InstructionSet, Span, Spanned};
use rustc_hash::FxHashMap;

use super::scopes::Scopes;
use super::special::Predefined;
use super::targets::FunctionRuns;
use super::{Conflict, Declared, Origin, Resolution, Symbol, SymbolId, Symbols, Usage, for_each_address};

/// The variables and functions that a module has declared so far.
#[derive(Clone, Debug, Default)]
pub(crate) struct ModuleScope<'a> {
    pub names: Resolution<'a>,
    /// By number, each variable's symbol: that of its definition, if it has one.
    pub variables: Vec<SymbolId>,
    /// By number.
    pub functions: Vec<FunctionEntry>,
    /// Each `.metadata_label`, with the first item that has it. These are in no scope.
    pub metadata_labels: FxHashMap<&'a [u8], u32>,
    pub predefined: &'static Predefined,
    pub(super) version: Option<Version>,
    pub(super) runs: FunctionRuns<'a>,
    scopes: Scopes<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct FunctionEntry {
    /// That of its definition, if it has one.
    pub symbol: SymbolId,
    /// The item that defines it.
    pub definition: Option<u32>,
    /// The number of the function that `.alias` makes it stand for.
    pub aliasee: Option<u32>,
}

/// A function's body, and its place in the module.
#[derive(Debug)]
pub(crate) struct Site<'a, I> {
    /// Nothing if it could not be read.
    pub header: Option<&'a FunctionHeader>,
    pub block: &'a Block<I>,
    pub item: u32,
    /// How many of the module's symbols are declared when the body starts.
    pub declared: u32,
}

impl<'a> ModuleScope<'a> {
    pub fn new(release: &'static Release) -> Self {
        Self { predefined: Predefined::of(release), ..Self::default() }
    }

    /// Resolves all of a module but its bodies, which it gives back.
    pub fn of<I: InstructionSet>(module: &'a Module<I>) -> (Self, Vec<Site<'a, I>>) {
        let mut scope = Self::new(I::SET.release());
        let sites = module.items.iter().filter_map(|item| scope.add(item)).collect();
        (scope, sites)
    }

    /// Resolves the next item, and gives back the body in it.
    pub fn add<I>(&mut self, item: &'a Spanned<Item<I>>) -> Option<Site<'a, I>> {
        self.names.advance();
        let position = self.names.position();
        match &item.node {
            Item::Version(version) => self.version = self.version.or(Some(*version)),
            Item::Declaration(declaration) => self.declaration(declaration, item.span),
            Item::Function(function) => {
                self.function(&function.header, function.header.span, function.body.is_some());
                return Some(self.body(Some(&function.header), function.body.as_ref()?));
            }
            Item::Body(block) => return Some(self.body(None, block)),
            Item::Alias(alias) => self.alias(alias),
            Item::Section(section) => {
                for entry in &section.entries {
                    if let SectionEntry::Symbol(_, name, _) = entry
                        && let Some(symbol) = self.find(name.as_bytes(), u32::MAX)
                    {
                        self.names.refer(name, symbol, Usage::Source);
                    }
                }
            }
            Item::MetadataSection(section) => {
                for value in section.elements.iter().flat_map(|element| &element.values) {
                    if let MetadataValue::Label(label) = value {
                        self.metadata_labels.entry(label.as_str().as_bytes()).or_insert(position);
                    }
                }
            }
            Item::Unparsed(unparsed) => self.names.note_unreadable(unparsed),
            _ => {}
        }
        None
    }

    pub fn symbols(&self) -> Symbols<'_, 'a> {
        Symbols { module: self, locals: &[] }
    }

    /// What `name` stood for when only `declared` of the module's symbols existed.
    pub fn find(&self, name: &[u8], declared: u32) -> Option<SymbolId> {
        let entry = self.scopes.find_among(name, declared);
        entry.map(|entry| SymbolId::global(entry.symbol)).or_else(|| self.predefined.find(name))
    }

    /// How many symbols exist once the function `name` is declared.
    pub(super) fn declared_with(&self, name: &Name) -> u32 {
        self.scopes
            .single(name.as_bytes())
            .filter(|entry| self.symbol(entry.symbol).is_function())
            .map_or(0, |entry| entry.symbol + 1)
    }

    /// The symbol that defines what `symbol` declares, or else `symbol` itself.
    pub fn definition<'s>(&'s self, symbol: &'s Symbol<'a>) -> &'s Symbol<'a> {
        let id = match symbol.declaration {
            Declared::Function(_) => self.functions[symbol.number as usize].symbol,
            Declared::Variable(..) if symbol.origin == Origin::Module => self.variables[symbol.number as usize],
            _ => return symbol,
        };
        self.symbols().get(id).unwrap_or(symbol)
    }

    fn symbol(&self, index: u32) -> &Symbol<'a> {
        &self.names.symbols[index as usize]
    }

    fn refer(&mut self, name: &'a Name) -> Option<&Symbol<'a>> {
        let symbol = self.find(name.as_bytes(), u32::MAX).unwrap_or(SymbolId::UNDECLARED);
        self.names.refer(name, symbol, Usage::Source);
        self.symbols().get(symbol)
    }

    /// Records the declaration `name`, and gives the earlier symbol of that name if there is one.
    fn redeclared(&mut self, name: &'a Name, symbol: &Symbol<'a>) -> Option<Symbol<'a>> {
        let predefined = || self.predefined.find(name.as_bytes()).filter(|_| symbol.count.is_none());
        let earlier = self.scopes.clash(symbol).map(SymbolId::global).or_else(predefined);
        let conflict =
            earlier.map(Conflict::Redeclares).or_else(|| self.scopes.overlap(symbol).map(Conflict::Overlaps));
        self.names.note_conflict(name, conflict);
        let next = SymbolId::global(self.names.symbols.len() as u32);
        self.names.refer(name, earlier.unwrap_or(next), Usage::Declaration);
        self.symbols().get(earlier?).copied()
    }

    fn declare(&mut self, symbol: Symbol<'a>) -> SymbolId {
        let index = self.names.add(symbol);
        self.scopes.declare(index, &symbol);
        SymbolId::global(index)
    }

    fn declaration(&mut self, declaration: &'a Declaration, span: Span) {
        for variable in &declaration.variables {
            let symbol = Symbol::variable(Declared::Variable(declaration, variable), Origin::Module, span);
            match self.redeclared(&variable.name, &symbol) {
                None => {
                    let id = self.declare(Symbol { number: self.variables.len() as u32, ..symbol });
                    self.variables.push(id);
                }
                Some(earlier @ Symbol { number, declaration: Declared::Variable(..), .. })
                    if earlier.is_extern()
                        && !symbol.is_extern()
                        && earlier.count.is_some() == symbol.count.is_some() =>
                {
                    self.variables[number as usize] = self.declare(Symbol { number, ..symbol });
                }
                Some(_) => {}
            }
            variable.initializer.iter().for_each(|value| for_each_address(value, &mut |name| _ = self.refer(name)));
        }
    }

    fn function(&mut self, header: &'a FunctionHeader, span: Span, has_body: bool) {
        let (symbol, definition) = (Symbol::function(header, span), has_body.then_some(self.names.position()));
        match self.redeclared(&header.name, &symbol) {
            None => {
                let symbol = self.declare(Symbol { number: self.functions.len() as u32, ..symbol });
                self.functions.push(FunctionEntry { symbol, definition, aliasee: None });
            }
            Some(earlier) if earlier.is_function() && has_body => {
                let entry = &mut self.functions[earlier.number as usize];
                if entry.definition.is_none() {
                    let symbol = SymbolId::global(self.names.add(Symbol { number: earlier.number, ..symbol }));
                    *entry = FunctionEntry { symbol, definition, ..*entry };
                }
            }
            Some(_) => {}
        }
    }

    fn alias(&mut self, Alias { alias, aliasee }: &'a Alias) {
        let numbers = [alias, aliasee]
            .map(|name| self.refer(name).filter(|symbol| symbol.is_function()).map(|symbol| symbol.number));
        if let [Some(alias), aliasee] = numbers {
            self.functions[alias as usize].aliasee = aliasee;
        }
    }

    /// Takes from a body what belongs to the module: the functions that it declares, and ranges of functions.
    fn body<I>(&mut self, header: Option<&'a FunctionHeader>, block: &'a Block<I>) -> Site<'a, I> {
        let site = Site { header, block, item: self.names.position(), declared: self.names.symbols.len() as u32 };
        for statement in block.walk() {
            match &statement.node {
                Statement::Function(header) => self.function(header, statement.span, false),
                Statement::CallTargets(list) => {
                    let Self { runs, scopes, names, .. } = self;
                    runs.add(list, |name| {
                        scopes
                            .find(name)
                            .map(|entry| (SymbolId::global(entry.symbol), &names.symbols[entry.symbol as usize]))
                    });
                }
                _ => {}
            }
        }
        site
    }
}
