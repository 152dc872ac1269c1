//! The operations as a running shader does them. None can fail, and none touches a table.
//!
//! Floats overflow to infinities, and give NaNs outside a function's domain. Integer division by
//! zero gives the dividend, and a shift counts modulo 32.

pub use super::composite::{Lanes, Operand};

use super::{Fault, Mode, Operation, bits, unary};
use crate::{BinaryOp, Number, Scalar, Type};

#[inline]
fn sure<T>(result: Result<T, Fault>) -> T {
    result.expect("every operation has a value at run time")
}

/// The scalars of the result, of type `ty`, of a conversion, an operator or a const function.
pub fn compute(operation: Operation, ty: Type, args: &[Operand]) -> Lanes {
    let first = args[0].lanes.iter().copied();
    match (operation, ty.scalar()) {
        (Operation::Convert, Some(to)) => first.map(|lane| convert(lane, to)).collect(),
        (Operation::Unary(op), _) => first.map(|lane| unary(op, lane)).collect(),
        (Operation::Binary(op), _) => sure(Mode::RunTime.arithmetic(op, &args[0], &args[1])),
        (Operation::Builtin(builtin), _) => sure(Mode::RunTime.call(builtin, ty, args)),
        _ => unreachable!("{operation:?} only moves values"),
    }
}

#[inline]
pub fn binary(op: BinaryOp, left: Number, right: Number) -> Number {
    sure(Mode::RunTime.binary(op, left, right))
}

#[inline]
pub fn convert(number: Number, to: Scalar) -> Number {
    sure(Mode::RunTime.convert(number, to))
}

/// The bits of a concrete number in memory.
#[inline]
pub fn to_bits(number: Number) -> u32 {
    sure(bits::encode(number))
}

#[inline]
pub fn from_bits(scalar: Scalar, bits: u32) -> Number {
    sure(Mode::RunTime.decode(scalar, bits))
}
