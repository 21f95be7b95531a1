//! Integer arithmetic.

ptx_instruction! {
    #![name(add_integer)]

    add.type1        d, a, b;
    add{.sat}.type2  d, a, b;

    .type1 = { .u16, .u64,
               .s16, .s64 };

    .type2 = { .u32, .u16x2, .u8x4,
               .s32, .s16x2, .s8x4 };
}

ptx_instruction! {
    #![name(sub_integer)]

    sub.type1        d, a, b;
    sub{.sat}.type2  d, a, b;

    .type1 = { .u16, .u32, .u64,
               .s16, .s64 };

    .type2 = { .s32, .u8x4, .s8x4 };
}

ptx_instruction! {
    #![name(mul_integer)]
    #![attached(.hi, .lo, .wide)]

    mul.mode.type  d, a, b;

    .mode = { .hi, .lo, .wide };
    .type = { .u16, .u32, .u64,
              .s16, .s32, .s64 };
}

ptx_instruction! {
    #![name(mad_integer)]
    #![attached(.hi, .lo, .wide)]

    mad.mode.type  d, a, b, c;
    mad.hi.sat.s32 d, a, b, c;

    .mode = { .hi, .lo, .wide };
    .type = { .u16, .u32, .u64,
              .s16, .s32, .s64 };
}

ptx_instruction! {
    #![name(clmad)]
    #![attached(.hi, .lo)]

    clmad.mode.u64 d, a, b, c;

    .mode = { .hi, .lo };
}

ptx_instruction! {
    #![name(mul24)]
    #![attached(.hi, .lo)]

    mul24.mode.type  d, a, b;

    .mode = { .hi, .lo };
    .type = { .u32, .s32 };
}

ptx_instruction! {
    #![name(mad24)]
    #![attached(.hi, .lo)]

    mad24.mode.type  d, a, b, c;
    mad24.hi.sat.s32 d, a, b, c;

    .mode = { .hi, .lo };
    .type = { .u32, .s32 };
}

ptx_instruction! {
    #![name(sad)]

    sad.type  d, a, b, c;

    .type = { .u16, .u32, .u64,
              .s16, .s32, .s64 };
}

ptx_instruction! {
    #![name(div_integer)]

    div.type  d, a, b;

    .type = { .u16, .u32, .u64,
              .s16, .s32, .s64 };
}

ptx_instruction! {
    #![name(rem)]

    rem.type  d, a, b;

    .type = { .u16, .u32, .u64,
              .s16, .s32, .s64 };
}

ptx_instruction! {
    #![name(abs_integer)]

    abs.type  d, a;

    .type = { .s16, .s32, .s64 };
}

ptx_instruction! {
    #![name(neg_integer)]

    neg.type  d, a;

    .type = { .s8x4, .s16, .s32, .s64 };
}

ptx_instruction! {
    #![name(min_integer)]

    min.type1         d, a, b;
    min{.relu}.type2  d, a, b;

    .type1 = { .u16, .u32, .u64,
               .u16x2, .u8x4, .s16, .s64 };
    .type2 = { .s16x2, .s32, .s8x4 };
}

ptx_instruction! {
    #![name(max_integer)]

    max.type1         d, a, b;
    max{.relu}.type2  d, a, b;

    .type1 = { .u16, .u32, .u64,
               .u16x2, .u8x4, .s16, .s64 };
    .type2 = { .s16x2, .s32, .s8x4 };
}

ptx_instruction! {
    #![name(popc)]

    popc.type  d, a;

    .type = { .b32, .b64 };
}

ptx_instruction! {
    #![name(clz)]

    clz.type  d, a;

    .type = { .b32, .b64 };
}

ptx_instruction! {
    #![name(bfind)]

    bfind.type           d, a;
    bfind.shiftamt.type  d, a;

    .type = { .u32, .u64,
              .s32, .s64 };
}

ptx_instruction! {
    #![name(fns)]

    fns.b32 d, mask, base, offset;
}

ptx_instruction! {
    #![name(brev)]

    brev.type  d, a;

    .type = { .b32, .b64 };
}

ptx_instruction! {
    #![name(bfe)]

    bfe.type  d, a, b, c;

    .type = { .u32, .u64,
              .s32, .s64 };
}

ptx_instruction! {
    #![name(bfi)]

    bfi.type  f, a, b, c, d;

    .type = { .b32, .b64 };
}

ptx_instruction! {
    #![name(szext)]

    szext.mode.type  d, a, b;

    .mode = { .clamp, .wrap };
    .type = { .u32, .s32 };
}

ptx_instruction! {
    #![name(bmsk)]

    bmsk.mode.b32  d, a, b;

    .mode = { .clamp, .wrap };
}

ptx_instruction! {
    #![name(dp4a)]

    dp4a.atype.btype  d, a, b, c;

    .atype = .btype = { .u32, .s32 };
}

ptx_instruction! {
    #![name(dp2a)]
    #![attached(.hi, .lo)]

    dp2a.mode.atype.btype  d, a, b, c;

    .atype = .btype = { .u32, .s32 };
    .mode = { .lo, .hi };
}
