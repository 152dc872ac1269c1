//! What invocations do together: atomics, barriers, and subgroup and quad operations.

use crate::binary::{Instruction, Routine};
use crate::meanings::Place;
use crate::reader::Reader;
use crate::refusal::Result;
use spirv::{GroupOperation, MemorySemantics, Op as Spv, Scope, Word};
use tinct_ir::Builtin::{self, *};
use tinct_ir::Scalar::{self, I32, U32};
use tinct_ir::{BinaryOp, Op, Type, Value};

/// WGSL lets no constant name an invocation from here on.
const MAX_SUBGROUP_SIZE: i64 = 128;

impl Reader<'_> {
    pub(super) fn atomic_store(&mut self, inst: Instruction) -> Result {
        let [pointer, _, _, value] = inst.take()?;
        let ((pointer, _), value) = (self.atomic_pointer(pointer)?, self.lanes(value)?);
        self.put(Place::Whole(pointer), value)
    }

    /// The pointer, and the type of the integer that it holds.
    fn atomic_pointer(&mut self, id: Word) -> Result<(Value, Type)> {
        let pointer = self.place(id)?.whole()?;
        let stored = self.ty(pointer).pointee();
        ensure!(stored.is_atomic(), Unsupported, "an atomic operation on anything but an integer");
        Ok((pointer, stored.with_lanes(1)))
    }

    pub(super) fn atomic(&mut self, inst: Instruction) -> Result<Value> {
        let (pointer, ty) = self.atomic_pointer(inst.get(0))?;
        let builtin = match inst.op {
            Spv::AtomicLoad => return self.builtin(AtomicLoad, ty, &[pointer]),
            Spv::AtomicCompareExchange => {
                let (value, expected) = (
                    self.operand(inst.get(4), ty.scalar())?,
                    self.operand(inst.get(5), ty.scalar())?,
                );
                return self.exchange_if(pointer, ty, expected, |_, _| Ok(value), true);
            }
            Spv::AtomicExchange => AtomicExchange,
            Spv::AtomicIAdd | Spv::AtomicIIncrement => AtomicAdd,
            Spv::AtomicISub | Spv::AtomicIDecrement => AtomicSub,
            Spv::AtomicSMin | Spv::AtomicUMin => AtomicMin,
            Spv::AtomicSMax | Spv::AtomicUMax => AtomicMax,
            Spv::AtomicAnd => AtomicAnd,
            Spv::AtomicOr => AtomicOr,
            Spv::AtomicXor => AtomicXor,
            _ => fail!(Unsupported, "this instruction"),
        };
        let order = match inst.op {
            Spv::AtomicSMin | Spv::AtomicSMax => Type::I32,
            Spv::AtomicUMin | Spv::AtomicUMax => Type::U32,
            _ => ty,
        };
        let value = match inst.op {
            Spv::AtomicIIncrement | Spv::AtomicIDecrement => self.filled(ty, 1)?,
            _ => self.operand(inst.get(3), order.scalar())?,
        };
        if order == ty {
            return self.builtin(builtin, ty, &[pointer, value]);
        }
        // WGSL orders integers by the type of the memory, so the other order takes a loop.
        let guess = self.zero(ty);
        let extreme = |reader: &mut Self, old| {
            let old = reader.conform(old, order)?;
            let new = reader.apply(if builtin == AtomicMin { Min } else { Max }, &[old, value])?;
            reader.conform(new, ty)
        };
        self.exchange_if(pointer, ty, guess, extreme, false)
    }

    /// Tries until an exchange succeeds, as WGSL's may fail for no reason, and gives what the memory
    /// held. On finding another value there, it `gives_up`, or else expects that one next.
    fn exchange_if(
        &mut self,
        pointer: Value,
        ty: Type,
        expected: Value,
        new: impl FnOnce(&mut Self, Value) -> Result<Value>,
        gives_up: bool,
    ) -> Result<Value> {
        let found = self.var(expected);
        self.name(found, "found");
        self.open(Op::Loop)?;
        let expected = self.read(found);
        let new = new(self, expected)?;
        let outcome =
            self.module.types.result_struct(&mut self.module.names, AtomicCompareExchangeWeak, ty);
        let outcome =
            self.builtin(AtomicCompareExchangeWeak, outcome, &[pointer, expected, new])?;
        let (old, mut is_done) = (self.component(outcome, 0)?, self.component(outcome, 1)?);
        self.write(found, old);
        if gives_up {
            let differs = self.binary(old, BinaryOp::NotEqual, expected)?;
            is_done = self.binary(is_done, BinaryOp::Or, differs)?;
        }
        self.statement(Op::Continuing);
        self.statement(Op::BreakIf(is_done));
        self.close(Op::EndLoop);
        Ok(self.read(found))
    }

    /// WGSL has no barrier for memory alone. The control barriers of a function take over the work
    /// of its memory barriers; if it has none, those become control barriers.
    pub(super) fn barrier(&mut self, routine: &Routine, inst: Instruction) -> Result {
        let semantics = match inst.op {
            Spv::MemoryBarrier if routine.has_barrier => return Ok(()),
            Spv::MemoryBarrier => self.index.literal(inst.get(1))?,
            _ => {
                let is_wide = self.index.literal(inst.get(0))? == Scope::Workgroup as Word;
                ensure!(is_wide, Unsupported, "a barrier for anything but a workgroup");
                self.index.literal(inst.get(2))? | routine.fences
            }
        };
        let orders = |memory: MemorySemantics| semantics & memory.bits() != 0;
        let (storage, texture) =
            (orders(MemorySemantics::UNIFORM_MEMORY), orders(MemorySemantics::IMAGE_MEMORY));
        let last = self.body.insts().last().map(|inst| inst.op);
        let has_waited = matches!(last, Some(Op::Builtin { builtin: WorkgroupUniformLoad, .. }));
        let workgroup =
            (orders(MemorySemantics::WORKGROUP_MEMORY) || !(storage || texture)) && !has_waited;
        for (is_needed, builtin) in
            [(workgroup, WorkgroupBarrier), (storage, StorageBarrier), (texture, TextureBarrier)]
        {
            if is_needed {
                self.builtin(builtin, Type::VOID, &[])?;
            }
        }
        Ok(())
    }

    pub(super) fn subgroup(&mut self, inst: Instruction) -> Result<Value> {
        use Spv::*;
        self.enable(tinct_ir::Extension::Subgroups);
        if inst.op == GroupNonUniformElect {
            return self.builtin(SubgroupElect, Type::BOOL, &[]);
        }
        if let Some((builtins, kind)) = reduction(inst.op) {
            let scans = [
                GroupOperation::Reduce,
                GroupOperation::InclusiveScan,
                GroupOperation::ExclusiveScan,
            ];
            let found = scans.iter().zip(builtins).find(|&(&scan, _)| scan as Word == inst.get(1));
            let Some((_, &builtin)) = found else {
                fail!(Unsupported, "this scan or clustered reduction")
            };
            let value = self.operand(inst.get(2), kind)?;
            return self.on_numbers(builtin, value, None);
        }
        let value = self.lanes(inst.get(1))?;
        let other = inst.operands.get(2).map(|&id| self.operand(id, Some(U32))).transpose()?;
        let builtin = match (inst.op, other.and_then(|other| self.module.integer(other))) {
            (GroupNonUniformAll, _) => return self.apply(SubgroupAll, &[value]),
            (GroupNonUniformAny, _) => return self.apply(SubgroupAny, &[value]),
            (GroupNonUniformBallot, _) => {
                return self.builtin(SubgroupBallot, Type::vector(U32, 4), &[value]);
            }
            (GroupNonUniformAllEqual, _) => {
                let first = self.on_numbers(SubgroupBroadcastFirst, value, None)?;
                let lanes = self.binary(value, BinaryOp::Equal, first)?;
                let is_equal = self.builtin(Builtin::All, Type::BOOL, &[lanes])?;
                return self.apply(SubgroupAll, &[is_equal]);
            }
            (GroupNonUniformQuadSwap, Some(direction @ 0..3)) => {
                let builtin = [QuadSwapX, QuadSwapY, QuadSwapDiagonal][direction as usize];
                return self.on_numbers(builtin, value, None);
            }
            (GroupNonUniformQuadBroadcast, Some(0..4)) => QuadBroadcast,
            (GroupNonUniformBroadcast, Some(0..MAX_SUBGROUP_SIZE)) => SubgroupBroadcast,
            (GroupNonUniformBroadcast | GroupNonUniformShuffle, _) => SubgroupShuffle,
            (GroupNonUniformBroadcastFirst, _) => SubgroupBroadcastFirst,
            (GroupNonUniformShuffleXor, _) => SubgroupShuffleXor,
            (GroupNonUniformShuffleUp, _) => SubgroupShuffleUp,
            (GroupNonUniformShuffleDown, _) => SubgroupShuffleDown,
            _ => fail!(Unsupported, "this subgroup operation"),
        };
        self.on_numbers(builtin, value, other)
    }

    /// WGSL passes no booleans between invocations, so they go as 0 and 1.
    fn on_numbers(
        &mut self,
        builtin: Builtin,
        value: Value,
        other: Option<Value>,
    ) -> Result<Value> {
        let is_bool = self.ty(value).scalar() == Some(Scalar::Bool);
        let value = if is_bool { self.convert(value, U32)? } else { value };
        let result = match other {
            Some(other) => self.apply(builtin, &[value, other])?,
            None => self.apply(builtin, &[value])?,
        };
        if is_bool { self.convert(result, Scalar::Bool) } else { Ok(result) }
    }
}

