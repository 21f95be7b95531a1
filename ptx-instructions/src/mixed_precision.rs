//! Mixed precision floating point.

ptx_instruction! {
    #![name(add_mixed)]
    #![needs(.f32 => ptx 8.6 & sm_100; .f32x2 => ptx 9.4 & sm_107f)]
    #![operands(a: .atype | .atype2 | .atype3; c: .cdtype | .ctype2)]

    #[name(AddF32)]
    add{.rnd}{.sat}.cdtype.atype  d, a, c;

    #[name(AddF32x2)]
    add{.rnd}.dtype2.atype2.ctype2   d, a, c;
    #[name(AddF16x2)]
    add.rz.ftz.dtype3.atype3.ctype2  d, a, c;
    #[name(AddBf16x2)]
    add.rz.dtype4.atype3.ctype2      d, a, c;
    #[undocumented("`.rz` may be left out.")]
    #[name(AddUnrounded)]
    #[needs(.ftz <=> .f16x2)]
    add{.ftz}.dtype.atype3.ctype2 d, a, c;

    #[name(Fp16Type)]
    .atype = { .f16, .bf16 };
    #[name(F32Type)]
    .cdtype = { .f32 };
    #[name(Fp16x2Type)]
    .atype2 = { .f16x2, .bf16x2 };
    #[name(F32x2Type)]
    .dtype2 = .ctype2 = .atype3 = { .f32x2 };
    #[name(F16x2Type)]
    .dtype3 = { .f16x2 };
    #[name(Bf16x2Type)]
    .dtype4 = { .bf16x2 };
    .rnd   = { .rn, .rz, .rm, .rp };
    #[undocumented("These are the results of the form without `.rz`.")]
    .dtype = { .f16x2, .bf16x2 };
}

ptx_instruction! {
    #![name(sub_mixed)]
    #![needs(.f32 => ptx 8.6 & sm_100; .f32x2 => ptx 9.4 & sm_107f)]
    #![operands(a: .atype | .atype2 | .atype3; c: .cdtype | .ctype2)]

    #[name(SubF32)]
    sub{.rnd}{.sat}.cdtype.atype  d, a, c;
    #[name(SubF32x2)]
    sub{.rnd}.dtype2.atype2.ctype2   d, a, c;
    #[name(SubF16x2)]
    sub.rz.ftz.dtype3.atype3.ctype2  d, a, c;
    #[name(SubBf16x2)]
    sub.rz.dtype4.atype3.ctype2      d, a, c;
    #[undocumented("`.rz` may be left out.")]
    #[name(SubUnrounded)]
    #[needs(.ftz <=> .f16x2)]
    sub{.ftz}.dtype.atype3.ctype2 d, a, c;

    #[name(Fp16Type)]
    .atype = { .f16, .bf16 };
    .rnd   = { .rn, .rz, .rm, .rp };
    #[name(F32Type)]
    .cdtype = { .f32 };
    #[name(Fp16x2Type)]
    .atype2 = { .f16x2, .bf16x2 };
    #[name(F32x2Type)]
    .dtype2 = .ctype2 = .atype3 = { .f32x2 };
    #[name(F16x2Type)]
    .dtype3 = { .f16x2 };
    #[name(Bf16x2Type)]
    .dtype4 = { .bf16x2 };
    #[undocumented("These are the results of the form without `.rz`.")]
    .dtype = { .f16x2, .bf16x2 };
}

ptx_instruction! {
    #![name(fma_mixed)]
    #![erratum("The rounding is not optional.")]
    #![needs(.rnd; .f32 => ptx 8.6 & sm_100; .f32x2 => ptx 9.4 & sm_107f)]
    #![operands(a, b: .abtype if .abtype)]

    #[name(FmaF32)]
    fma{.rnd}{.sat}.cdtype.abtype  d, a, b, c;
    #[name(FmaF32x2)]
    fma{.rnd}.dtype.atype.btype.ctype d, a, b, c;

    #[name(Fp16Type)]
    .abtype = { .f16, .bf16 };
    #[name(F32Type)]
    .cdtype = { .f32 };
    #[name(Fp16x2Type)]
    .atype  = { .f16x2, .bf16x2 };
    #[name(F32x2Type)]
    .btype  = .ctype = .dtype = { .f32x2 };
    .rnd    = { .rn, .rz, .rm, .rp };
}

ptx_instruction! {
    #![name(mul_mixed)]
    #![needs(ptx 9.4 & sm_107f)]
    #![operands(a: .atype1 | .atype2 | .atype3; c: .ctype1 | .ctype2 | .ctype3)]

    #[name(MulF16x2)]
    mul.ftz.rz.dtype1.atype1.ctype1 d, a, c;
    #[name(MulBf16x2)]
    mul.rz.dtype2.atype1.ctype1 d, a, c;
    #[name(MulBf16x2ByF16x2)]
    mul.dtype3.atype2.ctype2 d, a, c;
    #[name(MulF16x2ByBf16x2)]
    mul.dtype4.atype3.ctype3 d, a, c;

    #[name(F16x2Type)]
    .dtype1 = { .f16x2 }
    #[name(Bf16x2Type)]
    .dtype2 = { .bf16x2 }
    #[name(F32x2Type)]
    .atype1 = .ctype1 = { .f32x2 }
    .dtype3 = .atype2 = { .bf16x2 }
    .ctype2 = { .f16x2 }
    .dtype4 = .atype3 = { .f16x2 }
    .ctype3 = { .bf16x2 }
}
