//! Name resolution: what each name stands for, by the scope rules of ptxas. It reports nothing.
//!
//! A [`ModuleScope`] takes a module's items one at a time. [`function`] then resolves a body against
//! it, as soon as its item is added or at any later time, with the same result. The checker and the
//! analyses read the two [`Resolution`]s.
//!
//! A *position* numbers the items of a module, or the statements of a function in the order of
//! `Block::walk`. A function's header is at position 0.

mod function;
mod module;
mod scopes;
pub(crate) mod special;
mod symbol;
mod targets;

use std::ops::Range;

use ptx_core::lexer::{TokenKind, tokenize};
use ptx_core::tree::{Initializer, Name, Unparsed};
use rustc_hash::FxHashMap;

pub(crate) use function::{FunctionScope, function};
pub(crate) use module::{ModuleScope, Site};
pub(crate) use scopes::{member_index, split};
pub use symbol::{Declared, SymbolKind};
pub(crate) use symbol::{Origin, Symbol};
pub(crate) use targets::{LOOKUPS_PER_STATEMENT, MAX_SIGNATURES, RunId, Stop, TargetEntry, member};

/// The address of a node, which tells it from equal ones for as long as the tree is borrowed.
pub(crate) fn address<T>(node: &T) -> usize {
    std::ptr::from_ref(node).addr()
}

/// The index of a symbol of the function, of the module or of the predefined ones, in that order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SymbolId(u32);

impl SymbolId {
    pub const UNDECLARED: Self = Self(u32::MAX);
    const GLOBAL: u32 = 1 << 31;
    const PREDEFINED: u32 = 3 << 30;

    pub fn local(index: u32) -> Self {
        Self(index)
    }

    fn global(index: u32) -> Self {
        Self(Self::GLOBAL + index)
    }

    fn predefined(index: u32) -> Self {
        Self(Self::PREDEFINED + index)
    }

    /// Its index, if the function declares it.
    #[inline]
    pub fn as_local(self) -> Option<usize> {
        (self.0 < Self::GLOBAL).then_some(self.0 as usize)
    }
}

/// The symbols that a [`SymbolId`] can stand for.
#[derive(Clone, Copy)]
pub(crate) struct Symbols<'s, 'a> {
    pub module: &'s ModuleScope<'a>,
    /// Those of the function; none outside a function.
    pub locals: &'s [Symbol<'a>],
}

impl<'s, 'a> Symbols<'s, 'a> {
    #[inline]
    pub fn get(self, id: SymbolId) -> Option<&'s Symbol<'a>> {
        self.locals.get(id.0 as usize).or_else(|| match id.0 {
            u32::MAX => None,
            SymbolId::PREDEFINED.. => Some(self.module.predefined.symbol((id.0 - SymbolId::PREDEFINED) as usize)),
            _ => Some(&self.module.names.symbols[(id.0 - SymbolId::GLOBAL) as usize]),
        })
    }
}

/// A name in the tree, be it a use or a declaration, and what it stands for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reference<'a> {
    pub name: &'a Name,
    pub symbol: SymbolId,
    pub usage: Usage,
}

/// Where a name stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Usage {
    Declaration,
    /// As a guard, in an address, as an index or outside an instruction. A register there is only read.
    Source,
    /// In the operand field with this index.
    Operand(u8),
    /// The same, with a selector such as `.x`.
    Part(u8),
}

/// Why a declaration does not simply add a name.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Conflict {
    /// Its scope already has this symbol.
    Redeclares(SymbolId),
    /// It is a range, and its scope already has the member with this number.
    Overlaps(u32),
    /// An earlier branch in its block names it, and ptxas takes this declaration for the label.
    HidesLabel,
}

/// The names of a module's items, or of a function's statements.
#[derive(Clone, Debug, Default)]
pub(crate) struct Resolution<'a> {
    /// In the order in which they come into scope.
    pub symbols: Vec<Symbol<'a>>,
    /// In the order of the text.
    pub references: Vec<Reference<'a>>,
    /// For each position, the index of its first reference.
    starts: Vec<u32>,
    /// By the [`address`] of the declared name.
    conflicts: FxHashMap<usize, Conflict>,
    /// The names, less their digits, in declarations that could not be read, each with its first position.
    unreadable: FxHashMap<&'a [u8], u32>,
}

impl<'a> Resolution<'a> {
    /// The indices of the references at a position.
    #[inline]
    pub fn range(&self, position: u32) -> Range<usize> {
        let end = self.starts.get(position as usize + 1).map_or(self.references.len(), |&end| end as usize);
        self.starts[position as usize] as usize..end
    }

    #[inline]
    pub fn at(&self, position: u32) -> &[Reference<'a>] {
        &self.references[self.range(position)]
    }

    pub fn conflict(&self, declared: &Name) -> Option<Conflict> {
        self.conflicts.get(&address(declared)).copied()
    }

    /// Whether text that could not be read, up to this position, may declare `name`.
    pub fn may_declare(&self, name: &Name, position: u32) -> bool {
        self.unreadable.get(split(name.as_bytes()).0).is_some_and(|&first| first <= position)
    }

    /// Starts the next position.
    #[inline]
    fn advance(&mut self) {
        self.starts.push(self.references.len() as u32);
    }

    fn position(&self) -> u32 {
        self.starts.len() as u32 - 1
    }

    #[inline]
    fn refer(&mut self, name: &'a Name, symbol: SymbolId, usage: Usage) {
        self.references.push(Reference { name, symbol, usage });
    }

    /// Adds a symbol that comes into scope at the current position, and gives its index.
    fn add(&mut self, symbol: Symbol<'a>) -> u32 {
        self.symbols.push(Symbol { position: self.position(), ..symbol });
        self.symbols.len() as u32 - 1
    }

    fn note_conflict(&mut self, declared: &Name, conflict: Option<Conflict>) {
        self.conflicts.extend(conflict.map(|conflict| (address(declared), conflict)));
    }

    fn note_unreadable(&mut self, unparsed: &'a Unparsed) {
        let (tokens, position) = (tokenize(&unparsed.text), self.position());
        if tokens.clone().any(|token| token.kind == TokenKind::Directive || token.text == b":") {
            let names = tokens.filter(|token| matches!(token.kind, TokenKind::Name | TokenKind::DottedName));
            for word in names.filter_map(|token| token.text.split(|&byte| byte == b'.').next()) {
                self.unreadable.entry(split(word).0).or_insert(position);
            }
        }
    }
}

/// Calls `visit` with each name whose address is in an initial value.
fn for_each_address<'a>(value: &'a Initializer, visit: &mut impl FnMut(&'a Name)) {
    match value {
        Initializer::Address(address) => visit(&address.name),
        Initializer::Masked(masked) => for_each_address(&masked.value, visit),
        Initializer::List(values) => values.iter().for_each(|value| for_each_address(value, visit)),
        _ => {}
    }
}
