//! The types of textures.

use super::Declarations;
use crate::spirv::words::Operands;
use spirv::{Capability, Dim, ImageFormat, Op as Spv, Word};
use tinct_ir::{Dimension, TexelFormat, Texture, TextureClass, Type};

impl Declarations<'_> {
    /// The type of a texture that has been joined to a sampler.
    pub(in crate::spirv) fn sampled_image(&mut self, texture: Type) -> Word {
        let image = self.ty(texture);
        self.distinct(Spv::TypeSampledImage, Operands::from_slice(&[image]))
    }

    /// Textures that differ only in access, or in being for depth, share a type.
    pub(super) fn image(&mut self, texture: Texture) -> Word {
        // Vulkan ignores the depth operand, and some drivers trip on any value but this.
        const NOT_DEPTH: Word = 0;
        const SAMPLED: Word = 1;
        const STORAGE: Word = 2;

        let (usage, format) = match texture.class {
            TextureClass::Storage(format, _) => (STORAGE, image_format(format)),
            _ => (SAMPLED, ImageFormat::Unknown),
        };
        if is_extended(format) {
            self.require(Capability::StorageImageExtendedFormats);
        }
        match texture.dimension {
            Dimension::D1 if usage == STORAGE => self.require(Capability::Image1D),
            Dimension::D1 => self.require(Capability::Sampled1D),
            Dimension::Cube if texture.arrayed => self.require(Capability::SampledCubeArray),
            _ => {}
        }
        let dim = match texture.dimension {
            Dimension::D1 => Dim::Dim1D,
            Dimension::D2 => Dim::Dim2D,
            Dimension::D3 => Dim::Dim3D,
            Dimension::Cube => Dim::DimCube,
        };
        let operands = [
            self.ty(texture.channel().into()),
            dim as Word,
            NOT_DEPTH,
            texture.arrayed.into(),
            texture.multisampled.into(),
            usage,
            format as Word,
        ];
        self.distinct(Spv::TypeImage, Operands::from_slice(&operands))
    }
}

fn is_extended(format: ImageFormat) -> bool {
    use ImageFormat::*;
    let float = matches!(format, Rgba32f | Rgba16f | R32f | Rgba8 | Rgba8Snorm);
    let signed = matches!(format, Rgba32i | Rgba16i | Rgba8i | R32i);
    let unsigned = matches!(format, Rgba32ui | Rgba16ui | Rgba8ui | R32ui);
    !(format == Unknown || float || signed || unsigned)
}

fn image_format(format: TexelFormat) -> ImageFormat {
    use {ImageFormat as Image, TexelFormat::*};
    match format {
        // SPIR-V has no BGRA, so a transform has swapped the channels.
        Rgba8unorm | Bgra8unorm => Image::Rgba8,
        Rgba8snorm => Image::Rgba8Snorm,
        Rgba8uint => Image::Rgba8ui,
        Rgba8sint => Image::Rgba8i,
        Rgba16uint => Image::Rgba16ui,
        Rgba16sint => Image::Rgba16i,
        Rgba16float => Image::Rgba16f,
        R32uint => Image::R32ui,
        R32sint => Image::R32i,
        R32float => Image::R32f,
        Rg32uint => Image::Rg32ui,
        Rg32sint => Image::Rg32i,
        Rg32float => Image::Rg32f,
        Rgba32uint => Image::Rgba32ui,
        Rgba32sint => Image::Rgba32i,
        Rgba32float => Image::Rgba32f,
        Rgba16unorm => Image::Rgba16,
        Rgba16snorm => Image::Rgba16Snorm,
        Rg8unorm => Image::Rg8,
        Rg8snorm => Image::Rg8Snorm,
        Rg8uint => Image::Rg8ui,
        Rg8sint => Image::Rg8i,
        Rg16unorm => Image::Rg16,
        Rg16snorm => Image::Rg16Snorm,
        Rg16uint => Image::Rg16ui,
        Rg16sint => Image::Rg16i,
        Rg16float => Image::Rg16f,
        R8unorm => Image::R8,
        R8snorm => Image::R8Snorm,
        R8uint => Image::R8ui,
        R8sint => Image::R8i,
        R16unorm => Image::R16,
        R16snorm => Image::R16Snorm,
        R16uint => Image::R16ui,
        R16sint => Image::R16i,
        R16float => Image::R16f,
        Rgb10a2unorm => Image::Rgb10A2,
        Rgb10a2uint => Image::Rgb10a2ui,
        Rg11b10ufloat => Image::R11fG11fB10f,
    }
}
