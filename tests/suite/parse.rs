//! The grammar's corners, the parser's messages, and the sizes of the nodes.

use ptx_instructions::tree::{Expr, Number, Operand, Statement};
use ptx_instructions::{Instruction, MAX_NESTING, Module, Span, Spanned, parse, parse_statements};

const HEADER: &str = ".version 8.0\n.target sm_80\n";

fn printed(text: &str) -> String {
    let block = parse_statements(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    block.statements.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

#[test]
fn nodes_stay_small_and_can_cross_threads() {
    assert_eq!([size_of::<Span>(), size_of::<Operand>()], [8, 9]);
    assert_eq!(size_of::<Spanned<Statement<Instruction>>>(), 64);
    let module = parse(HEADER).unwrap();
    let shared: &Module = &module;
    assert_eq!(std::thread::scope(|scope| scope.spawn(|| shared.clone()).join().unwrap()), module);
}

#[test]
fn statements_print_canonically() {
    for (text, canonical) in [
        ("fma.f32.sat.rz.ftz %f0,%f1,%f2,%f3;", "fma.rz.ftz.sat.f32 %f0, %f1, %f2, %f3;"),
        ("add /* a */ .sat.sat\n.f32%f0, %f1, -1.0;", "add.sat.f32 %f0, %f1, 0dBFF0000000000000;"),
        ("cvt.f32.rn.s32 %f0, %tid .x;", "cvt.rn.f32.s32 %f0, %tid.x;"),
        ("ld.u32.global %r0, [ %rd0 + 4*4 - 20 ].unified;", "ld.global.u32 %r0, [%rd0+-4].unified;"),
        ("ld.u32 a, [b+0]; ld.u32 a, [ b + 1-1 ]; ld.u32 a, [b];", "ld.u32 a, [b+0]; ld.u32 a, [b+0]; ld.u32 a, [b];"),
        ("ld.global.u32 %r0, table[%r1+1];", "ld.global.u32 %r0, table[%r1+1];"),
        ("mov.u64 x, 0XFFFFFFFFFFFFFFFF; mov.u32 x, 017U;", "mov.u64 x, 18446744073709551615; mov.u32 x, 15U;"),
        ("mov.f32 %f, 0F7fc00001;", "mov.f32 %f, 0f7FC00001;"),
        ("mov.u32 %r, (.u64)-1>>WARP_SZ;", "mov.u32 %r, (.u64)-1 >> WARP_SZ;"),
        ("add: @ ! done bra add; ret : ret ;", "add: @!done bra add; ret: ret;"),
        ("tcgen05.wait ::ld.sync.aligned;", "tcgen05.wait::ld.sync.aligned;"),
        ("setp.eq.s32 _|%p0, a, 1;", "setp.eq.s32 _|%p0, a, 1;"),
        ("#line 3 \"a\"\nexit;", "#line 3 \"a\" exit;"),
    ] {
        // The second time, with room after it, the text takes the cache and the lexer's shortcuts.
        assert_eq!([printed(text), printed(&format!("{text}{:40}", ""))], [canonical; 2]);
    }
}

#[test]
fn expressions_follow_the_rules_of_ptx() {
    for (text, value) in [
        ("1 + 2 * 3 << 1", Number::Int(14)),
        ("0 ? 1 : 0 ? 2 : 3", Number::Int(3)),
        ("1 ? 0 ? 4 : 5 : 6", Number::Int(5)),
        ("-7 / 2", Number::Int(-3)),
        ("-1 < 1U", Number::Int(0)),
        ("-8 >> 1", Number::Int(-4)),
        ("~0 >> 60", Number::UInt(15)),
        ("(1 ? -8 : 0U) / 2", Number::Int(-4)),
        ("(0 ? -8 : -8U) / 2", Number::UInt(i64::MAX as u64 - 3)),
        ("+(0f3F800000)", 1.0_f32.into()),
        ("-(0f3F800000)", Number::F64(0x8000_0000_3f80_0000)),
        ("(0f3F800000) + 1.", 1.0.into()),
    ] {
        assert_eq!(text.parse::<Expr>().unwrap().evaluate(), Ok(value), "{text}");
    }
    for text in ["1 / 0", "1 + 1.0", "~1.0"] {
        assert!(text.parse::<Expr>().unwrap().evaluate().is_err(), "{text}");
    }
}

#[test]
fn errors_point_at_the_fault_and_say_what_to_write() {
    for (text, fault, words) in [
        ("mvo.u32 a, b;", "mvo", "did you mean `mov`?"),
        ("ADD.u32 a, b, c;", "ADD", "did you mean `add`?"),
        ("cp.asnyc.wait_all;", "cp.asnyc.wait_all", "did you mean `cp.async.wait_all`?"),
        ("ld.gloabl.u32 a, [b];", ".gloabl", "did you mean `.global`?"),
        ("popc a, b;", "popc", "lacks a `.type` modifier (`.b32` or `.b64`)"),
        ("neg.ftz.ftz.f32 a, b;", ".ftz", "repeated"),
        ("mul.u32.wide a, b, c;", "mul.u32.wide", "`mul.wide` is one name"),
        ("cp.async.ca.global.shared [a], [b], 4;", "cp.async.ca.global.shared", "write `cp.async.ca.shared.global`"),
        ("rem.u32 a, b;", "rem.u32 a, b", "lacks the operand `b`; the closest form is `rem.type d, a, b;`"),
        ("not.b32 a, b, c;", "not.b32 a, b, c", "1 operand too many"),
        ("ld.u32 a, b;", "ld.u32 a, b", "an address in brackets"),
        ("ld.u32 a, [b-4];", "-", "`+-4`"),
        ("mov.u32 a, 08;", "8", "octal"),
        ("mov.u32 a, 99999999999999999999999;", "99999999999999999999999", "out of range"),
        ("mov.f32 a, -0f3F800000;", "0f3F800000", "the negated number is `0fBF800000`"),
        ("mov.f32 a, 0f3F800000 * 2.0;", "0f3F800000", "the double `0d3FF0000000000000`"),
        ("add.u32$a, $a, 1;", ".u32$a", "no modifier `.u32$a`"),
        ("ret\nexit;", "", "1:4: expected `;`"),
        ("ret // a\n.loc 1 2 3", "", "1:4: expected `;`"),
        ("cp.async.commit_group\ncp.async.wait_group 0;", "", "1:22: expected `;`"),
        ("ld.u32 a,\n[b]\n.pragma \"c\";", "", "2:4: expected `;`"),
        ("mov.u32 a, 1\nret;", "", "1:13: expected `;`"),
        ("ret; /* open", "/*", "never closed"),
        ("ret; \u{1b}[2J", "\u{1b}", "`\\x1b`"),
    ] {
        let error = parse_statements(text).unwrap_err();
        assert_eq!(&text[error.span.range()], fault, "{error}");
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_device_function_may_be_declared_without_a_semicolon() {
    let module = parse(format!("{HEADER}.func f(.reg .u32 a)\n.func g()")).unwrap();
    assert_eq!(module, parse(format!("{HEADER}.func f(.reg .u32 a); .func g;")).unwrap());
}

#[test]
fn nesting_is_refused_just_past_the_limit() {
    for (before, after) in [(".entry k {", "}"), (".global .u32 x = ", ";")] {
        let nested = |depth| parse(format!("{HEADER}{before}{}{}{after}", "{".repeat(depth), "}".repeat(depth)));
        let module = nested(MAX_NESTING).unwrap();
        assert!(parse(module.to_string()).unwrap() == module.clone());
        assert!(nested(MAX_NESTING + 1).unwrap_err().message.contains("deep"));
    }
}

#[test]
fn threads_give_the_same_tree_spans_and_errors() {
    let body = "\tadd.u32 a, b, 1;\n".repeat(500);
    let kernels: Vec<_> = (0..80).map(|index| format!(".entry k{index}\n{{\n{body}}}\n")).collect();
    let (first, second) = (kernels[..40].concat(), kernels[40..].concat());
    for text in [
        format!("{HEADER}{first}{second}"),
        format!("{HEADER}/*{first}*/{second}"),
        format!("{HEADER}{first}.entry ` broken\n{{\n}}\n{second}.entry open {{ frob;\n{first}"),
    ] {
        let (one, many) =
            (ptx_instructions::parse_recovering(&text), ptx_instructions::parse_recovering_parallel(&text));
        assert!(one == many && one.0.statements().map(|node| node.span).eq(many.0.statements().map(|node| node.span)));
        assert_eq!(parse(&text).err(), ptx_instructions::parse_parallel(&text).err());
    }
}

/// A comment before the `;` keeps an instruction off the parser's fast path.
#[test]
fn the_fast_path_reads_what_the_general_path_reads() {
    const MNEMONICS: [&str; 6] = ["mov.b32 ", "ld.u32 \t", "st.v2.u32\t", "setp.eq.s32  ", "bra ", "add.f64 "];
    const OPERANDS: [&str; 22] = [
        "%r1",
        "%rd12345",
        "%rd123456",
        "%",
        "a",
        "_",
        "$L__BB0_12",
        "WARP_SZ",
        "inlined_at",
        "%tid.x",
        "%r1.b0",
        "0",
        "-7",
        "017",
        "-123456789",
        "0x7fU",
        "-0f3F800000",
        "-0d3FF0000000000000",
        "[%rd1+-8]",
        "[a+0]",
        "{%r1, b}",
        "1.5",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let mut accepted = 0;
    for _ in 0..20_000 {
        let operands: Vec<_> = (0..random.usize(1..4)).map(|_| random.choice(OPERANDS).unwrap()).collect();
        let mut operands = operands.join(random.choice([", ", ", ", ",", "|"]).unwrap());
        if random.bool() {
            operands.insert(
                random.usize(..=operands.len()),
                random.choice(&*Vec::from_iter("%$_.,|+-0aU []{}".chars())).copied().unwrap(),
            );
        }
        let mnemonic = random.choice(MNEMONICS).unwrap();
        let read =
            |end: &str| parse_statements(format!("{mnemonic}{operands}{end}{:20}", "")).map_err(|error| error.message);
        let general = read("/**/;");
        assert_eq!(read(";"), general, "{mnemonic}{operands}");
        accepted += usize::from(general.is_ok());
    }
    assert!(accepted > 1000, "{accepted}");
}
