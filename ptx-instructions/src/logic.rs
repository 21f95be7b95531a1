//! Logic and shift.

ptx_instruction! {
    #![name(and)]

    and.type d, a, b;

    .type = { .pred, .b16, .b32, .b64 };
}

ptx_instruction! {
    #![name(or)]

    or.type d, a, b;

    .type = { .pred, .b16, .b32, .b64 };
}

ptx_instruction! {
    #![name(xor)]

    xor.type d, a, b;

    .type = { .pred, .b16, .b32, .b64 };
}

ptx_instruction! {
    #![name(not)]

    not.type d, a;

    .type = { .pred, .b16, .b32, .b64 };
}

ptx_instruction! {
    #![name(cnot)]

    cnot.type d, a;

    .type = { .b16, .b32, .b64 };
}

ptx_instruction! {
    #![name(lop3)]

    lop3.b32 d, a, b, c, immLut;
    lop3.BoolOp.b32 d|p, a, b, c, immLut, q;

    .BoolOp   = { .or , .and };
}

ptx_instruction! {
    #![name(shf)]
    #![attached(.l, .r)]

    shf.l.mode.b32  d, a, b, c;  // left shift
    shf.r.mode.b32  d, a, b, c;  // right shift

    .mode = { .clamp, .wrap };
}

ptx_instruction! {
    #![name(shl)]

    shl.type d, a, b;

    .type = { .b16, .b32, .b64 };
}

ptx_instruction! {
    #![name(shr)]

    shr.type d, a, b;

    .type = { .b16, .b32, .b64,
              .u16, .u32, .u64,
              .s16, .s32, .s64 };
}
