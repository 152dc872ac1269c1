use super::Request;
use crate::engine::{Planner, Result};
use crate::transforms::*;
use tinct_ir::Polyfills;

/// What GLSL lacks, leaves undefined for some operands, or has but drivers get wrong.
const POLYFILLS: Polyfills = Polyfills::of(&[
    Polyfills::ASIN,
    Polyfills::SATURATE,
    Polyfills::SMOOTHSTEP,
    Polyfills::FLOAT_REMAINDER,
    Polyfills::FLOAT_TO_INTEGER,
    Polyfills::QUANTIZE,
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

/// What the steps for GLSL depend on.
#[derive(Clone, Copy)]
pub struct Glsl {
    pub is_es: bool,
    pub first_instance: bool,
}

/// Adds the transforms for GLSL.
pub fn glsl(request: &Request<'_>, glsl: Glsl, p: &mut Planner<'_>) -> Result {
    let polyfills = if glsl.is_es { POLYFILLS | Polyfills::FMA } else { POLYFILLS };
    request.narrow_and_make_safe(p)?;
    p.add(&TargetPolyfills(polyfills))?;
    // Before stores are split, so that one test guards all the parts.
    p.add_if(request.demote_to_helper, &DemoteToHelper)?;
    // After all that adds parameters to the entry point or looks for its returns.
    p.add(&IoVariables { widen_f16: true, mask_is_array: false })?;
    // After `io-variables`, as it is then a rule, and shares the walk.
    p.add_if(glsl.first_instance, &FirstInstanceOffset(Place::Immediate))?;
    // After `polyfill`, as `workgroupUniformLoad` becomes a load. Late, as it may end the walk.
    p.add(&SplitBufferAccess)?;
    // After all that makes helpers which take pointers or textures.
    p.add(&DirectAccess)?;
    // It must see which texture each call is of, and `robustness` makes such calls.
    p.add_if(glsl.is_es, &TextureCountsFromHost(Place::Immediate))?;
    // It must see which variable each pointer leads into.
    p.add(&FlattenBuffersAndImmediates)
}
