//! Runs the integer part of the IR as WGSL defines it, and checks each proven instruction against
//! what really happens.

use fastrand::Rng;
use tinct_ir::BinaryOp::{self, *};
use tinct_ir::{Body, Builtin, Id, Inst, InstId, Module, Op, Span, Type, Value, ValueKind};

const MAX_STEPS: usize = 600;

/// Runs the entry point once, on random inputs. Gives how many claims it met, or a false one.
pub(crate) fn run(module: &Module, random: &mut Rng) -> Result<usize, Span> {
    let body = &module.entry_points().next().unwrap().1.body;
    let mut any =
        || *random.choice(&[0, 1, 2, 6, 7, 8, 9, -1, -2, -8, 1 << 31, (1 << 31) - 1]).unwrap();
    let (u, s) = (wrap(any(), Type::U32), wrap(any(), Type::I32));
    let id = [random.i64(0..8), random.i64(0..16), 0];
    let values = vec![0; body.insts().len()];
    let mut machine =
        Machine { module, body, values, u, s, id, length: random.i64(1..10), claims: 0 };
    let mut at = 0;
    for _ in 0..MAX_STEPS {
        let Some(next) = machine.step(at)? else { break };
        at = next;
    }
    Ok(machine.claims)
}

struct Machine<'a> {
    module: &'a Module,
    body: &'a Body,
    /// By instruction. A variable's entry is what it holds.
    values: Vec<i64>,
    u: i64,
    s: i64,
    id: [i64; 3],
    length: i64,
    claims: usize,
}

fn wrap(value: i64, ty: Type) -> i64 {
    if ty == Type::I32 { (value as i32).into() } else { (value as u32).into() }
}

impl Machine<'_> {
    fn get(&self, value: Value) -> i64 {
        match value.kind() {
            ValueKind::Inst(id) => self.values[id.index()],
            ValueKind::Global(id) if &self.module.names[self.module.globals[id].name] == "u" => {
                self.u
            }
            ValueKind::Global(_) => self.s,
            _ => self.module.integer(value).unwrap(),
        }
    }

    /// The nearest marker of the construct around `at` that is `wanted`, going by `direction`.
    fn find(&self, at: usize, direction: isize, wanted: fn(Op) -> bool) -> usize {
        let (mut at, mut depth) = (at, 0);
        loop {
            at = at.wrapping_add_signed(direction);
            let op = self.body.insts()[at].op;
            if depth == 0 && wanted(op) {
                return at;
            }
            match op {
                Op::If(_) | Op::Loop | Op::ShortCircuit(..) => depth = (depth + direction).max(0),
                Op::EndIf | Op::EndLoop | Op::EndShortCircuit(_) => {
                    depth = (depth - direction).max(0)
                }
                _ => {}
            }
        }
    }

    /// Runs one instruction, and gives the next.
    fn step(&mut self, at: usize) -> Result<Option<usize>, Span> {
        let inst = self.body.insts()[at];
        let leave = |machine: &Self| machine.find(at, 1, |op| op == Op::EndLoop);
        let last = match inst.op {
            Op::Return(_) => return Ok(None),
            Op::If(test) | Op::Then(test) if self.get(test) == 0 => {
                self.find(at, 1, |op| matches!(op, Op::ElseIf | Op::Else | Op::EndIf))
            }
            Op::ElseIf | Op::Else => self.find(at, 1, |op| op == Op::EndIf),
            Op::ShortCircuit(op, left) if self.get(left) == i64::from(op == LogicalOr) => {
                let end = self.find(at, 1, |op| matches!(op, Op::EndShortCircuit(_)));
                self.values[end] = self.get(left);
                end
            }
            Op::Break => leave(self),
            Op::BreakUnless(test) if self.get(test) == 0 => leave(self),
            Op::BreakIf(test) if self.get(test) != 0 => leave(self),
            Op::Continue => self.find(at, 1, |op| op == Op::Continuing),
            Op::EndLoop => self.find(at, -1, |op| op == Op::Loop),
            Op::Store { pointer, value } => {
                self.values[pointer.as_inst().unwrap().index()] = self.get(value);
                at
            }
            _ => {
                let (value, is_safe) = self.compute(inst);
                let is_claimed = self.body.is_proven(InstId::new(at));
                if is_claimed && !is_safe {
                    return Err(inst.span);
                }
                self.claims +=
                    usize::from(is_claimed && matches!(inst.op, Op::Index { .. } | Op::Binary(..)));
                self.values[at] = wrap(value, inst.ty.pointee());
                at
            }
        };
        Ok(Some(last + 1))
    }

    /// The result before it wraps, and whether a claim that it needs no guard would be true.
    fn compute(&self, inst: Inst) -> (i64, bool) {
        let value = match inst.op {
            Op::Binary(op, left, right) => {
                return binary(op, self.get(left), self.get(right), inst.ty);
            }
            Op::Index { base, index } => {
                let (_, count) = self
                    .module
                    .types
                    .elements(self.module.type_of(self.body, base).pointee())
                    .unwrap();
                return (
                    0,
                    (0..count.fixed().map_or(self.length, i64::from)).contains(&self.get(index)),
                );
            }
            Op::Param(_) => self.id[0] + 8 * self.id[1],
            Op::Component { index, .. } => self.id[index as usize],
            Op::Var(value)
            | Op::Let(value)
            | Op::Load(value)
            | Op::Convert(value)
            | Op::EndShortCircuit(value) => self.get(value),
            Op::Unary(_, value) => 1 - self.get(value),
            Op::Builtin { builtin, args, .. } => {
                let arg = |index: usize| self.get(self.body[args][index]);
                match builtin {
                    Builtin::Min => arg(0).min(arg(1)),
                    Builtin::Max => arg(0).max(arg(1)),
                    Builtin::Select => arg(arg(2) as usize),
                    _ => self.length,
                }
            }
            _ => 0,
        };
        (value, true)
    }
}

fn binary(op: BinaryOp, left: i64, right: i64, ty: Type) -> (i64, bool) {
    let exact = |value: i128| (value as i64, i128::from(wrap(value as i64, ty)) == value);
    match op {
        Add => exact((left + right).into()),
        Subtract => exact((left - right).into()),
        Multiply => exact(i128::from(left) * i128::from(right)),
        Divide => (left.checked_div(right).unwrap_or(left), right != 0 && right != -1),
        Remainder => (left.checked_rem(right).unwrap_or(0), left >= 0 && right > 0),
        ShiftLeft => (left << (right % 32), right < 32),
        ShiftRight => (left >> (right % 32), right < 32),
        And => (left & right, true),
        Or => (left | right, true),
        Xor => (left ^ right, true),
        Equal => ((left == right).into(), true),
        NotEqual => ((left != right).into(), true),
        Less => ((left < right).into(), true),
        LessEqual => ((left <= right).into(), true),
        Greater => ((left > right).into(), true),
        _ => ((left >= right).into(), true),
    }
}
