//! What every check works with: the header, the resolved names, and a place for errors.

use std::cell::{Cell, RefCell};

use ptx_core::form::Platform;
use ptx_core::internal::{code, quoted};
use ptx_core::release::{Release, SpecialRegister};
use ptx_core::tree::{FunctionDirective, Name, Signature, Target, Unparsed};
use ptx_core::{Diagnostic, Span, Spanned};

use super::Need;
use super::report::{Fault, Report};
use super::undeclared::Undeclared;
use crate::resolve::{
    Conflict, FunctionScope, ModuleScope, Origin, Reference, Resolution, Symbol, SymbolKind, Symbols,
};

/// Tells the undeclared names that surrounding code will declare.
pub(crate) type IsExternal<'a> = &'a (dyn Fn(&Name) -> bool + Sync);

/// What the items so far have said of how the rest is to be checked.
#[derive(Clone, Copy)]
pub(super) struct Settings<'a> {
    pub platform: Platform<'static>,
    pub platform_is_known: bool,
    pub address_bits: u32,
    pub is_external: IsExternal<'a>,
}

impl<'a> Settings<'a> {
    pub fn new(release: &'static Release, is_external: IsExternal<'a>) -> Self {
        let platform = Platform { version: release.newest(), target: Target::sm(90), options: &[], release };
        Self { platform, platform_is_known: false, address_bits: 32, is_external }
    }
}

/// The state of the check of one item, or of one function's body.
pub(crate) struct Context<'a> {
    pub platform: Platform<'static>,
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
    /// The position of the current statement in its body; zero outside one.
    pub(super) position: u32,
    /// That of the function, in its body.
    pub(super) signature: Option<&'a Signature>,
    pub(super) symbols: Symbols<'a, 'a>,
    /// Nothing outside a body.
    pub(super) function: Option<&'a FunctionScope<'a>>,
    pub(super) is_external: IsExternal<'a>,
    /// The names in the current statement or item, and the index of the last that was looked up.
    references: &'a [Reference<'a>],
    cursor: Cell<usize>,
    pub(super) undeclared: RefCell<Vec<Undeclared>>,
    pub(super) report: RefCell<Report>,
}

impl<'a> Context<'a> {
    /// The context of an item of `module`, or of the start of its body if that is given.
    pub(super) fn new(
        Settings { platform, platform_is_known, address_bits, is_external }: Settings<'a>,
        module: &'a ModuleScope<'a>,
        item: usize,
        function: Option<&'a FunctionScope<'a>>,
        report: Report,
    ) -> Self {
        Self {
            platform,
            platform_is_known,
            address_bits,
            in_kernel: false,
            guarded: false,
            span: Span::default(),
            item,
            position: 0,
            signature: None,
            symbols: Symbols { module, locals: function.map_or(&[], |function| &function.names.symbols) },
            function,
            is_external,
            references: function.map_or_else(|| module.names.at(item as u32), |function| function.names.at(0)),
            cursor: Cell::new(0),
            undeclared: RefCell::default(),
            report: RefCell::new(report),
        }
    }

    /// Goes to the statement at this position of the body.
    #[inline]
    pub(super) fn advance(&mut self, position: u32, span: Span) {
        (self.position, self.span, self.references) = (position, span, self.names().at(position));
        self.cursor.set(0);
    }

    /// The names of the body, or outside one those of the module.
    #[inline]
    fn names(&self) -> &'a Resolution<'a> {
        self.function.map_or(&self.symbols.module.names, |function| &function.names)
    }

    /// What `name`, which is in the current statement, stands for.
    #[inline]
    pub fn lookup(&self, name: &Name) -> Option<&'a Symbol<'a>> {
        // Checks go from left to right, so the search starts where the last one ended.
        let (before, after) = self.references.split_at(self.cursor.get());
        let index = match after.iter().position(|reference| std::ptr::eq(reference.name, name)) {
            Some(index) => before.len() + index,
            None => self.references.iter().position(|reference| reference.name == name)?,
        };
        self.cursor.set(index);
        self.symbols.get(self.references[index].symbol)
    }

    /// What `name` stands for, if that is a scalar register.
    #[inline]
    pub fn scalar_register(&self, name: &Name) -> Option<&'a Symbol<'a>> {
        self.lookup(name).filter(|symbol| symbol.kind == SymbolKind::Register && symbol.vector == 0 && !symbol.array)
    }

    /// As [`lookup`](Self::lookup), but reports a name that is undeclared or that the header does not allow.
    #[inline]
    pub fn resolve(&self, name: &Name) -> Option<&'a Symbol<'a>> {
        let symbol = self.lookup(name);
        match symbol {
            Some(Symbol { kind: SymbolKind::SpecialRegister, special, .. }) => self.use_special(name, *special),
            Some(_) => {}
            None => self.note_undeclared(name, None),
        }
        symbol
    }

    /// Why the declaration of `name` does not simply add it to its scope.
    pub(super) fn conflict(&self, name: &Name) -> Option<Conflict> {
        self.names().conflict(name)
    }

