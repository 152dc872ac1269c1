//! The operators and constructors that differ from C's.

use super::Hlsl;
use crate::text::{Context, Printer};
use tinct_ir::{BinaryOp, ConstKind, Type, Value};

/// Whether `*` is linear algebra. In HLSL it never is.
pub(super) fn is_matrix_product(op: BinaryOp, left: Type, right: Type) -> bool {
    op == BinaryOp::Multiply
        && (left.is_matrix() || right.is_matrix())
        && !(left.is_scalar() || right.is_scalar())
}

impl Printer<'_, Hlsl> {
    #[inline(never)]
    pub(super) fn construct(&mut self, ty: Type, components: &[Value], context: Context) {
        match *components {
            _ if ty.is_tabled() => self.braced(|p| p.values(components)),
            [lane] if self.type_of(lane).is_scalar() => {
                self.cast(ty, context, |p| p.value(lane, Context::PREFIXED));
            }
            _ => self.constructor_call(ty, components),
        }
    }

    #[inline(always)]
    pub(super) fn binary(
        &mut self,
        op: BinaryOp,
        ty: Type,
        left: Value,
        right: Value,
        context: Context,
    ) {
        if !ty.is_scalar() {
            self.wide_binary(op, left, right, context);
        } else if left.as_const().is_some() {
            self.typed_infix(op, left, right, context);
        } else {
            self.infix(op, left, right, context);
        }
    }

    /// An operator that gives a vector or a matrix.
    #[inline(never)]
    fn wide_binary(&mut self, op: BinaryOp, left: Value, right: Value, context: Context) {
        let left_type = self.type_of(left);
        if op == BinaryOp::Multiply && is_matrix_product(op, left_type, self.type_of(right)) {
            return self.call("mul", &[right, left]);
        }
        // A vector on the left spreads a scalar by itself.
        let spread = right.as_const().filter(|_| left_type.is_vector());
        match spread.map(|constant| self.module.constants.kind(constant)) {
            Some(ConstKind::Splat(lane)) => self.infix(op, left, lane.into(), context),
            _ => self.typed_infix(op, left, right, context),
        }
    }

    /// The left operand must bring its own type if the right one does not settle it.
    #[inline(never)]
    fn typed_infix(&mut self, op: BinaryOp, left: Value, right: Value, context: Context) {
        let is_shift = matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight);
        if left.as_const().is_none() || !(is_shift || right.as_const().is_some()) {
            return self.infix(op, left, right, context);
        }
        self.infix_with(op, [(left, true), (right, false)], context, |p, operand, context| {
            match operand {
                (left, true) => p.typed(left, context),
                (right, false) => p.value(right, context),
            }
        });
    }
}
