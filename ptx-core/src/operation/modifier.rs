//! The enums that modifiers are given as.

use crate::tree::{ScalarType, StateSpace};

/// The value of a modifier, in an enum of one Syntax line or in one that many instructions share.
pub trait Modifier: Copy {
    /// The PTX text, with its dot.
    fn as_str(self) -> &'static str;
}

/// An enum that views give, which has room for values that only a pasted block has.
#[doc(hidden)]
pub trait SharedModifier: Modifier {
    const OTHER: fn(&'static str) -> Self;

    fn known(text: &str) -> Option<Self>;

    fn is_known(text: &str) -> bool {
        Self::known(text).is_some()
    }

    fn new(text: &'static str) -> Self {
        Self::known(text).unwrap_or_else(|| Self::OTHER(text))
    }
}

impl Modifier for ScalarType {
    fn as_str(self) -> &'static str {
        self.as_str()
    }
}

impl SharedModifier for ScalarType {
    const OTHER: fn(&'static str) -> Self = Self::Other;

    fn known(text: &str) -> Option<Self> {
        Self::from_text(text.as_bytes())
    }
}

impl Modifier for StateSpace {
    fn as_str(self) -> &'static str {
        self.as_str()
    }
}

impl SharedModifier for StateSpace {
    const OTHER: fn(&'static str) -> Self = Self::Other;

    fn known(text: &str) -> Option<Self> {
        Self::of_modifier(text)
    }
}

/// Declares an enum for views to give.
#[doc(hidden)]
#[macro_export]
macro_rules! __modifier_enum {
    ($(#[$meta:meta])* $name:ident { $($variant:ident = $text:literal),* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = concat!("`", $text, "`")] $variant,)*
            /// A value that only a pasted block has, with its dot.
            Other(&'static str),
        }

        impl $name {
            /// The PTX text, with its dot.
            #[inline]
            pub fn as_str(self) -> &'static str {
                match self { $(Self::$variant => $text,)* Self::Other(text) => text }
            }
        }

        impl $crate::Modifier for $name {
            #[inline]
            fn as_str(self) -> &'static str {
                self.as_str()
            }
        }

        impl $crate::expansion::SharedModifier for $name {
            const OTHER: fn(&'static str) -> Self = Self::Other;

            #[inline]
            fn known(text: &str) -> ::std::option::Option<Self> {
                match text { $($text => Some(Self::$variant),)* _ => None }
            }
        }

        impl ::std::fmt::Display for $name {
            #[inline]
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl ::std::str::FromStr for $name {
            type Err = $crate::Diagnostic;

            #[inline]
            fn from_str(text: &str) -> $crate::expansion::Parsed<Self> {
                $crate::expansion::shared_from_str(text, &[$($text),*])
            }
        }
    };
}

/// Declares the enums that many opcodes share, each with the names of its accessors: one, and then
/// those for an instruction that has several of its values.
#[doc(hidden)]
#[macro_export]
macro_rules! __shared_modifiers {
    ($($(#[$meta:meta])* $name:ident as $($accessor:ident)|+ { $($variant:ident = $text:literal),* $(,)? })*) => {
        $($crate::__modifier_enum! { $(#[$meta])* $name { $($variant = $text),* } })*

        #[doc(hidden)]
        #[macro_export]
        macro_rules! __shared_modifier_table {
            ($next:tt $gathered:tt) => {
                $crate::__relay! { $next $gathered $([$name $($accessor)+ $($text)*])* }
            };
        }

        #[doc(hidden)]
        pub use __shared_modifier_table as __describe;
    };
}

/// One macro cannot see another's input, so each adds its part to what is gathered and calls the next.
#[doc(hidden)]
#[macro_export]
macro_rules! __relay {
    ([($($next:tt)*) $($later:tt)*] { $($gathered:tt)* } $($part:tt)*) => {
        $($next)*! { [$($later)*] { $($gathered)* $($part)* } }
    };
}
