//! Half precision comparison.

ptx_instruction! {
    #![name(set_half)]
    #![needs(ptx 4.2 & sm_53; .dtype(.u* | .s*) => ptx 6.5; .bf16 | .bf16x2 => ptx 7.8 & sm_90)]
    #![needs(.stype(.b16 | .b32 | .b64) => .eq | .ne; .lo | .ls | .hi | .hs => .stype(.u*))]
    #![needs(.equ | .neu | .ltu | .leu | .gtu | .geu | .num | .nan => !.stype(.b16 | .b32 | .b64 | .u* | .s*))]
    #![needs(.ftz & .stype => .stype(.f16 | .f32); .stype(.bf16) => !.f16)]
    #![operands(a, b: .f16 if .f16; a, b: .bf16 if .bf16; a, b: .f16x2 if .f16x2; a, b: .bf16x2 if .bf16x2)]
    #![operands(a, b: .stype if .stype; c: register if .bf16*)]

    #[name(SetF16)]
    set.CmpOp{.ftz}.f16.stype            d, a, b;
    #[name(SetF16BoolOp)]
    set.CmpOp.BoolOp{.ftz}.f16.stype     d, a, b, {!}c;

    #[name(SetBf16)]
    set.CmpOp.bf16.stype                 d, a, b;
    #[name(SetBf16BoolOp)]
    set.CmpOp.BoolOp.bf16.stype          d, a, b, {!}c;

    #[name(SetFromF16)]
    set.CmpOp{.ftz}.dtype.f16            d, a, b;
    #[name(SetFromF16BoolOp)]
    set.CmpOp.BoolOp{.ftz}.dtype.f16     d, a, b, {!}c;
    #[name(IntDtype)]
    .dtype  = { .u16, .s16, .u32, .s32}

    #[name(SetFromBf16)]
    set.CmpOp.dtype.bf16                 d, a, b;
    #[name(SetFromBf16BoolOp)]
    set.CmpOp.BoolOp.dtype.bf16          d, a, b, {!}c;
    .dtype  = { .u16, .s16, .u32, .s32}

    #[name(SetFromF16x2)]
    set.CmpOp{.ftz}.dtype.f16x2          d, a, b;
    #[name(SetFromF16x2BoolOp)]
    set.CmpOp.BoolOp{.ftz}.dtype.f16x2   d, a, b, {!}c;
    .dtype  = { .f16x2, .u32, .s32}

    #[name(SetFromBf16x2)]
    set.CmpOp.dtype.bf16x2               d, a, b;
    #[name(SetFromBf16x2BoolOp)]
    set.CmpOp.BoolOp.dtype.bf16x2        d, a, b, {!}c;
    .dtype  = { .bf16x2, .u32, .s32}

    .CmpOp  = { eq, ne, lt, le, gt, ge,
                equ, neu, ltu, leu, gtu, geu, num, nan };
    .BoolOp = { and, or, xor };
    .stype  = { .b16, .b32, .b64,
                .u16, .u32, .u64,
                .s16, .s32, .s64,
                .f16, .f32, .f64};
    #[undocumented("ptxas takes the unsigned comparisons for unsigned sources.")]
    .CmpOp += { lo, ls, hi, hs };
    #[erratum("`set.bf16.bf16`, which the CUDA headers write, is missing.")]
    .stype += { .bf16 };
}

ptx_instruction! {
    #![name(setp_half)]
    #![needs(ptx 4.2 & sm_53; .bf16 | .bf16x2 => ptx 7.8 & sm_90)]
    #![operands(p: .pred sink; c: register if .bf16*)]

    #[name(SetpF16)]
    setp.CmpOp{.ftz}.f16           p, a, b;
    #[name(SetpF16BoolOp)]
    setp.CmpOp.BoolOp{.ftz}.f16    p, a, b, {!}c;

    #[name(SetpF16x2)]
    setp.CmpOp{.ftz}.f16x2         p|q, a, b;
    #[name(SetpF16x2BoolOp)]
    setp.CmpOp.BoolOp{.ftz}.f16x2  p|q, a, b, {!}c;

    #[name(SetpBf16)]
    setp.CmpOp.bf16                p, a, b;
    #[name(SetpBf16BoolOp)]
    setp.CmpOp.BoolOp.bf16         p, a, b, {!}c;

    #[name(SetpBf16x2)]
    setp.CmpOp.bf16x2              p|q, a, b;
    #[name(SetpBf16x2BoolOp)]
    setp.CmpOp.BoolOp.bf16x2       p|q, a, b, {!}c;
    #[undocumented("A comparison of pairs may leave out its second result.")]
    #[name(SetpLowHalf)]
    #[needs(.ftz => .f16x2)]
    #[operands(c: with(.BoolOp))]
    setp.CmpOp{.BoolOp}{.ftz}.type p, a, b{, {!}c};

    .CmpOp  = { eq, ne, lt, le, gt, ge,
                equ, neu, ltu, leu, gtu, geu, num, nan };
    .BoolOp = { and, or, xor };
    #[undocumented("These are the types of the form with one result.")]
    .type = { .f16x2, .bf16x2 };
}
