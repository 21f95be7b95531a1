//! Extended-precision integer arithmetic.

ptx_instruction! {
    add.cc.type  d, a, b;

    .type = { .u32, .s32, .u64, .s64 };

    #![name(add_cc)]
    #![needs(ptx 1.2; .u64 | .s64 => ptx 4.3 & sm_20)]
    #![operands()]
    #![effects(writes_carry)]
    #![use(surplus_sizeless_type)]
}

ptx_instruction! {
    addc{.cc}.type  d, a, b;

    .type = { .u32, .s32, .u64, .s64 };

    #![name(addc)]
    #![needs(ptx 1.2; .cc => !.u16 & !.s16; .cc & (.u64 | .s64) => ptx 4.3 & sm_20)]
    #![operands()]
    #![effects(reads_carry; writes_carry if .cc)]

    #[undocumented("ptxas also saturates `.s32`.")]
    addc.sat.s32 d, a, b;
    #[undocumented("ptxas also takes 16 bits, without `.cc`.")]
    .type += { .u16, .s16 };
}

ptx_instruction! {
    sub.cc.type  d, a, b;

    .type = { .u32, .s32, .u64, .s64 };

    #![name(sub_cc)]
    #![needs(ptx 1.3; .u64 | .s64 => ptx 4.3 & sm_20)]
    #![operands()]
    #![effects(writes_carry)]
    #![use(surplus_sizeless_type)]
}

ptx_instruction! {
    subc{.cc}.type  d, a, b;

    .type = { .u32, .s32, .u64, .s64 };

    #![name(subc)]
    #![needs(ptx 1.3; .cc => !.u16 & !.s16; .cc & (.u64 | .s64) => ptx 4.3 & sm_20)]
    #![operands()]
    #![effects(reads_carry; writes_carry if .cc)]

    #[undocumented("ptxas also saturates `.s32`.")]
    subc.sat.s32 d, a, b;
    #[undocumented("ptxas also takes 16 bits, without `.cc`.")]
    .type += { .u16, .s16 };
}

ptx_instruction! {
    mad{.hi,.lo}.cc.type  d, a, b, c;

    .type = { .u32, .s32, .u64, .s64 };

    #![name(mad_cc)]
    #![rename(.variant = mode)]
    #![attached(.hi, .lo)]
    #![needs(.hi | .lo; ptx 3.0 & sm_20; .u64 | .s64 => ptx 4.3)]
    #![operands()]
    #![effects(writes_carry)]
    #![erratum("One of `.hi` and `.lo` is required.")]
}

ptx_instruction! {
    madc{.hi,.lo}{.cc}.type  d, a, b, c;

    .type = { .u32, .s32, .u64, .s64 };

    #![name(madc)]
    #![rename(.variant = mode)]
    #![attached(.hi, .lo)]
    #![needs(.hi | .lo; ptx 3.0 & sm_20; .cc => !.u16 & !.s16; .cc & (.u64 | .s64) => ptx 4.3)]
    #![operands()]
    #![effects(reads_carry; writes_carry if .cc)]
    #![erratum("One of `.hi` and `.lo` is required.")]

    #[undocumented("As with `mad`, the high half of `.s32` can saturate.")]
    madc.hi.sat.s32 d, a, b, c;
    #[undocumented("ptxas also takes 16 bits, without `.cc`.")]
    .type += { .u16, .s16 };
}
