//! Operators. GLSL has none that compare vectors lane by lane, and few for `bool`.

use super::Glsl;
use crate::text::{Context, Printer};
use tinct_ir::{BinaryOp, Number, Scalar, Type, Value};

impl Printer<'_, Glsl> {
    #[inline(never)]
    pub(super) fn not(&mut self, vector: Value) {
        self.call("not", &[vector]);
    }

    /// An operator that gives `bool`s.
    #[inline(always)]
    pub(super) fn logic(
        &mut self,
        ty: Type,
        op: BinaryOp,
        left: Value,
        right: Value,
        context: Context,
    ) {
        match op {
            BinaryOp::And | BinaryOp::Or => self.eager_logic(ty, op, [left, right], context),
            _ if ty.is_vector() => self.compare_lanes(op, left, right),
            _ => self.infix(op, left, right, context),
        }
    }

    #[inline(never)]
    fn compare_lanes(&mut self, op: BinaryOp, left: Value, right: Value) {
        self.call(comparison(op), &[left, right]);
    }

    /// `&` or `|`, which evaluate both sides.
    #[inline(never)]
    fn eager_logic(&mut self, ty: Type, op: BinaryOp, operands: [Value; 2], context: Context) {
        let [left, right] = operands;
        if ty.is_vector() {
            self.constructed(ty, |p| {
                p.infix_with(op, operands, Context::WHOLE, |p, side, _| {
                    p.converted(side, Scalar::U32);
                });
            });
        } else if self.is_inert(right) {
            let op = if op == BinaryOp::And { BinaryOp::LogicalAnd } else { BinaryOp::LogicalOr };
            self.infix(op, left, right, context);
        } else {
            self.call(if op == BinaryOp::And { "all(bvec2" } else { "any(bvec2" }, &operands);
            self.write(")");
        }
    }

    /// Prints a scalar or vector as the same shape of `scalar`, fit to be an argument.
    pub(super) fn converted(&mut self, value: Value, scalar: Scalar) {
        let ty = self.type_of(value);
        match (self.module.integer(value).filter(|_| ty.is_scalar()), scalar) {
            _ if ty.scalar() == Some(scalar) => self.value(value, Context::WHOLE),
            (Some(known), Scalar::I32) => self.literal(Number::I32(known as i32)),
            (Some(known), Scalar::U32) => self.literal(Number::U32(known as u32)),
            (Some(known), Scalar::F32) => self.literal(Number::F32(known as f32)),
            _ => match self.before_round_trip(ty.with_scalar(scalar), value) {
                Some(same) => self.value(same, Context::WHOLE),
                None => {
                    self.constructed(ty.with_scalar(scalar), |p| p.value(value, Context::WHOLE))
                }
            },
        }
    }
}

fn comparison(op: BinaryOp) -> &'static str {
    match op {
        BinaryOp::Equal => "equal",
        BinaryOp::NotEqual => "notEqual",
        BinaryOp::Less => "lessThan",
        BinaryOp::LessEqual => "lessThanEqual",
        BinaryOp::Greater => "greaterThan",
        _ => "greaterThanEqual",
    }
}
