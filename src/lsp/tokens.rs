//! Semantic tokens.

use lsp_types::{Position, SemanticToken, SemanticTokens};
use ptx_instructions::analysis::SymbolKind;
use ptx_instructions::{InstructionSet, Span};
use ptx_lint::editor::Highlight;

use super::file::File;

pub const LEGEND: [&str; 12] = [
    "comment",
    "string",
    "number",
    "keyword",
    "macro",
    "type",
    "modifier",
    "variable",
    "parameter",
    "function",
    "enumMember",
    "label",
];

fn token_type(highlight: Highlight) -> &'static str {
    match highlight {
        Highlight::Comment => "comment",
        Highlight::String => "string",
        Highlight::Number => "number",
        Highlight::Opcode => "keyword",
        Highlight::Directive => "macro",
        Highlight::Type => "type",
        Highlight::Modifier => "modifier",
        Highlight::Name(SymbolKind::Register | SymbolKind::Variable) => "variable",
        Highlight::Name(SymbolKind::Parameter) => "parameter",
        Highlight::Name(SymbolKind::Function | SymbolKind::Kernel) => "function",
        Highlight::Name(SymbolKind::SpecialRegister) => "enumMember",
        _ => "label",
    }
}

/// Each token is given relative to the one before it, and none may span lines.
pub fn tokens<I: InstructionSet>(file: &File<I>, range: Span) -> SemanticTokens {
    let (mut data, mut last) = (Vec::new(), Position::default());
    for (span, highlight) in file.document.highlights(range) {
        let token_type = LEGEND.iter().position(|&own| own == token_type(highlight)).unwrap_or(0) as u32;
        let mut start = span.start;
        for line in file.document.text().as_bytes()[span.range()].split(|byte| matches!(byte, b'\n' | b'\r')) {
            let (at, end) = (file.lines.position(start), start + line.len() as u32);
            if start < end && start < range.end && range.start < end {
                let delta_start = at.character - if at.line == last.line { last.character } else { 0 };
                let length = file.lines.units(end) - file.lines.units(start);
                data.push(SemanticToken {
                    delta_line: at.line - last.line,
                    delta_start,
                    length,
                    token_type,
                    token_modifiers_bitset: 0,
                });
                last = at;
            }
            start = end + 1;
        }
    }
    SemanticTokens { result_id: None, data }
}
