/// A set of words that is laid out at compile time. `SLOTS` is well above their number.
pub(crate) struct WordSet<const SLOTS: usize> {
    words: &'static [&'static str],
    /// One more than an index into `words`, or 0. Probed linearly.
    slots: [u16; SLOTS],
}

impl<const SLOTS: usize> WordSet<SLOTS> {
    pub(crate) const fn new(words: &'static [&'static str]) -> Self {
        assert!(2 * words.len() <= SLOTS);
        let (mut slots, mut index) = ([0; SLOTS], 0);
        while index < words.len() {
            let mut slot = Self::first_slot(words[index].as_bytes());
            while slots[slot] != 0 {
                slot = (slot + 1) % SLOTS;
            }
            index += 1;
            slots[slot] = index as u16;
        }
        WordSet { words, slots }
    }

    pub(crate) fn contains(&self, word: &str) -> bool {
        let first = Self::first_slot(word.as_bytes());
        let probed = (first..).map_while(|slot| self.slots[slot % SLOTS].checked_sub(1));
        probed.map(|index| self.words[usize::from(index)]).any(|known| known == word)
    }

    const fn first_slot(word: &[u8]) -> usize {
        let len = word.len();
        let sample = [
            len as u8,
            word[0],
            word[len / 3],
            word[len / 2],
            word[len.saturating_sub(2)],
            word[len - 1],
            0,
            0,
        ];
        (u64::from_le_bytes(sample).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize % SLOTS
    }
}
