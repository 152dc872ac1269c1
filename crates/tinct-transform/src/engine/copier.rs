//! Copies a function's instructions into its replacement.

use super::Builder;
use std::ops::{Deref, DerefMut};
use tinct_ir::{Body, Id, Inst, InstId, InstSet, Op, Opcode, Operands, Value};

/// A [`Builder`] that knows which new value stands for each instruction of a source body.
pub struct Copier<'a> {
    pub source: &'a Body,
    builder: Builder<'a>,
    values: &'a mut [Value],
}

impl<'a> Copier<'a> {
    /// `values` has [`no_copy`](Self::no_copy) for each instruction of the source.
    pub(super) fn new(builder: Builder<'a>, source: &'a Body, values: &'a mut [Value]) -> Self {
        Copier { source, builder, values }
    }

    /// It has no type, so whatever uses an instruction that was left out fails.
    pub(super) fn no_copy() -> Value {
        Value::placeholder(1 << 28)
    }

    /// Emits a source instruction as it is.
    #[inline(never)]
    pub fn copy(&mut self, id: InstId) {
        self.copy_as(id, &self.source[id], self.source.is_proven(id));
    }

    /// Emits every source instruction, and marks those in `proofs` as proven.
    #[inline(never)]
    pub(super) fn copy_all(&mut self, proofs: &InstSet) {
        let proof_from = |index| proofs.first_from(index).map_or(usize::MAX, Id::index);
        let mut next_proof = proof_from(0);
        for (id, inst) in self.source.iter() {
            let is_proven = id.index() == next_proof;
            if is_proven {
                next_proof = proof_from(id.index() + 1);
            }
            self.copy_as(id, inst, is_proven);
        }
    }

    #[inline(always)]
    fn copy_as(&mut self, id: InstId, inst: &Inst, is_proven: bool) {
        let opcode = Opcode::of(inst);
        let is_followed = self.has_follower() && self.starts_from_variable(inst);
        self.values[id.index()] = if self.wants(opcode) | is_proven | is_followed {
            self.route_copy(inst, opcode, is_proven)
        } else {
            let values = &*self.values;
            self.builder.body_mut().push_copy(self.source, inst, opcode, |it| map(values, it))
        };
    }

    #[inline(always)]
    fn starts_from_variable(&self, inst: &Inst) -> bool {
        let first = self.source.operands(inst.op).next();
        first.is_some_and(|first| self.map(first).is_global_or_placeholder())
    }

    #[inline(never)]
    fn route_copy(&mut self, inst: &Inst, opcode: Opcode, is_proven: bool) -> Value {
        let (mut inst, mut names_variable) = (*inst, false);
        self.remap(&mut inst.op, |values, operand| {
            let new = map(values, operand);
            names_variable |= new.is_global_or_placeholder();
            new
        });
        self.builder.route(&inst, opcode, is_proven, names_variable)
    }

    /// Emits `inst` in the place of a source instruction.
    #[inline]
    pub fn replace(&mut self, id: InstId, inst: Inst) {
        self.values[id.index()] = self.builder.emit(inst, self.source.is_proven(id));
    }

    /// Has `value` stand for a source instruction from now on.
    pub fn set(&mut self, id: InstId, value: Value) {
        self.values[id.index()] = value;
    }

    /// What stands for an operand of the source.
    #[inline]
    pub fn map(&self, value: Value) -> Value {
        map(self.values, value)
    }

    /// A source instruction, with the operands that stand for its own once `adjust` has seen them.
    #[inline]
    pub fn translate(&mut self, mut inst: Inst, adjust: impl Fn(Value) -> Value) -> Inst {
        self.remap(&mut inst.op, |values, operand| map(values, adjust(operand)));
        inst
    }

    #[inline(always)]
    fn remap(&mut self, op: &mut Op, mut new: impl FnMut(&[Value], Value) -> Value) {
        let mut new = |operand| new(self.values, operand);
        match op.operands() {
            Operands::None => {}
            Operands::One(a) => *a = new(*a),
            Operands::Two(a, b) => (*a, *b) = (new(*a), new(*b)),
            Operands::List(list) => {
                *list = self.builder.list(self.source[*list].iter().copied().map(new));
            }
        }
    }

    pub(super) fn copy_names(mut self) {
        for &(id, name) in self.source.names() {
            if let Some(inst) = self.values[id.index()].as_inst() {
                self.builder.body_mut().name(inst, name);
            }
        }
    }
}

#[inline]
fn map(values: &[Value], value: Value) -> Value {
    // Which kind an operand is, the processor cannot guess.
    let Some(last) = values.len().checked_sub(1) else { return value };
    let copy = values[value.position().min(last)];
    std::hint::select_unpredictable(value.position() <= last, copy, value)
}

impl<'a> Deref for Copier<'a> {
    type Target = Builder<'a>;

    fn deref(&self) -> &Builder<'a> {
        &self.builder
    }
}

impl DerefMut for Copier<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.builder
    }
}
