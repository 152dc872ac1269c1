//! Textures and attachments. A one-dimensional texture is a row of a two-dimensional one.

use super::created;
use crate::gpu::case::{Format, Resource, View};
use anyhow::Result;
use glow::{HasContext, PixelPackData, PixelUnpackData};

pub(super) const SAMPLES: u32 = 4;

/// The internal format, and the format and type of its texels in memory.
pub(super) fn format(format: Format) -> [u32; 3] {
    match format {
        Format::R32Float => [glow::R32F, glow::RED, glow::FLOAT],
        Format::R32Uint => [glow::R32UI, glow::RED_INTEGER, glow::UNSIGNED_INT],
        Format::R32Sint => [glow::R32I, glow::RED_INTEGER, glow::INT],
        Format::Rg32Float => [glow::RG32F, glow::RG, glow::FLOAT],
        Format::Rgba32Float => [glow::RGBA32F, glow::RGBA, glow::FLOAT],
        Format::Rgba32Sint => [glow::RGBA32I, glow::RGBA_INTEGER, glow::INT],
        Format::Rg16Float => [glow::RG16F, glow::RG, glow::HALF_FLOAT],
        Format::Rgba8Unorm => [glow::RGBA8, glow::RGBA, glow::UNSIGNED_BYTE],
        Format::Bgra8Unorm => [glow::RGBA8, glow::BGRA, glow::UNSIGNED_BYTE],
        Format::Depth32Float => [glow::DEPTH_COMPONENT32F, glow::DEPTH_COMPONENT, glow::FLOAT],
    }
}

pub(super) struct Texture<'gl> {
    gl: &'gl glow::Context,
    pub handle: glow::Texture,
    pub target: u32,
    pub resource: Resource,
}

/// One layer, face or slice of one level.
struct Plane {
    level: i32,
    layer: i32,
    width: i32,
    height: i32,
    bytes: usize,
}

impl<'gl> Texture<'gl> {
    pub(super) fn new(gl: &'gl glow::Context, resource: Resource) -> Result<Self> {
        let target = match resource.view {
            _ if resource.multisampled => glow::TEXTURE_2D_MULTISAMPLE,
            View::Line | View::Plane => glow::TEXTURE_2D,
            View::Volume => glow::TEXTURE_3D,
            View::Array => glow::TEXTURE_2D_ARRAY,
            View::Cube => glow::TEXTURE_CUBE_MAP,
            View::CubeArray => glow::TEXTURE_CUBE_MAP_ARRAY,
        };
        let ([internal, ..], levels) = (format(resource.format), resource.mips as i32 + 1);
        let [width, height, depth] = resource.size.get().map(|side| side as i32);
        let texture =
            Texture { gl, handle: created(unsafe { gl.create_texture() })?, target, resource };
        unsafe {
            gl.bind_texture(target, Some(texture.handle));
            if texture.resource.multisampled {
                gl.tex_storage_2d_multisample(
                    target,
                    SAMPLES as i32,
                    internal,
                    width,
                    height,
                    true,
                );
                return Ok(texture);
            } else if texture.has_layers() {
                gl.tex_storage_3d(target, levels, internal, width, height, depth);
            } else {
                gl.tex_storage_2d(target, levels, internal, width, height);
            }
            // Or else it is incomplete to an image unit, unless its format can be filtered.
            gl.tex_parameter_i32(target, glow::TEXTURE_MIN_FILTER, glow::NEAREST as i32);
            gl.tex_parameter_i32(target, glow::TEXTURE_MAG_FILTER, glow::NEAREST as i32);
        }
        texture.upload();
        Ok(texture)
    }

    pub(super) fn has_layers(&self) -> bool {
        matches!(self.resource.view, View::Volume | View::Array | View::CubeArray)
    }

    /// In the order in which a case lists their texels.
    fn planes(&self) -> impl Iterator<Item = Plane> {
        let Resource { view, format, size, mips, .. } = &self.resource;
        (0..=*mips as i32).flat_map(move |level| {
            let [width, height, depth] = size.get().map(|side| (side as i32 >> level).max(1));
            let layers = if *view == View::Volume { depth } else { size.get()[2] as i32 };
            let bytes = (width * height) as usize * format.size() as usize;
            (0..layers).map(move |layer| Plane { level, layer, width, height, bytes })
        })
    }

    /// For a texture without layers.
    fn face(&self, layer: i32) -> u32 {
        match self.resource.view {
            View::Cube => glow::TEXTURE_CUBE_MAP_POSITIVE_X + layer as u32,
            _ => self.target,
        }
    }

    fn upload(&self) {
        let contents = self.resource.contents(self.planes().map(|plane| plane.bytes).sum());
        let (gl, mut rest, [_, format, ty]) =
            (self.gl, &contents[..], format(self.resource.format));
        for Plane { level, layer, width: w, height: h, bytes } in self.planes() {
            let (face, texels) =
                (self.face(layer), PixelUnpackData::Slice(rest.split_off(..bytes)));
            unsafe {
                match self.has_layers() {
                    true => {
                        gl.tex_sub_image_3d(face, level, 0, 0, layer, w, h, 1, format, ty, texels)
                    }
                    false => gl.tex_sub_image_2d(face, level, 0, 0, w, h, format, ty, texels),
                }
            }
        }
    }

    pub(super) fn is_depth(&self) -> bool {
        self.resource.format == Format::Depth32Float
    }

    /// To the current framebuffer. `color` is which attachment, unless it is the depth buffer.
    pub(super) fn attach(&self, color: u32, level: i32, layer: i32) {
        let point =
            if self.is_depth() { glow::DEPTH_ATTACHMENT } else { glow::COLOR_ATTACHMENT0 + color };
        let (gl, to, handle) = (self.gl, glow::FRAMEBUFFER, Some(self.handle));
        unsafe {
            match self.has_layers() {
                true => gl.framebuffer_texture_layer(to, point, handle, level, layer),
                false => gl.framebuffer_texture_2d(to, point, self.face(layer), handle, level),
            }
        }
    }

    /// ES can read a texture back only as an attachment.
    pub(super) fn contents(&self) -> Result<Vec<u8>> {
        let (gl, mut contents, [_, format, ty]) =
            (self.gl, Vec::new(), format(self.resource.format));
        unsafe { gl.bind_framebuffer(glow::FRAMEBUFFER, Some(created(gl.create_framebuffer())?)) };
        for plane in self.planes().filter(|_| !self.resource.multisampled) {
            self.attach(0, plane.level, plane.layer);
            let mut texels = vec![0; plane.bytes];
            let into = PixelPackData::Slice(Some(&mut texels));
            unsafe { gl.read_pixels(0, 0, plane.width, plane.height, format, ty, into) };
            contents.extend(texels);
        }
        Ok(contents)
    }
}
