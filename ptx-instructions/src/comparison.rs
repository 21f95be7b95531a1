//! Comparison and selection.

ptx_instruction! {
    set.CmpOp{.ftz}.dtype.stype         d, a, b;
    set.CmpOp.BoolOp{.ftz}.dtype.stype  d, a, b, {!}c;

    .CmpOp  = { eq, ne, lt, le, gt, ge, lo, ls, hi, hs,
                equ, neu, ltu, leu, gtu, geu, num, nan };
    .BoolOp = { and, or, xor };
    .dtype  = { .u32, .s32, .f32 };
    .stype  = { .b16, .b32, .b64,
                .u16, .u32, .u64,
                .s16, .s32, .s64,
                      .f32, .f64 };

    set.CmpOp.type                      d, a, b;

    .CmpOp = { eq, ne, lt, le, gt, ge, lo, ls, hi, hs};
    .type  = { .u8x4, .s8x4, .u16x2, .s16x2 };

    #![name(set)]
    #![structs(Set, SetBoolOp, SetPacked)]
    #![needs(.ftz => ptx 1.4 & .stype(.f32); .stype(.b*) => .eq | .ne)]
    #![needs(.lo | .ls | .hi | .hs => .stype(.u*) | .type(.u*))]
    #![needs(.equ | .neu | .ltu | .leu | .gtu | .geu | .num | .nan => .stype(.f*))]
    #![needs(ptx 9.4 & sm_107f) for SetPacked]
    #![operands(a, b: .stype | .type)]
    #![effects()]
    #![use(surplus_sizeless_type)]
}

ptx_instruction! {
    setp.CmpOp{.ftz}.type         p[|q], a, b;
    setp.CmpOp.BoolOp{.ftz}.type  p[|q], a, b, {!}c;

    .CmpOp  = { eq, ne, lt, le, gt, ge, lo, ls, hi, hs,
                equ, neu, ltu, leu, gtu, geu, num, nan };
    .BoolOp = { and, or, xor };
    .type   = { .b16, .b32, .b64,
                .u16, .u32, .u64,
                .s16, .s32, .s64,
                      .f32, .f64 };

    #![name(setp)]
    #![structs(Setp, SetpBoolOp)]
    #![boxed for SetpBoolOp]
    #![needs(.ftz => ptx 1.4 & .f32; .type(.b*) => .eq | .ne; .lo | .ls | .hi | .hs => .type(.u*))]
    #![needs(.equ | .neu | .ltu | .leu | .gtu | .geu | .num | .nan => .f32 | .f64)]
    #![operands(p: .pred sink)]
    #![effects()]
    #![use(surplus_sizeless_type)]
}

ptx_instruction! {
    selp.type d, a, b, c;

    .type = { .b16, .b32, .b64,
              .u16, .u32, .u64,
              .s16, .s32, .s64,
                    .f32, .f64 };

    #![name(selp)]
    #![operands(c: .pred)]
    #![effects()]
}

ptx_instruction! {
    slct.dtype.s32        d, a, b, c;
    slct{.ftz}.dtype.f32  d, a, b, c;

    .dtype = { .b16, .b32, .b64,
               .u16, .u32, .u64,
               .s16, .s32, .s64,
                     .f32, .f64 };

    #![name(slct)]
    #![structs(SlctS32, SlctF32)]
    #![needs(.ftz => ptx 1.4)]
    #![operands()]
    #![operands(c: .s32) for SlctS32]
    #![operands(c: .f32) for SlctF32]
    #![effects()]
}
