use crate::{Id, InstId};
use smallvec::SmallVec;

/// A set of the instructions of one body.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct InstSet {
    /// A bit for each instruction, as far as the last that is set.
    words: SmallVec<[u64; 4]>,
}

impl InstSet {
    pub fn insert(&mut self, inst: InstId) {
        while self.words.len() <= inst.index() / 64 {
            self.words.push(0);
        }
        self.words[inst.index() / 64] |= 1 << (inst.index() % 64);
    }

    #[inline]
    pub fn contains(&self, inst: InstId) -> bool {
        self.words.get(inst.index() / 64).is_some_and(|word| word >> (inst.index() % 64) & 1 != 0)
    }

    /// The first member that is not before the instruction at `index`.
    pub fn first_from(&self, index: usize) -> Option<InstId> {
        let mut unseen = u64::MAX << (index % 64);
        self.words.iter().enumerate().skip(index / 64).find_map(|(place, word)| {
            let bits = word & std::mem::replace(&mut unseen, u64::MAX);
            (bits != 0).then(|| InstId::new(64 * place + bits.trailing_zeros() as usize))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn members_are_found_across_words() {
        let mut set = InstSet::default();
        [3, 63, 200].into_iter().for_each(|index| set.insert(InstId::new(index)));
        let firsts = [0, 3, 4, 64, 200, 201, 999].map(|from| set.first_from(from).map(Id::index));
        assert_eq!(firsts, [Some(3), Some(3), Some(63), Some(200), Some(200), None, None]);
        assert!(set.contains(InstId::new(63)) && !set.contains(InstId::new(64)));
    }
}
