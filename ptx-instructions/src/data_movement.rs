//! Data movement.

ptx_instruction! {
    #![name(mov)]
    // Braces that hold the parts of one value lead to `mov_pack`.
    #![operands(a: special variable function; d, a: packed unbraced if !.vec)]
    #![needs(.f64 => sm_13; .b128 => ptx 8.3 & sm_70)]

    mov.type  d, a;
    mov.type  d, sreg;
    mov.type  d, avar;       // get address of variable
    mov.type  d, avar+imm;   // get address of variable with offset
    mov.u32   d, fname;      // get address of device function
    mov.u64   d, fname;      // get address of device function
    mov.u32   d, kernel;     // get address of entry function
    mov.u64   d, kernel;     // get address of entry function

    #[undocumented("A whole vector can be moved; GCC writes it so.")]
    #[name(MovVector)]
    #[needs(!.pred; .vec * bits(.type) <= 128)]
    mov.vec.type  d, a;

    .type = { .pred,
              .b16, .b32, .b64,
              .u16, .u32, .u64,
              .s16, .s32, .s64,
                    .f32, .f64 };

    #[erratum("A 128-bit register can also be copied whole.")]
    .type += { .b128 };
    #[undocumented("These are the lengths of a vector move.")]
    .vec = { .v2, .v4 };
}

ptx_instruction! {
    #![name(mov_pack)]
    #![needs(.b128 => ptx 8.3 & sm_70)]

    #[name(MovPack)]
    #[operands(d: unbraced; a: braced packed special)]
    mov.type  d, a;

    #[erratum("The one line stands for two directions; this copy of it is the one that unpacks.")]
    #[name(MovUnpack)]
    #[operands(d: braced packed; a: unbraced special)]
    mov.type  d, a;

    .type = { .b16, .b32, .b64, .b128 };
}

ptx_instruction! {
    #![name(shfl)]

    shfl.mode.b32  d[|p], a, b, c;

    .mode = { .up, .down, .bfly, .idx };
}

ptx_instruction! {
    #![name(shfl_sync)]

    shfl.sync.mode.b32  d[|p], a, b, c, membermask;

    .mode = { .up, .down, .bfly, .idx };
}

ptx_instruction! {
    #![name(prmt)]

    prmt.b32{.mode}  d, a, b, c;

    .mode = { .f4e, .b4e, .rc8, .ecl, .ecr, .rc16 };
}

ptx_instruction! {
    #![name(ld)]
    #![rename(.ss = space, .level1::eviction_priority = l1_eviction, .level2::eviction_priority = l2_eviction)]
    #![operands(d: relaxed [0 | 1] if !.vec; d: relaxed; a: indexed; cache_policy: .b64)]

    #[name(Ld)]
    ld{.weak}{.ss}{.cop}{.level::cache_hint}{.level::prefetch_size}{.vec}.type  d, [a]{.unified}{, cache_policy};

    #[name(LdEviction)]
    ld{.weak}{.ss}{.level1::eviction_priority}{.level2::eviction_priority}{.level::cache_hint}{.level::prefetch_size}{.vec}.type  d, [a]{.unified}{, cache_policy};

    ld.volatile{.ss}{.level::prefetch_size}{.vec}.type  d, [a];

    ld.relaxed.scope{.ss}{.level1::eviction_priority}{.level2::eviction_priority}{.level::cache_hint}{.level::prefetch_size}{.vec}.type  d, [a]{, cache_policy};

    ld.acquire.scope{.ss}{.level1::eviction_priority}{.level2::eviction_priority}{.level::cache_hint}{.level::prefetch_size}{.vec}.type  d, [a]{, cache_policy};

    #[name(LdMmio)]
    ld.mmio.sem.sys{.global}.type  d, [a];

    #[name(LdReadonly)]
    ld{.ss}.type.proxy::readonly d, [a];

    .ss =                       { .const, .global, .local, .param{::entry, ::func}, .shared{::cta, ::cluster} };
    .cop =                      { .ca, .cg, .cs, .lu, .cv };
    .sem =                      { .acquire, .relaxed };
    .level1::eviction_priority = { .L1::evict_normal, .L1::evict_unchanged,
                                   .L1::evict_first, .L1::evict_last, .L1::no_allocate };
    .level2::eviction_priority = {.L2::evict_normal, .L2::evict_first, .L2::evict_last};
    .level::cache_hint =        { .L2::cache_hint };
    .level::prefetch_size =     { .L2::64B, .L2::128B, .L2::256B }
    .scope =                    { .cta, .cluster, .gpu, .sys };
    .vec =                      { .v2, .v4, .v8 };
    .type =                     { .b8, .b16, .b32, .b64, .b128,
                                  .u8, .u16, .u32, .u64,
                                  .s8, .s16, .s32, .s64,
                                  .f32, .f64 };
}

