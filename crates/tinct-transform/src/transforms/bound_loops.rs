//! Makes every loop end. Drivers may take an endless loop for one that is never reached, and drop
//! the bounds checks that lead to it. A loop that has not been proven to end gets a 64-bit counter:
//! no GPU will run it out, but no compiler can assume the loop away.

use crate::engine::{Builder, Contract, Copier, Plan, Planner, Result, Rule, Transform};
use tinct_ir::BinaryOp::Equal;
use tinct_ir::{
    Body, Function, Inst, InstId, Module, Op, OpSet, Opcode, Properties, Scalar, Type, Value,
};

pub(super) const CONTRACT: Contract = Contract::new("bound-loops", Properties::BOUNDED_LOOPS);

/// Gives a 64-bit counter to each loop that cannot be shown to end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BoundLoops;

impl Transform for BoundLoops {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, _: &mut Planner<'_>) -> Result<Plan> {
        Ok(Plan::rule(BoundLoops))
    }
}

impl Rule for BoundLoops {
    fn triggers(&self, _: bool) -> OpSet {
        OpSet::of(&[Opcode::LOOP])
    }

    fn rewrite(&mut self, b: &mut Builder<'_>, _: Inst) -> Option<Value> {
        (!b.is_proven).then(|| open_guarded_loop(b))
    }
}

fn open_guarded_loop(b: &mut Builder<'_>) -> Value {
    let words = Type::U32.with_lanes(2);
    let zero = b.zero(words);
    let counter = b.var(zero);
    b.name(counter, "iterations");
    b.push_proven(Op::Loop, Type::VOID);

    let (low, high) = (b.component(counter, 0), b.component(counter, 1));
    increase(b, low, |b| b.u32(1));
    increase(b, high, |b| {
        let wrapped = holds(b, low, 0);
        b.convert(wrapped, Scalar::U32)
    });
    let is_spent = holds(b, high, u32::MAX);
    b.when(is_spent, |b| _ = b.statement(Op::Break))
}

fn increase(b: &mut Builder<'_>, word: Value, amount: impl FnOnce(&mut Builder<'_>) -> Value) {
    let (old, amount) = (b.load(word), amount(b));
    let new = b.add(old, amount);
    b.store(word, new);
}

fn holds(b: &mut Builder<'_>, word: Value, number: u32) -> Value {
    let value = b.load(word);
    b.binary(value, Equal, number)
}

/// Puts a `return` after each loop that has no `break`. The guard gives it one, and WGSL would then
/// hold the code after it, which still never runs, to the rules of uniformity.
pub(crate) fn seal_loops_with_no_break(planner: &mut Planner<'_>) -> Result {
    if !planner.pending().contents.ops.contains(Opcode::LOOP) {
        return Ok(());
    }
    let wanted = |_: &Module, function: &Function| !ends_to_seal(&function.body).is_empty();
    let seal = |c: &mut Copier<'_>| {
        let (ends, result) = (ends_to_seal(c.source), c.header().result);
        for (id, _) in c.source.iter() {
            c.copy(id);
            if ends.binary_search(&id).is_ok() {
                let zero = (result != Type::VOID).then(|| c.zero(result));
                c.statement(Op::Return(zero));
            }
        }
    };
    planner.run_alone(Box::new(move |walk| walk.rewrite_where(wanted, seal))).map(drop)
}

fn ends_to_seal(body: &Body) -> Vec<InstId> {
    // For each open loop or switch, whether something breaks out of it.
    let (mut has_break, mut ends) = (Vec::new(), Vec::new());
    for ((id, inst), next) in body.iter().zip(&body.insts()[1..]) {
        match inst.op {
            Op::Loop | Op::Switch(_) => has_break.push(false),
            Op::Break | Op::BreakIf(_) | Op::BreakUnless(_) => {
                *has_break.last_mut().expect("something to break out of") = true;
            }
            Op::EndLoop | Op::EndSwitch => {
                let is_left = has_break.pop() == Some(true) || inst.op == Op::EndSwitch;
                ends.extend((!is_left && !matches!(next.op, Op::Return(_))).then_some(id));
            }
            _ => {}
        }
    }
    ends
}
