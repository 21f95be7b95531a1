//! Parallel synchronization and communication.

ptx_instruction! {
    barrier{.cta}.sync{.aligned}      a{, b};
    barrier{.cta}.arrive{.aligned}    a, b;

    barrier{.cta}.red.popc{.aligned}.u32  d, a{, b}, {!}c;
    barrier{.cta}.red.op{.aligned}.pred   p, a{, b}, {!}c;

    bar{.cta}.sync      a{, b};
    bar{.cta}.arrive    a, b;

    bar{.cta}.red.popc.u32  d, a{, b}, {!}c;
    bar{.cta}.red.op.pred   p, a{, b}, {!}c;

    .op = { .and, .or };

    #![name(bar)]
    #![structs(BarrierSync, BarrierArrive, BarrierRedPopc, BarrierRedPred, BarSync, BarArrive, BarRedPopc, BarRedPred)]
    #![rename(a = barrier, b = thread_count)]
    #![attached(.cta, .arrive, .red)]
    #![needs(barrier => ptx 6.0 & sm_30; .cta => ptx 7.8 & sm_20; .arrive | .red => ptx 2.0 & sm_20)]
    #![operands(a: read .u32 in 0..=15)]
    // The count of threads is a multiple of the warp's size, and is not zero for `.arrive`.
    #![operands(b: .u32 in -4294967296..=4294967296 step 32)]
    #![operands(b: in -4294967296..=-32 step 32 | 32..=4294967296 step 32 if .arrive)]
    #![effects(ordered collective)]
    #![quirks(a, b: .s32 if .popc)]
    #![ignored(.any, .all)]
}

ptx_instruction! {
    bar.warp.sync      membermask;

    #![name(bar_warp_sync)]
    #![opcode(bar.warp)]
    #![needs(ptx 6.0 & sm_30)]
    #![operands(membermask: read .u32)]
    #![effects(ordered collective)]
}

ptx_instruction! {
    barrier.cluster.arrive{.sem}{.aligned};
    barrier.cluster.wait{.acquire}{.aligned};

    .sem = {.release, .relaxed}

    #![name(barrier_cluster)]
    #![opcode(barrier.cluster.arrive, barrier.cluster.wait)]
    #![needs(ptx 7.8 & sm_90; .sem | .acquire => ptx 8.0)]
    #![operands()]
    #![effects(ordered collective)]
}

ptx_instruction! {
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

    #![name(membar)]
    #![structs(
        Fence, FenceAcquireShared, FenceReleaseShared, FenceOpRestrict, FenceProxy, FenceProxyScoped,
        FenceProxyRelease, FenceProxyAcquire, FenceProxyAsyncAcquire, FenceProxyAsyncRelease,
        FenceProxyAsyncReleaseRead, FenceProxyFabric, FenceAlias, Membar, MembarProxy
    )]
    #![enums(
        Sem = .sem, TensormapProxies = .to_proxykind::from_proxykind,
        FabricProxies = .to_proxykind::from_proxykind_fabric, AcquireOrRelease = .sem_fabric
    )]
    #![rename(.to_proxykind::from_proxykind = proxies, .to_proxykind::from_proxykind_fabric = proxies)]
    #![rename(.proxykind = proxy_kind, .sem_fabric = sem)]
    #![attached(.proxy)]
    #![needs(
        membar => ptx 1.4; membar & .sys => ptx 2.0 & sm_20; fence => ptx 6.0 & sm_70; .proxy => ptx 7.5 & sm_60;
        .cluster => ptx 7.8 & sm_90; .op_restrict | .async => ptx 8.0 & sm_90;
        .tensormap::generic | .async::generic => ptx 8.3 & sm_90; .sync_restrict* => ptx 8.6 & sm_90;
        !.proxy & !.op_restrict & (.acquire | .release) => ptx 8.6 & sm_90;
        .generic::fabric | .fabric::* => ptx 9.3 & sm_100;
        .sync_restrict::shared::cluster::read | .proxykind & .sys => ptx 9.4 & sm_90
    )]
    #![needs(.alias & .sys & (.acquire | .release)) for FenceProxyScoped]
    #![needs(ptx 9.5) for FenceAlias]
    #![needs(!.global & !.shared*) for MembarProxy]
    #![operands(addr: !store; size: .u32 constant; size: in 128 if .acquire)]
    #![effects(ordered)]
    #![quirks(addr: untyped)]

    #[undocumented("The fence for reads also has the scope `.cta`; CUDA's own headers write it.")]
    #[after(FenceProxyAsyncReleaseRead)]
    #[name(FenceProxyAsyncReleaseReadCta)]
    fence.proxy.async::generic.release.sync_restrict::shared::cluster::read.cta;
    #[undocumented("A thread fence passes over `.async`, and an operation fence over `.sync_restrict`.")]
    #[name(FenceRestricted)]
    #[rename(.async = is_async)]
    #[needs(.op_restrict => .release & .cluster; .restriction => .cluster & !.sync_restrict::shared::cluster::read)]
    #[needs(!.op_restrict & .sync_restrict::shared::cta => .release)]
    #[needs(!.op_restrict & .sync_restrict::shared::cluster => .acquire)]
    fence{.async}{.op_restrict}{.restriction}{.sem}.scope;
    #[undocumented("A proxy fence in both directions takes any `.sync_restrict::shared`.")]
    #[name(FenceProxyRestricted)]
    #[needs(.sys => .alias)]
    fence.proxy.proxykind.restriction{.sem_fabric.sys};
    #[undocumented("A proxy fence in one direction takes `.acq_rel`, any `.sync_restrict::shared` and a state space.")]
    #[name(FenceProxyOneWay)]
    #[needs(
        !.sc; .tensormap::generic => !.acquire; .alias & !.acq_rel => .sys;
        .async::generic & .acquire => .sync_restrict::shared::cluster & .cluster;
        .async::generic & .release => .sync_restrict::shared::cta & .cluster
            | .sync_restrict::shared::cluster::read & (.cta | .cluster)
    )]
    fence.proxy.proxies{.space}{.restriction}.sem.scope;
    #[undocumented("A proxy fence for a range of addresses takes `.acq_rel`.")]
    #[name(FenceProxyAcqRel)]
    #[needs(!.alias)]
    fence.proxy.proxies.acq_rel.scope  [addr], size;
    #[undocumented("These are the restrictions of the added lines.")]
    .restriction = { .sync_restrict::shared::cta, .sync_restrict::shared::cluster{::read} };
    #[undocumented("These are the state spaces of the added line.")]
    .space = { .global, .shared{::cta, ::cluster} };
    #[undocumented("These are all the pairs of proxies of the documented lines.")]
    #[name(Proxies)]
    .proxies = { .tensormap::generic, .async::generic, .to_proxykind::from_proxykind_fabric.alias };
}

