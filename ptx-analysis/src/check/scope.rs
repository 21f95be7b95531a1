//! Nested scopes of names. A range such as `%r<100>` is one entry, found by its prefix.

use std::hash::{Hash, Hasher};

use ptx_core::internal::shortcut;
use ptx_core::tree::Name;
use rustc_hash::FxHashMap;

use super::Symbol;

/// A name without its closing digits, and their value. Like ptxas, it lets the value wrap.
#[inline]
pub(crate) fn split(name: &[u8]) -> (&[u8], Option<u32>) {
    let (mut stem, mut index, mut weight) = (name, 0u32, 1u32);
    while let [rest @ .., digit @ b'0'..=b'9'] = stem {
        index = index.wrapping_add(weight.wrapping_mul((digit - b'0').into()));
        weight = weight.wrapping_mul(10);
        stem = rest;
    }
    (stem, (stem.len() < name.len()).then_some(index))
}

/// A name with its first bytes in one word, so that a short one is hashed and compared at once.
#[derive(Clone, Copy, Debug, Eq)]
struct Key<'a> {
    head: u64,
    tail: &'a [u8],
}

impl<'a> Key<'a> {
    #[inline]
    fn new(name: &'a [u8]) -> Self {
        match name.split_first_chunk() {
            Some((head, tail)) => Self { head: u64::from_le_bytes(*head), tail },
            None => Self { head: name.iter().rfold(0, |head, &byte| head << 8 | u64::from(byte)), tail: &[] },
        }
    }
}

impl PartialEq for Key<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.head == other.head && if self.tail.is_empty() { other.tail.is_empty() } else { self.tail == other.tail }
    }
}

impl Hash for Key<'_> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.head);
        if !self.tail.is_empty() {
            state.write(self.tail);
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Entry<'a> {
    pub symbol: Symbol<'a>,
    pub depth: usize,
    /// The entry with the same name that this one hides.
    hidden: Option<usize>,
    /// For a range, the nearest one around it that has names which it lacks.
    wider: Option<usize>,
}

/// The names that are in scope, and a record of those that were.
#[derive(Clone, Debug, Default)]
pub(super) struct Scopes<'a> {
    entries: Vec<Entry<'a>>,
    names: FxHashMap<Key<'a>, usize>,
    ranges: FxHashMap<Key<'a>, usize>,
    /// The entries of the open scopes, and where each inner scope starts among them.
    open: Vec<usize>,
    starts: Vec<usize>,
    /// By depth and prefix, the lowest number among variables such as `x3` that a later range would overlap.
    lowest: FxHashMap<(usize, Key<'a>), u32>,
}

impl<'a> Scopes<'a> {
    pub fn depth(&self) -> usize {
        self.starts.len()
    }

    /// Every symbol declared so far, in order, whether it is still in scope or not.
    pub fn history(&self) -> &[Entry<'a>] {
        &self.entries
    }

    pub fn enter(&mut self) {
        self.starts.push(self.open.len());
    }

    pub fn leave(&mut self) {
        let depth = self.depth();
        for at in self.open.drain(self.starts.pop().unwrap_or(0)..).rev() {
            let Entry { symbol, hidden, .. } = &self.entries[at];
            let table = if symbol.count.is_some() { &mut self.ranges } else { &mut self.names };
            match *hidden {
                Some(hidden) => table.insert(Key::new(symbol.name), hidden),
                None => table.remove(&Key::new(symbol.name)),
            };
            self.lowest.remove(&(depth, Key::new(split(symbol.name).0)));
        }
    }

    /// Adds `symbol` to the innermost scope, where it hides any other of its name.
    pub fn declare(&mut self, symbol: Symbol<'a>) {
        let (at, depth, key) = (self.entries.len(), self.depth(), Key::new(symbol.name));
        let wider = symbol.count.and_then(|count| self.range_with(key, count));
        let hidden = if symbol.count.is_some() { self.ranges.insert(key, at) } else { self.names.insert(key, at) };
        if let (None, true, (stem, Some(index))) = (symbol.count, symbol.bits > 0, split(symbol.name))
            && !matches!(symbol.name[stem.len()..], [b'0', _, ..])
        {
            let lowest = self.lowest.entry((depth, Key::new(stem))).or_insert(index);
            *lowest = index.min(*lowest);
        }
        self.entries.push(Entry { symbol, depth, hidden, wider });
        self.open.push(at);
    }

    /// As [`find`](Self::find), but quicker for a short name of a range in the innermost scope.
    #[inline]
    pub fn find_name(&self, name: &Name) -> Option<&Entry<'a>> {
        let split = name.as_word().and_then(|(word, length)| shortcut::numbered(word, length));
        let range = split.and_then(|(head, index)| self.range_with(Key { head, tail: &[] }, index));
        let range = range.map(|at| &self.entries[at]).filter(|range| range.depth == self.depth());
        range.or_else(|| self.find(name.as_bytes()))
    }

    /// The innermost symbol that `name` stands for. Within one scope, ptxas prefers a range.
    #[inline(never)]
    pub fn find(&self, name: &[u8]) -> Option<&Entry<'a>> {
        let (stem, index) = split(name);
        let range = index.and_then(|index| self.range_with(Key::new(stem), index)).map(|at| &self.entries[at]);
        match range {
            Some(range) if range.depth == self.depth() => Some(range),
            Some(range) => self.single(name).filter(|single| single.depth > range.depth).or(Some(range)),
            None => self.single(name),
        }
    }

    /// The innermost symbol of this name that is not a range.
    pub fn single(&self, name: &[u8]) -> Option<&Entry<'a>> {
        self.names.get(&Key::new(name)).map(|&at| &self.entries[at])
    }

    /// The innermost range with this prefix.
    pub fn range(&self, prefix: &[u8]) -> Option<&Entry<'a>> {
        self.ranges.get(&Key::new(prefix)).map(|&at| &self.entries[at])
    }

    #[inline(always)]
    fn range_with(&self, prefix: Key<'_>, index: u32) -> Option<usize> {
        let mut at = *self.ranges.get(&prefix)?;
        while self.entries[at].symbol.count <= Some(index) {
            at = self.entries[at].wider?;
        }
        Some(at)
    }

    /// The number of a variable of the innermost scope that `prefix<count>` would declare again.
    pub fn overlap(&self, prefix: &[u8], count: u32) -> Option<u32> {
        // ptxas looks only at the lowest number, and takes zero to mean that there is none.
        self.lowest.get(&(self.depth(), Key::new(prefix))).copied().filter(|lowest| (1..count).contains(lowest))
    }
}
