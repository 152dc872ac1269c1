//! Shows that counted loops end, in one scan of a function.
//!
//! A loop ends if every iteration tests an integer variable and steps it, nothing else in the loop
//! can change that variable, and the steps are sure to reach a value that fails the test.

use hashbrown::HashMap;
use smallvec::SmallVec;
use tinct_ir::BinaryOp::{self, *};
use tinct_ir::{Body, Id, InstId, Module, Op, Type, UnaryOp, Value};

/// The `Loop` instructions of `body` that may go on for ever, in order.
pub(super) fn unproven_loops(module: &Module, body: &Body) -> Vec<InstId> {
    let (loops, short_circuits, left_sides, writes, unproven) = Default::default();
    let mut scan =
        Scan { module, body, depth: 0, loops, short_circuits, left_sides, writes, unproven };
    for (id, inst) in body.iter() {
        scan.visit(id, inst.op);
    }
    scan.unproven.sort_unstable();
    scan.unproven
}

struct Scan<'a> {
    module: &'a Module,
    body: &'a Body,
    /// How many `if`s, `switch`es and loops are open.
    depth: u32,
    loops: SmallVec<[OpenLoop; 4]>,
    short_circuits: SmallVec<[(BinaryOp, Value); 4]>,
    /// The operator and left side of each `EndShortCircuit`.
    left_sides: HashMap<InstId, (BinaryOp, Value)>,
    writes: HashMap<Value, Writes>,
    unproven: Vec<InstId>,
}

struct OpenLoop {
    start: InstId,
    depth: u32,
    /// Whether a `continue` may have jumped over the code that is being scanned.
    skippable: bool,
    /// Conditions that every iteration tests, and what each must be for the loop to go on.
    tests: SmallVec<[(Value, bool); 4]>,
}

/// What has been done to an integer variable so far.
#[derive(Clone, Copy, Default)]
struct Writes {
    last: Option<InstId>,
    before_last: Option<InstId>,
    /// The loop whose every iteration makes the last store.
    always_in: Option<InstId>,
    /// A pointer to it has been made, so there may be stores that are not counted here.
    escaped: bool,
}

enum Step {
    Add(i64),
    /// Division or shifting, which comes to rest at 0, or for a negative number perhaps at -1.
    Shrink,
}

