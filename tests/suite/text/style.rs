//! The formatter's options, and the comments that switch it off.

use ptx_instructions::{Formatter, Indent, Instruction, parse};

const HEADER: &str = ".version 8.0\n.target sm_80\n.entry k()\n{\n";

/// Formats a body, and asserts that the meaning stays and that the result is a fixed point.
fn formatted(formatter: Formatter, body: &str) -> String {
    let format = |source: &str| String::from_utf8(formatter.format::<Instruction>(source).unwrap().text).unwrap();
    let source = format!("{HEADER}{body}}}\n");
    let text = format(&source);
    assert!(parse(&text).unwrap() == parse(&source).unwrap(), "{text}");
    assert_eq!(format(&text), text);
    text[HEADER.len()..text.len() - 2].into()
}

#[test]
fn the_indentation_can_be_chosen() {
    let formatter = Formatter::new().indent("2".parse().unwrap());
    assert_eq!(formatted(formatter, "\tret;\na: { b: exit; }\n"), "  ret;\na:\n  {\n  b:\n    exit;\n  }\n");
    assert_eq!("tab".parse(), Ok(Indent::Tab));
    assert!(["0", "17", "", "tabs"].iter().all(|text| text.parse::<Indent>().is_err()));
}

#[test]
fn alignment_can_be_kept() {
    const ALIGNED: &str = "    .reg .b32   a,  b;     // values
    .reg .pred  p;         // a condition,
                           // which is set below
    .local .u8  t[] = {  1,  2,
                        10, 20 };

    ld.u32      a,  [b + 4];
    mad.lo.u32  a,  a,     /* x */  b,
                    1;
@p  bra         done;
    @!p ret;
done:                      // the end
";
    let formatter = Formatter::new().indent(Indent::Spaces(4)).keep_alignment(true);
    assert_eq!(formatted(formatter, ALIGNED), ALIGNED);
    assert_eq!(
        formatted(formatter, " exit ;  // a\n         // b\n  // c\nret;ret;\n"),
        "    exit ;  // a\n            // b\n    // c\n    ret;\n    ret;\n"
    );
}

#[test]
fn a_comment_switches_the_formatter_off() {
    let source = "ret ;\n// fmt: off\n  add.u32  a ,b,c; ret ;\n\n\n /* fmt: on */\nexit ;\n";
    let expected = "\tret;\n\t// fmt: off\n  add.u32  a ,b,c; ret ;\n\n\n /* fmt: on */\n\texit;\n";
    assert_eq!(formatted(Formatter::new(), source), expected);
    assert_eq!(formatted(Formatter::new(), "ret ; // fmt: off\n exit ;  "), "\tret; // fmt: off\n exit ;  ");
}

#[test]
fn any_gaps_give_a_fixed_point_in_any_style() {
    const SOURCE: &str = include_str!("../../data/every_node.ptx");
    const FILLERS: [&str; 8] = ["  ", "\t", "\n", "\n   ", " // c\n", "/* c */", "// fmt: off\n", "\n/* fmt: on */"];
    let (mut rng, expected) = (fastrand::Rng::with_seed(1), parse(SOURCE).unwrap());
    let (head, tail) = SOURCE.split_at(SOURCE.find("/* Variables").unwrap());
    let (tail, end) = tail.split_at(tail.find(".nv_inter").unwrap());
    for _ in 0..200 {
        let mut source = head.to_owned();
        let mut copied = 0;
        for token in ptx_instructions::lexer::tokenize(tail).filter(|_| rng.u8(..6) == 0).collect::<Vec<_>>() {
            source += &tail[copied..token.span().start as usize];
            source += rng.choice(FILLERS).unwrap();
            copied = token.span().start as usize;
        }
        source.extend([&tail[copied..], end]);
        let formatter =
            Formatter::new().indent(rng.choice([Indent::Tab, Indent::Spaces(3)]).unwrap()).keep_alignment(rng.bool());
        let format = |source: &str| String::from_utf8(formatter.format::<Instruction>(source).unwrap().text).unwrap();
        let text = format(&source);
        assert!(parse(&text).unwrap() == expected, "{text}");
        assert_eq!(
            format(&text).lines().zip(text.lines()).find(|(again, first)| again != first),
            None,
            "{formatter:?}"
        );
    }
}
