//! Each distinct word is given a number once, so that no later stage compares or hashes text.

use super::known;
use crate::Span;
use crate::vocabulary::Predeclared;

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
    pub(super) words: Vec<Spelled>,
}

#[derive(Debug)]
pub(super) struct Spelled {
    /// Where it first appears.
    pub(super) span: Span,
    /// What it means if nothing hides it.
    pub(super) meaning: Option<Predeclared>,
}

impl<'s> Symbols<'s> {
    /// Every symbol, in order of first appearance.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Symbol> + use<> {
        (0..self.words.len() as u32).map(Symbol)
    }

    #[inline]
    pub fn text(&self, symbol: Symbol) -> &'s str {
        &self.source[self.words[symbol.index()].span.range()]
    }

    #[inline]
    pub fn predeclared(&self, symbol: Symbol) -> Option<Predeclared> {
        self.words[symbol.index()].meaning
    }

    /// Every predeclared name, whether the source uses it or not.
    pub fn all_predeclared() -> impl Iterator<Item = (&'static str, Predeclared)> {
        known::all().iter().filter_map(|word| Some((word.text, word.meaning?)))
    }
}
