//! Asynchronous warpgroup level matrix multiply-accumulate.

ptx_annotations! { warpgroup_mma {
    #![rename(imm-scale-a = scale_a, imm-scale-b = scale_b, imm-trans-a = trans_a, imm-trans-b = trans_b)]
    #![needs(.s8 & .u8 => ptx 8.4)]
    #![operands(
        d: update [n / 2]; d: .f16x2 [n / 4] if .dtype(.f16); a: .f16x2 [4] braced; a: .b32 if .s32;
        a-desc, b-desc: .u64 unbraced; scale-d: .pred in 0..=1; imm-scale-a, imm-scale-b: .s32 constant in 1 | -1;
        imm-trans-a, imm-trans-b: .s32 constant in 0..=1
    )]
    #![effects(loads collective)]
    #![quirks(d: strict)]
    #![erratum("`.aligned` may be left out.")]
    #![implied(.aligned)]
    #![ignored(.row, .col)]
    #![use(surplus_sizeless_type)]
} }

ptx_instruction! {
    // Half precision floating point type:

    wgmma.mma_async.sync.aligned.shape.dtype.f16.f16  d, a-desc, b-desc, scale-d, imm-scale-a, imm-scale-b, imm-trans-a, imm-trans-b;

    wgmma.mma_async.sync.aligned.shape.dtype.f16.f16  d, a, b-desc, scale-d, imm-scale-a, imm-scale-b, imm-trans-b;

    .shape   = {.m64n8k16, .m64n16k16, .m64n24k16, .m64n32k16,
                .m64n40k16, .m64n48k16, .m64n56k16, .m64n64k16,
                .m64n72k16, .m64n80k16, .m64n88k16, .m64n96k16,
                .m64n104k16, .m64n112k16, .m64n120k16, .m64n128k16,
                .m64n136k16, .m64n144k16, .m64n152k16, .m64n160k16,
                .m64n168k16, .m64n176k16, .m64n184k16, .m64n192k16,
                .m64n200k16, .m64n208k16, .m64n216k16, .m64n224k16,
                .m64n232k16, .m64n240k16, .m64n248k16, .m64n256k16};
    .dtype   = {.f16, .f32};

    // Alternate floating point type :

    .bf16 floating point type:

    wgmma.mma_async.sync.aligned.shape.dtype.bf16.bf16  d, a-desc, b-desc, scale-d, imm-scale-a, imm-scale-b, imm-trans-a, imm-trans-b;

    wgmma.mma_async.sync.aligned.shape.dtype.bf16.bf16  d, a, b-desc, scale-d, imm-scale-a, imm-scale-b, imm-trans-b;

    .shape   = {.m64n8k16, .m64n16k16, .m64n24k16, .m64n32k16,
                .m64n40k16, .m64n48k16, .m64n56k16, .m64n64k16,
                .m64n72k16, .m64n80k16, .m64n88k16, .m64n96k16,
                .m64n104k16, .m64n112k16, .m64n120k16, .m64n128k16,
                .m64n136k16, .m64n144k16, .m64n152k16, .m64n160k16,
                .m64n168k16, .m64n176k16, .m64n184k16, .m64n192k16,
                .m64n200k16, .m64n208k16, .m64n216k16, .m64n224k16,
                .m64n232k16, .m64n240k16, .m64n248k16, .m64n256k16};
    .dtype  = {.f32};

    .tf32 floating point type:

    wgmma.mma_async.sync.aligned.shape.dtype.tf32.tf32  d, a-desc, b-desc, scale-d, imm-scale-a, imm-scale-b;

    wgmma.mma_async.sync.aligned.shape.dtype.tf32.tf32  d, a, b-desc, scale-d, imm-scale-a, imm-scale-b;

    .shape   = {.m64n8k8, .m64n16k8, .m64n24k8, .m64n32k8,
                .m64n40k8, .m64n48k8, .m64n56k8, .m64n64k8,
                .m64n72k8, .m64n80k8, .m64n88k8, .m64n96k8,
                .m64n104k8, .m64n112k8, .m64n120k8, .m64n128k8,
                .m64n136k8, .m64n144k8, .m64n152k8, .m64n160k8,
                .m64n168k8, .m64n176k8, .m64n184k8, .m64n192k8,
                .m64n200k8, .m64n208k8, .m64n216k8, .m64n224k8,
                .m64n232k8, .m64n240k8, .m64n248k8, .m64n256k8};
    .dtype  = {.f32};

    FP8 floating point type

    wgmma.mma_async.sync.aligned.shape.dtype.atype.btype  d, a-desc, b-desc, scale-d, imm-scale-a, imm-scale-b;

    wgmma.mma_async.sync.aligned.shape.dtype.atype.btype  d, a, b-desc, scale-d, imm-scale-a, imm-scale-b;

    .shape   = {.m64n8k32, .m64n16k32, .m64n24k32, .m64n32k32,
                .m64n40k32, .m64n48k32, .m64n56k32, .m64n64k32,
                .m64n72k32, .m64n80k32, .m64n88k32, .m64n96k32,
                .m64n104k32, .m64n112k32, .m64n120k32, .m64n128k32,
                .m64n136k32, .m64n144k32, .m64n152k32, .m64n160k32,
                .m64n168k32, .m64n176k32, .m64n184k32, .m64n192k32,
                .m64n200k32, .m64n208k32, .m64n216k32, .m64n224k32,
                .m64n232k32, .m64n240k32, .m64n248k32, .m64n256k32};
    .atype  = {.e4m3, .e5m2};
    .btype  = {.e4m3, .e5m2};
    .dtype  = {.f16, .f32};

    // Integer type:

    wgmma.mma_async.sync.aligned.shape{.satfinite}.s32.atype.btype  d, a-desc, b-desc, scale-d;

    wgmma.mma_async.sync.aligned.shape{.satfinite}.s32.atype.btype  d, a, b-desc, scale-d;

    .shape   = {.m64n8k32, .m64n16k32, .m64n24k32, .m64n32k32,
                .m64n48k32, .m64n64k32, .m64n80k32, .m64n96k32,
                .m64n112k32, .m64n128k32, .m64n144k32, .m64n160k32,
                .m64n176k32, .m64n192k32, .m64n208k32, .m64n224k32};
    .atype  = {.s8, .u8};
    .btype  = {.s8, .u8};

    // Single bit:

    wgmma.mma_async.sync.aligned.shape.s32.b1.b1.op.popc  d, a-desc, b-desc, scale-d;

    wgmma.mma_async.sync.aligned.shape.s32.b1.b1.op.popc  d, a, b-desc, scale-d;

    .shape   = {.m64n8k256, .m64n16k256, .m64n24k256, .m64n32k256,
                .m64n48k256, .m64n64k256, .m64n80k256, .m64n96k256,
                .m64n112k256, .m64n128k256, .m64n144k256, .m64n160k256,
                .m64n176k256, .m64n192k256, .m64n208k256, .m64n224k256,
                .m64n240k256, .m64n256k256};
    .op  = {.and};

    #![name(wgmma_mma_async)]
    #![opcode(wgmma.mma_async)]
    #![structs(
        WgmmaF16SharedA, WgmmaF16RegisterA, WgmmaBf16SharedA, WgmmaBf16RegisterA, WgmmaTf32SharedA,
        WgmmaTf32RegisterA, WgmmaF8SharedA, WgmmaF8RegisterA, WgmmaInt8SharedA, WgmmaInt8RegisterA, WgmmaB1SharedA,
        WgmmaB1RegisterA
    )]
    #![enums(
        Shape = .shape, AccumulatorType = .dtype, F32Type = WgmmaBf16SharedA.dtype,
        Tf32Shape = WgmmaTf32SharedA.shape, F8Shape = WgmmaF8SharedA.shape, F8Type = .atype,
        Int8Shape = WgmmaInt8SharedA.shape, Int8Type = WgmmaInt8SharedA.atype, B1Shape = WgmmaB1SharedA.shape
    )]
    #![boxed for
        WgmmaF16SharedA, WgmmaF16RegisterA, WgmmaBf16SharedA, WgmmaBf16RegisterA, WgmmaTf32SharedA,
        WgmmaTf32RegisterA, WgmmaF8SharedA, WgmmaF8RegisterA]
    #![ordered(.op, .popc)]
    #![use(warpgroup_mma)]
    #![needs(ptx 8.0 & sm_90a)]

    #[erratum("The integer shapes go on to n240 and n256.")]
    #[after(WgmmaInt8RegisterA)]
    .shape += {.m64n240k32, .m64n256k32};
}

