//! Quotes with nothing inserted.

use ptx_instructions::prelude::*;
use ptx_quote::ptx;

use super::block;

#[test]
fn statements_equal_their_parsed_text() {
    let quoted = ptx! {
        .reg .b32 %r<4>, x$1; .reg .pred %p1; .reg.f32 %f1;
        /// Rust takes this comment for documentation.
    $L__BB0_1:
        @!%p1 bra $L__BB0_1;
        @%p1 bra.uni $L__BB0_1;
        mov.u32 %r1, %tid.x; mov.f32 %f1, 0f3F800000; mov.f32 %f1, .5; mov.f32 %f1, 1.; mov.f64 d, -1e3;
        add.s32 x$1, %r1, 7 % 2 + (WARP_SZ << 1 >= 3 ? 0x10U : ~0b1);
        ld.global.L1::no_allocate.L2::128B.v2.f32 {a, _}, [table+-4];
        ld.u32 %r1, table[%r2+1];
        tex.2d.v4.f32.f32 {a, b, c, d}|%p1, [t, {u, v}];
        tcgen05.ld.sync.aligned.32x32b.x1.b32 {a}, [t];
        tcgen05.cp.cta_group::1.128x256b [t], description;
        tcgen05.wait::ld.sync.aligned;
        wgmma.fence.sync.aligned;
        vmad.s32.s32.s32 %r1, -%r2.b0, %r3, %r0;
        .loc 1 2 3
    loop$2: { .param .b32 r; call.uni (r), _ZN1a$LT$b$GT$E, (); call $f; }
        .pragma "nounroll";
    };
    let parsed = block(
        r#".reg .b32 %r<4>, x$1; .reg .pred %p1; .reg.f32 %f1;
    $L__BB0_1:
        @!%p1 bra $L__BB0_1;
        @%p1 bra.uni $L__BB0_1;
        mov.u32 %r1, %tid.x; mov.f32 %f1, 0f3F800000; mov.f32 %f1, .5; mov.f32 %f1, 1.; mov.f64 d, -1e3;
        add.s32 x$1, %r1, 7 % 2 + (WARP_SZ << 1 >= 3 ? 0x10U : ~0b1);
        ld.global.L1::no_allocate.L2::128B.v2.f32 {a, _}, [table+-4];
        ld.u32 %r1, table[%r2+1];
        tex.2d.v4.f32.f32 {a, b, c, d}|%p1, [t, {u, v}];
        tcgen05.ld.sync.aligned.32x32b.x1.b32 {a}, [t];
        tcgen05.cp.cta_group::1.128x256b [t], description;
        tcgen05.wait::ld.sync.aligned;
        wgmma.fence.sync.aligned;
        vmad.s32.s32.s32 %r1, -%r2.b0, %r3, %r0;
        .loc 1 2 3
    loop$2: { .param .b32 r; call.uni (r), _ZN1a$LT$b$GT$E, (); call $f; }
        .pragma "nounroll";"#,
    );
    assert_eq!(quoted, parsed);
    assert_eq!(ptx! {}, block(""));
}

#[test]
fn the_text_decides_the_kind_of_tree() {
    let function: Function<Instruction> = ptx! { .visible .entry k(.param .u64 .ptr .align 8 p) .maxntid 32 { ret; } };
    assert_eq!(function, ".visible .entry k(.param .u64 .ptr .align 8 p) .maxntid 32 { ret; }".parse().unwrap());

    let items: Vec<Item<Instruction>> = ptx! { .visible .const .u8 t[2] = {1, 2}; .extern .func f(); };
    let module: Module = ptx! {
        .version 8.0
        .target sm_80
        .address_size 64
        .visible .const .u8 t[2] = {1, 2};
        .extern .func f();
    };
    assert_eq!(*Module::new(Version::new(8, 0), Target::sm(80)).extend(items), module);

    let old: Block<Instruction> = ptx! { .version 1.3 .target sm_10 div.f32 a, b, c; };
    assert_eq!(old, block("div.f32 a, b, c;"));
}

#[test]
fn tokens_may_come_from_another_macro() {
    macro_rules! binary {
        ($opcode:ident, $ty:ident, $constant:literal, $value:expr) => {
            ptx! { $opcode.$ty %r1, $constant, #$value; }
        };
    }
    assert_eq!(binary!(sub, s32, -1, 2 + 3), block("sub.s32 %r1, -1, 5;"));
}
