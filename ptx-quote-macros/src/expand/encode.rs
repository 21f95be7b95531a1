//! Writes the tree as bytes. `decode.rs` in `ptx-quote` describes them, and reads them.
//!
//! One string literal costs the compiler almost nothing, where a constructor call for each instruction would.

use std::ops::Range;

use ptx_instructions::analysis::fragment::limits_constants;
use ptx_instructions::form::{OperandRef, Shape};
use ptx_instructions::internal::locate;
use ptx_instructions::tree::{Address, Block, Guard, Guarded, Item, Name, Operand, Statement};
use ptx_instructions::{Instruction, InstructionSet};

use super::read::{Reading, Tree};
use super::stand_in::{self, forms_like};
use super::tokens::{HoleKind, Quote, STAND_IN};

pub fn encode(quote: &Quote, reading: &Reading, tree: &Tree) -> Vec<u8> {
    let mut counts = [0; 3];
    let index = |at| {
        let list = match quote.hole_kind(at)? {
            HoleKind::Statements => 1,
            HoleKind::Items => 2,
            _ => 0,
        };
        counts[list] += 1;
        Some(counts[list] - 1)
    };
    let indices = (0..quote.pieces.len()).map(index).collect();
    let mut encoder = Encoder { quote, reading, indices, bytes: Vec::new(), holes_written: 0, takes_numbers: true };
    match tree {
        Tree::Block(block) => encoder.block(block),
        Tree::Function(items) | Tree::Items(items) | Tree::Module(items) => {
            encoder.count(items.len());
            items.iter().for_each(|item| encoder.item(&item.node, reading.pieces(item.span)));
        }
    }
    encoder.bytes
}

struct Encoder<'a> {
    quote: &'a Quote,
    reading: &'a Reading,
    /// For each piece that is a hole, its place among the values, the statements or the items.
    indices: Vec<Option<usize>>,
    bytes: Vec<u8>,
    holes_written: usize,
    /// Whether a number in the place of a name leaves the current instruction its form.
    takes_numbers: bool,
}

