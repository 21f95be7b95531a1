//! Data movement: asynchronous copies of tensors, and tensor maps.

// A tensor map with its coordinates, and the operands that override parts of it.
ptx_annotations! { tensor_access {
    #![needs(
        .override::global_dim => .1d; .override::global_dim_stride => !.1d;
        .override_attribute => .override::global_address & (.tile | !.load_mode); .im2col* => .dim >= 3
    )]
    #![operands(
        tensorMap: load bytes(128) space(.global | .const | .param);
        gAddrToOverride: .u64 register with(.override::global_address);
        tensorSize: .u8 | .u16 [.dim] with(.override_attribute); tensorCoords: .s32 [.dim];
        lowerStride: .b32 [.dim - 1] with(.override::global_dim_stride); upperStride: .u16 register;
        tensorCoords: in 0 if .override_attribute
    )]
    #![erratum("`attributeOverrideInfo` is one operand or three.",
        {, attributeOverrideInfo} => {, tensorSize}{, lowerStride, upperStride})]
} }

ptx_instruction! {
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

    #![name(applypriority_async_bulk_tensor)]
    #![opcode(applypriority.async.bulk.tensor)]
    #![structs(ApplypriorityAsyncBulkTensor)]
    #![rename(.src = space)]
    #![boxed]
    #![use(tensor_access)]
    #![needs(ptx 9.4 & sm_107f)]
    #![operands(
        im2colInfo: .u16 [.dim - 2] with(.im2col*); im2colInfo: [2] if .im2col::w*;
        tensorCoords: [5] if .tile::gather4
    )]
    #![effects(stateful)]
    #![quirks(tensorMap: .b64 | .b32 | .b16 | .b8 | .b128 | .pred !special space(.src))]
}

ptx_instruction! {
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

    #![name(cp_async_bulk_tensor)]
    #![opcode(cp.async.bulk.tensor)]
    #![structs(CpAsyncBulkTensorToCta, CpAsyncBulkTensorToCluster, CpAsyncBulkTensorToGlobal)]
    #![enums(CtaSpace = .dst, GlobalSpace = .src, LoadMode = .load_mode, ClusterSpace = CpAsyncBulkTensorToCluster.dst)]
    #![rename(.dst = dst_space, .src = src_space)]
    #![boxed]
    #![use(tensor_access)]
    #![needs(
        ptx 8.0 & sm_90; .tile::* => .2d; .dst(.shared::cta) => ptx 8.6;
        .tile::gather4 | .im2col::w => ptx 8.6 & sm_100;
        .cta_group | .im2col::w::128 | .tile::scatter4 => ptx 8.6 & (sm_100f | sm_110f);
        .override::global_address | .im2col_no_offs::w => ptx 9.4 & sm_107f; .multicast::cluster::* => ptx 9.4;
        .multicast::cluster::32b | .report_mechanism => ptx 9.4 & sm_107f
    )]
    #![needs(.tile::gather4 | .im2col::w => sm_100f | sm_110f) for CpAsyncBulkTensorToCluster]
    #![needs(.override_attribute & .multicast => .multicast::cluster::32b) for CpAsyncBulkTensorToCluster]
    #![operands(
        dstMem, srcMem: bytes(?); mbar: space(.shared) load store bytes(8); im2colInfo: .u16 [.dim - 2] with(.im2col*);
        im2colInfo: [2] if .im2col::w*; tensorCoords: [5] if .tile::*; ctaMask: .u16;
        ctaMask: .u32 in 0..=0xffffffff if .multicast::cluster::32b; cache_policy: .u64
    )]
    #![effects(loads ordered if mbar; stores if !mbar)]
    #![quirks(tensorMap: .b64 | .b32 | .b16 | .b8 | .b128 | .pred !special space(.global))]
    #![quirks(dstMem, srcMem, mbar: bare)]
    #![undocumented("ptxas also takes a scope.", {.override_attribute} => {.override_attribute}{.scope})]
    #![erratum("ptxas takes a report mechanism here too.",
        .completion_mechanism => .completion_mechanism{.report_mechanism}) for CpAsyncBulkTensorToGlobal]

    #[undocumented("ptxas also takes a scope.")]
    .scope = { .cta, .cluster, .gpu, .sys }
}

