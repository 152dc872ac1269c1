//! Loops that count.
//!
//! A loop ends if every iteration tests an integer variable and steps it, nothing else in the loop
//! changes that variable, and the steps are sure to reach a value that fails the test. If the
//! variable cannot wrap on the way, it also stays on one side of where it started.

use super::range::{Range, mirrored};
use super::scan::Scan;
use smallvec::SmallVec;
use tinct_ir::BinaryOp::{self, *};
use tinct_ir::{Id, InstId, Op, Value};

/// A look ahead through one loop.
#[derive(Default)]
struct Survey {
    /// Conditions that every iteration tests: where, what, and what it must be to go on.
    tests: SmallVec<[(InstId, Value, bool); 4]>,
    /// Every change to an integer variable, in order of variable: which, where, and whether that
    /// is a store that every iteration makes.
    changes: SmallVec<[(InstId, InstId, bool); 8]>,
}

/// What a step and a test tell of each other.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Course {
    Unknown,
    /// The test is sure to fail, though perhaps only after the variable has wrapped.
    Ends,
    /// A step from any value that passes the test goes up, or stays.
    Rises,
    Falls,
}

impl Scan<'_> {
    /// Forgets what the loop changes, and notes what holds in all its iterations.
    pub(super) fn enter_loop(&mut self, start: InstId) {
        let survey = self.survey(start);
        for &(test, condition, holds) in &survey.tests {
            for (left, op, right) in self.comparisons(condition, holds) {
                self.try_counter(&survey, start, test, (left, op, right));
                self.try_counter(&survey, start, test, (right, mirrored(op), left));
            }
        }
        survey.changes.iter().for_each(|&(variable, ..)| self.hold(variable.into(), None));
    }

    fn survey(&mut self, start: InstId) -> Survey {
        let (mut survey, insts) = (Survey::default(), self.body.insts());
        let mut short_circuits = SmallVec::<[InstId; 4]>::new();
        // How many constructs, and how many loops, are open inside this one.
        let (mut depth, mut loops, mut skippable) = (0, 0, false);
        for (index, inst) in insts.iter().enumerate().skip(start.index() + 1) {
            let (id, always) = (InstId::new(index), depth == 0 && !skippable);
            let mut test =
                |condition, holds| survey.tests.extend(always.then_some((id, condition, holds)));
            match inst.op {
                Op::If(condition) => {
                    match (insts[index + 1].op, insts[index + 2].op) {
                        (Op::Break, _) => test(condition, false),
                        (Op::Else, Op::Break) => test(condition, true),
                        _ => {}
                    }
                    depth += 1;
                }
                Op::BreakUnless(condition) => test(condition, true),
                Op::BreakIf(condition) => test(condition, false),
                Op::Switch(_) => depth += 1,
                Op::EndIf | Op::EndSwitch => depth -= 1,
                Op::Loop => (depth, loops) = (depth + 1, loops + 1),
                Op::EndLoop if loops == 0 => break,
                Op::EndLoop => (depth, loops) = (depth - 1, loops - 1),
                Op::Continue | Op::Continuing if loops == 0 => skippable = inst.op == Op::Continue,
                Op::ShortCircuit(..) => short_circuits.push(id),
                Op::EndShortCircuit(_) => {
                    self.known(id).link = short_circuits.pop().map(Value::from)
                }
                Op::Store { pointer, .. } => {
                    survey.changes.extend(self.variable(pointer).map(|v| (v, id, always)))
                }
                Op::Let(_) | Op::Call { .. } => {
                    let variables =
                        self.body.operands(inst.op).filter_map(|operand| self.variable(operand));
                    survey.changes.extend(variables.map(|variable| (variable, id, false)));
                }
                _ => {}
            }
        }
        survey.changes.sort_unstable();
        survey
    }

    /// Sees whether the loop goes on only while `counter <op> bound`, for a variable that it steps.
    fn try_counter(
        &mut self,
        survey: &Survey,
        start: InstId,
        test: InstId,
        (counter, op, bound): (Value, BinaryOp, Value),
    ) -> Option<()> {
        let (variable, read) = self.read_in_loop(start, counter)?;
        let changes =
            &survey.changes[survey.changes.partition_point(|change| change.0 < variable)..];
        let &(_, store, true) = changes.first().filter(|change| change.0 == variable)? else {
            return None;
        };
        let Op::Store { value, .. } = self.body[store].op else { return None };
        let Op::Binary(step, old, amount) = self.body.definition(value)?.op else { return None };
        if changes.get(1).is_some_and(|change| change.0 == variable)
            || self.read_in_loop(start, old)?.0 != variable
        {
            return None;
        }
        let all = Range::of(self.body[read].ty);
        let course = course(
            step,
            self.range_before(start, amount),
            op,
            self.range_before(start, bound),
            all,
        );
        self.prove_if(course != Course::Unknown, start);

        // Only a step that comes after the test is from a value that has passed it.
        if test < store && matches!(course, Course::Rises | Course::Falls) {
            let before = *self.known(variable);
            let first = before.link.map_or(before.range, |held| self.range(held));
            let range = match course {
                Course::Rises => Range::new(first.low, all.high),
                _ => Range { low: all.low, ..first },
            };
            self.narrow(variable, range);
            self.prove_if(matches!(step, Add | Subtract), value.as_inst()?);
        }
        Some(())
    }

    /// The variable and the load, if `value` is read inside the loop from a variable made outside.
    fn read_in_loop(&self, start: InstId, value: Value) -> Option<(InstId, InstId)> {
        let load = value.as_inst().filter(|&load| load > start)?;
        let Op::Load(pointer) = self.body[load].op else { return None };
        self.variable(pointer).filter(|&variable| variable < start).map(|variable| (variable, load))
    }

    /// The range of a value in every iteration. Nothing is known yet of one that the loop computes.
    fn range_before(&self, start: InstId, value: Value) -> Range {
        match value.as_inst() {
            Some(id) if id > start => Range::of(self.body[id].ty),
            _ => self.range(value),
        }
    }
}

/// Of a variable that can hold `all`, stepped by `<step> amount` while it is `<test> bound`.
fn course(step: BinaryOp, amount: Range, test: BinaryOp, bound: Range, all: Range) -> Course {
    let passing = all.assuming(test, bound);
    // `assuming` learns nothing of a test that can never pass, and nor need this.
    let can_fail = passing.low > all.low
        || passing.high < all.high
        || (test == NotEqual && bound.exact().is_some());
    match step {
        Add if amount.low > 0 && passing.high + amount.high <= all.high => Course::Rises,
        Subtract if amount.low > 0 && passing.low - amount.high >= all.low => Course::Falls,
        Add if amount.high < 0 && passing.low + amount.low >= all.low => Course::Falls,
        // An odd step visits every value in turn, as arithmetic wraps.
        Add | Subtract if can_fail && amount.exact().is_some_and(|amount| amount % 2 != 0) => {
            Course::Ends
        }
        ShiftRight if passing.low > 0 && amount.low > 0 && amount.high < 32 => Course::Falls,
        Divide if passing.low > 0 && amount.low > 1 => Course::Falls,
        _ => Course::Unknown,
    }
}
