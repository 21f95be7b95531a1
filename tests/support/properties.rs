//! What must hold for any bytes at all. The fuzz targets and the test suite both call these.

use ptx_instructions::lexer::{TokenKind, tokenize};
use ptx_instructions::{
    Diagnostic, Instruction, MAX_ERRORS, Module, analysis, check, check_source, format, json, parse, parse_recovering,
};

fn printed(module: &Module) -> Vec<u8> {
    let mut text = Vec::new();
    module.write_to(&mut text).unwrap();
    text
}

fn assert_reparses(text: &[u8], module: &Module) {
    let shown = || String::from_utf8_lossy(text);
    let reread = parse(text).unwrap_or_else(|error| panic!("{error} in:\n{}", shown()));
    assert!(reread == *module, "the meaning changed in:\n{}", shown());
}

/// Errors are located in the source, bounded, and safe to print.
fn assert_sound(errors: &[Diagnostic], source: &[u8]) {
    assert!(errors.len() <= MAX_ERRORS);
    for error in errors {
        let text = error.to_string();
        assert!(error.position.is_some() && source.get(error.span.range()).is_some(), "{error:?}");
        assert!(text.len() < 2000 && !text.chars().any(char::is_control), "{error:?}");
    }
}

/// Both parsers agree, and what parses comes back equal from its text and from its JSON.
pub fn parser(source: &[u8]) {
    let (module, errors) = parse_recovering(source);
    assert_sound(&errors, source);
    assert!(module.outline().to_string().bytes().all(|byte| byte == b'\n' || (b' '..=b'~').contains(&byte)));
    let through_json = json::from_slice::<Instruction>(json::to_string(&module));
    match parse(source) {
        Ok(strict) => {
            assert!(errors.is_empty() && strict == module);
            assert_reparses(&printed(&module), &module);
            assert!(through_json.unwrap() == module);
        }
        Err(error) => {
            assert_sound(&[error], source);
            assert!(!errors.is_empty());
        }
    }
}

/// The checker and the analyses take any tree, and a valid source is also valid as a tree.
pub fn checker(source: &[u8]) {
    let errors = check_source(source);
    assert_sound(&errors, source);
    let (module, syntax) = parse_recovering(source);
    let of_tree = check(&module);
    assert!(!errors.is_empty() || (syntax.is_empty() && of_tree.is_empty()), "{syntax:?} {of_tree:?}");
    assert!(!analysis::requires(&module).located(source).to_string().is_empty());
    assert!(analysis::dot(module.functions()).starts_with("digraph"));
    assert!(!analysis::stats(&module).to_string().is_empty());
}

fn comments(source: &[u8]) -> Vec<Vec<u8>> {
    let comments = tokenize(source).filter(|token| token.kind == TokenKind::Comment);
    comments.map(|token| token.text.iter().copied().filter(|&byte| byte != b'\r').collect()).collect()
}

/// Formatting keeps the meaning and every comment, and is a fixed point.
pub fn formatter(source: &[u8]) {
    let (module, formatted) = (parse(source), format(source));
    assert_eq!(module.is_ok(), formatted.is_ok());
    let (Ok(module), Ok(text)) = (module, formatted) else { return };
    assert_reparses(&text, &module);
    assert_eq!(comments(&text), comments(source));
    assert_eq!(format(&text).unwrap().escape_ascii().to_string(), text.escape_ascii().to_string());
}

/// What is read prints as just that: it holds no more PTX than its tree shows.
pub fn json_reader(document: &[u8]) {
    let module = match json::from_slice::<Instruction>(document) {
        Ok(module) => module,
        Err(error) => return assert_sound(&[error], document),
    };
    let (reread, errors) = parse_recovering(printed(&module));
    assert!(errors.is_empty() || json::to_string(&module).contains(r#"{"unparsed":"#), "{errors:?}");
    if errors.is_empty() {
        // A section's data may be regrouped, so the second reading is the one that must hold still.
        assert!(reread.items.len() == module.items.len() && reread.statements().eq(module.statements()));
        assert!(json::from_slice::<Instruction>(json::to_string(&reread)).unwrap() == reread);
    }
}
