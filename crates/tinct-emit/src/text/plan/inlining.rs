//! Moves values into the expressions that use them, where that cannot change what they are.
//!
//! A value is inlined if it has no name and one use, in its own block. A read is not moved past a
//! write or a statement of control flow. A write is not moved past a read either, as not every
//! target says in what order it evaluates operands. Leaving a value a statement is always right,
//! so a choice can be taken back.

use super::control::{Control, LoopShape};
use super::{Effect, Form, Slot};
use crate::text::{Dialect, Placement};
use smallvec::SmallVec;
use std::hint::select_unpredictable;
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
struct Expression {
    effect: Effect,
    depth: u8,
    placement: Placement,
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
        match inst.op {
            Op::Load(pointer) => self.load(id, inst, pointer),
            Op::Store { pointer, value } => self.store(id, inst, pointer, value),
            Op::Component { base: only, .. }
            | Op::Swizzle { vector: only, .. }
            | Op::Convert(only)
            | Op::Unary(_, only) => self.operation(id, inst, Effect::None, &[only]),
            Op::Index { base: left, index: right } | Op::Binary(_, left, right) => {
                self.operation(id, inst, Effect::None, &[left, right]);
            }
            Op::Construct(args) | Op::Builtin { args, .. } | Op::Call { args, .. } => {
                self.operation(id, inst, self[id].effect, &self.body[args]);
            }
            Op::Let(target) if self.is_path(id, inst) || self.is_handle(inst.ty) => {
                self.alias(id, target)
            }
            _ => self.fixture(id, inst),
        }
    }

    #[inline(always)]
    fn start(&self, inst: &Inst, effect: Effect) -> Expression {
        Expression {
            effect,
            depth: 0,
            placement: self.dialect.placement(self.module, self.body, inst),
        }
    }

    /// Whether it is a path to memory, which is spelled out wherever it is used.
    #[inline]
    fn is_path(&self, id: InstId, inst: &Inst) -> bool {
        inst.ty.is_pointer() && !(D::GRAMMAR.is_wgsl && self[id].name != 0)
    }

    #[inline(always)]
    fn operation(&mut self, id: InstId, inst: &Inst, effect: Effect, operands: &[Value]) {
        let mut own = self.start(inst, effect);
        operands.iter().for_each(|&operand| self.take(operand, &mut own));
        self.pass(id, effect);
        self.offer(id, own, self.is_path(id, inst));
    }

    #[inline(always)]
    fn load(&mut self, id: InstId, inst: &Inst, pointer: Value) {
        let mut own = self.start(inst, Effect::Reads);
        if !self.is_read_to_update(id, pointer) {
            self.take(pointer, &mut own);
        }
        self.pass(id, Effect::Reads);
        // A stage's input never changes, so its own name can stand for its value.
        let space = |global| self.module.globals[global].ty.space();
        self.offer(id, own, pointer.as_global().and_then(space) == Some(AddressSpace::Input));
    }

    #[inline(always)]
    fn store(&mut self, id: InstId, inst: &Inst, pointer: Value, value: Value) {
        let mut own = self.start(inst, Effect::Writes);
        self.take(value, &mut own);
        let is_inline = |id: InstId| self[id].form == Form::Inline;
        if self.update(pointer, value).is_some_and(|(new, old)| is_inline(new) && is_inline(old)) {
            self[id].form = Form::CompoundAssignment;
            pointer.as_inst().into_iter().for_each(|path| self[path].uses -= 1);
        }
        self.take(pointer, &mut own);
        self.pass(id, Effect::Writes);
        self.statements += 1;
    }

    /// A declaration or a marker of control flow, which stays where it is.
    #[inline(never)]
    fn fixture(&mut self, id: InstId, inst: &Inst) {
        let mut own = self.start(inst, Effect::None);
        self.body.operands(inst.op).next().into_iter().for_each(|first| self.take(first, &mut own));
        self.statements += 1;
        match inst.op {
            Op::Var(_) | Op::Let(_) | Op::Param(_) => {}
            Op::ShortCircuit(..) => {
                (self[id].effect, self[id].depth) = (own.effect, own.depth);
                self.open_short_circuit(id, own.placement.own_statement);
            }
            Op::EndShortCircuit(right) => {
                let must_wait = right.as_inst().is_some() && own.effect >= Effect::Runs;
                if let Some(start) = self.close_short_circuit(must_wait) {
                    own.effect = own.effect.max(self[start].effect);
                    own.depth = own.depth.max(self[start].depth.max(1));
                    // It takes the place of the statement that its start was.
                    self.statements -= 2;
                    self.offer(id, own, false);
                }
            }
            marker => {
                self.pass(id, Effect::Writes);
                self.follow_control(id, marker);
            }
        }
    }

    /// Lets a later instruction take this one in. A `reference` is never a statement.
    #[inline(always)]
    fn offer(&mut self, id: InstId, whole: Expression, is_reference: bool) {
        let Placement { own_statement, initializer_only, .. } = whole.placement;
        let slot = &mut self.slots[id.index()];
        let fits =
            !initializer_only || matches!(self.body.insts()[slot.last_use as usize].op, Op::Var(_));
        let can_move =
            (is_reference | (slot.name == 0)) & (whole.depth < MAX_DEPTH) & fits & !own_statement;
        slot.form = select_unpredictable(is_reference, Form::Inline, Form::Statement);
        slot.home = select_unpredictable(can_move, self.block, 0);
        (slot.effect, slot.depth) = (whole.effect, whole.depth);
        self.statements += u32::from(!is_reference);
    }

    /// Nothing that conflicts with the effect of instruction `id` may move past it.
    #[inline(always)]
    fn pass(&mut self, id: InstId, effect: Effect) {
        let here = id.index() as u32;
        match effect {
            Effect::None => {}
            Effect::Reads | Effect::Runs => self.horizons[Effect::Writes as usize] = here,
            Effect::Writes => self.horizons = [0, here, here, here],
        }
    }

    fn is_handle(&self, ty: Type) -> bool {
        self.module.types.traits(ty).contains(Traits::HANDLE)
    }

    /// Links straight to the end of a chain of `let`s, so that no use has to walk it.
    #[cold]
    fn alias(&mut self, id: InstId, target: Value) {
        self.pin(target);
        let through = target.as_inst().filter(|&t| matches!(self.body[t].op, Op::Let(_)));
        self[id].link = through.and_then(|inner| self[inner].link).or(Some(target));
        (self[id].form, self[id].is_pinned) = (Form::Inline, true);
    }

    /// Has `user` print `operand` inside itself, if it can.
    #[inline(always)]
    fn take(&mut self, operand: Value, user: &mut Expression) {
        let Some(slot) = self.slots.get_mut(operand.position()) else { return };
        let is_reference = slot.form == Form::Inline;
        let moves = slot.home == self.block
            && slot.uses == 1
            && !user.placement.plain_operands
            && operand.position() as u32 >= self.horizons[slot.effect as usize];
        if moves {
            self.statements -= u32::from(!is_reference);
            slot.form = Form::Inline;
            user.effect = user.effect.max(slot.effect);
            user.depth = user.depth.max(slot.depth + 1);
        } else if is_reference {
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
        (slot.uses == 2) & (slot.form == Form::Inline)
            && matches!(self.body.insts()[slot.last_use as usize].op, Op::Store { pointer: to, value }
                if to == pointer && self.update(pointer, value).is_some_and(|(_, old)| old == load))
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
