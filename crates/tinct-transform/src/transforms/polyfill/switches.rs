//! Which instructions each polyfill is for.

use tinct_ir::BinaryOp::{Add, Divide, Multiply, Remainder, ShiftLeft, ShiftRight, Subtract};
use tinct_ir::Builtin::{self, *};
use tinct_ir::{OpSet, Opcode, Polyfills as P, Type};

const OPERATORS: &[(P, &[Opcode])] = &[
    (P::FLOAT_REMAINDER, &[Opcode::binary(Remainder)]),
    (P::FLOAT_TO_INTEGER, &[Opcode::CONVERT]),
    (P::INTEGER_DIVISION, &[Opcode::integer(Divide), Opcode::integer(Remainder)]),
    (P::SHIFT, &[Opcode::integer(ShiftLeft), Opcode::integer(ShiftRight)]),
    (
        P::SIGNED_OVERFLOW,
        &[
            Opcode::integer(Add),
            Opcode::integer(Subtract),
            Opcode::integer(Multiply),
            Opcode::integer(ShiftLeft),
            Opcode::INTEGER_NEGATE,
        ],
    ),
];

const FUNCTIONS: &[(P, &[Builtin])] = &[
    (P::ACOSH.union(P::ACOSH_RANGE), &[Acosh]),
    (P::ASINH, &[Asinh]),
    (P::ATANH.union(P::ATANH_RANGE), &[Atanh]),
    (P::DEGREES, &[Degrees]),
    (P::RADIANS, &[Radians]),
    (P::SATURATE, &[Saturate]),
    (P::SMOOTHSTEP, &[Smoothstep]),
    (P::FLOAT_CLAMP.union(P::INTEGER_CLAMP), &[Clamp]),
    (P::SCALAR_LENGTH, &[Length]),
    (P::SCALAR_DISTANCE, &[Distance]),
    (P::REFLECT_VEC2F, &[Reflect]),
    (P::VECTOR_QUANTIZE, &[QuantizeToF16]),
    (P::FWIDTH_FINE, &[FwidthFine]),
    (P::INTEGER_ABS, &[Abs]),
    (P::INTEGER_SIGN, &[Sign]),
    (P::INTEGER_DOT, &[Dot]),
    (P::COUNT_LEADING_ZEROS, &[CountLeadingZeros]),
    (P::COUNT_TRAILING_ZEROS, &[CountTrailingZeros]),
    (P::FIRST_LEADING_BIT, &[FirstLeadingBit]),
    (P::FIRST_TRAILING_BIT, &[FirstTrailingBit]),
    (P::EXTRACT_BITS.union(P::EXTRACT_BITS_RANGE), &[ExtractBits]),
    (P::INSERT_BITS.union(P::INSERT_BITS_RANGE), &[InsertBits]),
    (P::DOT_4X8, &[Dot4I8Packed, Dot4U8Packed]),
    (P::PACK_4X8, &[Pack4xI8, Pack4xU8]),
    (P::PACK_4X8_CLAMP, &[Pack4xI8Clamp, Pack4xU8Clamp]),
    (P::UNPACK_4X8, &[Unpack4xI8, Unpack4xU8]),
    (P::NORM_4X8, &[Pack4x8snorm, Pack4x8unorm, Unpack4x8snorm, Unpack4x8unorm]),
    (P::NORM_2X16, &[Pack2x16snorm, Pack2x16unorm, Unpack2x16snorm, Unpack2x16unorm]),
    (P::SAMPLE_CLAMP_TO_EDGE, &[TextureSampleBaseClampToEdge]),
    (P::SAMPLE_BIAS_RANGE, &[TextureSampleBias]),
    (P::WORKGROUP_UNIFORM_LOAD, &[WorkgroupUniformLoad]),
];

pub(super) fn triggers(on: P) -> OpSet {
    let operators = OPERATORS.iter().filter(|(polyfills, _)| on.intersects(*polyfills));
    let functions = FUNCTIONS.iter().filter(|(polyfills, _)| on.intersects(*polyfills));
    let operators = operators.map(|(_, opcodes)| OpSet::of(opcodes));
    let functions = functions.map(|(_, builtins)| OpSet::builtins(builtins));
    operators.chain(functions).fold(OpSet::EMPTY, OpSet::union)
}

pub(super) fn for_clamp(ty: Type) -> P {
    if ty.is_integer() { P::INTEGER_CLAMP } else { P::FLOAT_CLAMP }
}
