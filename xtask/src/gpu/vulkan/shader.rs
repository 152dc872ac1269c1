//! Shader stages, and the dispatch of a compute one.

use super::bindings::Bindings;
use super::device::Gpu;
use crate::gpu::Module;
use anyhow::Result;
use ash::vk;
use std::ffi::CString;
use tinct::Stage;

pub(super) fn stage(
    gpu: &Gpu,
    module: &Module,
) -> Result<vk::PipelineShaderStageCreateInfo<'static>> {
    let stage = match module.stage {
        Stage::Vertex => vk::ShaderStageFlags::VERTEX,
        Stage::Fragment => vk::ShaderStageFlags::FRAGMENT,
        Stage::Compute => vk::ShaderStageFlags::COMPUTE,
    };
    let name = Box::leak(CString::new(module.name.as_str())?.into_boxed_c_str());
    let info = vk::ShaderModuleCreateInfo::default().code(&module.words);
    let handle = unsafe { gpu.device.create_shader_module(&info, None)? };
    Ok(vk::PipelineShaderStageCreateInfo::default().stage(stage).module(handle).name(name))
}

pub(super) fn compute_pipeline(
    gpu: &Gpu,
    bindings: &Bindings,
    module: &Module,
) -> Result<vk::Pipeline> {
    let info = vk::ComputePipelineCreateInfo::default().layout(bindings.layout);
    let (info, cache) = (info.stage(stage(gpu, module)?), vk::PipelineCache::null());
    let pipelines = unsafe { gpu.device.create_compute_pipelines(cache, &[info], None) };
    Ok(pipelines.map_err(|(_, error)| error)?[0])
}

/// Each of the `count` dispatches waits for the one before.
pub(super) fn dispatch(
    gpu: &Gpu,
    bindings: &Bindings,
    pipeline: vk::Pipeline,
    [x, y, z]: [u32; 3],
    count: u32,
) -> Result<()> {
    gpu.submit(|commands| {
        bindings.bind(gpu, commands, vk::PipelineBindPoint::COMPUTE, pipeline);
        for _ in 0..count {
            unsafe { gpu.device.cmd_dispatch(commands, x, y, z) };
            gpu.barrier(commands);
        }
    })
}
