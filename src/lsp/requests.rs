//! The requests about a file.

use lsp_server::ErrorCode;
use lsp_types::request::{self as methods, Request};
use lsp_types::*;
use ptx_instructions::analysis::SymbolKind as NameKind;
use ptx_instructions::{InstructionSet, Span};
use ptx_lint::editor::{self, CompletionKind};
use serde_json::{Value, json};

use super::diagnostics::{action, workspace_edit};
use super::file::File;
use super::{Options, Refusal, Server, tokens};

type Answer<R> = Result<<R as Request>::Result, Refusal>;

pub fn capabilities() -> Value {
    json!({
        "textDocumentSync": { "openClose": true, "change": TextDocumentSyncKind::INCREMENTAL },
        "codeActionProvider": { "codeActionKinds": [CodeActionKind::QUICKFIX] },
        "completionProvider": { "triggerCharacters": [".", "%", "$"] },
        "signatureHelpProvider": { "triggerCharacters": [" ", ","] },
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "renameProvider": { "prepareProvider": true },
        "documentSymbolProvider": true,
        "foldingRangeProvider": true,
        "documentFormattingProvider": true,
        "semanticTokensProvider": {
            "legend": { "tokenTypes": tokens::LEGEND, "tokenModifiers": [] },
            "full": true,
            "range": true,
        },
    })
}

impl<I: InstructionSet> Server<I> {
    pub(super) fn answer(&self, method: &str, params: Value) -> Result<Value, Refusal> {
        macro_rules! dispatch {
            ($($request:ident => $handler:expr,)*) => {
                match method {
                    $(methods::$request::METHOD => self.run::<methods::$request>(params, $handler),)*
                    _ => Err(Refusal(ErrorCode::MethodNotFound, format!("there is no method {method:?}"))),
                }
            };
        }
        dispatch! {
            CodeActionRequest => |file, params| Ok(Some(actions(file, params.range, &self.options))),
            Completion => |file, params| Ok(Some(completion(file, params.text_document_position.position).into())),
            SignatureHelpRequest => |file, params| Ok(signatures(file, params.text_document_position_params.position)),
            HoverRequest => |file, params| Ok(hover(file, params.text_document_position_params.position)),
            GotoDefinition => |file, params| {
                let span = file.document.definition(file.offset(params.text_document_position_params.position));
                Ok(span.map(|span| location(file, span).into()))
            },
            References => |file, params| {
                let mut all = file.document.references(file.offset(params.text_document_position.position));
                all.retain(|each| params.context.include_declaration || !each.is_declaration);
                Ok(Some(all.into_iter().map(|each| location(file, each.span)).collect()))
            },
            PrepareRenameRequest => |file, params| {
                let span = file.document.renamed_part(file.offset(params.position));
                Ok(span.map(|span| PrepareRenameResponse::Range(file.range(span))))
            },
            Rename => rename,
            DocumentSymbolRequest => |file, _| Ok(Some(symbols(file, file.document.symbols()).into())),
            FoldingRangeRequest => |file, _| Ok(Some(folds(file))),
            Formatting => |file, _| format(file, &self.options),
            SemanticTokensFullRequest => |file, _| Ok(Some(tokens::tokens(file, Span { start: 0, end: u32::MAX }).into())),
            SemanticTokensRangeRequest => |file, params| Ok(Some(tokens::tokens(file, file.span(params.range)).into())),
        }
    }

    fn run<R: Request>(
        &self,
        params: Value,
        handler: impl FnOnce(&File<I>, R::Params) -> Answer<R>,
    ) -> Result<Value, Refusal> {
        let invalid = |message| Refusal(ErrorCode::InvalidParams, message);
        let file = params["textDocument"]["uri"].as_str().and_then(|uri| self.files.get(uri));
        let params = serde_json::from_value(params).map_err(|error| invalid(error.to_string()))?;
        match file.ok_or_else(|| invalid("the file is not open".into()))? {
            // In C++ there are only diagnostics and their fixes. The rest is for that language's own server.
            file if file.is_cpp && R::METHOD != methods::CodeActionRequest::METHOD => Ok(Value::Null),
            file => Ok(json!(handler(file, params)?)),
        }
    }
}

fn location<I: InstructionSet>(file: &File<I>, span: Span) -> Location {
    Location::new(file.uri.clone(), file.range(span))
}

fn actions<I: InstructionSet>(file: &File<I>, range: Range, options: &Options) -> CodeActionResponse {
    let Span { start, end } = file.span(range);
    let near =
        file.diagnostics(&options.linter).iter().filter(|found| found.span.start <= end && start <= found.span.end);
    near.filter_map(|found| action(file, found)).collect()
}

