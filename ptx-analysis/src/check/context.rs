//! What every check works with: the header, the names in scope, and a place for errors.

use std::cell::RefCell;
use std::sync::Arc;

use ptx_core::form::Platform;
use ptx_core::internal::NEWEST;
use ptx_core::internal::quoted;
use ptx_core::lexer::{TokenKind, tokenize};
use ptx_core::tree::{Name, Target, Unparsed};
use ptx_core::{Diagnostic, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::report::{Fault, Report};
use super::scope::{Scopes, split};
use super::symbol::Detail;
use super::undeclared::Undeclared;
use super::{Need, Symbol, SymbolKind, special};

/// What a module or a function declares.
#[derive(Default)]
pub(crate) struct Declared<'a> {
    pub(super) scopes: Scopes<'a>,
    /// Each `.metadata_label`, with the index of its item. These are in no scope.
    pub(super) metadata_labels: FxHashMap<&'a [u8], usize>,
    /// The names, less their digits, in declarations that could not be read.
    excused: FxHashSet<&'a [u8]>,
}

/// The state of a walk over a module's items, or over one function.
pub(crate) struct Context<'a> {
    pub platform: Platform<'a>,
    /// If not, the header is at fault, and nothing else is blamed for what it lacks.
    pub platform_is_known: bool,
    pub address_bits: u32,
    pub in_kernel: bool,
    /// Whether the current instruction has a guard.
    pub guarded: bool,
    /// The current statement.
    pub span: Span,
    /// The index of the current item of the module.
    pub(super) item: usize,
    pub(super) has_per_cta_memory: bool,
    /// What this walk has declared.
    pub(super) inner: Declared<'a>,
    /// In a function, what the whole module declares.
    pub(super) outer: Arc<Declared<'a>>,
    /// All labels of the open blocks, which unlike other names may be used before they are reached.
    pub(super) labels: Scopes<'a>,
    pub(super) undeclared: RefCell<Vec<Undeclared>>,
    pub(super) report: RefCell<Report>,
}

impl Default for Context<'_> {
    fn default() -> Self {
        Self {
            platform: Platform { version: NEWEST, target: Target::sm(90), options: &[] },
            platform_is_known: false,
            address_bits: 32,
            in_kernel: false,
            guarded: false,
            span: Span::default(),
            item: 0,
            has_per_cta_memory: false,
            inner: Declared::default(),
            outer: Arc::default(),
            labels: Scopes::default(),
            undeclared: RefCell::default(),
            report: RefCell::default(),
        }
    }
}

