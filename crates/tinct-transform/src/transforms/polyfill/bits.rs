//! Counting bits, bit fields, and bytes packed in a word.

use super::{integer, is_signed};
use crate::engine::Builder;
use tinct_ir::BinaryOp::{And, Or, ShiftLeft, ShiftRight};
use tinct_ir::{Builtin, Inst, Scalar, Type, Value};

/// With no bit set, the first is at -1, which gives 32.
pub(super) fn count_leading_zeros(b: &mut Builder<'_>, value: Value) -> Value {
    on_unsigned(b, value, |b, bits| {
        let highest = b.apply(Builtin::FirstLeadingBit, [bits]);
        b.subtract(31, highest)
    })
}

pub(super) fn count_trailing_zeros(b: &mut Builder<'_>, value: Value) -> Value {
    on_unsigned(b, value, |b, bits| {
        let lowest = b.apply(Builtin::FirstTrailingBit, [bits]);
        b.min(lowest, 32)
    })
}

fn on_unsigned(
    b: &mut Builder<'_>,
    value: Value,
    compute: impl FnOnce(&mut Builder<'_>, Value) -> Value,
) -> Value {
    let scalar = b.ty(value).scalar().expect("an integer");
    let bits = b.convert(value, Scalar::U32);
    let result = compute(b, bits);
    b.convert(result, scalar)
}

/// Keeps the field of `extractBits` or `insertBits` inside the word.
pub(super) fn clamp_field(b: &mut Builder<'_>, call: Inst, args: &[Value]) -> Option<Value> {
    let (values, &[offset, count]) = args.split_last_chunk()?;
    let known = b.module.integer(offset).zip(b.module.integer(count));
    if known.is_some_and(|(offset, count)| offset + count <= 32) {
        return None;
    }
    let offset = b.min(offset, 32);
    let room = b.subtract(32, offset);
    let count = b.min(count, room);
    Some(b.repeat_with(call, values.iter().copied().chain([offset, count])))
}

pub(super) fn dot_bytes(b: &mut Builder<'_>, ty: Type, left: Value, right: Value) -> Value {
    b.call_helper("dot_bytes", ty, [left, right], |b, words| {
        let [left, right] = words.map(|word| unpack_bytes(b, ty.with_lanes(4), word));
        integer::dot(b, left, right)
    })
}

pub(super) fn pack_bytes(b: &mut Builder<'_>, lanes: Value) -> Value {
    let lanes = b.convert(lanes, Scalar::U32);
    b.call_helper("pack_bytes", Type::U32, [lanes], |b, [lanes]| {
        let bytes = b.binary(lanes, And, 0xff);
        let shifts = shifts(b, [0, 8, 16, 24]);
        let placed = b.binary(bytes, ShiftLeft, shifts);
        integer::reduce(b, placed, Or)
    })
}

pub(super) fn pack_clamped_bytes(b: &mut Builder<'_>, lanes: Value) -> Value {
    let ty = b.ty(lanes);
    let clamped = if is_signed(ty) {
        let (low, high) = (b.constant(ty, i8::MIN), b.constant(ty, i8::MAX));
        integer::clamp(b, lanes, low, high)
    } else {
        b.min(lanes, 0xff)
    };
    pack_bytes(b, clamped)
}

/// Moves each byte to the top of its lane, so that shifting it down extends its sign if it has one.
pub(super) fn unpack_bytes(b: &mut Builder<'_>, ty: Type, word: Value) -> Value {
    let (words, shifts) = (b.splat(word, 4), shifts(b, [24, 16, 8, 0]));
    let raised = b.binary(words, ShiftLeft, shifts);
    let raised = b.bitcast(raised, ty);
    b.binary(raised, ShiftRight, 24)
}

fn shifts(b: &mut Builder<'_>, amounts: [u32; 4]) -> Value {
    let amounts = amounts.map(|amount| b.u32(amount));
    b.construct(Type::U32.with_lanes(4), amounts)
}
