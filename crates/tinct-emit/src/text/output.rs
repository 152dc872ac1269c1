//! The text that is being written.
//!
//! Most of it comes a few bytes at a time. Those go to a page whose every offset has room after it,
//! so a write is one copy of a fixed size, with no check but that of whether the offset wrapped.

use super::{Excerpt, Piece};
use std::fmt;

const PAGE: usize = 1 << u8::BITS;

/// The most that one write can put on the page.
const MARGIN: usize = 32;

/// The fields are in order of use, as the first bytes of a struct take the shortest code to reach.
#[repr(C)]
pub(crate) struct Output {
    used: u8,
    page: [u8; PAGE + MARGIN],
    /// All that comes before the page.
    earlier: Vec<u8>,
}

impl Output {
    #[inline(always)]
    pub(super) fn after(earlier: Vec<u8>) -> Output {
        Output { earlier, page: [0; _], used: 0 }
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

    /// Writes several pieces as one.
    #[inline(always)]
    pub(crate) fn pieces<const N: usize, const COUNT: usize>(&mut self, all: [&Piece<N>; COUNT]) {
        const { assert!(N * COUNT <= MARGIN) };
        let (room, mut len) = (&mut self.page[self.used.into()..][..MARGIN], 0);
        for piece in all {
            room[len..][..N].copy_from_slice(piece.padded());
            len += usize::from(piece.len()) % N;
        }
        self.advance(len as u8);
    }

    #[inline(always)]
    pub(super) fn excerpt(&mut self, text: Excerpt<'_>) {
        match text.onward.first_chunk::<MARGIN>() {
            Some(block) if text.len <= MARGIN => self.start_of(block, text.len as u8),
            _ => self.append(text.bytes()),
        }
    }

    /// Writes the first `len` of a few `bytes`.
    #[inline(always)]
    pub(super) fn start_of(&mut self, bytes: &[u8], len: u8) {
        self.page[self.used.into()..][..bytes.len()].copy_from_slice(bytes);
        self.advance(len);
    }

    #[inline(always)]
    fn advance(&mut self, len: u8) {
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
        match text.len() {
            ..=MARGIN => self.start_of(text, text.len() as u8),
            _ => self.whole().extend_from_slice(text),
        }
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
        other.extend_from_slice(self.since(start).bytes());
        self.truncate(start);
    }

    /// All from `start` on.
    #[inline(always)]
    pub(super) fn since(&mut self, start: usize) -> Excerpt<'_> {
        let len = self.len() - start;
        match start.checked_sub(self.earlier.len()) {
            Some(start) => Excerpt::new(&self.page[start..], len),
            None => Excerpt::new(&self.whole()[start..], len),
        }
    }

    #[inline(always)]
    pub(crate) fn truncate(&mut self, len: usize) {
        self.used = len.saturating_sub(self.earlier.len()) as u8;
        self.earlier.truncate(len);
    }

    /// Puts `text` before the byte at `at`.
    pub(crate) fn insert(&mut self, at: usize, text: &str) {
        insert(self.whole(), at, [text.as_bytes()]);
    }

    /// All that has been written, to read or to change.
    #[inline(never)]
    pub(super) fn whole(&mut self) -> &mut Vec<u8> {
        self.earlier.extend_from_slice(&self.page[..std::mem::take(&mut self.used).into()]);
        &mut self.earlier
    }
}

/// Puts `texts` before the byte at `at`, in place.
pub(super) fn insert<const N: usize>(whole: &mut Vec<u8>, at: usize, texts: [&[u8]; N]) {
    let (end, added) = (whole.len(), texts.iter().map(|text| text.len()).sum::<usize>());
    whole.reserve_exact(added);
    whole.resize(end + added, 0);
    whole.copy_within(at..end, at + added);
    texts.iter().fold(at, |at, text| {
        whole[at..at + text.len()].copy_from_slice(text);
        at + text.len()
    });
}

pub(super) fn into_string(text: Vec<u8>) -> String {
    String::from_utf8(text).expect("only whole texts are written")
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

    #[test]
    fn texts_of_every_length_cross_the_end_of_a_page() {
        let letters = "abcdefghijklmnopqrstuvwxyz0123456789";
        for text in (2..=letters.len()).map(|len| &letters[..len]) {
            let mut out = Output::after(Vec::new());
            for count in 1..=PAGE {
                out.push_str(text);
                assert_eq!(out.len(), count * text.len());
                assert!(out.ends_with(text.as_bytes().last_chunk::<2>().unwrap()));
            }
            assert_eq!(out.whole(), text.repeat(PAGE).as_bytes());
        }
    }

    #[test]
    fn an_end_is_taken_back_wherever_it_starts() {
        for start in 0..2 * PAGE {
            let (mut out, mut end) = (Output::after(Vec::new()), Vec::new());
            (0..start).for_each(|_| out.push_str("."));
            out.push_str("the end");
            out.move_end(start, &mut end);
            assert_eq!((out.whole().len(), &end[..]), (start, &b"the end"[..]));
        }
    }
}
