//! Finds where tokens and comments start and end, many bytes at a time where that pays.

use super::TokenKind::{Dot, Identifier, Minus, Number, Plus};
use super::bytes::BYTES;
use wide::{i8x16, u8x16};

/// How many bytes are classified at once.
pub(super) const WINDOW: usize = 64;

pub(super) type Window = [u8; WINDOW + 1];

/// The sixteen bytes from `at`, if there are so many.
#[inline]
pub(super) fn try_load(text: &[u8], at: usize) -> Option<u128> {
    Some(u128::from_le_bytes(text.get(at..at + 16)?.try_into().ok()?))
}

/// The sixteen bytes from `at`, with zeros past the end of the text.
#[inline]
pub(super) fn load(text: &[u8], at: usize) -> u128 {
    try_load(text, at).unwrap_or_else(|| padded(&text[at..]))
}

#[cold]
fn padded(rest: &[u8]) -> u128 {
    let mut bytes = [0; 16];
    bytes[..rest.len()].copy_from_slice(rest);
    u128::from_le_bytes(bytes)
}

/// The window that starts `text`, and one byte more. Blanks make up for what the text lacks.
#[inline]
pub(super) fn window<'a>(text: &'a [u8], padded: &'a mut Option<Window>) -> &'a Window {
    text.first_chunk().unwrap_or_else(|| {
        let bytes = padded.insert([b' '; WINDOW + 1]);
        bytes[..text.len()].copy_from_slice(text);
        bytes
    })
}

/// One bit for each byte of a window that is an ASCII letter, digit or underscore, and one for each
/// that is blank.
#[inline(always)]
pub(super) fn classify(window: &Window) -> (u64, u64) {
    let (mut words, mut blanks) = (0, 0);
    for (&bytes, first) in window.as_chunks().0.iter().zip((0..).step_by(16)) {
        let bytes = u8x16::from_array(bytes);
        let is = |byte| bytes.simd_eq(u8x16::splat(byte));
        let letters = in_range(bytes | u8x16::splat(0x20), b'a', b'z');
        words |=
            u64::from((letters | in_range(bytes, b'0', b'9') | is(b'_')).to_bitmask()) << first;
        blanks |= u64::from((in_range(bytes, b'\t', b'\r') | is(b' ')).to_bitmask()) << first;
    }
    (words, blanks)
}

#[inline]
fn in_range(bytes: u8x16, first: u8, last: u8) -> u8x16 {
    // Processors compare signed bytes, so the range is moved to the top of those.
    let moved = (bytes + u8x16::splat(0x7f - last)).cast_signed();
    moved.simd_gt(i8x16::splat(0x7e - (last - first) as i8)).cast_unsigned()
}

/// The end of the identifier that has reached `at`.
pub(super) fn word_end(source: &str, at: usize) -> usize {
    source[at..]
        .find(|next| !unicode_ident::is_xid_continue(next))
        .map_or(source.len(), |len| at + len)
}

/// The end of the number from `start` that has reached `at`. No valid shader has a letter or a
/// second point straight after a number, so they are taken too, and reported as part of it.
#[inline]
pub(super) fn number_end(text: &[u8], start: usize, mut at: usize) -> usize {
    while let Some(&byte) = text.get(at) {
        let continues = match BYTES.kind[usize::from(byte)] {
            Identifier | Number | Dot => true,
            Plus | Minus => {
                let is_hex = text[start + 1] | 0x20 == b'x';
                text[at - 1] | 0x20 == if is_hex { b'p' } else { b'e' }
            }
            _ => false,
        };
        if !continues {
            break;
        }
        at += 1;
    }
    at
}

/// The first line break from `at` on, or the end of the text.
pub(super) fn line_end(text: &[u8], mut at: usize) -> usize {
    loop {
        // Every line break is a control character or lies outside ASCII.
        let bytes = u8x16::from_array(load(text, at).to_le_bytes()).cast_signed();
        let suspects = bytes.simd_lt(i8x16::splat(b'\r' as i8 + 1)).to_bitmask();
        if suspects == 0 {
            at += 16;
            continue;
        }
        at += suspects.trailing_zeros() as usize;
        match text[at..] {
            [] | [b'\n'..=b'\r', ..] | [0xc2, 0x85, ..] | [0xe2, 0x80, 0xa8 | 0xa9, ..] => {
                return at;
            }
            _ => at += 1,
        }
    }
}

/// The end of the block comment whose `/*` ends at `at`, if it has one.
pub(super) fn block_comment_end(text: &[u8], mut at: usize) -> Option<usize> {
    let mut depth = 1_usize;
    while depth > 0 {
        at += memchr::memchr2(b'*', b'/', &text[at..])?;
        match text[at..] {
            [b'/', b'*', ..] => (depth, at) = (depth + 1, at + 2),
            [b'*', b'/', ..] => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    Some(at)
}
