//! What an editor asks about a PTX file that is being written. All places are byte offsets.
//!
//! ```
//! use ptx_instructions::Instruction;
//! use ptx_lint::editor::Document;
//!
//! let text = ".version 8.0 .target sm_80 .entry k { .reg .b32 x; mov.u32 x, 0; ld.glo";
//! let document = Document::<Instruction>::new(text.into());
//! assert_eq!(document.references(48).len(), 2);
//! assert!(document.completions(text.len() as u32).iter().any(|each| each.text == ".global"));
//! ```

mod completion;
mod cursor;
mod hover;
mod mnemonic;
mod names;
mod outline;
mod rename;

use std::cell::OnceCell;

use ptx_instructions::analysis::Binding;
use ptx_instructions::tree::{Block, Item, Module, Statement};
use ptx_instructions::{Diagnostic, InstructionSet, Span, Spanned, parse_recovering_with};

use crate::Linter;

pub use completion::{Completion, CompletionKind};
pub use hover::{Hover, Signature};
pub use names::Reference;
pub use outline::{Highlight, Symbol};

/// The text of a PTX file, which may have any errors. It is parsed when a question first needs its tree.
#[derive(Debug)]
pub struct Document<I> {
    text: String,
    /// The tree and its syntax errors.
    parsed: OnceCell<(Module<I>, Vec<Diagnostic>)>,
}

impl<I: InstructionSet> Document<I> {
    /// A document with this text.
    pub fn new(text: String) -> Self {
        Self { text, parsed: OnceCell::new() }
    }

    /// Its text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its text, to be changed.
    pub fn text_mut(&mut self) -> &mut String {
        self.parsed.take();
        &mut self.text
    }

    /// Its tree, with text in the place of what has errors.
    pub fn module(&self) -> &Module<I> {
        &self.parsed().0
    }

    /// Its errors and warnings.
    pub fn diagnostics(&self, linter: &Linter) -> Vec<Diagnostic> {
        linter.check_parsed(self.module(), &self.text, self.parsed().1.clone())
    }

    fn parsed(&self) -> &(Module<I>, Vec<Diagnostic>) {
        self.parsed.get_or_init(|| parse_recovering_with(&self.text))
    }

    fn bytes(&self, span: Span) -> &[u8] {
        self.text.as_bytes().get(span.range()).unwrap_or_default()
    }

    /// The last item that starts at or before `offset`.
    fn item_before(&self, offset: u32) -> Option<&Spanned<Item<I>>> {
        last_before(&self.module().items, offset)
    }

    /// In the function at `offset`, the innermost statement that starts at or before it; or else the function's body.
    fn statement_before(&self, offset: u32) -> Option<(Span, Option<&Statement<I>>)> {
        let item = self.item_before(offset)?;
        let (mut span, mut block): (_, &Block<I>) = match &item.node {
            Item::Function(function) => function.body.as_ref().map(|body| (body.span, &body.node))?,
            Item::Body(body) => (item.span, body),
            _ => return None,
        };
        if offset <= span.start || !self.is_open_at(span, offset) {
            return None;
        }
        loop {
            match last_before(&block.statements, offset) {
                Some(Spanned { node: Statement::Block(inner), span: own }) if self.is_open_at(*own, offset) => {
                    (span, block) = (*own, inner);
                }
                Some(statement) => return Some((statement.span, Some(&statement.node))),
                None => return Some((span, None)),
            }
        }
    }

    /// Whether a block has not yet been closed at `offset`.
    fn is_open_at(&self, block: Span, offset: u32) -> bool {
        offset < block.end || !self.bytes(block).ends_with(b"}")
    }
}

fn last_before<T>(nodes: &[Spanned<T>], offset: u32) -> Option<&Spanned<T>> {
    nodes[..nodes.partition_point(|node| node.span.start <= offset)].last()
}

/// Whether a cursor at `offset` is in `span`, or just after it.
fn touches(span: Span, offset: u32) -> bool {
    (span.start..=span.end).contains(&offset)
}

/// The 8 of `%r<8>`, if a range declares the name.
fn range_length(binding: &Binding<'_>) -> Option<u32> {
    binding.declaration.variable()?.1.count
}
