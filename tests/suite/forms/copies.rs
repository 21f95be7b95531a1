//! The asynchronous copies and the waits on an mbarrier, field by field.

use ptx_instructions::tree::{Operand, StateSpace};
use ptx_instructions::{
    Instruction, InstructionSet, cp_async, cp_async_bulk, cp_async_bulk_tensor, mbarrier_test_wait,
};

use super::arithmetic::{read, read_as};

const COMPLETE: &str = "mbarrier::complete_tx::bytes";

/// The text of each optional operand, which is empty if it is left out.
fn texts<const N: usize>(operands: [&Option<Operand>; N]) -> [String; N] {
    operands.map(|operand| operand.as_ref().map(Operand::to_string).unwrap_or_default())
}

#[test]
fn a_cache_policy_is_not_taken_for_a_source_size() {
    use cp_async::{CacheHint, CpAsyncCa, DstSpace, PrefetchSize};
    let copy: CpAsyncCa = read("cp.async.ca.shared::cta.global.L2::cache_hint.L2::128B [d+8], [s], 4, policy;");
    assert_eq!(copy.dst_space, DstSpace::SharedCta);
    assert_eq!((copy.cache_hint, copy.prefetch_size), (Some(CacheHint::L2CacheHint), Some(PrefetchSize::L2_128B)));
    assert_eq!([copy.dst.to_string(), copy.src.to_string(), copy.cp_size.to_string()], ["[d+8]", "[s]", "4"]);
    assert_eq!(texts([&copy.src_size, &copy.cache_policy]), ["", "policy"]);

    let copy: CpAsyncCa = read("cp.async.ca.shared.global [d], [s], 8, n;");
    assert_eq!((copy.dst_space, copy.cache_hint, copy.prefetch_size), (DstSpace::Shared, None, None));
    assert_eq!(texts([&copy.src_size, &copy.cache_policy]), ["n", ""]);

    let copy: cp_async::CpAsyncCg = read("cp.async.cg.shared.global.L2::cache_hint [d], [s], 16, !skip, policy;");
    assert_eq!(texts([&copy.src_size, &copy.cache_policy]), ["!skip", "policy"]);
    assert!("cp.async.cg.shared.global [d], [s], 8;".parse::<Instruction>().is_err());
}

#[test]
fn the_state_spaces_of_a_bulk_copy_choose_its_form() {
    use cp_async_bulk::*;
    let copy: CpAsyncBulkToCta =
        read(&format!("cp.async.bulk.shared::cta.global.{COMPLETE}.ignore_oob [d], [s], n, left, right, [bar];"));
    assert!(copy.ignore_oob);
    assert_eq!([&copy.dst_mem, &copy.src_mem, &copy.mbar].map(ToString::to_string), ["[d]", "[s]", "[bar]"]);
    assert_eq!(copy.size.to_string(), "n");
    assert_eq!(texts([&copy.ignore_bytes_left, &copy.ignore_bytes_right, &copy.cache_policy]), ["left", "right", ""]);

    let copy: CpAsyncBulkCtaToClusterRelaxed = read_as(
        &format!("cp.async.bulk.b128.shared::cluster.cta.shared::cta.relaxed.{COMPLETE} [d], [s], 32, [bar];"),
        &format!("cp.async.bulk.relaxed.cta.shared::cluster.shared::cta.{COMPLETE}.b128 [d], [s], 32, [bar];"),
    );
    assert_eq!(copy.scope, CtaToClusterScope::Cta);
    let reversed = format!("cp.async.bulk.shared::cta.shared::cluster.{COMPLETE} [d], [s], 32, [bar];");
    assert!(reversed.parse::<Instruction>().is_err());
}

#[test]
fn the_modifiers_of_a_bulk_copy_tell_a_mask_from_a_cache_policy() {
    use cp_async_bulk::{CpAsyncBulkToCluster, CpAsyncBulkToGlobal, Multicast};
    for (modifiers, operands, multicast, expected) in [
        (".multicast::cluster", "x", Some(Multicast::MulticastCluster), ["x", ""]),
        (".L2::cache_hint", "x", None, ["", "x"]),
        (".multicast::cluster::32b.L2::cache_hint", "x, y", Some(Multicast::MulticastCluster32b), ["x", "y"]),
    ] {
        let copy: CpAsyncBulkToCluster = read(&format!(
            "cp.async.bulk.shared::cluster.global.{COMPLETE}{modifiers} [d], [s], n, [bar], {operands};"
        ));
        assert_eq!(copy.multicast, multicast);
        assert_eq!(texts([&copy.cta_mask, &copy.cache_policy]), expected);
    }
    for (modifier, masked, expected) in [(".cp_mask", true, ["", "x"]), (".L2::cache_hint", false, ["x", ""])] {
        let copy: CpAsyncBulkToGlobal =
            read(&format!("cp.async.bulk.global.shared::cta.bulk_group{modifier} [d], [s], n, x;"));
        assert_eq!(copy.cp_mask, masked);
        assert_eq!(texts([&copy.cache_policy, &copy.byte_mask]), expected);
    }
}

#[test]
fn a_bulk_copy_touches_three_places() {
    let copy: Instruction =
        format!("cp.async.bulk.shared::cta.global.{COMPLETE} [d], [s], 64, [bar];").parse().unwrap();
    let accesses = copy.memory_accesses().map(|access| (access.space, access.loads, access.stores, access.bytes));
    let (shared, global) = (Some(StateSpace::Shared), Some(StateSpace::Global));
    assert_eq!(
        Vec::from_iter(accesses),
        [(shared, false, true, Some(64)), (global, true, false, Some(64)), (shared, true, true, Some(8))]
    );
}

