//! Fabric.

ptx_instruction! {
    fabric.try_get.async.dst.completion_mechanism{.level::cache_hint}.sem.scope.b128 [dst], [srcLeId, srcDataOff], size, [bar] {, cache_policy};

    .dst = { .shared::cta }
    .completion_mechanism = { .mbarrier::complete_tx::bytes.mbarrier::report::fabric }
    .sem = { .relaxed }
    .scope = { .sys }
    .level::cache_hint = { .L2::cache_hint }

    #![name(fabric_try_get)]
    #![opcode(fabric.try_get.async)]
    #![structs(FabricTryGet)]
    #![rename(.dst = dst_space, bar = mbar)]
    #![boxed]
    #![needs(ptx 9.3 & sm_100; .sem => .scope)]
    #![operands(dst: .u32 | .u64 bytes(size); srcLeId: .u32 register !load; srcDataOff: .u64 register)]
    #![operands(size: .u32; bar: .u32 | .u64 space(.shared) load store bytes(8); cache_policy: .u64)]
    #![effects(loads ordered)]
    #![quirks(srcLeId: !special !function; dst, bar: bare)]

    #[undocumented("ptxas lets `.relaxed` be left out.")]
    .sem += { none }
    #[undocumented("ptxas lets `.sys` be left out along with `.relaxed`.")]
    .scope += { none }
}

ptx_instruction! {
    fabric.try_put.async{.multimem}.src.completion_mechanism0{.level::cache_hint}.sem.scope.b128 [dstLeId, dstDataOff], [src], size, [bar] {, cache_policy};

    fabric.try_put.async{.multimem}.src.completion_mechanism0{.level::cache_hint}.cp_mask.sem.scope.b128 [dstLeId, dstDataOff], [src], size, [bar], bytemask {, cache_policy};

    fabric.try_put.async{.multimem}.src.completion_mechanism1{.level::cache_hint}.sem.scope.b128 [dstLeId, dstDataOff, dstCounterOff], [src], size, [bar] {, cache_policy};

    .src = { .shared::cta }
    .completion_mechanism0 = { .mbarrier::complete_tx::16B.mbarrier::report::fabric }
    .completion_mechanism1 = { .mbarrier::complete_tx::16B.mbarrier::report::fabric.counted::bytes }
    .sem = { .relaxed }
    .scope = { .sys }
    .level::cache_hint = { .L2::cache_hint }

    #![name(fabric_try_put)]
    #![opcode(fabric.try_put.async)]
    #![structs(FabricTryPut, FabricTryPutMasked, FabricTryPutCounted)]
    #![rename(.src = src_space, bar = mbar, bytemask = byte_mask)]
    #![boxed]
    #![needs(ptx 9.3 & sm_100; .sem => .scope)]
    #![operands(dstLeId: .u32 register !store; dstDataOff, dstCounterOff: .u64 register)]
    #![operands(src: .u32 | .u64 space(.src) bytes(size))]
    #![operands(size: .u32; bar: .u32 | .u64 space(.shared) load store bytes(8))]
    #![operands(bytemask: .b16; cache_policy: .u64)]
    #![effects(stores ordered)]
    #![quirks(dstLeId: !special !function; src, bar: bare; bytemask: [0 | 1])]

    #[undocumented("ptxas lets `.relaxed` be left out.")]
    .sem += { none }
    #[undocumented("ptxas lets `.sys` be left out along with `.relaxed`.")]
    .scope += { none }
}

