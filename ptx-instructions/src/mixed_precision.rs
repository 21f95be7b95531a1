//! Mixed precision floating point.

ptx_annotations! { mixed_sum {
    #![needs(.f32 => ptx 8.6 & sm_100; .f32x2 => ptx 9.4 & sm_107f)]
    #![operands(a: .atype | .atype2 | .atype3; c: .cdtype | .ctype2)]
    #![effects()]
    #![use(surplus_sizeless_type)]
} }

ptx_instruction! {
    add{.rnd}{.sat}.cdtype.atype  d, a, c;

    add{.rnd}.dtype2.atype2.ctype2   d, a, c;
    add.rz.ftz.dtype3.atype3.ctype2  d, a, c;
    add.rz.dtype4.atype3.ctype2      d, a, c;

    .atype = { .f16, .bf16 };
    .cdtype = { .f32 };
    .atype2 = { .f16x2, .bf16x2 };
    .dtype2 = .ctype2 = .atype3 = { .f32x2 };
    .dtype3 = { .f16x2 };
    .dtype4 = { .bf16x2 };
    .rnd   = { .rn, .rz, .rm, .rp };

    #![name(add_mixed)]
    #![structs(AddF32, AddF32x2, AddF16x2, AddBf16x2)]
    #![enums(
        Fp16Type = .atype, F32Type = .cdtype, Fp16x2Type = .atype2, F32x2Type = .dtype2, F16x2Type = .dtype3,
        Bf16x2Type = .dtype4
    )]
    #![use(mixed_sum)]

    #[undocumented("`.rz` may be left out.")]
    #[name(AddUnrounded)]
    #[needs(.ftz <=> .f16x2)]
    add{.ftz}.dtype.atype3.ctype2 d, a, c;
    #[undocumented("These are the results of the form without `.rz`.")]
    .dtype = { .f16x2, .bf16x2 };
}

ptx_instruction! {
    sub{.rnd}{.sat}.cdtype.atype  d, a, c;
    sub{.rnd}.dtype2.atype2.ctype2   d, a, c;
    sub.rz.ftz.dtype3.atype3.ctype2  d, a, c;
    sub.rz.dtype4.atype3.ctype2      d, a, c;

    .atype = { .f16, .bf16 };
    .rnd   = { .rn, .rz, .rm, .rp };
    .cdtype = { .f32 };
    .atype2 = { .f16x2, .bf16x2 };
    .dtype2 = .ctype2 = .atype3 = { .f32x2 };
    .dtype3 = { .f16x2 };
    .dtype4 = { .bf16x2 };

    #![name(sub_mixed)]
    #![structs(SubF32, SubF32x2, SubF16x2, SubBf16x2)]
    #![enums(
        Fp16Type = .atype, F32Type = .cdtype, Fp16x2Type = .atype2, F32x2Type = .dtype2, F16x2Type = .dtype3,
        Bf16x2Type = .dtype4
    )]
    #![use(mixed_sum)]

    #[undocumented("`.rz` may be left out.")]
    #[name(SubUnrounded)]
    #[needs(.ftz <=> .f16x2)]
    sub{.ftz}.dtype.atype3.ctype2 d, a, c;
    #[undocumented("These are the results of the form without `.rz`.")]
    .dtype = { .f16x2, .bf16x2 };
}

ptx_instruction! {
    fma{.rnd}{.sat}.cdtype.abtype  d, a, b, c;
    fma{.rnd}.dtype.atype.btype.ctype d, a, b, c;

    .abtype = { .f16, .bf16 };
    .cdtype = { .f32 };
    .atype  = { .f16x2, .bf16x2 };
    .btype  = .ctype = .dtype = { .f32x2 };
    .rnd    = { .rn, .rz, .rm, .rp };

    #![name(fma_mixed)]
    #![structs(FmaF32, FmaF32x2)]
    #![enums(Fp16Type = .abtype, F32Type = .cdtype, Fp16x2Type = .atype, F32x2Type = .btype)]
    #![needs(.rnd; .f32 => ptx 8.6 & sm_100; .f32x2 => ptx 9.4 & sm_107f)]
    #![operands(a, b: .abtype if .abtype)]
    #![effects()]
    #![erratum("The rounding is not optional.")]
    #![use(surplus_sizeless_type)]
}

ptx_instruction! {
    mul.ftz.rz.dtype1.atype1.ctype1 d, a, c;
    mul.rz.dtype2.atype1.ctype1 d, a, c;
    mul.dtype3.atype2.ctype2 d, a, c;
    mul.dtype4.atype3.ctype3 d, a, c;

    .dtype1 = { .f16x2 }
    .dtype2 = { .bf16x2 }
    .atype1 = .ctype1 = { .f32x2 }
    .dtype3 = .atype2 = { .bf16x2 }
    .ctype2 = { .f16x2 }
    .dtype4 = .atype3 = { .f16x2 }
    .ctype3 = { .bf16x2 }

    #![name(mul_mixed)]
    #![structs(MulF16x2, MulBf16x2, MulBf16x2ByF16x2, MulF16x2ByBf16x2)]
    #![enums(F16x2Type = .dtype1, Bf16x2Type = .dtype2, F32x2Type = .atype1)]
    #![needs(ptx 9.4 & sm_107f)]
    #![operands(a: .atype1 | .atype2 | .atype3; c: .ctype1 | .ctype2 | .ctype3)]
    #![effects()]
    #![use(surplus_sizeless_type)]
}
