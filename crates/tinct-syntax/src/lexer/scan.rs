//! Finds where tokens and comments start and end, many bytes at a time where that pays.

use super::TokenKind::{Dot, Identifier, Minus, Number, Plus};
use super::bytes::BYTES;

/// How many bytes are classified at once.
pub(super) const WINDOW: usize = 64;

pub(super) type Window = [u8; WINDOW + 1];

const LOW_BITS: u64 = 0x0101_0101_0101_0101;
const HIGH_BITS: u64 = 0x80 * LOW_BITS;

/// The sixteen bytes from `at`, with zeros past the end of the text.
#[inline]
pub(super) fn load(text: &[u8], at: usize) -> u128 {
    let whole = text.get(at..at + 16).and_then(|bytes| bytes.try_into().ok());
    whole.map_or_else(|| padded(&text[at..]), u128::from_le_bytes)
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
/// that is blank. Written so that the compiler can test many bytes at once.
#[inline]
pub(super) fn classify(bytes: &Window) -> (u64, u64) {
    let (mut words, mut blanks) = ([0; WINDOW], [0; WINDOW]);
    for (at, &byte) in bytes[..WINDOW].iter().enumerate() {
        let is_letter = (byte | 0x20).wrapping_sub(b'a') < 26;
        words[at] = u8::from(is_letter | (byte.wrapping_sub(b'0') < 10) | (byte == b'_'));
        blanks[at] = u8::from((byte == b' ') | (byte.wrapping_sub(b'\t') < 5));
    }
    (pack(&words), pack(&blanks))
}

/// Gathers flags that are 0 or 1 into bits, eight with each multiplication.
#[inline]
fn pack(flags: &[u8; WINDOW]) -> u64 {
    flags.as_chunks().0.iter().rev().fold(0, |bits, &eight| {
        bits << 8 | u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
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
        let all = load(text, at);
        let [low, high] = [all as u64, (all >> 64) as u64]
            .map(|bytes| (bytes.wrapping_sub(0x0e * LOW_BITS) | bytes) & HIGH_BITS);
        if low | high == 0 {
            at += 16;
            continue;
        }
        at += (u128::from(low) | u128::from(high) << 64).trailing_zeros() as usize / 8;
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
