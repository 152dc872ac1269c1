//! The transforms that each target needs, in order.

use crate::engine::Transform;
use crate::transforms::*;
use smallvec::SmallVec;
use std::collections::BTreeMap;
use tinct_ir::FunctionId;

/// What one compile of one entry point is asked for, whatever the target.
pub struct Request<'a> {
    pub entry_point: FunctionId,
    pub overrides: &'a BTreeMap<String, f64>,
    pub external_textures: &'a [ExternalBindings],
    pub robustness: bool,
    pub bound_loops: bool,
    pub zero_workgroup_memory: bool,
    pub demote_to_helper: bool,
}

/// Hands `run` the transforms for SPIR-V. For most shaders, they take a single walk.
pub fn spirv<T>(
    request: &Request<'_>,
    widen_f16_io: bool,
    run: impl FnOnce(&[&dyn Transform]) -> T,
) -> T {
    let steps: [(bool, &dyn Transform); _] = [
        // First, so that what the entry point does not reach costs nothing, and raises no error.
        (true, &SingleEntryPoint(request.entry_point)),
        // Before anything that is the better for knowing a size, a bound or a divisor.
        (true, &SubstituteOverrides(request.overrides)),
        // It adds float-to-integer conversions and loads from a uniform buffer.
        (true, &ExternalTexture(request.external_textures)),
        // It reads whole loops, so it leads the walk that the following rules share.
        (request.bound_loops, &BoundLoops),
        // Before the rules whose own indices are known to be in bounds.
        (request.robustness, &Robustness),
        // It may add a parameter to the entry point.
        (request.zero_workgroup_memory, &ZeroWorkgroupMemory),
        (true, &Polyfill),
        // Before stores are split, so that one test guards all the parts.
        (request.demote_to_helper, &DemoteToHelper),
        // After `polyfill`, as `workgroupUniformLoad` becomes a load.
        (true, &SplitBufferAccess),
        // After all that adds parameters to the entry point or looks for its returns.
        (true, &IoVariables { widen_f16: widen_f16_io }),
        // After all that makes helpers which take pointers or textures.
        (true, &DirectAccess),
        // It must see which variable each pointer leads into.
        (true, &FlattenBuffers),
        (true, &SpillIndexedValues),
    ];
    let wanted = steps.into_iter().filter_map(|(wanted, transform)| wanted.then_some(transform));
    run(&wanted.collect::<SmallVec<[_; 16]>>())
}