ptx_instruction! {
    #![name(ld_global_nc)]
    #![rename(.level1::eviction_priority = l1_eviction, .level2::eviction_priority = l2_eviction)]
    #![operands(d: relaxed [0 | 1] if !.vec; d: relaxed; a: indexed; cache_policy: .b64)]

    #[name(LdGlobalNc)]
    ld.global{.cop}.nc{.level::cache_hint}{.level::prefetch_size}.type                 d, [a]{, cache_policy};
    #[name(LdGlobalNcVector)]
    ld.global{.cop}.nc{.level::cache_hint}{.level::prefetch_size}.vec.type             d, [a]{, cache_policy};

    #[name(LdGlobalNcEviction)]
    ld.global.nc{.level1::eviction_priority}{.level2::eviction_priority}{.level::cache_hint}{.level::prefetch_size}.type      d, [a]{, cache_policy};
    #[name(LdGlobalNcEvictionVector)]
    ld.global.nc{.level1::eviction_priority}{.level2::eviction_priority}{.level::cache_hint}{.level::prefetch_size}.vec.type  d, [a]{, cache_policy};

    .cop  =                     { .ca, .cg, .cs };     // cache operation
    .level1::eviction_priority = { .L1::evict_normal, .L1::evict_unchanged,
                                   .L1::evict_first, .L1::evict_last, .L1::no_allocate};
    .level2::eviction_priority = {.L2::evict_normal, .L2::evict_first, .L2::evict_last};
    .level::cache_hint =        { .L2::cache_hint };
    .level::prefetch_size =     { .L2::64B, .L2::128B, .L2::256B }
    .vec  =                     { .v2, .v4, .v8 };
    .type =                     { .b8, .b16, .b32, .b64, .b128,
                                  .u8, .u16, .u32, .u64,
                                  .s8, .s16, .s32, .s64,
                                  .f32, .f64 };
}

ptx_instruction! {
    #![name(ldu)]

    ldu{.ss}.type      d, [a];       // load from address
    ldu{.ss}.vec.type  d, [a];       // vec load from address

    .ss   = { .global };             // state space
    .vec  = { .v2, .v4 };
    .type = { .b8, .b16, .b32, .b64, .b128,
              .u8, .u16, .u32, .u64,
              .s8, .s16, .s32, .s64,
                         .f32, .f64 };
}

ptx_instruction! {
    #![name(st)]
    #![rename(.ss = space, .level1::eviction_priority = l1_eviction, .level2::eviction_priority = l2_eviction)]
    #![operands(b: relaxed [0 | 1] if !.vec; b: relaxed; a: indexed; cache_policy: .b64)]

    #[name(St)]
    st{.weak}{.ss}{.cop}{.level::cache_hint}{.vec}.type   [a], b{, cache_policy};
    #[name(StEviction)]
    st{.weak}{.ss}{.level1::eviction_priority}{.level2::eviction_priority}{.level::cache_hint}{.vec}.type
                                                          [a], b{, cache_policy};
    st.volatile{.ss}{.vec}.type                           [a], b;
    st.relaxed.scope{.ss}{.level1::eviction_priority}{.level2::eviction_priority}{.level::cache_hint}{.vec}.type
                                                          [a], b{, cache_policy};
    st.release.scope{.ss}{.level1::eviction_priority}{.level2::eviction_priority}{.level::cache_hint}{.vec}.type
                                                          [a], b{, cache_policy};
    #[name(StMmio)]
    st.mmio.sem.sys{.global}.type         [a], b;

    .ss =                       { .global, .local, .param{::func}, .shared{::cta, ::cluster} };
    .sem =                      { .release, .relaxed };
    .level1::eviction_priority = { .L1::evict_normal, .L1::evict_unchanged,
                                   .L1::evict_first, .L1::evict_last, .L1::no_allocate };
    .level2::eviction_priority = { .L2::evict_normal, .L2::evict_first, .L2::evict_last };
    .level::cache_hint =        { .L2::cache_hint };
    .cop =                      { .wb, .cg, .cs, .wt };
    .sem =                      { .relaxed, .release };
    .scope =                    { .cta, .cluster, .gpu, .sys };
    .vec =                      { .v2, .v4, .v8 };
    .type =                     { .b8, .b16, .b32, .b64, .b128,
                                  .u8, .u16, .u32, .u64,
                                  .s8, .s16, .s32, .s64,
                                  .f32, .f64 };
}

