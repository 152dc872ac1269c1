//! Four bytes, or two halves, packed in a word.

use super::{clamp, integer, is_signed};
use crate::engine::Builder;
use tinct_ir::BinaryOp::{And, Divide, Or, ShiftLeft, ShiftRight};
use tinct_ir::{Builtin, Scalar, Type, Value};

pub(super) fn rewrite(
    b: &mut Builder<'_>,
    ty: Type,
    builtin: Builtin,
    args: &[Value],
) -> Option<Value> {
    use Builtin::*;
    Some(match (builtin, args) {
        (Dot4I8Packed | Dot4U8Packed, &[left, right]) => dot(b, ty, left, right),
        (Pack4xI8 | Pack4xU8, &[lanes]) => pack(b, lanes),
        (Pack4xI8Clamp | Pack4xU8Clamp, &[lanes]) => pack_clamped(b, lanes),
        (Unpack4xI8 | Unpack4xU8, &[word]) => unpack(b, ty, word),
        (Pack4x8snorm | Pack2x16snorm, &[lanes]) => pack_normalized(b, lanes, Scalar::I32),
        (Pack4x8unorm | Pack2x16unorm, &[lanes]) => pack_normalized(b, lanes, Scalar::U32),
        (Unpack4x8snorm | Unpack2x16snorm, &[word]) => unpack_normalized(b, ty, word, Scalar::I32),
        (Unpack4x8unorm | Unpack2x16unorm, &[word]) => unpack_normalized(b, ty, word, Scalar::U32),
        _ => return None,
    })
}

fn dot(b: &mut Builder<'_>, ty: Type, left: Value, right: Value) -> Value {
    b.call_helper("dot_bytes", ty, [left, right], |b, words| {
        let [left, right] = words.map(|word| unpack(b, ty.with_lanes(4), word));
        integer::dot(b, left, right)
    })
}

fn pack(b: &mut Builder<'_>, lanes: Value) -> Value {
    let lanes = b.convert(lanes, Scalar::U32);
    let ty = b.ty(lanes);
    let name = if ty.lanes() == 4 { "pack_bytes" } else { "pack_halves" };
    b.call_helper(name, Type::U32, [lanes], |b, [lanes]| {
        let fields = b.binary(lanes, And, highest(ty));
        let shifts = b.lanes_of(ty.lanes(), |lane| lane * width(ty));
        let placed = b.binary(fields, ShiftLeft, shifts);
        integer::reduce(b, placed, Or)
    })
}

fn pack_clamped(b: &mut Builder<'_>, lanes: Value) -> Value {
    let ty = b.ty(lanes);
    let clamped = if is_signed(ty) {
        let (low, high) = (b.constant(ty, i8::MIN), b.constant(ty, i8::MAX));
        clamp(b, lanes, low, high)
    } else {
        b.min(lanes, 0xff)
    };
    pack(b, clamped)
}

fn pack_normalized(b: &mut Builder<'_>, lanes: Value, field: Scalar) -> Value {
    let fields = b.ty(lanes).with_scalar(field);
    let unit = b.clamp(lanes, if is_signed(fields) { -1 } else { 0 }, 1);
    let scaled = b.multiply(unit, highest(fields));
    let raised = b.add(scaled, 0.5);
    let rounded = b.apply(Builtin::Floor, [raised]);
    let whole = b.convert(rounded, field);
    pack(b, whole)
}

/// Moves each field to the top of its lane, so that shifting it down extends its sign if it has one.
fn unpack(b: &mut Builder<'_>, ty: Type, word: Value) -> Value {
    let spare = 32 - width(ty);
    let words = b.splat(word, ty.lanes());
    let shifts = b.lanes_of(ty.lanes(), |lane| spare - lane * width(ty));
    let raised = b.binary(words, ShiftLeft, shifts);
    let raised = b.bitcast(raised, ty);
    b.binary(raised, ShiftRight, spare)
}

fn unpack_normalized(b: &mut Builder<'_>, ty: Type, word: Value, field: Scalar) -> Value {
    let fields = ty.with_scalar(field);
    let whole = unpack(b, fields, word);
    let whole = b.convert(whole, Scalar::F32);
    let unit = b.binary(whole, Divide, highest(fields));
    if is_signed(fields) { b.max(unit, -1) } else { unit }
}

/// How many bits each lane of `ty` gets.
fn width(ty: Type) -> u32 {
    32 / ty.lanes()
}

fn highest(ty: Type) -> u32 {
    (1 << (width(ty) - u32::from(is_signed(ty)))) - 1
}
