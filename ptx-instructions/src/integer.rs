//! Integer arithmetic.

ptx_instruction! {
    add.type1        d, a, b;
    add{.sat}.type2  d, a, b;

    .type1 = { .u16, .u64,
               .s16, .s64 };

    .type2 = { .u32, .u16x2, .u8x4,
               .s32, .s16x2, .s8x4 };

    #![name(add_integer)]
    #![structs(Add, AddSaturable)]
    #![doc = "The types that can saturate, with or without `.sat`: a plain `add.s32` is this form." for AddSaturable]
    #![needs(.u16x2 | .s16x2 => ptx 8.0 & sm_90)]
    #![needs(.u8x4 | .s8x4 | .sat & !.s32 => ptx 9.2 & (sm_107f | sm_120f))]
    #![operands()]
    #![effects()]
    #![use(surplus_sizeless_type)]
}

ptx_instruction! {
    sub.type1        d, a, b;
    sub{.sat}.type2  d, a, b;

    .type1 = { .u16, .u32, .u64,
               .s16, .s64 };

    .type2 = { .s32, .u8x4, .s8x4 };

    #![name(sub_integer)]
    #![structs(Sub, SubSaturable)]
    #![doc = "The types that can saturate, with or without `.sat`: a plain `sub.s32` is this form." for SubSaturable]
    #![needs(.u8x4 | .s8x4 => ptx 9.2 & (sm_107f | sm_120f))]
    #![operands()]
    #![effects()]
    #![use(surplus_sizeless_type)]
}

ptx_instruction! {
    mul.mode.type  d, a, b;

    .mode = { .hi, .lo, .wide };
    .type = { .u16, .u32, .u64,
              .s16, .s32, .s64 };

    #![name(mul_integer)]
    #![attached(.hi, .lo, .wide)]
    #![needs(.wide => !.type(.u64 | .s64))]
    #![operands(d: wide if .wide)]
    #![effects()]
}

ptx_instruction! {
    mad.mode.type  d, a, b, c;
    mad.hi.sat.s32 d, a, b, c;

    .mode = { .hi, .lo, .wide };
    .type = { .u16, .u32, .u64,
              .s16, .s32, .s64 };

    #![name(mad_integer)]
    #![attached(.hi, .lo, .wide)]
    #![needs(.wide => !.type(.u64 | .s64))]
    #![operands(d, c: wide if .wide)]
    #![effects()]
}

ptx_instruction! {
    clmad.mode.u64 d, a, b, c;

    .mode = { .hi, .lo };

    #![name(clmad)]
    #![structs(Clmad)]
    #![attached(.hi, .lo)]
    #![needs(ptx 9.3 & sm_80)]
    #![operands(d, a, b, c: .u64)]
    #![effects()]
    #![quirks(a, b, c: !sum !function)]

    #[undocumented("ptxas also takes `.s64`.")]
    clmad.mode.s64 d, a, b, c;
}

ptx_instruction! {
    mul24.mode.type  d, a, b;

    .mode = { .hi, .lo };
    .type = { .u32, .s32 };

    #![name(mul24)]
    #![attached(.hi, .lo)]
    #![operands()]
    #![effects()]
}

ptx_instruction! {
    mad24.mode.type  d, a, b, c;
    mad24.hi.sat.s32 d, a, b, c;

    .mode = { .hi, .lo };
    .type = { .u32, .s32 };

    #![name(mad24)]
    #![attached(.hi, .lo)]
    #![operands()]
    #![effects()]
}

ptx_instruction! {
    sad.type  d, a, b, c;

    .type = { .u16, .u32, .u64,
              .s16, .s32, .s64 };

    #![name(sad)]
    #![operands()]
    #![effects()]
}

ptx_instruction! {
    div.type  d, a, b;

    .type = { .u16, .u32, .u64,
              .s16, .s32, .s64 };

    #![name(div_integer)]
    #![operands()]
    #![effects()]
    #![quirks(a, b: !sum !function if .u64 | .s64)]
}

ptx_instruction! {
    rem.type  d, a, b;

    .type = { .u16, .u32, .u64,
              .s16, .s32, .s64 };

    #![name(rem)]
    #![operands()]
    #![effects()]
    #![quirks(a, b: !sum !function if .u64 | .s64)]
}

ptx_instruction! {
    abs.type  d, a;

    .type = { .s16, .s32, .s64 };

    #![name(abs_integer)]
    #![operands()]
    #![effects()]
    #![use(surplus_sizeless_type)]
}

ptx_instruction! {
    neg.type  d, a;

    .type = { .s8x4, .s16, .s32, .s64 };

    #![name(neg_integer)]
    #![needs(.s8x4 => ptx 9.2 & (sm_107f | sm_120f))]
    #![operands()]
    #![effects()]
    #![use(surplus_sizeless_type)]
}

