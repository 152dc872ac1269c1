//! Gives each word its symbol, and tells keywords from names.
//!
//! A third of a shader's words are new when they are met, in no order that the processor can guess.
//! A general hash map branches on that. This table does the same work for a new word as for an old
//! one, and branches only on a collision.

use super::known::KnownWord;
use super::symbols::Spelled;
use super::{Symbol, Symbols, Token, TokenKind, known, scan};
use crate::Span;
use crate::vocabulary::Predeclared;
use hashbrown::DefaultHashBuilder;
use std::hash::BuildHasher;

/// Words shorter than this are told apart by their head alone.
pub(super) const HEAD: usize = 16;

/// The first bytes of a word, padded with zeros.
pub(super) type Head = u128;

/// By length, what keeps a short word's own bytes.
static MASKS: [Head; HEAD] = {
    let mut masks = [0; HEAD];
    let mut len = 0;
    while len < HEAD {
        masks[len] = (1 << (8 * len)) - 1;
        len += 1;
    }
    masks
};

/// The table has at least this many slots for each word, so that collisions are rare.
const SLOTS_PER_WORD: usize = 4;

const VACANT: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Word {
    head: Head,
    span: Span,
    kind: TokenKind,
    meaning: Option<Predeclared>,
}

struct Interner<'s> {
    source: &'s [u8],
    /// By symbol.
    words: Vec<Word>,
    /// Symbols, probed linearly.
    slots: Vec<u32>,
    hasher: DefaultHashBuilder,
}

/// Sets the symbol and the kind of each word in the chain that starts at token `next`.
#[inline(never)]
pub(super) fn intern<'s>(source: &'s str, tokens: &mut [Token], mut next: u32) -> Symbols<'s> {
    // A text's vocabulary grows about as the square root of its length.
    let expected = (4 * tokens.len().isqrt()).min(tokens.len() / 2) + 1;
    let mut interner = Interner {
        source: source.as_bytes(),
        words: Vec::with_capacity(expected),
        slots: vacant_slots(expected),
        hasher: DefaultHashBuilder::default(),
    };
    while let Some(token) = tokens.get_mut(next as usize) {
        next = token.symbol.0;
        (token.symbol, token.kind) = interner.word(token.span);
    }
    let spell = |word: &Word| Spelled { span: word.span, meaning: word.meaning };
    Symbols { source, words: interner.words.iter().map(spell).collect() }
}

fn vacant_slots(words: usize) -> Vec<u32> {
    vec![VACANT; (SLOTS_PER_WORD * words).next_power_of_two()]
}

impl Interner<'_> {
    #[inline(always)]
    fn word(&mut self, span: Span) -> (Symbol, TokenKind) {
        let rest = self.source.get(span.start as usize..).and_then(<[u8]>::first_chunk);
        match (rest, MASKS.get((span.end - span.start) as usize)) {
            (Some(&bytes), Some(&mask)) => {
                let head = Head::from_le_bytes(bytes) & mask;
                self.find_or_add(head, span, self.hasher.hash_one(head), |_| true)
            }
            _ => self.any_word(span),
        }
    }

    /// For one that is long, or near the end of the text.
    #[cold]
    #[inline(never)]
    fn any_word(&mut self, span: Span) -> (Symbol, TokenKind) {
        let (source, text) = (self.source, &self.source[span.range()]);
        let head =
            scan::load(source, span.start as usize) & MASKS.get(text.len()).unwrap_or(&Head::MAX);
        self.find_or_add(head, span, self.hash(head, span), |other| source[other.range()] == *text)
    }

    fn hash(&self, head: Head, span: Span) -> u64 {
        match &self.source[span.range()] {
            text if text.len() < HEAD => self.hasher.hash_one(head),
            text => self.hasher.hash_one(text),
        }
    }

    #[inline(always)]
    fn find_or_add(
        &mut self,
        head: Head,
        span: Span,
        hash: u64,
        has_same_tail: impl Fn(Span) -> bool,
    ) -> (Symbol, TokenKind) {
        let mask = self.slots.len() - 1;
        let mut slot = hash as usize & mask;
        while let Some(word) = self.words.get(self.slots[slot] as usize) {
            if word.head == head && has_same_tail(word.span) {
                return (Symbol(self.slots[slot]), word.kind);
            }
            std::hint::cold_path();
            slot = (slot + 1) & mask;
        }
        let symbol = self.words.len() as u32;
        let &KnownWord { kind, meaning, .. } = known::classify(head, || &self.source[span.range()]);
        self.slots[slot] = symbol;
        self.words.push(Word { head, span, kind, meaning });
        if self.words.len() == self.words.capacity() {
            self.grow();
        }
        (Symbol(symbol), kind)
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self) {
        self.words.reserve(self.words.len());
        self.slots = vacant_slots(self.words.capacity());
        for (symbol, word) in (0..).zip(&self.words) {
            let mask = self.slots.len() - 1;
            let mut slot = self.hash(word.head, word.span) as usize & mask;
            while self.slots[slot] != VACANT {
                slot = (slot + 1) & mask;
            }
            self.slots[slot] = symbol;
        }
    }
}
