//! Surface.

ptx_instruction! {
    #![name(suld)]
    #![attached(.b)]

    suld.b.geom{.cop}.vec.dtype.clamp  d, [a, b];  // unformatted

    .geom  = { .1d, .2d, .3d, .a1d, .a2d };
    .cop   = { .ca, .cg, .cs, .cv };               // cache operation
    .vec   = { none, .v2, .v4 };
    .dtype = { .b8 , .b16, .b32, .b64 };
    .clamp = { .trap, .clamp, .zero };
}

ptx_instruction! {
    #![name(sust)]
    #![attached(.b, .p)]

    sust.b.{1d,2d,3d}{.cop}.vec.ctype.clamp  [a, b], c;  // unformatted
    sust.p.{1d,2d,3d}.vec.b32.clamp          [a, b], c;  // formatted

    sust.b.{a1d,a2d}{.cop}.vec.ctype.clamp   [a, b], c;  // unformatted

    .cop   = { .wb, .cg, .cs, .wt };                     // cache operation
    .vec   = { none, .v2, .v4 };
    .ctype = { .b8 , .b16, .b32, .b64 };
    .clamp = { .trap, .clamp, .zero };
}

ptx_instruction! {
    #![name(sured)]
    #![attached(.b, .p)]

    sured.b.op.geom.ctype.clamp  [a,b],c; // byte addressing
    sured.p.op.geom.ctype.clamp  [a,b],c; // sample addressing

    .op    = { .add, .min, .max, .and, .or };
    .geom  = { .1d, .2d, .3d };
    .ctype = { .u32, .u64, .s32, .b32, .s64 };  // for sured.b
    .ctype = { .b32, .b64 };                    // for sured.p
    .clamp = { .trap, .clamp, .zero };
}

ptx_instruction! {
    #![name(suq)]

    suq.query.b32   d, [a];

    .query = { .width, .height, .depth,
               .channel_data_type, .channel_order,
               .array_size, .memory_layout };
}
