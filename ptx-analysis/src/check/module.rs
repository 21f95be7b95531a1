//! The walk over a module's items. It leaves the bodies of functions, which do not depend on each other.

use std::cell::RefCell;
use std::sync::Arc;

use ptx_core::form::Platform;
use ptx_core::internal::quoted;
use ptx_core::tree::{Block, FunctionHeader, FunctionKind, Item, Module, Name, Statement};
use ptx_core::{Span, Spanned};

use super::context::Declared;
use super::debug::DebugInfo;
use super::header::{self, Options};
use super::linkage::Functions;
use super::report::Report;
use super::{Context, Origin, declaration, signature, tuning};
use crate::unknown_variant;

/// A function's body, and the state of the module where it stands.
pub(crate) struct Body<'a, I> {
    /// Nothing if it could not be read.
    pub header: Option<&'a FunctionHeader>,
    pub block: &'a Block<I>,
    pub item: usize,
    platform: Platform<'a>,
    platform_is_known: bool,
}

/// All that is known of a module before its bodies are checked.
pub(crate) struct Outline<'a, I> {
    pub bodies: Vec<Body<'a, I>>,
    pub report: Report,
    /// What the header says, without the changes that bodies make.
    pub platform: Platform<'a>,
    declared: Arc<Declared<'a>>,
    address_bits: u32,
}

impl<'a, I> Outline<'a, I> {
    /// Checks all but the bodies, adding to `report`.
    pub fn new(module: &'a Module<I>, report: Report) -> Self {
        let mut walker = Walker { header_is_broken: report.header_is_judged, ..Walker::default() };
        walker.cx.report = RefCell::new(report);
        let mut bodies = Vec::new();
        for (item, Spanned { node, span }) in module.items.iter().enumerate() {
            (walker.cx.item, walker.cx.span) = (item, *span);
            if let Some((header, block)) = walker.item(node) {
                let Context { platform, platform_is_known, .. } = walker.cx;
                bodies.push(Body { header, block, item, platform, platform_is_known });
                walker.hoist(block);
            }
        }
        let platform = bodies.first().map_or(walker.cx.platform, |body| body.platform);
        let Context { inner, report, address_bits, .. } = walker.finish();
        Self { bodies, report: report.into_inner(), platform, declared: Arc::new(inner), address_bits }
    }

