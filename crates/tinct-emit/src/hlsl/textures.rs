//! Textures, whose functions are methods in HLSL.

use super::Hlsl;
use crate::text::{Context, Printer};
use tinct_ir::Builtin::{self, *};
use tinct_ir::{Access, Dimension, Role, Scalar, Texture, TextureCall, TextureClass, Type, Value};

/// Whether it is an unordered-access view. A storage texture that is only read is not, as few
/// formats can be read through one.
pub(super) fn is_writable(texture: Texture) -> bool {
    matches!(texture.class, TextureClass::Storage(_, Access::Write | Access::ReadWrite))
}

impl Printer<'_, Hlsl> {
    pub(super) fn texture_type(&mut self, texture: Texture) {
        self.write(if is_writable(texture) { "RWTexture" } else { "Texture" });
        self.write(match texture.dimension {
            Dimension::D1 => "1D",
            Dimension::D2 => "2D",
            Dimension::D3 => "3D",
            Dimension::Cube => "Cube",
        });
        self.write(if texture.multisampled { "MS" } else { "" });
        self.write(if texture.arrayed { "Array<" } else { "<" });
        if let TextureClass::Storage(format, _) = texture.class
            && is_writable(texture)
            && let Some(range) =
                ["unorm", "snorm"].iter().find(|end| format.name().ends_with(**end))
        {
            self.out.extend([range, " "]);
        }
        self.ty(texture.texel());
        self.write(">");
    }

    #[inline(never)]
    pub(super) fn texture_function(&mut self, builtin: Builtin, ty: Type, args: &[Value]) {
        let call = TextureCall::new(&self.module.types, builtin, args, |arg| self.type_of(arg));
        match builtin {
            TextureDimensions | TextureNumLayers | TextureNumLevels | TextureNumSamples => {
                self.query(builtin, ty, &call);
            }
            TextureLoad | TextureStore => self.texel(&call),
            _ => self.sample(builtin, &call),
        }
    }

    fn texel(&mut self, call: &TextureCall) {
        self.value(call[Role::Texture], Context::POSTFIXED);
        if matches!(call.texture.class, TextureClass::Storage(..)) {
            self.write("[");
            self.address(call, Scalar::U32, None);
            self.write("]");
        } else {
            self.write(".Load(");
            self.address(call, Scalar::I32, call.get(Role::Level));
            self.further_arguments(call, &[Role::SampleIndex]);
            self.write(")");
        }
        if let Some(texel) = call.get(Role::Texel) {
            self.write(" = ");
            self.value(texel, Context::WHOLE);
        }
    }

    fn sample(&mut self, builtin: Builtin, call: &TextureCall) {
        let channel = call.get(Role::Component).and_then(|channel| self.module.integer(channel));
        self.value(call[Role::Texture], Context::POSTFIXED);
        self.write(match (builtin, channel) {
            (TextureGather, None) => ".Gather(",
            (TextureGather, Some(0)) => ".GatherRed(",
            (TextureGather, Some(1)) => ".GatherGreen(",
            (TextureGather, Some(2)) => ".GatherBlue(",
            (TextureGather, _) => ".GatherAlpha(",
            (TextureGatherCompare, _) => ".GatherCmp(",
            (TextureSample, _) => ".Sample(",
            (TextureSampleBias, _) => ".SampleBias(",
            (TextureSampleCompare, _) => ".SampleCmp(",
            (TextureSampleCompareLevel, _) => ".SampleCmpLevelZero(",
            (TextureSampleGrad, _) => ".SampleGrad(",
            _ => ".SampleLevel(",
        });
        self.value(call[Role::Sampler], Context::WHOLE);
        self.write(", ");
        self.address(call, Scalar::F32, None);
        use Role::{Bias, Ddx, Ddy, DepthRef, Level, Offset};
        self.further_arguments(call, &[Level, Bias, DepthRef, Ddx, Ddy, Offset]);
        self.write(")");
    }

    /// The coordinates, the layer and `level`, as one vector of `scalar`s.
    fn address(&mut self, call: &TextureCall, scalar: Scalar, level: Option<Value>) {
        let coords = call[Role::Coords];
        let extra = [call.get(Role::ArrayIndex), level].into_iter().flatten();
        let ty = Type::vector(scalar, self.type_of(coords).lanes() + extra.clone().count() as u32);
        if ty == self.type_of(coords) {
            return self.value(coords, Context::WHOLE);
        }
        let parts = [coords].into_iter().chain(extra);
        self.constructor(ty, |p| p.separated(parts, |p, part| p.value(part, Context::WHOLE)));
    }

    fn further_arguments(&mut self, call: &TextureCall, roles: &[Role]) {
        for arg in roles.iter().filter_map(|&role| call.get(role)) {
            self.write(", ");
            self.value(arg, Context::WHOLE);
        }
    }

    /// `GetDimensions` gives the size, the layers, and the levels or samples, all through arguments.
    fn query(&mut self, builtin: Builtin, ty: Type, call: &TextureCall) {
        let (texture, level) = (call.texture, call.get(Role::Level));
        let takes_level = level.is_some() || builtin == TextureNumLevels;
        let extents = texture.dimension.extents() as usize;
        let count = extents
            + usize::from(texture.arrayed)
            + usize::from(takes_level || texture.multisampled);
        let (wanted, picked) = match builtin {
            TextureDimensions if takes_level => ("level_size", 0..extents),
            TextureDimensions => ("texture_size", 0..extents),
            TextureNumLayers => ("texture_layers", extents..extents + 1),
            TextureNumLevels => ("texture_levels", count - 1..count),
            _ => ("texture_samples", count - 1..count),
        };
        let image = call[Role::Texture];
        let args = [("image", image), ("level", level.unwrap_or(image))];
        let args = &args[..1 + usize::from(level.is_some())];
        self.call_helper(wanted, ty, args, |p| {
            p.line("uint4 info;");
            p.start_line();
            p.write("image.GetDimensions(");
            p.write(match level {
                Some(_) => "level, ",
                None if takes_level => "0u, ",
                None => "",
            });
            p.separated(&["info.x", "info.y", "info.z", "info.w"][..count], |p, out| p.write(out));
            p.write(");\n");
            p.line(&["return info.", &"xyzw"[picked], ";"].concat());
        });
    }
}
