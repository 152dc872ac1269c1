//! Unary and binary operators.

use super::Coder;
use super::conversions::scalar_of;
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
        let (left_ty, right_ty) = (self.type_of(left), self.type_of(right));
        let by_lane = lane_op(op, scalar_of(left_ty));
        if left_ty.lanes() == right_ty.lanes() && !ty.is_matrix() {
            let operands = [self.value(left), self.value(right)];
            self.result(by_lane, ty, operands)
        } else if by_lane == Spv::FMul {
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
pub(super) fn by_scalar<T>(scalar: Scalar, float: T, signed: T, unsigned: T) -> T {
    match scalar {
        Scalar::I32 => signed,
        Scalar::U32 => unsigned,
        _ => float,
    }
}

#[inline]
fn lane_op(op: BinaryOp, scalar: Scalar) -> Spv {
    use Spv::*;
    let pick = |float, signed, unsigned| by_scalar(scalar, float, signed, unsigned);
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
        (BinaryOp::Add, _) => pick(FAdd, IAdd, IAdd),
        (BinaryOp::Subtract, _) => pick(FSub, ISub, ISub),
        (BinaryOp::Multiply, _) => pick(FMul, IMul, IMul),
        (BinaryOp::Divide, _) => pick(FDiv, SDiv, UDiv),
        (BinaryOp::Remainder, _) => pick(FRem, SRem, UMod),
        (BinaryOp::Equal, _) => pick(FOrdEqual, IEqual, IEqual),
        (BinaryOp::NotEqual, _) => pick(FUnordNotEqual, INotEqual, INotEqual),
        (BinaryOp::Less, _) => pick(FOrdLessThan, SLessThan, ULessThan),
        (BinaryOp::LessEqual, _) => pick(FOrdLessThanEqual, SLessThanEqual, ULessThanEqual),
        (BinaryOp::Greater, _) => pick(FOrdGreaterThan, SGreaterThan, UGreaterThan),
        (BinaryOp::GreaterEqual, _) => {
            pick(FOrdGreaterThanEqual, SGreaterThanEqual, UGreaterThanEqual)
        }
    }
}
