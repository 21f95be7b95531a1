//! A resolved function with its registers numbered: all of a [`Body`](super::Body) that does not
//! depend on the instruction set.

use std::ops::Range;
use std::sync::Arc;

use ptx_core::form::Flow;
use ptx_core::tree::Guarded;
use ptx_core::{InstructionSet, Spanned};
use rustc_hash::FxHashMap;

use super::binding::index_in;
use super::summary::Summary;
use super::{Binding, InstructionId, RegisterId};
use crate::resolve::{
    self, FunctionScope, ModuleScope, Origin, Reference, Site, Symbol, SymbolId, SymbolKind, Symbols, Usage,
};

const NONE: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(crate) struct Locals<'a> {
    pub module: Arc<ModuleScope<'a>>,
    pub scope: FunctionScope<'a>,
    pub instructions: Vec<InstructionEntry>,
    /// One for each reference of `scope`.
    pub accesses: Vec<Access>,
    pub registers: RegisterNumbers,
    /// The `.reg` results, which a return reads.
    pub results: Vec<RegisterId>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct InstructionEntry {
    pub position: u32,
    pub summary: Summary,
}

/// What an instruction does with one name.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Access {
    register: u32,
    pub reads: bool,
    pub writes: bool,
    /// Whether it always replaces the whole of the old value.
    pub overwrites: bool,
}

impl Access {
    const NOTHING: Self = Self { register: NONE, reads: false, writes: false, overwrites: false };

    /// Nothing if the name is no register of the function.
    #[inline]
    pub fn register(self) -> Option<RegisterId> {
        (self.register != NONE).then_some(RegisterId(self.register))
    }
}

impl<'a> Locals<'a> {
    /// Resolves a body, and calls `visit` with each of its instructions.
    pub fn new<I: InstructionSet>(
        module: Arc<ModuleScope<'a>>,
        site: &Site<'a, I>,
        mut visit: impl FnMut(Spanned<&'a Guarded<I>>),
    ) -> Self {
        let mut instructions = Vec::with_capacity(site.block.statements.len());
        let scope = resolve::function(&module, site, |instruction, view, position| {
            let summary = Summary { is_guarded: instruction.guard.is_some(), ..Summary::of(view) };
            instructions.push(InstructionEntry { position, summary });
            visit(instruction);
        });
        Self::numbered(module, scope, instructions)
    }

    fn numbered(module: Arc<ModuleScope<'a>>, scope: FunctionScope<'a>, instructions: Vec<InstructionEntry>) -> Self {
        let names = &scope.names;
        let mut registers = RegisterNumbers::new(&names.symbols, names.references.len());
        let mut results = Vec::new();
        for (index, symbol) in names.symbols.iter().enumerate().filter(|(_, symbol)| symbol.origin != Origin::Body) {
            if symbol.kind == SymbolKind::Register && symbol.count.is_none() {
                let register = RegisterId(registers.assign(index, 0));
                results.extend((symbol.origin == Origin::Result).then_some(register));
            }
        }
        let mut accesses = vec![Access::NOTHING; names.references.len()];
        for &InstructionEntry { position, summary } in &instructions {
            let range = names.range(position);
            for (access, reference) in accesses[range.clone()].iter_mut().zip(&names.references[range]) {
                if let Some(index) = reference.symbol.as_local()
                    && let symbol @ Symbol { kind: SymbolKind::Register, .. } = &names.symbols[index]
                {
                    access.register = registers.assign(index, index_in(symbol, reference.name).unwrap_or(0));
                }
                (access.reads, access.writes) = match reference.usage {
                    Usage::Operand(field) | Usage::Part(field) => {
                        (summary.reads >> field & 1 == 1, summary.writes >> field & 1 == 1)
                    }
                    _ => (true, false),
                };
                let is_certain = !summary.is_guarded && !summary.is_assumed;
                access.overwrites = access.writes && is_certain && matches!(reference.usage, Usage::Operand(_));
            }
        }
        Self { module, scope, instructions, accesses, registers, results }
    }

    pub fn symbols(&self) -> Symbols<'_, 'a> {
        Symbols { module: &self.module, locals: &self.scope.names.symbols }
    }

    /// The indices of an instruction's references and accesses.
    #[inline]
    pub fn range(&self, instruction: InstructionId) -> Range<usize> {
        self.scope.names.range(self.instructions[instruction].position)
    }

    pub fn references(&self, instruction: InstructionId) -> &[Reference<'a>] {
        &self.scope.names.references[self.range(instruction)]
    }

    #[inline]
    pub fn accesses(&self, instruction: InstructionId) -> &[Access] {
        &self.accesses[self.range(instruction)]
    }

    /// The registers that an instruction reads without naming them.
    pub fn implicit_reads(&self, instruction: InstructionId) -> &[RegisterId] {
        if self.instructions[instruction].summary.flow == Flow::Return { &self.results } else { &[] }
    }

    /// In data flow, the carry flag is one more register after all the others.
    pub fn carry(&self) -> RegisterId {
        RegisterId(self.registers.members.len() as u32)
    }

    /// What data flow must assume of an instruction, the carry flag included.
    #[inline]
    pub fn for_each_access(&self, instruction: InstructionId, mut visit: impl FnMut(Access)) {
        let Summary { reads_carry: reads, writes_carry: writes, is_assumed, is_guarded, .. } =
            self.instructions[instruction].summary;
        self.accesses(instruction)
            .iter()
            .for_each(|&access| visit(Access { reads: access.reads | is_assumed, ..access }));
        if reads || writes {
            visit(Access { register: self.carry().0, reads, writes, overwrites: writes && !is_guarded && !is_assumed });
        }
    }

    #[inline]
    pub fn binding(&self, id: SymbolId, index: Option<u32>) -> Option<Binding<'a>> {
        let symbol = self.symbols().get(id)?;
        let mut binding = Binding::new(symbol, index, &self.module);
        if let Some(local) =
            id.as_local().filter(|_| symbol.kind == SymbolKind::Register && symbol.count.is_some() == index.is_some())
        {
            binding.number = self.registers.get(local, index.unwrap_or(0));
        }
        Some(binding)
    }

