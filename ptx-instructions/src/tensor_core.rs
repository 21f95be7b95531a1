//! Tensorcore 5th generation.

ptx_instruction! {
    tcgen05.alloc{.exclusive}.cta_group.sync.aligned{.shared::cta}.b32  [dst], nCols;

    tcgen05.dealloc{.exclusive}.cta_group.sync.aligned.b32              taddr, nCols;

    tcgen05.relinquish_alloc_permit.cta_group.sync.aligned;

    .cta_group = { .cta_group::1, .cta_group::2 }

    #![name(tcgen05_alloc)]
    #![opcode(tcgen05.alloc, tcgen05.dealloc, tcgen05.relinquish_alloc_permit)]
    #![structs(Tcgen05Alloc, Tcgen05Dealloc, Tcgen05RelinquishAllocPermit)]
    #![needs(ptx 8.6 & (sm_100f | sm_110f); .exclusive => ptx 9.4)]
    #![operands(
        dst: .u32 | .u64;
        taddr: .u32 read;
        nCols: .u32 in 32 | 64 | 128 | 256 | 512;
        nCols: in 32..=4294967264 step 32 if .exclusive
    )]
    #![effects(collective stateful)]
}

ptx_instruction! {
    // Base load instruction:

    tcgen05.ld.sync.aligned.shape1.num{.pack}.b32    r, [taddr];

    tcgen05.ld.sync.aligned.shape2.num{.pack}.b32    r, [taddr], immHalfSplitoff;

    .shape1 = { .16x64b, .16x128b, .16x256b, .32x32b }
    .shape2 = { .16x32bx2 }
    .num    = { .x1, .x2, .x4, .x8, .x16, .x32, .x64, .x128 }
    .pack   = { .pack::16b }

    // Floating point type load along with reduction :

    tcgen05.ld.red.sync.aligned.shape3.num.redOp{.abs}{.NaN}.f32 r, redval, [taddr];

    tcgen05.ld.red.sync.aligned.shape4.num.redOp{.abs}{.NaN}.f32 r, redval, [taddr], immHalfSplitoff;

    // Integer type load along with reduction :

    tcgen05.ld.red.sync.aligned.shape3.num.redOp.type r, redval, [taddr];

    tcgen05.ld.red.sync.aligned.shape4.num.redOp.type r, redval, [taddr], immHalfSplitoff;

    .shape3 = { .32x32b   }
    .shape4 = { .16x32bx2 }
    .redOp  = { .min, .max }
    .type   = { .u32, .s32 }

    tcgen05.ld.spcompress.sync.aligned.shape.num.rowop.spfactor{.abs}.type.idxsize mdata, cdata, [taddr];

    tcgen05.ld.red.spcompress.sync.aligned.shape.num.rowop.spfactor{.abs}{.NaN}.type.idxsize mdata, cdata, redval, [taddr];

    .shape    = { .32x32b }
    .rowop    = { .min, .max }
    .type     = { .f32 }
    .idxsize  = { .b2 }
    .spfactor = { .sp::2:4 }
    .num      = { .x4, .x8, .x16, .x32, .x64, .x128 }

    #![name(tcgen05_ld)]
    #![opcode(tcgen05.ld, tcgen05.ld.red, tcgen05.ld.spcompress, tcgen05.ld.red.spcompress)]
    #![structs(
        Tcgen05Ld, Tcgen05LdSplit, Tcgen05LdRedF32, Tcgen05LdRedF32Split, Tcgen05LdRedInt, Tcgen05LdRedIntSplit,
        Tcgen05LdSpcompress, Tcgen05LdRedSpcompress
    )]
    #![enums(
        Shape = .shape1, SplitShape = .shape2, Num = .num, RedShape = .shape3, RedOp = .redOp, IntType = .type,
        F32Type = Tcgen05LdSpcompress.type, SpcompressNum = Tcgen05LdSpcompress.num
    )]
    #![rename(.rowop = red_op, immHalfSplitoff = half_split_offset)]
    #![boxed for Tcgen05LdRedF32Split, Tcgen05LdRedIntSplit, Tcgen05LdRedSpcompress]
    #![needs(
        ptx 8.6 & (sm_100f | sm_110f);
        .16x128b => !.x128;
        .16x256b => !.x64 & !.x128;
        .redOp => ptx 8.8 & (sm_103f | sm_110f);
        .spfactor => ptx 9.4 & sm_107a
    )]
    #![operands(
        r, mdata, cdata, redval: .b32 write;
        r: [.num];
        r: [.num * 2] if .16x128b;
        r: [.num * 4] if .16x256b;
        mdata: [.num / 32];
        cdata: [.num / 2];
        taddr: .u32 register space(.tmem) bytes(?);
        immHalfSplitoff: .u32 constant
    )]
    #![effects(collective)]
    #![quirks(
        taddr: !special !function; redval: [0 | 1] !constant; r, mdata, cdata, redval: elementwise !gaps;
        r, mdata, cdata: !special !variable
    )]
    #![ignored(.row, .col)]

    #[erratum("A reduction takes `.x2` and up.")]
    #[after(Tcgen05LdRedIntSplit)]
    #[name(RedNum)]
    .num = { .x2, .x4, .x8, .x16, .x32, .x64, .x128 }
}

