//! SPIR-V to WGSL, by each compiler.

use anyhow::Result;
use naga::back::wgsl::{WriterFlags, write_string};
use naga::front::spv;
use naga::valid::{Capabilities, ValidationFlags, Validator};
use std::hint::black_box;

/// The modules of `spirv-inputs` that are real shaders.
pub(crate) const SET: &str = "unity";
pub(crate) const TASK: &str = "from SPIR-V";

pub(crate) fn tinct(words: &[u32]) -> Result<()> {
    let mut options = tinct::spirv_input::Options::default();
    options.allow_non_uniform_derivatives = true;
    black_box(tinct::Program::from_spirv_with(words, &options)?.to_wgsl(&Default::default())?);
    Ok(())
}

pub(crate) fn naga(words: &[u32]) -> Result<()> {
    let options = spv::Options { adjust_coordinate_space: false, ..spv::Options::default() };
    let module = spv::Frontend::new(words.iter().copied(), &options).parse()?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module)?;
    black_box(write_string(&module, &info, WriterFlags::empty())?);
    Ok(())
}
