//! Alternate floating point.
//!
//! ptxas takes a vector wherever these instructions have a register.

ptx_annotations! { alternate_arithmetic {
    #![needs(ptx 9.4 & (sm_100a | sm_103a))]
    #![operands()]
    #![effects()]
    #![use(surplus_sizeless_type)]
} }

ptx_instruction! {
    add{.rnd}{.satfinite}.cdtype.atype  d, a, c;

    .cdtype = { .e5m2x4, .e4m3x4 };
    .atype  = { .e5m2x4, .e4m3x4, .e3m2x4, .e2m3x4, .e2m1x4, .e2m1p4x4, .ue8m0x4 };
    .rnd    = { .rn };

    #![name(add_alternate)]
    #![use(alternate_arithmetic)]
    #![quirks(d, a, c: [0 | 1 | 2 | 4]; a, c: !function)]
}

ptx_instruction! {
    sub{.rnd}{.satfinite}.cdtype.atype  d, a, c;

    .cdtype = { .e5m2x4, .e4m3x4 };
    .atype  = { .e5m2x4, .e4m3x4, .e3m2x4, .e2m3x4, .e2m1x4, .e2m1p4x4, .ue8m0x4 };
    .rnd    = { .rn };

    #![name(sub_alternate)]
    #![use(alternate_arithmetic)]
    #![quirks(d, a, c: [0 | 1 | 2 | 4]; a, c: !function)]
}

ptx_instruction! {
    mul{.rnd}{.satfinite}.dtype.atype.ctype  d, a, c;

    .dtype  = { .e5m2x4, .e4m3x4 };
    .atype  = .ctype = { .e5m2x4, .e4m3x4, .e3m2x4, .e2m3x4, .e2m1x4, .e2m1p4x4, .ue8m0x4 };
    .rnd    = { .rn };

    #![name(mul_alternate)]
    #![use(alternate_arithmetic)]
    #![quirks(d, a, c: [0 | 1 | 2 | 4]; a, c: !function)]
}

ptx_instruction! {
    fma{.rnd}{.satfinite}.cdtype.atype.btype  d, a, b, c;

    .cdtype = { .e5m2x4, .e4m3x4 };
    .atype  = .btype = { .e5m2x4, .e4m3x4, .e3m2x4, .e2m3x4, .e2m1x4, .e2m1p4x4, .ue8m0x4 };
    .rnd    = { .rn };

    #![name(fma_alternate)]
    #![use(alternate_arithmetic)]
    #![quirks(d, a, b, c: [0 | 1 | 2 | 4]; a, b, c: !function)]
}
