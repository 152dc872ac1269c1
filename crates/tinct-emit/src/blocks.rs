//! Short texts in blocks of a fixed size, which are quicker to copy and compare than just so many bytes.

pub(crate) const BLOCK: usize = 16;

/// A few bytes of text, and then zeros.
pub(crate) type Block = [u8; BLOCK];

/// `text`, a block at a time.
#[inline]
pub(crate) fn blocks(text: &str) -> impl Iterator<Item = Block> {
    text.as_bytes().chunks(BLOCK).map(|bytes| {
        let at = |start: usize, word: u64| u128::from(word) << (8 * start);
        // The first and the last word overlap, unless they cover the bytes exactly.
        let bits = match (
            bytes.first_chunk().zip(bytes.last_chunk()),
            bytes.first_chunk().zip(bytes.last_chunk()),
        ) {
            (Some((&low, &high)), _) => {
                at(0, u64::from_le_bytes(low)) | at(bytes.len() - 8, u64::from_le_bytes(high))
            }
            (_, Some((&low, &high))) => {
                let [low, high] = [low, high].map(|half| u64::from(u32::from_le_bytes(half)));
                at(0, low | high << (8 * (bytes.len() - 4)))
            }
            _ => at(0, bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte))),
        };
        bits.to_le_bytes()
    })
}
