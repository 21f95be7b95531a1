//! Warp level matrix multiply-accumulate.

ptx_instruction! {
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

    #![name(wmma_load)]
    #![opcode(wmma.load)]
    #![structs(
        WmmaLoadA, WmmaLoadB, WmmaLoadC, WmmaLoadABf16, WmmaLoadBBf16, _, WmmaLoadATf32, WmmaLoadBTf32, WmmaLoadCTf32,
        WmmaLoadAF64, WmmaLoadBF64, WmmaLoadCF64, WmmaLoadAInt4, WmmaLoadBInt4, WmmaLoadCInt4, WmmaLoadAB1,
        WmmaLoadBB1, WmmaLoadCB1
    )]
    #![enums(
        Shape = .shape, Type = .atype, AccumulatorType = .ctype, Bf16Type = WmmaLoadABf16.atype,
        Tf32Shape = WmmaLoadATf32.shape, Tf32Type = WmmaLoadATf32.atype, F32Type = WmmaLoadCTf32.ctype,
        F64Shape = WmmaLoadAF64.shape, F64Type = WmmaLoadAF64.atype, Int4Shape = WmmaLoadAInt4.shape,
        Int4Type = WmmaLoadAInt4.atype, S32Type = WmmaLoadCInt4.ctype, B1Shape = WmmaLoadAB1.shape,
        B1Type = WmmaLoadAB1.atype
    )]
    #![rename(.ss = space, .atype = ty, .btype = ty, .ctype = ty)]
    #![attached(.a, .b, .c)]
    #![needs(
        ptx 6.0 & sm_70;
        .aligned <=> ptx 6.3;
        .m8n32k16 | .m32n8k16 => ptx 6.1;
        .s8 | .u8 | .s32 => ptx 6.3 & sm_72;
        .m8n8k32 | .m8n8k128 => sm_75;
        .bf16 | .m16n16k8 | .f64 => ptx 7.0 & sm_80;
        .shared::cta => ptx 7.8
    )]
    #![operands(
        r: [m * k * bits(.atype) / 1024] if .a;
        r: [n * k * bits(.btype) / 1024] if .b;
        r: [m * n * bits(.ctype) / 1024] if .c;
        r: [8] if .f16 & !.c;
        r: [1] if .f64 & !.c;
        r: [2] if .f64 & .c;
        r: .f16x2 if .f16;
        r: .bf16x2 if .bf16;
        r: .s32 if .s8 | .u8;
        r: .b32 if .s4 | .u4 | .b1;
        p: .u32 | .u64 bytes(?);
        stride: .u32
    )]
    #![effects(collective)]
    #![quirks(r: strict elementwise !special !variable !component)]

    #[legacy("Before PTX 6.3 there was no `.aligned`.")]
    #[after(WmmaLoadC)]
    #[name(WmmaLoadALegacy)]
    wmma.load.a.sync.layout.shape{.ss}.f16 r, [p] {, stride};
    #[legacy("Before PTX 6.3 there was no `.aligned`.")]
    #[after(WmmaLoadALegacy)]
    #[name(WmmaLoadBLegacy)]
    wmma.load.b.sync.layout.shape{.ss}.f16 r, [p] {, stride};
    #[legacy("Before PTX 6.3 there was no `.aligned`.")]
    #[after(WmmaLoadBLegacy)]
    #[name(WmmaLoadCLegacy)]
    wmma.load.c.sync.layout.shape{.ss}.ctype r, [p] {, stride};
}

ptx_instruction! {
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

    #![name(wmma_store)]
    #![opcode(wmma.store)]
    #![structs(WmmaStore, WmmaStoreSubByte, WmmaStoreTf32, WmmaStoreF64)]
    #![enums(
        Shape = .shape, Type = .type, SubByteShape = WmmaStoreSubByte.shape, S32Type = WmmaStoreSubByte.type,
        Tf32Shape = WmmaStoreTf32.shape, F32Type = WmmaStoreTf32.type, F64Shape = WmmaStoreF64.shape,
        F64Type = WmmaStoreF64.type
    )]
    #![rename(.ss = space)]
    #![attached(.d)]
    #![needs(
        ptx 6.0 & sm_70;
        .aligned <=> ptx 6.3;
        .m8n32k16 | .m32n8k16 => ptx 6.1;
        .s32 => ptx 6.3 & sm_72;
        .m8n8k32 | .m8n8k128 => sm_75;
        .m16n16k8 | .f64 => ptx 7.0 & sm_80;
        .shared::cta => ptx 7.8
    )]
    #![operands(p: .u32 | .u64 bytes(?); r: [m * n / 32]; r: .f16x2 [4] if .f16; stride: .u32)]
    #![effects(collective)]
    #![quirks(r: strict elementwise !special !variable !component; r: !elementwise if .f64)]

    #[legacy("Before PTX 6.3 there was no `.aligned`.")]
    #[after(WmmaStore)]
    #[name(WmmaStoreLegacy)]
    wmma.store.d.sync.layout.shape{.ss}.type [p], r {, stride};
}

