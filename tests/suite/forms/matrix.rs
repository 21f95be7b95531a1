//! The matrix, tensor core, texture and surface instructions, field by field.

use ptx_instructions::{
    Instruction, mma, mma_sp, sured, tcgen05_commit, tcgen05_mma, tcgen05_mma_sp, tex, wgmma_mma_async,
    wgmma_mma_async_sp, wmma_mma,
};

const TWO: &str = "{d0, d1}";
const FOUR: &str = "{d0, d1, d2, d3}";

fn printed(text: &str) -> String {
    text.parse::<Instruction>().unwrap().to_string()
}

#[test]
fn tex_with_and_without_a_sampler() {
    use tex::{Ctype, Dtype, Geom};
    assert_fields!(format!("tex.2d.v4.u32.f32 {FOUR}|p, [t, {{x, y}}], {{i, j}}, z;"), tex::Tex {
        geom: Geom::_2d, dtype: Dtype::U32, ctype: Ctype::F32;
        d: FOUR, texture: "[t]", coords: "{x, y}";
        p: Some("p"), offset: Some("{i, j}"), depth_compare: Some("z")
    });
    assert_fields!(format!("tex.a1d.v4.f32.s32 {FOUR}, [t, s, {{l, x}}];"), tex::TexSampler {
        geom: Geom::A1d, dtype: Dtype::F32, ctype: Ctype::S32;
        d: FOUR, texture: "[t]", sampler: "s", coords: "{l, x}";
        p: None, offset: None, depth_compare: None
    });
    // Braces tell an offset from a depth.
    assert_fields!("tex.1d.v2.f16x2.f32 {d0, d1}, [t, {x}], z;", tex::TexF16x2 {
        geom: Geom::_1d, ctype: Ctype::F32;
        d: TWO, texture: "[t]", coords: "{x}";
        p: None, offset: None, depth_compare: Some("z")
    });
    assert_fields!("tex.1d.v2.f16x2.s32 {d0, d1}|p, [t, s, x], {i};", tex::TexF16x2Sampler {
        geom: Geom::_1d, ctype: Ctype::S32;
        d: TWO, texture: "[t]", sampler: "s", coords: "x";
        p: Some("p"), offset: Some("{i}"), depth_compare: None
    });
}

#[test]
fn tex_of_mipmaps() {
    use tex::{Ctype, Dtype, Geom};
    assert_fields!(format!("tex.base.cube.v4.f16.f32 {FOUR}, [t, {{x, y, z, w}}], r;"), tex::TexBase {
        geom: Geom::Cube, dtype: Dtype::F16, ctype: Ctype::F32;
        d: FOUR, texture: "[t]", coords: "{x, y, z, w}";
        p: None, sampler: None, offset: None, depth_compare: Some("r")
    });
    assert_fields!(format!("tex.level.2d.v4.s32.f32 {FOUR}|p, [t, s, {{x, y}}], l, r;"), tex::TexLevel {
        geom: Geom::_2d, dtype: Dtype::S32, ctype: Ctype::F32;
        d: FOUR, texture: "[t]", coords: "{x, y}", lod: "l";
        p: Some("p"), sampler: Some("s"), offset: None, depth_compare: Some("r")
    });
    assert_fields!(format!("tex.grad.1d.v4.f32.f32 {FOUR}, [t, {{x}}], {{u}}, {{v}}, {{i}};"), tex::TexGrad {
        geom: Geom::_1d, dtype: Dtype::F32, ctype: Ctype::F32;
        d: FOUR, texture: "[t]", coords: "{x}", dpdx: "{u}", dpdy: "{v}";
        p: None, sampler: None, offset: Some("{i}"), depth_compare: None
    });
    assert_fields!("tex.base.2dms.v2.f16x2.s32 {d0, d1}|p, [t, s, {n, x, y, w}], {i, j};", tex::TexBaseF16x2 {
        geom: Geom::_2dms, ctype: Ctype::S32;
        d: TWO, texture: "[t]", coords: "{n, x, y, w}";
        p: Some("p"), sampler: Some("s"), offset: Some("{i, j}"), depth_compare: None
    });
    assert_fields!("tex.level.1d.v2.f16x2.s32 {d0, d1}, [t, {x}], l;", tex::TexLevelF16x2 {
        geom: Geom::_1d, ctype: Ctype::S32;
        d: TWO, texture: "[t]", coords: "{x}", lod: "l";
        p: None, sampler: None, offset: None, depth_compare: None
    });
    assert_fields!("tex.grad.1d.v2.f16x2.f32 {d0, d1}, [t, s, {x}], {u}, {v}, {i}, r;", tex::TexGradF16x2 {
        geom: Geom::_1d, ctype: Ctype::F32;
        d: TWO, texture: "[t]", coords: "{x}", dpdx: "{u}", dpdy: "{v}";
        p: None, sampler: Some("s"), offset: Some("{i}"), depth_compare: Some("r")
    });
}

