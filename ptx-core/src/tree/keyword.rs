use crate::diagnostic::{one_of, quoted};
use crate::{Diagnostic, Span};

/// Declares an enum whose values are each spelled one way in PTX.
macro_rules! keywords {
    ($(#[$meta:meta])* $visibility:vis enum $name:ident { $($variant:ident = $text:literal),* $(,)? } $($declared:ty)?) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        $visibility enum $name {
            $(#[doc = concat!("`", $text, "`")] $variant,)*
            $(#[doc = "One that a `ptx_release!` declares."] Declared(&'static $declared),)?
        }

        impl $name {
            /// The PTX text.
            $visibility fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                    $(Self::Declared(own) => <$declared>::name(own),)?
                }
            }

            #[inline]
            pub(crate) fn from_text(text: &[u8]) -> Option<Self> {
                $(if text == $text.as_bytes() { return Some(Self::$variant); })*
                None
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::Diagnostic;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                const ALL: &[&str] = &[$($text),*];
                Self::from_text(text.as_bytes()).ok_or_else(|| $crate::tree::not_one_of(text, ALL))
            }
        }
    };
}

pub(crate) use keywords;

/// The error for a keyword that is none of `values`.
pub(crate) fn not_one_of(text: &str, values: &[&str]) -> Diagnostic {
    Diagnostic::new(Span::new(0, text.len()), format!("expected {}, found {}", one_of(values), quoted(text)))
}
