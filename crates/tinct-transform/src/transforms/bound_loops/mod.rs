//! Makes every loop end. Drivers may take an endless loop for one that is never reached, and drop
//! the bounds checks that lead to it. A loop that has not been proven to end gets a 64-bit counter:
//! no GPU will run it out, but no compiler can assume the loop away.

mod uniformity;

pub(crate) use uniformity::keep_loops_uniform;

use crate::engine::{Builder, Contract, Plan, Planner, Result, Rule, Transform};
use tinct_ir::BinaryOp::Equal;
use tinct_ir::{Inst, Op, OpSet, Opcode, Properties, Scalar, Type, Value};

pub(super) const CONTRACT: Contract = Contract::new("bound-loops", Properties::BOUNDED_LOOPS);

/// Gives a 64-bit counter to each loop that cannot be shown to end.
///
/// ```
/// let program = tinct::Program::from_wgsl("fn wait(go: bool) { while go {} }")?;
/// let output = tinct::Pipeline::new().then(tinct::BoundLoops).run(&program)?;
/// let text = output.program.to_wgsl(&Default::default())?.text;
/// assert!(text.contains("iterations"));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BoundLoops;

impl Transform for BoundLoops {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        let is_needed = planner.may_meet(self.triggers(false));
        Ok(if is_needed { Plan::rule(BoundLoops) } else { Plan::Nothing })
    }
}

impl Rule for BoundLoops {
    fn triggers(&self, _: bool) -> OpSet {
        OpSet::of(&[Opcode::LOOP])
    }

    fn rewrite(&mut self, b: &mut Builder<'_>, _: Inst) -> Option<Value> {
        (!b.is_proven).then(|| open_guarded_loop(b, &[]))
    }
}

/// The guard sets the variables in `cleared` to zero before it leaves.
fn open_guarded_loop(b: &mut Builder<'_>, cleared: &[Value]) -> Value {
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
    b.when(is_spent, |b| {
        for &variable in cleared {
            let zero = b.zero(b.ty(variable).pointee());
            b.store(variable, zero);
        }
        b.statement(Op::Break);
    })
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
