//! The words of a module, and what one pass over them finds. Nothing here knows of the IR's types.

mod by_id;
mod index;
mod usage;
mod words;

pub(crate) use by_id::ById;
pub(crate) use index::{Block, Index, Routine, WHOLE};
pub(crate) use usage::{SHARED_INPUTS, Uses};
pub(crate) use words::{HEADER_LENGTH, Instruction, Words, opcode};
