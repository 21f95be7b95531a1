//! Extended-precision integer arithmetic.

ptx_instruction! {
    #![name(add_cc)]

    add.cc.type  d, a, b;

    .type = { .u32, .s32, .u64, .s64 };
}

ptx_instruction! {
    #![name(addc)]

    addc{.cc}.type  d, a, b;

    .type = { .u32, .s32, .u64, .s64 };
}

ptx_instruction! {
    #![name(sub_cc)]

    sub.cc.type  d, a, b;

    .type = { .u32, .s32, .u64, .s64 };
}

ptx_instruction! {
    #![name(subc)]

    subc{.cc}.type  d, a, b;

    .type = { .u32, .s32, .u64, .s64 };
}

ptx_instruction! {
    #![name(mad_cc)]
    #![attached(.hi, .lo)]

    mad{.hi,.lo}.cc.type  d, a, b, c;

    .type = { .u32, .s32, .u64, .s64 };
}

ptx_instruction! {
    #![name(madc)]
    #![attached(.hi, .lo)]

    madc{.hi,.lo}{.cc}.type  d, a, b, c;

    .type = { .u32, .s32, .u64, .s64 };
}
