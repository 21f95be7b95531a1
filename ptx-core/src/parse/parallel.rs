//! Parsing the functions of one module on several threads.
//!
//! The source is cut where a function seems to end. A piece counts only if the piece before it
//! really ends at the cut, between two items, so the result is always that of one thread.

use memchr::memmem;
use rayon::prelude::*;

use super::module::Progress;
use super::{Items, Parse, Parser, Scanner, recovering, strict};
use crate::tree::{Item, Module};
use crate::{Diagnostic, InstructionSet, Spanned};

/// Pieces are about this long: large enough to repay a task, small enough to share out evenly.
const PIECE: usize = 128 << 10;

/// Like [`parse_with`](crate::parse_with), with the same result, on rayon's threads.
pub fn parse_parallel_with<I: InstructionSet>(source: impl AsRef<[u8]>) -> Result<Module<I>, Diagnostic> {
    strict(source.as_ref(), |parser| parser.module_in_parallel())
}

/// Like [`parse_recovering_with`](crate::parse_recovering_with), with the same result, on rayon's threads.
pub fn parse_recovering_parallel_with<I: InstructionSet>(source: impl AsRef<[u8]>) -> (Module<I>, Vec<Diagnostic>) {
    recovering(source.as_ref(), |parser| parser.module_in_parallel())
}

impl<I: Send> Module<I> {
    /// Frees the tree on rayon's threads. A plain drop takes about a third as long as a plain parse.
    pub fn drop_parallel(self) {
        if rayon::current_num_threads() > 1 {
            self.items.into_par_iter().for_each(drop);
        }
    }
}

impl<I: InstructionSet> Parser<'_, '_, I> {
    fn module_in_parallel(&mut self) -> Parse<Module<I>> {
        let source = self.scanner.source;
        let cuts = cuts(source);
        if cuts.len() <= 2 {
            return self.module();
        }
        let pieces: Vec<_> = cuts.par_windows(2).map(|cut| piece::<I>(source, cut[0], cut[1])).collect();
        let (mut items, mut progress) = (Vec::new(), Progress::default());
        for (cut, piece) in cuts.windows(2).zip(pieces) {
            let follows = cut[0] == 0 || (self.scanner.end == cut[0] && progress == Progress::BODY);
            if let Some(piece) = piece.filter(|_| follows) {
                items.extend(piece);
                (self.scanner.at, self.scanner.end, progress) = (cut[1], cut[1], Progress::BODY);
                continue;
            }
            while (self.scanner.end < cut[1] || cut[1] == source.len())
                && let Some(item) = self.next_item(&mut progress)?
            {
                items.push(item);
            }
        }
        Ok(Module { items })
    }
}

/// The start, the end, and between them offsets after a `}` that seems to close a function.
pub(crate) fn cuts(source: &[u8]) -> Vec<usize> {
    if source.len() <= PIECE || rayon::current_num_threads() == 1 {
        return vec![0, source.len()];
    }
    let finder = memmem::Finder::new(b"\n}");
    let mut cuts = vec![0];
    let mut from = PIECE;
    while let Some(found) = source.get(from..source.len().saturating_sub(PIECE / 4)).and_then(|rest| finder.find(rest))
    {
        from += found + 2;
        let mut scanner = Scanner { source, at: from, end: from };
        if matches!(scanner.token().1, b".visible" | b".weak" | b".entry" | b".func" | b".section" | b".file") {
            cuts.push(from);
            from += PIECE;
        } else if scanner.rest().starts_with(b"/*") {
            // The comment is never closed, and each later look for its end would take as long.
            break;
        }
        from = from.max(scanner.at.saturating_sub(1));
    }
    cuts.push(source.len());
    cuts
}

/// The items between two cuts, if that text is nothing but whole items without errors.
fn piece<I: InstructionSet>(source: &[u8], start: usize, end: usize) -> Option<Vec<Spanned<Item<I>>>> {
    let mut piece = Items::piece(source, start..end);
    let items = piece.by_ref().collect::<Result<_, _>>().ok()?;
    (end == source.len() || piece.ends_at_cut()).then_some(items)
}
