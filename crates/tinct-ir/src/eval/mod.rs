//! The one evaluator: for const-expressions, for override expressions once their values are in,
//! and through [`run_time`], for the interpreter.
//!
//! [`unary`], [`binary`] and [`convert`] work on single [`Number`]s and touch no table.
//! [`evaluate`] does any pure operation on interned constants, and [`check_operands`] applies the
//! rules that hold even when only some operands are known.
//!
//! Every step of a compound function is rounded to the type of its operands, and for a constant
//! fails if it overflows.
//! Transcendental functions come from `libm`, so results are the same on every host.

mod bits;
mod composite;
mod fault;
mod geometry;
mod half;
mod math;
mod rules;
pub mod run_time;
mod scalar;
#[cfg(test)]
mod tests;

pub use fault::Fault;
pub use half::{f16_bits, round_to_f16};
pub use rules::check_operands;
pub use scalar::{binary, convert, convert_override_value, materialize, unary};

use crate::{
    BinaryOp, Body, Builtin, Const, Diagnostic, Family, Module, Number, Op, Severity, Span, Value,
};
use crate::{Swizzle, Type, UnaryOp};
use composite::{Lanes, Operand};
use smallvec::SmallVec;

/// When an operation is done. What is an error for a constant has some value at run time.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Const,
    RunTime,
}

/// An [`Op`] that computes a value from its operands, less those operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Construct,
    Convert,
    Component(u32),
    Index,
    Swizzle(Swizzle),
    Unary(UnaryOp),
    Binary(BinaryOp),
    /// Any built-in function has rules for its operands. Only a [`Family::Const`] has a value.
    Builtin(Builtin),
}

impl Operation {
    #[inline]
    pub fn of(op: Op) -> Option<Operation> {
        Some(match op {
            Op::Construct(_) => Operation::Construct,
            Op::Convert(_) => Operation::Convert,
            Op::Component { index, .. } => Operation::Component(index),
            Op::Index { .. } => Operation::Index,
            Op::Swizzle { lanes, .. } => Operation::Swizzle(lanes),
            Op::Unary(op, _) => Operation::Unary(op),
            Op::Binary(op, ..) => Operation::Binary(op),
            Op::Builtin { builtin, .. } => Operation::Builtin(builtin),
            _ => return None,
        })
    }

    /// The instruction that does this to `operands` in `body`. Only a built-in call has a `severity`.
    #[inline(always)]
    pub fn to_op(self, operands: &[Value], body: &mut Body, severity: Option<Severity>) -> Op {
        match self {
            Operation::Construct => Op::Construct(body.list(operands.iter().copied())),
            Operation::Convert => Op::Convert(operands[0]),
            Operation::Component(index) => Op::Component { base: operands[0], index },
            Operation::Index => Op::Index { base: operands[0], index: operands[1] },
            Operation::Swizzle(lanes) => Op::Swizzle { vector: operands[0], lanes },
            Operation::Unary(op) => Op::Unary(op, operands[0]),
            Operation::Binary(op) => Op::Binary(op, operands[0], operands[1]),
            Operation::Builtin(builtin) => {
                Op::Builtin { builtin, args: body.list(operands.iter().copied()), severity }
            }
        }
    }

    /// Whether [`evaluate`] can do it.
    #[inline]
    pub fn is_const(self) -> bool {
        !matches!(self, Operation::Builtin(builtin) if builtin.family() != Family::Const)
    }
}

/// The value, of type `ty`, of a [const](Operation::is_const) operation whose operands have the
/// types that it takes. This applies the rules of [`check_operands`] too.
pub fn evaluate(
    module: &mut Module,
    operation: Operation,
    ty: Type,
    operands: &[Const],
    span: Span,
) -> Result<Const, Diagnostic> {
    if operation.has_operand_rules() {
        let types: SmallVec<[_; 4]> = operands.iter().map(|&c| module.constants.ty(c)).collect();
        let known: SmallVec<[_; 4]> = operands.iter().copied().map(Some).collect();
        check_operands(module, operation, ty, &types, &known, span)?;
    }
    let Module { types, constants, .. } = module;
    let lanes = match operation {
        Operation::Construct => return Ok(composite::construct(module, ty, operands)),
        Operation::Convert => {
            return composite::convert(module, operands[0], ty).map_err(|fault| fault.at(span));
        }
        Operation::Component(index) => return Ok(constants.component(types, operands[0], index)),
        Operation::Index => {
            let index = constants.lane(operands[1], 0).integer().expect("an integer index");
            return Ok(constants.component(types, operands[0], index as u32));
        }
        Operation::Swizzle(lanes) => {
            let lanes = &lanes[..ty.lanes() as usize];
            lanes.iter().map(|&lane| constants.lane(operands[0], lane.into())).collect()
        }
        Operation::Unary(op) => constants.lanes(operands[0]).map(|lane| unary(op, lane)).collect(),
        Operation::Binary(op) => {
            let [left, right] = [0, 1].map(|index| Operand::new(constants, operands[index]));
            Mode::Const.arithmetic(op, &left, &right).map_err(|fault| fault.at(span))?
        }
        Operation::Builtin(builtin) => {
            let args: SmallVec<[_; 4]> =
                operands.iter().map(|&arg| Operand::new(constants, arg)).collect();
            Mode::Const
                .call(builtin, ty, &args)
                .map_err(|fault| fault.in_call(module, builtin, operands, span))?
        }
    };
    Ok(composite::assemble(module, ty, &lanes))
}

impl Mode {
    fn arithmetic(self, op: BinaryOp, left: &Operand, right: &Operand) -> Result<Lanes, Fault> {
        let is_product = op == BinaryOp::Multiply
            && (left.ty.is_matrix() || right.ty.is_matrix())
            && !(left.ty.is_scalar() || right.ty.is_scalar());
        if is_product {
            return self.product(left, right);
        }
        let count = left.lanes.len().max(right.lanes.len());
        (0..count).map(|index| self.binary(op, left.lane(index), right.lane(index))).collect()
    }

    /// The scalars of a call's result, which is of type `ty`, in order.
    fn call(self, builtin: Builtin, ty: Type, args: &[Operand]) -> Result<Lanes, Fault> {
        use Builtin::*;
        let first = &args[0].lanes;
        match builtin {
            All => Ok(Lanes::from_elem(Number::Bool(!first.contains(&Number::Bool(false))), 1)),
            Any => Ok(Lanes::from_elem(Number::Bool(first.contains(&Number::Bool(true))), 1)),
            Cross | Determinant | Distance | Dot | FaceForward | Length | Normalize | Reflect
            | Refract | Transpose => self.geometric(builtin, args),
            Frexp | Modf => self.split(builtin, first),
            Bitcast => self.bitcast(first, ty),
            Dot4I8Packed | Dot4U8Packed => self.packed_dot(builtin, first[0], args[1].lane(0)),
            Pack2x16float | Pack2x16snorm | Pack2x16unorm | Pack4x8snorm | Pack4x8unorm
            | Pack4xI8 | Pack4xI8Clamp | Pack4xU8 | Pack4xU8Clamp => self.pack(builtin, first),
            Unpack2x16float | Unpack2x16snorm | Unpack2x16unorm | Unpack4x8snorm
            | Unpack4x8unorm | Unpack4xI8 | Unpack4xU8 => {
                self.unpack(builtin, first[0], ty.lanes())
            }
            _ => (0..first.len())
                .map(|index| {
                    let lane: SmallVec<[_; 4]> = args.iter().map(|arg| arg.lane(index)).collect();
                    self.component_wise(builtin, &lane)
                })
                .collect(),
        }
    }
}
