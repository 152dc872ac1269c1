//! Paths into composites. The IR takes one step an instruction; SPIR-V takes a whole path in one
//! `OpAccessChain` or `OpCompositeExtract`, which is written where the path is used.

use super::{Coder, Local};
use crate::spirv::declare::NO_ID;
use spirv::{Op as Spv, Word};
use tinct_ir::{GlobalId, Inst, Op, Type, Value};

impl Local {
    pub(super) const UNUSED_STEP: Local = Local::Step { id: NO_ID, block: NO_ID };
}

impl Coder<'_, '_> {
    /// The id of an operand that is not a written instruction.
    #[inline(never)]
    pub(super) fn indirect(&mut self, value: Value) -> Word {
        match (self.locals.get(value.position()), value.as_const()) {
            (Some(&Local::Id(id)), _) => id,
            (Some(&Local::Alias(source)), _) => self.indirect(source),
            // A use in another block may not have run.
            (Some(&Local::Step { id, block }), _) if block == self.block => id,
            (Some(Local::Step { .. }), _) => self.write_step(value.position()),
            (None, Some(constant)) => self.declared.constant(constant),
            (None, None) => self.whole_variable(value.as_global().expect("no overrides")),
        }
    }

    #[inline(never)]
    fn write_step(&mut self, place: usize) -> Word {
        let id = self.path(&self.body.insts()[place]);
        self.locals[place] = Local::Step { id, block: self.block };
        id
    }

    /// A component of a value is taken at once, unless the next instruction goes further in.
    #[inline(always)]
    pub(super) fn component(
        &mut self,
        place: usize,
        inst: &Inst,
        base: Value,
        index: u32,
    ) -> Option<Word> {
        let next = self.body.insts()[place + 1].op;
        if matches!(next, Op::Component { base, .. } if base.position() == place) {
            return None;
        }
        Some(match self.locals.get(base.position()) {
            Some(&Local::Id(base)) => self.result(Spv::CompositeExtract, inst.ty, [base, index]),
            _ => self.path(inst),
        })
    }

    /// Writes the path that ends in `last`. A very long one is written in several parts.
    fn path(&mut self, last: &Inst) -> Word {
        let (mut path, mut step) = (Path::new(), last);
        let root = loop {
            let (base, index) = match step.op {
                Op::Component { base, index } if !last.ty.is_pointer() => (base, index),
                Op::Component { base, index } => (base, self.declared.u32(index)),
                Op::Index { base, index } => (base, self.value(index)),
                _ => unreachable!("a step takes a component"),
            };
            path.prepend(index);
            let base = self.resolve(base);
            match self.locals.get(base.position()) {
                Some(Local::Step { .. }) if path.len() < LONGEST - 1 => {
                    step = &self.body.insts()[base.position()]
                }
                _ => break base,
            }
        };
        let root = match root.as_global().map(|global| self.declared.variable(global)) {
            Some(variable) if variable.is_wrapped() => {
                path.prepend(self.declared.u32(0));
                variable.id()
            }
            Some(variable) => variable.id(),
            None => self.value(root),
        };
        let op = if last.ty.is_pointer() { Spv::AccessChain } else { Spv::CompositeExtract };
        let (ty, id) = (self.declared.value_or_pointer(last.ty), self.declared.fresh_id());
        self.out.code.some(op, [ty, id, root], path.padded(), path.len());
        id
    }

    /// A runtime-sized array is the last member of its buffer's block.
    pub(super) fn array_length(&mut self, array: Value) -> Word {
        let array = self.resolve(array);
        let (buffer, member) = match self.body.definition(array).map(|inst| inst.op) {
            Some(Op::Component { base, index }) => (self.resolve(base), index),
            _ => (array, 0),
        };
        let buffer = self.declared.variable(buffer.as_global().expect("direct access"));
        self.result(Spv::ArrayLength, Type::U32, [buffer.id(), member])
    }

    /// The pointer to a variable's data, or a texture or sampler itself.
    #[inline(never)]
    fn whole_variable(&mut self, global: GlobalId) -> Word {
        let (variable, ty) = (self.declared.variable(global), self.module.globals[global].ty);
        if variable.is_wrapped() {
            let member = self.declared.u32(0);
            let (ty, id) = (self.declared.pointer(ty), self.declared.fresh_id());
            self.out.code.result(Spv::AccessChain, ty, id, [variable.id(), member]);
            id
        } else if ty.is_pointer() {
            variable.id()
        } else {
            self.result(Spv::Load, ty, [variable.id()])
        }
    }
}

/// The most indices that one instruction is given.
const LONGEST: usize = 8;

/// The indices of a path, which are found last first.
struct Path {
    /// They end in the middle.
    room: [Word; 2 * LONGEST],
    start: usize,
}

impl Path {
    fn new() -> Path {
        Path { room: [NO_ID; _], start: LONGEST }
    }

    fn len(&self) -> usize {
        LONGEST - self.start
    }

    fn prepend(&mut self, index: Word) {
        self.start -= 1;
        self.room[self.start] = index;
    }

    fn padded(&self) -> [Word; LONGEST] {
        *self.room[self.start..].first_chunk().expect("it starts in the first half")
    }
}
