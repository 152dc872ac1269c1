//! Which instructions each polyfill is for.

use tinct_ir::BinaryOp::{Add, Divide, Multiply, Remainder, ShiftLeft, ShiftRight, Subtract};
use tinct_ir::Builtin::{self, *};
use tinct_ir::{OpSet, Opcode, Polyfills as P};

const OPERATORS: &[(P, OpSet)] = &[
    (P::FLOAT_REMAINDER, OpSet::of(&[Opcode::binary(Remainder)])),
    (P::FLOAT_TO_INTEGER, OpSet::of(&[Opcode::CONVERT_TO_INTEGER])),
    (P::INTEGER_CLAMP, OpSet::of(&[Opcode::INTEGER_CLAMP])),
    (P::INTEGER_DOT, OpSet::of(&[Opcode::INTEGER_DOT])),
    (P::INTEGER_DIVISION, OpSet::integers(&[Divide, Remainder])),
    (P::SHIFT, OpSet::integers(&[ShiftLeft, ShiftRight])),
    (
        P::SIGNED_OVERFLOW,
        OpSet::of(&[
            Opcode::signed(Add),
            Opcode::signed(Subtract),
            Opcode::signed(Multiply),
            Opcode::signed(ShiftLeft),
            Opcode::INTEGER_NEGATE,
        ]),
    ),
];

const FUNCTIONS: &[(P, &[Builtin])] = &[
    (P::ACOSH.union(P::ACOSH_RANGE), &[Acosh]),
    (P::ASIN, &[Asin]),
    (P::ASINH, &[Asinh]),
    (P::ATANH.union(P::ATANH_RANGE), &[Atanh]),
    (P::DEGREES, &[Degrees]),
    (P::RADIANS, &[Radians]),
    (P::SATURATE, &[Saturate]),
    (P::SMOOTHSTEP, &[Smoothstep]),
    (P::FLOAT_CLAMP, &[Clamp]),
    (P::SCALAR_LENGTH, &[Length]),
    (P::SCALAR_DISTANCE, &[Distance]),
    (P::REFLECT_VEC2F, &[Reflect]),
    (P::QUANTIZE.union(P::VECTOR_QUANTIZE), &[QuantizeToF16]),
    (P::FMA, &[Fma]),
    (P::FWIDTH_FINE, &[FwidthFine]),
    (P::INTEGER_ABS, &[Abs]),
    (P::INTEGER_SIGN, &[Sign]),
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

/// The two tables, by the number of each polyfill's bit.
static BY_BIT: [OpSet; 64] = {
    let (mut sets, mut row) = ([OpSet::EMPTY; 64], 0);
    while row < OPERATORS.len() + FUNCTIONS.len() {
        let (polyfills, set) = match row.checked_sub(OPERATORS.len()) {
            None => OPERATORS[row],
            Some(row) => (FUNCTIONS[row].0, OpSet::builtins(FUNCTIONS[row].1)),
        };
        let mut bits = polyfills.bits();
        while bits != 0 {
            sets[bits.trailing_zeros() as usize] = set;
            bits &= bits - 1;
        }
        row += 1;
    }
    sets
};

pub(super) fn triggers(on: P) -> OpSet {
    let (mut all, mut bits) = (OpSet::EMPTY, on.bits());
    while bits != 0 {
        all |= BY_BIT[bits.trailing_zeros() as usize];
        bits &= bits - 1;
    }
    all
}
