//! Plain PTX inside Rust, typed and checked at compile time.
//!
//! ```
//! use ptx_instructions::prelude::*;
//! use ptx_quote::ptx;
//!
//! let mut kernel = KernelBuilder::new("count");
//! let (ty, [i, limit]) = (ScalarType::U32, kernel.registers(ScalarType::U32));
//! let (more, again) = (kernel.register(ScalarType::Pred), kernel.label());
//! kernel.extend(ptx! {
//!     mov.u32 #i, 0;
//!     mov.u32 #limit, %tid.x;
//! #again:
//!     add.#ty #i, #i, #(4 * 4);
//!     setp.lt.#ty #more, #i, #limit;
//!     @#more bra #again;
//! });
//! assert!(kernel.finish().to_string().contains("add.u32 %u0, %u0, 16;"));
//! ```
//!
//! The tree, the builder and the checker are those of `ptx-instructions`.

mod decode;
#[doc(hidden)]
pub mod expansion;
mod splice;
mod template;
mod value;

pub use splice::Splice;
pub use value::{Element, Integer, Label, Numeric, OptionalModifier, Predicate, Value};

/// The tree of some PTX, which is parsed and checked at compile time.
///
/// | The text is | The value is |
/// | --- | --- |
/// | statements, with or without `.version` and `.target` before them | a `Block` |
/// | one function | a `Function` |
/// | several functions and variables | a `Vec` of `Item`s |
/// | a header, and then functions and variables | a `Module` |
///
/// `#name` and `#(expression)` insert a [`Value`], an [`OptionalModifier`] after a dot, or, where a statement may
/// start, anything that can be [spliced](Splice). `docs/quoting.md` has the details.
///
/// # Panics
/// If an inserted value does not suit its statement, such as a type that the instruction lacks. The message names the
/// statement. [`try_ptx!`] gives that error instead.
#[macro_export]
macro_rules! ptx {
    ($($text:tt)*) => { $crate::expansion::unwrap($crate::expansion::quote_ptx! { $crate $($text)* }) };
}

/// Like [`ptx!`], but gives a `Result` whose error is a `Diagnostic`.
#[macro_export]
macro_rules! try_ptx {
    ($($text:tt)*) => { $crate::expansion::unbox($crate::expansion::quote_ptx! { $crate $($text)* }) };
}

/// The text of a PTX file as a `&'static str`, which is checked at compile time.
///
/// The path is relative to the current source file or, if nothing is there, to the package. It may be made with
/// `concat!` and `env!`. A change to the file rebuilds the crate.
pub use ptx_quote_macros::include_ptx;

#[cfg(doctest)]
#[doc = include_str!("../../docs/quoting.md")]
struct QuotingPage;
