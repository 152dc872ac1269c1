//! Sampling, loading, storing and measuring textures.

use super::Coder;
use super::conversions::scalar_of;
use crate::spirv::words::Operands;
use smallvec::smallvec;
use spirv::{Capability, ImageOperands, Op as Spv, Word};
use tinct_ir::{Builtin, Role, Scalar, TextureCall, TextureClass, Type, Value};

impl Coder<'_, '_> {
    #[inline(never)]
    pub(super) fn texture(&mut self, builtin: Builtin, ty: Type, args: &[Value]) -> Option<Word> {
        let call = TextureCall::new(&self.module.types, builtin, args, |arg| self.type_of(arg));
        let image = self.value(call[Role::Texture]);
        Some(match builtin {
            Builtin::TextureDimensions if call.texture.arrayed => {
                let size = self.size(&call, image);
                self.swizzle(ty, size, [0, 1, 2, 3])
            }
            Builtin::TextureDimensions => self.size(&call, image),
            Builtin::TextureNumLayers => {
                let size = self.size(&call, image);
                self.result(Spv::CompositeExtract, ty, [size, call.texture.dimension.extents()])
            }
            Builtin::TextureNumLevels => self.query(Spv::ImageQueryLevels, ty, &[image]),
            Builtin::TextureNumSamples => self.query(Spv::ImageQuerySamples, ty, &[image]),
            Builtin::TextureLoad => self.load_texel(&call, ty, image),
            Builtin::TextureStore => {
                let operands = [image, self.coordinates(&call), self.value(call[Role::Texel])];
                self.out.code.op(Spv::ImageWrite, operands);
                return None;
            }
            _ => self.sample(builtin, &call, ty, image),
        })
    }

    /// The extents, followed by the number of layers if the texture has them.
    fn size(&mut self, call: &TextureCall, image: Word) -> Word {
        let texture = call.texture;
        let ty =
            Type::vector(Scalar::U32, texture.dimension.extents() + u32::from(texture.arrayed));
        if !texture.has_mip_levels() {
            return self.query(Spv::ImageQuerySize, ty, &[image]);
        }
        let level = self.value_or_zero(call.get(Role::Level));
        self.query(Spv::ImageQuerySizeLod, ty, &[image, level])
    }

    fn query(&mut self, op: Spv, ty: Type, operands: &[Word]) -> Word {
        self.declared.require(Capability::ImageQuery);
        self.result_of_list(op, ty, operands)
    }

    fn load_texel(&mut self, call: &TextureCall, ty: Type, image: Word) -> Word {
        let coordinates = self.coordinates(call);
        if let TextureClass::Storage(..) = call.texture.class {
            return self.result(Spv::ImageRead, ty, [image, coordinates]);
        }
        let (mask, which) = match call.get(Role::SampleIndex) {
            Some(sample) => (ImageOperands::SAMPLE, self.value(sample)),
            None => (ImageOperands::LOD, self.value(call[Role::Level])),
        };
        self.four_channels(Spv::ImageFetch, ty, &[image, coordinates, mask.bits(), which])
    }

    fn sample(&mut self, builtin: Builtin, call: &TextureCall, ty: Type, image: Word) -> Word {
        let (sampler, coordinates) = (self.value(call[Role::Sampler]), self.coordinates(call));
        let pair_ty = self.declared.sampled_image(self.type_of(call[Role::Texture]));
        let pair = self.declared.fresh_id();
        self.out.code.result(Spv::SampledImage, pair_ty, pair, [image, sampler]);

        let mut operands: Operands = smallvec![pair, coordinates];
        let reference = call.get(Role::DepthRef).map(|depth| self.value(depth));
        operands.extend(reference);
        if builtin == Builtin::TextureGather {
            operands.push(self.value_or_zero(call.get(Role::Component)));
        }
        self.push_image_operands(&mut operands, builtin, call);
        let op = match builtin {
            Builtin::TextureGather => Spv::ImageGather,
            Builtin::TextureGatherCompare => Spv::ImageDrefGather,
            Builtin::TextureSampleCompare => Spv::ImageSampleDrefImplicitLod,
            Builtin::TextureSampleCompareLevel => Spv::ImageSampleDrefExplicitLod,
            Builtin::TextureSample | Builtin::TextureSampleBias => Spv::ImageSampleImplicitLod,
            _ => Spv::ImageSampleExplicitLod,
        };
        match reference {
            Some(_) => self.result_of_list(op, ty, &operands),
            None => self.four_channels(op, ty, &operands),
        }
    }

    /// The optional operands of sampling: a mask, and then a value for each bit in order.
    fn push_image_operands(
        &mut self,
        operands: &mut Operands,
        builtin: Builtin,
        call: &TextureCall,
    ) {
        let start = operands.len();
        let mut mask = ImageOperands::NONE;
        let mut push = |bit, value| {
            mask |= bit;
            operands.push(value);
        };
        match builtin {
            Builtin::TextureSampleBias => push(ImageOperands::BIAS, self.value(call[Role::Bias])),
            Builtin::TextureSampleLevel => {
                push(ImageOperands::LOD, self.coerce(call[Role::Level], Scalar::F32));
            }
            Builtin::TextureSampleCompareLevel => {
                push(ImageOperands::LOD, self.declared.zero(Type::F32));
            }
            Builtin::TextureSampleGrad => {
                push(ImageOperands::GRAD, self.value(call[Role::Ddx]));
                push(ImageOperands::GRAD, self.value(call[Role::Ddy]));
            }
            _ => {}
        }
        if let Some(offset) = call.get(Role::Offset) {
            push(ImageOperands::CONST_OFFSET, self.value(offset));
        }
        if !mask.is_empty() {
            operands.insert(start, mask.bits());
        }
    }

    /// The coordinates, with the layer as one more of the same kind.
    fn coordinates(&mut self, call: &TextureCall) -> Word {
        let coordinates = self.value(call[Role::Coords]);
        let Some(layer) = call.get(Role::ArrayIndex) else { return coordinates };
        let ty = self.type_of(call[Role::Coords]);
        let layer = self.coerce(layer, scalar_of(ty));
        self.result(Spv::CompositeConstruct, ty.with_lanes(ty.lanes() + 1), [coordinates, layer])
    }

    /// Writes an instruction that always gives four channels, of which a depth is the first.
    fn four_channels(&mut self, op: Spv, ty: Type, operands: &[Word]) -> Word {
        let texel = self.result_of_list(op, ty.with_lanes(4), operands);
        if ty.is_scalar() { self.result(Spv::CompositeExtract, ty, [texel, 0]) } else { texel }
    }

    fn value_or_zero(&mut self, value: Option<Value>) -> Word {
        match value {
            Some(value) => self.value(value),
            None => self.declared.u32(0),
        }
    }
}
