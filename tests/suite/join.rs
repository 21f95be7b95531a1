//! A pasted block joins the instructions that are there.

use ptx_instructions::check_source_with;
use ptx_instructions::form::{Flow, Role};
use ptx_instructions::prelude::*;

ptx_instruction! {
    bra{.uni}{.likely}  where;
}

// Its own names for the sets and the operands.
ptx_instruction! {
    mul.half.kind  x, y, z;
    .half = { .hi, .lo, .wide };
    .kind = { .u8, .u16, .u64 };
}

ptx_instruction! {
    add.eager.u32 [place], b;
}

ptx_instruction! {
    shfl.sync.mode.b32  d[|p], a, b, c, membermask;
    .mode = { .up, .down, .bfly, .idx, .rot };

    #![needs(.down => sm_20)]
}

ptx_instruction! {
    mad.mode.type  d, a, b, c;
    .mode = { .hi, .lo, .wide };
    .type = { .u32, .u64 };

    #![needs(.wide => !.type(.u64) | ptx 9.5)]
}

ptx_instruction! {
    fma.rnd.f64 d, a, b, c;
    .rnd = { .rq };
}

ptx_instruction! {
    tcgen05.mma.cta_group::1.kind::f2 [d-tmem], a-desc, b-desc, idesc, enable-input-d;

    #![name(new_kind)]
}

instruction_set! { enum Extended { fma, new_kind, bra, mul, add_eager, shfl_sync, mad, Instruction } }

ptx_instruction! {
    #![name(bra_cold)]
    bra.cold tgt;
}

instruction_set! { enum Twice { bra_cold, Extended } }

fn parsed(text: &str) -> Extended {
    text.parse().unwrap()
}

fn errors(header: &str, body: &str) -> Vec<String> {
    let source = format!("{header} .entry k {{ .reg .b16 h; .reg .b32 r; .reg .b64 w; L: {body} }}");
    check_source_with::<Extended>(source).into_iter().map(|error| error.message).collect()
}

const USUAL: &str = ".version 8.0 .target sm_80";

#[test]
fn what_the_built_in_set_reads_stays_with_it() {
    for text in ["bra L;", "mul.wide.u16 r, h, h;", "shfl.sync.up.b32 r, r, 1, 0, 1;", "mad.lo.u32 r, r, r, r;"] {
        assert_eq!(parsed(text), Extended::Instruction(text.parse().unwrap()));
        assert!(parsed(text).get::<Instruction>().is_some(), "{text}");
    }
}

#[test]
fn a_new_value_or_line_takes_over_the_rules_of_its_siblings() {
    assert_eq!(parsed("bra.likely L;").flow(), Flow::Jump);
    assert!(errors(USUAL, "bra.likely r;")[0].contains("must be a label"));
    assert!(matches!(parsed("bra.likely L;").operation(), Operation::Bra(bra) if bra.target().to_string() == "L"));

    assert_eq!(errors(USUAL, "mul.wide.u8 h, 1, 2;"), [""; 0]);
    assert!(errors(USUAL, "mul.wide.u8 r, 1, 2;")[0].starts_with("operand `x` of `mul.wide.u8` must be a `.u16`"));
    assert!("mul.u8.wide h, 1, 2;".parse::<Extended>().is_err(), "`.wide` is attached");
    let product = parsed("mul.lo.u8 a, b, c;");
    assert!(
        matches!(product.operation(), Operation::Mul(mul) if mul.ty() == ScalarType::U8 && mul.b().to_string() == "c")
    );
    assert!(!product.has_side_effects() && product.roles().next().unwrap().0 == Role::Write);

    assert!(errors(".version 5.0 .target sm_60", "shfl.sync.rot.b32 r, r, 1, 0, 1;")[0].contains(".version 6.0"));
    assert!(parsed("shfl.sync.rot.b32 r, r, 1, 0, 1;").effects().collective);
}

#[test]
fn a_line_of_another_shape_is_not_taken_for_pure_or_given_a_wrong_view() {
    let store = parsed("add.eager.u32 [w], 1;");
    assert!(store.effects().unknown && matches!(store.operation(), Operation::Other(_)));
}

#[test]
fn a_written_rule_loosens_only_what_it_is_about() {
    let old = ".version 8.0 .target sm_20";
    assert_eq!(errors(old, "shfl.sync.down.b32 r, r, 1, 0, 1;"), [""; 0]);
    assert!(errors(old, "shfl.sync.up.b32 r, r, 1, 0, 1;")[0].contains("sm_30"));
    assert!(errors(".version 5.0 .target sm_20", "shfl.sync.down.b32 r, r, 1, 0, 1;")[0].contains(".version 6.0"));
    assert!(errors(old, "shfl.sync.down.b32 w, r, 1, 0, 1;")[0].starts_with("operand `d`"));

    assert_eq!(errors(".version 9.5 .target sm_80", "mad.wide.u64 w, w, w, w;"), [""; 0]);
    assert_eq!(errors(USUAL, "mad.wide.u64 w, w, w, w;").len(), 1);
}

#[test]
fn a_set_may_extend_an_extension() {
    for text in ["bra.cold L;", "bra.likely L;", "bra L;"] {
        let jump: Twice = text.parse().unwrap();
        assert!(jump.flow() == Flow::Jump && matches!(jump.operation(), Operation::Bra(_)), "{text}");
    }
}

#[test]
fn a_view_shows_a_new_value_that_has_no_known_neighbour() {
    let rounded = parsed("fma.rq.f64 d, a, b, c;");
    assert!(matches!(rounded.operation(), Operation::Fma(fma) if fma.rounding() == Some(Rounding::Other(".rq"))));
    let product = parsed("tcgen05.mma.cta_group::1.kind::f2 [d], a, b, i, p;");
    assert!(matches!(product.operation(), Operation::Tcgen05Mma(mma) if mma.kind().as_str() == ".kind::f2"));
}
