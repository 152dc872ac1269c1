//! Operators. GLSL has none that compare vectors lane by lane, and few for `bool`.

use super::{Glsl, stage_io};
use crate::text::{Context, Printer};
use tinct_ir::{BinaryOp, Inst, Number, Op, Scalar, Type, UnaryOp, Value};

impl Printer<'_, Glsl> {
    #[inline(always)]
    pub(super) fn glsl_operation(&mut self, inst: &Inst, context: Context) {
        match inst.op {
            Op::Load(pointer) if stage_io::is_signed(self.module, pointer) => {
                self.call("uint", &[pointer]);
            }
            Op::Store { pointer, value } if stage_io::is_signed(self.module, pointer) => {
                self.value(pointer, Context::Whole);
                self.write(" = ");
                self.converted(value, Scalar::I32);
            }
            Op::Unary(UnaryOp::Not, value) if inst.ty.is_vector() => self.call("not", &[value]),
            Op::Binary(op, left, right) if op.is_comparison() && inst.ty.is_vector() => {
                self.call(comparison(op), &[left, right]);
            }
            Op::Binary(op @ (BinaryOp::And | BinaryOp::Or), left, right)
                if inst.ty.scalar() == Some(Scalar::Bool) =>
            {
                self.logic(inst.ty, op, [left, right], context);
            }
            Op::Builtin { builtin, args, .. } => {
                self.builtin_call(builtin, inst, &self.body[args], context);
            }
            _ => self.operation(inst, context),
        }
    }

    /// `&` or `|`, which evaluate both sides.
    fn logic(&mut self, ty: Type, op: BinaryOp, operands: [Value; 2], context: Context) {
        let [left, right] = operands;
        if ty.is_vector() {
            self.constructed(ty, |p| {
                p.infix_with(op, operands, Context::Whole, |p, side, _| {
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
            _ if ty.scalar() == Some(scalar) => self.value(value, Context::Whole),
            (Some(known), Scalar::I32) => self.literal(Number::I32(known as i32)),
            (Some(known), Scalar::U32) => self.literal(Number::U32(known as u32)),
            (Some(known), Scalar::F32) => self.literal(Number::F32(known as f32)),
            _ => match self.before_round_trip(ty.with_scalar(scalar), value) {
                Some(same) => self.value(same, Context::Whole),
                None => {
                    self.constructed(ty.with_scalar(scalar), |p| p.value(value, Context::Whole))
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
