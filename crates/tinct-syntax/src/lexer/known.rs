//! The words that mean something before a shader declares anything, in a hash table that is built
//! at compile time.

use super::TokenKind;
use super::interner::{HEAD, Head};
use super::reserved::RESERVED;
use crate::each;
use crate::vocabulary::{PREDECLARED, Predeclared};
use std::hint::select_unpredictable;

#[derive(Clone, Copy)]
pub(super) struct KnownWord {
    head: Head,
    pub(super) kind: TokenKind,
    /// Its index in [`PREDECLARED`], or else one that is out of bounds.
    pub(super) predeclared: u16,
    /// The next word with the same slot, or zero.
    next: u16,
}

/// What WGSL makes of a word that a shader has not declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Free,
    Predeclared(Predeclared),
    /// A keyword or a reserved word.
    Reserved,
}

impl Standing {
    pub fn of(word: &str) -> Standing {
        let known = any(super::scan::load(word.as_bytes(), 0), word.as_bytes());
        match (PREDECLARED.get(usize::from(known.predeclared)), known.kind) {
            (Some(&(_, meaning)), _) => Standing::Predeclared(meaning),
            (None, TokenKind::Identifier) => Standing::Free,
            (None, _) => Standing::Reserved,
        }
    }
}

const CAPACITY: usize = 512;
const SLOTS: usize = 8 * CAPACITY;

const ANY_NAME: KnownWord =
    KnownWord { head: 0, kind: TokenKind::Identifier, predeclared: u16::MAX, next: 0 };

struct Table {
    /// The first stands for all the words that are not known.
    words: [KnownWord; CAPACITY],
    texts: [&'static str; CAPACITY],
    len: usize,
    /// Where each chain of `words` starts.
    slots: [u16; SLOTS],
}

static TABLE: Table = Table::new();

/// For a word that is shorter than its head.
#[inline]
pub(super) fn short(head: Head) -> &'static KnownWord {
    find(head, |_| true)
}

pub(super) fn any(head: Head, text: &[u8]) -> &'static KnownWord {
    find(head, |index| TABLE.texts[index].as_bytes() == text)
}

/// It takes the same branches whether the word is known or not.
#[inline(always)]
fn find(head: Head, has_same_tail: impl Fn(usize) -> bool) -> &'static KnownWord {
    if head as u16 == u16::from_le_bytes(*b"__") {
        return &KnownWord { kind: TokenKind::Reserved, ..ANY_NAME };
    }
    let is_it = |index: usize| TABLE.words[index].head == head && has_same_tail(index);
    let mut index = usize::from(TABLE.slots[slot(head)]) % CAPACITY;
    while TABLE.words[index].next != 0 && !is_it(index) {
        index = usize::from(TABLE.words[index].next) % CAPACITY;
    }
    &TABLE.words[select_unpredictable(is_it(index), index, 0)]
}

/// The table never grows, so a shader cannot make chains long, and the hash needs no seed.
const fn slot(head: Head) -> usize {
    ((head as u64 ^ ((head >> 64) as u64).rotate_left(29)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        >> (64 - SLOTS.ilog2())) as usize
}

impl Table {
    const fn new() -> Table {
        let mut table = Table { words: [ANY_NAME; _], texts: [""; _], len: 1, slots: [0; _] };
        each!(text in RESERVED => {
            table.insert(text, KnownWord { kind: TokenKind::Reserved, ..ANY_NAME });
        });
        let mut predeclared = 0;
        each!((text, _) in PREDECLARED => {
            table.insert(text, KnownWord { predeclared, ..ANY_NAME });
            predeclared += 1;
        });
        each!(kind in TokenKind::ALL => if kind.is_keyword() {
            table.insert(kind.name(), KnownWord { kind, ..ANY_NAME });
        });
        table
    }

    const fn insert(&mut self, text: &'static str, word: KnownWord) {
        let (mut head, mut at) = (0, 0);
        while at < text.len() && at < HEAD {
            head |= (text.as_bytes()[at] as Head) << (8 * at);
            at += 1;
        }
        let next = std::mem::replace(&mut self.slots[slot(head)], self.len as u16);
        (self.words[self.len], self.texts[self.len]) = (KnownWord { head, next, ..word }, text);
        self.len += 1;
    }
}
