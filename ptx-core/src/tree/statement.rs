use super::{Declaration, FunctionHeader, LineMarker, Loc, Location, Name, Signature, Text};
use crate::{Diagnostic, Spanned};

/// The statements between a pair of braces, which are also a scope.
#[derive(Clone, Debug, PartialEq)]
pub struct Block<I> {
    /// The statements, in order.
    pub statements: Vec<Spanned<Statement<I>>>,
}

impl<I> Default for Block<I> {
    fn default() -> Self {
        Self { statements: Vec::new() }
    }
}

impl<I> FromIterator<Statement<I>> for Block<I> {
    fn from_iter<T: IntoIterator<Item = Statement<I>>>(statements: T) -> Self {
        Self { statements: statements.into_iter().map(Spanned::from).collect() }
    }
}

/// What a function's body is made of.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Statement<I> {
    /// `@%p1 ret;`
    Instruction(Guarded<I>),
    /// `$L__BB0_1:`
    Label(Name),
    /// `.reg .b32 %r<8>;`
    Declaration(Box<Declaration>),
    /// `{ … }`
    Block(Block<I>),
    /// `.loc 1 10 2`
    Loc(Loc),
    /// `.loc_intermediate 2 23 6`
    IntermediateLoc(Location),
    /// `.pragma "nounroll";`
    Pragma(Vec<Text>),
    /// `list: .branchtargets a, b;`
    BranchTargets(Box<TargetList>),
    /// `list: .calltargets f, g;`
    CallTargets(Box<TargetList>),
    /// `proto: .callprototype _ (.param .b32 _);`
    CallPrototype(Box<CallPrototype>),
    /// `.extern .func f();`
    Function(Box<FunctionHeader>),
    /// `.target sm_80`
    Target(Vec<Name>),
    /// `#line 20 "a.ptx"`
    LineMarker(Box<LineMarker>),
    /// Text that a recovering parse could not read.
    Unparsed(Box<Unparsed>),
}

impl<I> Statement<I> {
    /// Holds a place for an instruction, and needs no dropping.
    pub(crate) const VACANT: Self = Self::IntermediateLoc(Location { file: 0, line: 0, column: 0 });
}

/// An instruction and its guard. It dereferences to the instruction.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Guarded<I> {
    /// The instruction.
    pub instruction: I,
    /// The condition under which it runs.
    pub guard: Option<Guard>,
}

impl<I> std::ops::Deref for Guarded<I> {
    type Target = I;

    fn deref(&self) -> &I {
        &self.instruction
    }
}

impl<I> std::ops::DerefMut for Guarded<I> {
    fn deref_mut(&mut self) -> &mut I {
        &mut self.instruction
    }
}

/// `@%p1` or `@!%p1`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Guard {
    /// The predicate register.
    pub predicate: Name,
    /// Whether the instruction runs when the predicate is false.
    pub negated: bool,
}

/// The places that an indirect branch or call may go to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TargetList {
    /// The label that names the list.
    pub label: Name,
    /// The labels or functions, each with a count if it stands for a range, as `a<2>` does.
    pub targets: Vec<(Name, Option<u32>)>,
}

/// The signature of the functions that an indirect call may reach.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CallPrototype {
    /// The label that names the prototype.
    pub label: Name,
    /// The signature.
    pub signature: Signature,
}

/// Text that could not be read. It is printed back as it stands.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Unparsed {
    /// The text.
    pub text: Vec<u8>,
    /// Why it could not be read.
    pub error: Diagnostic,
    /// What it is, if it is well formed and merely unknown, as the PTX of a later release is.
    pub unknown: Option<Unknown>,
}

impl PartialEq for Unparsed {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for Unparsed {}

/// The kinds of text that are well formed, but have a word that the instruction set lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unknown {
    /// An instruction with its guard. It may read and write anything, and go anywhere.
    Instruction,
    /// Variables or a parameter with an unknown type, state space or attribute.
    Declaration,
    /// A directive of a module, a function or a block.
    Directive,
}
