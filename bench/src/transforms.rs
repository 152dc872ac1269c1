//! A row for each transform. naga has none to call, so each is timed together with Tinct's check,
//! against naga's check: what a transform costs is its row's difference from the row for checking.

use crate::contender::{Job, Task, naga_check, required_overrides};
use anyhow::Result;
use std::hint::black_box;
use tinct::transforms::*;
use tinct::{Binding, Program};

macro_rules! tasks {
    ($($name:literal => $pipeline:expr,)*) => {
        &[$(Task { name: $name, tinct: |source| job(source, $pipeline), naga: naga_check },)*]
    };
}

pub(crate) const TASKS: &[Task] = tasks! {
    "+ array-length-from-uniform" => |_| one(ArrayLengthFromUniform { place: Place::Spare }),
    "+ bound-loops" => |_| one(BoundLoops),
    "+ clamp-frag-depth" => |_| one(ClampFragDepth { place: Place::Spare }),
    "+ external-texture" => |_| one(ExternalTexture::default()),
    "+ first-index-offset" => |_| one(FirstIndexOffset { place: Place::Spare }),
    "+ polyfill" => |_| one(Polyfill::default()),
    "+ remap-bindings" => |_| one(RemapBindings { bindings: vec![MOVE] }),
    "+ remove-unused" => |_| one(RemoveUnused),
    "+ rename" => |_| one(Rename::default()),
    "+ robustness" => |_| one(Robustness::default()),
    "+ single-entry-point" => first_entry_point,
    "+ substitute-overrides" => substitution,
    "+ vertex-pulling" => corpus::vertex_pulling,
    "+ zero-workgroup-memory" => |_| one(ZeroWorkgroupMemory),
};

const MOVE: BindingMove =
    BindingMove { from: Binding { group: 0, binding: 0 }, to: Binding { group: 9, binding: 0 } };

fn one(transform: impl Into<Step>) -> Pipeline {
    Pipeline::new().then(transform)
}

fn first_entry_point(program: &Program) -> Pipeline {
    let names = program.entry_points().take(1).map(|entry| Some(entry.name().to_owned()));
    names.map(|entry_point| SingleEntryPoint { entry_point }.into()).collect()
}

fn substitution(program: &Program) -> Pipeline {
    one(SubstituteOverrides { values: required_overrides(program), keep_others: false })
}

fn job(source: &str, pipeline: fn(&Program) -> Pipeline) -> Result<Job> {
    let pipeline = pipeline(&Program::from_wgsl(source)?);
    Ok(Box::new(move |source| {
        black_box(pipeline.run(&Program::from_wgsl(source)?)?);
        Ok(())
    }))
}
