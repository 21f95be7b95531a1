//! Prints a kernel that adds two vectors, built from typed values and checked without CUDA.
//!
//! `cargo run --example build_kernel`

use ptx_instructions::prelude::*;
use ptx_instructions::tree::ScalarType::{F32, Pred, U32, U64};
use ptx_instructions::{add_float, bra, cvta, ld, mad_integer as mad, mov, ret, setp, st};

/// `c[i] = a[i] + b[i]` for each `i` below `n`.
pub(crate) fn vector_add() -> Module {
    let mut kernel = KernelBuilder::new("vector_add");
    let arrays = ["a", "b", "c"].map(|name| kernel.parameter(name, U64));
    let n = kernel.parameter("n", U32);
    let done = kernel.label();

    let [block, width, thread, i, length] = kernel.registers(U32);
    let outside = kernel.register(Pred);
    kernel
        .push(mov::Mov::new(mov::Type::U32, &block, Operand::select("%ctaid", "x")))
        .push(mov::Mov::new(mov::Type::U32, &width, Operand::select("%ntid", "x")))
        .push(mov::Mov::new(mov::Type::U32, &thread, Operand::select("%tid", "x")))
        .push(mad::Mad::new(mad::Mode::Lo, mad::Type::U32, &i, &block, &width, &thread))
        .push(ld::Ld::new(ld::Type::U32, &length, &n).with_space(ld::Space::Param))
        .push(setp::Setp::new(setp::CmpOp::Ge, setp::Type::U32, &outside, &i, &length))
        .push_if(&outside, bra::Bra::new(&done));

    let [a, b, c] = arrays.map(|array| {
        let element = kernel.register(U64);
        kernel
            .push(ld::Ld::new(ld::Type::U64, &element, &array).with_space(ld::Space::Param))
            .push(cvta::CvtaTo::new(cvta::Space::Global, cvta::Type::U64, &element, &element))
            .push(mad::Mad::new(mad::Mode::Wide, mad::Type::U32, &element, &i, 4, &element));
        element
    });

    let [x, y, sum] = kernel.registers(F32);
    kernel
        .push(ld::Ld::new(ld::Type::F32, &x, &a).with_space(ld::Space::Global))
        .push(ld::Ld::new(ld::Type::F32, &y, &b).with_space(ld::Space::Global))
        .push(add_float::AddF32::new(&sum, &x, &y))
        .push(st::St::new(st::Type::F32, &c, &sum).with_space(st::Space::Global))
        .place(&done)
        .push(ret::Ret::new());

    let mut module = Module::new(Version::new(7, 0), Target::sm(75));
    module.push(kernel.finish());
    module
}

pub(crate) fn main() {
    let module = vector_add();
    assert_eq!(check(&module), []);
    print!("{module}");
}
