//! From a syntax tree to IR, with every rule of WGSL applied.

pub mod analysis;
mod features;

pub use features::Features;