ptx_instruction! {
    // Half precision floating point type:

    wgmma.mma_async.sp.sync.aligned.shape.dtype.f16.f16  d, a-desc, b-desc, sp-meta, sp-sel, scale-d, imm-scale-a, imm-scale-b, imm-trans-a, imm-trans-b;

    wgmma.mma_async.sp.sync.aligned.shape.dtype.f16.f16  d, a, b-desc, sp-meta, sp-sel, scale-d, imm-scale-a, imm-scale-b, imm-trans-b;

    .shape   = {.m64n8k32, .m64n16k32, .m64n24k32, .m64n32k32,
                .m64n40k32, .m64n48k32, .m64n56k32, .m64n64k32,
                .m64n72k32, .m64n80k32, .m64n88k32, .m64n96k32,
                .m64n104k32, .m64n112k32, .m64n120k32, .m64n128k32,
                .m64n136k32, .m64n144k32, .m64n152k32, .m64n160k32,
                .m64n168k32, .m64n176k32, .m64n184k32, .m64n192k32,
                .m64n200k32, .m64n208k32, .m64n216k32, .m64n224k32,
                .m64n232k32, .m64n240k32, .m64n248k32, .m64n256k32};
    .dtype   = {.f16, .f32};

    // Alternate floating point type :

    .bf16 floating point type:

    wgmma.mma_async.sp.sync.aligned.shape.dtype.bf16.bf16  d, a-desc, b-desc, sp-meta, sp-sel, scale-d, imm-scale-a, imm-scale-b, imm-trans-a, imm-trans-b;

    wgmma.mma_async.sp.sync.aligned.shape.dtype.bf16.bf16  d, a, b-desc, sp-meta, sp-sel, scale-d, imm-scale-a, imm-scale-b, imm-trans-b;

    .shape   = {.m64n8k32, .m64n16k32, .m64n24k32, .m64n32k32,
                .m64n40k32, .m64n48k32, .m64n56k32, .m64n64k32,
                .m64n72k32, .m64n80k32, .m64n88k32, .m64n96k32,
                .m64n104k32, .m64n112k32, .m64n120k32, .m64n128k32,
                .m64n136k32, .m64n144k32, .m64n152k32, .m64n160k32,
                .m64n168k32, .m64n176k32, .m64n184k32, .m64n192k32,
                .m64n200k32, .m64n208k32, .m64n216k32, .m64n224k32,
                .m64n232k32, .m64n240k32, .m64n248k32, .m64n256k32};
    .dtype  = {.f32};

    .tf32 floating point type:

    wgmma.mma_async.sp.sync.aligned.shape.dtype.tf32.tf32  d, a-desc, b-desc, sp-meta, sp-sel, scale-d, imm-scale-a, imm-scale-b;

    wgmma.mma_async.sp.sync.aligned.shape.dtype.tf32.tf32  d, a, b-desc, sp-meta, sp-sel, scale-d, imm-scale-a, imm-scale-b;

    .shape   = {.m64n8k16, .m64n16k16, .m64n24k16, .m64n32k16,
                .m64n40k16, .m64n48k16, .m64n56k16, .m64n64k16,
                .m64n72k16, .m64n80k16, .m64n88k16, .m64n96k16,
                .m64n104k16, .m64n112k16, .m64n120k16, .m64n128k16,
                .m64n136k16, .m64n144k16, .m64n152k16, .m64n160k16,
                .m64n168k16, .m64n176k16, .m64n184k16, .m64n192k16,
                .m64n200k16, .m64n208k16, .m64n216k16, .m64n224k16,
                .m64n232k16, .m64n240k16, .m64n248k16, .m64n256k16};
    .dtype  = {.f32};

    FP8 floating point type

    wgmma.mma_async.sp.sync.aligned.shape.dtype.atype.btype  d, a-desc, b-desc, sp-meta, sp-sel, scale-d, imm-scale-a, imm-scale-b;

    wgmma.mma_async.sp.sync.aligned.shape.dtype.atype.btype  d, a, b-desc, sp-meta, sp-sel, scale-d, imm-scale-a, imm-scale-b;

    .shape   = {.m64n8k64, .m64n16k64, .m64n24k64, .m64n32k64,
                .m64n40k64, .m64n48k64, .m64n56k64, .m64n64k64,
                .m64n72k64, .m64n80k64, .m64n88k64, .m64n96k64,
                .m64n104k64, .m64n112k64, .m64n120k64, .m64n128k64,
                .m64n136k64, .m64n144k64, .m64n152k64, .m64n160k64,
                .m64n168k64, .m64n176k64, .m64n184k64, .m64n192k64,
                .m64n200k64, .m64n208k64, .m64n216k64, .m64n224k64,
                .m64n232k64, .m64n240k64, .m64n248k64, .m64n256k64};
    .atype  = {.e4m3, .e5m2};
    .btype  = {.e4m3, .e5m2};
    .dtype  = {.f16, .f32};

    // Integer type:

    wgmma.mma_async.sp.sync.aligned.shape{.satfinite}.s32.atype.btype  d, a-desc, b-desc, sp-meta, sp-sel, scale-d;

    wgmma.mma_async.sp.sync.aligned.shape{.satfinite}.s32.atype.btype  d, a, b-desc, sp-meta, sp-sel, scale-d;

    .shape   = {.m64n8k64, .m64n16k64, .m64n24k64, .m64n32k64,
                .m64n48k64, .m64n64k64, .m64n80k64, .m64n96k64,
                .m64n112k64, .m64n128k64, .m64n144k64, .m64n160k64,
                .m64n176k64, .m64n192k64, .m64n208k64, .m64n224k64,
                .m64n240k64, .m64n256k64};
    .atype  = {.s8, .u8};
    .btype  = {.s8, .u8};

    #![name(wgmma_mma_async_sp)]
    #![opcode(wgmma.mma_async)]
    #![structs(
        WgmmaSpF16SharedA, WgmmaSpF16RegisterA, WgmmaSpBf16SharedA, WgmmaSpBf16RegisterA, WgmmaSpTf32SharedA,
        WgmmaSpTf32RegisterA, WgmmaSpF8SharedA, WgmmaSpF8RegisterA, WgmmaSpInt8SharedA, WgmmaSpInt8RegisterA
    )]
    #![enums(
        Shape = .shape, AccumulatorType = .dtype, F32Type = WgmmaSpBf16SharedA.dtype,
        Tf32Shape = WgmmaSpTf32SharedA.shape, F8Shape = WgmmaSpF8SharedA.shape, F8Type = .atype,
        Int8Shape = WgmmaSpInt8SharedA.shape, Int8Type = WgmmaSpInt8SharedA.atype
    )]
    #![boxed]
    #![use(warpgroup_mma)]
    #![needs(ptx 8.2 & sm_90a)]
    #![operands(sp-meta: .b32 register; sp-sel: .u32 constant in 0..=1; sp-sel: in 0 if .atype)]
    #![quirks(sp-meta: .b32 | .pred [?])]
}

ptx_annotations! { warpgroup_synchronization {
    #![needs(ptx 8.0 & sm_90a)]
    #![effects(ordered collective)]
    #![erratum("`.aligned` may be left out.")]
    #![implied(.aligned)]
} }

ptx_instruction! {
    wgmma.fence.sync.aligned;

    #![name(wgmma_fence)]
    #![opcode(wgmma.fence)]
    #![structs(WgmmaFence)]
    #![use(warpgroup_synchronization)]
}

ptx_instruction! {
    wgmma.commit_group.sync.aligned;

    #![name(wgmma_commit_group)]
    #![opcode(wgmma.commit_group)]
    #![structs(WgmmaCommitGroup)]
    #![use(warpgroup_synchronization)]
}

ptx_instruction! {
    wgmma.wait_group.sync.aligned N;

    #![name(wgmma_wait_group)]
    #![opcode(wgmma.wait_group)]
    #![structs(WgmmaWaitGroup)]
    #![use(warpgroup_synchronization)]
    #![operands(N: .u32 constant in 0..=9223372036854775807)]
}
