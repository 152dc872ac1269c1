//! Moves values into the expressions that use them, as far as their [`Leeway`] lets them.
//!
//! An expression has the effects of all that is inside it, so each value that moves hands its own
//! on to its user. Leaving a value a statement is always right, so a choice can be taken back.

use super::control::{Control, LoopShape};
use super::{Effect, Form, Leeway, Slot};
use crate::text::Dialect;
use smallvec::SmallVec;
use std::ops::{Index, IndexMut};
use tinct_ir::{Body, Id, Inst, InstId, Module, Op, Value};

/// Downstream compilers limit nesting, and people do too.
const MAX_DEPTH: u8 = 32;

pub(super) struct Inliner<'a, D> {
    slots: &'a mut [Slot],
    pub loops: &'a mut SmallVec<[LoopShape; 4]>,
    pub module: &'a Module,
    pub dialect: &'a D,
    pub body: &'a Body,
    /// How many instructions so far are statements. A stretch that adds none is one expression.
    pub statements: u32,
    pub control: Control,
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
    let control = Control::default();
    let mut inliner = Inliner { slots, loops, module, dialect, body, statements: 0, control };
    let mut next = 0;
    while let Some(index) = (next..inliner.slots.len()).find(|&at| stays(inliner.slots, at)) {
        let id = InstId::new(index);
        match inliner[id].form {
            Form::Statement | Form::Mention => inliner.statements += 1,
            Form::Dead => {}
            _ => inliner.settle(id),
        }
        next = index + 1;
    }
    inliner.control.reaches_end
}

/// Unless the instruction at `index` must stay where it is, moves it into its user.
#[inline(always)]
fn stays(slots: &mut [Slot], index: usize) -> bool {
    slots[index].form == Form::Marker || !try_to_move(slots, index)
}

#[inline(always)]
fn try_to_move(slots: &mut [Slot], index: usize) -> bool {
    let Slot { effect, depth, leeway, last_use, .. } = slots[index];
    let moves = leeway.allows(effect) && depth < MAX_DEPTH;
    if moves {
        slots[index].form = Form::Inline;
        let user = &mut slots[last_use as usize];
        (user.effect, user.depth) = (user.effect.max(effect), user.depth.max(depth + 1));
    }
    moves
}

impl<D: Dialect> Inliner<'_, D> {
    /// For a marker, an update, or a reference that cannot take its indices along.
    #[inline(never)]
    fn settle(&mut self, id: InstId) {
        let inst = &self.body[id];
        if self[id].form == Form::Inline {
            return self.pin(id);
        }
        self.statements += 1;
        match inst.op {
            Op::Store { pointer, value } => self.confirm_update(id, pointer, value),
            Op::ShortCircuit(..) => {
                let placement = self.dialect.placement(self.module, self.body, inst);
                self.open_short_circuit(id, placement.own_statement);
            }
            Op::EndShortCircuit(right) => self.end_short_circuit(id, right),
            marker => self.follow_control(id, marker),
        }
    }

    /// An update is a plain store unless its load and its operator print inside it.
    fn confirm_update(&mut self, id: InstId, pointer: Value, new: Value) {
        let Some(&Inst { op: Op::Binary(_, old, _), .. }) = self.body.definition(new) else {
            unreachable!("the scan has seen the operator");
        };
        if [new, old].iter().any(|value| self.slots[value.position()].form != Form::Inline) {
            self[id].form = Form::Statement;
            self.unpinned(pointer).into_iter().for_each(|path| self.pin(path));
        }
    }

    fn end_short_circuit(&mut self, id: InstId, right: Value) {
        let must_wait = right.as_inst().is_some() && self[id].effect >= Effect::Runs;
        if let Some(start) = self.close_short_circuit(must_wait) {
            let Slot { effect, depth, .. } = self[start];
            let whole = &mut self[id];
            (whole.effect, whole.depth) = (whole.effect.max(effect), whole.depth.max(depth.max(1)));
            whole.form = Form::Statement;
            // It takes the place of the statement that its start was.
            self.statements -= 1 + u32::from(try_to_move(self.slots, id.index()));
        }
    }

    /// Makes a statement of every index on the way to a pointer, so that it can be printed any
    /// number of times.
    fn pin(&mut self, pointer: InstId) {
        if let Op::Let(target) = self.body[pointer].op {
            return self.alias(pointer, target);
        }
        let mut next = Some(pointer);
        while let Some(id) = next {
            self[id].leeway = Leeway::Fixed;
            let mut operands = self.body.operands(self.body[id].op);
            next = operands.next().and_then(|base| self.unpinned(base));
            for index in operands.filter_map(Value::as_inst) {
                if self[index].form == Form::Inline {
                    self[index].form = Form::Statement;
                    self.statements += 1;
                }
            }
        }
    }

    fn unpinned(&self, pointer: Value) -> Option<InstId> {
        let has_moved =
            |&id: &InstId| self[id].form == Form::Inline && self[id].leeway != Leeway::Fixed;
        pointer.as_inst().filter(has_moved)
    }

    /// Links straight to the end of a chain of `let`s, so that no use has to walk it.
    #[cold]
    fn alias(&mut self, id: InstId, target: Value) {
        let through = target.as_inst().filter(|&t| matches!(self.body[t].op, Op::Let(_)));
        self[id].link = through.and_then(|inner| self[inner].link).or(Some(target));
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
