//! The first two stages, tested without a compiler.

use crate::expand;
use crate::model::{Section, Shape};
use crate::syntax::Joint;

fn read(text: proc_macro2::TokenStream) -> (Section, Vec<syn::Error>) {
    crate::read(proc_macro2::TokenStream::new(), text)
}

fn section(text: &str) -> Section {
    let (section, errors) = read(text.parse().unwrap());
    assert!(errors.is_empty(), "{errors:?}");
    section
}

/// Each modifier of a form as `field=values`, with `?` if it is optional.
fn modifiers(text: &str, form: usize) -> Vec<String> {
    let section = section(text);
    let slots = section.forms[form].modifiers.iter();
    slots
        .map(|slot| format!("{}{}={}", slot.field, if slot.optional { "?" } else { "" }, slot.values.join("|")))
        .collect()
}

#[test]
fn braces_make_flags_and_choices() {
    assert_eq!(
        modifiers("x{.a.b}{.s{::c}}{.hi,.lo}.{1d,2d}.p{.abs.} d;", 0),
        ["a_b?=.a.b", "s?=.s|.s::c", "variant?=.hi|.lo", "variant2=.1d|.2d", "=.p", "abs?=.abs"]
    );
}

#[test]
fn sets_nest_and_take_odd_values() {
    let text = "x.m.v.c.clamp d
        .m = { eq, .a.b, .k::op, .16x64b**, , .sp::2:4, .g::1.2d, .s::{p, q} }
        ::op = { ::f, ::u* }  .v = { none, .v2 };  .c = { .done{.r} }  .r = { .r1, .r2 }  .clamp = { .clamp, .zero }";
    assert_eq!(
        modifiers(text, 0),
        [
            "m=.eq|.a.b|.k::f|.k::u|.16x64b|.sp::2:4|.g::1.2d|.s::p|.s::q",
            "v?=.v2",
            "=.done",
            "r?=.r1|.r2",
            "clamp=.clamp|.zero"
        ]
    );
}

#[test]
fn a_form_takes_the_next_definition_in_its_scope_or_else_the_last() {
    let text = "x.t a; .t = {.p} y.t a; .t = {.q} z.t a; ------ w.t a; .t = {.r}";
    assert_eq!([0, 1, 2, 3].map(|form| modifiers(text, form).concat()), ["t=.p", "t=.q", "t=.q", "t=.r"]);
    let paired = "x.b.t a; x.p.t a; .t = {.p1}; .t = {.p2};";
    assert_eq!([0, 1].map(|form| modifiers(paired, form).remove(1)), ["t=.p1", "t=.p2"]);
}

#[test]
fn each_name_is_one_operand() {
    let section = section("@p x d[|p], [a, {b,} c], [e]{.unified}, {!}f, {g, h}, { i }, (l-m), _, 16, v+imm{, y, z};");
    let operands = section.forms[0].operands.iter();
    let found: Vec<_> = operands.map(|slot| (&*slot.field, &slot.shape, slot.joint, slot.group)).collect();
    use {Joint::*, Shape::*};
    #[rustfmt::skip]
    assert_eq!(found, [
        ("d", &Value, Comma, 0), ("p", &Value, Pipe, 1),
        ("a", &Address { unified: false }, Comma, 0), ("b", &Value, Inside, 2), ("c", &Value, Inside, 0),
        ("e", &Address { unified: true }, Comma, 0), ("f", &Negatable, Comma, 0), ("g", &Vector(2), Comma, 0),
        ("i", &Value, Comma, 3), ("l_m", &List, Comma, 0), ("", &Sink, Comma, 0), ("", &Literal(16), Comma, 0),
        ("v", &Value, Comma, 0), ("y", &Value, Comma, 4), ("z", &Value, Comma, 4),
    ]);
}

#[test]
fn covered_lines_share_a_struct_and_colliding_names_do_not_fail() {
    let section = section("x.t d, a; x.u32 d, f; x.t d; .t = {.u32, .u64}");
    let forms: Vec<_> = section.forms.iter().map(|form| (&*form.name, form.lines.len())).collect();
    assert_eq!(forms, [("X", 2), ("X2", 1)]);
}

#[test]
fn enums_of_one_name_are_told_apart_by_their_structs() {
    let names = |text| Vec::from_iter(section(text).choices.into_iter().map(|choice| choice.name));
    assert_eq!(names("x.type d; .type = {.a} x.cas.type d; .type = {.b}"), ["Type", "CasType"]);
    assert_eq!(names("x.type d; .type = {.a} x.cas.type d; #[name(Type)] .type = {.b}"), ["XType", "Type"]);
}

