//! The mnemonics that a thread has resolved.
//!
//! Real code uses a few hundred distinct mnemonics, so the search through the descriptors, with its
//! free order of modifiers, is paid once for each and a statement costs one lookup.

use std::any::TypeId;
use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::fit::{Fit, Signature};
use super::mnemonic::{Candidate, Written};
use crate::InstructionSet;
use crate::form::{Parts, Set, Shape, Values};
use crate::join::Precedence;
use crate::lexer::shortcut;
use crate::release::current::with_current;

/// Beyond this many mnemonics, the cache starts afresh.
const CAPACITY: usize = 1 << 16;

/// A thread keeps a cache between parses only up to this size.
const KEPT: usize = 1 << 12;

/// Only repeated modifiers make a valid mnemonic longer than this. Such a text is not kept.
const LONGEST: usize = 512;

const RECENT: usize = 1024;

thread_local! {
    /// The caches that no parse is using, one for each instruction set.
    static SHELF: RefCell<Vec<Box<Cache>>> = const { RefCell::new(Vec::new()) };
}

/// What a thread keeps between parses with one instruction set.
pub(super) struct Cache {
    owner: TypeId,
    pub set: Set,
    indices: FxHashMap<Box<[u8]>, usize>,
    pub entries: Vec<Entry>,
    /// The fits of short mnemonics, by a hash of their bytes, so that they are found without lexing.
    recent: [Recent; RECENT],
    /// The operands of the instruction that is being read.
    pub values: Values,
}

/// What the text of a mnemonic can be.
pub(super) struct Entry {
    pub candidates: Vec<Candidate>,
    /// Whether parentheses start a list.
    pub lists: bool,
    /// The operands that it has been seen with.
    pub fits: Vec<Rc<Fit>>,
}

/// The bytes of a mnemonic, with its `;` if it has no operands, padded with zeros.
pub(super) type Key = [u64; 3];

struct Recent {
    key: Key,
    fit: Option<Rc<Fit>>,
}

/// Two places for an instruction, so that busy ones do not keep evicting each other.
#[inline(always)]
fn places([a, b, c]: Key, signature: Signature) -> [usize; 2] {
    let mixed = a.wrapping_add(b.wrapping_add(c).rotate_left(21)).wrapping_add(signature.last_bytes());
    let hash = mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    [(hash >> (64 - RECENT.ilog2())) as usize, (hash >> 40) as usize % RECENT]
}

impl Cache {
    /// Lends `parse` the thread's cache for the set `I`.
    #[inline]
    pub fn with<I: InstructionSet, T>(parse: impl FnOnce(&mut Self) -> T) -> T {
        let mut cache = Self::from_shelf(TypeId::of::<I>(), I::SET);
        let result = with_current(I::SET, || parse(&mut cache));
        cache.shelve();
        result
    }

    fn from_shelf(owner: TypeId, set: Set) -> Box<Self> {
        let shelved = SHELF.try_with(|shelf| {
            let mut shelf = shelf.borrow_mut();
            shelf.iter().position(|cache| cache.owner == owner).map(|index| shelf.swap_remove(index))
        });
        shelved.ok().flatten().unwrap_or_else(|| Self::new(owner, set))
    }

    #[cold]
    #[inline(never)]
    fn new(owner: TypeId, set: Set) -> Box<Self> {
        let (indices, recent) = (FxHashMap::default(), [const { Recent { key: [0; 3], fit: None } }; RECENT]);
        Box::new(Self { owner, set, indices, entries: Vec::new(), recent, values: Values::default() })
    }

    fn shelve(self: Box<Self>) {
        if self.entries.len() <= KEPT {
            // A thread that is ending has no shelf, and no more use for the cache.
            let _ = SHELF.try_with(|shelf| shelf.borrow_mut().push(self));
        }
    }

    /// How to build the instruction whose operands are in `values`, if one like it was seen lately.
    #[inline(always)]
    pub fn recall(&mut self, key: Key, signature: Signature) -> Option<Parts<'_>> {
        let fit_at = |place: usize| {
            let Recent { key: own, fit } = &self.recent[place];
            let is_same = own.iter().zip(key).fold(0, |all, (a, b)| all | (a ^ b)) == 0;
            fit.as_deref().filter(|fit| is_same && fit.takes(signature, &self.values))
        };
        let [first, second] = places(key, signature);
        Some(fit_at(first).or_else(|| fit_at(second))?.parts(&mut self.values))
    }

    /// Lets [`recall`](Self::recall) find a fit of the mnemonic that starts `rest` and has this length.
    pub fn remember(&mut self, rest: &[u8], length: usize, entry: usize, fit: usize) {
        let mut spare = None;
        let window = shortcut::window(rest, &mut spare);
        let (key, unspaced) = shortcut::unspaced(window);
        let fit = &self.entries[entry].fits[fit];
        let [first, second] = places(key, fit.signature);
        let is_known = |place: usize| self.recent[place].fit.as_ref().is_some_and(|known| Rc::ptr_eq(known, fit));
        if matches!(window.get(length..unspaced), Some(b"" | b";")) && !is_known(first) && !is_known(second) {
            // With both places taken, the choice is as good as random, so a crowd sorts itself out.
            let is_free = |place: usize| self.recent[place].fit.is_none();
            let place =
                if is_free(first) || (!is_free(second) && rest.len().is_multiple_of(2)) { first } else { second };
            self.recent[place] = Recent { key, fit: Some(Rc::clone(fit)) };
        }
    }

    /// The index of the mnemonic `text`, if any form has it.
    pub fn find(&mut self, text: &[u8]) -> Option<usize> {
        self.indices.get(text).copied().or_else(|| self.resolve(text))
    }

    #[cold]
    fn resolve(&mut self, text: &[u8]) -> Option<usize> {
        let candidates = Some(candidates(&Written::new(text), self.set)).filter(|found| !found.is_empty())?;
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

/// The forms that take a mnemonic, by rank. The set that others extend is searched as if they were not there.
fn candidates(written: &Written, set: Set) -> Vec<Candidate> {
    let mut all = written.candidates(set);
    let Set::Union(union) = set else { return all };
    let Some(base) = union.base() else { return all };
    let precedence = |candidate: &Candidate| union.precedence(candidate.mnemonic);
    all.retain(|candidate| usize::from(candidate.path[0]) != base && precedence(candidate) != Precedence::Never);
    all.iter_mut().filter(|each| precedence(each) == Precedence::AfterBase).for_each(|each| each.rank = u8::MAX);
    all.extend(candidates(written, union.members()[base]).into_iter().map(|inherited| Candidate {
        path: [&[base as u16], &inherited.path[..]].concat().into(),
        rank: inherited.rank.saturating_add(1),
        ..inherited
    }));
    all.sort_by_key(|candidate| candidate.rank);
    all
}
