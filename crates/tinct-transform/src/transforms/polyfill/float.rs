//! Floating-point functions and conversions.

use super::is_signed;
use crate::engine::Builder;
use smallvec::SmallVec;
use tinct_ir::BinaryOp::{Divide, GreaterEqual, Less};
use tinct_ir::{Builtin, Inst, Op, Scalar, Type, Value};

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

pub(super) fn quantize(b: &mut Builder<'_>, value: Value) -> Value {
    const PAIR: Type = Type::F32.with_lanes(2);
    let ty = b.ty(value);
    b.call_helper("quantize_to_f16", ty, [value], |b, [value]| {
        let round_trip = |index| {
            let lane = if ty.is_scalar() { value } else { b.component(value, index) };
            let pair = b.splat(lane, 2);
            let packed = b.builtin(Builtin::Pack2x16float, Type::U32, [pair]);
            let pair = b.builtin(Builtin::Unpack2x16float, PAIR, [packed]);
            b.component(pair, 0)
        };
        let lanes: SmallVec<[Value; 4]> = (0..ty.lanes()).map(round_trip).collect();
        if ty.is_scalar() { lanes[0] } else { b.construct(ty, lanes) }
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

/// HLSL's own `%` is far less precise, and GLSL's `mod` rounds down.
pub(super) fn remainder(b: &mut Builder<'_>, ty: Type, left: Value, right: Value) -> Value {
    let operands = [left, right].map(|operand| b.splat(operand, ty.lanes()));
    b.call_helper("float_rem", ty, operands, |b, [left, right]| {
        let quotient = b.binary(left, Divide, right);
        let times = b.apply(Builtin::Trunc, [quotient]);
        let whole = b.multiply(right, times);
        b.subtract(left, whole)
    })
}

pub(super) fn acosh(b: &mut Builder<'_>, x: Value) -> Value {
    b.call_helper("inverse_cosh", b.ty(x), [x], |b, [x]| log_of_sum_with_root(b, x, -1))
}

/// Mesa's own is less precise than WGSL allows.
pub(super) fn asin(b: &mut Builder<'_>, x: Value) -> Value {
    b.call_helper("inverse_sin", b.ty(x), [x], |b, [x]| {
        let square = b.multiply(x, x);
        let rest = b.subtract(1, square);
        let cosine = b.apply(Builtin::Sqrt, [rest]);
        b.apply(Builtin::Atan2, [x, cosine])
    })
}

pub(super) fn asinh(b: &mut Builder<'_>, x: Value) -> Value {
    b.call_helper("inverse_sinh", b.ty(x), [x], |b, [x]| log_of_sum_with_root(b, x, 1))
}

/// `log(x + sqrt(x * x + offset))`
fn log_of_sum_with_root(b: &mut Builder<'_>, x: Value, offset: i32) -> Value {
    let square = b.multiply(x, x);
    let radicand = b.add(square, offset);
    let root = b.apply(Builtin::Sqrt, [radicand]);
    let sum = b.add(x, root);
    b.apply(Builtin::Log, [sum])
}

pub(super) fn atanh(b: &mut Builder<'_>, x: Value) -> Value {
    b.call_helper("inverse_tanh", b.ty(x), [x], |b, [x]| {
        let (above, below) = (b.add(x, 1), b.subtract(1, x));
        let ratio = b.binary(above, Divide, below);
        let log = b.apply(Builtin::Log, [ratio]);
        b.multiply(log, 0.5)
    })
}

/// `acosh` or `atanh`.
pub(super) fn zero_outside_domain(b: &mut Builder<'_>, builtin: Builtin, x: Value) -> Value {
    let value = b.apply(builtin, [x]);
    let is_outside = if builtin == Builtin::Acosh {
        b.binary(x, Less, 1)
    } else {
        let magnitude = b.apply(Builtin::Abs, [x]);
        b.binary(magnitude, GreaterEqual, 1)
    };
    b.select(value, 0, is_outside)
}

pub(super) fn distance(b: &mut Builder<'_>, from: Value, to: Value) -> Value {
    let difference = b.subtract(from, to);
    b.apply(Builtin::Abs, [difference])
}

pub(super) fn reflect(b: &mut Builder<'_>, ray: Value, normal: Value) -> Value {
    b.call_helper("reflect_ray", b.ty(ray), [ray, normal], |b, [ray, normal]| {
        let along = b.builtin(Builtin::Dot, Type::F32, [ray, normal]);
        let twice = b.multiply(along, 2);
        let turn = b.multiply(normal, twice);
        b.subtract(ray, turn)
    })
}

/// Inline, as a derivative in a helper would escape its caller's diagnostic filter.
pub(super) fn fine_width(b: &mut Builder<'_>, call: Inst, value: Value) -> Value {
    let Op::Builtin { severity, .. } = call.op else { unreachable!("not a built-in") };
    let [across, down] = [Builtin::DpdxFine, Builtin::DpdyFine].map(|builtin| {
        let args = b.list([value]);
        let slope = b.push(Op::Builtin { builtin, args, severity }, call.ty);
        b.apply(Builtin::Abs, [slope])
    });
    b.add(across, down)
}
