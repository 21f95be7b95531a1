//! Errors and warnings, and their fixes.

use lsp_types::{
    CodeAction, CodeActionKind, CodeActionOrCommand, DiagnosticRelatedInformation, DiagnosticSeverity, Location,
    NumberOrString, TextEdit, WorkspaceEdit,
};
use ptx_instructions::{Diagnostic, InstructionSet};

use super::file::File;

pub fn diagnostic<I: InstructionSet>(file: &File<I>, found: &Diagnostic) -> lsp_types::Diagnostic {
    let related = found.related.as_ref().map(|related| {
        let location = Location::new(file.uri.clone(), file.range(related.span));
        vec![DiagnosticRelatedInformation { location, message: related.message.clone() }]
    });
    lsp_types::Diagnostic {
        range: file.range(found.span),
        severity: Some(if found.is_error() { DiagnosticSeverity::ERROR } else { DiagnosticSeverity::WARNING }),
        code: Some(NumberOrString::String(found.code.into())),
        source: Some("ptx".into()),
        message: found.help.iter().fold(found.message.clone(), |message, help| format!("{message}\nhelp: {help}")),
        related_information: related,
        ..Default::default()
    }
}

pub fn action<I: InstructionSet>(file: &File<I>, found: &Diagnostic) -> Option<CodeActionOrCommand> {
    let fix = found.fix.as_deref()?;
    let action = CodeAction {
        title: if found.span.is_empty() { format!("Insert `{fix}`") } else { format!("Change to `{fix}`") },
        kind: Some(CodeActionKind::QUICKFIX),
        diagnostics: Some(vec![diagnostic(file, found)]),
        edit: Some(workspace_edit(file, vec![file.edit(found.span, fix)])),
        is_preferred: Some(true),
        ..Default::default()
    };
    Some(action.into())
}

pub fn workspace_edit<I>(file: &File<I>, edits: Vec<TextEdit>) -> WorkspaceEdit {
    WorkspaceEdit::new([(file.uri.clone(), edits)].into())
}
