//! What ptxas refuses only when it generates code for a GPU. Each file holds one family of errors.

mod abi;
mod address_width;
mod call_sequence;
mod cta_group;
mod debug;
mod header;
pub(crate) mod linking;
mod memory;
pub(crate) mod registers;
mod unsupported;
mod usage;

use ptx_instructions::tree::Module;
use ptx_instructions::{Diagnostic, InstructionSet};

use crate::program::Program;
use crate::{Code, Cuda, Gpu};
pub(crate) use usage::Usage;

pub(crate) const CODES: &[&[Code]] = &[
    header::CODES,
    memory::CODES,
    linking::CODES,
    abi::CODES,
    address_width::CODES,
    call_sequence::CODES,
    cta_group::CODES,
    debug::CODES,
    registers::CODES,
    unsupported::CODES,
];

/// What the user said of the compile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Options {
    pub gpu: Option<Gpu>,
    pub cuda: Option<Cuda>,
    pub relocatable: bool,
}

/// One run of ptxas.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Compilation {
    pub gpu: Gpu,
    pub cuda: Cuda,
    pub relocatable: bool,
}

impl Options {
    pub fn is_given(self) -> bool {
        self != Self::default()
    }

    /// The options with their defaults; nothing if no GPU runs the module.
    pub fn compilation<I>(self, module: &Module<I>) -> Option<Compilation> {
        let cuda = self.cuda.unwrap_or(Cuda::NEWEST);
        let default = || cuda.default_gpu(module.target()?).or_else(|| Cuda::NEWEST.default_gpu(module.target()?));
        Some(Compilation { gpu: self.gpu.or_else(default)?, cuda, relocatable: self.relocatable })
    }
}

/// The errors of a module that the checker passes, less those of its header.
pub(crate) fn verdict<I: InstructionSet>(program: &Program<'_, I>, compilation: Compilation) -> Vec<Diagnostic> {
    let checks = [
        memory::check,
        linking::check,
        abi::check,
        address_width::check,
        call_sequence::check,
        cta_group::check,
        debug::check,
        registers::check,
        unsupported::check,
    ];
    let mut errors = Vec::new();
    checks.into_iter().for_each(|check| check(program, compilation, &mut errors));
    errors
}