#[test]
fn sured_has_types_for_each_addressing() {
    use sured::{ByteType, Clamp, Geom, Op, SampleType};
    assert_fields!("sured.b.add.2d.u64.trap [s, {x, y}], v;", sured::Sured {
        op: Op::Add, geom: Geom::_2d, ctype: ByteType::U64, clamp: Clamp::Trap;
        surface: "[s]", coords: "{x, y}", c: "v"
    });
    assert_fields!("sured.p.min.1d.b64.clamp [s, {x}], v;", sured::SuredSample {
        op: Op::Min, geom: Geom::_1d, ctype: SampleType::B64, clamp: Clamp::Clamp;
        surface: "[s]", coords: "{x}", c: "v"
    });
    assert!("sured.p.min.1d.u32.trap [s, {x}], v;".parse::<Instruction>().is_err());
    assert!("sured.b.min.1d.b64.trap [s, {x}], v;".parse::<Instruction>().is_err());
}

#[test]
fn tcgen05_commit_with_and_without_a_mask() {
    use tcgen05_commit::{CompletionMechanism, CtaGroup, Multicast};
    assert_fields!("tcgen05.commit.cta_group::1.mbarrier::arrive::one.shared::cluster.b64 [m+8];",
    tcgen05_commit::Tcgen05Commit {
        cta_group: CtaGroup::CtaGroup1, completion_mechanism: CompletionMechanism::MbarrierArriveOne,
        shared_cluster: true, multicast: None;
        mbar: "[m+8]";
        cta_mask: None
    });
    let start = "tcgen05.commit.cta_group::2.mbarrier::arrive::one.sync_restrict::shared::read::mma::a";
    assert_fields!(format!("{start}.multicast::cluster::32b.b64 [m], k;"), tcgen05_commit::Tcgen05CommitSyncRestrict {
        cta_group: CtaGroup::CtaGroup2, completion_mechanism: CompletionMechanism::MbarrierArriveOne,
        shared_cluster: false, multicast: Some(Multicast::MulticastCluster32b);
        mbar: "[m]";
        cta_mask: Some("k")
    });
}