ptx_instruction! {
    fabric.try_red.async{.multimem}.src.completion_mechanism0{.level::cache_hint}.sem.scope.redOpBit.typeBit [dstLeId, dstDataOff], [src], size, [bar] {, cache_policy};

    fabric.try_red.async{.multimem}.src.completion_mechanism0{.level::cache_hint}.sem.scope.redOpMinMax.typeMinMax [dstLeId, dstDataOff], [src], size, [bar] {, cache_policy};

    fabric.try_red.async{.multimem}.src.completion_mechanism0{.level::cache_hint}.sem.scope.redOpArith.typeArith [dstLeId, dstDataOff], [src], size, [bar] {, cache_policy};

    fabric.try_red.async{.multimem}.src.completion_mechanism1{.level::cache_hint}.sem.scope.redOpBit.typeBit [dstLeId, dstDataOff, dstCounterOff], [src], size, [bar] {, cache_policy};

    fabric.try_red.async{.multimem}.src.completion_mechanism1{.level::cache_hint}.sem.scope.redOpMinMax.typeMinMax [dstLeId, dstDataOff, dstCounterOff], [src], size, [bar] {, cache_policy};

    fabric.try_red.async{.multimem}.src.completion_mechanism1{.level::cache_hint}.sem.scope.redOpAdd.typeAdd [dstLeId, dstDataOff, dstCounterOff], [src], size, [bar] {, cache_policy};

    .src = { .shared::cta }
    .completion_mechanism0 = { .mbarrier::complete_tx::16B.mbarrier::report::fabric }
    .completion_mechanism1 = { .mbarrier::complete_tx::16B.mbarrier::report::fabric.counted::bytes }
    .sem = { .relaxed }
    .scope = { .sys }
    .level::cache_hint = { .L2::cache_hint }
    .redOpBit = { .and, .xor, .or }
    .typeBit = { .b32, .b64 }
    .redOpMinMax = { .min, .max }
    .typeMinMax = { .u32, .s32, .u64, .s64, .f16, .bf16 }
    .redOpArith = { .add }
    .typeArith = { .u32, .u64, .f16, .bf16, .f32, .f64 }
    .redOpAdd = { .add }
    .typeAdd = { .u32, .u64, .f16, .bf16, .f32, .f64 }

    #![name(fabric_try_red)]
    #![opcode(fabric.try_red.async)]
    #![structs(
        FabricTryRedBitwise, FabricTryRedMinMax, FabricTryRedAdd, FabricTryRedBitwiseCounted,
        FabricTryRedMinMaxCounted, FabricTryRedAddCounted
    )]
    #![enums(CompletionMechanism = .completion_mechanism0, CountedCompletionMechanism = .completion_mechanism1)]
    #![rename(.src = src_space, .redOpBit = red_op, .redOpMinMax = red_op, .redOpArith = red_op, .redOpAdd = red_op)]
    #![rename(.typeBit = ty, .typeMinMax = ty, .typeArith = ty, .typeAdd = ty)]
    #![rename(bar = mbar)]
    #![boxed]
    #![needs(ptx 9.3 & sm_100; .sem => .scope)]
    #![operands(dstLeId: .u32 register !store; dstDataOff, dstCounterOff: .u64 register)]
    #![operands(src: .u32 | .u64 space(.src) bytes(size))]
    #![operands(size: .u32; bar: .u32 | .u64 space(.shared) load store bytes(8); cache_policy: .u64)]
    #![effects(loads stores ordered)]
    #![quirks(dstLeId: !special !function; src, bar: bare)]
    #![use(surplus_sizeless_type)]

    #[undocumented("ptxas lets `.relaxed` be left out.")]
    .sem += { none }
    #[undocumented("ptxas lets `.sys` be left out along with `.relaxed`.")]
    .scope += { none }
}