ptx_instruction! {
    tcgen05.st.sync.aligned.shape1.num{.unpack}.b32    [taddr], r;

    tcgen05.st.sync.aligned.shape2.num{.unpack}.b32    [taddr], immHalfSplitoff, r;

    .shape1 = { .16x64b, .16x128b, .16x256b, .32x32b }
    .shape2 = { .16x32bx2 }
    .num    = { .x1, .x2, .x4, .x8, .x16, .x32, .x64, .x128 }
    .unpack = { .unpack::16b }

    #![name(tcgen05_st)]
    #![opcode(tcgen05.st)]
    #![structs(Tcgen05St, Tcgen05StSplit)]
    #![enums(Shape = .shape1, SplitShape = .shape2)]
    #![rename(immHalfSplitoff = half_split_offset)]
    #![needs(ptx 8.6 & (sm_100f | sm_110f); .16x128b => !.x128; .16x256b => !.x64 & !.x128)]
    #![operands(
        taddr: .u32 register space(.tmem) bytes(?);
        immHalfSplitoff: .u32 constant;
        r: register [.num];
        r: [.num * 2] if .16x128b;
        r: [.num * 4] if .16x256b
    )]
    #![effects(collective)]
    #![quirks(taddr: !special !function; r: elementwise !special !variable)]
    #![ignored(.row, .col)]
}

ptx_instruction! {
    tcgen05.wait_operation.sync.aligned;

    .wait_operation = { .wait::ld, .wait::st }

    #![name(tcgen05_wait)]
    #![structs(Tcgen05Wait)]
    #![rename(.wait_operation = operation)]
    #![attached(.wait::ld, .wait::st)]
    #![needs(ptx 8.6 & (sm_100f | sm_110f))]
    #![effects(ordered collective)]
}

ptx_instruction! {
    tcgen05.cp.cta_group.shape{.multicast}{.dst_fmt.src_fmt} [taddr], s-desc;

    .cta_group = { .cta_group::1, .cta_group::2 }
    .src_fmt   = { .b6x16_p32 , .b4x16_p64 }
    .dst_fmt   = { .b8x16 }
    .shape     = { .128x256b, .4x256b, .128x128b, .64x128b**, .32x128b*** }
    .multicast = { .warpx2::02_13** , .warpx2::01_23**, .warpx4*** }

    #![name(tcgen05_cp)]
    #![opcode(tcgen05.cp)]
    #![structs(Tcgen05Cp)]
    #![ordered(.dst_fmt, .src_fmt)]
    #![needs(ptx 8.6 & (sm_100f | sm_110f); .64x128b <=> .warpx2::*; .32x128b <=> .warpx4)]
    #![operands(taddr: .u32 register space(.tmem) bytes(?); s-desc: .u64)]
    #![effects(loads)]
    #![quirks(taddr: .u32 | .f16x2 !special)]
    #![ignored(.row, .col)]
}

ptx_instruction! {
    tcgen05.shift.cta_group.down  [taddr];

    .cta_group = { .cta_group::1, .cta_group::2 }

    #![name(tcgen05_shift)]
    #![opcode(tcgen05.shift)]
    #![structs(Tcgen05Shift)]
    #![needs(ptx 8.6 & (sm_100a | sm_103a | sm_107a | sm_110a))]
    #![operands(taddr: .u32 register space(.tmem) load store bytes(?))]
    #![effects()]
    #![quirks(taddr: .u32 | .f16x2 !special)]
}