ptx_annotations! { atomic {
    #![rename(.vec_16_bit = vec, .vec_32_bit = vec, .half_word_type = ty, .packed_type = ty)]
    #![needs(
        .and | .or | .xor => .b32 | .b64; .inc | .dec => .u32; .add => !.b32 & !.b64 & !.s64;
        .min | .max => !.b32 & !.b64 & !.f32 & !.f64; .level::cache_hint => !.shared*; .shared* => ptx 1.2 & sm_12;
        !.global & !.shared* => ptx 2.0 & sm_20; .b64 | .u64 => ptx 1.2 & sm_12;
        .f32 | .shared* & (.b64 | .u64) => ptx 2.0 & sm_20;
        (.b64 | .u64 | .s64) & (.and | .or | .xor | .min | .max) => ptx 3.1 & sm_32; .f64 | .scope => ptx 5.0 & sm_60;
        .sem => ptx 6.0 & sm_70; .f16x2 => ptx 6.2 & sm_60; .level::cache_hint => ptx 7.4 & sm_80;
        .shared::cta => ptx 7.8; .bf16* | .cluster | .shared::cluster => ptx 7.8 & sm_90;
        .vec_16_bit | .vec_32_bit => ptx 8.1 & sm_90; .noftz & .f32 => ptx 9.4 & sm_90
    )]
    #![operands(a: load store; cache_policy: .u64)]
    #![effects(ordered)]
    #![use(surplus_sizeless_type)]
} }

ptx_instruction! {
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

    #![name(atom)]
    #![structs(Atom, AtomCas, AtomExch, AtomAddNoftz, AtomVectorF32, AtomVectorHalf, AtomVectorPacked)]
    #![enums(VectorOp = AtomVectorHalf.op, Vector16Bit = .vec_16_bit, Vector32Bit = .vec_32_bit)]
    #![boxed]
    #![use(atomic)]
    #![needs(sm_11; .f16 | .b16 => ptx 6.3 & sm_70; .b128 => ptx 8.3 & sm_90; .b128 & .sys => ptx 8.4)]
    #![operands(d: sink)]
    #![quirks(d, b: .f16 | .u16 [.vec_16_bit] if .vec_16_bit & .f16)]
    #![quirks(cache_policy: .b32 register with(cache_policy) if .op & .b32 & !.level::cache_hint)]

    #[undocumented("An exchange takes a third source too, as `.cas` does.")]
    #[after(AtomExch)]
    #[name(AtomExchThreeInputs)]
    #[needs(!.b64)]
    #[quirks(c: register)]
    atom{.sem}{.scope}{.space}.exch.type2 d, [a], b, c;
}

