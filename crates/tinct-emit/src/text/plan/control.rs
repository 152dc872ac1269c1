//! Chooses the shape of each `if`, loop and short circuit, from which of its parts have turned out
//! to be single expressions.

use super::scan::Scan;
use super::{Effect, Form, User};
use crate::text::Dialect;
use smallvec::SmallVec;
use tinct_ir::{Id, Inst, InstId, Op, Value};

/// A loop, as a `for` would have it.
#[derive(Clone, Copy, Default)]
pub(in crate::text) struct LoopShape {
    /// A variable that is declared just before the loop, and used only in it.
    pub init: Option<InstId>,
    /// The test at the top, if nothing comes before it.
    pub condition: Option<Value>,
    /// The one statement that is all of the continuing block.
    pub update: Option<InstId>,
    /// Whether the continuing block is more than an `update`, and must be printed as a block.
    pub has_continuing: bool,
    /// The statement of the body that holds the first `continue`.
    pub first_skip: Option<InstId>,
}

/// The constructs that the scan is in.
pub(super) type Constructs = SmallVec<[Construct; 8]>;

/// What the scan has seen of a construct, from its end.
pub(super) struct Construct {
    end: usize,
    /// The latest `Then` or `Continuing`.
    part: usize,
    arms: u32,
    /// Its earliest statement so far that holds a `continue`, not counting those of inner loops.
    first_skip: Option<InstId>,
    /// Whether its last instruction sets a variable that nothing after it uses.
    sets_own_variable: bool,
}

