//! The two examples in the explanation of each code.

use std::collections::HashSet;

use ptx_instructions::check_source;
use ptx_lint::Code;
use serde_json::Value;

use crate::command::{PTX, colourless, run};

/// The code and the severity of all that `ptx check` reports, with the options in the example's first line.
fn reported(example: &str) -> HashSet<(String, String)> {
    let options = example.lines().next().unwrap().strip_prefix("// ptx check ").unwrap_or_default();
    let mut command = colourless(PTX);
    let result =
        run(command.args(["check", "--message-format", "json", "-"]).args(options.split_whitespace()), example);
    assert_eq!(result.err, "");
    let objects = result.out.lines().map(|line| line.parse::<Value>().unwrap());
    objects.map(|object| ["code", "severity"].map(|key| object[key].as_str().unwrap().into()).into()).collect()
}

#[test]
fn the_wrong_example_has_just_its_fault_and_the_right_one_has_none() {
    // The examples of inline assembly are tested beside it.
    for code in Code::all().filter(|code| !code.summary().to_lowercase().contains("inline assembly")) {
        let text = code.explanation();
        let examples = Vec::from_iter(text.split("```ptx\n").skip(1).map(|rest| rest.split("```").next().unwrap()));
        let [wrong, right] = examples[..] else { panic!("{code} has {} examples", examples.len()) };
        assert_eq!(reported(wrong), [(code.to_string(), code.severity().to_string())].into(), "{wrong}");
        assert_eq!(reported(right), [].into(), "{right}");
    }
}

#[test]
fn each_code_has_a_name_of_its_own_and_the_command_explains_it() {
    assert_eq!(HashSet::<_>::from_iter(Code::all().map(Code::name)).len(), Code::all().count());
    let explain = |topic| run(colourless(PTX).args(["explain", topic]), "");
    let list = explain("codes").out;
    assert!(Code::all().all(|code| list.contains(code.name()) && code.summary().ends_with('.')), "{list}");
    assert_eq!(explain("out-of-bounds").out, "out-of-bounds".parse::<Code>().unwrap().explanation());
    let unknown = explain("out-of-bound");
    assert!(unknown.status == 2 && unknown.err.contains("out-of-bounds, "), "{unknown:?}");
}

#[test]
fn the_fix_of_a_misspelling_mends_it() {
    let right = ".version 8.0 .target sm_80 .entry k() { .reg .u32 total; mbarrier.inval.b64 [total]; add.u32 total, total, 1; }";
    for (word, slip) in [
        ("add.", "adf."),
        (".u32 total,", ".u33 total,"),
        ("total, 1", "totol, 1"),
        ("sm_80", "sm80"),
        ("inval", "invel"),
    ] {
        let mut text = right.replacen(word, slip, 1);
        let error = check_source(&text).remove(0);
        text.replace_range(error.span.range(), error.fix.as_deref().expect(slip));
        assert_eq!(check_source(&text), [], "{error}");
    }
}

#[test]
fn an_error_can_point_at_a_declaration() {
    for body in ["add.u64 t, 1, 1;", ".reg .b64 t;"] {
        let errors = check_source(format!(".version 8.0 .target sm_80 .entry k() {{\n.reg .b32 t;\n{body} }}"));
        assert_eq!(errors[0].related.as_ref().unwrap().position.unwrap().line, 2, "{body}");
    }
}
