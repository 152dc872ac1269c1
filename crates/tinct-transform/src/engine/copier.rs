//! Copies a function's instructions into its replacement.

use super::Builder;
use std::ops::{Deref, DerefMut};
use tinct_ir::{Body, Id, Inst, InstId, Opcode, Operands, Value};

/// A [`Builder`] that knows which new value stands for each instruction of a source body.
pub struct Copier<'a> {
    pub source: &'a Body,
    builder: Builder<'a>,
    values: &'a mut Vec<Option<Value>>,
}

impl<'a> Copier<'a> {
    pub(super) fn new(
        builder: Builder<'a>,
        source: &'a Body,
        values: &'a mut Vec<Option<Value>>,
    ) -> Self {
        values.clear();
        values.resize(source.insts().len(), None);
        Copier { source, builder, values }
    }

    /// Emits a source instruction as it is.
    #[inline(never)]
    pub fn copy(&mut self, id: InstId) {
        self.copy_as(id, self.source.is_proven(id));
    }

    /// Emits every source instruction. Those in `proofs`, which is in order, have been proven safe.
    #[inline(never)]
    pub fn copy_all(&mut self, mut proofs: &[InstId]) {
        for (id, _) in self.source.iter() {
            let is_newly_proven = proofs.first() == Some(&id);
            proofs = &proofs[usize::from(is_newly_proven)..];
            self.copy_as(id, is_newly_proven || self.source.is_proven(id));
        }
    }

    /// Most instructions are of no interest to any rule, and go straight from body to body.
    #[inline(always)]
    fn copy_as(&mut self, id: InstId, is_proven: bool) {
        let (inst, values) = (self.source[id], &**self.values);
        let opcode = Opcode::of(&inst);
        let value = match is_proven || self.builder.is_wanted(opcode) {
            true => self.offer(inst, is_proven),
            false => self
                .builder
                .body_mut()
                .push_copy(self.source, inst, opcode, |id| copy_of(values, id)),
        };
        self.values[id.index()] = Some(value);
    }

    #[inline(never)]
    fn offer(&mut self, inst: Inst, is_proven: bool) -> Value {
        let inst = self.translate(inst, |value| value);
        self.builder.emit(inst, is_proven)
    }

    /// Emits `inst` in the place of a source instruction.
    #[inline]
    pub fn replace(&mut self, id: InstId, inst: Inst) {
        self.values[id.index()] = Some(self.builder.emit(inst, self.source.is_proven(id)));
    }

    /// Has `value` stand for a source instruction from now on.
    pub fn set(&mut self, id: InstId, value: Value) {
        self.values[id.index()] = Some(value);
    }

    /// What stands for an operand of the source.
    #[inline]
    pub fn map(&self, value: Value) -> Value {
        map(self.values, value)
    }

    /// A source instruction, with the operands that stand for its own once `adjust` has seen them.
    #[inline]
    pub fn translate(&mut self, mut inst: Inst, adjust: impl Fn(Value) -> Value) -> Inst {
        let new = |value| map(self.values, adjust(value));
        match inst.op.operands() {
            Operands::None => {}
            Operands::One(a) => *a = new(*a),
            Operands::Two(a, b) => (*a, *b) = (new(*a), new(*b)),
            Operands::List(list) => {
                *list = self.builder.list(self.source[*list].iter().copied().map(new));
            }
        }
        inst
    }

    pub(super) fn copy_names(mut self) {
        for &(id, name) in self.source.names() {
            if let Some(inst) = self.values[id.index()].and_then(Value::as_inst) {
                self.builder.body_mut().name(inst, name);
            }
        }
    }
}

#[inline]
fn map(values: &[Option<Value>], value: Value) -> Value {
    value.as_inst().map_or(value, |inst| copy_of(values, inst))
}

#[inline]
fn copy_of(values: &[Option<Value>], inst: InstId) -> Value {
    values[inst.index()].expect("an operand is copied before its uses")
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
