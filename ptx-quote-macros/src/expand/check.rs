//! Runs the checker on all of the quote that is known at compile time.

use std::ops::Range;

use ptx_instructions::analysis::fragment::{Fragment, Header};
use ptx_instructions::tree::{Block, Item, Statement};
use ptx_instructions::{Diagnostic, Instruction};
use syn::Result;

use super::read::{Reading, Tree};
use super::text::Text;
use super::tokens::{HoleKind, Quote, STAND_IN};

pub fn check(quote: &Quote, reading: &Reading) -> Result<()> {
    let mut known = Known { quote, reading, texts: Vec::new(), is_whole: true };
    known.texts = (0..quote.pieces.len()).map(|at| &reading.text.text[reading.text.place(at)]).collect();
    let has_own_header = reading.header > 0 && !known.has_holes(0..reading.header);
    match &reading.tree {
        Ok(Tree::Block(block)) => known.block(block),
        Ok(Tree::Function(items) | Tree::Items(items) | Tree::Module(items)) => {
            items.iter().for_each(|item| known.item(&item.node, reading.pieces(item.span)));
        }
        // With a syntax error, the stand-ins may be wrong, so only text that has none is checked.
        Err(_) if known.has_holes(0..quote.pieces.len()) => return Ok(()),
        Err(_) => {}
    }
    if !has_own_header {
        known.texts[..reading.header].fill("");
    }

    let text = Text::with(quote, 0..known.texts.len(), |at| known.texts[at]);
    let is_closed = has_own_header && reading.is_items && known.is_whole;
    let fragment = Fragment {
        is_items: reading.is_items,
        header: if has_own_header { Header::Own(text.place(reading.header - 1).end) } else { Header::Modern },
        is_external: &|name| !is_closed || name.starts_with(STAND_IN.as_bytes()),
        ..Fragment::statements(text.text.as_bytes())
    };
    let errors = fragment.check::<Instruction>().into_iter();
    super::all(errors.filter(|error| !depends_on_list(quote, &text, error)).map(|error| text.error(quote, &error)))
}

/// Whether the error may only be about the length of an inserted list, for which one name stands in.
fn depends_on_list(quote: &Quote, text: &Text, error: &Diagnostic) -> bool {
    let at = text.pieces(error.span).start;
    let instruction = quote.instructions.get(quote.instructions.partition_point(|pieces| pieces.end <= at));
    let Some(pieces) = instruction.filter(|pieces| pieces.contains(&at)) else { return false };
    let mut lists = pieces.clone().filter(|&piece| quote.hole_kind(piece) == Some(HoleKind::List));
    lists.any(|list| quote.text(list - 1) == "(" || (list - 1..=list).contains(&at))
}

/// Blanks the directives that have holes. What they declare is then like any name from outside the quote.
struct Known<'a> {
    quote: &'a Quote,
    reading: &'a Reading,
    texts: Vec<&'a str>,
    /// Whether every declaration is still there.
    is_whole: bool,
}

impl Known<'_> {
    fn has_holes(&self, mut pieces: Range<usize>) -> bool {
        pieces.any(|at| self.quote.hole_kind(at).is_some())
    }

    fn directive(&mut self, pieces: Range<usize>) {
        if self.has_holes(pieces.clone()) {
            self.texts[pieces].fill("");
            self.is_whole = false;
        }
    }

    fn item(&mut self, item: &Item<Instruction>, pieces: Range<usize>) {
        let (function, body) = match item {
            Item::Function(function) if let Some(body) = &function.body => (function, body),
            _ => return self.directive(pieces),
        };
        let header = self.reading.pieces(function.header.span);
        let hole = header.clone().find(|&at| self.quote.hole_kind(at).is_some());
        self.directive(header.clone());
        if let Some(hole) = hole {
            self.texts[header.start] = if function.is_kernel() { ".entry " } else { ".func " };
            self.texts[header.start + 1] = &self.quote.pieces[hole].hole.as_ref().expect("it is a hole").name;
        }
        self.block(body);
    }

    fn block(&mut self, block: &Block<Instruction>) {
        for statement in block.walk() {
            if !matches!(statement.node, Statement::Instruction(_) | Statement::Block(_) | Statement::Label(_)) {
                self.directive(self.reading.pieces(statement.span));
            }
        }
    }
}
