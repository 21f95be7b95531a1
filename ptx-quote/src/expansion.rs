//! What the expansion of `ptx!` names. It is no part of the public interface.

use ptx_instructions::tree::{Block, Function, Item, Module, Statement};
use ptx_instructions::{Diagnostic, Instruction};
pub use ptx_quote_macros::quote_ptx;

use crate::decode::{Decoder, Spliced};
use crate::value::Modifiers;
use crate::{Element, Integer, Label, Numeric, OptionalModifier, Predicate, Splice, Value};

type Result<T> = std::result::Result<T, Diagnostic>;

#[track_caller]
pub fn unwrap<T>(tree: Result<T>) -> T {
    match tree {
        Ok(tree) => tree,
        Err(error) => panic!("{error}"),
    }
}

/// For each kind of tree, a function for any set, and one for quotes that splice nothing.
macro_rules! trees {
    ($($name:ident -> $tree:ty = |$decoder:ident, $spliced:ident| $decode:expr;)*) => {
        $(pub fn $name<I: From<Instruction>>(
            program: &[u8],
            values: &[&dyn Value],
            statements: &mut [Vec<Statement<I>>],
            items: &mut [Vec<Item<I>>],
        ) -> Result<$tree> {
            let ($decoder, $spliced) = (&mut Decoder::new(program, values), &mut Spliced { statements, items });
            $decode
        })*

        /// Not generic, so that the tree's type is known and the user's crate compiles no decoder.
        pub mod built_in {
            use super::*;

            type I = Instruction;

            $(pub fn $name(program: &[u8], values: &[&dyn Value]) -> Result<$tree> {
                super::$name(program, values, &mut [], &mut [])
            })*
        }
    };
}

trees! {
    block -> Block<I> = |decoder, spliced| decoder.block(spliced);
    items -> Vec<Item<I>> = |decoder, spliced| decoder.items(spliced);
    module -> Module<I> = |decoder, spliced| decoder.items(spliced).map(Module::from_iter);
    function -> Function<I> = |decoder, spliced| match decoder.items(spliced)?.pop() {
        Some(Item::Function(function)) => Ok(*function),
        _ => unreachable!("the macro saw one function"),
    };
}

/// Each of these only asks for its trait.
macro_rules! places {
    ($($name:ident: $bound:ident),*) => {$(
        pub fn $name<T: $bound>(value: &T) -> &dyn Value {
            value
        }
    )*};
}

places!(element: Element, number: Numeric, integer: Integer, predicate: Predicate, label: Label);

pub fn modifier<const IS_OPTION: bool>(modifier: &impl OptionalModifier<IS_OPTION>) -> Modifiers {
    Modifiers(modifier.text())
}

pub fn statements<I, K>(source: impl Splice<Statement<I>, K>) -> Vec<Statement<I>> {
    source.nodes()
}

pub fn top_level<I, K>(source: impl Splice<Item<I>, K>) -> Vec<Item<I>> {
    source.nodes()
}
