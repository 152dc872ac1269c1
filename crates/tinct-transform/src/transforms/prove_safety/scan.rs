//! Follows a function's control flow, keeping what is known at each point.
//!
//! Integer variables are followed too: a load is taken for the value that was last stored or
//! loaded, where that is sure to be the same. What is learned in a block is undone at its end.

use super::range::{Range, mirrored, negated};
use smallvec::{SmallVec, smallvec};
use tinct_ir::BinaryOp::{self, And, LogicalAnd, Or};
use tinct_ir::{Body, Entry, Function, Id, InstId, InstSet, Module, Op, Type, UnaryOp, Value};

/// What is known of one instruction.
#[derive(Clone, Copy)]
pub(super) struct Known {
    /// For a variable: a pointer to it has been made, so it may change unseen.
    pub has_escaped: bool,
    /// For an integer: an earlier value that it equals, whose range stands for both.
    /// For a variable: the value that it holds. For `EndShortCircuit`: its `ShortCircuit`.
    pub link: Option<Value>,
    /// For a vector or struct: the last instruction that was the first to take one of its components.
    pub last_part: Option<Value>,
    /// For such an instruction: the one before it.
    pub earlier_part: Option<Value>,
    /// For a variable, this is of what it can hold.
    pub range: Range,
}

#[derive(Default)]
struct State {
    undo: SmallVec<[Undo; 16]>,
    blocks: SmallVec<[Block; 12]>,
}

enum Undo {
    Narrowed(InstId, Range),
    /// What the variable held before is not put back, as it may have been stored to since.
    Held(InstId),
}

struct Block {
    undo: usize,
    /// The instruction that opened it.
    marker: InstId,
}

/// `left <op> right`
pub(super) type Comparison = (Value, BinaryOp, Value);

pub(super) struct Scan<'a> {
    pub module: &'a Module,
    pub body: &'a Body,
    pub entry: Option<Entry>,
    /// By instruction.
    pub known: &'a mut [Known],
    state: State,
    proofs: InstSet,
}

