//! Tensorcore 5th generation.

ptx_instruction! {
    #![name(tcgen05_alloc)]
    #![opcode(tcgen05.alloc, tcgen05.dealloc, tcgen05.relinquish_alloc_permit)]
    #![needs(ptx 8.6 & (sm_100f | sm_110f); .exclusive => ptx 9.4)]
    #![operands(
        dst: .u32 | .u64;
        taddr: .u32 read;
        nCols: .u32 in 32 | 64 | 128 | 256 | 512;
        nCols: in 32..=4294967264 step 32 if .exclusive
    )]

    #[name(Tcgen05Alloc)]
    tcgen05.alloc{.exclusive}.cta_group.sync.aligned{.shared::cta}.b32  [dst], nCols;

    #[name(Tcgen05Dealloc)]
    tcgen05.dealloc{.exclusive}.cta_group.sync.aligned.b32              taddr, nCols;

    #[name(Tcgen05RelinquishAllocPermit)]
    tcgen05.relinquish_alloc_permit.cta_group.sync.aligned;

    .cta_group = { .cta_group::1, .cta_group::2 }
}

ptx_instruction! {
    #![name(tcgen05_ld)]
    #![opcode(tcgen05.ld, tcgen05.ld.red, tcgen05.ld.spcompress, tcgen05.ld.red.spcompress)]
    #![ignored(.row, .col)]
    #![rename(.rowop = red_op, immHalfSplitoff = half_split_offset)]
    #![needs(
        ptx 8.6 & (sm_100f | sm_110f);
        .16x128b => !.x128;
        .16x256b => !.x64 & !.x128;
        .redOp => ptx 8.8 & (sm_103f | sm_110f);
        .spfactor => ptx 9.4 & sm_107a
    )]
    #![operands(
        r, mdata, cdata, redval: .b32 write !gaps;
        r: [.num];
        r: [.num * 2] if .16x128b;
        r: [.num * 4] if .16x256b;
        mdata: [.num / 32];
        cdata: [.num / 2];
        redval: [0 | 1];
        taddr: .u32 register !special space(.tmem) bytes(0);
        immHalfSplitoff: .u32 constant
    )]

    // Base load instruction:

    #[name(Tcgen05Ld)]
    tcgen05.ld.sync.aligned.shape1.num{.pack}.b32    r, [taddr];

    #[name(Tcgen05LdSplit)]
    tcgen05.ld.sync.aligned.shape2.num{.pack}.b32    r, [taddr], immHalfSplitoff;

    #[name(Shape)]
    .shape1 = { .16x64b, .16x128b, .16x256b, .32x32b }
    #[name(SplitShape)]
    .shape2 = { .16x32bx2 }
    #[name(Num)]
    .num    = { .x1, .x2, .x4, .x8, .x16, .x32, .x64, .x128 }
    .pack   = { .pack::16b }

    // Floating point type load along with reduction :

    #[name(Tcgen05LdRedF32)]
    tcgen05.ld.red.sync.aligned.shape3.num.redOp{.abs}{.NaN}.f32 r, redval, [taddr];

    #[name(Tcgen05LdRedF32Split)]
    tcgen05.ld.red.sync.aligned.shape4.num.redOp{.abs}{.NaN}.f32 r, redval, [taddr], immHalfSplitoff;

    // Integer type load along with reduction :

    #[name(Tcgen05LdRedInt)]
    tcgen05.ld.red.sync.aligned.shape3.num.redOp.type r, redval, [taddr];

    #[name(Tcgen05LdRedIntSplit)]
    tcgen05.ld.red.sync.aligned.shape4.num.redOp.type r, redval, [taddr], immHalfSplitoff;

    #[name(RedShape)]
    .shape3 = { .32x32b   }
    .shape4 = { .16x32bx2 }
    #[name(RedOp)]
    .redOp  = { .min, .max }
    #[name(IntType)]
    .type   = { .u32, .s32 }
    #[name(RedNum)]
    #[erratum("A reduction takes `.x2` and up.")]
    .num    = { .x2, .x4, .x8, .x16, .x32, .x64, .x128 }

    #[name(Tcgen05LdSpcompress)]
    tcgen05.ld.spcompress.sync.aligned.shape.num.rowop.spfactor{.abs}.type.idxsize mdata, cdata, [taddr];

    #[name(Tcgen05LdRedSpcompress)]
    tcgen05.ld.red.spcompress.sync.aligned.shape.num.rowop.spfactor{.abs}{.NaN}.type.idxsize mdata, cdata, redval, [taddr];

    .shape    = { .32x32b }
    .rowop    = { .min, .max }
    #[name(F32Type)]
    .type     = { .f32 }
    .idxsize  = { .b2 }
    .spfactor = { .sp::2:4 }
    #[name(SpcompressNum)]
    .num      = { .x4, .x8, .x16, .x32, .x64, .x128 }
}

