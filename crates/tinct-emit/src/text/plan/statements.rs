//! The instructions that are printed where they stand.

use smallvec::SmallVec;
use std::ops::Range;
use tinct_ir::{Id, InstId};

const WORD: usize = u64::BITS as usize;

/// A bit for each instruction of a function.
#[derive(Default)]
pub(in crate::text) struct Statements(SmallVec<[u64; 8]>);

impl Statements {
    /// Empties the set, and makes room for so many instructions.
    #[inline]
    pub(super) fn reset(&mut self, insts: usize) -> StatementSet<'_> {
        self.0.clear();
        (0..=insts / WORD).for_each(|_| self.0.push(0));
        StatementSet(&mut self.0)
    }

    /// Gives the next statement of a walk, which starts from the default `cursor`.
    #[inline(always)]
    pub(in crate::text) fn next(&self, cursor: &mut Cursor) -> Option<InstId> {
        while cursor.bits == 0 {
            cursor.bits = *self.0.get(cursor.words)?;
            cursor.words += 1;
        }
        let index = (cursor.words - 1) * WORD + cursor.bits.trailing_zeros() as usize;
        cursor.bits &= cursor.bits - 1;
        Some(InstId::new(index))
    }
}

/// [`Statements`], while they are chosen.
pub(super) struct StatementSet<'a>(&'a mut [u64]);

impl StatementSet<'_> {
    #[inline(always)]
    pub(super) fn insert(&mut self, index: usize) {
        self.0[index / WORD] |= 1 << (index % WORD);
    }

    pub(super) fn remove(&mut self, index: usize) {
        self.0[index / WORD] &= !(1 << (index % WORD));
    }

    /// It takes time for the range only.
    pub(super) fn first_in(&self, range: Range<usize>) -> Option<usize> {
        let mut unseen = u64::MAX << (range.start % WORD);
        let first = (range.start / WORD..=range.end / WORD).find_map(|place| {
            let bits = self.0[place] & std::mem::replace(&mut unseen, u64::MAX);
            (bits != 0).then(|| place * WORD + bits.trailing_zeros() as usize)
        });
        first.filter(|&first| first < range.end)
    }
}

/// How many words a walk has read, and what is left of the last.
#[derive(Default)]
pub(in crate::text) struct Cursor {
    words: usize,
    bits: u64,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn members_are_found_across_words() {
        let (mut statements, mut cursor) = (Statements::default(), Cursor::default());
        let mut set = statements.reset(640);
        [639, 3, 63, 64, 200].into_iter().for_each(|index| set.insert(index));
        set.remove(64);
        let firsts = [0..3, 0..4, 4..64, 64..200, 64..640, 640..640].map(|it| set.first_in(it));
        assert_eq!(firsts, [None, Some(3), Some(63), None, Some(200), None]);
        let all = std::iter::from_fn(|| statements.next(&mut cursor)).map(Id::index);
        assert_eq!(Vec::from_iter(all), [3, 63, 200, 639]);
    }
}
