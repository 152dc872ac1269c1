//! Sets of reserved words, laid out at compile time. Nearly every name is in none of them, so one
//! [`Sieve`] stands before all that a dialect has.

use super::Word;

const fn hash(key: u64) -> u64 {
    key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32
}

/// Holds some keys, and now and then seems to hold another.
struct Filter<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Filter<WORDS> {
    /// A word, and two of its bits.
    #[inline(always)]
    const fn place(key: u64) -> (usize, [u64; 2]) {
        let hash = hash(key);
        ((hash >> 25) as usize % WORDS, [(hash >> 19) % 64, (hash >> 13) % 64])
    }

    const fn insert(&mut self, key: u64) {
        let (word, [first, second]) = Self::place(key);
        self.0[word] |= 1 << first | 1 << second;
    }

    #[inline(always)]
    fn may_hold(&self, key: u64) -> bool {
        let (word, [first, second]) = Self::place(key);
        if self.0[word] >> first & 1 == 0 {
            return false;
        }
        std::hint::cold_path();
        self.0[word] >> second & 1 != 0
    }
}

/// Lets through most of the names that are in none of some sets, and none that is in one.
pub(crate) struct Sieve {
    heads: Filter<128>,
    /// Of starts and ends.
    edges: Filter<32>,
}

impl Sieve {
    pub(crate) const fn new() -> Sieve {
        Sieve { heads: Filter([0; _]), edges: Filter([0; _]) }
    }

    /// Stops the words of `set`, in any case.
    pub(crate) const fn stop<const SLOTS: usize>(mut self, set: &WordSet<SLOTS>) -> Sieve {
        let mut words = set.words;
        while let [word, rest @ ..] = words {
            self.heads.insert(Sieve::head(word.as_bytes()) | ANY_CASE);
            words = rest;
        }
        self
    }

    /// Stops what starts with one of `prefixes`. One of under four letters stands only for itself.
    pub(crate) const fn stop_starts(mut self, mut prefixes: &[&str]) -> Sieve {
        while let [prefix, rest @ ..] = prefixes {
            self.edges.insert(Sieve::head(prefix.as_bytes()) & START);
            prefixes = rest;
        }
        self
    }

    /// Has [`passes_end`](Self::passes_end) stop what ends in one of `ends`.
    pub(crate) const fn stop_ends(mut self, mut ends: &[&[u8; 2]]) -> Sieve {
        while let [end, rest @ ..] = ends {
            self.edges.insert(u16::from_le_bytes(**end) as u64);
            ends = rest;
        }
        self
    }

    #[inline(always)]
    pub(crate) fn passes(&self, word: &Word) -> bool {
        let head = word.limbs()[0];
        !self.heads.may_hold(head | ANY_CASE) && !self.edges.may_hold(head & START)
    }

    #[inline(always)]
    pub(crate) fn passes_end(&self, text: &[u8]) -> bool {
        text.last_chunk().is_none_or(|&end| !self.edges.may_hold(u16::from_le_bytes(end).into()))
    }

    /// The first eight bytes of a word, padded with zeros.
    const fn head(word: &[u8]) -> u64 {
        let (mut head, len) = ([0; 8], if word.len() < 8 { word.len() } else { 8 });
        head.split_at_mut(len).0.copy_from_slice(word.split_at(len).0);
        u64::from_le_bytes(head)
    }
}

/// Of a word's head: the bits that make its letters small, and those of its first four.
const ANY_CASE: u64 = u64::from_le_bytes([b'a' - b'A'; 8]);
const START: u64 = 0xffff_ffff;

/// `SLOTS` is well above the number of words.
pub(crate) struct WordSet<const SLOTS: usize> {
    pub words: &'static [&'static str],
    filter: Filter<64>,
    /// One more than an index into `words`, or 0. Probed linearly.
    slots: [u16; SLOTS],
}

impl<const SLOTS: usize> WordSet<SLOTS> {
    pub(crate) const fn new(words: &'static [&'static str]) -> Self {
        assert!(2 * words.len() <= SLOTS);
        let (mut filter, mut slots, mut index) = (Filter([0; _]), [0; SLOTS], 0);
        while index < words.len() {
            let key = sample(words[index].as_bytes());
            let mut slot = hash(key) as usize % SLOTS;
            while slots[slot] != 0 {
                slot = (slot + 1) % SLOTS;
            }
            index += 1;
            slots[slot] = index as u16;
            filter.insert(key);
        }
        WordSet { words, filter, slots }
    }

    #[inline(always)]
    pub(crate) fn contains(&self, word: &str) -> bool {
        self.holds(word, str::eq)
    }

    #[inline(always)]
    pub(crate) fn contains_in_any_case(&self, word: &str) -> bool {
        self.holds(word, str::eq_ignore_ascii_case)
    }

    #[inline(always)]
    fn holds(&self, word: &str, is_same: fn(&str, &str) -> bool) -> bool {
        let key = sample(word.as_bytes());
        self.filter.may_hold(key)
            && (hash(key) as usize..)
                .map_while(|slot| self.slots[slot % SLOTS].checked_sub(1))
                .any(|index| is_same(self.words[usize::from(index)], word))
    }
}

/// The length of a word and a few of its letters, whatever their case.
#[inline(always)]
const fn sample(word: &[u8]) -> u64 {
    let len = word.len();
    let letters = [word[0], word[len / 2], word[len.saturating_sub(2)], word[len - 1]];
    (len as u64) << 32 | (u32::from_le_bytes(letters) | 0x2020_2020) as u64
}

/// What the names of some families start with. Each has three letters or more.
pub(crate) struct Prefixes {
    pub prefixes: &'static [&'static str],
    filter: Filter<4>,
}

impl Prefixes {
    pub(crate) const fn new(prefixes: &'static [&'static str]) -> Prefixes {
        let (mut filter, mut index) = (Filter([0; _]), 0);
        while index < prefixes.len() {
            assert!(prefixes[index].len() >= 3);
            filter.insert(start(prefixes[index].as_bytes()));
            index += 1;
        }
        Prefixes { prefixes, filter }
    }

    /// Whether `name` is one of them, followed by something that passes `test`.
    #[inline(always)]
    pub(crate) fn lead(&self, name: &str, test: impl Fn(&str) -> bool) -> bool {
        !name.is_empty()
            && self.filter.may_hold(start(name.as_bytes()))
            && self.prefixes.iter().filter_map(|prefix| name.strip_prefix(prefix)).any(test)
    }
}

/// The first three letters of a word. A shorter one repeats its last.
#[inline(always)]
const fn start(word: &[u8]) -> u64 {
    let (second, third) = ((word.len() > 1) as usize, (word.len() > 2) as usize);
    u32::from_le_bytes([word[0], word[second], word[second + third], 0]) as u64
}