ptx_instruction! {
    #![name(tcgen05_st)]
    #![opcode(tcgen05.st)]
    #![ignored(.row, .col)]
    #![rename(immHalfSplitoff = half_split_offset)]
    #![needs(ptx 8.6 & (sm_100f | sm_110f); .16x128b => !.x128; .16x256b => !.x64 & !.x128)]
    #![operands(
        taddr: .u32 register !special space(.tmem) bytes(0);
        immHalfSplitoff: .u32 constant;
        r: register [.num];
        r: [.num * 2] if .16x128b;
        r: [.num * 4] if .16x256b
    )]

    #[name(Tcgen05St)]
    tcgen05.st.sync.aligned.shape1.num{.unpack}.b32    [taddr], r;

    #[name(Tcgen05StSplit)]
    tcgen05.st.sync.aligned.shape2.num{.unpack}.b32    [taddr], immHalfSplitoff, r;

    #[name(Shape)]
    .shape1 = { .16x64b, .16x128b, .16x256b, .32x32b }
    #[name(SplitShape)]
    .shape2 = { .16x32bx2 }
    .num    = { .x1, .x2, .x4, .x8, .x16, .x32, .x64, .x128 }
    .unpack = { .unpack::16b }
}

ptx_instruction! {
    #![name(tcgen05_wait)]
    #![attached(.wait::ld, .wait::st)]
    #![rename(.wait_operation = operation)]
    #![needs(ptx 8.6 & (sm_100f | sm_110f))]

    #[name(Tcgen05Wait)]
    tcgen05.wait_operation.sync.aligned;

    .wait_operation = { .wait::ld, .wait::st }
}

ptx_instruction! {
    #![name(tcgen05_cp)]
    #![opcode(tcgen05.cp)]
    #![ordered(.dst_fmt, .src_fmt)]
    #![ignored(.row, .col)]
    #![needs(ptx 8.6 & (sm_100f | sm_110f); .64x128b <=> .warpx2::*; .32x128b <=> .warpx4)]
    #![operands(taddr: .u32 | .f16x2 register !special space(.tmem) bytes(0); s-desc: .u64)]

    #[name(Tcgen05Cp)]
    tcgen05.cp.cta_group.shape{.multicast}{.dst_fmt.src_fmt} [taddr], s-desc;

    .cta_group = { .cta_group::1, .cta_group::2 }
    .src_fmt   = { .b6x16_p32 , .b4x16_p64 }
    .dst_fmt   = { .b8x16 }
    .shape     = { .128x256b, .4x256b, .128x128b, .64x128b**, .32x128b*** }
    .multicast = { .warpx2::02_13** , .warpx2::01_23**, .warpx4*** }
}

ptx_instruction! {
    #![name(tcgen05_shift)]
    #![opcode(tcgen05.shift)]
    #![needs(ptx 8.6 & (sm_100a | sm_103a | sm_107a | sm_110a))]
    #![operands(taddr: .u32 | .f16x2 register !special space(.tmem) load store bytes(0))]

    #[name(Tcgen05Shift)]
    tcgen05.shift.cta_group.down  [taddr];

    .cta_group = { .cta_group::1, .cta_group::2 }
}

