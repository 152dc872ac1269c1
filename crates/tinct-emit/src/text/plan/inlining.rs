//! Moves values into the expressions that use them, where that cannot change what they are.
//!
//! A value is inlined if it has no name and one use, in its own block. A read is not moved past a
//! write or a statement of control flow. A write is not moved past a read either, as not every
//! target says in what order it evaluates operands. Leaving a value a statement is always right,
//! so a choice can be taken back.

use super::control::{Control, LoopShape};
use super::{Effect, Form, Slot};
use crate::text::Dialect;
use smallvec::SmallVec;
use std::ops::{Index, IndexMut};
use tinct_ir::{AddressSpace, Body, Id, Inst, InstId, Module, Op, Traits, Type, Value};

/// Downstream compilers limit nesting, and people do too.
const MAX_DEPTH: u8 = 32;

pub(super) struct Inliner<'a, D> {
    slots: &'a mut [Slot],
    pub loops: &'a mut SmallVec<[LoopShape; 4]>,
    pub module: &'a Module,
    pub dialect: &'a D,
    pub body: &'a Body,
    /// They count from 1.
    pub block: u32,
    /// By effect, the first instruction that has nothing in its way to here.
    horizons: [u32; 4],
    /// How many instructions so far are statements. A stretch that adds none is one expression.
    pub statements: u32,
    pub control: Control,
}

/// An instruction, and the operands that print inside it so far.
#[derive(Clone, Copy)]
pub(super) struct Expression {
    pub effect: Effect,
    pub depth: u8,
    /// Whether it can take in operands at all.
    is_open: bool,
}

impl Expression {
    #[inline]
    pub(super) fn absorb(&mut self, operand: &Slot) {
        (self.effect, self.depth) =
            (self.effect.max(operand.effect), self.depth.max(operand.depth + 1));
    }
}

/// Says whether control can get to the last instruction.
#[inline(never)]
pub(super) fn choose<D: Dialect>(
    slots: &mut [Slot],
    loops: &mut SmallVec<[LoopShape; 4]>,
    module: &Module,
    dialect: &D,
    body: &Body,
) -> bool {
    let (horizons, statements, control) = Default::default();
    let mut inliner =
        Inliner { slots, loops, module, dialect, body, block: 1, horizons, statements, control };
    for (id, inst) in body.iter() {
        match inliner[id].form {
            Form::Statement => inliner.visit(id, inst),
            Form::Mention => inliner.statements += 1,
            _ => {}
        }
    }
    inliner.control.reaches_end
}

