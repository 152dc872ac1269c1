//! naga's back ends, set up to do what Tinct does by default.

use anyhow::Result;
use naga::back::{glsl, hlsl, msl, spv};
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::valid::ModuleInfo;
use naga::{EntryPoint, Module};
use std::hint::black_box;
use tinct::Target;

const CLAMP_EVERYTHING: BoundsCheckPolicies = BoundsCheckPolicies {
    index: BoundsCheckPolicy::Restrict,
    buffer: BoundsCheckPolicy::Restrict,
    image_load: BoundsCheckPolicy::Restrict,
    binding_array: BoundsCheckPolicy::Restrict,
};

/// naga's writer for one of Tinct's targets.
pub(crate) trait NagaWriter {
    const TARGET: Target;
    type Options;

    /// This is not timed.
    fn options(module: &Module) -> Self::Options;

    fn write(
        options: &Self::Options,
        module: &Module,
        info: &ModuleInfo,
        entry: &EntryPoint,
    ) -> Result<()>;
}

impl NagaWriter for tinct::spirv::Settings {
    const TARGET: Target = Target::Spirv;
    type Options = spv::Options<'static>;

    fn options(_: &Module) -> Self::Options {
        spv::Options {
            lang_version: (1, 3),
            flags: spv::WriterFlags::DEBUG | spv::WriterFlags::LABEL_VARYINGS,
            bounds_check_policies: CLAMP_EVERYTHING,
            zero_initialize_workgroup_memory: spv::ZeroInitializeWorkgroupMemoryMode::Polyfill,
            force_loop_bounding: true,
            ..spv::Options::default()
        }
    }

    fn write(
        options: &Self::Options,
        module: &Module,
        info: &ModuleInfo,
        entry: &EntryPoint,
    ) -> Result<()> {
        let pipeline =
            spv::PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone() };
        black_box(spv::write_vec(module, info, options, Some(&pipeline))?);
        Ok(())
    }
}

impl NagaWriter for tinct::hlsl::Settings {
    const TARGET: Target = Target::Hlsl;
    type Options = hlsl::Options;

    fn options(_: &Module) -> Self::Options {
        hlsl::Options {
            shader_model: hlsl::ShaderModel::V6_2,
            immediates_target: Some(hlsl::BindTarget::default()),
            ..hlsl::Options::default()
        }
    }

    fn write(
        options: &Self::Options,
        module: &Module,
        info: &ModuleInfo,
        entry: &EntryPoint,
    ) -> Result<()> {
        let pipeline = hlsl::PipelineOptions {
            entry_point: Some((entry.stage, entry.name.clone())),
            ..Default::default()
        };
        let mut text = String::new();
        hlsl::Writer::new(&mut text, options, &pipeline).write(module, info, None)?;
        black_box(text);
        Ok(())
    }
}

impl NagaWriter for tinct::glsl::Settings {
    const TARGET: Target = Target::Glsl;
    type Options = glsl::Options;

    fn options(module: &Module) -> Self::Options {
        let bindings = module.global_variables.iter().filter_map(|(_, global)| global.binding);
        glsl::Options { binding_map: bindings.zip(0..=u8::MAX).collect(), ..Default::default() }
    }

    fn write(
        options: &Self::Options,
        module: &Module,
        info: &ModuleInfo,
        entry: &EntryPoint,
    ) -> Result<()> {
        let (shader_stage, entry_point) = (entry.stage, entry.name.clone());
        let pipeline = glsl::PipelineOptions { shader_stage, entry_point, multiview: None };
        let mut text = String::new();
        glsl::Writer::new(&mut text, module, info, options, &pipeline, CLAMP_EVERYTHING)?
            .write()?;
        black_box(text);
        Ok(())
    }
}

impl NagaWriter for tinct::msl::Settings {
    const TARGET: Target = Target::Msl;
    type Options = msl::Options;

    /// naga is left to make up its bindings, which is less work than assigning slots.
    fn options(_: &Module) -> msl::Options {
        msl::Options {
            lang_version: (2, 3),
            fake_missing_bindings: true,
            bounds_check_policies: CLAMP_EVERYTHING,
            zero_initialize_workgroup_memory: true,
            force_loop_bounding: true,
            ..msl::Options::default()
        }
    }

    fn write(
        options: &msl::Options,
        module: &Module,
        info: &ModuleInfo,
        entry: &EntryPoint,
    ) -> Result<()> {
        let entry_point = Some((entry.stage, entry.name.clone()));
        let pipeline = msl::PipelineOptions { entry_point, ..msl::PipelineOptions::default() };
        let (text, translation) = msl::write_string(module, info, options, &pipeline)?;
        // naga reports an entry point that it has left out here, and not as an error.
        translation.entry_point_names.into_iter().try_for_each(|name| name.map(drop))?;
        black_box(text);
        Ok(())
    }
}
