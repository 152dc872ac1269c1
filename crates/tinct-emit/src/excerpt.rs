//! Short texts as blocks of a fixed size, which are quicker to copy and compare than just so many bytes.

use tinct_ir::{Name, Names};

/// Room for nearly any name.
pub(crate) const BLOCK: usize = 32;

/// A block's bytes, eight at a time.
pub(crate) type Limbs = [u64; BLOCK / 8];

/// A text together with whatever follows it in memory, so that it can be read as one block.
#[derive(Clone, Copy)]
pub(crate) struct Excerpt<'a> {
    pub onward: &'a [u8],
    pub len: usize,
}

impl<'a> Excerpt<'a> {
    #[inline(always)]
    pub(crate) fn new(onward: &'a [u8], len: usize) -> Self {
        Excerpt { onward, len }
    }

    #[inline(always)]
    pub(crate) fn of(names: &'a Names, name: Name) -> Self {
        let (onward, len) = names.onward(name);
        Excerpt { onward, len }
    }

    #[inline(always)]
    pub(crate) fn bytes(self) -> &'a [u8] {
        &self.onward[..self.len]
    }

    pub(crate) fn as_str(self) -> &'a str {
        str::from_utf8(self.bytes()).expect("it is made of texts")
    }

    /// The text and then zeros, if there is room for at least one.
    #[inline(always)]
    pub(crate) fn block(self) -> Option<Limbs> {
        static MASKS: [[u8; BLOCK]; 2] = [[0xff; BLOCK], [0; BLOCK]];
        if self.len >= BLOCK {
            return None;
        }
        let mask = limbs(MASKS.as_flattened()[BLOCK - self.len..].first_chunk()?);
        let mut padded = None;
        let read = self.onward.first_chunk().unwrap_or_else(|| padded.insert(pad(self.bytes())));
        let read = limbs(read);
        Some(std::array::from_fn(|index| read[index] & mask[index]))
    }
}

impl<'a> From<&'a str> for Excerpt<'a> {
    #[inline(always)]
    fn from(text: &'a str) -> Self {
        Excerpt::new(text.as_bytes(), text.len())
    }
}

#[inline(always)]
pub(crate) fn limbs(block: &[u8; BLOCK]) -> Limbs {
    std::array::from_fn(|index| u64::from_le_bytes(block.as_chunks().0[index]))
}

#[cold]
fn pad(text: &[u8]) -> [u8; BLOCK] {
    let mut block = [0; BLOCK];
    block[..text.len()].copy_from_slice(text);
    block
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_is_the_same_whatever_follows_its_text() {
        let text = "abcdefghij".repeat(4);
        for len in 0..text.len() {
            let expected = (len < BLOCK).then(|| limbs(&pad(&text.as_bytes()[..len])));
            assert_eq!(Excerpt::new(text.as_bytes(), len).block(), expected);
            assert_eq!(Excerpt::from(&text[..len]).block(), expected);
        }
    }
}
