//! What has been written for each row of one of the IR's tables.

use hashbrown::HashMap;

/// The table may be far larger than what one entry point reaches of it. So only its first rows have
/// a place of their own, and the rest are hashed.
pub(crate) struct Cache<T> {
    first: Vec<T>,
    rest: Option<HashMap<usize, T>>,
    blank: T,
}

impl<T: Copy> Cache<T> {
    /// For a table of `rows`, and an entry point that reaches about `insts` instructions.
    pub(crate) fn new(blank: T, rows: usize, insts: usize) -> Self {
        Cache { first: vec![blank; rows.min(256 + insts)], rest: None, blank }
    }

    #[inline]
    pub(crate) fn get(&self, row: usize) -> &T {
        self.first.get(row).unwrap_or_else(|| self.get_hashed(row))
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, row: usize) -> &mut T {
        if row < self.first.len() { &mut self.first[row] } else { self.get_hashed_mut(row) }
    }

    #[cold]
    fn get_hashed(&self, row: usize) -> &T {
        self.rest.as_ref().and_then(|rest| rest.get(&row)).unwrap_or(&self.blank)
    }

    #[cold]
    fn get_hashed_mut(&mut self, row: usize) -> &mut T {
        self.rest.get_or_insert_default().entry(row).or_insert(self.blank)
    }
}
