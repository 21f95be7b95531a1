//! Video.

ptx_instruction! {
    // 32-bit scalar operation, with optional secondary operation
    vop.dtype.atype.btype{.sat}       d, a{.asel}, b{.bsel};
    vop.dtype.atype.btype{.sat}.op2   d, a{.asel}, b{.bsel}, c;

    // 32-bit scalar operation, with optional data merge
    vop.dtype.atype.btype{.sat}  d.dsel, a{.asel}, b{.bsel}, c;

     vop   = { vadd, vsub, vabsdiff, vmin, vmax };
    .dtype = .atype = .btype = { .u32, .s32 };
    .dsel  = .asel  = .bsel  = { .b0, .b1, .b2, .b3, .h0, .h1 };
    .op2   = { .add, .min, .max };

    #![name(vadd)]
    #![structs(Vop, VopSecondary, VopMerge)]
    #![rename(vop = op, .op2 = secondary)]
    #![needs(ptx 2.0 & sm_20)]
    #![operands()]
    #![effects()]
    #![quirks(d, a, b, c: !component)]

    #[undocumented("ptxas takes `c` even if nothing is done with it.")]
    #[name(VopUnusedInput)]
    vop.dtype.atype.btype{.sat} d, a{.asel}, b{.bsel}, c;
}

ptx_instruction! {
    // 32-bit scalar operation, with optional secondary operation
    vop.dtype.atype.u32{.sat}.mode       d, a{.asel}, b{.bsel};
    vop.dtype.atype.u32{.sat}.mode.op2   d, a{.asel}, b{.bsel}, c;

    // 32-bit scalar operation, with optional data merge
    vop.dtype.atype.u32{.sat}.mode  d.dsel, a{.asel}, b{.bsel}, c;

     vop   = { vshl, vshr };
    .dtype = .atype = { .u32, .s32 };
    .mode  = { .clamp, .wrap };
    .dsel  = .asel  = .bsel  = { .b0, .b1, .b2, .b3, .h0, .h1 };
    .op2   = { .add, .min, .max };

    #![name(vshl)]
    #![structs(Vshift, VshiftSecondary, VshiftMerge)]
    #![rename(vop = op, .op2 = secondary)]
    #![needs(ptx 2.0 & sm_20)]
    #![operands(b: .u32)]
    #![effects()]
    #![quirks(d, a, b, c: !component)]

    #[undocumented("ptxas takes `c` even if nothing is done with it.")]
    #[name(VshiftUnusedInput)]
    vop.dtype.atype.u32{.sat}.mode d, a{.asel}, b{.bsel}, c;
}

ptx_instruction! {
    // 32-bit scalar operation
    vmad.dtype.atype.btype{.sat}{.scale}     d, {-}a{.asel}, {-}b{.bsel},
                                             {-}c;
    vmad.dtype.atype.btype.po{.sat}{.scale}  d, a{.asel}, b{.bsel}, c;

    .dtype = .atype = .btype = { .u32, .s32 };
    .asel  = .bsel  = { .b0, .b1, .b2, .b3, .h0, .h1 };
    .scale = { .shr7, .shr15 };

    #![name(vmad)]
    #![needs(ptx 2.0 & sm_20)]
    #![operands(c: addend)]
    #![effects()]
    #![quirks(d, a, b, c: !component)]
}

ptx_instruction! {
    // 32-bit scalar operation, with optional secondary operation
    vset.atype.btype.cmp       d, a{.asel}, b{.bsel};
    vset.atype.btype.cmp.op2   d, a{.asel}, b{.bsel}, c;

    // 32-bit scalar operation, with optional data merge
    vset.atype.btype.cmp  d.dsel, a{.asel}, b{.bsel}, c;

    .atype = .btype = { .u32, .s32 };
    .cmp   = { .eq, .ne, .lt, .le, .gt, .ge };
    .dsel  = .asel  = .bsel  = { .b0, .b1, .b2, .b3, .h0, .h1 };
    .op2   = { .add, .min, .max };

    #![name(vset)]
    #![structs(Vset, VsetSecondary, VsetMerge)]
    #![rename(.op2 = secondary, .cmp = cmp_op)]
    #![needs(ptx 2.0 & sm_20)]
    #![operands()]
    #![effects()]
    #![quirks(d, a, b, c: !component; d, c: .u32)]

    #[undocumented("ptxas takes `c` even if nothing is done with it.")]
    #[name(VsetUnusedInput)]
    vset.atype.btype.cmp d, a{.asel}, b{.bsel}, c;
}

