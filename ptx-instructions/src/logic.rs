//! Logic and shift.

ptx_instruction! {
    and.type d, a, b;

    .type = { .pred, .b16, .b32, .b64 };

    #![name(and)]
    #![operands()]
    #![effects()]
}

ptx_instruction! {
    or.type d, a, b;

    .type = { .pred, .b16, .b32, .b64 };

    #![name(or)]
    #![operands()]
    #![effects()]
}

ptx_instruction! {
    xor.type d, a, b;

    .type = { .pred, .b16, .b32, .b64 };

    #![name(xor)]
    #![operands()]
    #![effects()]
}

ptx_instruction! {
    not.type d, a;

    .type = { .pred, .b16, .b32, .b64 };

    #![name(not)]
    #![operands()]
    #![effects()]
}

ptx_instruction! {
    cnot.type d, a;

    .type = { .b16, .b32, .b64 };

    #![name(cnot)]
    #![operands()]
    #![effects()]
}

ptx_instruction! {
    lop3.b32 d, a, b, c, immLut;
    lop3.BoolOp.b32 d|p, a, b, c, immLut, q;

    .BoolOp   = { .or , .and };

    #![name(lop3)]
    #![structs(Lop3, Lop3BoolOp)]
    #![boxed]
    #![needs(ptx 4.3 & sm_50; .BoolOp => ptx 8.2 & sm_70)]
    #![operands(d: sink; p: !sink; immLut: .u32 constant; q: .pred)]
    #![effects()]
}

ptx_instruction! {
    shf.l.mode.b32  d, a, b, c;  // left shift
    shf.r.mode.b32  d, a, b, c;  // right shift

    .mode = { .clamp, .wrap };

    #![name(shf)]
    #![structs(ShfLeft, ShfRight)]
    #![attached(.l, .r)]
    #![needs(ptx 3.1 & sm_32)]
    #![operands(c: .u32)]
    #![effects()]
}

ptx_instruction! {
    shl.type d, a, b;

    .type = { .b16, .b32, .b64 };

    #![name(shl)]
    #![operands(b: .u32)]
    #![effects()]
}

ptx_instruction! {
    shr.type d, a, b;

    .type = { .b16, .b32, .b64,
              .u16, .u32, .u64,
              .s16, .s32, .s64 };

    #![name(shr)]
    #![operands(b: .u32)]
    #![effects()]
}
