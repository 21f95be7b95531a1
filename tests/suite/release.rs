//! A release that is declared in a user's crate: that of the example.

use ptx_instructions::analysis::requires;
use ptx_instructions::modifier::MatrixKind;
use ptx_instructions::prelude::*;
use ptx_instructions::tree::{FunctionKind, Tuning};
use ptx_instructions::{check_source, check_source_with, format_with, json, ptx_release};

use crate::release::example::Next;

#[path = "../../examples/new_release.rs"]
#[expect(dead_code, reason = "`main` only runs the command")]
mod example;

const HEADER: &str = ".version 9.6 .target sm_130a";
const MMA: &str = "[r0], a, a, r1, {r0, r1, r2, r3}, p;";

fn module(header: &str, directive: &str, body: &str) -> String {
    format!("{header} .entry k() {directive} {{ .reg .b32 r<4>; .reg .b64 a; .reg .b16 h; .reg .pred p; {body} }}")
}

fn errors(header: &str, directive: &str, body: &str) -> Vec<String> {
    check_source_with::<Next>(module(header, directive, body)).into_iter().map(|error| error.message).collect()
}

fn everything() -> String {
    let body = format!(
        ".reg .f8x4 packed; mov.b32 r1, packed; mov.u32 r0, %tileid; cvt.rn.satfinite.e3m4x2.f32 h, r0, r1; \
         softmax.approx.f32 r0|p, r1, r2; tcgen05.mma.cta_group::1.kind::f6e3 {MMA}"
    );
    module(HEADER, ".maxtmemcols 128", &body)
}

#[test]
fn a_module_of_the_release_goes_through_every_job() {
    let source = everything();
    assert_eq!(check_source_with::<Next>(&source), []);
    let module = parse_with::<Next>(&source).unwrap();
    assert_eq!(check(&module), []);
    assert_eq!(parse_with::<Next>(module.to_string()).unwrap(), module);
    assert_eq!(parse_with::<Next>(format_with::<Next>(&source).unwrap()).unwrap(), module);
    assert_eq!(json::from_slice::<Next>(json::to_string(&module)).unwrap(), module);
    let needed = requires(&module);
    assert_eq!((needed.version, needed.targets[0].to_string()), (Version::new(9, 6), "sm_130a".into()));

    // Nothing of it leaks into the built-in set.
    assert!(json::from_slice::<Instruction>(json::to_string(&module)).is_err());
    assert!(parse(".version 9.0 .target sm_90 .global .f8x4 x;").is_err());
    assert!(check_source(".version 9.6 .target sm_90")[0].message.contains("newer than this release knows"));
}

#[test]
fn each_new_thing_needs_its_version_and_its_target() {
    let mma = format!("tcgen05.mma.cta_group::1.kind::f6e3 {MMA}");
    for (directive, body, target) in [
        (".maxtmemcols 128", "", "sm_130"),
        ("", ".reg .f8x4 packed;", "sm_130"),
        ("", "mov.u32 r0, %tileid;", "sm_130"),
        ("", "softmax.approx.f32 r0, r1, r2;", "sm_130"),
        ("", "cvt.rn.satfinite.e3m4x2.f32 h, r0, r1;", "sm_130f"),
        ("", &mma, "sm_130a"),
    ] {
        let [old_target] = &errors(".version 9.6 .target sm_100a", directive, body)[..] else { panic!("{body}") };
        assert!(
            old_target.contains(&format!("`.target {target}`")) && !old_target.contains(".version"),
            "{old_target}"
        );
        let old_version = errors(".version 9.5 .target sm_130a", directive, body);
        assert_eq!(old_version[0], "target `sm_130a` needs `.version 9.6` or later");
        assert!(old_version[1].contains("`.version 9.6`"), "{old_version:?}");
    }
}

