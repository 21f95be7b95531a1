//! Warp level matrix multiply-accumulate.

ptx_instruction! {
    #![name(wmma_load)]
    #![opcode(wmma.load)]
    #![attached(.a, .b, .c)]

    // Floating point format .f16 loads:

    wmma.load.a.sync.aligned.layout.shape{.ss}.atype r, [p] {, stride};
    wmma.load.b.sync.aligned.layout.shape{.ss}.btype r, [p] {, stride};
    wmma.load.c.sync.aligned.layout.shape{.ss}.ctype r, [p] {, stride};

    .layout = {.row, .col};
    .shape  = {.m16n16k16, .m8n32k16, .m32n8k16};
    .ss     = {.global, .shared{::cta}};
    .atype  = {.f16, .s8, .u8};
    .btype  = {.f16, .s8, .u8};
    .ctype  = {.f16, .f32, .s32};

    // Alternate floating point format .bf16 loads:

    wmma.load.a.sync.aligned.layout.shape{.ss}.atype r, [p] {, stride}
    wmma.load.b.sync.aligned.layout.shape{.ss}.btype r, [p] {, stride}
    wmma.load.c.sync.aligned.layout.shape{.ss}.ctype r, [p] {, stride}
    .layout = {.row, .col};
    .shape  = {.m16n16k16, .m8n32k16, .m32n8k16};
    .ss     = {.global, .shared{::cta}};
    .atype  = {.bf16 };
    .btype  = {.bf16 };
    .ctype  = {.f32 };

    // Alternate floating point format .tf32 loads:

    wmma.load.a.sync.aligned.layout.shape{.ss}.atype r, [p] {, stride}
    wmma.load.b.sync.aligned.layout.shape{.ss}.btype r, [p] {, stride}
    wmma.load.c.sync.aligned.layout.shape{.ss}.ctype r, [p] {, stride}
    .layout = {.row, .col};
    .shape  = {.m16n16k8 };
    .ss     = {.global, .shared{::cta}};
    .atype  = {.tf32 };
    .btype  = {.tf32 };
    .ctype  = {.f32 };

    // Double precision Floating point .f64 loads:

    wmma.load.a.sync.aligned.layout.shape{.ss}.atype r, [p] {, stride}
    wmma.load.b.sync.aligned.layout.shape{.ss}.btype r, [p] {, stride}
    wmma.load.c.sync.aligned.layout.shape{.ss}.ctype r, [p] {, stride}
    .layout = {.row, .col};
    .shape  = {.m8n8k4 };
    .ss     = {.global, .shared{::cta}};
    .atype  = {.f64 };
    .btype  = {.f64 };
    .ctype  = {.f64 };

    // Sub-byte loads:

    wmma.load.a.sync.aligned.row.shape{.ss}.atype r, [p] {, stride}
    wmma.load.b.sync.aligned.col.shape{.ss}.btype r, [p] {, stride}
    wmma.load.c.sync.aligned.layout.shape{.ss}.ctype r, [p] {, stride}
    .layout = {.row, .col};
    .shape  = {.m8n8k32};
    .ss     = {.global, .shared{::cta}};
    .atype  = {.s4, .u4};
    .btype  = {.s4, .u4};
    .ctype  = {.s32};

    // Single-bit loads:

    wmma.load.a.sync.aligned.row.shape{.ss}.atype r, [p] {, stride}
    wmma.load.b.sync.aligned.col.shape{.ss}.btype r, [p] {, stride}
    wmma.load.c.sync.aligned.layout.shape{.ss}.ctype r, [p] {, stride}
    .layout = {.row, .col};
    .shape  = {.m8n8k128};
    .ss     = {.global, .shared{::cta}};
    .atype  = {.b1};
    .btype  = {.b1};
    .ctype  = {.s32};
}