    #[inline]
    pub fn resolve(&self, reference: &Reference<'a>) -> Option<Binding<'a>> {
        self.binding(reference.symbol, index_in(self.symbols().get(reference.symbol)?, reference.name))
    }

    pub fn register(&self, register: RegisterId) -> Binding<'a> {
        let (local, index) = self.registers.members[register];
        let symbol = &self.scope.names.symbols[local as usize];
        Binding { number: Some(register.0), ..Binding::new(symbol, symbol.count.map(|_| index), &self.module) }
    }
}

/// The numbers of a function's registers. Only those in use have one, so a range costs nothing for its size.
#[derive(Clone, Debug)]
pub(crate) struct RegisterNumbers {
    /// By number, the index of the register's symbol and its place in that range.
    pub members: Vec<(u32, u32)>,
    /// For each symbol, where its members start in `table`; `NONE` if they are in `sparse`.
    starts: Vec<u32>,
    table: Vec<u32>,
    sparse: FxHashMap<(usize, u32), u32>,
}

impl RegisterNumbers {
    fn new(symbols: &[Symbol<'_>], references: usize) -> Self {
        let (room, mut length) = ((4 * references as u64).min(1 << 31), 0);
        let start = |symbol: &Symbol<'_>| {
            let count = symbol.count.unwrap_or(1);
            if symbol.kind != SymbolKind::Register || u64::from(length) + u64::from(count) > room {
                return NONE;
            }
            length += count;
            length - count
        };
        let starts = symbols.iter().map(start).collect();
        Self { members: Vec::new(), starts, table: vec![NONE; length as usize], sparse: FxHashMap::default() }
    }

    #[inline]
    fn assign(&mut self, symbol: usize, index: u32) -> u32 {
        let number = match self.starts[symbol] {
            NONE => self.sparse.entry((symbol, index)).or_insert(NONE),
            start => &mut self.table[(start + index) as usize],
        };
        if *number == NONE {
            *number = self.members.len() as u32;
            self.members.push((symbol as u32, index));
        }
        *number
    }

    #[inline]
    fn get(&self, symbol: usize, index: u32) -> Option<u32> {
        match self.starts[symbol] {
            NONE => self.sparse.get(&(symbol, index)).copied(),
            start => Some(self.table[(start + index) as usize]).filter(|&number| number != NONE),
        }
    }
}
