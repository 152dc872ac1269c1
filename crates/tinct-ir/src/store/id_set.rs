use super::Id;

/// The first ids of a module are most often all of them. As bits, they take no search and no sort.
const BITS: usize = u64::BITS as usize;

/// A set that takes room for its members only. Whoever fills it sorts it before it is read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IdSet<I> {
    first: u64,
    rest: Vec<I>,
}

impl<I> Default for IdSet<I> {
    fn default() -> Self {
        IdSet { first: 0, rest: Vec::new() }
    }
}

impl<I: Id + Ord> IdSet<I> {
    #[inline]
    pub(crate) fn insert(&mut self, id: I) {
        match id.index() {
            index @ ..BITS => self.first |= 1 << index,
            _ => self.insert_late(id),
        }
    }

    /// Code comes back to a few ids again and again, so a short look back keeps most repeats from
    /// ever being sorted.
    #[cold]
    fn insert_late(&mut self, id: I) {
        if !self.rest[self.rest.len().saturating_sub(16)..].contains(&id) {
            self.rest.push(id);
        }
    }

    #[inline]
    pub(crate) fn add(&mut self, other: &IdSet<I>) {
        self.first |= other.first;
        if !other.rest.is_empty() {
            self.rest.extend_from_slice(&other.rest);
        }
    }

    #[inline]
    pub(crate) fn sort(&mut self) {
        if self.rest.len() > 1 {
            std::hint::cold_path();
            self.rest.sort_unstable();
            self.rest.dedup();
        }
    }

    pub fn is_empty(&self) -> bool {
        self.first == 0 && self.rest.is_empty()
    }

    pub fn contains(&self, id: I) -> bool {
        match id.index() {
            index @ ..BITS => self.first >> index & 1 != 0,
            _ => self.rest.binary_search(&id).is_ok(),
        }
    }

    /// In order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = I> {
        let (mut first, mut rest) = (self.first, self.rest.iter().copied());
        std::iter::from_fn(move || match first.trailing_zeros() as usize {
            BITS => rest.next(),
            index => {
                first &= first - 1;
                Some(I::new(index))
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn members_come_back_once_and_in_order() {
        let (mut set, mut other) = (IdSet::default(), IdSet::default());
        [500, 127, 0, 128, 500, 64].into_iter().for_each(|id: usize| set.insert(id));
        [128, 3, 129].into_iter().for_each(|id| other.insert(id));
        set.add(&other);
        set.sort();
        assert_eq!(Vec::from_iter(set.iter()), [0, 3, 64, 127, 128, 129, 500]);
        assert_eq!([63, 64, 129, 130].map(|id| set.contains(id)), [false, true, true, false]);
    }
}
