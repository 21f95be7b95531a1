//! Data movement: asynchronous copies.

ptx_instruction! {
    #![name(applypriority_async_bulk)]
    #![opcode(applypriority.async.bulk)]
    #![rename(.src = space)]
    #![operands(a: !store; size: .u32 in 0..=1048560 step 16)]
    #![needs(ptx 9.4 & sm_107f)]

    #[name(ApplypriorityAsyncBulk)]
    applypriority.async.bulk{.src}.completion_mechanism.level::eviction_priority  [a], size;

    .level::eviction_priority = { .L2::evict_normal };
    .src = { .global };
    .completion_mechanism = { .bulk_group };
}

ptx_instruction! {
    #![name(cp_async)]
    #![opcode(cp.async)]
    #![rename(.shared = dst_space)]
    #![operands(dst, src: bytes(cp-size); cache_policy: .u64)]
    #![operands(src-size: .u32 in 0..=16 max(cp-size); src-size: .u32 | .pred if ptx 7.5)]
    #![needs(ptx 7.0 & sm_80; .level::cache_hint | .level::prefetch_size => ptx 7.4)]

    /// A predicate in `src_size` is the reference's `ignore-src`.
    #[name(CpAsyncCa)]
    cp.async.ca.shared{::cta}.global{.level::cache_hint}{.level::prefetch_size}
                             [dst], [src], cp-size{, src-size}{, cache_policy} ;
    /// A predicate in `src_size` is the reference's `ignore-src`.
    #[name(CpAsyncCg)]
    #[operands(dst, src: bytes(16))]
    cp.async.cg.shared{::cta}.global{.level::cache_hint}{.level::prefetch_size}
                             [dst], [src], 16{, src-size}{, cache_policy} ;
    cp.async.ca.shared{::cta}.global{.level::cache_hint}{.level::prefetch_size}
                             [dst], [src], cp-size{, ignore-src}{, cache_policy} ;
    cp.async.cg.shared{::cta}.global{.level::cache_hint}{.level::prefetch_size}
                             [dst], [src], 16{, ignore-src}{, cache_policy} ;

    .level::cache_hint =     { .L2::cache_hint }
    .level::prefetch_size =  { .L2::64B, .L2::128B, .L2::256B }
    cp-size =                { 4, 8, 16 }
    #[undocumented("ptxas also takes a prefetch size for the first level.")]
    .level::prefetch_size += { .L1::32B }
}

ptx_instruction! {
    #![name(cp_async_commit_group)]
    #![opcode(cp.async.commit_group)]
    #![needs(ptx 7.0 & sm_80)]

    cp.async.commit_group ;
}

ptx_instruction! {
    #![name(cp_async_wait_group)]
    #![opcode(cp.async.wait_group, cp.async.wait_all)]
    #![operands(N: .s32 constant)]
    #![needs(ptx 7.0 & sm_80)]

    cp.async.wait_group N;
    cp.async.wait_all ;
}