#[test]
fn mma_keeps_layouts_and_types_in_order() {
    use mma::*;
    assert_fields!("mma.sync.aligned.m8n8k4.col.row.f32.f16.f16.f16 d, a, b, c;", mma::MmaF16M8n8k4 {
        alayout: Layout::Col, blayout: Layout::Row, dtype: AccumulatorType::F32, ctype: AccumulatorType::F16;
        d: "d", a: "a", b: "b", c: "c"
    });
    assert_fields!("mma.sync.aligned.m16n8k32.row.col.f32.e5m2.e4m3.f32 d, a, b, c;", mma::MmaF8 {
        shape: F8Shape::M16n8k32, dtype: AccumulatorType::F32, atype: F8Type::E5m2, btype: F8Type::E4m3,
        ctype: AccumulatorType::F32;
        d: "d", a: "a", b: "b", c: "c"
    });
    assert_fields!("mma.sync.aligned.m16n8k32.row.col.satfinite.s32.s4.u4.s32 d, a, b, c;", mma::MmaInt4 {
        shape: Int4Shape::M16n8k32, satfinite: true, atype: Int4Type::S4, btype: Int4Type::U4;
        d: "d", a: "a", b: "b", c: "c"
    });
    assert_fields!("mma.sync.aligned.m8n8k4.row.col.rz.f64.f64.f64.f64 d, a, b, c;", mma::MmaF64 {
        shape: F64Shape::M8n8k4, rnd: Some(Rnd::Rz);
        d: "d", a: "a", b: "b", c: "c"
    });
    assert_eq!(
        printed("mma.xor.popc.sync.aligned.row.col.m8n8k128.s32.b1.b1.s32 d, a, b, c;"),
        "mma.sync.aligned.m8n8k128.row.col.s32.b1.b1.s32.xor.popc d, a, b, c;"
    );
    assert!("mma.sync.aligned.m8n8k128.row.col.s32.b1.b1.s32.popc.xor d, a, b, c;".parse::<Instruction>().is_err());
}

#[test]
fn mma_with_block_scaling() {
    let operands = "sa, {0, 1}, sb, {2, t};";
    let text = "mma.sync.aligned.m16n8k32.row.col.kind::mxf8f6f4.block_scale.f32.e2m3.e3m2.f32.ue8m0 d, a, b, c";
    assert_fields!(format!("{text}, {operands}"), mma::MmaMxf8f6f4 {
        scale_vec_size: None, atype: mma::F8f6f4Type::E2m3, btype: mma::F8f6f4Type::E3m2;
        d: "d", a: "a", b: "b", c: "c", scale_a_data: "sa", selector_a: "{0, 1}", scale_b_data: "sb",
        selector_b: "{2, t}"
    });
    let text = "mma.sp::ordered_metadata.sync.aligned.m16n8k128.row.col.kind::mxf4nvf4.block_scale.scale_vec::2X";
    assert_fields!(format!("{text}.f32.e2m1.e2m1.f32.ue8m0 d, a, b, c, m, 0, {operands}"), mma_sp::MmaSpMxf4nvf4 {
        scale_vec_size: mma_sp::Mxf4nvf4ScaleVecSize::ScaleVec2X, stype: mma_sp::Mxf4nvf4ScaleType::Ue8m0;
        d: "d", a: "a", b: "b", c: "c", sp_meta: "m", sp_sel: "0", scale_a_data: "sa", selector_a: "{0, 1}",
        scale_b_data: "sb", selector_b: "{2, t}"
    });
}

#[test]
fn old_wmma_is_not_aligned() {
    use wmma_mma::{AccumulatorType, Layout};
    assert_fields!("wmma.mma.sync.col.row.m16n16k16.f32.f16.satfinite d, a, b, c;", wmma_mma::WmmaMmaLegacy {
        aligned: false, alayout: Layout::Col, blayout: Layout::Row, dtype: AccumulatorType::F32, ctype: AccumulatorType::F16,
        satfinite: true;
        d: "d", a: "a", b: "b", c: "c"
    });
}

