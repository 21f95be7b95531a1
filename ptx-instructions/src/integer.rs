//! Integer arithmetic.

ptx_instruction! {
    #![name(add_integer)]
    #![needs(.u16x2 | .s16x2 => ptx 8.0 & sm_90)]
    #![needs(.u8x4 | .s8x4 | .sat & !.s32 => ptx 9.2 & (sm_107f | sm_120f))]
    #![operands()]

    #[name(Add)]
    add.type1        d, a, b;
    /// The types that can saturate, with or without `.sat`: a plain `add.s32` is this form.
    #[name(AddSaturable)]
    add{.sat}.type2  d, a, b;

    .type1 = { .u16, .u64,
               .s16, .s64 };

    .type2 = { .u32, .u16x2, .u8x4,
               .s32, .s16x2, .s8x4 };
}

ptx_instruction! {
    #![name(sub_integer)]
    #![needs(.u8x4 | .s8x4 => ptx 9.2 & (sm_107f | sm_120f))]
    #![operands()]

    #[name(Sub)]
    sub.type1        d, a, b;
    /// The types that can saturate, with or without `.sat`: a plain `sub.s32` is this form.
    #[name(SubSaturable)]
    sub{.sat}.type2  d, a, b;

    .type1 = { .u16, .u32, .u64,
               .s16, .s64 };

    .type2 = { .s32, .u8x4, .s8x4 };
}

ptx_instruction! {
    #![name(mul_integer)]
    #![attached(.hi, .lo, .wide)]
    #![needs(.wide => !.type(.u64 | .s64))]
    #![operands(d: wide if .wide)]

    mul.mode.type  d, a, b;

    .mode = { .hi, .lo, .wide };
    .type = { .u16, .u32, .u64,
              .s16, .s32, .s64 };
}

ptx_instruction! {
    #![name(mad_integer)]
    #![attached(.hi, .lo, .wide)]
    #![needs(.wide => !.type(.u64 | .s64))]
    #![operands(d, c: wide if .wide)]

    mad.mode.type  d, a, b, c;
    mad.hi.sat.s32 d, a, b, c;

    .mode = { .hi, .lo, .wide };
    .type = { .u16, .u32, .u64,
              .s16, .s32, .s64 };
}

ptx_instruction! {
    #![name(clmad)]
    #![attached(.hi, .lo)]
    #![needs(ptx 9.3 & sm_80)]
    #![operands(d, a, b, c: .u64)]

    #[name(Clmad)]
    clmad.mode.u64 d, a, b, c;
    #[undocumented("ptxas also takes `.s64`.")]
    clmad.mode.s64 d, a, b, c;

    .mode = { .hi, .lo };
}

ptx_instruction! {
    #![name(mul24)]
    #![attached(.hi, .lo)]
    #![operands()]

    mul24.mode.type  d, a, b;

    .mode = { .hi, .lo };
    .type = { .u32, .s32 };
}

ptx_instruction! {
    #![name(mad24)]
    #![attached(.hi, .lo)]
    #![operands()]

    mad24.mode.type  d, a, b, c;
    mad24.hi.sat.s32 d, a, b, c;

    .mode = { .hi, .lo };
    .type = { .u32, .s32 };
}

ptx_instruction! {
    #![name(sad)]
    #![operands()]

    sad.type  d, a, b, c;

    .type = { .u16, .u32, .u64,
              .s16, .s32, .s64 };
}

ptx_instruction! {
    #![name(div_integer)]
    #![operands()]

    div.type  d, a, b;

    .type = { .u16, .u32, .u64,
              .s16, .s32, .s64 };
}

ptx_instruction! {
    #![name(rem)]
    #![operands()]

    rem.type  d, a, b;

    .type = { .u16, .u32, .u64,
              .s16, .s32, .s64 };
}

ptx_instruction! {
    #![name(abs_integer)]
    #![operands()]

    abs.type  d, a;

    .type = { .s16, .s32, .s64 };
}

ptx_instruction! {
    #![name(neg_integer)]
    #![needs(.s8x4 => ptx 9.2 & (sm_107f | sm_120f))]
    #![operands()]

    neg.type  d, a;

    .type = { .s8x4, .s16, .s32, .s64 };
}

