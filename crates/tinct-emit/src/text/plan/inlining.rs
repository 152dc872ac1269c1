//! Moves values into the expressions that use them, where that cannot change what they are.
//!
//! A value is inlined if it has no name and one use, in its own block. A read is not moved past a
//! write or a statement of control flow. A write is not moved past a read either, as not every
//! target says in what order it evaluates operands. Leaving a value a statement is always right,
//! so a choice can be taken back.

use super::control::Control;
use super::{Effect, Form, Plan};
use crate::text::{Dialect, Placement};
use tinct_ir::{AddressSpace, Body, Id, Inst, InstId, Module, Op, Traits, Value};

/// Downstream compilers limit nesting, and people do too.
const MAX_DEPTH: u8 = 32;

/// Where the scan is, by how much has happened.
#[derive(Clone, Copy, Default)]
pub(super) struct Clock {
    pub block: u32,
    /// Writes, and statements of control flow.
    pub barriers: u32,
    pub reads: u32,
}

pub(super) struct Inliner<'a, D> {
    pub plan: &'a mut Plan,
    pub module: &'a Module,
    pub dialect: &'a D,
    pub body: &'a Body,
    pub clock: Clock,
    /// How many instructions so far are statements. A stretch that adds none is one expression.
    pub statements: u32,
    pub control: Control,
}

pub(super) fn choose<D: Dialect>(plan: &mut Plan, module: &Module, dialect: &D, body: &Body) {
    let (clock, control) = Default::default();
    let mut inliner = Inliner { plan, module, dialect, body, clock, statements: 0, control };
    for (id, inst) in body.iter() {
        match inliner.plan[id].form {
            Form::Dead => {}
            Form::Mention => inliner.statements += 1,
            _ => inliner.visit(id, inst),
        }
    }
}

