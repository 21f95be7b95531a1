//! Asynchronous warpgroup level matrix multiply-accumulate.

ptx_instruction! {
    #![name(wgmma_mma_async)]
    #![opcode(wgmma.mma_async)]
    #![ordered(.op, .popc)]
    #![erratum("`.aligned` may be left out.")]
    #![implied(.aligned)]
    #![ignored(.row, .col, .texref, .samplerref, .surfref)]
    #![rename(imm-scale-a = scale_a, imm-scale-b = scale_b, imm-trans-a = trans_a, imm-trans-b = trans_b)]
    #![needs(ptx 8.0 & sm_90a; .s8 & .u8 => ptx 8.4)]
    #![operands(
        d: update exact [n / 2];
        d: .f16x2 [n / 4] if .dtype(.f16);
        a: .f16x2 [4] braced;
        a: .b32 if .s32;
        a-desc, b-desc: .u64 unbraced;
        scale-d: .pred in 0..=1;
        imm-scale-a, imm-scale-b: .s32 constant in 1 | -1;
        imm-trans-a, imm-trans-b: .s32 constant in 0..=1
    )]

    // Half precision floating point type:

    #[name(WgmmaF16SharedA)]
    wgmma.mma_async.sync.aligned.shape.dtype.f16.f16  d, a-desc, b-desc, scale-d, imm-scale-a, imm-scale-b, imm-trans-a, imm-trans-b;

    #[name(WgmmaF16RegisterA)]
    wgmma.mma_async.sync.aligned.shape.dtype.f16.f16  d, a, b-desc, scale-d, imm-scale-a, imm-scale-b, imm-trans-b;

    #[name(Shape)]
    .shape   = {.m64n8k16, .m64n16k16, .m64n24k16, .m64n32k16,
                .m64n40k16, .m64n48k16, .m64n56k16, .m64n64k16,
                .m64n72k16, .m64n80k16, .m64n88k16, .m64n96k16,
                .m64n104k16, .m64n112k16, .m64n120k16, .m64n128k16,
                .m64n136k16, .m64n144k16, .m64n152k16, .m64n160k16,
                .m64n168k16, .m64n176k16, .m64n184k16, .m64n192k16,
                .m64n200k16, .m64n208k16, .m64n216k16, .m64n224k16,
                .m64n232k16, .m64n240k16, .m64n248k16, .m64n256k16};
    #[name(AccumulatorType)]
    .dtype   = {.f16, .f32};

    // Alternate floating point type :

    .bf16 floating point type:

    #[name(WgmmaBf16SharedA)]
    wgmma.mma_async.sync.aligned.shape.dtype.bf16.bf16  d, a-desc, b-desc, scale-d, imm-scale-a, imm-scale-b, imm-trans-a, imm-trans-b;

    #[name(WgmmaBf16RegisterA)]
    wgmma.mma_async.sync.aligned.shape.dtype.bf16.bf16  d, a, b-desc, scale-d, imm-scale-a, imm-scale-b, imm-trans-b;

    .shape   = {.m64n8k16, .m64n16k16, .m64n24k16, .m64n32k16,
                .m64n40k16, .m64n48k16, .m64n56k16, .m64n64k16,
                .m64n72k16, .m64n80k16, .m64n88k16, .m64n96k16,
                .m64n104k16, .m64n112k16, .m64n120k16, .m64n128k16,
                .m64n136k16, .m64n144k16, .m64n152k16, .m64n160k16,
                .m64n168k16, .m64n176k16, .m64n184k16, .m64n192k16,
                .m64n200k16, .m64n208k16, .m64n216k16, .m64n224k16,
                .m64n232k16, .m64n240k16, .m64n248k16, .m64n256k16};
    #[name(F32Type)]
    .dtype  = {.f32};

    .tf32 floating point type:

    #[name(WgmmaTf32SharedA)]
    wgmma.mma_async.sync.aligned.shape.dtype.tf32.tf32  d, a-desc, b-desc, scale-d, imm-scale-a, imm-scale-b;

    #[name(WgmmaTf32RegisterA)]
    wgmma.mma_async.sync.aligned.shape.dtype.tf32.tf32  d, a, b-desc, scale-d, imm-scale-a, imm-scale-b;

    #[name(Tf32Shape)]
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

    #[name(WgmmaF8SharedA)]
    wgmma.mma_async.sync.aligned.shape.dtype.atype.btype  d, a-desc, b-desc, scale-d, imm-scale-a, imm-scale-b;

    #[name(WgmmaF8RegisterA)]
    wgmma.mma_async.sync.aligned.shape.dtype.atype.btype  d, a, b-desc, scale-d, imm-scale-a, imm-scale-b;

    #[name(F8Shape)]
    .shape   = {.m64n8k32, .m64n16k32, .m64n24k32, .m64n32k32,
                .m64n40k32, .m64n48k32, .m64n56k32, .m64n64k32,
                .m64n72k32, .m64n80k32, .m64n88k32, .m64n96k32,
                .m64n104k32, .m64n112k32, .m64n120k32, .m64n128k32,
                .m64n136k32, .m64n144k32, .m64n152k32, .m64n160k32,
                .m64n168k32, .m64n176k32, .m64n184k32, .m64n192k32,
                .m64n200k32, .m64n208k32, .m64n216k32, .m64n224k32,
                .m64n232k32, .m64n240k32, .m64n248k32, .m64n256k32};
    #[name(F8Type)]
    .atype  = {.e4m3, .e5m2};
    .btype  = {.e4m3, .e5m2};
    .dtype  = {.f16, .f32};

    // Integer type:

    #[name(WgmmaInt8SharedA)]
    wgmma.mma_async.sync.aligned.shape{.satfinite}.s32.atype.btype  d, a-desc, b-desc, scale-d;

    #[name(WgmmaInt8RegisterA)]
    wgmma.mma_async.sync.aligned.shape{.satfinite}.s32.atype.btype  d, a, b-desc, scale-d;

    #[name(Int8Shape)]
    .shape   = {.m64n8k32, .m64n16k32, .m64n24k32, .m64n32k32,
                .m64n48k32, .m64n64k32, .m64n80k32, .m64n96k32,
                .m64n112k32, .m64n128k32, .m64n144k32, .m64n160k32,
                .m64n176k32, .m64n192k32, .m64n208k32, .m64n224k32};
    #[erratum("The integer shapes go on to n240 and n256.")]
    .shape  += {.m64n240k32, .m64n256k32};
    #[name(Int8Type)]
    .atype  = {.s8, .u8};
    .btype  = {.s8, .u8};

    // Single bit:

    #[name(WgmmaB1SharedA)]
    wgmma.mma_async.sync.aligned.shape.s32.b1.b1.op.popc  d, a-desc, b-desc, scale-d;

    #[name(WgmmaB1RegisterA)]
    wgmma.mma_async.sync.aligned.shape.s32.b1.b1.op.popc  d, a, b-desc, scale-d;

    #[name(B1Shape)]
    .shape   = {.m64n8k256, .m64n16k256, .m64n24k256, .m64n32k256,
                .m64n48k256, .m64n64k256, .m64n80k256, .m64n96k256,
                .m64n112k256, .m64n128k256, .m64n144k256, .m64n160k256,
                .m64n176k256, .m64n192k256, .m64n208k256, .m64n224k256,
                .m64n240k256, .m64n256k256};
    .op  = {.and};
}

