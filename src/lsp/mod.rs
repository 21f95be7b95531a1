//! `ptx lsp`: the Language Server Protocol on standard input and output.
//!
//! This is protocol only. The answers come from `ptx_lint::editor` and `ptx_lint::inline`.

mod diagnostics;
mod file;
mod lines;
mod requests;
mod tokens;

use std::collections::BTreeMap;
use std::io::{self, ErrorKind, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, TryRecvError};

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{
    DidChangeTextDocument, DidCloseTextDocument, DidOpenTextDocument, Exit, Notification as _, PublishDiagnostics,
};
use lsp_types::request::{Initialize, Request as _, Shutdown};
use lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams, PublishDiagnosticsParams, Uri,
};
use ptx_instructions::{Formatter, InstructionSet};
use ptx_lint::Linter;
use serde_json::{Value, from_value, json};

use self::file::File;

/// How many messages may wait while one is handled.
const BACKLOG: usize = 256;

/// What the command line chose.
pub struct Options {
    pub linter: Linter,
    pub formatter: Formatter,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Starting,
    Running,
    ShutDown,
}

struct Server<I> {
    options: Options,
    phase: Phase,
    /// By the text of their URIs.
    files: BTreeMap<String, File<I>>,
}

/// Why a request has no answer.
struct Refusal(ErrorCode, String);

/// Serves until the client leaves. Gives whether it asked for a shutdown first.
pub fn serve<I: InstructionSet>(options: Options) -> io::Result<bool> {
    let (sender, messages) = mpsc::sync_channel(BACKLOG);
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        std::iter::from_fn(|| Message::read(&mut input).transpose()).try_for_each(|message| sender.send(message).ok())
    });
    let mut server = Server::<I> { options, phase: Phase::Starting, files: BTreeMap::new() };
    loop {
        // Files are checked once nothing waits, so that a burst of edits costs one check.
        let next = match messages.try_recv() {
            Err(TryRecvError::Empty) => server.publish().map(|()| messages.recv().ok())?,
            waiting => waiting.ok(),
        };
        match next {
            Some(Ok(Message::Request(request))) => {
                if request.method == Shutdown::METHOD {
                    server.publish()?;
                }
                send(server.respond(request))?;
            }
            Some(Ok(Message::Notification(notification))) if notification.method != Exit::METHOD => {
                server.note(notification)?
            }
            Some(Ok(Message::Response(_))) => {}
            Some(Err(error)) if error.kind() == ErrorKind::InvalidData => refuse_malformed()?,
            Some(Err(error)) if error.kind() != ErrorKind::UnexpectedEof => return Err(error),
            _ => return server.publish().map(|()| server.phase == Phase::ShutDown),
        }
    }
}

fn send(message: impl Into<Message>) -> io::Result<()> {
    message.into().write(&mut io::stdout().lock())
}

/// The reply to a message that is no request has a null `id`, which `lsp-server` cannot write.
fn refuse_malformed() -> io::Result<()> {
    let error = json!({ "code": ErrorCode::ParseError as i32, "message": "the message is not JSON-RPC" });
    let (reply, mut output) =
        (json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string(), io::stdout().lock());
    write!(output, "Content-Length: {}\r\n\r\n{reply}", reply.len()).and_then(|()| output.flush())
}

impl<I: InstructionSet> Server<I> {
    fn respond(&mut self, Request { id, method, params }: Request) -> Response {
        let result = match (self.phase, method.as_str()) {
            (Phase::Starting, Initialize::METHOD) => {
                self.phase = Phase::Running;
                let about = json!({ "name": "ptx", "version": env!("CARGO_PKG_VERSION") });
                Ok(json!({ "capabilities": requests::capabilities(), "serverInfo": about }))
            }
            (Phase::Starting, _) => Err(Refusal(ErrorCode::ServerNotInitialized, "`initialize` comes first".into())),
            (Phase::Running, Shutdown::METHOD) => {
                self.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            (Phase::Running, Initialize::METHOD) => {
                Err(Refusal(ErrorCode::InvalidRequest, "`initialize` comes once".into()))
            }
            (Phase::Running, _) => {
                // A request changes nothing, so a fault in one need not cost the user the server.
                let answer = catch_unwind(AssertUnwindSafe(|| self.answer(&method, params)));
                answer.unwrap_or_else(|_| Err(Refusal(ErrorCode::InternalError, "this is a fault in `ptx lsp`".into())))
            }
            (Phase::ShutDown, _) => Err(Refusal(ErrorCode::InvalidRequest, "the server has shut down".into())),
        };
        match result {
            Ok(value) => Response { id, response_result: Ok(value) },
            Err(Refusal(code, message)) => Response::new_err(id, code as i32, message),
        }
    }

    /// A notification has no reply, so a faulty one is only logged.
    fn note(&mut self, Notification { method, params }: Notification) -> io::Result<()> {
        let closed = match method.as_str() {
            _ if self.phase != Phase::Running => Ok(None),
            DidOpenTextDocument::METHOD => from_value(params).map(|DidOpenTextDocumentParams { text_document }| {
                self.files.insert(text_document.uri.as_str().into(), File::open(text_document));
                None
            }),
            DidChangeTextDocument::METHOD => from_value(params).map(|params: DidChangeTextDocumentParams| {
                self.files.get_mut(params.text_document.uri.as_str())?.change(params);
                None
            }),
            DidCloseTextDocument::METHOD => from_value(params)
                .map(|params: DidCloseTextDocumentParams| self.files.remove(params.text_document.uri.as_str())),
            _ => Ok(None),
        };
        match closed {
            Ok(closed) => closed.map_or(Ok(()), |file| publish(file.uri, Vec::new(), None)),
            Err(error) => writeln!(io::stderr(), "ptx lsp: {method:?} is passed over: {:?}", error.to_string()),
        }
    }

    fn publish(&mut self) -> io::Result<()> {
        for file in self.files.values_mut().filter(|file| !file.is_published) {
            file.is_published = true;
            let found = file.diagnostics(&self.options.linter).iter().map(|each| diagnostics::diagnostic(file, each));
            publish(file.uri.clone(), found.collect(), Some(file.version))?;
        }
        Ok(())
    }
}

fn publish(uri: Uri, diagnostics: Vec<lsp_types::Diagnostic>, version: Option<i32>) -> io::Result<()> {
    send(Notification::new(PublishDiagnostics::METHOD.into(), PublishDiagnosticsParams { uri, diagnostics, version }))
}
