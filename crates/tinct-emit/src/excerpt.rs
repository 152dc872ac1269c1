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

    /// The block that the text starts, if there is one and the text ends before it does.
    #[inline(always)]
    pub(crate) fn block(self) -> Option<Block<'a>> {
        let bytes = self.onward.first_chunk().filter(|_| self.len < BLOCK)?;
        Some(Block { bytes, len: self.len as u8 })
    }
}

/// A short text, and then at least one byte of anything.
#[derive(Clone, Copy)]
pub(crate) struct Block<'a> {
    bytes: &'a [u8; BLOCK],
    len: u8,
}

impl<'a> Block<'a> {
    #[inline(always)]
    pub(crate) fn text(self) -> &'a [u8] {
        &self.bytes[..usize::from(self.len) % BLOCK]
    }

    /// The text, and then zeros.
    #[inline(always)]
    pub(crate) fn masked(self) -> Limbs {
        static MASKS: [[u8; BLOCK]; 2] = [[0xff; BLOCK], [0; BLOCK]];
        let mask = MASKS.as_flattened()[BLOCK - self.text().len()..].first_chunk();
        let (read, mask) = (limbs(self.bytes), limbs(mask.expect("it starts in the first half")));
        std::array::from_fn(|index| read[index] & mask[index])
    }
}

impl<'a> From<&'a str> for Excerpt<'a> {
    #[inline(always)]
    fn from(text: &'a str) -> Self {
        Excerpt::new(text.as_bytes(), text.len())
    }
}

impl<'a> From<Block<'a>> for Excerpt<'a> {
    #[inline(always)]
    fn from(block: Block<'a>) -> Self {
        Excerpt::new(block.bytes, block.text().len())
    }
}

#[inline(always)]
pub(crate) fn limbs(block: &[u8; BLOCK]) -> Limbs {
    std::array::from_fn(|index| u64::from_le_bytes(block.as_chunks().0[index]))
}

/// `text` in a block of its own, for one that is too near the end of its memory to be read as one.
pub(crate) fn pad<'a>(text: &[u8], room: &'a mut [u8; BLOCK]) -> Option<Block<'a>> {
    room.get_mut(..text.len())?.copy_from_slice(text);
    Excerpt::new(room, text.len()).block()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_is_the_same_whatever_follows_its_text() {
        let text = "abcdefghij".repeat(4);
        for len in 0..text.len() {
            let mut room = [0; BLOCK];
            let padded = pad(&text.as_bytes()[..len], &mut room).map(Block::masked);
            assert_eq!(padded, (len < BLOCK).then(|| limbs(&room)));
            assert_eq!(Excerpt::new(text.as_bytes(), len).block().map(Block::masked), padded);
            assert!(Excerpt::from(&text[..len]).block().is_none());
        }
    }
}
