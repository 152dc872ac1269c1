//! From the IR to the languages that drivers take.
//!
//! An emitter only prints. Whatever a target lacks has been spelled out by a transform before, and
//! each emitter names the [`Properties`] that it counts on.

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

mod cache;
mod excerpt;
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
#[inline]
pub fn require(module: &Module, language: &str, needs: Properties) -> Result<(), Diagnostic> {
    let missing = needs - module.properties;
    if missing.is_empty() { Ok(()) } else { Err(lack(language, missing)) }
}

#[cold]
fn lack(language: &str, missing: Properties) -> Diagnostic {
    let names: Vec<_> = missing.iter_names().map(|(name, _)| name).collect();
    let message = format!("{language} output needs a module that has {}", names.join(", "));
    Diagnostic::error(Code::TransformOrder, Span::NONE, message)
}

/// How many instructions there are to write, and how many the longest function has.
#[inline]
fn count_instructions(module: &Module) -> (usize, usize) {
    let sizes = module.live_functions().map(|(_, function)| function.body.insts().len());
    sizes.fold((0, 0), |(sum, most), size| (sum + size, size.max(most)))
}
