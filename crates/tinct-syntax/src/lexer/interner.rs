//! Gives each word its symbol, and tells keywords from names.
//!
//! A third of a shader's words are new when they are met, in no order that the processor can guess.
//! A general hash map branches on that. This table does the same work for a new word as for an old
//! one, and branches only on a collision.

use super::symbols::Spelled;
use super::{Symbol, Symbols, Token, known, scan};
use crate::Span;
use hashbrown::DefaultHashBuilder;
use std::hash::BuildHasher;
use std::hint::select_unpredictable;

/// Words shorter than this are told apart by their head alone.
pub(super) const HEAD: usize = 16;

/// The first bytes of a word, padded with zeros.
pub(super) type Head = [u64; 2];

/// By length, what keeps a word's own bytes.
static MASKS: [Head; HEAD + 1] = {
    let mut masks = [[u64::MAX; 2]; HEAD + 1];
    let mut len = 0;
    while len < HEAD {
        let mask = (1_u128 << (8 * len)) - 1;
        masks[len] = [mask as u64, (mask >> 64) as u64];
        len += 1;
    }
    masks
};

/// The table has at least this many slots for each word, so that collisions are rare.
const SLOTS_PER_WORD: usize = 4;

#[derive(Clone, Copy)]
struct Word {
    head: Head,
    span: Span,
}

struct Interner<'s> {
    source: &'s [u8],
    /// By symbol, as far as `count`. The word that is being looked up comes next.
    words: Vec<Word>,
    count: usize,
    /// Symbols, probed linearly. A vacant slot has one that is too high.
    slots: Vec<u32>,
    hasher: DefaultHashBuilder,
}

/// Sets the symbol and the kind of each of `tokens` that `words` lists.
pub(super) fn intern<'s>(source: &'s str, tokens: &mut [Token], words: &[u32]) -> Symbols<'s> {
    let (source_bytes, hasher) = (source.as_bytes(), DefaultHashBuilder::default());
    let mut interner =
        Interner { source: source_bytes, words: Vec::new(), count: 0, slots: Vec::new(), hasher };
    // A text's vocabulary grows about as the square root of its length.
    interner.make_room((7 * words.len().isqrt()).min(words.len()) + 1);
    for &word in words {
        let token = &mut tokens[word as usize];
        token.symbol = interner.symbol(token.span);
    }

    let classify = |&Word { head, span }: &Word| {
        let known = known::classify(head, &source_bytes[span.range()]);
        Spelled { span, kind: known.kind, meaning: known.meaning }
    };
    let distinct = Vec::from_iter(interner.words[..interner.count].iter().map(classify));
    for &word in words {
        let token = &mut tokens[word as usize];
        token.kind = distinct[token.symbol.index()].kind;
    }
    Symbols { source, words: distinct }
}

impl Interner<'_> {
    #[inline(always)]
    fn symbol(&mut self, span: Span) -> Symbol {
        if self.count == self.words.len() {
            self.make_room(2 * self.count);
        }
        let (bytes, mask) =
            (scan::load(self.source, span.start as usize), MASKS[span.range().len().min(HEAD)]);
        let word = Word { head: [bytes[0] & mask[0], bytes[1] & mask[1]], span };
        self.words[self.count] = word;
        let (slot, symbol) = self.probe(word);
        self.slots[slot] = symbol as u32;
        self.count += usize::from(symbol == self.count);
        Symbol(symbol as u32)
    }

    /// The slot of the word at `count`, and the first symbol that it has had.
    #[inline(always)]
    fn probe(&self, Word { head, span }: Word) -> (usize, usize) {
        let is_long = span.range().len() >= HEAD;
        let mut slot = match is_long {
            true => self.hasher.hash_one(&self.source[span.range()]),
            false => self.hasher.hash_one((head[0], head[1])),
        } as usize;
        loop {
            slot &= self.slots.len() - 1;
            let found = self.slots[slot] as usize;
            // At a vacant slot, the word is compared with itself.
            let symbol = select_unpredictable(found < self.count, found, self.count);
            let other = &self.words[symbol];
            if other.head == head
                && (!is_long || self.source[other.span.range()] == self.source[span.range()])
            {
                return (slot, symbol);
            }
            slot += 1;
        }
    }

    #[inline(never)]
    fn make_room(&mut self, words: usize) {
        self.words.resize(words, Word { head: [0; 2], span: Span::NONE });
        self.slots = vec![u32::MAX; (SLOTS_PER_WORD * words).next_power_of_two()];
        for symbol in 0..std::mem::take(&mut self.count) {
            self.symbol(self.words[symbol].span);
        }
    }
}
