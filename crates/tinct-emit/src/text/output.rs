//! The text that is being written. Most of it comes a few bytes at a time, and it is far quicker to
//! copy a block of fixed size and cut it short than to copy just so many.

use crate::blocks::{BLOCK, Block};
use std::fmt;

/// A short text that is known at compile time.
#[derive(Clone, Copy)]
pub(crate) struct Piece {
    block: Block,
    len: u8,
}

impl Piece {
    pub(crate) const fn joined(mut parts: &[&str]) -> Piece {
        let mut piece = Piece { block: [0; BLOCK], len: 0 };
        while let [part, rest @ ..] = parts {
            let (_, free) = piece.block.split_at_mut(piece.len as usize);
            free.split_at_mut(part.len()).0.copy_from_slice(part.as_bytes());
            (piece.len, parts) = (piece.len + part.len() as u8, rest);
        }
        piece
    }

    pub(crate) const fn each<const N: usize>(texts: [&str; N]) -> [Piece; N] {
        let (mut pieces, mut index) = ([Piece::joined(&[]); N], 0);
        while index < N {
            pieces[index] = Piece::joined(&[texts[index]]);
            index += 1;
        }
        pieces
    }
}

#[derive(Default)]
pub(crate) struct Output(Vec<u8>);

impl Output {
    pub(super) fn with_capacity(bytes: usize) -> Output {
        Output(Vec::with_capacity(bytes))
    }

    #[inline]
    pub(crate) fn push_str(&mut self, text: &str) {
        self.0.extend_from_slice(text.as_bytes());
    }

    /// Inlined and unrolled, so that the texts that are constants are copied as such.
    #[inline(always)]
    pub(crate) fn extend<const N: usize>(&mut self, texts: [&str; N]) {
        texts.into_iter().for_each(|text| self.push_str(text));
    }

    #[inline]
    pub(crate) fn piece(&mut self, piece: &Piece) {
        self.start_of(&piece.block, piece.len.into());
    }

    /// Writes the first `len` of `bytes`.
    #[inline]
    pub(super) fn start_of<const N: usize>(&mut self, bytes: &[u8; N], len: usize) {
        let end = self.0.len() + len;
        self.0.extend_from_slice(bytes);
        self.0.truncate(end);
    }

    /// Writes the first `len` bytes of `blocks`.
    #[inline]
    pub(super) fn blocks(&mut self, blocks: &[Block], len: usize) {
        // With room at hand, the common case makes no call, and so saves no registers.
        let has_room = self.0.capacity() - self.0.len() >= BLOCK;
        match blocks {
            [first, ..] if len <= BLOCK && has_room => self.start_of(first, len),
            _ => self.many_blocks(blocks, len),
        }
    }

    #[inline(never)]
    fn many_blocks(&mut self, blocks: &[Block], len: usize) {
        self.0.extend_from_slice(&blocks.as_flattened()[..len]);
    }

    pub(super) fn integer(&mut self, value: i64) {
        match u8::try_from(value) {
            Ok(small @ ..100) => {
                let digits = u16::from_le_bytes([b'0' + small / 10, b'0' + small % 10]);
                let skipped = usize::from(small < 10);
                self.start_of(&(digits >> (8 * skipped)).to_le_bytes(), 2 - skipped);
            }
            _ => self.push_str(itoa::Buffer::new().format(value)),
        }
    }

    #[inline]
    pub(super) fn spaces(&mut self, count: usize) {
        match count {
            ..=32 => self.start_of(&[b' '; 32], count),
            _ => self.0.resize(self.0.len() + count, b' '),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn ends_with(&self, text: &str) -> bool {
        self.0.ends_with(text.as_bytes())
    }

    pub(crate) fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }

    /// Moves the end of `other`, from `start` on, to the end of this.
    pub(crate) fn take_from(&mut self, other: &mut Output, start: usize) {
        self.0.extend_from_slice(&other.0[start..]);
        other.truncate(start);
    }

    /// Puts `texts` before the byte at `at`, in place.
    pub(crate) fn insert(&mut self, at: usize, texts: &[&[u8]]) {
        let (end, added) = (self.0.len(), texts.iter().map(|text| text.len()).sum::<usize>());
        self.0.reserve_exact(added);
        self.0.resize(end + added, 0);
        self.0.copy_within(at..end, at + added);
        texts.iter().fold(at, |at, text| {
            self.0[at..at + text.len()].copy_from_slice(text);
            at + text.len()
        });
    }

    pub(crate) fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    pub(super) fn into_string(self) -> String {
        String::from_utf8(self.0).expect("only whole texts are written")
    }
}

impl fmt::Write for Output {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push_str(text);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::blocks::blocks;

    #[test]
    fn texts_of_every_length_come_back_from_their_blocks() {
        let letters = "abcdefghijklmnopqrstuvwxyz0123456789";
        for text in (1..=letters.len()).map(|len| &letters[..len]) {
            let (blocks, mut out) = (Vec::from_iter(blocks(text)), Output::default());
            out.blocks(&blocks, text.len());
            assert_eq!(out.into_string(), text);
            assert!(blocks.as_flattened()[text.len()..].iter().all(|&byte| byte == 0));
        }
    }

    #[test]
    fn integers_are_written_in_decimal() {
        for value in [-1, 0, 9, 10, 99, 100, 256, u32::MAX.into()] {
            let mut out = Output::default();
            out.integer(value);
            assert_eq!(out.into_string(), value.to_string());
        }
    }
}
