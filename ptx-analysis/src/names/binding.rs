//! What a name stands for, as users see it.

use std::fmt;
use std::hash::{Hash, Hasher};

use ptx_core::Span;
use ptx_core::tree::{Name, ScalarType, StateSpace};

use super::{FunctionId, LabelId, RegisterId, VariableId};
use crate::resolve::{Declared, ModuleScope, Origin, Reference, Symbol, SymbolKind, Usage, member_index};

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
    /// The statement that declares it; empty for a predefined name.
    pub span: Span,
    /// The node that declares it. Of several, it is the definition.
    pub declaration: Declared<'a>,
    pub(crate) origin: Origin,
    pub(crate) number: Option<u32>,
}

impl<'a> Binding<'a> {
    /// A register of a function gets its number from the caller.
    #[inline]
    pub(super) fn new(symbol: &Symbol<'a>, index: Option<u32>, module: &ModuleScope<'a>) -> Self {
        let symbol = module.definition(symbol);
        let has_type = !matches!(symbol.space, StateSpace::Other(_));
        let number = match (symbol.kind, symbol.origin, symbol.declaration) {
            (_, _, Declared::Predefined) => None,
            (_, Origin::Module, _) => Some(symbol.number),
            (SymbolKind::Register, ..) => None,
            (SymbolKind::Variable | SymbolKind::Parameter, ..) => Some(module.variables.len() as u32 + symbol.number),
            _ => Some(symbol.number),
        };
        Self {
            name: symbol.name,
            index,
            kind: symbol.kind,
            space: has_type.then_some(symbol.space),
            ty: has_type.then_some(symbol.ty),
            vector: (symbol.vector > 0).then_some(symbol.vector),
            span: symbol.span,
            declaration: symbol.declaration,
            origin: symbol.origin,
            number,
        }
    }

    /// Its number, if it is a register that its function uses.
    pub fn register(&self) -> Option<RegisterId> {
        self.number.filter(|_| self.kind == SymbolKind::Register && !self.is_global()).map(RegisterId)
    }

    /// Its number, if it is a variable or a parameter in memory, or a `.reg` variable of the module.
    pub fn variable(&self) -> Option<VariableId> {
        self.number.filter(|_| self.space.is_some() && self.register().is_none()).map(VariableId)
    }

    /// Its number, if it is a label.
    pub fn label(&self) -> Option<LabelId> {
        self.number.filter(|_| self.kind == SymbolKind::Label).map(LabelId)
    }

    /// Its number, if it is a kernel or a device function.
    pub fn function(&self) -> Option<FunctionId> {
        self.number.filter(|_| matches!(self.kind, SymbolKind::Function | SymbolKind::Kernel)).map(FunctionId)
    }

    /// Whether it belongs to the module or is predefined, rather than to one function.
    pub fn is_global(&self) -> bool {
        self.origin == Origin::Module
    }

    /// Whether one name in the text declares both, as `%r<8>` does `%r1` and `%r2`.
    pub fn shares_declaration(&self, other: &Self) -> bool {
        std::ptr::eq(self.name, other.name)
    }
}

impl PartialEq for Binding<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.shares_declaration(other) && self.index == other.index
    }
}

impl Eq for Binding<'_> {}

impl Hash for Binding<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.name.as_ptr(), self.index).hash(state);
    }
}

impl fmt::Display for Binding<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)?;
        self.index.iter().try_for_each(|index| write!(f, "{index}"))
    }
}

/// A name in the tree, and what it stands for.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Occurrence<'a> {
    /// The name.
    pub name: &'a Name,
    /// Nothing if it is undeclared.
    pub binding: Option<Binding<'a>>,
    /// Whether it declares the name rather than uses it.
    pub is_declaration: bool,
    /// The statement, the item, the function's header or the parameter that holds it.
    pub span: Span,
}

impl<'a> Occurrence<'a> {
    pub(super) fn new(reference: &Reference<'a>, binding: Option<Binding<'a>>, span: Span) -> Self {
        Self { name: reference.name, binding, is_declaration: reference.usage == Usage::Declaration, span }
    }
}

/// Which member of a range `name` is, if `symbol` is a range and `name` is more than its prefix.
#[inline]
pub(super) fn index_in(symbol: &Symbol<'_>, name: &Name) -> Option<u32> {
    if symbol.count.is_some() && name.as_bytes().len() > symbol.name.len() { member_index(name) } else { None }
}
