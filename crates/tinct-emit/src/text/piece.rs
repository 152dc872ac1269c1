//! Short texts in arrays of a fixed size, which are quicker to copy and compare than just so many
//! bytes.

/// A text of fewer than `N` bytes, then zeros, and last its length.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Piece<const N: usize = 16>([u8; N]);

/// A piece with room for nearly any name.
pub(crate) type Word = Piece<WORD>;

const WORD: usize = 32;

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
    /// `None` if `text` is too long.
    #[inline(always)]
    pub(super) fn of(text: Excerpt<'_>) -> Option<Word> {
        static MASKS: [[u8; WORD]; 2] = [[0xff; WORD], [0; WORD]];
        if text.len >= WORD {
            return None;
        }
        let mask = Piece(*MASKS.as_flattened()[WORD - text.len..].first_chunk()?).limbs();
        let mut padded = None;
        let block = text.onward.first_chunk().unwrap_or_else(|| padded.insert(pad(text.bytes())));
        let ([a, b, c, d], len) = (Piece(*block).limbs(), text.len as u64);
        Some(Word::from_limbs([a & mask[0], b & mask[1], c & mask[2], d & mask[3] | len << 56]))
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
    pub(crate) fn limbs(&self) -> [u64; WORD / 8] {
        std::array::from_fn(|index| u64::from_le_bytes(self.0.as_chunks().0[index]))
    }

    #[inline(always)]
    fn from_limbs(limbs: [u64; WORD / 8]) -> Word {
        let mut word = Word::EMPTY;
        word.0.as_chunks_mut().0.copy_from_slice(&limbs.map(u64::to_le_bytes));
        word
    }
}

/// A text together with whatever follows it in memory, so that it can be read as one block.
#[derive(Clone, Copy)]
pub(crate) struct Excerpt<'a> {
    pub(super) onward: &'a [u8],
    pub(super) len: usize,
}

impl<'a> Excerpt<'a> {
    #[inline(always)]
    pub(super) fn new(onward: &'a [u8], len: usize) -> Self {
        Excerpt { onward, len }
    }

    #[inline(always)]
    pub(crate) fn bytes(self) -> &'a [u8] {
        &self.onward[..self.len]
    }

    pub(super) fn as_str(self) -> &'a str {
        str::from_utf8(self.bytes()).expect("it is made of texts")
    }
}

#[cold]
fn pad(text: &[u8]) -> [u8; WORD] {
    let mut block = [0; WORD];
    block[..text.len()].copy_from_slice(text);
    block
}

impl<'a> From<&'a str> for Excerpt<'a> {
    #[inline(always)]
    fn from(text: &'a str) -> Self {
        Excerpt::new(text.as_bytes(), text.len())
    }
}

impl<'a> From<&'a Word> for Excerpt<'a> {
    #[inline(always)]
    fn from(word: &'a Word) -> Self {
        Excerpt::new(word.padded(), word.len().into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_the_same_whatever_follows_its_text() {
        let text = "abcdefghij".repeat(4);
        for len in 1..text.len() {
            let expected = (len < WORD).then(|| Word::joined(&[&text[..len]]));
            assert!(Word::of(Excerpt::new(text.as_bytes(), len)) == expected);
            assert!(Word::of(text[..len].into()) == expected);
        }
    }
}
