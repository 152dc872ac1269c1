use super::Request;
use crate::engine::{Planner, Result};
use crate::transforms::*;
use tinct_ir::Polyfills;

/// What MSL lacks, or like C++, leaves undefined for some operands.
const POLYFILLS: Polyfills = Polyfills::of(&[
    Polyfills::DEGREES,
    Polyfills::RADIANS,
    Polyfills::SMOOTHSTEP,
    Polyfills::FLOAT_TO_INTEGER,
    Polyfills::SCALAR_LENGTH,
    Polyfills::SCALAR_DISTANCE,
    Polyfills::INTEGER_ABS,
    Polyfills::INTEGER_SIGN,
    Polyfills::INTEGER_CLAMP,
    Polyfills::INTEGER_DOT,
    Polyfills::INTEGER_DIVISION,
    Polyfills::SHIFT,
    Polyfills::SIGNED_OVERFLOW,
    Polyfills::FIRST_LEADING_BIT,
    Polyfills::FIRST_TRAILING_BIT,
    Polyfills::EXTRACT_BITS_RANGE,
    Polyfills::INSERT_BITS_RANGE,
    Polyfills::DOT_4X8,
    Polyfills::PACK_4X8,
    Polyfills::PACK_4X8_CLAMP,
    Polyfills::UNPACK_4X8,
    Polyfills::SAMPLE_CLAMP_TO_EDGE,
    Polyfills::SAMPLE_BIAS_RANGE,
    Polyfills::WORKGROUP_UNIFORM_LOAD,
]);

/// Adds the transforms for MSL. It has real pointers, so it needs fewer than the others.
pub fn msl(request: &Request<'_>, fixed_sample_mask: Option<u32>, p: &mut Planner<'_>) -> Result {
    let views = p.pending().types.has_buffers();
    request.narrow_and_make_safe(p)?;
    p.add(&TargetPolyfills(POLYFILLS))?;
    // Before stores are split, so that one test guards all the parts.
    p.add_if(request.demote_to_helper, &DemoteToHelper)?;
    // After `polyfill`, as `workgroupUniformLoad` becomes a load. Views need every access split.
    p.add_if(views, &SplitBufferAccess)?;
    p.add_if(!views, &PreservePadding)?;
    // After all that adds parameters to the entry point or looks for its returns.
    p.add(&IoVariables { widen_f16: false, mask_is_array: false })?;
    p.add_if(views, &DirectAccess)?;
    // C++ lets no memory be read as two types. It must see which variable a pointer leads into.
    p.add_if(views, &FlattenBuffers)?;
    // It looks for the variable that `io-variables` has made of the shader's own mask.
    if let Some(mask) = fixed_sample_mask {
        p.add(&FixedSampleMask(mask))?;
    }
    // After all that asks for a length. Metal cannot tell how long a buffer is.
    p.add(&ArrayLengthFromUniform { place: Place::Spare })
}
