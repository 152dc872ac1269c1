//! Storage that a compile can fork in constant time.
//!
//! A checked module's tables are frozen: their rows sit behind an `Arc`, and a clone only adds an
//! empty overlay for what transforms add or replace. The source program is thus never changed,
//! and never copied.

use hashbrown::{DefaultHashBuilder, HashMap, HashTable};
use std::hash::{BuildHasher, Hash};
use std::marker::PhantomData;
use std::ops::Index;
use std::sync::Arc;

/// A typed row number.
pub trait Id: Copy {
    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! id {
    ($(#[$meta:meta])* $name:ident) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);

        impl $crate::Id for $name {
            #[inline]
            fn new(index: usize) -> Self {
                Self(index as u32)
            }

            #[inline]
            fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}
pub(crate) use id;

impl Id for usize {
    fn new(index: usize) -> Self {
        index
    }

    fn index(self) -> usize {
        self
    }
}

/// Rows of `T`, numbered by `I`.
#[derive(Debug)]
pub struct Table<I, T> {
    frozen: Option<Arc<Vec<T>>>,
    frozen_len: usize,
    added: Vec<T>,
    /// What stands in for frozen rows.
    replaced: Option<HashMap<usize, T>>,
    id: PhantomData<I>,
}

impl<I, T> Default for Table<I, T> {
    fn default() -> Self {
        let (added, replaced) = Default::default();
        Table { frozen: None, frozen_len: 0, added, replaced, id: PhantomData }
    }
}

impl<I, T: Clone> Clone for Table<I, T> {
    /// A clone is made to be added to, so rows that must be copied get room to spare.
    fn clone(&self) -> Self {
        let mut added = Vec::new();
        if !self.added.is_empty() {
            added = Vec::with_capacity(self.added.len() + 8);
            added.extend_from_slice(&self.added);
        }
        Table { frozen: self.frozen.clone(), added, replaced: self.replaced.clone(), ..*self }
    }
}

impl<I: Id, T: Clone> Table<I, T> {
    pub fn len(&self) -> usize {
        self.frozen_len + self.added.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn reserve(&mut self, rows: usize) {
        self.added.reserve(rows);
    }

    pub fn push(&mut self, row: T) -> I {
        self.added.push(row);
        I::new(self.len() - 1)
    }

    pub fn replace(&mut self, id: I, row: T) {
        match id.index().checked_sub(self.frozen_len) {
            Some(index) => self.added[index] = row,
            None => {
                let replaced = self.replaced.get_or_insert_with(|| HashMap::with_capacity(7));
                replaced.insert(id.index(), row);
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (I, &T)> {
        (0..self.len()).map(|index| (I::new(index), &self[I::new(index)]))
    }

    /// The rows as they were when the table was frozen.
    pub(crate) fn frozen(&self) -> impl Iterator<Item = (I, &T)> {
        self.frozen
            .iter()
            .flat_map(|rows| rows.iter())
            .enumerate()
            .map(|(at, row)| (I::new(at), row))
    }

    /// Each row that has been replaced or added since the table was frozen, after what it replaces.
    /// They come in no fixed order.
    pub(crate) fn changes(&self) -> impl Iterator<Item = (Option<&T>, &T)> {
        let frozen = |index: usize| self.frozen.as_ref().map(|rows| &rows[index]);
        let replaced =
            self.replaced.iter().flatten().map(move |(&index, row)| (frozen(index), row));
        replaced.chain(self.added.iter().map(|row| (None, row)))
    }

    /// Makes clones cheap. Copies the rows only if the table was frozen before and has changed.
    pub(crate) fn freeze(&mut self) {
        if self.added.is_empty() && self.replaced.is_none() {
            return;
        }
        let rows = match self.frozen {
            None => std::mem::take(&mut self.added),
            Some(_) => self.iter().map(|(_, row)| row.clone()).collect(),
        };
        *self = Table { frozen_len: rows.len(), frozen: Some(Arc::new(rows)), ..Table::default() };
    }
}

impl<I: Id, T> Index<I> for Table<I, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: I) -> &T {
        let index = id.index();
        match self.added.get(index.wrapping_sub(self.frozen_len)) {
            Some(row) => row,
            None if self.replaced.is_none() => self.frozen_row(index),
            None => self.frozen_or_replaced(index),
        }
    }
}

impl<I, T> Table<I, T> {
    #[inline(always)]
    fn frozen_row(&self, index: usize) -> &T {
        &self.frozen.as_ref().expect("the id is of this table")[index]
    }

    #[inline(never)]
    fn frozen_or_replaced(&self, index: usize) -> &T {
        let replacement = self.replaced.as_ref().and_then(|replaced| replaced.get(&index));
        replacement.unwrap_or_else(|| self.frozen_row(index))
    }
}

/// A table that holds each distinct row once, so that equal rows have equal ids.
#[derive(Clone, Debug)]
pub(crate) struct Interner<T> {
    rows: Table<usize, T>,
    hasher: DefaultHashBuilder,
    frozen: Option<Arc<HashTable<Slot>>>,
    added: HashTable<Slot>,
}

/// Enough for most shaders, which would otherwise grow a table three times.
const FIRST_CAPACITY: usize = 14;

/// Keeping the hash lets the index grow without reading a row again.
#[derive(Clone, Copy, Debug)]
struct Slot {
    row: u32,
    hash: u32,
}

impl Slot {
    /// The index takes its buckets from the low bits and its tags from the high ones.
    fn wide_hash(&self) -> u64 {
        u64::from(self.hash) << 32 | u64::from(self.hash)
    }
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        let (rows, hasher, added) = Default::default();
        Interner { rows, hasher, frozen: None, added }
    }
}

impl<T: Clone + Eq + Hash> Interner<T> {
    pub(crate) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(crate) fn reserve(&mut self, rows: usize) {
        self.rows.reserve(rows);
        self.added.reserve(rows, Slot::wide_hash);
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> &T {
        &self.rows[index]
    }

    #[inline]
    pub(crate) fn intern(&mut self, row: T) -> usize {
        let slot = Slot { row: self.len() as u32, hash: self.hasher.hash_one(&row) as u32 };
        let find = |index: &HashTable<Slot>| {
            let same =
                |other: &Slot| other.hash == slot.hash && *self.get(other.row as usize) == row;
            index.find(slot.wide_hash(), same).copied()
        };
        if let Some(known) = self.frozen.as_deref().and_then(find).or_else(|| find(&self.added)) {
            return known.row as usize;
        }
        if self.added.capacity() == 0 {
            self.reserve(FIRST_CAPACITY);
        }
        self.added.insert_unique(slot.wide_hash(), slot, Slot::wide_hash);
        self.rows.push(row)
    }

    pub(crate) fn freeze(&mut self) {
        if self.added.is_empty() {
            return;
        }
        self.rows.freeze();
        let mut index = std::mem::take(&mut self.added);
        for slot in self.frozen.iter().flat_map(|frozen| frozen.iter()) {
            index.insert_unique(slot.wide_hash(), *slot, Slot::wide_hash);
        }
        self.frozen = Some(Arc::new(index));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fork_leaves_its_source_alone() {
        let mut source = Table::<usize, char>::default();
        let (a, b) = (source.push('a'), source.push('b'));
        source.freeze();

        let mut fork = source.clone();
        fork.replace(a, 'A');
        let c = fork.push('c');
        assert_eq!((fork[a], fork[b], fork[c]), ('A', 'b', 'c'));
        fork.freeze();
        assert_eq!((fork[a], fork[b], fork[c]), ('A', 'b', 'c'));
        assert_eq!((source[a], source.len()), ('a', 2));
    }

    #[test]
    fn rows_keep_their_ids_across_freezes() {
        let mut words = Interner::default();
        let first = words.intern("first");
        words.freeze();
        let second = words.intern("second");
        words.freeze();
        assert_eq!((words.intern("first"), words.intern("second")), (first, second));
        assert_eq!(words.len(), 2);
    }
}
