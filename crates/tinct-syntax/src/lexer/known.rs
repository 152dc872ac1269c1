//! The words that mean something before a shader declares anything, in a hash table that is built
//! at compile time.

use super::TokenKind;
use super::interner::{HEAD, Head};
use super::reserved::RESERVED;
use crate::vocabulary::{
    Access, AddressSpace, Builtin, Predeclared, TYPE_NAMES, TexelFormat, TextureName, TypeName,
};
use std::hint::select_unpredictable;

#[derive(Clone, Copy)]
pub(super) struct KnownWord {
    head: Head,
    pub(super) text: &'static str,
    pub(super) kind: TokenKind,
    pub(super) meaning: Option<Predeclared>,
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
        let known = classify(super::scan::load(word.as_bytes(), 0), || word.as_bytes());
        match (known.meaning, known.kind) {
            (Some(meaning), _) => Standing::Predeclared(meaning),
            (None, TokenKind::Identifier) => Standing::Free,
            (None, _) => Standing::Reserved,
        }
    }
}

const CAPACITY: usize = 512;
const SLOTS: usize = 8 * CAPACITY;
const VACANT: u16 = 0;

const ANY_NAME: KnownWord =
    KnownWord { head: 0, text: "", kind: TokenKind::Identifier, meaning: None };

struct Table {
    /// The first stands for all the words that are not known.
    words: [KnownWord; CAPACITY],
    len: usize,
    /// Indices into `words`, probed linearly.
    slots: [u16; SLOTS],
}

static TABLE: Table = Table::new();

/// It takes the same branches whether the word is known or not. Only a long word needs its `text`.
#[inline]
pub(super) fn classify<'a>(head: Head, text: impl Fn() -> &'a [u8]) -> &'static KnownWord {
    if head as u16 == u16::from_le_bytes(*b"__") {
        return &KnownWord { kind: TokenKind::Reserved, ..ANY_NAME };
    }
    let is_long = head.to_le_bytes()[HEAD - 1] != 0;
    let mut slot = first_slot(head);
    loop {
        let word = &TABLE.words[usize::from(TABLE.slots[slot]) % CAPACITY];
        let expected = select_unpredictable(TABLE.slots[slot] == VACANT, head, word.head);
        if expected == head && !(is_long && differs(word, text())) {
            return word;
        }
        std::hint::cold_path();
        slot = (slot + 1) % SLOTS;
    }
}

#[cold]
fn differs(word: &KnownWord, text: &[u8]) -> bool {
    !word.text.is_empty() && word.text.as_bytes() != text
}

pub(super) fn all() -> &'static [KnownWord] {
    &TABLE.words[1..TABLE.len]
}

/// The table never grows, so a shader cannot make probes long, and the hash needs no seed.
const fn first_slot(head: Head) -> usize {
    ((head as u64 ^ ((head >> 64) as u64).rotate_left(29)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        >> (64 - SLOTS.ilog2())) as usize
}

/// A `for` loop over a slice, which a `const fn` cannot yet write.
macro_rules! each {
    ($item:pat in $items:expr => $body:expr) => {
        let mut at = 0;
        while at < $items.len() {
            let $item = $items[at];
            $body;
            at += 1;
        }
    };
}

impl Table {
    const fn new() -> Table {
        let mut table = Table { words: [ANY_NAME; CAPACITY], len: 1, slots: [VACANT; SLOTS] };
        each!(kind in TokenKind::ALL => if kind.is_keyword() {
            table.insert(kind.name(), kind, None);
        });
        each!((text, name) in TYPE_NAMES => table.predeclare(text, Predeclared::Type(name)));
        each!(it in TextureName::ALL => {
            table.predeclare(it.name(), Predeclared::Type(TypeName::Texture(it)));
        });
        each!(it in Builtin::ALL => table.predeclare(it.name(), Predeclared::Function(it)));
        each!(it in Access::ALL => table.predeclare(it.name(), Predeclared::Access(it)));
        each!(it in TexelFormat::ALL => table.predeclare(it.name(), Predeclared::TexelFormat(it)));
        each!(it in AddressSpace::ALL => if it as u8 <= AddressSpace::Immediate as u8 {
            table.predeclare(it.name(), Predeclared::AddressSpace(it));
        });
        each!(text in RESERVED => table.insert(text, TokenKind::Reserved, None));
        table
    }

    const fn predeclare(&mut self, text: &'static str, meaning: Predeclared) {
        self.insert(text, TokenKind::Identifier, Some(meaning));
    }

    const fn insert(&mut self, text: &'static str, kind: TokenKind, meaning: Option<Predeclared>) {
        let (mut head, mut at) = (0, 0);
        while at < text.len() && at < HEAD {
            head |= (text.as_bytes()[at] as Head) << (8 * at);
            at += 1;
        }
        let mut slot = first_slot(head);
        while self.slots[slot] != VACANT {
            slot = (slot + 1) % SLOTS;
        }
        self.slots[slot] = self.len as u16;
        self.words[self.len] = KnownWord { head, text, kind, meaning };
        self.len += 1;
    }
}
