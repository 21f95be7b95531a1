//! Data movement.

ptx_instruction! {
    mov.type  d, a;
    mov.type  d, sreg;
    mov.type  d, avar;       // get address of variable
    mov.type  d, avar+imm;   // get address of variable with offset
    mov.u32   d, fname;      // get address of device function
    mov.u64   d, fname;      // get address of device function
    mov.u32   d, kernel;     // get address of entry function
    mov.u64   d, kernel;     // get address of entry function

    .type = { .pred,
              .b16, .b32, .b64,
              .u16, .u32, .u64,
              .s16, .s32, .s64,
                    .f32, .f64 };

    #![name(mov)]
    #![needs(.b128 => ptx 8.3 & sm_70)]
    // Braces that hold the parts of one value lead to `mov_pack`.
    #![operands(a: special variable function; d, a: packed unbraced if !.vec)]
    #![effects()]

    #[undocumented("A whole vector can be moved; GCC writes it so.")]
    #[name(MovVector)]
    #[needs(!.pred; .vec * bits(.type) <= 128)]
    #[quirks(a: [0 | .vec])]
    mov.vec.type  d, a;
    #[erratum("A 128-bit register can also be copied whole.")]
    .type += { .b128 };
    #[undocumented("These are the lengths of a vector move.")]
    .vec = { .v2, .v4 };
}

ptx_instruction! {
    mov.type  d, a;

    .type = { .b16, .b32, .b64, .b128 };

    #![name(mov_pack)]
    #![structs(MovPack)]
    #![needs(.b128 => ptx 8.3 & sm_70)]
    #![operands(d: unbraced; a: braced packed special) for MovPack]
    #![effects()]

    #[erratum("The one line stands for two directions; this copy of it is the one that unpacks.")]
    #[name(MovUnpack)]
    #[operands(d: braced packed; a: unbraced special variable function)]
    mov.type  d, a;
}

ptx_instruction! {
    shfl.mode.b32  d[|p], a, b, c;

    .mode = { .up, .down, .bfly, .idx };

    #![name(shfl)]
    #![structs(Shfl)]
    #![boxed]
    #![needs(ptx 3.0 & sm_30; ptx 6.4 & sm_70 => ".sync")]
    #![operands()]
    #![effects(collective)]
}

ptx_instruction! {
    shfl.sync.mode.b32  d[|p], a, b, c, membermask;

    .mode = { .up, .down, .bfly, .idx };

    #![name(shfl_sync)]
    #![structs(ShflSync)]
    #![boxed]
    #![needs(ptx 6.0 & sm_30)]
    #![operands(membermask: .u32)]
    #![effects(collective)]
}

ptx_instruction! {
    prmt.b32{.mode}  d, a, b, c;

    .mode = { .f4e, .b4e, .rc8, .ecl, .ecr, .rc16 };

    #![name(prmt)]
    #![structs(Prmt)]
    #![needs(ptx 2.0 & sm_20)]
    #![operands()]
    #![effects()]
}

ptx_annotations! { load_or_store {
    #![rename(.ss = space, .level1::eviction_priority = l1_eviction, .level2::eviction_priority = l2_eviction)]
    #![needs(
        .vec * bits(.type) > 128 => ptx 8.8 & sm_100 & (!.ss | .global);
        .level2::eviction_priority | .vec * bits(.type) > 256 => .vec * bits(.type) == 256;
        .b128 => !.vec & ptx 8.3 & sm_70; .b128 & .sys => ptx 8.4; .scope => !.ss | .global | .shared*;
        .volatile & .local => ptx 9.1; .weak | .scope => ptx 6.0 & sm_70; .volatile => ptx 1.1;
        .shared::cta => ptx 7.8; .shared::cluster | .cluster => ptx 7.8 & sm_90; .param::* => ptx 8.3;
        .level1::eviction_priority => ptx 7.4 & sm_70; .level::cache_hint => ptx 7.4 & sm_80; .mmio => ptx 8.2 & sm_70
    )]
    #![operands(a: indexed; cache_policy: .u64)]
} }

