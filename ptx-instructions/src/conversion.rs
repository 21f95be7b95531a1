//! Data conversion.

ptx_instruction! {
    cvt{.irnd}{.ftz}{.sat}.dtype.atype         d, a;  // integer rounding
    cvt{.frnd}{.ftz}{.sat}.dtype.atype         d, a;  // fp rounding

    cvt.frnd2{.relu}{.satfinite}{.pzo}.f16.f32       d, a;
    cvt.frnd2{.relu}{.satfinite}{.pzo}.f16x2.f32     d, a, b;
    cvt.rs{.relu}{.satfinite}.f16x2.f32              d, a, b, rbits;

    cvt.frnd2{.relu}{.satfinite}{.pzo}.bf16.f32      d, a;
    cvt.frnd2{.relu}{.satfinite}{.pzo}.bf16x2.f32    d, a, b;
    cvt.rs{.relu}{.satfinite}.bf16x2.f32             d, a, b, rbits;

    cvt.rna{.satfinite}.tf32.f32                     d, a;
    cvt.frnd2{.satfinite}{.relu}{.pzo}.tf32.f32      d, a;

    cvt.frnd2.satfinite{.relu}{.pzo}{.scaled::n1::ue8m0}.f8x2type.f32        d, a, b{, scale-factor};
    cvt.frnd2.satfinite{.relu}{.pzo}{.scaled::n1::ue8m0}.f8x2type.fp16x2type d, a{, scale-factor};
    cvt.rn{.relu}.f16x2.f8x2type                       d, a;
    cvt.rn{.relu}{.satfinite}{.scaled::n2::ue8m0}.bf16x2.f8x2type d, a{, scale-factor};
    cvt.rs{.relu}.satfinite.f8x4type.f32               d, {a, b, e, f}, rbits;

    cvt.frnd2.satfinite{.relu}{.pzo}{.scaled::n1::ue8m0}.f4x2type.f32        d, a, b{, scale-factor};
    cvt.frnd2.satfinite{.relu}{.pzo}{.scaled::n1::ue8m0}.f4x2type.fp16x2type d, a{, scale-factor};
    cvt.rn{.relu}.f16x2.f4x2type                         d, a;
    cvt.rn{.relu}{.satfinite}{.scaled::n2::ue8m0}.bf16x2.f4x2type d, a{, scale-factor};
    cvt.rs{.relu}.satfinite.f4x4type.f32                 d, {a, b, e, f}, rbits;

    cvt.frnd2.satfinite{.relu}{.pzo}{.scaled::n1::ue8m0}.f6x2type.f32        d, a, b{, scale-factor};
    cvt.frnd2.satfinite{.relu}{.pzo}{.scaled::n1::ue8m0}.f6x2type.fp16x2type d, a{, scale-factor};
    cvt.rn{.relu}.f16x2.f6x2type                         d, a;
    cvt.rn{.relu}{.satfinite}{.scaled::n2::ue8m0}.bf16x2.f6x2type d, a{, scale-factor};
    cvt.rs{.relu}.satfinite.f6x4type.f32                 d, {a, b, e, f}, rbits;

    cvt.frnd3{.satfinite}.ue8m0x2.f32          d, a, b;
    cvt.frnd3{.satfinite}.ue8m0x2.bf16x2       d, a;
    cvt.rn.bf16x2.ue8m0x2                      d, a;

    cvt.frnd2.satfinite{.relu}{.scaled::n2::ue8m0}.s2f6x2.f32     d, a, b{, scale-factor};
    cvt.frnd2.satfinite{.relu}{.scaled::n2::ue8m0}.s2f6x2.bf16x2  d, a{, scale-factor};
    cvt.rn{.satfinite}{.relu}{.scaled::n2::ue8m0}.bf16x2.s2f6x2   d, a{, scale-factor};

    cvt.frnd4{.satfinite}.ue5m3x2.f32                             d, a, b;
    cvt.frnd2{.satfinite}.scaled::n1::ue8m0.ue5m3x2.f32           d, a, b, scale-factor;

    cvt.frnd4{.satfinite}.ue5m3x2.fp16x2type                      d, a;
    cvt.frnd2{.satfinite}.scaled::n1::ue8m0.ue5m3x2.fp16x2type    d, a, scale-factor;

    cvt.rn.f16x2.ue5m3x2                                          d, a;
    cvt.rn{.satfinite}{.scaled::n2::ue8m0}.bf16x2.ue5m3x2         d, a{, scale-factor};

    .irnd   = { .rni, .rzi, .rmi, .rpi };
    .frnd   = { .rn,  .rz,  .rm,  .rp  };
    .frnd2  = { .rn,  .rz };
    .frnd3  = { .rz,  .rp };
    .frnd4  = { .rn,  .rz, .rp };
    .dtype = .atype = { .u8,   .u16, .u32, .u64,
                        .s8,   .s16, .s32, .s64,
                        .bf16, .f16, .f32, .f64 };
    .f8x2type = { .e4m3x2, .e5m2x2 };
    .f4x2type = { .e2m1x2 };
    .f6x2type = { .e2m3x2, .e3m2x2 };
    .f4x4type = { .e2m1x4 };
    .f8x4type = { .e4m3x4, .e5m2x4 };
    .f6x4type = { .e2m3x4, .e3m2x4 };
    .fp16x2type = { .f16x2, .bf16x2 };

    #![name(cvt)]
    #![structs(
        Cvt, CvtFloatRounding, CvtF16, CvtF16x2, CvtF16x2Stochastic, CvtBf16, CvtBf16x2, CvtBf16x2Stochastic,
        CvtTf32Rna, CvtTf32, CvtF8x2, CvtF8x2FromHalves, CvtF16x2FromF8x2, CvtBf16x2FromF8x2, CvtF8x4Stochastic,
        CvtF4x2, CvtF4x2FromHalves, CvtF16x2FromF4x2, CvtBf16x2FromF4x2, CvtF4x4Stochastic, CvtF6x2,
        CvtF6x2FromHalves, CvtF16x2FromF6x2, CvtBf16x2FromF6x2, CvtF6x4Stochastic, CvtUe8m0x2, CvtUe8m0x2FromBf16x2,
        CvtBf16x2FromUe8m0x2, CvtS2f6x2, CvtS2f6x2FromBf16x2, CvtBf16x2FromS2f6x2, CvtUe5m3x2, CvtUe5m3x2Scaled,
        CvtUe5m3x2FromHalves, CvtUe5m3x2FromHalvesScaled, CvtF16x2FromUe5m3x2, CvtBf16x2FromUe5m3x2
    )]
    #![enums(
        NarrowFrnd = .frnd2, Ue8m0Frnd = .frnd3, Ue5m3Frnd = .frnd4, F8x2Type = .f8x2type, F4x2Type = .f4x2type,
        F6x2Type = .f6x2type, F4x4Type = .f4x4type, F8x4Type = .f8x4type, F6x4Type = .f6x4type,
        Fp16x2Type = .fp16x2type
    )]
    #![rename(.f8x2type = dtype, .f6x2type = dtype, .f4x2type = dtype, .fp16type = dtype, .fp16x2type = atype)]
    #![rename(.f8x4type = dtype, .f6x4type = dtype, .f4x4type = dtype)]
    #![rename(.scaled::n1::ue8m0 = scaled, .scaled::n2::ue8m0 = scaled)]
    #![rename(.f8x2type = atype) for CvtF16x2FromF8x2, CvtBf16x2FromF8x2]
    #![rename(.f4x2type = atype) for CvtF16x2FromF4x2, CvtBf16x2FromF4x2]
    #![rename(.f6x2type = atype) for CvtF16x2FromF6x2, CvtBf16x2FromF6x2]
    #![needs(.ftz => .f32 & ptx 1.4; .ftz & (.dtype(.u64 | .s64 | .f64) | .atype(.u8 | .s8)) => ptx 1.5)]
    #![needs(.dtype(.u* | .s*) & .atype(.f* | .bf16) => .rni | .rzi | .rmi | .rpi)]
    #![needs(.dtype(.f* | .bf16) & (.atype(.u* | .s*) | bits(.dtype) < bits(.atype)) => .rn | .rz | .rm | .rp)]
    #![needs(.sat => !.bf16)]
    // An integer saturates only if its new type cannot hold every value of the old.
    #![needs((.dtype(.u*) & .atype(.u*) | .dtype(.s*) & .atype(.s*)) & bits(.dtype) >= bits(.atype) => !.sat)]
    #![needs(.dtype(.s*) & .atype(.u*) & bits(.dtype) > bits(.atype) => !.sat)]
    #![needs(.relu | .f16x2 | .bf16 | .bf16x2 | .tf32 => ptx 7.0 & sm_80)]
    #![needs(.atype(.bf16) => ptx 7.1; .bf16 & !.f32 | .atype(.bf16) & .ftz => ptx 7.8 & sm_90)]
    #![needs(.satfinite & (.f16 | .bf16 | .tf32 | (.f16x2 | .bf16x2) & .f32) => ptx 8.1)]
    #![needs(.f8x2type => ptx 7.8 & sm_90 | ptx 8.1 & sm_89)]
    #![needs(.f6x2type | .f4x2type | .ue8m0x2 => ptx 8.6 & (sm_100f | sm_110f | sm_120f))]
    #![needs(.rs => ptx 8.7 & (sm_100a | sm_103a | sm_107a))]
    #![needs(.s2f6x2 => ptx 9.1 & (sm_100a | sm_103a | sm_107a | sm_110a | sm_120a | sm_121a))]
    #![needs(.s2f6x2 & .rz => ptx 9.4 & sm_107a)]
    #![needs(.pzo | .scaled::n1::ue8m0 | .ue5m3x2 => ptx 9.4 & sm_107f)]
    #![needs(.rz & (.f8x2type | .f6x2type | .f4x2type) => ptx 9.4 & sm_107f)]
    #![needs(.atype(.u* | .s*) | .dtype(.f* | .bf16) & .dtype != .atype => !.irnd) for Cvt]
    #![needs(.dtype(.u* | .s*) | .dtype == .atype | .atype(.f*) & bits(.dtype) > bits(.atype) => !.frnd) for
        CvtFloatRounding]
    #![needs(.satfinite => sm_70) for CvtF16]
    #![needs(ptx 7.8 & sm_90; .satfinite => ptx 8.6 & sm_100) for CvtTf32]
    #![needs(.bf16x2 => ptx 9.1 & (sm_100f | sm_110f | sm_120f)) for CvtF8x2FromHalves]
    #![needs(ptx 9.2 & (sm_100f | sm_110f | sm_120f)) for CvtBf16x2FromF8x2]
    #![needs(ptx 9.1) for CvtF4x2FromHalves, CvtF6x2FromHalves]
    #![needs(ptx 9.2) for CvtBf16x2FromF4x2, CvtBf16x2FromF6x2]
    #![operands(a, b: .f32 if .f32; a: .fp16x2type if .fp16x2type; a: .atype if .atype)]
    #![operands(d, a, b: relaxed if !.bf16 & (.dtype | .f16 | .f16x2 & .f32); a: special if .dtype(.u* | .s*))]
    #![operands(rbits: .b32; scale-factor: .b8 with(.scaled::*); scale-factor: .b16 if .scaled::n2::ue8m0)]
    #![operands(a: .f8x2type) for CvtF16x2FromF8x2, CvtBf16x2FromF8x2]
    #![operands(a: .f4x2type) for CvtF16x2FromF4x2, CvtBf16x2FromF4x2]
    #![operands(a: .f6x2type) for CvtF16x2FromF6x2, CvtBf16x2FromF6x2]
    #![operands(a: .bf16x2) for CvtUe8m0x2FromBf16x2, CvtS2f6x2FromBf16x2]
    #![operands(a: .ue8m0x2) for CvtBf16x2FromUe8m0x2]
    #![operands(a: .s2f6x2) for CvtBf16x2FromS2f6x2]
    #![operands(a: .ue5m3x2) for CvtF16x2FromUe5m3x2, CvtBf16x2FromUe5m3x2]
    #![effects()]
    #![quirks(
        a: strict if .rs; rbits, scale-factor: only register !constant; d: .b16 if .s2f6x2 & .frnd2;
        a: .b32 | .pred register [0 | 1 | 2 | 4] if .fp16x2type(.bf16x2) & (.f4x2type | .scaled::* | b);
        a: !function if .rn & !.f32 & !.fp16x2type & !.dtype & !.frnd2
    )]
    #![use(surplus_sizeless_type)]

    #[undocumented("`.pzo` also goes with `.rm` and `.rp`, and for `.bf16` with `.ftz`.")]
    #[name(CvtPzo)]
    #[needs(.ftz => .bf16)]
    cvt.frnd{.ftz}.pzo.fp16type.f32 d, a;
    #[undocumented("ptxas takes one more operand here even without `.scaled::n1::ue8m0`.")]
    #[name(CvtUe5m3x2UnusedInput)]
    #[operands(b: .b8)]
    cvt.frnd4{.satfinite}.ue5m3x2.fp16x2type d, a, b;
    #[undocumented("These are the results of the form with `.pzo`.")]
    #[name(Fp16Type)]
    .fp16type = { .f16, .bf16 };
}

