//! What the expansion of `ptx!` names. It is no part of the public interface.

use ptx_instructions::internal::Assembler;
use ptx_instructions::tree::{Block, Function, Item, Module, Statement};
use ptx_instructions::{Diagnostic, Instruction};
pub use ptx_quote_macros::quote_ptx;

use crate::decode::{Decoder, Spliced};
use crate::value::Modifiers;
use crate::{Element, Integer, Label, Numeric, OptionalModifier, Predicate, Splice, Value};

type Result<T> = std::result::Result<T, Box<Diagnostic>>;

pub fn unbox<T>(tree: Result<T>) -> std::result::Result<T, Diagnostic> {
    tree.map_err(|error| *error)
}

#[inline]
#[track_caller]
pub fn unwrap<T>(tree: Result<T>) -> T {
    match tree {
        Ok(tree) => tree,
        Err(error) => panic!("{error}"),
    }
}

/// For each kind of tree, the function that builds it in any set.
macro_rules! trees {
    ($($name:ident -> $tree:ty = $decode:ident $(, $finish:expr)?;)*) => {
        $(pub fn $name<I: From<Instruction>>(
            program: &'static [u8],
            values: &[&dyn Value],
            statements: &mut [Vec<Statement<I>>],
            items: &mut [Vec<Item<I>>],
        ) -> Result<$tree> {
            let (mut decoder, mut spliced) = (Decoder::new(program, values), Spliced { statements, items });
            Assembler::with(|assembler| decoder.$decode(assembler, &mut spliced))$(.map($finish))?
        })*
    };
}

trees! {
    block -> Block<I> = spliced_block;
    items -> Vec<Item<I>> = items;
    module -> Module<I> = items, Module::from_iter;
    function -> Function<I> = items, |mut items| match items.pop() {
        Some(Item::Function(function)) => *function,
        _ => unreachable!("the macro saw one function"),
    };
}

/// For quotes that splice nothing. The tree's type is then known, and the user's crate compiles no decoder.
pub mod built_in {
    use super::*;

    pub fn block(program: &'static [u8], values: &[&dyn Value]) -> Result<Block<Instruction>> {
        Assembler::with(|assembler| Decoder::new(program, values).block(assembler))
    }

    pub fn items(program: &'static [u8], values: &[&dyn Value]) -> Result<Vec<Item<Instruction>>> {
        super::items(program, values, &mut [], &mut [])
    }

    pub fn module(program: &'static [u8], values: &[&dyn Value]) -> Result<Module<Instruction>> {
        super::module(program, values, &mut [], &mut [])
    }

    pub fn function(program: &'static [u8], values: &[&dyn Value]) -> Result<Function<Instruction>> {
        super::function(program, values, &mut [], &mut [])
    }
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

pub fn modifier<K>(modifier: &impl OptionalModifier<K>) -> Modifiers {
    Modifiers(modifier.text())
}

pub fn statements<I, K>(source: impl Splice<Statement<I>, K>) -> Vec<Statement<I>> {
    source.nodes()
}

pub fn top_level<I, K>(source: impl Splice<Item<I>, K>) -> Vec<Item<I>> {
    source.nodes()
}
