//! Data movement: asynchronous copies.

ptx_instruction! {
    applypriority.async.bulk{.src}.completion_mechanism.level::eviction_priority  [a], size;

    .level::eviction_priority = { .L2::evict_normal };
    .src = { .global };
    .completion_mechanism = { .bulk_group };

    #![name(applypriority_async_bulk)]
    #![opcode(applypriority.async.bulk)]
    #![structs(ApplypriorityAsyncBulk)]
    #![rename(.src = space)]
    #![needs(ptx 9.4 & sm_107f)]
    #![operands(a: !store; size: .u32 in 0..=1048560 step 16)]
    #![effects(stateful)]
}

ptx_instruction! {
    cp.async.ca.shared{::cta}.global{.level::cache_hint}{.level::prefetch_size}
                             [dst], [src], cp-size{, src-size}{, cache_policy} ;
    cp.async.cg.shared{::cta}.global{.level::cache_hint}{.level::prefetch_size}
                             [dst], [src], 16{, src-size}{, cache_policy} ;
    cp.async.ca.shared{::cta}.global{.level::cache_hint}{.level::prefetch_size}
                             [dst], [src], cp-size{, ignore-src}{, cache_policy} ;
    cp.async.cg.shared{::cta}.global{.level::cache_hint}{.level::prefetch_size}
                             [dst], [src], 16{, ignore-src}{, cache_policy} ;

    .level::cache_hint =     { .L2::cache_hint }
    .level::prefetch_size =  { .L2::64B, .L2::128B, .L2::256B }
    cp-size =                { 4, 8, 16 }

    #![name(cp_async)]
    #![opcode(cp.async)]
    #![structs(CpAsyncCa, CpAsyncCg, _, _)]
    #![rename(.shared = dst_space)]
    #![boxed]
    #![doc = "A predicate in `src_size` is the reference's `ignore-src`." for CpAsyncCa, CpAsyncCg]
    #![needs(ptx 7.0 & sm_80; .level::cache_hint | .level::prefetch_size => ptx 7.4)]
    #![operands(dst, src: bytes(cp-size); cache_policy: .u64)]
    #![operands(src-size: .u32 in 0..=16 max(cp-size); src-size: .u32 | .pred if ptx 7.5)]
    #![operands(dst, src: bytes(16) if .cg; src: bytes(src-size) if src-size)]
    #![effects()]

    #[undocumented("ptxas also takes a prefetch size for the first level.")]
    .level::prefetch_size += { .L1::32B }
}

ptx_instruction! {
    cp.async.commit_group ;

    #![name(cp_async_commit_group)]
    #![opcode(cp.async.commit_group)]
    #![needs(ptx 7.0 & sm_80)]
    #![effects(ordered)]
}

ptx_instruction! {
    cp.async.wait_group N;
    cp.async.wait_all ;

    #![name(cp_async_wait_group)]
    #![opcode(cp.async.wait_group, cp.async.wait_all)]
    #![needs(ptx 7.0 & sm_80)]
    #![operands(N: .s32 constant)]
    #![effects(ordered)]
}

