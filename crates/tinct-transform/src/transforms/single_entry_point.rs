//! Keeps one entry point and what it reaches, so that all later work is in proportion to that.

use crate::engine::{Contract, Plan, Planner, Result, Transform};
use std::sync::Arc;
use tinct_ir::{Contents, FunctionId, Properties};

pub(super) const CONTRACT: Contract =
    Contract::new("single-entry-point", Properties::SINGLE_ENTRY_POINT);

pub struct SingleEntryPoint(pub FunctionId);

impl Transform for SingleEntryPoint {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        let module = planner.settle()?;
        module.contents = Arc::new(Contents::reached_from(module, vec![self.0]));
        Ok(Plan::Done)
    }
}