ptx_instruction! {
    #![name(st_async)]
    #![opcode(st.async)]

    st.async{.weak}{.ss}.completion_mechanism{.vec}.type [a], b, [mbar];

    .ss   =                 { .shared::cluster };
    .type =                 { .b32, .b64, .b128,
                              .u32, .u64,
                              .s32, .s64,
                              .f32, .f64 };
    .vec  =                 { .v2, .v4 };
    .completion_mechanism = { .mbarrier::complete_tx::bytes };

    st.async{.mmio}.sem.scope{.ss}.type [a], b;

    .sem =                  { .release };
    .scope =                { .gpu, .sys };
    .ss =                   { .global };
    .type =                 { .b8, .b16, .b32, .b64,
                              .u8, .u16, .u32, .u64,
                              .s8, .s16, .s32, .s64,
                                         .f32, .f64 };
}

ptx_instruction! {
    #![name(multimem_st_async)]
    #![opcode(multimem.st.async)]

    multimem.st.async.sem.scope{.ss}.type [a], b;

    .sem   = { .release };
    .scope = { .gpu, .sys };
    .ss    = { .global };
    .type  = { .b8, .b16, .b32, .b64,
                .u8, .u16, .u32, .u64,
                .s8, .s16, .s32, .s64,
                .f32, .f64 };
}

ptx_instruction! {
    #![name(st_bulk)]
    #![opcode(st.bulk)]

    st.bulk{.weak}{.shared::cta}  [a], size, initval; // initval must be zero
}

ptx_instruction! {
    #![name(multimem)]
    #![opcode(multimem.ld_reduce, multimem.st, multimem.red)]

    // Integer type:

    multimem.ld_reduce{.ldsem}{.scope}{.ss}.op.type      d, [a];
    multimem.ld_reduce.weak{.ss}.op.type                 d, [a];

    multimem.st{.stsem}{.scope}{.ss}.type                [a], b;
    multimem.st.weak{.ss}.type                           [a], b;

    multimem.red{.redsem}{.scope}{.ss}.op.type           [a], b;

    .ss =       { .global }
    .ldsem =    { .relaxed, .acquire }
    .stsem =    { .relaxed, .release }
    .redsem =   { .relaxed, .release }
    .scope =    { .cta, .cluster, .gpu, .sys }
    .op  =      { .min, .max, .add, .and, .or, .xor }
    .type =     { .b32, .b64,  .u32, .u64, .s32, .s64 }

    // Floating point type:

    multimem.ld_reduce{.ldsem}{.scope}{.ss}.op{.acc_prec}{.vec}.type    d, [a];
    multimem.ld_reduce.weak{.ss}.op{.acc_prec}{.vec}.type               d, [a];

    multimem.st{.stsem}{.scope}{.ss}{.vec}.type                         [a], b;
    multimem.st.weak{.ss}{.vec}.type                                    [a], b;

    multimem.red{.redsem}{.scope}{.ss}.redop{.vec}.redtype              [a], b;

    .ss =       { .global }
    .ldsem =    { .relaxed, .acquire }
    .stsem =    { .relaxed, .release }
    .redsem =   { .relaxed, .release }
    .scope =    { .cta, .cluster, .gpu, .sys }
    .op  =      { .min, .max, .add }
    .redop  =   { .add }
    .acc_prec = { .acc::f32, .acc::f16 }
    .vec =      { .v2, .v4, .v8 }
    .type=      { .f16, .f16x2, .bf16, .bf16x2, .f32, .f64, .e5m2, .e5m2x2, .e5m2x4, .e4m3, .e4m3x2, .e4m3x4 }
    .redtype =  { .f16, .f16x2, .bf16, .bf16x2, .f32, .f64 }
}

