//! Textures and attachments. They stay in the general layout throughout.

use super::buffer::Buffer;
use super::device::Gpu;
use crate::gpu::case::{Format, Kind, Resource, View};
use anyhow::Result;
use ash::vk::{self, ImageUsageFlags as Usage};

pub(super) const LAYOUT: vk::ImageLayout = vk::ImageLayout::GENERAL;

pub(super) fn format(format: Format) -> vk::Format {
    match format {
        Format::R32Float => vk::Format::R32_SFLOAT,
        Format::R32Uint => vk::Format::R32_UINT,
        Format::R32Sint => vk::Format::R32_SINT,
        Format::Rg32Float => vk::Format::R32G32_SFLOAT,
        Format::Rgba32Float => vk::Format::R32G32B32A32_SFLOAT,
        Format::Rgba32Sint => vk::Format::R32G32B32A32_SINT,
        Format::Rg16Float => vk::Format::R16G16_SFLOAT,
        Format::Rgba8Unorm => vk::Format::R8G8B8A8_UNORM,
        Format::Bgra8Unorm => vk::Format::B8G8R8A8_UNORM,
        Format::Depth32Float => vk::Format::D32_SFLOAT,
    }
}

pub(super) struct Image {
    handle: vk::Image,
    pub view: vk::ImageView,
    pub info: vk::ImageCreateInfo<'static>,
    /// Carries the texels there and back.
    staging: Buffer,
    regions: Vec<vk::BufferImageCopy>,
}

impl Image {
    pub(super) fn new(gpu: &Gpu, resource: &Resource) -> Result<Image> {
        let (info, view_type) = describe(resource);
        let is_depth = resource.format == Format::Depth32Float;
        let aspect =
            if is_depth { vk::ImageAspectFlags::DEPTH } else { vk::ImageAspectFlags::COLOR };
        let range = vk::ImageSubresourceRange::default().aspect_mask(aspect);
        let range = range.level_count(info.mip_levels).layer_count(info.array_layers);
        let (regions, size) = lay_out_levels(&info, aspect, resource.format.size());
        let staging = Buffer::new(gpu, &resource.contents(size))?;
        let view_info = vk::ImageViewCreateInfo::default().view_type(view_type);
        let view_info = view_info.format(info.format).subresource_range(range);
        let image = unsafe {
            let handle = gpu.device.create_image(&info, None)?;
            let needs = gpu.device.get_image_memory_requirements(handle);
            let memory = gpu.allocate(needs, vk::MemoryPropertyFlags::DEVICE_LOCAL)?;
            gpu.device.bind_image_memory(handle, memory, 0)?;
            let view = gpu.device.create_image_view(&view_info.image(handle), None)?;
            Image { handle, view, info, staging, regions }
        };
        image.upload(gpu, range)?;
        Ok(image)
    }

    /// Such an image cannot be copied to or from a buffer.
    pub(super) fn is_multisampled(&self) -> bool {
        self.info.samples != vk::SampleCountFlags::TYPE_1
    }

    fn upload(&self, gpu: &Gpu, range: vk::ImageSubresourceRange) -> Result<()> {
        let Image { handle, staging, regions, .. } = self;
        let transition = [vk::ImageMemoryBarrier2::default()
            .image(*handle)
            .subresource_range(range)
            .new_layout(LAYOUT)
            .dst_stage_mask(vk::PipelineStageFlags2::ALL_COMMANDS)
            .dst_access_mask(vk::AccessFlags2::MEMORY_WRITE)];
        let dependency = vk::DependencyInfo::default().image_memory_barriers(&transition);
        gpu.submit(|commands| unsafe {
            gpu.device.cmd_pipeline_barrier2(commands, &dependency);
            if !self.is_multisampled() {
                let device = &gpu.device;
                device.cmd_copy_buffer_to_image(commands, staging.handle, *handle, LAYOUT, regions);
            }
        })
    }

    pub(super) fn contents(&self, gpu: &Gpu) -> Result<Vec<u8>> {
        if self.is_multisampled() {
            return Ok(Vec::new());
        }
        let Image { handle, staging, regions, .. } = self;
        gpu.submit(|commands| unsafe {
            gpu.device.cmd_copy_image_to_buffer(commands, *handle, LAYOUT, staging.handle, regions);
        })?;
        staging.contents()
    }
}

fn describe(resource: &Resource) -> (vk::ImageCreateInfo<'static>, vk::ImageViewType) {
    use vk::{ImageType as Type, ImageViewType as ViewType, SampleCountFlags as Samples};
    let (image_type, view_type) = match resource.view {
        View::Line => (Type::TYPE_1D, ViewType::TYPE_1D),
        View::Plane => (Type::TYPE_2D, ViewType::TYPE_2D),
        View::Volume => (Type::TYPE_3D, ViewType::TYPE_3D),
        View::Array => (Type::TYPE_2D, ViewType::TYPE_2D_ARRAY),
        View::Cube => (Type::TYPE_2D, ViewType::CUBE),
        View::CubeArray => (Type::TYPE_2D, ViewType::CUBE_ARRAY),
    };
    let usage = match (resource.kind, resource.format) {
        (Kind::StorageTexture, _) => Usage::STORAGE,
        (Kind::Target, Format::Depth32Float) => Usage::SAMPLED | Usage::DEPTH_STENCIL_ATTACHMENT,
        (Kind::Target, _) => Usage::SAMPLED | Usage::COLOR_ATTACHMENT,
        _ => Usage::SAMPLED,
    };
    let [width, height, third] = resource.size.get();
    let (depth, layers) = if resource.view == View::Volume { (third, 1) } else { (1, third) };
    let mut info = vk::ImageCreateInfo::default()
        .image_type(image_type)
        .format(format(resource.format))
        .extent(vk::Extent3D { width, height, depth })
        .array_layers(layers)
        .mip_levels(resource.mips + 1)
        .samples(if resource.multisampled { Samples::TYPE_4 } else { Samples::TYPE_1 })
        .usage(usage | Usage::TRANSFER_SRC | Usage::TRANSFER_DST);
    if matches!(resource.view, View::Cube | View::CubeArray) {
        info.flags = vk::ImageCreateFlags::CUBE_COMPATIBLE;
    }
    (info, view_type)
}

/// Packs the mip levels one after another, and gives their total size.
fn lay_out_levels(
    info: &vk::ImageCreateInfo,
    aspect: vk::ImageAspectFlags,
    texel_size: u32,
) -> (Vec<vk::BufferImageCopy>, usize) {
    let layers = vk::ImageSubresourceLayers::default().aspect_mask(aspect);
    let vk::Extent3D { width, height, depth } = info.extent;
    let mut size = 0;
    let regions = Vec::from_iter((0..info.mip_levels).map(|level| {
        let [width, height, depth] = [width, height, depth].map(|side| (side >> level).max(1));
        let region = vk::BufferImageCopy::default()
            .buffer_offset(size.into())
            .image_subresource(layers.layer_count(info.array_layers).mip_level(level))
            .image_extent(vk::Extent3D { width, height, depth });
        size += width * height * depth * info.array_layers * texel_size;
        region
    }));
    (regions, size as usize)
}