ptx_instruction! {
    ld{.weak}{.ss}{.cop}{.level::cache_hint}{.level::prefetch_size}{.vec}.type  d, [a]{.unified}{, cache_policy};

    ld{.weak}{.ss}{.level1::eviction_priority}{.level2::eviction_priority}{.level::cache_hint}{.level::prefetch_size}{.vec}.type  d, [a]{.unified}{, cache_policy};

    ld.volatile{.ss}{.level::prefetch_size}{.vec}.type  d, [a];

    ld.relaxed.scope{.ss}{.level1::eviction_priority}{.level2::eviction_priority}{.level::cache_hint}{.level::prefetch_size}{.vec}.type  d, [a]{, cache_policy};

    ld.acquire.scope{.ss}{.level1::eviction_priority}{.level2::eviction_priority}{.level::cache_hint}{.level::prefetch_size}{.vec}.type  d, [a]{, cache_policy};

    ld.mmio.sem.sys{.global}.type  d, [a];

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

    #![name(ld)]
    #![structs(Ld, LdEviction, LdVolatile, LdRelaxed, LdAcquire, LdMmio, LdReadonly)]
    #![boxed for LdEviction, LdRelaxed, LdAcquire]
    #![use(load_or_store)]
    #![needs(
        // A generic address counts as a global one.
        .level1::eviction_priority | .level::cache_hint | .level::prefetch_size | .proxy::readonly => !.ss | .global;
        .volatile => !.const & !.param*; !.ss & !.bank | .cop => ptx 2.0 & sm_20; .mmio & .acquire => ptx 9.3;
        .level::prefetch_size => ptx 7.4 & sm_75; .L2::256B => sm_80; .proxy::readonly => ptx 9.4 & sm_90 & !.b128
    )]
    #![operands(d: relaxed; d: [0 | 1] if !.vec)]
    #![effects(ordered if .volatile | .relaxed | .acquire)]

    #[legacy("Constant memory once had banks.")]
    #[name(LdConstBank)]
    #[needs(!ptx 2.2; .bank >= 1 => ptx 1.5)]
    ld.bank{.cop}{.vec}.type d, [a];
    #[undocumented("The read-only proxy also takes a vector, an L2 eviction priority and a `.unified` address.")]
    #[name(LdReadonlyVector)]
    ld{.ss}{.level2::eviction_priority}{.vec}.type.proxy::readonly d, [a]{.unified};
    #[undocumented("A cache operator goes with an L2 eviction priority, though not with an L1 one.")]
    #[name(LdCopEviction)]
    #[boxed]
    ld{.weak}{.ss}.cop.level2::eviction_priority{.level::cache_hint}{.level::prefetch_size}.vec.type
        d, [a]{.unified}{, cache_policy};
    #[undocumented("Every strong load takes a `.unified` address, and a volatile one an L2 eviction priority.")]
    #[name(LdStrong)]
    #[needs(.volatile | .mmio => !.level1::eviction_priority & !.level::cache_hint)]
    #[needs(.mmio => (!.ss | .global) & !.vec & !.level::prefetch_size)]
    #[needs(!.volatile => !.ss | .global | .shared*; !.volatile => ptx 6.0 & sm_70)]
    #[boxed]
    ld.order{.ss}{.level1::eviction_priority}{.level2::eviction_priority}{.level::cache_hint}{.level::prefetch_size}
        {.vec}.type d, [a]{.unified}{, cache_policy};
    #[undocumented("A load takes the L1 size of `prefetch` too.")]
    .level::prefetch_size += { .L1::32B };
    #[legacy("These are the banks.")]
    .bank = { .const[0], .const[1], .const[2], .const[3], .const[4], .const[5],
              .const[6], .const[7], .const[8], .const[9], .const[10] };
    #[undocumented("These are the strong loads of the lines above.")]
    .order = { .volatile, .relaxed.scope, .acquire.scope, .mmio.sem.sys };
}