ptx_instruction! {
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

    #![name(cp_reduce_async_bulk_tensor)]
    #![opcode(cp.reduce.async.bulk.tensor)]
    #![structs(CpReduceAsyncBulkTensor)]
    #![rename(.dst = dst_space, .src = src_space)]
    #![boxed]
    #![use(tensor_access)]
    #![needs(ptx 8.0 & sm_90; .override::global_address | .im2col_no_offs::w => ptx 9.4 & sm_107f)]
    #![operands(srcMem: bytes(?); cache_policy: .u64)]
    #![effects(loads stores ordered)]
    #![quirks(tensorMap: .b64 | .b32 | .b16 | .b8 | .b128 | .pred !special space(.global))]
    #![quirks(srcMem: bare)]
    #![undocumented("ptxas also takes a scope.", {.override_attribute} => {.override_attribute}{.scope})]

    #[erratum("The block does not define `.level::cache_hint`.")]
    .level::cache_hint = { .L2::cache_hint }
    #[undocumented("ptxas also takes a scope.")]
    .scope = { .cta, .cluster, .gpu, .sys }
}

ptx_instruction! {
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

    #![name(cp_async_bulk_prefetch_tensor)]
    #![opcode(cp.async.bulk.prefetch.tensor)]
    #![structs(CpAsyncBulkPrefetchTensor, CpAsyncBulkPrefetchTensorEviction)]
    #![rename(.src = space)]
    #![boxed]
    #![use(tensor_access)]
    #![needs(
        ptx 8.0 & sm_90; .tile::gather4 => .2d; .tile::gather4 | .im2col::w* => ptx 8.6 & (sm_100f | sm_110f);
        .override::global_address | .L2::evict_last => ptx 9.4 & sm_107f
    )]
    #![operands(
        cache_policy: .u64; im2colInfo: .u16 [.dim - 2] with(.im2col*); im2colInfo: [2] if .im2col::w*;
        tensorCoords: [5] if .tile::gather4
    )]
    #![effects(stateful)]
    #![quirks(tensorMap: .b64 | .b32 | .b16 | .b8 | .b128 | .pred !special space(.src))]
}

ptx_instruction! {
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

    #![name(tensormap_replace)]
    #![opcode(tensormap.replace)]
    #![structs(
        TensormapReplaceRank, TensormapReplaceDimension, TensormapReplaceSetting, TensormapReplaceAddress,
        TensormapReplaceAllocClass
    )]
    #![rename(.ss = space)]
    #![ordered(.b1024)] // This parts `.b1024` from the types, so that it may come before or after `.type`.
    #![needs(ptx 8.3 & (sm_90a | sm_100f | sm_110f | sm_120f); .alloc_class => ptx 9.5)]
    #![needs(.b64 <=> .global_address | .global_stride; .alloc_same => .global_address)]
    #![needs(.swizzle_atomicity => ptx 8.6 & sm_100) for TensormapReplaceSetting]
    #![operands(addr: .u32 | .u64 load store bytes(128); new_val: .type)]
    #![operands(ord: .u32 constant in 0..=4)]
    #![operands(new_val: constant in 0..=3; new_val: in 0..=1 if .fill_mode; new_val: in 0..=2 if .interleave_layout)
        for TensormapReplaceSetting]
    #![operands(new_val: in 0..=12 if .elemtype; new_val: in 0..=15 if .elemtype & ptx 8.7 & sm_100) for
        TensormapReplaceSetting]
    #![operands(new_val: in 0..=4 if .swizzle_mode & (sm_103a | sm_107a)) for TensormapReplaceSetting]
    #![effects()]
}

ptx_instruction! {
    tensormap.query.alloc_class_large{.ss}.b1024  p, [addr];

    .ss = { .global, .shared::cta, .const, .param{::entry} }

    #![name(tensormap_query_alloc_class_large)]
    #![opcode(tensormap.query)]
    #![structs(TensormapQueryAllocClassLarge)]
    #![rename(.ss = space)]
    #![attached(.alloc_class_large)]
    #![needs(ptx 9.5 & (sm_90a | sm_100f | sm_110f | sm_120f))]
    #![operands(p: .pred; addr: .u64 bytes(128))]
    #![effects()]
}
