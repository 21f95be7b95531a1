//! Mixed precision floating point.

ptx_instruction! {
    #![name(add_mixed)]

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
}

ptx_instruction! {
    #![name(sub_mixed)]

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
}

ptx_instruction! {
    #![name(fma_mixed)]

    fma{.rnd}{.sat}.cdtype.abtype  d, a, b, c;
    fma{.rnd}.dtype.atype.btype.ctype d, a, b, c;

    .abtype = { .f16, .bf16 };
    .cdtype = { .f32 };
    .atype  = { .f16x2, .bf16x2 };
    .btype  = .ctype = .dtype = { .f32x2 };
    .rnd    = { .rn, .rz, .rm, .rp };
}

ptx_instruction! {
    #![name(mul_mixed)]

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
}
