//! The Rust values that can be inserted as whole statements or items.

use ptx_instructions::InstructionSet;
use ptx_instructions::tree::{Block, Declaration, Function, Guarded, Item, Statement};

/// What `#value` can insert where a statement or an item may start, as a list of `Node`s.
///
/// Among statements, that is a `Block` (less its braces), a `Statement`, a `Declaration` or an instruction. At the top
/// level it is a `Function`, a `Declaration` or an `Item`. A reference, an `Option`, a `Vec`, a slice, an array or an
/// iterator of these will do too. `Kind` only keeps the implementations apart.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be inserted as `{Node}`s",
    note = "a string is never inserted as PTX; use `parse_statements` on it",
    note = "statements of another instruction set are converted with `into_set`"
)]
pub trait Splice<Node, Kind>: Sized {
    #[doc(hidden)]
    fn nodes(self) -> Vec<Node>;
}

#[doc(hidden)]
pub mod kind {
    pub struct Node;
    pub struct Instruction;
    pub struct Reference<K>(K);
    pub struct Collection<K>(K);
    pub struct Iterator<K>(K);
}

macro_rules! splices {
    ($([$($generics:tt)*] $source:ty => $node:ty, $kind:ty = |$value:ident| $nodes:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> Splice<$node, $kind> for $source {
            fn nodes(self) -> Vec<$node> {
                let $value = self;
                $nodes
            }
        }
    )*};
}

splices! {
    [I] Block<I> => Statement<I>, kind::Node = |block| block.statements.into_iter().map(|each| each.node).collect();
    [I] Statement<I> => Statement<I>, kind::Node = |statement| vec![statement];
    [I] Guarded<I> => Statement<I>, kind::Node = |instruction| vec![instruction.into()];
    [I] Declaration => Statement<I>, kind::Node = |declaration| vec![declaration.into()];
    [I: From<T>, T: InstructionSet] T => Statement<I>, kind::Instruction = |one| vec![Guarded::<I>::new(None, one).into()];

    [I] Item<I> => Item<I>, kind::Node = |item| vec![item];
    [I] Function<I> => Item<I>, kind::Node = |function| vec![function.into()];
    [I] Declaration => Item<I>, kind::Node = |declaration| vec![declaration.into()];

    [N, K, T: Splice<N, K> + Clone] &T => N, kind::Reference<K> = |source| source.clone().nodes();
    [N, K, T: Splice<N, K> + Clone] &[T] => N, kind::Collection<K> = |all| flatten(all.iter().cloned());
    [N, K, T: Splice<N, K>] Option<T> => N, kind::Collection<K> = |all| flatten(all);
    [N, K, T: Splice<N, K>] Vec<T> => N, kind::Collection<K> = |all| flatten(all);
    [N, K, T: Splice<N, K>, const L: usize] [T; L] => N, kind::Collection<K> = |all| flatten(all);
    [N, K, T: Iterator<Item: Splice<N, K>>] T => N, kind::Iterator<K> = |all| flatten(all);
}

fn flatten<N, K>(all: impl IntoIterator<Item: Splice<N, K>>) -> Vec<N> {
    all.into_iter().flat_map(Splice::nodes).collect()
}