ptx_instruction! {
    #![name(cp_async_bulk)]
    #![opcode(cp.async.bulk)]
    #![rename(.dst = dst_space, .src = src_space)]
    #![operands(dstMem, srcMem: bytes(size); size: .u32 in 0..=1048560 step 16)]
    #![operands(mbar: space(.shared) load store bytes(8) bare)]
    #![operands(ignoreBytesLeft, ignoreBytesRight: .u32 in 0..=15 with(.ignore_oob))]
    #![operands(ctaMask: .b16 [0 | 1] in 0..=0xffff if !.multicast::cluster::32b)]
    #![operands(ctaMask: .u32 if .multicast::cluster::32b)]
    #![operands(byteMask: .b16 [0 | 1 | 2 | 4]; cache_policy: .u64)]
    #![needs(ptx 8.0 & sm_90; .dst(.shared::cta) => ptx 8.6; .cp_mask => ptx 8.6 & sm_100; .ignore_oob => ptx 9.2)]
    #![needs(.sem => ptx 9.3; .weak => !.b128; .ignore_oob => !.mbarrier::report::validity::*)]
    #![needs(.multicast::cluster::* => ptx 9.4; .multicast::cluster::32b | .report_mechanism => ptx 9.4 & sm_107f)]

    // global -> shared::cta
    #[name(CpAsyncBulkToCta)]
    #[undocumented("ptxas also takes `.b128` without `.relaxed`.",
        cp.async.bulk{.sem}.dst.src.completion_mechanism{.level::cache_hint}{.ignore_oob}{.b128}
        [dstMem], [srcMem], size{, ignoreBytesLeft, ignoreBytesRight}, [mbar]{, cache_policy})]
    cp.async.bulk{.sem}.dst.src.completion_mechanism{.level::cache_hint}{.ignore_oob}
                          [dstMem], [srcMem], size{, ignoreBytesLeft, ignoreBytesRight}, [mbar] {, cache_policy}

    #[name(WeakSem)]
    .sem =                  { .weak }
    #[name(CtaSpace)]
    .dst =                  { .shared::cta }
    #[name(GlobalSpace)]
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

    #[name(CpAsyncBulkToCtaRelaxed)]
    cp.async.bulk.sem.scope.dst.src.completion_mechanism{.level::cache_hint}{.ignore_oob}.type
                          [dstMem], [srcMem], size{, ignoreBytesLeft, ignoreBytesRight}, [mbar] {, cache_policy};

    #[name(RelaxedSem)]
    .sem =                  { .relaxed }
    #[name(Scope)]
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
    #[name(CpAsyncBulkToCluster)]
    #[undocumented("ptxas also takes `.b128` without `.relaxed`.",
        cp.async.bulk{.sem}.dst.src.completion_mechanism{.multicast}{.level::cache_hint}{.b128}
        [dstMem], [srcMem], size, [mbar]{, ctaMask}{, cache_policy})]
    cp.async.bulk{.sem}.dst.src.completion_mechanism{.multicast}{.level::cache_hint}
                          [dstMem], [srcMem], size, [mbar] {, ctaMask} {, cache_policy}

    .sem =                  { .weak }
    #[name(ClusterSpace)]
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

    #[name(CpAsyncBulkToClusterRelaxed)]
    #[needs(sm_90a | sm_100f | sm_110f)]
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
    #[name(CpAsyncBulkCtaToCluster)]
    #[undocumented("ptxas also takes `.b128` without `.relaxed`.",
        cp.async.bulk{.sem}.dst.src.completion_mechanism{.b128}
        [dstMem], [srcMem], size, [mbar])]
    cp.async.bulk{.sem}.dst.src.completion_mechanism [dstMem], [srcMem], size, [mbar]

    .sem =                  { .weak }
    .dst =                  { .shared::cluster }
    .src =                  { .shared::cta }
    .completion_mechanism = { .mbarrier::complete_tx::bytes }

    #[name(CpAsyncBulkCtaToClusterRelaxed)]
    cp.async.bulk.sem.scope.dst.src.completion_mechanism.type [dstMem], [srcMem], size, [mbar];

    .sem =                  { .relaxed }
    #[name(CtaToClusterScope)]
    .scope =                { .cta, .cluster }
    .dst =                  { .shared::cluster }
    .src =                  { .shared::cta }
    .completion_mechanism = { .mbarrier::complete_tx::bytes }
    .type =                 { .b128 }


    // shared::cta -> global
    #[name(CpAsyncBulkToGlobal)]
    #[undocumented("ptxas also takes `.b128` without `.relaxed`.",
        cp.async.bulk{.sem}.dst.src.completion_mechanism{.level::cache_hint}{.cp_mask}{.b128}
        [dstMem], [srcMem], size{, cache_policy}{, byteMask})]
    cp.async.bulk{.sem}.dst.src.completion_mechanism{.level::cache_hint}{.cp_mask}
                          [dstMem], [srcMem], size {, cache_policy} {, byteMask}

    .sem =                  { .weak }
    .dst =                  { .global }
    .src =                  { .shared::cta }
    .completion_mechanism = { .bulk_group }
    .level::cache_hint =    { .L2::cache_hint }

    #[name(CpAsyncBulkToGlobalRelaxed)]
    cp.async.bulk.sem.scope.dst.src.completion_mechanism{.level::cache_hint}{.cp_mask}.type
                          [dstMem], [srcMem], size {, cache_policy} {, byteMask};

    .sem =                  { .relaxed }
    .scope =                { .cta, .cluster, .gpu, .sys }
    .dst =                  { .global }
    .src =                  { .shared::cta }
    .completion_mechanism = { .bulk_group }
    .level::cache_hint =    { .L2::cache_hint }
    .type =                 { .b128 }
}

