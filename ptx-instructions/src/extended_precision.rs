//! Extended-precision integer arithmetic.

ptx_instruction! {
    #![name(add_cc)]
    #![ignored(.pred, .texref, .samplerref, .surfref)]
    #![needs(ptx 1.2; .u64 | .s64 => ptx 4.3 & sm_20)]
    #![operands()]

    add.cc.type  d, a, b;

    .type = { .u32, .s32, .u64, .s64 };
}

ptx_instruction! {
    #![name(addc)]
    #![needs(ptx 1.2; .cc => !.u16 & !.s16; .cc & (.u64 | .s64) => ptx 4.3 & sm_20)]
    #![operands()]

    addc{.cc}.type  d, a, b;
    #[undocumented("ptxas also saturates `.s32`.")]
    addc.sat.s32 d, a, b;

    .type = { .u32, .s32, .u64, .s64 };
    #[undocumented("ptxas also takes 16 bits, without `.cc`.")]
    .type += { .u16, .s16 };
}

ptx_instruction! {
    #![name(sub_cc)]
    #![ignored(.pred, .texref, .samplerref, .surfref)]
    #![needs(ptx 1.3; .u64 | .s64 => ptx 4.3 & sm_20)]
    #![operands()]

    sub.cc.type  d, a, b;

    .type = { .u32, .s32, .u64, .s64 };
}

ptx_instruction! {
    #![name(subc)]
    #![needs(ptx 1.3; .cc => !.u16 & !.s16; .cc & (.u64 | .s64) => ptx 4.3 & sm_20)]
    #![operands()]

    subc{.cc}.type  d, a, b;
    #[undocumented("ptxas also saturates `.s32`.")]
    subc.sat.s32 d, a, b;

    .type = { .u32, .s32, .u64, .s64 };
    #[undocumented("ptxas also takes 16 bits, without `.cc`.")]
    .type += { .u16, .s16 };
}

ptx_instruction! {
    #![name(mad_cc)]
    #![attached(.hi, .lo)]
    #![erratum("One of `.hi` and `.lo` is required.")]
    #![rename(.variant = mode)]
    #![needs(.hi | .lo; ptx 3.0 & sm_20; .u64 | .s64 => ptx 4.3)]
    #![operands()]

    mad{.hi,.lo}.cc.type  d, a, b, c;

    .type = { .u32, .s32, .u64, .s64 };
}

ptx_instruction! {
    #![name(madc)]
    #![attached(.hi, .lo)]
    #![erratum("One of `.hi` and `.lo` is required.")]
    #![rename(.variant = mode)]
    #![needs(.hi | .lo; ptx 3.0 & sm_20; .cc => !.u16 & !.s16; .cc & (.u64 | .s64) => ptx 4.3)]
    #![operands()]

    madc{.hi,.lo}{.cc}.type  d, a, b, c;
    #[undocumented("As with `mad`, the high half of `.s32` can saturate.")]
    madc.hi.sat.s32 d, a, b, c;

    .type = { .u32, .s32, .u64, .s64 };
    #[undocumented("ptxas also takes 16 bits, without `.cc`.")]
    .type += { .u16, .s16 };
}
