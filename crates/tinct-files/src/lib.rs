//! What the `tinct` command and the `build.rs` helper share. The library itself touches no file.

pub mod build;
pub mod find;
pub mod ledger;
pub mod paths;
pub mod read;
pub mod shader;
pub mod write;