ptx_instruction! {
    #![name(prefetch)]

    prefetch{.space}.level                            [a];   // prefetch to data cache
    prefetch{.global}.level::prefetch_size.valid_addr [a];   // prefetch to L1 data cache
    prefetch.global.level::eviction_priority          [a];   // prefetch to data cache

    prefetchu.L1  [a];             // prefetch to uniform cache

    prefetch{.tensormap_space}.tensormap [a];  // prefetch the tensormap

    .space =                    { .global, .local };
    .level =                    { .L1, .L2 };
    .level::prefetch_size =     { .L1::32B };
    .level::eviction_priority = { .L2::evict_last, .L2::evict_normal };
    .tensormap_space =          { .const, .param };
}

ptx_instruction! {
    #![name(applypriority)]

    applypriority{.global}.level::eviction_priority  [a], size;

    .level::eviction_priority = { .L2::evict_normal };
}

ptx_instruction! {
    #![name(discard)]

    discard{.global}.level  [a], size;

    .level = { .L2 };
}

ptx_instruction! {
    #![name(createpolicy)]
    #![attached(.range, .fractional, .cvt)]

    // Range-based policy
    createpolicy.range{.global}.level::primary_priority{.level::secondary_priority}.b64
                                       cache_policy, [a], primary-size, total-size;

    // Fabric range-based policy
    createpolicy.range.fabric.level::primary_priority{.level::secondary_priority}.b64
                                       cache_policy, [aLe, aOff], primary-size, total-size;

    // Fraction-based policy
    createpolicy.fractional.level::primary_priority{.level::secondary_priority}.b64
                                       cache_policy{, fraction};

    // Converting the access property from CUDA APIs
    createpolicy.cvt.L2.b64            cache_policy, access-property;

    .level::primary_priority =   { .L2::evict_last, .L2::evict_normal,
                                   .L2::evict_first, .L2::evict_unchanged };
    .level::secondary_priority = { .L2::evict_first, .L2::evict_unchanged };
}

ptx_instruction! {
    #![name(isspacep)]

    isspacep.space  p, a;    // result is .pred

    .space = { .const, .global, .local, .shared{::cta, ::cluster}, .param{::entry} };
}

ptx_instruction! {
    #![name(cvta)]
    #![attached(.to)]
    #![operands(a: variable space(.space) if !.to)]

    // convert const, global, local, or shared address to generic address
    cvta.space.size  p, a;        // source address in register a
    cvta.space.size  p, var;      // get generic address of var
    cvta.space.size  p, var+imm;  // generic address of var+offset

    // convert generic address to const, global, local, or shared address
    cvta.to.space.size  p, a;

    .space = { .const, .global, .local, .shared{::cta, ::cluster}, .param{::entry} };
    .size  = { .u32, .u64 };
}

ptx_instruction! {
    #![name(mapa)]

    mapa{.space}.type          d, a, b;

    // Maps shared memory address in register a into CTA b.
    mapa.shared::cluster.type  d, a, b;

    // Maps shared memory variable into CTA b.
    mapa.shared::cluster.type  d, sh, b;

    // Maps shared memory variable into CTA b.
    mapa.shared::cluster.type  d, sh + imm, b;

    // Maps generic address in register a into CTA b.
    mapa.type                  d, a, b;

    .space = { .shared::cluster }
    .type  = { .u32, .u64 }
}

ptx_instruction! {
    #![name(getctarank)]

    getctarank{.space}.type d, a;

    // Get cta rank from source shared memory address in register a.
    getctarank.shared::cluster.type d, a;

    // Get cta rank from shared memory variable.
    getctarank.shared::cluster.type d, var;

    // Get cta rank from shared memory variable+offset.
    getctarank.shared::cluster.type d, var + imm;

    // Get cta rank from generic address of shared memory variable in register a.
    getctarank.type d, a;

    .space = { .shared::cluster }
    .type  = { .u32, .u64 }
}
