use super::Request;
use crate::engine::{Planner, Result};
use crate::transforms::*;
use tinct_ir::Polyfills;

/// What SPIR-V lacks, leaves undefined for some operands, or has but drivers get wrong.
const POLYFILLS: Polyfills = Polyfills::of(&[
    Polyfills::SATURATE,
    Polyfills::SMOOTHSTEP,
    Polyfills::FLOAT_TO_INTEGER,
    Polyfills::VECTOR_QUANTIZE,
    Polyfills::INTEGER_CLAMP,
    Polyfills::INTEGER_DOT,
    Polyfills::INTEGER_DIVISION,
    Polyfills::SHIFT,
    Polyfills::COUNT_LEADING_ZEROS,
    Polyfills::COUNT_TRAILING_ZEROS,
    Polyfills::EXTRACT_BITS_RANGE,
    Polyfills::INSERT_BITS_RANGE,
    Polyfills::DOT_4X8,
    Polyfills::PACK_4X8,
    Polyfills::PACK_4X8_CLAMP,
    Polyfills::UNPACK_4X8,
    Polyfills::SAMPLE_CLAMP_TO_EDGE,
    Polyfills::SAMPLE_BIAS_RANGE,
    Polyfills::BGRA8UNORM,
    Polyfills::WORKGROUP_UNIFORM_LOAD,
]);

/// Adds the transforms for SPIR-V. For most shaders, they take a single walk.
pub fn spirv(request: &Request<'_>, widen_f16_io: bool, p: &mut Planner<'_>) -> Result {
    request.narrow_and_make_safe(p)?;
    p.add(&TargetPolyfills(POLYFILLS))?;
    // Before stores are split, so that one test guards all the parts.
    p.add_if(request.demote_to_helper, &DemoteToHelper)?;
    // After all that adds parameters to the entry point or looks for its returns.
    p.add(&IoVariables { widen_f16: widen_f16_io, mask_is_array: true })?;
    // After `polyfill`, as `workgroupUniformLoad` becomes a load. Late, as it may end the walk.
    p.add(&SplitBufferAccess)?;
    // After all that makes helpers which take pointers or textures.
    p.add(&DirectAccess)?;
    // It must see which variable each pointer leads into.
    p.add(&FlattenBuffers)?;
    p.add(&SpillIndexedValues)
}