impl Scan<'_> {
    fn visit(&mut self, id: InstId, op: Op) {
        match op {
            Op::If(condition) => {
                let next = |n: usize| self.body.insts().get(id.index() + n).map(|inst| inst.op);
                match (next(1), next(2)) {
                    (Some(Op::Break), _) => self.note_test(condition, false),
                    (Some(Op::Else), Some(Op::Break)) => self.note_test(condition, true),
                    _ => {}
                }
                self.depth += 1;
            }
            Op::BreakUnless(condition) => self.note_test(condition, true),
            Op::BreakIf(condition) => self.note_test(condition, false),
            Op::Switch(_) => self.depth += 1,
            Op::EndIf | Op::EndSwitch => self.depth -= 1,
            Op::ShortCircuit(op, left) => self.short_circuits.push((op, left)),
            Op::EndShortCircuit(_) => {
                self.left_sides.extend(self.short_circuits.pop().map(|left| (id, left)))
            }
            Op::Loop => {
                self.depth += 1;
                let tests = SmallVec::new();
                self.loops.push(OpenLoop { start: id, depth: self.depth, skippable: false, tests });
            }
            Op::Continue | Op::Continuing => {
                let open = self.loops.last_mut().expect("inside a loop");
                open.skippable = op == Op::Continue;
            }
            Op::EndLoop => {
                self.depth -= 1;
                let open = self.loops.pop().expect("inside a loop");
                if !self.ends(open.start, open.tests) {
                    self.unproven.push(open.start);
                }
            }
            Op::Store { pointer, .. } if !self.loops.is_empty() && self.is_counter(pointer) => {
                let always_in = self.unconditional_loop().map(|open| open.start);
                let writes = self.writes.entry(pointer).or_default();
                *writes = Writes { last: Some(id), before_last: writes.last, always_in, ..*writes };
            }
            Op::Let(_) | Op::Call { .. } => {
                for operand in self.body.operands(op) {
                    if self.is_counter(operand) {
                        self.writes.entry(operand).or_default().escaped = true;
                    }
                }
            }
            _ => {}
        }
    }

    fn is_counter(&self, pointer: Value) -> bool {
        self.body.definition(pointer).is_some_and(|inst| {
            matches!(inst.op, Op::Var(_)) && matches!(inst.ty.pointee(), Type::I32 | Type::U32)
        })
    }

    /// The innermost loop, if every iteration of it runs the code that is being scanned.
    fn unconditional_loop(&mut self) -> Option<&mut OpenLoop> {
        self.loops.last_mut().filter(|open| open.depth == self.depth && !open.skippable)
    }

    fn note_test(&mut self, condition: Value, goes_on_if: bool) {
        if let Some(open) = self.unconditional_loop() {
            open.tests.push((condition, goes_on_if));
        }
    }

    fn ends(&self, start: InstId, mut tests: SmallVec<[(Value, bool); 4]>) -> bool {
        // Conditions may share parts, so the search is cut short before it could grow large.
        for _ in 0..tests.len() + 32 {
            let Some((condition, holds)) = tests.pop() else { break };
            let Some(id) = condition.as_inst() else { continue };
            match self.body[id].op {
                Op::Unary(UnaryOp::Not, inner) => tests.push((inner, !holds)),
                Op::EndShortCircuit(right) => {
                    let (op, left) = self.left_sides[&id];
                    if (op == LogicalAnd) == holds {
                        tests.extend([(right, holds), (left, holds)]);
                    }
                }
                Op::Binary(op, left, right) if op.is_comparison() => {
                    let op = if holds { op } else { negated(op) };
                    let fails = |counter, op, bound| self.must_fail(start, counter, op, bound);
                    if [fails(left, op, right), fails(right, mirrored(op), left)]
                        .contains(&Some(true))
                    {
                        return true;
                    }
                }
                _ => {}
            }
        }
        false
    }

    /// Whether `counter <op> bound` is sure to fail in some iteration.
    fn must_fail(&self, start: InstId, counter: Value, op: BinaryOp, bound: Value) -> Option<bool> {
        let variable = self.variable_read_in(start, counter)?;
        let (min, max) = match self.module.type_of(self.body, counter) {
            Type::I32 => (i32::MIN.into(), i32::MAX.into()),
            _ => (0, u32::MAX.into()),
        };
        Some(match (self.step(start, variable)?, op, self.module.integer(bound)) {
            // An odd step visits every value in turn, as arithmetic wraps. So it fails the test if
            // any one value does, and with `<` or `>` one does whatever the bound is by then.
            (Step::Add(step), op, bound) if step % 2 != 0 => match op {
                LessEqual => bound? < max,
                GreaterEqual => bound? > min,
                Equal | NotEqual => bound.is_some(),
                _ => true,
            },
            // Any other must not be able to jump the values that fail.
            (Step::Add(step @ 1..), Less, Some(bound)) => bound - 1 + step <= max,
            (Step::Add(step @ 1..), LessEqual, Some(bound)) => bound + step <= max,
            (Step::Add(step @ ..=-1), Greater, Some(bound)) => bound + 1 + step >= min,
            (Step::Add(step @ ..=-1), GreaterEqual, Some(bound)) => bound + step >= min,
            (Step::Shrink, Greater, bound) => min == 0 || bound? >= 0,
            (Step::Shrink, GreaterEqual, Some(bound)) => bound > 0,
            (Step::Shrink, NotEqual, Some(0)) => min == 0,
            _ => false,
        })
    }

    /// The variable that `value` is loaded from, if it is loaded inside the loop and made outside.
    fn variable_read_in(&self, start: InstId, value: Value) -> Option<Value> {
        let load = value.as_inst().filter(|&load| load > start)?;
        let Op::Load(variable) = self.body[load].op else { return None };
        (variable.as_inst()? < start).then_some(variable)
    }

    /// What every iteration does to `variable`, if that is all that the loop does to it.
    fn step(&self, start: InstId, variable: Value) -> Option<Step> {
        let writes = self.writes.get(&variable)?;
        if writes.escaped || writes.always_in != Some(start) || writes.before_last > Some(start) {
            return None;
        }
        let Op::Store { value, .. } = self.body[writes.last?].op else { return None };
        let Op::Binary(op, old, amount) = self.body.definition(value)?.op else { return None };
        if self.variable_read_in(start, old)? != variable {
            return None;
        }
        match (op, self.module.integer(amount)?) {
            (Add, amount) => Some(Step::Add(amount)),
            (Subtract, amount) => Some(Step::Add(-amount)),
            (ShiftRight, 1..32) | (Divide, 2..) => Some(Step::Shrink),
            _ => None,
        }
    }
}

/// The comparison of integers that holds just when `op` does not.
fn negated(op: BinaryOp) -> BinaryOp {
    match op {
        Equal => NotEqual,
        NotEqual => Equal,
        Less => GreaterEqual,
        LessEqual => Greater,
        Greater => LessEqual,
        _ => Less,
    }
}

/// The comparison that means the same with its operands swapped.
fn mirrored(op: BinaryOp) -> BinaryOp {
    match op {
        Less => Greater,
        LessEqual => GreaterEqual,
        Greater => Less,
        GreaterEqual => LessEqual,
        symmetric => symmetric,
    }
}