ptx_annotations! { video_simd {
    #![needs(ptx 3.0 & sm_30)]
    #![operands(a, b, c: register)]
    #![effects()]
    #![quirks(d, a, b, c: !component !sum)]
} }

ptx_instruction! {
    // SIMD instruction with secondary SIMD merge operation
    vop2.dtype.atype.btype{.sat}  d{.mask}, a{.asel}, b{.bsel}, c;

    // SIMD instruction with secondary accumulate operation
    vop2.dtype.atype.btype.add  d{.mask}, a{.asel}, b{.bsel}, c;

     vop2  = { vadd2, vsub2, vavrg2, vabsdiff2, vmin2, vmax2 };
    .dtype = .atype = .btype = { .u32, .s32 };
    .mask  = { .h0, .h1, .h10 };  // defaults to .h10
    .asel  = .bsel  = { .hxy, where x,y are from { 0, 1, 2, 3 } };
       .asel defaults to .h10
       .bsel defaults to .h32

    #![name(vadd2)]
    #![structs(Vop2, Vop2Add)]
    #![rename(vop2 = op)]
    #![use(video_simd)]
}

ptx_instruction! {
    // SIMD instruction with secondary SIMD merge operation
    vset2.atype.btype.cmp  d{.mask}, a{.asel}, b{.bsel}, c;

    // SIMD instruction with secondary accumulate operation
    vset2.atype.btype.cmp.add  d{.mask}, a{.asel}, b{.bsel}, c;

    .atype = .btype = { .u32, .s32 };
    .cmp   = { .eq, .ne, .lt, .le, .gt, .ge };
    .mask  = { .h0, .h1, .h10 };  // defaults to .h10
    .asel  = .bsel  = { .hxy, where x,y are from { 0, 1, 2, 3 } };
       .asel defaults to .h10
       .bsel defaults to .h32

    #![name(vset2)]
    #![rename(.cmp = cmp_op)]
    #![use(video_simd)]
    #![quirks(d, c: .u32)]
}

ptx_instruction! {
    // SIMD instruction with secondary SIMD merge operation
    vop4.dtype.atype.btype{.sat}  d{.mask}, a{.asel}, b{.bsel}, c;

    // SIMD instruction with secondary accumulate operation
    vop4.dtype.atype.btype.add  d{.mask}, a{.asel}, b{.bsel}, c;
    vop4  = { vadd4, vsub4, vavrg4, vabsdiff4, vmin4, vmax4 };

    .dtype = .atype = .btype = { .u32, .s32 };
    .mask  = { .b0,
               .b1, .b10
               .b2, .b20, .b21, .b210,
               .b3, .b30, .b31, .b310, .b32, .b320, .b321, .b3210 };
        defaults to .b3210
    .asel = .bsel = .bxyzw, where x,y,z,w are from { 0, ..., 7 };
       .asel defaults to .b3210
       .bsel defaults to .b7654

    #![name(vadd4)]
    #![structs(Vop4, Vop4Add)]
    #![rename(vop4 = op)]
    #![use(video_simd)]
}

ptx_instruction! {
    // SIMD instruction with secondary SIMD merge operation
    vset4.atype.btype.cmp  d{.mask}, a{.asel}, b{.bsel}, c;

    // SIMD instruction with secondary accumulate operation
    vset4.atype.btype.cmp.add  d{.mask}, a{.asel}, b{.bsel}, c;

    .atype = .btype = { .u32, .s32 };
    .cmp   = { .eq, .ne, .lt, .le, .gt, .ge };
    .mask  = { .b0,
               .b1, .b10
               .b2, .b20, .b21, .b210,
               .b3, .b30, .b31, .b310, .b32, .b320, .b321, .b3210 };
        defaults to .b3210
    .asel = .bsel = .bxyzw, where x,y,z,w are from { 0, ..., 7 };
       .asel defaults to .b3210
       .bsel defaults to .b7654

    #![name(vset4)]
    #![rename(.cmp = cmp_op)]
    #![use(video_simd)]
    #![quirks(d, c: .u32)]
}