impl Encoder<'_> {
    fn tag(&mut self, tag: u8) -> &mut Self {
        self.bytes.push(tag);
        self
    }

    fn count(&mut self, count: usize) {
        self.bytes.extend((count as u32).to_le_bytes());
    }

    fn bits(&mut self, bits: u64) {
        self.bytes.extend(bits.to_le_bytes());
    }

    fn string(&mut self, bytes: &[u8]) {
        self.count(bytes.len());
        self.bytes.extend(bytes);
    }

    fn hole(&mut self, piece: usize) {
        self.holes_written += 1;
        self.count(self.indices[piece].expect("the piece is a hole"));
    }

    fn template(&mut self, pieces: Range<usize>) {
        let mut template = String::new();
        for at in pieces.clone() {
            template.extend((self.quote.pieces[at].spaced && at > pieces.start).then_some(' '));
            let place = match self.quote.hole_kind(at) {
                None => {
                    template += self.quote.text(at);
                    continue;
                }
                Some(HoleKind::Modifier) => template.pop().expect("a dot comes first"),
                Some(HoleKind::List) => '{',
                Some(HoleKind::Base) => '[',
                Some(_) => ' ',
            };
            template += &format!("\0{place}{}\0", self.indices[at].expect("the piece is a hole"));
        }
        self.string(template.as_bytes());
    }

    fn item(&mut self, item: &Item<Instruction>, pieces: Range<usize>) {
        match item {
            _ if self.quote.hole_kind(pieces.start) == Some(HoleKind::Items) => self.tag(b'#').hole(pieces.start),
            Item::Function(function) if let Some(body) = &function.body => {
                let header = self.reading.pieces(function.header.span);
                self.tag(b'f').template(header);
                self.block(body);
            }
            _ => self.tag(b'.').template(pieces),
        }
    }

    fn block(&mut self, block: &Block<Instruction>) {
        self.count(block.statements.len());
        for statement in &block.statements {
            let pieces = self.reading.pieces(statement.span);
            let inserted =
                pieces.clone().rev().take(2).find(|&at| self.quote.hole_kind(at) == Some(HoleKind::Statements));
            match (&statement.node, inserted) {
                (Statement::Block(inner), _) => self.tag(b'{').block(inner),
                (Statement::Instruction(instruction), Some(at)) => self.tag(b'#').guard(&instruction.guard).hole(at),
                (_, Some(at)) => self.tag(b'#').guard(&None).hole(at),
                (Statement::Instruction(instruction), None) => self.instruction(instruction, pieces),
                (Statement::Label(label), None) => self.tag(b':').name(label),
                _ => self.tag(b'.').template(pieces),
            }
        }
    }

    fn guard(&mut self, guard: &Option<Guard>) -> &mut Self {
        match guard {
            Some(Guard { predicate, negated }) => self.tag(if *negated { b'!' } else { b'@' }).name(predicate),
            None => _ = self.tag(b' '),
        }
        self
    }

    fn instruction(&mut self, instruction: &Guarded<Instruction>, statement: Range<usize>) {
        let all = &self.quote.instructions;
        let own = all.get(all.partition_point(|pieces| pieces.end < statement.end));
        let pieces = own.filter(|pieces| pieces.end == statement.end).cloned().unwrap_or(statement.end..statement.end);
        let holes = pieces.clone().filter(|&at| self.indices[at].is_some()).count();
        self.tag(b'i').guard(&instruction.guard).template(if holes > 0 { pieces.clone() } else { 0..0 });
        let before = self.holes_written;
        let modifiers: Vec<_> =
            pieces.clone().filter(|&at| self.quote.hole_kind(at) == Some(HoleKind::Modifier)).collect();
        self.count(size_of::<u32>() * modifiers.len());
        modifiers.into_iter().for_each(|at| self.hole(at));

        let (start, deferred) = (self.bytes.len(), &self.quote.deferred);
        let own = deferred.binary_search_by_key(&pieces.start, |each| each.pieces.start).ok();
        let example = own.and_then(|index| deferred[index].example.as_ref());
        let known = example.unwrap_or(instruction);
        // Other modifiers may choose a form that has limits.
        let has_limits = match example {
            Some(_) => forms_like(known.opcode()).into_iter().any(limits_constants),
            None => limits_constants(known.form()),
        };
        self.tag(if has_limits { b'<' } else { b'f' }).form(known, pieces);
        // With no example, a deferred instruction is the `trap` in the tree, so its operands were not written.
        if self.holes_written - before != holes || (own.is_some() && example.is_none()) {
            self.bytes.truncate(start);
            self.tag(b'?');
        }
    }

    fn form(&mut self, instruction: &Instruction, pieces: Range<usize>) {
        let view = instruction.view();
        let (path, codes) = locate::<Instruction>(view.mnemonic());
        self.string(&Vec::from_iter(path.into_iter().flat_map(u16::to_le_bytes)));
        self.bytes.extend(codes);
        let mut slots = instruction.form().section.forms.iter().flat_map(|form| form.operands);
        self.takes_numbers = !slots.any(|slot| matches!(slot.shape, Shape::Literal(_)));
        for (field, operand) in view.fields().iter().enumerate() {
            let Some(operand) = *operand else { continue };
            self.tag(field as u8);
            match operand {
                OperandRef::Address(address) => self.address(address, pieces.clone()),
                OperandRef::List(list) => self.list(list),
                OperandRef::Negatable(predicate) if predicate.negated => {
                    self.operand(&Operand::Not(predicate.operand.clone().into()))
                }
                _ => self.operand(&operand.values()[0]),
            }
        }
        self.tag(b';');
    }

    fn address(&mut self, address: &Address, mut pieces: Range<usize>) {
        self.tag(b'[').tag(address.shows_zero.into()).tag(address.unified.into());
        let is_offset = |at| self.quote.hole_kind(at) == Some(HoleKind::Offset);
        match pieces.find(|&at| is_offset(at) && stand_in::offset(at) == address.offset()) {
            Some(at) => self.tag(b'#').hole(at),
            None => self.tag(b'=').bits(address.offset() as u64),
        }
        match address.base.as_name().and_then(hole_of) {
            Some(at) => self.tag(b'a').hole(at),
            None => self.operand(&address.base),
        }
    }

    fn list(&mut self, elements: &[Operand]) {
        if let [Operand::Name(name)] = elements
            && let Some(at) = hole_of(name)
        {
            return self.tag(b'*').hole(at);
        }
        self.tag(b'{').count(elements.len());
        elements.iter().for_each(|element| self.operand(element));
    }

    fn operand(&mut self, operand: &Operand) {
        match operand {
            Operand::Name(name) => match hole_of(name) {
                Some(at) if self.takes_numbers => self.tag(b'#').hole(at),
                _ => self.tag(b'n').name(name),
            },
            Operand::Int(value) => self.tag(b's').bits(value.0 as u64),
            Operand::UInt(value) => self.tag(b'u').bits(value.0),
            Operand::F32(bits) => self.tag(b'f').bits(bits.0.into()),
            Operand::F64(bits) => self.tag(b'd').bits(bits.0),
            Operand::Sink => _ = self.tag(b'_'),
            Operand::Vector(elements) => self.list(elements),
            Operand::Selection(selection) => {
                self.tag(b'.').name(&selection.name);
                self.name(&selection.selector);
            }
            Operand::Offset(offset) => {
                self.tag(b'+').name(&offset.name);
                self.bits(offset.offset as u64);
            }
            Operand::Element(element) => {
                self.tag(b']').name(&element.array);
                self.operand(&element.index);
            }
            Operand::Not(inner) if let Operand::Name(name) = &**inner => self.tag(b'!').tag(b'n').name(name),
            Operand::Minus(inner) => self.tag(b'-').operand(inner),
            _ => self.tag(b'e').string(operand.to_string().as_bytes()),
        }
    }

    fn name(&mut self, name: &Name) {
        match hole_of(name) {
            Some(at) => self.tag(b'#').hole(at),
            None => self.tag(b'=').string(name.as_bytes()),
        }
    }
}

/// The piece that a name stands in for.
fn hole_of(name: &Name) -> Option<usize> {
    name.as_str().strip_prefix(STAND_IN)?.parse().ok()
}
