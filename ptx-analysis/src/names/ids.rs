//! Dense numbers. They borrow nothing, so a pass can keep them while it changes the tree.

use std::ops::{Index, IndexMut};

macro_rules! index {
    ($id:ident, $table:ty) => {
        impl<T> Index<$id> for $table {
            type Output = T;

            #[inline]
            fn index(&self, id: $id) -> &T {
                &self[id.index()]
            }
        }

        impl<T> IndexMut<$id> for $table {
            #[inline]
            fn index_mut(&mut self, id: $id) -> &mut T {
                &mut self[id.index()]
            }
        }
    };
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        ///
        /// The numbers start at 0, and index a slice or a `Vec`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(pub(crate) u32);

        impl $name {
            /// The one with this number.
            #[inline]
            pub fn new(index: usize) -> Self {
                Self(index.try_into().expect("a module has fewer than 2^32 of anything"))
            }

            /// Its number.
            #[inline]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        index!($name, [T]);
        index!($name, Vec<T>);
    )*};
}

ids! {
    /// An instruction of a function, in the order of `Function::instructions`.
    InstructionId;
    /// A register of a function: its `.reg` results and parameters, then the others in the order of
    /// their first use. A register that no instruction names has no number.
    RegisterId;
    /// A label of a function, in the order of the text.
    LabelId;
    /// A variable or a parameter in memory: those of the module, then those of one function. The
    /// members of a range such as `x<4>` share one.
    VariableId;
    /// A kernel or a device function of a module, in the order of the first declarations.
    FunctionId;
}
