use super::{Id, Rows};
use hashbrown::HashMap;
use std::marker::PhantomData;
use std::ops::Index;

/// Rows of `T`, numbered by `I`, any of which a clone may replace.
#[derive(Clone, Debug)]
pub struct Table<I, T> {
    rows: Rows<T>,
    /// What stands in for frozen rows.
    replaced: Option<Box<HashMap<usize, T>>>,
    id: PhantomData<I>,
}

impl<I, T> Default for Table<I, T> {
    fn default() -> Self {
        Table { rows: Rows::default(), replaced: None, id: PhantomData }
    }
}

impl<I: Id, T: Clone> Table<I, T> {
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Makes room in a table that is still empty.
    pub fn reserve(&mut self, rows: usize) {
        super::start(&mut self.rows.own, rows);
    }

    pub fn push(&mut self, row: T) -> I {
        I::new(self.rows.push(row))
    }

    #[inline]
    pub fn replace(&mut self, id: I, row: T) {
        let place = self.rows.own_place(id.index());
        match self.rows.own.get_mut(place) {
            Some(own) => *own = row,
            None => self.replace_frozen(id.index(), row),
        }
    }

    #[cold]
    fn replace_frozen(&mut self, index: usize, row: T) {
        let replaced = self.replaced.get_or_insert_default();
        replaced.insert(index, row);
        // By now a copy costs no more than the replacing has, and is far quicker to read.
        if replaced.len() > self.rows.len() / 8 {
            self.thaw();
        }
    }

    fn thaw(&mut self) {
        for (index, row) in self.replaced.take().into_iter().flat_map(|rows| *rows) {
            self.rows.thaw()[index] = row;
        }
    }

    /// Whether it still shares the rows that it had when it was frozen.
    pub(crate) fn is_frozen(&self) -> bool {
        !self.rows.frozen().is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (I, &T)> {
        (0..self.len()).map(|index| (I::new(index), &self[I::new(index)]))
    }

    /// The rows as they were when the table was frozen.
    pub(crate) fn frozen(&self) -> impl Iterator<Item = (I, &T)> {
        self.rows.frozen().iter().enumerate().map(|(index, row)| (I::new(index), row))
    }

    /// Each row that has been replaced or added since the table was frozen, after what it replaces.
    /// They come in no fixed order.
    pub(crate) fn changes(&self) -> impl Iterator<Item = (Option<&T>, &T)> {
        let replaced = self.replaced.as_deref().into_iter().flatten();
        let replaced = replaced.map(|(&index, row)| (Some(&self.rows[index]), row));
        replaced.chain(self.rows.own.iter().map(|row| (None, row)))
    }

    /// Makes clones cheap. Copies the rows only if the table was frozen before and has changed.
    pub(crate) fn freeze(&mut self) {
        self.thaw();
        self.rows.freeze(0);
    }
}

impl<I: Id, T> Index<I> for Table<I, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: I) -> &T {
        let own = self.rows.own.get(self.rows.own_place(id.index()));
        own.unwrap_or_else(|| self.frozen_or_replaced(id.index()))
    }
}

impl<I, T> Table<I, T> {
    #[cold]
    fn frozen_or_replaced(&self, index: usize) -> &T {
        let replacement = self.replaced.as_ref().and_then(|replaced| replaced.get(&index));
        replacement.unwrap_or_else(|| &self.rows.frozen()[index])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fork_leaves_its_source_alone() {
        let mut source = Table::<usize, usize>::default();
        (0..40).for_each(|row| _ = source.push(row));
        source.freeze();

        for replaced in [1, 30] {
            let mut fork = source.clone();
            let added = fork.push(40);
            (0..replaced).for_each(|id| fork.replace(id, 100 + id));
            assert_eq!(fork.is_frozen(), replaced == 1);
            let expected = (0..=added).map(|id| if id < replaced { 100 + id } else { id });
            assert!(fork.iter().map(|(_, &row)| row).eq(expected.clone()));
            fork.freeze();
            assert!(fork.iter().map(|(_, &row)| row).eq(expected));
        }
        assert!(source.iter().map(|(_, &row)| row).eq(0..40));
    }
}
