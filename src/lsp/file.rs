//! A file that the editor has open.

use std::cell::OnceCell;
use std::path::Path;

use lsp_types::{DidChangeTextDocumentParams, Position, Range, TextDocumentItem, TextEdit, Uri};
use ptx_instructions::{Diagnostic, InstructionSet, Span};
use ptx_lint::Linter;
use ptx_lint::editor::Document;
use ptx_lint::inline::is_cpp_file;

use super::lines::Lines;

pub struct File<I> {
    pub uri: Uri,
    pub version: i32,
    pub document: Document<I>,
    pub is_cpp: bool,
    pub is_published: bool,
    pub lines: Lines,
    diagnostics: OnceCell<Vec<Diagnostic>>,
}

impl<I: InstructionSet> File<I> {
    pub fn open(TextDocumentItem { uri, language_id, version, text }: TextDocumentItem) -> Self {
        let is_cpp =
            matches!(&*language_id, "cuda" | "cuda-cpp" | "cpp" | "c") || is_cpp_file(Path::new(uri.path().as_str()));
        let (lines, document) = (Lines::new(&text), Document::new(text));
        Self { uri, version, document, is_cpp, is_published: false, lines, diagnostics: OnceCell::new() }
    }

    pub fn change(&mut self, changes: DidChangeTextDocumentParams) {
        for change in changes.content_changes {
            let replaced = change.range.map_or(0..self.document.text().len(), |range| self.span(range).range());
            self.document.text_mut().replace_range(replaced, &change.text);
            self.lines = Lines::new(self.document.text());
        }
        (self.version, self.is_published, self.diagnostics) = (changes.text_document.version, false, OnceCell::new());
    }

    pub fn diagnostics(&self, linter: &Linter) -> &[Diagnostic] {
        self.diagnostics.get_or_init(|| match self.is_cpp {
            true => linter.check_cpp::<I>(self.document.text()).diagnostics,
            false => self.document.diagnostics(linter),
        })
    }

    pub fn offset(&self, position: Position) -> u32 {
        self.lines.offset(self.document.text(), position)
    }

    pub fn span(&self, range: Range) -> Span {
        let [start, end] = [range.start, range.end].map(|position| self.offset(position));
        Span { start: start.min(end), end: start.max(end) }
    }

    pub fn range(&self, span: Span) -> Range {
        Range::new(self.lines.position(span.start), self.lines.position(span.end))
    }

    pub fn edit(&self, span: Span, text: &str) -> TextEdit {
        TextEdit::new(self.range(span), text.into())
    }
}
