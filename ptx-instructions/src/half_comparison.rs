//! Half precision comparison.

ptx_instruction! {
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

    #![name(set_half)]
    #![structs(
        SetF16, SetF16BoolOp, SetBf16, SetBf16BoolOp, SetFromF16, SetFromF16BoolOp, SetFromBf16, SetFromBf16BoolOp,
        SetFromF16x2, SetFromF16x2BoolOp, SetFromBf16x2, SetFromBf16x2BoolOp
    )]
    #![enums(IntDtype = .dtype)]
    #![needs(ptx 4.2 & sm_53; .dtype(.u* | .s*) => ptx 6.5; .bf16 | .bf16x2 => ptx 7.8 & sm_90)]
    #![needs(.stype(.b16 | .b32 | .b64) => .eq | .ne; .lo | .ls | .hi | .hs => .stype(.u*))]
    #![needs(.equ | .neu | .ltu | .leu | .gtu | .geu | .num | .nan => !.stype(.b16 | .b32 | .b64 | .u* | .s*))]
    #![needs(.ftz & .stype => .stype(.f16 | .f32); .stype(.bf16) => !.f16)]
    #![operands(a, b: .f16 if .f16; a, b: .bf16 if .bf16; a, b: .f16x2 if .f16x2; a, b: .bf16x2 if .bf16x2)]
    #![operands(a, b: .stype if .stype)]
    #![effects()]
    #![quirks(c: register if .bf16*)]
    #![use(surplus_sizeless_type)]

    #[undocumented("ptxas takes the unsigned comparisons for unsigned sources.")]
    .CmpOp += { lo, ls, hi, hs };
    #[erratum("`set.bf16.bf16`, which the CUDA headers write, is missing.")]
    .stype += { .bf16 };
}

ptx_instruction! {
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

    #![name(setp_half)]
    #![structs(
        SetpF16, SetpF16BoolOp, SetpF16x2, SetpF16x2BoolOp, SetpBf16, SetpBf16BoolOp, SetpBf16x2, SetpBf16x2BoolOp
    )]
    #![boxed for SetpF16x2BoolOp, SetpBf16x2BoolOp]
    #![needs(ptx 4.2 & sm_53; .bf16 | .bf16x2 => ptx 7.8 & sm_90)]
    #![operands(p: .pred sink)]
    #![effects()]
    #![quirks(c: register if .bf16*)]
    #![use(surplus_sizeless_type)]

    #[undocumented("A comparison of pairs may leave out its second result.")]
    #[name(SetpLowHalf)]
    #[needs(.ftz => .f16x2)]
    #[operands(c: with(.BoolOp))]
    setp.CmpOp{.BoolOp}{.ftz}.type p, a, b{, {!}c};
    #[undocumented("These are the types of the form with one result.")]
    .type = { .f16x2, .bf16x2 };
}
