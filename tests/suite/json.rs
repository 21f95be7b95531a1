//! The JSON format.

use ptx_instructions::{Diagnostic, MAX_NESTING, Module, json, parse, parse_recovering};
use serde_json::{Value, json};

/// Written by the first release. It must never be regenerated: every later release has to read it.
const VERSION_1: &str = include_str!("../data/version_1.json");

const EVERY_NODE: &str = include_str!("../data/every_node.ptx");
const HEADER: &str = ".version 8.0\n.target sm_80\n";

fn read(document: impl ToString) -> Result<Module, Diagnostic> {
    json::from_slice(document.to_string())
}

fn with_item(item: impl ToString) -> String {
    format!(r#"{{"format_version":1,"items":[{{"version":"8.0"}},{{"target":["sm_80"]}},{}]}}"#, item.to_string())
}

fn with_statements(statements: impl ToString) -> String {
    with_item(format!(r#"{{"function":{{"kind":".entry","name":"k","body":[{}]}}}}"#, statements.to_string()))
}

fn with_operand(operand: impl ToString) -> String {
    let operands = format!(r#""operands":["x",{}]"#, operand.to_string());
    with_statements(format!(r#"{{"instruction":{{"opcode":"mov","modifiers":[".b64"],{operands}}}}}"#))
}

fn with_variable(variable: impl ToString) -> String {
    let storage = r#""storage":{"space":".global","type":".u32"}"#;
    with_item(format!(r#"{{"declaration":{{{storage},"variables":[{}]}}}}"#, variable.to_string()))
}

#[track_caller]
fn assert_refused(document: impl ToString, words: &str) {
    let error = read(document).expect_err(words);
    assert!(error.message.contains(words) && error.position.is_some(), "{error}");
}

/// Calls `change` on each value of the document in turn, with the whole document to look at after.
fn each_change(document: &Value, change: impl Fn(&mut Value) -> bool, mut look: impl FnMut(&str, &Value)) {
    let mut pointers = vec![String::new()];
    while let Some(pointer) = pointers.pop() {
        match document.pointer(&pointer).unwrap() {
            Value::Array(array) => pointers.extend((0..array.len()).map(|index| format!("{pointer}/{index}"))),
            Value::Object(object) => pointers.extend(object.keys().map(|key| format!("{pointer}/{key}"))),
            _ => {}
        }
        if change(&mut document.pointer(&pointer).unwrap().clone()) {
            let mut changed = document.clone();
            change(changed.pointer_mut(&pointer).unwrap());
            look(&pointer, &changed);
        }
    }
}

#[test]
fn the_stored_document_is_read_and_written_the_same() {
    let module = read(VERSION_1).unwrap();
    assert!(json::to_string(&module).lines().eq(VERSION_1.lines()));
    assert!(module.to_string().contains("\t@!p ld.global.v2.u32 {%r2, _}, [table+-4];\n"));
    assert_eq!(parse(module.to_string()).unwrap(), module);
}

#[test]
fn every_node_comes_back_equal() {
    let module = parse(EVERY_NODE).unwrap();
    assert_eq!(read(json::to_string(&module)).unwrap(), module);
}

#[test]
fn serde_takes_the_same_format_with_keys_in_any_order() {
    let module = read(VERSION_1).unwrap();
    let sorted = serde_json::to_value(&module).unwrap();
    assert_eq!(sorted, serde_json::from_str::<Value>(VERSION_1).unwrap());
    assert_eq!(read(format!("\u{feff}{sorted:#}").replace('\n', "\r\n")).unwrap(), module);
    assert_eq!(serde_json::from_value::<Module>(sorted).unwrap(), module);
}

#[test]
fn the_manual_names_every_key() {
    let manual = include_str!("../../docs/json.md");
    for key in VERSION_1.split("\":").filter_map(|before| before.rsplit_once('"')).map(|(_, key)| key) {
        let is_key = key.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') && !key.is_empty();
        assert!(!is_key || manual.contains(&format!("`{key}`")) || manual.contains(&format!("`{key}?`")), "{key}");
    }
}

#[test]
fn wide_numbers_are_strings_and_stay_exact() {
    let cases = [
        ("9007199254740993", json!({"integer": "9007199254740993"})),
        ("-9223372036854775808", json!({"integer": "-9223372036854775808"})),
        ("0xFFFFFFFFFFFFFFFF", json!({"unsigned": "18446744073709551615"})),
        ("1U", json!({"unsigned": "1"})),
        ("0f7FA00001", json!({"f32": "0f7FA00001"})),
        ("-0.0", json!({"f64": "0d8000000000000000"})),
    ];
    for (literal, expected) in cases {
        let module = parse(format!("{HEADER}.entry k {{ mov.b64 x, {literal}; }}")).unwrap();
        assert!(json::to_string(&module).contains(&expected.to_string()), "{literal}");
        assert_eq!(read(with_operand(expected)).unwrap(), module);
    }
    assert_refused(with_operand(json!({"integer": 1})), "expected a string with a signed 64-bit integer");
    assert_refused(with_operand(json!({"integer": "9223372036854775808"})), "expected a signed 64-bit integer");
    assert_refused(with_operand(json!({"f32": "0f3F80"})), "8 hexadecimal digits");
}

#[test]
fn what_is_written_is_printable_ascii() {
    let module = parse(format!("{HEADER}.file 1 \"\x1b[2J\x7f\u{202e}\u{1f600}\\\"")).unwrap();
    let text = json::to_string(&module);
    assert!(text.contains(r#""\u001b[2J\u007f\u202e\ud83d\ude00\\""#), "{text}");
    assert_eq!(read(text).unwrap(), module);
}

#[test]
fn errors_are_located_in_the_document() {
    let error = read("{\"format_version\": 1,\n \"items\": [{\"version\": \"\u{e9}8\"}]}").unwrap_err();
    assert_eq!(error.to_string(), r"2:27: expected a version such as `8.0`, found `\xc3\xa98`");
    let error = json::from_slice::<ptx_instructions::Instruction>(b"{\n\"\xff\"").unwrap_err();
    assert_eq!(error.to_string(), "2:2: JSON must be UTF-8");
    assert_refused("", "not valid JSON");
    assert_refused(&VERSION_1[..500], "not valid JSON");
    assert_refused(format!("{VERSION_1}{{}}"), "trailing characters");
    assert_refused(json!({"format_version": 2, "items": [{"new": 1}]}), "`format_version` 2");
    assert_refused(r#"{"format_version":1}"#, "lacks the key `items`");
    assert_refused(r#"{"format_version":1,"format_version":1}"#, "`format_version` is repeated");
    assert_refused(with_item("{}"), "exactly one key");
    assert_refused(with_statements(json!({"instruction": {"opcode": "rett"}})), "did you mean `ret`?");
    assert!(read(with_item(json!("\x1b".repeat(9999)))).unwrap_err().message.len() < 500);
}

#[test]
fn no_object_takes_an_unknown_key() {
    let add_key =
        |value: &mut Value| value.as_object_mut().map(|object| object.insert("zzz".into(), 1.into())).is_some();
    each_change(&VERSION_1.parse().unwrap(), add_key, |pointer, changed| assert!(read(changed).is_err(), "{pointer}"));
}

#[test]
fn no_string_can_turn_into_more_ptx() {
    let original = read(VERSION_1).unwrap();
    let size = |module: &Module| (module.items.len(), module.statements().count());
    let tails = ["; trap", "\"; trap; .pragma \"", "\n.global .u32 evil;", " /*", ", x", " .source_end } } evil:"];
    for tail in tails {
        let append = |value: &mut Value| {
            if let Value::String(text) = value {
                *text += tail;
                true
            } else {
                false
            }
        };
        each_change(&VERSION_1.parse().unwrap(), append, |pointer, changed| {
            let Ok(module) = read(changed) else { return };
            assert_eq!(size(&module), size(&original), "{pointer}");
            assert!(parse(module.to_string()).is_ok_and(|reread| reread == module), "{pointer}: {tail}");
        });
    }
}

#[test]
fn shapes_that_the_grammar_lacks_are_refused() {
    assert_refused(with_operand(json!({"minus": {"expression": "1 + 2"}})), "unknown key `expression`");
    assert_refused(with_operand(json!({"vector": [{"vector": ["a"]}]})), "unknown key `vector`");
    assert_refused(with_operand(json!({"vector": []})), "expected an operand");
    assert_refused(with_operand(json!({"pair": ["a"]})), "needs two operands");
    assert_refused(with_operand(json!({"expression": "a"})), "expected a constant expression");
    assert_refused(with_operand(json!(".sat")), "expected a name");
    assert_refused(with_variable(json!({"name": "a", "count": 2, "dimensions": ["2"]})), "this prints as");
    assert_refused(with_item(json!({"pragma": []})), "this prints as");
    assert_refused(with_item(json!({"file": {"index": 1, "name": "a", "size": "1"}})), "means something else");
    assert_refused(with_item(json!({"line_marker": {"line": "1", "file": "a\nb"}})), "this prints as");
    assert_refused(with_item(json!({"section": {"name": ".b8"}})), "a section's name");
    assert_refused(with_statements(json!({"function": {"kind": ".func", "name": "f", "body": []}})), "key `body`");
    assert_refused(with_statements(json!({"function": {"kind": ".entry", "name": "f"}})), "this prints as");
}

#[test]
fn the_header_must_be_in_order() {
    assert_refused(json!({"format_version": 1, "items": []}), "must start with one `version`");
    assert_refused(json!({"format_version": 1, "items": [{"version": "8.0"}]}), "then `target`");
    assert_refused(with_item(json!({"version": "8.0"})), "must start with one `version`");
    assert_refused(with_item(r#"{"pragma":["a"]},{"address_size":64}"#), "then any `address_size`");
    assert_refused(with_item(json!({"body": []})), "must follow `unparsed`");
}

#[test]
fn a_list_of_bytes_may_be_written_out() {
    let module = read(with_variable(json!({"name": "a", "dimensions": [null], "initializer": [{"integer": "7"}]})));
    assert_eq!(module.unwrap(), parse(format!("{HEADER}.global .u32 a[] = {{7}};")).unwrap());
}

#[test]
fn unparsed_text_survives() {
    let source = b".version 8.0 .target sm_80 .novel 1; .entry a(?) { ret; } .entry k { frob.x \xff, 1; { bad } ret; }";
    let (module, errors) = parse_recovering(source);
    assert_eq!(errors.len(), 4);
    let document = json::to_string(&module);
    assert!(document.contains(r#"{"unparsed":".novel 1;"}"#) && document.contains(",255,"), "{document}");
    assert_eq!(read(document).unwrap(), module);
}

#[test]
fn unparsed_text_must_stay_unparsed() {
    for text in ["trap;", "frob; trap;", "frob; }\n.entry evil {", "frob /*", "{", "evil:"] {
        let statements = format!(r#"{},{{"instruction":{{"opcode":"ret"}}}}"#, json!({"unparsed": text}));
        assert_refused(with_statements(statements), "some `unparsed` text");
    }
}

#[test]
fn blank_unparsed_text_does_not_stand_for_a_header() {
    for text in ["", "// .version 8.0"] {
        let document = json!({"format_version": 1, "items": [{"unparsed": text}, {"target": ["sm_80"]}]});
        assert_refused(document, "expected `.version`");
    }
}

#[test]
fn nesting_beyond_the_limit_is_refused() {
    let blocks = |depth: usize| with_statements(r#"{"block":["#.repeat(depth) + &"]}".repeat(depth));
    let lists = |depth: usize| {
        with_variable(format!(r#"{{"name":"a","initializer":{}{}}}"#, "[".repeat(depth), "]".repeat(depth)))
    };
    assert!(read(blocks(MAX_NESTING)).is_ok() && read(lists(MAX_NESTING)).is_ok());
    for depth in [MAX_NESTING + 1, 100_000] {
        assert_refused(blocks(depth), "blocks nest more than 512 deep");
        assert_refused(lists(depth), "nests more than 512 deep");
        assert_refused(with_operand(r#"{"element":{"array":"a","index":"#.repeat(depth)), "unknown key `element`");
        assert_refused("[".repeat(depth), "expected an object");
    }
}

#[test]
fn a_users_instructions_go_through_json() {
    use ptx_instructions::{Instruction, instruction_set, parse_with, ptx_instruction};
    ptx_instruction! { frob{.fast}.b32 d{|p}, [a], 16, _; }
    instruction_set! { enum Extended { frob, Instruction } }

    let module = parse_with::<Extended>(format!("{HEADER}.entry k {{ frob.b32.fast x|p, [y], 16, _; ret; }}")).unwrap();
    let document = json::to_string(&module);
    let operands = r#"[{"pair":["x","p"]},{"address":{"base":"y","offset":"0"}},{"integer":"16"},"_"]"#;
    assert!(document.contains(&format!(r#""opcode":"frob","modifiers":[".fast",".b32"],"operands":{operands}"#)));
    assert_eq!(json::from_slice::<Extended>(&document).unwrap(), module);
    assert_refused(document, "unknown instruction `frob`");
}

#[test]
fn embedded_source_of_the_first_release_still_opens() {
    let module = read(with_item(json!({"source_section": [{"ir_name": "ir", "file": 1, "source": "\nx "}]}))).unwrap();
    assert!(module.to_string().contains("\nx \n.source_end"));
}

/// A space at the start keeps a document off the reader's fast path.
#[test]
fn the_fast_path_reads_what_the_general_path_reads() {
    let more = ".entry m { @p ld.u32 a, [b]; mov.f32 a, 1.5; mov.f32 a, 0f3F800000; st.v2.u32 [a+8], {b, c}; ret; }";
    let document = json::to_string(&parse(format!("{EVERY_NODE}{more}")).unwrap());
    let (mut random, mut accepted) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..1500 {
        let mut changed = document.clone();
        let at = random.usize(document.find(r#""name":"kernel""#).unwrap()..document.len());
        let insertions = ["0", "-", ".", "_", "$", ":", "x", " ", "\n", ",", "\"", "]", "}", "WARP_SZ", "99999999999"];
        changed.replace_range(
            at..at + random.usize(..2),
            random.choice(insertions).filter(|_| random.bool()).unwrap_or(""),
        );
        let general = read(format!(" {changed}")).ok();
        assert!(read(&changed).ok() == general, "{}", &changed[at - 40..changed.len().min(at + 40)]);
        accepted += usize::from(general.is_some());
    }
    assert!(accepted > 300, "{accepted}");
}
