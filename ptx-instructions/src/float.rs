//! Floating point.

ptx_instruction! {
    testp.op.type  p, a;  // result is .pred

    .op   = { .finite, .infinite,
              .number, .notanumber,
              .normal, .subnormal };
    .type = { .f32, .f64 };

    #![name(testp)]
    #![needs(ptx 2.0 & sm_20)]
    #![operands(p: .pred)]
    #![effects()]

    #[undocumented("ptxas does not insist on a property to test.")]
    #[name(TestpNoProperty)]
    testp.type p, a;
}

ptx_instruction! {
    copysign.type  d, a, b;

    .type = { .f32, .f64 };

    #![name(copysign)]
    #![needs(ptx 2.0 & sm_20)]
    #![operands()]
    #![effects()]
}

ptx_annotations! { float_arithmetic {
    #![needs(.ftz => ptx 1.4; .f32x2 => ptx 8.6 & sm_100; .f32 & (.rm | .rp) => sm_20; .f64 & (.rm | .rp) => sm_13)]
    #![operands()]
    #![effects()]
    #![use(surplus_sizeless_type)]
} }

ptx_instruction! {
    add{.rnd}{.ftz}{.sat}.f32  d, a, b;
    add{.rnd}{.ftz}.f32x2      d, a, b;
    add{.rnd}.f64              d, a, b;

    .rnd = { .rn, .rz, .rm, .rp };

    #![name(add_float)]
    #![use(float_arithmetic)]
}

ptx_instruction! {
    sub{.rnd}{.ftz}{.sat}.f32  d, a, b;
    sub{.rnd}{.ftz}.f32x2      d, a, b;
    sub{.rnd}.f64              d, a, b;

    .rnd = { .rn, .rz, .rm, .rp };

    #![name(sub_float)]
    #![use(float_arithmetic)]
}

ptx_instruction! {
    mul{.rnd}{.ftz}{.sat}.f32  d, a, b;
    mul{.rnd}{.ftz}.f32x2      d, a, b;
    mul{.rnd}.f64              d, a, b;

    .rnd = { .rn, .rz, .rm, .rp };

    #![name(mul_float)]
    #![use(float_arithmetic)]
}

ptx_instruction! {
    fma.rnd{.ftz}{.sat}.f32  d, a, b, c;
    fma.rnd{.ftz}.f32x2      d, a, b, c;
    fma.rnd.f64              d, a, b, c;

    .rnd = { .rn, .rz, .rm, .rp };

    #![name(fma_float)]
    #![needs(.f32 => ptx 2.0 & sm_20; .f32x2 => ptx 8.6 & sm_100; .f64 => ptx 1.4; .rm | .rp => sm_13)]
    #![operands()]
    #![effects()]
    #![use(surplus_sizeless_type)]
}

ptx_instruction! {
    mad{.ftz}{.sat}.f32      d, a, b, c;    // .target sm_1x
    mad.rnd{.ftz}{.sat}.f32  d, a, b, c;    // .target sm_20
    mad.rnd.f64              d, a, b, c;    // .target sm_13 and higher

    .rnd = { .rn, .rz, .rm, .rp };

    #![name(mad_float)]
    #![structs(MadF32Unrounded, MadF32, MadF64)]
    #![needs(.ftz => ptx 1.4; .rm | .rp => sm_13)]
    #![needs(ptx 3.2 & sm_20 => .rn | .rz | .rm | .rp) for MadF32Unrounded]
    #![needs(sm_20) for MadF32]
    #![operands()]
    #![effects()]

    #[legacy("Before PTX 1.4, `mad.f64` may leave out its rounding.")]
    #[name(MadF64Unrounded)]
    #[needs(ptx 1.4 => .rn | .rz | .rm | .rp)]
    mad.f64 d, a, b, c;
}

