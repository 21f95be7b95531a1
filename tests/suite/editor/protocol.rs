//! `ptx lsp`, the real binary.

use serde_json::{Value, json};

use super::client::{Client, range};
use crate::command::PTX;

/// CR LF, and characters of two and of four bytes before the places that are asked about.
const SOURCE: &str = ".version 8.0\r\n.target sm_80\r\n.address_size 64\r\n.entry k()\r\n{\r\n  .reg .b32 x;\r\n\
    /* é😀 */ mov.u32 x, 0;\r\ndone:\r\n  ret;\r\n}\r\n";

#[test]
fn errors_follow_the_edits_and_have_fixes() {
    let mut client = Client::start(PTX, &[]);
    assert_eq!(client.open("a.ptx", SOURCE), json!([]));
    let errors = client.edit(range(6, 10, 13), "mvo");
    assert_eq!((&errors[0]["range"], &errors[0]["severity"], &errors[1]), (&range(6, 10, 13), &json!(1), &Value::Null));

    let actions =
        client.ask("codeAction", (0, 0), json!({ "range": range(6, 11, 11), "context": { "diagnostics": [] } }));
    let fix = &actions["result"][0]["edit"]["changes"]["file:///a.ptx"][0];
    assert_eq!(client.edit(fix["range"].clone(), fix["newText"].as_str().unwrap()), json!([]));

    let warnings = client.edit(range(8, 0, 0), ".shared .b8 s[4]; st.shared.u8 [s+4], 0;");
    assert_eq!((&warnings[0]["code"], &warnings[0]["severity"]), (&json!("out-of-bounds"), &json!(2)));

    let errors = client.open("a.cu", "void f() { /* é */ asm(\"mov.u33 %0, 1;\" : \"=r\"(x)); }");
    assert_eq!(errors[0]["range"], range(0, 27, 31));
    assert_eq!(
        client.ask("formatting", (0, 0), json!({ "options": { "tabSize": 4, "insertSpaces": true } }))["result"],
        Value::Null
    );
    assert!(client.shut_down());
}

#[test]
fn each_request_is_answered_in_the_protocols_positions() {
    let mut client = Client::start(PTX, &["--indent", "2"]);
    client.open("a.ptx", SOURCE);
    let mut ask = |method, at, params| client.ask(method, at, params)["result"].take();
    let (x, declared, used) = ((6, 18), range(5, 12, 13), range(6, 18, 19));

    assert_eq!(
        ask("hover", x, json!({})),
        json!({ "contents": { "kind": "markdown", "value": "```ptx\n.reg .b32 x;\n```" }, "range": used })
    );
    assert_eq!(ask("definition", x, json!({}))["range"], declared);
    assert_eq!(
        ask("references", x, json!({ "context": { "includeDeclaration": false } })),
        json!([{ "uri": "file:///a.ptx", "range": used }])
    );
    assert_eq!(ask("prepareRename", x, json!({})), used);
    let edits = json!([{ "range": declared, "newText": "y" }, { "range": used, "newText": "y" }]);
    assert_eq!(ask("rename", x, json!({ "newName": "y" }))["changes"]["file:///a.ptx"], edits);
    assert_eq!(
        ask("completion", (6, 16), json!({}))["items"][0]["textEdit"],
        json!({ "range": range(6, 13, 16), "newText": ".u32" })
    );
    assert_eq!(ask("signatureHelp", (6, 21), json!({}))["activeParameter"], 1);

    let symbols = ask("documentSymbol", x, json!({}));
    assert_eq!((&symbols[0]["selectionRange"], &symbols[0]["children"][0]["name"]), (&range(3, 7, 8), &json!("done")));
    assert_eq!(ask("foldingRange", x, json!({})), json!([{ "startLine": 4, "endLine": 8 }]));
    // A comment, an opcode, a type, a variable and a number.
    let tokens = [6, 0, 9, 0, 0, 0, 10, 3, 3, 0, 0, 3, 4, 5, 0, 0, 5, 1, 7, 0, 0, 3, 1, 2, 0];
    assert_eq!(ask("semanticTokens/range", x, json!({ "range": range(6, 0, 99) }))["data"], json!(tokens));
    assert!(ask("semanticTokens/full", x, json!({}))["data"].as_array().unwrap().len() > tokens.len());

    let formatted = ask("formatting", x, json!({ "options": { "tabSize": 8, "insertSpaces": false } }));
    assert_eq!(formatted[0]["range"]["end"], json!({ "line": 10, "character": 0 }));
    assert!(formatted[0]["newText"].as_str().unwrap().contains("\ndone:\n  ret;\n"), "{formatted}");
    assert!(client.shut_down());
}

#[test]
fn a_bad_request_gets_an_error_and_the_server_goes_on() {
    let mut client = Client::start(PTX, &[]);
    assert_eq!(client.ask("hover", (0, 0), json!({}))["error"]["code"], -32602);
    client.open("a.ptx", SOURCE);
    assert_eq!(client.request("no/such", json!({}))["error"]["code"], -32601);
    assert_eq!(client.request("textDocument/hover", json!([1]))["error"]["code"], -32602);
    assert_eq!(client.ask("rename", (6, 18), json!({ "newName": "1" }))["error"]["code"], -32803);
    client.send("{ not json");
    assert_eq!(client.receive(|_| true)["error"]["code"], -32700);
    client.notify("textDocument/didChange", json!({ "textDocument": 5 }));

    // Past the end of a line, inside a character, and past the end of the file.
    for at in [(6, 9999), (6, 5), (9999, 0)] {
        assert_eq!(client.ask("definition", at, json!({}))["error"], Value::Null);
    }
    assert_eq!(client.edit(range(6, 5, 4), ""), json!([]));
    assert_eq!(client.ask("definition", (6, 18), json!({}))["result"]["range"], range(5, 12, 13));
    assert!(client.shut_down());
}
