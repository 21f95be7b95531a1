//! Tokens to a tree, by recursive descent over a stream: there is no token vector.
//!
//! Only the loops over items and statements are generic over the instruction set.

mod block;
mod cache;
mod debug;
mod expr;
mod fit;
mod foreign;
mod from_str;
mod function;
mod instruction;
mod mismatch;
mod mnemonic;
mod module;
mod operand;
#[cfg(feature = "rayon")]
mod parallel;
mod plain;
mod recover;
mod scanner;
mod variable;

use crate::diagnostic::locate_all;
use crate::form::Values;
use crate::tree::{Block, Module, Statement};
use crate::{Diagnostic, InstructionSet, Spanned};
use cache::Cache;
pub(crate) use foreign::is_foreign;
#[cfg(feature = "serde")]
pub(crate) use from_str::instruction_from_bytes;
pub use from_str::instruction_from_str;
pub(crate) use from_str::not_one_of;
#[cfg(feature = "rayon")]
pub use parallel::{parse_parallel_with, parse_recovering_parallel_with};
use scanner::Scanner;

/// How deeply blocks, and the braces of initialisers, may nest. Expressions have no limit.
pub const MAX_NESTING: usize = 512;

/// Boxed, to keep the results of the hot paths in registers.
type Parse<T> = Result<T, Box<Diagnostic>>;

/// Parses a module whose instructions are of the set `I`, on the calling thread.
pub fn parse_with<I: InstructionSet>(source: impl AsRef<[u8]>) -> Result<Module<I>, Diagnostic> {
    strict(source.as_ref(), Parser::module)
}

/// Parses a module and goes on after errors. What cannot be read stays in the tree as text.
///
/// After [`MAX_ERRORS`](crate::MAX_ERRORS) errors, the rest of the source becomes one such text.
pub fn parse_recovering_with<I: InstructionSet>(source: impl AsRef<[u8]>) -> (Module<I>, Vec<Diagnostic>) {
    recovering(source.as_ref(), Parser::module)
}

/// Parses statements with no module or function around them, as inline assembly has.
pub fn parse_statements_with<I: InstructionSet>(source: impl AsRef<[u8]>) -> Result<Block<I>, Diagnostic> {
    strict(source.as_ref(), Parser::statements)
}

fn strict<'a, I: InstructionSet, T>(
    source: &'a [u8],
    parse: impl FnOnce(&mut Parser<'a, I>) -> Parse<T>,
) -> Result<T, Diagnostic> {
    let mut parser = Parser::new(source, false);
    let result = foreign::check_size(source).and_then(|()| parse(&mut parser));
    result.and_then(|tree| parser.scanner.expect_end().map(|()| tree)).map_err(|error| error.located(source))
}

fn recovering<'a, I: InstructionSet>(
    source: &'a [u8],
    parse: impl FnOnce(&mut Parser<'a, I>) -> Parse<Module<I>>,
) -> (Module<I>, Vec<Diagnostic>) {
    let mut parser = Parser::new(source, true);
    let result = foreign::check_size(source).and_then(|()| parse(&mut parser));
    let (module, mut errors) = match result {
        Ok(module) => (module, parser.errors),
        Err(error) => (recover::nothing_read(source, &error), vec![*error]),
    };
    locate_all(&mut errors, source);
    (module, errors)
}

struct Parser<'a, I> {
    scanner: Scanner<'a>,
    cache: Cache,
    values: Values,
    /// The statements of the open blocks. A block that ends moves out into a vector of its size.
    statements: Vec<Spanned<Statement<I>>>,
    recovers: bool,
    errors: Vec<Diagnostic>,
    /// Whether text that could not be read ran to the end of the source.
    cut_short: bool,
}

impl<'a, I: InstructionSet> Parser<'a, I> {
    fn new(source: &'a [u8], recovers: bool) -> Self {
        Self {
            scanner: Scanner::new(source),
            cache: Cache::borrow::<I>(),
            values: Values::default(),
            statements: Vec::new(),
            recovers,
            errors: Vec::new(),
            cut_short: false,
        }
    }
}
