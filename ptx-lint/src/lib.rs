//! Whether a PTX module loads on a given GPU and driver, and warnings about code that compiles and is wrong.
//!
//! ```
//! use ptx_lint::Linter;
//!
//! let source = ".version 8.7 .target sm_80 .address_size 64
//! .entry k() {
//!     .shared .align 4 .b8 part[32];
//!     st.shared.u32 [part+64], 1;
//! }";
//! let warnings = Linter::new().check(source);
//! assert_eq!((warnings[0].code, warnings[0].is_error()), ("out-of-bounds", false));
//!
//! let for_my_machine = Linter::new().gpu("sm_86".parse()?).cuda("12.2".parse()?).allow("warnings")?;
//! assert_eq!(for_my_machine.check(source)[0].code, "version-too-new");
//! # Ok::<(), ptx_lint::UnknownName>(())
//! ```
//!
//! [`Code`] explains each error and warning. The feature `rayon` adds a check on several threads.

mod codes;
pub mod editor;
mod function;
mod gpu;
pub mod inline;
mod linter;
mod origin;
mod platform;
mod program;
mod warnings;

pub use codes::Code;
pub use linter::Linter;
pub use platform::{Cuda, Gpu, UnknownName};

#[cfg(doctest)]
#[doc = include_str!("../../docs/editor.md")]
struct EditorPage;

#[cfg(doctest)]
#[doc = include_str!("../../docs/warnings.md")]
struct WarningsPage;
