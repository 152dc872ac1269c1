//! Storage that a compile can fork in constant time.
//!
//! A checked module's long tables are frozen: their rows sit behind an `Arc`, and a clone keeps
//! only what transforms add or replace. Its short ones are copied, as a plain vector is quicker to
//! read. Either way, the source program is never changed.

mod id;
mod id_set;
mod interner;
mod rows;
mod table;

pub use id::Id;
pub(crate) use id::id;
pub use id_set::IdSet;
pub(crate) use interner::Interner;
pub(crate) use rows::Rows;
pub use table::Table;

/// Gives a vector that has no room at all so much. That takes half as long as to have it grow.
#[inline]
pub(crate) fn start<T>(vector: &mut Vec<T>, room: usize) {
    if vector.capacity() == 0 {
        *vector = Vec::with_capacity(room);
    }
}
