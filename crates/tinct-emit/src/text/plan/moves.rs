//! Moves values into the expressions that use them.
//!
//! A value may move into its user if it has no name and one use, in its own construct. It then goes
//! wherever the user goes. A read is not moved past a write or a statement of control flow. A write
//! is not moved past a read either, as not every target says in what order it evaluates operands.

use super::scan::Scan;
use super::{Effect, Form, Slot, User};
use crate::text::Dialect;
use tinct_ir::{Body, Inst, Op};

impl<D: Dialect> Scan<'_, D> {
    /// Moves a value into its user if it can, and gives what its operands are to count as theirs.
    /// A path that cannot move is spelled out at each use, so it takes no operand in.
    #[inline(always)]
    pub(super) fn place(&mut self, index: usize, is_path: bool, may_move: bool) -> User {
        let own = self.slots[index];
        let user = self.slots.get(own.user.0 as usize).filter(|_| may_move);
        match user.and_then(|user| Some((user.level.deeper_in(self.level)?, user.anchor))) {
            Some(moved) if !own.is_named() || is_path => {
                (self.slots[index].level, self.slots[index].anchor) = moved;
            }
            _ if is_path => return User::MANY,
            _ => self.stay(index, Form::Declaration),
        }
        User::at(index)
    }

    /// Whether it is a path to memory, which is never a statement.
    #[inline(always)]
    pub(super) fn is_path(&self, index: usize, inst: &Inst) -> bool {
        inst.ty.is_pointer() && !(D::GRAMMAR.is_wgsl && self.slots[index].is_named())
    }

    /// Has an instruction printed where it stands.
    #[inline(always)]
    pub(super) fn stay(&mut self, index: usize, form: Form) {
        self.begin_statement(index);
        self.slots[index].form = form;
        self.statements.insert(index);
    }

    #[inline(always)]
    pub(super) fn begin_statement(&mut self, index: usize) {
        let slot = &mut self.slots[index];
        (slot.level, slot.anchor) = (self.level, index as u32);
    }

    /// Sees to it that the value at `index` is evaluated no later than the instruction at `barrier`.
    #[inline(always)]
    pub(super) fn stop_by(&mut self, index: usize, barrier: u32) {
        if self.slots[index].anchor > barrier {
            let last = last_before(self.slots, self.body, index, barrier);
            if self.slots[last].form == Form::Inline {
                self.slots[last].form = Form::Declaration;
                self.statements.insert(last);
            }
            self.slots[last].anchor = last as u32;
            self.slots[index].anchor = last as u32;
        }
    }

    /// Nothing that conflicts with the `effect` of the instruction at `index` may move past it.
    #[inline(always)]
    pub(super) fn pass(&mut self, index: usize, effect: Effect) {
        let here = index as u32;
        self.shield_operands(index);
        self.next_access = here;
        if effect >= Effect::Runs {
            self.next_run = here;
        }
        if effect == Effect::Writes {
            self.next_write = here;
        }
    }

    /// Operands are evaluated before their user, so they do not pass it by moving along with it. If
    /// it passes no access of memory itself, it is as if they stopped there.
    #[inline(always)]
    pub(super) fn shield_operands(&mut self, index: usize) {
        let anchor = &mut self.slots[index].anchor;
        *anchor =
            std::hint::select_unpredictable(*anchor <= self.next_access, index as u32, *anchor);
    }
}

/// Of the value at `index` and the expressions that it prints in, the outermost that comes before
/// `barrier` and can be a statement.
#[cold]
fn last_before(slots: &[Slot], body: &Body, index: usize, barrier: u32) -> usize {
    let user_of = |&at: &usize| {
        let Slot { form, user: User(user), .. } = slots[at];
        (form == Form::Inline && user < barrier).then_some(user as usize)
    };
    let is_whole = |&at: &usize| {
        let inst = &body.insts()[at];
        slots[at].form != Form::Inline
            || !(inst.ty.is_pointer() || matches!(inst.op, Op::ShortCircuit(..)))
    };
    std::iter::successors(Some(index), user_of).filter(is_whole).last().unwrap_or(index)
}
