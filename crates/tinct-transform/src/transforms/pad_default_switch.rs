//! Gives a case to each `switch` that has only a `default`, whose body FXC would leave out.

use crate::engine::{Builder, Contract, Plan, Planner, Result, Rule, Transform};
use tinct_ir::{Inst, Op, OpSet, Opcode, Properties, Value};

pub(super) const CONTRACT: Contract =
    Contract::new("pad-default-switch", Properties::SWITCHES_HAVE_CASES);

pub struct PadDefaultSwitch;

impl Transform for PadDefaultSwitch {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, _: &mut Planner<'_>) -> Result<Plan> {
        Ok(Plan::rule(PadDefaultSwitch))
    }
}

impl Rule for PadDefaultSwitch {
    fn triggers(&self, _: bool) -> OpSet {
        OpSet::of(&[Opcode::SWITCH])
    }

    fn rewrite(&mut self, b: &mut Builder<'_>, inst: Inst) -> Option<Value> {
        matches!(inst.op, Op::Switch(list) if b.body()[list].len() == 1).then(|| {
            let (selector, never) = (b.u32(1), b.u32(0));
            let list = b.list([selector, never]);
            b.statement(Op::Switch(list));
            b.statement(Op::Case { values: 1, default: false })
        })
    }
}
