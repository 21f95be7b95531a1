//! The formatter.

use ptx_instructions::lexer::{TokenKind, tokenize};
use ptx_instructions::{MAX_NESTING, format, parse};

const HEADER: &str = ".version 8.0\n.target sm_80\n";

/// A module with one of everything, as the formatter lays it out.
const TIDY: &str = include_str!("../data/every_node.ptx");

fn comments(source: &[u8]) -> Vec<Vec<u8>> {
    let comments = tokenize(source).filter(|token| token.kind == TokenKind::Comment);
    comments.map(|token| token.text.iter().copied().filter(|&byte| byte != b'\r').collect()).collect()
}

/// Formats, and asserts what must hold for any source.
fn formatted(source: impl AsRef<[u8]>) -> Vec<u8> {
    let source = source.as_ref();
    let text = format(source).unwrap();
    let shown = String::from_utf8_lossy(&text);
    assert!(parse(&text).is_ok_and(|tree| tree == parse(source).unwrap()), "the meaning changed:\n{shown}");
    assert_eq!(comments(&text), comments(source), "{shown}");
    assert_eq!(String::from_utf8_lossy(&format(&text).unwrap()), shown, "not a fixed point");
    text
}

fn items(source: &str) -> String {
    String::from_utf8(formatted(format!("{HEADER}{source}"))).unwrap()[HEADER.len()..].into()
}

fn body(source: &str) -> String {
    let text = items(&format!(".entry k() {{\n{source}\n}}"));
    text[".entry k()\n{\n".len()..text.len() - "\n}\n".len()].into()
}

#[test]
fn tidy_text_is_left_alone() {
    assert_eq!(String::from_utf8(formatted(TIDY)).unwrap(), TIDY);
}

#[test]
fn spacing_is_normalised_and_spelling_is_kept() {
    let cases = [
        ("add .f32 .rn  %f1 ,%f2,1.50e0 ;", "add.f32.rn %f1, %f2, 1.50e0;"),
        ("@ ! p\n  ld.global.v2.u32{a,b},[ x + - 0x10 ] .unified;", "@!p ld.global.v2.u32 {a, b}, [x+-0x10].unified;"),
        ("mov.u32%r1,%tid .x;", "mov.u32 %r1, %tid.x;"),
        ("ld.const [ 2 ] .u32 r,[a];", "ld.const[2].u32 r, [a];"),
        ("ret\x1a;\x1a", "ret;"),
        ("mov.f32 x,.5;", "mov.f32 x, .5;"),
        ("setp.eq.and.s32 p | _,a,b,! q;", "setp.eq.and.s32 p|_, a, b, !q;"),
        ("mov.u32 x,7% 2;", "mov.u32 x, 7 % 2;"),
        ("mov.u32 x,1- -1;", "mov.u32 x, 1 - -1;"),
        ("mov.u32 x,( .s64 ) WARP_SZ<<1>2?~ 1:(3)*2;", "mov.u32 x, (.s64)WARP_SZ << 1 > 2 ? ~1 : (3) * 2;"),
        ("tcgen05.wait ::ld .sync.aligned ;", "tcgen05.wait::ld.sync.aligned;"),
        ("call.uni (r),\nf,\n(\na,\nb\n);", "call.uni (r), f, (a, b);"),
        (".reg.b32%r < 4 >,x;", ".reg .b32 %r<4>, x;"),
        (".local.align 4 .u32 a [ 2 ] [3];", ".local .align 4 .u32 a[2][3];"),
        (".loc\t1  2\n3", ".loc 1 2 3"),
        ("p :.callprototype(.param.b32 _)_(.param.b32 _);", "p: .callprototype (.param .b32 _) _ (.param .b32 _);"),
    ];
    for (source, expected) in cases {
        assert_eq!(body(source), format!("\t{expected}"));
    }
}

