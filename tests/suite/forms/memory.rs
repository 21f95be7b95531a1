//! Moves, loads, stores, barriers and calls, field by field.

use ptx_instructions::form::{Flow, Role};
use ptx_instructions::prelude::*;
use ptx_instructions::{bar, call, createpolicy, ld, ld_global_nc, mov, mov_pack, st, trace_mark};

fn parsed(text: &str) -> Instruction {
    text.parse().unwrap()
}

#[test]
fn every_form_of_bar() {
    assert_fields!("bar.sync 0;", bar::BarSync { cta: false; barrier: "0"; thread_count: None });
    assert_fields!("bar.cta.sync r, 64;", bar::BarSync { cta: true; barrier: "r"; thread_count: Some("64") });
    assert_fields!("bar.cta.arrive 1, n;", bar::BarArrive { cta: true; barrier: "1", thread_count: "n" });
    assert_fields!("bar.red.popc.u32 d, 1, !p;", bar::BarRedPopc {
        cta: false; d: "d", barrier: "1", c: "!p"; thread_count: None
    });
    assert_fields!("bar.cta.red.or.pred q, 1, 32, p;", bar::BarRedPred {
        cta: true, op: bar::Op::Or; p: "q", barrier: "1", c: "p"; thread_count: Some("32")
    });
}

#[test]
fn every_form_of_barrier() {
    assert_fields!("barrier.sync 0;", bar::BarrierSync {
        cta: false, aligned: false; barrier: "0"; thread_count: None
    });
    assert_fields!("barrier.cta.arrive.aligned 1, 64;", bar::BarrierArrive {
        cta: true, aligned: true; barrier: "1", thread_count: "64"
    });
    assert_fields!("barrier.red.popc.aligned.u32 d, 2, 96, p;", bar::BarrierRedPopc {
        cta: false, aligned: true; d: "d", barrier: "2", c: "p"; thread_count: Some("96")
    });
    assert_fields!("barrier.cta.red.and.pred q, 3, !p;", bar::BarrierRedPred {
        cta: true, op: bar::Op::And, aligned: false; p: "q", barrier: "3", c: "!p"; thread_count: None
    });
}

#[test]
fn the_name_of_a_barrier_keeps_its_order() {
    assert_eq!(
        parsed("barrier.cta.red.pred.aligned.and q, 3, p;").to_string(),
        "barrier.cta.red.and.aligned.pred q, 3, p;"
    );
    for text in ["bar.sync.cta 0;", "bar.popc.red.u32 d, 0, p;", "bar.arrive 0;", "bar.sync.aligned 0;"] {
        assert!(text.parse::<Instruction>().is_err(), "{text}");
    }
}

#[test]
fn direct_calls() {
    assert_fields!("call.uni (r), f, (a, 1);", call::Call {
        uni: true; results: "(r)", func: "f", arguments: "(a, 1)"
    });
    assert_fields!("call f, ();", call::CallVoid { uni: false; func: "f", arguments: "()" });
    assert_fields!("call (r, s), f;", call::CallNoArguments { uni: false; results: "(r, s)", func: "f" });
    assert_fields!("call.uni f;", call::CallVoidNoArguments { uni: true; func: "f" });
}

#[test]
fn indirect_calls() {
    assert_fields!("call (r), p, (a), proto;", call::CallIndirect {
        uni: false; results: "(r)", fptr: "p", arguments: "(a)", prototype: "proto"
    });
    assert_fields!("call p, (a, b), list;", call::CallIndirectVoid {
        uni: false; fptr: "p", arguments: "(a, b)", prototype: "list"
    });
    assert_fields!("call (r), p, proto;", call::CallIndirectNoArguments {
        uni: false; results: "(r)", fptr: "p", prototype: "proto"
    });
    assert_fields!("call.uni p, proto;", call::CallIndirectVoidNoArguments {
        uni: true; fptr: "p", prototype: "proto"
    });
}

#[test]
fn only_results_are_written() {
    use Role::{Read, Write};
    for (text, roles) in [
        ("call (r), p, (a), proto;", &[Write, Read, Read, Read][..]),
        ("call p, (a), proto;", &[Read, Read, Read]),
        ("bar.sync r, n;", &[Read, Read]),
        ("bar.red.and.pred q, r, p;", &[Write, Read, Read]),
        ("bar.warp.sync mask;", &[Read]),
        ("brx.idx i, list;", &[Read, Read]),
        ("nanosleep.u32 t;", &[Read]),
        ("stackrestore.u64 s;", &[Read]),
        ("shfl.sync.up.b32 d|p, a, b, c, mask;", &[Write, Write, Read, Read, Read, Read]),
    ] {
        assert_eq!(Vec::from_iter(parsed(text).roles().map(|(role, _)| role)), roles, "{text}");
    }
}

