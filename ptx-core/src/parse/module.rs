//! The top level of a module.

use super::recover::item_follows;
use super::unknown::Level;
use super::{Parse, Parser, Scanner, foreign};
use crate::lexer::{TokenKind, trivia};
use crate::tree::{Alias, Function, FunctionKind, Item, Linkage, Module, Version};
use crate::{InstructionSet, Spanned};

/// How far into the header the parser is.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Stage {
    #[default]
    Start,
    AfterVersion,
    AfterTarget,
    /// After an error in the header, so that one mistake gives one error.
    Unknown,
    Body,
}

/// What the items so far mean for the next.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Progress {
    stage: Stage,
    has_items: bool,
    /// Whether the last item may be the broken header of a function.
    expects_body: bool,
}

impl Progress {
    /// Between two items after the header.
    #[cfg(feature = "rayon")]
    pub const BODY: Self = Self { stage: Stage::Body, has_items: true, expects_body: false };

    fn advance<I>(&mut self, item: &Item<I>) {
        self.stage = match item {
            _ if self.stage == Stage::Body => Stage::Body,
            Item::Version(_) => Stage::AfterVersion,
            Item::Target(_) => Stage::AfterTarget,
            Item::LineMarker(_) => self.stage,
            Item::Unparsed(_) => Stage::Unknown,
            _ => Stage::Body,
        };
        self.has_items = true;
        self.expects_body = matches!(item, Item::Unparsed(unparsed) if unparsed.unknown.is_none());
    }
}

impl<I: InstructionSet> Parser<'_, '_, I> {
    pub(super) fn module(&mut self) -> Parse<Module<I>> {
        let (mut items, mut progress) = (Vec::with_capacity(8), Progress::default());
        while let Some(item) = self.next_item(&mut progress)? {
            items.push(item);
        }
        Ok(Module { items })
    }

    /// The next item, or nothing at the end of the text.
    pub(super) fn next_item(&mut self, progress: &mut Progress) -> Parse<Option<Spanned<Item<I>>>> {
        let first = self.scanner.peek_statement();
        let start = self.scanner.at;
        if !progress.has_items {
            foreign::check_is_ptx(&self.scanner)?;
        }
        let in_order = if first == b'#' { Ok(()) } else { self.scanner.follow_header(&mut progress.stage) };
        if let Err(error) = in_order {
            self.report(error)?;
        }
        if self.scanner.rest().is_empty() {
            return Ok(None);
        }
        let is_body = first == b'{' && progress.expects_body;
        let item = if is_body { self.body().map(|body| Item::Body(body.node)) } else { self.item(progress.stage) };
        let node = item.or_else(|error| self.recover(error, start, Level::Module).map(Item::Unparsed))?;
        progress.advance(&node);
        Ok(Some(Spanned { node, span: self.scanner.since(start) }))
    }

    pub(super) fn item(&mut self, stage: Stage) -> Parse<Item<I>> {
        let scanner = &mut self.scanner;
        if let Some(marker) = scanner.line_marker()? {
            return Ok(Item::LineMarker(marker));
        }
        let (kind, word) = scanner.token();
        let mut after = scanner.clone();
        after.advance(word.len());
        let item = match word {
            b".version" if matches!(stage, Stage::Start | Stage::Unknown) => Item::Version(after.version()?),
            b".target" if stage != Stage::Body => Item::Target(after.separated(Scanner::name)?),
            b".address_size" if stage != Stage::Body => Item::AddressSize(after.integer()?),
            b".version" | b".target" | b".address_size" => {
                let mut error = scanner.error_here(word.len(), "this directive belongs in the module's header");
                error.help = Some("a module starts with one `.version`, then `.target`, then `.address_size`".into());
                return Err(error);
            }
            b".file" => Item::File(after.file()?),
            b".section" => Item::Section(after.section()?),
            b".pragma" => Item::Pragma(after.pragma()?),
            b".alias" => Item::Alias(after.until(b';', Scanner::alias)?),
            b".nv_intermediate_source_section" => Item::SourceSection(after.source_section()?),
            b".metadata_section" => Item::MetadataSection(after.metadata_section()?),
            b"@" => return Ok(Item::Dwarf(scanner.dwarf_line()?)),
            _ if kind == TokenKind::Name && after.eat(b':') => Item::Label(scanner.name()?),
            _ => {
                let linked = Linkage::from_text(word).is_some();
                let word = if linked { after.token().1 } else { word };
                return if FunctionKind::from_text(word).is_some() {
                    Ok(Item::Function(Box::new(self.function()?)))
                } else if linked || Scanner::starts_storage(word) {
                    Ok(Item::Declaration(scanner.declaration()?))
                } else {
                    Err(scanner.expected("a function, a variable or a directive"))
                };
            }
        };
        *scanner = after;
        Ok(item)
    }

    pub(super) fn function(&mut self) -> Parse<Function<I>> {
        let header = self.scanner.spanned(Scanner::function_header)?;
        let next = self.scanner.peek();
        // Old compilers end the declaration of a device function with no `;`.
        if !(b"{;".contains(&next) || header.kind == FunctionKind::Device && item_follows(&self.scanner)) {
            return Err(self.scanner.expected("`{` or `;`"));
        }
        self.admit(&header.signature)?;
        self.scanner.eat(b';');
        let body = if next == b'{' { Some(self.body()?) } else { None };
        Ok(Function { header, body })
    }
}

pub(super) fn starts_item(word: &[u8]) -> bool {
    const OTHERS: [&[u8]; 6] =
        [b".file", b".section", b".alias", b".pragma", b".nv_intermediate_source_section", b".metadata_section"];
    let declares = Linkage::from_text(word).is_some() || FunctionKind::from_text(word).is_some();
    declares || Scanner::starts_storage(word) || OTHERS.contains(&word)
}

impl Scanner<'_> {
    /// Refuses a well-formed start of anything but the directive that the header needs next.
    #[inline]
    fn follow_header(&mut self, stage: &mut Stage) -> Parse<()> {
        let needed = match stage {
            Stage::Start if !self.at_word(".version") => ".version",
            Stage::AfterVersion if !self.at_word(".target") => ".target",
            _ => return Ok(()),
        };
        let (kind, word) = self.token();
        if !word.is_empty() && kind != TokenKind::Directive {
            return Ok(());
        }
        *stage = Stage::Unknown;
        let mut error = self.expected(&format!("`{needed}`"));
        error.help = Some("a module starts with `.version` and `.target`, as in `.version 8.0 .target sm_80`".into());
        Err(error)
    }

    /// The number after `.version`, with which it forms one token.
    fn version(&mut self) -> Parse<Version> {
        self.peek();
        let gap = &self.source[self.end..self.at];
        if !gap.iter().all(|&byte| trivia::is_blank(byte)) {
            let start = self.end - ".version".len();
            return Err(
                self.error_since(start, "`.version` needs its number on the same line, with only spaces between")
            );
        }
        self.version_number()
    }

    pub(super) fn version_number(&mut self) -> Parse<Version> {
        self.eat_with(Version::from_text).ok_or_else(|| self.expected("a version such as `8.0`"))
    }

    pub(super) fn alias(&mut self) -> Parse<Alias> {
        Ok(Alias { alias: self.until(b',', Self::name)?, aliasee: self.name()? })
    }
}
