//! Sampling, loading, storing and measuring images.

use super::builder::Values;
use crate::binary::Instruction;
use crate::meanings::Meaning;
use crate::reader::Reader;
use crate::refusal::Result;
use spirv::{ImageOperands, Op as Spv, Word};
use tinct_ir::Builtin::{self, *};
use tinct_ir::{BinaryOp, Role, Scalar, Texture, TextureClass, Type, Value};

/// The arguments gathered for a texture function.
struct Call {
    texture: Texture,
    args: [Option<Value>; Role::Texel as usize + 1],
}

impl Call {
    fn get(&self, role: Role) -> Option<Value> {
        self.args[role as usize]
    }

    fn set(&mut self, role: Role, value: Value) {
        self.args[role as usize] = Some(value);
    }

    fn take(&mut self, role: Role) -> Option<Value> {
        self.args[role as usize].take()
    }
}

impl Reader<'_> {
    pub(super) fn regroup_handles(&mut self, inst: Instruction) -> Result {
        let [_, id, image] = inst.take()?;
        let (texture, _) = self.texture_and_sampler(image)?;
        if inst.op == Spv::Image {
            return self.bind(id, texture);
        }
        let sampler = self.place(inst.get(3))?.whole()?;
        self.bind(id, Meaning::SampledImage { texture, sampler })
    }

    fn texture_and_sampler(&mut self, id: Word) -> Result<(Value, Option<Value>)> {
        match self.meaning(id)? {
            Meaning::SampledImage { texture, sampler } => Ok((texture, Some(sampler))),
            _ => Ok((self.place(id)?.whole()?, None)),
        }
    }

    fn start_call(&mut self, image: Word) -> Result<Call> {
        let (handle, sampler) = self.texture_and_sampler(image)?;
        let Some(texture) = self.module.types.texture(self.ty(handle)) else {
            fail!(InvalidSpirv, "%{image} must be an image")
        };
        let mut call = Call { texture, args: Default::default() };
        call.set(Role::Texture, handle);
        call.args[Role::Sampler as usize] = sampler;
        Ok(call)
    }

    fn finish_call(&mut self, builtin: Builtin, ty: Type, call: &Call) -> Result<Value> {
        let args: Values =
            Role::of(builtin, call.texture).filter_map(|role| call.get(role)).collect();
        self.builtin(builtin, ty, &args)
    }

    pub(super) fn image(&mut self, inst: Instruction, ty: Type) -> Result<Value> {
        let mut call = self.start_call(inst.get(0))?;
        let texel = match inst.op {
            Spv::ImageQuerySize | Spv::ImageQuerySizeLod => return self.size(call, inst),
            Spv::ImageQueryLevels => return self.finish_call(TextureNumLevels, Type::U32, &call),
            Spv::ImageQuerySamples => return self.finish_call(TextureNumSamples, Type::U32, &call),
            Spv::ImageQueryLod | Spv::ImageQueryFormat | Spv::ImageQueryOrder => {
                fail!(Unsupported, "this query")
            }
            Spv::ImageFetch | Spv::ImageRead => {
                self.address(&mut call, inst.get(1), inst.after(2))?;
                self.finish_call(TextureLoad, call.texture.texel(), &call)?
            }
            _ => self.sample(call, inst)?,
        };
        self.resize(texel, ty.lanes().max(1))
    }

    pub(super) fn write_texel(&mut self, inst: Instruction) -> Result {
        let [image, coordinates, texel] = inst.take()?;
        let mut call = self.start_call(image)?;
        self.address(&mut call, coordinates, inst.after(3))?;
        let texel = self.operand(texel, Some(call.texture.channel()))?;
        call.set(Role::Texel, self.resize(texel, 4)?);
        self.finish_call(TextureStore, Type::VOID, &call).map(drop)
    }

    /// Drops lanes, or adds those that a format with fewer channels reads as.
    fn resize(&mut self, texel: Value, lanes: u32) -> Result<Value> {
        let ty = self.ty(texel);
        if lanes <= ty.lanes() {
            return self.swizzle(texel, &[0, 1, 2, 3][..lanes as usize]);
        }
        let mut parts = Values::from_slice(&[texel]);
        for lane in ty.lanes()..lanes {
            parts.push(self.filled(ty.with_lanes(1), (lane == 3).into())?);
        }
        self.construct(ty.with_lanes(lanes), &parts)
    }

    fn size(&mut self, mut call: Call, inst: Instruction) -> Result<Value> {
        if inst.op == Spv::ImageQuerySizeLod {
            call.set(Role::Level, self.lanes(inst.get(1))?);
        }
        let extents = call.texture.dimension.extents();
        let size = self.finish_call(TextureDimensions, Type::U32.with_lanes(extents), &call)?;
        if !call.texture.arrayed {
            return Ok(size);
        }
        let layers = self.finish_call(TextureNumLayers, Type::U32, &call)?;
        self.construct(Type::U32.with_lanes(extents + 1), &[size, layers])
    }

    /// SPIR-V has the layer or the divisor of a projection as one more coordinate, which this gives.
    fn coordinates(&mut self, call: &mut Call, id: Word, has_more: bool) -> Result<Option<Value>> {
        let (all, count) = (self.lanes(id)?, call.texture.dimension.coordinates());
        call.set(Role::Coords, self.swizzle(all, &[0, 1, 2][..count as usize])?);
        has_more.then(|| self.component(all, count)).transpose()
    }

    /// The arguments that pick one texel.
    fn address(&mut self, call: &mut Call, coordinates: Word, operands: &[Word]) -> Result {
        call.args[Role::ArrayIndex as usize] =
            self.coordinates(call, coordinates, call.texture.arrayed)?;
        self.image_operands(call, operands)?;
        if let Some((coordinates, offset)) = call.get(Role::Coords).zip(call.take(Role::Offset)) {
            let offset = self.conform(offset, self.ty(coordinates))?;
            call.set(Role::Coords, self.binary(coordinates, BinaryOp::Add, offset)?);
        }
        if call.get(Role::Level).is_none() {
            call.set(Role::Level, self.u32(0));
        }
        Ok(())
    }

    fn image_operands(&mut self, call: &mut Call, operands: &[Word]) -> Result {
        const ROLES: [(ImageOperands, Role); 7] = [
            (ImageOperands::BIAS, Role::Bias),
            (ImageOperands::LOD, Role::Level),
            (ImageOperands::GRAD, Role::Ddx),
            (ImageOperands::GRAD, Role::Ddy),
            (ImageOperands::CONST_OFFSET, Role::Offset),
            (ImageOperands::OFFSET, Role::Offset),
            (ImageOperands::SAMPLE, Role::SampleIndex),
        ];
        let Some((&mask, ids)) = operands.split_first() else { return Ok(()) };
        let (mask, mut ids) = (ImageOperands::from_bits_retain(mask), ids.iter());
        ensure!(!mask.contains(ImageOperands::MIN_LOD), Unsupported, "a least level of detail");
        let has_four = mask.intersects(ImageOperands::CONST_OFFSETS | ImageOperands::OFFSETS);
        ensure!(!has_four, Unsupported, "a gather with four offsets");
        for (_, role) in ROLES.into_iter().filter(|&(operand, _)| mask.contains(operand)) {
            let kind = (role == Role::Offset).then_some(Scalar::I32);
            call.set(role, self.operand(ids.next().copied().unwrap_or(0), kind)?);
        }
        Ok(())
    }

    fn sample(&mut self, mut call: Call, inst: Instruction) -> Result<Value> {
        use Spv::*;
        let compares = matches!(
            inst.op,
            ImageSampleDrefImplicitLod
                | ImageSampleDrefExplicitLod
                | ImageSampleProjDrefImplicitLod
                | ImageSampleProjDrefExplicitLod
                | ImageDrefGather
        );
        let projects = (ImageSampleProjImplicitLod as u32..=ImageSampleProjDrefExplicitLod as u32)
            .contains(&(inst.op as u32));
        let third = if compares {
            Some(Role::DepthRef)
        } else {
            (inst.op == ImageGather).then_some(Role::Component)
        };
        if let Some(role) = third {
            call.set(role, self.lanes(inst.get(2))?);
        }
        let has_more = projects || call.texture.arrayed;
        match self.coordinates(&mut call, inst.get(1), has_more)? {
            Some(divisor) if projects => {
                for role in [Role::Coords, Role::DepthRef] {
                    if let Some(value) = call.get(role) {
                        call.set(role, self.binary(value, BinaryOp::Divide, divisor)?);
                    }
                }
            }
            Some(layer) => call.set(Role::ArrayIndex, self.nearest_integer(layer)?),
            None => {}
        }
        self.image_operands(&mut call, inst.after(2 + usize::from(third.is_some())))?;
        let is_fixed = call.get(Role::Offset).is_none_or(|offset| offset.as_const().is_some());
        ensure!(is_fixed, Unsupported, "a texel offset that is not constant");
        let has_compared = call
            .get(Role::Sampler)
            .is_some_and(|sampler| self.ty(sampler) == Type::SAMPLER_COMPARISON);
        ensure!(compares || !has_compared, Unsupported, "a sampler that both compares and filters");

        let four = Type::vector(call.texture.channel(), 4);
        let (builtin, ty) = match inst.op {
            ImageGather => (TextureGather, four),
            ImageDrefGather => (TextureGatherCompare, four),
            _ if compares => (self.comparison(&call)?, Type::F32),
            _ => (self.filter(&mut call)?, call.texture.texel()),
        };
        self.finish_call(builtin, ty, &call)
    }

    fn nearest_integer(&mut self, float: Value) -> Result<Value> {
        let rounded = self.apply(Round, &[float])?;
        self.convert(rounded, Scalar::I32)
    }

    fn comparison(&self, call: &Call) -> Result<Builtin> {
        let is_zero =
            |value: Value| value.as_const().is_some_and(|c| self.module.constants.is_zero(c));
        let is_plain = [Role::Bias, Role::Level, Role::Ddx, Role::Ddy]
            .iter()
            .all(|&role| call.get(role).is_none_or(is_zero));
        ensure!(is_plain, Unsupported, "a depth comparison with a bias, level or gradient but 0");
        let is_explicit = call.get(Role::Level).or(call.get(Role::Ddx)).is_some();
        Ok(if is_explicit { TextureSampleCompareLevel } else { TextureSampleCompare })
    }

    fn filter(&mut self, call: &mut Call) -> Result<Builtin> {
        let is_depth = call.texture.class == TextureClass::Depth;
        let is_float = call.texture.channel() == Scalar::F32;
        ensure!(is_float, Unsupported, "sampling an image of integers");
        Ok(match (call.get(Role::Level), call.get(Role::Bias), call.get(Role::Ddx)) {
            (Some(level), ..) if is_depth => {
                call.set(Role::Level, self.nearest_integer(level)?);
                TextureSampleLevel
            }
            (Some(_), ..) => TextureSampleLevel,
            (None, None, None) => TextureSample,
            _ if is_depth => fail!(Unsupported, "sampling a depth image with a bias or gradient"),
            (None, Some(_), _) => TextureSampleBias,
            (None, None, Some(_)) => TextureSampleGrad,
        })
    }
}
