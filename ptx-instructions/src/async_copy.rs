//! Data movement: asynchronous copies and tensor maps.

ptx_instruction! {
    #![name(applypriority_async_bulk)]

    applypriority.async.bulk{.src}.completion_mechanism.level::eviction_priority  [a], size;

    .level::eviction_priority = { .L2::evict_normal };
    .src = { .global };
    .completion_mechanism = { .bulk_group };
}

ptx_instruction! {
    #![name(applypriority_async_bulk_tensor)]

    applypriority.async.bulk.tensor.dim{.src}.completion_mechanism{.load_mode}
       .level::eviction_priority{.override::global_address}{.override_attribute}
       [tensorMap{, gAddrToOverride}{, attributeOverrideInfo}, tensorCoords]{, im2colInfo};

    .dim = { .1d, .2d, .3d, .4d, .5d };
    .level::eviction_priority = { .L2::evict_normal };
    .src = { .global };
    .override_attribute = { .override::global_dim_stride, .override::global_dim };
    .completion_mechanism = { .bulk_group };
    .load_mode = { .tile, .tile::gather4, .im2col,
                   .im2col::w, .im2col::w::128 };
}

ptx_instruction! {
    #![name(cp_async)]
    #![opcode(cp.async)]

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
}

ptx_instruction! {
    #![name(cp_async_commit_group)]
    #![opcode(cp.async.commit_group)]

    cp.async.commit_group ;
}

ptx_instruction! {
    #![name(cp_async_wait_group)]
    #![opcode(cp.async.wait_group, cp.async.wait_all)]

    cp.async.wait_group N;
    cp.async.wait_all ;
}

ptx_instruction! {
    #![name(cp_async_bulk)]
    #![opcode(cp.async.bulk)]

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
}

ptx_instruction! {
    #![name(cp_reduce_async_bulk)]
    #![opcode(cp.reduce.async.bulk)]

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
}

ptx_instruction! {
    #![name(cp_async_bulk_prefetch)]
    #![opcode(cp.async.bulk.prefetch)]

    cp.async.bulk.prefetch.L2.src{.level::cache_hint}         [srcMem], size {, cache_policy};
    cp.async.bulk.prefetch.L2.src{.level::eviction_priority}  [srcMem], size;

    .src =                { .global }
    .level::cache_hint =  { .L2::cache_hint }
    .level::eviction_priority = { .L2::evict_last }
}

ptx_instruction! {
    #![name(multimem_cp_async_bulk)]
    #![opcode(multimem.cp.async.bulk)]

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
}

ptx_instruction! {
    #![name(multimem_cp_reduce_async_bulk)]
    #![opcode(multimem.cp.reduce.async.bulk)]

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
}

ptx_instruction! {
    #![name(cp_async_bulk_tensor)]
    #![opcode(cp.async.bulk.tensor)]

    // global -> shared::cta
    cp.async.bulk.tensor.dim.dst.src{.load_mode}.completion_mechanism{.cta_group}{.level::cache_hint}{.override::global_address}{.override_attribute}
                                       [dstMem], [tensorMap{, gAddrToOverride}{, attributeOverrideInfo}, tensorCoords], [mbar]{, im2colInfo} {, cache_policy}

    .dst =                  { .shared::cta }
    .src =                  { .global }
    .dim =                  { .1d, .2d, .3d, .4d, .5d }
    .completion_mechanism = { .mbarrier::complete_tx::bytes{.report_mechanism} }
    .cta_group =            { .cta_group::1, .cta_group::2 }
    .load_mode =            { .tile, .tile::gather4, .im2col, .im2col::w, .im2col::w::128 }
    .level::cache_hint =    { .L2::cache_hint }
    .override_attribute =   { .override::global_dim, .override::global_dim_stride }
    .report_mechanism =     { .mbarrier::report::disabled,
                              .mbarrier::report::validity::per_16bytes::80000000,
                              .mbarrier::report::validity::per_16bytes::8000,
                              .mbarrier::report::validity::per_16bytes::80,
                              .mbarrier::report::validity::per_16bytes::8,
                              .mbarrier::report::validity::per_element::ff
                            }


    // global -> shared::cluster
    cp.async.bulk.tensor.dim.dst.src{.load_mode}.completion_mechanism{.multicast}{.cta_group}{.level::cache_hint}{.override::global_address}{.override_attribute}
                                       [dstMem], [tensorMap{, gAddrToOverride}{, attributeOverrideInfo}, tensorCoords], [mbar]{, im2colInfo}
                                       {, ctaMask} {, cache_policy}

    .dst =                  { .shared::cluster }
    .src =                  { .global }
    .dim =                  { .1d, .2d, .3d, .4d, .5d }
    .completion_mechanism = { .mbarrier::complete_tx::bytes{.report_mechanism} }
    .cta_group =            { .cta_group::1, .cta_group::2 }
    .load_mode =            { .tile, .tile::gather4, .im2col, .im2col::w, .im2col::w::128 }
    .level::cache_hint =    { .L2::cache_hint }
    .multicast =            { .multicast::cluster{::16b, ::32b} }
    .override_attribute =   { .override::global_dim, .override::global_dim_stride }
    .report_mechanism =     { .mbarrier::report::disabled,
                              .mbarrier::report::validity::per_16bytes::80000000,
                              .mbarrier::report::validity::per_16bytes::8000,
                              .mbarrier::report::validity::per_16bytes::80,
                              .mbarrier::report::validity::per_16bytes::8,
                              .mbarrier::report::validity::per_element::ff
                            }


    // shared::cta -> global
    cp.async.bulk.tensor.dim.dst.src{.load_mode}.completion_mechanism{.level::cache_hint}{.override::global_address}{.override_attribute}
                                       [tensorMap{, gAddrToOverride}{, attributeOverrideInfo}, tensorCoords], [srcMem] {, cache_policy}

    .dst =                  { .global }
    .src =                  { .shared::cta }
    .dim =                  { .1d, .2d, .3d, .4d, .5d }
    .completion_mechanism = { .bulk_group }
    .load_mode =            { .tile, .tile::scatter4, .im2col_no_offs, .im2col_no_offs::w }
    .level::cache_hint =    { .L2::cache_hint }
    .override_attribute =   { .override::global_dim, .override::global_dim_stride }
}

