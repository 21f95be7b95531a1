//! Each warning on code that is wrong, and on look-alikes that are right.

use ptx_instructions::{Instruction, check_source, parse};
use ptx_lint::Linter;

fn source(body: &str) -> String {
    format!(
        ".version 8.7 .target sm_90a .address_size 64
        .global .align 16 .b8 g[64]; .const .u32 c[4]; .extern .shared .align 16 .b8 dynamic[];
        .entry k(.param .u64 out, .param .align 16 .b8 triple[12]) {{
        .reg .pred p, q; .reg .b16 h<4>; .reg .b32 r<8>; .reg .b64 a<8>; .reg .f32 f<8>;
        .shared .align 16 .b8 s[64]; .local .align 4 .b8 l[16];
        ld.param.u64 a0, [out]; mov.u32 r0, %tid.x; setp.eq.u32 p, r0, 0;
        {body}
        }}"
    )
}

/// Each of `wrong` draws just this warning, and each of `right` none.
fn assert_warns(code: &str, wrong: &[&str], right: &[&str]) {
    for (body, expected) in wrong.iter().map(|body| (body, vec![code])).chain(right.iter().map(|body| (body, vec![]))) {
        assert_eq!(check_source(source(body)), [], "{body}");
        let found = Vec::from_iter(Linter::new().check(source(body)).into_iter().map(|warning| warning.code));
        assert_eq!(found, expected, "{body}");
    }
}

#[test]
fn an_address_keeps_its_state_space_through_moves_and_arithmetic() {
    let wrong = [
        "mov.u64 a1, s; mad.wide.u32 a2, r0, 4, a1; st.u32 [a2], 1;",
        "mov.u32 r1, s; add.u32 r1, r1, r0; cvt.u64.u32 a1, r1; ld.global.u32 r2, [a1];",
        "cvta.to.global.u64 a1, a0; st.shared.u32 [a1], 1;",
        "cvta.local.u64 a1, l; st.local.u32 [a1], 1;",
        "mov.u64 a1, c; cvta.shared.u64 a2, a1;",
        "mov.u64 a1, l; again: st.u8 [a1], 1; add.u64 a1, a1, 1; @p bra again;",
        "mov.u64 a1, s; mov.u64 a2, dynamic; selp.b64 a3, a1, a2, p; atom.add.u32 r1, [a3], 1;",
    ];
    let right = [
        "st.u32 [s], 1; mov.u64 a1, g; st.u32 [a1], 1; cvta.global.u64 a2, g; st.global.u32 [a2], 1;",
        "mov.u64 a1, s; cvta.shared.u64 a1, a1; next: st.u32 [a1], 1;",
        "mov.u64 a1, s; @p mov.u64 a1, a0; @p st.u32 [a1], 1;",
        "mov.u64 a1, s; bra first; again: st.u32 [a1], 1; ret; first: mov.u64 a1, a0; bra again;",
        "mov.u64 a1, s; mov.u64 a2, s+8; sub.u64 a3, a2, a1; add.u64 a4, a0, a3; st.u32 [a4], 1;",
        "mov.u64 a1, s; and.b64 a2, a1, 15; add.u64 a3, a0, a2; st.global.u8 [a3], 1;",
        "cvta.shared.u64 a1, s; cvt.u32.u64 r1, a1; st.shared.u32 [r1], 1;",
        "cvta.shared.u64 a1, s; isspacep.global q, a1; cvta.to.global.u64 a2, a1; @q st.global.u32 [a2], 1;",
    ];
    assert_warns("wrong-state-space", &wrong, &right);
    let twice = ["cvta.shared.u64 a1, s; add.u64 a1, a1, 4; cvta.shared.u64 a2, a1;"];
    assert_warns("converted-twice", &twice, &["cvta.to.global.u64 a1, a0; cvta.to.global.u64 a2, a1;"]);
}