ptx_instruction! {
    // global -> shared::cta
    cp.async.bulk{.sem}.dst.src.completion_mechanism{.level::cache_hint}{.ignore_oob}
                          [dstMem], [srcMem], size{, ignoreBytesLeft, ignoreBytesRight}, [mbar] {, cache_policy}

    .sem =                  { .weak }
    .dst =                  { .shared::cta }
    .src =                  { .global }
    .completion_mechanism = { .mbarrier::complete_tx::bytes{.report_mechanism} }
    .level::cache_hint =    { .L2::cache_hint }
    .report_mechanism =     { .mbarrier::report::disabled,
                              .mbarrier::report::validity::per_16bytes::80000000,
                              .mbarrier::report::validity::per_16bytes::8000,
                              .mbarrier::report::validity::per_16bytes::80,
                              .mbarrier::report::validity::per_16bytes::8,
                              .mbarrier::report::validity::per_element::ff
                            }

    cp.async.bulk.sem.scope.dst.src.completion_mechanism{.level::cache_hint}{.ignore_oob}.type
                          [dstMem], [srcMem], size{, ignoreBytesLeft, ignoreBytesRight}, [mbar] {, cache_policy};

    .sem =                  { .relaxed }
    .scope =                { .cta, .cluster, .gpu, .sys }
    .dst =                  { .shared::cta }
    .src =                  { .global }
    .completion_mechanism = { .mbarrier::complete_tx::bytes{.report_mechanism} }
    .level::cache_hint =    { .L2::cache_hint }
    .type =                 { .b128 }
    .report_mechanism =     { .mbarrier::report::disabled,
                              .mbarrier::report::validity::per_16bytes::80000000,
                              .mbarrier::report::validity::per_16bytes::8000,
                              .mbarrier::report::validity::per_16bytes::80,
                              .mbarrier::report::validity::per_16bytes::8,
                              .mbarrier::report::validity::per_element::ff
                            }


    // global -> shared::cluster
    cp.async.bulk{.sem}.dst.src.completion_mechanism{.multicast}{.level::cache_hint}
                          [dstMem], [srcMem], size, [mbar] {, ctaMask} {, cache_policy}

    .sem =                  { .weak }
    .dst =                  { .shared::cluster }
    .src =                  { .global }
    .completion_mechanism = { .mbarrier::complete_tx::bytes{.report_mechanism} }
    .level::cache_hint =    { .L2::cache_hint }
    .multicast =            { .multicast::cluster{::16b, ::32b} }
    .report_mechanism =     { .mbarrier::report::disabled,
                              .mbarrier::report::validity::per_16bytes::80000000,
                              .mbarrier::report::validity::per_16bytes::8000,
                              .mbarrier::report::validity::per_16bytes::80,
                              .mbarrier::report::validity::per_16bytes::8,
                              .mbarrier::report::validity::per_element::ff
                            }

    cp.async.bulk.sem.scope.dst.src.completion_mechanism{.multicast}{.level::cache_hint}.type
                          [dstMem], [srcMem], size, [mbar] {, ctaMask} {, cache_policy};

    .sem =                  { .relaxed }
    .scope =                { .cta, .cluster, .gpu, .sys }
    .dst =                  { .shared::cluster }
    .src =                  { .global }
    .completion_mechanism = { .mbarrier::complete_tx::bytes{.report_mechanism} }
    .level::cache_hint =    { .L2::cache_hint }
    .type =                 { .b128 }
    .multicast =            { .multicast::cluster{::16b, ::32b} }
    .report_mechanism =     { .mbarrier::report::disabled,
                              .mbarrier::report::validity::per_16bytes::80000000,
                              .mbarrier::report::validity::per_16bytes::8000,
                              .mbarrier::report::validity::per_16bytes::80,
                              .mbarrier::report::validity::per_16bytes::8,
                              .mbarrier::report::validity::per_element::ff
                            }


    // shared::cta -> shared::cluster
    cp.async.bulk{.sem}.dst.src.completion_mechanism [dstMem], [srcMem], size, [mbar]

    .sem =                  { .weak }
    .dst =                  { .shared::cluster }
    .src =                  { .shared::cta }
    .completion_mechanism = { .mbarrier::complete_tx::bytes }

    cp.async.bulk.sem.scope.dst.src.completion_mechanism.type [dstMem], [srcMem], size, [mbar];

    .sem =                  { .relaxed }
    .scope =                { .cta, .cluster }
    .dst =                  { .shared::cluster }
    .src =                  { .shared::cta }
    .completion_mechanism = { .mbarrier::complete_tx::bytes }
    .type =                 { .b128 }


    // shared::cta -> global
    cp.async.bulk{.sem}.dst.src.completion_mechanism{.level::cache_hint}{.cp_mask}
                          [dstMem], [srcMem], size {, cache_policy} {, byteMask}

    .sem =                  { .weak }
    .dst =                  { .global }
    .src =                  { .shared::cta }
    .completion_mechanism = { .bulk_group }
    .level::cache_hint =    { .L2::cache_hint }

    cp.async.bulk.sem.scope.dst.src.completion_mechanism{.level::cache_hint}{.cp_mask}.type
                          [dstMem], [srcMem], size {, cache_policy} {, byteMask};

    .sem =                  { .relaxed }
    .scope =                { .cta, .cluster, .gpu, .sys }
    .dst =                  { .global }
    .src =                  { .shared::cta }
    .completion_mechanism = { .bulk_group }
    .level::cache_hint =    { .L2::cache_hint }
    .type =                 { .b128 }

    #![name(cp_async_bulk)]
    #![opcode(cp.async.bulk)]
    #![structs(
        CpAsyncBulkToCta, CpAsyncBulkToCtaRelaxed, CpAsyncBulkToCluster, CpAsyncBulkToClusterRelaxed,
        CpAsyncBulkCtaToCluster, CpAsyncBulkCtaToClusterRelaxed, CpAsyncBulkToGlobal, CpAsyncBulkToGlobalRelaxed
    )]
    #![enums(
        WeakSem = .sem, CtaSpace = .dst, GlobalSpace = .src, RelaxedSem = CpAsyncBulkToCtaRelaxed.sem, Scope = .scope,
        ClusterSpace = CpAsyncBulkToCluster.dst, CtaToClusterScope = CpAsyncBulkCtaToClusterRelaxed.scope
    )]
    #![rename(.dst = dst_space, .src = src_space)]
    #![boxed]
    #![needs(ptx 8.0 & sm_90; .dst(.shared::cta) => ptx 8.6; .cp_mask => ptx 8.6 & sm_100; .ignore_oob => ptx 9.2)]
    #![needs(.sem => ptx 9.3; .weak => !.b128; .ignore_oob => !.mbarrier::report::validity::*)]
    #![needs(.multicast::cluster::* => ptx 9.4; .multicast::cluster::32b | .report_mechanism => ptx 9.4 & sm_107f)]
    #![needs(sm_90a | sm_100f | sm_110f) for CpAsyncBulkToClusterRelaxed]
    #![operands(dstMem, srcMem: bytes(size); size: .u32 in 0..=1048560 step 16)]
    #![operands(mbar: space(.shared) load store bytes(8); srcMem: bytes(?) if .ignore_oob)]
    #![operands(ignoreBytesLeft, ignoreBytesRight: .u32 in 0..=15 with(.ignore_oob))]
    #![operands(ctaMask: .b16 in 0..=0xffff if !.multicast::cluster::32b)]
    #![operands(ctaMask: .u32 in 0..=0xffffffff if .multicast::cluster::32b)]
    #![operands(byteMask: .b16; dstMem: bytes(?) if byteMask; cache_policy: .u64)]
    #![effects(ordered if .relaxed | mbar)]
    #![quirks(mbar: bare; ctaMask: [0 | 1] if !.multicast::cluster::32b; byteMask: [0 | 1 | 2 | 4])]
    #![undocumented("ptxas also takes `.b128` without `.relaxed`.", [dstMem] => {.b128} [dstMem])
        for CpAsyncBulkToCta, CpAsyncBulkToCluster, CpAsyncBulkCtaToCluster, CpAsyncBulkToGlobal]
}

