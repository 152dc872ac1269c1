use crate::engine::{Planner, Result};
use crate::transforms::*;
use std::collections::BTreeMap;

/// Adds the transforms for WGSL output, which is of the whole module. Whoever compiles that
/// will make it safe, so these are only what has been asked for.
pub fn wgsl(
    transforms: &[crate::Step],
    overrides: &BTreeMap<String, f64>,
    bindings: &[BindingMove],
    minify: bool,
    p: &mut Planner<'_>,
) -> Result {
    transforms.iter().try_for_each(|step| p.add(step))?;
    p.add_if(!overrides.is_empty(), &Substitution { values: overrides, keep_others: true })?;
    p.add_if(!bindings.is_empty(), &RemapBindings { bindings: bindings.to_vec() })?;
    // Before names are given out, so that none is spent on what goes.
    p.add_if(minify, &RemoveUnused)?;
    // After the overrides have been found by name.
    p.add_if(minify, &Rename::default())
}
