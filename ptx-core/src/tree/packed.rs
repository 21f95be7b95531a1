//! Wrappers with an alignment of one.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};

/// A number with an alignment of one, so that it adds no padding to the node that holds it.
///
/// Read it with [`get`](Self::get), or compare and print it as it is. Rust lets no one borrow the field.
///
/// ```
/// use ptx_core::tree::Operand;
///
/// let Operand::Int(value) = &Operand::from(4) else { panic!() };
/// assert_eq!(value.get() + 1, 5);
/// assert!(*value == 4 && *value < 5);
/// assert_eq!(format!("{value} {value:#x}"), "4 0x4");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(Rust, packed)]
pub struct Packed<T: Copy>(pub T);

impl<T: Copy> Packed<T> {
    /// The number.
    #[inline]
    pub const fn get(self) -> T {
        self.0
    }
}

impl<T: Copy> From<T> for Packed<T> {
    fn from(number: T) -> Self {
        Self(number)
    }
}

macro_rules! formats_as_number {
    ($($format:ident),*) => {$(
        impl<T: Copy + fmt::$format> fmt::$format for Packed<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.get().fmt(f)
            }
        }
    )*};
}

formats_as_number!(Debug, Display, LowerHex, UpperHex, Binary);

impl<T: Copy + PartialEq> PartialEq<T> for Packed<T> {
    fn eq(&self, other: &T) -> bool {
        self.get() == *other
    }
}

impl<T: Copy + PartialOrd> PartialOrd<T> for Packed<T> {
    fn partial_cmp(&self, other: &T) -> Option<std::cmp::Ordering> {
        self.get().partial_cmp(other)
    }
}

macro_rules! converts_to_number {
    ($($number:ty),*) => {$(
        impl From<Packed<$number>> for $number {
            fn from(packed: Packed<$number>) -> Self {
                packed.get()
            }
        }

        impl From<&Packed<$number>> for $number {
            fn from(packed: &Packed<$number>) -> Self {
                packed.get()
            }
        }
    )*};
}

converts_to_number!(i64, u64, u32);

/// A [`Box`] with an alignment of one, so that it adds no padding to the node that holds it.
#[repr(Rust, packed)]
pub struct Boxed<T>(Box<T>);

impl<T> Boxed<T> {
    /// Moves `value` to the heap.
    #[inline]
    pub fn new(value: T) -> Self {
        Self(Box::new(value))
    }

    /// Moves the value back.
    pub fn into_inner(self) -> T {
        *self.0
    }
}

impl<T> From<T> for Boxed<T> {
    fn from(value: T) -> Self {
        Self::new(value)
    }
}

// Dereferencing first keeps the borrow off the packed field itself.
#[expect(clippy::explicit_auto_deref)]
impl<T> Deref for Boxed<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &*self.0
    }
}

#[expect(clippy::explicit_auto_deref)]
impl<T> DerefMut for Boxed<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        &mut *self.0
    }
}

impl<T: Clone> Clone for Boxed<T> {
    fn clone(&self) -> Self {
        Self::new(T::clone(self))
    }
}

impl<T: PartialEq> PartialEq for Boxed<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Eq> Eq for Boxed<T> {}

impl<T: Hash> Hash for Boxed<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        T::hash(self, state);
    }
}

impl<T: fmt::Debug> fmt::Debug for Boxed<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        T::fmt(self, f)
    }
}

impl<T: fmt::Display> fmt::Display for Boxed<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        T::fmt(self, f)
    }
}
