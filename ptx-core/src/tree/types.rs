use std::fmt;

use crate::release::TypeDefinition;

/// What the bits of a [`ScalarType`] stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum TypeClass {
    /// A truth value.
    Predicate,
    /// Untyped bits.
    Bits,
    /// An unsigned integer.
    Unsigned,
    /// A signed integer.
    Signed,
    /// A floating-point type that registers can be declared with.
    Float,
    /// A packed or alternate format, which lives in a register of untyped bits.
    Alternate,
    /// A texture, sampler or surface reference, or a type that this library does not know.
    Opaque,
}

/// Declares an enum of PTX words that also has room for words that the library does not know.
macro_rules! open_keywords {
    ($(#[$meta:meta])* $name:ident as $($accessor:ident)|+, $describe:ident { $($variant:ident = $text:literal),* $(,)? } $($declared:ty)?) => {
        /// Tells the views of operations of this enum, and what to call its accessors.
        #[doc(hidden)]
        #[macro_export]
        macro_rules! $describe {
            ($next:tt $gathered:tt) => { $crate::__relay! { $next $gathered [$name $($accessor)+ $($text)*] } };
        }

        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = concat!("`", $text, "`")] $variant,)*
            /// A value from a pasted instruction that the library does not know, with its dot.
            Other(&'static str),
            $(#[doc = "One that a `ptx_release!` declares."] Declared(&'static $declared),)?
        }

        impl $name {
            /// The PTX text, with its dot.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                    Self::Other(text) => text,
                    $(Self::Declared(own) => <$declared>::name(own),)?
                }
            }

            #[inline]
            pub(crate) fn from_text(text: &[u8]) -> Option<Self> {
                $(if text == $text.as_bytes() { return Some(Self::$variant); })*
                None
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl std::str::FromStr for $name {
            type Err = crate::Diagnostic;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                Self::from_text(text.as_bytes()).ok_or_else(|| crate::tree::not_one_of(text, &[$($text),*]))
            }
        }
    };
}

macro_rules! scalar_types {
    ($($class:ident { $($variant:ident = $text:literal $bits:literal),* })*) => {
        open_keywords! {
            /// The type of a variable, or a type modifier of any instruction. Its order is for maps, and says nothing of size.
            ScalarType as ty, __scalar_types { $($($variant = $text,)*)* } TypeDefinition
        }

        impl ScalarType {
            /// The size in bits; nothing for an opaque type.
            #[inline]
            pub fn bits(self) -> Option<u32> {
                match self {
                    $($(Self::$variant => Some($bits).filter(|&bits| bits > 0),)*)*
                    Self::Other(_) => None,
                    Self::Declared(own) => Some(own.bits),
                }
            }

            /// What its bits stand for.
            #[inline]
            pub fn class(self) -> TypeClass {
                match self {
                    $($(Self::$variant)|* => TypeClass::$class,)*
                    Self::Other(_) => TypeClass::Opaque,
                    Self::Declared(own) => own.class,
                }
            }
        }
    };
}

scalar_types! {
    Bits {
        B32 = ".b32" 32, B64 = ".b64" 64, B8 = ".b8" 8, B16 = ".b16" 16, B128 = ".b128" 128,
        B1 = ".b1" 1, B2 = ".b2" 2, B4 = ".b4" 4, B1024 = ".b1024" 1024
    }
    Predicate { Pred = ".pred" 1 }
    Unsigned { U32 = ".u32" 32, U64 = ".u64" 64, U8 = ".u8" 8, U16 = ".u16" 16, U2 = ".u2" 2, U4 = ".u4" 4 }
    Signed { S32 = ".s32" 32, S64 = ".s64" 64, S8 = ".s8" 8, S16 = ".s16" 16, S2 = ".s2" 2, S4 = ".s4" 4 }
    Float { F32 = ".f32" 32, F64 = ".f64" 64, F16 = ".f16" 16, F16x2 = ".f16x2" 32 }
    Alternate {
        Bf16 = ".bf16" 16, Bf16x2 = ".bf16x2" 32, Tf32 = ".tf32" 32, F32x2 = ".f32x2" 64,
        U16x2 = ".u16x2" 32, S16x2 = ".s16x2" 32, U8x4 = ".u8x4" 32, S8x4 = ".s8x4" 32,
        E4m3 = ".e4m3" 8, E4m3x2 = ".e4m3x2" 16, E4m3x4 = ".e4m3x4" 32,
        E5m2 = ".e5m2" 8, E5m2x2 = ".e5m2x2" 16, E5m2x4 = ".e5m2x4" 32,
        E3m2 = ".e3m2" 8, E3m2x2 = ".e3m2x2" 16, E3m2x4 = ".e3m2x4" 32,
        E2m3 = ".e2m3" 8, E2m3x2 = ".e2m3x2" 16, E2m3x4 = ".e2m3x4" 32,
        E2m1 = ".e2m1" 4, E2m1x2 = ".e2m1x2" 8, E2m1x4 = ".e2m1x4" 16, E2m1p4x4 = ".e2m1p4x4" 32,
        Ue8m0 = ".ue8m0" 8, Ue8m0x2 = ".ue8m0x2" 16, Ue8m0x4 = ".ue8m0x4" 32,
        Ue4m3 = ".ue4m3" 8, Ue5m3x2 = ".ue5m3x2" 16, S2f6x2 = ".s2f6x2" 16
    }
    Opaque { TexRef = ".texref" 0, SamplerRef = ".samplerref" 0, SurfRef = ".surfref" 0 }
}

open_keywords! {
    /// Where a variable lives, or which memory an instruction addresses.
    StateSpace as space | dst_space | src_space, __state_spaces {
        Reg = ".reg", Param = ".param", Global = ".global", Shared = ".shared", Local = ".local",
        Const = ".const", Tex = ".tex",
    }
}

impl StateSpace {
    /// The space that a modifier names, whatever follows it: `.shared::cta` is `.shared`.
    pub(crate) fn of_modifier(modifier: &str) -> Option<Self> {
        Self::from_text(modifier.as_bytes().split(|byte| matches!(byte, b':' | b'[')).next()?)
    }
}