ptx_annotations! { tensor_core_mma {
    #![rename(.collector_a_usage = collector_a, .collector_b_usage = collector_b, .scale_vectorsize = scale_vec_size)]
    #![needs(
        ptx 8.6 & (sm_100f | sm_110f); .kind::i8 => sm_100a | sm_110a; .kind::ti16 => ptx 9.4 & sm_107f;
        .collector_b_usage => ptx 9.4 & sm_107f; .kind::mxf4nvf4 => ptx 8.7 & .scale_vectorsize;
        .block16 | .block32 => ptx 8.8; .scale_vec::1X => .kind::mxf8f6f4; .scale_vec::2X => .kind::mxf4*;
        .scale_vec::4X | .block16 => .kind::mxf4nvf4; .ashift => !.collector::a::fill & !.collector::a::use;
        scale-input-d => !.kind::f8f6f4; scale-input-d & (.kind::f16 | .kind::tf32) => sm_100f
    )]
    #![operands(
        d-tmem: load store; a-tmem: load store if .ashift; idesc: .u32; disable-output-lane: .b32 [.cta_group * 4];
        enable-input-d: .pred unbraced; scale-input-d: .u32 constant;
        scale-input-d: in 0..=15 if .kind::f16 | .kind::tf32
    )]
    #![effects(loads stateful)]
    #![quirks(idesc: !sum; disable-output-lane: elementwise)]
} }

