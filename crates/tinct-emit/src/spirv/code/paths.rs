//! Paths into composites. The IR takes one step an instruction; SPIR-V takes a whole path in one
//! `OpAccessChain` or `OpCompositeExtract`, which is written where the path is used.

use super::{Coder, Local};
use crate::spirv::declare::{NO_ID, Variable};
use crate::spirv::words::Operands;
use spirv::{Op as Spv, Word};
use tinct_ir::{GlobalId, Id, Inst, InstId, Op, Type, Value, ValueKind};

impl Local {
    pub(super) const UNUSED_STEP: Local = Local::Step { id: NO_ID, block: NO_ID };
}

impl Coder<'_, '_> {
    /// The id of an operand that is neither a constant nor a written instruction.
    #[inline(never)]
    pub(super) fn indirect(&mut self, value: Value) -> Word {
        let inst = match value.kind() {
            ValueKind::Inst(inst) => inst,
            ValueKind::Global(global) => return self.whole_variable(global),
            _ => unreachable!("no overrides"),
        };
        match self.local(inst) {
            Local::Alias(source) => self.value(source),
            // A use in another block may not have run.
            Local::Step { id, block } if block == self.block => id,
            Local::Step { .. } => {
                let id = self.path(&self.body[inst]);
                self.locals[inst.index()] = Local::Step { id, block: self.block };
                id
            }
            Local::Id(_) | Local::Nothing => unreachable!("an operand is defined before its use"),
        }
    }

    /// A component of a value is taken at once, unless the next instruction goes further in.
    #[inline]
    pub(super) fn component(&mut self, inst: &Inst, base: Value, index: u32) -> Local {
        let here = self.locals.len();
        let next = self.body[InstId::new(here + 1)].op;
        if matches!(next, Op::Component { base, .. } if base == InstId::new(here).into()) {
            return Local::UNUSED_STEP;
        }
        Local::Id(match base.as_inst().map(|base| self.local(base)) {
            Some(Local::Id(base)) => self.result(Spv::CompositeExtract, inst.ty, [base, index]),
            _ => self.path(inst),
        })
    }

    /// Writes the path that ends in `last`. It is no longer than its root's type is deep.
    fn path(&mut self, last: &Inst) -> Word {
        let (mut backwards, mut step) = (Operands::new(), last);
        let root = loop {
            let (base, index) = match step.op {
                Op::Component { base, index } if !last.ty.is_pointer() => (base, index),
                Op::Component { base, index } => (base, self.declared.u32(index)),
                Op::Index { base, index } => (base, self.value(index)),
                _ => unreachable!("a step takes a component"),
            };
            backwards.push(index);
            let base = self.resolve(base);
            match base.as_inst() {
                Some(inst) if matches!(self.local(inst), Local::Step { .. }) => {
                    step = &self.body[inst];
                }
                _ => break base,
            }
        };
        let root = match root.as_global().map(|global| self.declared.variable(global)) {
            Some(Variable { id, wrapped }) => {
                if wrapped {
                    backwards.push(self.declared.u32(0));
                }
                id
            }
            None => self.value(root),
        };
        self.take_steps(last.ty, root, &backwards)
    }

    /// A runtime-sized array is the last member of its buffer's block.
    pub(super) fn array_length(&mut self, array: Value) -> Word {
        let array = self.resolve(array);
        let (buffer, member) = match self.body.definition(array).map(|inst| inst.op) {
            Some(Op::Component { base, index }) => (self.resolve(base), index),
            _ => (array, 0),
        };
        let buffer = self.declared.variable(buffer.as_global().expect("direct access"));
        self.result(Spv::ArrayLength, Type::U32, [buffer.id, member])
    }

    /// The pointer to a variable's data, or a texture or sampler itself.
    fn whole_variable(&mut self, global: GlobalId) -> Word {
        let Variable { id, wrapped } = self.declared.variable(global);
        let ty = self.module.globals[global].ty;
        if wrapped {
            let member = self.declared.u32(0);
            self.take_steps(ty, id, &[member])
        } else if ty.is_pointer() {
            id
        } else {
            self.result(Spv::Load, ty, [id])
        }
    }

    #[inline]
    fn take_steps(&mut self, ty: Type, root: Word, backwards: &[Word]) -> Word {
        let op = if ty.is_pointer() { Spv::AccessChain } else { Spv::CompositeExtract };
        let (ty, id) = (self.declared.value_or_pointer(ty), self.declared.fresh_id());
        self.out.code.reversed(op, [ty, id, root], backwards);
        id
    }
}
