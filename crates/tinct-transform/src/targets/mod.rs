//! The transforms that each target needs, in order. Every list starts with the same steps, which
//! make a shader safe. Each target's file goes on from there.

mod glsl;
mod hlsl;
mod msl;
mod spirv;
mod wgsl;

pub use glsl::{Glsl, glsl};
pub use hlsl::{Direct3d, hlsl};
pub use msl::msl;
pub use spirv::spirv;
pub use wgsl::wgsl;

use crate::engine::{Planner, Result};
use crate::transforms::*;
use std::collections::BTreeMap;
use tinct_ir::FunctionId;

/// What one compile of one entry point is asked for, whatever the target.
pub struct Request<'a> {
    pub entry_point: FunctionId,
    pub transforms: &'a [crate::Step],
    pub bindings: &'a [BindingMove],
    pub overrides: &'a BTreeMap<String, f64>,
    pub external_textures: &'a [ExternalBindings],
    pub robustness: bool,
    pub bound_loops: bool,
    pub zero_workgroup_memory: bool,
    pub demote_to_helper: bool,
}

impl Request<'_> {
    /// Adds the steps that every target starts with.
    fn narrow_and_make_safe(&self, p: &mut Planner<'_>) -> Result {
        // Only a user's transforms can be in a wrong order, which the history would explain.
        if self.transforms.is_empty() {
            p.skip_history();
        }
        // First, so that what the entry point does not reach costs nothing, and raises no error.
        p.add(&EntryPointById(self.entry_point))?;
        // Next, as they are for the shader as its author wrote it, and are to be made safe with it.
        self.transforms.iter().try_for_each(|step| p.add(step))?;
        // Before anything that is the better for knowing a size, a bound or a divisor.
        p.add(&Substitution { values: self.overrides, keep_others: false })?;
        // Before all that works on the outputs.
        p.add(&SingleReturn)?;
        // It reads whole functions, so it leads the walk that the following rules share.
        p.add(&ProveSafety)?;
        // It adds float-to-integer conversions and loads from a uniform buffer.
        p.add(&ExternalTexture { bindings: self.external_textures.to_vec() })?;
        // After external textures, so that their extra bindings can move too.
        if !self.bindings.is_empty() {
            p.add(&RemapBindings { bindings: self.bindings.to_vec() })?;
        }
        p.add_if(self.bound_loops, &BoundLoops)?;
        // Before the rules whose own indices are known to be in bounds.
        p.add_if(self.robustness, &Robustness::default())?;
        // It may add a parameter to the entry point.
        p.add_if(self.zero_workgroup_memory, &ZeroWorkgroupMemory)
    }
}
