use super::{Boxed, Name, Operand, ScalarType, StateSpace, keywords};

keywords! {
    /// How a variable or a function is seen from other modules.
    pub enum Linkage { Visible = ".visible", Extern = ".extern", Weak = ".weak", Common = ".common" }
}

/// A declaration of one or more variables: `.reg .b32 %r<8>, x;`
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Declaration {
    /// Its linkage.
    pub linkage: Option<Linkage>,
    /// What the variables have in common.
    pub storage: Storage,
    /// The variables.
    pub variables: Vec<Variable>,
}

impl Declaration {
    /// Declares one variable. If its type is `.f64`, each `f32` in its initialiser becomes the same number as an `f64`.
    pub fn new(storage: Storage, variable: impl Into<Variable>) -> Self {
        let mut variable = variable.into();
        if storage.ty == ScalarType::F64 {
            variable.initializer.iter_mut().for_each(Initializer::widen_floats);
        }
        Self { linkage: None, storage, variables: vec![variable] }
    }
}

/// Where a variable lives and what it holds: `.global .align 16 .v4 .f32`
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Storage {
    /// The state space.
    pub space: StateSpace,
    /// The 2 of `.const[2]`, which only old versions have.
    pub bank: Option<u32>,
    /// The alignment in bytes; the largest, if `.align` is repeated.
    pub align: Option<u32>,
    /// The content of `.attribute(…)`.
    pub attributes: Vec<Attribute>,
    /// The 4 of `.v4`.
    pub vector: Option<u8>,
    /// The type of an element.
    pub ty: ScalarType,
}

impl Storage {
    /// A scalar with its natural alignment.
    pub fn new(space: StateSpace, ty: ScalarType) -> Self {
        Self { space, bank: None, align: None, attributes: Vec::new(), vector: None, ty }
    }
}

/// An attribute of a variable or a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Attribute {
    /// `.managed`
    Managed,
    /// `.unified(high, low)`
    Unified(u64, u64),
}

/// One name of a declaration, with its shape and its initial value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variable {
    /// The name, or the prefix of the names if there is a `count`.
    pub name: Name,
    /// The 8 of `%r<8>`, which declares `%r0` to `%r7`.
    pub count: Option<u32>,
    /// The sizes of an array; nothing stands for `[]`.
    pub dimensions: Vec<Option<u64>>,
    /// What follows `=`.
    pub initializer: Option<Initializer>,
}

impl From<Name> for Variable {
    fn from(name: Name) -> Self {
        Self { name, count: None, dimensions: Vec::new(), initializer: None }
    }
}

/// The initial value of a variable, or a part of one.
#[derive(Clone, Debug, Eq)]
#[non_exhaustive]
pub enum Initializer {
    /// A literal or a constant expression.
    Constant(Operand),
    /// The address of a variable or a function: `x`, `generic(x)+4`.
    Address(Boxed<SymbolAddress>),
    /// One byte of an address or a constant: `0xFF00(x+4)`.
    Masked(Boxed<Masked>),
    /// `{1.0, 2.0}`
    List(Boxed<Vec<Initializer>>),
    /// A list of one or more integers from 0 to 255, which the parser always stores this way.
    /// It equals the `List` of the same integers.
    Bytes(Boxed<Vec<u8>>),
    /// The fields of a texture, sampler or surface: `{ width = 4, filter_mode = nearest }`.
    Fields(Boxed<Vec<(Name, Operand)>>),
}

impl Initializer {
    /// The value, if it is one that a list of [`Bytes`](Self::Bytes) can hold.
    pub(crate) fn as_byte(&self) -> Option<u8> {
        match self {
            Self::Constant(Operand::Int(value)) => u8::try_from(value.get()).ok(),
            _ => None,
        }
    }

    fn widen_floats(&mut self) {
        match self {
            Self::Constant(constant) => constant.widen_floats(),
            Self::List(elements) => elements.iter_mut().for_each(Self::widen_floats),
            _ => {}
        }
    }
}

impl PartialEq for Initializer {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Constant(ours), Self::Constant(theirs)) => ours == theirs,
            (Self::Address(ours), Self::Address(theirs)) => ours == theirs,
            (Self::Masked(ours), Self::Masked(theirs)) => ours == theirs,
            (Self::List(ours), Self::List(theirs)) => ours == theirs,
            (Self::Bytes(ours), Self::Bytes(theirs)) => ours == theirs,
            (Self::Fields(ours), Self::Fields(theirs)) => ours == theirs,
            (Self::Bytes(bytes), Self::List(list)) | (Self::List(list), Self::Bytes(bytes)) => {
                bytes.iter().copied().map(Some).eq(list.iter().map(Self::as_byte))
            }
            _ => false,
        }
    }
}

/// An address in an initialiser.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SymbolAddress {
    /// The variable or function.
    pub name: Name,
    /// Whether `generic(…)` makes it a generic address.
    pub generic: bool,
    /// The bytes added to it.
    pub offset: i64,
}

/// The byte of a value that a mask picks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Masked {
    /// The mask, such as `0xFF00`.
    pub mask: u64,
    /// An address or a constant.
    pub value: Initializer,
}
