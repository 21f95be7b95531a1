//! What each word of the annotations makes the checker say, on instructions invented for the purpose.

use ptx_instructions::form::{Flow, Role};
use ptx_instructions::tree::StateSpace;
use ptx_instructions::{InstructionSet, check_source_with, instruction_set, ptx_instruction};

ptx_instruction! {
    #![needs(ptx 7.0 & sm_70; .fast => ptx 8.0 & (sm_90a | sm_100f); .sem <=> .scope; .fast => !.f32; .old => !sm_80)]
    #![operands(d: wide if .wide; count: .u32 in 0..=31; key: .b64 with(.keyed))]

    calc{.fast}{.old}{.wide}{.keyed}{.sem}{.scope}.type d, a{, count}{, key};
    .type = { .u32, .b32, .f32, .bf16 };
    .sem = { .relaxed };
    .scope = { .cta, .gpu };
}

ptx_instruction! {
    #![name(get)]
    #![operands(d, b: relaxed; a: indexed; old: update; place: load store; hint: !store bare; to, from: bytes(size))]
    #![operands(size: .u32)]

    get{.ss}{.vec}.type d, [a];
    put{.ss}.type [a], b;
    swap.type old, [place];
    warm [hint];
    copy.shared.global [to], [from], size;
    .ss = { .global, .shared, .local, .param };
    .vec = { .v2, .v4 };
    .type = { .u16, .u32, .f32 };
}

ptx_instruction! {
    #![name(take)]
    #![ignored(.row, .f32)]
    #![operands(d, a: packed; a: special variable; d: sink if ptx 9.1; part: strict; part: [m * n / 32]; byte: .u32; to: label)]

    take.type d, a;
    tile.m8n8.f32 part;
    pick.u32 d, byte{.sel};
    #[flow(jump)]
    go to;
    .type = { .u32, .b64, .f32 };
    .sel = { .b0, .b1 };
}

