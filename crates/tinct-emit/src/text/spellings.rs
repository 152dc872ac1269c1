//! Holds each identifier of the output once, with what its user knows of it.

use super::{Excerpt, Output, Word};
use crate::cache::{Blank, InlineList};
use crate::excerpt;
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
    rows: InlineList<Row<T>, 44>,
    /// Probed linearly.
    slots: InlineList<Option<Ident>, FIRST_SLOTS>,
    hasher: DefaultHashBuilder,
    long: Option<Box<LongTexts>>,
}

#[derive(Clone, Copy)]
struct Row<T> {
    word: Word,
    known: T,
}

impl<T: Blank> Blank for Row<T> {
    const BLANK: Self = Row { word: Word::EMPTY, known: T::BLANK };
}

/// The texts that fit no word. Each has one that [stands for](Word::standing_for) its place here.
#[derive(Default)]
struct LongTexts {
    texts: Vec<Box<[u8]>>,
    places: HashTable<usize>,
}

/// The slot that a new spelling is to have.
pub(super) struct Vacancy(usize);

impl<T: Blank> Spellings<T> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        let hasher = DefaultHashBuilder::default();
        Spellings {
            rows: InlineList::new(0),
            slots: InlineList::new(FIRST_SLOTS),
            hasher,
            long: None,
        }
    }

    /// What `text` goes by in this table.
    #[inline(always)]
    pub(super) fn word(&mut self, text: Excerpt<'_>) -> Word {
        text.block().map_or_else(|| self.word_of_any(text.bytes()), Word::of)
    }

    #[cold]
    fn word_of_any(&mut self, text: &[u8]) -> Word {
        let padded = excerpt::pad(text, &mut [0; _]).map(Word::of);
        padded.unwrap_or_else(|| Word::standing_for(self.place_of_long(text)))
    }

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
                Some(known) if self.rows[known.row()].word.is(word) => return Ok(known),
                Some(_) => slot += 1,
            }
        }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, Vacancy(slot): Vacancy, word: Word, known: T) -> Ident {
        let ident = self.add_unlisted(word, known);
        self.slots[slot] = Some(ident);
        if SLOTS_PER_ROW * self.rows.len() > self.slots.len() {
            self.grow();
        }
        ident
    }

    /// Adds a spelling that is never to be [found](Self::find).
    #[inline(always)]
    pub(super) fn add_unlisted(&mut self, word: Word, known: T) -> Ident {
        let ident = Ident(NonZeroU32::MIN.saturating_add(self.rows.len() as u32));
        *self.rows.grow() = Row { word, known };
        ident
    }

    #[cold]
    fn grow(&mut self) {
        let slots = InlineList::new((2 * SLOTS_PER_ROW * self.rows.len()).next_power_of_two());
        let old = std::mem::replace(&mut self.slots, slots);
        for ident in (0..old.len()).filter_map(|slot| old[slot]) {
            if let Err(Vacancy(slot)) = self.find(&self.rows[ident.row()].word) {
                self.slots[slot] = Some(ident);
            }
        }
    }

    pub(super) fn bytes(&self, ident: Ident) -> &[u8] {
        let word = &self.rows[ident.row()].word;
        match (word.stands_for(), &self.long) {
            (Some(place), Some(long)) => &long.texts[place],
            _ => word.text(),
        }
    }

    #[inline(always)]
    pub(super) fn write(&self, ident: Ident, out: &mut Output) {
        match self.rows.first().get(ident.row()) {
            Some(Row { word, .. }) if word.stands_for().is_none() => out.piece(word),
            _ => self.write_any(ident, out),
        }
    }

    #[inline(never)]
    fn write_any(&self, ident: Ident, out: &mut Output) {
        let word = &self.rows[ident.row()].word;
        match word.stands_for() {
            None => out.piece(word),
            Some(_) => out.append(self.bytes(ident)),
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
        &self.rows[ident.row()].known
    }
}

impl<T> IndexMut<Ident> for Spellings<T> {
    #[inline(always)]
    fn index_mut(&mut self, ident: Ident) -> &mut T {
        &mut self.rows[ident.row()].known
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn texts_of_every_length_are_found_again_once_the_table_has_grown() {
        let (mut spellings, text) = (Spellings::<Option<usize>>::new(), "abcdefghij".repeat(20));
        for len in 1..text.len() {
            let word = spellings.word(text[..len].into());
            let vacancy = spellings.find(&word).err().expect("it is new");
            spellings.add(vacancy, word, Some(len));
        }
        for len in 1..text.len() {
            let word = spellings.word(Excerpt::new(text.as_bytes(), len));
            let found = spellings.find(&word).ok().expect("it has been added");
            assert_eq!(
                (spellings[found], spellings.bytes(found)),
                (Some(len), &text.as_bytes()[..len])
            );
        }
    }
}
