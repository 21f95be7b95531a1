//! What must hold for any bytes at all. The fuzz targets and the test suite both call these.

use ptx_instructions::lexer::{TokenKind, tokenize};
use ptx_instructions::{
    Diagnostic, Instruction, MAX_ERRORS, Module, analysis, check, check_source, format, json, parse, parse_recovering,
};
use ptx_lint::{Code, Linter};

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

/// The checker takes any tree, and a valid source is also valid as a tree.
pub fn checker(source: &[u8]) {
    let errors = check_source(source);
    assert_sound(&errors, source);
    let (module, syntax) = parse_recovering(source);
    let of_tree = check(&module);
    assert!(!errors.is_empty() || (syntax.is_empty() && of_tree.is_empty()), "{syntax:?} {of_tree:?}");
    assert!(!analysis::requires(&module).located(source).to_string().is_empty());
    linter(source, &errors);
}

/// The linter keeps the checker's errors, adds errors only for a GPU, and gives no code that it cannot explain.
fn linter(source: &[u8], errors: &[Diagnostic]) {
    let for_gpu = Linter::new().gpu("sm_90a".parse().unwrap()).cuda("12.2".parse().unwrap());
    let found = [Linter::new(), for_gpu.clone(), for_gpu.relocatable(true)].map(|linter| linter.check(source));
    found.iter().for_each(|found| assert_sound(found, source));
    assert!(
        found[0].iter().filter(|each| each.is_error()).map(|each| each.span).eq(errors.iter().map(|each| each.span))
    );
    found.iter().flatten().for_each(|each| assert!(each.code.parse::<Code>().is_ok(), "{each:?}"));
}

/// The analyses take any tree and agree with each other. What they make of a valid module is valid.
pub fn analyses(source: &[u8]) {
    let (mut module, _) = parse_recovering(source);
    let is_valid = check(&module).is_empty();
    assert!(analysis::dot(module.functions()).starts_with("digraph"));
    assert!(!analysis::stats(&module).to_string().is_empty());

    let (globals, names) = (analysis::Globals::of(&module), analysis::Names::of(&module));
    assert!(globals.occurrences().all(|each| names.resolve(each.name) == each.binding));
    for variable in globals.variables().map(|variable| globals.variable(variable)) {
        let size = variable.layout().unwrap().size;
        assert!(variable.initial_value().into_iter().all(|value| value.written().len() as u64 <= size));
    }
    let calls = analysis::CallGraph::of(&globals);
    assert_eq!(calls.bottom_up().flatten().count(), globals.functions().len());
    globals.bodies().for_each(|body| assert_flow(&analysis::ControlFlow::new(body), &names));

    for function in module.functions().filter(|function| function.body.is_some()).take(2) {
        let extracted = analysis::extract(&module, [function.name().as_str()]);
        assert!(!is_valid || check(&extracted.unwrap().module).is_empty());
    }
    for function in module.functions_mut() {
        let graph = analysis::ControlFlow::of(function);
        let liveness = analysis::Liveness::strong(&graph);
        let dead = Vec::from_iter(graph.body.instructions().filter(|&id| liveness.is_dead(id)));
        analysis::remove_instructions(function, dead);
    }
    assert!(!is_valid || check(&module).is_empty());
}

fn assert_flow(graph: &analysis::ControlFlow<'_, Instruction>, names: &analysis::Names<'_>) {
    let body = &graph.body;
    assert!(body.occurrences().all(|each| names.resolve(each.name) == each.binding));
    assert!(!body.in_scope(u32::MAX).is_empty());
    assert!(graph.blocks.iter().flat_map(|block| block.ids()).eq(body.instructions()));
    let (dominators, loops) = (analysis::Dominators::of(graph), analysis::Loops::of(graph));
    assert!(graph.reverse_postorder().into_iter().all(|block| dominators.dominates(0, block)));
    assert!(
        loops
            .all()
            .iter()
            .enumerate()
            .all(|(index, each)| each.latches.iter().all(|&latch| loops.contains(index, latch)))
    );
    let post = analysis::Dominators::post(graph);
    assert!((0..graph.blocks.len()).all(|block| post.dominates(block, block) == post.is_reachable(block)));

    let (liveness, reaching) = (analysis::Liveness::of(graph), analysis::ReachingDefinitions::of(graph));
    assert!(liveness.peak() <= body.registers().len());
    for id in body.instructions().filter(|&id| body.writes(id).next().is_some()) {
        let written = names.registers(body.instruction(id).node).writes;
        assert!(body.writes(id).take(4).all(|register| written.contains(&body.register(register))));
        let has_definition = |register| reaching.before(id, register).next().is_some();
        assert!(!dominators.is_reachable(graph.block_of(id)) || body.reads(id).all(has_definition));
    }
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