ptx_annotations! { bulk_reduction {
    #![rename(.dst = dst_space, .src = src_space)]
    #![needs(
        .sem => ptx 9.3; .redOp(.and | .or | .xor) => .type(.b32 | .b64); .redOp(.inc | .dec) => .u32;
        .redOp(.min | .max) => .type(.u32 | .s32 | .u64 | .s64 | .f16 | .bf16);
        .redOp(.add) => .type(.u32 | .s32 | .u64 | .f32 | .f64); .noftz & .f32 => ptx 9.4
    )]
    #![operands(dstMem: load store; dstMem, srcMem: bytes(size); size: .u32 in 0..=1048560 step 16)]
    #![effects(ordered)]
    #![use(surplus_sizeless_type)]
} }

ptx_instruction! {
    cp.reduce.async.bulk{.sem.scope}.dst.src.completion_mechanism.redOp.type
                  [dstMem], [srcMem], size, [mbar]

    .sem =                  { .relaxed }
    .scope =                { .cta, .cluster }
    .dst =                  { .shared::cluster }
    .src =                  { .shared::cta }
    .completion_mechanism = { .mbarrier::complete_tx::bytes }
    .redOp=                 { .and, .or, .xor,
                              .add, .inc, .dec,
                              .min, .max }
    .type =                 { .b32, .u32, .s32, .b64, .u64 }


    cp.reduce.async.bulk{.sem.scope}.dst.src.completion_mechanism{.level::cache_hint}.redOp.type
                   [dstMem], [srcMem], size{, cache_policy}

    .sem =                  { .relaxed }
    .scope =                { .cta, .cluster, .gpu, .sys }
    .dst =                  { .global      }
    .src =                  { .shared::cta }
    .completion_mechanism = { .bulk_group }
    .level::cache_hint    = { .L2::cache_hint }
    .redOp=                 { .and, .or, .xor,
                              .add, .inc, .dec,
                              .min, .max }
    .type =                 { .f16, .bf16, .b32, .u32, .s32, .b64, .u64, .s64, .f32, .f64 }


    cp.reduce.async.bulk{.sem.scope}.dst.src.completion_mechanism{.level::cache_hint}.add.noftz.type
                   [dstMem], [srcMem], size{, cache_policy}

    .sem =                  { .relaxed }
    .scope =                { .cta, .cluster, .gpu, .sys }
    .dst  =                 { .global }
    .src  =                 { .shared::cta }
    .completion_mechanism = { .bulk_group }
    .type =                 { .f16, .bf16, .f32 }

    #![name(cp_reduce_async_bulk)]
    #![opcode(cp.reduce.async.bulk)]
    #![structs(CpReduceAsyncBulkToCluster, CpReduceAsyncBulkToGlobal, CpReduceAsyncBulkToGlobalAddNoftz)]
    #![enums(ClusterSpace = .dst, CtaSpace = .src, GlobalSpace = CpReduceAsyncBulkToGlobal.dst)]
    #![boxed]
    #![use(bulk_reduction)]
    #![needs(ptx 8.0 & sm_90)]
    #![needs(!.b64; .u64 => .add) for CpReduceAsyncBulkToCluster]
    #![operands(mbar: space(.shared) load store bytes(8); cache_policy: .u64)]
    #![quirks(mbar: bare)]
}

