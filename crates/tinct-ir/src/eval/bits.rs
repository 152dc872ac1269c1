//! The built-in functions that count, move, reinterpret and pack bits.

use super::composite::Lanes;
use super::half::{f16_bits, f16_from_bits};
use super::scalar::{convert, real, whole, wrapped};
use super::{Fault, Mode};
use crate::Builtin::{self, *};
use crate::{Code, Number, Scalar, Type};
use smallvec::smallvec;

/// `count` set bits, for a count up to 32.
fn mask(count: u32) -> i64 {
    (1 << count) - 1
}

/// `count` bits of `word` from `offset` up, perhaps with the highest taken for a sign.
fn field(word: i64, offset: u32, count: u32, signed: bool) -> i64 {
    let bits = word >> offset & mask(count);
    let negative = signed && count > 0 && bits >> (count - 1) != 0;
    if negative { bits | !mask(count) } else { bits }
}

/// One lane of a function of 32-bit integers.
pub(super) fn bit_function(builtin: Builtin, args: &[Number]) -> Number {
    let (scalar, value) = (args[0].scalar(), whole(args[0]));
    let (word, arg) = (value as u32, |index: usize| whole(args[index]) as u32);
    // At run time, a field may reach past the word, and is cut short.
    let bounds = |first: usize| {
        let offset = arg(first).min(32);
        (offset, arg(first + 1).min(32 - offset))
    };
    let result = match builtin {
        CountLeadingZeros => word.leading_zeros().into(),
        CountOneBits => word.count_ones().into(),
        CountTrailingZeros => word.trailing_zeros().into(),
        ExtractBits => {
            let (offset, count) = bounds(1);
            field(value, offset, count, scalar == Scalar::I32)
        }
        FirstLeadingBit => value.max(!value).checked_ilog2().map_or(-1, i64::from),
        FirstTrailingBit if word == 0 => -1,
        FirstTrailingBit => word.trailing_zeros().into(),
        InsertBits => {
            let (offset, count) = bounds(2);
            let replaced = mask(count) << offset;
            (value & !replaced) | (whole(args[1]) << offset & replaced)
        }
        ReverseBits => word.reverse_bits().into(),
        _ => unreachable!("`{builtin}` is no function of bits"),
    };
    wrapped(scalar, result)
}

/// The bits of a number in memory.
#[inline]
pub(super) fn encode(number: Number) -> Result<u32, Fault> {
    Ok(match number {
        Number::F32(value) => value.to_bits(),
        Number::F16(value) => f16_bits(value).into(),
        Number::AbstractInt(value) => {
            encode(convert(number, if value < 0 { Scalar::I32 } else { Scalar::U32 })?)?
        }
        Number::Bool(value) => value.into(),
        _ => whole(number) as u32,
    })
}

impl Mode {
    #[inline]
    pub(super) fn decode(self, scalar: Scalar, bits: u32) -> Result<Number, Fault> {
        let number = match scalar {
            Scalar::F32 => Number::F32(f32::from_bits(bits)),
            Scalar::F16 => Number::F16(f16_from_bits(bits as u16)),
            Scalar::Bool => return Ok(Number::Bool(bits != 0)),
            _ => return Ok(wrapped(scalar, bits.into())),
        };
        if self == Mode::RunTime || real(number).is_finite() {
            return Ok(number);
        }
        let what = if real(number).is_nan() { "a NaN" } else { "an infinity" };
        let name = scalar.name();
        let message =
            format_args!("the bits {bits:#x} are {what} in `{name}`, which no constant may be");
        Err(Fault::new(Code::NotFinite, message))
    }

    pub(super) fn bitcast(self, lanes: &[Number], to: Type) -> Result<Lanes, Fault> {
        let scalar = to.scalar().expect("a numeric type");
        let (from_width, to_width) = (8 * lanes[0].scalar().size(), 8 * scalar.size());
        let mut bits = 0;
        for &lane in lanes.iter().rev() {
            bits = bits << from_width | u128::from(encode(lane)?);
        }
        let lane = |index: u32| (bits >> (index * to_width)) as u32 & mask(to_width) as u32;
        (0..to.lanes()).map(|index| self.decode(scalar, lane(index))).collect()
    }

    pub(super) fn pack(self, builtin: Builtin, lanes: &[Number]) -> Result<Lanes, Fault> {
        let width = 32 / lanes.len() as u32;
        let (unsigned_max, signed_max) = (mask(width), mask(width - 1));
        let normalized = |lane, low: f64, scale: i64| {
            (0.5 + scale as f64 * real(lane).clamp(low, 1.0)).floor() as i64
        };
        let mut word = 0;
        for &lane in lanes.iter().rev() {
            let bits = match builtin {
                Pack2x16float => encode(self.convert(lane, Scalar::F16)?)?.into(),
                Pack2x16snorm | Pack4x8snorm => normalized(lane, -1.0, signed_max),
                Pack2x16unorm | Pack4x8unorm => normalized(lane, 0.0, unsigned_max),
                Pack4xI8Clamp => whole(lane).clamp(!signed_max, signed_max),
                Pack4xU8Clamp => whole(lane).min(unsigned_max),
                _ => whole(lane),
            };
            word = word << width | bits & mask(width);
        }
        Ok(smallvec![wrapped(Scalar::U32, word)])
    }

    pub(super) fn unpack(self, builtin: Builtin, word: Number, lanes: u32) -> Result<Lanes, Fault> {
        let width = 32 / lanes;
        let normalized =
            |bits: i64, scale: i64| Number::F32((bits as f32 / scale as f32).max(-1.0));
        let lane = |index: u32| {
            let bits = |signed| field(whole(word), index * width, width, signed);
            Ok(match builtin {
                Unpack2x16float => {
                    self.convert(self.decode(Scalar::F16, bits(false) as u32)?, Scalar::F32)?
                }
                Unpack2x16snorm | Unpack4x8snorm => normalized(bits(true), mask(width - 1)),
                Unpack2x16unorm | Unpack4x8unorm => normalized(bits(false), mask(width)),
                Unpack4xI8 => wrapped(Scalar::I32, bits(true)),
                _ => wrapped(Scalar::U32, bits(false)),
            })
        };
        (0..lanes).map(lane).collect()
    }

    pub(super) fn packed_dot(self, builtin: Builtin, a: Number, b: Number) -> Result<Lanes, Fault> {
        let bytes = if builtin == Dot4I8Packed { Unpack4xI8 } else { Unpack4xU8 };
        Ok(smallvec![self.dot(&self.unpack(bytes, a, 4)?, &self.unpack(bytes, b, 4)?)?])
    }
}