impl<D: Dialect> Inliner<'_, D> {
    fn visit(&mut self, id: InstId, inst: &Inst) {
        let own_effect = self.plan[id].effect;
        let placement = self.dialect.placement(self.module, self.body, inst);
        let is_reference = self.is_reference(id, inst);
        match inst.op {
            Op::Let(target) if is_reference => self.alias(id, target),
            Op::Load(pointer) if self.is_read_to_update(id, pointer) => {}
            Op::Store { pointer, value } => self.store(id, pointer, value, placement),
            op => self.body.operands(op).for_each(|operand| self.take(id, operand, placement)),
        }
        if is_reference {
            self.plan[id].form = Form::Inline;
        } else {
            self.statements += 1;
        }
        match own_effect {
            Effect::None => {}
            Effect::Reads | Effect::Runs => self.clock.reads += 1,
            Effect::Writes => self.clock.barriers += 1,
        }
        self.follow_control(id, inst, placement);
        // An instruction of no block is inlined nowhere.
        let block = if placement.own_statement { u32::MAX } else { self.clock.block };
        self.plan[id].time = Clock { block, ..self.clock };
        self.plan[id].is_initializer_only = placement.initializer_only;
    }

    /// Whether it is a path to memory, a texture or an input, which is spelled out wherever it is used.
    #[inline(always)]
    fn is_reference(&self, id: InstId, inst: &Inst) -> bool {
        match inst.op {
            Op::Var(_) | Op::Param(_) => false,
            // A stage's input never changes, so its own name can stand for its value.
            Op::Load(pointer) => pointer.as_global().is_some_and(|global| {
                self.module.globals[global].ty.space() == Some(AddressSpace::Input)
            }),
            _ if inst.ty.is_pointer() => !(D::GRAMMAR.is_wgsl && self.plan[id].name != 0),
            Op::Let(_) => self.module.types.traits(inst.ty).contains(Traits::HANDLE),
            _ => false,
        }
    }

    /// Links straight to the end of a chain of `let`s, so that no use has to walk it.
    fn alias(&mut self, id: InstId, target: Value) {
        self.pin(target);
        let through = target.as_inst().filter(|&t| matches!(self.body[t].op, Op::Let(_)));
        self.plan[id].link = through.and_then(|inner| self.plan[inner].link).or(Some(target));
        self.plan[id].is_pinned = true;
    }

    /// Has `user` print `operand` inside itself, if it can.
    #[inline(always)]
    fn take(&mut self, user: InstId, operand: Value, placement: Placement) {
        let Some(id) = operand.as_inst() else { return };
        let slot = &self.plan[id];
        let fits = !slot.is_initializer_only || matches!(self.body[user].op, Op::Var(_));
        let can_move = slot.uses == 1 && fits && !placement.plain_operands && self.can_move(id);
        match slot.form {
            Form::Inline if slot.is_pinned => return,
            Form::Inline if !can_move => return self.pin(operand),
            Form::Inline => {}
            _ if !can_move
                || slot.name != 0
                || matches!(self.body[id].op, Op::Var(_) | Op::Param(_) | Op::Let(_)) =>
            {
                return;
            }
            _ => {
                self.plan[id].form = Form::Inline;
                self.statements -= 1;
            }
        }
        self.absorb(user, id);
    }

    pub(super) fn absorb(&mut self, user: InstId, operand: InstId) {
        let (effect, depth) = (self.plan[operand].effect, self.plan[operand].depth);
        let user = &mut self.plan[user];
        (user.effect, user.depth) = (user.effect.max(effect), user.depth.max(depth + 1));
    }

    fn can_move(&self, id: InstId) -> bool {
        let (slot, now) = (&self.plan[id], self.clock);
        slot.time.block == now.block
            && slot.depth < MAX_DEPTH
            && (slot.effect < Effect::Reads || slot.time.barriers == now.barriers)
            && (slot.effect < Effect::Writes || slot.time.reads == now.reads)
    }

    /// Makes a statement of every index on the way to a pointer.
    fn pin(&mut self, pointer: Value) {
        let mut next = pointer.as_inst();
        while let Some(id) =
            next.filter(|&id| self.plan[id].form == Form::Inline && !self.plan[id].is_pinned)
        {
            self.plan[id].is_pinned = true;
            let mut operands = self.body.operands(self.body[id].op);
            next = operands.next().and_then(Value::as_inst);
            operands.filter_map(Value::as_inst).for_each(|index| self.take_back(index));
        }
    }

    pub(super) fn take_back(&mut self, id: InstId) {
        if self.plan[id].form == Form::Inline {
            self.plan[id].form = Form::Statement;
            self.statements += 1;
        }
    }

    /// The operator and the load, if a store is `*pointer = *pointer <op> right`.
    fn update(&self, pointer: Value, value: Value) -> Option<(InstId, InstId)> {
        let Op::Binary(op, left, right) = self.body.definition(value)?.op else { return None };
        let old = self.body.definition(left)?;
        let right = self.module.type_of(self.body, right);
        let is_update = old.op == Op::Load(pointer) && !op.is_comparison();
        (is_update
            && self.dialect.has_compound_assignment(op, old.ty, right)
            && self.dialect.updates_in_place(self.module, self.body, pointer))
        .then_some((value.as_inst()?, left.as_inst()?))
    }

    /// Whether a pointer is used only by this load and an update. The store will see to it then.
    fn is_read_to_update(&self, load: InstId, pointer: Value) -> bool {
        let Some(slot) = pointer.as_inst().map(|pointer| &self.plan[pointer]) else { return false };
        slot.uses == 2
            && matches!(self.body[InstId::new(slot.last_use as usize)].op, Op::Store { pointer: to, value }
                if to == pointer && self.update(pointer, value).is_some_and(|(_, old)| old == load))
    }

    fn store(&mut self, id: InstId, pointer: Value, value: Value, placement: Placement) {
        self.take(id, value, placement);
        let is_inline = |id: InstId| self.plan[id].form == Form::Inline;
        if let Some((new, old)) = self.update(pointer, value)
            && is_inline(new)
            && is_inline(old)
        {
            self.plan[id].form = Form::CompoundAssignment;
            if let Some(pointer) = pointer.as_inst() {
                self.plan[pointer].uses -= 1;
            }
        }
        self.take(id, pointer, placement);
    }
}
