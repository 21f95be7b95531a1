//! Parallel synchronization and communication.

ptx_instruction! {
    #![name(bar)]
    #![attached(.cta, .arrive, .red)]

    barrier{.cta}.sync{.aligned}      a{, b};
    barrier{.cta}.arrive{.aligned}    a, b;

    barrier{.cta}.red.popc{.aligned}.u32  d, a{, b}, {!}c;
    barrier{.cta}.red.op{.aligned}.pred   p, a{, b}, {!}c;

    bar{.cta}.sync      a{, b};
    bar{.cta}.arrive    a, b;

    bar{.cta}.red.popc.u32  d, a{, b}, {!}c;
    bar{.cta}.red.op.pred   p, a{, b}, {!}c;

    .op = { .and, .or };
}

ptx_instruction! {
    #![name(bar_warp_sync)]
    #![opcode(bar.warp)]

    bar.warp.sync      membermask;
}

ptx_instruction! {
    #![name(barrier_cluster)]
    #![opcode(barrier.cluster.arrive, barrier.cluster.wait)]

    barrier.cluster.arrive{.sem}{.aligned};
    barrier.cluster.wait{.acquire}{.aligned};

    .sem = {.release, .relaxed}
}

ptx_instruction! {
    #![name(membar)]
    #![attached(.proxy)]

    // Thread fence:
    fence{.sem}.scope;

    // Thread fence:
    fence.acquire.sync_restrict::shared::cluster.cluster;
    fence.release.sync_restrict::shared::cta.cluster;

    // Operation fence:
    fence.op_restrict.release.cluster;

    // Proxy fence (bi-directional):
    fence.proxy.proxykind;
    fence.proxy.proxykind{.sem}.scope;

    // Proxy fence (uni-directional):
    fence.proxy.to_proxykind::from_proxykind.release.scope;
    fence.proxy.to_proxykind::from_proxykind.acquire.scope  [addr], size;
    fence.proxy.async::generic.acquire.sync_restrict::shared::cluster.cluster;
    fence.proxy.async::generic.release.sync_restrict::shared::cta.cluster;
    fence.proxy.async::generic.release.sync_restrict::shared::cluster::read.cluster;

    #[undocumented("The fence for reads also has the scope `.cta`; CUDA's own headers write it.")]
    fence.proxy.async::generic.release.sync_restrict::shared::cluster::read.cta;
    fence.proxy.to_proxykind::from_proxykind_fabric.alias.sem_fabric.sys;

    // Generic-proxy to generic-proxy alias fence:
    fence.alias.sync_restrict::read.release.sys;

    // Old style membar:
    membar.level;
    membar.proxy.proxykind;

    .sem       = { .sc, .acq_rel, .acquire, .release };
    .scope     = { .cta, .cluster, .gpu, .sys };
    .level     = { .cta, .gl, .sys };
    .proxykind = { .alias, .async, .async.global, .async.shared::{cta, cluster} };
    .op_restrict = { .mbarrier_init };
    .to_proxykind::from_proxykind = {.tensormap::generic};
    .to_proxykind::from_proxykind_fabric = {.generic::fabric, .fabric::generic, .fabric::fabric };
    .sem_fabric = { .acquire, .release };
}

