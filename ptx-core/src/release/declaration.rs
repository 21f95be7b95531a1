//! The static data that `ptx_release!` makes. As with the descriptors of forms, construct none yourself.

use super::Release;
use crate::tree::{FunctionKind, Target, TypeClass, Version};

/// One `ptx_release!`.
#[derive(Debug)]
pub struct Declarations {
    /// The version that it adds.
    pub version: Option<Version>,
    /// Each target, the first version that has it, and the older targets whose features it has too.
    pub targets: &'static [(Target, Version, &'static [Target])],
    /// Its special registers.
    pub registers: &'static [SpecialRegister],
    /// Its types.
    pub types: &'static [TypeDefinition],
    /// Its directives of functions.
    pub directives: &'static [Directive],
    /// The built-in release.
    #[doc(hidden)]
    pub release: fn() -> &'static Release,
}

/// What a module's header must be for a special register, a type or a directive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Needs {
    /// The first version that has it.
    pub version: Version,
    /// The first version that no longer has it.
    pub removed: Option<Version>,
    /// The module's target must provide one of these, if any are listed.
    pub targets: &'static [Target],
}

/// A predefined register.
#[derive(Debug)]
pub struct SpecialRegister {
    /// Its name, with its `%`.
    pub name: &'static str,
    /// The Syntax lines that name it, one to a line.
    pub syntax: &'static str,
    /// Its type, with its dot.
    pub ty: &'static str,
    /// The 4 of `.v4`.
    pub vector: Option<u8>,
    /// What it needs of the header.
    pub needs: Needs,
    /// Whether two reads by one thread may differ.
    pub volatile: bool,
    /// Whether it may also be read as 16 bits, which early versions gave it.
    pub narrow: bool,
    /// The directive that a kernel must have to read it.
    pub with: Option<&'static str>,
}

/// A type that a release adds.
#[derive(Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TypeDefinition {
    /// Its name, with its dot.
    pub name: &'static str,
    /// Its size.
    pub bits: u32,
    /// What its bits stand for. Only instructions can have an [`Alternate`](TypeClass::Alternate) type.
    pub class: TypeClass,
    /// What a variable of this type needs of the header.
    pub needs: Needs,
}

/// A directive that stands between a function's parameters and its body, and takes only numbers.
#[derive(Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Directive {
    /// Its name, with its dot.
    pub name: &'static str,
    /// Its Syntax lines, one to a line.
    pub syntax: &'static str,
    /// How many numbers it takes at least.
    pub least: usize,
    /// How many at most.
    pub most: usize,
    /// The functions that may have it.
    pub kind: FunctionKind,
    /// What it needs of the header.
    pub needs: Needs,
}

impl TypeDefinition {
    pub(crate) fn name(&self) -> &'static str {
        self.name
    }
}

impl Directive {
    pub(crate) fn name(&self) -> &'static str {
        self.name
    }
}
