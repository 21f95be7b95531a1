//! Floating point.

ptx_instruction! {
    #![name(testp)]

    testp.op.type  p, a;  // result is .pred

    .op   = { .finite, .infinite,
              .number, .notanumber,
              .normal, .subnormal };
    .type = { .f32, .f64 };
}

ptx_instruction! {
    #![name(copysign)]

    copysign.type  d, a, b;

    .type = { .f32, .f64 };
}

ptx_instruction! {
    #![name(add_float)]

    add{.rnd}{.ftz}{.sat}.f32  d, a, b;
    add{.rnd}{.ftz}.f32x2      d, a, b;
    add{.rnd}.f64              d, a, b;

    .rnd = { .rn, .rz, .rm, .rp };
}

ptx_instruction! {
    #![name(sub_float)]

    sub{.rnd}{.ftz}{.sat}.f32  d, a, b;
    sub{.rnd}{.ftz}.f32x2      d, a, b;
    sub{.rnd}.f64              d, a, b;

    .rnd = { .rn, .rz, .rm, .rp };
}

ptx_instruction! {
    #![name(mul_float)]

    mul{.rnd}{.ftz}{.sat}.f32  d, a, b;
    mul{.rnd}{.ftz}.f32x2      d, a, b;
    mul{.rnd}.f64              d, a, b;

    .rnd = { .rn, .rz, .rm, .rp };
}

ptx_instruction! {
    #![name(fma_float)]

    fma.rnd{.ftz}{.sat}.f32  d, a, b, c;
    fma.rnd{.ftz}.f32x2      d, a, b, c;
    fma.rnd.f64              d, a, b, c;

    .rnd = { .rn, .rz, .rm, .rp };
}

ptx_instruction! {
    #![name(mad_float)]

    mad{.ftz}{.sat}.f32      d, a, b, c;    // .target sm_1x
    mad.rnd{.ftz}{.sat}.f32  d, a, b, c;    // .target sm_20
    mad.rnd.f64              d, a, b, c;    // .target sm_13 and higher

    .rnd = { .rn, .rz, .rm, .rp };
}

ptx_instruction! {
    #![name(div_float)]
    #![attached(.full)]

    div.approx{.ftz}.f32  d, a, b;  // fast, approximate divide
    div.full{.ftz}.f32    d, a, b;  // full-range approximate divide
    div.rnd{.ftz}.f32     d, a, b;  // IEEE 754 compliant rounding
    div.rnd.f64           d, a, b;  // IEEE 754 compliant rounding

    .rnd = { .rn, .rz, .rm, .rp };
}

ptx_instruction! {
    #![name(abs_float)]

    abs{.ftz}.f32  d, a;
    abs.f64        d, a;
}

ptx_instruction! {
    #![name(neg_float)]

    neg{.ftz}.f32  d, a;
    neg.f64        d, a;
}

ptx_instruction! {
    #![name(min_float)]

    min{.ftz}{.NaN}{.xorsign.abs}.f32  d, a, b;
    min{.ftz}{.NaN}{.abs}.f32          d, a, b, c;
    min.f64                            d, a, b;
}

ptx_instruction! {
    #![name(max_float)]

    max{.ftz}{.NaN}{.xorsign.abs}.f32  d, a, b;
    max{.ftz}{.NaN}{.abs}.f32          d, a, b, c;
    max.f64                            d, a, b;
}

ptx_instruction! {
    #![name(rcp)]

    rcp.approx{.ftz}.f32  d, a;  // fast, approximate reciprocal
    rcp.rnd{.ftz}.f32     d, a;  // IEEE 754 compliant rounding
    rcp.rnd.f64           d, a;  // IEEE 754 compliant rounding

    .rnd = { .rn, .rz, .rm, .rp };
}

ptx_instruction! {
    #![name(rcp_approx_ftz_f64)]

    rcp.approx.ftz.f64  d, a;
}

ptx_instruction! {
    #![name(sqrt)]

    sqrt.approx{.ftz}.f32  d, a; // fast, approximate square root
    sqrt.rnd{.ftz}.f32     d, a; // IEEE 754 compliant rounding
    sqrt.rnd.f64           d, a; // IEEE 754 compliant rounding

    .rnd = { .rn, .rz, .rm, .rp };
}

ptx_instruction! {
    #![name(rsqrt)]

    rsqrt.approx{.ftz}.f32  d, a;
    rsqrt.approx.f64        d, a;
}

ptx_instruction! {
    #![name(rsqrt_approx_ftz_f64)]

    rsqrt.approx.ftz.f64 d, a;
}

ptx_instruction! {
    #![name(sin)]

    sin.approx{.2pi}{.ftz}.f32  d, a;
}

ptx_instruction! {
    #![name(cos)]

    cos.approx{.2pi}{.ftz}.f32  d, a;
}

ptx_instruction! {
    #![name(lg2)]

    lg2.approx{.ftz}.f32  d, a;
}

ptx_instruction! {
    #![name(ex2_float)]

    ex2.approx{.ftz}.f32  d, a;
}

ptx_instruction! {
    #![name(tanh_float)]

    tanh.approx.f32 d, a;
}