ptx_instruction! {
    ld.global{.cop}.nc{.level::cache_hint}{.level::prefetch_size}.type                 d, [a]{, cache_policy};
    ld.global{.cop}.nc{.level::cache_hint}{.level::prefetch_size}.vec.type             d, [a]{, cache_policy};

    ld.global.nc{.level1::eviction_priority}{.level2::eviction_priority}{.level::cache_hint}{.level::prefetch_size}.type      d, [a]{, cache_policy};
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

    #![name(ld_global_nc)]
    #![structs(LdGlobalNc, LdGlobalNcVector, LdGlobalNcEviction, LdGlobalNcEvictionVector)]
    #![rename(.level1::eviction_priority = l1_eviction, .level2::eviction_priority = l2_eviction)]
    #![needs(
        ptx 3.1 & sm_32;
        .vec * bits(.type) > 128 => ptx 8.8 & sm_100;
        .level2::eviction_priority | .vec * bits(.type) > 256 => .vec * bits(.type) == 256;
        .b128 => !.vec & ptx 8.3 & sm_70;
        .level1::eviction_priority => ptx 7.4 & sm_70; .level::cache_hint => ptx 7.4 & sm_80;
        .level::prefetch_size => ptx 7.4 & sm_75; .L2::256B => sm_80
    )]
    #![operands(d: relaxed; d: [0 | 1] if !.vec; a: indexed; cache_policy: .u64)]
    #![effects()]

    #[undocumented("The read-only proxy goes with `.nc`.")]
    #[name(LdGlobalNcReadonly)]
    #[needs(ptx 9.4 & sm_90 & !.b128)]
    ld.global.nc{.level2::eviction_priority}{.vec}.type.proxy::readonly  d, [a]{.unified};
    #[undocumented("The address can be `.unified`, and a cache operator goes with an L2 eviction priority.")]
    #[name(LdGlobalNcUnified)]
    #[needs(.cop => !.level1::eviction_priority)]
    ld.global{.cop}.nc{.level1::eviction_priority}{.level2::eviction_priority}{.level::cache_hint}
        {.level::prefetch_size}{.vec}.type  d, [a]{.unified}{, cache_policy};
    #[undocumented("A load takes the L1 size of `prefetch` too.")]
    .level::prefetch_size += { .L1::32B };
}

ptx_instruction! {
    ldu{.ss}.type      d, [a];       // load from address
    ldu{.ss}.vec.type  d, [a];       // vec load from address

    .ss   = { .global };             // state space
    .vec  = { .v2, .v4 };
    .type = { .b8, .b16, .b32, .b64, .b128,
              .u8, .u16, .u32, .u64,
              .s8, .s16, .s32, .s64,
                         .f32, .f64 };

    #![name(ldu)]
    #![structs(Ldu, LduVector)]
    #![rename(.ss = space)]
    #![needs(ptx 2.0 & sm_20; .b128 => ptx 8.3 & sm_70; .vec * bits(.type) <= 128)]
    #![operands(d: relaxed; d: [0 | 1] if !.vec; a: indexed)]
    #![effects()]

    #[undocumented("The address can be `.unified`.")]
    #[name(LduUnified)]
    ldu{.ss}{.vec}.type  d, [a]{.unified};
}

