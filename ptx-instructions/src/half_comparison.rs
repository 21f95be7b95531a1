//! Half precision comparison.

ptx_instruction! {
    #![name(set_half)]

    set.CmpOp{.ftz}.f16.stype            d, a, b;
    set.CmpOp.BoolOp{.ftz}.f16.stype     d, a, b, {!}c;

    set.CmpOp.bf16.stype                 d, a, b;
    set.CmpOp.BoolOp.bf16.stype          d, a, b, {!}c;

    set.CmpOp{.ftz}.dtype.f16            d, a, b;
    set.CmpOp.BoolOp{.ftz}.dtype.f16     d, a, b, {!}c;
    .dtype  = { .u16, .s16, .u32, .s32}

    set.CmpOp.dtype.bf16                 d, a, b;
    set.CmpOp.BoolOp.dtype.bf16          d, a, b, {!}c;
    .dtype  = { .u16, .s16, .u32, .s32}

    set.CmpOp{.ftz}.dtype.f16x2          d, a, b;
    set.CmpOp.BoolOp{.ftz}.dtype.f16x2   d, a, b, {!}c;
    .dtype  = { .f16x2, .u32, .s32}

    set.CmpOp.dtype.bf16x2               d, a, b;
    set.CmpOp.BoolOp.dtype.bf16x2        d, a, b, {!}c;
    .dtype  = { .bf16x2, .u32, .s32}

    .CmpOp  = { eq, ne, lt, le, gt, ge,
                equ, neu, ltu, leu, gtu, geu, num, nan };
    .BoolOp = { and, or, xor };
    .stype  = { .b16, .b32, .b64,
                .u16, .u32, .u64,
                .s16, .s32, .s64,
                .f16, .f32, .f64};
}

ptx_instruction! {
    #![name(setp_half)]

    setp.CmpOp{.ftz}.f16           p, a, b;
    setp.CmpOp.BoolOp{.ftz}.f16    p, a, b, {!}c;

    setp.CmpOp{.ftz}.f16x2         p|q, a, b;
    setp.CmpOp.BoolOp{.ftz}.f16x2  p|q, a, b, {!}c;

    setp.CmpOp.bf16                p, a, b;
    setp.CmpOp.BoolOp.bf16         p, a, b, {!}c;

    setp.CmpOp.bf16x2              p|q, a, b;
    setp.CmpOp.BoolOp.bf16x2       p|q, a, b, {!}c;

    .CmpOp  = { eq, ne, lt, le, gt, ge,
                equ, neu, ltu, leu, gtu, geu, num, nan };
    .BoolOp = { and, or, xor };
}
