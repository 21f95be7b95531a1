//! Builds a tree from the bytes that the macro wrote, and the inserted values.
//!
//! A node starts with a tag, and the `match` that reads it says what follows. Counts and the indices of holes have
//! four bytes, numbers have eight, and a string has its length before it. An instruction comes with the path of its
//! form and its modifiers' values, so nothing of it is parsed.

use std::mem;

use ptx_instructions::analysis::fragment::check_instruction;
use ptx_instructions::internal::Assembler;
use ptx_instructions::tree::{self, *};
use ptx_instructions::{Diagnostic, Instruction, Span, Spanned};

use crate::template::{self, in_statement};
use crate::value::{Node, Value};

type Result<T> = std::result::Result<T, Box<Diagnostic>>;

type Statements = Vec<Spanned<Statement<Instruction>>>;

/// What is inserted as whole statements and items, for each such hole.
pub struct Spliced<'a, I> {
    pub statements: &'a mut [Vec<Statement<I>>],
    pub items: &'a mut [Vec<Item<I>>],
}

pub struct Decoder<'a> {
    rest: &'static [u8],
    values: &'a [&'a dyn Value],
    /// The text of the current instruction, if it has holes.
    template: &'static [u8],
    /// The most that the values inserted into the current instruction change.
    effect: Effect,
    /// A hash of as much of those values as the verdict depends on.
    shape: u64,
    /// Whether that includes the values of numbers.
    has_limits: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Effect {
    /// They are names and offsets, so the check at compile time holds.
    Nothing,
    /// They are numbers or lists, which must be checked.
    Verdict,
    /// They may belong to another form, so the instruction is parsed.
    Form,
}

