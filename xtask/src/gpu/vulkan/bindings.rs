//! A case's resources, and the one descriptor set and pipeline layout that all its shaders share.

use super::buffer::Buffer;
use super::device::Gpu;
use super::image::{self, Image};
use crate::gpu::case::{Case, Kind, Resource};
use anyhow::Result;
use ash::vk;

/// The least that Vulkan guarantees.
const IMMEDIATE_SIZE: usize = 128;
const STAGES: vk::ShaderStageFlags = vk::ShaderStageFlags::ALL;

enum Object {
    Buffer(Buffer),
    Image(Image),
    Sampler(vk::Sampler),
}

struct Binding {
    number: u32,
    kind: Kind,
    object: Object,
}

pub(super) struct Bindings {
    pub layout: vk::PipelineLayout,
    set: vk::DescriptorSet,
    bindings: Vec<Binding>,
    immediate: Vec<u8>,
}

impl Bindings {
    pub(super) fn new(gpu: &Gpu, case: &Case) -> Result<Bindings> {
        let bindings = case.resources().into_iter().map(|(number, resource)| {
            Ok(Binding { number, kind: resource.kind, object: create(gpu, &resource)? })
        });
        let bindings = bindings.collect::<Result<Vec<_>>>()?;
        let (layout, set) = create_set(gpu, &bindings)?;
        bindings.iter().for_each(|binding| binding.write(gpu, set));
        let mut immediate = case.immediate.bytes();
        immediate.resize(IMMEDIATE_SIZE, 0);
        Ok(Bindings { layout, set, bindings, immediate })
    }

    pub(super) fn targets(&self) -> impl Iterator<Item = &Image> {
        self.bindings.iter().filter_map(|binding| match &binding.object {
            Object::Image(image) if binding.kind == Kind::Target => Some(image),
            _ => None,
        })
    }

    /// Binds the pipeline, the resources and the immediate data.
    pub(super) fn bind(
        &self,
        gpu: &Gpu,
        commands: vk::CommandBuffer,
        point: vk::PipelineBindPoint,
        pipeline: vk::Pipeline,
    ) {
        unsafe {
            gpu.device.cmd_bind_pipeline(commands, point, pipeline);
            gpu.device.cmd_bind_descriptor_sets(commands, point, self.layout, 0, &[self.set], &[]);
            gpu.device.cmd_push_constants(commands, self.layout, STAGES, 0, &self.immediate);
        }
    }

    pub(super) fn contents(&self, gpu: &Gpu) -> Result<Vec<Vec<u8>>> {
        let contents = self.bindings.iter().map(|binding| match &binding.object {
            Object::Buffer(buffer) => buffer.contents(),
            Object::Image(image) => image.contents(gpu),
            Object::Sampler(_) => Ok(Vec::new()),
        });
        contents.collect()
    }
}

impl Binding {
    fn descriptor_type(&self) -> vk::DescriptorType {
        match self.kind {
            Kind::Storage => vk::DescriptorType::STORAGE_BUFFER,
            Kind::Uniform => vk::DescriptorType::UNIFORM_BUFFER,
            Kind::Texture | Kind::Target => vk::DescriptorType::SAMPLED_IMAGE,
            Kind::StorageTexture => vk::DescriptorType::STORAGE_IMAGE,
            _ => vk::DescriptorType::SAMPLER,
        }
    }

    fn write(&self, gpu: &Gpu, set: vk::DescriptorSet) {
        let write = vk::WriteDescriptorSet::default().dst_set(set).dst_binding(self.number);
        let write = write.descriptor_type(self.descriptor_type());
        let update = |write| unsafe { gpu.device.update_descriptor_sets(&[write], &[]) };
        let info = vk::DescriptorImageInfo::default().image_layout(image::LAYOUT);
        let (buffer_info, image_info) = match &self.object {
            Object::Buffer(buffer) => ([buffer.descriptor()], [info]),
            Object::Image(image) => (Default::default(), [info.image_view(image.view)]),
            Object::Sampler(sampler) => (Default::default(), [info.sampler(*sampler)]),
        };
        // Vulkan reads only the one that suits the descriptor's type.
        update(write.buffer_info(&buffer_info).image_info(&image_info));
    }
}

fn create(gpu: &Gpu, resource: &Resource) -> Result<Object> {
    Ok(match resource.kind {
        Kind::Storage | Kind::Uniform => Object::Buffer(Buffer::new(gpu, &resource.contents(0))?),
        Kind::Texture | Kind::StorageTexture | Kind::Target => {
            Object::Image(Image::new(gpu, resource)?)
        }
        kind => Object::Sampler(create_sampler(gpu, kind)?),
    })
}

fn create_sampler(gpu: &Gpu, kind: Kind) -> Result<vk::Sampler> {
    let (filter, between_levels) = match kind {
        Kind::LinearSampler => (vk::Filter::LINEAR, vk::SamplerMipmapMode::LINEAR),
        _ => (vk::Filter::NEAREST, vk::SamplerMipmapMode::NEAREST),
    };
    let address = match kind {
        Kind::RepeatSampler => vk::SamplerAddressMode::REPEAT,
        _ => vk::SamplerAddressMode::CLAMP_TO_EDGE,
    };
    let info = vk::SamplerCreateInfo::default()
        .mag_filter(filter)
        .min_filter(filter)
        .mipmap_mode(between_levels)
        .max_lod(vk::LOD_CLAMP_NONE)
        .address_mode_u(address)
        .address_mode_v(address)
        .address_mode_w(address)
        .compare_enable(kind == Kind::ComparisonSampler)
        .compare_op(vk::CompareOp::LESS);
    Ok(unsafe { gpu.device.create_sampler(&info, None)? })
}

fn create_set(gpu: &Gpu, bindings: &[Binding]) -> Result<(vk::PipelineLayout, vk::DescriptorSet)> {
    let slot = vk::DescriptorSetLayoutBinding::default().descriptor_count(1).stage_flags(STAGES);
    let describe = |binding: &Binding| {
        let ty = binding.descriptor_type();
        let size = vk::DescriptorPoolSize { ty, descriptor_count: 1 };
        (slot.binding(binding.number).descriptor_type(ty), size)
    };
    let (slots, sizes): (Vec<_>, Vec<_>) = bindings.iter().map(describe).unzip();
    let set_info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&slots);
    let pool_info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
    let ranges = [vk::PushConstantRange::default().stage_flags(STAGES).size(IMMEDIATE_SIZE as u32)];
    unsafe {
        let sets = [gpu.device.create_descriptor_set_layout(&set_info, None)?];
        let layout_info = vk::PipelineLayoutCreateInfo::default().set_layouts(&sets);
        let layout_info = layout_info.push_constant_ranges(&ranges);
        let layout = gpu.device.create_pipeline_layout(&layout_info, None)?;
        let pool = gpu.device.create_descriptor_pool(&pool_info, None)?;
        let request = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool);
        Ok((layout, gpu.device.allocate_descriptor_sets(&request.set_layouts(&sets))?[0]))
    }
}
