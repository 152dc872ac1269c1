use super::Rows;
use hashbrown::DefaultHashBuilder;
use std::hash::{BuildHasher, Hash};
use std::ops::Index;
use std::sync::Arc;

/// So many rows are quicker to copy than to look for in two places.
const FEW_ROWS: usize = 128;

const END: u32 = u32::MAX;

/// A table that holds each distinct row once, so that equal rows have equal ids. Rows with like
/// hashes are chained, which makes a clone of a small one little more than a copy of its rows.
/// The first `N` chains take no allocation.
#[derive(Clone, Debug)]
pub(crate) struct Interner<T, const N: usize> {
    rows: Rows<Link<T>>,
    hasher: DefaultHashBuilder,
    /// The last row of each chain of frozen rows. Every list of chains has a power of two.
    frozen_chains: Option<Arc<[u32]>>,
    /// The same for the other rows, until they need `more_chains` instead.
    first_chains: [u32; N],
    more_chains: Option<Box<[u32]>>,
}

#[derive(Clone, Copy, Debug)]
struct Link<T> {
    row: T,
    hash: u32,
    previous: u32,
}

impl<T, const N: usize> Default for Interner<T, N> {
    fn default() -> Self {
        let (rows, hasher, frozen_chains, more_chains) = Default::default();
        Interner { rows, hasher, frozen_chains, first_chains: [END; N], more_chains }
    }
}

impl<T: Copy, const N: usize> Interner<T, N> {
    pub(crate) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(crate) fn reserve(&mut self, rows: usize) {
        super::start(&mut self.rows.own, rows);
    }

    /// The row that `is_same` accepts, or else the hash to [add](Self::add) it with.
    #[inline(always)]
    pub(crate) fn find(&self, key: impl Hash, is_same: impl Fn(&T) -> bool) -> Result<usize, u32> {
        let hash = self.hasher.hash_one(key) as u32;
        let search = |chains: &[u32]| {
            let mut at = chains[hash as usize & (chains.len() - 1)];
            while at != END {
                let link = &self.rows[at as usize];
                if link.hash == hash && is_same(&link.row) {
                    return Some(at as usize);
                }
                at = link.previous;
            }
            None
        };
        search(self.chains()).or_else(|| search(self.frozen_chains.as_deref()?)).ok_or(hash)
    }

    #[inline]
    pub(crate) fn add(&mut self, hash: u32, row: T) -> usize {
        if self.rows.own.len() >= 2 * self.chains().len() {
            self.relink();
        }
        let chains = self.more_chains.as_deref_mut().unwrap_or(&mut self.first_chains);
        let last = &mut chains[hash as usize & (chains.len() - 1)];
        let previous = std::mem::replace(last, self.rows.len() as u32);
        self.rows.push(Link { row, hash, previous })
    }

    #[inline]
    fn chains(&self) -> &[u32] {
        self.more_chains.as_deref().unwrap_or(&self.first_chains)
    }

    /// Makes more chains, for the rows that are not frozen.
    #[cold]
    fn relink(&mut self) {
        let count = (2 * self.rows.own.len() + 1).next_power_of_two();
        let (mut chains, first) = (vec![END; count], self.rows.frozen().len() as u32);
        for (link, index) in self.rows.own.iter_mut().zip(first..) {
            link.previous = std::mem::replace(&mut chains[link.hash as usize & (count - 1)], index);
        }
        self.more_chains = Some(chains.into());
    }

    /// Makes clones cheap.
    #[inline]
    pub(crate) fn freeze(&mut self) {
        if self.rows.own.len() > FEW_ROWS {
            std::hint::cold_path();
            if self.frozen_chains.is_some() {
                self.rows.thaw();
                self.relink();
            }
            self.rows.freeze(0);
            self.frozen_chains = Some(self.chains().into());
            (self.first_chains, self.more_chains) = ([END; N], None);
        }
    }
}

impl<T, const N: usize> Index<usize> for Interner<T, N> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        &self.rows[index].row
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_keep_their_ids_across_freezes_and_forks() {
        let mut numbers = Interner::<_, 8>::default();
        for end in [5, 40, 300, 310, 1000] {
            for number in 0..end {
                let found = numbers.find(number, |&row| row == number);
                assert_eq!(found.unwrap_or_else(|hash| numbers.add(hash, number)), number);
            }
            numbers.freeze();
            numbers = numbers.clone();
            assert_eq!((numbers.len(), numbers[end - 1]), (end, end - 1));
        }
    }
}
