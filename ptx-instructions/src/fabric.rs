//! Fabric.

ptx_instruction! {
    #![name(fabric_try_get)]
    #![opcode(fabric.try_get.async)]

    fabric.try_get.async.dst.completion_mechanism{.level::cache_hint}.sem.scope.b128 [dst], [srcLeId, srcDataOff], size, [bar] {, cache_policy};

    .dst = { .shared::cta }
    .completion_mechanism = { .mbarrier::complete_tx::bytes.mbarrier::report::fabric }
    .sem = { .relaxed }
    .scope = { .sys }
    .level::cache_hint = { .L2::cache_hint }
}

ptx_instruction! {
    #![name(fabric_try_put)]
    #![opcode(fabric.try_put.async)]

    fabric.try_put.async{.multimem}.src.completion_mechanism0{.level::cache_hint}.sem.scope.b128 [dstLeId, dstDataOff], [src], size, [bar] {, cache_policy};

    fabric.try_put.async{.multimem}.src.completion_mechanism0{.level::cache_hint}.cp_mask.sem.scope.b128 [dstLeId, dstDataOff], [src], size, [bar], bytemask {, cache_policy};

    fabric.try_put.async{.multimem}.src.completion_mechanism1{.level::cache_hint}.sem.scope.b128 [dstLeId, dstDataOff, dstCounterOff], [src], size, [bar] {, cache_policy};

    .src = { .shared::cta }
    .completion_mechanism0 = { .mbarrier::complete_tx::16B.mbarrier::report::fabric }
    .completion_mechanism1 = { .mbarrier::complete_tx::16B.mbarrier::report::fabric.counted::bytes }
    .sem = { .relaxed }
    .scope = { .sys }
    .level::cache_hint = { .L2::cache_hint }
}

ptx_instruction! {
    #![name(fabric_try_red)]
    #![opcode(fabric.try_red.async)]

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
}

ptx_instruction! {
    #![name(fabric_try_pullred)]
    #![opcode(fabric.try_pullred.async)]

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
}

ptx_instruction! {
    #![name(fabric_submit)]
    #![opcode(fabric.submit, fabric.submit.commit_group)]

    fabric.submit{.submitop};
    fabric.submit.commit_group;

    .submitop = { .op_restrict::fetching }
}

ptx_instruction! {
    #![name(fabric_wait)]
    #![opcode(fabric.wait)]

    fabric.wait.sync_restrict::read N;

    fabric.wait.sync_restrict::reads;    // Deprecated
}

ptx_instruction! {
    #![name(fabric_try_get_async_tensor)]
    #![opcode(fabric.try_get.async.tensor)]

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
}

ptx_instruction! {
    #![name(fabric_try_put_async_tensor)]
    #![opcode(fabric.try_put.async.tensor)]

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
}

ptx_instruction! {
    #![name(fabric_try_red_async_tensor)]
    #![opcode(fabric.try_red.async.tensor)]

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
}

ptx_instruction! {
    #![name(fabric_try_atom)]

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
}