#[test]
fn a_correction_replaces_or_extends_and_keeps_the_pasted_text() {
    let text = r#"#[erratum("why", x{.q}.t d)] x.t d; .t = {.a}; #[legacy("old")] .t += {.b};"#;
    assert_eq!(modifiers(text, 0), ["q?=.q", "t=.a|.b"]);
    let corrections = section(text).corrections;
    let texts: Vec<_> = corrections.iter().map(|correction| (&*correction.pasted, &*correction.used)).collect();
    assert_eq!(texts, [("x.t d;", "x{.q}.t d;"), ("", ".t += { .b }")]);
}

#[test]
fn an_amount_reads_as_in_any_language_or_not_at_all() {
    for (amount, is_plain) in [("2 * 2 + 2", true), ("(2 + 2) * 2", true), ("2 + (2 * 2)", true), ("2 + 2 * 2", false)]
    {
        for text in [format!("x a; #![operands(a: [{amount}])]"), format!("x a; #![needs({amount} < 9)]")] {
            assert_eq!(read(text.parse().unwrap()).1.is_empty(), is_plain, "{text}");
        }
    }
}

#[test]
fn an_annotation_may_name_a_new_type_of_its_block() {
    section("x.t.f8x4 d, a; .t = {.e3m4} #![operands(d: .f8x4; a: .e3m4 | .u32)]");
    assert_eq!(read("x.sat d; #![operands(d: .f8x4 | .sat)]".parse().unwrap()).1.len(), 2);
}

#[test]
fn no_text_is_dropped_in_silence() {
    let cases = [
        ("#![operands(a: bytes(size $))] x [a], size;", "* 2"),
        ("#![needs(target(debug $))] x a;", ", texmode_unified"),
        ("#![needs(bits(.t $) < 32)] x.t a; .t = {.u16}", ".u"),
        ("x a{.s $}; .s = {.b0}", ", .b1"),
        ("x [a]{.unified $};", ".other"),
        ("x.s a; .s = {.const[2 $]}", ", 3"),
        ("x.t a; #[name(T)] $ .t = {.u16}", "#[needs(sm_80)]"),
    ];
    for (text, more) in cases {
        section(&text.replace('$', ""));
        assert!(!read(text.replace('$', more).parse().unwrap()).1.is_empty(), "{text}");
    }
}

/// Damaged blocks either expand to well-formed items or give errors; none panics.
#[test]
fn no_text_makes_the_macro_panic() {
    const SEED: &str = "#![ name ( n ) ] #![ opcode ( x . y ) ] #![ needs ( . s => . t ( . a ) & ptx 7.0 | ! sm_90a ; n < 8 ) ] \
        #![ operands ( d , a : . t [ m * 2 ] in 0 ..= 3 wide if b ) ] #[ rename ( . t = u ) ] \
        x . y { . s } { . k { :: c } } . { 1d , 2d } . t d [ | p ] , [ a , { b , } c ] , { - } e { . t } { , f } ; \
        #[ erratum ( \"r\" , vop . w _ , 16 ) ] vop . w { ! } a ; ---- vop = { v1 , v2 } . t = . w = { . a , none , . b :: o } :: o = { :: 1 } \
        #![ structs ( A , _ ) ] #![ enums ( T = A . t ) ] #![ effects ( loads if . s ) for A ] #![ ignored ( . z if last ; ! . q ) ] \
        #![ legacy ( \"l\" , { . s } => { . s } { . r } ) ] #[ legacy ( \"m\" ) ] #[ after ( A ) ] . t += { . c }";
    let words: Vec<_> = SEED.split(' ').collect();
    let mut random = fastrand::Rng::with_seed(1);
    let (mut accepted, mut refused) = (0, 0);
    for _ in 0..4000 {
        let mut damaged = words.clone();
        for _ in 0..random.usize(..4) {
            let (at, other) = (random.usize(..damaged.len()), words[random.usize(..words.len())]);
            match random.u8(..3) {
                0 => damaged[at] = "",
                1 => damaged[at] = other,
                _ => damaged.insert(at, other),
            }
        }
        let Ok(tokens) = damaged.join(" ").parse() else { continue };
        let (section, errors) = read(tokens);
        assert!(!expand::section(&None, &section).is_empty());
        *if errors.is_empty() { &mut accepted } else { &mut refused } += 1;
    }
    assert!(accepted > 500 && refused > 500, "{accepted} accepted, {refused} refused");
}