ptx_instruction! {
    // 1. Floating-point type without block scaling:

    tcgen05.mma.cta_group.kind   [d-tmem],  a-desc,  b-desc, idesc,
                                 { disable-output-lane }, enable-input-d {, scale-input-d};

    tcgen05.mma.cta_group.kind   [d-tmem], [a-tmem], b-desc, idesc,
                                 { disable-output-lane }, enable-input-d {, scale-input-d};

    .kind      = { .kind::f16, .kind::tf32, .kind::f8f6f4 }
    .cta_group = { .cta_group::1, .cta_group::2 }

    ----------------------------------------------------------------------------------

    // 2. Floating-point type with block scaling:

    tcgen05.mma.cta_group.kind.block_scale{.scale_vectorsize}
                                            [d-tmem],  a-desc,  b-desc, idesc,
                                            [scale-A-tmem], [scale-B-tmem], enable-input-d;

    tcgen05.mma.cta_group.kind.block_scale{.scale_vectorsize}
                                            [d-tmem], [a-tmem], b-desc, idesc,
                                            [scale-A-tmem], [scale-B-tmem], enable-input-d;

    .kind = { .kind::mxf8f6f4, .kind::mxf4, .kind::mxf4nvf4 }
    .cta_group      = { .cta_group::1,   .cta_group::2 }
    .scale_vectorsize = { .scale_vec::1X, .scale_vec::2X, .scale_vec::4X, .block16, .block32 }

    ----------------------------------------------------------------------------------

    // 3. Convolution MMA for floating-point type without block scaling:

    tcgen05.mma.cta_group.kind.collector_a_usage{.collector_b_usage}
                                               [d-tmem],  a-desc,  b-desc, idesc,
                                               { disable-output-lane }, enable-input-d {, scale-input-d};

    tcgen05.mma.cta_group.kind{.ashift}.collector_a_usage{.collector_b_usage}
                                               [d-tmem], [a-tmem], b-desc, idesc,
                                               { disable-output-lane }, enable-input-d {, scale-input-d};

    tcgen05.mma.cta_group.kind.ashift{.collector_a_usage}{.collector_b_usage}
                                               [d-tmem], [a-tmem], b-desc, idesc,
                                               { disable-output-lane }, enable-input-d {, scale-input-d};

    .kind      = { .kind::f16, .kind::tf32, .kind::f8f6f4 }
    .cta_group = { .cta_group::1,   .cta_group::2 }
    .collector_a_usage = { .collector::buffer_a::op }
    .collector_b_usage = { .collector::buffer_b::op }
    ::buffer_a         = { ::a }
    ::buffer_b         = { ::b }
    ::op             = { ::fill, ::use, ::lastuse, ::discard* }

    ----------------------------------------------------------------------------------

    // 4. Activation Stationary MMA for floating-point type with block scaling:

    tcgen05.mma.cta_group.kind.block_scale{.scale_vectorsize}.collector_a_usage{.collector_b_usage}
                                                [d-tmem],  a-desc,  b-desc, idesc,
                                                [scale-A-tmem], [scale-B-tmem], enable-input-d;

    tcgen05.mma.cta_group.kind.block_scale{.scale_vectorsize}.collector_a_usage{.collector_b_usage}
                                                [d-tmem], [a-tmem], b-desc, idesc,
                                                [scale-A-tmem], [scale-B-tmem], enable-input-d;

    .cta_group       = { .cta_group::1,   .cta_group::2 }
    .scale_vectorsize  = { .scale_vec::1X, .scale_vec::2X, .scale_vec::4X, .block16, .block32 }
    .kind            = { .kind::mxf8f6f4, .kind::mxf4, .kind::mxf4nvf4 }
    .collector_a_usage = { .collector::buffer_a::op }
    .collector_b_usage = { .collector::buffer_b::op }
    ::buffer_a         = { ::a }
    ::buffer_b         = { ::b }
    ::op             = { ::fill, ::use, ::lastuse, ::discard* }

    ----------------------------------------------------------------------------------

    // 5. Integer type:

    tcgen05.mma.cta_group.kind  [d-tmem],  a-desc,  b-desc, idesc,
                                  { disable-output-lane }, enable-input-d;

    tcgen05.mma.cta_group.kind  [d-tmem], [a-tmem], b-desc, idesc,
                                  { disable-output-lane }, enable-input-d;

    tcgen05.mma.cta_group.kind::ti16.collector_b_usage
                                [d-tmem], a-desc, b-desc, idesc,
                                { disable-output-lane }, enable-input-d;

    tcgen05.mma.cta_group.kind::ti16.collector_b_usage
                                [d-tmem], [a-tmem], b-desc, idesc,
                                { disable-output-lane }, enable-input-d;

    .cta_group = { .cta_group::1,   .cta_group::2  }
    .kind = { .kind::i8, .kind::ti16 }
    .collector_b_usage = { .collector::buffer::op }
    ::buffer         = { ::b }
    ::op             = { ::fill, ::use, ::lastuse, ::discard* }

    ----------------------------------------------------------------------------------

    // 6. Convolution MMA for integer type:

    tcgen05.mma.cta_group.kind.collector_a_usage          [d-tmem],  a-desc,  b-desc, idesc,
                                                            { disable-output-lane }, enable-input-d;

    tcgen05.mma.cta_group.kind.ashift{.collector_a_usage} [d-tmem], [a-tmem], b-desc, idesc,
                                                            { disable-output-lane }, enable-input-d;

    tcgen05.mma.cta_group.kind{.ashift}.collector_a_usage [d-tmem], [a-tmem], b-desc, idesc,
                                                            { disable-output-lane }, enable-input-d;

    tcgen05.mma.cta_group.kind::ti16.collector_a_usage.collector_b_usage
                                                          [d-tmem],  a-desc,  b-desc, idesc,
                                                          { disable-output-lane }, enable-input-d;

    tcgen05.mma.cta_group.kind::ti16.ashift{.collector_a_usage}.collector_b_usage
                                                          [d-tmem], [a-tmem], b-desc, idesc,
                                                          { disable-output-lane }, enable-input-d;

    tcgen05.mma.cta_group.kind::ti16{.ashift}.collector_a_usage.collector_b_usage
                                                          [d-tmem], [a-tmem], b-desc, idesc,
                                                          { disable-output-lane }, enable-input-d;

    .cta_group         = { .cta_group::1,   .cta_group::2 }
    .kind              = { .kind::i8, .kind::ti16 }
    .collector_a_usage = { .collector::buffer_a::op }
    .collector_b_usage = { .collector::buffer_b::op }
    ::buffer_a         = { ::a }
    ::buffer_b         = { ::b }
    ::op               = { ::fill, ::use, ::lastuse, ::discard* }

    ----------------------------------------------------------------------------------

    // 7. Decompression of pre-compressed B matrix

    tcgen05.mma.cta_group.kind::f8f6f4.decompress::lut::b{.collector_a_usage}{.collector_b_usage}
                                                   [d-tmem],  a-desc,  b-compressed-desc,
                                                   [b-decompress-metadata], idesc,
                                                   { disable-output-lane }, enable-input-d;

    tcgen05.mma.cta_group.kind::f8f6f4.decompress::lut::b{.collector_a_usage}{.collector_b_usage}
                                                   [d-tmem], [a-tmem], b-compressed-desc,
                                                   [b-decompress-metadata],  idesc,
                                                   { disable-output-lane }, enable-input-d;

    tcgen05.mma.cta_group.kind::mxf8f6f4.block_scale.decompress::lut::b{.scale_vectorsize}{.collector_a_usage}{.collector_b_usage}
                                                   [d-tmem],  a-desc,  b-compressed-desc,
                                                   [b-decompress-metadata], idesc,
                                                   [scale-A-tmem], [scale-B-tmem],
                                                   enable-input-d;

    tcgen05.mma.cta_group.kind::mxf8f6f4.block_scale.decompress::lut::b{.scale_vectorsize}{.collector_a_usage}{.collector_b_usage}
                                                   [d-tmem], [a-tmem], b-compressed-desc,
                                                   [b-decompress-metadata],  idesc,
                                                   [scale-A-tmem], [scale-B-tmem],
                                                   enable-input-d;

    .cta_group        = { .cta_group::1,   .cta_group::2 }
    .scale_vectorsize = { .block32 }
    .collector_a_usage = { .collector::buffer_a::op }
    .collector_b_usage = { .collector::buffer_b::op }
    ::buffer_a         = { ::a }
    ::buffer_b         = { ::b }
    ::op             = { ::fill, ::use, ::lastuse, ::discard* }

    #![name(tcgen05_mma)]
    #![opcode(tcgen05.mma)]
    #![structs(
        Tcgen05MmaSharedA, Tcgen05MmaTmemA, Tcgen05MmaBlockScaleSharedA, Tcgen05MmaBlockScaleTmemA, _, _, _, _, _, _,
        _, _, _, _, _, _, _, _, _, Tcgen05MmaDecompressSharedA, Tcgen05MmaDecompressTmemA,
        Tcgen05MmaDecompressBlockScaleSharedA, Tcgen05MmaDecompressBlockScaleTmemA
    )]
    #![enums(
        Kind = .kind, BlockScaleKind = Tcgen05MmaBlockScaleSharedA.kind, ScaleVecSize = .scale_vectorsize,
        DecompressScaleVecSize = Tcgen05MmaDecompressBlockScaleSharedA.scale_vectorsize
    )]
    #![boxed]
    #![use(tensor_core_mma)]
    #![needs(.decompress::lut::b => ptx 9.4 & sm_107f; .scale_vec::* => sm_100a | sm_103a | sm_107a | sm_110a)]
    #![operands(
        d-tmem, a-tmem, scale-A-tmem, scale-B-tmem, b-decompress-metadata: .b32 register space(.tmem) bytes(?);
        a-desc, b-desc, b-compressed-desc: .u64
    )]
    #![quirks(
        d-tmem, a-tmem, scale-A-tmem, scale-B-tmem, b-decompress-metadata: only !special !function;
        idesc: !component if !.decompress::lut::b
    )]
    #![erratum("Each collector goes with or without the other.",
        [d-tmem] => {.collector_a_usage}{.collector_b_usage} [d-tmem])
        for Tcgen05MmaSharedA, Tcgen05MmaBlockScaleSharedA, Tcgen05MmaBlockScaleTmemA]
    #![erratum("`.ashift` and each collector go with or without the others.",
        [d-tmem] => {.ashift}{.collector_a_usage}{.collector_b_usage} [d-tmem]) for Tcgen05MmaTmemA]

    #[erratum("The integer kinds take the same modifiers and operands, and ignore `scale-input-d`.")]
    #[after(Tcgen05MmaTmemA)]
    .kind += { .kind::i8, .kind::ti16 }
    #[erratum("`.scale_vec::1X` stands for `.block32` here too.")]
    .scale_vectorsize += { .scale_vec::1X }
}