ptx_instruction! {
    st{.weak}{.ss}{.cop}{.level::cache_hint}{.vec}.type   [a], b{, cache_policy};
    st{.weak}{.ss}{.level1::eviction_priority}{.level2::eviction_priority}{.level::cache_hint}{.vec}.type
                                                          [a], b{, cache_policy};
    st.volatile{.ss}{.vec}.type                           [a], b;
    st.relaxed.scope{.ss}{.level1::eviction_priority}{.level2::eviction_priority}{.level::cache_hint}{.vec}.type
                                                          [a], b{, cache_policy};
    st.release.scope{.ss}{.level1::eviction_priority}{.level2::eviction_priority}{.level::cache_hint}{.vec}.type
                                                          [a], b{, cache_policy};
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

    #![name(st)]
    #![structs(St, StEviction, StVolatile, StRelaxed, StRelease, StMmio)]
    #![use(load_or_store)]
    #![needs(
        // A generic address counts as a global one.
        .level1::eviction_priority | .level::cache_hint => !.ss | .global;
        .volatile => !.param*; !.ss | .cop => ptx 2.0 & sm_20; .mmio & .release => ptx 9.3; .param* => sm_20
    )]
    #![operands(b: relaxed; b: [0 | 1] if !.vec; b: gaps if .vec * bits(.type) == 256)]
    #![effects(ordered if .volatile | .relaxed | .release)]

    #[undocumented("A cache operator goes with an L2 eviction priority, though not with an L1 one.")]
    #[name(StCopEviction)]
    st{.weak}{.ss}.cop.level2::eviction_priority{.level::cache_hint}.vec.type  [a], b{, cache_policy};
    #[undocumented("A volatile store takes an L2 eviction priority.")]
    #[name(StVolatileEviction)]
    st.volatile{.ss}.level2::eviction_priority.vec.type  [a], b;
}

ptx_instruction! {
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

    #![name(st_async)]
    #![opcode(st.async)]
    #![structs(StAsync, StAsyncRelease)]
    #![rename(.ss = space)]
    #![boxed for StAsync]
    #![needs(ptx 8.1 & sm_90; .release | .global => ptx 8.7 & sm_100; .b128 => ptx 9.2)]
    #![needs(.vec * bits(.type) <= 128; .mmio => .sys)]
    #![operands(a: .u32 | .u64; mbar: space(.ss) load store bytes(8); mbar: .u32 | .u64 if !.ss)]
    #![effects(ordered)]
    #![quirks(
        b: [0 | .vec] if mbar & !.b128; b: [0 | 1 | 2 | 4] if mbar & !.vec & !.b*;
        b: !sum !function !component if .release
    )]

    #[undocumented("ptxas also takes a scope without `.release`, other state spaces, and no mbarrier.")]
    #[name(StAsyncGeneral)]
    #[needs(
        .weak => !.scope; .cluster => .completion_mechanism & (!.ss | .shared::cluster);
        .gpu | .sys | .global => !mbar & !.completion_mechanism & !.shared*;
        .shared::cluster | mbar & !.ss => .completion_mechanism; mbar => bits(.type) >= 32; .vec | .b128 => mbar
    )]
    #[boxed]
    st.async{.weak}{.scope}{.ss}{.completion_mechanism}{.vec}.type [a], b{, [mbar]};
    #[undocumented("These are its scopes.")]
    .scope = { .cluster, .gpu, .sys };
    #[undocumented("These are its state spaces.")]
    .ss = { .global, .shared{::cta, ::cluster} };
    #[undocumented("It has the types of both documented lines.")]
    .type = { .b8, .b16, .b32, .b64, .b128, .u8, .u16, .u32, .u64, .s8, .s16, .s32, .s64, .f32, .f64 };
}

ptx_instruction! {
    multimem.st.async.sem.scope{.ss}.type [a], b;

    .sem   = { .release };
    .scope = { .gpu, .sys };
    .ss    = { .global };
    .type  = { .b8, .b16, .b32, .b64,
                .u8, .u16, .u32, .u64,
                .s8, .s16, .s32, .s64,
                .f32, .f64 };

    #![name(multimem_st_async)]
    #![opcode(multimem.st.async)]
    #![rename(.ss = space)]
    #![needs(ptx 9.3 & sm_100)]
    #![operands(a: .u32 | .u64)]
    #![effects(ordered)]
    #![quirks(
        // A wider register will do if it holds an integer of at most 64 bits.
        b: .type | .u64 if bits(.type) == 32 & !.f32; b: .type | .u32 | .u64 if bits(.type) == 16;
        b: .type | .u16 | .u32 | .u64 if bits(.type) == 8; b: !function
    )]
}

