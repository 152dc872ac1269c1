//! Calls to built-in functions, and the spelling of those that only compute.

use super::Coder;
use super::conversions::scalar_of;
use super::operators::by_scalar;
use crate::spirv::Version;
use spirv::{Capability, GlslStd450Op as Glsl, Op as Spv, Word};
use tinct_ir::{Builtin, Code, Diagnostic, Family, Inst, Scalar, Type, Value};

impl Coder<'_, '_> {
    /// The id of the result, if there is one.
    pub(super) fn builtin(
        &mut self,
        builtin: Builtin,
        call: &Inst,
        args: &[Value],
    ) -> Option<Word> {
        let ty = call.ty;
        match builtin.family() {
            _ if needs_polyfill(builtin, ty) => Some(self.refuse(builtin, call)),
            Family::Const | Family::Derivative => Some(self.compute(builtin, ty, args)),
            Family::Memory => Some(self.array_length(args[0])),
            Family::Texture => self.texture(builtin, ty, args),
            Family::Atomic => self.atomic(builtin, ty, args),
            Family::Subgroup => Some(self.subgroup(builtin, ty, args)),
            Family::Barrier => {
                self.barrier(builtin);
                None
            }
        }
    }

    #[cold]
    fn refuse(&mut self, builtin: Builtin, call: &Inst) -> Word {
        let message = format!("SPIR-V has no `{builtin}`, and no transform has replaced this call");
        self.declared.fail(Diagnostic::error(Code::Unsupported, call.span, message));
        self.declared.fresh_id()
    }

    fn compute(&mut self, builtin: Builtin, ty: Type, args: &[Value]) -> Word {
        let first = self.type_of(args[0]);
        let scalar = scalar_of(first);
        match builtin {
            Builtin::Abs if scalar == Scalar::U32 => return self.value(args[0]),
            Builtin::All | Builtin::Any | Builtin::Bitcast if first == ty => {
                return self.value(args[0]);
            }
            Builtin::Select => return self.select(ty, args),
            Builtin::Mix => {
                let (from, to) = (self.value(args[0]), self.value(args[1]));
                let (factor, set) = (self.widen(args[2], ty.lanes()), self.declared.glsl());
                return self.result(Spv::ExtInst, ty, [set, Glsl::FMix as Word, from, to, factor]);
            }
            Builtin::DpdxCoarse
            | Builtin::DpdyCoarse
            | Builtin::FwidthCoarse
            | Builtin::DpdxFine
            | Builtin::DpdyFine
            | Builtin::FwidthFine => {
                self.declared.require(Capability::DerivativeControl);
            }
            _ => {}
        }
        if let Some(op) = core_op(builtin, scalar) {
            return self.apply(op, ty, [], args);
        }
        let instruction = [self.declared.glsl(), extended_op(builtin, scalar) as Word];
        self.apply(Spv::ExtInst, ty, instruction, args)
    }

    #[inline(never)]
    fn select(&mut self, ty: Type, args: &[Value]) -> Word {
        let (if_false, if_true) = (self.value(args[0]), self.value(args[1]));
        let condition = if self.declared.settings.version < Version::V1_4 {
            self.widen(args[2], ty.lanes())
        } else {
            self.value(args[2])
        };
        self.result(Spv::Select, ty, [condition, if_true, if_false])
    }
}

#[inline]
fn needs_polyfill(builtin: Builtin, result: Type) -> bool {
    use Builtin::*;
    match builtin {
        Dot => result.is_integer(),
        CountLeadingZeros | CountTrailingZeros | Saturate => true,
        Dot4I8Packed | Dot4U8Packed | Unpack4xI8 | Unpack4xU8 => true,
        Pack4xI8 | Pack4xI8Clamp | Pack4xU8 | Pack4xU8Clamp => true,
        BufferArrayView | BufferLength | BufferView => true,
        TextureSampleBaseClampToEdge | WorkgroupUniformLoad => true,
        _ => false,
    }
}

