//! A set of numbers that shares its memory with its copies.
//!
//! Data flow keeps a set for each block, and neighbours differ little. Plain bit sets would cost the
//! number of blocks times the number of registers. These are trees of bit sets, in which a change
//! copies one path, and a union skips every subtree that the two sets share.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

/// The words in a leaf, and the children of any other node.
const WIDTH: usize = 16;

#[derive(Clone, Debug)]
pub(crate) struct SharedSet {
    root: Link,
    /// Each word or child of the root covers `1 << shift` numbers.
    shift: u32,
}

/// Nothing if the subtree is empty.
type Link = Option<Arc<Node>>;

#[derive(Clone, Debug)]
struct Node {
    len: usize,
    content: Content,
}

#[derive(Clone, Debug)]
enum Content {
    Words([u64; WIDTH]),
    Children([Link; WIDTH]),
}

const LEAF_SHIFT: u32 = u64::BITS.ilog2();
const STEP: u32 = WIDTH.ilog2();

impl SharedSet {
    /// An empty set for the numbers below `limit`. Only sets with the same limit can be joined.
    pub fn new(limit: usize) -> Self {
        let mut shift = LEAF_SHIFT;
        while WIDTH << shift < limit {
            shift += STEP;
        }
        Self { root: None, shift }
    }

    pub fn len(&self) -> usize {
        len(&self.root)
    }

    #[inline]
    pub fn contains(&self, number: usize) -> bool {
        let (mut link, mut shift) = (&self.root, self.shift);
        while let Some(node) = link {
            let index = (number >> shift) % WIDTH;
            match &node.content {
                Content::Words(words) => return words[index] >> (number % 64) & 1 == 1,
                Content::Children(children) => (link, shift) = (&children[index], shift - STEP),
            }
        }
        false
    }

    pub fn insert(&mut self, number: usize) {
        if self.contains(number) {
            return;
        }
        let (mut link, mut shift) = (&mut self.root, self.shift);
        loop {
            let node = Arc::make_mut(link.get_or_insert_with(|| {
                let content = if shift == LEAF_SHIFT {
                    Content::Words([0; WIDTH])
                } else {
                    Content::Children(Default::default())
                };
                Arc::new(Node { len: 0, content })
            }));
            node.len += 1;
            let index = (number >> shift) % WIDTH;
            match &mut node.content {
                Content::Words(words) => return words[index] |= 1 << (number % 64),
                Content::Children(children) => (link, shift) = (&mut children[index], shift - STEP),
            }
        }
    }

    /// Removes all numbers in a range.
    pub fn remove(&mut self, range: Range<usize>) {
        if first(&self.root, self.shift, range.clone()).is_some() {
            remove(&mut self.root, self.shift, range);
        }
    }

    /// Adds the numbers of `other`, and tells whether any was new.
    pub fn union_with(&mut self, other: &Self) -> bool {
        let before = self.len();
        self.root = union(&self.root, &other.root);
        self.len() > before
    }

    /// Its numbers in a range, in ascending order.
    pub fn within(&self, mut range: Range<usize>) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            first(&self.root, self.shift, range.clone()).inspect(|number| range.start = number + 1)
        })
    }
}

/// Folds the numbers of many sets with an associative function, and each subtree that they share only once.
pub(crate) struct Folds<T, F> {
    value: F,
    join: fn(T, T) -> T,
    /// By address. Holding the node keeps its address from being used again.
    known: FxHashMap<usize, (Arc<Node>, T)>,
}

impl<T: Copy + Default, F: Fn(usize) -> T> Folds<T, F> {
    pub fn new(value: F, join: fn(T, T) -> T) -> Self {
        Self { value, join, known: FxHashMap::default() }
    }

    /// The values of a set's numbers, joined in ascending order.
    pub fn of(&mut self, set: &SharedSet) -> T {
        self.subtree(&set.root, set.shift, 0)
    }

    fn subtree(&mut self, link: &Link, shift: u32, start: usize) -> T {
        let Some(node) = link else { return T::default() };
        if let Some(&(_, known)) = self.known.get(&Arc::as_ptr(node).addr()) {
            return known;
        }
        let join = self.join;
        let total = match &node.content {
            Content::Words(words) => {
                let bits = |word: u64| {
                    std::iter::successors(Some(word), |word| Some(word & word.wrapping_sub(1)))
                        .take_while(|&word| word != 0)
                };
                let numbers = (0..WIDTH).flat_map(|index| {
                    bits(words[index]).map(move |word| start + 64 * index + word.trailing_zeros() as usize)
                });
                numbers.map(&self.value).fold(T::default(), join)
            }
            Content::Children(children) => {
                let parts =
                    (0..WIDTH).map(|index| self.subtree(&children[index], shift - STEP, start + (index << shift)));
                parts.fold(T::default(), join)
            }
        };
        self.known.insert(Arc::as_ptr(node).addr(), (Arc::clone(node), total));
        total
    }
}

