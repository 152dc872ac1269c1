//! Moves resources to the bindings that the host's own layout gives them.

use super::invalid_settings;
use crate::engine::{Contract, Plan, Planner, Result, Transform};
use hashbrown::{HashMap, HashSet};
use tinct_ir::{Binding, Code, Contents, Diagnostic, Global, Module, Properties};

pub(super) const CONTRACT: Contract = Contract::new("remap-bindings", Properties::empty());

/// Changes `@group` and `@binding`. All moves are made at once, so two bindings can swap. It is an
/// error if two resources of one entry point end up in one place.
///
/// ```
/// let program = tinct::Program::from_wgsl(
///     "@group(0) @binding(3) var<uniform> r: u32;
///      @fragment fn f() { _ = r; }",
/// )?;
/// let [from, to] = [0, 2].map(|group| tinct::Binding { group, binding: 3 });
/// let step = tinct::RemapBindings { bindings: vec![tinct::BindingMove { from, to }] };
/// let output = tinct::Pipeline::new().then(step).run(&program)?;
/// let text = output.program.to_wgsl(&Default::default())?.text;
/// assert!(text.contains("@group(2) @binding(3)"));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
pub struct RemapBindings {
    /// A binding that is not listed stays, and one that the shader lacks is passed over.
    pub bindings: Vec<BindingMove>,
}

/// One entry of a binding map.
///
/// ```
/// let program = tinct::Program::from_wgsl(
///     "@group(0) @binding(3) var<uniform> r: u32;
///      @fragment fn f() { _ = r; }",
/// )?;
/// let [from, to] = [3, 0].map(|binding| tinct::Binding { group: 0, binding });
/// let mut options = tinct::spirv::Options::default();
/// options.bindings.push(tinct::BindingMove { from, to });
/// assert_eq!(program.to_spirv("f", &options)?.interface.resources[0].binding, to);
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct BindingMove {
    /// Where the shader has it.
    pub from: Binding,
    /// Where the output is to have it.
    pub to: Binding,
}

impl Transform for RemapBindings {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        if self.bindings.is_empty() {
            return Ok(Plan::Nothing);
        }
        let mut listed = HashSet::with_capacity(self.bindings.len());
        for &BindingMove { from, .. } in &self.bindings {
            if !listed.insert(from) {
                return Err(invalid_settings(format!("{from} is moved twice")).note("list it once"));
            }
        }
        let (module, mut moved) = (planner.after_rewrites()?, false);
        // Unused ones move too, as what is left free must be the same for every entry point.
        let census = module.census();
        let changes =
            self.bindings.iter().flat_map(|it| census.holders(it.from).map(|id| (id, it.to)));
        for (id, to) in Vec::from_iter(changes) {
            module.globals.replace(id, Global { binding: Some(to), ..module.globals[id] });
            moved |= module.is_live(id);
        }
        check_entry_points(module)?;
        Ok(if moved { Plan::Done } else { Plan::Nothing })
    }
}

fn check_entry_points(module: &Module) -> Result {
    let mut taken = HashSet::new();
    if module.live_globals().filter_map(|(_, g)| g.binding).all(|binding| taken.insert(binding)) {
        return Ok(());
    }
    for (id, ..) in module.entry_points() {
        let mut holders = HashMap::new();
        for used in Contents::reached_from(module, &[id], &[]).globals {
            let global = &module.globals[used];
            if let Some(binding) = global.binding
                && let Some(holder) = holders.insert(binding, global)
            {
                let [first, second] = [holder, global].map(|global| &module.names[global.name]);
                let message = format!("`{first}` and `{second}` would both have {binding}");
                let error = Diagnostic::error(Code::BindingClash, global.span, message);
                return Err(error.note("one entry point uses both, so move one elsewhere"));
            }
        }
    }
    Ok(())
}
