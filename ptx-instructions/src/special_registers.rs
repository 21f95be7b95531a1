//! The special registers. An annotation is about the lines between it and the annotations before.

ptx_release! {
    #![name(registers)]

    .sreg .v4 .u32 %tid;                  // thread id vector
    .sreg .u32 %tid.x, %tid.y, %tid.z;    // thread id components

    .sreg .v4 .u32 %ntid;                   // CTA shape vector
    .sreg .u32 %ntid.x, %ntid.y, %ntid.z;   // CTA dimensions

    .sreg .v4 .u32 %ctaid;                      // CTA id vector
    .sreg .u32 %ctaid.x, %ctaid.y, %ctaid.z;    // CTA id components

    .sreg .v4 .u32 %nctaid                      // Grid shape vector
    .sreg .u32 %nctaid.x,%nctaid.y,%nctaid.z;   // Grid dimensions

    .sreg .u64 %gridid;

    #![narrow]

    .sreg .u32 %laneid;

    .sreg .u32 %warpid;

    .sreg .u32 %smid;

    #![needs(ptx 1.3)]
    #![volatile for %warpid, %smid]

    .sreg .u32 %nwarpid;

    .sreg .u32 %nsmid;

    .sreg .u32 %lanemask_eq;

    .sreg .u32 %lanemask_le;

    .sreg .u32 %lanemask_lt;

    .sreg .u32 %lanemask_ge;

    .sreg .u32 %lanemask_gt;

    #![needs(ptx 2.0 & sm_20)]

    .sreg .pred %is_explicit_cluster;

    .sreg .v4 .u32 %clusterid;
    .sreg .u32 %clusterid.x, %clusterid.y, %clusterid.z;

    .sreg .v4 .u32 %nclusterid;
    .sreg .u32 %nclusterid.x, %nclusterid.y, %nclusterid.z;

    .sreg .v4 .u32 %cluster_ctaid;
    .sreg .u32 %cluster_ctaid.x, %cluster_ctaid.y, %cluster_ctaid.z;

    .sreg .v4 .u32 %cluster_nctaid;
    .sreg .u32 %cluster_nctaid.x, %cluster_nctaid.y, %cluster_nctaid.z;

    .sreg .u32 %cluster_ctarank;

    .sreg .u32 %cluster_nctarank;

    #![needs(ptx 7.8 & sm_90)]

    .sreg .u32 %clock;
    .sreg .u32 %clock_hi;

    .sreg .u64 %clock64;

    #![volatile]
    #![needs(ptx 5.0 & sm_20) for %clock_hi]
    #![needs(ptx 2.0 & sm_20) for %clock64]

    .sreg .u32 %pm<8>;

    #![volatile]
    #![needs(ptx 1.3)]
    #![needs(ptx 3.0 & sm_20) for %pm4, %pm5, %pm6, %pm7]

    .sreg .u64 %pm0_64;
    .sreg .u64 %pm1_64;
    .sreg .u64 %pm2_64;
    .sreg .u64 %pm3_64;
    .sreg .u64 %pm4_64;
    .sreg .u64 %pm5_64;
    .sreg .u64 %pm6_64;
    .sreg .u64 %pm7_64;

    #![volatile]
    #![needs(ptx 4.0 & sm_50)]

    .sreg .b32 %envreg<32>;

    #![needs(ptx 1.0)]

    .sreg .u64 %globaltimer;
    .sreg .u32 %globaltimer_lo, %globaltimer_hi;

    #![volatile]
    #![needs(ptx 3.1 & sm_30)]

    .sreg .b32 %reserved_smem_offset_begin;
    .sreg .b32 %reserved_smem_offset_end;
    .sreg .b32 %reserved_smem_offset_cap;
    .sreg .b32 %reserved_smem_offset_<2>;

    #![needs(ptx 7.6 & sm_80)]

    .sreg .u32 %total_smem_size;

    .sreg .u32 %dynamic_smem_size;

    #![needs(ptx 4.1 & sm_20)]

    .sreg .u32 %aggr_smem_size;

    #![needs(ptx 8.1 & sm_90)]

    .sreg .u64 %current_graph_exec;

    #![needs(ptx 8.0 & sm_50)]

    .sreg .u64 %perctamemoryoffset;

    .sreg .u32 %perctamemorysize;

    #![needs(ptx 9.4 & sm_80)]
    #![with(.minperctamemory)]

    .sreg .u32 %locality_domain_id;

    .sreg .u32 %locality_domain_supplemental_sm;

    #![needs(ptx 9.5 & sm_100)]
}
