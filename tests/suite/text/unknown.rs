//! Modules of a later release, with words that the instruction set lacks.

use ptx_instructions::prelude::*;
use ptx_instructions::tree::Unknown;
use ptx_instructions::{Formatter, MAX_ERRORS, Severity, check_source, json, parse_lenient, parse_recovering};

use crate::command;

const LATER: &str = "\
.version 99.0
.target sm_990
.address_size 64
.profile fast,   3
.tiles t {
  {1} 2
}
.visible .tmem .align 16 .b32 pool[4];

.entry job(
\t.param .u64 .ptr .restrict out,
\t.param .u32 n
)
.maxtmemcols 128, 2
.maxntid 32
{
\t.reg .f8x4 packed, more<2>;
\t.unroll 4;
\t@!p softmax.approx.f32 f0|p, [a+4], {f1, f2};
\tcvt.rn.satfinite.e3m4x2.f32 h, f0, f1;
\tadd.u32 a, b, c, d;
\tsoftmax.approx.f32 f0, f1;
\tf: .callprototype _ (.reg .f8x4 _) .fast;
\tret;
}
";

fn body(statements: &str) -> String {
    format!(".version 8.0 .target sm_80 .entry k {{\n{statements}\n}}")
}

#[test]
fn unknown_text_keeps_the_function_around_it() {
    use Unknown::{Declaration, Directive, Instruction};
    let (module, errors) = parse_recovering(LATER);
    let kinds = Vec::from_iter(module.unparsed().map(|unparsed| unparsed.unknown.unwrap()));
    assert_eq!(kinds[..7], [Directive, Directive, Declaration, Declaration, Directive, Declaration, Directive]);
    assert_eq!(kinds[7..], [Instruction, Instruction, Instruction, Instruction, Declaration, Directive]);
    assert_eq!(errors.len(), kinds.len());

    let job = module.function("job").unwrap();
    assert_eq!(Vec::from_iter(job.parameters().map(|each| each.name().as_str())), ["out", "n"]);
    assert_eq!((job.header.signature.directives.len(), job.instructions().count()), (2, 1));
    assert!(parse_recovering(module.to_string()).0 == module);
    assert!(json::from_slice::<ptx_instructions::Instruction>(json::to_string(&module)).unwrap() == module);
    assert_eq!(parse(LATER).unwrap_err(), errors[0]);
}

#[test]
fn an_unknown_part_of_a_signature_is_one_error() {
    for header in [".entry k() .maxtmemcols 1", ".entry k(.param .f8x4 p)", ".func (.reg .f8x4 r) f()"] {
        let source = format!(".version 8.0 .target sm_80 {header} {{ ret; }}");
        assert_eq!(check_source(&source), [parse(&source).unwrap_err()]);
        assert_eq!(check(&parse_recovering(&source).0).len(), 1, "{header}");
        assert!(header.parse::<ptx_instructions::tree::FunctionHeader>().is_err());
    }
}

#[test]
fn a_lenient_parse_warns_once_of_each_kind() {
    let (module, warnings) = parse_lenient(LATER).unwrap();
    assert!(module == parse_recovering(LATER).0);
    let words = Vec::from_iter(warnings.iter().map(|warning| &LATER[warning.span.range()]));
    let expected =
        ".profile;.tiles;.tmem;.restrict;.maxtmemcols;.f8x4;.unroll;softmax;.e3m4x2;add.u32 a, b, c, d;.fast";
    assert_eq!(words.join(";"), expected);
    assert!(warnings.iter().all(|warning| warning.severity == Severity::Warning && warning.position.is_some()));

    let (module, warnings) = parse_lenient(body(&"frob a;".repeat(2 * MAX_ERRORS))).unwrap();
    assert_eq!((module.unparsed().count(), warnings.len()), (2 * MAX_ERRORS, 1));
}

#[test]
fn the_formatter_lays_unknown_text_out() {
    let untidy =
        LATER.replace("\n\t", "\n  ").replace("f0, ", "f0 ,").replace("packed, ", "packed,").replace(")\n.", ") .");
    let formatted = Formatter::new().format::<Instruction>(untidy).unwrap();
    assert_eq!(String::from_utf8(formatted.text).unwrap(), LATER);
    assert_eq!(formatted.unknown.len(), 11);
}