fn len(link: &Link) -> usize {
    link.as_ref().map_or(0, |node| node.len)
}

/// The words or children that a range touches, each with its share of the range, counted from its own start.
fn parts(range: Range<usize>, shift: u32) -> impl Iterator<Item = (usize, Range<usize>)> {
    let indices = if range.is_empty() { 0..0 } else { range.start >> shift..((range.end - 1) >> shift) + 1 };
    indices.map(move |index| {
        (index, range.start.saturating_sub(index << shift)..(range.end - (index << shift)).min(1 << shift))
    })
}

fn mask(bits: Range<usize>) -> u64 {
    u64::MAX >> (64 - bits.len()) << bits.start
}

fn first(link: &Link, shift: u32, range: Range<usize>) -> Option<usize> {
    let node = link.as_ref()?;
    parts(range, shift).find_map(|(index, part)| {
        let found = match &node.content {
            Content::Words(words) => {
                Some(words[index] & mask(part)).filter(|&word| word != 0)?.trailing_zeros() as usize
            }
            Content::Children(children) => first(&children[index], shift - STEP, part)?,
        };
        Some((index << shift) + found)
    })
}

/// Gives how many numbers it removed.
fn remove(link: &mut Link, shift: u32, range: Range<usize>) -> usize {
    let Some(node) = link else { return 0 };
    if range.len() == WIDTH << shift {
        return len(&link.take());
    }
    let node = Arc::make_mut(node);
    let removed = parts(range, shift).map(|(index, part)| match &mut node.content {
        Content::Words(words) => {
            let gone = words[index] & mask(part);
            words[index] ^= gone;
            gone.count_ones() as usize
        }
        Content::Children(children) => remove(&mut children[index], shift - STEP, part),
    });
    let removed: usize = removed.sum();
    node.len -= removed;
    link.take_if(|node| node.len == 0);
    removed
}

/// Where the result equals one of the two, it is that one, so that memory stays shared.
fn union(first: &Link, second: &Link) -> Link {
    let (Some(a), Some(b)) = (first, second) else { return first.clone().or_else(|| second.clone()) };
    let node = match (&a.content, &b.content) {
        _ if Arc::ptr_eq(a, b) => return first.clone(),
        (Content::Words(own), Content::Words(other)) => {
            let new = own.iter().zip(other).map(|(own, other)| other & !own).filter(|&new| new != 0);
            let len = a.len + new.map(|new| new.count_ones() as usize).sum::<usize>();
            Node { len, content: Content::Words(std::array::from_fn(|index| own[index] | other[index])) }
        }
        (Content::Children(own), Content::Children(other)) => {
            let children: [Link; WIDTH] = std::array::from_fn(|index| union(&own[index], &other[index]));
            Node { len: children.iter().map(len).sum(), content: Content::Children(children) }
        }
        _ => unreachable!("the sets have the same limit"),
    };
    Some([b, a].into_iter().find(|known| known.len == node.len).map_or_else(|| Arc::new(node), Arc::clone))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::SharedSet;

    #[test]
    fn behaves_as_a_plain_set() {
        let mut random = fastrand::Rng::with_seed(1);
        for limit in [1, 64, 1024, 1025, 20_000, 300_000] {
            let mut sets = vec![(SharedSet::new(limit), BTreeSet::new()); 4];
            for _ in 0..2000 {
                let other = sets[random.usize(..4)].clone();
                let (set, model) = &mut sets[random.usize(..4)];
                let number = random.usize(..limit);
                let scale = random.u32(..20);
                let range = number..limit.min(number + random.usize(..1 << scale));
                match random.u8(..10) {
                    0 => {
                        set.remove(range.clone());
                        model.retain(|number| !range.contains(number));
                    }
                    1 => {
                        assert_eq!(set.union_with(&other.0), !other.1.is_subset(model));
                        model.extend(other.1);
                    }
                    _ => {
                        set.insert(number);
                        model.insert(number);
                    }
                }
                assert_eq!((set.len(), set.contains(number)), (model.len(), model.contains(&number)));
                assert!(set.within(range.clone()).eq(model.range(range).copied()));
            }
        }
    }
}