ptx_instruction! {
    #![name(wmma_store)]
    #![opcode(wmma.store)]
    #![attached(.d)]

    wmma.store.d.sync.aligned.layout.shape{.ss}.type [p], r {, stride};

    .layout = {.row, .col};
    .shape  = {.m16n16k16, .m8n32k16, .m32n8k16};
    .ss     = {.global, .shared{::cta}};
    .type   = {.f16, .f32, .s32};

    wmma.store.d.sync.aligned.layout.shape{.ss}.type [p], r {, stride}
    .layout = {.row, .col};
    .shape  = {.m8n8k32, .m8n8k128};
    .ss     = {.global, .shared{::cta}};
    .type   = {.s32};

    wmma.store.d.sync.aligned.layout.shape{.ss}.type [p], r {, stride}
    .layout = {.row, .col};
    .shape  = {.m16n16k8};
    .ss     = {.global, .shared{::cta}};
    .type   = {.f32};

    wmma.store.d.sync.aligned.layout.shape{.ss}.type [p], r {, stride}
    .layout = {.row, .col};
    .shape  = {.m8n8k4 };
    .ss     = {.global, .shared{::cta}};
    .type   = {.f64};
}

ptx_instruction! {
    #![name(wmma_mma)]
    #![opcode(wmma.mma)]

    // Floating point (.f16 multiplicands) wmma.mma
    wmma.mma.sync.aligned.alayout.blayout.shape.dtype.ctype d, a, b, c;

    // Integer (.u8/.s8 multiplicands) wmma.mma
    wmma.mma.sync.aligned.alayout.blayout.shape.s32.atype.btype.s32{.satfinite} d, a, b, c;

    .alayout = {.row, .col};
    .blayout = {.row, .col};
    .shape  =  {.m16n16k16, .m8n32k16, .m32n8k16};
    .dtype   = {.f16, .f32};
    .atype   = {.s8, .u8};
    .btype   = {.s8, .u8};
    .ctype   = {.f16, .f32};

    // Floating point format .bf16 wmma.mma:

    wmma.mma.sync.aligned.alayout.blayout.shape.f32.atype.btype.f32 d, a, b, c;
    .alayout = {.row, .col};
    .blayout = {.row, .col};
    .shape   = {.m16n16k16, .m8n32k16, .m32n8k16};
    .atype   = {.bf16 };
    .btype   = {.bf16};

    // Floating point format .tf32 wmma.mma:

    wmma.mma.sync.aligned.alayout.blayout.shape.f32.atype.btype.f32 d, a, b, c;
    .alayout = {.row, .col};
    .blayout = {.row, .col};
    .shape   = {.m16n16k8 };
    .atype   = {.tf32 };
    .btype   = {.tf32};

    // Floating point Double precision wmma.mma:

    wmma.mma.sync.aligned.alayout.blayout.shape{.rnd}.f64.f64.f64.f64 d, a, b, c;
    .alayout = {.row, .col};
    .blayout = {.row, .col};
    .shape   = {.m8n8k4 };
    .rnd = { .rn, .rz, .rm, .rp };

    // Sub-byte (.u4/.s4 multiplicands) wmma.mma:

    wmma.mma.sync.aligned.row.col.shape.s32.atype.btype.s32{.satfinite} d, a, b, c;
    .shape  = {.m8n8k32};
    .atype  = {.s4, .u4};
    .btype  = {.s4, .u4};

    // Single-bit (.b1 multiplicands) wmma.mma:

    wmma.mma.op.popc.sync.aligned.row.col.shape.s32.atype.btype.s32 d, a, b, c;
    .shape  = {.m8n8k128};
    .atype  = {.b1};
    .btype  = {.b1};
    .op     = {.xor, .and}
}