ptx_instruction! {
    #![name(tcgen05_mma)]
    #![opcode(tcgen05.mma)]
    #![rename(.collector_a_usage = collector_a, .collector_b_usage = collector_b, .scale_vectorsize = scale_vec_size)]
    #![needs(
        ptx 8.6 & (sm_100f | sm_110f);
        .kind::i8 => sm_100a | sm_110a;
        .kind::ti16 => ptx 9.4 & sm_107f;
        .collector_b_usage => ptx 9.4 & sm_107f;
        .decompress::lut::b => ptx 9.4 & sm_107f;
        .kind::mxf4nvf4 => ptx 8.7 & .scale_vectorsize;
        .scale_vec::* => sm_100a | sm_103a | sm_107a | sm_110a;
        .block16 | .block32 => ptx 8.8;
        .scale_vec::1X => .kind::mxf8f6f4;
        .scale_vec::2X => .kind::mxf4*;
        .scale_vec::4X | .block16 => .kind::mxf4nvf4;
        .ashift => !.collector::a::fill & !.collector::a::use;
        scale-input-d => !.kind::f8f6f4;
        scale-input-d & (.kind::f16 | .kind::tf32) => sm_100f
    )]
    #![operands(
        d-tmem, a-tmem, scale-A-tmem, scale-B-tmem, b-decompress-metadata:
            .b32 exact register !special space(.tmem) bytes(0);
        d-tmem: load store;
        a-desc, b-desc, b-compressed-desc: .u64;
        idesc: .u32;
        disable-output-lane: .b32 [.cta_group * 4];
        enable-input-d: .pred unbraced;
        scale-input-d: .u32 constant;
        scale-input-d: in 0..=15 if .kind::f16 | .kind::tf32
    )]

    // 1. Floating-point type without block scaling:

    #[name(Tcgen05MmaSharedA)]
    #[erratum("Each collector goes with or without the other.")]
    tcgen05.mma.cta_group.kind{.collector_a_usage}{.collector_b_usage}
        [d-tmem], a-desc, b-desc, idesc, { disable-output-lane }, enable-input-d {, scale-input-d};

    #[name(Tcgen05MmaTmemA)]
    #[erratum("`.ashift` and each collector go with or without the others.")]
    tcgen05.mma.cta_group.kind{.ashift}{.collector_a_usage}{.collector_b_usage}
        [d-tmem], [a-tmem], b-desc, idesc, { disable-output-lane }, enable-input-d {, scale-input-d};

    tcgen05.mma.cta_group.kind   [d-tmem],  a-desc,  b-desc, idesc,
                                 { disable-output-lane }, enable-input-d {, scale-input-d};

    tcgen05.mma.cta_group.kind   [d-tmem], [a-tmem], b-desc, idesc,
                                 { disable-output-lane }, enable-input-d {, scale-input-d};

    #[name(Kind)]
    .kind      = { .kind::f16, .kind::tf32, .kind::f8f6f4 }
    #[erratum("The integer kinds take the same modifiers and operands, and ignore `scale-input-d`.")]
    .kind     += { .kind::i8, .kind::ti16 }
    .cta_group = { .cta_group::1, .cta_group::2 }

    ----------------------------------------------------------------------------------

    // 2. Floating-point type with block scaling:

    #[name(Tcgen05MmaBlockScaleSharedA)]
    #[erratum("Each collector goes with or without the other.")]
    tcgen05.mma.cta_group.kind.block_scale{.scale_vectorsize}{.collector_a_usage}{.collector_b_usage}
        [d-tmem], a-desc, b-desc, idesc, [scale-A-tmem], [scale-B-tmem], enable-input-d;

    #[name(Tcgen05MmaBlockScaleTmemA)]
    #[erratum("Each collector goes with or without the other.")]
    tcgen05.mma.cta_group.kind.block_scale{.scale_vectorsize}{.collector_a_usage}{.collector_b_usage}
        [d-tmem], [a-tmem], b-desc, idesc, [scale-A-tmem], [scale-B-tmem], enable-input-d;

    tcgen05.mma.cta_group.kind.block_scale{.scale_vectorsize}
                                            [d-tmem],  a-desc,  b-desc, idesc,
                                            [scale-A-tmem], [scale-B-tmem], enable-input-d;

    tcgen05.mma.cta_group.kind.block_scale{.scale_vectorsize}
                                            [d-tmem], [a-tmem], b-desc, idesc,
                                            [scale-A-tmem], [scale-B-tmem], enable-input-d;

    #[name(BlockScaleKind)]
    .kind = { .kind::mxf8f6f4, .kind::mxf4, .kind::mxf4nvf4 }
    .cta_group      = { .cta_group::1,   .cta_group::2 }
    #[name(ScaleVecSize)]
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

    #[name(Tcgen05MmaDecompressSharedA)]
    tcgen05.mma.cta_group.kind::f8f6f4.decompress::lut::b{.collector_a_usage}{.collector_b_usage}
                                                   [d-tmem],  a-desc,  b-compressed-desc,
                                                   [b-decompress-metadata], idesc,
                                                   { disable-output-lane }, enable-input-d;

    #[name(Tcgen05MmaDecompressTmemA)]
    tcgen05.mma.cta_group.kind::f8f6f4.decompress::lut::b{.collector_a_usage}{.collector_b_usage}
                                                   [d-tmem], [a-tmem], b-compressed-desc,
                                                   [b-decompress-metadata],  idesc,
                                                   { disable-output-lane }, enable-input-d;

    #[name(Tcgen05MmaDecompressBlockScaleSharedA)]
    tcgen05.mma.cta_group.kind::mxf8f6f4.block_scale.decompress::lut::b{.scale_vectorsize}{.collector_a_usage}{.collector_b_usage}
                                                   [d-tmem],  a-desc,  b-compressed-desc,
                                                   [b-decompress-metadata], idesc,
                                                   [scale-A-tmem], [scale-B-tmem],
                                                   enable-input-d;

    #[name(Tcgen05MmaDecompressBlockScaleTmemA)]
    tcgen05.mma.cta_group.kind::mxf8f6f4.block_scale.decompress::lut::b{.scale_vectorsize}{.collector_a_usage}{.collector_b_usage}
                                                   [d-tmem], [a-tmem], b-compressed-desc,
                                                   [b-decompress-metadata],  idesc,
                                                   [scale-A-tmem], [scale-B-tmem],
                                                   enable-input-d;

    .cta_group        = { .cta_group::1,   .cta_group::2 }
    #[name(DecompressScaleVecSize)]
    .scale_vectorsize = { .block32 }
    #[erratum("`.scale_vec::1X` stands for `.block32` here too.")]
    .scale_vectorsize += { .scale_vec::1X }
    .collector_a_usage = { .collector::buffer_a::op }
    .collector_b_usage = { .collector::buffer_b::op }
    ::buffer_a         = { ::a }
    ::buffer_b         = { ::b }
    ::op             = { ::fill, ::use, ::lastuse, ::discard* }
}

