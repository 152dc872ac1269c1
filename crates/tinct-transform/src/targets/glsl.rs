use super::{Request, Step};
use crate::engine::Transform;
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
    pub convert_clip_space: bool,
    pub first_instance: bool,
}

/// Hands `run` the transforms for GLSL.
pub fn glsl<T>(request: &Request<'_>, glsl: Glsl, run: impl FnOnce(&[&dyn Transform]) -> T) -> T {
    let polyfills = if glsl.is_es { POLYFILLS | Polyfills::FMA } else { POLYFILLS };
    let steps: [Step<'_>; _] = [
        (true, &TargetPolyfills(polyfills)),
        // Before stores are split, so that one test guards all the parts.
        (request.demote_to_helper, &DemoteToHelper),
        // After all that adds parameters to the entry point or looks for its returns.
        (true, &IoVariables { widen_f16: true, mask_is_array: false }),
        // It looks for the store to the position's variable.
        (glsl.convert_clip_space, &OpenGlClipSpace),
        // After `polyfill`, as `workgroupUniformLoad` becomes a load. Late, as it may end the walk.
        (true, &SplitBufferAccess),
        // After all that makes helpers which take pointers or textures.
        (true, &DirectAccess),
        // It must see which texture each call is of, and `robustness` makes such calls.
        (glsl.is_es, &TextureCountsFromHost(Place::Immediate)),
        // It must see which variable each pointer leads into.
        (true, &FlattenBuffersAndImmediates),
    ];
    // Early, so that an index is proven to be in bounds with its offset.
    let first_instance = FirstInstanceOffset(Place::Immediate);
    request.lower(&[(glsl.first_instance, &first_instance)], &steps, run)
}
