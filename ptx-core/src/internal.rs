//! What the other crates of this project share. It is no part of the public interface.

pub use crate::__constant as constant;
pub use crate::build::assemble::{Assembler, locate};
pub use crate::build::names::{numbered, stem};
pub use crate::diagnostic::{closest, code, locate_all, one_of, quoted};
pub use crate::form::evaluate::is_like;
pub use crate::form::pieces;
pub use crate::form::typing::{Size, untyped};
pub use crate::lexer::{content, lex, shortcut, trivia};
pub use crate::parse::Places;
pub use crate::parse::foreign::is_foreign;
pub use crate::parse::number::number;
pub use crate::release::known::NEWEST;
pub use crate::verify::{refused_bytes, verify};
