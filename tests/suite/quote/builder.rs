//! Functions, calls, tables and typed registers.

use ptx_instructions::prelude::*;
use ptx_instructions::tree::ScalarType::{F16, F32, F64, Pred, U8, U32};
use ptx_instructions::{add_float, ld};
use ptx_quote::ptx;

#[path = "../../support/built_module.rs"]
mod built_module;

#[test]
fn each_part_of_a_module_takes_one_call() {
    let module = built_module::module();
    let expected = ".version 8.0 .target sm_80 .address_size 64
        .const .f32 weights[2] = {0f3F000000, 0fC0000000};
        .global .u16 weights_0[3] = {1, 2, 3};
        .extern .shared .align 16 .b8 scratch[];
        .func (.param .b16 result) half(.param .b16 x) {
            .reg .f16 %h<1>;
            ld.param.b16 %h0, [x]; st.param.b16 [result], %h0; ret;
        }
        .func (.param .align 4 .b8 r[8]) pair(.param .align 8 .b8 s[16], .reg .u32 n) { ret; }
        .func nothing() { }
        .visible .entry k(.param .f64 x) .maxntid 128 .minnctapersm 2 {
            .reg .f64 %fd<1>; .reg .u8 %uc<1>; .reg .f16 %h<1>; .reg .b16 %rs<1>; .reg .b32 %r<2>;
            ld.param.f64 %fd0, [x];
            { .param .b16 param; st.param.b16 [param], %h0; .param .b16 retval;
              call (retval), half, (param); ld.param.b16 %rs0, [retval]; }
            { .param .align 8 .b8 param_0[16]; st.param.u8 [param_0+0], %uc0; st.param.f64 [param_0+8], %fd0;
              .param .align 4 .b8 retval_0[8]; call (retval_0), pair, (param_0, 7);
              ld.param.b32 %r0, [retval_0]; ld.param.b32 %r1, [retval_0+4]; }
            { call nothing, (); }
            ld.const.b32 %r0, [weights]; st.shared.v2.b32 [scratch], {%r0, %r1};
        }";
    assert_eq!(module, parse(expected).unwrap());
    assert_eq!(check(&module), []);
}

#[test]
fn slices_and_vectors_are_operands() {
    let mut kernel = KernelBuilder::<Instruction>::new("k");
    let all = kernel.register_vec(F32, 2);
    for operand in [Operand::from(&all), all[..].into(), all.clone().into(), (&[all[0].clone(), all[1].clone()]).into()]
    {
        assert_eq!(operand, "{%f0, %f1}".parse().unwrap());
    }
    kernel.push(ld::Ld::new(ld::Type::F32, &all, Name::new("table")).with_vec(ld::Vector::V2));
    assert_eq!([kernel.type_of(&all[1]), kernel.type_of(&Name::new("table"))], [Some(F32), None]);
}

#[test]
fn a_register_of_the_wrong_type_is_refused_where_it_is_added() {
    let mut kernel = KernelBuilder::new("k");
    let [float, integer, wide, half, byte, p] = [F32, U32, F64, F16, U8, Pred].map(|ty| kernel.register(ty));
    kernel.extend(ptx! { @#p add.f32 #float, #float, #float; ld.u8 #integer, [a]; ld.u8 #byte, [a]; });
    let before = kernel.clone().finish();
    let error = kernel.try_extend(ptx! { trap; add.f32 #float, #float, #integer; }).unwrap_err().message;
    assert!(error.starts_with("in `k`, at `add.f32 %f0, %f0, %u0;`: operand `b` of `add.f32` must be"), "{error}");
    for wrong in [ptx! { @#integer ret; }, ptx! { { ld.v2.f32 {#float, #wide}, [a]; } }, ptx! { ld.u32 a, [#half]; }] {
        assert!(kernel.try_extend(wrong).is_err());
    }
    assert_eq!(kernel.finish(), before);
}

#[test]
#[should_panic = "in `k`, at `add.f32 %u0, %u0, %u0;`"]
fn push_panics_on_a_register_of_the_wrong_type() {
    let mut kernel = KernelBuilder::<Instruction>::new("k");
    let x = kernel.register(U32);
    kernel.push(add_float::AddF32::new(&x, &x, &x));
}

#[test]
fn declarations_in_a_quote_and_the_builders_registers_keep_apart() {
    let mut kernel = KernelBuilder::new("k");
    kernel.extend(ptx! { .reg .b32 %f<4>; });
    assert_eq!([kernel.register(F32), kernel.register(Pred)], ["%f_0", "%p0"]);
    let error = kernel.try_extend(ptx! { { .reg .pred %p0; } }).unwrap_err();
    assert!(error.message.ends_with("`%p0` clashes with the names of the builder's `.pred` registers"), "{error}");
}

#[test]
fn names_stay_short_however_many_kernels_a_module_has() {
    let add = |module: &mut Module, mut kernel: KernelBuilder<Instruction>| {
        let names = [kernel.parameter("n", U32), kernel.register(U32), kernel.label()];
        assert_eq!(names, ["n", "%u0", "$L_0"]);
        module.push(kernel.finish());
    };
    let mut module = Module::new(Version::new(8, 0), Target::sm(80));
    for _ in 0..50 {
        let kernel = KernelBuilder::avoiding("k", FreshNames::of(&module));
        add(&mut module, kernel);
    }
    let mut names = FreshNames::of(&module);
    for _ in 0..20_000 {
        add(&mut module, KernelBuilder::avoiding("k", &mut names));
    }
    assert_eq!(*module.kernels().last().unwrap().name(), "k_20048");
    assert_eq!(check(&module), []);
}
