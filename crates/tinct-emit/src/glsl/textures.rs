//! Texture functions. GLSL wants the layer and a comparison's reference among the coordinates, and
//! every integer signed.

use super::units::is_image;
use super::{Feature, Glsl, Version};
use crate::text::{Context, Printer};
use tinct_ir::Builtin::{self, *};
use tinct_ir::{Dimension, Id, Inst, Role, Scalar, Span, Stage, TextureCall, Type, Value};

/// How a sampling function picks its level.
#[derive(Clone, Copy, PartialEq)]
enum Level {
    /// As the call says.
    Given,
    Zero,
    ZeroGradients,
    OwnGradients,
}

/// Whether it is a `textureSampleCompare` that only the function with gradients can give an offset.
pub(super) fn needs_gradients(call: &TextureCall) -> bool {
    call.texture.arrayed && call.get(Role::Offset).is_some()
}

impl Printer<'_, Glsl> {
    #[inline(never)]
    pub(super) fn texture_call(&mut self, builtin: Builtin, inst: &Inst, args: &[Value]) {
        let ty = inst.ty;
        let call = &TextureCall::new(&self.module.types, builtin, args, |arg| self.type_of(arg));
        match builtin {
            TextureDimensions | TextureNumLayers => {
                return self.constructed(ty, |p| p.size(builtin, call));
            }
            TextureNumLevels | TextureNumSamples => {
                return self.constructed(ty, |p| p.count(builtin, call));
            }
            TextureLoad | TextureStore => self.texel_access(builtin, call),
            TextureGather | TextureGatherCompare => self.gather_call(call),
            _ => self.sample(builtin, call, inst.span),
        }
        self.write(")");
        // A depth texture that is not compared is read like any other.
        if ty.is_scalar() && call.get(Role::DepthRef).is_none() {
            self.write(".x");
        }
    }

    /// `function(texture`
    fn start_call(&mut self, function: &str, call: &TextureCall) {
        self.write(function);
        self.write(if call.get(Role::Offset).is_some() { "Offset(" } else { "(" });
        let texture = call[Role::Texture].as_global().expect("access is direct");
        let units = &self.dialect.units;
        let name = match call.get(Role::Texel).and_then(|_| units.writers.get(texture.index())) {
            Some(writer) => writer,
            None if is_image(call.texture) => self.global_name(texture),
            None => units.name_for(call),
        };
        self.ident(name);
    }

    /// `, argument`, if the call has it.
    fn pass(&mut self, call: &TextureCall, role: Role, scalar: Scalar) {
        if let Some(arg) = call.get(role) {
            self.write(", ");
            self.converted(arg, scalar);
        }
    }

    /// `, coordinates`, with the layer, and with the reference if `packs_reference`.
    fn coordinates(&mut self, call: &TextureCall, scalar: Scalar, packs_reference: bool) {
        let is_row = call.texture.dimension == Dimension::D1;
        let extra =
            u32::from(is_row) + u32::from(call.texture.arrayed) + u32::from(packs_reference);
        if extra == 0 {
            return self.pass(call, Role::Coords, scalar);
        }
        self.write(", ");
        // The constructor converts each part.
        self.constructed(Type::vector(scalar, call.texture.dimension.coordinates() + extra), |p| {
            let reference = call.get(Role::DepthRef).filter(|_| packs_reference);
            let parts = [call.get(Role::Coords), call.get(Role::ArrayIndex), reference];
            p.separated(parts.into_iter().flatten(), |p, part| p.value(part, Context::WHOLE));
            if is_row {
                p.write(if scalar == Scalar::F32 { ", 0.5" } else { ", 0" });
            }
        });
    }

    fn size(&mut self, builtin: Builtin, call: &TextureCall) {
        let texture = call.texture;
        self.start_call(if is_image(texture) { "imageSize" } else { "textureSize" }, call);
        if texture.has_mip_levels() && call.get(Role::Level).is_none() {
            self.write(", 0");
        }
        self.pass(call, Role::Level, Scalar::I32);
        self.write(match (builtin, texture.dimension) {
            (TextureNumLayers, _) => ").z",
            (_, Dimension::D1) => ").x",
            _ if texture.arrayed => ").xy",
            _ => ")",
        });
    }

    /// In ES, these have been replaced by what the host supplies.
    fn count(&mut self, builtin: Builtin, call: &TextureCall) {
        if builtin == TextureNumSamples {
            self.require(Feature::SampleCount);
            self.start_call("textureSamples", call);
        } else {
            self.start_call("textureQueryLevels", call);
        }
        self.write(")");
    }

    fn texel_access(&mut self, builtin: Builtin, call: &TextureCall) {
        let function = match builtin {
            TextureStore => "imageStore",
            _ if is_image(call.texture) => "imageLoad",
            _ => "texelFetch",
        };
        self.start_call(function, call);
        self.coordinates(call, Scalar::I32, false);
        self.pass(call, Role::Level, Scalar::I32);
        self.pass(call, Role::SampleIndex, Scalar::I32);
        self.pass(call, Role::Texel, call.texture.channel());
    }

    fn gather_call(&mut self, call: &TextureCall) {
        self.start_call("textureGather", call);
        self.coordinates(call, Scalar::F32, false);
        self.pass(call, Role::DepthRef, Scalar::F32);
        self.pass(call, Role::Offset, Scalar::I32);
        self.pass(call, Role::Component, Scalar::I32);
    }

    fn sample(&mut self, builtin: Builtin, call: &TextureCall, span: Span) {
        let (texture, is_cube) = (call.texture, call.texture.dimension == Dimension::Cube);
        let is_cube_array = is_cube && texture.arrayed;
        // Shadow samplers have only some of the functions.
        let (function, level) = match builtin {
            TextureSampleLevel => ("textureLod", Level::Given),
            TextureSampleGrad => ("textureGrad", Level::Given),
            // Only a fragment shader has derivatives. The others always sample level 0.
            TextureSampleCompareLevel if is_cube_array && self.dialect.stage != Stage::Fragment => {
                ("texture", Level::Given)
            }
            TextureSampleCompareLevel if is_cube != texture.arrayed => {
                ("textureGrad", Level::ZeroGradients)
            }
            TextureSampleCompareLevel => ("textureLod", Level::Zero),
            TextureSampleCompare if needs_gradients(call) => ("textureGrad", Level::OwnGradients),
            _ => ("texture", Level::Given),
        };
        self.start_call(function, call);
        self.coordinates(call, Scalar::F32, call.get(Role::DepthRef).is_some() && !is_cube_array);
        if is_cube_array {
            self.pass(call, Role::DepthRef, Scalar::F32);
        }
        match level {
            Level::Given => {
                for role in [Role::Level, Role::Ddx, Role::Ddy] {
                    self.pass(call, role, Scalar::F32);
                }
            }
            Level::Zero => {
                if is_cube_array {
                    let what = "`textureSampleCompareLevel` for a cube array in a fragment shader";
                    self.require_of_driver(Feature::ShadowLevel, Version::Es320, span, what);
                }
                self.write(", 0.0");
            }
            Level::ZeroGradients if is_cube => self.write(", vec3(0.0), vec3(0.0)"),
            Level::ZeroGradients => self.write(", vec2(0.0), vec2(0.0)"),
            Level::OwnGradients => {
                self.call(", dFdx", &[call[Role::Coords]]);
                self.call(", dFdy", &[call[Role::Coords]]);
            }
        }
        self.pass(call, Role::Offset, Scalar::I32);
        self.pass(call, Role::Bias, Scalar::F32);
    }
}
