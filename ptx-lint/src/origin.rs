//! Tells each diagnostic its function and its line of the original source.

use ptx_instructions::analysis::demangle;
use ptx_instructions::internal::quoted;
use ptx_instructions::tree::{Item, Module, Statement};
use ptx_instructions::{Diagnostic, Origin, SourceLine};
use rustc_hash::FxHashMap;

/// Every diagnostic has a copy of the names, which therefore are cut short.
const LONGEST_NAME: usize = 400;

/// The name of a function or a variable as its author wrote it, in backticks.
pub(crate) fn readable(name: &str) -> String {
    quoted(meaning(name).as_deref().unwrap_or(name))
}

/// Thousands of messages can be about one name, so a huge one is left as it is.
fn meaning(name: &str) -> Option<String> {
    Some(name).filter(|name| name.len() < 1 << 12).and_then(demangle)
}

fn shortened(name: &[u8]) -> String {
    String::from_utf8_lossy(&name[..name.len().min(LONGEST_NAME)]).into_owned()
        + if name.len() > LONGEST_NAME { "..." } else { "" }
}

/// `diagnostics` are in the order of the text.
pub(crate) fn fill<I>(diagnostics: &mut [Diagnostic], module: &Module<I>, source: Option<&[u8]>) {
    if diagnostics.is_empty() {
        return;
    }
    let files = FxHashMap::from_iter(module.items.iter().filter_map(|item| match &item.node {
        Item::File(file) => Some((file.index, file.name.as_str().as_bytes())),
        _ => None,
    }));
    diagnostics.iter_mut().for_each(|diagnostic| demangle_subject(diagnostic, source.unwrap_or_default()));
    for item in &module.items {
        let Item::Function(function) = &item.node else { continue };
        let before = |offset| diagnostics.partition_point(|diagnostic| diagnostic.span.start < offset);
        let range = before(item.span.start)..before(item.span.end);
        let Some(inside @ [_, ..]) = diagnostics.get_mut(range) else { continue };
        let name = function.name().as_str();
        let name = shortened(demangle(name).as_deref().unwrap_or(name).as_bytes());
        let statements = function.body.iter().flat_map(|body| body.walk());
        let locs = statements.filter_map(|statement| match &statement.node {
            Statement::Loc(loc) => Some((statement.span.end, loc.location)),
            _ => None,
        });
        let (mut locs, mut current) = (locs.peekable(), None);
        for diagnostic in inside {
            while let Some((_, location)) = locs.next_if(|&(end, _)| end <= diagnostic.span.start) {
                current = Some(location);
            }
            // Line 0 marks code that comes from no line.
            let source = current.filter(|location| location.line > 0).and_then(|location| {
                let file = shortened(files.get(&location.file)?);
                Some(SourceLine { file, line: location.line, column: location.column })
            });
            diagnostic.origin = Some(Box::new(Origin { function: name.clone(), source }));
        }
    }
}

/// Where a message is about a mangled name, it also gives the name's meaning.
fn demangle_subject(diagnostic: &mut Diagnostic, source: &[u8]) {
    let name = source.get(diagnostic.span.range()).filter(|text| text.starts_with(b"_"));
    if let Some(name) = name.and_then(|name| str::from_utf8(name).ok())
        && let Some(meaning) = meaning(name)
    {
        diagnostic.message =
            diagnostic.message.replacen(&quoted(name), &format!("{} ({})", quoted(name), quoted(meaning)), 1);
    }
}