ptx_instruction! {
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

    #![name(wmma_mma)]
    #![opcode(wmma.mma)]
    #![structs(WmmaMmaF16, WmmaMmaInt8, WmmaMmaBf16, WmmaMmaTf32, WmmaMmaF64, WmmaMmaInt4, WmmaMmaB1)]
    #![enums(
        Layout = .alayout, Shape = .shape, AccumulatorType = .dtype, Int8Type = .atype, Bf16Type = WmmaMmaBf16.atype,
        Tf32Shape = WmmaMmaTf32.shape, Tf32Type = WmmaMmaTf32.atype, F64Shape = WmmaMmaF64.shape,
        Int4Shape = WmmaMmaInt4.shape, Int4Type = WmmaMmaInt4.atype, B1Shape = WmmaMmaB1.shape,
        B1Type = WmmaMmaB1.atype
    )]
    #![ordered(.op, .popc)]
    #![needs(
        ptx 6.0 & sm_70;
        .aligned <=> ptx 6.3;
        .m8n32k16 | .m32n8k16 => ptx 6.1;
        .s32 => sm_72 & .atype == .btype;
        .m8n8k32 | .m8n8k128 => sm_75;
        .bf16 | .tf32 | .f64 => ptx 7.0 & sm_80;
        .and => ptx 7.1 & sm_80;
        .satfinite & .dtype => !ptx 6.5
    )]
    #![operands(
        d, c: [m * n / 32];
        d: .f16x2 [4] if .dtype(.f16);
        c: .f16x2 [4] if .ctype(.f16);
        a: [m * k * bits(.atype) / 1024];
        b: [n * k * bits(.btype) / 1024];
        a, b: .f16x2 [8] if .dtype;
        a, b: .bf16x2 if .bf16;
        a, b: .s32 if .s32;
        a, b: [1] if .f64
    )]
    #![effects(collective)]
    #![quirks(
        d, a, b, c: strict; a, b: register if .s32 & !.m8n8k32;
        a, b, c: !special !variable !component if (.m8n8k32 | .m8n8k128) & sm_90
    )]
    #![use(surplus_sizeless_type)]

    #[legacy("Before PTX 6.3 there was no `.aligned`, and before 6.5 floats could have `.satfinite`.")]
    #[after(WmmaMmaF16)]
    #[name(WmmaMmaLegacy)]
    wmma.mma.sync{.aligned}.alayout.blayout.shape.dtype.ctype{.satfinite} d, a, b, c;
}

ptx_annotations! { warp_mma {
    #![needs(
        .f8type => ptx 8.4 & sm_89; .kind => ptx 8.6 & (sm_100f | sm_110f | sm_120f);
        .scale_vec::4X & .ue8m0 => ptx 9.1; .ue4m3 => .scale_vec::4X
    )]
    #![operands(
        scale-a-data, scale-b-data: .b32; byte-id-a, byte-id-b: .u16 in 0..=3;
        byte-id-a, byte-id-b: in 0..=2 if .kind::mxf4*; byte-id-a, byte-id-b: in 0..=1 if .scale_vec::4X
    )]
    #![effects(collective)]
    #![quirks(
        d, c: strict; d, c: !gaps !special if .f8type & sm_90 & !sm_120; a, b: only if .block_scale;
        // ptxas hardly checks the scale factors, and compilers put them in braces.
        scale-a-data, scale-b-data: .b32 | .pred register [0 | 1 | 2 | 4]
    )]
    #![ignored(!.b2; .b1, .b2, .b4, .s2, .s4, .u2, .u4, .bf16, .bf16x2, .tf32 if last)]
} }

