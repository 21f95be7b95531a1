//! Half precision floating point.

ptx_annotations! { half_arithmetic {
    #![needs(ptx 4.2 & sm_53; .bf16 | .bf16x2 => ptx 7.8 & sm_90)]
    #![operands()]
    #![effects()]
    #![use(surplus_sizeless_type)]
} }

ptx_instruction! {
    add{.rnd}{.ftz}{.sat}.f16   d, a, b;
    add{.rnd}{.ftz}{.sat}.f16x2 d, a, b;

    add{.rnd}.bf16   d, a, b;
    add{.rnd}.bf16x2 d, a, b;

    .rnd = { .rn };

    #![name(add_half)]
    #![use(half_arithmetic)]
}

ptx_instruction! {
    sub{.rnd}{.ftz}{.sat}.f16   d, a, b;
    sub{.rnd}{.ftz}{.sat}.f16x2 d, a, b;

    sub{.rnd}.bf16   d, a, b;
    sub{.rnd}.bf16x2 d, a, b;

    .rnd = { .rn };

    #![name(sub_half)]
    #![use(half_arithmetic)]
}

ptx_instruction! {
    mul{.rnd}{.ftz}{.sat}.f16   d, a, b;
    mul{.rnd}{.ftz}{.sat}.f16x2 d, a, b;

    mul{.rnd}.bf16   d, a, b;
    mul{.rnd}.bf16x2 d, a, b;

    .rnd = { .rn };

    #![name(mul_half)]
    #![use(half_arithmetic)]
}

ptx_instruction! {
    fma.rnd{.ftz}{.sat}.f16     d, a, b, c;
    fma.rnd{.ftz}{.sat}.f16x2   d, a, b, c;
    fma.rnd{.ftz}.relu.f16      d, a, b, c;
    fma.rnd{.ftz}.relu.f16x2    d, a, b, c;
    fma.rnd{.relu}.bf16         d, a, b, c;
    fma.rnd{.relu}.bf16x2       d, a, b, c;
    fma.rnd.oob.{relu}.type     d, a, b, c;

    .rnd = { .rn };

    #![name(fma_half)]
    #![needs(ptx 4.2 & sm_53; .relu | .bf16 | .bf16x2 => ptx 7.0 & sm_80; .oob => ptx 8.1 & sm_90)]
    #![needs(.f16 | .f16x2 => .rn; .sat => !.relu & !.bf16*)]
    #![operands()]
    #![effects()]
    #![erratum("`.sat` is missing, and `.relu` has its dot misplaced.", .{relu} => {.sat}{.relu})]
    #![use(surplus_sizeless_type)]

    #[undocumented("ptxas rounds `.bf16` and `.bf16x2` in all four ways.")]
    .rnd += { .rz, .rm, .rp };
    #[erratum("The block does not define `.type`.")]
    .type = { .f16, .f16x2, .bf16, .bf16x2 };
}

ptx_instruction! {
    neg{.ftz}.f16    d, a;
    neg{.ftz}.f16x2  d, a;
    neg.bf16         d, a;
    neg.bf16x2       d, a;

    #![name(neg_half)]
    #![needs(ptx 6.0 & sm_53; .bf16 | .bf16x2 => ptx 7.0 & sm_80)]
    #![operands()]
    #![effects()]
    #![use(surplus_sizeless_type)]
}

ptx_instruction! {
    abs{.ftz}.f16    d, a;
    abs{.ftz}.f16x2  d, a;
    abs.bf16         d, a;
    abs.bf16x2       d, a;

    #![name(abs_half)]
    #![needs(ptx 6.5 & sm_53; .bf16 | .bf16x2 => ptx 7.0 & sm_80)]
    #![operands()]
    #![effects()]
    #![use(surplus_sizeless_type)]
}

ptx_annotations! { half_extremum {
    #![needs(ptx 7.0 & sm_80; .xorsign => ptx 7.2 & sm_86)]
    #![operands()]
    #![effects()]
    #![use(surplus_sizeless_type)]
} }

ptx_instruction! {
    min{.ftz}{.NaN}{.xorsign.abs}.f16      d, a, b;
    min{.ftz}{.NaN}{.xorsign.abs}.f16x2    d, a, b;
    min{.NaN}{.xorsign.abs}.bf16           d, a, b;
    min{.NaN}{.xorsign.abs}.bf16x2         d, a, b;

    #![name(min_half)]
    #![use(half_extremum)]
}

ptx_instruction! {
    max{.ftz}{.NaN}{.xorsign.abs}.f16      d, a, b;
    max{.ftz}{.NaN}{.xorsign.abs}.f16x2    d, a, b;
    max{.NaN}{.xorsign.abs}.bf16           d, a, b;
    max{.NaN}{.xorsign.abs}.bf16x2         d, a, b;

    #![name(max_half)]
    #![use(half_extremum)]
}

ptx_instruction! {
    tanh.approx.type d, a;

    .type = {.f16, .f16x2, .bf16, .bf16x2}

    #![name(tanh_half)]
    #![structs(Tanh)]
    #![needs(ptx 7.0 & sm_75; .bf16 | .bf16x2 => ptx 7.8 & sm_90)]
    #![operands()]
    #![effects()]
    #![use(surplus_sizeless_type)]
}

ptx_instruction! {
    ex2.approx.atype     d, a;
    ex2.approx.ftz.btype d, a;

    .atype = { .f16,  .f16x2}
    .btype = { .bf16, .bf16x2}

    #![name(ex2_half)]
    #![structs(Ex2F16, Ex2Bf16)]
    #![rename(.atype = ty) for Ex2F16]
    #![rename(.btype = ty) for Ex2Bf16]
    #![needs(ptx 7.0 & sm_75; .bf16 | .bf16x2 => ptx 7.8 & sm_90)]
    #![operands()]
    #![effects()]
    #![use(surplus_sizeless_type)]
}
