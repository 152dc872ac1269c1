//! The file's own part, apart from all else so that the fuzzer can read just what the command does.

use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Sections {
    pub features: tinct::Features,
    pub hlsl: tinct::hlsl::Settings,
    pub msl: tinct::msl::Settings,
    pub glsl: tinct::glsl::Settings,
    pub spirv: tinct::spirv::Settings,
    #[serde(rename = "spirvInput")]
    pub spirv_input: tinct::spirv_input::Options,
    pub wgsl: tinct::wgsl::Settings,
}