ptx_instruction! {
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

    #![name(mma)]
    #![structs(
        MmaF16M8n8k4, MmaF16M16n8k8, MmaF16M16n8k16, MmaTf32M16n8k4, MmaAlternateM16n8k8, MmaBf16M16n8k16, MmaF8,
        MmaF8f6f4, MmaMxf4, MmaMxf4nvf4, MmaMxf8f6f4, MmaF64, MmaInt8, MmaInt4, MmaB1
    )]
    #![enums(
        Layout = .alayout, AccumulatorType = .ctype, AlternateType = .atype, F8Type = .f8type,
        F8f6f4Type = .f8f6f4type, F8Shape = .shape, ScaleType = .stype, Mxf4nvf4ScaleType = MmaMxf4nvf4.stype,
        F64Shape = MmaF64.shape, Int8Shape = MmaInt8.shape, Int8Type = MmaInt8.atype, Int4Shape = MmaInt4.shape,
        Int4Type = MmaInt4.atype, B1Shape = MmaB1.shape
    )]
    #![rename(
        .f8type = atype, .f8type2 = btype, .f8f6f4type = atype, .f8f6f4type2 = btype,
        byte-id-a = selector_a, byte-id-b = selector_b
    )]
    #![boxed for MmaMxf4, MmaMxf4nvf4, MmaMxf8f6f4]
    #![ordered(.bitOp, .popc)]
    #![use(warp_mma)]
    #![needs(
        ptx 6.4 & sm_70; !.m8n8k4 => ptx 6.5 & sm_75; .b1 => ptx 7.0;
        .bf16 | .tf32 | .f64 | m == 16 & k > 8 => ptx 7.0 & sm_80; .and => ptx 7.1 & sm_80;
        .f64 & !.m8n8k4 => ptx 7.8 & sm_90; .f8type & (.m16n8k16 | .f16) => ptx 8.7; .kind & .f16 => ptx 8.7;
        .block_scale | .e3m2 | .e2m3 | .e2m1 => ptx 8.7 & sm_120f; .dtype & .ctype & !.m8n8k4 => .dtype == .ctype;
        .ctype(.f32) => .dtype(.f32); .bf16 => !.tf32
    )]
    #![operands(
        d, c: [m * n / 32]; d: .f16x2 [m * n / 64] if .dtype(.f16); c: .f16x2 [m * n / 64] if .ctype(.f16);
        // A fragment is a 32nd of its matrix; these are the lengths for 8-bit elements.
        a: .b32 [m * k / 128]; b: .b32 [n * k / 128];
        a: .bf16x2 [k / 4] if .bf16; b: .bf16x2 [k / 8] if .bf16; a: .tf32 [k / 2] if .tf32;
        b: .tf32 [k / 4] if .tf32; a: [m * k / 32] if .f64; b: [k / 4] if .f64; a, b: .f64 if .f64;
        a: [m * k / 256] if .u4 | .s4 | .kind::mxf4*; b: [k / 32] if .u4 | .s4 | .kind::mxf4*;
        a: [m * k / 1024] if .b1; b: [k / 128] if .b1
    )]
    #![operands(a, b: .f16x2 [2]; d: [bits(.dtype) / 4]; c: [bits(.ctype) / 4]) for MmaF16M8n8k4]
    #![operands(a: .f16x2 [2]; b: .f16x2 [1]) for MmaF16M16n8k8]
    #![operands(a: .f16x2 [4]; b: .f16x2 [2]) for MmaF16M16n8k16]
    #![quirks(
        a, b: strict if !.s32 & !.f8type & !.kind::f8f6f4; a, b: register if .s32; a, b, c: .f64 | .b64 if .f64;
        // Where the hardware lacks these types, ptxas expands the instruction into others.
        a, b, c: !special !component if .m8n8k4 & .f16 & sm_80;
        a, b, c: !special !variable !component if (.u4 | .s4) & sm_90 | .b1 & sm_100;
        a, b: elementwise register if .f8type & sm_90 & !sm_120; d: !gaps !special if .f64
    )]
    #![erratum("`.f64` takes a rounding mode.", .col => .col{.rnd}) for MmaF64]

    #[undocumented("`.kind::f8f6f4` also goes with the smaller shape of the 8-bit types.")]
    #[after(MmaF8f6f4)]
    #[name(MmaF8f6f4M16n8k16)]
    mma.sync.aligned.m16n8k16.row.col.kind.dtype.f8type.f8type.ctype d, a, b, c;
    #[erratum("These are the rounding modes of `.f64`.")]
    #[after(MmaF64)]
    .rnd = {.rn, .rz, .rm, .rp};
}

ptx_instruction! {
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

    #![name(ldmatrix)]
    #![structs(Ldmatrix, LdmatrixUnpackM8n16, LdmatrixUnpackM16n16, LdmatrixS4)]
    #![rename(.ss = space)]
    #![ordered(.dst_fmt, .src_fmt)]
    #![needs(
        ptx 6.5 & sm_75;
        .shared::cta => ptx 7.8;
        .m8n8 <=> .b16;
        .m16n16 => .trans & !.x4;
        .m16n16 | .src_fmt => ptx 8.6 & (sm_100f | sm_110f | sm_120f);
        .s4 => ptx 9.4 & (sm_90a | sm_100f | sm_110f | sm_120f)
    )]
    #![operands(r: .b32 [.num]; r: [.num * 2] if .m16n16; p: .u32 | .u64 if !.ss)]
    #![operands(p: bytes(.num * 4); p: bytes(.num * 8) if .m16n16)]
    #![effects(collective)]
    #![ignored(.row, .col)]
    #![use(surplus_sizeless_type)]
}

