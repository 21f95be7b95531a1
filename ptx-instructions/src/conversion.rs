//! Data conversion.

ptx_instruction! {
    #![name(cvt)]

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
}

ptx_instruction! {
    #![name(cvt_pack)]
    #![opcode(cvt.pack)]

    cvt.pack.sat.convertType.abType  d, a, b;
        .convertType  = { .u16, .s16 }
        .abType       = { .s32 }

    cvt.pack.sat.convertType.abType.cType  d, a, b, c;
        .convertType  = { .u2, .s2, .u4, .s4, .u8, .s8 }
        .abType       = { .s32 }
        .cType        = { .b32 }
}

ptx_instruction! {
    #![name(spcompress)]

    spcompress.elemsize.idxsize.spfactor.num mdata, cdata, data, spdesc;

    .elemsize = { .b8, .b16 }
    .idxsize  = { .b2, .b4 }
    .spfactor = { .sp::2:4 }
    .num      = { .x1, .x2, .x4, .x8, .x16, .x32, .x64 }
}

ptx_instruction! {
    #![name(spdecompress)]

    spdecompress.elemsize.idxsize.spfactor.num data, mdata, cdata;

    .elemsize  = { .b8, .b16 }
    .idxsize   = { .b2, .b4 }
    .spfactor  = { .sp::1:2, .sp::1:4, .sp::1:8, .sp::1:16,
                   .sp::2:4, .sp::2:8, .sp::2:16,
                   .sp::4:8, .sp::4:16 }
    .num       = { .x1, .x2, .x4, .x8, .x16, .x32, .x64 }
}