impl<'a> Context<'a> {
    /// What `name` stands for here.
    #[inline]
    pub fn lookup(&self, name: &Name) -> Option<&Symbol<'a>> {
        match self.inner.scopes.find_name(name) {
            Some(entry) if entry.symbol.kind != SymbolKind::Label => Some(&entry.symbol),
            Some(_) => self.label(name.as_bytes()),
            None => self.lookup_outside(name.as_bytes()),
        }
    }

    /// What `name` stands for, if that is a scalar register of this function.
    #[inline]
    pub fn scalar_register(&self, name: &Name) -> Option<&Symbol<'a>> {
        let symbol = &self.inner.scopes.find_name(name)?.symbol;
        (symbol.kind == SymbolKind::Register && symbol.vector == 0 && !symbol.array).then_some(symbol)
    }

    fn lookup_outside(&self, name: &[u8]) -> Option<&Symbol<'a>> {
        let global = self.outer.scopes.find(name).map(|entry| &entry.symbol);
        global.filter(|symbol| symbol.item <= self.item).or_else(|| special::find(name)).or_else(|| self.label(name))
    }

    fn label(&self, name: &[u8]) -> Option<&Symbol<'a>> {
        self.labels.single(name).map(|entry| &entry.symbol)
    }

    /// As [`lookup`](Self::lookup), but reports a name that is undeclared or that the header does not allow.
    #[inline]
    pub fn resolve(&self, name: &Name) -> Option<&Symbol<'a>> {
        let symbol = self.lookup(name);
        match symbol {
            Some(Symbol { detail: Detail::Special(need), .. }) => self.use_special(name, *need),
            Some(_) => {}
            None => self.note_undeclared(name, None),
        }
        symbol
    }

    fn use_special(&self, name: &Name, need: Need) {
        self.needs(name, "", need);
        if self.in_kernel && !self.has_per_cta_memory && name.as_bytes().starts_with(special::PER_CTA_MEMORY) {
            self.error(name, format!("a kernel that reads {} needs `.minperctamemory`", quoted(name)));
        }
    }

    /// Adds `symbol` to the innermost scope, as declared by the current statement.
    pub(super) fn declare(&mut self, symbol: Symbol<'a>) {
        self.inner.scopes.declare(Symbol { span: self.span, item: self.item, ..symbol });
    }

    /// Reports text that could not be read. If it may be a declaration, its names draw no further error.
    pub(super) fn unparsed(&mut self, unparsed: &'a Unparsed) {
        let fault = Fault::new(unparsed.error.clone(), self.item, b"");
        self.report.get_mut().push(fault);
        let tokens = tokenize(&unparsed.text);
        if tokens.clone().any(|token| token.kind == TokenKind::Directive || token.text == b":") {
            let names = tokens.filter(|token| matches!(token.kind, TokenKind::Name | TokenKind::DottedName));
            let words = names.filter_map(|token| token.text.split(|&byte| byte == b'.').next());
            self.inner.excused.extend(words.map(|word| split(word).0));
        }
    }

    /// Whether an earlier `.metadata_section` has this label, and the function does not hide it.
    pub(super) fn is_metadata_label(&self, name: &Name) -> bool {
        self.outer.metadata_labels.get(name.as_bytes()).is_some_and(|&item| item < self.item)
            && self.lookup(name).is_none_or(|symbol| symbol.item != self.item)
    }

    pub(super) fn is_excused(&self, name: &Name) -> bool {
        let stem = split(name.as_bytes()).0;
        self.inner.excused.contains(stem) || self.outer.excused.contains(stem)
    }

    /// Reports an error in the current statement, at the text `focus` if that is found in it.
    pub fn error(&self, focus: impl AsRef<[u8]>, message: impl Into<String>) {
        self.error_at(focus.as_ref(), 0, message.into(), None);
    }

    pub fn error_with_help(&self, focus: impl AsRef<[u8]>, message: impl Into<String>, help: impl Into<String>) {
        self.error_at(focus.as_ref(), 0, message.into(), Some(help.into()));
    }

    /// Reports an error at the `nth` place, counted from zero, where the current statement has `focus`.
    #[cold]
    pub fn error_at(&self, focus: impl AsRef<[u8]>, nth: usize, message: String, help: Option<String>) {
        let diagnostic = Diagnostic::new(self.span, message).with_optional_help(help);
        self.report.borrow_mut().push(Fault { nth, ..Fault::new(diagnostic, self.item, focus.as_ref()) });
    }

    /// Reports an error in the current instruction's operand with this index: at `name`, or else at all of it.
    #[cold]
    pub fn error_in_operand(&self, index: usize, name: Option<&Name>, message: String) {
        let fault = Fault::new(Diagnostic::new(self.span, message), self.item, name.map_or(b"", Name::as_bytes));
        self.report.borrow_mut().push(Fault { operand: Some(index), ..fault });
    }

    /// Whether [`needs`](Self::needs) would do anything about this need.
    pub fn heeds(&self, need: Need) -> bool {
        self.report.borrow().demands.is_some() || !need.is_met(&self.platform)
    }

    /// Reports the feature `what` if the header does not meet its need. An empty `what` is `focus` itself.
    pub fn needs(&self, focus: impl AsRef<[u8]>, what: &'static str, need: Need) {
        let feature = || if what.is_empty() { quoted(&focus) } else { what.into() };
        if let Some(demands) = &mut self.report.borrow_mut().demands {
            demands.entry(need).or_insert_with(|| (self.item, self.span, feature()));
        }
        if !need.is_met(&self.platform) && self.platform_is_known {
            self.error(&focus, format!("{} {}", feature(), need.shortfall(&self.platform)));
        }
    }

    /// All that this walk has declared, in scope or not.
    pub fn declared(&self) -> impl Iterator<Item = &Symbol<'a>> {
        self.inner.scopes.history().iter().map(|entry| &entry.symbol)
    }

    /// All that the module declares.
    pub fn declared_outside(&self) -> impl Iterator<Item = &Symbol<'a>> {
        self.outer.scopes.history().iter().map(|entry| &entry.symbol)
    }

    pub fn into_report(self) -> Report {
        self.report.into_inner()
    }

    pub(super) fn has_option(&self, option: &str) -> bool {
        self.platform.options.contains(&option)
    }
}