ptx_instruction! {
    // 1. Floating-point type without block scaling:

    tcgen05.mma.sp.cta_group.kind  [d-tmem],  a-desc,  b-desc, [sp-meta-tmem] ,  idesc,
                                   { disable-output-lane }, enable-input-d{, scale-input-d};

    tcgen05.mma.sp.cta_group.kind  [d-tmem], [a-tmem], b-desc, [sp-meta-tmem] , idesc,
                                   { disable-output-lane }, enable-input-d{, scale-input-d};

    .kind       = { .kind::f16, , .kind::tf32, .kind::f8f6f4 }
    .cta_group  = { .cta_group::1,  .cta_group::2 }

    ----------------------------------------------------------------------------------

    // 2. Floating-point type with block scaling:

    tcgen05.mma.sp.cta_group.kind.block_scale{.scale_vectorsize}
                                             [d-tmem],  a-desc,  b-desc , [sp-meta-tmem] , idesc,
                                             [scale-A-tmem], [scale-B-tmem], enable-input-d;

    tcgen05.mma.sp.cta_group.kind.block_scale{.scale_vectorsize}
                                             [d-tmem], [a-tmem], b-desc , [sp-meta-tmem] , idesc,
                                             [scale-A-tmem], [scale-B-tmem], enable-input-d;

    .scale_vectorsize = { .scale_vec::1X, .scale_vec::2X, .scale_vec::4X, .block16, .block32 }
    .cta_group      = { .cta_group::1,  .cta_group::2 }
    .kind = { .kind::mxf8f6f4, .kind::mxf4, .kind::mxf4nvf4 }

    ----------------------------------------------------------------------------------

    // 3. Convolution MMA with floating-point type without block scaling:

    tcgen05.mma.sp.cta_group.kind.collector_a_usage{.collector_b_usage}           [d-tmem],  a-desc,  b-desc,
                                                            [sp-meta-tmem] ,  idesc,
                                                            { disable-output-lane }, enable-input-d
                                                            {, scale-input-d};

    tcgen05.mma.sp.cta_group.kind.ashift{.collector_a_usage}{.collector_b_usage}  [d-tmem], [a-tmem], b-desc,
                                                            [sp-meta-tmem] , idesc,
                                                            { disable-output-lane }, enable-input-d
                                                            {, scale-input-d};

    tcgen05.mma.sp.cta_group.kind{.ashift}.collector_a_usage{.collector_b_usage}  [d-tmem], [a-tmem], b-desc,
                                                            [sp-meta-tmem] , idesc,
                                                            { disable-output-lane }, enable-input-d
                                                            {, scale-input-d};

    .kind            = { .kind::f16, .kind::tf32, .kind::f8f6f4 }
    .collector_a_usage = { .collector::buffer_a::op }
    .collector_b_usage = { .collector::buffer_b::op }
    ::buffer_a         = { ::a }
    ::buffer_b         = { ::b }
    ::op             = { ::fill, ::use, ::lastuse, ::discard* }

    ----------------------------------------------------------------------------------

    // 4. Activation Stationary MMA with floating-point type with block scaling:

    tcgen05.mma.sp.cta_group.kind.block_scale{.scale_vectorsize}.collector_a_usage{.collector_b_usage}
                                             [d-tmem],  a-desc,  b-desc , [sp-meta-tmem] , idesc,
                                             [scale-A-tmem], [scale-B-tmem], enable-input-d;

    tcgen05.mma.sp.cta_group.kind.block_scale{.scale_vectorsize}.collector_a_usage{.collector_b_usage}
                                             [d-tmem], [a-tmem], b-desc , [sp-meta-tmem] , idesc,
                                             [scale-A-tmem], [scale-B-tmem], enable-input-d;

    .kind = { .kind::mxf8f6f4, .kind::mxf4, .kind::mxf4nvf4 }
    .scale_vectorsize = { .scale_vec::1X, .scale_vec::2X, .scale_vec::4X, .block16, .block32 }
    .collector_a_usage = { .collector::buffer_a::op }
    .collector_b_usage = { .collector::buffer_b::op }
    ::buffer_a         = { ::a }
    ::buffer_b         = { ::b }
    ::op             = { ::fill, ::use, ::lastuse, ::discard* }

    ----------------------------------------------------------------------------------

    // 5. Integer type:

    tcgen05.mma.sp.cta_group.kind [d-tmem],  a-desc,  b-desc, [sp-meta-tmem] , idesc,
                                  { disable-output-lane }, enable-input-d;

    tcgen05.mma.sp.cta_group.kind [d-tmem], [a-tmem], b-desc, [sp-meta-tmem] , idesc,
                                  { disable-output-lane }, enable-input-d;

    tcgen05.mma.sp.cta_group.kind::ti16.collector_b_usage
                             [d-tmem],  a-desc,  b-desc, idesc,
                             { disable-output-lane }, enable-input-d;

    tcgen05.mma.sp.cta_group.kind::ti16.collector_b_usage
                             [d-tmem], [a-tmem], b-desc, idesc,
                             { disable-output-lane }, enable-input-d;

    .cta_group      = { .cta_group::1,  .cta_group::2 }
    .kind = { .kind::i8, .kind::ti16 }
    .collector_b_usage = { .collector::buffer::op }
    ::buffer         = { ::b }
    ::op             = { ::fill, ::use, ::lastuse, ::discard* }

    ----------------------------------------------------------------------------------

    // 6. Convolution MMA with Integer type:

    tcgen05.mma.sp.cta_group.kind.collector_a_usage          [d-tmem],  a-desc,  b-desc,
                                                             [sp-meta-tmem] , idesc,
                                                             { disable-output-lane }, enable-input-d;

    tcgen05.mma.sp.cta_group.kind.ashift{.collector_a_usage} [d-tmem], [a-tmem], b-desc,
                                                             [sp-meta-tmem], idesc,
                                                             { disable-output-lane }, enable-input-d;

    tcgen05.mma.sp.cta_group.kind{.ashift}.collector_a_usage [d-tmem], [a-tmem], b-desc,
                                                             [sp-meta-tmem], idesc,
                                                             { disable-output-lane }, enable-input-d;

    tcgen05.mma.sp.cta_group.kind::ti16.collector_a_usage.collector_b_usage
                                                             [d-tmem],  a-desc,  b-desc, idesc,
                                                             { disable-output-lane }, enable-input-d;

    tcgen05.mma.sp.cta_group.kind::ti16.ashift{.collector_a_usage}.collector_b_usage
                                                             [d-tmem], [a-tmem], b-desc, idesc,
                                                             { disable-output-lane }, enable-input-d;

    tcgen05.mma.sp.cta_group.kind::ti16{.ashift}.collector_a_usage.collector_b_usage
                                                             [d-tmem], [a-tmem], b-desc, idesc,
                                                             { disable-output-lane }, enable-input-d;

    .cta_group = { .cta_group::1,   .cta_group::2 }
    .kind = { .kind::i8, .kind::ti16 }
    .collector_a_usage = { .collector::buffer_a::op }
    .collector_b_usage = { .collector::buffer_b::op }
    ::buffer_a         = { ::a }
    ::buffer_b         = { ::b }
    ::op             = { ::fill, ::use, ::lastuse, ::discard* }

    #![name(tcgen05_mma_sp)]
    #![opcode(tcgen05.mma)]
    #![structs(
        Tcgen05MmaSpSharedA, Tcgen05MmaSpTmemA, Tcgen05MmaSpBlockScaleSharedA, Tcgen05MmaSpBlockScaleTmemA, _, _, _,
        _, _, _, _, _, _, _, _, _, _, _, _
    )]
    #![enums(Kind = .kind, ScaleVecSize = .scale_vectorsize, BlockScaleKind = Tcgen05MmaSpBlockScaleSharedA.kind)]
    #![boxed]
    #![use(tensor_core_mma)]
    #![needs(
        .scale_vec::* | .kind::mxf4* => sm_100a | sm_103a | sm_107a | sm_110a;
        scale-input-d & disable-output-lane => .kind::f16 | .kind::tf32
    )]
    #![operands(
        d-tmem, a-tmem, sp-meta-tmem, scale-A-tmem, scale-B-tmem: .b32 register space(.tmem) bytes(?);
        a-desc, b-desc: .u64
    )]
    #![quirks(d-tmem, a-tmem, sp-meta-tmem, scale-A-tmem, scale-B-tmem: only !special !function)]
    #![erratum("Each collector goes with or without the other.",
        [d-tmem] => {.collector_a_usage}{.collector_b_usage} [d-tmem])
        for Tcgen05MmaSpSharedA, Tcgen05MmaSpBlockScaleSharedA, Tcgen05MmaSpBlockScaleTmemA]
    #![erratum("`.ashift` and each collector go with or without the others.",
        [d-tmem] => {.ashift}{.collector_a_usage}{.collector_b_usage} [d-tmem]) for Tcgen05MmaSpTmemA]
    #![erratum("The line lacks `[sp-meta-tmem]`.", b-desc, idesc => b-desc, [sp-meta-tmem], idesc)]

    #[erratum("The integer kinds take the same modifiers and operands, and ignore `scale-input-d`.")]
    #[after(Tcgen05MmaSpTmemA)]
    .kind += { .kind::i8, .kind::ti16 }
}

