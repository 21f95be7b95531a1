//! Templates, and the `asm` statements of C++.

use ptx_instructions::Instruction;
use ptx_lint::Linter;
use ptx_lint::inline::{Style, Template};

use crate::command::{PTX, colourless, run};

pub const VALID: &str = r##"
extern __shared__ float tile[];
/* asm("nonsense.u32;"); */ // asm("nonsense.u32;");
const char *text = "asm(\"nonsense.u32;\")"; char quote = '"'; int big = 1'000;
#if 0
asm("nonsense.u32;");
#endif
__device__ void f() {
    asm volatile("mov.u32 %0, %%laneid;" : "=r"(lane));
    __asm__ __volatile__("ld.global.f32 %[x], " /* joined */ "[%1+%2];\n" : [x] "=f"(v[f(0)]) : "l"(p), "n"(8) : "memory");
    asm(R"ptx({ .reg .pred p; setp.ne.b32 p, %1, 0; @p mov.b32 %0, %tid.x; })ptx" : "+r"(x) : "r"(y));
    asm("cp.async.cg.shared.global [%0], [%1], %2;\x20\
         cp.async.wait_group %3;" :: "r"(s), "l"(g), "n"(16), "n"(N));
    asm("again_%=: @%0 bra again_%=;" :: "b"(p));
    asm("{ .reg .b32 t<2>;"); asm("mov.u32 t1, tile;"); asm("}");
    asm("wgmma.fence.sync.aligned; tcgen05.fence::before_thread_sync;");
    asm(".pragma \"enable_smem_spilling\";");
    asm("" ::: "memory");
}
asm(".visible .global .u32 counter;");
"##;

const UNREAD: &str = r#"
asm("add." TYPE " %0, %0, 1;" : "+r"(x));
asm("ld.u32 %0,"
#if A
    " [%1];"
#endif
    : "=r"(x) : "l"(p));
asm("ldmatrix.sync.aligned.m8n8.x%1.b16 %0, [a];" : "=r"(x) : "n"(1));
asm("add.f32%1 %0, %0, %0;" : "+f"(x) : "C"(mode));
asm volatile("pause"); asm("lock; xaddl %0, %1" : "+r"(x) : "r"(y)); int f() asm("other_name");
"#;

/// The code of each diagnostic, and the text that it points at.
fn found(source: &str) -> Vec<(&'static str, &str)> {
    let all = Linter::new().check_cpp::<Instruction>(source).diagnostics;
    all.iter().map(|each| (each.code, &source[each.span.range()])).collect()
}

#[test]
fn valid_statements_are_read_and_others_are_counted() {
    let report = Linter::new().check_cpp::<Instruction>(format!("{VALID}{UNREAD}"));
    assert_eq!((report.diagnostics, report.checked.len(), report.unread.len()), (vec![], 12, 7));
}

#[test]
fn a_fault_is_reported_at_its_place_in_the_source() {
    let source = "void f() {\r\n  /* é */ asm(\"{\\n\\t\"\r\n    \"mov.u32 %0, 1;\\n\\tld.globl.u32 %0, [%1];}\" : \"=r\"(x) : \"l\"(p));\r\n}";
    let [error] = &Linter::new().check_cpp::<Instruction>(source).diagnostics[..] else { panic!() };
    assert_eq!((error.position.unwrap().to_string(), &source[error.span.range()]), ("3:26".into(), ".globl"));
}