ptx_instruction! {
    #![name(wgmma_mma_async_sp)]
    #![opcode(wgmma.mma_async)]
    #![erratum("`.aligned` may be left out.")]
    #![implied(.aligned)]
    #![ignored(.row, .col, .texref, .samplerref, .surfref)]
    #![rename(imm-scale-a = scale_a, imm-scale-b = scale_b, imm-trans-a = trans_a, imm-trans-b = trans_b)]
    #![needs(ptx 8.2 & sm_90a; .s8 & .u8 => ptx 8.4)]
    #![operands(
        d: update exact [n / 2];
        d: .f16x2 [n / 4] if .dtype(.f16);
        a: .f16x2 [4] braced;
        a: .b32 if .s32;
        a-desc, b-desc: .u64 unbraced;
        sp-meta: .b32 | .pred [0 | 1 | 2 | 3 | 4] register;
        sp-sel: .u32 constant in 0..=1;
        sp-sel: in 0 if .atype;
        scale-d: .pred in 0..=1;
        imm-scale-a, imm-scale-b: .s32 constant in 1 | -1;
        imm-trans-a, imm-trans-b: .s32 constant in 0..=1
    )]

    // Half precision floating point type:

    #[name(WgmmaSpF16SharedA)]
    wgmma.mma_async.sp.sync.aligned.shape.dtype.f16.f16  d, a-desc, b-desc, sp-meta, sp-sel, scale-d, imm-scale-a, imm-scale-b, imm-trans-a, imm-trans-b;

    #[name(WgmmaSpF16RegisterA)]
    wgmma.mma_async.sp.sync.aligned.shape.dtype.f16.f16  d, a, b-desc, sp-meta, sp-sel, scale-d, imm-scale-a, imm-scale-b, imm-trans-b;

    #[name(Shape)]
    .shape   = {.m64n8k32, .m64n16k32, .m64n24k32, .m64n32k32,
                .m64n40k32, .m64n48k32, .m64n56k32, .m64n64k32,
                .m64n72k32, .m64n80k32, .m64n88k32, .m64n96k32,
                .m64n104k32, .m64n112k32, .m64n120k32, .m64n128k32,
                .m64n136k32, .m64n144k32, .m64n152k32, .m64n160k32,
                .m64n168k32, .m64n176k32, .m64n184k32, .m64n192k32,
                .m64n200k32, .m64n208k32, .m64n216k32, .m64n224k32,
                .m64n232k32, .m64n240k32, .m64n248k32, .m64n256k32};
    #[name(AccumulatorType)]
    .dtype   = {.f16, .f32};

    // Alternate floating point type :

    .bf16 floating point type:

    #[name(WgmmaSpBf16SharedA)]
    wgmma.mma_async.sp.sync.aligned.shape.dtype.bf16.bf16  d, a-desc, b-desc, sp-meta, sp-sel, scale-d, imm-scale-a, imm-scale-b, imm-trans-a, imm-trans-b;

    #[name(WgmmaSpBf16RegisterA)]
    wgmma.mma_async.sp.sync.aligned.shape.dtype.bf16.bf16  d, a, b-desc, sp-meta, sp-sel, scale-d, imm-scale-a, imm-scale-b, imm-trans-b;

    .shape   = {.m64n8k32, .m64n16k32, .m64n24k32, .m64n32k32,
                .m64n40k32, .m64n48k32, .m64n56k32, .m64n64k32,
                .m64n72k32, .m64n80k32, .m64n88k32, .m64n96k32,
                .m64n104k32, .m64n112k32, .m64n120k32, .m64n128k32,
                .m64n136k32, .m64n144k32, .m64n152k32, .m64n160k32,
                .m64n168k32, .m64n176k32, .m64n184k32, .m64n192k32,
                .m64n200k32, .m64n208k32, .m64n216k32, .m64n224k32,
                .m64n232k32, .m64n240k32, .m64n248k32, .m64n256k32};
    #[name(F32Type)]
    .dtype  = {.f32};

    .tf32 floating point type:

    #[name(WgmmaSpTf32SharedA)]
    wgmma.mma_async.sp.sync.aligned.shape.dtype.tf32.tf32  d, a-desc, b-desc, sp-meta, sp-sel, scale-d, imm-scale-a, imm-scale-b;

    #[name(WgmmaSpTf32RegisterA)]
    wgmma.mma_async.sp.sync.aligned.shape.dtype.tf32.tf32  d, a, b-desc, sp-meta, sp-sel, scale-d, imm-scale-a, imm-scale-b;

    #[name(Tf32Shape)]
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

    #[name(WgmmaSpF8SharedA)]
    wgmma.mma_async.sp.sync.aligned.shape.dtype.atype.btype  d, a-desc, b-desc, sp-meta, sp-sel, scale-d, imm-scale-a, imm-scale-b;

    #[name(WgmmaSpF8RegisterA)]
    wgmma.mma_async.sp.sync.aligned.shape.dtype.atype.btype  d, a, b-desc, sp-meta, sp-sel, scale-d, imm-scale-a, imm-scale-b;

    #[name(F8Shape)]
    .shape   = {.m64n8k64, .m64n16k64, .m64n24k64, .m64n32k64,
                .m64n40k64, .m64n48k64, .m64n56k64, .m64n64k64,
                .m64n72k64, .m64n80k64, .m64n88k64, .m64n96k64,
                .m64n104k64, .m64n112k64, .m64n120k64, .m64n128k64,
                .m64n136k64, .m64n144k64, .m64n152k64, .m64n160k64,
                .m64n168k64, .m64n176k64, .m64n184k64, .m64n192k64,
                .m64n200k64, .m64n208k64, .m64n216k64, .m64n224k64,
                .m64n232k64, .m64n240k64, .m64n248k64, .m64n256k64};
    #[name(F8Type)]
    .atype  = {.e4m3, .e5m2};
    .btype  = {.e4m3, .e5m2};
    .dtype  = {.f16, .f32};

    // Integer type:

    #[name(WgmmaSpInt8SharedA)]
    wgmma.mma_async.sp.sync.aligned.shape{.satfinite}.s32.atype.btype  d, a-desc, b-desc, sp-meta, sp-sel, scale-d;

    #[name(WgmmaSpInt8RegisterA)]
    wgmma.mma_async.sp.sync.aligned.shape{.satfinite}.s32.atype.btype  d, a, b-desc, sp-meta, sp-sel, scale-d;

    #[name(Int8Shape)]
    .shape   = {.m64n8k64, .m64n16k64, .m64n24k64, .m64n32k64,
                .m64n48k64, .m64n64k64, .m64n80k64, .m64n96k64,
                .m64n112k64, .m64n128k64, .m64n144k64, .m64n160k64,
                .m64n176k64, .m64n192k64, .m64n208k64, .m64n224k64,
                .m64n240k64, .m64n256k64};
    #[name(Int8Type)]
    .atype  = {.s8, .u8};
    .btype  = {.s8, .u8};
}

ptx_instruction! {
    #![name(wgmma_fence)]
    #![opcode(wgmma.fence)]
    #![erratum("`.aligned` may be left out.")]
    #![implied(.aligned)]
    #![needs(ptx 8.0 & sm_90a)]

    #[name(WgmmaFence)]
    wgmma.fence.sync.aligned;
}

ptx_instruction! {
    #![name(wgmma_commit_group)]
    #![opcode(wgmma.commit_group)]
    #![erratum("`.aligned` may be left out.")]
    #![implied(.aligned)]
    #![needs(ptx 8.0 & sm_90a)]

    #[name(WgmmaCommitGroup)]
    wgmma.commit_group.sync.aligned;
}

ptx_instruction! {
    #![name(wgmma_wait_group)]
    #![opcode(wgmma.wait_group)]
    #![erratum("`.aligned` may be left out.")]
    #![implied(.aligned)]
    #![needs(ptx 8.0 & sm_90a)]
    #![operands(N: .u32 constant in 0..=9223372036854775807)]

    #[name(WgmmaWaitGroup)]
    wgmma.wait_group.sync.aligned N;
}