impl<D: Dialect> Scan<'_, D> {
    #[inline(always)]
    pub(super) fn marker(&mut self, open: &mut Constructs, index: usize, inst: &Inst) {
        let (mut form, here) = (Form::Marker, User::at(index));
        match inst.op {
            Op::EndShortCircuit(right) => return self.end_short_circuit(open, index, right),
            Op::ShortCircuit(_, left) => return self.short_circuit(open, index, inst, left),
            Op::EndIf | Op::EndSwitch | Op::EndLoop => self.enter(open, index),
            Op::Continuing => innermost(open).part = index,
            Op::Then(condition) => {
                innermost(open).part = index;
                self.note_uses(here, &[condition]);
            }
            Op::ElseIf => {
                let chain = innermost(open);
                chain.arms += 1;
                if self.statements.first_in(index..chain.part).is_none() {
                    form = Form::ElseIf;
                }
            }
            Op::If(condition) => form = self.choice(open, index, condition),
            Op::Switch(list) => form = self.choice(open, index, self.body[list][0]),
            Op::BreakUnless(value) | Op::BreakIf(value) | Op::Return(Some(value)) => {
                self.note_uses(here, &[value]);
            }
            Op::Loop => return self.loop_(open, index),
            Op::Continue => innermost(open).first_skip = Some(InstId::new(index)),
            Op::Discard => (form, self.found.effect) = (Form::Action, Effect::Writes),
            _ => {}
        }
        self.stop_all(index, form);
    }

    /// The start of an `if` or a `switch`.
    #[inline(always)]
    fn choice(&mut self, open: &mut Constructs, start: usize, selector: Value) -> Form {
        let Construct { arms, first_skip, .. } = self.leave(open);
        if first_skip.is_some() {
            innermost(open).first_skip = Some(InstId::new(start));
        }
        self.note_uses(User::at(start), &[selector]);
        if arms > D::GRAMMAR.max_arms { Form::FlatChain } else { Form::Marker }
    }

    /// A marker stays where it is, and nothing that has an effect moves past it.
    #[inline(always)]
    fn stop_all(&mut self, index: usize, form: Form) {
        self.stay(index, form);
        (self.next_write, self.next_access) = (index as u32, index as u32);
    }

    #[inline(always)]
    fn enter(&mut self, open: &mut Constructs, end: usize) {
        let sets_own_variable = matches!(self.body.insts()[end - 1].op, Op::Store { pointer, .. }
            if self.slots.get(pointer.position()).is_some_and(|variable| !variable.is_used()));
        open.push(Construct { end, part: end, arms: 1, first_skip: None, sets_own_variable });
        self.level = self.level.inner();
    }

    #[inline(always)]
    fn leave(&mut self, open: &mut Constructs) -> Construct {
        self.level = self.level.outer();
        open.pop().expect("markers are balanced")
    }

    /// It is taken for an operator, until its start shows that it cannot be one.
    #[inline(always)]
    fn end_short_circuit(&mut self, open: &mut Constructs, end: usize, right: Value) {
        self.place(end, false, self.slots[end].is_used());
        self.shield_operands(end);
        self.enter(open, end);
        self.slots[end].level = self.slots[end].level.inner();
        self.note_uses(User::at(end), &[right]);
    }

    #[inline(always)]
    fn short_circuit(&mut self, open: &mut Constructs, start: usize, inst: &Inst, left: Value) {
        let end = self.leave(open).end;
        // An eager operator would evaluate its right side in any case.
        let is_too_eager = self.placement(inst).own_statement && (self.next_run as usize) < end;
        if is_too_eager || self.statements.first_in(start..end).is_some() {
            self.stay(end, Form::Marker);
            self.stay(start, Form::Marker);
        } else {
            let whole = self.slots[end];
            let own = &mut self.slots[start];
            (own.user, own.level) = (User::at(end), whole.level.outer());
            own.anchor = if whole.anchor == end as u32 { start as u32 } else { whole.anchor };
        }
        for (from, to) in [(start, end), (end, start)] {
            self.slots[from].link = Some(InstId::new(to).into());
        }
        self.note_uses(User::at(start), &[left]);
    }

    #[inline(always)]
    fn loop_(&mut self, open: &mut Constructs, start: usize) {
        let Construct { end, part: continuing, first_skip, sets_own_variable, .. } =
            self.leave(open);
        let mut shape = LoopShape { first_skip, ..LoopShape::default() };
        if let Some(first) = self.statements.first_in(start..continuing)
            && let Op::BreakUnless(condition) = self.body.insts()[first].op
        {
            shape.condition = Some(condition);
            self.statements.remove(first);
        }
        match self.statements.first_in(continuing + 1..end) {
            Some(last) if last == end - 1 && self.is_update(start, continuing, last) => {
                shape.update = Some(InstId::new(last));
                shape.init = self.counter(start, last).filter(|_| sets_own_variable);
                self.statements.remove(last);
            }
            first => shape.has_continuing = first.is_some(),
        }
        if let Some(init) = shape.init {
            self.slots[init.index()].form = Form::LoopVariable;
        }
        self.stop_all(start, Form::Marker);
        self.slots[start].anchor = self.loops.len() as u32;
        self.loops.push(shape);
    }

    /// Whether the continuing block is an assignment that needs nothing from the body's scope.
    #[inline(always)]
    fn is_update(&self, start: usize, continuing: usize, last: usize) -> bool {
        let (body, in_body) =
            (self.body, |value: Value| (start..continuing).contains(&value.position()));
        let store = &body.insts()[last];
        matches!(store.op, Op::Store { .. })
            && !self.placement(store).own_statement
            && !body.insts()[continuing..=last].iter().any(|it| body.operands(it.op).any(in_body))
    }

    /// The variable that `update` sets, if it is declared just before the loop.
    #[inline(always)]
    fn counter(&self, start: usize, update: usize) -> Option<InstId> {
        let Op::Store { pointer, .. } = self.body.insts()[update].op else { return None };
        // Only a loop guard's counter is ever declared between the two.
        let is_adjacent = match self.body.insts().get(pointer.position()..start)? {
            [own] => matches!(own.op, Op::Var(_)),
            [own, Inst { op: Op::Var(initial), .. }] => {
                matches!(own.op, Op::Var(_)) && initial.as_const().is_some()
            }
            _ => false,
        };
        pointer.as_inst().filter(|_| is_adjacent)
    }
}

fn innermost(open: &mut Constructs) -> &mut Construct {
    open.last_mut().expect("markers are balanced")
}