ptx_instruction! {
    fabric.try_pullred.async.multimem.dst.completion_mechanism.sem.scope.redOpBit.typeBit.sync [dst], [srcLeId, srcDataOff], size, [bar], imm-membermask;

    fabric.try_pullred.async.multimem.dst.completion_mechanism.sem.scope.redOpMinMax.typeMinMax.sync [dst], [srcLeId, srcDataOff], size, [bar], imm-membermask;

    fabric.try_pullred.async.multimem.dst.completion_mechanism.sem.scope.redOpAdd.typeAdd.sync [dst], [srcLeId, srcDataOff], size, [bar], imm-membermask;

    fabric.try_pullred.async.multimem.dst.completion_mechanism.sem.scope.redOpAddAcc16.typeAddAcc16.sync [dst], [srcLeId, srcDataOff], size, [bar], imm-membermask;

    fabric.try_pullred.async.multimem.dst.completion_mechanism.sem.scope.redOpAddAcc32.typeAddAcc32.sync [dst], [srcLeId, srcDataOff], size, [bar], imm-membermask;

    .dst = { .shared::cta }
    .completion_mechanism = { .mbarrier::complete_tx::bytes.mbarrier::report::fabric }
    .sem = { .relaxed }
    .scope = { .sys }
    .redOpBit = { .and, .xor, .or }
    .typeBit = { .b32, .b64 }
    .redOpMinMax = { .min, .max }
    .typeMinMax = { .u32, .s32, .u64, .s64, .bf16, .f16, .e4m3, .e5m2 }
    .redOpAdd = { .add }
    .typeAdd = { .u32, .u64, .f16, .bf16, .f32 }
    .redOpAddAcc16 = { .add.acc::f16 }
    .typeAddAcc16 = { .e4m3, .e5m2 }
    .redOpAddAcc32 = { .add.acc::f32 }
    .typeAddAcc32 = { .f16, .bf16 }

    #![name(fabric_try_pullred)]
    #![opcode(fabric.try_pullred.async)]
    #![structs(
        FabricTryPullredBitwise, FabricTryPullredMinMax, FabricTryPullredAdd, FabricTryPullredAddAccF16,
        FabricTryPullredAddAccF32
    )]
    #![rename(.dst = dst_space, imm-membermask = membermask, .redOpBit = red_op, .redOpMinMax = red_op, bar = mbar)]
    #![rename(.redOpAdd = red_op, .redOpAddAcc16 = red_op, .redOpAddAcc32 = red_op)]
    #![rename(.typeBit = ty, .typeMinMax = ty, .typeAdd = ty, .typeAddAcc16 = ty, .typeAddAcc32 = ty)]
    #![boxed]
    #![needs(ptx 9.3 & sm_100; .sem => .scope)]
    #![needs(.e4m3 | .e5m2 | .acc::f32 => sm_100f | sm_110f | sm_120f)]
    #![operands(dst: .u32 | .u64 bytes(size); srcLeId: .u32 register !load; srcDataOff: .u64 register)]
    #![operands(size: .u32; bar: space(.shared) !special load store bytes(8))]
    #![operands(imm-membermask: .b32 constant in -1 | 0xffffffff)]
    #![effects(loads ordered collective)]
    #![quirks(srcLeId: !special !function; dst: bare)]
    #![use(surplus_sizeless_type)]

    #[undocumented("ptxas lets `.relaxed` be left out.")]
    .sem += { none }
    #[undocumented("ptxas lets `.sys` be left out along with `.relaxed`.")]
    .scope += { none }
    #[undocumented("ptxas also sums 8-bit floats in `.f32`.")]
    .typeAddAcc32 += { .e4m3, .e5m2 }
}

ptx_instruction! {
    fabric.submit{.submitop};
    fabric.submit.commit_group;

    .submitop = { .op_restrict::fetching }

    #![name(fabric_submit)]
    #![opcode(fabric.submit, fabric.submit.commit_group)]
    #![rename(.submitop = op_restrict)]
    #![needs(ptx 9.3 & sm_100; fabric.submit.commit_group => ptx 9.5)]
    #![effects(ordered)]
}

ptx_instruction! {
    fabric.wait.sync_restrict::read N;

    fabric.wait.sync_restrict::reads;    // Deprecated

    #![name(fabric_wait)]
    #![opcode(fabric.wait)]
    #![structs(FabricWait, FabricWaitReads)]
    #![needs(ptx 9.3 & sm_100; .sync_restrict::read => ptx 9.5)]
    #![operands(N: .s32 constant)]
    #![effects(ordered)]

    #[undocumented("ptxas also takes a count with the deprecated spelling.")]
    #[name(FabricWaitReadsGroups)]
    fabric.wait.sync_restrict::reads N;
}

ptx_annotations! { fabric_tensor_access {
    #![needs(.override::global_dim => .1d; .override::global_dim_stride => !.1d; ptx 9.4 & sm_107f)]
    #![operands(
        cache_policy: .u64; tensorMap: .b64 load bytes(128) space(.global | .const | .param);
        tensorMapLeId: .u32 register; tensorMapOff: .u64 register;
        mbar: .u32 | .u64 space(.shared) load store bytes(8); tensorSize: .b8 | .b16 [.dim] with(.override_attribute);
        tensorCoords: .s32 [.dim]; lowerStride: .b32 [.dim - 1] with(.override::global_dim_stride);
        upperStride: .u16 register
    )]
    #![quirks(
        tensorMap: !special space(.shared); tensorMapLeId: !component;
        lowerStride: elementwise register !special !variable;
        tensorCoords: elementwise !special !variable if !.override_attribute
    )]
    #![erratum("`attributeOverrideInfo` is one operand or three.",
        {, attributeOverrideInfo} => {, tensorSize}{, lowerStride, upperStride})]
    #![use(surplus_sizeless_type)]
} }

