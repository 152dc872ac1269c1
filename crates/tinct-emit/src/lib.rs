//! From the IR to the languages that drivers take.
//!
//! An emitter only prints. Whatever a target lacks has been spelled out by a transform before, and
//! each emitter names the [`Properties`](tinct_ir::Properties) that it counts on.

// A build with only some back ends does not use all that they share.
#![cfg_attr(
    not(all(
        feature = "glsl",
        feature = "hlsl",
        feature = "msl",
        feature = "spirv",
        feature = "wgsl"
    )),
    allow(unused)
)]

mod blocks;
mod cache;
#[cfg(feature = "glsl")]
pub mod glsl;
#[cfg(feature = "hlsl")]
pub mod hlsl;
#[cfg(feature = "msl")]
pub mod msl;
pub mod slots;
#[cfg(feature = "spirv")]
pub mod spirv;
#[cfg(feature = "text")]
mod text;
#[cfg(feature = "wgsl")]
pub mod wgsl;

use tinct_ir::{Code, Diagnostic, Module, Properties, Span};

/// Fails unless the module has all that the emitter of `language` counts on.
pub fn require(module: &Module, language: &str, needs: Properties) -> Result<(), Diagnostic> {
    let missing = needs - module.properties;
    if missing.is_empty() {
        return Ok(());
    }
    let names: Vec<_> = missing.iter_names().map(|(name, _)| name).collect();
    let message = format!("{language} output needs a module that has {}", names.join(", "));
    Err(Diagnostic::error(Code::TransformOrder, Span::NONE, message))
}