ptx_instruction! {
    #![name(atom)]
    #![operands(a: load store)]

    // Atomic operation with scalar type:

    atom{.sem}{.scope}{.space}.op{.level::cache_hint}.type d, [a], b{, cache_policy};

    atom{.sem}{.scope}{.space}.cas.type1 d, [a], b, c;

    atom{.sem}{.scope}{.space}.exch{.level::cache_hint}.type2 d, [a], b {, cache_policy};

    atom{.sem}{.scope}{.space}.add.noftz{.level::cache_hint}.type3   d, [a], b{, cache_policy};

    .space =              { .global, .shared{::cta, ::cluster} };
    .sem =                { .relaxed, .acquire, .release, .acq_rel };
    .scope =              { .cta, .cluster, .gpu, .sys };

    .op =                 { .and, .or, .xor,
                            .add, .inc, .dec,
                            .min, .max };
    .level::cache_hint =  { .L2::cache_hint };
    .type =               { .b32, .b64, .u32, .u64, .s32, .s64, .f32, .f64 };
    .type1 =              { .b16, .b32, .b64, .b128 };
    .type2 =              { .b32, .b64, .b128 };
    .type3 =              { .f16, .f16x2, .bf16, .bf16x2, .f32 };

    // Atomic operation with vector type:

    atom{.sem}{.scope}{.global}.add{.noftz}{.level::cache_hint}.vec_32_bit.f32                  d, [a], b{, cache_policy};
    atom{.sem}{.scope}{.global}.op.noftz{.level::cache_hint}.vec_16_bit.half_word_type  d, [a], b{, cache_policy};
    atom{.sem}{.scope}{.global}.op.noftz{.level::cache_hint}.vec_32_bit.packed_type     d, [a], b{, cache_policy};

    .sem =               { .relaxed, .acquire, .release, .acq_rel };
    .scope =             { .cta, .cluster, .gpu, .sys };
    .op =                { .add, .min, .max };
    .half_word_type =    { .f16, .bf16 };
    .packed_type =       { .f16x2, .bf16x2 };
    .vec_16_bit =        { .v2, .v4, .v8 }
    .vec_32_bit =        { .v2, .v4 };
    .level::cache_hint = { .L2::cache_hint }
}

ptx_instruction! {
    #![name(red)]
    #![operands(a: load store)]

    // Reduction operation with scalar type:

    red{.sem}{.scope}{.space}.op{.level::cache_hint}.type          [a], b{, cache_policy};

    red{.sem}{.scope}{.space}.add.noftz{.level::cache_hint}.type1   [a], b{, cache_policy};

    .space =              { .global, .shared{::cta, ::cluster} };
    .sem =                { .relaxed, .release };
    .scope =              { .cta, .cluster, .gpu, .sys };

    .op =                 { .and, .or, .xor,
                            .add, .inc, .dec,
                            .min, .max };
    .level::cache_hint =  { .L2::cache_hint };
    .type =               { .b32, .b64, .u32, .u64, .s32, .s64, .f32, .f64 };
    .type1 =              { .f16, .f16x2, .bf16, .bf16x2, .f32 };

    // Reduction operation with vector type:

    red{.sem}{.scope}{.global}.add{.noftz}{.level::cache_hint}.vec_32_bit.f32 [a], b{, cache_policy};
    red{.sem}{.scope}{.global}.op.noftz{.level::cache_hint}. vec_16_bit.half_word_type [a], b{, cache_policy};
    red{.sem}{.scope}{.global}.op.noftz{.level::cache_hint}.vec_32_bit.packed_type [a], b {, cache_policy};

    .sem =                { .relaxed, .release };
    .scope =              { .cta, .cluster, .gpu, .sys };
    .op =                 { .add, .min, .max };
    .half_word_type =     { .f16, .bf16 };
    .packed_type =        { .f16x2,.bf16x2 };
    .vec_16_bit =         { .v2, .v4, .v8 }
    .vec_32_bit =         { .v2, .v4 };
    .level::cache_hint =  { .L2::cache_hint }
}

ptx_instruction! {
    #![name(red_async)]
    #![opcode(red.async)]
    #![operands(a: load store)]

    // Increment and Decrement reductions
    red.async.sem.scope{.ss}.completion_mechanism.op.type [a], b, [mbar];

    .sem  =                 { .relaxed };
    .scope =                { .cluster };
    .ss   =                 { .shared::cluster };
    .op   =                 { .inc, .dec };
    .type =                 { .u32 };
    .completion_mechanism = { .mbarrier::complete_tx::bytes };


    // MIN and MAX reductions
    red.async.sem.scope{.ss}.completion_mechanism.op.type [a], b, [mbar];

    .sem  = { .relaxed };
    .scope = { .cluster };
    .ss   = { .shared::cluster };
    .op   = { .min, .max };
    .type = { .u32, .s32 };
    .completion_mechanism = { .mbarrier::complete_tx::bytes };

    // Bitwise AND, OR and XOR reductions
    red.async.sem.scope{.ss}.completion_mechanism.op.type [a], b, [mbar];

    .sem  = { .relaxed };
    .scope = { .cluster };
    .ss   = { .shared::cluster };
    .op   = { .and, .or, .xor };
    .type = { .b32 };
    .completion_mechanism = { .mbarrier::complete_tx::bytes };

    // ADD reductions
    red.async.sem.scope{.ss}.completion_mechanism.add.type [a], b, [mbar];

    .sem  = { .relaxed };
    .scope = { .cluster };
    .ss   = { .shared::cluster };
    .type = { .u32, .s32, .u64 };
    .completion_mechanism = { .mbarrier::complete_tx::bytes };

    red.async{.mmio}.sem.scope{.ss}.add.type [a], b;

    .sem  = { .release };
    .scope = { .gpu, .sys };
    .ss   = { .global };
    .type = { .u32, .s32, .u64, .s64 };
}