ptx_annotations! { integer_extremum {
    #![needs(.u16x2 | .s16x2 | .relu => ptx 8.0 & sm_90; .u8x4 | .s8x4 => ptx 9.2 & (sm_107f | sm_120f))]
    #![operands()]
    #![effects()]
    #![use(surplus_sizeless_type)]
} }

ptx_instruction! {
    min.type1         d, a, b;
    min{.relu}.type2  d, a, b;

    .type1 = { .u16, .u32, .u64,
               .u16x2, .u8x4, .s16, .s64 };
    .type2 = { .s16x2, .s32, .s8x4 };

    #![name(min_integer)]
    #![structs(Min, MinRelu)]
    #![doc = "The types that take `.relu`, with or without it: a plain `min.s32` is this form." for MinRelu]
    #![use(integer_extremum)]
}

ptx_instruction! {
    max.type1         d, a, b;
    max{.relu}.type2  d, a, b;

    .type1 = { .u16, .u32, .u64,
               .u16x2, .u8x4, .s16, .s64 };
    .type2 = { .s16x2, .s32, .s8x4 };

    #![name(max_integer)]
    #![structs(Max, MaxRelu)]
    #![doc = "The types that take `.relu`, with or without it: a plain `max.s32` is this form." for MaxRelu]
    #![use(integer_extremum)]
}

ptx_instruction! {
    popc.type  d, a;

    .type = { .b32, .b64 };

    #![name(popc)]
    #![needs(ptx 2.0 & sm_20)]
    #![operands(d: .u32)]
    #![effects()]
}

ptx_instruction! {
    clz.type  d, a;

    .type = { .b32, .b64 };

    #![name(clz)]
    #![needs(ptx 2.0 & sm_20)]
    #![operands(d: .u32)]
    #![effects()]
}

ptx_instruction! {
    bfind.type           d, a;
    bfind.shiftamt.type  d, a;

    .type = { .u32, .u64,
              .s32, .s64 };

    #![name(bfind)]
    #![needs(ptx 2.0 & sm_20)]
    #![operands(d: .u32)]
    #![effects()]
}

ptx_instruction! {
    fns.b32 d, mask, base, offset;

    #![name(fns)]
    #![structs(Fns)]
    #![needs(ptx 6.0 & sm_30)]
    #![operands()]
    #![effects()]
}

ptx_instruction! {
    brev.type  d, a;

    .type = { .b32, .b64 };

    #![name(brev)]
    #![needs(ptx 2.0 & sm_20)]
    #![operands()]
    #![effects()]
}

ptx_instruction! {
    bfe.type  d, a, b, c;

    .type = { .u32, .u64,
              .s32, .s64 };

    #![name(bfe)]
    #![rename(b = pos, c = len)]
    #![needs(ptx 2.0 & sm_20)]
    #![operands(b, c: .u32 in 0..=255)]
    #![effects()]
}

ptx_instruction! {
    bfi.type  f, a, b, c, d;

    .type = { .b32, .b64 };

    #![name(bfi)]
    #![rename(f = d, c = pos, d = len)]
    #![boxed]
    #![needs(ptx 2.0 & sm_20)]
    #![operands(c, d: .u32 in 0..=255)]
    #![effects()]
}

ptx_instruction! {
    szext.mode.type  d, a, b;

    .mode = { .clamp, .wrap };
    .type = { .u32, .s32 };

    #![name(szext)]
    #![needs(ptx 7.6 & sm_70)]
    #![operands(b: .u32)]
    #![effects()]
}

ptx_instruction! {
    bmsk.mode.b32  d, a, b;

    .mode = { .clamp, .wrap };

    #![name(bmsk)]
    #![structs(Bmsk)]
    #![rename(a = pos, b = len)]
    #![needs(ptx 7.6 & sm_70)]
    #![operands(d, a, b: .u32)]
    #![effects()]
}

ptx_instruction! {
    dp4a.atype.btype  d, a, b, c;

    .atype = .btype = { .u32, .s32 };

    #![name(dp4a)]
    #![needs(ptx 5.0 & sm_61)]
    #![operands(d, c: .u32)]
    #![effects()]
}

ptx_instruction! {
    dp2a.mode.atype.btype  d, a, b, c;

    .atype = .btype = { .u32, .s32 };
    .mode = { .lo, .hi };

    #![name(dp2a)]
    #![attached(.hi, .lo)]
    #![needs(ptx 5.0 & sm_61)]
    #![operands(d, c: .u32)]
    #![effects()]
}
