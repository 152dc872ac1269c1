//! The text targets, as the conformance run needs them: how each is compiled, validated and run.

mod glsl;
pub(crate) mod hlsl;
pub(crate) mod msl;

use crate::gpu::Case;
use crate::tools::Tools;
use crate::vector::Vector;
use anyhow::Result;
use clap::ValueEnum;
use corpus::Constants;
use std::fmt;
use tinct::{Diagnostics, Interface, Program};

/// What `--target` chooses from.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Name {
    Spirv,
    Msl,
    /// MSL with argument buffers, and a dynamic offset for every buffer
    MslArgumentBuffers,
    Hlsl,
    HlslFxc,
    /// For DXC, as HLSL 2018
    #[value(name = "hlsl-2018")]
    Hlsl2018,
    /// For DXC, with the intrinsics of shader model 6.6
    #[value(name = "hlsl-6.6")]
    HlslModel6_6,
    Glsl,
    GlslDesktop,
}

impl Name {
    /// What `tint-tests` calls it.
    pub(crate) fn as_listed(self) -> String {
        let listed = match self {
            Name::Hlsl2018 | Name::HlslModel6_6 => Name::Hlsl,
            Name::MslArgumentBuffers => Name::Msl,
            name => name,
        };
        listed.to_string()
    }

    /// `None` for SPIR-V, whose run also checks the front end's verdicts.
    pub(crate) fn text_target(self) -> Option<&'static dyn Target> {
        match self {
            Name::Spirv => None,
            Name::Msl => Some(&msl::Msl { argument_buffers: false }),
            Name::MslArgumentBuffers => Some(&msl::Msl { argument_buffers: true }),
            Name::Hlsl => Some(&hlsl::DXC),
            Name::HlslFxc => Some(&hlsl::FXC),
            Name::Hlsl2018 => Some(&hlsl::DXC_2018),
            Name::HlslModel6_6 => Some(&hlsl::DXC_6_6),
            Name::Glsl => Some(&glsl::ES),
            Name::GlslDesktop => Some(&glsl::DESKTOP),
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

/// One entry point, compiled.
pub(crate) struct Shader {
    pub text: String,
    pub interface: Interface,
}

/// Whether a test passed, and if not, why.
pub(crate) type Verdict = Result<(), String>;

/// Each method's outer error says why its check could not be made at all.
pub(crate) trait Target: Sync {
    fn compile(
        &self,
        program: &Program,
        entry_point: &str,
        overrides: &Constants,
    ) -> Result<Shader, Diagnostics>;

    /// How many shaders or vectors are worth the start of one outside process.
    fn batch_size(&self) -> usize {
        500
    }

    /// The outside compiler's verdict on each shader, in order.
    fn validate(&self, tools: &Tools, shaders: &[&Shader]) -> Result<Vec<Verdict>>;

    /// Runs a rendering or compute case, given a shader for each of its entry points.
    fn run_case(&self, tools: &Tools, case: &Case, shaders: &[Shader]) -> Result<Verdict>;

    /// The verdict on each vector, in order.
    fn run_vectors(&self, tools: &Tools, vectors: &[(&Vector, Shader)]) -> Result<Vec<Verdict>>;

    fn exceptions(&self) -> &'static [Exception];
}

/// A kind of failure that is no fault of Tinct's. The report counts these apart, by reason.
pub(crate) struct Exception {
    /// Part of the row's id. Empty for any row.
    pub id: &'static str,
    /// Part of what the failure says.
    pub message: &'static str,
    pub reason: &'static str,
}
