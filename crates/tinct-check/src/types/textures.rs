use crate::checker::Checker;
use crate::failure::Fallible;
use crate::operand::{Kind, Operand};
use tinct_ir::TextureName::{self, *};
use tinct_ir::{Access, Dimension, LanguageFeature, Scalar, Texture, TextureClass, Type};

/// How many template arguments the name takes.
pub(super) const fn arity(name: TextureName) -> usize {
    match name {
        Storage1d | Storage2d | Storage2dArray | Storage3d => 2,
        Depth2d | Depth2dArray | DepthCube | DepthCubeArray | DepthMultisampled2d | External => 0,
        _ => 1,
    }
}

impl Checker<'_> {
    /// `template` is of the name's [`arity`].
    #[inline(never)]
    pub(super) fn texture(&mut self, name: TextureName, template: &[Operand]) -> Fallible<Type> {
        let class = match template {
            [format, access] => self.storage_class(format, access)?,
            [texel] => {
                let is_allowed = |scalar| matches!(scalar, Scalar::F32 | Scalar::I32 | Scalar::U32);
                TextureClass::Sampled(self.scalar_argument(
                    texel,
                    "a texel",
                    "`f32`, `i32` or `u32`",
                    is_allowed,
                )?)
            }
            _ if name == External => TextureClass::External,
            _ => TextureClass::Depth,
        };
        let dimension = match name {
            Sampled1d | Storage1d => Dimension::D1,
            Sampled3d | Storage3d => Dimension::D3,
            SampledCube | SampledCubeArray | DepthCube | DepthCubeArray => Dimension::Cube,
            _ => Dimension::D2,
        };
        let arrayed = matches!(
            name,
            Sampled2dArray | SampledCubeArray | Depth2dArray | DepthCubeArray | Storage2dArray
        );
        let multisampled = matches!(name, Multisampled2d | DepthMultisampled2d);
        Ok(self.module.types.add_texture(Texture { dimension, arrayed, multisampled, class }))
    }

    fn storage_class(&mut self, format: &Operand, access: &Operand) -> Fallible<TextureClass> {
        let Kind::TexelFormat(format) = format.kind else {
            fail!(self.wrong_kind(format, "a texel format"))
        };
        let Kind::Access(mode) = access.kind else {
            fail!(self.wrong_kind(access, "an access mode"))
        };
        if mode != Access::Write {
            self.require_feature(LanguageFeature::ReadonlyAndReadwriteStorageTextures, access.span);
        }
        Ok(TextureClass::Storage(format, mode))
    }
}
