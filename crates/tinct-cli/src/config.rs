//! The `--config` file: the options that all targets share, and a section for each of the rest.

use crate::input;
use anyhow::{Context, Result};
use serde::Deserialize;
use std::path::Path;

pub(crate) type Config = tinct::Options<Sections>;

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

pub(crate) fn read(path: Option<&Path>) -> Result<Config> {
    let Some(path) = path else { return Ok(Config::default()) };
    serde_json::from_str(&input::read(path)?)
        .with_context(|| format!("{} is not a valid JSON config file", input::name(path)))
}