#[test]
fn flow_of_control() {
    for (text, flow) in [
        ("bra.uni done;", Flow::Jump),
        ("brx.idx i, list;", Flow::Jump),
        ("call f;", Flow::Call),
        ("ret;", Flow::Return),
        ("exit;", Flow::Exit),
        ("trap;", Flow::Exit),
        ("brkpt;", Flow::Next),
    ] {
        assert_eq!(parsed(text).flow(), flow, "{text}");
    }
}

#[test]
fn every_source_of_a_scalar_move_is_one_form() {
    for source in ["r", "%tid.x", "table", "table+8", "table[2]", "-1"] {
        assert_fields!(format!("mov.u32 d, {source};"), mov::Mov { ty: mov::Type::U32; d: "d", a: source });
    }
}

#[test]
fn braces_tell_packing_from_moving() {
    assert!(matches!(parsed("mov.b64 d, a;"), Instruction::Mov(mov::Form::Mov(_))));
    assert!(matches!(parsed("mov.b128 d, a;"), Instruction::Mov(mov::Form::Mov(_))));
    assert!(matches!(parsed("mov.b64 d, {lo, hi};"), Instruction::MovPack(mov_pack::Form::MovPack(_))));
    assert!(matches!(parsed("mov.b64 {lo, hi}, a;"), Instruction::MovPack(mov_pack::Form::MovUnpack(_))));
    assert_fields!("mov.b128 d, {lo, hi};", mov_pack::MovPack { ty: mov_pack::Type::B128; d: "d", a: "{lo, hi}" });
    assert_fields!("mov.b32 {_, hi}, a;", mov_pack::MovUnpack { ty: mov_pack::Type::B32; d: "{_, hi}", a: "a" });
    assert_fields!("mov.v2.b32 d, {0, 1};", mov::MovVector {
        vec: mov::Vector::V2, ty: mov::Type::B32; d: "d", a: "{0, 1}"
    });
}

#[test]
fn weak_loads() {
    use ld::{CacheHint, Cop, L1Eviction, L2Eviction, PrefetchSize, Space, Type};
    assert_fields!("ld.f32 d, [a];", ld::Ld {
        weak: false, space: None, cop: None, cache_hint: None, prefetch_size: None, vec: None, ty: Type::F32;
        d: "d", a: "[a]"; cache_policy: None
    });
    assert_fields!("ld.weak.global.cs.L2::cache_hint.L2::128B.v2.u8 {x, _}, [a+-4].unified, policy;", ld::Ld {
        weak: true, space: Some(Space::Global), cop: Some(Cop::Cs), cache_hint: Some(CacheHint::L2CacheHint),
        prefetch_size: Some(PrefetchSize::L2_128B), vec: Some(ld::Vector::V2), ty: Type::U8;
        d: "{x, _}", a: "[a+-4].unified"; cache_policy: Some("policy")
    });
    assert_fields!("ld.L1::no_allocate.L2::evict_last.v4.b64 {w, x, y, z}, [a];", ld::LdEviction {
        l1_eviction: Some(L1Eviction::L1NoAllocate), l2_eviction: Some(L2Eviction::L2EvictLast); d: "{w, x, y, z}"
    });
    assert_fields!("ld.param::entry.u64 d, [p+8];", ld::Ld { space: Some(Space::ParamEntry); a: "[p+8]" });
    assert_fields!("ld.const[2].u32 d, [a];", ld::LdConstBank { bank: ld::Bank::Const2; a: "[a]" });
}

#[test]
fn strong_loads() {
    use ld::{Scope, Sem, Space};
    assert_fields!("ld.volatile.shared.u32 d, [a];", ld::LdVolatile { space: Some(Space::Shared); d: "d" });
    assert_fields!("ld.relaxed.gpu.u32 d, [a];", ld::LdRelaxed { scope: Scope::Gpu, space: None; d: "d" });
    assert_fields!("ld.acquire.cluster.shared::cluster.u32 d, [a];", ld::LdAcquire {
        scope: Scope::Cluster, space: Some(Space::SharedCluster); d: "d"
    });
    assert_fields!("ld.mmio.relaxed.sys.global.u32 d, [a];", ld::LdMmio { sem: Sem::Relaxed, global: true; d: "d" });
    assert_fields!("ld.acquire.sys.u32 d, [a].unified;", ld::LdStrong { order: ld::Order::AcquireSys; d: "d" });
}