ptx_instruction! {
    stmatrix.sync.aligned.shape.num{.trans}{.ss}.type [p], r;

    .shape  = {.m8n8, .m16n8};
    .num    = {.x1, .x2, .x4};
    .ss     = {.shared{::cta}};
    .type   = {.b16, .b8};

    #![name(stmatrix)]
    #![structs(Stmatrix)]
    #![rename(.ss = space)]
    #![needs(
        ptx 7.8 & sm_90;
        .m8n8 <=> .b16;
        .m16n8 => .trans;
        .m16n8 => ptx 8.6 & (sm_100f | sm_110f | sm_120f)
    )]
    #![operands(p: bytes(.num * 4); p: .u32 | .u64 if !.ss; r: .b32 register [.num])]
    #![effects(collective)]
    #![ignored(.row, .col)]
}

ptx_instruction! {
    movmatrix.sync.aligned.shape.trans.type d, a;

    .shape  = {.m8n8};
    .type   = {.b16};

    #![name(movmatrix)]
    #![structs(Movmatrix)]
    #![needs(ptx 7.8 & sm_75)]
    #![operands(d, a: .b32 register)]
    #![effects(collective)]
    #![quirks(d, a: .b32 | .pred)]
    #![ignored(.row, .col, .b1, .b4, .s2, .s4, .u2, .u4, .bf16, .bf16x2, .tf32)]
}

ptx_instruction! {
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

    #![name(mma_sp)]
    #![structs(
        MmaSpF16M16n8k16, MmaSpF16M16n8k32, MmaSpBf16M16n8k16, MmaSpBf16M16n8k32, MmaSpTf32M16n8k8, MmaSpTf32M16n8k16,
        MmaSpF8, MmaSpF8f6f4, MmaSpMxf4, MmaSpMxf4nvf4, MmaSpMxf8f6f4, MmaSpInt8, MmaSpInt4
    )]
    #![enums(
        AccumulatorType = .ctype, Sp = .spvariant, F8Type = .f8type, F8f6f4Type = .f8f6f4type,
        OrderedSp = MmaSpMxf4.spvariant, ScaleType = .stype, Mxf4nvf4ScaleType = MmaSpMxf4nvf4.stype,
        Int8Shape = .shape, Int8Type = .atype, Int4Shape = MmaSpInt4.shape, Int4Type = MmaSpInt4.atype
    )]
    #![rename(
        .spvariant = sp, .f8type = atype, .f8type2 = btype, .f8f6f4type = atype, .f8f6f4type2 = btype,
        e = sp_meta, f = sp_sel, byte-id-a = selector_a, byte-id-b = selector_b
    )]
    #![boxed]
    #![use(warp_mma)]
    #![needs(
        ptx 7.1 & sm_80; .sp::ordered_metadata => ptx 8.5;
        .block_scale | .e3m2 | .e2m3 | .e2m1 | .kind & .f16 => ptx 8.7 & sm_120f; .kind::mxf4* => sm_120a | sm_121a;
        .dtype == .ctype
    )]
    #![operands(
        d, c: [4]; d: .f16x2 [2] if .dtype(.f16); c: .f16x2 [2] if .ctype(.f16); a, b: .b32 [k / 16];
        a, b: .f16x2 [k / 8] if .dtype & !.kind; a, b: [k / 8] if .bf16; a, b: [k / 4] if .tf32;
        a, b: [k / 32] if .u4 | .s4 | .kind::mxf4*; e: .b32 register; f: .u32 constant in 0;
        f: in 0..=1 if .bf16 | .tf32 | .m16n8k32 | .m16n8k64 & (.u4 | .s4);
        f: in 0..=3 if .m16n8k8 | .m16n8k16 & !.tf32 | .m16n8k32 & .dtype(.f32)
    )]
    #![quirks(
        d, c: .b32 !strict if .f32 & (.f16 | .bf16 | .tf32); a, b: strict if .dtype & !.kind;
        a, b, c: !special !variable !component if (.u4 | .s4) & sm_90; e: !sum !component if (.u4 | .s4) & sm_90;
        a, b: elementwise if .f8type & sm_90 & !sm_120;
        e: .b32 | .pred [0 | 1 | 2 | 4 | 8] if .bf16 | .tf32 | .block_scale | .kind & sm_120
    )]

    #[erratum("The 8-bit types also have `.f16` accumulators without a kind.")]
    #[after(MmaSpF8f6f4)]
    #[name(MmaSpF8AccF16)]
    #[needs(ptx 8.7 & sm_120f)]
    #[operands(d, c: .f16x2 [2])]
    mma.sp::ordered_metadata.sync.aligned.m16n8k64.row.col.f16.f8type.f8type.f16 d, a, b, c, e, f;
}
