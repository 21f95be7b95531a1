//! What a name stands for.

use ptx_core::Span;
use ptx_core::tree::{
    Attribute, FunctionHeader, FunctionKind, Linkage, ScalarType, Signature, StateSpace, Storage, TypeClass, Variable,
};

use super::Need;

/// The kinds of thing that a name can stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SymbolKind {
    /// A variable or a parameter in `.reg`.
    Register,
    /// A variable in memory.
    Variable,
    /// A variable or a parameter in `.param`.
    Parameter,
    /// A predefined register, such as `%tid`.
    SpecialRegister,
    /// A place in the code.
    Label,
    /// A `.func`.
    Function,
    /// An `.entry`.
    Kernel,
    /// A `.branchtargets` list.
    BranchTargets,
    /// A `.calltargets` list.
    CallTargets,
    /// A `.callprototype`.
    Prototype,
}

/// Where a name is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Module,
    Body,
    KernelInput,
    Input,
    Result,
}

/// The part of the tree that declares a symbol, where later checks need it.
#[derive(Clone, Debug)]
pub(crate) enum Detail<'a> {
    None,
    Variable(Option<Linkage>, &'a Storage, &'a Variable),
    Function(&'a FunctionHeader),
    /// The signatures that a call through a prototype or a list of functions must fit.
    Signatures(Vec<&'a Signature>),
    Special(Need),
}

/// A declared name, or a range of them.
#[derive(Clone, Debug)]
pub(crate) struct Symbol<'a> {
    /// The name, or a range's prefix, where it is declared. Its address identifies the symbol.
    pub name: &'a [u8],
    /// The 8 of `%r<8>`.
    pub count: Option<u32>,
    pub kind: SymbolKind,
    pub ty: ScalarType,
    pub class: TypeClass,
    /// The size of `ty`, or zero.
    pub bits: u32,
    /// Zero for a scalar.
    pub vector: u8,
    pub space: StateSpace,
    pub array: bool,
    pub origin: Origin,
    /// Whether it is a special register that older versions defined with fewer bits.
    pub narrow: bool,
    /// Whether it has the attribute `.unified`.
    pub unified: bool,
    pub span: Span,
    /// The index of the module's item that declares it.
    pub item: usize,
    pub detail: Detail<'a>,
}

impl<'a> Symbol<'a> {
    /// A symbol with no type and no state space.
    pub fn new(name: &'a [u8], kind: SymbolKind, detail: Detail<'a>) -> Self {
        Self {
            name,
            count: None,
            kind,
            ty: ScalarType::Other(""),
            class: TypeClass::Opaque,
            bits: 0,
            vector: 0,
            space: StateSpace::Other(""),
            array: false,
            origin: Origin::Body,
            narrow: false,
            unified: false,
            span: Span::default(),
            item: 0,
            detail,
        }
    }

    pub fn typed(self, space: StateSpace, ty: ScalarType, vector: u8) -> Self {
        Self { space, ty, class: ty.class(), bits: ty.bits().unwrap_or(0), vector, ..self }
    }

    pub fn variable(linkage: Option<Linkage>, storage: &'a Storage, variable: &'a Variable, origin: Origin) -> Self {
        let kind = match storage.space {
            StateSpace::Reg => SymbolKind::Register,
            StateSpace::Param => SymbolKind::Parameter,
            _ => SymbolKind::Variable,
        };
        let symbol = Self::new(variable.name.as_bytes(), kind, Detail::Variable(linkage, storage, variable));
        Self {
            count: variable.count,
            array: !variable.dimensions.is_empty(),
            origin,
            unified: storage.attributes.iter().any(|attribute| matches!(attribute, Attribute::Unified(..))),
            ..symbol.typed(storage.space, storage.ty, storage.vector.unwrap_or(0))
        }
    }

    pub fn function(header: &'a FunctionHeader) -> Self {
        let kind = if header.kind == FunctionKind::Kernel { SymbolKind::Kernel } else { SymbolKind::Function };
        Self { origin: Origin::Module, ..Self::new(header.name.as_bytes(), kind, Detail::Function(header)) }
    }

    /// What it is, for messages: "a `.f32` register".
    pub fn describe(&self) -> String {
        let vector = if self.vector == 0 { String::new() } else { format!(".v{} ", self.vector) };
        let noun = if self.array { "array" } else { "variable" };
        match self.kind {
            SymbolKind::Register => format!("a `{vector}{}` register", self.ty),
            SymbolKind::SpecialRegister => format!("a `{vector}{}` special register", self.ty),
            SymbolKind::Variable | SymbolKind::Parameter => format!("a `{} {vector}{}` {noun}", self.space, self.ty),
            SymbolKind::Label => "a label".into(),
            SymbolKind::Function => "a function".into(),
            SymbolKind::Kernel => "a kernel".into(),
            SymbolKind::BranchTargets => "a `.branchtargets` list".into(),
            SymbolKind::CallTargets => "a `.calltargets` list".into(),
            SymbolKind::Prototype => "a `.callprototype`".into(),
        }
    }
}

/// The bytes in one element of an array, or in a variable that is no array. A predicate counts as four.
pub(super) fn element_size(storage: &Storage) -> u64 {
    let bits = if storage.ty == ScalarType::Pred { 32 } else { storage.ty.bits().unwrap_or(0) };
    u64::from(bits / 8) * u64::from(storage.vector.unwrap_or(1))
}

/// The bytes in a variable; zero for an array with no size.
pub(super) fn size(storage: &Storage, variable: &Variable) -> u64 {
    variable.dimensions.iter().fold(element_size(storage), |size, length| size.saturating_mul(length.unwrap_or(0)))
}

pub(super) fn alignment(storage: &Storage) -> u64 {
    element_size(storage).max(storage.align.unwrap_or(1).into())
}

/// Whether `variable` is an array written with `[]`, or with `[0]`, which ptxas takes for the same.
pub(super) fn is_unsized(variable: &Variable) -> bool {
    matches!(variable.dimensions.first(), Some(None | Some(0)))
}