ptx_instruction! {
    #![name(tcgen05_mma_sp)]
    #![opcode(tcgen05.mma)]
    #![rename(.collector_a_usage = collector_a, .collector_b_usage = collector_b, .scale_vectorsize = scale_vec_size)]
    #![needs(
        ptx 8.6 & (sm_100f | sm_110f);
        .kind::i8 => sm_100a | sm_110a;
        .kind::ti16 => ptx 9.4 & sm_107f;
        .collector_b_usage => ptx 9.4 & sm_107f;
        .kind::mxf4nvf4 => ptx 8.7 & .scale_vectorsize;
        .scale_vec::* | .kind::mxf4* => sm_100a | sm_103a | sm_107a | sm_110a;
        .block16 | .block32 => ptx 8.8;
        .scale_vec::1X => .kind::mxf8f6f4;
        .scale_vec::2X => .kind::mxf4*;
        .scale_vec::4X | .block16 => .kind::mxf4nvf4;
        .ashift => !.collector::a::fill & !.collector::a::use;
        scale-input-d => !.kind::f8f6f4;
        scale-input-d & disable-output-lane => .kind::f16 | .kind::tf32;
        scale-input-d & (.kind::f16 | .kind::tf32) => sm_100f
    )]
    #![operands(
        d-tmem, a-tmem, sp-meta-tmem, scale-A-tmem, scale-B-tmem: .b32 exact register !special space(.tmem) bytes(0);
        d-tmem: load store;
        a-desc, b-desc: .u64;
        idesc: .u32;
        disable-output-lane: .b32 [.cta_group * 4];
        enable-input-d: .pred unbraced;
        scale-input-d: .u32 constant;
        scale-input-d: in 0..=15 if .kind::f16 | .kind::tf32
    )]

    // 1. Floating-point type without block scaling:

    #[name(Tcgen05MmaSpSharedA)]
    #[erratum("Each collector goes with or without the other.")]
    tcgen05.mma.sp.cta_group.kind{.collector_a_usage}{.collector_b_usage}
        [d-tmem], a-desc, b-desc, [sp-meta-tmem], idesc, { disable-output-lane }, enable-input-d {, scale-input-d};

    #[name(Tcgen05MmaSpTmemA)]
    #[erratum("`.ashift` and each collector go with or without the others.")]
    tcgen05.mma.sp.cta_group.kind{.ashift}{.collector_a_usage}{.collector_b_usage}
        [d-tmem], [a-tmem], b-desc, [sp-meta-tmem], idesc, { disable-output-lane }, enable-input-d {, scale-input-d};

    tcgen05.mma.sp.cta_group.kind  [d-tmem],  a-desc,  b-desc, [sp-meta-tmem] ,  idesc,
                                   { disable-output-lane }, enable-input-d{, scale-input-d};

    tcgen05.mma.sp.cta_group.kind  [d-tmem], [a-tmem], b-desc, [sp-meta-tmem] , idesc,
                                   { disable-output-lane }, enable-input-d{, scale-input-d};

    #[name(Kind)]
    .kind       = { .kind::f16, , .kind::tf32, .kind::f8f6f4 }
    #[erratum("The integer kinds take the same modifiers and operands, and ignore `scale-input-d`.")]
    .kind     += { .kind::i8, .kind::ti16 }
    .cta_group  = { .cta_group::1,  .cta_group::2 }

    ----------------------------------------------------------------------------------

    // 2. Floating-point type with block scaling:

    #[name(Tcgen05MmaSpBlockScaleSharedA)]
    #[erratum("Each collector goes with or without the other.")]
    tcgen05.mma.sp.cta_group.kind.block_scale{.scale_vectorsize}{.collector_a_usage}{.collector_b_usage}
        [d-tmem], a-desc, b-desc, [sp-meta-tmem], idesc, [scale-A-tmem], [scale-B-tmem], enable-input-d;

    #[name(Tcgen05MmaSpBlockScaleTmemA)]
    #[erratum("Each collector goes with or without the other.")]
    tcgen05.mma.sp.cta_group.kind.block_scale{.scale_vectorsize}{.collector_a_usage}{.collector_b_usage}
        [d-tmem], [a-tmem], b-desc, [sp-meta-tmem], idesc, [scale-A-tmem], [scale-B-tmem], enable-input-d;

    tcgen05.mma.sp.cta_group.kind.block_scale{.scale_vectorsize}
                                             [d-tmem],  a-desc,  b-desc , [sp-meta-tmem] , idesc,
                                             [scale-A-tmem], [scale-B-tmem], enable-input-d;

    tcgen05.mma.sp.cta_group.kind.block_scale{.scale_vectorsize}
                                             [d-tmem], [a-tmem], b-desc , [sp-meta-tmem] , idesc,
                                             [scale-A-tmem], [scale-B-tmem], enable-input-d;

    #[name(ScaleVecSize)]
    .scale_vectorsize = { .scale_vec::1X, .scale_vec::2X, .scale_vec::4X, .block16, .block32 }
    .cta_group      = { .cta_group::1,  .cta_group::2 }
    #[name(BlockScaleKind)]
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

    #[erratum(
        "The line lacks `[sp-meta-tmem]`.",
        tcgen05.mma.sp.cta_group.kind::ti16.collector_b_usage
            [d-tmem], a-desc, b-desc, [sp-meta-tmem], idesc, { disable-output-lane }, enable-input-d;
    )]
    tcgen05.mma.sp.cta_group.kind::ti16.collector_b_usage
                             [d-tmem],  a-desc,  b-desc, idesc,
                             { disable-output-lane }, enable-input-d;

    #[erratum(
        "The line lacks `[sp-meta-tmem]`.",
        tcgen05.mma.sp.cta_group.kind::ti16.collector_b_usage
            [d-tmem], [a-tmem], b-desc, [sp-meta-tmem], idesc, { disable-output-lane }, enable-input-d;
    )]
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

    #[erratum(
        "The line lacks `[sp-meta-tmem]`.",
        tcgen05.mma.sp.cta_group.kind::ti16.collector_a_usage.collector_b_usage
            [d-tmem], a-desc, b-desc, [sp-meta-tmem], idesc, { disable-output-lane }, enable-input-d;
    )]
    tcgen05.mma.sp.cta_group.kind::ti16.collector_a_usage.collector_b_usage
                                                             [d-tmem],  a-desc,  b-desc, idesc,
                                                             { disable-output-lane }, enable-input-d;

    #[erratum(
        "The line lacks `[sp-meta-tmem]`.",
        tcgen05.mma.sp.cta_group.kind::ti16.ashift{.collector_a_usage}.collector_b_usage
            [d-tmem], [a-tmem], b-desc, [sp-meta-tmem], idesc, { disable-output-lane }, enable-input-d;
    )]
    tcgen05.mma.sp.cta_group.kind::ti16.ashift{.collector_a_usage}.collector_b_usage
                                                             [d-tmem], [a-tmem], b-desc, idesc,
                                                             { disable-output-lane }, enable-input-d;

    #[erratum(
        "The line lacks `[sp-meta-tmem]`.",
        tcgen05.mma.sp.cta_group.kind::ti16{.ashift}.collector_a_usage.collector_b_usage
            [d-tmem], [a-tmem], b-desc, [sp-meta-tmem], idesc, { disable-output-lane }, enable-input-d;
    )]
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
}