impl Scan<'_> {
    /// Gives the instructions that need no guard.
    pub(super) fn run(module: &Module, function: &Function) -> InstSet {
        let body = &function.body;
        let nothing = Known {
            has_escaped: false,
            link: None,
            last_part: None,
            earlier_part: None,
            range: Range::new(0, 0),
        };
        let mut storage = SmallVec::<[Known; 160]>::new();
        storage.resize(body.insts().len(), nothing);
        let (entry, proofs) = (function.header.entry, body.proofs().clone());
        let mut scan =
            Scan { module, body, entry, known: &mut storage, state: State::default(), proofs };
        for (id, inst) in body.iter() {
            if inst.ty.is_integer() {
                scan.define(id, inst);
            }
            scan.follow(id, inst.op);
        }
        scan.proofs
    }

    pub(super) fn prove_if(&mut self, holds: bool, id: InstId) {
        if holds {
            self.proofs.insert(id);
        }
    }

    #[inline]
    fn follow(&mut self, id: InstId, op: Op) {
        match op {
            Op::Index { base, index } => self.prove_if(self.is_in_bounds(base, index), id),
            Op::Var(initial) => {
                self.known(id).range = Range::of(self.body[id].ty.pointee());
                self.hold(id.into(), Some(initial));
            }
            Op::Store { pointer, value } => self.hold(pointer, Some(value)),
            Op::Let(pointer) => {
                if let Some(variable) = self.variable(pointer) {
                    self.known(variable).has_escaped = true;
                }
            }
            Op::Call { args, .. } => self.body[args].iter().for_each(|&arg| self.hold(arg, None)),
            Op::If(condition) => {
                // The outer block is for what the failing of each condition tells the later arms.
                self.open(id);
                self.open_assuming(id, condition, true);
            }
            Op::Then(condition) => self.open_assuming(id, condition, true),
            Op::ElseIf | Op::Else => self.next_arm(id),
            Op::EndIf => self.end_if(id),
            Op::ShortCircuit(op, left) => self.open_assuming(id, left, op == LogicalAnd),
            Op::EndShortCircuit(_) => self.known(id).link = Some(self.close().into()),
            Op::Switch(_) => self.open(id),
            Op::Case { .. } | Op::Continuing => {
                self.close();
                self.open(id);
            }
            Op::EndSwitch => _ = self.close(),
            Op::Loop => {
                // The outer block is for what holds in every iteration.
                self.open(id);
                self.enter_loop(id);
                self.open(id);
            }
            Op::BreakUnless(condition) => self.assume(condition, true),
            Op::EndLoop => _ = (self.close(), self.close()),
            _ => {}
        }
    }

    pub(super) fn known(&mut self, id: InstId) -> &mut Known {
        &mut self.known[id.index()]
    }

    /// The variable that `pointer` is, if it is an integer whose every change can be seen.
    pub(super) fn variable(&self, pointer: Value) -> Option<InstId> {
        let (id, inst) = pointer.as_inst().map(|id| (id, &self.body[id]))?;
        let is_integer =
            matches!(inst.op, Op::Var(_)) && matches!(inst.ty.pointee(), Type::I32 | Type::U32);
        (is_integer && !self.known[id.index()].has_escaped).then_some(id)
    }

    /// Notes what a variable holds from here on.
    pub(super) fn hold(&mut self, pointer: Value, value: Option<Value>) {
        if let Some(variable) = self.variable(pointer) {
            self.known(variable).link = value.map(|value| self.representative(value));
            self.state.undo.push(Undo::Held(variable));
        }
    }

    /// Gives an integer or a variable a narrower range, until the current block ends.
    pub(super) fn narrow(&mut self, id: InstId, range: Range) {
        let before = std::mem::replace(&mut self.known(id).range, range);
        self.state.undo.push(Undo::Narrowed(id, before));
    }

    fn open(&mut self, marker: InstId) {
        self.state.blocks.push(Block { undo: self.state.undo.len(), marker });
    }

    fn open_assuming(&mut self, marker: InstId, condition: Value, holds: bool) {
        self.open(marker);
        self.assume(condition, holds);
    }

    fn close(&mut self) -> InstId {
        let Scan { known, state: State { undo, blocks, .. }, .. } = self;
        let block = blocks.pop().expect("markers are balanced");
        for change in undo.drain(block.undo..).rev() {
            match change {
                Undo::Narrowed(id, range) => known[id.index()].range = range,
                Undo::Held(variable) => known[variable.index()].link = None,
            }
        }
        block.marker
    }

    fn next_arm(&mut self, marker: InstId) {
        let arm = self.close();
        if let Op::If(condition) | Op::Then(condition) = self.body[arm].op {
            self.assume(condition, false);
        }
        if self.body[marker].op == Op::Else {
            // With just these two arms, the `if` stays the marker, for `end_if` to find.
            self.open(marker);
            self.known(marker).link = matches!(self.body[arm].op, Op::If(_)).then_some(arm.into());
        }
    }

    /// After `if c { return; }`, `c` is false. After `if c { .. } else { break; }`, it is true.
    fn end_if(&mut self, end: InstId) {
        let (last_arm, start) = (self.close(), self.close());
        let leaves = matches!(
            self.body.insts()[end.index() - 1].op,
            Op::Break | Op::Continue | Op::Return(_)
        );
        let Op::If(condition) = self.body[start].op else { unreachable!("it opened the block") };
        if leaves && (last_arm == start || self.known(last_arm).link.is_some()) {
            self.assume(condition, last_arm != start);
        }
    }

    fn assume(&mut self, condition: Value, holds: bool) {
        for &(left, op, right) in &self.comparisons(condition, holds) {
            for (value, op, other) in [(left, op, right), (right, mirrored(op), left)] {
                if let Some(id) = self.representative(value).as_inst() {
                    self.narrow(id, self.range(value).assuming(op, self.range(other)));
                }
            }
        }
    }

    /// Comparisons of integers that are all true if `condition` is `holds`.
    pub(super) fn comparisons(&self, condition: Value, holds: bool) -> SmallVec<[Comparison; 4]> {
        let (mut found, mut parts): (_, SmallVec<[_; 8]>) =
            (SmallVec::new(), smallvec![(condition, holds)]);
        // Each link of a long chain of `&&` asks this of the rest, so the search must be short.
        for _ in 0..16 {
            let Some((part, holds)) = parts.pop() else { break };
            let Some(id) = part.as_inst() else { continue };
            let start = self.known[id.index()].link.and_then(|start| self.body.definition(start));
            let (is_and, left, right) = match (self.body[id].op, start.map(|start| start.op)) {
                (Op::EndShortCircuit(right), Some(Op::ShortCircuit(op, left))) => {
                    (op == LogicalAnd, left, right)
                }
                (Op::Binary(op @ (And | Or), left, right), _) => (op == And, left, right),
                (Op::Unary(UnaryOp::Not, inner), _) => {
                    parts.push((inner, !holds));
                    continue;
                }
                (Op::Binary(op, left, right), _)
                    if self.module.type_of(self.body, left).is_integer() =>
                {
                    found.push((left, if holds { op } else { negated(op) }, right));
                    continue;
                }
                _ => continue,
            };
            if is_and == holds {
                parts.extend([(left, holds), (right, holds)]);
            }
        }
        found
    }
}
