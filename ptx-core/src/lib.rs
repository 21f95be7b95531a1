//! The grammar of PTX, less its instructions: lexer, tree, parser, printer, formatter and editor.
//!
//! This crate knows no opcode. Depend on `ptx-instructions`, which re-exports all of it together
//! with the instructions and the macros that define more.

mod build;
mod diagnostic;
mod dump;
mod edit;
#[doc(hidden)]
pub mod expansion;
mod explain;
pub mod form;
mod format;
#[doc(hidden)]
pub mod internal;
mod join;
#[cfg(feature = "serde")]
pub mod json;
pub mod lexer;
mod operation;
mod parse;
mod print;
pub mod release;
mod span;
pub mod tree;
mod verify;
pub mod visit;

pub use build::{FreshNames, TableElement};
pub use diagnostic::{Diagnostic, MAX_ERRORS, Origin, Related, Severity, SourceLine};
pub use dump::{ModuleText, split_modules};
pub use edit::{Edits, Place};
pub use form::InstructionSet;
#[cfg(feature = "rayon")]
pub use format::format_parallel_with;
pub use format::{Formatted, Formatter, Indent, format_with};
pub use operation::{AnyInstruction, Modifier};
pub use parse::{
    Items, MAX_NESTING, OperandPlace, Places, items_with, parse_lenient_with, parse_recovering_with,
    parse_statements_with, parse_with,
};
#[cfg(feature = "rayon")]
pub use parse::{parse_parallel_with, parse_recovering_parallel_with};
pub use span::{LineIndex, Position, Span, Spanned};
pub use tree::Module;
