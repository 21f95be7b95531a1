//! Inserted values.

use ptx_instructions::prelude::*;
use ptx_instructions::{add_float, parse_statements_with, ret};
use ptx_quote::{ptx, try_ptx};

use super::block;

#[test]
fn operands_of_every_kind_are_inserted() {
    let [x, y, p, label] = ["x", "y", "p", "label"].map(Name::new);
    let (pair, address, not_p, special) =
        (vec![x.clone(), y.clone()], Address::new(&x, 8), !&p, Operand::select("%tid", "x"));
    let quoted = ptx! {
    #label:
        @#p bra #label;
        @#not_p add.s32 #x, #(&y), #(-3);
        @!#not_p add.f32 #x, #y, #(1.5_f32);
        mov.u64 #x, #(u64::MAX); mov.u32 #x, #special; mov.u32 #x, #y.x; mov.u32 #x, #y+4;
        ld.v2.u32 {#pair}, [#address];
        ld.v2.u32 #(pair[..]), [#address+#(4_usize)];
        ld.v2.u32 {#x, #y}, #address;
        ld.u32 #x, [table+#(0)]; ld.u32 #x, [#y+4*#(2)]; ld.u32 #x, table[#y];
        mov.b64 #x, #pair;
        vote.sync.all.pred #p, #not_p, #(0xffff_ffff_u32); setp.eq.and.u32 #p|#x, #x, #y, !#p;
        cp.async.cg.shared.global [#x], [#y], #(16); cp.async.ca.shared.global [#x], [#y], #(4);
        sub.s32 #x, #y, -#(2);
        call (#x), #label, (#pair); call #label, (#(&pair[..0]));
    };
    let parsed = block(
        "label:
        @p bra label;
        @!p add.s32 x, y, -3;
        @p add.f32 x, y, 0f3FC00000;
        mov.u64 x, 0xFFFFFFFFFFFFFFFF; mov.u32 x, %tid.x; mov.u32 x, y.x; mov.u32 x, y+4;
        ld.v2.u32 {x, y}, [x+8];
        ld.v2.u32 {x, y}, [x+12];
        ld.v2.u32 {x, y}, [x+8];
        ld.u32 x, [table+0]; ld.u32 x, [y+8]; ld.u32 x, table[y];
        mov.b64 x, {x, y};
        vote.sync.all.pred p, !p, 0xffffffff; setp.eq.and.u32 p|x, x, y, !p;
        cp.async.cg.shared.global [x], [y], 16; cp.async.ca.shared.global [x], [y], 4;
        sub.s32 x, y, -2;
        call (x), label, (x, y); call label, ();",
    );
    assert_eq!(quoted, parsed);
}

#[test]
fn an_expression_stays_one_node() {
    let sum: Operand = "WARP_SZ + 1".parse().unwrap();
    let Operand::Expr(sum) = sum else { panic!() };
    assert_eq!(ptx! { mov.u32 x, #(*sum) * 2; }, block("mov.u32 x, (WARP_SZ + 1) * 2;"));
}

#[test]
fn an_f32_keeps_its_value_among_doubles() {
    let (half, ty) = (0.5_f32, ScalarType::F64);
    let quoted = ptx! { mov.f64 a, #half; st.v2.#ty [b], {#([half, half])}; .global .f64 c = #half; };
    assert_eq!(quoted, block("mov.f64 a, 0.5; st.v2.f64 [b], {0.5, 0.5}; .global .f64 c = 0.5;"));
}

#[test]
fn modifiers_choose_the_form() {
    for (space, text) in [(None, "st.u32 [a], b;"), (Some(StateSpace::Local), "st.local.u32 [a], b;")] {
        assert_eq!(ptx! { st.#space.u32 [a], b; }, block(text));
    }
    for (ty, rounding) in [(ScalarType::S32, None), (ScalarType::F32, Some(add_float::Rnd::Rz))] {
        let text = format!("add{}{ty} a, b, c;", rounding.map_or("", |rounding| rounding.as_str()));
        assert_eq!(ptx! { add.#rounding.#ty a, b, c; }, block(&text));
    }
    let (space, ty) = (StateSpace::Shared, ScalarType::F16);
    assert_eq!(
        ptx! { ld.#space.v2.u32 {a, b}, [c]; cvt.rn.#ty.f32 a, b; },
        block("ld.shared.v2.u32 {a, b}, [c]; cvt.rn.f16.f32 a, b;")
    );
}

#[test]
fn a_choice_of_modifiers_that_is_remembered_gives_what_parsing_does() {
    use ScalarType::*;
    for (round, ty) in [U32, F32, F16, B64, S16, F64].iter().cycle().take(18).enumerate() {
        let x = Name::new(&format!("x{round}"));
        let quoted = [
            try_ptx! { @#x ld.#ty #x, [#x+#round]; },
            try_ptx! { min.#ty a, #x, #round; },
            try_ptx! { set.lt.#ty.f32 #x, b, c; },
        ];
        let texts = [
            format!("@{x} ld{ty} {x}, [{x}+{round}];"),
            format!("min{ty} a, {x}, {round};"),
            format!("set.lt{ty}.f32 {x}, b, c;"),
        ];
        for (quoted, text) in quoted.into_iter().zip(texts) {
            let module = format!(".version 8.0 .target sm_80 .entry k {{ {text} }}");
            let is_valid =
                ptx_instructions::check_source(module).iter().all(|error| error.message.ends_with("is not declared"));
            assert_eq!(quoted.ok(), is_valid.then(|| block(&text)), "{text}");
        }
    }
}

#[test]
fn directives_take_values_too() {
    let (name, ty, n, values) = (Name::new("k"), ScalarType::F32, 2_usize, [1.0_f32, 2.0]);
    let quoted = ptx! {
        .version #(Version::new(8, 0)) .target #(Target::sm(80))
        .#(StateSpace::Const) .align #(4 * n) .#ty table[#n] = {#values};
        .entry #name(.param .#ty x) .maxntid #(32), #n { .reg .#ty %f<#n>; ld.param.#ty %f1, [x]; }
    };
    let text = ".version 8.0 .target sm_80 .const .align 8 .f32 table[2] = {0f3F800000, 0f40000000};
        .entry k(.param .f32 x) .maxntid 32, 2 { .reg .f32 %f<2>; ld.param.f32 %f1, [x]; }";
    assert_eq!(quoted, parse(text).unwrap());
}

#[test]
fn statements_and_items_are_spliced() {
    let (first, nothing, p) = (ptx! { a: trap; }, None::<Block<Instruction>>, Name::new("p"));
    let quoted = ptx! {
        #first #nothing;
        { #((1..3).map(|i| ptx! { bar.sync #i; })) }
        @#p #(ret::Ret::new());
    };
    assert_eq!(quoted, block("a: trap; { bar.sync 1; bar.sync 2; } @p ret;"));

    let functions = ["f", "g"].map(|name| ptx! { .func #(Name::new(name))() { #first } });
    let module = ptx! { .version 8.0 .target sm_80 #functions .entry k { call g; } };
    let text = ".version 8.0 .target sm_80 .func f() { a: trap; } .func g() { a: trap; } .entry k { call g; }";
    assert_eq!(module, parse(text).unwrap());
}

ptx_instruction! { frob.b32 d, a; }
instruction_set! { enum Extended { frob, Instruction } }

#[test]
fn an_instruction_of_the_users_set_is_inserted() {
    let x = Name::new("x");
    let (own, built_in) = (frob::FrobB32::new(&x, 1), ptx! { ret; });
    let quoted: Block<Extended> = ptx! { .reg .b32 x; mov.b32 #x, 0; #own; #(built_in.into_set::<Extended>()) };
    assert_eq!(quoted, parse_statements_with(".reg .b32 x; mov.b32 x, 0; frob.b32 x, 1; ret;").unwrap());
}

#[test]
fn what_only_run_time_shows_is_an_error_that_names_the_statement() {
    let (x, ty, smuggled) = (Name::new("x"), ScalarType::U32, ScalarType::Other(".u32 a, b; mov.u32"));
    let errors = [
        (try_ptx! { sqrt.rn.#ty #x, #x; }, "in `sqrt.rn.u32 x, x;`: `sqrt` has no modifier `.u32`"),
        (try_ptx! { cvt.rn.#ty.u32 #x, #x; }, "in `cvt.rn.u32.u32 x, x;`: "),
        (try_ptx! { ld.v4.u32 {#([&x, &x])}, [#x]; }, "in `ld.v4.u32 {x, x}, [x];`: operand `d`"),
        (try_ptx! { bar.sync #(16); }, "in `bar.sync 16;`: operand `a` of `bar.sync` must be from 0 to 15"),
        (try_ptx! { cp.async.cg.shared.global [a], [b], #(8); }, "in `cp.async.cg.shared.global [a], [b], 8;`: "),
        (try_ptx! { add.f32 #x, #x, #(1); }, "in `add.f32 x, x, 1;`: operand `b`"),
        (try_ptx! { mov.u32 #(1), #x; }, "in `mov.u32 1, x;`: operand `d`"),
        (try_ptx! { mov.#smuggled #x, 1; }, "in `mov`: `.u32 a, b; mov.u32` is not a modifier"),
        (try_ptx! { .reg .b32 #(5); }, "in `.reg .b32 5;`: expected"),
        (try_ptx! { @#x #(ptx! { trap; trap; }) }, "what is inserted after `@x` must be one instruction"),
    ];
    for (result, start) in errors {
        let message = result.unwrap_err().message;
        assert!(message.starts_with(start), "{message}");
    }
    // A constant that passed does not vouch for the next one.
    assert_eq!([0, 15, 16].map(|barrier| try_ptx! { bar.sync #barrier; }.is_ok()), [true, true, false]);
}

#[test]
#[should_panic = "in `popc.f32 a, b;`"]
fn ptx_panics_where_try_ptx_fails() {
    ptx! { popc.#(ScalarType::F32) a, b; };
}
