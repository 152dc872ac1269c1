//! Tinct for C and C++. `include/tinct.h` is made from this crate, with its comments, and
//! `cbindgen.toml` has the rules that hold for every function.
//!
//! A handle is an `Option<&T>` or an `Option<Box<T>>`, which have the layout of a pointer that may
//! be null. So only text and arrays need `unsafe` code.

mod boundary;
pub mod diagnostics;
pub mod format;
pub mod options;
pub mod output;
pub mod program;
pub mod string;
/// cbindgen:ignore
#[cfg(target_family = "wasm")]
pub mod wasm;
