//! The Rust values that can be inserted into a statement. Each is one node, and no string is one.

use ptx_instructions::Modifier;
use ptx_instructions::tree::{Address, Expr, Guard, Name, Negatable, Number, Operand, OperandList, Target, Version};

use crate::splice::kind;

/// What `#value` can insert: a name, a number, any other operand, an address, or a list of operands.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be inserted into a PTX statement",
    label = "expected a name, a number, an operand, an address or a list of operands",
    note = "a string is never inserted as PTX; for a name, use `Name::new`"
)]
pub trait Value {
    #[doc(hidden)]
    fn node(&self) -> Node<'_>;
}

#[doc(hidden)]
pub enum Node<'a> {
    Name(&'a Name),
    Operand(Operand),
    Address(&'a Address),
    Modifiers(&'static str),
    /// A version or a target.
    Word(String),
}

impl Node<'_> {
    /// Makes a double of an `f32` if `statement` is about doubles. ptxas would take its bits for the low half of one.
    #[inline(always)]
    pub(crate) fn suit(&mut self, statement: &[u8]) {
        if let Self::Operand(operand @ (Operand::F32(_) | Operand::Vector(_))) = self
            && statement.array_windows().any(|window| window == b".f64")
        {
            operand.widen_floats();
        }
    }

    #[inline]
    pub(crate) fn into_operand(self) -> Option<Operand> {
        match self {
            Self::Name(name) => Some(name.into()),
            Self::Operand(operand) => Some(operand),
            _ => None,
        }
    }
}

/// One operand of a vector or of a call.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not one operand",
    note = "a list is inserted alone in its brackets, as in `{{#registers}}`"
)]
pub trait Element: Value {}

/// A number of any kind.
#[diagnostic::on_unimplemented(message = "PTX needs a number here, and `{Self}` is none")]
pub trait Numeric: Element {}

/// An integer, as the offset of an address.
#[diagnostic::on_unimplemented(message = "the offset of an address is an integer, and `{Self}` is none")]
pub trait Integer: Numeric {}

/// A `Name`, or a `Guard` such as `!&p`.
#[diagnostic::on_unimplemented(message = "a guard is a `Name` or a `Guard`, not `{Self}`")]
pub trait Predicate: Element {}

/// A `Name`.
#[diagnostic::on_unimplemented(message = "a label is a `Name`, not `{Self}`")]
pub trait Label: Element {}

/// What `.#modifier` can insert: a modifier such as a `ScalarType`, or an `Option` of one.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a PTX modifier",
    label = "expected a `ScalarType`, a `StateSpace`, another enum of modifiers, or an `Option` of one"
)]
pub trait OptionalModifier<Kind> {
    #[doc(hidden)]
    fn text(&self) -> &'static str;
}

#[diagnostic::do_not_recommend]
impl<T: Modifier> OptionalModifier<kind::Collection<kind::Node>> for Option<T> {
    fn text(&self) -> &'static str {
        self.map_or("", Modifier::as_str)
    }
}

#[diagnostic::do_not_recommend]
impl<T: Modifier> OptionalModifier<kind::Node> for T {
    fn text(&self) -> &'static str {
        self.as_str()
    }
}

#[diagnostic::do_not_recommend]
impl<K, T: OptionalModifier<K>> OptionalModifier<kind::Reference<K>> for &T {
    fn text(&self) -> &'static str {
        T::text(self)
    }
}

#[doc(hidden)]
pub struct Modifiers(pub(crate) &'static str);

macro_rules! values {
    ($($($ty:ty),* : $traits:tt = |$value:ident| $node:expr;)*) => {$($(
        #[diagnostic::do_not_recommend]
        impl Value for $ty {
            fn node(&self) -> Node<'_> {
                let $value = self;
                $node
            }
        }

        values!(@traits $ty $traits);
    )*)*};
    (@traits $ty:ty [$($trait:ident)*]) => { $(#[diagnostic::do_not_recommend] impl $trait for $ty {})* };
}

values! {
    Name: [Element Predicate Label] = |name| Node::Name(name);
    Guard: [Element Predicate] = |guard| Node::Operand(guard.clone().into());
    Operand: [Element] = |operand| operand.as_name().map_or_else(|| Node::Operand(operand.clone()), Node::Name);
    Negatable: [Element] = |predicate| match predicate.negated {
        true => Node::Operand(Operand::Not(predicate.operand.clone().into())),
        false => predicate.operand.node(),
    };
    i8, i16, i32, isize: [Element Numeric Integer] = |value| Node::Operand((*value as i64).into());
    u8, u16, u32, usize: [Element Numeric Integer] = |value| Node::Operand((*value as u64).into());
    i64, u64: [Element Numeric Integer] = |value| Node::Operand((*value).into());
    f32, f64, Number: [Element Numeric] = |value| Node::Operand((*value).into());
    Expr: [Element Numeric] = |expr| Node::Operand(Operand::Expr(expr.clone().into()));
    OperandList: [] = |list| Node::Operand(Operand::Vector(list.clone()));
    Address: [] = |address| Node::Address(address);
    Version, Target: [] = |word| Node::Word(word.to_string());
    Modifiers: [] = |modifiers| Node::Modifiers(modifiers.0);
}

#[diagnostic::do_not_recommend]
impl<T: Element> Value for [T] {
    fn node(&self) -> Node<'_> {
        Node::Operand(Operand::vector(self.iter().filter_map(|element| element.node().into_operand())))
    }
}

macro_rules! forward {
    ($([$($generics:tt)*] $ty:ty => $target:ty;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> Value for $ty {
            fn node(&self) -> Node<'_> {
                <$target>::node(self)
            }
        }
    )*};
    ($($trait:ident)*) => { $(#[diagnostic::do_not_recommend] impl<T: $trait> $trait for &T {})* };
}

forward! {
    [T: Value + ?Sized] &T => T;
    [T: Value + ?Sized] &mut T => T;
    [T: Element, const N: usize] [T; N] => [T];
    [T: Element] Vec<T> => [T];
}

forward!(Element Numeric Integer Predicate Label);
