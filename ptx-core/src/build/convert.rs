//! Constructors and conversions that let nodes be written as short expressions.

use std::ops::Not;

use crate::Spanned;
use crate::tree::*;

impl<I> Module<I> {
    /// Adds a function, a declaration or any other item at the end.
    pub fn push(&mut self, item: impl Into<Item<I>>) -> &mut Self {
        self.items.push(item.into().into());
        self
    }

    /// Adds items at the end.
    pub fn extend(&mut self, items: impl IntoIterator<Item: Into<Item<I>>>) -> &mut Self {
        self.items.extend(items.into_iter().map(|item| item.into().into()));
        self
    }
}

impl<I> Block<I> {
    /// Adds an instruction, a declaration or any other statement at the end.
    pub fn push(&mut self, statement: impl Into<Statement<I>>) -> &mut Self {
        self.statements.push(statement.into().into());
        self
    }

    /// Adds the statements of another block at the end, with no braces around them.
    pub fn extend(&mut self, other: Self) -> &mut Self {
        self.statements.extend(other.statements);
        self
    }

    /// The same statements in a set that holds this one.
    pub fn into_set<J: From<I>>(self) -> Block<J> {
        let convert = |Spanned { node, span }: Spanned<Statement<I>>| Spanned { node: node.into_set(), span };
        Block { statements: self.statements.into_iter().map(convert).collect() }
    }
}

impl<I> Function<I> {
    /// The same function in a set that holds this one.
    pub fn into_set<J: From<I>>(self) -> Function<J> {
        let body = self.body.map(|Spanned { node, span }| Spanned { node: node.into_set(), span });
        Function { header: self.header, body }
    }
}

/// Converts the variants that hold instructions by the given arms, and moves the listed ones as they are.
macro_rules! into_set {
    ($node:ident { $($pattern:pat => $converted:expr,)* } $($other:ident)*) => {
        impl<I> $node<I> {
            /// The same in a set that holds this one.
            pub fn into_set<J: From<I>>(self) -> $node<J> {
                match self {
                    $($pattern => $converted,)*
                    $(Self::$other(content) => $node::$other(content),)*
                }
            }
        }
    };
}

into_set! {
    Statement {
        Self::Instruction(Guarded { guard, instruction }) => Guarded::<J>::new(guard, instruction).into(),
        Self::Block(block) => Statement::Block(block.into_set()),
    }
    Label Declaration Loc IntermediateLoc Pragma BranchTargets CallTargets CallPrototype Function Target LineMarker
    Unparsed
}

into_set! {
    Item {
        Self::Function(function) => function.into_set::<J>().into(),
        Self::Body(body) => Item::Body(body.into_set()),
    }
    Version Target AddressSize Declaration Alias Pragma File Section Dwarf SourceSection MetadataSection Label
    LineMarker Unparsed
}

impl<I> Guarded<I> {
    /// An instruction, or the struct of one of its forms, under a guard or under none.
    pub fn new(guard: Option<Guard>, instruction: impl Into<I>) -> Self {
        Self { guard, instruction: instruction.into() }
    }
}

impl Declaration {
    /// Sets the linkage.
    pub fn with_linkage(self, linkage: Linkage) -> Self {
        Self { linkage: Some(linkage), ..self }
    }
}

impl Storage {
    /// Sets the alignment in bytes.
    pub fn with_align(self, bytes: u32) -> Self {
        Self { align: Some(bytes), ..self }
    }

    /// Makes it a vector of `length` elements.
    pub fn with_vector(self, length: u8) -> Self {
        Self { vector: Some(length), ..self }
    }
}

impl Variable {
    /// `name[length]`
    pub fn array(name: Name, length: u64) -> Self {
        Self { dimensions: vec![Some(length)], ..name.into() }
    }

    /// `prefix<count>`
    pub fn range(prefix: Name, count: u32) -> Self {
        Self { count: Some(count), ..prefix.into() }
    }

    /// Sets what follows `=`.
    pub fn with_initializer(self, initializer: Initializer) -> Self {
        Self { initializer: Some(initializer), ..self }
    }
}

impl Operand {
    /// `name.selector`, such as `Operand::select("%tid", "x")`.
    ///
    /// # Panics
    /// If either is not a PTX identifier.
    #[track_caller]
    pub fn select(name: impl std::fmt::Display, selector: &str) -> Self {
        Self::Selection(Selection { name: Name::new(&name.to_string()), selector: Name::new(selector) }.into())
    }
}

/// `!&p` is a guard, and also an operand.
impl Not for &Name {
    type Output = Guard;

    fn not(self) -> Guard {
        !Guard::from(self)
    }
}

impl Not for Guard {
    type Output = Self;

    fn not(self) -> Self {
        Self { negated: !self.negated, ..self }
    }
}

macro_rules! conversions {
    ($($(<$set:ident>)? |$value:ident: $from:ty| -> $to:ty $body:block)*) => {$(
        impl$(<$set>)? From<$from> for $to {
            fn from($value: $from) -> Self $body
        }
    )*};
}

conversions! {
    |predicate: Name| -> Guard { Self { predicate, negated: false } }
    |predicate: &Name| -> Guard { predicate.clone().into() }
    |guard: Guard| -> Operand {
        let predicate = Self::Name(guard.predicate);
        if guard.negated { Self::Not(predicate.into()) } else { predicate }
    }
    |name: &Name| -> Variable { name.clone().into() }
    <I> |instruction: Guarded<I>| -> Statement<I> { Self::Instruction(instruction) }
    <I> |declaration: Declaration| -> Statement<I> { Self::Declaration(Box::new(declaration)) }
    <I> |block: Block<I>| -> Statement<I> { Self::Block(block) }
    <I> |loc: Loc| -> Statement<I> { Self::Loc(loc) }
    <I> |declaration: Declaration| -> Item<I> { Self::Declaration(Box::new(declaration)) }
    <I> |function: Function<I>| -> Item<I> { Self::Function(Box::new(function)) }
    <I> |file: File| -> Item<I> { Self::File(Box::new(file)) }
    <I> |section: Section| -> Item<I> { Self::Section(Box::new(section)) }
    <I> |alias: Alias| -> Item<I> { Self::Alias(alias) }
}

impl<T: Into<Operand>, const N: usize> From<[T; N]> for Operand {
    fn from(elements: [T; N]) -> Self {
        Self::vector(elements)
    }
}

/// A slice or a `Vec` is a vector in braces, or the list of a call.
macro_rules! lists {
    ($([$($generics:tt)*] $list:ty;)*) => {$(
        impl<$($generics)*> From<$list> for OperandList {
            fn from(elements: $list) -> Self {
                elements.into_iter().collect()
            }
        }

        impl<$($generics)*> From<$list> for Operand {
            fn from(elements: $list) -> Self {
                Self::vector(elements)
            }
        }
    )*};
}

lists! {
    [T: Into<Operand>] Vec<T>;
    [] &[Name];
    [] &Vec<Name>;
    [const N: usize] &[Name; N];
    [] &[Operand];
    [] &Vec<Operand>;
}

/// `()` is the empty list of a call.
impl From<()> for OperandList {
    fn from((): ()) -> Self {
        Self::default()
    }
}
