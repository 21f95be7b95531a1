//! The mnemonics that a thread has resolved.
//!
//! Real code uses a few hundred distinct mnemonics, so the search through the descriptors, with its
//! free order of modifiers, is paid once for each and a statement costs one lookup.

use std::any::TypeId;
use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::fit::Fit;
use super::mnemonic::{Candidate, Written};
use crate::InstructionSet;
use crate::form::{Set, Shape};
use crate::lexer::shortcut;

/// Beyond this many mnemonics, the cache starts afresh.
const CAPACITY: usize = 1 << 16;

/// A thread keeps a table between parses only up to this size.
const KEPT: usize = 1 << 12;

/// Only repeated modifiers make a valid mnemonic longer than this. Such a text is not kept.
const LONGEST: usize = 512;

const RECENT: usize = 512;

thread_local! {
    static SHELF: RefCell<Vec<Table>> = const { RefCell::new(Vec::new()) };
}

/// What the text of a mnemonic can be.
pub(super) struct Entry {
    pub candidates: Vec<Candidate>,
    /// Whether parentheses start a list.
    pub lists: bool,
    /// The operands that it has been seen with.
    pub fits: Vec<Fit>,
}

struct Table {
    owner: TypeId,
    set: Set,
    indices: FxHashMap<Box<[u8]>, usize>,
    entries: Vec<Entry>,
    /// Short mnemonics by a hash of their bytes, so that they are found without being lexed.
    recent: Vec<Recent>,
}

#[derive(Clone, Copy, Default)]
struct Recent {
    key: [u64; 3],
    index: usize,
}

/// Two neighbouring places for a key, so that two busy mnemonics do not keep evicting each other.
#[inline(always)]
fn places([a, b, c]: [u64; 3]) -> [usize; 2] {
    let hash = (a ^ b.rotate_left(21) ^ c.rotate_left(42)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let place = (hash >> (64 - RECENT.ilog2())) as usize;
    [place, place ^ 1]
}

/// The thread's table for one instruction set. It goes back to the thread when dropped.
pub(super) struct Cache(Option<Table>);

impl Cache {
    pub fn borrow<I: InstructionSet>() -> Self {
        Self::borrow_for(TypeId::of::<I>(), I::SET)
    }

    fn borrow_for(owner: TypeId, set: Set) -> Self {
        let shelved = SHELF.try_with(|shelf| {
            let mut shelf = shelf.borrow_mut();
            shelf.iter().position(|table| table.owner == owner).map(|index| shelf.swap_remove(index))
        });
        let fresh = || Table {
            owner,
            set,
            indices: FxHashMap::default(),
            entries: Vec::new(),
            recent: vec![Recent::default(); RECENT],
        };
        Self(Some(shelved.ok().flatten().unwrap_or_else(fresh)))
    }

    /// The index and the length of the mnemonic that starts `rest`, if it was seen lately.
    #[inline(always)]
    pub fn recall(&self, rest: &[u8]) -> Option<(usize, usize)> {
        let recent = self.0.as_ref()?.recent.first_chunk::<RECENT>()?;
        let (key, length) = shortcut::unspaced(rest).filter(|&(_, length)| length > 0)?;
        let holds = |place: &usize| recent[*place].key.iter().zip(key).fold(0, |all, (a, b)| all | (a ^ b)) == 0;
        Some((recent[places(key).into_iter().find(holds)?].index, length))
    }

    /// The index of the mnemonic `text`, if any form has it. `rest` is the source from there on.
    pub fn find(&mut self, text: &[u8], rest: &[u8]) -> Option<usize> {
        let table = self.0.as_mut()?;
        let index = table.indices.get(text).copied().or_else(|| table.resolve(text))?;
        if let Some((key, _)) = shortcut::unspaced(rest).filter(|&(_, length)| rest[..length] == *text) {
            let [first, second] = places(key);
            table.recent[second] = std::mem::replace(&mut table.recent[first], Recent { key, index });
        }
        Some(index)
    }

    #[inline(always)]
    pub fn entry(&mut self, index: usize) -> &mut Entry {
        &mut self.0.as_mut().expect("only dropping takes the table").entries[index]
    }
}

impl Table {
    #[cold]
    fn resolve(&mut self, text: &[u8]) -> Option<usize> {
        let candidates = Some(Written::new(text).candidates(self.set)).filter(|found| !found.is_empty())?;
        if self.entries.len() >= CAPACITY {
            self.indices.clear();
            self.entries.clear();
            self.recent.fill(Recent::default());
        }
        let mut slots = candidates.iter().flat_map(|candidate| candidate.mnemonic.form.operands);
        let lists = slots.any(|slot| slot.shape == Shape::List);
        if text.len() <= LONGEST {
            self.indices.insert(text.into(), self.entries.len());
        }
        self.entries.push(Entry { candidates, lists, fits: Vec::new() });
        Some(self.entries.len() - 1)
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        // A thread that is ending has no shelf, and no more use for the table.
        let _ = SHELF
            .try_with(|shelf| shelf.borrow_mut().extend(self.0.take().filter(|table| table.entries.len() <= KEPT)));
    }
}