ptx_instruction! {
    #![name(min_integer)]
    #![needs(.u16x2 | .s16x2 | .relu => ptx 8.0 & sm_90; .u8x4 | .s8x4 => ptx 9.2 & (sm_107f | sm_120f))]
    #![operands()]

    min.type1         d, a, b;
    /// The types that take `.relu`, with or without it: a plain `min.s32` is this form.
    #[name(MinRelu)]
    min{.relu}.type2  d, a, b;

    .type1 = { .u16, .u32, .u64,
               .u16x2, .u8x4, .s16, .s64 };
    .type2 = { .s16x2, .s32, .s8x4 };
}

ptx_instruction! {
    #![name(max_integer)]
    #![needs(.u16x2 | .s16x2 | .relu => ptx 8.0 & sm_90; .u8x4 | .s8x4 => ptx 9.2 & (sm_107f | sm_120f))]
    #![operands()]

    max.type1         d, a, b;
    /// The types that take `.relu`, with or without it: a plain `max.s32` is this form.
    #[name(MaxRelu)]
    max{.relu}.type2  d, a, b;

    .type1 = { .u16, .u32, .u64,
               .u16x2, .u8x4, .s16, .s64 };
    .type2 = { .s16x2, .s32, .s8x4 };
}

ptx_instruction! {
    #![name(popc)]
    #![needs(ptx 2.0 & sm_20)]
    #![operands(d: .u32)]

    popc.type  d, a;

    .type = { .b32, .b64 };
}

ptx_instruction! {
    #![name(clz)]
    #![needs(ptx 2.0 & sm_20)]
    #![operands(d: .u32)]

    clz.type  d, a;

    .type = { .b32, .b64 };
}

ptx_instruction! {
    #![name(bfind)]
    #![needs(ptx 2.0 & sm_20)]
    #![operands(d: .u32)]

    bfind.type           d, a;
    bfind.shiftamt.type  d, a;

    .type = { .u32, .u64,
              .s32, .s64 };
}

ptx_instruction! {
    #![name(fns)]
    #![needs(ptx 6.0 & sm_30)]
    #![operands()]

    #[name(Fns)]
    fns.b32 d, mask, base, offset;
}

ptx_instruction! {
    #![name(brev)]
    #![needs(ptx 2.0 & sm_20)]
    #![operands()]

    brev.type  d, a;

    .type = { .b32, .b64 };
}

ptx_instruction! {
    #![name(bfe)]
    #![rename(b = pos, c = len)]
    #![needs(ptx 2.0 & sm_20)]
    #![operands(b, c: .u32 in 0..=255)]

    bfe.type  d, a, b, c;

    .type = { .u32, .u64,
              .s32, .s64 };
}

ptx_instruction! {
    #![name(bfi)]
    #![rename(f = d, c = pos, d = len)]
    #![needs(ptx 2.0 & sm_20)]
    #![operands(c, d: .u32 in 0..=255)]

    bfi.type  f, a, b, c, d;

    .type = { .b32, .b64 };
}

ptx_instruction! {
    #![name(szext)]
    #![needs(ptx 7.6 & sm_70)]
    #![operands(b: .u32)]

    szext.mode.type  d, a, b;

    .mode = { .clamp, .wrap };
    .type = { .u32, .s32 };
}

ptx_instruction! {
    #![name(bmsk)]
    #![rename(a = pos, b = len)]
    #![needs(ptx 7.6 & sm_70)]
    #![operands(d, a, b: .u32)]

    #[name(Bmsk)]
    bmsk.mode.b32  d, a, b;

    .mode = { .clamp, .wrap };
}

ptx_instruction! {
    #![name(dp4a)]
    #![needs(ptx 5.0 & sm_61)]
    #![operands(d, c: .u32)]

    dp4a.atype.btype  d, a, b, c;

    .atype = .btype = { .u32, .s32 };
}

ptx_instruction! {
    #![name(dp2a)]
    #![attached(.hi, .lo)]
    #![needs(ptx 5.0 & sm_61)]
    #![operands(d, c: .u32)]

    dp2a.mode.atype.btype  d, a, b, c;

    .atype = .btype = { .u32, .s32 };
    .mode = { .lo, .hi };
}