ptx_instruction! {
    #![name(cp_reduce_async_bulk_tensor)]
    #![opcode(cp.reduce.async.bulk.tensor)]

    // shared::cta -> global:
    cp.reduce.async.bulk.tensor.dim.dst.src.redOp{.load_mode}.completion_mechanism{.level::cache_hint}{.override::global_address}{.override_attribute}
                                              [tensorMap{, gAddrToOverride}{, attributeOverrideInfo}, tensorCoords], [srcMem] {,cache_policy}

    .dst =                  { .global }
    .src =                  { .shared::cta }
    .dim =                  { .1d, .2d, .3d, .4d, .5d }
    .completion_mechanism = { .bulk_group }
    .load_mode =            { .tile, .im2col_no_offs, .im2col_no_offs::w }
    .redOp =                { .add, .min, .max, .inc, .dec, .and, .or, .xor}
    .override_attribute =   { .override::global_dim, .override::global_dim_stride }
    #[erratum("The block does not define `.level::cache_hint`.")]
    .level::cache_hint = { .L2::cache_hint }
}

ptx_instruction! {
    #![name(cp_async_bulk_prefetch_tensor)]
    #![opcode(cp.async.bulk.prefetch.tensor)]

    // global -> L2:
    cp.async.bulk.prefetch.tensor.dim.L2.src{.load_mode}{.level::cache_hint}{.override::global_address}{.override_attribute}
                                                                 [tensorMap{, gAddrToOverride}{, attributeOverrideInfo}, tensorCoords]
                                                                 {, im2colInfo } {, cache_policy}

    cp.async.bulk.prefetch.tensor.dim.L2.src{.load_mode}{.level::eviction_priority}{.override::global_address}{.override_attribute}
                                                                 [tensorMap{, gAddrToOverride}{, attributeOverrideInfo}, tensorCoords]
                                                                 {, im2colInfo }

    .src =                { .global }
    .dim =                { .1d, .2d, .3d, .4d, .5d }
    .load_mode =          { .tile, .tile::gather4, .im2col, .im2col::w, .im2col::w::128 }
    .level::cache_hint =  { .L2::cache_hint }
    .level::eviction_priority = { .L2::evict_last }
    .override_attribute =  { .override::global_dim, .override::global_dim_stride }
}

ptx_instruction! {
    #![name(cp_async_bulk_commit_group)]
    #![opcode(cp.async.bulk.commit_group)]

    cp.async.bulk.commit_group;
}

ptx_instruction! {
    #![name(cp_async_bulk_wait_group)]
    #![opcode(cp.async.bulk.wait_group)]

    cp.async.bulk.wait_group{.read} N;
    cp.async.bulk.wait_group.sync_restrict::proxy::async N;
}

ptx_instruction! {
    #![name(tensormap_replace)]
    #![opcode(tensormap.replace)]

    tensormap.replace.mode.field1{.ss}.b1024.type  [addr], new_val;
    tensormap.replace.mode.field2{.ss}.b1024.type  [addr], ord, new_val;
    tensormap.replace.mode.field3{.ss}.b1024.type  [addr], new_val;
    tensormap.replace.mode.field4{.alloc_class}{.ss}.b1024.type  [addr], new_val;
    tensormap.replace.mode.alloc_class{.ss}.b1024  [addr];

    .mode        = { .tile }
    .field1      = { .rank }
    .field2      = { .box_dim, .global_dim, .global_stride, .element_stride  }
    .field3      = { .elemtype,  .interleave_layout, .swizzle_mode, .swizzle_atomicity, .fill_mode }
    .field4      = { .global_address }
    .alloc_class = { .alloc_small, .alloc_large, .alloc_same }
    .ss          = { .global, .shared::cta }
    .type        = { .b32, .b64 }
}

ptx_instruction! {
    #![name(tensormap_query_alloc_class_large)]
    #![opcode(tensormap.query)]

    tensormap.query.alloc_class_large{.ss}.b1024  p, [addr];

    .ss = { .global, .shared::cta, .const, .param{::entry} }
}
