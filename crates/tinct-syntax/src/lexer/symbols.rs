//! Each distinct word is given a number once, so that no later stage compares or hashes text.

use super::TokenKind;
use super::interner::Head;
use crate::Span;
use crate::vocabulary::{PREDECLARED, Predeclared};

/// A distinct word of one source text. They count up from zero, so they can index a table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
// Loosely aligned, so that a node of the tree takes sixteen bytes.
#[repr(Rust, packed(2))]
pub struct Symbol(pub(super) u32);

impl Symbol {
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// The distinct words of one source text.
#[derive(Debug, Default)]
pub struct Symbols<'s> {
    pub(super) source: &'s str,
    pub(super) words: Vec<Word>,
}

#[derive(Debug)]
pub(super) struct Word {
    pub(super) head: Head,
    /// One of the places where it appears.
    pub(super) span: Span,
    /// The symbol before it in the interner's chain.
    pub(super) previous: u32,
    pub(super) kind: TokenKind,
    /// See [`Symbols::predeclared_index`].
    pub(super) predeclared: u16,
}

impl<'s> Symbols<'s> {
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Symbol> + use<> {
        (0..self.words.len() as u32).map(Symbol)
    }

    #[inline]
    pub fn text(&self, symbol: Symbol) -> &'s str {
        &self.source[self.words[symbol.index()].span.range()]
    }

    /// Its first four bytes, with zeros for those that it lacks, and its length.
    #[inline]
    pub fn first_bytes(&self, symbol: Symbol) -> ([u8; 4], u32) {
        let Word { head, span, .. } = self.words[symbol.index()];
        ((head as u32).to_le_bytes(), span.end - span.start)
    }

    /// What it means if nothing hides it.
    #[inline]
    pub fn predeclared(&self, symbol: Symbol) -> Option<Predeclared> {
        PREDECLARED.get(self.predeclared_index(symbol)).map(|&(_, meaning)| meaning)
    }

    /// Its index in [`PREDECLARED`], or else one that is out of bounds.
    #[inline]
    pub fn predeclared_index(&self, symbol: Symbol) -> usize {
        self.words[symbol.index()].predeclared.into()
    }
}
