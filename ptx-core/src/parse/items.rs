//! A module, one item at a time.

use std::iter::FusedIterator;
use std::{fmt, mem};

use super::module::Progress;
use super::{Cache, Errors, Mode, Parser, Scanner, foreign, recover};
use crate::tree::{Item, Statement};
use crate::{Diagnostic, InstructionSet, Spanned};

/// Parses a module whose instructions are of the set `I` item by item, so that only one function is in memory.
pub fn items_with<I: InstructionSet>(source: &(impl AsRef<[u8]> + ?Sized)) -> Items<'_, I> {
    let source = source.as_ref();
    let (scanner, errors) = (Scanner::new(source), Errors::new(Mode::Strict));
    Items { source, scanner, progress: Progress::default(), statements: Vec::new(), errors, has_ended: false }
}

/// The items of a module, each parsed when it is asked for. An error is the last thing that it gives.
pub struct Items<'a, I> {
    source: &'a [u8],
    scanner: Scanner<'a>,
    progress: Progress,
    /// The parser's buffer, which serves one function after another.
    statements: Vec<Spanned<Statement<I>>>,
    errors: Errors,
    has_ended: bool,
}

impl<'a, I: InstructionSet> Items<'a, I> {
    /// Keeps what is well formed but unknown, as [`parse_lenient_with`](crate::parse_lenient_with) does.
    pub fn lenient(self) -> Self {
        Self { errors: Errors::new(Mode::Lenient), ..self }
    }

    /// Goes on after any error, as [`parse_recovering_with`](crate::parse_recovering_with) does. It never gives an `Err`.
    pub fn recovering(self) -> Self {
        Self { errors: Errors::new(Mode::Recovering), ..self }
    }

    /// The warnings of a lenient parse or the errors of a recovering one, so far and in order.
    pub fn into_diagnostics(mut self) -> Vec<Diagnostic> {
        self.errors.take(self.source)
    }

    /// The items between two offsets that seem to lie between items.
    #[cfg(feature = "rayon")]
    pub(crate) fn piece(source: &'a [u8], range: std::ops::Range<usize>) -> Self {
        let mut items = items_with(&source[..range.end]);
        if range.start > 0 {
            (items.scanner.at, items.scanner.end, items.progress) = (range.start, range.start, Progress::BODY);
        }
        items
    }

    /// Whether the last item of a piece ends with the piece, and the header is over.
    #[cfg(feature = "rayon")]
    pub(crate) fn ends_at_cut(&self) -> bool {
        self.scanner.end == self.source.len() && self.progress == Progress::BODY
    }
}

impl<I: InstructionSet> Iterator for Items<'_, I> {
    type Item = Result<Spanned<Item<I>>, Diagnostic>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let result = foreign::check_size(self.source).and_then(|()| {
            Cache::with::<I, _>(|cache| {
                let (statements, errors) = (mem::take(&mut self.statements), mem::take(&mut self.errors));
                let mut parser = Parser { scanner: self.scanner.clone(), cache, statements, errors };
                let item = parser.next_item(&mut self.progress);
                (self.scanner, self.statements, self.errors) = (parser.scanner, parser.statements, parser.errors);
                item
            })
        });
        self.has_ended = !matches!(result, Ok(Some(_)));
        match result {
            Err(error) if self.errors.mode == Mode::Recovering => {
                let item = recover::nothing_read(self.source, &error);
                self.errors.list.push(*error);
                item.map(Ok)
            }
            result => result.map_err(|error| error.located(self.source)).transpose(),
        }
    }
}

impl<I: InstructionSet> FusedIterator for Items<'_, I> {}

impl<I> fmt::Debug for Items<'_, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Items").field("offset", &self.scanner.end).finish_non_exhaustive()
    }
}
