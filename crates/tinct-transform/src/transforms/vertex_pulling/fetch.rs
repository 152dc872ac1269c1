//! Reads one attribute from a buffer of words. As a stride is a whole number of words, and no
//! component straddles two, only the choice of word is left for run time.

use super::format::Encoding;
use super::layout::Source;
use crate::engine::Builder;
use smallvec::SmallVec;
use tinct_ir::BinaryOp::{Divide, ShiftLeft, ShiftRight};
use tinct_ir::{Builtin, Scalar, Type, Value};

/// One component, and where in its word it is.
#[derive(Clone, Copy)]
struct Field {
    word: Value,
    start: u32,
    bits: u32,
}

/// The input of type `ty`, from the element that starts at word `first`, or with none, at word 0.
pub(super) fn fetch(
    b: &mut Builder<'_>,
    source: Source,
    buffer: Value,
    first: Option<Value>,
    ty: Type,
) -> Value {
    let format = source.format;
    let stored = format.components().min(ty.lanes());
    let mut fields = SmallVec::<[Field; 4]>::new();
    let mut last = None;
    for component in 0..stored {
        let (start, bits) = format.field(component);
        let start = source.offset % 4 * 8 + start;
        let at = source.offset / 4 + start / 32;
        let word = match last {
            Some((known, word)) if known == at => word,
            _ => load_word(b, buffer, first, at),
        };
        last = Some((at, word));
        fields.push(Field { word, start: start % 32, bits });
    }
    let value = match (format.encoding(), fields[0].bits) {
        (Encoding::Float, 16) => halves(b, &fields),
        (Encoding::Unorm, _) => normalized(b, &fields, Scalar::U32),
        (Encoding::Snorm, _) => normalized(b, &fields, Scalar::I32),
        _ => extract(b, &fields, format.scalar()),
    };
    let value = b.convert(value, ty.scalar().expect("an input is numeric"));
    if stored == ty.lanes() {
        return value;
    }
    // The components that the format lacks are those of (0, 0, 0, 1).
    let rest = (stored..ty.lanes()).map(|lane| b.constant(ty.with_lanes(1), u8::from(lane == 3)));
    let parts: SmallVec<[Value; 4]> = [value].into_iter().chain(rest).collect();
    b.construct(ty, parts)
}

fn load_word(b: &mut Builder<'_>, buffer: Value, first: Option<Value>, offset: u32) -> Value {
    let index = match first {
        Some(first) if offset == 0 => first,
        Some(first) => b.add(first, offset),
        None => b.u32(offset),
    };
    let pointer = b.index(buffer, index);
    b.load(pointer)
}

/// A lane for each field. A single one is a scalar.
fn lanes(
    b: &mut Builder<'_>,
    fields: &[Field],
    mut lane: impl FnMut(&mut Builder<'_>, Field) -> Value,
) -> Value {
    let lanes: SmallVec<[Value; 4]> = fields.iter().map(|&field| lane(b, field)).collect();
    let count = lanes.len() as u32;
    match lanes.iter().all(|&lane| lane == lanes[0]) {
        true => b.splat(lanes[0], count),
        false => b.construct(b.ty(lanes[0]).with_lanes(count), lanes),
    }
}

/// Moves each field to the top of its lane, so that shifting it down extends its sign if it has one.
fn extract(b: &mut Builder<'_>, fields: &[Field], scalar: Scalar) -> Value {
    let shift = |b: &mut Builder<'_>, value, op, amount: fn(Field) -> u32| {
        let amounts = lanes(b, fields, |b, field| b.u32(amount(field)));
        if b.is_known(amounts, |amount| amount == 0) { value } else { b.binary(value, op, amounts) }
    };
    let words = lanes(b, fields, |_, field| field.word);
    let raised = shift(b, words, ShiftLeft, |field| 32 - field.start - field.bits);
    let raised = b.bitcast(raised, b.ty(raised).with_scalar(scalar));
    shift(b, raised, ShiftRight, |field| 32 - field.bits)
}

fn normalized(b: &mut Builder<'_>, fields: &[Field], scalar: Scalar) -> Value {
    let is_signed = scalar == Scalar::I32;
    let whole = extract(b, fields, scalar);
    let whole = b.convert(whole, Scalar::F32);
    let highest = lanes(b, fields, |b, field| {
        b.constant(Type::F32, (1u32 << (field.bits - u32::from(is_signed))) - 1)
    });
    let unit = b.binary(whole, Divide, highest);
    if is_signed { b.max(unit, -1) } else { unit }
}

fn halves(b: &mut Builder<'_>, fields: &[Field]) -> Value {
    let mut last = None;
    lanes(b, fields, |b, Field { word, start, .. }| {
        let pair = match last {
            Some((known, pair)) if known == word => pair,
            _ => b.builtin(Builtin::Unpack2x16float, Type::F32.with_lanes(2), [word]),
        };
        last = Some((word, pair));
        b.component(pair, start / 16)
    })
}