fn completion<I: InstructionSet>(file: &File<I>, position: Position) -> CompletionList {
    let items =
        file.document.completions(file.offset(position)).into_iter().enumerate().map(|(rank, each)| CompletionItem {
            kind: Some(match each.kind {
                CompletionKind::Name(NameKind::Function | NameKind::Kernel) => CompletionItemKind::FUNCTION,
                CompletionKind::Name(NameKind::Label) => CompletionItemKind::REFERENCE,
                CompletionKind::Name(_) => CompletionItemKind::VARIABLE,
                CompletionKind::Opcode => CompletionItemKind::KEYWORD,
                _ => CompletionItemKind::ENUM_MEMBER,
            }),
            detail: each.ty.map(|ty| ty.to_string()),
            sort_text: Some(format!("{rank:06}")),
            text_edit: Some(file.edit(each.span, &each.text).into()),
            label: each.text,
            ..Default::default()
        });
    // The list is only for what is typed so far.
    CompletionList { is_incomplete: true, items: items.collect() }
}

fn signatures<I: InstructionSet>(file: &File<I>, position: Position) -> Option<SignatureHelp> {
    let all = file.document.signatures(file.offset(position));
    let active_parameter = all.first()?.active.map(|index| index as u32);
    let parameter = |span: Span| ParameterInformation {
        label: ParameterLabel::LabelOffsets([span.start, span.end]),
        documentation: None,
    };
    let signatures = all.into_iter().map(|each| SignatureInformation {
        label: each.line,
        documentation: None,
        parameters: Some(each.operands.into_iter().map(parameter).collect()),
        active_parameter,
    });
    Some(SignatureHelp { signatures: signatures.collect(), active_signature: Some(0), active_parameter })
}

fn hover<I: InstructionSet>(file: &File<I>, position: Position) -> Option<Hover> {
    let hover = file.document.hover(file.offset(position))?;
    // The fence is longer than any run of backticks in the text, so the text stays text.
    let fence = "`".repeat(hover.text.split(|c| c != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
    let value = format!("{fence}ptx\n{}\n{fence}", hover.text.trim_end());
    let contents = HoverContents::Markup(MarkupContent { kind: MarkupKind::Markdown, value });
    Some(Hover { contents, range: Some(file.range(hover.span)) })
}

fn rename<I: InstructionSet>(file: &File<I>, params: RenameParams) -> Answer<methods::Rename> {
    let renamed = file.document.rename(file.offset(params.text_document_position.position), &params.new_name);
    let (places, name) = renamed.map_err(|error| Refusal(ErrorCode::RequestFailed, error.message))?;
    Ok(Some(workspace_edit(file, places.into_iter().map(|span| file.edit(span, name.as_str())).collect())))
}

#[expect(deprecated, reason = "the struct cannot be made without its field `deprecated`")]
fn symbols<I: InstructionSet>(file: &File<I>, all: Vec<editor::Symbol>) -> Vec<DocumentSymbol> {
    let symbol = |each: editor::Symbol| DocumentSymbol {
        name: each.name.to_string(),
        kind: match each.kind {
            NameKind::Function | NameKind::Kernel => SymbolKind::FUNCTION,
            NameKind::Label => SymbolKind::KEY,
            _ => SymbolKind::VARIABLE,
        },
        range: file.range(each.span),
        selection_range: file.range(each.name_span),
        children: Some(symbols(file, each.children)),
        detail: None,
        tags: None,
        deprecated: None,
    };
    all.into_iter().map(symbol).collect()
}

/// The line of a closing bracket stays in sight.
fn folds<I: InstructionSet>(file: &File<I>) -> Vec<FoldingRange> {
    let ranges = file.document.folds().into_iter().map(|span| file.range(span));
    let long = ranges.filter(|range| range.start.line + 1 < range.end.line);
    long.map(|range| FoldingRange { start_line: range.start.line, end_line: range.end.line - 1, ..Default::default() })
        .collect()
}

fn format<I: InstructionSet>(file: &File<I>, options: &Options) -> Answer<methods::Formatting> {
    let old = file.document.text();
    let new =
        options.formatter.format::<I>(old).map_err(|error| Refusal(ErrorCode::RequestFailed, error.to_string()))?;
    let new = String::from_utf8_lossy(&new.text);
    Ok(Some(Vec::from_iter((new != old).then(|| file.edit(Span { start: 0, end: old.len() as u32 }, &new)))))
}
