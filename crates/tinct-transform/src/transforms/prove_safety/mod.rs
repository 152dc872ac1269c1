//! Finds the guards that are needless, and [marks](tinct_ir::Body::is_proven) their instructions so
//! that later transforms leave them out. It changes nothing else.
//!
//! One forward [`scan`] gives each integer a [`range`]. Comparisons narrow ranges in the code that
//! they dominate, and [`counters`] says what a loop's own variable can be, and whether the loop ends.

mod counters;
mod range;
mod scan;
mod values;

use crate::engine::{Contract, Plan, Planner, Result, Transform};
use scan::Scan;
use tinct_ir::BinaryOp::{Divide, Remainder, ShiftLeft, ShiftRight};
use tinct_ir::{OpSet, Opcode, Properties};

pub(super) const CONTRACT: Contract = Contract::new("prove-safety", Properties::PROVEN);

/// What the guarding transforms look at.
const GUARDED: OpSet = OpSet::of(&[Opcode::POINTER_INDEX, Opcode::VALUE_INDEX, Opcode::LOOP])
    .union(OpSet::integers(&[Divide, Remainder, ShiftLeft, ShiftRight]));

pub struct ProveSafety;

impl Transform for ProveSafety {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        if !planner.settle()?.contents.ops.intersects(GUARDED) {
            return Ok(Plan::Nothing);
        }
        Ok(Plan::Marks(Box::new(|module, function| {
            let has_guards = function.body.summary().ops.intersects(GUARDED);
            has_guards.then(|| Scan::run(module, function))
        })))
    }
}
