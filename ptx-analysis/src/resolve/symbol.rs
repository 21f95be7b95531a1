//! What a name stands for.

use ptx_core::Span;
use ptx_core::release::SpecialRegister;
use ptx_core::tree::{
    Attribute, CallPrototype, Declaration, FunctionHeader, FunctionKind, Linkage, Name, Parameter, ScalarType,
    StateSpace, Storage, TargetList, TypeClass, Variable,
};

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

/// The node of the tree that declares a name.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Declared<'a> {
    /// A register or a variable, and the declaration that lists it.
    Variable(&'a Declaration, &'a Variable),
    /// A parameter or a result in a function's header.
    Parameter(&'a Parameter),
    /// A kernel or a device function.
    Function(&'a FunctionHeader),
    /// A label.
    Label(&'a Name),
    /// A `.branchtargets` or `.calltargets` list.
    Targets(&'a TargetList),
    /// A `.callprototype`.
    Prototype(&'a CallPrototype),
    /// Nothing: the name is predefined, as `%tid` is.
    Predefined,
}

impl<'a> Declared<'a> {
    /// The type and the shape of a register, a variable or a parameter.
    pub fn variable(self) -> Option<(&'a Storage, &'a Variable)> {
        match self {
            Self::Variable(declaration, variable) => Some((&declaration.storage, variable)),
            Self::Parameter(parameter) => Some((&parameter.storage, &parameter.variable)),
            _ => None,
        }
    }

    /// The linkage of a variable or a function.
    pub fn linkage(self) -> Option<Linkage> {
        match self {
            Self::Variable(declaration, _) => declaration.linkage,
            Self::Function(header) => header.linkage,
            _ => None,
        }
    }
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

/// A declared name, or a range of them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Symbol<'a> {
    /// The name, or a range's prefix, borrowed from the declaration.
    pub name: &'a str,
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
    /// The declaration of a special register; nothing for one that ptxas reserves.
    pub special: Option<&'static SpecialRegister>,
    /// Its number among the variables, labels, lists or functions of its function or module.
    pub number: u32,
    /// The position at which it comes into scope, which for a label is that of its block.
    pub position: u32,
    /// The position of the block that holds it.
    pub block: u32,
    /// The statement that declares it.
    pub span: Span,
    pub declaration: Declared<'a>,
}

impl<'a> Symbol<'a> {
    /// A symbol with no type and no state space.
    pub fn new(name: &'a str, kind: SymbolKind, declaration: Declared<'a>, span: Span) -> Self {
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
            special: None,
            number: 0,
            position: 0,
            block: 0,
            span,
            declaration,
        }
    }

    pub fn typed(self, space: StateSpace, ty: ScalarType, vector: u8) -> Self {
        Self { space, ty, class: ty.class(), bits: ty.bits().unwrap_or(0), vector, ..self }
    }

    /// A register, a variable or a parameter.
    pub fn variable(declaration: Declared<'a>, origin: Origin, span: Span) -> Self {
        let (storage, variable) = declaration.variable().expect("it declares a variable");
        let kind = match storage.space {
            StateSpace::Reg => SymbolKind::Register,
            StateSpace::Param => SymbolKind::Parameter,
            _ => SymbolKind::Variable,
        };
        let symbol = Self::new(variable.name.as_str(), kind, declaration, span);
        Self {
            count: variable.count,
            array: !variable.dimensions.is_empty(),
            origin,
            unified: storage.attributes.iter().any(|attribute| matches!(attribute, Attribute::Unified(..))),
            ..symbol.typed(storage.space, storage.ty, storage.vector.unwrap_or(0))
        }
    }

    pub fn function(header: &'a FunctionHeader, span: Span) -> Self {
        let kind = if header.kind == FunctionKind::Kernel { SymbolKind::Kernel } else { SymbolKind::Function };
        Self { origin: Origin::Module, ..Self::new(header.name.as_str(), kind, Declared::Function(header), span) }
    }

    pub fn is_function(&self) -> bool {
        matches!(self.kind, SymbolKind::Function | SymbolKind::Kernel)
    }

    pub fn is_extern(&self) -> bool {
        self.declaration.linkage() == Some(Linkage::Extern)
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
