//! Unary and binary operators.

use super::Coder;
use spirv::{Op as Spv, Word};
use tinct_ir::{BinaryOp, Scalar, Type, UnaryOp, Value};

impl Coder<'_, '_> {
    pub(super) fn unary(&mut self, op: UnaryOp, ty: Type, value: Value) -> Word {
        let op = match op {
            UnaryOp::Negate if ty.is_float() => Spv::FNegate,
            UnaryOp::Negate => Spv::SNegate,
            UnaryOp::Not => Spv::LogicalNot,
            UnaryOp::Complement => Spv::Not,
        };
        let value = self.value(value);
        self.result(op, ty, [value])
    }

    #[inline]
    pub(super) fn binary(&mut self, op: BinaryOp, ty: Type, left: Value, right: Value) -> Word {
        let left_ty = if ty.is_scalar() && !op.is_comparison() { ty } else { self.type_of(left) };
        let right_ty = if ty.is_scalar() { left_ty } else { self.type_of(right) };
        let by_lane = LANE_OPS[op as usize][left_ty.with_lanes(1).index()];
        if left_ty.shape() == right_ty.shape() && !ty.is_matrix() {
            let operands = [self.value(left), self.value(right)];
            self.result(by_lane, ty, operands)
        } else {
            self.mixed_binary(by_lane, ty, (left, left_ty), (right, right_ty))
        }
    }

    /// An operator on a matrix, or on a vector and a scalar.
    #[inline(never)]
    fn mixed_binary(
        &mut self,
        by_lane: Spv,
        ty: Type,
        (left, left_ty): (Value, Type),
        (right, right_ty): (Value, Type),
    ) -> Word {
        if by_lane == Spv::FMul {
            self.product(ty, (left, left_ty), (right, right_ty))
        } else if ty.is_matrix() {
            let operands = [self.value(left), self.value(right)];
            self.by_columns(by_lane, ty, ty, operands)
        } else {
            let operands = [self.widen(left, ty.lanes()), self.widen(right, ty.lanes())];
            self.result(by_lane, ty, operands)
        }
    }

    /// A product of floats that is not lane by lane.
    fn product(&mut self, ty: Type, left: (Value, Type), right: (Value, Type)) -> Word {
        let (left, right) = if left.1.is_scalar() { (right, left) } else { (left, right) };
        let op = match (left.1.is_matrix(), right.1.lanes()) {
            (true, 0) => Spv::MatrixTimesMatrix,
            (true, 1) => Spv::MatrixTimesScalar,
            (true, _) => Spv::MatrixTimesVector,
            (false, 0) => Spv::VectorTimesMatrix,
            (false, _) => Spv::VectorTimesScalar,
        };
        let operands = [self.value(left.0), self.value(right.0)];
        self.result(op, ty, operands)
    }
}

/// The one of three spellings that suits a kind of number.
#[inline]
pub(super) const fn by_scalar<T: Copy>(scalar: Scalar, float: T, signed: T, unsigned: T) -> T {
    match scalar {
        Scalar::I32 => signed,
        Scalar::U32 => unsigned,
        _ => float,
    }
}

/// By operator, and then by the scalar of its left operand.
static LANE_OPS: [[Spv; 8]; BinaryOp::ALL.len()] = {
    let (mut ops, mut index) = ([[Spv::Nop; _]; _], 0);
    while index < BinaryOp::ALL.len() * Scalar::ALL.len() {
        let (op, scalar) = (index / Scalar::ALL.len(), index % Scalar::ALL.len());
        ops[op][scalar] = lane_op(BinaryOp::ALL[op], Scalar::ALL[scalar]);
        index += 1;
    }
    ops
};

const fn lane_op(op: BinaryOp, scalar: Scalar) -> Spv {
    use Spv::*;
    match (op, scalar) {
        (BinaryOp::And, Scalar::Bool) | (BinaryOp::LogicalAnd, _) => LogicalAnd,
        (BinaryOp::Or, Scalar::Bool) | (BinaryOp::LogicalOr, _) => LogicalOr,
        (BinaryOp::Equal, Scalar::Bool) => LogicalEqual,
        (BinaryOp::NotEqual, Scalar::Bool) => LogicalNotEqual,
        (BinaryOp::And, _) => BitwiseAnd,
        (BinaryOp::Or, _) => BitwiseOr,
        (BinaryOp::Xor, _) => BitwiseXor,
        (BinaryOp::ShiftLeft, _) => ShiftLeftLogical,
        (BinaryOp::ShiftRight, Scalar::I32) => ShiftRightArithmetic,
        (BinaryOp::ShiftRight, _) => ShiftRightLogical,
        (BinaryOp::Add, _) => by_scalar(scalar, FAdd, IAdd, IAdd),
        (BinaryOp::Subtract, _) => by_scalar(scalar, FSub, ISub, ISub),
        (BinaryOp::Multiply, _) => by_scalar(scalar, FMul, IMul, IMul),
        (BinaryOp::Divide, _) => by_scalar(scalar, FDiv, SDiv, UDiv),
        (BinaryOp::Remainder, _) => by_scalar(scalar, FRem, SRem, UMod),
        (BinaryOp::Equal, _) => by_scalar(scalar, FOrdEqual, IEqual, IEqual),
        (BinaryOp::NotEqual, _) => by_scalar(scalar, FUnordNotEqual, INotEqual, INotEqual),
        (BinaryOp::Less, _) => by_scalar(scalar, FOrdLessThan, SLessThan, ULessThan),
        (BinaryOp::LessEqual, _) => {
            by_scalar(scalar, FOrdLessThanEqual, SLessThanEqual, ULessThanEqual)
        }
        (BinaryOp::Greater, _) => by_scalar(scalar, FOrdGreaterThan, SGreaterThan, UGreaterThan),
        (BinaryOp::GreaterEqual, _) => {
            by_scalar(scalar, FOrdGreaterThanEqual, SGreaterThanEqual, UGreaterThanEqual)
        }
    }
}