ptx_instruction! {
    #![name(tcgen05_mma_ws)]
    #![opcode(tcgen05.mma.ws)]
    #![rename(.collector_usage = collector)]
    #![needs(
        ptx 8.6 & (sm_100f | sm_110f);
        .kind::i8 => sm_100a | sm_110a;
        .kind::ti16 => ptx 9.4 & sm_107f
    )]
    #![operands(
        d-tmem, a-tmem: .b32 exact register !special space(.tmem) bytes(0);
        d-tmem: load store;
        a-desc, b-desc, zero-column-mask-desc: .u64;
        idesc: .u32;
        enable-input-d: .pred
    )]

    // 1. Floating-point type without block scaling:

    #[name(Tcgen05MmaWsSharedA)]
    tcgen05.mma.ws.cta_group::1.kind{.collector_usage}    [d-tmem],  a-desc,  b-desc,  idesc,
                                                          enable-input-d {, zero-column-mask-desc };

    #[name(Tcgen05MmaWsTmemA)]
    tcgen05.mma.ws.cta_group::1.kind{.collector_usage}    [d-tmem], [a-tmem], b-desc, idesc,
                                                          enable-input-d {, zero-column-mask-desc };

    #[name(Kind)]
    .kind = { .kind::f16, .kind::tf32, .kind::f8f6f4 }

    ----------------------------------------------------------------------------------

    // 2. Integer type:

    #[name(Tcgen05MmaWsIntSharedA)]
    tcgen05.mma.ws.cta_group::1.kind{.collector_usage} [d-tmem],  a-desc,  b-desc, idesc,
                                                       enable-input-d {, zero-column-mask-desc};

    #[name(Tcgen05MmaWsIntTmemA)]
    tcgen05.mma.ws.cta_group::1.kind{.collector_usage} [d-tmem], [a-tmem], b-desc, idesc,
                                                       enable-input-d {, zero-column-mask-desc};

    .collector_usage = { .collector::buffer::op }
    #[name(IntKind)]
    .kind = { .kind::i8, .kind::ti16 }
    ::buffer = { ::b0, ::b1, ::b2, ::b3 }
    ::op   = { ::fill, ::use, ::lastuse, ::discard}
}