ptx_instruction! {
    fabric.try_get.async.tensor.dim.dst{.load_mode}.completion_mechanism
        {.level::cache_hint}.override::global_address{.override_attribute}
        .sem.sco.b128
        [dstMem], [tensorMap, tensorMapLeId, tensorMapOff
        {, attributeOverrideInfo}, tensorCoords], [mbar] {, cache_policy};

    .dim                    = { .1d, .2d, .3d, .4d, .5d };
    .dst                    = { .shared::cta };
    .load_mode              = { .tile };
    .completion_mechanism   = { .mbarrier::complete_tx::bytes.mbarrier::report::fabric };
    .sem.sco                = { .relaxed.sys };
    .level::cache_hint      = { .L2::cache_hint };
    .override_attribute     = { .override::global_dim, .override::global_dim_stride };

    #![name(fabric_try_get_async_tensor)]
    #![opcode(fabric.try_get.async.tensor)]
    #![structs(FabricTryGetTensor)]
    #![rename(.dst = dst_space, .sem.sco = sem_scope)]
    #![boxed]
    #![use(fabric_tensor_access)]
    #![operands(dstMem: .u32 | .u64 bytes(?))]
    #![effects(loads ordered)]
    #![quirks(dstMem, mbar: bare)]

    #[undocumented("ptxas lets `.relaxed` be left out, or both.")]
    .sem.sco += { .sys, none }
}

ptx_instruction! {
    // Form 0
    fabric.try_put.async.tensor{.multimem}.dim.src{.load_mode}.completion_mechanism0
        {.level::cache_hint}.override::global_address{.override_attribute}
        .sem.sco.b128
        [tensorMap, tensorMapLeId, tensorMapOff
        {, attributeOverrideInfo}, tensorCoords], [src], sizeBytes, [mbar] {, cache_policy};

    // Form 1 (counted::bytes)
    fabric.try_put.async.tensor{.multimem}.dim.src{.load_mode}.completion_mechanism1
        {.level::cache_hint}.override::global_address{.override_attribute}
        .sem.sco.b128
        [tensorMap, tensorMapLeId, tensorMapOff, counterOff
        {, attributeOverrideInfo}, tensorCoords], [src], sizeBytes, [mbar] {, cache_policy};

    .dim                    = { .1d, .2d, .3d, .4d, .5d };
    .src                    = { .shared::cta };
    .load_mode              = { .tile };
    .completion_mechanism0  = { .mbarrier::complete_tx::16B.mbarrier::report::fabric };
    .completion_mechanism1  = { .mbarrier::complete_tx::16B.mbarrier::report::fabric.counted::bytes };
    .sem.sco                = { .relaxed.sys };
    .level::cache_hint      = { .L2::cache_hint };
    .override_attribute     = { .override::global_dim, .override::global_dim_stride };

    #![name(fabric_try_put_async_tensor)]
    #![opcode(fabric.try_put.async.tensor)]
    #![structs(FabricTryPutTensor, FabricTryPutTensorCounted)]
    #![rename(.src = src_space, .sem.sco = sem_scope, sizeBytes = size)]
    #![boxed]
    #![use(fabric_tensor_access)]
    #![operands(counterOff: .u64 register; src: .u32 | .u64 space(.src) bytes(sizeBytes); sizeBytes: .u32)]
    #![effects(stores ordered)]
    #![quirks(src: bare; mbar: !special)]

    #[undocumented("ptxas lets `.relaxed` be left out, or both.")]
    .sem.sco += { .sys, none }
}

