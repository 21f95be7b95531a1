//! A client of `ptx lsp`, for the tests and the benchmark.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

pub struct Client {
    pub server: Child,
    output: BufReader<ChildStdout>,
    /// The file that was opened last, which requests are about.
    pub uri: String,
    version: u32,
}

impl Client {
    /// A server that has been initialised.
    pub fn start(program: impl AsRef<Path>, arguments: &[&str]) -> Self {
        let mut command = Command::new(program.as_ref());
        let mut server =
            command.arg("lsp").args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let mut client = Self { server, output, uri: String::new(), version: 0 };
        assert!(client.request("initialize", json!({ "capabilities": {} }))["result"]["capabilities"].is_object());
        client.notify("initialized", json!({}));
        client
    }

    pub fn send(&mut self, body: &str) {
        let message = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        self.server.stdin.as_mut().unwrap().write_all(message.as_bytes()).unwrap();
    }

    /// The next message that passes `test`.
    pub fn receive(&mut self, test: impl Fn(&Value) -> bool) -> Value {
        loop {
            let mut header = String::new();
            (0..2).for_each(|_| _ = self.output.read_line(&mut header).unwrap());
            let length = header.trim().strip_prefix("Content-Length: ").expect("the server has ended");
            let mut body = vec![0; length.parse().unwrap()];
            self.output.read_exact(&mut body).unwrap();
            let message = serde_json::from_slice(&body).unwrap();
            if test(&message) {
                return message;
            }
        }
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    /// The whole reply.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(&json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params }).to_string());
        self.receive(|message| message["id"] == 1)
    }

    /// The whole reply to `textDocument/method` at a line and a column, with any further `params`.
    pub fn ask(&mut self, method: &str, (line, character): (usize, usize), mut params: Value) -> Value {
        params["textDocument"] = json!({ "uri": self.uri });
        params["position"] = json!({ "line": line, "character": character });
        self.request(&format!("textDocument/{method}"), params)
    }

    /// Opens a file, and gives its diagnostics.
    pub fn open(&mut self, name: &str, text: &str) -> Value {
        (self.uri, self.version) = (format!("file:///{name}"), 0);
        let file = json!({ "uri": self.uri, "languageId": "", "version": 0, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": file }));
        self.diagnostics()
    }

    /// Replaces a range, and gives the new diagnostics.
    pub fn edit(&mut self, range: Value, text: &str) -> Value {
        self.version += 1;
        let (file, changes) =
            (json!({ "uri": self.uri, "version": self.version }), json!([{ "range": range, "text": text }]));
        self.notify("textDocument/didChange", json!({ "textDocument": file, "contentChanges": changes }));
        self.diagnostics()
    }

    fn diagnostics(&mut self) -> Value {
        let (uri, version) = (self.uri.clone(), self.version);
        self.receive(|message| message["params"]["uri"] == uri && message["params"]["version"] == version)["params"]["diagnostics"].take()
    }

    /// Whether the server ends with the status 0.
    pub fn shut_down(mut self) -> bool {
        self.request("shutdown", Value::Null);
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().success()
    }
}

/// A range within one line.
pub fn range(line: usize, start: usize, end: usize) -> Value {
    json!({ "start": { "line": line, "character": start }, "end": { "line": line, "character": end } })
}
