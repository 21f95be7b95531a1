//! Half precision floating point.

ptx_instruction! {
    #![name(add_half)]

    add{.rnd}{.ftz}{.sat}.f16   d, a, b;
    add{.rnd}{.ftz}{.sat}.f16x2 d, a, b;

    add{.rnd}.bf16   d, a, b;
    add{.rnd}.bf16x2 d, a, b;

    .rnd = { .rn };
}

ptx_instruction! {
    #![name(sub_half)]

    sub{.rnd}{.ftz}{.sat}.f16   d, a, b;
    sub{.rnd}{.ftz}{.sat}.f16x2 d, a, b;

    sub{.rnd}.bf16   d, a, b;
    sub{.rnd}.bf16x2 d, a, b;

    .rnd = { .rn };
}

ptx_instruction! {
    #![name(mul_half)]

    mul{.rnd}{.ftz}{.sat}.f16   d, a, b;
    mul{.rnd}{.ftz}{.sat}.f16x2 d, a, b;

    mul{.rnd}.bf16   d, a, b;
    mul{.rnd}.bf16x2 d, a, b;

    .rnd = { .rn };
}

ptx_instruction! {
    #![name(fma_half)]

    fma.rnd{.ftz}{.sat}.f16     d, a, b, c;
    fma.rnd{.ftz}{.sat}.f16x2   d, a, b, c;
    fma.rnd{.ftz}.relu.f16      d, a, b, c;
    fma.rnd{.ftz}.relu.f16x2    d, a, b, c;
    fma.rnd{.relu}.bf16         d, a, b, c;
    fma.rnd{.relu}.bf16x2       d, a, b, c;
    #[erratum("The dot of `.relu` is outside its braces.", fma.rnd.oob{.relu}.type d, a, b, c)]
    fma.rnd.oob.{relu}.type     d, a, b, c;

    .rnd = { .rn };
    #[erratum("The block does not define `.type`.")]
    .type = { .f16, .f16x2, .bf16, .bf16x2 };
}

ptx_instruction! {
    #![name(neg_half)]

    neg{.ftz}.f16    d, a;
    neg{.ftz}.f16x2  d, a;
    neg.bf16         d, a;
    neg.bf16x2       d, a;
}

ptx_instruction! {
    #![name(abs_half)]

    abs{.ftz}.f16    d, a;
    abs{.ftz}.f16x2  d, a;
    abs.bf16         d, a;
    abs.bf16x2       d, a;
}

ptx_instruction! {
    #![name(min_half)]

    min{.ftz}{.NaN}{.xorsign.abs}.f16      d, a, b;
    min{.ftz}{.NaN}{.xorsign.abs}.f16x2    d, a, b;
    min{.NaN}{.xorsign.abs}.bf16           d, a, b;
    min{.NaN}{.xorsign.abs}.bf16x2         d, a, b;
}

ptx_instruction! {
    #![name(max_half)]

    max{.ftz}{.NaN}{.xorsign.abs}.f16      d, a, b;
    max{.ftz}{.NaN}{.xorsign.abs}.f16x2    d, a, b;
    max{.NaN}{.xorsign.abs}.bf16           d, a, b;
    max{.NaN}{.xorsign.abs}.bf16x2         d, a, b;
}

ptx_instruction! {
    #![name(tanh_half)]

    tanh.approx.type d, a;

    .type = {.f16, .f16x2, .bf16, .bf16x2}
}

ptx_instruction! {
    #![name(ex2_half)]

    ex2.approx.atype     d, a;
    ex2.approx.ftz.btype d, a;

    .atype = { .f16,  .f16x2}
    .btype = { .bf16, .bf16x2}
}
