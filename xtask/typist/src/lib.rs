//! A stand-in for an editor, and a seeded user who types in it.

mod editor;
mod typing;

pub use editor::{Editor, Link};
pub use typing::type_in;
