//! What invocations do together: atomics, barriers, and subgroup and quad operations.

use super::Coder;
use super::conversions::scalar_of;
use super::operators::by_scalar;
use crate::spirv::words::Operands;
use smallvec::smallvec;
use spirv::{Capability as Needs, GroupOperation, MemorySemantics, Op as Spv, Scope, Word};
use tinct_ir::{AddressSpace, Builtin, Scalar, Type, Value};

/// What a subgroup instruction takes besides its scope and value.
enum Extra {
    Nothing,
    Operation(GroupOperation),
    /// The second argument, which picks an invocation.
    Invocation,
    Direction(u32),
}

impl Coder<'_, '_> {
    #[inline(never)]
    pub(super) fn atomic(&mut self, builtin: Builtin, ty: Type, args: &[Value]) -> Option<Word> {
        let pointer_ty = self.type_of(args[0]);
        let scalar = scalar_of(pointer_ty.pointee());
        let shared = pointer_ty.space() == Some(AddressSpace::Workgroup);
        let scope = if shared { Scope::Workgroup } else { Scope::Device };
        let (pointer, scope) = (self.value(args[0]), self.declared.u32(scope as Word));
        let relaxed = self.declared.u32(MemorySemantics::RELAXED.bits());
        if builtin == Builtin::AtomicLoad {
            return Some(self.result(Spv::AtomicLoad, ty, [pointer, scope, relaxed]));
        }
        let value = self.value(args[1]);
        let op = match builtin {
            Builtin::AtomicStore => {
                self.out.code.op(Spv::AtomicStore, [pointer, scope, relaxed, value]);
                return None;
            }
            Builtin::AtomicCompareExchangeWeak => {
                let operands = [pointer, scope, relaxed, relaxed, self.value(args[2]), value];
                let old = self.result(Spv::AtomicCompareExchange, scalar.into(), operands);
                let exchanged = self.result(Spv::IEqual, Type::BOOL, [old, value]);
                return Some(self.result(Spv::CompositeConstruct, ty, [old, exchanged]));
            }
            Builtin::AtomicAdd => Spv::AtomicIAdd,
            Builtin::AtomicSub => Spv::AtomicISub,
            Builtin::AtomicAnd => Spv::AtomicAnd,
            Builtin::AtomicOr => Spv::AtomicOr,
            Builtin::AtomicXor => Spv::AtomicXor,
            Builtin::AtomicMax if scalar == Scalar::I32 => Spv::AtomicSMax,
            Builtin::AtomicMax => Spv::AtomicUMax,
            Builtin::AtomicMin if scalar == Scalar::I32 => Spv::AtomicSMin,
            Builtin::AtomicMin => Spv::AtomicUMin,
            Builtin::AtomicExchange => Spv::AtomicExchange,
            _ => unreachable!("`{builtin}` is not atomic"),
        };
        Some(self.result(op, ty, [pointer, scope, relaxed, value]))
    }

    #[inline(never)]
    pub(super) fn barrier(&mut self, builtin: Builtin) {
        let memory = match builtin {
            Builtin::StorageBarrier => MemorySemantics::UNIFORM_MEMORY,
            Builtin::TextureBarrier => MemorySemantics::IMAGE_MEMORY,
            _ => MemorySemantics::WORKGROUP_MEMORY,
        };
        let scope = self.declared.u32(Scope::Workgroup as Word);
        let semantics = self.declared.u32((MemorySemantics::ACQUIRE_RELEASE | memory).bits());
        self.out.code.op(Spv::ControlBarrier, [scope, scope, semantics]);
    }