ptx_annotations! { weight_stationary_mma {
    #![rename(.collector_usage = collector)]
    #![needs(ptx 8.6 & (sm_100f | sm_110f); .kind::i8 => sm_100a | sm_110a; .kind::ti16 => ptx 9.4 & sm_107f)]
    #![operands(d-tmem: load store; a-desc, b-desc, zero-column-mask-desc: .u64; idesc: .u32; enable-input-d: .pred)]
    #![effects(loads stateful)]
    #![quirks(idesc: !sum)]
} }

ptx_instruction! {
    // 1. Floating-point type without block scaling:

    tcgen05.mma.ws.cta_group::1.kind{.collector_usage}    [d-tmem],  a-desc,  b-desc,  idesc,
                                                          enable-input-d {, zero-column-mask-desc };

    tcgen05.mma.ws.cta_group::1.kind{.collector_usage}    [d-tmem], [a-tmem], b-desc, idesc,
                                                          enable-input-d {, zero-column-mask-desc };

    .kind = { .kind::f16, .kind::tf32, .kind::f8f6f4 }

    ----------------------------------------------------------------------------------

    // 2. Integer type:

    tcgen05.mma.ws.cta_group::1.kind{.collector_usage} [d-tmem],  a-desc,  b-desc, idesc,
                                                       enable-input-d {, zero-column-mask-desc};

    tcgen05.mma.ws.cta_group::1.kind{.collector_usage} [d-tmem], [a-tmem], b-desc, idesc,
                                                       enable-input-d {, zero-column-mask-desc};

    .collector_usage = { .collector::buffer::op }
    .kind = { .kind::i8, .kind::ti16 }
    ::buffer = { ::b0, ::b1, ::b2, ::b3 }
    ::op   = { ::fill, ::use, ::lastuse, ::discard}

    #![name(tcgen05_mma_ws)]
    #![opcode(tcgen05.mma.ws)]
    #![structs(Tcgen05MmaWsSharedA, Tcgen05MmaWsTmemA, Tcgen05MmaWsIntSharedA, Tcgen05MmaWsIntTmemA)]
    #![enums(Kind = .kind, IntKind = Tcgen05MmaWsIntSharedA.kind)]
    #![boxed]
    #![use(weight_stationary_mma)]
    #![operands(d-tmem, a-tmem: .b32 register space(.tmem) bytes(?))]
    #![quirks(d-tmem, a-tmem: only !special !function; idesc: !component)]
}