ptx_instruction! {
    div.approx{.ftz}.f32  d, a, b;  // fast, approximate divide
    div.full{.ftz}.f32    d, a, b;  // full-range approximate divide
    div.rnd{.ftz}.f32     d, a, b;  // IEEE 754 compliant rounding
    div.rnd.f64           d, a, b;  // IEEE 754 compliant rounding

    .rnd = { .rn, .rz, .rm, .rp };

    #![name(div_float)]
    #![attached(.full)]
    #![needs(.approx | .full => ptx 1.4; .rnd & .f32 | .rz | .rm | .rp => sm_20)]
    #![operands()]
    #![effects()]
    #![quirks(d, a, b: !sum !function !component if .rz | .rm | .rp)]

    #[legacy("Before PTX 1.4, `div` does not say how exact it is.")]
    #[name(DivLegacy)]
    #[needs(ptx 1.4 => .approx | .full | .rn | .rz | .rm | .rp)]
    div.type d, a, b;
    #[legacy("These are the types of the old form.")]
    .type = { .f32, .f64 };
}

ptx_instruction! {
    abs{.ftz}.f32  d, a;
    abs.f64        d, a;

    #![name(abs_float)]
    #![needs(.ftz => ptx 1.4)]
    #![operands()]
    #![effects()]
    #![use(surplus_sizeless_type)]
}

ptx_instruction! {
    neg{.ftz}.f32  d, a;
    neg.f64        d, a;

    #![name(neg_float)]
    #![needs(.ftz => ptx 1.4)]
    #![operands()]
    #![effects()]
    #![use(surplus_sizeless_type)]
}

ptx_annotations! { float_extremum {
    #![needs(.ftz => ptx 1.4; .NaN => ptx 7.0 & sm_80; .xorsign => ptx 7.2 & sm_86)]
    #![operands()]
    #![effects()]
    #![use(surplus_sizeless_type)]
} }

ptx_instruction! {
    min{.ftz}{.NaN}{.xorsign.abs}.f32  d, a, b;
    min{.ftz}{.NaN}{.abs}.f32          d, a, b, c;
    min.f64                            d, a, b;

    #![name(min_float)]
    #![structs(MinF32, MinF32ThreeInputs, MinF64)]
    #![use(float_extremum)]
    #![needs(ptx 8.8 & sm_100) for MinF32ThreeInputs]
}

ptx_instruction! {
    max{.ftz}{.NaN}{.xorsign.abs}.f32  d, a, b;
    max{.ftz}{.NaN}{.abs}.f32          d, a, b, c;
    max.f64                            d, a, b;

    #![name(max_float)]
    #![structs(MaxF32, MaxF32ThreeInputs, MaxF64)]
    #![use(float_extremum)]
    #![needs(ptx 8.8 & sm_100) for MaxF32ThreeInputs]
}

ptx_instruction! {
    rcp.approx{.ftz}.f32  d, a;  // fast, approximate reciprocal
    rcp.rnd{.ftz}.f32     d, a;  // IEEE 754 compliant rounding
    rcp.rnd.f64           d, a;  // IEEE 754 compliant rounding

    .rnd = { .rn, .rz, .rm, .rp };

    #![name(rcp)]
    #![needs(.approx | .rnd => ptx 1.4; .rnd & .f32 | .rz | .rm | .rp => sm_20)]
    #![operands()]
    #![effects()]
    #![quirks(a: !sum !function if .f64 & (.rz | .rm | .rp))]
    #![use(surplus_sizeless_type)]

    #[undocumented("ptxas also takes `.ftz` with a rounded `.f64`.")]
    rcp.rnd.ftz.f64 d, a;
    #[legacy("Before PTX 1.4, `rcp` does not say how exact it is.")]
    #[name(RcpLegacy)]
    #[needs(ptx 1.4 => .approx | .rn | .rz | .rm | .rp)]
    rcp.f32 d, a;
}

ptx_instruction! {
    rcp.approx.ftz.f64  d, a;

    #![name(rcp_approx_ftz_f64)]
    #![needs(ptx 2.1 & sm_20)]
    #![operands()]
    #![effects()]
    #![use(surplus_sizeless_type)]
}

