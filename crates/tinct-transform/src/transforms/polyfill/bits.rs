//! Finding and counting bits, and bit fields.

use super::is_signed;
use crate::engine::Builder;
use tinct_ir::BinaryOp::{self, And, Equal, GreaterEqual, Or, ShiftLeft, ShiftRight, Xor};
use tinct_ir::{Builtin, Inst, Scalar, Value};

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

pub(super) fn first_leading_bit(b: &mut Builder<'_>, mut value: Value) -> Value {
    if is_signed(b.ty(value)) {
        // The bit to find is the highest that differs from the sign.
        let sign = b.binary(value, ShiftRight, 31);
        value = b.binary(value, Xor, sign);
    }
    on_unsigned(b, value, highest_bit)
}

pub(super) fn first_trailing_bit(b: &mut Builder<'_>, value: Value) -> Value {
    on_unsigned(b, value, |b, bits| {
        let negated = b.subtract(0, bits);
        let lowest = b.binary(bits, And, negated);
        highest_bit(b, lowest)
    })
}

/// Finds the position's own bits, highest first.
fn highest_bit(b: &mut Builder<'_>, bits: Value) -> Value {
    let ty = b.ty(bits);
    b.call_helper("highest_bit", ty, [bits], |b, [bits]| {
        let zero = b.zero(ty);
        let digit = |b: &mut Builder<'_>, rest, half: u32| {
            let is_above = b.binary(rest, GreaterEqual, 1u32 << half);
            b.select(zero, half, is_above)
        };
        let first = digit(b, bits, 16);
        let position = [8, 4, 2, 1].into_iter().fold(first, |position, half| {
            let rest = b.binary(bits, ShiftRight, position);
            let next = digit(b, rest, half);
            b.binary(position, Or, next)
        });
        let is_empty = b.binary(bits, Equal, 0);
        b.select(position, u32::MAX, is_empty)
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
pub(super) fn guard_field(b: &mut Builder<'_>, call: Inst, args: &[Value]) -> Option<Value> {
    let (values, &[offset, count]) = args.split_last_chunk()?;
    let known = b.module.integer(offset).zip(b.module.integer(count));
    if known.is_some_and(|(offset, count)| offset + count <= 32) {
        return None;
    }
    let field = clamp_field(b, offset, count);
    Some(b.repeat_with(call, values.iter().copied().chain(field)))
}

fn clamp_field(b: &mut Builder<'_>, offset: Value, count: Value) -> [Value; 2] {
    let offset = b.min(offset, 32);
    let room = b.subtract(32, offset);
    [offset, b.min(count, room)]
}

/// Moves the field to the top of the word, so that shifting it down extends its sign if it has one.
pub(super) fn extract(b: &mut Builder<'_>, args: [Value; 3]) -> Value {
    b.call_helper("extract_bits", b.ty(args[0]), args, |b, [word, offset, count]| {
        let [offset, count] = clamp_field(b, offset, count);
        let spare = b.subtract(32, count);
        let above = b.subtract(spare, offset);
        let raised = shift(b, word, ShiftLeft, above);
        let field = shift(b, raised, ShiftRight, spare);
        let is_empty = b.binary(count, Equal, 0);
        b.select(field, 0, is_empty)
    })
}

pub(super) fn insert(b: &mut Builder<'_>, args: [Value; 4]) -> Value {
    let ty = b.ty(args[0]);
    b.call_helper("insert_bits", ty, args, |b, [word, field, offset, count]| {
        let [offset, count] = clamp_field(b, offset, count);
        let (ones, spare) = (b.u32(u32::MAX), b.subtract(32, count));
        let mask = shift(b, ones, ShiftRight, spare);
        let mask = shift(b, mask, ShiftLeft, offset);
        let is_empty = b.binary(count, Equal, 0);
        let mask = b.select(mask, 0, is_empty);
        let mask = b.convert(mask, ty.scalar().expect("an integer"));
        let (mask, placed) = (b.splat(mask, ty.lanes()), shift(b, field, ShiftLeft, offset));
        let changes = b.binary(word, Xor, placed);
        let changes = b.binary(changes, And, mask);
        b.binary(word, Xor, changes)
    })
}

/// By a scalar amount, which is 32 only for an empty field.
fn shift(b: &mut Builder<'_>, value: Value, op: BinaryOp, amount: Value) -> Value {
    let amount = b.binary(amount, And, 31);
    let amount = b.splat(amount, b.ty(value).lanes());
    b.binary(value, op, amount)
}
