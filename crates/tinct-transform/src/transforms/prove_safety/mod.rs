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
use tinct_ir::{Id, OpSet, Opcode, Properties};

pub(super) const CONTRACT: Contract = Contract::new("prove-safety", Properties::PROVEN);

/// What the guarding transforms look at.
const GUARDED: OpSet = OpSet::of(&[
    Opcode::POINTER_INDEX,
    Opcode::VALUE_INDEX,
    Opcode::LOOP,
    Opcode::integer(Divide),
    Opcode::integer(Remainder),
    Opcode::integer(ShiftLeft),
    Opcode::integer(ShiftRight),
]);

pub struct ProveSafety;

impl Transform for ProveSafety {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        let is_done = planner.pending().properties.contains(Properties::PROVEN);
        if is_done || !planner.settle()?.contents.ops.intersects(GUARDED) {
            return Ok(Plan::Nothing);
        }
        Ok(Plan::pass(|walk| {
            let (mut state, mut proofs) = (scan::State::default(), Vec::new());
            for id in walk.functions() {
                let function = &walk.module.functions[id];
                if function.body.summary().ops.intersects(GUARDED) {
                    Scan::run(walk.module, function, &mut state);
                    proofs.clear();
                    proofs.extend(
                        function
                            .body
                            .iter()
                            .map(|(id, _)| id)
                            .filter(|id| state.known[id.index()].is_proven),
                    );
                    if !proofs.is_empty() {
                        walk.rewrite(id, |copier| {
                            copier.copy_all(&proofs);
                            Ok(())
                        })?;
                    }
                }
            }
            Ok(())
        }))
    }
}
