//! The inline assembly of a CUDA C++ file.

mod lexer;
mod statement;

use std::collections::HashSet;
use std::path::Path;

use ptx_instructions::internal::locate_all;
use ptx_instructions::lexer::{TokenKind, tokenize};
use ptx_instructions::tree::Target;
use ptx_instructions::{Diagnostic, InstructionSet, MAX_ERRORS, Span};

use self::statement::Statement;
use super::check::{Outline, Surroundings, check, stem};
use super::expand::{Expanded, expand};
use super::{Style, Template};

/// What [`Linter::check_cpp`](crate::Linter::check_cpp) found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CppReport {
    /// The errors and warnings in order, with their places in the C++ source.
    pub diagnostics: Vec<Diagnostic>,
    /// The word `asm` of each statement that was checked.
    pub checked: Vec<Span>,
    /// That of each other one. It needs the preprocessor or a constant's value, or it is not PTX.
    pub unread: Vec<Span>,
}

/// Whether the extension is that of a C++ file: `.cu`, `.cuh`, `.h`, `.hpp` or `.cpp`.
pub fn is_cpp_file(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["cu", "cuh", "h", "hpp", "cpp"].iter().any(|own| extension.eq_ignore_ascii_case(own))
}

/// Checks each `asm` statement of `source`, which must be under 4 GiB. With no `target`, and under an `#if` on the
/// architecture, a statement is valid if some target takes it.
pub fn check_cpp<I: InstructionSet>(source: &[u8], target: Option<Target>) -> CppReport {
    let mut report = CppReport::default();
    if u32::try_from(source.len()).is_err() {
        report.diagnostics.push(Diagnostic::new(Span::default(), "the source is too large: the limit is 4 GiB"));
        return report;
    }
    let file = statement::scan(source);
    let opcodes: HashSet<_> =
        I::SET.sections().iter().flat_map(|section| section.words).map(|word| word.as_bytes()).collect();
    let templates: Vec<_> = file.statements.iter().map(|statement| template(statement, &opcodes)).collect();

    let mut surroundings = Surroundings { known: file.device_names, ..Surroundings::default() };
    let mut open_blocks = Vec::new();
    for (statement, template) in file.statements.iter().zip(&templates) {
        let outline =
            Outline::of(template.as_ref().map_or(&statement.text.bytes, |(_, expanded)| &expanded.text.bytes));
        surroundings.known.extend(outline.declared.iter().map(|name| stem(name.token.text).into()));
        surroundings.shared.extend(outline.used.iter().map(|&name| name.into()));
        open_blocks
            .push(open_blocks.last().map_or(0, |open: &usize| open.saturating_sub(outline.closes)) + outline.opens);
    }

    for (index, (statement, template)) in file.statements.iter().zip(&templates).enumerate() {
        let Some((template, expanded)) = template.as_ref().filter(|_| report.diagnostics.len() < MAX_ERRORS) else {
            report.unread.push(statement.keyword);
            continue;
        };
        surroundings.in_block = index > 0 && open_blocks[index - 1] > 0;
        let target = target.filter(|_| !statement.depends_on_architecture);
        let mut found = check::<I>(template, expanded, target, &surroundings);
        found.iter_mut().for_each(|each| statement.text.relocate(each, source));
        report.diagnostics.append(&mut found);
        report.checked.push(statement.keyword);
    }
    locate_all(&mut report.diagnostics, source);
    report.diagnostics.truncate(MAX_ERRORS);
    report
}

fn template(statement: &Statement, opcodes: &HashSet<&[u8]>) -> Option<(Template, Expanded)> {
    let constraints = statement.constraints.clone()?;
    let template = Template { style: Style::Cuda, text: statement.text.bytes.clone(), constraints };
    let expanded = expand(&template).ok().filter(|expanded| is_ptx(&expanded.text.bytes, opcodes))?;
    Some((template, expanded))
}

/// A file may also have assembly for the host, and `asm("name")` to name a symbol. Those have no modifiers, and seldom
/// both a PTX opcode and a final `;`.
fn is_ptx(text: &[u8], opcodes: &HashSet<&[u8]>) -> bool {
    let tokens: Vec<_> = tokenize(text).filter(|token| token.kind != TokenKind::Comment).collect();
    let is_complete = tokens.last().is_none_or(|last| matches!(last.text, b";" | b"{" | b"}" | b":"));
    let has_no_words = tokens.iter().all(|token| token.kind == TokenKind::Punctuation)
        || matches!(tokens[..], [_, colon] if colon.text == b":");
    let mut heads =
        tokens.split(|token| matches!(token.text, b";" | b"{" | b"}" | b":")).filter_map(|statement| statement.first());
    has_no_words
        || heads.any(|head| {
            let is_opcode = head.text.split(|&byte| byte == b'.').next().is_some_and(|word| opcodes.contains(word));
            match head.kind {
                TokenKind::DottedName => is_opcode || is_complete,
                TokenKind::Directive => is_complete || head.text == b".reg",
                _ => head.text == b"@" || (is_opcode && is_complete),
            }
        })
}