#[test]
fn broken_text_is_refused_all_the_same() {
    for statements in [
        "frob a, b\nret;",
        "done\nret;",
        "frob a,, b;",
        "frob [a;",
        "frob \"a\";",
        ".reg .f8x4 a\nmov.u32 a, b;",
        ".reg .f8x4;",
        ".unroll (4;",
        ".unroll 4 `",
        ".maxntid 32",
        "frob a; {",
        // In a release that is known, known words that do not go together are a mistake.
        "add.u32 a, b;",
        "add a, b, c;",
    ] {
        assert!(parse_lenient(body(statements)).is_err(), "{statements}");
        assert!(Formatter::new().format::<Instruction>(body(statements)).is_err(), "{statements}");
    }
}

#[test]
fn counts_and_graphs_show_what_is_unknown() {
    let run = |arguments: &str, source: &str| {
        let done = command::run(command::colourless(command::PTX).args(arguments.split(' ')).arg("-"), source);
        assert!(done.status == 0 && done.err.starts_with("warning: "), "{done:?}");
        done.out
    };
    assert_eq!(run("fmt", LATER), LATER);
    assert!(run("stats", LATER).contains("// incomplete"));
    let stats: serde_json::Value = run("stats --format json", LATER).parse().unwrap();
    let job = &stats["kernels"][0];
    assert!(job["instruction_count"] == 5 && job["instructions"]["(unknown)"] == 4 && job["incomplete"] == true);
    assert!(job["parameters"][1]["offset"].is_null() && job["parameter_bytes"].is_null());

    let graph = run("cfg", &body("a: frob; b: @p bra c; jump /* \x1b */ a; c: trap; frob; ret; frob;"));
    let blocks = Vec::from_iter(graph.lines().filter_map(|line| line.split_once("[label=\"")?.1.split_once("\\l\"")));
    let expected = [
        r"a:\lfrob; // unknown",
        r"b:\l@p bra c;",
        r"jump a; // unknown",
        r"c:\ltrap;",
        r"frob; // unknown\lret;",
        r"frob; // unknown",
    ];
    assert_eq!(Vec::from_iter(blocks.iter().map(|block| block.0)), expected, "{graph}");
    assert!(graph.contains("f0_b2 -> f0_b0 [label=\"unknown\", style=dotted];"), "{graph}");
}

#[test]
fn damaged_unknown_text_is_refused_or_keeps_its_tokens() {
    const PIECES: [&str; 16] = [
        "",
        "",
        "\n",
        " ",
        ";",
        ",",
        "{",
        "}",
        "(",
        ")",
        ".new",
        " .new ",
        " x ",
        " // c\n",
        "/* c\n*/",
        "\n#line 1 \"a\"\n",
    ];
    let tokens = |text: &[u8]| {
        let stream = ptx_instructions::lexer::tokenize(text).flat_map(|token| token.text);
        Vec::from_iter(stream.copied().filter(|byte| !byte.is_ascii_whitespace()))
    };
    let (mut rng, mut accepted) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..500 {
        let mut source = LATER.to_owned();
        for _ in 0..rng.u8(1..4) {
            let at = rng.usize(..source.len() - 8);
            source.replace_range(at..at + rng.choice([0, 0, 1, 7]).unwrap(), rng.choice(PIECES).unwrap());
        }
        let formatter = Formatter::new().keep_alignment(rng.bool());
        let Ok(first) = formatter.format::<Instruction>(&source) else { continue };
        let shown = String::from_utf8_lossy(&first.text);
        assert_eq!(tokens(&first.text), tokens(source.as_bytes()), "{source}");
        assert!(
            formatter.format::<Instruction>(&first.text).is_ok_and(|again| again.text == first.text),
            "{source}{shown}"
        );
        assert!(parse_lenient(&source).unwrap().0 == parse_recovering(&source).0, "{source}");
        accepted += 1;
    }
    assert!(accepted > 60, "{accepted}");
}
