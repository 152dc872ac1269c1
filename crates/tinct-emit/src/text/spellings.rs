//! Holds each identifier of the output once, with what its user knows of it.

use super::{Excerpt, Output, Word};
use crate::cache::List;
use hashbrown::{DefaultHashBuilder, HashTable};
use std::hash::{BuildHasher, Hasher};
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

/// An identifier of the output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Ident(NonZeroU32);

/// The table has at least this many slots for each identifier, so that collisions are few.
const SLOTS_PER_ROW: usize = 2;

const FIRST_SLOTS: usize = 128;

pub(super) struct Spellings<T> {
    rows: List<(Word, T), 40>,
    /// Probed linearly.
    slots: Vec<Option<Ident>>,
    hasher: DefaultHashBuilder,
    long: Option<Box<LongTexts>>,
}

/// The texts that fit no word. Each has one that [stands for](Word::standing_for) its place here.
#[derive(Default)]
struct LongTexts {
    texts: Vec<Box<[u8]>>,
    places: HashTable<usize>,
}

/// The slot that a new spelling is to have.
pub(super) struct Vacancy(usize);

impl<T: Copy + Default> Spellings<T> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        let (slots, hasher) = (vec![None; FIRST_SLOTS], DefaultHashBuilder::default());
        Spellings { rows: List::new((Word::EMPTY, T::default())), slots, hasher, long: None }
    }

    /// What `text` goes by in this table.
    #[inline(always)]
    pub(super) fn word(&mut self, text: Excerpt<'_>) -> Word {
        Word::of(text).unwrap_or_else(|| Word::standing_for(self.place_of_long(text.bytes())))
    }

    #[cold]
    fn place_of_long(&mut self, text: &[u8]) -> usize {
        let LongTexts { texts, places } = &mut **self.long.get_or_insert_default();
        let hash = |text: &[u8]| self.hasher.hash_one(text);
        let entry = places.entry(hash(text), |&at| *texts[at] == *text, |&at| hash(&texts[at]));
        let place = *entry.or_insert(texts.len()).get();
        texts.extend((place == texts.len()).then(|| text.into()));
        place
    }

    #[inline(always)]
    pub(super) fn find(&self, word: &Word) -> Result<Ident, Vacancy> {
        let (mut hasher, [a, b, c, d]) = (self.hasher.build_hasher(), word.limbs().map(u128::from));
        hasher.write_u128(a | b << 64);
        hasher.write_u128(c | d << 64);
        let mut slot = hasher.finish() as usize;
        loop {
            slot &= self.slots.len() - 1;
            match self.slots[slot] {
                None => return Err(Vacancy(slot)),
                Some(known) if self.rows[known.row()].0.is(word) => return Ok(known),
                Some(_) => slot += 1,
            }
        }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, Vacancy(slot): Vacancy, word: Word) -> Ident {
        let ident = self.add_unlisted(word);
        self.slots[slot] = Some(ident);
        if SLOTS_PER_ROW * self.rows.len() > self.slots.len() {
            self.grow();
        }
        ident
    }

    /// Adds a spelling that is never to be [found](Self::find).
    #[inline(always)]
    pub(super) fn add_unlisted(&mut self, word: Word) -> Ident {
        let row = self.rows.len() as u32;
        self.rows.push((word, T::default()));
        Ident(NonZeroU32::MIN.saturating_add(row))
    }

    #[cold]
    fn grow(&mut self) {
        let slots = vec![None; (2 * SLOTS_PER_ROW * self.rows.len()).next_power_of_two()];
        for ident in std::mem::replace(&mut self.slots, slots).into_iter().flatten() {
            if let Err(Vacancy(slot)) = self.find(&self.rows[ident.row()].0) {
                self.slots[slot] = Some(ident);
            }
        }
    }

    pub(super) fn bytes(&self, ident: Ident) -> &[u8] {
        let word = &self.rows[ident.row()].0;
        match (word.stands_for(), &self.long) {
            (Some(place), Some(long)) => &long.texts[place],
            _ => word.text(),
        }
    }

    #[inline(always)]
    pub(super) fn write(&self, ident: Ident, out: &mut Output) {
        let word = &self.rows[ident.row()].0;
        match word.stands_for() {
            None => out.piece(word),
            Some(_) => self.write_long(ident, out),
        }
    }

    #[cold]
    #[inline(never)]
    fn write_long(&self, ident: Ident, out: &mut Output) {
        out.append(self.bytes(ident));
    }
}

impl Ident {
    #[inline(always)]
    fn row(self) -> usize {
        self.0.get() as usize - 1
    }
}

impl<T: Copy> Index<Ident> for Spellings<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, ident: Ident) -> &T {
        &self.rows[ident.row()].1
    }
}

impl<T: Copy> IndexMut<Ident> for Spellings<T> {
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
        let (mut spellings, text) = (Spellings::<usize>::new(), "abcdefghij".repeat(20));
        for len in 1..text.len() {
            let word = spellings.word(text[..len].into());
            let vacancy = spellings.find(&word).err().expect("it is new");
            let ident = spellings.add(vacancy, word);
            spellings[ident] = len;
        }
        for len in 1..text.len() {
            let word = spellings.word(Excerpt::new(text.as_bytes(), len));
            let found = spellings.find(&word).ok().expect("it has been added");
            assert_eq!((spellings[found], spellings.bytes(found)), (len, &text.as_bytes()[..len]));
        }
    }
}
