//! A module's items, checked one at a time. The bodies of functions are left to be checked in any order.

use ptx_core::form::Platform;
use ptx_core::internal::{code, quoted};
use ptx_core::release::Release;
use ptx_core::tree::{Block, FunctionHeader, FunctionKind, Item, Name, Statement};
use ptx_core::{Diagnostic, Span, Spanned};

use super::body::PendingBody;
use super::context::{IsExternal, Settings};
use super::debug::DebugInfo;
use super::header::{self, Options};
use super::linkage::Functions;
use super::report::{Fault, Report};
use super::{Context, Origin, declaration, signature, tuning};
use crate::resolve::ModuleScope;
use crate::unknown_variant;

/// Resolves and checks all that stands outside the bodies of functions.
pub(super) struct ModuleChecker<'a> {
    pub scope: ModuleScope<'a>,
    pub report: Report,
    settings: Settings<'a>,
    /// What the header says, without the changes that bodies make.
    header: Option<Platform<'static>>,
    items: usize,
    state: State<'a>,
}

impl<'a> ModuleChecker<'a> {
    pub fn new(release: &'static Release, report: Report, is_external: IsExternal<'a>) -> Self {
        let state = State { header_is_broken: report.has_syntax_errors, ..State::default() };
        Self {
            scope: ModuleScope::new(release),
            report,
            settings: Settings::new(release, is_external),
            header: None,
            items: 0,
            state,
        }
    }

    /// Checks the next item, and gives back the body in it.
    pub fn item<I>(&mut self, item: &'a Spanned<Item<I>>) -> Option<PendingBody<'a, I>> {
        let declared = self.scope.names.symbols.len() as u32;
        let site = self.scope.add(item);
        let mut cx = Context::new(self.settings, &self.scope, self.items, None, std::mem::take(&mut self.report));
        cx.span = item.span;
        self.state.item(&item.node, &mut cx);
        let body = site.map(|site| PendingBody { site, settings: self.settings });
        if let Some(PendingBody { site, .. }) = &body {
            self.header.get_or_insert(cx.platform);
            self.state.hoist(site.block, &mut cx);
            // Until its end, the body may declare its own function again.
            site.header.into_iter().for_each(|header| self.state.functions.define(header));
        }
        let Context { platform, platform_is_known, address_bits, .. } = cx;
        self.settings = Settings { platform, platform_is_known, address_bits, ..self.settings };
        self.report = cx.into_report(declared);
        self.items += 1;
        body
    }

    /// Adds the findings of the bodies. It also gives what the header says.
    pub fn finish(mut self, bodies: Report, last: Span) -> (Report, Platform<'static>) {
        if let Some(message) = self.state.advance(Stage::Content) {
            self.report.push(Fault::new(
                Diagnostic::new(last, message).with_code(code::INVALID_HEADER),
                self.items.saturating_sub(1),
                0,
                b"",
            ));
        }
        if let Some((item, span)) = self.state.debug_request.filter(|_| !self.state.debug.has_dwarf) {
            let error = Diagnostic::new(span, "`.target` asks for `debug`, but the module has no debugging `.section`")
                .with_code(code::INVALID_DEBUG);
            self.report.push(Fault::new(
                error.with_help("remove the option, or add the sections"),
                item,
                0,
                header::DEBUG.as_bytes(),
            ));
        }
        self.report.absorb(bodies);
        self.report.note_late_declarations(&self.scope);
        (self.report, self.header.unwrap_or(self.settings.platform))
    }
}

/// The parts of a module, in the order in which they must come.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Stage {
    #[default]
    Start,
    Version,
    Target,
    AddressSize,
    Content,
}

#[derive(Default)]
struct State<'a> {
    stage: Stage,
    /// Whether text that could not be read may have been a part of the header.
    header_is_broken: bool,
    options: Options,
    /// The item and the directive that asked for `debug`.
    debug_request: Option<(usize, Span)>,
    functions: Functions<'a>,
    debug: DebugInfo<'a>,
}

