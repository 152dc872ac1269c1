//! One draw of a list of triangles, under WebGPU's conventions.

use super::bindings::Bindings;
use super::buffer::Buffer;
use super::device::Gpu;
use super::image::{self, Image};
use super::shader;
use crate::gpu::Module;
use crate::gpu::case::{Attribute, Draw, Fetch};
use crate::gpu::vertex_formats::Layout;
use anyhow::{Result, ensure};
use ash::vk;

struct Targets<'a> {
    colors: Vec<&'a Image>,
    depth: Option<&'a Image>,
    /// One pixel, if there is no attachment.
    area: vk::Rect2D,
    samples: vk::SampleCountFlags,
}

impl<'a> Targets<'a> {
    fn of(bindings: &'a Bindings) -> Targets<'a> {
        let is_depth = |image: &&Image| image.info.format == vk::Format::D32_SFLOAT;
        let first = bindings.targets().next().map(|image| image.info);
        let (width, height) = first.map_or((1, 1), |info| (info.extent.width, info.extent.height));
        Targets {
            colors: bindings.targets().filter(|image| !is_depth(image)).collect(),
            depth: bindings.targets().find(is_depth),
            area: vk::Extent2D { width, height }.into(),
            samples: first.map_or(vk::SampleCountFlags::TYPE_1, |info| info.samples),
        }
    }

    /// Y points up in WebGPU's clip space and down in Vulkan's. The host flips it, not the shader.
    fn viewport(&self, [min_depth, max_depth]: [f32; 2]) -> vk::Viewport {
        let (width, height) = (self.area.extent.width as f32, self.area.extent.height as f32);
        vk::Viewport { x: 0.0, y: height, width, height: -height, min_depth, max_depth }
    }
}

pub(super) fn draw(
    gpu: &Gpu,
    bindings: &Bindings,
    draw: &Draw,
    [vertex, fragment]: [&Module; 2],
) -> Result<()> {
    let targets = Targets::of(bindings);
    let stages = [shader::stage(gpu, vertex)?, shader::stage(gpu, fragment)?];
    let pipeline = create_pipeline(gpu, bindings.layout, &stages, draw, &targets)?;
    let buffers = draw.attributes.iter().map(|attribute| Buffer::new(gpu, &attribute.data.bytes()));
    let buffers = buffers.collect::<Result<Vec<_>>>()?;

    let colors = Vec::from_iter(targets.colors.iter().map(|image| attachment(image)));
    let mut depth = targets.depth.map(attachment).unwrap_or_default();
    depth.clear_value.depth_stencil = vk::ClearDepthStencilValue { depth: 1.0, stencil: 0 };
    let rendering = vk::RenderingInfo::default().render_area(targets.area).layer_count(1);
    let rendering = rendering.color_attachments(&colors).depth_attachment(&depth);
    let Draw { vertices: [first, end], instances: [first_instance, end_instance], .. } = *draw;
    gpu.submit(|commands| unsafe {
        gpu.device.cmd_begin_rendering(commands, &rendering);
        bindings.bind(gpu, commands, vk::PipelineBindPoint::GRAPHICS, pipeline);
        for (slot, buffer) in (0..).zip(&buffers) {
            gpu.device.cmd_bind_vertex_buffers(commands, slot, &[buffer.handle], &[0]);
        }
        let instances = end_instance - first_instance;
        gpu.device.cmd_draw(commands, end - first, instances, first, first_instance);
        gpu.device.cmd_end_rendering(commands);
    })
}

fn attachment(image: &Image) -> vk::RenderingAttachmentInfo<'static> {
    use vk::AttachmentLoadOp as Start;
    vk::RenderingAttachmentInfo::default()
        .image_view(image.view)
        .image_layout(image::LAYOUT)
        .load_op(if image.is_multisampled() { Start::CLEAR } else { Start::LOAD })
        .store_op(vk::AttachmentStoreOp::STORE)
}

