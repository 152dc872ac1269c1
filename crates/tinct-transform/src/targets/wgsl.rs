use super::{Step, run_wanted};
use crate::engine::Transform;
use crate::transforms::*;
use std::collections::BTreeMap;

/// Hands `run` the transforms for WGSL output, which is of the whole module. Whoever compiles that
/// will make it safe, so these are only what has been asked for.
pub fn wgsl<T>(
    transforms: &[crate::Step],
    overrides: &BTreeMap<String, f64>,
    bindings: &[BindingMove],
    minify: bool,
    run: impl FnOnce(&[&dyn Transform]) -> T,
) -> T {
    let steps: [Step<'_>; _] = [
        (
            !overrides.is_empty(),
            &SubstituteOverrides { values: overrides.clone(), keep_others: true },
        ),
        (!bindings.is_empty(), &RemapBindings { bindings: bindings.to_vec() }),
        // Before names are given out, so that none is spent on what goes.
        (minify, &RemoveUnused),
        // After the overrides have been found by name.
        (minify, &Rename::default()),
    ];
    run_wanted(transforms.iter().map(|step| (true, step as _)).chain(steps), run)
}
