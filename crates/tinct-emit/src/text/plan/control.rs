//! Chooses the shape of each `if`, loop and short circuit, from which of its parts have turned out
//! to be single expressions.

use super::Form;
use super::inlining::Inliner;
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

#[derive(Default)]
pub(super) struct Control {
    open: SmallVec<[Construct; 8]>,
    is_unreachable: bool,
    /// Whether control can get to the latest `return`.
    pub reaches_end: bool,
}

struct Construct {
    start: InstId,
    /// Whether control gets to it.
    was_unreachable: bool,
    /// The marker that began its current part, and the count of statements there.
    part: InstId,
    statements: u32,
    arms: u32,
    /// Whether control can come out at its end.
    exits: bool,
    /// Whether some arm is sure to be taken.
    is_exhaustive: bool,
    shape: LoopShape,
}

impl<D: Dialect> Inliner<'_, D> {
    pub(super) fn follow_control(&mut self, id: InstId, op: Op) {
        match op {
            Op::If(_) | Op::Loop => _ = self.open(id),
            Op::Switch(_) => {
                self.open(id).is_exhaustive = true;
                self.control.is_unreachable = true;
            }
            Op::ElseIf | Op::Case { .. } => self.next_arm(id).arms += 1,
            Op::Else => self.next_arm(id).is_exhaustive = true,
            Op::Then(_) => self.then(),
            Op::EndIf | Op::EndSwitch => self.end_choice(id),
            Op::BreakUnless(_) | Op::BreakIf(_) | Op::Break => self.leave(id, op),
            Op::Continue => self.skip(id),
            Op::Continuing => _ = self.next_part(id),
            Op::EndLoop => self.end_loop(id),
            Op::Return(_) => {
                self.control.reaches_end = !self.control.is_unreachable;
                self.control.is_unreachable = true;
            }
            _ => {}
        }
    }

    fn open(&mut self, start: InstId) -> &mut Construct {
        self.control.open.push(Construct {
            start,
            was_unreachable: self.control.is_unreachable,
            part: start,
            statements: self.statements,
            arms: 1,
            exits: false,
            is_exhaustive: false,
            shape: LoopShape::default(),
        });
        self.innermost()
    }

    fn innermost(&mut self) -> &mut Construct {
        self.control.open.last_mut().expect("markers are balanced")
    }

    fn close(&mut self) -> Construct {
        self.control.open.pop().expect("markers are balanced")
    }

    /// Whether the marker that has just been counted is the only statement of the current part.
    fn is_one_expression(&mut self) -> bool {
        self.statements == self.innermost().statements + 1
    }

    fn next_arm(&mut self, marker: InstId) -> &mut Construct {
        self.innermost().exits |= !self.control.is_unreachable;
        self.next_part(marker)
    }

    fn next_part(&mut self, marker: InstId) -> &mut Construct {
        self.control.is_unreachable = self.innermost().was_unreachable;
        let statements = self.statements;
        let open = self.innermost();
        (open.part, open.statements) = (marker, statements);
        open
    }

    fn then(&mut self) {
        if self.is_one_expression() {
            let else_if = self.innermost().part;
            self[else_if].form = Form::ElseIf;
        }
    }

    fn end_choice(&mut self, end: InstId) {
        let falls_through = !self.control.is_unreachable;
        let closed = self.close();
        let is_flat = self.body[end].op == Op::EndIf && closed.arms > D::GRAMMAR.max_arms;
        if is_flat {
            self[closed.start].form = Form::FlatChain;
        }
        let exits = closed.exits || falls_through || !closed.is_exhaustive || is_flat;
        self.control.is_unreachable = closed.was_unreachable || !exits;
    }

    fn leave(&mut self, id: InstId, op: Op) {
        if let Op::BreakUnless(condition) = op
            && self.is_one_expression()
        {
            self.innermost().shape.condition = Some(condition);
            self[id].form = Form::Inline;
        }
        let target = self
            .control
            .open
            .iter_mut()
            .rfind(|open| !matches!(self.body[open.start].op, Op::If(_)));
        target.expect("inside a loop or switch").exits |= !self.control.is_unreachable;
        self.control.is_unreachable |= op == Op::Break;
    }

    fn skip(&mut self, id: InstId) {
        let open = &mut self.control.open;
        let depth = open
            .iter()
            .rposition(|open| self.body[open.start].op == Op::Loop)
            .expect("inside a loop");
        let statement = open.get(depth + 1).map_or(id, |inner| inner.start);
        open[depth].shape.first_skip.get_or_insert(statement);
        self.control.is_unreachable = true;
    }

    fn end_loop(&mut self, end: InstId) {
        let Construct {
            start,
            mut shape,
            part: continuing,
            statements,
            exits,
            was_unreachable,
            ..
        } = self.close();
        self.control.is_unreachable = was_unreachable || !exits;
        let last = InstId::new(end.index() - 1);
        match self.statements - statements - 1 {
            0 => {}
            1 if self.is_update(start, continuing, last) => shape.update = Some(last),
            _ => shape.has_continuing = true,
        }
        shape.init = shape.update.and_then(|update| self.counter(start, update, end));
        if let Some(init) = shape.init {
            self[init].form = Form::LoopVariable;
        }
        self[start].home = self.loops.len() as u32;
        self.loops.push(shape);
    }

    /// Whether the continuing block is an assignment that needs nothing from the body's scope.
    fn is_update(&self, start: InstId, continuing: InstId, last: InstId) -> bool {
        let in_body =
            |value: Value| value.as_inst().is_some_and(|id| start < id && id < continuing);
        let store = &self.body[last];
        matches!(store.op, Op::Store { .. })
            && !self.dialect.placement(self.module, self.body, store).own_statement
            && !self.body.insts()[continuing.index()..=last.index()]
                .iter()
                .any(|inst| self.body.operands(inst.op).any(in_body))
    }

    /// The variable that `update` sets, if its declaration can move into the loop's header.
    fn counter(&self, start: InstId, update: InstId, end: InstId) -> Option<InstId> {
        let Op::Store { pointer, .. } = self.body[update].op else { return None };
        let variable = pointer.as_inst()?;
        // Only a loop guard's counter is ever declared between the two. A pointer that is made inside
        // the loop comes after its start.
        let is_adjacent = match self.body.insts().get(variable.index()..start.index())? {
            [own] => matches!(own.op, Op::Var(_)),
            [own, Inst { op: Op::Var(initial), .. }] => {
                matches!(own.op, Op::Var(_)) && initial.as_const().is_some()
            }
            _ => false,
        };
        (is_adjacent && (self[variable].last_use as usize) < end.index()).then_some(variable)
    }

    /// An eager operator would evaluate its right side in any case.
    pub(super) fn open_short_circuit(&mut self, start: InstId, is_eager: bool) {
        self.open(start).is_exhaustive = is_eager;
    }

    /// Gives its start, if it can be printed as an operator. If not, it is printed as a variable.
    pub(super) fn close_short_circuit(&mut self, must_wait: bool) -> Option<InstId> {
        let is_one_expression = self.is_one_expression();
        let Construct { start, is_exhaustive: is_eager, .. } = self.close();
        (is_one_expression && !(is_eager && must_wait)).then(|| {
            self[start].form = Form::Inline;
            start
        })
    }
}
