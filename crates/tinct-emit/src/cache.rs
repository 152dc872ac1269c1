//! What has been written for each row of one of the IR's tables.

use hashbrown::HashMap;
use smallvec::SmallVec;

/// The table may be far larger than what one entry point reaches of it. So only its first rows have
/// a place of their own, and the rest are hashed. Up to `N` take no allocation.
pub(crate) struct Cache<T, const N: usize> {
    /// It is filled on the first write, when the cache has stopped moving.
    first: SmallVec<[T; N]>,
    places: usize,
    rest: Option<HashMap<usize, T>>,
    blank: T,
}

impl<T: Copy, const N: usize> Cache<T, N> {
    /// For a table of `rows`, and an entry point that reaches about `insts` instructions.
    #[inline(always)]
    pub(crate) fn new(blank: T, rows: usize, insts: usize) -> Self {
        Cache { first: SmallVec::new(), places: rows.min(256 + insts), rest: None, blank }
    }

    #[inline]
    pub(crate) fn get(&self, row: usize) -> &T {
        self.first.get(row).unwrap_or_else(|| self.get_hashed(row))
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, row: usize) -> &mut T {
        if row < self.first.len() { &mut self.first[row] } else { self.make_place(row) }
    }

    #[inline(never)]
    fn get_hashed(&self, row: usize) -> &T {
        self.rest.as_ref().and_then(|rest| rest.get(&row)).unwrap_or(&self.blank)
    }

    #[inline(never)]
    fn make_place(&mut self, row: usize) -> &mut T {
        self.first.resize(self.places, self.blank);
        match self.first.get_mut(row) {
            Some(place) => place,
            None => self.rest.get_or_insert_default().entry(row).or_insert(self.blank),
        }
    }
}
