//! The places of an instruction's parts, and the errors that point at them.

use ptx_instructions::{Instruction, Places, Span, check_source};

fn places(text: &str) -> Places {
    Places::of::<Instruction>(text, Span { start: 0, end: text.len() as u32 }).unwrap()
}

fn texts(text: &str, spans: impl IntoIterator<Item = Span>) -> Vec<&str> {
    spans.into_iter().map(|span| &text[span.range()]).collect()
}

#[test]
fn each_part_has_its_place() {
    let text = "@! p tex.2d /* a.b */ .v4.s32.s32 {a, _, c.x, WARP_SZ}|q, [t, {x, y}], o;";
    let places = places(text);
    assert_eq!(texts(text, [places.guard.unwrap(), places.opcode]), ["@! p", "tex"]);
    assert_eq!(texts(text, places.modifiers.clone()), [".2d", ".v4", ".s32", ".s32"]);
    let operands = (0..5).map(|index| places.operand(index).unwrap().span);
    assert_eq!(texts(text, operands), ["{a, _, c.x, WARP_SZ}", "q", "[t", "{x, y}", "o"]);
    assert_eq!(texts(text, places.operands[0].elements.clone()), ["a", "_", "c.x", "WARP_SZ"]);
    assert_eq!(texts(text, places.names()), ["p", "a", "c", "q", "t", "x", "y", "o"]);
}

#[test]
fn the_parser_tells_where_the_mnemonic_ends() {
    for (text, opcode, mnemonic, first) in [
        ("ld.const[2].u32 r, [a];", "ld", "ld.const[2].u32", "r"),
        ("cp.async.wait_group 1|2;", "cp.async.wait_group", "cp.async.wait_group", "1|2"),
        ("nanosleep.u32 .5;", "nanosleep", "nanosleep.u32", ".5"),
        ("call (a, b), f;", "call", "call", "(a, b)"),
    ] {
        let places = places(text);
        assert_eq!(texts(text, [places.opcode, places.mnemonic(), places.operands[0].span]), [opcode, mnemonic, first]);
    }
}

#[test]
fn prescribed_and_unfinished_operands_have_no_index() {
    let indices = |text| Vec::from_iter(places(text).operands.iter().map(|operand| operand.index));
    assert_eq!(indices("mbarrier.arrive.shared::cluster.b64 _, [a];"), [None, Some(0)]);
    assert_eq!(indices("add.u32 a, b, "), [None, None]);
    assert_eq!(indices("frob.x a"), [None]);
    assert_eq!(Places::of::<Instruction>(".reg .b32 a;", Span { start: 0, end: 12 }), None);
    assert_eq!(Places::of::<Instruction>("ret;", Span { start: 2, end: 9 }), None);
}

#[test]
fn an_error_points_at_the_operand_at_fault() {
    // The fault stands between the bars.
    for marked in [
        "bfe.u32 r, 300, 1, ¦300¦;",
        "bfe.u32 r, 0x12c, 1, ¦299 + 1¦;",
        "add.u32 r, r, ¦1.50¦;",
        "mul.wide.u32 d, r, ¦d¦;",
        "@p add.u32 r, r, ¦p¦;",
        "add.u32 r, r, ¦add¦;",
        "ld.global.u32 r, [¦p¦+4];",
        "st.global.v2.u32 [d], ¦{r, d}¦;",
    ] {
        let [before, fault, after] = marked.split('¦').collect::<Vec<_>>()[..] else { panic!() };
        let before = format!(".version 8.0 .target sm_80 .entry k {{ .reg .u32 r; .reg .u64 d; .reg .pred p; {before}");
        let errors = check_source(format!("{before}{fault}{after} }}"));
        let spans = Vec::from_iter(errors.iter().map(|error| error.span.range()));
        assert_eq!(
            (spans.len(), spans[0].clone()),
            (1, before.len()..before.len() + fault.len()),
            "{marked}: {errors:?}"
        );
    }
}