ptx_instruction! {
    // 1. Floating-point type without block scaling:

    tcgen05.mma.ws.sp.cta_group::1.kind{.collector_usage} [d-tmem],  a-desc,  b-desc,
                                                          [sp-meta-tmem] ,  idesc,
                                                          enable-input-d {, zero-column-mask-desc};

    tcgen05.mma.ws.sp.cta_group::1.kind{.collector_usage} [d-tmem], [a-tmem], b-desc,
                                                          [sp-meta-tmem] , idesc,
                                                          enable-input-d {, zero-column-mask-desc};

    .kind = { .kind::f16, .kind::tf32, .kind::f8f6f4 }

    ----------------------------------------------------------------------------------

    // 2. Integer type:

    tcgen05.mma.ws.sp.cta_group::1.kind{.collector_usage} [d-tmem], a-desc, b-desc,
                                                          [sp-meta-tmem] , idesc,
                                                          enable-input-d {, zero-column-mask-desc};

    tcgen05.mma.ws.sp.cta_group::1.kind{.collector_usage} [d-tmem], [a-tmem], b-desc,
                                                          [sp-meta-tmem] , idesc,
                                                          enable-input-d {, zero-column-mask-desc};

    .collector_usage = { .collector::buffer::op }
    .kind = { .kind::i8, .kind::ti16 }
    ::buffer = { ::b0, ::b1, ::b2, ::b3 }
    ::op   = { ::fill, ::use, ::lastuse, ::discard }

    #![name(tcgen05_mma_ws_sp)]
    #![opcode(tcgen05.mma.ws)]
    #![structs(Tcgen05MmaWsSpSharedA, Tcgen05MmaWsSpTmemA, Tcgen05MmaWsSpIntSharedA, Tcgen05MmaWsSpIntTmemA)]
    #![enums(Kind = .kind, IntKind = Tcgen05MmaWsSpIntSharedA.kind)]
    #![boxed]
    #![use(weight_stationary_mma)]
    #![operands(d-tmem, a-tmem, sp-meta-tmem: .b32 register space(.tmem) bytes(?))]
    #![quirks(d-tmem, a-tmem, sp-meta-tmem: only !special !function)]
}

