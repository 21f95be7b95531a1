//! Blocks as people copy them, and the annotations that follow a block.

use ptx_instructions::{InstructionSet, check_source_with, ptx_annotations, ptx_instruction};

fn reads<I: InstructionSet + std::str::FromStr>(text: &str) -> bool {
    text.parse::<I>().is_ok()
}

#[test]
fn headings_are_passed_over() {
    ptx_instruction! {
        Syntax
        hop.type d, a
        .type = { .u32, .u64 }
        Description
    }
    ptx_instruction! { Syntax: halt Description }
    assert_eq!(Vec::from_iter(hop::Form::SET.forms().iter().map(|form| form.syntax)), ["hop.type d, a;"]);
    assert!(reads::<halt::Form>("halt;"));
}

#[test]
fn a_string_may_have_the_spaces_and_dashes_of_a_web_page() {
    ptx_instruction! {
        "Syntax\n hop.type\u{a0}\u{a0}d,\u{200b} a\u{2011}desc, {\u{2212}}b; // the thread\u{2019}s own
         \u{2014}\u{2014}\u{2014}\u{2014}
         .type = {\u{202f}.u32, .u64 };"
        #![needs(sm_80)]
    }
    let parsed: hop::Hop = "hop.u64 x, y, -z;".parse().unwrap();
    assert_eq!((parsed.ty, parsed.a_desc.to_string()), (hop::Type::U64, "y".into()));
}

#[test]
fn what_ptxas_passes_over_in_its_own_instructions_is_refused_in_a_paste() {
    ptx_instruction! { hop{.sat}.u32 d; }
    assert!(reads::<hop::Form>("hop.sat.u32 d;"));
    for modifier in ["sat", "normal", "global_address", "b2", "acc::f16", "b8x16"] {
        assert!(!reads::<hop::Form>(&format!("hop.sat.{modifier}.u32 d;")), "{modifier}");
        assert!(reads::<ptx_instructions::Instruction>(&format!("mad24.hi.sat.{modifier}.s32 d, a, b, c;")));
    }
    assert!(!reads::<ptx_instructions::Instruction>("mad24.normal.hi.s32 d, a, b, c;"));
}

#[test]
fn annotations_after_the_text_name_rule_and_correct_its_lines() {
    ptx_annotations! { recent { #![needs(ptx 8.0)] } }
    ptx_instruction! {
        hop.near.type d, a;
        .type = { .u16, .u32 };
        hop.far.type d, a;
        .type = { .u64 };

        #![structs(Near, Far)]
        #![enums(Short = .type, Long = Far.type)]
        #![use(recent)]
        #![rename(a = distance) for Far]
        #![needs((bits(.type) + 16) * 2 <= 64) for Near]
        #![erratum("It can saturate.", .far => .far{.sat})]

        #[undocumented("It can be signed.")]
        #[after(Near)]
        .type += { .s16 };
    }
    let far: hop::Far = "hop.far.sat.u64 d, 1;".parse().unwrap();
    assert_eq!((far.sat, far.ty, far.distance.to_string()), (true, hop::Long::U64, "1".into()));
    assert_eq!("hop.near.s16 d, a;".parse::<hop::Near>().unwrap().ty, hop::Short::S16);
    let errors = |version, ty| {
        let source = format!(".version {version} .target sm_80 .entry k {{ .reg .b32 r; hop.near.{ty} r, r; }}");
        check_source_with::<hop::Form>(source).len()
    };
    assert_eq!([errors("8.0", "u16"), errors("8.0", "u32"), errors("7.0", "u16")], [0, 1, 1]);
}
