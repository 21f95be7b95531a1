//! What must hold for inline assembly and for the editor's questions, on any bytes. Fuzz targets and tests call these.

use ptx_instructions::{Diagnostic, Instruction, Span};
use ptx_lint::Linter;
use ptx_lint::editor::Document;
use ptx_lint::inline::{Style, Template};

fn assert_located(found: &[Diagnostic], source: &[u8]) {
    for each in found {
        assert!(each.position.is_some() && source.get(each.span.range()).is_some(), "{each:?}");
        assert!(!each.to_string().chars().any(char::is_control), "{each:?}");
    }
}

/// The first line is the constraints, and the rest is a template in every style.
pub fn template(data: &[u8]) {
    let (constraints, text) = data.split_at(data.iter().position(|&byte| byte == b'\n').unwrap_or(0));
    for style in [Style::Cuda, Style::Llvm, Style::Rust] {
        let template = Template::new(style, text, &String::from_utf8_lossy(constraints));
        assert_located(&template.check::<Instruction>(None), text);
    }
}

pub fn cpp(source: &[u8]) {
    let report = Linter::new().check_cpp::<Instruction>(source);
    assert_located(&report.diagnostics, source);
    assert!(
        report
            .checked
            .iter()
            .chain(&report.unread)
            .all(|word| source[word.range()].windows(3).any(|own| own == b"asm"))
    );
}

/// Every question at `offset` has an answer whose places are in the text.
pub fn editor(text: &str, offset: u32) {
    let document = Document::<Instruction>::new(text.into());
    let highlights = document.highlights(Span { start: 0, end: u32::MAX });
    assert!(highlights.is_sorted_by(|(one, _), (next, _)| one.end <= next.start));
    let mut spans: Vec<_> = highlights.into_iter().map(|(span, _)| span).chain(document.folds()).collect();
    spans.extend(document.symbols().into_iter().flat_map(|symbol| [symbol.span, symbol.name_span]));
    spans.extend(document.completions(offset).into_iter().map(|completion| completion.span));
    spans.extend(document.references(offset).into_iter().map(|reference| reference.span));
    spans.extend(document.hover(offset).map(|hover| hover.span).into_iter().chain(document.definition(offset)));
    spans.extend(document.rename(offset, "renamed").into_iter().flat_map(|(places, _)| places));
    assert!(spans.iter().all(|span| text.as_bytes().get(span.range()).is_some()), "{spans:?}");
    for signature in document.signatures(offset) {
        assert!(signature.operands.iter().all(|span| signature.line.get(span.range()).is_some()));
    }
}
