//! Logic and shift.

ptx_instruction! {
    #![name(and)]
    #![operands()]

    and.type d, a, b;

    .type = { .pred, .b16, .b32, .b64 };
}

ptx_instruction! {
    #![name(or)]
    #![operands()]

    or.type d, a, b;

    .type = { .pred, .b16, .b32, .b64 };
}

ptx_instruction! {
    #![name(xor)]
    #![operands()]

    xor.type d, a, b;

    .type = { .pred, .b16, .b32, .b64 };
}

ptx_instruction! {
    #![name(not)]
    #![operands()]

    not.type d, a;

    .type = { .pred, .b16, .b32, .b64 };
}

ptx_instruction! {
    #![name(cnot)]
    #![operands()]

    cnot.type d, a;

    .type = { .b16, .b32, .b64 };
}

ptx_instruction! {
    #![name(lop3)]
    #![needs(ptx 4.3 & sm_50; .BoolOp => ptx 8.2 & sm_70)]
    #![operands(d: sink; p: !sink; immLut: .u32 constant; q: .pred)]

    #[name(Lop3)]
    lop3.b32 d, a, b, c, immLut;
    #[name(Lop3BoolOp)]
    lop3.BoolOp.b32 d|p, a, b, c, immLut, q;

    .BoolOp   = { .or , .and };
}

ptx_instruction! {
    #![name(shf)]
    #![attached(.l, .r)]
    #![needs(ptx 3.1 & sm_32)]
    #![operands(c: .u32)]

    #[name(ShfLeft)]
    shf.l.mode.b32  d, a, b, c;  // left shift
    #[name(ShfRight)]
    shf.r.mode.b32  d, a, b, c;  // right shift

    .mode = { .clamp, .wrap };
}

ptx_instruction! {
    #![name(shl)]
    #![operands(b: .u32)]

    shl.type d, a, b;

    .type = { .b16, .b32, .b64 };
}

ptx_instruction! {
    #![name(shr)]
    #![operands(b: .u32)]

    shr.type d, a, b;

    .type = { .b16, .b32, .b64,
              .u16, .u32, .u64,
              .s16, .s32, .s64 };
}