ptx_instruction! {
    cp.async.bulk.prefetch.L2.src{.level::cache_hint}         [srcMem], size {, cache_policy};
    cp.async.bulk.prefetch.L2.src{.level::eviction_priority}  [srcMem], size;

    .src =                { .global }
    .level::cache_hint =  { .L2::cache_hint }
    .level::eviction_priority = { .L2::evict_last }

    #![name(cp_async_bulk_prefetch)]
    #![opcode(cp.async.bulk.prefetch)]
    #![structs(CpAsyncBulkPrefetch, CpAsyncBulkPrefetchEviction)]
    #![rename(.src = space)]
    #![needs(ptx 8.0 & sm_90; .L2::evict_last => ptx 9.4 & sm_107f)]
    #![operands(srcMem: !store; size: .u32 in 0..=1048560 step 16; cache_policy: .u64)]
    #![effects(stateful)]
}

ptx_instruction! {
    multimem.cp.async.bulk{.sem}.dst.src.completion_mechanism{.cp_mask}
        [dstMem], [srcMem], size{, byteMask};

        .sem                  = { .weak }
        .dst                  = { .global }
        .src                  = { .shared::cta }
        .completion_mechanism = { .bulk_group }

    multimem.cp.async.bulk.sem.scope.dst.src.completion_mechanism{.cp_mask}.type
        [dstMem], [srcMem], size{, byteMask};

        .sem                  = { .relaxed }
        .scope                = { .cta, .cluster, .gpu, .sys }
        .dst                  = { .global }
        .src                  = { .shared::cta }
        .completion_mechanism = { .bulk_group }
        .type                 = { .b128 }

    #![name(multimem_cp_async_bulk)]
    #![opcode(multimem.cp.async.bulk)]
    #![structs(MultimemCpAsyncBulk, MultimemCpAsyncBulkRelaxed)]
    #![enums(WeakSem = .sem, RelaxedSem = MultimemCpAsyncBulkRelaxed.sem)]
    #![rename(.dst = dst_space, .src = src_space)]
    #![boxed]
    #![needs(ptx 9.1 & sm_90; .sem => ptx 9.3; .weak => !.b128; .cp_mask => sm_100)]
    #![operands(dstMem, srcMem: bytes(size); size: .u32 in 0..=1048560 step 16; byteMask: .b16)]
    #![operands(dstMem: bytes(?) if byteMask)]
    #![effects(ordered if .relaxed)]
    #![quirks(byteMask: [0 | 1 | 2 | 4])]
    #![undocumented("ptxas also takes `.b128` without `.relaxed`.", [dstMem] => {.b128} [dstMem])
        for MultimemCpAsyncBulk]
}