ptx_instruction! {
    cvt.pack.sat.convertType.abType  d, a, b;
        .convertType  = { .u16, .s16 }
        .abType       = { .s32 }

    cvt.pack.sat.convertType.abType.cType  d, a, b, c;
        .convertType  = { .u2, .s2, .u4, .s4, .u8, .s8 }
        .abType       = { .s32 }
        .cType        = { .b32 }

    #![name(cvt_pack)]
    #![opcode(cvt.pack)]
    #![structs(CvtPack, CvtPackMerge)]
    #![rename(.abType = abtype, .cType = ctype)]
    #![needs(ptx 6.5 & sm_72; .u2 | .s2 | .u4 | .s4 => sm_75)]
    #![operands(d: .u32; a, b: .abType; c: .cType; d, a, b, c: relaxed)]
    #![effects()]
    #![use(surplus_sizeless_type)]
}

ptx_instruction! {
    spcompress.elemsize.idxsize.spfactor.num mdata, cdata, data, spdesc;

    .elemsize = { .b8, .b16 }
    .idxsize  = { .b2, .b4 }
    .spfactor = { .sp::2:4 }
    .num      = { .x1, .x2, .x4, .x8, .x16, .x32, .x64 }

    #![name(spcompress)]
    #![needs(ptx 9.4 & sm_107a)]
    #![operands(mdata: .b32 [.num * .idxsize / .elemsize]; cdata: write .b32 [.num]; data: .b32 [2 * .num])]
    #![operands(spdesc: .b32 register)]
    #![effects()]
    #![quirks(cdata: !gaps; mdata, cdata, data: elementwise !special !variable)]
    #![use(surplus_sizeless_type)]
}

ptx_instruction! {
    spdecompress.elemsize.idxsize.spfactor.num data, mdata, cdata;

    .elemsize  = { .b8, .b16 }
    .idxsize   = { .b2, .b4 }
    .spfactor  = { .sp::1:2, .sp::1:4, .sp::1:8, .sp::1:16,
                   .sp::2:4, .sp::2:8, .sp::2:16,
                   .sp::4:8, .sp::4:16 }
    .num       = { .x1, .x2, .x4, .x8, .x16, .x32, .x64 }

    #![name(spdecompress)]
    #![needs(ptx 9.4 & sm_107a; .spfactor * .elemsize <= 32; .idxsize(.b2) => .spfactor.1 <= 4)]
    #![needs(.spfactor.1 * .elemsize * .num >= 32; .spfactor.1 * .elemsize * .num <= 4096)]
    #![operands(data: .b32 [.spfactor.1 * .elemsize * .num / 32])]
    #![operands(mdata: .b32 [.spfactor * .idxsize * .num / 32]; cdata: .b32 [.spfactor * .elemsize * .num / 32])]
    #![effects()]
    #![quirks(data: !gaps; mdata, cdata: register; data, mdata, cdata: elementwise !special !variable)]
    #![use(surplus_sizeless_type)]
}
