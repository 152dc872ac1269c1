//! That markers nest, that jumps have somewhere to go, and which values each block may use.

use super::scope::Scope;
use super::{Verdict, ensure};
use crate::{Body, Op};

/// The part of a construct that the walk is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Params,
    Function,
    Arm,
    /// Between `ElseIf` and `Then`.
    Condition,
    Else,
    RightSide,
    /// `unclaimed` counts the constants that no `Case` has taken yet.
    Switch {
        in_case: bool,
        unclaimed: u32,
        has_default: bool,
    },
    LoopBody,
    Continuing,
    /// After `BreakIf`.
    LoopEnd,
}

/// Where a jump from a block may go.
#[derive(Clone, Copy)]
struct Exits {
    can_break: bool,
    /// The frame of the loop that `Continue` goes on with.
    continues: Option<usize>,
    can_return: bool,
}

#[derive(Clone, Copy)]
struct Frame {
    part: Part,
    exits: Exits,
    /// Where the scope ended at the start of the construct.
    outer: usize,
    /// Where what is still in scope in its next part ends, unless that is everything.
    kept: Option<usize>,
}

pub(super) struct Blocks<'a> {
    body: &'a Body,
    current: Frame,
    enclosing: Vec<Frame>,
    /// Whether the current part may hold only markers.
    is_closed: bool,
}

impl<'a> Blocks<'a> {
    pub(super) fn new(body: &'a Body) -> Blocks<'a> {
        let exits = Exits { can_break: false, continues: None, can_return: true };
        Blocks {
            body,
            current: Frame { part: Part::Params, exits, outer: 0, kept: None },
            enclosing: Vec::new(),
            is_closed: true,
        }
    }

    #[inline(always)]
    pub(super) fn check_place(&self, op: Op) -> Verdict {
        let is_marker = || {
            matches!(op, Op::Param(_) | Op::Begin | Op::Case { .. } | Op::EndSwitch | Op::EndLoop)
        };
        if self.is_closed && !is_marker() { self.misplaced() } else { Ok(()) }
    }

    /// Follows an instruction that may be a marker or a jump.
    pub(super) fn enter(&mut self, op: Op, scope: &mut Scope) -> Verdict {
        let Frame { part, exits, .. } = self.current;
        match (op, part) {
            (Op::Param(_), Part::Params) | (Op::BreakUnless(_), Part::LoopBody) => {}
            (Op::Begin, Part::Params) => self.current.part = Part::Function,
            (Op::ElseIf, Part::Arm) => self.advance(Part::Condition, scope),
            (Op::Else, Part::Arm) => self.advance(Part::Else, scope),
            (Op::Then(_), Part::Condition) => {
                self.current.part = Part::Arm;
                self.current.kept = Some(scope.end());
            }
            (Op::Case { values, default }, Part::Switch { unclaimed, has_default, .. }) => {
                ensure!(values <= unclaimed, "the switch has too few constants");
                ensure!(values > 0 || default, "the case is for no value");
                ensure!(!(default && has_default), "the switch has two defaults");
                let (unclaimed, has_default) = (unclaimed - values, has_default || default);
                self.advance(Part::Switch { in_case: true, unclaimed, has_default }, scope);
            }
            (Op::Continuing, Part::LoopBody) => {
                self.advance(Part::Continuing, scope);
                self.current.exits = Exits { can_break: false, continues: None, can_return: false };
            }
            (Op::BreakIf(_), Part::Continuing) => self.current.part = Part::LoopEnd,
            (Op::EndIf, Part::Arm | Part::Else)
            | (Op::EndShortCircuit(_), Part::RightSide)
            | (Op::EndSwitch, Part::Switch { unclaimed: 0, has_default: true, .. })
            | (Op::EndLoop, Part::Continuing | Part::LoopEnd) => self.close(scope),
            _ => self.statement(op, exits, scope.end())?,
        }
        self.is_closed = matches!(
            self.current.part,
            Part::Params | Part::LoopEnd | Part::Switch { in_case: false, .. }
        );
        Ok(())
    }

    pub(super) fn finish(self) -> Verdict {
        let part = self.current.part;
        ensure!(part == Part::Function, "the function ends in {part:?}");
        let last = self.body.insts().last().map(|inst| inst.op);
        ensure!(matches!(last, Some(Op::Return(_))), "the function does not end in a return");
        Ok(())
    }

    /// Anything but a marker that goes on with the current construct.
    fn statement(&mut self, op: Op, exits: Exits, start: usize) -> Verdict {
        let breakable = Exits { can_break: true, ..exits };
        match op {
            Op::If(_) => self.open(Part::Arm, exits, start),
            Op::ShortCircuit(..) => self.open(Part::RightSide, exits, start),
            Op::Switch(list) => {
                let unclaimed = (self.body[list].len() as u32).saturating_sub(1);
                let part = Part::Switch { in_case: false, unclaimed, has_default: false };
                self.open(part, breakable, start);
            }
            Op::Loop => {
                let continues = Some(self.enclosing.len() + 1);
                self.open(Part::LoopBody, Exits { continues, ..breakable }, start);
            }
            Op::Break => ensure!(exits.can_break, "there is nothing to break out of"),
            Op::Return(_) => ensure!(exits.can_return, "a continuing block returns"),
            Op::Continue => {
                self.skip_rest_of(exits.continues.ok_or("there is no loop to continue")?, start);
            }
            Op::Param(_) | Op::Begin | Op::ElseIf | Op::Then(_) | Op::Else | Op::EndIf => {
                return self.misplaced();
            }
            Op::EndShortCircuit(_) | Op::Case { .. } | Op::EndSwitch => return self.misplaced(),
            Op::BreakUnless(_) | Op::Continuing | Op::BreakIf(_) | Op::EndLoop => {
                return self.misplaced();
            }
            _ => {}
        }
        Ok(())
    }

    /// What a loop's body defines after a `Continue` may not have run when `Continuing` does.
    fn skip_rest_of(&mut self, depth: usize, here: usize) {
        let defined = match self.enclosing.get(depth + 1) {
            Some(inner) => inner.outer,
            None if depth < self.enclosing.len() => self.current.outer,
            None => here,
        };
        let frame = self.enclosing.get_mut(depth).unwrap_or(&mut self.current);
        frame.kept.get_or_insert(defined);
    }

    #[cold]
    fn misplaced(&self) -> Verdict {
        Err(format!("this cannot come in {:?}", self.current.part))
    }

    fn open(&mut self, part: Part, exits: Exits, outer: usize) {
        self.enclosing.push(self.current);
        let kept = (part != Part::LoopBody).then_some(outer);
        self.current = Frame { part, exits, outer, kept };
    }

    fn advance(&mut self, part: Part, scope: &mut Scope) {
        self.current.part = part;
        if let Some(kept) = &mut self.current.kept {
            scope.forget_from(std::mem::replace(kept, scope.end()));
        }
    }

    fn close(&mut self, scope: &mut Scope) {
        scope.forget_from(self.current.outer);
        self.current = self.enclosing.pop().expect("only an opened construct is closed");
    }
}
