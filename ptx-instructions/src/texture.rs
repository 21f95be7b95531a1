//! Texture.

ptx_instruction! {
    tex.geom.v4.dtype.ctype  d, [a, c] {, e} {, f};
    tex.geom.v4.dtype.ctype  d[|p], [a, b, c] {, e} {, f};  // explicit sampler

    tex.geom.v2.f16x2.ctype  d[|p], [a, c] {, e} {, f};
    tex.geom.v2.f16x2.ctype  d[|p], [a, b, c] {, e} {, f};  // explicit sampler

    // mipmaps
    tex.base.geom.v4.dtype.ctype   d[|p], [a, {b,} c] {, e} {, f};
    tex.level.geom.v4.dtype.ctype  d[|p], [a, {b,} c], lod {, e} {, f};
    tex.grad.geom.v4.dtype.ctype   d[|p], [a, {b,} c], dPdx, dPdy {, e} {, f};

    tex.base.geom.v2.f16x2.ctype   d[|p], [a, {b,} c] {, e} {, f};
    tex.level.geom.v2.f16x2.ctype  d[|p], [a, {b,} c], lod {, e} {, f};
    tex.grad.geom.v2.f16x2.ctype   d[|p], [a, {b,} c], dPdx, dPdy {, e} {, f};

    .geom  = { .1d, .2d, .3d, .a1d, .a2d, .cube, .acube, .2dms, .a2dms };
    .dtype = { .u32, .s32, .f16,  .f32 };
    .ctype = {       .s32, .f32 };          // .cube, .acube require .f32
                                            // .2dms, .a2dms require .s32

    #![name(tex)]
    #![structs(
        Tex, TexSampler, TexF16x2, TexF16x2Sampler, TexBase, TexLevel, TexGrad, TexBaseF16x2, TexLevelF16x2,
        TexGradF16x2
    )]
    #![rename(a = texture, b = sampler, c = coords, e = offset, f = depth_compare, dPdx = dpdx, dPdy = dpdy)]
    #![boxed]
    #![attached(.base, .level, .grad)]
    #![needs(
        .a1d | .a2d => ptx 2.3;
        .cube | .acube => ptx 3.0 & .ctype(.f32);
        .acube => sm_20;
        .base | .level | .grad => ptx 3.1 & sm_20;
        .2dms | .a2dms => ptx 3.2 & sm_30 & .ctype(.s32) & !.level & !.grad;
        .f16 | .f16x2 => ptx 4.2 & sm_53;
        .grad & (.cube | .acube) => ptx 4.3;
        e | f & .ctype(.f32) => ptx 4.3 & sm_30;
        e & (!f | .grad) => !.cube & !.acube;
        f => !.3d;
        e & f => .ctype(.f32);
        p => ptx 7.1 & sm_60;
        b <=> target(texmode_independent)
    )]
    #![operands(
        a: handle .texref; b: handle .samplerref; p: !sink; lod: .ctype; f: .f32 unbraced; c: .ctype [4];
        c: [2] if .2d | .a1d; c: [1] if .1d; c: layered if .a1d | .a2d | .acube | .a2dms; e: .s32 [4] braced;
        e: [2] if .2d | .a2d | .2dms | .a2dms; e: [1] if .1d | .a1d; dPdx, dPdy: .f32 [4];
        dPdx, dPdy: [2] if .2d | .a2d; dPdx, dPdy: [1] if .1d | .a1d
    )]
    #![effects(loads)]
    #![quirks(
        d: !gaps !special if .f16x2; d: .b16 [4] if .f16; lod: [0 | 1 | 2 | 4];
        // A vector may be longer than its geometry needs, and ptxas takes a scalar for any.
        c: [4 | 0];
        c: [2 | 4 | 0] if .2d | .a1d; c: [1 | 2 | 4 | 0] if .1d; e: [4 | 0];
        e: [2 | 4 | 0] if .2d | .a2d | .2dms | .a2dms; e: [1 | 2 | 4 | 0] if .1d | .a1d; e: !braced if .3d;
        // A cube has no offset, but ptxas passes over a scalar in its place.
        e: [0] !braced if (.cube | .acube) & f;
        dPdx, dPdy: strict; dPdx, dPdy: !special !variable if .3d;
        dPdx, dPdy: [4 | 2 | 1] if .cube | .acube;
        // Only its type tells an offset without braces from a depth, so it lands in `f`, the field `depth_compare`.
        f: .f32 | .s32 [0 | 2 | 4] if !e;
        f: .s32 [0] if .ctype(.s32); f: [0 | 2 | 4] if .ctype(.s32) & ptx 4.3 & sm_30
    )]
    #![erratum("The first line lacks `[|p]`.", d, => d[|p],) for Tex]
    #![ignored(.uni)]
}

