//! Gives each word its symbol, and tells keywords from names.

use super::known::KnownWord;
use super::symbols::Word;
use super::{Symbol, Symbols, Token, TokenKind, known, scan};
use crate::Span;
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

/// Enough for most shaders, whose chains then take no allocation.
const FEW_CHAINS: usize = 512;

const END: u32 = u32::MAX;

struct Interner<'a> {
    source: &'a [u8],
    /// By symbol.
    words: Vec<Word>,
    /// The last symbol of each chain. There are a power of two, and at least one for every
    /// eight tokens, so they stay short with no rehashing.
    chains: &'a mut [u32],
    hasher: DefaultHashBuilder,
}

/// Sets the symbol and the kind of each word in the list that starts at token `next`.
#[inline(never)]
pub(super) fn intern<'s>(source: &'s str, tokens: &mut [Token], mut next: u32) -> Symbols<'s> {
    let chains: &mut [u32] = match tokens.len() / 8 {
        ..FEW_CHAINS => &mut [END; FEW_CHAINS],
        wanted => &mut vec![END; wanted.next_power_of_two()],
    };
    // A text's vocabulary grows about as the square root of its length.
    let words = Vec::with_capacity((3 * tokens.len().isqrt() + 4).min(tokens.len() / 2));
    let hasher = DefaultHashBuilder::default();
    let mut interner = Interner { source: source.as_bytes(), words, chains, hasher };
    loop {
        next = interner.short_words(tokens, next);
        let Some(token) = tokens.get_mut(next as usize) else { break };
        next = token.symbol.0;
        (token.symbol, token.kind) = interner.any_word(token.span);
    }
    Symbols { source, words: interner.words }
}

impl Interner<'_> {
    /// Goes along the list for as long as words need no call, which keeps the loop in registers.
    /// Gives the token that stopped it.
    #[inline(never)]
    fn short_words(&mut self, tokens: &mut [Token], mut next: u32) -> u32 {
        while let Some(token) = tokens.get_mut(next as usize)
            && let Some(&mask) = MASKS.get((token.span.end - token.span.start) as usize)
            && let Some(bytes) = scan::try_load(self.source, token.span.start as usize)
        {
            let head = bytes & mask;
            let chain = self.chain(self.hasher.hash_one(head));
            let meaning = match self.find(chain, head, |_| true) {
                Some(found) => found,
                None if self.words.len() == self.words.capacity() => break,
                None => self.add(chain, head, token.span, known::short(head)),
            };
            next = token.symbol.0;
            (token.symbol, token.kind) = meaning;
        }
        next
    }

    fn any_word(&mut self, span: Span) -> (Symbol, TokenKind) {
        let (source, text) = (self.source, &self.source[span.range()]);
        let bytes = scan::load(source, span.start as usize);
        let (head, hash) = match MASKS.get(text.len()) {
            Some(mask) => (bytes & mask, self.hasher.hash_one(bytes & mask)),
            None => (bytes, self.hasher.hash_one(text)),
        };
        let chain = self.chain(hash);
        self.find(chain, head, |other| source[other.range()] == *text)
            .unwrap_or_else(|| self.add(chain, head, span, known::any(head, text)))
    }

    #[inline]
    fn chain(&self, hash: u64) -> usize {
        hash as usize & (self.chains.len() - 1)
    }

    #[inline(always)]
    fn find(
        &self,
        chain: usize,
        head: Head,
        has_same_tail: impl Fn(Span) -> bool,
    ) -> Option<(Symbol, TokenKind)> {
        let mut symbol = self.chains[chain];
        loop {
            let word = self.words.get(symbol as usize)?;
            if word.head == head && has_same_tail(word.span) {
                return Some((Symbol(symbol), word.kind));
            }
            symbol = word.previous;
        }
    }

    #[inline(always)]
    fn add(
        &mut self,
        chain: usize,
        head: Head,
        span: Span,
        known: &KnownWord,
    ) -> (Symbol, TokenKind) {
        let (symbol, &KnownWord { kind, predeclared, .. }) = (self.words.len() as u32, known);
        self.words.push(Word { head, span, previous: self.chains[chain], kind, predeclared });
        self.chains[chain] = symbol;
        (Symbol(symbol), kind)
    }
}
