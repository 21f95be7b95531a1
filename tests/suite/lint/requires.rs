//! The oldest header under which a module means the same.

use ptx_instructions::analysis::{Requirements, requires, requires_for, requires_source_with};
use ptx_instructions::tree::{Target, Version};
use ptx_instructions::{Instruction, check_source, parse};

/// A module with a header such as `8.0 sm_90a`, these items, and a kernel with this body.
fn source(header: &str, items: &str, body: &str) -> String {
    let (version, target) = header.split_once(' ').unwrap();
    format!(".version {version}\n.target {target}\n.address_size 64\n{items}\n.entry k() {{ .reg .b32 r;\n{body} }}")
}

fn needed(header: &str, items: &str, body: &str) -> Requirements {
    requires_source_with::<Instruction>(source(header, items, body), None).unwrap()
}

fn header(found: &Requirements) -> String {
    format!("{} {}", found.version, found.targets[0])
}

const REDUX: &str = "redux.sync.add.u32 r, r, 1;";
const OLD_SHUFFLE: &str = "shfl.up.b32 r, r, 1, 0;";
const FAMILY: &str = "tcgen05.fence::before_thread_sync;";

#[test]
fn requirements_come_from_every_kind_of_statement() {
    let cases = [
        ("8.0 sm_90a", "", REDUX, "7.0 sm_80", "redux"),
        ("8.0 sm_90a", "", "wgmma.fence.sync.aligned;", "8.0 sm_90a", "wgmma"),
        ("8.0 sm_60", "", "mov.u32 r, %dynamic_smem_size;", "4.1 sm_20", "`%dynamic_smem_size`"),
        ("8.0 sm_60", ".common .global .u32 x;", "", "5.0 sm_20", "`.common`"),
        ("8.0 sm_90a", ".entry j() .explicitcluster {}", "", "7.8 sm_90", "`.explicitcluster`"),
        ("8.0 sm_90a", ".global .u32 x; .global .u8 y = 0xFF(x);", "", "7.1 sm_70", "a mask"),
        ("8.0 sm_90a", ".section .debug_str { a: .b8 0 }", "", "7.0 sm_70", "a label in a section"),
    ];
    for (own, items, body, expected, cause) in cases {
        let found = needed(own, items, body);
        assert_eq!(header(&found), expected, "{items}{body}");
        assert!(found.version_demand.unwrap().text.contains(cause), "{items}{body}");
    }
}

#[test]
fn the_header_keeps_the_meaning_and_can_be_linked() {
    let cases = [
        ("8.0 sm_80", "6.0 sm_70", "independently"),
        ("8.0 sm_52", "4.0 sm_20", "linked"),
        ("8.0 sm_13", "4.0 sm_13", "double precision"),
        ("3.0 sm_30", "3.0 sm_20", "subnormal"),
    ];
    for (own, expected, reason) in cases {
        let found = needed(own, "", "ret;");
        assert_eq!((header(&found).as_str(), found.change_of_meaning()), (expected, None));
        assert!(found.to_string().contains(reason), "{found}");
    }
    assert_eq!(needed("6.0 sm_60", "", OLD_SHUFFLE).targets.last(), Some(&Target::sm(62)));
}

#[test]
fn the_header_loads_on_the_modules_own_gpu() {
    let cases = [("sm_100a", "8.6 sm_100a"), ("sm_100f", "8.8 sm_100f"), ("sm_103a", "8.8 sm_100f")];
    for (own, expected) in cases.into_iter().chain([("sm_110a", "9.0 sm_110f"), ("sm_101a", "8.6 sm_101a")]) {
        assert_eq!(header(&needed(&format!("9.0 {own}"), "", FAMILY)), expected);
    }
}

#[test]
fn a_target_can_be_fixed() {
    let with = |number, body| requires_for(&parse(source("9.0 sm_90", "", body)).unwrap(), Target::sm(number));
    assert_eq!((header(&with(86, REDUX)).as_str(), with(86, REDUX).change_of_meaning()), ("7.1 sm_86", None));
    assert!(with(60, "").change_of_meaning().unwrap().contains("independently"));
    let impossible = with(75, REDUX);
    assert!(impossible.targets.is_empty() && impossible.target_demand.unwrap().text.contains("redux"));
}

#[test]
fn errors_are_reported_unless_the_header_mends_them() {
    assert_eq!(header(&needed("6.0 sm_60", "", REDUX)), "7.0 sm_80");
    for body in ["bra nowhere;", "rett;", &format!("{OLD_SHUFFLE} {REDUX}")] {
        let text = source("6.0 sm_60", "", body);
        assert_eq!(requires_source_with::<Instruction>(&text, None), Err(check_source(&text)));
    }
    let impossible = requires(&parse(source("6.0 sm_60", "", &format!("{OLD_SHUFFLE} {REDUX}"))).unwrap());
    assert!(impossible.to_string().starts_with("// No version and target"));
}

#[test]
fn requirements_print_as_a_header_and_go_into_the_text() {
    let body = ".entry k() {\n.reg .b32 r;\nmov.u32 r, %clock_hi;\n}";
    let source = format!(".version  9.0 // new\n.target /* GPU */ sm_62, texmode_independent\n{body}");
    let found = requires(&parse(&source).unwrap()).located(&source);
    let expected = "// The version is demanded by `%clock_hi` on line 5.\n.version 5.0\n\
        // The target is demanded by `%clock_hi` on line 5.\n.target sm_20, texmode_independent\n// These will do too";
    assert!(found.to_string().starts_with(expected) && found.version == Version::new(5, 0), "{found}");
    assert_eq!(check_source(format!("{found}{body}")), []);
    assert_eq!(found.apply(&source).unwrap(), source.replace("9.0", "5.0").replace("sm_62", "sm_20").as_bytes());
    assert_eq!(found.apply(body), None);
}
