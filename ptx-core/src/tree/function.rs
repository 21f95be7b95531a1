use super::{Attribute, Block, Linkage, Name, StateSpace, Storage, Text, Unparsed, Variable, keywords};
use crate::Spanned;
use crate::release::Directive;

/// A kernel or a device function, defined or only declared.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Function<I> {
    /// All that stands before the body.
    pub header: Spanned<FunctionHeader>,
    /// The body; nothing for a declaration.
    pub body: Option<Spanned<Block<I>>>,
}

impl<I> Function<I> {
    /// A definition, or a declaration if there is no body.
    pub fn new(header: FunctionHeader, body: Option<Block<I>>) -> Self {
        Self { header: header.into(), body: body.map(Spanned::from) }
    }

    /// Its name.
    pub fn name(&self) -> &Name {
        &self.header.name
    }

    /// Whether it is an `.entry`.
    pub fn is_kernel(&self) -> bool {
        self.header.kind == FunctionKind::Kernel
    }
}

keywords! {
    /// Whether the host or the device calls a function.
    pub enum FunctionKind { Kernel = ".entry", Device = ".func" }
}

/// A function up to its body: `.visible .entry k(.param .u32 n) .maxntid 256`
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FunctionHeader {
    /// Its linkage.
    pub linkage: Option<Linkage>,
    /// `.entry` or `.func`.
    pub kind: FunctionKind,
    /// The content of `.attribute(…)`.
    pub attributes: Vec<Attribute>,
    /// Its name.
    pub name: Name,
    /// What it takes and gives.
    pub signature: Signature,
}

impl FunctionHeader {
    /// A header with no linkage and no parameters.
    pub fn new(kind: FunctionKind, name: Name) -> Self {
        Self { linkage: None, kind, attributes: Vec::new(), name, signature: Signature::default() }
    }
}

/// What a function or a `.callprototype` takes and gives, and the directives that follow.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Signature {
    /// The return parameters.
    pub results: Vec<Spanned<Parameter>>,
    /// The input parameters.
    pub parameters: Vec<Spanned<Parameter>>,
    /// The tuning directives.
    pub directives: Vec<Spanned<FunctionDirective>>,
}

impl Signature {
    /// Whether it has this directive.
    pub fn has(&self, wanted: Tuning) -> bool {
        self.directives
            .iter()
            .any(|directive| matches!(directive.node, FunctionDirective::Tuning(tuning, _) if tuning == wanted))
    }
}

/// A parameter or a result of a function.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parameter {
    /// Whether `.hidden` stands before it.
    pub hidden: bool,
    /// Its state space and type.
    pub storage: Storage,
    /// What follows the type: `.ptr .global .align 16`.
    pub pointer: Option<Pointer>,
    /// Its name and shape. In a prototype the name may be `_`.
    pub variable: Variable,
    /// Its text, if a parse kept it in spite of an unknown word. Its type is then [`ScalarType::Other`](super::ScalarType::Other).
    pub unparsed: Option<Box<Unparsed>>,
}

impl Parameter {
    /// A parameter with no attributes.
    pub fn new(storage: Storage, variable: impl Into<Variable>) -> Self {
        Self { hidden: false, storage, pointer: None, variable: variable.into(), unparsed: None }
    }

    /// Its name.
    pub fn name(&self) -> &Name {
        &self.variable.name
    }
}

/// What a kernel's parameter points to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pointer {
    /// Whether `.ptr` is written; ptxas also takes `.align` without it.
    pub explicit: bool,
    /// The state space; nothing for a generic address.
    pub space: Option<StateSpace>,
    /// The alignment in bytes.
    pub align: Option<u32>,
}

impl Pointer {
    /// `.ptr`, with a state space and an alignment where they are known.
    pub fn new(space: Option<StateSpace>, align: Option<u32>) -> Self {
        Self { explicit: true, space, align }
    }
}

/// A directive between a function's parameters and its body.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FunctionDirective {
    /// A directive and its numbers: `.maxntid 32, 2`, `.noreturn`.
    Tuning(Tuning, Vec<u64>),
    /// `.pragma "nounroll";`
    Pragma(Vec<Text>),
    /// `.language "ptx", 3`
    Language(Vec<Language>),
    /// An unknown directive that a lenient or recovering parse kept.
    Unparsed(Box<Unparsed>),
}

keywords! {
    /// The directives that take only numbers.
    pub enum Tuning {
        MaxNtid = ".maxntid", ReqNtid = ".reqntid", MinNctaPerSm = ".minnctapersm",
        MaxNctaPerSm = ".maxnctapersm", MaxNreg = ".maxnreg", ReqNctaPerCluster = ".reqnctapercluster",
        ExplicitCluster = ".explicitcluster", MaxClusterRank = ".maxclusterrank",
        BlocksAreClusters = ".blocksareclusters", MinPerCtaMemory = ".minperctamemory",
        NoReturn = ".noreturn", AbiPreserve = ".abi_preserve", AbiPreserveControl = ".abi_preserve_control",
    } Directive
}

impl Tuning {
    /// How many numbers it takes at least.
    pub fn least_values(self) -> usize {
        if let Self::Declared(own) = self { own.least } else { self.most_values().min(1) }
    }

    /// How many numbers it takes at most.
    pub fn most_values(self) -> usize {
        match self {
            Self::ExplicitCluster | Self::BlocksAreClusters | Self::NoReturn => 0,
            Self::MaxNtid | Self::ReqNtid | Self::ReqNctaPerCluster => 3,
            Self::Declared(own) => own.most,
            _ => 1,
        }
    }

    /// Whether a function of this kind may have it.
    pub fn is_for(self, kind: FunctionKind) -> bool {
        kind == match self {
            Self::NoReturn | Self::AbiPreserve | Self::AbiPreserveControl => FunctionKind::Device,
            Self::Declared(own) => own.kind,
            _ => FunctionKind::Kernel,
        }
    }
}

/// A source language.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// By name.
    Name(Text),
    /// By number.
    Number(u64),
}
