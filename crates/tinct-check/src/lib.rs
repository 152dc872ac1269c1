//! From a syntax tree to IR, with every rule of WGSL applied.

mod features;

pub use features::Features;