impl<'a> State<'a> {
    fn item<I>(&mut self, item: &'a Item<I>, cx: &mut Context<'_>) {
        let first_target = self.stage < Stage::Target;
        let stage = match item {
            Item::Version(_) => Some(Stage::Version),
            Item::Target(_) => Some(Stage::Target),
            Item::AddressSize(_) => Some(Stage::AddressSize),
            Item::LineMarker(_) | Item::Unparsed(_) => None,
            _ => Some(Stage::Content),
        };
        stage
            .and_then(|stage| self.advance(stage))
            .into_iter()
            .for_each(|message| cx.error(code::INVALID_HEADER, "", message));
        match item {
            Item::Version(version) => header::version(*version, cx),
            Item::Target(words) => self.target(words, first_target, cx),
            Item::AddressSize(bits) => header::address_size(*bits, cx),
            Item::Declaration(declaration) => declaration::check(declaration, Origin::Module, cx),
            Item::Function(function) => {
                cx.span = function.header.span;
                self.function(&function.header, function.body.is_some(), cx);
            }
            Item::Alias(alias) => self.functions.alias(alias, cx),
            Item::Pragma(texts) => tuning::pragma(texts, false, cx),
            Item::File(file) => self.debug.file(file, cx),
            Item::Section(section) => self.debug.section(section, cx),
            Item::Dwarf(line) => self.debug.dwarf_line(line, cx),
            Item::SourceSection(blocks) => self.debug.sources(blocks, cx),
            Item::MetadataSection(section) => self.debug.metadata(section, cx),
            Item::Label(name) => {
                let message = format!("ptxas refuses the label {} outside any function or section", quoted(name));
                cx.error_with_help(
                    code::INVALID_DEBUG,
                    name,
                    message,
                    "move it into the section that it ends, or remove it",
                );
            }
            Item::Unparsed(unparsed) => {
                self.header_is_broken |= self.stage < Stage::Target;
                self.debug.has_dwarf = true;
                cx.unparsed(unparsed);
            }
            Item::Body(_) | Item::LineMarker(_) => {}
            _ => unknown_variant(),
        }
    }

    /// Goes on to a part of the module, and says what is wrong with its place.
    fn advance(&mut self, stage: Stage) -> Option<&'static str> {
        let is_repeatable = matches!(stage, Stage::Target | Stage::Content);
        let missing = |wanted| self.stage < wanted && wanted < stage && !self.header_is_broken;
        let fault = if stage < self.stage || (stage == self.stage && !is_repeatable) {
            Some("a module starts with one `.version`, then `.target`, then at most one `.address_size`")
        } else if missing(Stage::Version) {
            Some("the module must start with `.version`")
        } else {
            missing(Stage::Target).then_some("the module needs a `.target` after its `.version`")
        };
        if stage > self.stage {
            self.stage = stage;
        }
        if stage == Stage::Content {
            self.options.independent.get_or_insert(false);
        }
        fault
    }

    fn target(&mut self, words: &[Name], first: bool, cx: &mut Context<'_>) {
        header::target(words, first, &mut self.options, cx);
        if cx.has_option(header::DEBUG) {
            self.debug_request.get_or_insert((cx.item, cx.span));
        }
    }

    fn function(&mut self, header: &'a FunctionHeader, has_body: bool, cx: &mut Context<'_>) {
        signature::check_header(header, has_body, cx);
        self.functions.declare(header, has_body, cx);
    }

    /// Checks the statements of a body whose effect reaches beyond it.
    fn hoist<I>(&mut self, block: &'a Block<I>, cx: &mut Context<'_>) {
        for (position, Spanned { node, span }) in (1..).zip(block.walk()) {
            (cx.position, cx.span) = (position, *span);
            match node {
                Statement::Loc(loc) => self.debug.loc(loc, cx),
                Statement::Target(words) => self.target(words, false, cx),
                Statement::Function(header) if header.kind == FunctionKind::Kernel => {
                    cx.error(code::INVALID_DECLARATION, ".entry", "a kernel cannot be declared inside a function");
                }
                Statement::Function(header) => self.function(header, false, cx),
                _ => {}
            }
        }
    }
}