#[inline]
fn core_op(builtin: Builtin, scalar: Scalar) -> Option<Spv> {
    use Builtin::*;
    Some(match builtin {
        All => Spv::All,
        Any => Spv::Any,
        Bitcast => Spv::Bitcast,
        CountOneBits => Spv::BitCount,
        Dot => Spv::Dot,
        ExtractBits if scalar == Scalar::I32 => Spv::BitFieldSExtract,
        ExtractBits => Spv::BitFieldUExtract,
        InsertBits => Spv::BitFieldInsert,
        QuantizeToF16 => Spv::QuantizeToF16,
        ReverseBits => Spv::BitReverse,
        Transpose => Spv::Transpose,
        Dpdx => Spv::DPdx,
        DpdxCoarse => Spv::DPdxCoarse,
        DpdxFine => Spv::DPdxFine,
        Dpdy => Spv::DPdy,
        DpdyCoarse => Spv::DPdyCoarse,
        DpdyFine => Spv::DPdyFine,
        Fwidth => Spv::Fwidth,
        FwidthCoarse => Spv::FwidthCoarse,
        FwidthFine => Spv::FwidthFine,
        _ => return None,
    })
}

#[inline]
fn extended_op(builtin: Builtin, scalar: Scalar) -> Glsl {
    use Builtin::*;
    match builtin {
        Abs if scalar.is_float() => Glsl::FAbs,
        Abs => Glsl::SAbs,
        Sign if scalar.is_float() => Glsl::FSign,
        Sign => Glsl::SSign,
        // The `N` forms pass over a NaN, where the `F` forms leave the result undefined.
        Clamp => by_scalar(scalar, Glsl::NClamp, Glsl::SClamp, Glsl::UClamp),
        Max => by_scalar(scalar, Glsl::NMax, Glsl::SMax, Glsl::UMax),
        Min => by_scalar(scalar, Glsl::NMin, Glsl::SMin, Glsl::UMin),
        FirstLeadingBit if scalar == Scalar::I32 => Glsl::FindSMsb,
        FirstLeadingBit => Glsl::FindUMsb,
        FirstTrailingBit => Glsl::FindILsb,
        Acos => Glsl::Acos,
        Acosh => Glsl::Acosh,
        Asin => Glsl::Asin,
        Asinh => Glsl::Asinh,
        Atan => Glsl::Atan,
        Atan2 => Glsl::Atan2,
        Atanh => Glsl::Atanh,
        Ceil => Glsl::Ceil,
        Cos => Glsl::Cos,
        Cosh => Glsl::Cosh,
        Cross => Glsl::Cross,
        Degrees => Glsl::Degrees,
        Determinant => Glsl::Determinant,
        Distance => Glsl::Distance,
        Exp => Glsl::Exp,
        Exp2 => Glsl::Exp2,
        FaceForward => Glsl::FaceForward,
        Floor => Glsl::Floor,
        Fma => Glsl::Fma,
        Fract => Glsl::Fract,
        Frexp => Glsl::FrexpStruct,
        InverseSqrt => Glsl::InverseSqrt,
        Ldexp => Glsl::Ldexp,
        Length => Glsl::Length,
        Log => Glsl::Log,
        Log2 => Glsl::Log2,
        Modf => Glsl::ModfStruct,
        Normalize => Glsl::Normalize,
        Pack2x16float => Glsl::PackHalf2x16,
        Pack2x16snorm => Glsl::PackSnorm2x16,
        Pack2x16unorm => Glsl::PackUnorm2x16,
        Pack4x8snorm => Glsl::PackSnorm4x8,
        Pack4x8unorm => Glsl::PackUnorm4x8,
        Pow => Glsl::Pow,
        Radians => Glsl::Radians,
        Reflect => Glsl::Reflect,
        Refract => Glsl::Refract,
        Round => Glsl::RoundEven,
        Sin => Glsl::Sin,
        Sinh => Glsl::Sinh,
        Smoothstep => Glsl::SmoothStep,
        Sqrt => Glsl::Sqrt,
        Step => Glsl::Step,
        Tan => Glsl::Tan,
        Tanh => Glsl::Tanh,
        Trunc => Glsl::Trunc,
        Unpack2x16float => Glsl::UnpackHalf2x16,
        Unpack2x16snorm => Glsl::UnpackSnorm2x16,
        Unpack2x16unorm => Glsl::UnpackUnorm2x16,
        Unpack4x8snorm => Glsl::UnpackSnorm4x8,
        Unpack4x8unorm => Glsl::UnpackUnorm4x8,
        _ => unreachable!("`{builtin}` is no extended instruction"),
    }
}