ptx_instruction! {
    tcgen05.fence::before_thread_sync ;
    tcgen05.fence::after_thread_sync  ;

    #![name(tcgen05_fence)]
    #![structs(Tcgen05FenceBeforeThreadSync, Tcgen05FenceAfterThreadSync)]
    #![attached(.fence::before_thread_sync, .fence::after_thread_sync)]
    #![needs(ptx 8.6 & (sm_100f | sm_110f))]
    #![effects(ordered)]
}

ptx_instruction! {
    tcgen05.commit.cta_group.completion_mechanism{.shared::cluster}{.multicast}.b64
                                                                [mbar] {, ctaMask};

    tcgen05.commit.cta_group.completion_mechanism.sync_restrict::shared::read::mma::a{.shared::cluster}{.multicast}.b64
                                                                [mbar] {, ctaMask};

    .completion_mechanism = { .mbarrier::arrive::one }
    .cta_group            = { .cta_group::1, .cta_group::2 }
    .multicast            = { .multicast::cluster{::16b, ::32b} }

    #![name(tcgen05_commit)]
    #![opcode(tcgen05.commit)]
    #![structs(Tcgen05Commit, Tcgen05CommitSyncRestrict)]
    #![needs(
        ptx 8.6 & (sm_100f | sm_110f);
        .multicast::cluster::16b => ptx 9.4;
        .multicast::cluster::32b | .sync_restrict* => ptx 9.4 & sm_107f
    )]
    #![operands(mbar: .u32 | .u64 load store; ctaMask: .u16; ctaMask: in 0..=0xffff if .multicast::cluster::16b)]
    #![operands(ctaMask: .u32 in 0..=0xffffffff if .multicast::cluster::32b)]
    #![effects(ordered)]
    #![ignored(.sync_restrict::shared::cta, .sync_restrict::shared::cluster)]
}
