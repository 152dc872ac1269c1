//! Finds where words, numbers and comments end. Most of the lexer's time would go on mispredicted
//! loop exits, so the common runs are measured eight bytes at a time, without a branch.

const LOW_BITS: u64 = 0x0101_0101_0101_0101;
const HIGH_BITS: u64 = 0x80 * LOW_BITS;

/// The sixteen bytes from `at`, with zeros past the end of the text.
#[inline]
pub(super) fn load(text: &[u8], at: usize) -> [u64; 2] {
    let whole = text.get(at..at + 16).and_then(|bytes| bytes.try_into().ok());
    let all = whole.map_or_else(|| padded(&text[at..]), u128::from_le_bytes);

    [all as u64, (all >> 64) as u64]
}

#[cold]
fn padded(rest: &[u8]) -> u128 {
    let mut bytes = [0; 16];
    bytes[..rest.len()].copy_from_slice(rest);
    u128::from_le_bytes(bytes)
}

/// Sets the high bit of each byte in `low..=high`. Bytes after a non-ASCII one may be wrong.
#[inline]
const fn between(bytes: u64, low: u8, high: u8) -> u64 {
    bytes.wrapping_add((0x80 - low as u64) * LOW_BITS)
        & !bytes.wrapping_add((0x7f - high as u64) * LOW_BITS)
}

/// Sets the high bit of the first byte that is not an ASCII letter, digit or underscore.
#[inline]
const fn word_ends(bytes: u64) -> u64 {
    let letters = between(bytes | (0x20 * LOW_BITS), b'a', b'z');
    (!(letters | between(bytes, b'0', b'9') | between(bytes, b'_', b'_')) | bytes) & HIGH_BITS
}

/// The run of ASCII word characters that starts `bytes`: its length, and itself padded with zeros.
#[inline]
pub(super) fn ascii_word(bytes: [u64; 2]) -> (usize, [u64; 2]) {
    let ends = u128::from(word_ends(bytes[0])) | u128::from(word_ends(bytes[1])) << 64;
    let kept = (ends >> 7).wrapping_sub(1) & !(ends >> 7);
    (ends.trailing_zeros() as usize / 8, [bytes[0] & kept as u64, bytes[1] & (kept >> 64) as u64])
}

/// The end of the identifier that has reached `at`.
pub(super) fn word_end(source: &str, mut at: usize) -> usize {
    loop {
        let (len, _) = ascii_word(load(source.as_bytes(), at));
        at += len;
        match source[at..].chars().next() {
            Some(next) if unicode_ident::is_xid_continue(next) => at += next.len_utf8(),
            _ => return at,
        }
    }
}

/// How many spaces start at `at`, up to sixteen.
#[inline]
pub(super) fn indentation(text: &[u8], at: usize) -> usize {
    let [low, high] = load(text, at).map(|bytes| bytes ^ (0x20 * LOW_BITS));
    (u128::from(low) | u128::from(high) << 64).trailing_zeros() as usize / 8
}

/// The end of the number that starts at `start`. No valid shader has a letter or a second point
/// straight after a number, so they are taken too, and reported as part of it.
#[inline]
pub(super) fn number_end(text: &[u8], start: usize) -> usize {
    let mut at = start + 1;
    while let Some(&byte) = text.get(at) {
        let continues = match byte {
            b'+' | b'-' => {
                let is_hex = text[start + 1] | 0x20 == b'x';
                text[at - 1] | 0x20 == if is_hex { b'p' } else { b'e' }
            }
            _ => byte.is_ascii_alphanumeric() || byte == b'.',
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
        let [low, high] =
            load(text, at).map(|bytes| (bytes.wrapping_sub(0x0e * LOW_BITS) | bytes) & HIGH_BITS);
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
