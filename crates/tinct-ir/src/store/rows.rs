use std::ops::{Index, Range};
use std::sync::Arc;

/// A list that only grows. Clones share the rows that it had when it was last frozen.
#[derive(Debug)]
pub(crate) struct Rows<T> {
    frozen: Option<Arc<Vec<T>>>,
    frozen_len: usize,
    pub(super) own: Vec<T>,
}

impl<T> Default for Rows<T> {
    fn default() -> Self {
        Rows { frozen: None, frozen_len: 0, own: Vec::new() }
    }
}

impl<T: Clone> Clone for Rows<T> {
    /// A clone is made to be added to, so rows that must be copied get room to spare.
    #[inline]
    fn clone(&self) -> Self {
        let mut own = Vec::new();
        if !self.own.is_empty() {
            own = Vec::with_capacity(self.own.len() + 8);
            own.extend_from_slice(&self.own);
        }
        Rows { frozen: self.frozen.clone(), frozen_len: self.frozen_len, own }
    }
}

impl<T> Rows<T> {
    pub(crate) fn len(&self) -> usize {
        self.frozen_len + self.own.len()
    }

    #[inline]
    pub(crate) fn push(&mut self, row: T) -> usize {
        super::start(&mut self.own, 8);
        self.own.push(row);
        self.len() - 1
    }

    #[inline]
    pub(super) fn frozen(&self) -> &[T] {
        self.frozen.as_ref().map_or(&[], |rows| rows)
    }

    /// Where a row is among those that are not frozen. For any other, it is out of bounds.
    #[inline]
    pub(super) fn own_place(&self, index: usize) -> usize {
        index.wrapping_sub(self.frozen_len)
    }

    /// Rows that were [added together](Self::extend).
    #[inline]
    pub(crate) fn run(&self, rows: Range<usize>) -> &[T] {
        match rows.start.checked_sub(self.frozen_len) {
            Some(start) => &self.own[start..][..rows.len()],
            None => &self.frozen()[rows],
        }
    }
}

impl<T: Clone> Rows<T> {
    pub(crate) fn extend(&mut self, rows: &[T]) {
        super::start(&mut self.own, 32);
        self.own.extend_from_slice(rows);
    }

    /// Copies the frozen rows, so that all can be changed.
    pub(crate) fn thaw(&mut self) -> &mut [T] {
        if let Some(frozen) = self.frozen.take() {
            std::hint::cold_path();
            self.own = [&frozen[..], &self.own].concat();
            self.frozen_len = 0;
        }
        &mut self.own
    }

    /// Has clones share the rows, if they would otherwise copy more than `few`.
    #[inline]
    pub(crate) fn freeze(&mut self, few: usize) {
        if self.own.len() > few {
            self.frozen_len = self.thaw().len();
            self.frozen = Some(Arc::new(std::mem::take(&mut self.own)));
        }
    }
}

impl<T> Index<usize> for Rows<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        self.own.get(self.own_place(index)).unwrap_or_else(|| &self.frozen()[index])
    }
}