#[test]
fn constraints_show_further_faults() {
    let cases = [
        (r#"asm("add.u64 %0, %0, %1;" : "+l"(a) : "r"(b));"#, "%1"),
        (r#"asm("ld.u32 %0, [%1+%2];" : "=r"(a) : "l"(b), "l"(c));"#, "%2"),
        (r#"asm("cp.async.wait_group %0;" :: "r"(b));"#, "%0"),
        (r#"asm("mov.u32 %0, %%laneidd;" : "=r"(a));"#, "%%laneidd"),
        (r#"asm("{ .reg .b32 t; }"); asm("mov.u32 t, 0;");"#, "t"),
    ];
    for (source, culprit) in cases {
        assert_eq!(Vec::from_iter(found(source).into_iter().map(|(_, text)| text)), [culprit], "{source}");
    }
    assert_eq!(found(r#"asm("ld.global.u32 %0, [%1];" : "=r"(a) : "r"(b));"#), [("narrow-address", "%1")]);
    assert_eq!(found(r#"asm("ld.v2.u32 {%0, %1}, [%2];" : "=r"(a) : "r"(b), "l"(c));"#), [("input-written", "%1")]);
    assert_eq!(found(r#"asm("mov.u32 %0, %1;" : "=r"(a));"#), [("missing-operand", "%1")]);
    assert_eq!(
        found(r#"asm(".reg .pred p; wait: @p bra wait;");"#),
        [("unscoped-name", "p"), ("unscoped-name", "wait")]
    );
}

#[test]
fn the_examples_of_the_codes_are_wrong_and_right() {
    let explained =
        ptx_lint::Code::all().map(|code| (code, code.explanation())).filter(|(_, text)| text.contains("```cuda"));
    let tested = explained.inspect(|(code, text)| {
        let examples = text.split("```cuda").skip(1).map(|rest| found(rest.split("```").next().unwrap()));
        let codes = examples.map(|all| Vec::from_iter(all.into_iter().map(|(code, _)| code)));
        assert_eq!(Vec::from_iter(codes), [vec![code.name()], vec![]]);
    });
    assert_eq!(tested.count(), 4);
}

#[test]
fn every_style_has_its_placeholders() {
    let cases = [
        (Style::Cuda, "%{ add.s32 %0, %[x], %2; mov.u32 %0, %%clock; %}", "=r, x = r, n"),
        (Style::Llvm, "{ @$2 ld.global.b32 { ${0:r} }, [ $1 + 0 ]; $$L${:uid}: }", "=r,l,b,~{memory}"),
        (Style::Rust, "{{ .reg .b32 t; add.s32 t, {}, {n}; st.u32 [{1}], t; }}", "in(reg32), in(reg64), n = const"),
    ];
    for (style, text, constraints) in cases {
        assert_eq!(Template::new(style, text, constraints).check::<Instruction>(None), [], "{text}");
    }
    let text = "add.s64 {sum}, 1, 2;";
    let [error] = &Template::new(Style::Rust, text, "sum = out(reg32)").check::<Instruction>(None)[..] else {
        panic!()
    };
    assert_eq!(&text[error.span.range()], "{sum}");
    assert!(error.message.contains("`{sum}` is a `.b32` register"), "{error}");
    assert_eq!(
        Template::new(Style::Cuda, "add.s%0 a, b, c;", "n").check::<Instruction>(None)[0].code,
        "unchecked-template"
    );
}

#[test]
fn a_gpu_narrows_what_is_valid_except_under_a_test_of_the_architecture() {
    let (plain, linter) = ("asm(\"wgmma.fence.sync.aligned;\");\n", Linter::new().gpu("sm_80".parse().unwrap()));
    assert_eq!(linter.check_cpp::<Instruction>(plain).diagnostics.len(), 1);
    assert_eq!(linter.check_cpp::<Instruction>(format!("#if __CUDA_ARCH__ >= 900\n{plain}#endif\n")).diagnostics, []);
}

#[test]
fn the_command_checks_cpp_files_and_searches_for_them_when_asked() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.cuh"), format!("asm(\"mov.u33 %0, 0;\" : \"=r\"(x));{UNREAD}")).unwrap();
    std::fs::write(folder.path().join("b.ptx"), ".version 8.0 .target sm_80").unwrap();
    let check = |arguments: &[&str]| {
        run(colourless(PTX).current_dir(&folder).args(["check", "--message-format", "short"]).args(arguments), "")
    };
    let named = check(&["a.cuh"]);
    let said = named.out + &named.err;
    assert!(named.status == 1 && said.contains("a.cuh:1:9") && said.contains("7 of 8"), "{said}");
    assert_eq!([check(&["."]).status, check(&["--inline-asm", "."]).status], [0, 1]);
}
