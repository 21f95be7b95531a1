//! Comparison and selection.

ptx_instruction! {
    #![name(set)]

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
}

ptx_instruction! {
    #![name(setp)]

    setp.CmpOp{.ftz}.type         p[|q], a, b;
    setp.CmpOp.BoolOp{.ftz}.type  p[|q], a, b, {!}c;

    .CmpOp  = { eq, ne, lt, le, gt, ge, lo, ls, hi, hs,
                equ, neu, ltu, leu, gtu, geu, num, nan };
    .BoolOp = { and, or, xor };
    .type   = { .b16, .b32, .b64,
                .u16, .u32, .u64,
                .s16, .s32, .s64,
                      .f32, .f64 };
}

ptx_instruction! {
    #![name(selp)]

    selp.type d, a, b, c;

    .type = { .b16, .b32, .b64,
              .u16, .u32, .u64,
              .s16, .s32, .s64,
                    .f32, .f64 };
}

ptx_instruction! {
    #![name(slct)]

    slct.dtype.s32        d, a, b, c;
    slct{.ftz}.dtype.f32  d, a, b, c;

    .dtype = { .b16, .b32, .b64,
               .u16, .u32, .u64,
               .s16, .s32, .s64,
                     .f32, .f64 };
}
