//! The types of textures and samplers, which follow in part from how they are used.

use crate::binary::{Instruction, Uses, WHOLE};
use crate::reader::Reader;
use crate::refusal::Result;
use spirv::{Decoration, Dim, ImageFormat, Op as Spv, Word};
use tinct_ir::{Access, Dimension, Scalar, TexelFormat, Texture, TextureClass, Type};

/// What stands for an image, a sampler or a sampled image.
pub(super) enum Handles {
    One(Type),
    Split { texture: Type, sampler: Type },
}

impl Reader<'_> {
    /// For the variable or parameter `root`, which has or points at the type `id`.
    pub(super) fn handles(&mut self, root: Word, id: Word) -> Result<Option<Handles>> {
        let index = self.index;
        let inst = index.definition(id)?;
        let compares = self.index.usage.of(root).contains(Uses::COMPARISON);
        let sampler = if compares { Type::SAMPLER_COMPARISON } else { Type::SAMPLER };
        let mut texture = |image: Instruction| {
            self.texture_type(root, image).map_err(|refusal| refusal.at(image.span()))
        };
        Ok(Some(match inst.op {
            Spv::TypeSampler => Handles::One(sampler),
            Spv::TypeImage => Handles::One(texture(inst)?),
            Spv::TypeSampledImage => {
                Handles::Split { texture: texture(index.definition(inst.get(1))?)?, sampler }
            }
            _ => return Ok(None),
        }))
    }

    fn texture_type(&mut self, root: Word, image: Instruction) -> Result<Type> {
        const STORAGE: Word = 2;
        ensure!(image.op == Spv::TypeImage, InvalidSpirv, "this must be an image type");
        let [_, channel, dim, depth, arrayed, multisampled, sampled, format] = image.take()?;
        let (arrayed, multisampled) = (arrayed != 0, multisampled != 0);
        let dimension = match Dim::from_u32(dim) {
            Some(Dim::Dim1D) => Dimension::D1,
            Some(Dim::Dim2D) => Dimension::D2,
            Some(Dim::Dim3D) => Dimension::D3,
            Some(Dim::DimCube) => Dimension::Cube,
            Some(Dim::DimBuffer) => fail!(Unsupported, "texel buffers"),
            Some(Dim::DimSubpassData) => fail!(Unsupported, "input attachments"),
            _ => fail!(Unsupported, "an image of this dimensionality"),
        };
        let is_flat = dimension.extents() == 2;
        ensure!(is_flat || !arrayed, Unsupported, "an arrayed 1D or 3D image");
        let is_plain = dimension == Dimension::D2 && !arrayed && sampled != STORAGE;
        ensure!(is_plain || !multisampled, Unsupported, "a multisampled array or storage image");

        let channel = match self.value_type(channel)? {
            Type::F32 => Scalar::F32,
            Type::I32 => Scalar::I32,
            Type::U32 => Scalar::U32,
            _ => fail!(Unsupported, "an image whose channels are not 32-bit numbers"),
        };
        let is_depth = depth == 1 || self.index.usage.of(root).contains(Uses::DEPTH);
        let class = if sampled == STORAGE {
            ensure!(dimension != Dimension::Cube, Unsupported, "a cube storage image");
            TextureClass::Storage(texel_format(format)?, self.texel_access(root))
        } else if is_depth && is_flat && channel == Scalar::F32 {
            TextureClass::Depth
        } else {
            TextureClass::Sampled(channel)
        };
        Ok(self.module.types.add_texture(Texture { dimension, arrayed, multisampled, class }))
    }

    fn texel_access(&self, root: Word) -> Access {
        let uses = self.index.usage.of(root);
        match (uses.contains(Uses::TEXELS_READ), uses.contains(Uses::WRITTEN)) {
            (true, true) => Access::ReadWrite,
            (true, false) => Access::Read,
            (false, false) if self.index.has(root, WHOLE, Decoration::NonWritable) => Access::Read,
            (false, _) => Access::Write,
        }
    }
}

fn texel_format(format: Word) -> Result<TexelFormat> {
    use {ImageFormat as Spirv, TexelFormat::*};
    Ok(match ImageFormat::from_u32(format) {
        Some(Spirv::Rgba32f) => Rgba32float,
        Some(Spirv::Rgba16f) => Rgba16float,
        Some(Spirv::R32f) => R32float,
        Some(Spirv::Rgba8) => Rgba8unorm,
        Some(Spirv::Rgba8Snorm) => Rgba8snorm,
        Some(Spirv::Rg32f) => Rg32float,
        Some(Spirv::Rg16f) => Rg16float,
        Some(Spirv::R11fG11fB10f) => Rg11b10ufloat,
        Some(Spirv::R16f) => R16float,
        Some(Spirv::Rgba16) => Rgba16unorm,
        Some(Spirv::Rgb10A2) => Rgb10a2unorm,
        Some(Spirv::Rg16) => Rg16unorm,
        Some(Spirv::Rg8) => Rg8unorm,
        Some(Spirv::R16) => R16unorm,
        Some(Spirv::R8) => R8unorm,
        Some(Spirv::Rgba16Snorm) => Rgba16snorm,
        Some(Spirv::Rg16Snorm) => Rg16snorm,
        Some(Spirv::Rg8Snorm) => Rg8snorm,
        Some(Spirv::R16Snorm) => R16snorm,
        Some(Spirv::R8Snorm) => R8snorm,
        Some(Spirv::Rgba32i) => Rgba32sint,
        Some(Spirv::Rgba16i) => Rgba16sint,
        Some(Spirv::Rgba8i) => Rgba8sint,
        Some(Spirv::R32i) => R32sint,
        Some(Spirv::Rg32i) => Rg32sint,
        Some(Spirv::Rg16i) => Rg16sint,
        Some(Spirv::Rg8i) => Rg8sint,
        Some(Spirv::R16i) => R16sint,
        Some(Spirv::R8i) => R8sint,
        Some(Spirv::Rgba32ui) => Rgba32uint,
        Some(Spirv::Rgba16ui) => Rgba16uint,
        Some(Spirv::Rgba8ui) => Rgba8uint,
        Some(Spirv::R32ui) => R32uint,
        Some(Spirv::Rgb10a2ui) => Rgb10a2uint,
        Some(Spirv::Rg32ui) => Rg32uint,
        Some(Spirv::Rg16ui) => Rg16uint,
        Some(Spirv::Rg8ui) => Rg8uint,
        Some(Spirv::R16ui) => R16uint,
        Some(Spirv::R8ui) => R8uint,
        _ => fail!(Unsupported, "a storage image with no format, or a 64-bit one"),
    })
}