ptx_instruction! {
    // Form 0
    fabric.try_red.async.tensor{.multimem}.dim.src{.load_mode}.completion_mechanism0
        {.level::cache_hint}.override::global_address{.override_attribute}
        .sem.sco.redOp
        [tensorMap, tensorMapLeId, tensorMapOff
        {, attributeOverrideInfo}, tensorCoords], [src], sizeBytes, [mbar] {, cache_policy};

    // Form 1 (counted::bytes)
    fabric.try_red.async.tensor{.multimem}.dim.src{.load_mode}.completion_mechanism1
        {.level::cache_hint}.override::global_address{.override_attribute}
        .sem.sco.redOp
        [tensorMap, tensorMapLeId, tensorMapOff, counterOff
        {, attributeOverrideInfo}, tensorCoords], [src], sizeBytes, [mbar] {, cache_policy};

    .dim                    = { .1d, .2d, .3d, .4d, .5d };
    .src                    = { .shared::cta };
    .load_mode              = { .tile };
    .completion_mechanism0  = { .mbarrier::complete_tx::16B.mbarrier::report::fabric };
    .completion_mechanism1  = { .mbarrier::complete_tx::16B.mbarrier::report::fabric.counted::bytes };
    .sem.sco                = { .relaxed.sys };
    .level::cache_hint      = { .L2::cache_hint };
    .override_attribute     = { .override::global_dim, .override::global_dim_stride };
    .redOp                  = { .and, .xor, .or, .add, .min, .max };

    #![name(fabric_try_red_async_tensor)]
    #![opcode(fabric.try_red.async.tensor)]
    #![structs(FabricTryRedTensor, FabricTryRedTensorCounted)]
    #![rename(.src = src_space, .sem.sco = sem_scope, sizeBytes = size)]
    #![boxed]
    #![use(fabric_tensor_access)]
    #![operands(counterOff: .u64 register; src: .u32 | .u64 space(.src) bytes(sizeBytes); sizeBytes: .u32)]
    #![effects(loads stores ordered)]
    #![quirks(src: bare; mbar: !special)]

    #[undocumented("ptxas lets `.relaxed` be left out, or both.")]
    .sem.sco += { .sys, none }
}

ptx_instruction! {
    // Bitwise operations
    fabric.try_atom.async.src.completion_mechanism{.level::cache_hint}.sem.sco.redOpBit.typeBit
        [dstLeId, dstDataOff], [smem_dst], [smem_src], [mbar] {, cache_policy};

    // Exchange / compare-and-swap
    fabric.try_atom.async.src.completion_mechanism{.level::cache_hint}.sem.sco.redOpExchCas.typeExchCas
        [dstLeId, dstDataOff], [smem_dst], [smem_src], [mbar] {, cache_policy};

    // Min / max operations
    fabric.try_atom.async.src.completion_mechanism{.level::cache_hint}.sem.sco.redOpMinMax.typeMinMax
        [dstLeId, dstDataOff], [smem_dst], [smem_src], [mbar] {, cache_policy};

    // Add operation
    fabric.try_atom.async.src.completion_mechanism{.level::cache_hint}.sem.sco.redOpAdd.typeAdd
        [dstLeId, dstDataOff], [smem_dst], [smem_src], [mbar] {, cache_policy};

    .src                    = { .shared::cta };
    .completion_mechanism   = { .mbarrier::complete_tx::16B.mbarrier::report::fabric };
    .level::cache_hint      = { .L2::cache_hint };
    .sem.sco                = { .relaxed.sys };

    .redOpBit               = { .and, .xor, .or };
    .typeBit                = { .b32, .b64 };

    .redOpExchCas           = { .exch, .cas };
    .typeExchCas            = { .b32, .b64, .b128 };

    .redOpMinMax            = { .min, .max };
    .typeMinMax             = { .u32, .u64, .f16x2, .bf16x2 };

    .redOpAdd               = { .add };
    .typeAdd                = { .u32, .u64, .f16x2, .bf16x2, .f32, .f64 };

    #![name(fabric_try_atom)]
    #![opcode(fabric.try_atom.async)]
    #![structs(FabricTryAtomBitwise, FabricTryAtomExchCas, FabricTryAtomMinMax, FabricTryAtomAdd)]
    #![rename(.src = src_space, .sem.sco = sem_scope)]
    #![rename(.redOpBit = red_op, .redOpExchCas = red_op, .redOpMinMax = red_op, .redOpAdd = red_op)]
    #![rename(.typeBit = ty, .typeExchCas = ty, .typeMinMax = ty, .typeAdd = ty)]
    #![boxed]
    #![needs(ptx 9.4 & sm_100)]
    #![operands(dstLeId: .u32 register !store; dstDataOff: .u64 register; smem_dst: store)]
    #![operands(smem_dst, smem_src: .u32 | .u64 space(.src); smem_src: bytes(?) if .cas)]
    #![operands(mbar: space(.shared) !special load store bytes(8); cache_policy: .u64)]
    #![effects(loads stores ordered)]
    #![quirks(dstLeId: !special !function; smem_dst, smem_src: bare)]
    #![use(surplus_sizeless_type)]

    #[undocumented("ptxas also compares signed integers.")]
    .typeMinMax += { .s32, .s64 }
}
