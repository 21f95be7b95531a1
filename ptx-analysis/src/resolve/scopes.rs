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

/// The number in the name of a member of a range.
#[inline]
pub(crate) fn member_index(name: &Name) -> Option<u32> {
    match name.as_word() {
        Some((word, length)) => shortcut::numbered(word, length).map(|(_, index)| index),
        None => split(name.as_bytes()).1,
    }
}

/// A name in scope.
#[derive(Clone, Debug)]
pub(super) struct Entry<'a> {
    /// The index of its symbol.
    pub symbol: u32,
    pub depth: usize,
    name: &'a [u8],
    count: Option<u32>,
    /// The entry with the same name that this one hides.
    hidden: Option<u32>,
    /// For a range, the nearest longer one that it hides.
    longer: Option<u32>,
}

impl Entry<'_> {
    pub fn hides_another(&self) -> bool {
        self.hidden.is_some()
    }
}

/// The names that are in scope.
#[derive(Clone, Debug, Default)]
pub(super) struct Scopes<'a> {
    entries: Vec<Entry<'a>>,
    /// Where each inner scope starts among the entries.
    starts: Vec<usize>,
    names: FxHashMap<Key<'a>, u32>,
    ranges: FxHashMap<Key<'a>, u32>,
    /// By depth and prefix, the lowest number among variables such as `x3` that a later range would overlap.
    lowest: FxHashMap<(usize, Key<'a>), u32>,
}

impl<'a> Scopes<'a> {
    pub fn depth(&self) -> usize {
        self.starts.len()
    }

    pub fn enter(&mut self) {
        self.starts.push(self.entries.len());
    }

    /// Closes the innermost scope, and calls `closed` with the index of each of its symbols.
    pub fn leave(&mut self, mut closed: impl FnMut(u32)) {
        let depth = self.depth();
        for entry in self.entries.drain(self.starts.pop().unwrap_or(0)..).rev() {
            let table = if entry.count.is_some() { &mut self.ranges } else { &mut self.names };
            match entry.hidden {
                Some(hidden) => table.insert(Key::new(entry.name), hidden),
                None => table.remove(&Key::new(entry.name)),
            };
            self.lowest.remove(&(depth, Key::new(split(entry.name).0)));
            closed(entry.symbol);
        }
    }

    /// Adds the symbol with this index to the innermost scope, where it hides any other of its name.
    pub fn declare(&mut self, index: u32, symbol: &Symbol<'a>) {
        let (name, count) = (symbol.name.as_bytes(), symbol.count);
        let (at, depth, key) = (self.entries.len() as u32, self.depth(), Key::new(name));
        let longer = count.and_then(|count| self.range_with(key, count));
        let hidden = if count.is_some() { self.ranges.insert(key, at) } else { self.names.insert(key, at) };
        if count.is_none()
            && symbol.bits > 0
            && let (stem, Some(number)) = split(name)
            && !matches!(name[stem.len()..], [b'0', _, ..])
        {
            let lowest = self.lowest.entry((depth, Key::new(stem))).or_insert(number);
            *lowest = number.min(*lowest);
        }
        self.entries.push(Entry { symbol: index, depth, name, count, hidden, longer });
    }

    /// The range of the innermost scope that has this short name. Most operands are found here.
    #[inline(always)]
    pub fn nearest_range(&self, name: &Name) -> Option<&Entry<'a>> {
        let (head, index) = name.as_word().and_then(|(word, length)| shortcut::numbered(word, length))?;
        let range = self.entry(self.range_with(Key { head, tail: &[] }, index)?);
        (range.depth == self.depth()).then_some(range)
    }

    /// The innermost entry that `name` stands for.
    pub fn find(&self, name: &[u8]) -> Option<&Entry<'a>> {
        self.find_among(name, u32::MAX)
    }

    /// The same, as it was when only `declared` symbols existed. Within one scope, ptxas prefers a range.
    pub fn find_among(&self, name: &[u8], declared: u32) -> Option<&Entry<'a>> {
        let earlier = |latest: Option<u32>| {
            let entries = latest.map(|at| self.entry(at));
            std::iter::successors(entries, |entry| entry.hidden.map(|at| self.entry(at)))
                .find(|entry| entry.symbol < declared)
        };
        let (stem, index) = split(name);
        let single = || earlier(self.names.get(&Key::new(name)).copied());
        match earlier(index.and_then(|index| self.range_with(Key::new(stem), index))) {
            Some(range) if range.depth == self.depth() => Some(range),
            Some(range) => single().filter(|single| single.depth > range.depth).or(Some(range)),
            None => single(),
        }
    }

    /// The innermost entry of this name that is not a range.
    pub fn single(&self, name: &[u8]) -> Option<&Entry<'a>> {
        self.names.get(&Key::new(name)).map(|&at| self.entry(at))
    }

    /// The innermost range with this prefix.
    pub fn range(&self, prefix: &[u8]) -> Option<&Entry<'a>> {
        self.ranges.get(&Key::new(prefix)).map(|&at| self.entry(at))
    }

    /// The index of the symbol in the innermost scope that `symbol` would declare again.
    pub fn clash(&self, symbol: &Symbol<'_>) -> Option<u32> {
        let name = symbol.name.as_bytes();
        let earlier = match symbol.count {
            Some(_) => self.range(name),
            None if symbol.declaration.variable().is_some() || symbol.is_function() => self.find(name),
            // A label may have the name of a member of a range.
            None => self.single(name),
        };
        earlier.filter(|earlier| earlier.depth == self.depth()).map(|earlier| earlier.symbol)
    }

    /// The number of a variable of the innermost scope that the range `symbol` would declare again.
    pub fn overlap(&self, symbol: &Symbol<'_>) -> Option<u32> {
        let count = symbol.count?;
        // ptxas looks only at the lowest number, and takes zero to mean that there is none.
        let lowest = self.lowest.get(&(self.depth(), Key::new(symbol.name.as_bytes())));
        lowest.copied().filter(|lowest| (1..count).contains(lowest))
    }

    #[inline(always)]
    fn entry(&self, at: u32) -> &Entry<'a> {
        &self.entries[at as usize]
    }

    #[inline(always)]
    fn range_with(&self, prefix: Key<'_>, index: u32) -> Option<u32> {
        let mut at = *self.ranges.get(&prefix)?;
        while self.entry(at).count <= Some(index) {
            at = self.entry(at).longer?;
        }
        Some(at)
    }
}
