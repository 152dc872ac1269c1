//! From the IR to the languages that drivers take.
//!
//! An emitter only prints. Whatever a target lacks has been spelled out by a transform before, and
//! each emitter names the [`Properties`](tinct_ir::Properties) that it counts on.

#[cfg(feature = "glsl")]
pub mod glsl;
#[cfg(feature = "msl")]
pub mod msl;
pub mod slots;
#[cfg(feature = "spirv")]
pub mod spirv;
#[cfg(feature = "text")]
mod text;
#[cfg(feature = "wgsl")]
pub mod wgsl;