#[test]
fn declared_sizes_and_shapes_are_checked() {
    assert!(errors(HEADER, "", ".reg .f8x4 packed; mov.b16 h, packed;")[0].contains("`.f8x4` register"));
    assert!(errors(HEADER, "", ".reg .e3m4x2 x;")[0].contains("a type of instructions, not of variables"));
    assert!(errors(HEADER, "", "cvt.rn.satfinite.e3m4x2.f32 p, r0, r1;")[0].contains("`.b16` register"));
    assert!(errors(HEADER, "", "mov.u32 %tileid, r0;")[0].contains("cannot be written"));
    assert!(!errors(HEADER, ".maxtmemcols 1, 2", "").is_empty());
    assert!(parse_with::<Next>(format!("{HEADER} .func f() .maxtmemcols 1 {{}}")).is_err());
}

#[test]
fn the_old_values_are_still_checked() {
    let old = format!("tcgen05.mma.cta_group::1.kind::f16 {MMA}");
    assert_eq!(errors(HEADER, "", &old), [""; 0], "sm_130a includes sm_100f");
    assert!(errors(".version 9.6 .target sm_130", "", &old)[0].contains("sm_100f"));
    for kind in ["f16", "f6e3"] {
        let short = format!("tcgen05.mma.cta_group::2.kind::{kind} {MMA}");
        assert!(errors(HEADER, "", &short)[0].contains("a vector of 8"), "{kind}");
    }
}

#[test]
fn new_values_show_in_the_built_in_views() {
    let mma: Next = format!("tcgen05.mma.cta_group::1.kind::f6e3 {MMA}").parse().unwrap();
    let Operation::Tcgen05Mma(view) = mma.operation() else { panic!("{mma:?}") };
    assert_eq!((view.kind(), view.idesc().to_string()), (MatrixKind::Other(".kind::f6e3"), "r1".into()));
    let cvt: Next = "cvt.rn.satfinite.e3m4x2.f32 h, x, y;".parse().unwrap();
    let Operation::Cvt(view) = cvt.operation() else { panic!("{cvt:?}") };
    assert_eq!((view.dtype().as_str(), view.dtype().bits(), view.atype()), (".e3m4x2", Some(16), ScalarType::F32));
}

#[test]
fn explain_knows_registers_and_directives() {
    for (query, parts) in [
        ("%tileid", [".sreg .u32 %tileid;", ".version 9.6"]),
        (".maxtmemcols", [".maxtmemcols ncols", "sm_130"]),
        (".f8x4", ["32 bits", "sm_130"]),
        ("%tid.x", [".sreg .v4 .u32 %tid;", "%tid.x, %tid.y, %tid.z"]),
        (".reqntid", [".reqntid nx, ny, nz", ".version 2.1"]),
    ] {
        let text = Next::SET.explain(query).unwrap();
        assert!(parts.iter().all(|part| text.contains(part)), "{text}");
    }
    assert_eq!(Instruction::SET.explain("%laneld").unwrap_err().help.unwrap(), "did you mean `%laneid`?");
}

ptx_release! {
    #![name(timers)]
    .sreg .u64 %ticks<2>;
    #![volatile]
}
instruction_set! { enum Timed { timers, Instruction } }

#[test]
fn reading_a_volatile_register_is_an_effect() {
    let has_effects = |text: &str| text.parse::<Timed>().unwrap().has_side_effects();
    assert!(
        has_effects("mov.u64 x, %ticks1;") && has_effects("mov.u32 x, %clock;") && !has_effects("mov.u32 x, %tid.x;")
    );
}

/// A header is also read with no set at hand, so the tree knows the built-in directives itself.
#[test]
fn the_tree_agrees_with_the_pasted_directives() {
    let directives = Vec::from_iter(Instruction::SET.release().directives());
    assert_eq!(directives.len(), 13);
    for directive in directives {
        let tuning: Tuning = directive.name.parse().unwrap();
        assert_eq!((tuning.least_values(), tuning.most_values()), (directive.least, directive.most), "{tuning}");
        assert_eq!(tuning.is_for(FunctionKind::Kernel), directive.kind == FunctionKind::Kernel, "{tuning}");
    }
}