fn create_pipeline(
    gpu: &Gpu,
    layout: vk::PipelineLayout,
    stages: &[vk::PipelineShaderStageCreateInfo],
    draw: &Draw,
    targets: &Targets,
) -> Result<vk::Pipeline> {
    let (buffers, attributes): (Vec<_>, Vec<_>) = (0..).zip(&draw.attributes).map(fetch).unzip();
    ensure!(attributes.iter().all(|it| gpu.can_fetch(it.format)), crate::gpu::NO_SUCH_FORMAT);
    let input = vk::PipelineVertexInputStateCreateInfo::default()
        .vertex_binding_descriptions(&buffers)
        .vertex_attribute_descriptions(&attributes);
    let assembly = vk::PipelineInputAssemblyStateCreateInfo::default()
        .topology(vk::PrimitiveTopology::TRIANGLE_LIST);
    let (viewports, scissors) = ([targets.viewport(draw.depth_range)], [targets.area]);
    let viewport =
        vk::PipelineViewportStateCreateInfo::default().viewports(&viewports).scissors(&scissors);
    let rasterization = vk::PipelineRasterizationStateCreateInfo::default()
        .front_face(vk::FrontFace::COUNTER_CLOCKWISE)
        .line_width(1.0);
    let multisample =
        vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(targets.samples);
    let depth = vk::PipelineDepthStencilStateCreateInfo::default()
        .depth_test_enable(true)
        .depth_write_enable(true)
        .depth_compare_op(vk::CompareOp::LESS);
    let blends = vec![blend(draw.dual_source); targets.colors.len()];
    let blending = vk::PipelineColorBlendStateCreateInfo::default().attachments(&blends);
    let color_formats = Vec::from_iter(targets.colors.iter().map(|image| image.info.format));
    let mut formats = vk::PipelineRenderingCreateInfo::default()
        .color_attachment_formats(&color_formats)
        .depth_attachment_format(targets.depth.map(|image| image.info.format).unwrap_or_default());
    let info = vk::GraphicsPipelineCreateInfo::default()
        .layout(layout)
        .stages(stages)
        .vertex_input_state(&input)
        .input_assembly_state(&assembly)
        .viewport_state(&viewport)
        .rasterization_state(&rasterization)
        .multisample_state(&multisample)
        .depth_stencil_state(&depth)
        .color_blend_state(&blending)
        .push_next(&mut formats);
    let cache = vk::PipelineCache::null();
    let pipelines = unsafe { gpu.device.create_graphics_pipelines(cache, &[info], None) };
    Ok(pipelines.map_err(|(_, error)| error)?[0])
}

fn fetch(
    (location, attribute): (u32, &Attribute),
) -> (vk::VertexInputBindingDescription, vk::VertexInputAttributeDescription) {
    use vk::VertexInputRate as Rate;
    let input_rate = if attribute.per_instance { Rate::INSTANCE } else { Rate::VERTEX };
    let (stride, format, offset) = match attribute.fetch {
        Some(Fetch { format, stride, offset }) => (stride, vertex_format(format), offset),
        None => (attribute.format.size(), image::format(attribute.format), 0),
    };
    (
        vk::VertexInputBindingDescription { binding: location, stride, input_rate },
        vk::VertexInputAttributeDescription { location, binding: location, format, offset },
    )
}

/// Vulkan numbers its formats in runs, one for each set of widths, with the kinds in one order.
fn vertex_format(format: tinct::VertexFormat) -> vk::Format {
    use vk::Format as F;
    let Layout { kind, widths, is_bgra } = Layout::of(format);
    let uint = match (widths[0], widths.len()) {
        _ if is_bgra => F::B8G8R8A8_UINT,
        (8, 1) => F::R8_UINT,
        (8, 2) => F::R8G8_UINT,
        (8, _) => F::R8G8B8A8_UINT,
        (10, _) => F::A2B10G10R10_UINT_PACK32,
        (16, 1) => F::R16_UINT,
        (16, 2) => F::R16G16_UINT,
        (16, _) => F::R16G16B16A16_UINT,
        (_, 1) => F::R32_UINT,
        (_, 2) => F::R32G32_UINT,
        (_, 3) => F::R32G32B32_UINT,
        _ => F::R32G32B32A32_UINT,
    };
    let step = match kind {
        "unorm" => -4,
        "snorm" => -3,
        "uint" => 0,
        "sint" => 1,
        _ => 2,
    };
    F::from_raw(uint.as_raw() + step)
}

fn blend(dual_source: bool) -> vk::PipelineColorBlendAttachmentState {
    vk::PipelineColorBlendAttachmentState::default()
        .color_write_mask(vk::ColorComponentFlags::RGBA)
        .blend_enable(dual_source)
        .src_color_blend_factor(vk::BlendFactor::SRC1_COLOR)
        .dst_color_blend_factor(vk::BlendFactor::ONE_MINUS_SRC1_COLOR)
        .src_alpha_blend_factor(vk::BlendFactor::SRC1_ALPHA)
        .dst_alpha_blend_factor(vk::BlendFactor::ONE_MINUS_SRC1_ALPHA)
}