ptx_instruction! {
    #![name(tcgen05_mma_ws_sp)]
    #![opcode(tcgen05.mma.ws)]
    #![rename(.collector_usage = collector)]
    #![needs(
        ptx 8.6 & (sm_100f | sm_110f);
        .kind::i8 => sm_100a | sm_110a;
        .kind::ti16 => ptx 9.4 & sm_107f
    )]
    #![operands(
        d-tmem, a-tmem, sp-meta-tmem: .b32 exact register !special space(.tmem) bytes(0);
        d-tmem: load store;
        a-desc, b-desc, zero-column-mask-desc: .u64;
        idesc: .u32;
        enable-input-d: .pred
    )]

    // 1. Floating-point type without block scaling:

    #[name(Tcgen05MmaWsSpSharedA)]
    tcgen05.mma.ws.sp.cta_group::1.kind{.collector_usage} [d-tmem],  a-desc,  b-desc,
                                                          [sp-meta-tmem] ,  idesc,
                                                          enable-input-d {, zero-column-mask-desc};

    #[name(Tcgen05MmaWsSpTmemA)]
    tcgen05.mma.ws.sp.cta_group::1.kind{.collector_usage} [d-tmem], [a-tmem], b-desc,
                                                          [sp-meta-tmem] , idesc,
                                                          enable-input-d {, zero-column-mask-desc};

    #[name(Kind)]
    .kind = { .kind::f16, .kind::tf32, .kind::f8f6f4 }

    ----------------------------------------------------------------------------------

    // 2. Integer type:

    #[name(Tcgen05MmaWsSpIntSharedA)]
    tcgen05.mma.ws.sp.cta_group::1.kind{.collector_usage} [d-tmem], a-desc, b-desc,
                                                          [sp-meta-tmem] , idesc,
                                                          enable-input-d {, zero-column-mask-desc};

    #[name(Tcgen05MmaWsSpIntTmemA)]
    tcgen05.mma.ws.sp.cta_group::1.kind{.collector_usage} [d-tmem], [a-tmem], b-desc,
                                                          [sp-meta-tmem] , idesc,
                                                          enable-input-d {, zero-column-mask-desc};

    .collector_usage = { .collector::buffer::op }
    #[name(IntKind)]
    .kind = { .kind::i8, .kind::ti16 }
    ::buffer = { ::b0, ::b1, ::b2, ::b3 }
    ::op   = { ::fill, ::use, ::lastuse, ::discard }
}

