//! Short texts in arrays of a fixed size, so that writing one is a single copy.

use crate::excerpt::{self, BLOCK, Block, Excerpt, Limbs};

/// A text of fewer than `N` bytes, then zeros, and last its length.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Piece<const N: usize = 16>([u8; N]);

/// A piece with room for nearly any name.
pub(crate) type Word = Piece<BLOCK>;

impl<const N: usize> Piece<N> {
    pub(crate) const EMPTY: Self = Piece([0; N]);

    /// For texts that are known at compile time.
    pub(crate) const fn joined(mut parts: &[&str]) -> Self {
        let mut piece = Self::EMPTY;
        while let [part, rest @ ..] = parts {
            piece.push(part.as_bytes());
            parts = rest;
        }
        piece
    }

    pub(crate) const fn each<const COUNT: usize>(texts: [&str; COUNT]) -> [Self; COUNT] {
        let (mut pieces, mut index) = ([Self::EMPTY; COUNT], 0);
        while index < COUNT {
            pieces[index] = Self::joined(&[texts[index]]);
            index += 1;
        }
        pieces
    }

    pub(super) const fn push(&mut self, text: &[u8]) {
        let (start, end) = (self.len() as usize, self.len() as usize + text.len());
        assert!(end < N);
        self.0.split_at_mut(end).0.split_at_mut(start).1.copy_from_slice(text);
        self.0[N - 1] = end as u8;
    }

    #[inline]
    pub(super) const fn len(&self) -> u8 {
        self.0[N - 1]
    }

    /// The text, and all that follows it.
    #[inline]
    pub(crate) const fn padded(&self) -> &[u8; N] {
        &self.0
    }

    #[inline]
    pub(crate) fn text(&self) -> &[u8] {
        &self.0[..usize::from(self.len()) % N]
    }
}

impl Word {
    #[inline(always)]
    pub(super) fn of(block: Block<'_>) -> Word {
        let [a, b, c, d] = block.masked();
        Word::from_limbs([a, b, c, d | (block.text().len() as u64) << 56])
    }

    /// A word with no text, which holds a number instead.
    #[inline(always)]
    pub(super) fn standing_for(number: usize) -> Word {
        Word::from_limbs([number as u64, 0, 0, 0])
    }

    #[inline(always)]
    pub(super) fn stands_for(&self) -> Option<usize> {
        (self.len() == 0).then_some(self.limbs()[0] as usize)
    }

    /// Like `==`, but it lets `other` stay in registers.
    #[inline(always)]
    pub(super) fn is(&self, other: &Word) -> bool {
        std::iter::zip(self.limbs(), other.limbs()).all(|(own, other)| own == other)
    }

    /// Its bytes, eight at a time.
    #[inline(always)]
    pub(crate) fn limbs(&self) -> Limbs {
        excerpt::limbs(&self.0)
    }

    #[inline(always)]
    fn from_limbs(limbs: Limbs) -> Word {
        let mut word = Word::EMPTY;
        word.0.as_chunks_mut().0.copy_from_slice(&limbs.map(u64::to_le_bytes));
        word
    }
}

impl<'a> From<&'a Word> for Excerpt<'a> {
    #[inline(always)]
    fn from(word: &'a Word) -> Self {
        Excerpt::new(word.padded(), word.len().into())
    }
}