#[test]
fn a_tensor_copy_overrides_with_no_operand_or_up_to_four() {
    use cp_async_bulk_tensor::{CpAsyncBulkTensorToGlobal, Dim, OverrideAttribute::*};
    for (modifiers, operands, attribute, expected) in [
        ("", "", None, ["", "", "", ""]),
        (".override::global_address", "g, ", None, ["g", "", "", ""]),
        (".override::global_address.override::global_dim", "g, {n}, ", Some(OverrideGlobalDim), ["g", "{n}", "", ""]),
        (
            ".override::global_address.override::global_dim_stride",
            "g, {m, n}, {low}, high, ",
            Some(OverrideGlobalDimStride),
            ["g", "{m, n}", "{low}", "high"],
        ),
    ] {
        let (dim, coords) = if attribute == Some(OverrideGlobalDim) { (Dim::_1d, "{x}") } else { (Dim::_2d, "{x, y}") };
        let copy: CpAsyncBulkTensorToGlobal = read(&format!(
            "cp.async.bulk.tensor{dim}.global.shared::cta.bulk_group{modifiers} [map, {operands}{coords}], [s];"
        ));
        assert_eq!((copy.dim, copy.override_attribute), (dim, attribute));
        assert_eq!(copy.override_global_address, !modifiers.is_empty());
        assert_eq!(
            texts([&copy.g_addr_to_override, &copy.tensor_size, &copy.lower_stride, &copy.upper_stride]),
            expected
        );
        assert_eq!([&copy.tensor_map, &copy.src_mem].map(ToString::to_string), ["[map]", "[s]"]);
        assert_eq!(copy.tensor_coords.to_string(), coords);
    }
}

#[test]
fn the_last_operands_of_a_tensor_copy_follow_its_modifiers() {
    for (mode, modifiers, operands, expected) in [
        (".im2col", "", "{w}", ["{w}", "", ""]),
        (".tile", ".multicast::cluster", "mask", ["", "mask", ""]),
        ("", ".L2::cache_hint", "policy", ["", "", "policy"]),
        (".im2col", ".L2::cache_hint", "{w}, policy", ["{w}", "", "policy"]),
        (".im2col::w", ".multicast::cluster.L2::cache_hint", "{h, w}, mask, policy", ["{h, w}", "mask", "policy"]),
    ] {
        let mnemonic = format!("cp.async.bulk.tensor.3d.shared::cluster.global{mode}.{COMPLETE}{modifiers}");
        let copy: cp_async_bulk_tensor::CpAsyncBulkTensorToCluster =
            read(&format!("{mnemonic} [d], [map, {{x, y, z}}], [bar+8], {operands};"));
        assert_eq!(copy.load_mode.map(|mode| mode.to_string()).unwrap_or_default(), mode);
        assert_eq!([&copy.dst_mem, &copy.tensor_map, &copy.mbar].map(ToString::to_string), ["[d]", "[map]", "[bar+8]"]);
        assert_eq!(texts([&copy.im2col_info, &copy.cta_mask, &copy.cache_policy]), expected);
    }
}

#[test]
fn try_wait_takes_a_state_or_a_parity() {
    use mbarrier_test_wait::{MbarrierTryWait, MbarrierTryWaitParity, PhaseType, Scope, Sem, Space};
    let wait: MbarrierTryWait = read("mbarrier.try_wait.b64 done, [bar], token, 100;");
    assert_eq!((wait.sem, wait.scope, wait.space), (None, None, None));
    assert_eq!([&wait.wait_complete, &wait.state].map(Operand::to_string), ["done", "token"]);
    assert_eq!(wait.addr.to_string(), "[bar]");
    assert_eq!(texts([&wait.time_hint]), ["100"]);

    let wait: MbarrierTryWaitParity = read_as(
        "mbarrier.try_wait.parity.shared::cta.phase_type::conditional.acquire.cluster.b64 done, [bar], 1;",
        "mbarrier.try_wait.parity.phase_type::conditional.acquire.cluster.shared::cta.b64 done, [bar], 1;",
    );
    assert_eq!(wait.phase_type, Some(PhaseType::PhaseTypeConditional));
    assert_eq!((wait.sem, wait.scope, wait.space), (Some(Sem::Acquire), Some(Scope::Cluster), Some(Space::SharedCta)));
    assert_eq!((wait.phase_parity.to_string().as_str(), wait.time_hint), ("1", None));
}

#[test]
fn try_wait_writes_its_report() {
    let text = "mbarrier.try_wait.parity.phase_type::primary.b64 done|failed, why, [bar], parity, limit;";
    let wait: mbarrier_test_wait::MbarrierTryWaitParityReport = read(text);
    let operands = [&wait.wait_complete, &wait.report_predicate, &wait.phase_parity];
    assert_eq!(operands.map(Operand::to_string), ["done", "failed", "parity"]);
    assert_eq!(texts([&wait.report_value, &wait.time_hint]), ["why", "limit"]);
    let written = Vec::from_iter(wait.roles().map(|(role, _)| role.writes()));
    assert_eq!(written, [true, true, true, false, false, false]);
}