ptx_instruction! {
    #![name(tcgen05_fence)]
    #![attached(.fence::before_thread_sync, .fence::after_thread_sync)]
    #![needs(ptx 8.6 & (sm_100f | sm_110f))]

    #[name(Tcgen05FenceBeforeThreadSync)]
    tcgen05.fence::before_thread_sync ;
    #[name(Tcgen05FenceAfterThreadSync)]
    tcgen05.fence::after_thread_sync  ;
}

ptx_instruction! {
    #![name(tcgen05_commit)]
    #![opcode(tcgen05.commit)]
    #![ignored(.sync_restrict::shared::cta, .sync_restrict::shared::cluster)]
    #![needs(
        ptx 8.6 & (sm_100f | sm_110f);
        .multicast::cluster::16b => ptx 9.4;
        .multicast::cluster::32b | .sync_restrict* => ptx 9.4 & sm_107f
    )]
    #![operands(mbar: .u32 | .u64 load store; ctaMask: .u16; ctaMask: .u32 if .multicast::cluster::32b)]

    #[name(Tcgen05Commit)]
    tcgen05.commit.cta_group.completion_mechanism{.shared::cluster}{.multicast}.b64
                                                                [mbar] {, ctaMask};

    #[name(Tcgen05CommitSyncRestrict)]
    tcgen05.commit.cta_group.completion_mechanism.sync_restrict::shared::read::mma::a{.shared::cluster}{.multicast}.b64
                                                                [mbar] {, ctaMask};

    .completion_mechanism = { .mbarrier::arrive::one }
    .cta_group            = { .cta_group::1, .cta_group::2 }
    .multicast            = { .multicast::cluster{::16b, ::32b} }
}
