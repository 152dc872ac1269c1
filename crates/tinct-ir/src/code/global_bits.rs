use crate::module::sort_and_dedup;
use crate::{GlobalId, Id};
use smallvec::{Array, SmallVec};

/// A set of the first variables of a module, which are most often all of them. Unlike a list, it
/// takes no search to add to, and no sort to read in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct GlobalBits([u64; 4]);

impl GlobalBits {
    pub(crate) fn has_room_for(id: GlobalId) -> bool {
        id.index() < 8 * size_of::<GlobalBits>()
    }

    /// Gives back an id that there is no room for.
    #[inline]
    pub(crate) fn insert(&mut self, id: GlobalId) -> Option<GlobalId> {
        let Some(word) = self.0.get_mut(id.index() / 64) else { return Some(id) };
        *word |= 1 << (id.index() % 64);
        None
    }

    pub(crate) fn add(&mut self, other: GlobalBits) {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word |= other);
    }

    /// Makes a list in order of the members, and of those in `rest`, for which there was no room.
    pub(crate) fn join<A: Array<Item = GlobalId>>(self, rest: &mut SmallVec<A>) {
        sort_and_dedup(rest);
        let count = rest.len();
        for (place, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                rest.push(GlobalId::new(64 * place + word.trailing_zeros() as usize));
                word &= word - 1;
            }
        }
        if count > 0 {
            std::hint::cold_path();
            rest.rotate_left(count);
        }
    }
}