ptx_instruction! {
    tld4.comp.2d.v4.dtype.f32    d[|p], [a, c] {, e} {, f};
    tld4.comp.geom.v4.dtype.f32  d[|p], [a, b, c] {, e} {, f};  // explicit sampler

    .comp  = { .r, .g, .b, .a };
    .geom  = { .2d, .a2d, .cube, .acube };
    .dtype = { .u32, .s32, .f32 };

    #![name(tld4)]
    #![structs(Tld4, Tld4Sampler)]
    #![rename(a = texture, b = sampler, c = coords, e = offset, f = depth_compare)]
    #![boxed]
    #![needs(
        ptx 2.2 & sm_20;
        .a2d | .cube | .acube | e | f => ptx 4.3 & sm_30;
        e & !f => !.cube & !.acube;
        p => ptx 7.1 & sm_60;
        b <=> target(texmode_independent)
    )]
    #![operands(
        a: handle .texref; b: handle .samplerref; p: !sink; e: .s32 [2] braced; f: .f32 unbraced; c: .f32 [4];
        c: [2] if .2d; c: layered if .a2d | .acube
    )]
    #![effects(loads)]
    #![quirks(
        c: [4 | 0]; c: [2 | 4 | 0] if .2d; e: [2 | 4 | 0]; f: .f32 | .s32 [0 | 2 | 4] if !e;
        // A cube has no offset, but ptxas passes over a scalar in its place.
        e: [0] !braced if (.cube | .acube) & f
    )]
    #![erratum("Every geometry also goes without a sampler.", .2d => .geom) for Tld4]
    #![ignored(.uni)]
}

ptx_instruction! {
    txq.tquery.b32         d, [a];       // texture attributes
    txq.level.tlquery.b32  d, [a], lod;  // texture attributes
    txq.squery.b32         d, [a];       // sampler attributes

    .tquery  = { .width, .height, .depth,
                 .channel_data_type, .channel_order,
                 .normalized_coords, .array_size,
                 .num_mipmap_levels, .num_samples};

    .tlquery = { .width, .height, .depth };

    .squery  = { .force_unnormalized_coords, .filter_mode,
                 .addr_mode_0, addr_mode_1, addr_mode_2 };

    #![name(txq)]
    #![structs(Txq, TxqLevel, TxqSampler)]
    #![enums(Query = .tquery, LevelQuery = .tlquery, SamplerQuery = .squery)]
    #![rename(.tquery = query, .tlquery = query, .squery = query, a = texture)]
    #![rename(a = sampler) for TxqSampler]
    #![attached(.level)]
    #![needs(
        ptx 1.5;
        .channel_data_type | .channel_order => ptx 2.1;
        .force_unnormalized_coords => ptx 2.2;
        .array_size | .num_mipmap_levels | .num_samples => ptx 4.1;
        .num_mipmap_levels => sm_20;
        .num_samples => sm_30;
        .level => ptx 4.3 & sm_30
    )]
    #![operands(
        a: handle .texref;
        a: .samplerref if .squery & target(texmode_independent);
        a: register if .force_unnormalized_coords & !target(texmode_independent);
        lod: .s32
    )]
    #![effects(loads)]
    #![quirks(lod: [0 | 1 | 2 | 4])]
}

ptx_instruction! {
    istypep.type   p, a;  // result is .pred

    .type = { .texref, .samplerref, .surfref };

    #![name(istypep)]
    #![needs(ptx 4.0 & sm_30)]
    #![operands(p: .pred; a: .u64)]
    #![effects()]
}