    /// The context after the last item.
    pub fn final_context(&self) -> Context<'a> {
        Context { item: usize::MAX, outer: Arc::clone(&self.declared), ..Context::default() }
    }

    /// The context in which `body` starts.
    pub fn context(&self, body: &Body<'a, I>) -> Context<'a> {
        Context {
            platform: body.platform,
            platform_is_known: body.platform_is_known,
            address_bits: self.address_bits,
            item: body.item,
            report: RefCell::new(if self.report.demands.is_some() {
                Report::with_demands()
            } else {
                Report::default()
            }),
            ..self.final_context()
        }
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
struct Walker<'a> {
    cx: Context<'a>,
    stage: Stage,
    /// Whether text that could not be read may have been a part of the header.
    header_is_broken: bool,
    options: Options,
    /// The item and the directive that asked for `debug`.
    debug_request: Option<(usize, Span)>,
    functions: Functions<'a>,
    debug: DebugInfo<'a>,
}

impl<'a> Walker<'a> {
    /// Checks an item, and gives back the body in it.
    fn item<I>(&mut self, item: &'a Item<I>) -> Option<(Option<&'a FunctionHeader>, &'a Block<I>)> {
        let first_target = self.stage < Stage::Target;
        match item {
            Item::Version(_) => self.advance(Stage::Version),
            Item::Target(_) => self.advance(Stage::Target),
            Item::AddressSize(_) => self.advance(Stage::AddressSize),
            Item::LineMarker(_) | Item::Unparsed(_) => {}
            _ => self.advance(Stage::Content),
        }
        let cx = &mut self.cx;
        match item {
            Item::Version(version) => header::version(*version, cx),
            Item::Target(words) => self.target(words, first_target),
            Item::AddressSize(bits) => header::address_size(*bits, cx),
            Item::Declaration(declaration) => declaration::check(declaration, Origin::Module, cx),
            Item::Function(function) => {
                cx.span = function.header.span;
                self.function(&function.header, function.body.is_some());
                return function.body.as_ref().map(|body| (Some(&function.header.node), &body.node));
            }
            Item::Body(block) => return Some((None, block)),
            Item::Alias(alias) => self.functions.alias(alias, cx),
            Item::Pragma(texts) => tuning::pragma(texts, false, cx),
            Item::File(file) => self.debug.file(file, cx),
            Item::Section(section) => self.debug.section(section, cx),
            Item::Dwarf(line) => self.debug.dwarf_line(line, cx),
            Item::SourceSection(blocks) => self.debug.sources(blocks, cx),
            Item::MetadataSection(section) => self.debug.metadata(section, cx),
            Item::Label(name) => {
                let message = format!("ptxas refuses the label {} outside any function or section", quoted(name));
                cx.error_with_help(name, message, "move it into the section that it ends, or remove it");
            }
            Item::Unparsed(unparsed) => {
                self.header_is_broken |= self.stage < Stage::Target;
                self.debug.has_dwarf = true;
                cx.unparsed(unparsed);
            }
            Item::LineMarker(_) => {}
            _ => unknown_variant(),
        }
        None
    }

    fn advance(&mut self, stage: Stage) {
        let is_repeatable = matches!(stage, Stage::Target | Stage::Content);
        let missing = |wanted| self.stage < wanted && wanted < stage && !self.header_is_broken;
        if stage < self.stage || (stage == self.stage && !is_repeatable) {
            self.cx.error("", "a module starts with one `.version`, then `.target`, then at most one `.address_size`");
        } else if missing(Stage::Version) {
            self.cx.error("", "the module must start with `.version`");
        } else if missing(Stage::Target) {
            self.cx.error("", "the module needs a `.target` after its `.version`");
        }
        if stage > self.stage {
            self.stage = stage;
        }
        if stage == Stage::Content {
            self.options.independent.get_or_insert(false);
        }
    }

    fn target(&mut self, words: &[Name], first: bool) {
        header::target(words, first, &mut self.options, &mut self.cx);
        if self.cx.has_option(header::DEBUG) {
            self.debug_request.get_or_insert((self.cx.item, self.cx.span));
        }
    }

    fn function(&mut self, header: &'a FunctionHeader, has_body: bool) {
        signature::check_header(header, has_body, &mut self.cx);
        self.functions.declare(header, has_body, &mut self.cx);
    }

    /// Checks the statements of a body whose effect reaches beyond it.
    fn hoist<I>(&mut self, block: &'a Block<I>) {
        for Spanned { node, span } in &block.statements {
            self.cx.span = *span;
            match node {
                Statement::Block(inner) => self.hoist(inner),
                Statement::Loc(loc) => self.debug.loc(loc, &self.cx),
                Statement::Target(words) => self.target(words, false),
                Statement::Function(header) if header.kind == FunctionKind::Kernel => {
                    self.cx.error(".entry", "a kernel cannot be declared inside a function");
                }
                Statement::Function(header) => self.function(header, false),
                _ => {}
            }
        }
    }

    fn finish(mut self) -> Context<'a> {
        self.advance(Stage::Content);
        if let Some(place) = self.debug_request.filter(|_| !self.debug.has_dwarf) {
            (self.cx.item, self.cx.span) = place;
            let message = "`.target` asks for `debug`, but the module has no debugging `.section`";
            self.cx.error_with_help(header::DEBUG, message, "remove the option, or add the sections");
        }
        self.cx.report_undeclared();
        self.cx
    }
}
