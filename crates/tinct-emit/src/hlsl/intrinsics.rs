//! Built-in functions, but for those of textures and buffers.

use super::{Feature, Hlsl};
use crate::text::{Context, Printer};
use tinct_ir::BinaryOp::{self, Add, Multiply, Subtract, Xor};
use tinct_ir::Builtin::{self, *};
use tinct_ir::{Family, Scalar, Type, Value};

/// Whether an operand is printed twice.
pub(super) fn repeats_an_operand(builtin: Builtin) -> bool {
    matches!(builtin, AtomicCompareExchangeWeak | SubgroupInclusiveAdd | SubgroupInclusiveMul)
}

/// The intrinsic that takes the same arguments.
fn intrinsic(builtin: Builtin) -> &'static str {
    match builtin {
        CountOneBits => "countbits",
        FaceForward => "faceforward",
        FirstLeadingBit => "firstbithigh",
        FirstTrailingBit => "firstbitlow",
        Fma => "mad",
        Fract => "frac",
        InverseSqrt => "rsqrt",
        Mix => "lerp",
        ReverseBits => "reversebits",
        Dot4I8Packed => "dot4add_i8packed",
        Dot4U8Packed => "dot4add_u8packed",
        Pack4xI8 => "pack_s8",
        Pack4xU8 => "pack_u8",
        Dpdx => "ddx",
        DpdxCoarse => "ddx_coarse",
        DpdxFine => "ddx_fine",
        Dpdy => "ddy",
        DpdyCoarse => "ddy_coarse",
        DpdyFine => "ddy_fine",
        FwidthCoarse => "fwidth",
        StorageBarrier | TextureBarrier => "DeviceMemoryBarrierWithGroupSync",
        WorkgroupBarrier => "GroupMemoryBarrierWithGroupSync",
        QuadBroadcast => "QuadReadLaneAt",
        QuadSwapDiagonal => "QuadReadAcrossDiagonal",
        QuadSwapX => "QuadReadAcrossX",
        QuadSwapY => "QuadReadAcrossY",
        SubgroupAdd => "WaveActiveSum",
        SubgroupAll => "WaveActiveAllTrue",
        SubgroupAnd => "WaveActiveBitAnd",
        SubgroupAny => "WaveActiveAnyTrue",
        SubgroupBallot => "WaveActiveBallot",
        SubgroupBroadcast | SubgroupShuffle => "WaveReadLaneAt",
        SubgroupBroadcastFirst => "WaveReadLaneFirst",
        SubgroupElect => "WaveIsFirstLane",
        SubgroupExclusiveAdd | SubgroupInclusiveAdd => "WavePrefixSum",
        SubgroupExclusiveMul | SubgroupInclusiveMul => "WavePrefixProduct",
        SubgroupMax => "WaveActiveMax",
        SubgroupMin => "WaveActiveMin",
        SubgroupMul => "WaveActiveProduct",
        SubgroupOr => "WaveActiveBitOr",
        SubgroupXor => "WaveActiveBitXor",
        _ => builtin.name(),
    }
}