ptx_instruction! {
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

    #![name(red)]
    #![structs(Red, RedAddNoftz, RedVectorF32, RedVectorHalf, RedVectorPacked)]
    #![enums(VectorOp = RedVectorHalf.op, Vector16Bit = .vec_16_bit, Vector32Bit = .vec_32_bit)]
    #![use(atomic)]
    #![needs(ptx 1.2 & sm_11; .f16 => ptx 6.3 & sm_70)]
    #![quirks(b: .f16 | .u16 [.vec_16_bit] if .vec_16_bit & .f16)]
}

ptx_instruction! {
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

    #![name(red_async)]
    #![opcode(red.async)]
    #![structs(RedAsyncIncDec, RedAsyncMinMax, RedAsyncBitwise, RedAsyncAdd, RedAsyncRelease)]
    #![enums(Sem = .sem, Scope = .scope, Space = .ss)]
    #![rename(.ss = space)]
    #![boxed for RedAsyncIncDec, RedAsyncMinMax, RedAsyncBitwise, RedAsyncAdd]
    #![needs(ptx 8.1 & sm_90; .release | .global => ptx 8.7 & sm_100; .mmio => .release & .sys)]
    #![operands(a, mbar: load store; mbar: space(.ss) bytes(8); a: .u32 | .u64; mbar: .u32 | .u64 if !.ss)]
    #![effects(ordered)]
    #![quirks(b: !sum !function !component if .gpu | .sys)]

    #[undocumented("ptxas also adds `.s64`.")]
    #[after(RedAsyncAdd)]
    .type += { .s64 };
    #[undocumented("Every operation can do without an mbarrier, and global memory can also be `.relaxed`.")]
    #[name(RedAsyncNoMbarrier)]
    #[needs(.cluster <=> .completion_mechanism; .cluster => .relaxed & !.global; .shared::cluster => .cluster)]
    #[needs(.and | .or | .xor <=> .b32; .inc | .dec => .u32; .u64 | .s64 => .add)]
    red.async{.mmio}.sem.scope{.ss}{.completion_mechanism}.op.type [a], b;
    #[undocumented("It has the semantics of all the documented lines.")]
    .sem = { .relaxed, .release };
    #[undocumented("It has the scopes of all the documented lines.")]
    .scope = { .cluster, .gpu, .sys };
    #[undocumented("It has the state spaces of all the documented lines.")]
    .ss = { .shared::cluster, .global };
    #[undocumented("It has the operations of all the documented lines.")]
    .op = { .inc, .dec, .min, .max, .and, .or, .xor, .add };
    #[undocumented("It has the types of all the documented lines.")]
    .type = { .b32, .u32, .s32, .u64, .s64 };
}

ptx_instruction! {
    multimem.red.async.sem.scope{.ss}.op.type [a], b;

    .sem   = { .release };
    .scope = { .gpu, .sys };
    .ss    = { .global };
    .op    = { .add };
    .type  = { .u32, .s32, .u64 };

    #![name(multimem_red_async)]
    #![opcode(multimem.red.async)]
    #![rename(.ss = space)]
    #![needs(ptx 9.3 & sm_100)]
    #![operands(a: .u32 | .u64 load store)]
    #![effects(ordered)]
    #![quirks(b: !sum !function !component)]
}

ptx_instruction! {
    vote.mode.pred  d, {!}a;
    vote.ballot.b32 d, {!}a;  // 'ballot' form, returns bitmask

    .mode = { .all, .any, .uni };

    #![name(vote)]
    #![structs(Vote, VoteBallot)]
    #![needs(ptx 1.2 & sm_12; .ballot => ptx 2.0 & sm_20; ptx 6.4 & sm_70 => ".sync")]
    #![operands(a: .pred)]
    #![effects(collective)]
}

ptx_instruction! {
    vote.sync.mode.pred  d, {!}a, membermask;
    vote.sync.ballot.b32 d, {!}a, membermask;  // 'ballot' form, returns bitmask

    .mode = { .all, .any, .uni };

    #![name(vote_sync)]
    #![structs(VoteSync, VoteSyncBallot)]
    #![needs(ptx 6.0 & sm_30)]
    #![operands(a: .pred; membermask: .u32)]
    #![effects(collective)]
    #![quirks(a: only !function)]
}