impl<'a> Decoder<'a> {
    pub fn new(program: &'static [u8], values: &'a [&'a dyn Value]) -> Self {
        Self { rest: program, values, template: &[], effect: Effect::Nothing, shape: 0, has_limits: false }
    }

    pub fn items<I: From<Instruction>>(
        &mut self,
        assembler: &mut Assembler,
        spliced: &mut Spliced<'_, I>,
    ) -> Result<Vec<Item<I>>> {
        let mut items = Vec::new();
        for _ in 0..self.count() {
            match self.tag() {
                b'#' => items.append(&mut spliced.items[self.count()]),
                b'f' => items.push(Function::new(self.header()?, Some(self.spliced_block(assembler, spliced)?)).into()),
                _ => items.push(self.item()?.into_set()),
            }
        }
        Ok(items)
    }

    /// A block that has no inserted statements.
    pub fn block(&mut self, assembler: &mut Assembler) -> Result<Block<Instruction>> {
        let count = self.count();
        let mut statements = Vec::with_capacity(count);
        for _ in 0..count {
            self.statement(assembler, &mut statements)?;
        }
        Ok(Block { statements })
    }

    pub fn spliced_block<I: From<Instruction>>(
        &mut self,
        assembler: &mut Assembler,
        spliced: &mut Spliced<'_, I>,
    ) -> Result<Block<I>> {
        let (mut block, mut built_in) = (Block::default(), Vec::new());
        for _ in 0..self.count() {
            if self.eat(b'{') {
                block.push(self.spliced_block(assembler, spliced)?);
            } else if self.eat(b'#') {
                let (guard, mut statements) = (self.guard(), mem::take(&mut spliced.statements[self.count()]));
                guard.map_or(Ok(()), |guard| put_under(&guard, &mut statements))?;
                block.statements.extend(statements.into_iter().map(Into::into));
            } else {
                self.statement(assembler, &mut built_in)?;
                block.statements.extend(built_in.pop().map(|statement| statement.node.into_set().into()));
            }
        }
        Ok(block)
    }

    #[inline]
    fn statement(&mut self, assembler: &mut Assembler, out: &mut Statements) -> Result<()> {
        let statement = match self.tag() {
            b'i' => return self.instruction(assembler, out),
            b':' => Statement::Label(self.name()),
            b'{' => self.block(assembler)?.into(),
            _ => template::parse(self.string(), self.values)?,
        };
        out.push(statement.into());
        Ok(())
    }

    fn item(&mut self) -> Result<Item<Instruction>> {
        Ok(template::parse(self.string(), self.values)?)
    }

    fn header(&mut self) -> Result<FunctionHeader> {
        let mut header: FunctionHeader = template::parse(self.string(), self.values)?;
        // These spans are places in a text that no user has.
        let Signature { results, parameters, directives, .. } = &mut header.signature;
        results.iter_mut().chain(parameters).for_each(|parameter| parameter.span = Span::default());
        directives.iter_mut().for_each(|directive| directive.span = Span::default());
        Ok(header)
    }

    fn instruction(&mut self, assembler: &mut Assembler, out: &mut Statements) -> Result<()> {
        let guard = if self.eat(b' ') { None } else { self.guard() };
        self.template = self.string();
        let (indices, values) = (self.string().as_chunks().0, self.values);
        let modifiers = indices.iter().filter_map(|&index| match values[u32::from_le_bytes(index) as usize].node() {
            Node::Modifiers(text) => Some(text),
            _ => None,
        });
        match self.tag() {
            b'?' => self.effect = Effect::Form,
            tag => self.form(assembler, tag == b'<'),
        }
        let key = (self.template.as_ptr().addr(), self.shape);
        match self.effect {
            Effect::Nothing if indices.is_empty() => assembler.finish(out),
            Effect::Nothing | Effect::Verdict if assembler.finish_known(key, modifiers.clone(), out) => {}
            _ => self.first_use(assembler, key, modifiers.collect(), out)?,
        }
        if guard.is_some()
            && let Some(Spanned { node: Statement::Instruction(instruction), .. }) = out.last_mut()
        {
            instruction.guard = guard;
        }
        Ok(())
    }

    /// Adds an instruction that has not been checked with values like these.
    #[cold]
    fn first_use(
        &self,
        assembler: &mut Assembler,
        key: (usize, u64),
        modifiers: Vec<&'static str>,
        out: &mut Statements,
    ) -> Result<()> {
        if self.effect == Effect::Form || !modifiers.is_empty() {
            let instruction = template::parse(self.template, self.values)?;
            out.push(Statement::Instruction(Guarded { guard: None, instruction }).into());
        } else {
            assembler.finish(out);
        }
        let Some(Statement::Instruction(added)) = out.last().map(|last| &last.node) else { unreachable!() };
        check_instruction(added, &|_| None).map_err(|error| in_statement(error, &added.to_string()))?;
        if self.effect != Effect::Form {
            assembler.remember(key, modifiers, &added.instruction);
        }
        Ok(())
    }

    #[inline]
    fn form(&mut self, assembler: &mut Assembler, has_limits: bool) {
        let (path, codes) = (self.string().as_chunks().0, self.bytes());
        assembler.start(path.iter().map(|&step| u16::from_le_bytes(step)), codes);
        (self.effect, self.shape, self.has_limits) = (Effect::Nothing, 0, has_limits);
        loop {
            match self.tag() {
                b';' => return,
                field if self.eat(b'[') => self.address(assembler, field),
                // The commonest operand is written straight to its place.
                field if self.eat(b'#') => match self.value() {
                    Node::Name(name) => *assembler.field(field) = Operand::Name(name.clone()),
                    other => *assembler.field(field) = self.inserted(other),
                },
                field => *assembler.field(field) = self.operand(),
            }
        }
    }

    fn guard(&mut self) -> Option<Guard> {
        let tag = self.tag();
        let guard = match tag {
            b' ' => return None,
            _ if self.eat(b'#') => match self.value() {
                Node::Name(name) => Guard::from(name),
                Node::Operand(Operand::Not(ref inner)) if let Operand::Name(name) = &**inner => !name,
                _ => unreachable!("a `Predicate` is a name or a guard"),
            },
            _ => self.name().into(),
        };
        Some(if tag == b'!' { !guard } else { guard })
    }

    #[inline]
    fn address(&mut self, assembler: &mut Assembler, field: u8) {
        let [shows_zero, unified] = self.bytes().map(|flag| flag == 1);
        let (offset, is_inserted) = match self.tag() {
            b'=' => (self.bits() as i64, false),
            _ => {
                let number = self.value().into_operand().and_then(|operand| operand.literal()?.as_integer());
                (number.expect("an `Integer` is one"), true)
            }
        };
        let (base, start) = match self.eat(b'a').then(|| self.value()) {
            None => (self.operand(), 0),
            Some(Node::Name(name)) => (Operand::Name(name.clone()), 0),
            Some(Node::Address(address)) if address.base.as_name().is_some() && !address.unified => {
                (address.base.clone(), address.offset())
            }
            Some(_) => (self.changes(Effect::Form), 0),
        };
        let total = start.wrapping_add(offset);
        assembler.suffix(field, total, total == 0 && (shows_zero || is_inserted || offset != 0), unified);
        *assembler.field(field) = base;
    }

    fn operand(&mut self) -> Operand {
        match self.tag() {
            b'n' => self.name().into(),
            b'#' => {
                let node = self.value();
                self.inserted(node)
            }
            b'*' => self.inserted_list(),
            b'{' => Operand::vector((0..self.count()).map(|_| self.operand())),
            b's' => Number::Int(self.bits() as i64).into(),
            b'u' => Number::UInt(self.bits()).into(),
            b'f' => Number::F32(self.bits() as u32).into(),
            b'd' => Number::F64(self.bits()).into(),
            b'_' => Operand::Sink,
            b'.' => Operand::Selection(Selection { name: self.name(), selector: self.name() }.into()),
            b'+' => Operand::Offset(Offset { name: self.name(), offset: self.bits() as i64 }.into()),
            b']' => Operand::Element(tree::Element { array: self.name(), index: self.operand() }.into()),
            b'!' => Operand::Not(self.operand().into()),
            b'-' => Operand::Minus(self.operand().into()),
            _ => template::parse(self.string(), &[]).expect("the macro printed an expression"),
        }
    }

    #[inline]
    fn inserted(&mut self, node: Node<'_>) -> Operand {
        match node {
            Node::Name(name) => name.into(),
            Node::Operand(operand) => {
                self.note(self.rest.len(), &operand);
                operand
            }
            _ => self.changes(Effect::Form),
        }
    }

    fn inserted_list(&mut self) -> Operand {
        let list = match self.value().into_operand() {
            Some(Operand::Vector(list)) => list,
            Some(one) => [one].into(),
            None => return self.changes(Effect::Form),
        };
        self.changes(Effect::Verdict);
        self.mix(list.len() as u64 + 1);
        list.iter().enumerate().for_each(|(index, element)| self.note(index, element));
        Operand::Vector(list)
    }

    /// Notes the effect of an operand that is inserted at `place`.
    #[inline]
    fn note(&mut self, place: usize, operand: &Operand) {
        let (kind, bits) = match operand.literal() {
            Some(Number::Int(value)) => (1, value as u64),
            Some(Number::UInt(value)) => (2, value),
            Some(Number::F32(bits)) => (3, bits.into()),
            Some(Number::F64(bits)) => (4, bits),
            None if operand.as_name().is_some() => return,
            None => return drop(self.changes(Effect::Form)),
        };
        self.changes(Effect::Verdict);
        self.mix((place as u64) << 3 | kind);
        self.mix(if self.has_limits { bits } else { 0 });
    }

    fn mix(&mut self, word: u64) {
        self.shape = (self.shape.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    fn name(&mut self) -> Name {
        if self.tag() == b'=' {
            return Name::copied(self.string());
        }
        let Node::Name(name) = self.value() else {
            self.changes(Effect::Form);
            return Name::copied(b"unused");
        };
        name.clone()
    }

    /// Notes an effect, and gives an operand that fills a field of an instruction that will be parsed anyway.
    fn changes(&mut self, effect: Effect) -> Operand {
        self.effect = self.effect.max(effect);
        Operand::Sink
    }

    #[inline(always)]
    fn value(&mut self) -> Node<'a> {
        let mut node = self.values[self.count()].node();
        node.suit(self.template);
        node
    }

    #[inline(always)]
    fn bytes<const N: usize>(&mut self) -> [u8; N] {
        let (bytes, rest) = self.rest.split_first_chunk().expect("the macro wrote whole nodes");
        self.rest = rest;
        *bytes
    }

    #[inline(always)]
    fn tag(&mut self) -> u8 {
        u8::from_le_bytes(self.bytes())
    }

    #[inline(always)]
    fn eat(&mut self, tag: u8) -> bool {
        self.rest.strip_prefix(&[tag]).map(|rest| self.rest = rest).is_some()
    }

    #[inline(always)]
    fn count(&mut self) -> usize {
        u32::from_le_bytes(self.bytes()) as usize
    }

    fn bits(&mut self) -> u64 {
        u64::from_le_bytes(self.bytes())
    }

    #[inline(always)]
    fn string(&mut self) -> &'static [u8] {
        let length = self.count();
        self.rest.split_off(..length).expect("the macro wrote whole strings")
    }
}

/// A guard goes on one instruction only: on several, the first could change the predicate for the rest.
fn put_under<I>(guard: &Guard, statements: &mut [Statement<I>]) -> Result<()> {
    match statements {
        [] => {}
        [Statement::Instruction(Guarded { guard: own @ None, .. })] => *own = Some(guard.clone()),
        _ => {
            let message = format!("what is inserted after `{guard}` must be one instruction with no guard of its own");
            return Err(Diagnostic::new(Span::default(), message).into());
        }
    }
    Ok(())
}
