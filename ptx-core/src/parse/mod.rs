//! Tokens to a tree, by recursive descent over a stream: there is no token vector.
//!
//! Only the loops over items and statements are generic over the instruction set.

mod block;
mod cache;
mod debug;
mod expr;
mod fit;
pub(crate) mod foreign;
mod from_str;
mod function;
mod instruction;
mod items;
mod mismatch;
mod mnemonic;
mod module;
pub(crate) mod number;
mod operand;
#[cfg(feature = "rayon")]
mod parallel;
mod places;
mod plain;
mod recover;
mod scanner;
mod unknown;
mod variable;

use crate::tree::{Block, Module, Statement};
use crate::{Diagnostic, InstructionSet, Spanned};
use cache::Cache;
#[cfg(feature = "serde")]
pub(crate) use debug::names_section;
#[cfg(feature = "serde")]
pub(crate) use from_str::instruction_from_bytes;
pub use from_str::instruction_from_str;
pub(crate) use instruction::mnemonic_end;
pub use items::{Items, items_with};
pub(crate) use mnemonic::mnemonics;
#[cfg(feature = "rayon")]
pub(crate) use parallel::cuts;
#[cfg(feature = "rayon")]
pub use parallel::{parse_parallel_with, parse_recovering_parallel_with};
pub use places::{OperandPlace, Places};
use recover::{Errors, Mode};
use scanner::Scanner;
#[cfg(feature = "serde")]
pub(crate) use unknown::UNKNOWN_TYPE;

/// How deeply blocks, and the braces of initialisers, may nest. Expressions have no limit.
pub const MAX_NESTING: usize = 512;

/// Boxed, to keep the results of the hot paths in registers.
type Parse<T> = Result<T, Box<Diagnostic>>;

/// Parses a module whose instructions are of the set `I`, on the calling thread.
pub fn parse_with<I: InstructionSet>(source: impl AsRef<[u8]>) -> Result<Module<I>, Diagnostic> {
    strict(source.as_ref(), |parser| parser.module())
}

/// Parses a module and goes on after errors. What cannot be read stays in the tree as text.
///
/// After [`MAX_ERRORS`](crate::MAX_ERRORS) errors, the rest of the source becomes one such text.
pub fn parse_recovering_with<I: InstructionSet>(source: impl AsRef<[u8]>) -> (Module<I>, Vec<Diagnostic>) {
    recovering(source.as_ref(), |parser| parser.module())
}

/// Parses a module that may be of a later release. What is well formed but [unknown](crate::tree::Unknown)
/// stays in the tree as text, and each kind of it gets one warning. Any other fault is an error.
///
/// So is the 250,001st unknown statement, or the kind that would exceed [`MAX_ERRORS`](crate::MAX_ERRORS).
pub fn parse_lenient_with<I: InstructionSet>(
    source: impl AsRef<[u8]>,
) -> Result<(Module<I>, Vec<Diagnostic>), Diagnostic> {
    let mut items = items_with::<I>(&source).lenient();
    Ok((Module { items: items.by_ref().collect::<Result<_, _>>()? }, items.into_diagnostics()))
}

/// Parses statements with no module or function around them, as inline assembly has.
pub fn parse_statements_with<I: InstructionSet>(source: impl AsRef<[u8]>) -> Result<Block<I>, Diagnostic> {
    strict(source.as_ref(), |parser| parser.statements())
}

/// The same, and what is unknown stays in the block as text.
pub(crate) fn parse_statements_lenient<I: InstructionSet>(source: &[u8]) -> Result<Block<I>, Diagnostic> {
    whole(source, Mode::Lenient, |parser| parser.statements())
}

fn strict<'a, I: InstructionSet, T>(
    source: &'a [u8],
    parse: impl FnOnce(&mut Parser<'a, '_, I>) -> Parse<T>,
) -> Result<T, Diagnostic> {
    whole(source, Mode::Strict, parse)
}

fn whole<'a, I: InstructionSet, T>(
    source: &'a [u8],
    mode: Mode,
    parse: impl FnOnce(&mut Parser<'a, '_, I>) -> Parse<T>,
) -> Result<T, Diagnostic> {
    let result = Parser::run(source, mode, |parser| {
        let tree = parse(parser)?;
        parser.scanner.expect_end().map(|()| tree)
    });
    result.map_err(|error| error.located(source))
}

fn recovering<'a, I: InstructionSet>(
    source: &'a [u8],
    parse: impl FnOnce(&mut Parser<'a, '_, I>) -> Parse<Module<I>>,
) -> (Module<I>, Vec<Diagnostic>) {
    let result = Parser::run(source, Mode::Recovering, |parser| Ok((parse(parser)?, parser.errors.take(source))));
    result.unwrap_or_else(|error| {
        (Module { items: Vec::from_iter(recover::nothing_read(source, &error)) }, vec![error.located(source)])
    })
}

struct Parser<'a, 'c, I> {
    scanner: Scanner<'a>,
    cache: &'c mut Cache,
    /// The statements of the open blocks. A block that ends moves out into a vector of its size.
    statements: Vec<Spanned<Statement<I>>>,
    errors: Errors,
}

impl<'a, I: InstructionSet> Parser<'a, '_, I> {
    fn run<T>(source: &'a [u8], mode: Mode, parse: impl FnOnce(&mut Parser<'a, '_, I>) -> Parse<T>) -> Parse<T> {
        foreign::check_size(source)?;
        Cache::with::<I, _>(|cache| {
            parse(&mut Parser {
                scanner: Scanner::new(source),
                cache,
                statements: Vec::new(),
                errors: Errors::new(mode),
            })
        })
    }
}
