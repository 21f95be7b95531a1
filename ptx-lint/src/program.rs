//! One pass over a module's functions, which keeps of each only what the checks of the whole module need.

use ptx_instructions::analysis::{CallGraph, FunctionId, Globals, Memory};
use ptx_instructions::tree::{self, Block, FunctionHeader, Module};
use ptx_instructions::{Diagnostic, InstructionSet, MAX_ERRORS, Span, Spanned};

use crate::function::Function;
use crate::gpu::Usage;
use crate::warnings;

/// So many bodies are in memory at a time when threads share the work.
#[cfg(feature = "rayon")]
const BATCH: usize = 256;

#[derive(Clone, Copy)]
pub(crate) enum Threads {
    One,
    #[cfg(feature = "rayon")]
    Pool,
}

pub(crate) struct Program<'a, I> {
    pub globals: Globals<'a, I>,
    pub memory: Memory,
    /// Those that have a body, in the order of the text.
    pub definitions: Vec<Definition<'a>>,
}

pub(crate) struct Definition<'a> {
    pub id: FunctionId,
    pub header: &'a Spanned<FunctionHeader>,
    pub is_kernel: bool,
    pub usage: Usage<'a>,
}

impl<'a, I: InstructionSet> Program<'a, I> {
    /// Also gives the warnings in each body, if it `warns`. A function with one of the sorted `errors` is passed over.
    pub fn of(module: &'a Module<I>, errors: &[Diagnostic], warns: bool, threads: Threads) -> (Self, Vec<Diagnostic>) {
        let globals = Globals::of(module);
        let has_error = |span: Span| {
            let next = errors.get(errors.partition_point(|error| error.span.end < span.start));
            next.is_some_and(|error| error.span.start <= span.end)
        };
        let mut defined = Vec::from_iter(globals.functions().filter_map(|id| {
            let function = globals.definition(id).filter(|function| function.name() == globals.function(id).name)?;
            let body = function.body.as_ref()?;
            (!has_error(Span { start: function.header.span.start, end: body.span.end }))
                .then_some((id, function, &body.node))
        }));
        defined.sort_by_key(|(_, function, _)| function.header.span.start);

        let address_bits = module.address_size().unwrap_or(64);
        let examine = |&(id, tree, block): &(_, &'a tree::Function<I>, &'a Block<I>)| {
            let function = Function::new(globals.body(id).expect("it is defined"), address_bits);
            let warnings = if warns { warnings::of_function(&function) } else { Vec::new() };
            let usage = Usage::of(&function, block, &globals);
            (function.body, Definition { id, header: &tree.header, is_kernel: tree.is_kernel(), usage }, warnings)
        };
        let examined: Box<dyn Iterator<Item = _>> = match threads {
            Threads::One => Box::new(defined.iter().map(examine)),
            #[cfg(feature = "rayon")]
            Threads::Pool => Box::new(defined.chunks(BATCH).flat_map(|batch| {
                use rayon::prelude::*;
                batch.par_iter().map(examine).collect::<Vec<_>>()
            })),
        };
        let (mut definitions, mut found) = (Vec::new(), Vec::new());
        let bodies = examined.map(|(body, definition, warnings)| {
            definitions.push(definition);
            found.extend(warnings);
            found.truncate(MAX_ERRORS);
            body
        });
        let memory = Memory::from_bodies(&globals, bodies);
        (Self { globals, memory, definitions }, found)
    }
}

impl<'a, I> Program<'a, I> {
    pub fn calls(&self) -> &CallGraph {
        self.memory.calls()
    }

    pub fn kernels(&self) -> impl Iterator<Item = &Definition<'a>> {
        self.definitions.iter().filter(|definition| definition.is_kernel)
    }

    /// By function, whether `test` holds for it or for one that it may call.
    pub fn reaching(&self, test: impl Fn(&Usage<'a>) -> bool) -> Vec<bool> {
        self.calls().reaching(self.definitions.iter().filter(|each| test(&each.usage)).map(|each| each.id))
    }

    /// By function, whether it is a kernel or one that a kernel may call.
    pub fn needed(&self) -> Vec<bool> {
        self.calls().reachable_from(self.kernels().map(|kernel| kernel.id))
    }

    /// The functions that ptxas generates code for. Unless they can be linked, it drops those that no kernel needs.
    pub fn compiled(&self, relocatable: bool) -> impl Iterator<Item = &Definition<'a>> {
        let is_needed = self.needed();
        self.definitions.iter().filter(move |definition| relocatable || is_needed[definition.id])
    }
}

impl Definition<'_> {
    /// Its name, for a message.
    pub fn name(&self) -> String {
        crate::origin::readable(self.header.name.as_str())
    }
}
