//! Floating-point functions and conversions.

use super::is_signed;
use crate::engine::Builder;
use smallvec::SmallVec;
use tinct_ir::BinaryOp::Divide;
use tinct_ir::{Builtin, Op, Scalar, Type, Value};

/// WGSL saturates, at the last values that both types can hold.
pub(super) fn to_integer(b: &mut Builder<'_>, ty: Type, value: Value) -> Value {
    let (low, high) = match (b.ty(value).scalar(), is_signed(ty)) {
        (Some(Scalar::F16), true) => (-65504.0, 65504.0),
        (Some(Scalar::F16), false) => (0.0, 65504.0),
        (_, true) => (-2147483648.0, 2147483520.0),
        (_, false) => (0.0, 4294967040.0),
    };
    let in_range = b.clamp(value, low, high);
    b.push(Op::Convert(in_range), ty)
}

/// The targets' own `smoothstep` is undefined where the edges are in falling order.
pub(super) fn smoothstep(b: &mut Builder<'_>, edge0: Value, edge1: Value, x: Value) -> Value {
    b.call_helper("smooth_step", b.ty(x), [edge0, edge1, x], |b, [edge0, edge1, x]| {
        let (past, width) = (b.subtract(x, edge0), b.subtract(edge1, edge0));
        let share = b.binary(past, Divide, width);
        let t = b.clamp(share, 0, 1);
        let (square, twice) = (b.multiply(t, t), b.multiply(t, 2));
        let ease = b.subtract(3, twice);
        b.multiply(square, ease)
    })
}

/// Some drivers crash on the vector form.
pub(super) fn quantize_lanes(b: &mut Builder<'_>, vector: Value) -> Value {
    let ty = b.ty(vector);
    let quantize = |index| {
        let lane = b.component(vector, index);
        b.apply(Builtin::QuantizeToF16, [lane])
    };
    let lanes: SmallVec<[Value; 4]> = (0..ty.lanes()).map(quantize).collect();
    b.construct(ty, lanes)
}