ptx_instruction! {
    #![name(multimem_red_async)]
    #![opcode(multimem.red.async)]
    #![operands(a: load store)]

    multimem.red.async.sem.scope{.ss}.op.type [a], b;

    .sem   = { .release };
    .scope = { .gpu, .sys };
    .ss    = { .global };
    .op    = { .add };
    .type  = { .u32, .s32, .u64 };
}

ptx_instruction! {
    #![name(vote)]

    vote.mode.pred  d, {!}a;
    vote.ballot.b32 d, {!}a;  // 'ballot' form, returns bitmask

    .mode = { .all, .any, .uni };
}

ptx_instruction! {
    #![name(vote_sync)]

    vote.sync.mode.pred  d, {!}a, membermask;
    vote.sync.ballot.b32 d, {!}a, membermask;  // 'ballot' form, returns bitmask

    .mode = { .all, .any, .uni };
}

ptx_instruction! {
    #![name(match_sync)]

    match.any.sync.type  d, a, membermask;
    match.all.sync.type  d[|p], a, membermask;

    .type = { .b32, .b64 };
}

ptx_instruction! {
    #![name(activemask)]

    activemask.b32 d;
}

ptx_instruction! {
    #![name(redux_sync)]

    redux.sync.op.type dst, src, membermask;
    .op   = {.add, .min, .max}
    .type = {.u32, .s32}

    redux.sync.op.b32 dst, src, membermask;
    .op   = {.and, .or, .xor}

    redux.sync.op{.abs.}{.NaN}.f32 dst, src, membermask;
    .op   = { .min, .max }
}

ptx_instruction! {
    #![name(griddepcontrol)]

    griddepcontrol.action;

    .action   = { .launch_dependents, .wait }
}

ptx_instruction! {
    #![name(elect_sync)]

    elect.sync d|p, membermask;
}

ptx_instruction! {
    #![name(tensormap_cp_fenceproxy)]
    #![opcode(tensormap.cp_fenceproxy)]

    tensormap.cp_fenceproxy.cp_qualifiers.fence_qualifiers.sync.aligned  [dst], [src], size;

    .cp_qualifiers    = { .global.shared::cta }
    .fence_qualifiers = { .to_proxy::from_proxy.release.scope }
    .to_proxy::from_proxy  = { .tensormap::generic }
    .scope            = { .cta, .cluster, .gpu , .sys }
}

ptx_instruction! {
    #![name(clusterlaunchcontrol_try_cancel)]
    #![opcode(clusterlaunchcontrol.try_cancel.async)]

    clusterlaunchcontrol.try_cancel.async{.space}.completion_mechanism{.multicast::cluster::all}.b128 [addr], [mbar];

    .completion_mechanism = { .mbarrier::complete_tx::bytes };
    .space = { .shared::cta };
}

ptx_instruction! {
    #![name(clusterlaunchcontrol_query_cancel)]
    #![opcode(clusterlaunchcontrol.query_cancel)]

    clusterlaunchcontrol.query_cancel.is_canceled.pred.b128 pred, try_cancel_response;

    clusterlaunchcontrol.query_cancel.get_first_ctaid.v4.b32.b128 {xdim, ydim, zdim, _},  try_cancel_response;

    clusterlaunchcontrol.query_cancel.get_first_ctaid{::dimension}.b32.b128 reg, try_cancel_response;

    ::dimension = { ::x, ::y, ::z };
}