ptx_instruction! {
    #![name(cp_reduce_async_bulk)]
    #![opcode(cp.reduce.async.bulk)]
    #![rename(.dst = dst_space, .src = src_space)]
    #![operands(dstMem: load store; dstMem, srcMem: bytes(size); size: .u32 in 0..=1048560 step 16)]
    #![operands(mbar: space(.shared) load store bytes(8) bare; cache_policy: .u64)]
    #![needs(ptx 8.0 & sm_90; .sem => ptx 9.3)]
    #![needs(.redOp(.and | .or | .xor) => .type(.b32 | .b64); .redOp(.inc | .dec) => .u32)]
    #![needs(.redOp(.min | .max) => .type(.u32 | .s32 | .u64 | .s64 | .f16 | .bf16))]
    #![needs(.redOp(.add) => .type(.u32 | .s32 | .u64 | .f32 | .f64); .noftz & .f32 => ptx 9.4)]

    #[name(CpReduceAsyncBulkToCluster)]
    #[needs(!.b64; .u64 => .add)]
    cp.reduce.async.bulk{.sem.scope}.dst.src.completion_mechanism.redOp.type
                  [dstMem], [srcMem], size, [mbar]

    .sem =                  { .relaxed }
    .scope =                { .cta, .cluster }
    #[name(ClusterSpace)]
    .dst =                  { .shared::cluster }
    #[name(CtaSpace)]
    .src =                  { .shared::cta }
    .completion_mechanism = { .mbarrier::complete_tx::bytes }
    .redOp=                 { .and, .or, .xor,
                              .add, .inc, .dec,
                              .min, .max }
    .type =                 { .b32, .u32, .s32, .b64, .u64 }


    #[name(CpReduceAsyncBulkToGlobal)]
    cp.reduce.async.bulk{.sem.scope}.dst.src.completion_mechanism{.level::cache_hint}.redOp.type
                   [dstMem], [srcMem], size{, cache_policy}

    .sem =                  { .relaxed }
    .scope =                { .cta, .cluster, .gpu, .sys }
    #[name(GlobalSpace)]
    .dst =                  { .global      }
    .src =                  { .shared::cta }
    .completion_mechanism = { .bulk_group }
    .level::cache_hint    = { .L2::cache_hint }
    .redOp=                 { .and, .or, .xor,
                              .add, .inc, .dec,
                              .min, .max }
    .type =                 { .f16, .bf16, .b32, .u32, .s32, .b64, .u64, .s64, .f32, .f64 }


    #[name(CpReduceAsyncBulkToGlobalAddNoftz)]
    cp.reduce.async.bulk{.sem.scope}.dst.src.completion_mechanism{.level::cache_hint}.add.noftz.type
                   [dstMem], [srcMem], size{, cache_policy}

    .sem =                  { .relaxed }
    .scope =                { .cta, .cluster, .gpu, .sys }
    .dst  =                 { .global }
    .src  =                 { .shared::cta }
    .completion_mechanism = { .bulk_group }
    .type =                 { .f16, .bf16, .f32 }
}

ptx_instruction! {
    #![name(cp_async_bulk_prefetch)]
    #![opcode(cp.async.bulk.prefetch)]
    #![rename(.src = space)]
    #![operands(srcMem: !store; size: .u32 in 0..=1048560 step 16; cache_policy: .u64)]
    #![needs(ptx 8.0 & sm_90; .L2::evict_last => ptx 9.4 & sm_107f)]

    #[name(CpAsyncBulkPrefetch)]
    cp.async.bulk.prefetch.L2.src{.level::cache_hint}         [srcMem], size {, cache_policy};
    #[name(CpAsyncBulkPrefetchEviction)]
    cp.async.bulk.prefetch.L2.src{.level::eviction_priority}  [srcMem], size;

    .src =                { .global }
    .level::cache_hint =  { .L2::cache_hint }
    .level::eviction_priority = { .L2::evict_last }
}

