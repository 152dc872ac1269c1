//! Keeps one entry point and what it reaches, so that all later work is in proportion to that.

use super::invalid_settings;
use crate::engine::{Contract, Plan, Planner, Result, Transform};
use tinct_ir::{FunctionId, Module, Properties, suggest};

pub(super) const CONTRACT: Contract =
    Contract::new("single-entry-point", Properties::SINGLE_ENTRY_POINT).never_skipped();

/// Keeps one entry point, and the functions and variables that it reaches.
///
/// ```
/// let program = tinct::Program::from_wgsl("@fragment fn first() {} @fragment fn second() {}")?;
/// let step = tinct::SingleEntryPoint { entry_point: Some("second".into()) };
/// let output = tinct::Pipeline::new().then(step).run(&program)?;
/// let text = output.program.to_wgsl(&Default::default())?.text;
/// assert!(!text.contains("first"));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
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
        let id = match &self.entry_point {
            Some(name) => module.find_entry_point(name)?,
            None => only_entry_point(module)?,
        };
        EntryPointById(id).plan(planner)
    }
}

/// The entry point that is meant when none is named.
pub fn only_entry_point(module: &Module) -> Result<FunctionId> {
    let all = Vec::from_iter(module.entry_points().map(|(id, ..)| id));
    match all[..] {
        [only] => Ok(only),
        [] => Err(invalid_settings("the shader has no entry point")),
        _ => {
            let names = all.iter().map(|&id| &module.names[module.functions[id].header.name]);
            Err(invalid_settings("the shader has several entry points")
                .note(format!("set `entryPoint` to {}", suggest::one_of(names))))
        }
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
        module.keep_only(self.0);
        Ok(Plan::Done)
    }
}
