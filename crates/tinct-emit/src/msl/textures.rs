//! Texture functions, which are methods in Metal.

use super::Msl;
use crate::text::{Context, Printer};
use tinct_ir::Builtin::{self, *};
use tinct_ir::{
    Access, Body, Dimension, Inst, Module, Op, Role, Scalar, TextureCall, TextureClass, Type, Value,
};

/// Each extent is asked for by itself, and a one-dimensional texture takes no level.
pub(super) fn repeats_or_drops_level(
    module: &Module,
    body: &Body,
    builtin: Builtin,
    args: &[Value],
) -> bool {
    let is_line = || {
        let texture = module.types.texture(module.type_of(body, args[0]));
        texture.is_some_and(|texture| texture.dimension == Dimension::D1)
    };
    builtin == TextureDimensions
        || (matches!(builtin, TextureLoad | TextureSampleLevel) && is_line())
}

impl Printer<'_, Msl<'_>> {
    #[inline(never)]
    pub(super) fn texture_function(&mut self, builtin: Builtin, ty: Type, args: &[Value]) {
        let call = TextureCall::new(&self.module.types, builtin, args, |arg| self.type_of(arg));
        match builtin {
            TextureDimensions => self.dimensions(&call, ty),
            // A one-dimensional texture has one level, though Metal counts none.
            TextureNumLevels if call.texture.dimension == Dimension::D1 => self.write("uint(1)"),
            TextureNumLevels => self.method(&call, "get_num_mip_levels()"),
            TextureNumLayers => self.method(&call, "get_array_size()"),
            TextureNumSamples => self.method(&call, "get_num_samples()"),
            TextureLoad => {
                self.method(&call, "read(");
                self.texel_address(&call);
            }
            TextureStore => {
                self.method(&call, "write(");
                self.between("", call[Role::Texel], ", ");
                self.texel_address(&call);
            }
            _ => self.sample(builtin, &call),
        }
    }

    /// Without a fence, an invocation need not read back what it has written.
    pub(super) fn store_texel_and_fence(&mut self, inst: &Inst) -> bool {
        let Op::Builtin { builtin: TextureStore, args, .. } = inst.op else { return false };
        let args = &self.body[args];
        let class = self.module.types.texture(self.type_of(args[0])).map(|texture| texture.class);
        if !matches!(class, Some(TextureClass::Storage(_, Access::ReadWrite))) {
            return false;
        }
        self.start_line();
        self.texture_function(TextureStore, Type::VOID, args);
        self.write(";\n");
        self.start_line();
        self.between("", args[0], ".fence();\n");
        true
    }

    fn method(&mut self, call: &TextureCall, name: &str) {
        self.value(call[Role::Texture], Context::POSTFIXED);
        self.out.extend([".", name]);
    }

    fn dimensions(&mut self, call: &TextureCall, ty: Type) {
        if ty.is_scalar() {
            return self.method(call, "get_width()");
        }
        self.ty(ty);
        self.write("(");
        let extents = &["get_width(", "get_height(", "get_depth("][..ty.lanes() as usize];
        self.separated(extents, |p, extent| {
            p.method(call, extent);
            call.get(Role::Level).into_iter().for_each(|level| p.unsigned(level));
            p.write(")");
        });
        self.write(")");
    }

    /// The last arguments of `read` and `write`.
    fn texel_address(&mut self, call: &TextureCall) {
        let level = call.get(Role::Level).filter(|_| call.texture.dimension != Dimension::D1);
        let [coords, layer, sample] =
            [Role::Coords, Role::ArrayIndex, Role::SampleIndex].map(|role| call.get(role));
        self.separated([coords, layer, level, sample].into_iter().flatten(), Self::unsigned);
        self.write(")");
    }

    fn unsigned(&mut self, value: Value) {
        match self.module.integer(value) {
            Some(known) if self.type_of(value).is_scalar() => {
                self.integer(known as u32);
                self.write("u");
            }
            _ => self.value_as(self.type_of(value).with_scalar(Scalar::U32), value),
        }
    }

    fn sample(&mut self, builtin: Builtin, call: &TextureCall) {
        let name = match builtin {
            TextureGather => "gather(",
            TextureGatherCompare => "gather_compare(",
            TextureSampleCompare | TextureSampleCompareLevel => "sample_compare(",
            _ => "sample(",
        };
        self.method(call, name);
        self.between("", call[Role::Sampler], ", ");
        self.value(call[Role::Coords], Context::ARGUMENT);
        match call.get(Role::ArrayIndex) {
            // Metal clamps the layer too, but would take a negative one for a large one.
            Some(layer) if self.type_of(layer) == Type::I32 => {
                self.between(", uint(max(", layer, ", 0))");
            }
            layer => self.further_argument(layer),
        }
        self.further_argument(call.get(Role::DepthRef));
        self.level_of_detail(builtin, call);
        self.further_argument(call.get(Role::Offset));
        if let Some(channel) = call.get(Role::Component).and_then(|c| self.module.integer(c)) {
            if call.texture.dimension == Dimension::D2 && call.get(Role::Offset).is_none() {
                self.write(", int2(0)");
            }
            self.out.extend([", component::", ["x", "y", "z", "w"][channel as usize]]);
        }
        self.write(")");
    }

    fn level_of_detail(&mut self, builtin: Builtin, call: &TextureCall) {
        match (builtin, call.texture.dimension) {
            (_, Dimension::D1) => {}
            (TextureSampleBias, _) => self.between(", bias(", call[Role::Bias], ")"),
            (TextureSampleCompareLevel, _) => self.write(", level(0.0f)"),
            (TextureSampleLevel, _) => {
                self.write(", level(");
                self.value_as(Type::F32, call[Role::Level]);
                self.write(")");
            }
            (TextureSampleGrad, dimension) => self.call(
                match dimension {
                    Dimension::D3 => ", gradient3d",
                    Dimension::Cube => ", gradientcube",
                    _ => ", gradient2d",
                },
                &[call[Role::Ddx], call[Role::Ddy]],
            ),
            _ => {}
        }
    }

    fn further_argument(&mut self, value: Option<Value>) {
        value.into_iter().for_each(|value| self.between(", ", value, ""));
    }
}