ptx_instruction! { bare.u32 d, [a]; }
ptx_instruction! { #![implied(.all)] meet.all; }

instruction_set! { enum Invented { calc, get, take, bare, meet_all } }

fn errors_under(header: &str, body: &str) -> Vec<String> {
    let registers = ".reg .b16 h; .reg .u32 r; .reg .f32 f; .reg .b64 w; .reg .v2 .u32 v;";
    let source = format!("{header} .global .u32 g[4]; .entry k(.param .u32 n) {{ {registers} L: {body}; }}");
    check_source_with::<Invented>(source).into_iter().map(|error| error.message).collect()
}

fn errors(body: &str) -> Vec<String> {
    errors_under(".version 9.0 .target sm_100a", body)
}

#[test]
fn valid_instructions_draw_no_error() {
    let body = "calc.u32 r, v.x; calc.b32 f, 0f3F800000, 31; calc.f32 f, 1.5; calc.bf16 h, h; calc.wide.u32 w, r+4;
        calc.fast.relaxed.gpu.keyed.u32 r, 1, w; get.u16 w, [g+4]; get.global.v2.u32 {r, _}, g[r]; get.v2.u32 v, [w];
        get.local.u32 r, [8]; get.param.u32 r, [n]; put.u16 [r], -1; take.u32 r, %tid.x; take.u32 r, g+4;
        take.b64 w, {r, r}; take.b64 {h, h, h, h}, w; tile.m8n8.f32 {f, f}; pick.u32 r, r.b1; go L; bare.u32 f, [h]";
    assert_eq!(errors(body), [""; 0]);
}

#[test]
fn what_ptxas_overlooks_draws_no_error() {
    assert_eq!(errors("calc.u32 r|_, r, 3; get.u32 r|_, [w+4]"), [""; 0]);
    assert_eq!(parsed("get.u32 r|_, [w+4];").to_string(), "get.u32 r, [w+4];");
    assert_eq!(errors("calc.u32 r|_, r, 32").len(), 1);
    assert_eq!(errors("calc.u32 r, r|_").len(), 1);
}

#[test]
fn each_fault_gets_one_error_that_names_it() {
    for (body, expected) in [
        ("calc.relaxed.u32 r, r", "`calc` with `.relaxed` needs a `.scope` modifier (`.cta` or `.gpu`)"),
        ("calc.fast.f32 f, f", "`calc` with `.fast` is not allowed with `.f32`"),
        ("calc.old.u32 r, r", "`calc` with `.old` is not allowed with `.target sm_100a`"),
        ("calc.keyed.u32 r, r", "`calc` with `.keyed` needs the operand `key`"),
        ("calc.u32 r, r, 1, w", "the operand `key` of `calc` needs `.keyed`"),
        ("calc.u32 r, f", "must be a `.u32` register or an integer constant, but `f` is a `.f32` register"),
        ("calc.f32 f, 1", "must be a `.f32` register or a float constant, but `1` is an integer constant"),
        ("calc.wide.u32 r, r", "operand `d` of `calc.wide.u32` must be a `.u64` register, but"),
        ("calc.u32 1, r", "`1` is a constant"),
        ("calc.u32 _, r", "`_` is a sink"),
        ("calc.u32 r, r, 32", "must be from 0 to 31, not 32"),
        ("calc.u32 r, 1/0", "divides by zero"),
        ("calc.u32 r, %tid.x", "must first be copied to a register"),
        ("calc.u32 r, r.x", "`.x` needs a vector register"),
        ("calc.u32 r, g", "`g` is a `.global .u32` array"),
        ("take.u32 %laneid, r", "a special register cannot be written"),
        ("take.b64 w, {h, h}", "is a vector of 2 `.b16` registers"),
        ("take.b64 w, {r, h}", "must not mix sizes"),
        ("take.b64 w, {r, f}", "must not mix integers, floats"),
        ("tile.m8n8.f32 {f}", "must be a vector of 2 `.f32` registers, but `{f}` is a vector of 1"),
        ("pick.u32 r, r.b2", "must be `.b0` or `.b1`"),
        ("get.u32 h, [w]", "`h` is a `.b16` register"),
        ("get.v2.u32 {_, _}, [w]", "not all elements"),
        ("get.shared.u32 r, [g]", "must be in `.shared`, but `g` is a `.global .u32` array"),
        ("get.u32 r, [f]", "must be an address in an integer register"),
        ("get.u32 r, [8]", "only a `.local` address"),
        ("get.u32 r, r[1]", "only an array has an index"),
        ("swap.u32 r, g[1]", "must be an address in brackets"),
        ("put.param.u32 [n], r", "`n` is an input parameter"),
        ("take.u32 _, r", "needs `.version 9.1` or later"),
        ("tile.m8n8.f32 {r, r}", "is a vector of 2 `.u32` registers"),
        ("go r", "must be a label"),
        ("bare.u32 r, [missing]", "`missing`"),
    ] {
        assert!(matches!(&errors(body)[..], [error] if error.contains(expected)), "{body}: {:?}", errors(body));
    }
}

#[test]
fn only_the_highest_version_and_target_are_asked_for() {
    let header = ".version 6.0 .target sm_60";
    assert_eq!(
        errors_under(header, "calc.u32 r, r"),
        ["`calc` needs `.version 7.0` or later and `.target sm_70` or later"]
    );
    let errors = errors_under(header, "calc.fast.u32 r, r");
    assert!(
        matches!(&errors[..], [error] if error.contains("8.0") && error.contains("`.target sm_90a` or")),
        "{errors:?}"
    );
}

fn parsed(text: &str) -> Invented {
    text.parse().unwrap()
}

#[test]
fn a_bare_address_gets_its_brackets() {
    let block = ptx_instructions::parse_statements_with::<Invented>("warm [w+8]; warm w; warm w+4;").unwrap();
    assert_eq!(
        Vec::from_iter(block.statements.iter().map(ToString::to_string)),
        ["warm [w+8];", "warm [w];", "warm [w+4];"]
    );
}

#[test]
fn modifiers_that_ptxas_passes_over_are_dropped() {
    for (text, printed) in
        [("take.row.u32 r, r;", "take.u32 r, r;"), ("take.f32.f32 f, f;", "take.f32 f, f;"), ("meet;", "meet.all;")]
    {
        assert_eq!(parsed(text).to_string(), printed);
    }
    for text in ["calc.row.u32 r, r;", "calc.u32.normal r, r;", "put.u32.pred [w], r;"] {
        assert!(text.parse::<Invented>().is_err(), "{text}");
    }
}

#[test]
fn roles_and_flow_come_from_the_rules() {
    let roles = |text| Vec::from_iter(parsed(text).roles().map(|(role, _)| role));
    assert_eq!(roles("calc.u32 r, r, 1;"), [Role::Write, Role::Read, Role::Read]);
    assert_eq!(roles("put.u32 [w], r;"), [Role::Read, Role::Read]);
    assert_eq!(roles("swap.u32 r, [w];"), [Role::Update, Role::Read]);
    assert_eq!(roles("go L;"), [Role::Read]);
    assert_eq!([parsed("go L;").flow(), parsed("warm [w];").flow()], [Flow::Jump, Flow::Next]);
}

#[test]
fn memory_accesses_have_a_space_a_direction_and_a_size() {
    let accesses =
        |text| Vec::from_iter(parsed(text).memory_accesses().map(|it| (it.space, it.loads, it.stores, it.bytes)));
    let (global, shared) = (Some(StateSpace::Global), Some(StateSpace::Shared));
    assert_eq!(accesses("get.global.v4.f32 v, [w];"), [(global, true, false, Some(16))]);
    assert_eq!(accesses("put.u16 [w], r;"), [(None, false, true, Some(2))]);
    assert_eq!(accesses("swap.u32 r, [w];"), [(None, true, true, Some(4))]);
    assert_eq!(
        accesses("copy.shared.global [r], [w], 8;"),
        [(shared, false, true, Some(8)), (global, true, false, Some(8))]
    );
    assert_eq!(accesses("copy.shared.global [r], [w], r;")[0].3, None);
    assert_eq!(accesses("bare.u32 r, [w];"), [(None, true, false, Some(4))]);
    assert_eq!([accesses("warm [w];"), accesses("calc.u32 r, r;")], [[]; 2]);
}
