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

use crate::engine::Transform;
use crate::transforms::*;
use smallvec::SmallVec;
use std::collections::BTreeMap;
use tinct_ir::{FunctionId, Module};

/// What one compile of one entry point is asked for, whatever the target.
pub struct Request<'a> {
    pub source: &'a Module,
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

/// A transform, and whether this compile wants it.
type Step<'a> = (bool, &'a dyn Transform);

impl Request<'_> {
    /// Hands `run` the shared steps and a target's own: `early` ones, whose code is made safe like
    /// the author's, and `late` ones.
    fn lower<T>(
        &self,
        early: &[Step<'_>],
        late: &[Step<'_>],
        run: impl FnOnce(&[&dyn Transform]) -> T,
    ) -> T {
        // First, so that what the entry point does not reach costs nothing, and raises no error.
        let entry_point: Step<'_> = (true, &EntryPointById(self.entry_point));
        // Next, as they are for the shader as its author wrote it, and are to be made safe with it.
        let asked_for = self.transforms.iter().map(|step| (true, step as &dyn Transform));
        let narrowing: [Step<'_>; _] = [
            // Before anything that is the better for knowing a size, a bound or a divisor.
            (true, &SubstituteOverrides { values: self.overrides.clone(), keep_others: false }),
            // Before all that works on the outputs.
            (true, &SingleReturn),
            // It adds float-to-integer conversions and loads from a uniform buffer.
            (true, &ExternalTexture { bindings: self.external_textures.to_vec() }),
            // After external textures, so that their extra bindings can move too.
            (true, &RemapBindings { bindings: self.bindings.to_vec() }),
        ];
        let safety: [Step<'_>; _] = [
            // It reads whole functions, so it leads the walk that the following rules share.
            (true, &ProveSafety),
            (self.bound_loops, &BoundLoops),
            // Before the rules whose own indices are known to be in bounds.
            (self.robustness, &Robustness::default()),
            // It may add a parameter to the entry point.
            (self.zero_workgroup_memory, &ZeroWorkgroupMemory),
        ];
        let own = [&narrowing, early, &safety, late].into_iter().flatten().copied();
        run_wanted([entry_point].into_iter().chain(asked_for).chain(own), run)
    }
}

fn run_wanted<'a, T>(
    steps: impl Iterator<Item = Step<'a>>,
    run: impl FnOnce(&[&dyn Transform]) -> T,
) -> T {
    let mut wanted = SmallVec::<[_; 24]>::new();
    steps.filter(|&(is_wanted, _)| is_wanted).for_each(|(_, transform)| wanted.push(transform));
    run(&wanted)
}
