//! Why a name is not in scope. Only the end of the walk can tell, as its declaration may still come.

use ptx_core::internal::{closest, quoted};
use ptx_core::tree::Name;
use ptx_core::{Diagnostic, MAX_ERRORS, Span};

use super::report::Fault;
use super::scope::{Entry, Scopes, split};
use super::{Context, Symbol, SymbolKind, special};

/// How many of the latest declarations are searched for a similar name.
const NEIGHBOURS: usize = 64;

/// A use of a name that stands for nothing.
pub(super) struct Undeclared {
    name: Name,
    span: Span,
    item: usize,
    depth: usize,
    /// How many symbols had been declared by then.
    moment: usize,
    help: Option<String>,
}

impl Context<'_> {
    /// Notes that `name` stands for nothing. `advice` is given if no likelier cause is found.
    #[cold]
    pub(super) fn note_undeclared(&self, name: &Name, advice: Option<&str>) {
        let mut undeclared = self.undeclared.borrow_mut();
        if undeclared.len() < MAX_ERRORS && !self.is_excused(name) {
            let scopes = &self.inner.scopes;
            let help = self.short_range(name).or_else(|| self.similar(name)).or(advice.map(String::from));
            let (depth, moment) = (scopes.depth(), scopes.history().len());
            undeclared.push(Undeclared { name: name.clone(), span: self.span, item: self.item, depth, moment, help });
        }
    }

    fn short_range(&self, name: &Name) -> Option<String> {
        let stem = split(name.as_bytes()).0;
        let count = self.inner.scopes.range(stem)?.symbol.count?;
        let with = |suffix: String| quoted([stem, suffix.as_bytes()].concat());
        let last = with(count.checked_sub(1)?.to_string());
        Some(format!("{} declares {} to {last}", with(format!("<{count}>")), with("0".into())))
    }

    fn similar(&self, name: &Name) -> Option<String> {
        let tables = [&self.inner.scopes, &self.labels, &self.outer.scopes];
        let latest = tables.into_iter().flat_map(|scopes| scopes.history().iter().rev().take(NEIGHBOURS));
        let declared = latest.filter(|entry| entry.symbol.count.is_none()).map(|entry| entry.symbol.name);
        let usable = declared.chain(special::names()).filter(|other| (4..=80).contains(&other.len()));
        let names = usable.filter_map(|other| str::from_utf8(other).ok()).filter(|&other| name != other);
        closest(name.as_str(), names).map(|other| format!("did you mean {}?", quoted(other)))
    }

    /// Reports the names that were noted.
    pub(super) fn report_undeclared(&mut self) {
        let undeclared = self.undeclared.take();
        if undeclared.is_empty() {
            return;
        }
        // `item` is borrowed to hold each symbol's place in the history.
        let history = self.inner.scopes.history();
        let mut everything = Scopes::default();
        for (item, entry) in history.iter().enumerate() {
            everything.declare(Symbol { item, ..entry.symbol.clone() });
        }
        for Undeclared { name, span, item, depth, moment, help } in undeclared {
            let elsewhere = everything.find(name.as_bytes()).map(|Entry { symbol, .. }| symbol);
            let (cause, help) = match elsewhere {
                Some(symbol) if symbol.item < moment || history[symbol.item].depth > depth => {
                    let noun = if symbol.kind == SymbolKind::Label { "label" } else { "name" };
                    ("is out of scope", Some(format!("a {noun} is visible only inside the braces that hold it")))
                }
                None if self.outer.scopes.find(name.as_bytes()).is_none() => ("is not declared", help),
                _ => ("is used before it is declared", Some("move its declaration before this use".into())),
            };
            let diagnostic = Diagnostic::new(span, format!("{} {cause}", quoted(&name))).with_optional_help(help);
            self.report.get_mut().faults.push(Fault::new(diagnostic, item, name.as_bytes()));
        }
    }
}
