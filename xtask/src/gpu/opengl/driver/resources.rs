//! A case's resources, and the binding of them as each shader's output asks.

use super::buffer::Buffer;
use super::created;
use super::texture::{self, Texture};
use crate::gpu::case::{Case, Kind};
use crate::gpu::opengl::in_group_0;
use anyhow::{Context, Result, bail};
use glow::HasContext;
use tinct::glsl::Output;
use tinct::{Binding, HostKind, HostValue, SlotKind};

enum Object<'gl> {
    Buffer(Buffer<'gl>),
    Texture(Texture<'gl>),
    Sampler(glow::Sampler),
}

pub(super) struct Resources<'a> {
    gl: &'a glow::Context,
    case: &'a Case,
    objects: Vec<(Binding, Object<'a>)>,
}

impl<'a> Resources<'a> {
    pub(super) fn new(gl: &'a glow::Context, case: &'a Case) -> Result<Self> {
        let objects = case.resources().into_iter().map(|(number, resource)| {
            let object = match resource.kind {
                Kind::Storage | Kind::Uniform => {
                    Object::Buffer(Buffer::new(gl, &resource.contents(0))?)
                }
                Kind::Texture | Kind::StorageTexture | Kind::Target => {
                    Object::Texture(Texture::new(gl, resource)?)
                }
                kind => Object::Sampler(create_sampler(gl, kind)?),
            };
            Ok((in_group_0(number), object))
        });
        Ok(Resources { gl, case, objects: objects.collect::<Result<_>>()? })
    }

    pub(super) fn targets(&self) -> impl Iterator<Item = &Texture<'a>> {
        self.objects.iter().filter_map(|(_, object)| match object {
            Object::Texture(texture) if texture.resource.kind == Kind::Target => Some(texture),
            _ => None,
        })
    }

    fn object(&self, binding: Binding) -> Result<&Object<'a>> {
        let found = self.objects.iter().find(|(at, _)| *at == binding);
        Ok(&found.with_context(|| format!("the case has nothing at {binding:?}"))?.1)
    }

    fn texture(&self, binding: Binding) -> Result<&Texture<'a>> {
        let Object::Texture(texture) = self.object(binding)? else {
            bail!("{binding:?} is no texture")
        };
        Ok(texture)
    }

    /// For one of the shaders of the current program.
    pub(super) fn bind(&self, program: glow::Program, shader: &Output) -> Result<()> {
        let gl = self.gl;
        for resource in &shader.interface.resources {
            match (self.object(resource.binding)?, resource.slot) {
                (Object::Buffer(buffer), Some(slot)) => buffer.bind(slot, 0..buffer.size),
                (Object::Texture(image), Some(slot)) if slot.kind == SlotKind::Image => unsafe {
                    let ([format, ..], handle) =
                        (texture::format(image.resource.format), Some(image.handle));
                    let layered = image.has_layers();
                    gl.bind_image_texture(
                        slot.index,
                        handle,
                        0,
                        layered,
                        0,
                        glow::READ_WRITE,
                        format,
                    );
                },
                _ => {}
            }
        }
        for unit in &shader.texture_units {
            let texture = self.texture(unit.texture)?;
            let sampler = match unit.sampler.map(|binding| self.object(binding)).transpose()? {
                Some(&Object::Sampler(sampler)) => sampler,
                _ => create_sampler(gl, Kind::NearestSampler)?,
            };
            unsafe {
                gl.active_texture(glow::TEXTURE0 + unit.index);
                gl.bind_texture(texture.target, Some(texture.handle));
                gl.bind_sampler(unit.index, Some(sampler));
            }
        }
        if let Some(name) = &shader.immediates {
            let words = self.immediate_data(shader)?;
            unsafe {
                gl.uniform_4_u32_slice(gl.get_uniform_location(program, name).as_ref(), &words)
            };
        }
        Ok(())
    }

    fn immediate_data(&self, shader: &Output) -> Result<Vec<u32>> {
        let mut bytes = self.case.immediate.bytes();
        // A case supplies the values that its own transforms ask for.
        let supplied = bytes.len() as u32;
        let is_wanting = |value: &&HostValue| value.buffer.is_none() && value.offset >= supplied;
        bytes.resize((shader.interface.immediate_size as usize).next_multiple_of(16), 0);
        let mut words =
            Vec::from_iter(bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)));
        for &HostValue { kind, resource, offset, .. } in
            shader.interface.host_values.iter().filter(is_wanting)
        {
            words[offset as usize / 4] = match (kind, resource) {
                (HostKind::FirstInstance, _) => self.case.draw.instances[0],
                (HostKind::TextureLevels, Some(texture)) => {
                    self.texture(texture)?.resource.mips + 1
                }
                (HostKind::TextureSamples, _) => texture::SAMPLES,
                _ => bail!("the shader wants {kind:?}, which the case does not have"),
            };
        }
        Ok(words)
    }

    /// Of a texture, only if the case expects something of it.
    pub(super) fn contents(&self) -> Result<Vec<Vec<u8>>> {
        let contents = self.objects.iter().map(|(_, object)| match object {
            Object::Buffer(buffer) => buffer.contents(),
            Object::Texture(texture) if texture.resource.expect.is_some() => texture.contents(),
            _ => Ok(Vec::new()),
        });
        contents.collect()
    }
}

fn create_sampler(gl: &glow::Context, kind: Kind) -> Result<glow::Sampler> {
    let (magnify, minify) = match kind {
        Kind::LinearSampler => (glow::LINEAR, glow::LINEAR_MIPMAP_LINEAR),
        _ => (glow::NEAREST, glow::NEAREST_MIPMAP_NEAREST),
    };
    let wrap = if kind == Kind::RepeatSampler { glow::REPEAT } else { glow::CLAMP_TO_EDGE };
    let mode =
        if kind == Kind::ComparisonSampler { glow::COMPARE_REF_TO_TEXTURE } else { glow::NONE };
    let sampler = created(unsafe { gl.create_sampler() })?;
    for (parameter, value) in [
        (glow::TEXTURE_MAG_FILTER, magnify),
        (glow::TEXTURE_MIN_FILTER, minify),
        (glow::TEXTURE_WRAP_S, wrap),
        (glow::TEXTURE_WRAP_T, wrap),
        (glow::TEXTURE_WRAP_R, wrap),
        (glow::TEXTURE_COMPARE_MODE, mode),
        (glow::TEXTURE_COMPARE_FUNC, glow::LESS),
    ] {
        unsafe { gl.sampler_parameter_i32(sampler, parameter, value as i32) };
    }
    Ok(sampler)
}
