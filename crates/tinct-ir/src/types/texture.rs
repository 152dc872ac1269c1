use crate::{Access, Scalar, TexelFormat, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Texture {
    pub dimension: Dimension,
    pub arrayed: bool,
    pub multisampled: bool,
    pub class: TextureClass,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dimension {
    D1,
    D2,
    D3,
    Cube,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextureClass {
    Sampled(Scalar),
    Depth,
    Storage(TexelFormat, Access),
    External,
}

impl Dimension {
    /// How many coordinates pick a texel, or for a cube, a direction.
    pub const fn coordinates(self) -> u32 {
        match self {
            Dimension::D1 => 1,
            Dimension::D2 => 2,
            Dimension::D3 | Dimension::Cube => 3,
        }
    }

    /// How many numbers give the size of one layer or face.
    pub const fn extents(self) -> u32 {
        if matches!(self, Dimension::Cube) { 2 } else { self.coordinates() }
    }
}

impl Texture {
    /// A plain two-dimensional texture.
    pub const fn d2(class: TextureClass) -> Texture {
        Texture { dimension: Dimension::D2, arrayed: false, multisampled: false, class }
    }

    /// What each channel of a texel is, to the shader.
    pub const fn channel(self) -> Scalar {
        use TexelFormat::*;
        match self.class {
            TextureClass::Sampled(scalar) => scalar,
            TextureClass::Storage(
                R8uint | Rg8uint | Rgba8uint | R16uint | Rg16uint | Rgba16uint | R32uint | Rg32uint
                | Rgba32uint | Rgb10a2uint,
                _,
            ) => Scalar::U32,
            TextureClass::Storage(
                R8sint | Rg8sint | Rgba8sint | R16sint | Rg16sint | Rgba16sint | R32sint | Rg32sint
                | Rgba32sint,
                _,
            ) => Scalar::I32,
            TextureClass::Storage(..) | TextureClass::Depth | TextureClass::External => Scalar::F32,
        }
    }

    /// What loading or sampling gives.
    pub const fn texel(self) -> Type {
        Type::vector(self.channel(), if matches!(self.class, TextureClass::Depth) { 1 } else { 4 })
    }

    pub const fn has_mip_levels(self) -> bool {
        !self.multisampled && matches!(self.class, TextureClass::Sampled(_) | TextureClass::Depth)
    }
}