ptx_instruction! {
    match.any.sync.type  d, a, membermask;
    match.all.sync.type  d[|p], a, membermask;

    .type = { .b32, .b64 };

    #![name(match_sync)]
    #![needs(ptx 6.0 & sm_70)]
    #![operands(d, membermask: .u32; d: sink if .all)]
    #![effects(collective)]
}

ptx_instruction! {
    activemask.b32 d;

    #![name(activemask)]
    #![structs(Activemask)]
    #![needs(ptx 6.2 & sm_30)]
    #![operands()]
    #![effects(collective)]
}

ptx_instruction! {
    redux.sync.op.type dst, src, membermask;
    .op   = {.add, .min, .max}
    .type = {.u32, .s32}

    redux.sync.op.b32 dst, src, membermask;
    .op   = {.and, .or, .xor}

    redux.sync.op{.abs.}{.NaN}.f32 dst, src, membermask;
    .op   = { .min, .max }

    #![name(redux_sync)]
    #![structs(ReduxSync, ReduxSyncBitwise, ReduxSyncF32)]
    #![needs(ptx 7.0 & sm_80; .f32 => ptx 8.6 & sm_100f)]
    #![operands(membermask: .u32)]
    #![effects(collective)]
    #![quirks(dst, src: .u32 if .b32 | .s32; dst, src: .s32 if .u32)]
}

ptx_instruction! {
    griddepcontrol.action;

    .action   = { .launch_dependents, .wait }

    #![name(griddepcontrol)]
    #![needs(ptx 7.8 & sm_90)]
    #![effects(ordered)]
}

ptx_instruction! {
    elect.sync d|p, membermask;

    #![name(elect_sync)]
    #![needs(ptx 8.0 & sm_90)]
    #![operands(d: .u32 sink; p: !sink; membermask: .u32)]
    #![effects(collective)]
}

ptx_instruction! {
    tensormap.cp_fenceproxy.cp_qualifiers.fence_qualifiers.sync.aligned  [dst], [src], size;

    .cp_qualifiers    = { .global.shared::cta }
    .fence_qualifiers = { .to_proxy::from_proxy.release.scope }
    .to_proxy::from_proxy  = { .tensormap::generic }
    .scope            = { .cta, .cluster, .gpu , .sys }

    #![name(tensormap_cp_fenceproxy)]
    #![opcode(tensormap.cp_fenceproxy)]
    #![structs(TensormapCpFenceproxy)]
    #![rename(.cp_qualifiers = spaces, .to_proxy::from_proxy = proxies)]
    #![boxed]
    #![needs(ptx 8.3 & sm_90)]
    #![operands(dst, src: bytes(size); size: .u32 constant in 128)]
    #![effects(ordered collective)]
}

ptx_instruction! {
    clusterlaunchcontrol.try_cancel.async{.space}.completion_mechanism{.multicast::cluster::all}.b128 [addr], [mbar];

    .completion_mechanism = { .mbarrier::complete_tx::bytes };
    .space = { .shared::cta };

    #![name(clusterlaunchcontrol_try_cancel)]
    #![opcode(clusterlaunchcontrol.try_cancel.async)]
    #![structs(TryCancel)]
    #![rename(.multicast::cluster::all = multicast)]
    #![needs(ptx 8.6 & sm_100; .multicast* => sm_100f | sm_110f | sm_120f)]
    #![operands(mbar: space(.space) load store bytes(8))]
    #![effects(ordered stateful)]
}

ptx_instruction! {
    clusterlaunchcontrol.query_cancel.is_canceled.pred.b128 pred, try_cancel_response;

    clusterlaunchcontrol.query_cancel.get_first_ctaid.v4.b32.b128 {xdim, ydim, zdim, _},  try_cancel_response;

    clusterlaunchcontrol.query_cancel.get_first_ctaid{::dimension}.b32.b128 reg, try_cancel_response;

    ::dimension = { ::x, ::y, ::z };

    #![name(clusterlaunchcontrol_query_cancel)]
    #![opcode(clusterlaunchcontrol.query_cancel)]
    #![structs(IsCanceled, GetFirstCtaidVector, GetFirstCtaid)]
    #![rename(pred = p) for IsCanceled]
    #![rename(xdim = d) for GetFirstCtaidVector]
    #![rename(.get_first_ctaid = dimension, reg = d) for GetFirstCtaid]
    #![needs(ptx 8.6 & sm_100)]
    #![needs(.get_first_ctaid::*) for GetFirstCtaid]
    #![operands(try_cancel_response: .b128)]
    #![effects()]
    #![quirks(try_cancel_response: [0 | 1] if .get_first_ctaid::*; try_cancel_response: [0 | 4] if .v4; pred: only)]
    #![erratum("Without `.v4`, `.get_first_ctaid` needs its `::dimension`.")]
}
