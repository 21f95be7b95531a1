//! The memory that instructions touch, as the reference's prose describes it.

use ptx_instructions::form::MemoryAccess;
use ptx_instructions::{Instruction, InstructionSet};

const BYTES: &str = "mbarrier::complete_tx::bytes";

fn describe(access: MemoryAccess<'_>) -> String {
    let MemoryAccess { space, loads, stores, bytes, .. } = access;
    let direction = ["", "loads", "stores", "updates"][usize::from(loads) + 2 * usize::from(stores)];
    let bytes = bytes.map_or("?".into(), |bytes| bytes.to_string());
    format!("{direction} {bytes} {}", space.map_or("generic", |space| space.as_str()))
}

#[test]
fn each_address_has_its_direction_its_size_and_its_space() {
    for (text, expected) in [
        ("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {a}, [p]", "loads 4 .shared"),
        ("ldmatrix.sync.aligned.m8n8.x2.b16 {a, b}, [p]", "loads 8 generic"),
        ("ldmatrix.sync.aligned.m16n16.x2.trans.b8 {a, b, c, d}, [p]", "loads 16 generic"),
        ("stmatrix.sync.aligned.m8n8.x2.shared.b16 [p], {a, b}", "stores 8 .shared"),
        ("stmatrix.sync.aligned.m8n8.x4.shared.b16 [p], {a, b, c, d}", "stores 16 .shared"),
        ("cp.async.ca.shared.global [d], [s], 8", "stores 8 .shared, loads 8 .global"),
        ("cp.async.ca.shared.global [d], [s], 16, 4", "stores 16 .shared, loads 4 .global"),
        ("cp.async.cg.shared.global [d], [s], 16, 0", "stores 16 .shared, loads 0 .global"),
        ("cp.async.cg.shared.global [d], [s], 16, size", "stores 16 .shared, loads ? .global"),
        ("cp.async.cg.shared.global.L2::cache_hint [d], [s], 16, policy", "stores 16 .shared, loads 16 .global"),
        ("st.async.BYTES.u32 [a], b, [m]", "stores 4 generic, updates 8 generic"),
        ("st.async.shared::cluster.BYTES.v4.u32 [a], v, [m]", "stores 16 .shared, updates 8 .shared"),
        ("st.async.shared::cluster.BYTES.u32 [a], {b, c}, [m]", "stores 8 .shared, updates 8 .shared"),
        ("cp.async.bulk.global.shared::cta.bulk_group [d], [s], 64", "stores 64 .global, loads 64 .shared"),
        ("cp.async.bulk.global.shared::cta.bulk_group.cp_mask [d], [s], 64, m", "stores ? .global, loads 64 .shared"),
        (
            "cp.async.bulk.shared::cta.global.BYTES.ignore_oob [d], [s], 64, 1, 2, [m]",
            "stores 64 .shared, loads ? .global, updates 8 .shared",
        ),
        (
            "cp.async.bulk.tensor.1d.shared::cta.global.BYTES [d], [map, {x}], [m]",
            "stores ? .shared, loads 128 generic, updates 8 .shared",
        ),
        ("cp.async.bulk.tensor.1d.global.shared::cta.bulk_group [map, {x}], [s]", "loads 128 generic, loads ? .shared"),
        (
            "cp.reduce.async.bulk.tensor.1d.global.shared::cta.add.bulk_group [map, {x}], [s]",
            "loads 128 generic, loads ? .shared",
        ),
        ("cp.async.bulk.prefetch.tensor.1d.L2.global [map, {x}]", "loads 128 generic"),
        ("cp.async.bulk.prefetch.L2.global [s], 64", ""),
        ("tensormap.replace.tile.rank.global.b1024.b32 [map], 1", "updates 128 .global"),
        ("tcgen05.mma.cta_group::1.kind::f16.ashift [d], [a], b, i, p", "updates ? .tmem, updates ? .tmem"),
        ("tcgen05.mma.cta_group::1.kind::f16 [d], [a], b, i, p", "updates ? .tmem, loads ? .tmem"),
        ("mbarrier.arrive.shared.b64 state, [m]", "updates 8 .shared"),
    ] {
        let instruction: Instruction = format!("{};", text.replace("BYTES", BYTES)).parse().unwrap();
        assert_eq!(Vec::from_iter(instruction.memory_accesses().map(describe)).join(", "), expected, "{text}");
    }
}
