//! Builds a tree from the bytes that the macro wrote, and the inserted values.
//!
//! A node starts with a tag, and the `match` that reads it says what follows. Counts and the indices of holes have
//! four bytes, numbers have eight, and a string has its length before it. An instruction comes with the path of its
//! form and its modifiers' values, so nothing of it is parsed.

use std::mem;

use ptx_instructions::analysis::fragment::check_instruction;
use ptx_instructions::internal::Assembler;
use ptx_instructions::tree::{self, *};
use ptx_instructions::{Diagnostic, Instruction, Span};

use crate::template::{self, in_statement};
use crate::value::{Node, Value};

type Result<T> = std::result::Result<T, Diagnostic>;

/// What is inserted as whole statements and items, for each such hole.
pub struct Spliced<'a, I> {
    pub statements: &'a mut [Vec<Statement<I>>],
    pub items: &'a mut [Vec<Item<I>>],
}

pub struct Decoder<'a> {
    rest: &'a [u8],
    values: &'a [&'a dyn Value],
    assembler: Assembler,
    /// The text of the current instruction, if it has holes.
    template: &'a [u8],
    /// The most that the values inserted into the current instruction change.
    effect: Effect,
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
    pub fn new(program: &'a [u8], values: &'a [&'a dyn Value]) -> Self {
        Self { rest: program, values, assembler: Assembler::default(), template: &[], effect: Effect::Nothing }
    }

    pub fn items<I: From<Instruction>>(&mut self, spliced: &mut Spliced<'_, I>) -> Result<Vec<Item<I>>> {
        let mut items = Vec::new();
        for _ in 0..self.count() {
            match self.tag() {
                b'#' => items.append(&mut spliced.items[self.count()]),
                b'f' => items.push(Function::new(self.header()?, Some(self.block(spliced)?)).into()),
                _ => items.push(self.item()?.into_set()),
            }
        }
        Ok(items)
    }

    pub fn block<I: From<Instruction>>(&mut self, spliced: &mut Spliced<'_, I>) -> Result<Block<I>> {
        let count = self.count();
        let mut block = Block { statements: Vec::with_capacity(count) };
        for _ in 0..count {
            let statement = match self.tag() {
                b'i' => self.instruction().map(|built| Guarded::<I>::new(built.guard, built.instruction))?.into(),
                b':' => Statement::Label(self.name()),
                b'{' => self.block(spliced)?.into(),
                b'#' => {
                    let (guard, mut statements) = (self.guard(), mem::take(&mut spliced.statements[self.count()]));
                    guard.map_or(Ok(()), |guard| put_under(&guard, &mut statements))?;
                    block.statements.extend(statements.into_iter().map(Into::into));
                    continue;
                }
                _ => self.directive()?.into_set(),
            };
            block.statements.push(statement.into());
        }
        Ok(block)
    }

    fn directive(&mut self) -> Result<Statement<Instruction>> {
        template::parse(self.string(), self.values)
    }

    fn item(&mut self) -> Result<Item<Instruction>> {
        template::parse(self.string(), self.values)
    }

    fn header(&mut self) -> Result<FunctionHeader> {
        let mut header: FunctionHeader = template::parse(self.string(), self.values)?;
        // These spans are places in a text that no user has.
        let Signature { results, parameters, directives, .. } = &mut header.signature;
        results.iter_mut().chain(parameters).for_each(|parameter| parameter.span = Span::default());
        directives.iter_mut().for_each(|directive| directive.span = Span::default());
        Ok(header)
    }

    fn instruction(&mut self) -> Result<Guarded<Instruction>> {
        let guard = self.guard();
        self.template = self.string();
        self.effect = if self.tag() == b'f' { self.form() } else { Effect::Form };
        let instruction: Instruction = match self.effect {
            Effect::Form => template::parse(self.template, self.values)?,
            _ => self.assembler.finish(),
        };
        let instruction = Guarded { guard, instruction };
        if self.effect != Effect::Nothing {
            check_instruction(&instruction, &|_| None)
                .map_err(|error| in_statement(error, &instruction.to_string()))?;
        }
        Ok(instruction)
    }

    fn form(&mut self) -> Effect {
        let (path, codes) = (self.string().as_chunks().0, self.bytes());
        self.assembler.start(path.iter().map(|&step| u16::from_le_bytes(step)), codes);
        self.effect = Effect::Nothing;
        loop {
            match self.tag() {
                b';' => return self.effect,
                field if self.eat(b'[') => {
                    let address = self.address();
                    self.assembler.address(field, address);
                }
                field => {
                    let operand = self.operand();
                    self.assembler.operand(field, operand);
                }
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

    fn address(&mut self) -> Address {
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
            Some(Node::Name(name)) => (name.into(), 0),
            Some(Node::Address(address)) if address.base.as_name().is_some() && !address.unified => {
                (address.base.clone(), address.offset())
            }
            Some(_) => (self.changes(Effect::Form), 0),
        };
        let mut address = Address::new(base, start.wrapping_add(offset));
        address.shows_zero = address.offset() == 0 && (shows_zero || is_inserted || offset != 0);
        address.unified = unified;
        address
    }

    fn operand(&mut self) -> Operand {
        match self.tag() {
            b'n' => self.name().into(),
            b'#' => match self.value() {
                Node::Name(name) => name.into(),
                Node::Operand(number) if number.literal().is_some() => {
                    self.changes(Effect::Verdict);
                    number
                }
                _ => self.changes(Effect::Form),
            },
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

    fn inserted_list(&mut self) -> Operand {
        self.changes(Effect::Verdict);
        let list = match self.value().into_operand() {
            Some(Operand::Vector(list)) => list,
            Some(one) => [one].into(),
            None => return self.changes(Effect::Form),
        };
        if !list.iter().all(|element| element.as_name().is_some() || element.literal().is_some()) {
            self.changes(Effect::Form);
        }
        Operand::Vector(list)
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

    fn value(&mut self) -> Node<'a> {
        self.values[self.count()].node().suited_to(self.template)
    }

    fn bytes<const N: usize>(&mut self) -> [u8; N] {
        let (bytes, rest) = self.rest.split_first_chunk().expect("the macro wrote whole nodes");
        self.rest = rest;
        *bytes
    }

    fn tag(&mut self) -> u8 {
        u8::from_le_bytes(self.bytes())
    }

    fn eat(&mut self, tag: u8) -> bool {
        self.rest.strip_prefix(&[tag]).map(|rest| self.rest = rest).is_some()
    }

    fn count(&mut self) -> usize {
        u32::from_le_bytes(self.bytes()) as usize
    }

    fn bits(&mut self) -> u64 {
        u64::from_le_bytes(self.bytes())
    }

    fn string(&mut self) -> &'a [u8] {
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
            return Err(Diagnostic::new(Span::default(), message));
        }
    }
    Ok(())
}