ptx_instruction! {
    #![name(multimem_cp_async_bulk)]
    #![opcode(multimem.cp.async.bulk)]
    #![rename(.dst = dst_space, .src = src_space)]
    #![operands(dstMem, srcMem: bytes(size); size: .u32 in 0..=1048560 step 16; byteMask: .b16 [0 | 1 | 2 | 4])]
    #![needs(ptx 9.1 & sm_90; .sem => ptx 9.3; .weak => !.b128; .cp_mask => sm_100)]

    #[name(MultimemCpAsyncBulk)]
    #[undocumented("ptxas also takes `.b128` without `.relaxed`.",
        multimem.cp.async.bulk{.sem}.dst.src.completion_mechanism{.cp_mask}{.b128}
        [dstMem], [srcMem], size{, byteMask})]
    multimem.cp.async.bulk{.sem}.dst.src.completion_mechanism{.cp_mask}
        [dstMem], [srcMem], size{, byteMask};

        #[name(WeakSem)]
        .sem                  = { .weak }
        .dst                  = { .global }
        .src                  = { .shared::cta }
        .completion_mechanism = { .bulk_group }

    #[name(MultimemCpAsyncBulkRelaxed)]
    multimem.cp.async.bulk.sem.scope.dst.src.completion_mechanism{.cp_mask}.type
        [dstMem], [srcMem], size{, byteMask};

        #[name(RelaxedSem)]
        .sem                  = { .relaxed }
        .scope                = { .cta, .cluster, .gpu, .sys }
        .dst                  = { .global }
        .src                  = { .shared::cta }
        .completion_mechanism = { .bulk_group }
        .type                 = { .b128 }
}

ptx_instruction! {
    #![name(multimem_cp_reduce_async_bulk)]
    #![opcode(multimem.cp.reduce.async.bulk)]
    #![rename(.dst = dst_space, .src = src_space)]
    #![operands(dstMem: load store; dstMem, srcMem: bytes(size); size: .u32 in 0..=1048560 step 16)]
    #![needs(ptx 9.1 & sm_90; .sem => ptx 9.3)]
    #![needs(.redOp(.and | .or | .xor) => .type(.b32 | .b64); .redOp(.inc | .dec) => .u32)]
    #![needs(.redOp(.min | .max) => .type(.u32 | .s32 | .u64 | .s64 | .f16 | .bf16))]
    #![needs(.redOp(.add) => .type(.u32 | .s32 | .u64 | .f32 | .f64); .noftz & .f32 => ptx 9.4)]

    #[name(MultimemCpReduceAsyncBulk)]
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

    #[name(MultimemCpReduceAsyncBulkAddNoftz)]
    multimem.cp.reduce.async.bulk{.sem.scope}.dst.src.completion_mechanism.add.noftz.type  [dstMem], [srcMem], size;

        .sem                  = { .relaxed }
        .scope                = { .cta, .cluster, .gpu, .sys }
        .dst                  = { .global }
        .src                  = { .shared::cta }
        .completion_mechanism = { .bulk_group }
        .type                 = { .f16, .bf16, .f32 }
}

ptx_instruction! {
    #![name(cp_async_bulk_commit_group)]
    #![opcode(cp.async.bulk.commit_group)]
    #![needs(ptx 8.0 & sm_90)]

    cp.async.bulk.commit_group;
}

ptx_instruction! {
    #![name(cp_async_bulk_wait_group)]
    #![opcode(cp.async.bulk.wait_group)]
    #![ignored(.sync_restrict::shared::cta, .sync_restrict::shared::cluster)]
    #![operands(N: .s32 constant)]
    #![needs(ptx 8.0 & sm_90)]

    #[name(CpAsyncBulkWaitGroup)]
    cp.async.bulk.wait_group{.read} N;
    #[name(CpAsyncBulkWaitGroupProxy)]
    #[needs(ptx 9.5)]
    cp.async.bulk.wait_group.sync_restrict::proxy::async N;
}
