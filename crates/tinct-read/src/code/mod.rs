//! The instructions inside a block.

mod builder;
mod composites;
mod glsl;
mod images;
mod memory;
mod operators;
mod sync;

use crate::binary::{Block, Instruction, Routine, opcode};
use crate::meanings::{Meaning, Place};
use crate::reader::Reader;
use crate::refusal::Result;
use spirv::{Op as Spv, Word};
use tinct_ir::BinaryOp::{Add, Multiply};
use tinct_ir::{AddressSpace, Builtin, Id, Op, Traits, Type, Value};

impl Reader<'_> {
    /// Translates all of a block but its merge and its branch.
    pub(crate) fn instructions(&mut self, routine: &Routine, block: &Block) -> Result {
        let (words, mut at) = (self.index.words, block.start);
        while at < block.end {
            let (opcode, operands) = words.split(at)?;
            let inst = |op| Instruction { op, at, operands };
            self.span = inst(Spv::Nop).span();
            // Each of the common instructions is compiled on its own.
            match opcode {
                opcode::LOAD if at > block.last_barrier => self.load(inst(Spv::Load)),
                opcode::STORE => self.store(inst(Spv::Store)),
                opcode::ACCESS_CHAIN => self.access_chain(inst(Spv::AccessChain)),
                opcode::SHUFFLE => self.result(inst(Spv::VectorShuffle), Self::shuffle),
                opcode::EXTRACT => self.result(inst(Spv::CompositeExtract), Self::extract),
                opcode::ADD => {
                    self.result(inst(Spv::FAdd), |it, inst, _| it.infix(inst, Add, None))
                }
                opcode::MULTIPLY => {
                    self.result(inst(Spv::FMul), |it, inst, _| it.infix(inst, Multiply, None))
                }
                _ => self.instruction(routine, block, at),
            }?;
            at = inst(Spv::Nop).end();
        }
        Ok(())
    }

    #[inline(never)]
    fn instruction(&mut self, routine: &Routine, block: &Block, at: u32) -> Result {
        use Spv::*;
        let inst = self.index.words.instruction(at)?;
        let between_barriers = (block.first_barrier..block.last_barrier).contains(&at);
        if between_barriers && self.load_between_barriers(inst)? {
            return Ok(());
        }
        match inst.op {
            Load => self.load(inst),
            InBoundsAccessChain => self.access_chain(inst),
            CopyMemory => {
                let [target, source] = inst.take()?;
                let (_, ty) = self.index.pointer(self.index.definition(source)?.get(0))?;
                let (target, source, ty) =
                    (self.place(target)?, self.place(source)?, self.value_type(ty)?);
                let value = self.fetch(source, ty)?;
                self.put(target, value)
            }
            Variable => self.local(inst),
            Phi => self.phi(inst),
            CopyObject => self.meaning(inst.get(2)).and_then(|same| self.bind(inst.get(1), same)),
            SampledImage | Image => self.regroup_handles(inst),
            FunctionCall => {
                let [_, id, callee] = inst.take()?;
                let result = self.call(self.callee(callee)?, inst.after(3))?;
                if self.ty(result) != Type::VOID {
                    self.keep_name(result, id);
                }
                self.bind(id, result)
            }
            ImageWrite => self.write_texel(inst),
            AtomicStore => self.atomic_store(inst),
            ControlBarrier | MemoryBarrier => self.barrier(routine, inst),
            DemoteToHelperInvocation => {
                self.statement(Op::Discard);
                Ok(())
            }
            ExtInst if inst.get(2) != self.index.glsl => self.skip_foreign(inst.get(2)),
            Nop | Line | NoLine => Ok(()),
            PtrAccessChain | InBoundsPtrAccessChain => fail!(Unsupported, "pointer arithmetic"),
            ImageTexelPointer => fail!(Unsupported, "atomic operations on images"),
            _ if inst.operands.len() < 2 => fail!(Unsupported, "this instruction"),
            _ => self.result(inst, Self::operation),
        }
    }

    /// Binds the result of `inst` to what `make` makes of its operands and its type.
    #[inline(always)]
    fn result<'i>(
        &mut self,
        inst: Instruction<'i>,
        make: impl FnOnce(&mut Self, Instruction<'i>, Type) -> Result<Value>,
    ) -> Result {
        let [ty, id] = inst.take()?;
        let (ty, first_new) = (self.value_type(ty)?, self.body.insts().len());
        let value = make(self, inst.skip(2), ty)?;
        let value = self.conform(value, ty)?;
        self.define(id, value, ty, first_new)
    }

    /// An instruction that gives a value of about the type `ty`. It starts with its first operand.
    #[inline]
    pub(crate) fn operation(&mut self, inst: Instruction, ty: Type) -> Result<Value> {
        use Spv::*;
        let within =
            |first: Spv, last: Spv| (first as u32..=last as u32).contains(&(inst.op as u32));
        match inst.op {
            Undef => Ok(self.zero(ty)),
            ArrayLength => {
                let [buffer, member] = inst.take()?;
                let buffer = self.place(buffer)?;
                let array = self.follow(buffer, &[member])?.whole()?;
                self.builtin(Builtin::ArrayLength, Type::U32, &[array])
            }
            ExtInst => self.glsl(inst, ty),
            VectorShuffle => self.shuffle(inst, ty),
            CompositeExtract => self.extract(inst, ty),
            Select | CopyLogical => self.rearrange(inst, ty),
            _ if within(VectorExtractDynamic, CompositeInsert) => self.rearrange(inst, ty),
            _ if within(ImageSampleImplicitLod, ImageQuerySamples) => self.image(inst, ty),
            _ if within(AtomicLoad, AtomicXor) => self.atomic(inst),
            _ if within(GroupNonUniformElect, GroupNonUniformQuadSwap) => self.subgroup(inst),
            _ => self.operator(inst, ty),
        }
    }

    /// Binds a result, and names it if it is from the instruction `first_new` or later.
    #[inline(always)]
    fn define(&mut self, id: Word, value: Value, ty: Type, first_new: usize) -> Result {
        if value.as_inst().is_some_and(|inst| inst.index() >= first_new) {
            self.keep_name(value, id);
        }
        self.meanings.bind_value(id, value, ty)
    }

    #[inline(always)]
    fn access_chain(&mut self, inst: Instruction) -> Result {
        let [_, id, base] = inst.take()?;
        let mut indices = inst.after(3);
        let mut place = match self.meanings.typed(base) {
            Some(mut reached) => {
                while let [index, rest @ ..] = indices
                    && let Some((index, _)) = self.meanings.typed(*index)
                    && let Some(next) = self.known_step(reached, index)?
                {
                    (reached, indices) = (next, rest);
                }
                if indices.is_empty() {
                    return self.meanings.bind_value(id, reached.0, reached.1);
                }
                Place::Whole(reached.0)
            }
            None => self.place(base)?,
        };
        for &index in indices {
            let index = self.lanes(index)?;
            place = self.step(place, index)?;
        }
        self.bind(id, Meaning::Place(place))
    }

    #[inline(always)]
    fn store(&mut self, inst: Instruction) -> Result {
        let [pointer, value] = inst.take()?;
        match self.meanings.typed(pointer).zip(self.meanings.typed(value)) {
            Some(((pointer, memory), (value, ty))) if memory.pointee() == ty && ty.lanes() != 0 => {
                self.write(pointer, value);
                Ok(())
            }
            _ => {
                let (place, value) = (self.place(pointer)?, self.value(value)?);
                self.put(place, value)
            }
        }
    }

    #[inline(always)]
    fn load(&mut self, inst: Instruction) -> Result {
        let [ty, id, pointer] = inst.take()?;
        match self.meanings.typed(pointer).zip(self.plain_type(ty)) {
            Some(((pointer, memory), ty)) if memory.is_pointer() && memory.pointee() == ty => {
                let value = self.push(Op::Load(pointer), ty);
                self.define(id, value, ty, 0)
            }
            _ => self.load_other(ty, id, pointer),
        }
    }

    /// A load of anything but a scalar or vector that is stored as such.
    #[inline(never)]
    fn load_other(&mut self, ty: Word, id: Word, pointer: Word) -> Result {
        match self.meaning(pointer)? {
            Meaning::Place(Place::Whole(handle))
                if self.traits(self.ty(handle)).contains(Traits::HANDLE) =>
            {
                self.bind(id, handle)
            }
            Meaning::Place(place) => {
                let (ty, first_new) = (self.value_type(ty)?, self.body.insts().len());
                let value = self.fetch(place, ty)?;
                self.define(id, value, ty, first_new)
            }
            sampled_image => self.bind(id, sampled_image),
        }
    }

    /// Whether the instruction has been made a `workgroupUniformLoad`.
    #[inline(never)]
    fn load_between_barriers(&mut self, inst: Instruction) -> Result<bool> {
        if !matches!(inst.op, Spv::Load | Spv::AtomicLoad) {
            return Ok(false);
        }
        let [ty, id, pointer] = inst.take()?;
        let Meaning::Place(Place::Whole(pointer)) = self.meanings.get(pointer) else {
            return Ok(false);
        };
        let lane = self.lane_of(pointer);
        let pointer = lane.map_or(pointer, |(vector, _)| vector);
        let (space, stored) = (self.ty(pointer).space(), self.ty(pointer).pointee());
        let loaded = if stored.is_atomic() { stored.with_lanes(1) } else { stored };
        if space != Some(AddressSpace::Workgroup)
            || !self.traits(loaded).contains(Traits::CONSTRUCTIBLE)
        {
            return Ok(false);
        }
        self.loads_between_barriers.push(inst.at);
        if self.uniform_loads.binary_search(&inst.at).is_err() {
            return Ok(false);
        }
        let (ty, first_new) = (self.value_type(ty)?, self.body.insts().len());
        let value = self.builtin(Builtin::WorkgroupUniformLoad, loaded, &[pointer])?;
        let whole = Place::Whole(value);
        let place = lane.map_or(Ok(whole), |(_, index)| self.step(whole, index))?;
        let value = self.fetch(place, ty)?;
        self.define(id, value, ty, first_new).and(Ok(true))
    }

    fn local(&mut self, inst: Instruction) -> Result {
        let [ty, id, _] = inst.take()?;
        let ty = self.value_type(self.index.pointer(ty)?.1)?;
        let initial = match inst.get(3) {
            0 => self.zero(ty),
            initializer => self.value(initializer)?,
        };
        let initial = self.conform(initial, ty)?;
        let variable = self.var(initial);
        self.keep_name(variable, id);
        self.bind(id, variable)
    }

    /// Each predecessor has left its value in a variable.
    fn phi(&mut self, inst: Instruction) -> Result {
        let [ty, id] = inst.take()?;
        let ty = self.value_type(ty)?;
        let value = match self.meanings.get(id) {
            Meaning::Phi(variable) => self.fetch(Place::Whole(variable), ty)?,
            _ => fail!(InvalidSpirv, "no block that leads here gives this a value"),
        };
        self.bind(id, value)
    }

    fn skip_foreign(&self, set: Word) -> Result {
        let import = self.index.definition(set)?;
        let is_inert = import.string(1).take(12).eq(*b"NonSemantic.")
            || import.string(1).eq(*b"OpenCL.DebugInfo.100");
        let name = || String::from_utf8_lossy(&Vec::from_iter(import.string(1))).into_owned();
        ensure!(is_inert, Unsupported, "the instruction set `{}`", name().escape_debug());
        Ok(())
    }
}
