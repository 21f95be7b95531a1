//! `FromStr` for the nodes: each reads what its `Display` prints.

use std::str::FromStr;

use super::module::Stage;
use super::{Parse, Parser, Scanner, foreign, strict};
use crate::form::{Shape, Values};
use crate::tree::*;
use crate::{Diagnostic, InstructionSet};

fn whole<'a, T>(text: &'a str, parse: impl FnOnce(&mut Scanner<'a>) -> Parse<T>) -> Result<T, Diagnostic> {
    let mut scanner = Scanner::new(text.as_bytes());
    let node = foreign::check_size(text.as_bytes()).and_then(|()| parse(&mut scanner));
    node.and_then(|node| scanner.expect_end().map(|()| node)).map_err(|error| error.located(text.as_bytes()))
}

/// What `parse` reads after `keyword`.
fn after<'a, T>(scanner: &mut Scanner<'a>, keyword: &str, parse: fn(&mut Scanner<'a>) -> Parse<T>) -> Parse<T> {
    scanner.expect_word(keyword)?;
    parse(scanner)
}

fn known(signature: &Signature) -> Parse<()> {
    signature.unparsed().next().map_or(Ok(()), |unparsed| Err(Box::new(unparsed.error.clone())))
}

macro_rules! from_str {
    ($($node:ty => $parse:expr;)*) => {$(
        impl FromStr for $node {
            type Err = Diagnostic;

            fn from_str(text: &str) -> Result<Self, Diagnostic> {
                whole(text, $parse)
            }
        }
    )*};
}

from_str! {
    Text => Scanner::text;
    Expr => Scanner::expr;
    Operand => Scanner::operand;
    Number => |scanner| {
        scanner.constant()?.literal().ok_or_else(|| scanner.error_since(0, "expected a number, found an expression"))
    };
    Negatable => |scanner| scanner.operand().map(Negatable::from);
    OperandList => |scanner| after(scanner, "(", Scanner::list);
    Address => |scanner| {
        let mut values = Values::default();
        match scanner.operands(&mut values, false, drop)?.operands()[..] {
            [(kind, _)] if kind.fits(Shape::Address { unified: true }) => Ok(values.take_address(0)),
            _ => Err(scanner.error_since(0, "expected an address in brackets")),
        }
    };
    Guard => |scanner| scanner.guard()?.ok_or_else(|| scanner.expected("`@`"));
    Version => Scanner::version_number;
    Target => |scanner| {
        Target::from_name(&scanner.name()?).ok_or_else(|| scanner.error_since(0, "expected a target such as `sm_80`"))
    };
    Declaration => |scanner| scanner.declaration().map(|declaration| *declaration);
    Storage => Scanner::storage;
    Attribute => Scanner::attribute;
    Variable => Scanner::variable;
    Initializer => |scanner| scanner.initializer(0);
    FunctionHeader => |scanner| scanner.function_header().and_then(|header| known(&header.signature).map(|()| header));
    Signature => |scanner| scanner.prototype().and_then(|signature| known(&signature).map(|()| signature));
    Parameter => Scanner::parameter;
    FunctionDirective => Scanner::function_directive;
    Language => Scanner::language;
    Alias => |scanner| scanner.until(b';', |scanner| after(scanner, ".alias", Scanner::alias));
    File => |scanner| after(scanner, ".file", Scanner::file).map(|file| *file);
    Location => Scanner::location;
    Loc => |scanner| after(scanner, ".loc", Scanner::loc);
    LineMarker => |scanner| {
        scanner.peek_statement();
        scanner.line_marker()?.map(|marker| *marker).ok_or_else(|| scanner.expected("a line marker"))
    };
    Section => |scanner| after(scanner, ".section", Scanner::section).map(|section| *section);
    DwarfLine => Scanner::dwarf_line;
    CodeBlock => Scanner::code_block;
    MetadataSection => |scanner| after(scanner, ".metadata_section", Scanner::metadata_section);
    Metadata => Scanner::metadata;
    MetadataValue => Scanner::metadata_value;
}

macro_rules! generic_from_str {
    ($($node:ident => $parse:expr;)*) => {$(
        impl<I: InstructionSet> FromStr for $node<I> {
            type Err = Diagnostic;

            fn from_str(text: &str) -> Result<Self, Diagnostic> {
                strict::<I, Self>(text.as_bytes(), $parse)
            }
        }
    )*};
}

generic_from_str! {
    Module => |parser| parser.module();
    Function => |parser| parser.function();
    Item => |parser| {
        parser.scanner.peek_statement();
        parser.item(Stage::Unknown)
    };
    Block => |parser| parser.body().map(|body| body.node);
    Guarded => |parser| Ok(Guarded { guard: parser.scanner.guard()?, instruction: parser.lone_instruction()? });
    Statement => |parser| match <[_; 1]>::try_from(parser.statements()?.statements) {
        Ok([statement]) => Ok(statement.node),
        Err(_) => Err(parser.scanner.error_since(0, "expected exactly one statement")),
    };
}

impl<I: InstructionSet> Parser<'_, '_, I> {
    /// An instruction whose `;` may be left out.
    fn lone_instruction(&mut self) -> Parse<I> {
        let instruction = self.scanner.instruction(self.cache)?.build();
        self.scanner.eat(b';');
        Ok(instruction)
    }
}

/// `FromStr` of the structs and enums of instructions.
pub fn instruction_from_str<I: InstructionSet>(text: &str) -> Result<I, Diagnostic> {
    instruction_from_bytes(text.as_bytes())
}

pub(crate) fn instruction_from_bytes<I: InstructionSet>(text: &[u8]) -> Result<I, Diagnostic> {
    strict(text, |parser| parser.lone_instruction())
}
