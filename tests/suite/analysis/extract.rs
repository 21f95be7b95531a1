//! Cutting kernels out of a module.

use ptx_instructions::analysis::extract;
use ptx_instructions::{check, parse, parse_recovering};

use crate::command::{PTX, colourless, run};

const HEADER: &str = ".version 8.0 .target sm_80 .address_size 64";

/// In `source`, what the kernel `k` does not need stands between `«` and `»`.
fn assert_extracts(source: &str, dropped: &[&str]) {
    let module = parse(source.replace(['«', '»'], "")).unwrap();
    assert_eq!(check(&module), []);
    let extraction = extract(&module, ["k"]).unwrap();
    assert_eq!(
        extraction.module.to_string(),
        parse(source.split(['«', '»']).step_by(2).collect::<String>()).unwrap().to_string()
    );
    assert_eq!(
        (check(&extraction.module), extraction.dropped),
        (vec![], Vec::from_iter(dropped.iter().map(ToString::to_string)))
    );
}

#[test]
fn it_keeps_what_is_named_at_any_depth() {
    for items in [
        ".func f(); «.func g(); .entry j { call g; }» .entry k { call f; } .func f() { call f; } «.func g() {}»",
        ".func f() {} .global .u64 «x, »a = f, b = a«, c = b»; «.const .b8 d;» .entry k { .reg .b64 r; mov.u64 r, b; }",
        "«.global .b32 x;» .entry k { .reg .b32 x; mov.b32 x, 0; }",
        ".func real() {} .func f(); «.func g();» .alias f, real; «.alias g, real;» .entry k { call f; }",
        ".func f0() {} .func f1() {} «.func f2() {}» .entry k { T: .calltargets f<2>; }",
        ".func f() {} «.func g() {}» .global .u64 p = f; .entry k { .reg .b64 r; P: .callprototype _ (); call r, P; }",
        "«.entry j {» .extern .func f(); «.extern .func g(); }» .pragma \"nounroll\"; .entry k { call f; }",
    ] {
        assert_extracts(&format!("{HEADER} {items}"), &[]);
    }
}

#[test]
fn it_drops_only_debug_information_that_would_dangle() {
    let kernels = format!("{HEADER} .file 1 \"a.cu\" «.entry j {{ .loc 1 1 1 gone: }}» .entry k {{ kept: }}");
    assert_extracts(&format!("{kernels} .section .debug_info {{ .b64 kept .b64 k }}"), &[]);
    let sections = "«.section .debug_info { .b64 gone } .section .debug_pubnames { .b32 .debug_info }» .section .debug_str { .b8 0 }";
    assert_extracts(&format!("{kernels} {sections}"), &[".debug_info", ".debug_pubnames"]);
    assert_extracts(
        ".version 8.0 .target sm_80«, debug .entry j {}» .entry k {} «.section .debug_info { .b64 j }»",
        &[".debug_info", ".target debug"],
    );
    let inlined = kernels.replace("kept:", ".loc 1 2 2«, function_name f, inlined_at 1 1 1»");
    assert_extracts(&format!("{inlined} .section .debug_str {{ f: .b8 0 }}"), &["inlined_at"]);
}

#[test]
fn it_refuses_what_it_cannot_know() {
    let (module, _) =
        parse_recovering(format!("{HEADER} .entry first {{ frob x; }} .entry second {{}} .extern .func f();"));
    assert!(extract(&module, ["second"]).is_ok());
    assert!(extract(&module, ["first"]).unwrap_err().message.contains("could not be parsed"));
    assert_eq!(extract(&module, ["secnd"]).unwrap_err().help.unwrap(), "did you mean `second`?");
    assert!(extract(&module, ["f"]).is_err());
}

#[test]
fn the_command_says_what_it_dropped() {
    let source = format!("{HEADER} .entry j {{}} .entry k {{}} .section .debug_info {{ .b64 j }}");
    let ptx = |kernels: &[&str]| run(colourless(PTX).args(["extract", "-"]).args(kernels), &source);
    let (one, both) = (ptx(&["k"]), ptx(&["k", "j"]));
    assert_eq!((one.status, parse(one.out).unwrap()), (0, parse(format!("{HEADER} .entry k {{}}")).unwrap()));
    assert!(one.err.contains("dropped") && one.err.contains(".debug_info"), "{}", one.err);
    assert_eq!((parse(both.out).unwrap(), both.err.as_str()), (parse(&source).unwrap(), ""));
    assert!(ptx(&["k", "x"]).status == 2 && ptx(&["x"]).err.contains("defines no kernel `x`") && ptx(&[]).status == 2);
}
