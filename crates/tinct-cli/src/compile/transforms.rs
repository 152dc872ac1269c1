//! The transforms that the command line and the `--config` file ask for, together.

use super::plan::Plan;
use super::{Failure, dump_ir};
use crate::arguments::Format;
use std::mem::take;
use tinct::{Config, Program, RemoveUnused, Rename, SingleEntryPoint, Step};

/// Puts those of `--transform` after the file's. One that both name has the file's settings, and
/// the command line's place. `substitute-overrides` takes the values that are given for overrides.
pub(crate) fn merge(config: &mut Config, named: &[Step]) {
    let mut steps = config.transforms.steps().to_vec();
    let mut with_settings = |bare: &Step| {
        let configured = steps.iter().position(|step| step.name() == bare.name());
        configured.map_or_else(|| bare.clone(), |index| steps.remove(index))
    };
    let named = Vec::from_iter(named.iter().map(&mut with_settings));
    steps.extend(named);
    config.transforms = steps.into_iter().collect();
    *config = config.settled().into_owned();
}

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
        steps.extend(is_minified.then_some(RemoveUnused.into()));
        steps.push(Rename::default().into());
        refer_to_overrides_by_id(&program, &mut plan.config);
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

/// An override that has an id loses its name.
fn refer_to_overrides_by_id(program: &Program, config: &mut Config) {
    for declaration in program.overrides() {
        if let Some(id) = declaration.id()
            && let Some(value) = config.overrides.remove(declaration.name())
        {
            config.overrides.insert(id.to_string(), value);
        }
    }
}