#[test]
fn each_statement_and_parameter_gets_a_line() {
    assert_eq!(body("a:b:{c:ret;{}}exit;"), "a:\nb:\n\t{\n\tc:\n\t\tret;\n\t\t{\n\t\t}\n\t}\n\texit;");
    assert_eq!(
        items(".entry k(.param.u32 a,.param.u32 b).maxntid 1,2{}.func(.reg.b32 r)f\n(\n)\n;"),
        ".entry k(\n\t.param .u32 a,\n\t.param .u32 b\n)\n.maxntid 1, 2\n{\n}\n\n.func (.reg .b32 r) f();\n"
    );
}

#[test]
fn single_blank_lines_and_the_rows_of_tables_are_kept() {
    assert_eq!(body("\n\nret;\n\n\n\nret;\n\n// c\nret;\n\n"), "\tret;\n\n\tret;\n\n\t// c\n\tret;");
    assert_eq!(
        items(".global .u8 t[2][2]=\n{\n{1,2},// top\n{3,4}\n};"),
        ".global .u8 t[2][2] = {\n\t{1, 2}, // top\n\t{3, 4}\n};\n"
    );
}

#[test]
fn comments_stay_where_they_were() {
    assert_eq!(body("ret;   // after\n  // above\na:// label"), "\tret; // after\n\t// above\na: // label");
    assert_eq!(body("/* 10 */  ret;/* a */exit;"), "\t/* 10 */ ret; /* a */\n\texit;");
    assert_eq!(body("add.u32 a/* d */,// sum\nb,c;"), "\tadd.u32 a /* d */, // sum\n\t\tb, c;");
    assert_eq!(body("ret;\n   #  line   7   \"a.cu\"\nret;"), "\tret;\n#line 7 \"a.cu\"\n\tret;");
    assert_eq!(formatted([b"// caf\xe9\n", HEADER.as_bytes()].concat())[..8], *b"// caf\xe9\n");
}

#[test]
fn anything_may_stand_between_any_two_tokens() {
    const FILLERS: [&str; 7] =
        [" ", "\n\n", "/* c */", "// c\n", "\n/* a\r\n b */ /* c */", "\n# 1 \"f\" 2\n", "\n\n// c\n\n"];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..100 {
        let (mut source, mut copied) = (String::new(), 0);
        // `.version` and its number are one token to ptxas.
        for token in tokenize(TIDY).filter(|token| token.text != b"8.7") {
            source += &TIDY[copied..token.span().start as usize];
            copied = token.span().start as usize;
            if token.kind != TokenKind::Verbatim && token.text != b".source_end" && random.u8(..3) == 0 {
                source += random.choice(FILLERS).unwrap();
            }
        }
        formatted(source + &TIDY[copied..]);
    }
}

#[test]
fn files_as_people_have_them_give_the_clean_result() {
    let variants = [
        TIDY.replace('\n', "\r\n"),
        TIDY.replace(", %", ",\t%").replace("\n\t.reg", "\n    .reg"),
        format!("\u{feff}{TIDY}"),
        format!("{TIDY}\0"),
        TIDY.trim_end().into(),
    ];
    for variant in variants {
        assert_eq!(String::from_utf8(formatted(&variant)).unwrap(), TIDY);
        assert!(parse(&variant).unwrap() == parse(TIDY).unwrap());
    }
}

#[test]
fn an_error_is_reported_with_its_place() {
    let error = format(format!("{HEADER}.entry k() {{ frob; }}")).unwrap_err();
    assert_eq!(error.position.unwrap().to_string(), "3:14");
}

#[test]
fn deep_nesting_does_not_blow_the_text_up() {
    let source = format!("{}ret;{}", "{".repeat(MAX_NESTING), "}".repeat(MAX_NESTING));
    assert!(body(&source).len() < 20 * source.len());
}

#[test]
fn threads_give_the_same_text() {
    let kernels: String =
        (0..3000).map(|n| format!("\n// {n}\n.entry k{n}() {{\n{}\n}} // end", "ret;".repeat(30))).collect();
    let source = format!("{HEADER}{kernels}\n#line 1 \"a\"\n// last");
    assert!(ptx_instructions::format_parallel_with::<ptx_instructions::Instruction>(&source) == format(&source));
}
