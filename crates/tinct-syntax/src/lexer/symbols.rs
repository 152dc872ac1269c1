//! Each distinct word is given a number once, so that no later stage compares or hashes text.

use super::{TokenKind, known, scan};
use crate::Span;
use crate::vocabulary::Predeclared;
use hashbrown::{DefaultHashBuilder, HashTable};
use std::hash::BuildHasher;

/// A distinct word of one source text. They count up from zero, so they can index a table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(u32);

impl Symbol {
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// The distinct words of one source text.
#[derive(Debug, Default)]
pub struct Symbols<'s> {
    source: &'s str,
    /// Where each word first appears, and what it means if nothing hides it.
    words: Vec<(Span, Option<Predeclared>)>,
}

impl<'s> Symbols<'s> {
    /// Every symbol, in order of first appearance.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Symbol> + use<> {
        (0..self.words.len() as u32).map(Symbol)
    }

    #[inline]
    pub fn text(&self, symbol: Symbol) -> &'s str {
        &self.source[self.words[symbol.index()].0.range()]
    }

    #[inline]
    pub fn predeclared(&self, symbol: Symbol) -> Option<Predeclared> {
        self.words[symbol.index()].1
    }

    /// Every predeclared name, whether the source uses it or not.
    pub fn all_predeclared() -> impl Iterator<Item = (&'static str, Predeclared)> {
        known::all().iter().filter_map(|word| Some((word.text, word.meaning?)))
    }
}

/// Words shorter than this are told apart by their `head` alone.
pub(super) const HEAD: usize = 16;

/// By length, what keeps a short word's own bytes.
static MASKS: [[u64; 2]; HEAD] = {
    let mut masks = [[0; 2]; HEAD];
    let mut len = 0;
    while len < HEAD {
        let mask = (1_u128 << (8 * len)) - 1;
        masks[len] = [mask as u64, (mask >> 64) as u64];
        len += 1;
    }
    masks
};

#[derive(Clone, Copy)]
struct Entry {
    /// The first bytes of the word, padded with zeros.
    head: [u64; 2],
    symbol: Symbol,
    kind: TokenKind,
}

pub(super) struct Interner<'s> {
    symbols: Symbols<'s>,
    table: HashTable<Entry>,
    hasher: DefaultHashBuilder,
}

impl<'s> Interner<'s> {
    pub(super) fn new(source: &'s str) -> Self {
        // A text's vocabulary grows about as the square root of its length.
        let expected = 3 * source.len().isqrt();
        Interner {
            symbols: Symbols { source, words: Vec::with_capacity(expected) },
            table: HashTable::with_capacity(expected),
            hasher: DefaultHashBuilder::default(),
        }
    }

    #[inline]
    pub(super) fn intern(&mut self, span: Span) -> (TokenKind, Symbol) {
        let bytes = scan::load(self.symbols.source.as_bytes(), span.start as usize);
        let Some(&[low, high]) = MASKS.get((span.end - span.start) as usize) else {
            return self.intern_long(bytes, span);
        };
        let head = [bytes[0] & low, bytes[1] & high];
        let hash = hash_short(&self.hasher, head);
        match self.table.find(hash, |entry| entry.head == head) {
            Some(entry) => (entry.kind, entry.symbol),
            None => self.insert(hash, head, span),
        }
    }

    #[inline(never)]
    fn intern_long(&mut self, head: [u64; 2], span: Span) -> (TokenKind, Symbol) {
        let source = self.symbols.source.as_bytes();
        let text = &source[span.range()];
        let hash = self.hasher.hash_one(text);
        let words = &self.symbols.words;
        let same = |entry: &Entry| {
            entry.head == head && source[words[entry.symbol.index()].0.range()] == *text
        };
        match self.table.find(hash, same) {
            Some(entry) => (entry.kind, entry.symbol),
            None => self.insert(hash, head, span),
        }
    }

    #[inline(always)]
    fn insert(&mut self, hash: u64, head: [u64; 2], span: Span) -> (TokenKind, Symbol) {
        let Interner { symbols, table, hasher } = self;
        let text = &symbols.source.as_bytes()[span.range()];
        let (kind, meaning) = match known::find(head, text) {
            Some(word) => (word.kind, word.meaning),
            None if text.starts_with(b"__") => (TokenKind::Reserved, None),
            None => (TokenKind::Identifier, None),
        };
        let symbol = Symbol(symbols.words.len() as u32);
        symbols.words.push((span, meaning));
        table.insert_unique(hash, Entry { head, symbol, kind }, |entry| {
            match symbols.text(entry.symbol).as_bytes() {
                text if text.len() < HEAD => hash_short(hasher, entry.head),
                text => hasher.hash_one(text),
            }
        });
        (kind, symbol)
    }

    pub(super) fn finish(self) -> Symbols<'s> {
        self.symbols
    }
}

#[inline]
fn hash_short(hasher: &DefaultHashBuilder, head: [u64; 2]) -> u64 {
    hasher.hash_one((head[0], head[1]))
}