ptx_instruction! {
    st.bulk{.weak}{.shared::cta}  [a], size, initval; // initval must be zero

    #![name(st_bulk)]
    #![opcode(st.bulk)]
    #![needs(ptx 8.6 & sm_100)]
    #![operands(a: .u32 | .u64 bytes(size); a: register !special if .shared::cta; initval: .u64 constant in 0)]
    #![operands(size: .u64 in 0..=16777216 step 8; size: .u32 | .u64 if ptx 9.0)]
    #![effects()]
    #![quirks(a: !function; size: !component)]
}

ptx_instruction! {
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

    #![name(multimem)]
    #![opcode(multimem.ld_reduce, multimem.st, multimem.red)]
    #![structs(
        MultimemLdReduce, MultimemLdReduceWeak, MultimemSt, MultimemStWeak, MultimemRed, MultimemLdReduceFloat,
        MultimemLdReduceWeakFloat, MultimemStFloat, MultimemStWeakFloat, MultimemRedFloat
    )]
    #![enums(
        LoadSem = .ldsem, StoreSem = .stsem, Op = .op, Type = .type, FloatOp = MultimemLdReduceFloat.op,
        FloatType = MultimemLdReduceFloat.type
    )]
    #![rename(.ss = space, .ldsem = sem, .stsem = sem, .redsem = sem, .redop = op, .redtype = ty)]
    #![needs(
        ptx 8.1 & sm_90;
        .ldsem | .stsem | .redsem <=> .scope;
        .op => .and | .or | .xor | !.b32 & !.b64; .and | .or | .xor => .b32 | .b64; .add => !.s64;
        .min | .max => !.f32 & !.f64; .f64 => !.vec;
        .vec * bits(.type) * bits(.redtype) >= 32; .vec * bits(.type) * bits(.redtype) <= 128;
        .acc_prec => .add; .acc::f32 => ptx 8.2 & (.f16* | .bf16*); .acc::f16 => .e5m2* | .e4m3*;
        .e5m2* | .e4m3* => ptx 8.6 & (sm_100f | sm_110f | sm_120a | sm_121a)
    )]
    #![operands(a: .u64 load store if multimem.red)]
    #![effects(ordered if .relaxed | .acquire | .release | multimem.red)]
    #![quirks(
        d, b: [0 | 1] if !multimem.red & (.f* | .bf* | .e*); d, b: [.vec] if .vec; d, b: .f16 | .u16 if .f16;
        d, b: .b8 if .e5m2 | .e4m3; d, b: .b16 if .e5m2x2 | .e4m3x2; d, b: .b32 if .e5m2x4 | .e4m3x4
    )]
    #![use(surplus_sizeless_type)]

    #[undocumented("Vectors of 16-bit floats also have `.min` and `.max`.")]
    #[name(MultimemRedMinMax)]
    #[rename(.minmax = op)]
    multimem.red{.redsem}{.scope}{.ss}.minmax.vec.redtype               [a], b;
    #[undocumented("These are the operations of the added line.")]
    .minmax = { .min, .max };
}

ptx_instruction! {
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

    #![name(prefetch)]
    #![structs(Prefetch, PrefetchValidAddr, PrefetchEviction, Prefetchu, PrefetchTensormap)]
    #![rename(.tensormap_space = space)]
    #![needs(ptx 2.0 & sm_20; .level::eviction_priority => ptx 7.4 & sm_80; .tensormap => ptx 8.0 & sm_90)]
    #![needs(.valid_addr => ptx 9.4 & sm_90)]
    #![operands(a: !store; a: .u32 | .u64 if .tensormap; a: !special space(.global) if prefetchu)]
    #![effects(stateful)]

    #[undocumented("An eviction priority also goes with a generic address.")]
    #[name(PrefetchEvictionGeneric)]
    prefetch.level::eviction_priority [a];
    #[undocumented("With `.valid_addr`, ptxas also takes the modifier of any other line.")]
    #[name(PrefetchValidAddrCombined)]
    #[needs(.tensormap => !.global & !.level & !.level::eviction_priority; .level => !.level::eviction_priority)]
    prefetch{.global}.level::prefetch_size.valid_addr{.level}{.level::eviction_priority}{.tensormap} [a];
}

