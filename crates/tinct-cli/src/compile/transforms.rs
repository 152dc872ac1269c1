//! The transforms that the command line and the `--config` file ask for, together.

use super::plan::Plan;
use super::{Failure, dump_ir};
use crate::arguments::Format;
use std::mem::take;
use tinct::{Program, RemoveUnused, Rename, SingleEntryPoint, SubstituteOverrides};

/// Runs the transforms: on the chosen entry point, or else once on the whole module.
pub(super) fn apply(mut program: Program, plan: &mut Plan) -> Result<Program, Failure> {
    let is_minified = plan.arguments.minify == Some(true);
    // SPIR-V can leave names out, and WGSL output has its own way to minify.
    let is_renamed = match plan.format {
        Format::Spirv | Format::Spvasm | Format::Ir | Format::None => false,
        Format::Wgsl if is_minified => false,
        _ => is_minified || plan.arguments.rename_all == Some(true),
    };
    let mut steps = take(&mut plan.config.transforms).steps().to_vec();
    if is_renamed {
        steps.extend((plan.format != Format::Wgsl).then_some(RemoveUnused.into()));
        // The values go in while the overrides still have the names that the user knows.
        let values = take(&mut plan.config.overrides);
        steps.push(SubstituteOverrides { values, keep_others: true }.into());
        steps.push(Rename::default().into());
    }
    if let Some(name) =
        plan.entry_point.filter(|_| !steps.is_empty() || plan.format == Format::Wgsl)
    {
        steps.insert(0, SingleEntryPoint { entry_point: Some(name.to_owned()) }.into());
    }
    if !steps.is_empty() {
        let transformed = tinct::Pipeline::from_iter(steps).run(&program)?;
        program = transformed.program;
        // It is now the only one, and may have another name.
        plan.entry_point = None;
        if plan.dump_ir && !transformed.applied.is_empty() {
            dump_ir(&format!("after {}", transformed.applied.join(", ")), &program.to_ir())?;
        }
    }
    Ok(program)
}
