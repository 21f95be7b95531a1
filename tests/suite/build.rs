//! The kernel builder, fresh names and the conversions.

use ptx_instructions::prelude::*;
use ptx_instructions::tree::{Initializer, Linkage, Tuning};
use ptx_instructions::{bra, ld, parse_recovering, setp};

#[test]
fn the_builder_declares_what_it_hands_out() {
    let mut kernel = KernelBuilder::<Instruction>::new("k");
    let (first, second) = (kernel.parameter("n", ScalarType::U32), kernel.parameter("n", ScalarType::U32));
    let tile = kernel.array("tile", Storage::new(StateSpace::Shared, ScalarType::U32).with_align(8), 64);
    let ([a, b], p) = (kernel.registers(ScalarType::U32), kernel.register(ScalarType::Pred));
    let (top, _) = (kernel.label(), kernel.register(ScalarType::Bf16x2));
    kernel
        .tuning(Tuning::MaxNtid, [32, 2])
        .push(ld::Ld::new(ld::Type::U32, &a, &first).with_space(ld::Space::Param))
        .push(ld::Ld::new(ld::Type::U32, &b, &second).with_space(ld::Space::Param))
        .place(&top)
        .push(
            ld::Ld::new(ld::Type::U32, [&a, &b], Address::new(&tile, 8))
                .with_space(ld::Space::Shared)
                .with_vec(ld::Vector::V2),
        )
        .push(setp::Setp::new(setp::CmpOp::Eq, setp::Type::U32, &p, &a, 0))
        .push_if(!&p, bra::Bra::new(&top));
    let mut module = Module::new(Version::new(8, 0), Target::sm(80));
    module.push(kernel.finish());

    let expected = ".version 8.0 .target sm_80 .address_size 64
        .visible .entry k(.param .u32 n, .param .u32 n_0) .maxntid 32, 2 {
            .reg .u32 %u<2>; .reg .pred %p<1>; .reg .b32 %r<1>;
            .shared .align 8 .u32 tile[64];
            ld.param.u32 %u0, [n];
            ld.param.u32 %u1, [n_0];
        $L_0:
            ld.shared.v2.u32 {%u0, %u1}, [tile+8];
            setp.eq.u32 %p0, %u0, 0;
            @!%p0 bra $L_0;
        }";
    assert_eq!(module, parse(expected).unwrap());
    assert_eq!(check(&module), []);
}

#[test]
fn the_builder_hides_no_name_of_its_module() {
    let mut module = parse(".version 8.0 .target sm_80 .global .u32 %u0, $L_7, x; .entry k() {}").unwrap();
    let mut kernel = KernelBuilder::avoiding("k", FreshNames::of(&module));
    let names = [kernel.register(ScalarType::U32), kernel.label(), kernel.parameter("x", ScalarType::U32)];
    assert_eq!(names, ["%u_0", "$L__0", "x_0"]);
    assert_eq!(kernel.parameter("%u_0", ScalarType::U32), "%u_0_0");
    module.push(kernel.finish());
    assert!(module.function("k_0").is_some());
    assert_eq!(check(&module), []);
}

#[test]
fn fresh_names_avoid_ranges_inner_scopes_and_unread_text() {
    let (module, _) = parse_recovering(
        ".version 8.0 .target sm_80 .entry k() { .reg .b32 r<2000000000>; { inner: bra used; } ? .reg lost<4> ?; }",
    );
    let mut names = FreshNames::of(&module);
    let fresh = ["free", "free", "r7", "r007", "inner", "used", "lost2", "free_0"].map(|name| names.fresh(name));
    assert_eq!(fresh, ["free", "free_0", "r7_0", "r007_0", "inner_0", "used_0", "lost2_0", "free_0_0"]);
}

#[test]
fn conversions_build_what_parsing_does() {
    let p = Name::new("p");
    assert_eq!(Operand::from(!&p), "!p".parse().unwrap());
    assert_eq!(Operand::from(!!&p), "p".parse().unwrap());
    assert_eq!(Operand::select("%tid", "y"), "%tid.y".parse().unwrap());

    let storage = Storage::new(StateSpace::Global, ScalarType::F32).with_vector(2);
    let declaration = Declaration::new(storage, Variable::array(p.clone(), 4)).with_linkage(Linkage::Extern);
    assert_eq!(Item::<Instruction>::from(declaration), ".extern .global .v2 .f32 p[4];".parse().unwrap());
    assert_eq!(Variable::from(&p).with_initializer(Initializer::Constant(1.into())), "p = 1".parse().unwrap());

    let mut block = Block::<Instruction>::default();
    block.push(Guarded::new(Some((&p).into()), bra::Bra::new(&p))).push(Block::default());
    assert_eq!(block, "{ @p bra p; {} }".parse().unwrap());
}
