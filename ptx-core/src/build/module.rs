//! Adding functions and variables to a module.

use super::FreshNames;
use crate::InstructionSet;
use crate::tree::*;

/// A Rust number that a [table](Module::table) can hold.
pub trait TableElement: Copy {
    /// The PTX type of the same size and kind.
    const TYPE: ScalarType;

    /// Its value as a PTX constant.
    fn number(self) -> Number;
}

macro_rules! table_elements {
    ($($element:ty => $ty:ident by $wide:ty),*) => {$(
        impl TableElement for $element {
            const TYPE: ScalarType = ScalarType::$ty;

            fn number(self) -> Number {
                <$wide>::from(self).into()
            }
        }
    )*};
}

table_elements!(u8 => U8 by u64, u16 => U16 by u64, u32 => U32 by u64, u64 => U64 by u64, f32 => F32 by f32);
table_elements!(i8 => S8 by i64, i16 => S16 by i64, i32 => S32 by i64, i64 => S64 by i64, f64 => F64 by f64);

impl<I: InstructionSet> Module<I> {
    /// Adds an array in `.const` or `.global` that holds `values`, and gives its name: `name`, unless that is taken.
    ///
    /// # Panics
    /// If `name` is not a PTX identifier, or if there are no values.
    #[track_caller]
    pub fn table<T: TableElement>(&mut self, name: &str, space: StateSpace, values: &[T]) -> Name {
        assert!(!values.is_empty(), "the table `{name}` has no values, and PTX has no empty arrays");
        let numbers = || values.iter().map(|value| value.number());
        let bytes: Option<Vec<u8>> = numbers().map(|number| number.as_integer()?.try_into().ok()).collect();
        let initializer = match bytes {
            Some(bytes) => Initializer::Bytes(bytes.into()),
            None => Initializer::List(Vec::from_iter(numbers().map(|each| Initializer::Constant(each.into()))).into()),
        };
        let name = FreshNames::of_top_level(self).fresh(name);
        let variable = Variable::array(name.clone(), values.len() as u64).with_initializer(initializer);
        self.push(Declaration::new(Storage::new(space, T::TYPE), variable));
        name
    }

    /// Adds the shared memory whose size a launch chooses, and gives its name: `name`, unless that is taken.
    ///
    /// # Panics
    /// If `name` is not a PTX identifier.
    #[track_caller]
    pub fn dynamic_shared(&mut self, name: &str, align: u32) -> Name {
        let name = FreshNames::of_top_level(self).fresh(name);
        let storage = Storage::new(StateSpace::Shared, ScalarType::B8).with_align(align);
        let variable = Variable { dimensions: vec![None], ..name.clone().into() };
        self.push(Declaration::new(storage, variable).with_linkage(Linkage::Extern));
        name
    }
}
