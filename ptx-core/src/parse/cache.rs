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

/// Beyond this many mnemonics, the cache starts afresh.
const CAPACITY: usize = 4096;

/// Only repeated modifiers make a valid mnemonic longer than this. Such a text is not kept.
const LONGEST: usize = 512;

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
        let fresh = || Table { owner, set, indices: FxHashMap::default(), entries: Vec::new() };
        Self(Some(shelved.ok().flatten().unwrap_or_else(fresh)))
    }

    /// What `text` can be, if any form has such a mnemonic.
    #[inline(always)]
    pub fn entry(&mut self, text: &[u8]) -> Option<&mut Entry> {
        let table = self.0.as_mut()?;
        let index = match table.indices.get(text) {
            Some(&index) => index,
            None => table.resolve(text)?,
        };
        table.entries.get_mut(index)
    }
}

impl Table {
    #[cold]
    fn resolve(&mut self, text: &[u8]) -> Option<usize> {
        let candidates = Some(Written::new(text).candidates(self.set)).filter(|found| !found.is_empty())?;
        if self.entries.len() >= CAPACITY {
            self.indices.clear();
            self.entries.clear();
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
        let _ = SHELF.try_with(|shelf| shelf.borrow_mut().extend(self.0.take()));
    }
}
