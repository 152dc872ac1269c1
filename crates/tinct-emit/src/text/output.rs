//! The text that is being written.
//!
//! Most of it comes a few bytes at a time. Those go to a page whose every offset has room after it,
//! so a write is one copy of a fixed size, with no check but that of whether the offset wrapped.

use super::Piece;
use std::fmt;

const PAGE: usize = 1 << u8::BITS;

/// The most that one write can put on the page.
const MARGIN: usize = 32;

pub(crate) struct Output {
    /// All that comes before the page.
    earlier: Vec<u8>,
    page: [u8; PAGE + MARGIN],
    used: u8,
}

impl Output {
    #[inline(always)]
    pub(super) fn with_capacity(bytes: usize) -> Output {
        Output { earlier: Vec::with_capacity(bytes), page: [0; _], used: 0 }
    }

    #[inline]
    pub(crate) fn push_str(&mut self, text: &str) {
        match text.len() {
            ..=MARGIN => self.start_of(text.as_bytes(), text.len() as u8),
            _ => self.append(text.as_bytes()),
        }
    }

    /// Inlined and unrolled, so that the texts that are constants are copied as such.
    #[inline(always)]
    pub(crate) fn extend<const N: usize>(&mut self, texts: [&str; N]) {
        texts.into_iter().for_each(|text| self.push_str(text));
    }

    #[inline(always)]
    pub(crate) fn piece<const N: usize>(&mut self, piece: &Piece<N>) {
        self.start_of(piece.padded(), piece.len());
    }

    /// Writes the first `len` of a few `bytes`.
    #[inline(always)]
    pub(super) fn start_of(&mut self, bytes: &[u8], len: u8) {
        self.page[self.used.into()..][..bytes.len()].copy_from_slice(bytes);
        let (used, is_full) = self.used.overflowing_add(len);
        self.used = used;
        if is_full {
            self.turn_page();
        }
    }

    #[cold]
    #[inline(never)]
    fn turn_page(&mut self) {
        self.earlier.extend_from_slice(&self.page[..PAGE]);
        self.page.copy_within(PAGE.., 0);
    }

    /// Writes a text of any length.
    #[inline(never)]
    pub(crate) fn append(&mut self, text: &[u8]) {
        self.whole().extend_from_slice(text);
    }

    #[inline]
    pub(super) fn integer(&mut self, value: i64) {
        match u8::try_from(value) {
            Ok(small) => self.piece(&NUMERALS[usize::from(small)]),
            Err(_) => self.large_integer(value),
        }
    }

    #[inline(never)]
    fn large_integer(&mut self, value: i64) {
        self.push_str(itoa::Buffer::new().format(value));
    }

    #[inline]
    pub(super) fn spaces(&mut self, count: usize) {
        match count {
            ..=MARGIN => self.start_of(&[b' '; MARGIN], count as u8),
            _ => self.many_spaces(count),
        }
    }

    #[cold]
    fn many_spaces(&mut self, count: usize) {
        self.whole().extend(std::iter::repeat_n(b' ', count));
    }

    pub(crate) fn len(&self) -> usize {
        self.earlier.len() + usize::from(self.used)
    }

    pub(crate) fn ends_with<const N: usize>(&mut self, text: &[u8; N]) -> bool {
        match self.page[..self.used.into()].last_chunk() {
            Some(end) => end == text,
            None => self.whole().ends_with(text),
        }
    }

    /// Moves all from `start` on to the end of `other`.
    #[inline(never)]
    pub(crate) fn move_end(&mut self, start: usize, other: &mut Vec<u8>) {
        let text = self.whole();
        other.extend_from_slice(&text[start..]);
        text.truncate(start);
    }

    /// Puts `texts` before the byte at `at`, in place.
    pub(crate) fn insert(&mut self, at: usize, texts: &[&[u8]]) {
        let (end, added) = (self.len(), texts.iter().map(|text| text.len()).sum::<usize>());
        self.earlier.reserve_exact(usize::from(self.used) + added);
        let whole = self.whole();
        whole.resize(end + added, 0);
        whole.copy_within(at..end, at + added);
        texts.iter().fold(at, |at, text| {
            whole[at..at + text.len()].copy_from_slice(text);
            at + text.len()
        });
    }

    /// All that has been written, to read or to change.
    #[inline(never)]
    pub(crate) fn whole(&mut self) -> &mut Vec<u8> {
        self.earlier.extend_from_slice(&self.page[..std::mem::take(&mut self.used).into()]);
        &mut self.earlier
    }
}

pub(super) fn into_string(text: Vec<u8>) -> String {
    String::from_utf8(text).expect("only whole texts are written")
}

/// Each byte's value in decimal.
static NUMERALS: [Piece<4>; 256] = {
    let (mut numerals, mut value) = ([Piece::EMPTY; _], 0);
    while value < numerals.len() {
        if value >= 10 {
            numerals[value] = numerals[value / 10];
        }
        numerals[value].try_push(&[b'0' + (value % 10) as u8]);
        value += 1;
    }
    numerals
};

impl fmt::Write for Output {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push_str(text);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn texts_of_every_length_cross_the_end_of_a_page() {
        let letters = "abcdefghijklmnopqrstuvwxyz0123456789";
        for text in (2..=letters.len()).map(|len| &letters[..len]) {
            let mut out = Output::with_capacity(0);
            for count in 1..=PAGE {
                out.push_str(text);
                assert_eq!(out.len(), count * text.len());
                assert!(out.ends_with(text.as_bytes().last_chunk::<2>().unwrap()));
            }
            assert_eq!(out.whole(), text.repeat(PAGE).as_bytes());
        }
    }

    #[test]
    fn integers_are_written_in_decimal() {
        for value in (-1..=256).chain([u32::MAX.into()]) {
            let mut out = Output::with_capacity(0);
            out.integer(value);
            assert_eq!(out.whole(), value.to_string().as_bytes());
        }
    }
}