#[test]
fn non_coherent_loads() {
    use ld_global_nc::{Cop, L1Eviction, Type};
    assert_fields!("ld.global.cg.nc.f32 d, [a];", ld_global_nc::LdGlobalNc {
        cop: Some(Cop::Cg), ty: Type::F32; d: "d"
    });
    assert_fields!("ld.global.nc.v2.f64 {x, y}, [a];", ld_global_nc::LdGlobalNcVector {
        cop: None, vec: ld_global_nc::Vector::V2; d: "{x, y}"
    });
    assert_fields!("ld.global.nc.L1::evict_last.L2::cache_hint.b8 d, [a], policy;", ld_global_nc::LdGlobalNcEviction {
        l1_eviction: Some(L1Eviction::L1EvictLast); d: "d"; cache_policy: Some("policy")
    });
}

#[test]
fn stores() {
    use st::{Cop, L1Eviction, Scope, Sem, Space, Type};
    assert_fields!("st.param.v2.f32 [p+8], {x, y};", st::St {
        weak: false, space: Some(Space::Param), cop: None, vec: Some(st::Vector::V2), ty: Type::F32;
        a: "[p+8]", b: "{x, y}"; cache_policy: None
    });
    assert_fields!("st.global.wt.L2::cache_hint.b32 [a], 7, policy;", st::St {
        cop: Some(Cop::Wt); a: "[a]", b: "7"; cache_policy: Some("policy")
    });
    assert_fields!("st.L1::evict_first.u8 [a], b;", st::StEviction {
        l1_eviction: Some(L1Eviction::L1EvictFirst); b: "b"
    });
    assert_fields!("st.volatile.local.u32 [a], b;", st::StVolatile { space: Some(Space::Local); b: "b" });
    assert_fields!("st.relaxed.cta.u32 [a], b;", st::StRelaxed { scope: Scope::Cta; b: "b" });
    assert_fields!("st.release.sys.b128 [a], b;", st::StRelease { scope: Scope::Sys, ty: Type::B128; b: "b" });
    assert_fields!("st.mmio.release.sys.u32 [a], b;", st::StMmio { sem: Sem::Release, global: false; b: "b" });
}

#[test]
fn loads_and_stores_take_their_modifiers_in_any_order() {
    for (text, printed) in [
        ("ld.global.volatile.u32 d, [a];", "ld.volatile.global.u32 d, [a];"),
        ("ld.f32.nc.v2.global {x, y}, [a];", "ld.global.nc.v2.f32 {x, y}, [a];"),
        ("st.global.gpu.release.b32 [a], b;", "st.release.gpu.global.b32 [a], b;"),
    ] {
        assert_eq!(parsed(text).to_string(), printed);
    }
}

#[test]
fn memory_that_is_touched() {
    use StateSpace::{Global, Shared};
    for (text, expected) in [
        ("ld.global.nc.v4.f32 {w, x, y, z}, [a];", &[(Some(Global), true, false, Some(16))][..]),
        ("st.u8 [a], b;", &[(None, false, true, Some(1))]),
        ("atom.shared.cas.b64 d, [a], b, c;", &[(Some(Shared), true, true, Some(8))]),
        ("red.global.add.noftz.v2.f16 [a], {x, y};", &[(Some(Global), true, true, Some(4))]),
        ("multimem.red.add.u32 [a], b;", &[(None, true, true, Some(4))]),
        ("st.bulk.shared::cta [a], 256, 0;", &[(Some(Shared), false, true, Some(256))]),
        (
            "st.async.shared::cluster.mbarrier::complete_tx::bytes.b32 [a], b, [mbar];",
            &[(Some(Shared), false, true, Some(4)), (Some(Shared), true, true, Some(8))],
        ),
        ("prefetch.global.L2 [a];", &[]),
        ("createpolicy.range.L2::evict_last.b64 policy, [a], 64, 128;", &[]),
    ] {
        let instruction = parsed(text);
        let accesses = instruction.memory_accesses().map(|each| (each.space, each.loads, each.stores, each.bytes));
        assert_eq!(Vec::from_iter(accesses), expected, "{text}");
    }
}

#[test]
fn the_first_priority_of_a_policy_is_the_primary_one() {
    use createpolicy::{PrimaryPriority, SecondaryPriority};
    let text = "createpolicy.fractional.L2::evict_unchanged.L2::evict_first.b64 p;";
    assert_fields!(text, createpolicy::CreatepolicyFractional {
        primary_priority: PrimaryPriority::L2EvictUnchanged, secondary_priority: Some(SecondaryPriority::L2EvictFirst);
        cache_policy: "p"; fraction: None
    });
}

#[test]
fn a_size_tells_a_payload_from_a_label() {
    assert_fields!("trace.mark 1, x;", trace_mark::TraceMark {
        ; event_id: "1"; payload: None, event_label: Some("x")
    });
    assert_fields!("trace.mark.b32 1, x;", trace_mark::TraceMark {
        ; event_id: "1"; payload: Some("x"), event_label: None
    });
}
