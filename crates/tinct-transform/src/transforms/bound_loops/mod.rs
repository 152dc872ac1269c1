//! Makes every loop end. Drivers may take an endless loop for one that is never reached, and drop
//! the bounds checks that lead to it. A loop that cannot be shown to end gets a 64-bit counter:
//! no GPU will run it out, but no compiler can assume the loop away.

mod termination;

use crate::engine::{Builder, Contract, Copier, Plan, Planner, Result, Transform, Walk};
use tinct_ir::BinaryOp::{Equal, NotEqual};
use tinct_ir::{InstId, Op, Opcode, Properties, Scalar, Type};

pub(super) const CONTRACT: Contract = Contract::new("bound-loops", Properties::BOUNDED_LOOPS);

pub struct BoundLoops;

impl Transform for BoundLoops {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        // The loops that transforms emit all count, so only the author's matter.
        let has_loops = planner.pending().contents.ops.contains(Opcode::LOOP);
        Ok(if has_loops { Plan::pass(bound_loops) } else { Plan::Nothing })
    }
}

fn bound_loops(walk: &mut Walk<'_>) -> Result {
    for id in walk.functions() {
        let body = &walk.module.functions[id].body;
        if !body.summary().ops.contains(Opcode::LOOP) {
            continue;
        }
        let unproven = termination::unproven_loops(walk.module, body);
        if !unproven.is_empty() {
            walk.rewrite(id, |copier| {
                guard_loops(copier, &unproven);
                Ok(())
            })?;
        }
    }
    Ok(())
}

fn guard_loops(c: &mut Copier<'_>, mut loops: &[InstId]) {
    for (id, inst) in c.source.iter() {
        match loops {
            [next, rest @ ..] if *next == id => {
                c.span = inst.span;
                open_guarded_loop(c);
                loops = rest;
            }
            _ => c.copy(id),
        }
    }
}

fn open_guarded_loop(b: &mut Builder<'_>) {
    let words = Type::U32.with_lanes(2);
    let zero = b.zero(words);
    let counter = b.var(zero);
    b.name(counter, "iterations");
    b.statement(Op::Loop);

    let so_far = b.load(counter);
    let (low, high) = (b.component(so_far, 0), b.component(so_far, 1));
    let more = b.binary(high, NotEqual, u32::MAX);
    b.statement(Op::BreakUnless(more));
    let low = b.add(low, 1);
    let wrapped = b.binary(low, Equal, 0);
    let carry = b.convert(wrapped, Scalar::U32);
    let high = b.add(high, carry);
    let next = b.construct(words, [low, high]);
    b.store(counter, next);
}