ptx_instruction! {
    #![name(mma)]

    // Half precision floating point type:

    mma.sync.aligned.m8n8k4.alayout.blayout.dtype.f16.f16.ctype  d, a, b, c;
    mma.sync.aligned.m16n8k8.row.col.dtype.f16.f16.ctype  d, a, b, c;
    mma.sync.aligned.m16n8k16.row.col.dtype.f16.f16.ctype d, a, b, c;

    .alayout = {.row, .col};
    .blayout = {.row, .col};
    .ctype   = {.f16, .f32};
    .dtype   = {.f16, .f32};

    // Alternate floating point type:

    mma.sync.aligned.m16n8k4.row.col.f32.tf32.tf32.f32        d, a, b, c;
    mma.sync.aligned.m16n8k8.row.col.f32.atype.btype.f32      d, a, b, c;
    mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32       d, a, b, c;
    mma.sync.aligned.shape.row.col.dtype.f8type.f8type.ctype  d, a, b, c;
    mma.sync.aligned.m16n8k32.row.col.kind.dtype.f8f6f4type.f8f6f4type.ctype d, a, b, c;

    .atype      = {.bf16, .tf32};
    .btype      = {.bf16, .tf32};
    .f8type     = {.e4m3, .e5m2};
    .f8f6f4type = {.e4m3, .e5m2, .e3m2, .e2m3, .e2m1};
    .ctype      = {.f16, .f32};
    .dtype      = {.f16, .f32};
    .shape      = {.m16n8k16, .m16n8k32};
    .kind       = {.kind::f8f6f4};

    // Alternate floating point type with block scaling:

    mma.sync.aligned.m16n8k64.row.col.kind.block_scale{.scale_vec_size}.f32.e2m1.e2m1.f32.stype d, a, b, c, scale-a-data, {byte-id-a, thread-id-a}, scale-b-data, {byte-id-b, thread-id-b};

    .kind           = {.kind::mxf4};
    .scale_vec_size = {.scale_vec::2X};
    .stype          = {.ue8m0};

    mma.sync.aligned.m16n8k64.row.col.kind.block_scale.scale_vec_size.f32.e2m1.e2m1.f32.stype d, a, b, c, scale-a-data, {byte-id-a, thread-id-a}, scale-b-data, {byte-id-b, thread-id-b};

    .kind           = {.kind::mxf4nvf4};
    .scale_vec_size = {.scale_vec::2X, .scale_vec::4X};
    .stype          = {.ue8m0, .ue4m3};

    mma.sync.aligned.m16n8k32.row.col.kind.block_scale{.scale_vec_size}.f32.f8f6f4type.f8f6f4type.f32.stype d, a, b, c, scale-a-data, {byte-id-a, thread-id-a}, scale-b-data, {byte-id-b, thread-id-b};

    .kind           = {.kind::mxf8f6f4};
    .scale_vec_size = {.scale_vec::1X};
    .f8f6f4type     = {.e4m3, .e5m2, .e3m2, .e2m3, .e2m1};
    .stype          = {.ue8m0};

    // Double precision floating point type:

    mma.sync.aligned.shape.row.col.f64.f64.f64.f64 d, a, b, c;

    .shape   = {.m8n8k4, .m16n8k4, .m16n8k8, .m16n8k16};

    // Integer type:

    mma.sync.aligned.shape.row.col{.satfinite}.s32.atype.btype.s32 d, a, b, c;

    .shape   = {.m8n8k16, .m16n8k16, .m16n8k32}
    .atype   = {.u8, .s8};
    .btype   = {.u8, .s8};

    mma.sync.aligned.shape.row.col{.satfinite}.s32.atype.btype.s32 d, a, b, c;

    .shape   = {.m8n8k32, .m16n8k32, .m16n8k64}
    .atype   = {.u4, .s4};
    .btype   = {.u4, .s4};

    // Single bit:

    mma.sync.aligned.shape.row.col.s32.b1.b1.s32.bitOp.popc d, a, b, c;

    .bitOp = {.xor, .and}
    .shape = {.m8n8k128, .m16n8k128, .m16n8k256}
}

ptx_instruction! {
    #![name(ldmatrix)]

    ldmatrix.sync.aligned.shape.num{.trans}{.ss}.type r, [p];

    ldmatrix.sync.aligned.m8n16.num{.ss}.dst_fmt.src_fmt        r, [p];
    ldmatrix.sync.aligned.m16n16.num.trans{.ss}.dst_fmt.src_fmt r, [p];

    ldmatrix.sync.aligned.m8n16.num{.ss}.dtype.ctype            r, [p];

    .shape   = {.m8n8, .m16n16};
    .num     = {.x1, .x2, .x4};
    .ss      = {.shared{::cta}};
    .type    = {.b16, .b8};
    .dst_fmt = { .b8x16 };
    .src_fmt = { .b6x16_p32, .b4x16_p64 };
    .dtype   = { .s8 };
    .ctype   = { .s4 };
}

ptx_instruction! {
    #![name(stmatrix)]

    stmatrix.sync.aligned.shape.num{.trans}{.ss}.type [p], r;

    .shape  = {.m8n8, .m16n8};
    .num    = {.x1, .x2, .x4};
    .ss     = {.shared{::cta}};
    .type   = {.b16, .b8};
}