impl<D: Dialect> Inliner<'_, D> {
    #[inline(always)]
    fn visit(&mut self, id: InstId, inst: &Inst) {
        let (placement, own_effect) =
            (self.dialect.placement(self.module, self.body, inst), self[id].effect);
        let mut own =
            Expression { effect: own_effect, depth: 0, is_open: !placement.plain_operands };
        // A path to memory, a texture or an input is inline: it is spelled out wherever it is used.
        let is_path = inst.ty.is_pointer() && !(D::GRAMMAR.is_wgsl && self[id].name != 0);
        let form_if = |condition, form| if condition { form } else { Form::Statement };
        let form = match inst.op {
            Op::Let(target) if is_path || self.is_handle(inst.ty) => self.alias(id, target),
            Op::Load(pointer) => form_if(self.load(id, pointer, &mut own), Form::Inline),
            Op::Store { pointer, value } => {
                form_if(self.store(pointer, value, &mut own), Form::CompoundAssignment)
            }
            op => {
                self.body.for_each_operand(op, |operand| self.take(operand, &mut own));
                form_if(is_path && !matches!(op, Op::Var(_) | Op::Param(_)), Form::Inline)
            }
        };
        let is_reference = form == Form::Inline;
        let is_declaration = matches!(inst.op, Op::Var(_) | Op::Param(_) | Op::Let(_));
        self.statements += u32::from(!is_reference);
        let is_marker = inst.ty == Type::VOID && own_effect == Effect::None;
        // What comes before `&&` or `||` may still be inlined into what comes after it.
        let is_barrier = is_marker && !matches!(inst.op, Op::ShortCircuit(..));
        self.pass(id, if is_barrier { Effect::Writes } else { own_effect });

        let block = self.block;
        let slot = &mut self.slots[id.index()];
        let is_movable = (is_reference | (slot.name == 0))
            & !(is_declaration | placement.own_statement)
            & (!placement.initializer_only
                || matches!(self.body.insts()[slot.last_use as usize].op, Op::Var(_)));
        slot.form = form;
        slot.home = if is_movable { block } else { 0 };
        slot.settle(own);
        if is_marker | matches!(inst.op, Op::EndShortCircuit(_)) {
            self.follow_control(id, inst.op, own, placement);
        }
    }

    /// Nothing that conflicts with the effect of instruction `id` may move past it.
    #[inline]
    fn pass(&mut self, id: InstId, effect: Effect) {
        let [_, reads, runs, writes] = &mut self.horizons;
        let here = |is_in_the_way: bool| if is_in_the_way { id.index() as u32 } else { 0 };
        *reads = here(effect == Effect::Writes).max(*reads);
        *runs = *reads;
        *writes = here(effect != Effect::None).max(*writes);
    }

    fn is_handle(&self, ty: Type) -> bool {
        self.module.types.traits(ty).contains(Traits::HANDLE)
    }

    /// Says whether it reads a stage's input. That never changes, so its name can stand for its value.
    #[inline]
    fn load(&mut self, id: InstId, pointer: Value, own: &mut Expression) -> bool {
        if let Some(global) = pointer.as_global() {
            return self.module.globals[global].ty.space() == Some(AddressSpace::Input);
        }
        if !self.is_read_to_update(id, pointer) {
            self.take(pointer, own);
        }
        false
    }

    /// Links straight to the end of a chain of `let`s, so that no use has to walk it.
    #[cold]
    fn alias(&mut self, id: InstId, target: Value) -> Form {
        self.pin(target);
        let through = target.as_inst().filter(|&t| matches!(self.body[t].op, Op::Let(_)));
        self[id].link = through.and_then(|inner| self[inner].link).or(Some(target));
        self[id].is_pinned = true;
        Form::Inline
    }

    /// Has `user` print `operand` inside itself, if it can.
    #[inline(always)]
    fn take(&mut self, operand: Value, user: &mut Expression) {
        let Some(slot) = self.slots.get_mut(operand.position()) else { return };
        let can_move = user.is_open
            & (slot.uses == 1)
            & (slot.home == self.block)
            & (operand.position() as u32 >= self.horizons[slot.effect as usize]);
        if can_move {
            self.statements -= u32::from(slot.form != Form::Inline);
            slot.form = Form::Inline;
            user.absorb(slot);
        } else if slot.form == Form::Inline {
            self.pin(operand);
        }
    }

    /// Makes a statement of every index on the way to a pointer.
    #[inline(never)]
    fn pin(&mut self, pointer: Value) {
        let mut next = pointer.as_inst();
        while let Some(id) = next.filter(|&id| self[id].form == Form::Inline && !self[id].is_pinned)
        {
            (self[id].is_pinned, self[id].home) = (true, 0);
            let mut operands = self.body.operands(self.body[id].op);
            next = operands.next().and_then(Value::as_inst);
            for index in operands.filter_map(Value::as_inst) {
                if self[index].form == Form::Inline {
                    self[index].form = Form::Statement;
                    self.statements += 1;
                }
            }
        }
    }

    /// The operator and the load, if a store is `*pointer = *pointer <op> right`.
    fn update(&self, pointer: Value, value: Value) -> Option<(InstId, InstId)> {
        let Op::Binary(op, left, right) = self.body.definition(value)?.op else { return None };
        let old = self.body.definition(left)?;
        let is_update = matches!(old.op, Op::Load(read) if read == pointer) && !op.is_comparison();
        (is_update
            && self.dialect.has_compound_assignment(
                op,
                old.ty,
                self.module.type_of(self.body, right),
            )
            && self.dialect.updates_in_place(self.module, self.body, pointer))
        .then_some((value.as_inst()?, left.as_inst()?))
    }

    /// Whether a pointer is used only by this load and an update. The store will see to it then.
    #[inline]
    fn is_read_to_update(&self, load: InstId, pointer: Value) -> bool {
        let Some(slot) = self.slots.get(pointer.position()) else { return false };
        slot.uses == 2
            && matches!(self.body.insts()[slot.last_use as usize].op, Op::Store { pointer: to, value }
                if to == pointer && self.update(pointer, value).is_some_and(|(_, old)| old == load))
    }

    /// Says whether it is a compound assignment.
    #[inline]
    fn store(&mut self, pointer: Value, value: Value, own: &mut Expression) -> bool {
        self.take(value, own);
        let is_inline = |id: InstId| self[id].form == Form::Inline;
        let is_compound =
            self.update(pointer, value).is_some_and(|(new, old)| is_inline(new) && is_inline(old));
        if let Some(pointer) = self.slots.get_mut(pointer.position()) {
            pointer.uses -= u32::from(is_compound);
        }
        self.take(pointer, own);
        is_compound
    }
}

impl Slot {
    /// Notes all that prints inside the instruction.
    #[inline]
    pub(super) fn settle(&mut self, whole: Expression) {
        (self.effect, self.depth) = (whole.effect, whole.depth);
        if whole.depth >= MAX_DEPTH {
            self.home = 0;
        }
    }
}

impl<D> Index<InstId> for Inliner<'_, D> {
    type Output = Slot;

    #[inline]
    fn index(&self, id: InstId) -> &Slot {
        &self.slots[id.index()]
    }
}

impl<D> IndexMut<InstId> for Inliner<'_, D> {
    #[inline]
    fn index_mut(&mut self, id: InstId) -> &mut Slot {
        &mut self.slots[id.index()]
    }
}
