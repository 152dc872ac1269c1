//! The operators and constructors that differ from C's.

use super::Hlsl;
use crate::text::{Context, Printer};
use tinct_ir::{BinaryOp, ConstKind, Inst, Op, Type, Value};

/// Whether `*` is linear algebra. In HLSL it never is.
pub(super) fn is_matrix_product(op: BinaryOp, left: Type, right: Type) -> bool {
    op == BinaryOp::Multiply
        && (left.is_matrix() || right.is_matrix())
        && !(left.is_scalar() || right.is_scalar())
}

impl Printer<'_, Hlsl> {
    #[inline(always)]
    pub(super) fn hlsl_operation(&mut self, inst: &Inst, context: Context) {
        let body = self.body;
        match inst.op {
            Op::Load(pointer) => match self.place_in_buffer(pointer) {
                Some(place) => self.buffer_load(place, inst.ty),
                None => self.value(pointer, context),
            },
            Op::Store { pointer, value } => match self.place_in_buffer(pointer) {
                Some(place) => self.buffer_store(place, value),
                None => self.assignment(pointer, value),
            },
            Op::Construct(components) => match body[components] {
                _ if inst.ty.is_tabled() => self.braced(|p| p.values(&body[components])),
                [lane] if self.type_of(lane).is_scalar() => {
                    self.cast(inst.ty, context, |p| p.value(lane, Context::Prefixed));
                }
                ref components => {
                    self.type_name(inst.ty);
                    self.arguments(components);
                }
            },
            Op::Binary(op, left, right) => self.binary(op, left, right, context),
            Op::Builtin { builtin, args, .. } => {
                self.builtin(builtin, inst.ty, &body[args], context)
            }
            _ => self.operation(inst, context),
        }
    }

    #[inline(never)]
    fn binary(&mut self, op: BinaryOp, left: Value, right: Value, context: Context) {
        let left_type = self.type_of(left);
        if op == BinaryOp::Multiply && is_matrix_product(op, left_type, self.type_of(right)) {
            return self.call("mul", &[right, left]);
        }
        // A vector on the left spreads a scalar by itself.
        let spread = right.as_const().filter(|_| left_type.is_vector());
        let right = match spread.map(|constant| self.module.constants.kind(constant)) {
            Some(ConstKind::Splat(lane)) => lane.into(),
            _ => right,
        };
        let sets_type =
            matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight) || right.as_const().is_some();
        let operands = [(left, sets_type), (right, false)];
        self.infix_with(op, operands, context, |p, (value, sets_type), context| match sets_type {
            true => p.typed(value, context),
            false => p.value(value, context),
        });
    }
}