ptx_instruction! {
    #![name(movmatrix)]

    movmatrix.sync.aligned.shape.trans.type d, a;

    .shape  = {.m8n8};
    .type   = {.b16};
}

ptx_instruction! {
    #![name(mma_sp)]

    // Half precision floating point type:

    mma.spvariant.sync.aligned.m16n8k16.row.col.dtype.f16.f16.ctype  d, a, b, c, e, f;
    mma.spvariant.sync.aligned.m16n8k32.row.col.dtype.f16.f16.ctype  d, a, b, c, e, f;

    .ctype     = {.f16, .f32};
    .dtype     = {.f16, .f32};
    .spvariant = {.sp, .sp::ordered_metadata};

    // Alternate floating point type:

    mma.spvariant.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32     d, a, b, c, e, f;
    mma.spvariant.sync.aligned.m16n8k32.row.col.f32.bf16.bf16.f32     d, a, b, c, e, f;
    mma.spvariant.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32      d, a, b, c, e, f;
    mma.spvariant.sync.aligned.m16n8k16.row.col.f32.tf32.tf32.f32     d, a, b, c, e, f;
    mma.spvariant.sync.aligned.m16n8k64.row.col.f32.f8type.f8type.f32 d, a, b, c, e, f;
    mma.sp::ordered_metadata.sync.aligned.m16n8k64.row.col.kind.dtype.f8f6f4type.f8f6f4type.ctype d, a, b, c, e, f;

    .f8type     = {.e4m3, .e5m2};
    .spvariant  = {.sp, .sp::ordered_metadata};
    .f8f6f4type = {.e4m3, .e5m2, .e3m2, .e2m3, .e2m1};
    .kind       = {.kind::f8f6f4};
    .ctype      = {.f16, .f32};
    .dtype      = {.f16, .f32};

    // Alternate floating point type with block scaling:

    mma.spvariant.sync.aligned.m16n8k128.row.col.kind.block_scale{.scale_vec_size}.f32.e2m1.e2m1.f32.stype d, a, b, c, e, f, scale-a-data, {byte-id-a, thread-id-a}, scale-b-data, {byte-id-b, thread-id-b};

    .spvariant      = {.sp::ordered_metadata};
    .kind           = {.kind::mxf4};
    .scale_vec_size = {.scale_vec::2X};
    .stype          = {.ue8m0};

    mma.spvariant.sync.aligned.m16n8k128.row.col.kind.block_scale.scale_vec_size.f32.e2m1.e2m1.f32.stype d, a, b, c, e, f, scale-a-data, {byte-id-a, thread-id-a}, scale-b-data, {byte-id-b, thread-id-b};

    .spvariant      = {.sp::ordered_metadata};
    .kind           = {.kind::mxf4nvf4};
    .scale_vec_size = {.scale_vec::2X, .scale_vec::4X};
    .stype          = {.ue8m0, .ue4m3};

    mma.spvariant.sync.aligned.m16n8k64.row.col.kind.block_scale{.scale_vec_size}.f32.f8f6f4type.f8f6f4type.f32.stype d, a, b, c, e, f, scale-a-data, {byte-id-a, thread-id-a}, scale-b-data, {byte-id-b, thread-id-b};

    .spvariant      = {.sp::ordered_metadata};
    .kind           = {.kind::mxf8f6f4};
    .scale_vec_size = {.scale_vec::1X};
    .f8f6f4type     = {.e4m3, .e5m2, .e3m2, .e2m3, .e2m1};
    .stype          = {.ue8m0};

    // Integer type:

    mma.spvariant.sync.aligned.shape.row.col{.satfinite}.s32.atype.btype.s32 d, a, b, c, e, f;

    .shape     = {.m16n8k32, .m16n8k64}
    .atype     = {.u8, .s8};
    .btype     = {.u8, .s8};
    .spvariant = {.sp, .sp::ordered_metadata};

    mma.spvariant.sync.aligned.shape.row.col{.satfinite}.s32.atype.btype.s32 d, a, b, c, e, f;

    .shape     = {.m16n8k64, .m16n8k128}
    .atype     = {.u4, .s4};
    .btype     = {.u4, .s4};
    .spvariant = {.sp, .sp::ordered_metadata};
}
