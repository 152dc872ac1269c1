//! Integer arithmetic, which WGSL defines for every operand and the targets do not.

use super::is_signed;
use crate::engine::Builder;
use tinct_ir::BinaryOp::{self, And, Divide, Equal, Less, Or, Remainder};
use tinct_ir::{Inst, Op, Scalar, Type, Value};

/// `/` and `%`. Dividing by 1 gives just what WGSL asks for where the divisor is zero, and where
/// the quotient would overflow.
pub(super) fn divide(
    b: &mut Builder<'_>,
    ty: Type,
    op: BinaryOp,
    left: Value,
    right: Value,
) -> Option<Value> {
    let is_safe = b.is_known(right, |divisor| divisor != 0 && divisor != -1);
    if is_safe && (op == Divide || !is_signed(ty)) {
        return None;
    }
    let (left, right) = (b.splat(left, ty.lanes()), b.splat(right, ty.lanes()));
    if is_safe {
        return Some(divide_safely(b, op, left, right));
    }
    let name = if op == Divide { "safe_div" } else { "safe_rem" };
    Some(b.call_helper(name, ty, [left, right], |b, [left, right]| {
        let mut undefined = b.binary(right, Equal, 0);
        if is_signed(ty) {
            let (lowest, minus_one) = (b.binary(left, Equal, i32::MIN), b.binary(right, Equal, -1));
            let overflows = b.binary(lowest, And, minus_one);
            undefined = b.binary(undefined, Or, overflows);
        }
        let divisor = b.select(right, 1, undefined);
        divide_safely(b, op, left, divisor)
    }))
}

/// The targets leave a remainder undefined if either operand is negative.
fn divide_safely(b: &mut Builder<'_>, op: BinaryOp, left: Value, right: Value) -> Value {
    if op == Remainder && is_signed(b.ty(left)) {
        let quotient = b.binary(left, Divide, right);
        let whole = b.multiply(quotient, right);
        b.subtract(left, whole)
    } else {
        b.binary(left, op, right)
    }
}

/// WGSL takes the amount modulo the width.
pub(super) fn shift(
    b: &mut Builder<'_>,
    op: BinaryOp,
    value: Value,
    amount: Value,
) -> Option<Value> {
    if b.is_known(amount, |amount| amount < 32) {
        return None;
    }
    let amount = b.binary(amount, And, 31);
    Some(b.binary(value, op, amount))
}

/// C's family leaves signed overflow undefined, and its compilers make use of that.
pub(super) fn wrap(b: &mut Builder<'_>, inst: Inst) -> Value {
    let unsigned = inst.ty.with_scalar(Scalar::U32);
    let (op, operands) = match inst.op {
        Op::Binary(op, left, right) => (op, [left, right]),
        Op::Unary(_, value) => (BinaryOp::Subtract, [b.zero(inst.ty), value]),
        _ => unreachable!("not an operator"),
    };
    let [left, right] = operands.map(|operand| b.convert(operand, Scalar::U32));
    let bits = b.push(Op::Binary(op, left, right), unsigned);
    b.convert(bits, Scalar::I32)
}

pub(super) fn abs(b: &mut Builder<'_>, value: Value) -> Value {
    if !is_signed(b.ty(value)) {
        return value;
    }
    // Unsigned, as some targets leave it undefined to negate the lowest value.
    let bits = b.convert(value, Scalar::U32);
    let negated = b.subtract(0, bits);
    let (negated, is_negative) = (b.convert(negated, Scalar::I32), b.binary(value, Less, 0));
    b.select(value, negated, is_negative)
}

pub(super) fn sign(b: &mut Builder<'_>, value: Value) -> Value {
    let raised = b.max(value, -1);
    b.min(raised, 1)
}

pub(super) fn dot(b: &mut Builder<'_>, left: Value, right: Value) -> Value {
    let products = b.multiply(left, right);
    reduce(b, products, BinaryOp::Add)
}

/// The lanes of a vector, joined by `op`.
pub(super) fn reduce(b: &mut Builder<'_>, vector: Value, op: BinaryOp) -> Value {
    let first = b.component(vector, 0);
    (1..b.ty(vector).lanes()).fold(first, |so_far, index| {
        let lane = b.component(vector, index);
        b.binary(so_far, op, lane)
    })
}
