//! Gives each word its symbol, and tells keywords from names.

use super::known::KnownWord;
use super::symbols::Word;
use super::{Census, Symbol, Symbols, Token, TokenKind, known, scan};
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
    /// The last symbol of each chain. There are a power of two, and enough never to need more.
    chains: &'a mut [u32],
    hasher: DefaultHashBuilder,
}

/// Sets the symbol and the kind of each word in the list that starts at token `next`.
#[inline(never)]
pub(super) fn intern<'s>(
    source: &'s str,
    tokens: &mut [Token],
    mut next: u32,
    census: &mut Census,
) -> Symbols<'s> {
    let count = std::mem::take(&mut census.0[TokenKind::Identifier as usize]) as usize;
    let chains: &mut [u32] = match count / 3 {
        ..FEW_CHAINS => &mut [END; FEW_CHAINS],
        wanted => &mut vec![END; wanted.next_power_of_two()],
    };
    // A text's vocabulary grows about as the square root of its length.
    let words = Vec::with_capacity(count.min(5 * count.isqrt() + 4));
    let hasher = DefaultHashBuilder::default();
    let mut interner = Interner { source: source.as_bytes(), words, chains, hasher };
    loop {
        next = interner.short_words(tokens, next, census);
        let Some(token) = tokens.get_mut(next as usize) else { break };
        next = token.symbol.0;
        (token.symbol, token.kind) = interner.any_word(token.span);
        census.add(token.kind);
    }
    Symbols { source, words: interner.words }
}

impl Interner<'_> {
    /// Goes along the list until a word is long, or near the end of the text, and gives its token.
    #[inline(never)]
    fn short_words(&mut self, tokens: &mut [Token], mut next: u32, census: &mut Census) -> u32 {
        let (source, hasher) = (self.source, self.hasher.clone());
        let mut table = Table { words: &mut self.words, chains: self.chains };
        while let Some(token) = tokens.get_mut(next as usize) {
            let len = token.span.end - token.span.start;
            let Some(&mask) = MASKS.get(len as usize) else { break };
            let Some(head) = scan::try_load(source, token.span.start as usize) else { break };
            let head = head & mask;
            let is_same = |other: Span| {
                other.end - other.start == len
                    && scan::load(source, other.start as usize) & mask == head
            };
            let classify = || known::classify(head, || unreachable!("the word is short"));
            next = token.symbol.0;
            (token.symbol, token.kind) =
                table.find_or_add(token.span, hasher.hash_one(head), is_same, classify);
            census.add(token.kind);
        }
        next
    }

    fn any_word(&mut self, span: Span) -> (Symbol, TokenKind) {
        let (source, text) = (self.source, &self.source[span.range()]);
        let head = scan::load(source, span.start as usize);
        let (head, hash) = match MASKS.get(text.len()) {
            Some(mask) => (head & mask, self.hasher.hash_one(head & mask)),
            None => (head, self.hasher.hash_one(text)),
        };
        let is_same = |other: Span| source[other.range()] == *text;
        Table { words: &mut self.words, chains: self.chains }.find_or_add(
            span,
            hash,
            is_same,
            || known::classify(head, || text),
        )
    }
}

struct Table<'a> {
    words: &'a mut Vec<Word>,
    chains: &'a mut [u32],
}

impl Table<'_> {
    #[inline(always)]
    fn find_or_add(
        &mut self,
        span: Span,
        hash: u64,
        is_same: impl Fn(Span) -> bool,
        classify: impl FnOnce() -> &'static KnownWord,
    ) -> (Symbol, TokenKind) {
        let chain = &mut self.chains[hash as usize & (self.chains.len() - 1)];
        let mut symbol = *chain;
        while let Some(word) = self.words.get(symbol as usize) {
            if is_same(word.span) {
                return (Symbol(symbol), word.kind);
            }
            symbol = word.previous;
        }
        let (symbol, &KnownWord { kind, predeclared, .. }) = (self.words.len() as u32, classify());
        self.words.push(Word {
            span,
            previous: std::mem::replace(chain, symbol),
            kind,
            predeclared,
        });
        (Symbol(symbol), kind)
    }
}
