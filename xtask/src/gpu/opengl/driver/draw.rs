//! One draw of a list of triangles, with the state that docs/glsl.md asks of a host.

use super::buffer::Buffer;
use super::created;
use super::resources::Resources;
use super::texture;
use crate::gpu::case::{Attribute, Draw};
use anyhow::Result;
use glow::HasContext;

pub(super) fn draw(
    gl: &glow::Context,
    resources: &Resources,
    draw: &Draw,
    vertex_shader: &str,
) -> Result<()> {
    let Draw { vertices: [first, end], instances: [first_instance, end_instance], .. } = *draw;
    set_targets(gl, resources)?;
    // Flat values come from a triangle's last vertex in OpenGL, and from its first in WebGPU.
    let corners = (first..end).step_by(3).flat_map(|first| [first + 1, first + 2, first]);
    let indices = Buffer::new(gl, &Vec::from_iter(corners.flat_map(u32::to_le_bytes)))?;
    unsafe {
        gl.bind_vertex_array(Some(created(gl.create_vertex_array())?));
        let buffers =
            (0..).zip(&draw.attributes).map(|(at, data)| fetch(gl, at, data, first_instance));
        let _buffers = buffers.collect::<Result<Vec<_>>>()?;

        // The shader turns the picture upside down, and that changes each triangle's winding.
        gl.front_face(glow::CW);
        gl.depth_range_f32(draw.depth_range[0], draw.depth_range[1]);
        gl.enable(glow::DEPTH_TEST);
        if draw.dual_source {
            gl.enable(glow::BLEND);
            gl.blend_func(glow::SRC1_COLOR, glow::ONE_MINUS_SRC1_COLOR);
        }
        for distance in 0..clip_distances(vertex_shader) {
            gl.enable(glow::CLIP_DISTANCE0 + distance);
        }
        let (count, instances) = ((end - first) as i32, (end_instance - first_instance) as i32);
        gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(indices.handle));
        gl.draw_elements_instanced(glow::TRIANGLES, count, glow::UNSIGNED_INT, 0, instances);
    }
    Ok(())
}

fn clip_distances(vertex_shader: &str) -> u32 {
    let declaration = vertex_shader.split_once("out float gl_ClipDistance[");
    declaration.and_then(|(_, rest)| rest.split_once(']')?.0.parse().ok()).unwrap_or(0)
}

/// With no attachment, the draw covers one pixel.
fn set_targets(gl: &glow::Context, resources: &Resources) -> Result<()> {
    let [width, height, _] = resources.targets().next().map_or([1; 3], |t| t.resource.size.get());
    let colors = || (0..).zip(resources.targets().filter(|target| !target.is_depth()));
    unsafe {
        gl.bind_framebuffer(glow::FRAMEBUFFER, Some(created(gl.create_framebuffer())?));
        if resources.targets().next().is_none() {
            let (pixel, kind) = (created(gl.create_renderbuffer())?, glow::RENDERBUFFER);
            gl.bind_renderbuffer(kind, Some(pixel));
            gl.renderbuffer_storage(kind, glow::RGBA8, 1, 1);
            gl.framebuffer_renderbuffer(
                glow::FRAMEBUFFER,
                glow::COLOR_ATTACHMENT0,
                kind,
                Some(pixel),
            );
        }
        colors().for_each(|(index, target)| target.attach(index, 0, 0));
        resources.targets().filter(|target| target.is_depth()).for_each(|t| t.attach(0, 0, 0));
        gl.draw_buffers(&Vec::from_iter(colors().map(|(i, _)| glow::COLOR_ATTACHMENT0 + i)));
        gl.viewport(0, 0, width as i32, height as i32);
        if resources.targets().any(|target| target.resource.multisampled) {
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
        }
    }
    Ok(())
}

/// ES has no first instance, so data that goes by instance is bound from there on.
fn fetch<'gl>(
    gl: &'gl glow::Context,
    location: u32,
    attribute: &Attribute,
    first_instance: u32,
) -> Result<Buffer<'gl>> {
    let buffer = Buffer::new(gl, &attribute.data.bytes())?;
    let ([_, format, ty], stride) = (texture::format(attribute.format), attribute.format.size());
    let lanes = match format {
        glow::RED | glow::RED_INTEGER => 1,
        glow::RG => 2,
        _ => 4,
    };
    let start = if attribute.per_instance { (first_instance * stride) as i32 } else { 0 };
    unsafe {
        gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer.handle));
        match ty {
            glow::INT | glow::UNSIGNED_INT => {
                gl.vertex_attrib_pointer_i32(location, lanes, ty, 0, start)
            }
            _ => gl.vertex_attrib_pointer_f32(location, lanes, ty, true, 0, start),
        }
        gl.vertex_attrib_divisor(location, attribute.per_instance.into());
        gl.enable_vertex_attrib_array(location);
    }
    Ok(buffer)
}
