//! Keeps one entry point and what it reaches, so that all later work is in proportion to that.

use super::invalid_settings;
use crate::engine::{Contract, Plan, Planner, Result, Transform};
use std::sync::Arc;
use tinct_ir::{Contents, FunctionId, Properties, suggest};

pub(super) const CONTRACT: Contract =
    Contract::new("single-entry-point", Properties::SINGLE_ENTRY_POINT).never_skipped();

/// Keeps one entry point, and the functions and variables that it reaches.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields, rename_all = "camelCase")
)]
pub struct SingleEntryPoint {
    /// Its name, which may be left out if the module has no other.
    pub entry_point: Option<String>,
}

impl Transform for SingleEntryPoint {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        let module = planner.pending();
        let all = Vec::from_iter(module.entry_points().map(|(id, ..)| id));
        let id = match (&self.entry_point, &all[..]) {
            (Some(name), _) => module.find_entry_point(name)?,
            (None, &[only]) => only,
            (None, []) => return Err(invalid_settings("the shader has no entry point")),
            (None, _) => {
                let names = all.iter().map(|&id| &module.names[module.functions[id].header.name]);
                return Err(invalid_settings("the shader has several entry points")
                    .note(format!("set `entryPoint` to {}", suggest::one_of(names))));
            }
        };
        EntryPointById(id).plan(planner)
    }
}

/// [`SingleEntryPoint`], once the name has been looked up.
pub struct EntryPointById(pub FunctionId);

impl Transform for EntryPointById {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        let module = planner.settle()?;
        if module.properties.contains(Properties::SINGLE_ENTRY_POINT) {
            return Ok(Plan::Nothing);
        }
        module.contents = Arc::new(Contents::reached_from(module, &[self.0], &[]));
        Ok(Plan::Done)
    }
}
