//! Damages a module and judges what the recovering parse makes of it.

use ptx_instructions::lexer::{TokenKind, tokenize};
use ptx_instructions::tree::{Item, Statement};
use ptx_instructions::{Module, Span, parse, parse_recovering};

/// Text that is wrong wherever it stands, with a space on each side or with none.
pub const ILLEGAL: [&str; 7] = ["`", " ` ", " \\ ", " # ", " $ ", " @@ ", " \u{a7} "];

pub struct Original<'a> {
    source: &'a [u8],
    pub units: Vec<Span>,
}

/// The places of the typed statements, function headers and other items.
fn units(module: &Module) -> Vec<Span> {
    let items = module.items.iter().filter_map(|item| match &item.node {
        Item::Function(function) if function.body.is_some() => Some(function.header.span),
        Item::Unparsed(_) | Item::Body(_) => None,
        _ => Some(item.span),
    });
    let is_typed = |statement: &Statement<_>| !matches!(statement, Statement::Block(_) | Statement::Unparsed(_));
    let mut units: Vec<_> = items.chain(module.statements().filter(|each| is_typed(each)).map(Span::from)).collect();
    units.sort();
    units
}

impl<'a> Original<'a> {
    pub fn new(source: &'a [u8]) -> Self {
        Self { source, units: units(&parse(source).unwrap()) }
    }

    /// The offsets in and around a unit, but for those in comments, strings and foreign text.
    pub fn places(&self, unit: Span) -> Vec<usize> {
        use TokenKind::*;
        let mut places = Vec::new();
        let mut after_foreign_text = false;
        for token in tokenize(&self.source[unit.range()]) {
            let (start, end) = (token.span().start as usize, token.span().end as usize);
            match token.kind {
                Comment | LineMarker | Verbatim => {}
                _ if after_foreign_text || token.text == b".source_begin" => {}
                String => places.extend([start, end]),
                _ => places.extend(start..=end),
            }
            after_foreign_text = token.kind == Verbatim;
        }
        places.dedup();
        places.into_iter().map(|at| at + unit.start as usize).collect()
    }

    /// Fails unless `junk` at `at` gives one error, and leaves all units that it does not touch typed.
    pub fn insert(&self, at: usize, junk: &str) -> Result<(), String> {
        let damaged = [&self.source[..at], junk.as_bytes(), &self.source[at..]].concat();
        let (module, errors) = parse_recovering(&damaged);
        let typed = units(&module);
        let untouched = self.units.iter().filter(|unit| at < unit.start as usize || at > unit.end as usize);
        let moved = |offset: u32| if offset as usize > at { offset + junk.len() as u32 } else { offset };
        let places = untouched.map(|unit| Span { start: moved(unit.start), end: moved(unit.end) });
        let lost = places.filter(|place| typed.binary_search(place).is_err()).count();
        if errors.len() == 1 && lost == 0 {
            return Ok(());
        }
        let context = damaged[at.saturating_sub(40)..damaged.len().min(at + 30)].escape_ascii();
        Err(format!("{} errors and {lost} statements lost at: {context}", errors.len()))
    }
}

/// Fails unless every token of `source` is inside a node of the tree, and unread text is printed back.
pub fn loses_nothing(source: &[u8]) -> Result<(), String> {
    let (module, errors) = parse_recovering(source);
    if errors.is_empty() != parse(source).is_ok() {
        return Err("the two parses disagree".into());
    }
    let mut printed = Vec::new();
    module.write_to(&mut printed).unwrap();
    let (mut spans, mut unread) = (units(&module), Vec::new());
    for item in &module.items {
        if let Item::Unparsed(unparsed) = &item.node {
            unread.push((item.span, unparsed));
        }
    }
    for statement in module.statements() {
        if let Statement::Unparsed(unparsed) = &statement.node {
            unread.push((statement.span, unparsed));
        }
    }
    unread.sort_by_key(|&(span, _)| span);
    let mut rest = &printed[..];
    for (span, unparsed) in unread {
        let found = rest.windows(unparsed.text.len()).position(|window| *window == source[span.range()]);
        rest = &rest[found.ok_or_else(|| format!("`{unparsed}` is not printed back"))? + unparsed.text.len()..];
        spans.push(span);
    }
    spans.sort();
    let ends = std::iter::once(0).chain(spans.iter().map(|span| span.end as usize));
    for (start, end) in ends.zip(spans.iter().map(|span| span.start as usize).chain([source.len()])) {
        let mut between = tokenize(&source[start..end]);
        if let Some(token) = between.find(|token| token.kind != TokenKind::Comment && !b"{}".contains(&token.text[0])) {
            return Err(format!("`{}` is in no node", token.text.escape_ascii()));
        }
    }
    Ok(())
}
