//! A compiler for WGSL, the WebGPU shading language.
//!
//! Check a shader once to get a [`Program`], then compile any of its entry points, as often as you
//! like and on any threads. The default options give output that is safe to run whoever wrote the
//! shader.
//!
//! ```
//! let program = tinct::Program::from_wgsl(
//!     "@group(0) @binding(0) var<storage, read_write> data: array<f32>;
//!
//!      @compute @workgroup_size(64)
//!      fn double(@builtin(global_invocation_id) id: vec3u) {
//!          data[id.x] *= 2;
//!      }",
//! )?;
//! let output = program.to_spirv("double", &tinct::spirv::Options::default())?;
//! assert_eq!(output.words[0], 0x0723_0203);
//! assert_eq!(output.interface.workgroup_size, Some([64, 1, 1]));
//! # Ok::<(), tinct::Diagnostics>(())
//! ```

#![deny(missing_docs)]
// A build with only some back ends does not use all that they share.
#![cfg_attr(
    not(all(
        feature = "glsl",
        feature = "hlsl",
        feature = "msl",
        feature = "spirv",
        feature = "wgsl"
    )),
    allow(unused, irrefutable_let_patterns)
)]

mod compile;
mod config;
mod diagnostics;
#[cfg(feature = "format")]
pub mod format;
#[cfg(feature = "glsl")]
pub mod glsl;
#[cfg(feature = "hlsl")]
pub mod hlsl;
mod interface;
#[cfg(feature = "msl")]
pub mod msl;
mod options;
mod program;
pub mod reflect;
#[cfg(feature = "run")]
pub mod run;
#[cfg(feature = "spirv")]
pub mod spirv;
#[cfg(feature = "spirv-input")]
pub mod spirv_input;
pub mod transforms;
#[cfg(feature = "wgsl")]
pub mod wgsl;

pub use compile::{Compiled, Target, UnknownTarget};
pub use config::{Config, Sections};
pub use diagnostics::{Diagnostics, Position, Style, printable, record};
#[cfg(feature = "format")]
pub use format::format_wgsl;
pub use interface::{HostValue, Interface, Part, Resource};
pub use options::Options;
pub use program::{EntryPoint, Override, Program, check_syntax};
pub use tinct_check::Features;
pub use tinct_emit::slots::{Slot, SlotChoice, SlotKind};
pub use tinct_ir::{Binding, Extension, HostKind, LanguageFeature, Stage};
pub use tinct_syntax::diagnostic::{Code, Details, Diagnostic, Fix, Label, Severity};
pub use tinct_syntax::{Span, limits};
pub use transforms::*;