ptx_instruction! {
    multimem.cp.reduce.async.bulk{.sem.scope}.dst.src.completion_mechanism.redOp.type  [dstMem], [srcMem], size;

        .sem                  =  { .relaxed }
        .scope                = { .cta, .cluster, .gpu, .sys }
        .dst                  = { .global }
        .src                  = { .shared::cta }
        .completion_mechanism = { .bulk_group }
        .redOp                = { .and, .or, .xor,
                                  .add, .inc, .dec,
                                  .min, .max }
        .type                 = { .f16, .bf16,
                                  .b32, .u32, .s32,
                                  .b64, .u64, .s64,
                                  .f32, .f64 }

    multimem.cp.reduce.async.bulk{.sem.scope}.dst.src.completion_mechanism.add.noftz.type  [dstMem], [srcMem], size;

        .sem                  = { .relaxed }
        .scope                = { .cta, .cluster, .gpu, .sys }
        .dst                  = { .global }
        .src                  = { .shared::cta }
        .completion_mechanism = { .bulk_group }
        .type                 = { .f16, .bf16, .f32 }

    #![name(multimem_cp_reduce_async_bulk)]
    #![opcode(multimem.cp.reduce.async.bulk)]
    #![structs(MultimemCpReduceAsyncBulk, MultimemCpReduceAsyncBulkAddNoftz)]
    #![boxed]
    #![use(bulk_reduction)]
    #![needs(ptx 9.1 & sm_90)]
}

ptx_instruction! {
    cp.async.bulk.commit_group;

    #![name(cp_async_bulk_commit_group)]
    #![opcode(cp.async.bulk.commit_group)]
    #![needs(ptx 8.0 & sm_90)]
    #![effects(ordered)]
}

ptx_instruction! {
    cp.async.bulk.wait_group{.read} N;
    cp.async.bulk.wait_group.sync_restrict::proxy::async N;

    #![name(cp_async_bulk_wait_group)]
    #![opcode(cp.async.bulk.wait_group)]
    #![structs(CpAsyncBulkWaitGroup, CpAsyncBulkWaitGroupProxy)]
    #![needs(ptx 8.0 & sm_90)]
    #![needs(ptx 9.5) for CpAsyncBulkWaitGroupProxy]
    #![operands(N: .s32 constant)]
    #![effects(ordered)]
    #![ignored(.sync_restrict::shared::cta, .sync_restrict::shared::cluster)]
}
