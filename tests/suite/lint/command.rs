//! The options of `ptx check` for GPUs and warnings, and what it prints of them.

use serde_json::{Value, json};

use crate::command::{PTX, Run, colourless, run};

/// It draws `out-of-bounds` and `impossible-launch`.
const FAULTY: &str = r#".version 8.7
.target sm_80
.address_size 64
.entry _Z4fillPf() .reqntid 2048 {
.shared .align 4 .b8 part[32];
.loc 1 12 5
st.shared.u32 [part+64], 1;
}
.file 1 "fill.cu"
"#;

fn check(options: &str, source: &str) -> Run {
    run(colourless(PTX).args(["check", "-"]).args(options.split_whitespace()), source)
}

#[test]
fn levels_work_as_in_rustc() {
    let cases = [
        ("", "warning warning", 0),
        ("--allow warnings", "", 0),
        ("--deny warnings", "error error", 1),
        ("--allow impossible-launch", "warning", 0),
        ("--deny out-of-bounds", "warning error", 1),
        ("--deny warnings --allow out-of-bounds", "error", 1),
        ("--allow out-of-bounds --deny warnings", "error", 1),
        ("--allow warnings --deny out-of-bounds", "error", 1),
        ("--deny out-of-bounds --allow out-of-bounds", "warning", 0),
        ("--allow out-of-bounds --deny out-of-bounds", "warning error", 1),
        ("-D warnings -W out-of-bounds,impossible-launch", "warning warning", 0),
    ];
    for (options, severities, status) in cases {
        let result = check(&format!("--message-format short {options}"), FAULTY);
        let found = Vec::from_iter(result.err.lines().map(|line| line.split(": ").nth(1).unwrap())).join(" ");
        assert_eq!((found.as_str(), result.status), (severities, status), "{options}");
    }
}

#[test]
fn an_unknown_name_is_a_usage_error_that_lists_the_valid_ones() {
    let cases = [
        ("--arch sm_81", "sm_80, sm_86"),
        ("--arch sm_70", "`--cuda 12.9` or older; CUDA 13.5 has sm_75, sm_80"),
        ("--cuda 12.22", "12.2, 12.3"),
        ("--deny frob", "out-of-bounds, "),
        ("--allow wrong-gpu", "out-of-bounds, "),
    ];
    for (options, valid) in cases {
        let result = check(options, FAULTY);
        assert!(result.status == 2 && result.err.contains(valid), "{result:?}");
    }
}

#[test]
fn a_diagnostic_has_its_second_place_its_function_and_its_source_line() {
    let human = "\
warning: bytes 64 to 67 are accessed in `part`, which has 32 [out-of-bounds]
 --> <stdin>:7:1
  |
7 | st.shared.u32 [part+64], 1;
  | ^^^^^^^^^^^^^^^^^^^^^^^^^^^
  |
  = note: in `fill(float*)`, from fill.cu:12:5
note: it is declared here
 --> <stdin>:5:1
  |
5 | .shared .align 4 .b8 part[32];
  | ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^

";
    assert_eq!(check("-A impossible-launch", FAULTY).err, human);
    let object: Value = check("-A impossible-launch --message-format json", FAULTY).out.parse().unwrap();
    assert_eq!((&object["function"], &object["related"]["line"]), (&json!("fill(float*)"), &json!(5)));
    assert_eq!(object["source"], json!({ "file": "fill.cu", "line": 12, "column": 5 }));
    let error = check("--message-format short", &FAULTY.replace("[part+64]", "[_Z4partv]")).err;
    assert!(error.contains("`_Z4partv` (`part()`) is not declared; in `fill(float*)`, from fill.cu:12:5"), "{error}");
}

#[test]
fn warnings_do_not_crowd_out_an_error() {
    let many = FAULTY.replace("st.shared.u32 [part+64], 1;", &"st.shared.u32 [part+64], 1;\n".repeat(10_100));
    let result = check("", &(many + ".entry bad() { bra nowhere; }"));
    assert!(result.status == 1 && result.err.contains("`nowhere` is not declared"));
}
