//! Maps and lists for what has been written once and is referred to again. A small shader fills none of them
//! far enough to allocate.

use hashbrown::HashMap;
use smallvec::SmallVec;
use std::hash::Hash;
use std::ops::{Index, IndexMut};

/// A value for each row of one of the IR's tables, which starts as the default.
///
/// The table may be far larger than what one entry point reaches of it. So only the `FIRST` rows
/// have a place of their own, and the rest are hashed.
pub(crate) struct Cache<T, const FIRST: usize> {
    first: [T; FIRST],
    rest: Option<Box<HashMap<u32, T>>>,
}

impl<T: Copy + Default, const FIRST: usize> Default for Cache<T, FIRST> {
    #[inline(always)]
    fn default() -> Self {
        Cache { first: [T::default(); FIRST], rest: None }
    }
}

impl<T: Copy + Default, const FIRST: usize> Cache<T, FIRST> {
    #[inline]
    pub(crate) fn get(&self, row: usize) -> T {
        self.first.get(row).copied().unwrap_or_else(|| self.get_hashed(row))
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, row: usize) -> &mut T {
        if row < FIRST { &mut self.first[row] } else { self.get_hashed_mut(row) }
    }

    #[cold]
    fn get_hashed(&self, row: usize) -> T {
        self.rest.as_ref().and_then(|rest| rest.get(&(row as u32))).copied().unwrap_or_default()
    }

    #[cold]
    fn get_hashed_mut(&mut self, row: usize) -> &mut T {
        self.rest.get_or_insert_default().entry(row as u32).or_default()
    }
}

/// A constant default. An array of them is cleared where it is to stay, and not made and then moved.
pub(crate) trait Blank: Copy {
    const BLANK: Self;
}

impl<T: Copy> Blank for Option<T> {
    const BLANK: Self = None;
}

/// A list whose `FIRST` items are in place. Unlike a `SmallVec`'s, they take no branch to reach but
/// the check of bounds.
pub(crate) struct InlineList<T, const FIRST: usize> {
    first: [T; FIRST],
    len: usize,
    rest: Vec<T>,
}

impl<T: Blank, const FIRST: usize> InlineList<T, FIRST> {
    /// With `len` blank items.
    #[inline(always)]
    pub(crate) fn new(len: usize) -> Self {
        let rest = if len > FIRST { vec![T::BLANK; len - FIRST] } else { Vec::new() };
        InlineList { first: const { [T::BLANK; FIRST] }, len, rest }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// Adds a blank item, to be filled in.
    #[inline(always)]
    pub(crate) fn grow(&mut self) -> &mut T {
        let index = self.len;
        self.len += 1;
        if index < FIRST { &mut self.first[index] } else { grow(&mut self.rest, FIRST) }
    }

    /// Those that are in place, and blanks after them.
    #[inline(always)]
    pub(crate) fn first(&self) -> &[T; FIRST] {
        &self.first
    }
}

#[inline(never)]
fn grow<T: Blank>(items: &mut Vec<T>, least: usize) -> &mut T {
    if items.is_empty() {
        items.reserve(least);
    }
    items.push_mut(T::BLANK)
}

impl<T, const FIRST: usize> Index<usize> for InlineList<T, FIRST> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        if index < FIRST { &self.first[index] } else { &self.rest[index - FIRST] }
    }
}

impl<T, const FIRST: usize> IndexMut<usize> for InlineList<T, FIRST> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut T {
        if index < FIRST { &mut self.first[index] } else { &mut self.rest[index - FIRST] }
    }
}

const FEW: usize = 8;

/// A map that seldom holds more than a few entries. Those are searched, and the rest are hashed.
pub(crate) struct Memo<K, V> {
    first: SmallVec<[(K, V); FEW]>,
    rest: Option<Box<HashMap<K, V>>>,
}

impl<K, V> Default for Memo<K, V> {
    #[inline(always)]
    fn default() -> Self {
        Memo { first: SmallVec::new(), rest: None }
    }
}

impl<K: Eq + Hash, V: Copy> Memo<K, V> {
    #[inline]
    pub(crate) fn get(&self, key: &K) -> Option<V> {
        let found = self.first.iter().find(|(known, _)| known == key).map(|(_, value)| value);
        found.or_else(|| self.rest.as_ref()?.get(key)).copied()
    }

    /// `key` must be new. Gives `value` back.
    #[inline]
    pub(crate) fn insert(&mut self, key: K, value: V) -> V {
        debug_assert!(self.get(&key).is_none());
        if self.first.len() < FEW {
            self.first.push((key, value));
        } else {
            self.insert_hashed(key, value);
        }
        value
    }

    #[cold]
    fn insert_hashed(&mut self, key: K, value: V) {
        self.rest.get_or_insert_default().insert(key, value);
    }
}

const SLOTS: usize = 64;

/// A map between numbers that are not zero. Each has a few places to try, and is hashed properly
/// only if those are taken.
pub(crate) struct NumberMap {
    keys: [u64; SLOTS],
    values: [u32; SLOTS],
    rest: Option<Box<HashMap<u64, u32>>>,
    /// The room that `rest` starts with.
    expected: usize,
}

impl NumberMap {
    #[inline(always)]
    pub(crate) fn new(expected: usize) -> NumberMap {
        let expected = expected.saturating_sub(SLOTS / 2);
        NumberMap { keys: [0; _], values: [0; _], rest: None, expected }
    }

    /// The value for `key`, which starts at zero.
    #[inline(always)]
    pub(crate) fn get_mut(&mut self, key: u64) -> &mut u32 {
        let home = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOTS.ilog2())) as usize;
        let mut places = (home..home + 4).map(|place| place % SLOTS);
        match places.find(|&place| self.keys[place] == 0 || self.keys[place] == key) {
            Some(place) => {
                self.keys[place] = key;
                &mut self.values[place]
            }
            None => self.get_hashed_mut(key),
        }
    }

    #[cold]
    fn get_hashed_mut(&mut self, key: u64) -> &mut u32 {
        let rest = self.rest.get_or_insert_with(|| Box::new(HashMap::with_capacity(self.expected)));
        rest.entry(key).or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_past_the_first_are_kept_too() {
        let (mut cache, mut memo) = (Cache::<usize, 4>::default(), Memo::default());
        for row in (0..40).step_by(2) {
            *cache.get_mut(row) = memo.insert(row, row + 1);
        }
        for row in 0..40 {
            let value = (row % 2 == 0).then_some(row + 1);
            assert_eq!((cache.get(row), memo.get(&row)), (value.unwrap_or(0), value));
        }
    }

    #[test]
    fn numbers_that_find_no_place_are_kept_too() {
        let mut map = NumberMap::new(0);
        (1..500).for_each(|key| assert_eq!(std::mem::replace(map.get_mut(key), key as u32), 0));
        (1..500).for_each(|key| assert_eq!(*map.get_mut(key), key as u32));
    }
}
