//! Has the parser read the quote, as statements or as the top level of a module.

use ptx_instructions::internal::NEWEST;
use ptx_instructions::tree::{Block, Item};
use ptx_instructions::{Diagnostic, Instruction, Span, Spanned, parse, parse_recovering, parse_statements};

use super::text::Text;
use super::tokens::{HoleKind, Quote, STAND_IN};

pub type Items = Vec<Spanned<Item<Instruction>>>;

/// What the quote turns out to be.
pub enum Tree {
    Block(Block<Instruction>),
    Function(Items),
    Items(Items),
    Module(Items),
}

pub struct Reading {
    pub text: Text,
    /// Whether it is the top level of a module.
    pub is_items: bool,
    /// How many pieces the header has.
    pub header: usize,
    pub tree: Result<Tree, Diagnostic>,
    /// How much further on the spans in the tree are than the same places in `text`.
    pub shift: u32,
}

/// The parser says what a hole in a directive is for: each stand-in that it refuses gives way to the next.
pub fn read(quote: &mut Quote) -> Reading {
    let first = attempt(quote);
    let mut error = first.tree.as_ref().err().map(|error| first.text.pieces(error.span).start);
    let mut reading = None;
    while let Some(at) = error {
        if !(next_stand_in(quote, at) || next_stand_in(quote, at + 1) || next_stand_in(quote, at.wrapping_sub(1))) {
            break;
        }
        let next = reading.insert(attempt(quote));
        error = next.tree.as_ref().err().map(|error| next.text.pieces(error.span).start);
    }
    let reading = reading.unwrap_or(first);
    if let Ok(Tree::Function(items) | Tree::Items(items) | Tree::Module(items)) = &reading.tree {
        for item in items.iter().filter(|item| matches!(item.node, Item::Pragma(_))) {
            quote.set_hole(reading.pieces(item.span).start, HoleKind::Items);
        }
    }
    reading
}

fn next_stand_in(quote: &mut Quote, at: usize) -> bool {
    let in_instruction = quote.instructions.iter().any(|pieces| pieces.contains(&at));
    let (kind, text) = match (quote.hole_kind(at).filter(|_| !in_instruction), quote.text(at)) {
        (Some(HoleKind::Value | HoleKind::Base), name)
            if name.starts_with(STAND_IN) && quote.text(at.wrapping_sub(1)) == "version" =>
        {
            (HoleKind::Value, "8.0")
        }
        (Some(HoleKind::Value | HoleKind::Base | HoleKind::List), name) if name.starts_with(STAND_IN) => {
            (HoleKind::Number, "1")
        }
        (Some(kind @ HoleKind::Modifier), "b32") => (kind, "v2"),
        (Some(kind @ HoleKind::Modifier), "v2") => (kind, "global"),
        (Some(kind @ HoleKind::Modifier), "global") => (kind, "param"),
        (Some(kind @ HoleKind::Modifier), "param") => (kind, "visible"),
        _ => return false,
    };
    quote.set_hole(at, kind);
    quote.pieces[at].text = text.into();
    true
}

impl Reading {
    /// The pieces of a node of the tree.
    pub fn pieces(&self, span: Span) -> std::ops::Range<usize> {
        self.text.pieces(unshifted(span, self.shift))
    }
}

fn unshifted(span: Span, shift: u32) -> Span {
    Span { start: span.start.saturating_sub(shift), end: span.end.saturating_sub(shift) }
}

fn attempt(quote: &Quote) -> Reading {
    let text = Text::whole(quote);
    let has_header = quote.text(0) == "." && quote.text(1) == "version";
    let header_end = if has_header { header_end(&text.text) } else { 0 };
    let header = text.pieces(Span { start: 0, end: header_end as u32 }).end;
    let added = if has_header { String::new() } else { format!(".version {NEWEST} .target sm_90 .address_size 64 ") };

    let statements = || parse_statements(" ".repeat(header_end) + &text.text[header_end..]).map(Tree::Block);
    let items = || match parse(added.clone() + &text.text) {
        Ok(module) if has_header => Ok(Tree::Module(module.items)),
        Ok(mut module) => Ok(match &module.items.split_off(3)[..] {
            lone @ [Spanned { node: Item::Function(_), .. }] => Tree::Function(lone.to_vec()),
            items => Tree::Items(items.to_vec()),
        }),
        Err(mut error) => {
            error.span = unshifted(error.span, added.len() as u32);
            Err(error)
        }
    };
    // Text that is both, such as `.global .u32 x;`, is a module only under a header.
    let (preferred, other): (&dyn Fn() -> _, &dyn Fn() -> _) =
        if has_header { (&items, &statements) } else { (&statements, &items) };
    let (is_preferred, tree) = match preferred() {
        Ok(tree) => (true, Ok(tree)),
        Err(error) => match other() {
            Err(own) if (own.span.start, has_header) <= (error.span.start, false) => (true, Err(error)),
            result => (false, result),
        },
    };
    let is_items = is_preferred == has_header;
    Reading { is_items, header, tree, shift: if is_items { added.len() as u32 } else { 0 }, text }
}

fn header_end(text: &str) -> usize {
    // A header has neither of these, so the rest need not be read.
    let start = text.split([';', '{']).next().unwrap_or_default();
    let items = parse_recovering(start).0.items.into_iter();
    let header =
        items.take_while(|item| matches!(item.node, Item::Version(_) | Item::Target(_) | Item::AddressSize(_)));
    header.last().map_or(0, |item| item.span.end as usize)
}
