//! Spells out the operations that a target lacks, and guards those that it leaves undefined for
//! some operands. Each polyfill is written here once, for every target.

mod bits;
mod float;
mod integer;
mod texture;

use crate::engine::{Builder, Contract, Plan, Planner, Result, Rule, Transform};
use tinct_ir::BinaryOp::{Divide, Remainder, ShiftLeft, ShiftRight};
use tinct_ir::{Builtin, Inst, List, Op, OpSet, Opcode, Properties, Scalar, Type, Value};

pub(super) const CONTRACT: Contract = Contract::new("polyfill", Properties::POLYFILLED);

const TRIGGERS: OpSet = {
    use Builtin::*;
    let operators = OpSet::of(&[
        Opcode::integer(Divide),
        Opcode::integer(Remainder),
        Opcode::integer(ShiftLeft),
        Opcode::integer(ShiftRight),
        Opcode::CONVERT,
    ]);
    operators.union(OpSet::builtins(&[
        Clamp,
        CountLeadingZeros,
        CountTrailingZeros,
        Dot,
        Dot4I8Packed,
        Dot4U8Packed,
        ExtractBits,
        InsertBits,
        Pack4xI8,
        Pack4xI8Clamp,
        Pack4xU8,
        Pack4xU8Clamp,
        QuantizeToF16,
        Saturate,
        Smoothstep,
        TextureLoad,
        TextureSampleBaseClampToEdge,
        TextureSampleBias,
        TextureStore,
        Unpack4xI8,
        Unpack4xU8,
        WorkgroupUniformLoad,
    ]))
};

pub struct Polyfill;

impl Transform for Polyfill {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, _: &mut Planner<'_>) -> Result<Plan> {
        Ok(Plan::rule(Polyfill))
    }
}

impl Rule for Polyfill {
    fn triggers(&self, _: bool) -> OpSet {
        TRIGGERS
    }

    fn rewrite(&mut self, b: &mut Builder<'_>, inst: Inst) -> Option<Value> {
        match inst.op {
            Op::Binary(op @ (Divide | Remainder), left, right) => {
                integer::divide(b, inst.ty, op, left, right)
            }
            Op::Binary(op, left, amount) => integer::shift(b, op, left, amount),
            Op::Convert(value) if inst.ty.is_integer() && b.ty(value).is_float() => {
                Some(float::to_integer(b, inst.ty, value))
            }
            Op::Builtin { builtin, args, .. } => call(b, inst, builtin, args),
            _ => None,
        }
    }
}

fn call(b: &mut Builder<'_>, inst: Inst, builtin: Builtin, list: List) -> Option<Value> {
    use Builtin::*;
    let ty = inst.ty;
    Some(match (builtin, &b.args(list)[..]) {
        (Clamp, &[value, low, high]) if ty.is_integer() => integer::clamp(b, value, low, high),
        (Dot, &[left, right]) if ty.is_integer() => integer::dot(b, left, right),
        (CountLeadingZeros, &[value]) => bits::count_leading_zeros(b, value),
        (CountTrailingZeros, &[value]) => bits::count_trailing_zeros(b, value),
        (ExtractBits | InsertBits, args) => bits::clamp_field(b, inst, args)?,
        (Dot4I8Packed | Dot4U8Packed, &[left, right]) => bits::dot_bytes(b, ty, left, right),
        (Pack4xI8 | Pack4xU8, &[bytes]) => bits::pack_bytes(b, bytes),
        (Pack4xI8Clamp | Pack4xU8Clamp, &[lanes]) => bits::pack_clamped_bytes(b, lanes),
        (Unpack4xI8 | Unpack4xU8, &[word]) => bits::unpack_bytes(b, ty, word),
        (Saturate, &[value]) => b.clamp(value, 0, 1),
        (Smoothstep, &[edge0, edge1, x]) => float::smoothstep(b, edge0, edge1, x),
        (QuantizeToF16, &[vector]) if ty.is_vector() => float::quantize_lanes(b, vector),
        (WorkgroupUniformLoad, &[pointer]) => uniform_load(b, inst, pointer),
        (TextureSampleBaseClampToEdge | TextureSampleBias | TextureLoad | TextureStore, _) => {
            texture::rewrite(b, inst, builtin, b.texture_call(builtin, list))?
        }
        _ => return None,
    })
}

fn uniform_load(b: &mut Builder<'_>, inst: Inst, pointer: Value) -> Value {
    let barrier = |b: &mut Builder<'_>| b.builtin(Builtin::WorkgroupBarrier, Type::VOID, []);
    barrier(b);
    let value = match b.ty(pointer).pointee().is_atomic() {
        true => b.builtin(Builtin::AtomicLoad, inst.ty, [pointer]),
        false => b.load(pointer),
    };
    barrier(b);
    value
}

fn is_signed(ty: Type) -> bool {
    ty.scalar() == Some(Scalar::I32)
}