ptx_instruction! {
    sqrt.approx{.ftz}.f32  d, a; // fast, approximate square root
    sqrt.rnd{.ftz}.f32     d, a; // IEEE 754 compliant rounding
    sqrt.rnd.f64           d, a; // IEEE 754 compliant rounding

    .rnd = { .rn, .rz, .rm, .rp };

    #![name(sqrt)]
    #![needs(.approx => ptx 1.4; .rnd & .f32 | .rz | .rm | .rp => sm_20)]
    #![operands()]
    #![effects()]
    #![quirks(a: !sum !function if .f64 & !.rn)]
    #![use(surplus_sizeless_type)]

    #[legacy("Before PTX 1.4, `sqrt` does not say how exact it is.")]
    #[name(SqrtLegacy)]
    #[needs(ptx 1.4 => .approx | .rn | .rz | .rm | .rp)]
    sqrt.type d, a;
    #[legacy("These are the types of the old form.")]
    .type = { .f32, .f64 };
}

ptx_instruction! {
    rsqrt.approx{.ftz}.f32  d, a;
    rsqrt.approx.f64        d, a;

    #![name(rsqrt)]
    #![needs(.approx => ptx 1.4)]
    #![operands()]
    #![effects()]
    #![quirks(a: !sum !function if .f64 & !.approx)]
    #![use(surplus_sizeless_type)]

    #[legacy("Before PTX 1.4, `rsqrt` does not say how exact it is.")]
    #[name(RsqrtLegacy)]
    #[needs(ptx 1.4 => .approx)]
    rsqrt.type d, a;
    #[legacy("These are the types of the old form.")]
    .type = { .f32, .f64 };
}

ptx_instruction! {
    rsqrt.approx.ftz.f64 d, a;

    #![name(rsqrt_approx_ftz_f64)]
    #![needs(ptx 4.0 & sm_20)]
    #![operands()]
    #![effects()]
    #![use(surplus_sizeless_type)]
}

ptx_annotations! { trigonometric {
    #![rename(.2pi = two_pi)]
    #![needs(.approx => ptx 1.4; .2pi => .ftz & ptx 9.5)]
    #![operands()]
    #![effects()]
    #![erratum("`.2pi` is only taken together with `.ftz`.")]
    #![use(surplus_sizeless_type)]
} }

ptx_instruction! {
    sin.approx{.2pi}{.ftz}.f32  d, a;

    #![name(sin)]
    #![structs(Sin)]
    #![use(trigonometric)]

    #[legacy("Before PTX 1.4, `sin` does not say how exact it is.")]
    #[name(SinLegacy)]
    #[needs(ptx 1.4 => .approx)]
    sin.f32 d, a;
}

ptx_instruction! {
    cos.approx{.2pi}{.ftz}.f32  d, a;

    #![name(cos)]
    #![structs(Cos)]
    #![use(trigonometric)]

    #[legacy("Before PTX 1.4, `cos` does not say how exact it is.")]
    #[name(CosLegacy)]
    #[needs(ptx 1.4 => .approx)]
    cos.f32 d, a;
}

ptx_instruction! {
    lg2.approx{.ftz}.f32  d, a;

    #![name(lg2)]
    #![structs(Lg2)]
    #![needs(.approx => ptx 1.4)]
    #![operands()]
    #![effects()]
    #![use(surplus_sizeless_type)]

    #[legacy("Before PTX 1.4, `lg2` does not say how exact it is.")]
    #[name(Lg2Legacy)]
    #[needs(ptx 1.4 => .approx)]
    lg2.f32 d, a;
}

ptx_instruction! {
    ex2.approx{.ftz}.f32  d, a;

    #![name(ex2_float)]
    #![structs(Ex2)]
    #![needs(.approx => ptx 1.4)]
    #![operands()]
    #![effects()]
    #![use(surplus_sizeless_type)]

    #[legacy("Before PTX 1.4, `ex2` does not say how exact it is.")]
    #[name(Ex2Legacy)]
    #[needs(ptx 1.4 => .approx)]
    ex2.f32 d, a;
}

ptx_instruction! {
    tanh.approx.f32 d, a;

    #![name(tanh_float)]
    #![structs(Tanh)]
    #![needs(ptx 7.0 & sm_75)]
    #![operands()]
    #![effects()]
    #![use(surplus_sizeless_type)]
}