#[test]
fn wgmma_takes_a_from_registers_or_a_descriptor() {
    use wgmma_mma_async::*;
    let start = "wgmma.mma_async.sync.aligned";
    assert_fields!(format!("{start}.m64n8k16.f16.f16.f16 {TWO}, x, y, p, -1, 1, 0, 1;"),
    wgmma_mma_async::WgmmaF16SharedA {
        shape: Shape::M64n8k16, dtype: AccumulatorType::F16;
        d: TWO, a_desc: "x", b_desc: "y", scale_d: "p", scale_a: "-1", scale_b: "1", trans_a: "0", trans_b: "1"
    });
    assert_fields!(format!("{start}.m64n8k16.f16.f16.f16 {TWO}, {FOUR}, y, p, 1, -1, 0;"),
    wgmma_mma_async::WgmmaF16RegisterA {
        shape: Shape::M64n8k16, dtype: AccumulatorType::F16;
        d: TWO, a: FOUR, b_desc: "y", scale_d: "p", scale_a: "1", scale_b: "-1", trans_b: "0"
    });
    // These two lines have as many operands, so only the braces tell them apart.
    assert_fields!(format!("{start}.m64n256k32.satfinite.s32.u8.s8 d, x, y, 1;"), wgmma_mma_async::WgmmaInt8SharedA {
        shape: Int8Shape::M64n256k32, satfinite: true, atype: Int8Type::U8,
        btype: Int8Type::S8;
        d: "d", a_desc: "x", b_desc: "y", scale_d: "1"
    });
    assert_fields!(format!("{start}.m64n240k32.s32.s8.u8 d, {FOUR}, y, 1;"), wgmma_mma_async::WgmmaInt8RegisterA {
        shape: Int8Shape::M64n240k32, satfinite: false, atype: Int8Type::S8,
        btype: Int8Type::U8;
        d: "d", a: FOUR, b_desc: "y", scale_d: "1"
    });
    assert_fields!(format!("wgmma.mma_async.sp.sync.aligned.m64n8k16.f32.tf32.tf32 d, {FOUR}, y, m, 0, p, -1, 1;"),
    wgmma_mma_async_sp::WgmmaSpTf32RegisterA {
        shape: wgmma_mma_async_sp::Tf32Shape::M64n8k16;
        d: "d", a: FOUR, b_desc: "y", sp_meta: "m", sp_sel: "0", scale_d: "p", scale_a: "-1", scale_b: "1"
    });
    assert_eq!(printed("wgmma.fence.sync;"), "wgmma.fence.sync.aligned;");
}

#[test]
fn tcgen05_mma_may_skip_its_lane_mask() {
    use tcgen05_mma::*;
    assert_fields!("tcgen05.mma.cta_group::1.kind::f16 [d], x, y, i, p, 3;", tcgen05_mma::Tcgen05MmaSharedA {
        cta_group: CtaGroup::CtaGroup1, kind: Kind::KindF16, collector_a: None, collector_b: None;
        d_tmem: "[d]", a_desc: "x", b_desc: "y", idesc: "i", enable_input_d: "p";
        disable_output_lane: None, scale_input_d: Some("3")
    });
    assert_fields!(format!("tcgen05.mma.cta_group::1.kind::tf32.ashift.collector::b::use [d], [a], y, i, {FOUR}, p;"),
    tcgen05_mma::Tcgen05MmaTmemA {
        kind: Kind::KindTf32, ashift: true, collector_a: None,
        collector_b: Some(CollectorB::CollectorBUse);
        d_tmem: "[d]", a_tmem: "[a]", b_desc: "y", idesc: "i", enable_input_d: "p";
        disable_output_lane: Some(FOUR), scale_input_d: None
    });
    let start = "tcgen05.mma.cta_group::2.kind::mxf4.block_scale.collector::a::fill";
    assert_fields!(format!("{start} [d], [a], y, i, [sa], [sb], p;"), tcgen05_mma::Tcgen05MmaBlockScaleTmemA {
        cta_group: CtaGroup::CtaGroup2, scale_vec_size: None, collector_a: Some(CollectorA::CollectorAFill);
        d_tmem: "[d]", a_tmem: "[a]", b_desc: "y", idesc: "i", scale_a_tmem: "[sa]", scale_b_tmem: "[sb]",
        enable_input_d: "p"
    });
    assert_fields!("tcgen05.mma.sp.cta_group::1.kind::ti16.collector::b::fill [d], x, y, [m], i, p;",
    tcgen05_mma_sp::Tcgen05MmaSpSharedA {
        collector_a: None, collector_b: Some(tcgen05_mma_sp::CollectorB::CollectorBFill);
        d_tmem: "[d]", a_desc: "x", b_desc: "y", sp_meta_tmem: "[m]", idesc: "i", enable_input_d: "p";
        disable_output_lane: None
    });
}