ptx_instruction! {
    applypriority{.global}.level::eviction_priority  [a], size;

    .level::eviction_priority = { .L2::evict_normal };

    #![name(applypriority)]
    #![needs(ptx 7.4 & sm_80)]
    #![operands(a: !store; size: .u32 constant in 128)]
    #![effects(stateful)]
}

ptx_instruction! {
    discard{.global}.level  [a], size;

    .level = { .L2 };

    #![name(discard)]
    #![needs(ptx 7.4 & sm_80)]
    #![operands(a: bytes(size); size: .u32 constant in 128)]
    #![effects()]
}

ptx_instruction! {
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

    #![name(createpolicy)]
    #![structs(CreatepolicyRange, CreatepolicyRangeFabric, CreatepolicyFractional, CreatepolicyCvt)]
    #![rename(aLe = endpoint, aOff = offset)]
    #![boxed for CreatepolicyRange, CreatepolicyRangeFabric]
    #![attached(.range, .fractional, .cvt)]
    #![ordered(.level::primary_priority, .level::secondary_priority)]
    #![needs(ptx 7.4 & sm_80; .fabric => ptx 9.4 & sm_100)]
    #![operands(
        cache_policy, access-property: .u64; a: .u32 | .u64 !load; aLe: .u32 register !special !function !load;
        aOff: .u64 register; primary-size, total-size: .u32; primary-size: max(total-size); fraction: .f32 in 0..=1
    )]
    #![effects()]

    #[undocumented("The range of a fabric takes `.global` too.")]
    #[after(CreatepolicyRangeFabric)]
    #[name(CreatepolicyRangeFabricGlobal)]
    #[boxed]
    createpolicy.range.fabric.global.level::primary_priority{.level::secondary_priority}.b64
                                       cache_policy, [aLe, aOff], primary-size, total-size;
}

ptx_annotations! { address_space_test {
    #![needs(
        ptx 2.0 & sm_20; .const => ptx 3.1; .param* => ptx 7.7 & sm_70; .param::entry => ptx 8.3;
        .shared::cta => ptx 7.8; .shared::cluster => ptx 7.8 & sm_90
    )]
    #![effects()]
} }

ptx_instruction! {
    isspacep.space  p, a;    // result is .pred

    .space = { .const, .global, .local, .shared{::cta, ::cluster}, .param{::entry} };

    #![name(isspacep)]
    #![use(address_space_test)]
    #![operands(p: .pred; a: .u32 | .u64)]
}

ptx_instruction! {
    // convert const, global, local, or shared address to generic address
    cvta.space.size  p, a;        // source address in register a
    cvta.space.size  p, var;      // get generic address of var
    cvta.space.size  p, var+imm;  // generic address of var+offset

    // convert generic address to const, global, local, or shared address
    cvta.to.space.size  p, a;

    .space = { .const, .global, .local, .shared{::cta, ::cluster}, .param{::entry} };
    .size  = { .u32, .u64 };

    #![name(cvta)]
    #![structs(Cvta, _, _, CvtaTo)]
    #![rename(.size = ty)]
    #![attached(.to)]
    #![use(address_space_test)]
    #![operands(a: variable space(.space) if !.to)]
}

ptx_instruction! {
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

    #![name(mapa)]
    #![needs(ptx 7.8 & sm_90)]
    #![operands(a: variable function space(.shared); b: .u32)]
    #![effects()]

    #[undocumented("ptxas also takes the signed types.")]
    .type += { .s32, .s64 };
}

ptx_instruction! {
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

    #![name(getctarank)]
    #![needs(ptx 7.8 & sm_90)]
    #![operands(d: .u32; a: variable function space(.shared))]
    #![effects()]

    #[undocumented("ptxas also takes the signed types.")]
    .type += { .s32, .s64 };
}
