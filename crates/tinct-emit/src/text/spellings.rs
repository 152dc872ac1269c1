//! Holds each identifier of the output once, with what its user knows of it.

use super::{Output, Word};
use hashbrown::DefaultHashBuilder;
use std::hash::{BuildHasher, Hasher};
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

/// An identifier of the output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Ident(NonZeroU32);

/// An identifier's text. It is long only if it has to be.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Spelling {
    Short(Word),
    Long(Box<[u8]>),
}

impl Spelling {
    #[inline(always)]
    pub(super) fn of(text: &str) -> Spelling {
        let mut spelling = Spelling::Short(Word::EMPTY);
        spelling.push(text.as_bytes());
        spelling
    }

    #[inline(always)]
    pub(super) fn push(&mut self, more: &[u8]) {
        let fits = if let Spelling::Short(word) = self { word.try_push(more) } else { false };
        if !fits {
            self.push_long(more);
        }
    }

    #[cold]
    fn push_long(&mut self, more: &[u8]) {
        *self = Spelling::Long([self.as_bytes(), more].concat().into());
    }

    pub(super) fn as_bytes(&self) -> &[u8] {
        match self {
            Spelling::Short(word) => word.text(),
            Spelling::Long(text) => text,
        }
    }

    pub(super) fn as_str(&self) -> &str {
        str::from_utf8(self.as_bytes()).expect("it is made of texts")
    }
}

/// The table has at least this many slots for each identifier, so that collisions are few.
const SLOTS_PER_ROW: usize = 2;

pub(super) struct Spellings<T> {
    rows: Vec<(Spelling, T)>,
    /// Probed linearly.
    slots: Vec<Option<Ident>>,
    hasher: DefaultHashBuilder,
}

/// The slot that a new spelling is to have.
pub(super) struct Vacancy(usize);

impl<T> Spellings<T> {
    #[inline(always)]
    pub(super) fn with_capacity(rows: usize) -> Self {
        let slots = vec![None; (SLOTS_PER_ROW * rows).next_power_of_two()];
        Spellings { rows: Vec::with_capacity(rows), slots, hasher: DefaultHashBuilder::default() }
    }

    #[inline(always)]
    pub(super) fn find(&self, spelling: &Spelling) -> Result<Ident, Vacancy> {
        let mut slot = match spelling {
            Spelling::Short(word) => {
                let (mut hasher, halves) = (self.hasher.build_hasher(), word.padded().as_chunks());
                halves.0.iter().for_each(|&half| hasher.write_u128(u128::from_le_bytes(half)));
                hasher.finish()
            }
            Spelling::Long(text) => self.hash_long(text),
        } as usize;
        loop {
            slot &= self.slots.len() - 1;
            match self.slots[slot] {
                None => return Err(Vacancy(slot)),
                Some(known) if self.spelling(known) == spelling => return Ok(known),
                Some(_) => slot += 1,
            }
        }
    }

    #[cold]
    fn hash_long(&self, text: &[u8]) -> u64 {
        self.hasher.hash_one(text)
    }

    #[inline(always)]
    pub(super) fn add(&mut self, Vacancy(slot): Vacancy, spelling: Spelling, known: T) -> Ident {
        let ident = self.add_unlisted(spelling, known);
        self.slots[slot] = Some(ident);
        if SLOTS_PER_ROW * self.rows.len() > self.slots.len() {
            self.grow();
        }
        ident
    }

    /// Adds a spelling that is never to be [found](Self::find).
    #[inline(always)]
    pub(super) fn add_unlisted(&mut self, spelling: Spelling, known: T) -> Ident {
        self.rows.push((spelling, known));
        Ident(NonZeroU32::new(self.rows.len() as u32).expect("there is a row"))
    }

    #[cold]
    fn grow(&mut self) {
        let slots = vec![None; (SLOTS_PER_ROW * self.rows.len()).next_power_of_two()];
        for ident in std::mem::replace(&mut self.slots, slots).into_iter().flatten() {
            if let Err(Vacancy(slot)) = self.find(self.spelling(ident)) {
                self.slots[slot] = Some(ident);
            }
        }
    }

    #[inline(always)]
    pub(super) fn spelling(&self, ident: Ident) -> &Spelling {
        &self.rows[ident.row()].0
    }

    #[inline(always)]
    pub(super) fn write(&self, ident: Ident, out: &mut Output) {
        match self.spelling(ident) {
            Spelling::Short(word) => out.piece(word),
            Spelling::Long(text) => out.append(text),
        }
    }
}

impl Ident {
    #[inline(always)]
    fn row(self) -> usize {
        self.0.get() as usize - 1
    }
}

impl<T> Index<Ident> for Spellings<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, ident: Ident) -> &T {
        &self.rows[ident.row()].1
    }
}

impl<T> IndexMut<Ident> for Spellings<T> {
    #[inline(always)]
    fn index_mut(&mut self, ident: Ident) -> &mut T {
        &mut self.rows[ident.row()].1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn texts_of_every_length_are_found_again_once_the_table_has_grown() {
        let (mut spellings, text) = (Spellings::with_capacity(1), "abcdefghij".repeat(7));
        for len in 1..text.len() {
            let spelling = Spelling::of(&text[..len]);
            let vacancy = spellings.find(&spelling).err().expect("it is new");
            spellings.add(vacancy, spelling, len);
        }
        for len in 1..text.len() {
            let mut joined = Spelling::of(&text[..len / 2]);
            joined.push(&text.as_bytes()[len / 2..len]);
            let found = spellings.find(&joined).ok().expect("it has been added");
            assert_eq!((spellings[found], spellings.spelling(found).as_str()), (len, &text[..len]));
        }
    }
}
