//! What an edit can be made at.

use super::apply::{Apply, apply};
use crate::tree::{Block, FunctionDirective, FunctionHeader, Guarded, Item, Parameter, Statement};
use crate::{InstructionSet, Span, Spanned};

/// Where an edit is made: a reference to a [`Spanned`] node of the parsed tree, or a [`Span`].
pub trait Place {
    /// Its text in the source.
    fn span(&self) -> Span;

    /// How to apply edits with the node's instruction set, if it has one.
    #[doc(hidden)]
    const APPLY: Option<Apply> = None;
}

impl Place for Span {
    fn span(&self) -> Span {
        *self
    }
}

macro_rules! places {
    ($($node:ty $(where $set:ident)?;)*) => {$(
        impl$(<$set: InstructionSet>)? Place for &Spanned<$node> {
            $(const APPLY: Option<Apply> = Some(apply::<$set>);)?

            fn span(&self) -> Span {
                self.span
            }
        }
    )*};
}

places! {
    Item<I> where I;
    Block<I> where I;
    Statement<I> where I;
    &Guarded<I> where I;
    &mut Guarded<I> where I;
    FunctionHeader;
    FunctionDirective;
    Parameter;
}
