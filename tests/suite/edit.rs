//! Lossless edits.

use ptx_instructions::prelude::*;
use ptx_instructions::{Spanned, parse_recovering, parse_statements, ret};

type Statements = [Spanned<Statement<Instruction>>];

const SOURCE: &str = include_str!("../data/every_node.ptx");

fn attempt(source: &str, edit: impl FnOnce(&mut Edits<'_>, &Statements)) -> Result<String, Diagnostic> {
    let mut edits = Edits::new(source);
    edit(&mut edits, &parse_statements(source).unwrap().statements);
    let text = String::from_utf8(edits.apply()?).unwrap();
    parse_statements(&text).unwrap();
    Ok(text)
}

fn edited(source: &str, edit: impl FnOnce(&mut Edits<'_>, &Statements)) -> String {
    attempt(source, edit).unwrap()
}

fn with_operand(source: &str, index: usize, operand: &str) -> Result<String, Diagnostic> {
    attempt(source, |edits, all| _ = edits.replace_operand(&all[0].as_instruction().unwrap(), index, operand))
}

#[test]
fn no_edits_change_no_byte() {
    let source = [b"\xef\xbb\xbf// caf\xe9\r\n", SOURCE.as_bytes(), b" \0"].concat();
    assert_eq!(Edits::new(&source).apply().unwrap(), source);
}

#[test]
fn insertions_follow_their_neighbours() {
    let before = |source, index: usize| edited(source, |edits, all| _ = edits.insert_before(&all[index], "trap;"));
    let after = |source, index: usize| edited(source, |edits, all| _ = edits.insert_after(&all[index], "trap;"));
    assert_eq!(before("  ret;\r\n\texit; // c\r\n", 1), "  ret;\r\n\ttrap;\r\n\texit; // c\r\n");
    assert_eq!(before("\u{feff}ret;", 0), "\u{feff}trap;\nret;");
    assert_eq!(before("a: ret;", 1), "a: trap; ret;");
    assert_eq!(before("a:\n    ret;\n", 0), "    trap;\na:\n    ret;\n");
    assert_eq!(after("  ret; /* a\n b */ // c\r\n  exit;", 0), "  ret; /* a\n b */ // c\r\n  trap;\r\n  exit;");
    assert_eq!(after("a:\n    ret;\n", 0), "a:\n    trap;\n    ret;\n");
    assert_eq!(after("ret; exit;", 0), "ret; trap; exit;");
    assert_eq!(after("  ret; // c\0", 0), "  ret; // c\n  trap;\0");
}

#[test]
fn code_of_several_lines_is_indented_and_swallows_nothing() {
    let block: Block<Instruction> = "{ .pragma \"a\nb\"; ret; }".parse().unwrap();
    assert_eq!(
        edited("  exit;\r\n", |edits, all| _ = edits.insert_before(&all[0], block)),
        "  {\r\n  \t.pragma \"a\nb\";\r\n  \tret;\r\n  }\r\n  exit;\r\n"
    );
    let line = " ret; exit;";
    assert_eq!(edited(line, |edits, all| _ = edits.insert_before(&all[1], "// c")), " ret; // c\n exit;");
    assert_eq!(edited(line, |edits, all| _ = edits.replace(&all[0], "trap; // c")), " trap; // c\n  exit;");
    assert_eq!(edited(line, |edits, all| _ = edits.insert_after(&all[0], "// c")), " ret;\n // c\n  exit;");
}

#[test]
fn edits_at_one_place_keep_their_order() {
    let text = edited("\tret;\n\texit;\n", |edits, all| {
        edits.insert_before(&all[1], "c:").insert_before(&all[1], "d:").delete(&all[1]).insert_after(&all[1], "e:");
        edits.insert_after(&all[0], "a:").insert_after(&all[0], "b:").replace(&all[0], ret::Ret::new().with_uni());
    });
    assert_eq!(text, "\tret.uni;\n\ta:\n\tb:\n\tc:\n\td:\n\te:\n");
}

#[test]
fn deleting_keeps_comments_and_neighbours() {
    let without = |source, index: usize| edited(source, |edits, all| _ = edits.delete(&all[index]));
    assert_eq!(without("ret;\r\n  add.u32 a,\r\n b, c; \r\nexit;", 1), "ret;\r\nexit;");
    assert_eq!(without("  ret;  // why\n", 0), "  // why\n");
    assert_eq!(without("ret; trap; exit;", 1), "ret; exit;");
    assert_eq!(without(".target sm_80{}ret;", 1), ".target sm_80 ret;");
}

#[test]
fn items_and_bodies_are_edited_too() {
    let source = ".version 8.0\n.target sm_80\n.global .u32 old;\n.entry a()\n{\n}\n.entry b() { // b\n  ret;\n}\n";
    let module = parse(source).unwrap();
    let mut edits = Edits::new(source);
    edits.delete(&module.items[2]).replace(&module.items[0], Item::<Instruction>::Version(Version::new(8, 5)));
    for kernel in module.kernels() {
        let body = kernel.body.as_ref().unwrap();
        edits.append(body, "exit;").prepend(body, "trap;");
    }
    assert_eq!(
        String::from_utf8(edits.apply().unwrap()).unwrap(),
        ".version 8.5\n.target sm_80\n.entry a()\n{\n\ttrap;\n\texit;\n}\n.entry b() { // b\n  trap;\n  ret;\n  exit;\n}\n"
    );
}

#[test]
fn one_operand_changes_and_nothing_else() {
    let cases = [
        ("@!p add .rn.f32  a ,/* b */ b,1.50;", 1, "x", "@!p add .rn.f32  a ,/* b */ x,1.50;"),
        ("mov.u32%r1,1|2;", 0, "x", "mov.u32 x,1|2;"),
        ("mov.u32 a,(1|2) * 3 ;", 1, "%tid.x", "mov.u32 a,%tid.x ;"),
        ("setp.eq.s32 p|q, a, b;", 1, "x", "setp.eq.s32 p|x, a, b;"),
        ("ld.v2.u32 {a,b}, [c + 0x10];", 1, "[x+4]", "ld.v2.u32 {a,b}, [x+4];"),
        ("mbarrier.arrive.shared::cluster.b64 _, [a];", 0, "[x]", "mbarrier.arrive.shared::cluster.b64 _, [x];"),
        ("tex.1d.v4.s32.s32 v, [t, {c}], o;", 1, "[x]", "tex.1d.v4.s32.s32 v, [x, {c}], o;"),
        ("tex.1d.v4.s32.s32 v, [t, {c} ], o;", 2, "{x}", "tex.1d.v4.s32.s32 v, [t, {x} ], o;"),
        ("tex.1d.v4.s32.s32 v, [t, {c}], o;", 3, "x", "tex.1d.v4.s32.s32 v, [t, {c}], x;"),
        ("ld.const[2].u32 r, [a];", 0, "x", "ld.const[2].u32 x, [a];"),
        ("call (r),\n f,\n (a, b);", 2, "(x)", "call (r),\n f,\n (x);"),
    ];
    for (source, index, operand, expected) in cases {
        assert_eq!(with_operand(source, index, operand).unwrap(), expected);
    }
}

#[test]
fn an_operand_that_does_not_fit_is_an_error() {
    let message = |index, operand| with_operand("ld.u32 a, [b];", index, operand).unwrap_err().message;
    assert_eq!(message(2, "x"), "the instruction has no operand 2");
    assert!(message(1, "x").starts_with("`x` cannot be operand 1"));
    assert!(message(1, "[x]; trap").ends_with("it is not one operand"));
    assert!(message(0, ".volatile r").ends_with("it is not one operand"));
}

#[test]
fn conflicting_edits_are_an_error() {
    let conflicts = |edit: fn(&mut Edits<'_>, &Statements, &Statements)| {
        let result = attempt("bra a;\n{ ret; }", |edits, all| {
            let Statement::Block(block) = &all[1].node else { panic!("no block") };
            edit(edits, all, &block.statements);
        });
        result.is_err_and(|error| error.message.starts_with("conflicting edits") && error.position.is_some())
    };
    assert!(conflicts(|edits, all, _| _ = edits.delete(&all[0]).replace(&all[0], "ret;")));
    assert!(conflicts(|edits, all, _| _ = edits.replace(&all[0], "ret;").replace(&all[0], "exit;")));
    assert!(conflicts(|edits, all, inner| _ = edits.insert_before(&inner[0], "exit;").delete(&all[1])));
    assert!(conflicts(|edits, all, _| {
        edits.replace_operand(&all[0].as_instruction().unwrap(), 0, "b").delete(&all[0]);
    }));
    assert!(!conflicts(|edits, all, inner| _ = edits.delete(&inner[0]).insert_after(&all[1], "exit;")));
}

#[test]
fn a_node_from_elsewhere_is_an_error() {
    let built = Spanned::from(Statement::<Instruction>::Label(Name::new("a")));
    let parsed = parse(SOURCE).unwrap();
    for place in [built.span, parsed.items[0].span] {
        assert!(Edits::new("ret;").delete(place).apply().unwrap_err().message.contains("not in the source"));
    }
}

#[test]
fn text_that_was_not_parsed_can_be_mended() {
    let source = ".version 8.0 .target sm_80 .entry k { retrun; }";
    let (module, _) = parse_recovering(source);
    let mended = Edits::new(source).replace(module.statements().next().unwrap(), "ret;").apply().unwrap();
    assert_eq!(mended, source.replace("retrun", "ret").as_bytes());
}

#[test]
fn many_edits_of_one_line_take_no_time() {
    let text =
        edited(&"ret;".repeat(20_000), |edits, all| all.iter().for_each(|each| _ = edits.insert_after(each, "a:")));
    assert_eq!(text.matches("a:").count(), 20_000);
}

#[test]
fn a_replaced_instruction_keeps_its_guard() {
    let replaced = |code: &dyn std::fmt::Display| attempt("@!p exit;", |edits, all| _ = edits.replace(&all[0], code));
    assert_eq!(replaced(&ret::Ret::new()).unwrap(), "@!p ret;");
    assert_eq!(replaced(&"a: trap; { not.pred p, p; }").unwrap(), "a: @!p trap; { @!p not.pred p, p; }");
    assert_eq!(replaced(&"trap; @q ret;").unwrap(), "trap; @q ret;");
    assert_eq!(replaced(&Guarded::<Instruction>::new(None, ret::Ret::new())).unwrap(), "ret;");
    assert!(replaced(&"not.pred p, p; ret;").unwrap_err().message.contains("cannot keep the guard `@!p`"));
}

#[test]
fn parameters_keep_their_commas() {
    let layouts =
        [("(", ", ", ")"), ("(\n\t", ",\n\t", "\n)"), ("(\n\t", ", // c\n\t", " // c\n)"), ("( ", "\n, ", " )")];
    let parameter = |name: &str| format!(".param .u32 {name}");
    // Two bits for each of three parameters choose what is done to it, and two more what is inserted.
    for (choice, (open, comma, close)) in (0..1 << 12).map(|choice| (choice, layouts[choice % 5 % 4])) {
        let source = format!(
            ".version 8.0 .target sm_80 .entry k{open}{}{close} {{}}",
            ["a", "b", "c"].map(parameter).join(comma)
        );
        let (module, mut edits, mut expected) = (parse(&source).unwrap(), Edits::new(&source), Vec::new());
        for (index, old) in module.function("k").unwrap().parameters().enumerate() {
            let bits = choice >> (4 * index);
            if bits & 4 != 0 {
                edits.insert_before(old, parameter("before"));
                expected.push("before");
            }
            match bits & 3 {
                0 => _ = edits.delete(old),
                1 => expected.push((edits.replace(old.span, parameter("new")), "new").1),
                _ => expected.push(old.name().as_str()),
            }
            if bits & 8 != 0 {
                edits.insert_after(old, format!(", {}", parameter("after")));
                expected.push("after");
            }
        }
        let text = edits.apply().unwrap_or_else(|error| panic!("{choice:x}: {error}"));
        let module = parse(&text).unwrap();
        assert!(module.function("k").unwrap().parameters().map(|each| each.name().as_str()).eq(expected), "{choice:x}");
    }

    let source = ".version 8.0 .target sm_80 .entry k(\n\t.param .u32 a,\n\t.param .u32 b, // b\n\t.param .u32 c\n) {}";
    let module = parse(source).unwrap();
    let [a, b, c] = Vec::from_iter(module.function("k").unwrap().parameters())[..] else { panic!() };
    let text = Edits::new(source).delete(a).insert_after(b, parameter("x")).insert_after(c, parameter("y")).apply();
    let list = "(\n\t.param .u32 b, // b\n\t.param .u32 x,\n\t.param .u32 c,\n\t.param .u32 y\n) {}";
    assert!(text.unwrap().ends_with(list.as_bytes()));
}

#[test]
fn broken_text_is_never_given_back() {
    let source = ".version 8.0 .target sm_80 .entry k {\nret;\nexit; /* c */\n}";
    let module = parse(source).unwrap();
    let [first, second] = Vec::from_iter(module.statements())[..] else { panic!() };
    for code in ["trap", "add.u32 a;", "retrun;", "}", "/*", ".entry f {}"] {
        let error = Edits::new(source).insert_before(first, "a:").insert_before(second, code).apply().unwrap_err();
        assert!(error.message.contains("does not parse") && error.span == second.span, "{code}: {error}");
    }
    assert!(Edits::new(source).delete(&module.items[0]).apply().is_err());
    // A span does not tell which instructions there are.
    assert!(Edits::new(source).insert_before(first.span, "frob a;").apply().is_ok());
    assert!(Edits::new(source).insert_before(first.span, "frob a").apply().is_err());

    let damaged = source.replace("exit;", "exit 1 2;");
    let (module, _) = parse_recovering(&damaged);
    let edited = |code| Edits::new(&damaged).replace(module.statements().next().unwrap(), code).apply();
    assert!(edited("trap;").is_ok() && edited("trap 1 2;").is_err());
}
