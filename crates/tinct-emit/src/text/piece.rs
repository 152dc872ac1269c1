//! Short texts in arrays of a fixed size, which are quicker to copy and compare than just so many
//! bytes.

/// A text of fewer than `N` bytes, then zeros, and last its length.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Piece<const N: usize = 16>([u8; N]);

/// A piece with room for nearly any name.
pub(crate) type Word = Piece<32>;

impl<const N: usize> Piece<N> {
    pub(crate) const EMPTY: Self = Piece([0; N]);

    /// For texts that are known at compile time.
    pub(crate) const fn joined(mut parts: &[&str]) -> Self {
        let mut piece = Self::EMPTY;
        while let [part, rest @ ..] = parts {
            assert!(piece.try_push(part.as_bytes()));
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

    /// Adds `text` if there is room for it, and says whether there was.
    #[inline]
    pub(super) const fn try_push(&mut self, text: &[u8]) -> bool {
        let (start, end) = (self.len() as usize, self.len() as usize + text.len());
        if end >= N {
            return false;
        }
        self.0.split_at_mut(end).0.split_at_mut(start).1.copy_from_slice(text);
        self.0[N - 1] = end as u8;
        true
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_piece_keeps_its_last_byte_for_its_length() {
        let mut piece = Piece::<8>::joined(&["abc", "def"]);
        assert!(!piece.try_push(b"gh") && piece.try_push(b"g"));
        assert_eq!((piece.text(), piece.padded()), (&b"abcdefg"[..], b"abcdefg\x07"));
    }
}
