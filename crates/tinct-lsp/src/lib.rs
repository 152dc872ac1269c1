//! A language server for WGSL.
//!
//! `analysis` answers questions about a text, in byte offsets, and knows nothing of the protocol.
//! `protocol` keeps the open documents and translates. Checking is quick enough that each answer is
//! worked out from the text alone, so there is nothing to go stale.

mod analysis;
mod protocol;

pub use protocol::{Server, serve};
