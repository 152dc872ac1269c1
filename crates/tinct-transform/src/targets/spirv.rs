use super::{Request, Step};
use crate::engine::Transform;
use crate::transforms::*;

/// Hands `run` the transforms for SPIR-V. For most shaders, they take a single walk.
pub fn spirv<T>(
    request: &Request<'_>,
    widen_f16_io: bool,
    run: impl FnOnce(&[&dyn Transform]) -> T,
) -> T {
    let steps: [Step<'_>; _] = [
        (true, &Polyfill),
        // Before stores are split, so that one test guards all the parts.
        (request.demote_to_helper, &DemoteToHelper),
        // After `polyfill`, as `workgroupUniformLoad` becomes a load.
        (true, &SplitBufferAccess),
        // After all that adds parameters to the entry point or looks for its returns.
        (true, &IoVariables { widen_f16: widen_f16_io, mask_is_array: true }),
        // After all that makes helpers which take pointers or textures.
        (true, &DirectAccess),
        // It must see which variable each pointer leads into.
        (true, &FlattenBuffers),
        (true, &SpillIndexedValues),
    ];
    request.lower(&[], &steps, run)
}
