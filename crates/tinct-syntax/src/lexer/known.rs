//! The words that mean something before a shader declares anything, in a hash table that is built
//! at compile time.

use super::TokenKind;
use super::reserved::RESERVED;
use super::symbols::HEAD;
use crate::vocabulary::{
    Access, AddressSpace, Builtin, Predeclared, TYPE_NAMES, TexelFormat, TextureName, TypeName,
};

#[derive(Clone, Copy)]
pub(super) struct KnownWord {
    head: [u64; 2],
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
        let known =
            |word: &KnownWord| word.meaning.map_or(Standing::Reserved, Standing::Predeclared);
        find(super::scan::load(word.as_bytes(), 0), word.as_bytes()).map_or(Standing::Free, known)
    }
}

const CAPACITY: usize = 512;
const SLOTS: usize = 4 * CAPACITY;
const VACANT: u16 = u16::MAX;

struct Table {
    words: [KnownWord; CAPACITY],
    len: usize,
    /// Indices into `words`, probed linearly.
    slots: [u16; SLOTS],
}

static TABLE: Table = Table::new();

/// `head` is the first bytes of `text`, padded with zeros.
#[inline]
pub(super) fn find(head: [u64; 2], text: &[u8]) -> Option<&'static KnownWord> {
    let mut slot = first_slot(head);
    loop {
        let word = TABLE.words.get(usize::from(TABLE.slots[slot]))?;
        if word.head == head && (text.len() < HEAD || word.text.as_bytes() == text) {
            return Some(word);
        }
        slot = (slot + 1) % SLOTS;
    }
}

pub(super) fn all() -> &'static [KnownWord] {
    &TABLE.words[..TABLE.len]
}

/// The table never grows, so a shader cannot make probes long, and the hash needs no seed.
const fn first_slot(head: [u64; 2]) -> usize {
    ((head[0] ^ head[1].rotate_left(29)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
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
        let blank =
            KnownWord { head: [0; 2], text: "", kind: TokenKind::Identifier, meaning: None };
        let mut table = Table { words: [blank; CAPACITY], len: 0, slots: [VACANT; SLOTS] };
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
        let (mut head, mut at) = ([0; 2], 0);
        while at < text.len() && at < HEAD {
            head[at / 8] |= (text.as_bytes()[at] as u64) << (at % 8 * 8);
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