impl Printer<'_, Hlsl> {
    #[inline(never)]
    pub(super) fn builtin(&mut self, builtin: Builtin, ty: Type, args: &[Value], context: Context) {
        match builtin.family() {
            Family::Texture => return self.texture_function(builtin, ty, args),
            Family::Memory => return self.buffer_length(args[0]),
            Family::Subgroup => self.dialect.need(Feature::Subgroups),
            _ => {}
        }
        let name = intrinsic(builtin);
        match (builtin, args) {
            (Select, &[otherwise, chosen, condition]) => {
                self.select(condition, chosen, otherwise, context);
            }
            (Bitcast, &[value]) => self.bitcast(ty, value, context),
            // These give integers of a kind of their own.
            (Sign | FirstLeadingBit, _) => self.constructor(ty, |p| p.intrinsic(name, args)),
            (
                CountOneBits | FirstTrailingBit | ReverseBits | SubgroupAnd | SubgroupOr
                | SubgroupXor,
                &[value],
            ) => self.signed_as(ty, |p| p.call_unsigned(name, value)),
            (QuantizeToF16, _) => {
                self.write("f16tof32");
                self.bracket_if(true, |p| p.call("f32tof16", args));
            }
            (Frexp | Modf, &[value]) => self.split_float(builtin, ty, value),
            (Pack2x16float, &[pair]) => self.one_liner(
                "pack_f16",
                ty,
                pair,
                "f32tof16(value.x) | (f32tof16(value.y) << 16)",
            ),
            (Unpack2x16float, &[word]) => self.one_liner(
                "unpack_f16",
                ty,
                word,
                "f16tof32(uint2(value & 0xffffu, value >> 16))",
            ),
            (Dot4I8Packed | Dot4U8Packed, _) => {
                self.dialect.need(Feature::PackedDot);
                self.write(name);
                self.write("(");
                self.values(args);
                self.write(if ty == Type::I32 { ", int(0))" } else { ", 0u)" });
            }
            (Pack4xI8 | Pack4xU8, _) => {
                self.dialect.need(Feature::Packing);
                self.constructor(ty, |p| p.call(name, args));
            }
            (Unpack4xI8 | Unpack4xU8, _) => {
                self.dialect.need(Feature::Packing);
                let is_signed = builtin == Unpack4xI8;
                self.write(if is_signed { "unpack_s8s32" } else { "unpack_u8u32" });
                let packed = if is_signed { "int8_t4_packed" } else { "uint8_t4_packed" };
                self.bracket_if(true, |p| p.call(packed, args));
            }
            (SubgroupInclusiveAdd, &[value]) => self.inclusive(name, Add, value),
            (SubgroupInclusiveMul, &[value]) => self.inclusive(name, Multiply, value),
            (SubgroupShuffleXor, &[value, mask]) => self.read_lane(value, Xor, mask),
            (SubgroupShuffleUp, &[value, delta]) => self.read_lane(value, Subtract, delta),
            (SubgroupShuffleDown, &[value, delta]) => self.read_lane(value, Add, delta),
            _ => self.intrinsic(name, args),
        }
    }

    /// A call whose first argument settles which overload it is.
    fn intrinsic(&mut self, name: &str, args: &[Value]) {
        self.write(name);
        self.write("(");
        if let [first, rest @ ..] = args {
            self.typed(*first, Context::WHOLE);
            for &arg in rest {
                self.write(", ");
                self.value(arg, Context::WHOLE);
            }
        }
        self.write(")");
    }

    /// Never HLSL 2021's `?:`, which would skip what the other arm does.
    fn select(&mut self, condition: Value, chosen: Value, otherwise: Value, context: Context) {
        let (between, arms) = match self.dialect.has_select {
            true => ([", ", ", "], Context::WHOLE),
            false => ([" ? ", " : "], Context::right_of(BinaryOp::LogicalOr)),
        };
        self.write(if self.dialect.has_select { "select" } else { "" });
        self.bracket_if(self.dialect.has_select || context != Context::WHOLE, |p| {
            p.value(condition, arms);
            p.write(between[0]);
            p.typed(chosen, arms);
            p.write(between[1]);
            p.typed(otherwise, arms);
        });
    }

    fn bitcast(&mut self, ty: Type, value: Value, context: Context) {
        let from = self.type_of(value);
        let reinterpret = match ty.scalar() {
            Some(Scalar::I32) => "asint",
            Some(Scalar::U32) => "asuint",
            _ => "asfloat",
        };
        match [from, ty].map(|ty| ty.scalar() == Some(Scalar::F16)) {
            _ if from == ty => self.value(value, context),
            [true, _] => self.call_helper("join_halves", ty, &[("value", value)], |p| {
                let (halves, joined) = match ty.is_scalar() {
                    true => ("uint2", "(halves.x | (halves.y << 16));"),
                    false => ("uint4", "(halves.xz | (halves.yw << 16));"),
                };
                p.line(&[halves, " halves = asuint16(value);"].concat());
                p.line(&["return ", reinterpret, joined].concat());
            }),
            [_, true] => self.call_helper("split_halves", ty, &[("value", value)], |p| {
                p.line(match from.is_scalar() {
                    true => "uint2 halves = asuint(value).xx >> uint2(0, 16);",
                    false => "uint4 halves = asuint(value).xxyy >> uint4(0, 16, 0, 16);",
                });
                let narrow = if from.is_scalar() { "uint16_t2" } else { "uint16_t4" };
                p.line(&["return asfloat16(", narrow, "(halves));"].concat());
            }),
            _ => self.intrinsic(reinterpret, &[value]),
        }
    }

    /// `frexp` or `modf`, whose second result HLSL gives through an argument, and as a float.
    #[cold]
    fn split_float(&mut self, builtin: Builtin, ty: Type, value: Value) {
        let from = self.type_of(value);
        let wanted = if builtin == Frexp { "split_exponent" } else { "split_fraction" };
        self.call_helper(wanted, ty, &[("value", value)], |p| {
            p.start_line();
            p.ty(from);
            p.write(" rest;\n");
            p.start_line();
            p.ty(from);
            // HLSL's mantissa has no sign.
            p.write(match builtin {
                Frexp => " fraction = abs(frexp(value, rest)) * sign(value);\n",
                _ => " fraction = modf(value, rest);\n",
            });
            p.start_line();
            p.ty(ty);
            p.write(" parts = {fraction, ");
            p.constructor(p.module.types.component(ty, 1), |p| p.write("rest"));
            p.write("};\n");
            p.line("return parts;");
        });
    }

    /// HLSL's scans leave out the invocation's own value.
    #[cold]
    fn inclusive(&mut self, scan: &str, op: BinaryOp, value: Value) {
        let ty = self.type_of(value);
        self.signed_as(ty, |p| {
            p.bracket_if(ty.scalar() != Some(Scalar::I32), |p| {
                p.call_unsigned(scan, value);
                p.out.extend([" ", op.name(), " "]);
                p.unsigned(value, Context::right_of(op));
            });
        });
    }

    #[cold]
    fn read_lane(&mut self, value: Value, op: BinaryOp, operand: Value) {
        self.write("WaveReadLaneAt(");
        self.typed(value, Context::WHOLE);
        self.out.extend([", WaveGetLaneIndex() ", op.name(), " "]);
        self.value(operand, Context::right_of(op));
        self.write(")");
    }

    fn call_unsigned(&mut self, name: &str, value: Value) {
        self.write(name);
        self.bracket_if(true, |p| p.unsigned(value, Context::WHOLE));
    }

    /// An operand, converted to `uint` if it is an `int`.
    pub(super) fn unsigned(&mut self, value: Value, context: Context) {
        let ty = self.type_of(value);
        match ty.scalar() {
            Some(Scalar::I32) => {
                self.constructor(ty.with_scalar(Scalar::U32), |p| p.values(&[value]))
            }
            _ => self.value(value, context),
        }
    }

    /// What `print` writes, converted back if `ty` is made of `int`s.
    pub(super) fn signed_as(&mut self, ty: Type, print: impl FnOnce(&mut Self)) {
        match ty.scalar() {
            Some(Scalar::I32) => self.constructor(ty, print),
            _ => print(self),
        }
    }

    /// Calls a helper that returns `expression`, in which the argument is `value`.
    #[cold]
    fn one_liner(&mut self, wanted: &'static str, result: Type, arg: Value, expression: &str) {
        self.call_helper(wanted, result, &[("value", arg)], |p| {
            p.line(&["return ", expression, ";"].concat());
        });
    }
}
