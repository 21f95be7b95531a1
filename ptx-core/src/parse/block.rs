//! Statements and nested blocks. Nesting uses a stack of its own, not the thread's.

use std::mem;

use super::unknown::Level;
use super::{MAX_NESTING, Parse, Parser, Scanner};
use crate::form::Parts;
use crate::lexer::TokenKind;
use crate::tree::{Block, CallPrototype, FunctionKind, Linkage, Name, Statement, TargetList};
use crate::{InstructionSet, Span, Spanned};

/// A block this long keeps the buffer that it was read into, so that it is never held twice.
const LARGE_BLOCK: usize = 1 << 13;

/// In bytes of source, and on the short side.
const TYPICAL_STATEMENT: usize = 20;

impl<I: InstructionSet> Parser<'_, '_, I> {
    /// Statements up to the end of the text.
    pub(super) fn statements(&mut self) -> Parse<Block<I>> {
        self.block(false)
    }

    /// A block in braces.
    pub(super) fn body(&mut self) -> Parse<Spanned<Block<I>>> {
        self.scanner.expect(b'{')?;
        let start = self.scanner.end - 1;
        Ok(Spanned { node: self.block(true)?, span: self.scanner.since(start) })
    }

    /// Statements up to the closing brace if the block is `braced`, or else to the end of the text.
    fn block(&mut self, braced: bool) -> Parse<Block<I>> {
        self.statements.clear();
        self.statements.reserve_exact((self.scanner.rest().len() / TYPICAL_STATEMENT + 1).min(LARGE_BLOCK));
        // For each open inner block, the offset of its brace and the index of its first statement.
        let mut open: Vec<(usize, usize)> = Vec::new();
        let mut unclosed = false;
        loop {
            let first = self.scanner.peek_statement();
            let start = self.scanner.at;
            if first >= b'a'
                && let Some(parts) = self.scanner.plain_instruction(self.cache)
            {
                push_instruction(&mut self.statements, parts, self.scanner.since(start));
                continue;
            }
            let result = match first {
                b'}' | b'.' | 0 if first == b'}' || unclosed || self.scanner.leaves_function(braced) => {
                    if first == b'}' && (braced || !open.is_empty()) {
                        self.scanner.advance(1);
                    } else if (braced || !open.is_empty()) && !mem::replace(&mut unclosed, true) {
                        self.report(self.scanner.error_since(self.scanner.end, "expected `}` to close the block"))?;
                    }
                    let Some((brace, from)) = open.pop() else { return Ok(self.finish_block()) };
                    let statements = self.statements.split_off(from);
                    self.push(Statement::Block(Block { statements }), brace);
                    Ok(())
                }
                b'{' if open.len() == MAX_NESTING => {
                    Err(self.scanner.error_here(1, format!("blocks nest more than {MAX_NESTING} deep")))
                }
                b'{' => {
                    open.push((start, self.statements.len()));
                    self.scanner.advance(1);
                    Ok(())
                }
                b'.' | b'#' => self.directive().map(|node| self.push(node, start)),
                _ => self.label_or_instruction(first, start),
            };
            if let Err(error) = result {
                let unparsed = self.recover(error, start, Level::Block)?;
                self.push(Statement::Unparsed(unparsed), start);
            }
        }
    }

    #[inline(always)]
    fn push(&mut self, node: Statement<I>, start: usize) {
        self.statements.push(Spanned { node, span: self.scanner.since(start) });
    }

    fn finish_block(&mut self) -> Block<I> {
        let mut statements = Vec::new();
        if self.statements.len() < LARGE_BLOCK && !self.scanner.at_end() {
            statements.append(&mut self.statements);
        } else {
            statements = mem::take(&mut self.statements);
            statements.shrink_to_fit();
        }
        Block { statements }
    }

