//! Structured control flow, as jumps. A jump forward is left open until its target is reached.

use super::lower::Lowering;
use super::{Slot, Step};
use tinct_ir::{BinaryOp, List, Op, Value};

/// A construct that is being lowered. Its fields are indices of steps.
pub(super) struct Construct {
    kind: Kind,
    /// Its first step.
    start: u32,
    /// The jumps to its next arm, or to its `continuing`.
    onward: Vec<u32>,
    /// The jumps to its end.
    exits: Vec<u32>,
}

enum Kind {
    If,
    /// With the left side.
    ShortCircuit(Slot),
    Loop,
    /// With the selector and the cases, and where each clause that has been seen starts.
    Switch {
        list: List,
        targets: Vec<u32>,
        default: u32,
    },
}

impl Lowering<'_> {
    pub(super) fn control(&mut self, op: Op, to: Slot) {
        match op {
            Op::If(condition) => {
                self.begin(Kind::If);
                self.skip_arm_if(condition, false);
            }
            Op::Then(condition) => self.skip_arm_if(condition, false),
            Op::ElseIf | Op::Else => {
                self.leave(None, |_| true);
                self.land_onward();
            }
            Op::ShortCircuit(op, left) => {
                self.begin(Kind::ShortCircuit(self.slot(left)));
                self.skip_arm_if(left, op == BinaryOp::LogicalOr);
            }
            Op::EndShortCircuit(right) => self.end_short_circuit(self.slot(right), to),
            Op::Switch(list) => {
                self.begin(Kind::Switch { list, targets: Vec::new(), default: 0 });
                self.push(Step::Jump(0));
            }
            Op::Case { values, default } => self.case(values, default),
            Op::Loop => self.begin(Kind::Loop),
            Op::BreakUnless(condition) => self.leave(Some((condition, false)), Kind::is_loop),
            Op::BreakIf(condition) => self.leave(Some((condition, true)), Kind::is_loop),
            Op::Break => self.leave(None, |kind| matches!(kind, Kind::Loop | Kind::Switch { .. })),
            Op::Continue => {
                let jump = self.jump(None);
                self.innermost(Kind::is_loop).onward.push(jump);
            }
            Op::Continuing => self.land_onward(),
            Op::EndIf | Op::EndSwitch | Op::EndLoop => self.end(),
            Op::Return(value) => {
                value.into_iter().for_each(|value| self.copy(self.result.at, self.slot(value)));
                self.push(Step::Return);
            }
            Op::Discard => self.push(Step::Discard),
            Op::Param(_) | Op::Begin => {}
            _ => unreachable!("{op:?} is not control flow"),
        }
    }

    fn begin(&mut self, kind: Kind) {
        let start = self.here();
        self.open.push(Construct { kind, start, onward: Vec::new(), exits: Vec::new() });
    }

    fn end(&mut self) {
        let Construct { kind, start, onward, exits } = self.open.pop().expect("an open construct");
        match kind {
            Kind::Loop => {
                if self.converges {
                    self.push(Step::Converge);
                }
                self.push(Step::Jump(start));
            }
            Kind::Switch { list, targets, default } => {
                let (&selector, cases) = self.body[list].split_first().expect("a selector");
                let bits = |&case| self.module.integer(case).expect("a constant") as u32;
                let mut cases: Box<[_]> = cases.iter().map(bits).zip(targets).collect();
                cases.sort_unstable();
                let selector = self.slot(selector).at;
                self.steps[start as usize] = Step::Switch { selector, cases, default };
            }
            Kind::If | Kind::ShortCircuit(_) => {}
        }
        self.land(onward.into_iter().chain(exits));
    }

    fn end_short_circuit(&mut self, right: Slot, to: Slot) {
        let Kind::ShortCircuit(left) = self.innermost(|_| true).kind else {
            unreachable!("the verifier pairs the markers");
        };
        self.copy(to.at, right);
        self.leave(None, |_| true);
        self.land_onward();
        self.copy(to.at, left);
        self.end();
    }

    /// No clause falls through, so each one starts with the exit from the one before.
    fn case(&mut self, values: u32, is_default: bool) {
        self.leave(None, |_| true);
        let here = self.here();
        if let Kind::Switch { targets, default, .. } = &mut self.innermost(|_| true).kind {
            targets.extend((0..values).map(|_| here));
            if is_default {
                *default = here;
            }
        }
    }

    fn skip_arm_if(&mut self, condition: Value, is: bool) {
        let jump = self.jump(Some((condition, is)));
        self.innermost(|_| true).onward.push(jump);
    }

    fn leave(&mut self, when: Option<(Value, bool)>, construct: fn(&Kind) -> bool) {
        let jump = self.jump(when);
        self.innermost(construct).exits.push(jump);
    }

    /// A jump whose target is still to come.
    fn jump(&mut self, when: Option<(Value, bool)>) -> u32 {
        self.push(when.map_or(Step::Jump(0), |(condition, is)| Step::JumpIf {
            condition: self.slot(condition).at,
            is,
            target: 0,
        }));
        self.here() - 1
    }

    fn land_onward(&mut self) {
        let jumps = std::mem::take(&mut self.innermost(|_| true).onward);
        self.land(jumps);
    }

    fn land(&mut self, jumps: impl IntoIterator<Item = u32>) {
        let here = self.here();
        for jump in jumps {
            if let Step::Jump(target) | Step::JumpIf { target, .. } = &mut self.steps[jump as usize]
            {
                *target = here;
            }
        }
    }

    fn innermost(&mut self, wanted: fn(&Kind) -> bool) -> &mut Construct {
        self.open.iter_mut().rfind(|construct| wanted(&construct.kind)).expect("an open construct")
    }
}

impl Kind {
    fn is_loop(&self) -> bool {
        matches!(self, Kind::Loop)
    }
}
