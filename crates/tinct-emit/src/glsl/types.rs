//! The names of types.

use super::{Feature, Glsl};
use crate::text::c_family::TypeNames;
use crate::text::{Piece, Printer};
use tinct_ir::{Dimension, TexelFormat, Texture, TextureClass, Type};

/// By scalar, what the names of its vectors, matrices and textures start with.
const PREFIXES: [&str; 5] = ["b", "i", "u", "", "f16"];

impl Printer<'_, Glsl> {
    #[inline(never)]
    pub(super) fn type_name(&mut self, ty: Type) {
        static NAMES: TypeNames = TypeNames::new(
            ["bool", "int", "uint", "float", "float16_t"],
            PREFIXES,
            [
                "vec2", "vec3", "vec4", "mat2", "mat2x3", "mat2x4", "mat3x2", "mat3", "mat3x4",
                "mat4x2", "mat4x3", "mat4",
            ],
        );
        let Some(name) = NAMES.get(ty) else { return self.other_type(ty) };
        if ty.with_lanes(1) == Type::F16 {
            self.require(Feature::F16);
        }
        self.out.piece(name);
    }

    #[inline(never)]
    fn other_type(&mut self, ty: Type) {
        if ty == Type::VOID {
            self.write("void");
        } else if self.array_of(ty).is_some() {
            self.type_name(self.innermost_element(ty));
            self.array_suffixes(ty);
        } else {
            if !std::mem::replace(self.dialect.declared.get_mut(ty.row()), true) {
                self.c_struct(ty, Self::declarator);
            }
            let name = self.struct_name(ty);
            self.ident(name);
        }
    }

    /// A sampler or an image. ES has no one-dimensional ones, so those are a single row everywhere.
    pub(super) fn texture_type(&mut self, texture: Texture, is_shadow: bool) {
        if self.dialect.version.is_es() {
            self.write("highp ");
        }
        if texture.arrayed && texture.dimension == Dimension::Cube {
            self.require(Feature::CubeArrays);
        }
        self.out.piece(&const { Piece::<4>::each(PREFIXES) }[texture.channel() as usize]);
        self.out.extend([
            if matches!(texture.class, TextureClass::Storage(..)) { "image" } else { "sampler" },
            match texture.dimension {
                Dimension::D1 | Dimension::D2 => "2D",
                Dimension::D3 => "3D",
                Dimension::Cube => "Cube",
            },
            if texture.multisampled { "MS" } else { "" },
            if texture.arrayed { "Array" } else { "" },
            if is_shadow { "Shadow" } else { "" },
        ]);
    }
}

/// The format's layout qualifier, and whether ES has it.
pub(super) fn image_format(format: TexelFormat) -> (&'static str, bool) {
    use TexelFormat::*;
    match format {
        Rgba8unorm => ("rgba8", true),
        Rgba8snorm => ("rgba8_snorm", true),
        Rgba8uint => ("rgba8ui", true),
        Rgba8sint => ("rgba8i", true),
        Rgba16uint => ("rgba16ui", true),
        Rgba16sint => ("rgba16i", true),
        Rgba16float => ("rgba16f", true),
        R32uint => ("r32ui", true),
        R32sint => ("r32i", true),
        R32float => ("r32f", true),
        Rgba32uint => ("rgba32ui", true),
        Rgba32sint => ("rgba32i", true),
        Rgba32float => ("rgba32f", true),
        Rg32uint => ("rg32ui", false),
        Rg32sint => ("rg32i", false),
        Rg32float => ("rg32f", false),
        Rgba16unorm => ("rgba16", false),
        Rgba16snorm => ("rgba16_snorm", false),
        Rg8unorm => ("rg8", false),
        Rg8snorm => ("rg8_snorm", false),
        Rg8uint => ("rg8ui", false),
        Rg8sint => ("rg8i", false),
        Rg16unorm => ("rg16", false),
        Rg16snorm => ("rg16_snorm", false),
        Rg16uint => ("rg16ui", false),
        Rg16sint => ("rg16i", false),
        Rg16float => ("rg16f", false),
        R8unorm => ("r8", false),
        R8snorm => ("r8_snorm", false),
        R8uint => ("r8ui", false),
        R8sint => ("r8i", false),
        R16unorm => ("r16", false),
        R16snorm => ("r16_snorm", false),
        R16uint => ("r16ui", false),
        R16sint => ("r16i", false),
        R16float => ("r16f", false),
        Rgb10a2unorm => ("rgb10_a2", false),
        Rgb10a2uint => ("rgb10_a2ui", false),
        Rg11b10ufloat => ("r11f_g11f_b10f", false),
        Bgra8unorm => unreachable!("`polyfill` has made it RGBA"),
    }
}
