/// A set of words that is laid out at compile time. `SLOTS` is well above their number.
pub(crate) struct WordSet<const SLOTS: usize> {
    words: &'static [&'static str],
    /// One more than an index into `words`, or 0. Probed linearly. The other bits are from the
    /// word's hash, so that most names are turned away without a look at any word.
    slots: [u16; SLOTS],
}

const INDEX_BITS: u16 = 0x3ff;

impl<const SLOTS: usize> WordSet<SLOTS> {
    pub(crate) const fn new(words: &'static [&'static str]) -> Self {
        assert!(2 * words.len() <= SLOTS && words.len() <= INDEX_BITS as usize);
        let (mut slots, mut index) = ([0; SLOTS], 0);
        while index < words.len() {
            let (mut slot, tag) = Self::first_slot_and_tag(words[index].as_bytes());
            while slots[slot] != 0 {
                slot = (slot + 1) % SLOTS;
            }
            index += 1;
            slots[slot] = tag | index as u16;
        }
        WordSet { words, slots }
    }

    #[inline(always)]
    pub(crate) fn contains(&self, word: &str) -> bool {
        self.likely_words(word).any(|known| known == word)
    }

    #[cfg(feature = "hlsl")]
    #[inline]
    pub(crate) fn contains_in_any_case(&self, word: &str) -> bool {
        self.likely_words(word).any(|known| known.eq_ignore_ascii_case(word))
    }

    #[inline(always)]
    fn likely_words(&self, word: &str) -> impl Iterator<Item = &'static str> {
        let (first, tag) = Self::first_slot_and_tag(word.as_bytes());
        (first..)
            .map(|slot| self.slots[slot % SLOTS])
            .take_while(|&entry| entry != 0)
            .filter(move |entry| entry & !INDEX_BITS == tag)
            .map(|entry| self.words[usize::from(entry & INDEX_BITS) - 1])
    }

    /// From a few of the word's letters, whatever their case.
    #[inline(always)]
    const fn first_slot_and_tag(word: &[u8]) -> (usize, u16) {
        let len = word.len();
        let sample = [word[0], word[len / 2], word[len.saturating_sub(2)], word[len - 1]];
        let key = (len as u64) << 32 | (u32::from_le_bytes(sample) | 0x2020_2020) as u64;
        let hash = key.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((hash >> 40) as usize % SLOTS, (hash >> 48) as u16 & !INDEX_BITS)
    }
}
