//! Surface.

ptx_instruction! {
    suld.b.geom{.cop}.vec.dtype.clamp  d, [a, b];  // unformatted

    .geom  = { .1d, .2d, .3d, .a1d, .a2d };
    .cop   = { .ca, .cg, .cs, .cv };               // cache operation
    .vec   = { none, .v2, .v4 };
    .dtype = { .b8 , .b16, .b32, .b64 };
    .clamp = { .trap, .clamp, .zero };

    #![name(suld)]
    #![structs(Suld)]
    #![rename(a = surface, b = coords)]
    #![attached(.b)]
    #![needs(
        ptx 1.5;
        .cop => ptx 2.0 & sm_20;
        .clamp(.clamp | .zero) => ptx 2.0;
        .3d | .a1d | .a2d => ptx 3.0 & sm_20;
        .v4 => !.b64
    )]
    #![operands(a: handle .surfref; b: .s32 [4]; b: [2] if .2d | .a1d; b: [1] if .1d; d: relaxed)]
    #![effects(loads; traps if .trap)]
    #![quirks(b: [4 | 0]; b: [2 | 4 | 0] if .2d | .a1d; b: [1 | 2 | 4 | 0] if .1d; d: packed [0 | 1 | 2 | 4] if !.vec)]
}

ptx_instruction! {
    sust.b.{1d,2d,3d}{.cop}.vec.ctype.clamp  [a, b], c;  // unformatted
    sust.p.{1d,2d,3d}.vec.b32.clamp          [a, b], c;  // formatted

    sust.b.{a1d,a2d}{.cop}.vec.ctype.clamp   [a, b], c;  // unformatted

    .cop   = { .wb, .cg, .cs, .wt };                     // cache operation
    .vec   = { none, .v2, .v4 };
    .ctype = { .b8 , .b16, .b32, .b64 };
    .clamp = { .trap, .clamp, .zero };

    #![name(sust)]
    #![structs(Sust, SustFormatted, SustArray)]
    #![rename(.variant = geom, a = surface, b = coords)]
    #![attached(.b, .p)]
    #![needs(
        ptx 1.5;
        .p | .cop => ptx 2.0 & sm_20;
        .clamp(.clamp | .zero) => ptx 2.0;
        .3d | .a1d | .a2d => ptx 3.0 & sm_20;
        .p & (.a1d | .a2d) => ptx 4.1 & sm_30;
        .v4 => !.b64
    )]
    #![operands(a: handle .surfref; b: .s32 [4]; b: [2] if .2d | .a1d; b: [1] if .1d; c: relaxed)]
    #![effects(stores; traps if .trap)]
    #![quirks(
        b: [4 | 0]; b: [2 | 4 | 0] if .2d | .a1d; b: [1 | 2 | 4 | 0] if .1d; c: packed [0 | 1 | 2 | 4] if !.vec;
        c: [.vec | 0] if .vec
    )]
    #![erratum("A formatted store also takes the array geometries and a cache operation.",
        .{1d,2d,3d} => .{1d,2d,3d,a1d,a2d}{.cop}) for SustFormatted]
}

ptx_instruction! {
    sured.b.op.geom.ctype.clamp  [a,b],c; // byte addressing
    sured.p.op.geom.ctype.clamp  [a,b],c; // sample addressing

    .op    = { .add, .min, .max, .and, .or };
    .geom  = { .1d, .2d, .3d };
    .ctype = { .u32, .u64, .s32, .b32, .s64 };  // for sured.b
    .ctype = { .b32, .b64 };                    // for sured.p
    .clamp = { .trap, .clamp, .zero };

    #![name(sured)]
    #![structs(Sured, SuredSample)]
    #![enums(ByteType = .ctype, SampleType = SuredSample.ctype)]
    #![rename(a = surface, b = coords)]
    #![attached(.b, .p)]
    #![needs(
        ptx 2.0 & sm_20;
        .3d => ptx 3.0;
        .and | .or => .b32;
        .b & .b32 => .and | .or;
        .s64 | .b64 => .min | .max;
        (.min | .max) & (.u64 | .s64 | .b64) => ptx 8.1 & sm_50
    )]
    #![operands(a: handle .surfref; b: .s32 [4]; b: [2] if .2d; b: [1] if .1d; c: relaxed)]
    #![effects(loads stores ordered; traps if .trap)]
    #![quirks(b: [4 | 0]; b: [2 | 4 | 0] if .2d; b: [1 | 2 | 4 | 0] if .1d)]
}

ptx_instruction! {
    suq.query.b32   d, [a];

    .query = { .width, .height, .depth,
               .channel_data_type, .channel_order,
               .array_size, .memory_layout };

    #![name(suq)]
    #![structs(Suq)]
    #![rename(a = surface)]
    #![needs(ptx 1.5; .channel_data_type | .channel_order => ptx 2.1)]
    #![needs(.array_size => ptx 4.1; .memory_layout => ptx 4.2)]
    #![operands(a: handle .surfref)]
    #![effects(loads)]
}