    /// A label, or an instruction that has a guard or is not plain.
    #[inline(never)]
    fn label_or_instruction(&mut self, first: u8, start: usize) -> Parse<()> {
        let guard = if first == b'@' { self.scanner.guard()? } else { None };
        if first != b'@'
            && let (TokenKind::Name, name) = self.scanner.token()
        {
            let mut after = self.scanner.clone();
            after.advance(name.len());
            if after.peek() == b':' {
                let label = self.scanner.take_name(name.len())?;
                return self.labelled(label).map(|statement| self.push(statement, start));
            }
        }
        self.scanner.peek();
        let mnemonic = self.scanner.at;
        self.check_not_unknown()?;
        let parts = match guard.as_ref().and_then(|_| self.scanner.plain_instruction(self.cache)) {
            Some(parts) => parts,
            None => match self.scanner.until(b';', |scanner| scanner.instruction(self.cache)) {
                Ok(parts) => parts,
                Err(error) => {
                    return Err(self.scanner.missing_semicolon(mnemonic, error.span, self.cache).unwrap_or(error));
                }
            },
        };
        push_instruction(&mut self.statements, parts, self.scanner.since(start));
        if let Some(Spanned { node: Statement::Instruction(instruction), .. }) = self.statements.last_mut() {
            instruction.guard = guard;
        }
        Ok(())
    }

    /// The colon after a label, and the directive that the label names, if any.
    fn labelled(&mut self, label: Name) -> Parse<Statement<I>> {
        let scanner = &mut self.scanner;
        scanner.expect(b':')?;
        let statement = if scanner.peek() != b'.' {
            return Ok(Statement::Label(label));
        } else if scanner.eat_word(".callprototype") {
            Statement::CallPrototype(Box::new(CallPrototype { label, signature: scanner.prototype()? }))
        } else if scanner.eat_word(".branchtargets") {
            Statement::BranchTargets(scanner.target_list(label)?)
        } else if scanner.eat_word(".calltargets") {
            Statement::CallTargets(scanner.target_list(label)?)
        } else {
            return Ok(Statement::Label(label));
        };
        scanner.expect(b';')?;
        statement.signature().map_or(Ok(()), |signature| self.admit(signature)).map(|()| statement)
    }

    #[inline(never)]
    fn directive(&mut self) -> Parse<Statement<I>> {
        let scanner = &mut self.scanner;
        if let Some(marker) = scanner.line_marker()? {
            return Ok(Statement::LineMarker(marker));
        }
        let (_, word) = scanner.token();
        let mut after = scanner.clone();
        after.advance(word.len());
        let statement = match word {
            b".loc" => Statement::Loc(after.loc()?),
            b".loc_intermediate" => Statement::IntermediateLoc(after.location()?),
            b".pragma" => Statement::Pragma(after.pragma()?),
            b".target" => Statement::Target(after.separated(Scanner::name)?),
            b".callprototype" | b".branchtargets" | b".calltargets" => {
                return Err(scanner.error_here(word.len(), "this directive needs a label before it"));
            }
            _ if Scanner::starts_storage(word) => return Ok(Statement::Declaration(scanner.declaration()?)),
            _ if word == b".func" || Linkage::from_text(word).is_some() => {
                if word != b".func" && after.token().1 != b".func" {
                    return Err(scanner.error_here(word.len(), "a variable inside a function cannot have a linkage"));
                }
                let header = scanner.until(b';', Scanner::function_header)?;
                return self.admit(&header.signature).map(|()| Statement::Function(Box::new(header)));
            }
            _ => return Err(scanner.expected("a statement")),
        };
        *scanner = after;
        Ok(statement)
    }
}

#[inline(always)]
fn push_instruction<I: InstructionSet>(statements: &mut Vec<Spanned<Statement<I>>>, parts: Parts<'_>, span: Span) {
    statements.reserve(1);
    // There is room. Saying so lets the statement be written in place, not assembled and copied.
    assert!(statements.len() != statements.capacity());
    parts.place(&mut statements.push_mut(Spanned { node: Statement::VACANT, span }).node);
}

impl Scanner<'_> {
    fn target_list(&mut self, label: Name) -> Parse<Box<TargetList>> {
        Ok(Box::new(TargetList { label, targets: self.separated(|scanner| Ok((scanner.name()?, scanner.count()?)))? }))
    }

    /// Whether the text ends here, or the next function begins, so that a `}` is missing.
    fn leaves_function(&self, in_function: bool) -> bool {
        match self.rest() {
            [] => true,
            [b'.', b'v' | b'w' | b'e' | b'f', ..] if in_function => {
                let mut ahead = self.clone();
                ahead.function_header().is_ok_and(|header| header.kind == FunctionKind::Kernel || ahead.peek() == b'{')
            }
            _ => false,
        }
    }
}
