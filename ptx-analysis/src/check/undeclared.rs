//! Why a name is not in scope, and what may have been meant.

use ptx_core::internal::{closest, code, quoted};
use ptx_core::tree::Name;
use ptx_core::{Diagnostic, MAX_ERRORS, Span};
use rustc_hash::FxHashMap;

use super::report::{Fault, Report};
use super::{Context, Symbol, SymbolKind};
use crate::resolve::special::Predefined;
use crate::resolve::{ModuleScope, split};

/// How many of the latest declarations are searched for a similar name.
const CANDIDATES: usize = 64;

const TOO_EARLY: (&str, &str) = ("is used before it is declared", "move its declaration before this use");

/// A use of a name that stands for nothing.
pub(super) struct Undeclared {
    name: Name,
    span: Span,
    position: u32,
    advice: Option<&'static str>,
}

impl Context<'_> {
    /// Notes that `name` stands for nothing. `advice` is given if no likelier cause is found.
    #[cold]
    pub(super) fn note_undeclared(&self, name: &Name, advice: Option<&'static str>) {
        // A declaration that could not be read has its own error.
        let is_excused = self.symbols.module.names.may_declare(name, self.item as u32)
            || self.function.is_some_and(|function| function.names.may_declare(name, self.position));
        let mut undeclared = self.undeclared.borrow_mut();
        if undeclared.len() < MAX_ERRORS && !self.report.borrow().is_full() && !is_excused && !(self.is_external)(name)
        {
            undeclared.push(Undeclared { name: name.clone(), span: self.span, position: self.position, advice });
        }
    }

    /// Reports the names that were noted.
    pub(super) fn report_undeclared(&self, declared: u32) {
        let undeclared = self.undeclared.take();
        if undeclared.is_empty() {
            return;
        }
        let locals = Locals::new(self.symbols.locals);
        let globals = &self.symbols.module.names.symbols[..declared as usize];
        for Undeclared { name, span, position, advice } in undeclared {
            let is_open =
                |symbol: &Symbol<'_>| self.function.is_some_and(|function| function.encloses(symbol.block, position));
            let elsewhere = locals.find(&name);
            let mut guess = None;
            let (cause, help) = match elsewhere {
                Some(symbol) if is_open(symbol) => (TOO_EARLY.0, Some(TOO_EARLY.1.into())),
                Some(symbol) => {
                    let noun = if symbol.kind == SymbolKind::Label { "label" } else { "name" };
                    ("is out of scope", Some(format!("a {noun} is visible only inside the braces that hold it")))
                }
                None => {
                    let earlier = &locals.all[..locals.all.partition_point(|symbol| symbol.position <= position)];
                    let range = locals.ranges.get(split(name.as_bytes()).0).filter(|range| is_open(range));
                    let help = range.and_then(|range| describe_range(range));
                    guess = help
                        .is_none()
                        .then(|| similar(&name, self.symbols.module.predefined, [earlier, globals]))
                        .flatten();
                    ("is not declared", help.or(advice.map(String::from)))
                }
            };
            let diagnostic = Diagnostic::new(span, format!("{} {cause}", quoted(&name)))
                .with_code(code::UNDECLARED)
                .with_optional_help(help);
            let diagnostic = match elsewhere {
                Some(symbol) => diagnostic.with_related(symbol.span, "it is declared here"),
                None => diagnostic.with_optional_suggestion(guess),
            };
            let fault = Fault::new(diagnostic, self.item, position, name.as_bytes());
            self.report.borrow_mut().faults.push(Fault { is_undeclared: elsewhere.is_none(), ..fault });
        }
    }
}

impl Report {
    /// Corrects the errors for names that the whole module turns out to declare.
    pub(super) fn note_late_declarations(&mut self, module: &ModuleScope<'_>) {
        for Fault { diagnostic, focus, .. } in self.faults.iter_mut().filter(|fault| fault.is_undeclared) {
            if module.find(focus, u32::MAX).is_some() {
                *diagnostic = Diagnostic::new(diagnostic.span, format!("{} {}", quoted(&focus), TOO_EARLY.0))
                    .with_code(code::UNDECLARED)
                    .with_help(TOO_EARLY.1);
            }
        }
    }
}

/// The symbols of a function, whatever their scopes.
struct Locals<'s, 'a> {
    all: &'s [Symbol<'a>],
    /// The last of each name.
    singles: FxHashMap<&'a [u8], &'s Symbol<'a>>,
    /// The longest range of each prefix.
    ranges: FxHashMap<&'a [u8], &'s Symbol<'a>>,
}

impl<'s, 'a> Locals<'s, 'a> {
    fn new(all: &'s [Symbol<'a>]) -> Self {
        let (mut singles, mut ranges) = (FxHashMap::default(), FxHashMap::default());
        for symbol in all {
            let table = if symbol.count.is_some() { &mut ranges } else { &mut singles };
            let known: &mut &Symbol<'_> = table.entry(symbol.name.as_bytes()).or_insert(symbol);
            if known.count <= symbol.count {
                *known = symbol;
            }
        }
        Self { all, singles, ranges }
    }

    fn find(&self, name: &Name) -> Option<&'s Symbol<'a>> {
        let (stem, index) = split(name.as_bytes());
        let range = self.ranges.get(stem).filter(|range| index.is_some() && index < range.count);
        range.or_else(|| self.singles.get(name.as_bytes())).copied()
    }
}

fn describe_range(range: &Symbol<'_>) -> Option<String> {
    let (prefix, count) = (range.name, range.count?);
    let [whole, first, last] = [format!("<{count}>"), "0".into(), count.checked_sub(1)?.to_string()]
        .map(|suffix| quoted(prefix.to_owned() + &suffix));
    Some(format!("{whole} declares {first} to {last}"))
}

fn similar<'a>(name: &Name, predefined: &'a Predefined, tables: [&[Symbol<'a>]; 2]) -> Option<&'a str> {
    let latest = tables.into_iter().flat_map(|symbols| symbols.iter().rev().take(CANDIDATES));
    let names = latest.chain(predefined.registers()).filter(|symbol| symbol.count.is_none()).map(|symbol| symbol.name);
    let names = names.filter(|other| (4..=80).contains(&other.len()) && name != other);
    closest(name.as_str(), names)
}
