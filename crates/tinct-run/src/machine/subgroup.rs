//! Subgroup and quad operations. A value from an invocation that takes no part is zero.

use super::Machine;
use super::invocation::Invocation;
use crate::bytes;
use crate::code::Slot;
use smallvec::smallvec;
use tinct_ir::Builtin::{self, *};
use tinct_ir::eval::Operation;
use tinct_ir::eval::run_time::{self, Lanes, Operand};
use tinct_ir::{BinaryOp, Number, Type};

impl Machine<'_> {
    /// `active` lists the invocations of the subgroup that take part, in order.
    pub(super) fn collective(
        &self,
        builtin: Builtin,
        to: Slot,
        args: &[Slot],
        subgroup: &mut [Invocation],
        active: &[usize],
    ) {
        let value = |id: &usize| subgroup[*id].operand(args[0]);
        let results: Vec<Lanes> = match (builtin, combination(builtin)) {
            (SubgroupElect, _) => {
                active.iter().map(|&id| smallvec![Number::Bool(id == active[0])]).collect()
            }
            (SubgroupBallot, _) => {
                let votes = active.iter().filter(|id| value(id).lanes[0] == Number::Bool(true));
                let mask = votes.fold(0u128, |mask, id| mask | 1 << id);
                vec![
                    (0..4).map(|word| Number::U32((mask >> (32 * word)) as u32)).collect();
                    active.len()
                ]
            }
            (_, Some(operation)) => scan(builtin, operation, to.ty, active.iter().map(value)),
            _ => {
                let fetch = |&id: &usize| {
                    let by = args.get(1).map_or(0, |&by| subgroup[id].integer(by));
                    let source = usize::try_from(source(builtin, id as i64, by, active[0])).ok();
                    let source = source.filter(|source| active.binary_search(source).is_ok());
                    source.map_or_else(|| splat(to.ty, false), |source| value(&source).lanes)
                };
                active.iter().map(fetch).collect()
            }
        };
        for (&id, lanes) in active.iter().zip(results) {
            bytes::set_lanes(&self.module.types, &mut subgroup[id].memory, to.at, to.ty, &lanes);
        }
    }
}

/// What a reduction or a prefix operation applies.
fn combination(builtin: Builtin) -> Option<Operation> {
    Some(Operation::Binary(match builtin {
        SubgroupAdd | SubgroupExclusiveAdd | SubgroupInclusiveAdd => BinaryOp::Add,
        SubgroupMul | SubgroupExclusiveMul | SubgroupInclusiveMul => BinaryOp::Multiply,
        SubgroupAll | SubgroupAnd => BinaryOp::And,
        SubgroupAny | SubgroupOr => BinaryOp::Or,
        SubgroupXor => BinaryOp::Xor,
        SubgroupMax => return Some(Operation::Builtin(Max)),
        SubgroupMin => return Some(Operation::Builtin(Min)),
        _ => return None,
    }))
}

fn scan(
    builtin: Builtin,
    operation: Operation,
    ty: Type,
    values: impl Iterator<Item = Operand>,
) -> Vec<Lanes> {
    let mut totals: Vec<Lanes> = Vec::new();
    for value in values {
        totals.push(match totals.last() {
            Some(total) => {
                run_time::compute(operation, ty, &[Operand { ty, lanes: total.clone() }, value])
            }
            None => value.lanes,
        });
    }
    match builtin {
        SubgroupInclusiveAdd | SubgroupInclusiveMul => totals,
        SubgroupExclusiveAdd | SubgroupExclusiveMul => {
            totals.rotate_right(1);
            totals[0] = splat(ty, builtin == SubgroupExclusiveMul);
            totals
        }
        _ => vec![totals[totals.len() - 1].clone(); totals.len()],
    }
}

/// The invocation whose value invocation `id` gets.
fn source(builtin: Builtin, id: i64, by: i64, first: usize) -> i64 {
    match builtin {
        SubgroupBroadcastFirst => first as i64,
        SubgroupShuffleDown => id + by,
        SubgroupShuffleUp => id - by,
        SubgroupShuffleXor => id ^ by,
        QuadBroadcast => id & !3 | by,
        QuadSwapX => id ^ 1,
        QuadSwapY => id ^ 2,
        QuadSwapDiagonal => id ^ 3,
        _ => by,
    }
}

/// Zero or one, in every lane.
fn splat(ty: Type, is_one: bool) -> Lanes {
    let lane = run_time::convert(Number::Bool(is_one), ty.scalar().expect("a numeric type"));
    smallvec![lane; ty.lanes() as usize]
}