    #[inline(never)]
    pub(super) fn subgroup(&mut self, builtin: Builtin, ty: Type, args: &[Value]) -> Word {
        let (op, capability, extra) = subgroup_op(builtin, scalar_of(ty));
        self.declared.require(capability);
        let mut operands: Operands = smallvec![self.declared.u32(Scope::Subgroup as Word)];
        if let Extra::Operation(operation) = extra {
            operands.push(operation as Word);
        }
        operands.extend(args.first().map(|&value| self.value(value)));
        match extra {
            Extra::Invocation => operands.push(self.coerce(args[1], Scalar::U32)),
            Extra::Direction(direction) => operands.push(self.declared.u32(direction)),
            Extra::Nothing | Extra::Operation(_) => {}
        }
        self.result_of_list(op, ty, &operands)
    }
}

fn subgroup_op(builtin: Builtin, scalar: Scalar) -> (Spv, Needs, Extra) {
    use GroupOperation::{ExclusiveScan, InclusiveScan, Reduce};
    use {Builtin::*, Spv::*};
    let arithmetic = |op, kind| (op, Needs::GroupNonUniformArithmetic, Extra::Operation(kind));
    let ballot = |op, extra| (op, Needs::GroupNonUniformBallot, extra);
    let quad = |op, extra| (op, Needs::GroupNonUniformQuad, extra);
    let relative = |op| (op, Needs::GroupNonUniformShuffleRelative, Extra::Invocation);
    let shuffle = |op| (op, Needs::GroupNonUniformShuffle, Extra::Invocation);
    let vote = |op| (op, Needs::GroupNonUniformVote, Extra::Nothing);

    let add = if scalar.is_float() { GroupNonUniformFAdd } else { GroupNonUniformIAdd };
    let mul = if scalar.is_float() { GroupNonUniformFMul } else { GroupNonUniformIMul };
    let max = by_scalar(scalar, GroupNonUniformFMax, GroupNonUniformSMax, GroupNonUniformUMax);
    let min = by_scalar(scalar, GroupNonUniformFMin, GroupNonUniformSMin, GroupNonUniformUMin);
    match builtin {
        QuadBroadcast => quad(GroupNonUniformQuadBroadcast, Extra::Invocation),
        QuadSwapX => quad(GroupNonUniformQuadSwap, Extra::Direction(0)),
        QuadSwapY => quad(GroupNonUniformQuadSwap, Extra::Direction(1)),
        QuadSwapDiagonal => quad(GroupNonUniformQuadSwap, Extra::Direction(2)),
        SubgroupAdd => arithmetic(add, Reduce),
        SubgroupExclusiveAdd => arithmetic(add, ExclusiveScan),
        SubgroupInclusiveAdd => arithmetic(add, InclusiveScan),
        SubgroupMul => arithmetic(mul, Reduce),
        SubgroupExclusiveMul => arithmetic(mul, ExclusiveScan),
        SubgroupInclusiveMul => arithmetic(mul, InclusiveScan),
        SubgroupMax => arithmetic(max, Reduce),
        SubgroupMin => arithmetic(min, Reduce),
        SubgroupAnd => arithmetic(GroupNonUniformBitwiseAnd, Reduce),
        SubgroupOr => arithmetic(GroupNonUniformBitwiseOr, Reduce),
        SubgroupXor => arithmetic(GroupNonUniformBitwiseXor, Reduce),
        SubgroupAll => vote(GroupNonUniformAll),
        SubgroupAny => vote(GroupNonUniformAny),
        SubgroupBallot => ballot(GroupNonUniformBallot, Extra::Nothing),
        SubgroupBroadcast => ballot(GroupNonUniformBroadcast, Extra::Invocation),
        SubgroupBroadcastFirst => ballot(GroupNonUniformBroadcastFirst, Extra::Nothing),
        SubgroupElect => (GroupNonUniformElect, Needs::GroupNonUniform, Extra::Nothing),
        SubgroupShuffle => shuffle(GroupNonUniformShuffle),
        SubgroupShuffleXor => shuffle(GroupNonUniformShuffleXor),
        SubgroupShuffleDown => relative(GroupNonUniformShuffleDown),
        SubgroupShuffleUp => relative(GroupNonUniformShuffleUp),
        _ => unreachable!("`{builtin}` is no subgroup operation"),
    }
}
