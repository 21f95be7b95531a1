//! Code that compiles and is wrong. Each file holds one warning, and its doc is what `ptx explain` prints.
//!
//! A false warning costs more than a missed one, so each is given only where the fault is certain.

mod converted_twice;
mod ignored_directive;
mod ignored_setmaxnreg;
mod impossible_launch;
mod misaligned_address;
mod out_of_bounds;
mod uninitialized_register;
mod wgmma_in_flight;
mod will_not_compile;
mod wrong_state_space;

use ptx_instructions::{Diagnostic, InstructionSet, MAX_ERRORS};

use crate::function::{Function, Pointers};
use crate::gpu::Compilation;
use crate::program::Program;
use crate::{Code, Gpu};
pub(crate) use will_not_compile::of_refusals;

pub(crate) const CODES: &[&[Code]] = &[
    will_not_compile::CODES,
    impossible_launch::CODES,
    wrong_state_space::CODES,
    converted_twice::CODES,
    out_of_bounds::CODES,
    misaligned_address::CODES,
    uninitialized_register::CODES,
    wgmma_in_flight::CODES,
    ignored_setmaxnreg::CODES,
    ignored_directive::CODES,
];

pub(crate) fn of_function<I: InstructionSet>(function: &Function<'_, I>) -> Vec<Diagnostic> {
    let pointers = Pointers::of(function);
    // One fault in an address is enough.
    let of_addresses = pointers.uses.iter().filter_map(|each| {
        converted_twice::check(function, each)
            .or_else(|| wrong_state_space::check(function, each))
            .or_else(|| out_of_bounds::check(function, &pointers, each))
            .or_else(|| misaligned_address::check(function, &pointers, each))
    });
    let mut warnings = Vec::from_iter(of_addresses.take(MAX_ERRORS));
    warnings.extend(uninitialized_register::check(function));
    warnings.extend(wgmma_in_flight::check(function));
    warnings
}

pub(crate) fn of_program<I: InstructionSet>(
    program: &Program<'_, I>,
    compilation: Compilation,
    named_gpu: Option<Gpu>,
) -> Vec<Diagnostic> {
    let mut warnings = ignored_setmaxnreg::check(program, compilation);
    for kernel in program.kernels() {
        let impossible = impossible_launch::check(program, kernel);
        warnings.extend(impossible.or_else(|| ignored_directive::check(kernel, named_gpu)));
    }
    warnings
}