/// The functions that reduce, scan inclusively and scan exclusively, as far as WGSL has them, and
/// the kind of integer that they must have.
fn reduction(op: Spv) -> Option<(&'static [Builtin], Option<Scalar>)> {
    use Spv::*;
    Some(match op {
        GroupNonUniformIAdd | GroupNonUniformFAdd => {
            (&[SubgroupAdd, SubgroupInclusiveAdd, SubgroupExclusiveAdd], None)
        }
        GroupNonUniformIMul | GroupNonUniformFMul => {
            (&[SubgroupMul, SubgroupInclusiveMul, SubgroupExclusiveMul], None)
        }
        GroupNonUniformSMin => (&[SubgroupMin], Some(I32)),
        GroupNonUniformUMin | GroupNonUniformFMin => (&[SubgroupMin], Some(U32)),
        GroupNonUniformSMax => (&[SubgroupMax], Some(I32)),
        GroupNonUniformUMax | GroupNonUniformFMax => (&[SubgroupMax], Some(U32)),
        GroupNonUniformBitwiseAnd | GroupNonUniformLogicalAnd => (&[SubgroupAnd], None),
        GroupNonUniformBitwiseOr | GroupNonUniformLogicalOr => (&[SubgroupOr], None),
        GroupNonUniformBitwiseXor | GroupNonUniformLogicalXor => (&[SubgroupXor], None),
        GroupNonUniformBallotBitCount => (&[], None),
        _ => return None,
    })
}