    fn use_special(&self, name: &Name, register: Option<&SpecialRegister>) {
        let Some(register) = register else {
            return self.error(
                code::INVALID_OPERAND,
                name,
                format!("ptxas reserves the name {}, and no instruction may use it", quoted(name)),
            );
        };
        self.needs(name, "", register.needs.into());
        if let Some(directive) = register.with.filter(|_| self.in_kernel) {
            let is_it =
                |each: &Spanned<_>| matches!(each.node, FunctionDirective::Tuning(own, _) if own.as_str() == directive);
            if !self.signature.is_some_and(|signature| signature.directives.iter().any(is_it)) {
                self.error(
                    code::INVALID_OPERAND,
                    name,
                    format!("a kernel that reads {} needs `{directive}`", quoted(name)),
                );
            }
        }
    }

    /// Reports text that could not be read.
    pub(super) fn unparsed(&self, unparsed: &Unparsed) {
        self.report.borrow_mut().push(self.fault(unparsed.error.clone(), b""));
    }

    /// Whether an earlier `.metadata_section` has this label, and the function does not hide it.
    pub(super) fn is_metadata_label(&self, name: &Name) -> bool {
        let is_earlier = |&item: &u32| (item as usize) < self.item;
        let symbol = self.lookup(name);
        (self.symbols.module.metadata_labels.get(name.as_bytes()).is_some_and(is_earlier)
            && symbol.is_none_or(|symbol| symbol.origin == Origin::Module))
            || (symbol.is_none() && (self.is_external)(name))
    }

    /// An error in the current statement.
    pub(super) fn fault(&self, diagnostic: Diagnostic, focus: &[u8]) -> Fault {
        Fault::new(diagnostic, self.item, self.position, focus)
    }

    /// Reports an error in the current statement, at the text `focus` if that is found in it.
    pub fn error(&self, code: &'static str, focus: impl AsRef<[u8]>, message: impl Into<String>) {
        self.error_at(code, focus.as_ref(), 0, message.into(), None);
    }

    pub fn error_with_help(
        &self,
        code: &'static str,
        focus: impl AsRef<[u8]>,
        message: impl Into<String>,
        help: impl Into<String>,
    ) {
        self.error_at(code, focus.as_ref(), 0, message.into(), Some(help.into()));
    }

    /// Reports an error at the `nth` place, counted from zero, where the current statement has `focus`.
    #[cold]
    pub fn error_at(
        &self,
        code: &'static str,
        focus: impl AsRef<[u8]>,
        nth: usize,
        message: String,
        help: Option<String>,
    ) {
        let diagnostic = Diagnostic::new(self.span, message).with_code(code).with_optional_help(help);
        self.report_at(focus, nth, diagnostic);
    }

    /// The same for a diagnostic that is ready but for its span, which is still the statement's.
    pub fn report_at(&self, focus: impl AsRef<[u8]>, nth: usize, diagnostic: Diagnostic) {
        self.report.borrow_mut().push(Fault { nth, ..self.fault(diagnostic, focus.as_ref()) });
    }

    /// Reports an error in the current instruction's operand with this index: at `name`, or else at all of it.
    #[cold]
    pub fn error_in_operand(&self, index: usize, name: Option<&Name>, message: String) {
        let mut diagnostic = Diagnostic::new(self.span, message).with_code(code::INVALID_OPERAND);
        let declaration = name.and_then(|name| self.lookup(name)).map(|symbol| symbol.span);
        if let Some(span) = declaration.filter(|span| !span.is_empty()) {
            diagnostic = diagnostic.with_related(span, "it is declared here");
        }
        let fault = self.fault(diagnostic, name.map_or(b"", Name::as_bytes));
        self.report.borrow_mut().push(Fault { operand: Some(index), ..fault });
    }

    /// Whether [`needs`](Self::needs) would report or record this need.
    pub fn is_relevant(&self, need: Need) -> bool {
        self.report.borrow().demands.is_some() || !need.is_met(&self.platform)
    }

    /// Reports the feature `what` if the header does not meet its need. An empty `what` is `focus` itself.
    pub fn needs(&self, focus: impl AsRef<[u8]>, what: &'static str, need: Need) {
        let feature = || if what.is_empty() { quoted(&focus) } else { what.into() };
        if let Some(demands) = &mut self.report.borrow_mut().demands {
            demands.entry(need).or_insert_with(|| (self.item, self.span, feature()));
        }
        if !need.is_met(&self.platform) && self.platform_is_known {
            self.error(code::UNAVAILABLE, &focus, format!("{} {}", feature(), need.shortfall(&self.platform)));
        }
    }

    /// Ends the check. `declared` is how many of the module's symbols were in scope at its start.
    pub(super) fn into_report(self, declared: u32) -> Report {
        self.report_undeclared(declared);
        self.report.into_inner()
    }

    pub(super) fn has_option(&self, option: &str) -> bool {
        self.platform.options.contains(&option)
    }
}
