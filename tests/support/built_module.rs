//! A module that uses each convenience of the builder.

use ptx_instructions::prelude::*;
use ptx_instructions::tree::ScalarType::{F16, F64, U8};
use ptx_quote::ptx;

pub fn module() -> Module {
    let mut module = Module::new(Version::new(8, 0), Target::sm(80));
    let weights = module.table("weights", StateSpace::Const, &[0.5_f32, -2.0]);
    module.table("weights", StateSpace::Global, &[1_u16, 2, 3]);
    let scratch = module.dynamic_shared("scratch", 16);

    let mut half = KernelBuilder::device_function("half");
    let x = half.argument("x", F16);
    half.return_value(F16, x);
    let half = half.finish();
    let pair = ptx! { .func (.param .align 4 .b8 r[8]) pair(.param .align 8 .b8 s[16], .reg .u32 n) { ret; } };
    let nothing = KernelBuilder::device_function("nothing").finish();

    let mut kernel = KernelBuilder::new("k");
    let (x, byte, h) = (kernel.launch_bounds(128, 2).argument("x", F64), kernel.register(U8), kernel.register(F16));
    kernel.call(&half, [h]);
    let results = kernel.call(&pair, [Operand::from([byte, x]), 7.into()]);
    kernel.call(&nothing, ());
    kernel.extend(ptx! { ld.const.b32 #(results[0]), [#weights]; st.shared.v2.b32 [#scratch], {#results}; });
    module.extend([half, pair, nothing, kernel.finish()]);
    module
}