#[test]
fn a_constant_address_must_be_inside_its_variable_and_aligned() {
    let outside = [
        "st.shared.u32 [s+64], 1;",
        "ld.const.u32 r1, c[4];",
        "mov.u32 r1, s; sub.u32 r2, r1, 4; ld.shared.u32 r3, [r2];",
        "cvta.local.u64 a1, l; add.u64 a2, a1, 8; st.u32 [a2+8], 1;",
        "ld.param.u32 r1, [triple+12];",
    ];
    let inside = [
        "st.shared.u32 [s+60], 1; ld.const.u32 r1, c[3]; st.shared.u32 [dynamic+4096], 1;",
        "mov.u32 r1, s+64; again: sub.u32 r1, r1, 4; st.shared.u32 [r1], 1; @p bra again;",
        "ld.param.v4.u32 {r1, r2, r3, _}, [triple];",
    ];
    assert_warns("out-of-bounds", &outside, &inside);
    let misaligned = ["ld.global.u64 a1, [g+4];", "mov.u32 r1, s; mad.lo.u32 r2, r0, 16, r1; st.shared.u64 [r2+4], 1;"];
    let aligned = ["ld.local.u64 a1, [l+4];", "mov.u32 r1, s; mad.lo.u32 r2, r0, 4, r1; st.shared.u64 [r2+4], 1;"];
    assert_warns("misaligned-address", &misaligned, &aligned);
}

#[test]
fn a_register_with_no_value_matters_where_it_reaches_memory_an_address_or_a_branch() {
    let wrong = [
        "st.global.u32 [a0], r1;",
        "ld.global.u32 r1, [a1];",
        "mov.b32 r2, r1; setp.eq.u32 q, r2, 0; @q bra end; end:",
        "@q st.global.u32 [a0], 1;",
        "add.u32 r2, r1, 1; mov.u32 r1, 0; st.u32 [a0], r2;",
        "again: add.f32 f1, f0, 1.0; mov.f32 f0, f1; @p bra again; st.f32 [a0], f1;",
        "mov.f32 f2, 0.0; @p bra end; add.f32 f2, f0, 1.0; end: st.f32 [a0], f2;",
    ];
    let right = [
        "add.u32 r2, r1, 1;",
        "@p mov.u32 r1, 1; @p st.global.u32 [a0], r1;",
        "bra first; second: st.global.u32 [a0], r1; ret; first: mov.u32 r1, 1; bra second;",
        "again: @p st.global.u32 [a0], r1; mov.u32 r1, r0; @p bra again;",
        "mov.b16 h0, 1; mov.b32 r1, {h0, h1}; st.global.u32 [a0], r1;",
        "st.global.v2.u32 [a0], {r0, r1}; st.local.u32 [l], r1; st.global.u8 [a0], h0;",
        "selp.b32 r2, r0, r1, p; xor.b32 r3, r3, r3; sub.u32 r4, r4, r4; st.global.v4.u32 [a0], {r2, r3, r4, r4};",
        "mov.u32 r2, r1; @p mov.u32 r2, 1; @p st.global.u32 [a0], r2;",
    ];
    assert_warns("uninitialized-register", &wrong, &right);
}

#[test]
fn an_accumulator_is_in_flight_until_its_group_is_awaited() {
    let expand = |short: &&str| {
        let multiply = |d| format!("wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {{{d}}}, a0, a0, 0, 1, 1, 0, 0;");
        let text = short.replace("A;", &multiply("f0, f1, f2, f3")).replace("B;", &multiply("f4, f5, f6, f7"));
        let text = text.replace("COMMIT", "wgmma.commit_group.sync.aligned").replace("USE", "st.f32 [a0], f0");
        text.replace("WAIT", "wgmma.wait_group.sync.aligned")
    };
    let wrong = [
        "A; WAIT 0; USE;",
        "A; COMMIT; WAIT 1; USE;",
        "again: A; COMMIT; WAIT 1; @p bra again; USE;",
        "A; COMMIT; @p bra end; WAIT 0; end: USE;",
        "B; COMMIT; mov.f32 f0, f4; USE;",
    ];
    let right = ["A; A; COMMIT; B; COMMIT; WAIT 1; USE;", "again: A; COMMIT; WAIT 1; @p bra again; WAIT 0; USE;"];
    let [wrong, right] = [&wrong[..], &right].map(|list| Vec::from_iter(list.iter().map(expand)));
    let [wrong, right] = [&wrong, &right].map(|list| Vec::from_iter(list.iter().map(String::as_str)));
    assert_warns("wgmma-in-flight", &wrong, &right);
}

#[test]
fn a_tree_and_several_threads_give_the_same_warnings() {
    let functions = (0..600).map(|i| format!(".func f{i}() {{ .local .u32 x; st.local.u32 [x+{}], 1; }}", i % 2 * 4));
    let text = source("") + &functions.collect::<String>();
    let found = Linter::new().check(&text);
    assert_eq!((found.len(), &found), (300, &Linter::new().check_parallel_with::<Instruction>(&text)));
    let of_tree = Linter::new().check_module(&parse(&text).unwrap());
    assert!(of_tree.iter().map(|warning| warning.span).eq(found.iter().map(|warning| warning.span)));
}
