//! The syntax tree: plain owned values that hold no analysis results.
//!
//! Operands and the instructions made of them have an alignment of one, so that enum tags and
//! modifiers pack with no padding. That is why they use [`Boxed`] and [`Packed`].

mod debug;
mod expr;
mod function;
mod keyword;
mod module;
mod name;
mod number;
mod operand;
mod packed;
mod statement;
mod target;
mod types;
mod variable;

pub use debug::*;
pub(crate) use expr::{Binary, Term, Unary};
pub use expr::{EvaluationError, Expr};
pub use function::*;
pub(crate) use keyword::{keywords, not_one_of};
pub use module::*;
pub use name::*;
pub use number::*;
pub use operand::*;
pub use packed::*;
pub use statement::*;
pub use target::*;
pub use types::*;
pub use variable::*;
