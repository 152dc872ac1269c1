use super::Request;
use crate::engine::{Planner, Result};
use crate::transforms::*;
use tinct_ir::Polyfills;

/// What no shader model has, or has with another meaning.
const POLYFILLS: Polyfills = Polyfills::of(&[
    Polyfills::ACOSH,
    Polyfills::ASINH,
    Polyfills::ATANH,
    Polyfills::FLOAT_REMAINDER,
    Polyfills::FLOAT_TO_INTEGER,
    Polyfills::FWIDTH_FINE,
    Polyfills::INTEGER_ABS,
    Polyfills::INTEGER_CLAMP,
    Polyfills::INTEGER_DIVISION,
    Polyfills::SHIFT,
    Polyfills::COUNT_LEADING_ZEROS,
    Polyfills::COUNT_TRAILING_ZEROS,
    Polyfills::EXTRACT_BITS,
    Polyfills::INSERT_BITS,
    Polyfills::NORM_4X8,
    Polyfills::NORM_2X16,
    // `pack_clamp_u8` takes signed lanes.
    Polyfills::PACK_4X8_CLAMP,
    Polyfills::SAMPLE_CLAMP_TO_EDGE,
    Polyfills::SAMPLE_BIAS_RANGE,
    Polyfills::WORKGROUP_UNIFORM_LOAD,
]);

/// What a compile to HLSL is asked for besides.
pub struct Direct3d<'a> {
    pub is_fxc: bool,
    /// Whether the shader model has `dot4add_u8packed` and its kin.
    pub has_packed_dot: bool,
    /// Whether it has `pack_u8` and its kin.
    pub has_packing: bool,
    pub first_index_offset: bool,
    pub inter_stage_locations: Option<&'a [u32]>,
    pub host: HostRanges<'a>,
}

/// Adds the transforms for HLSL. For DXC and most shaders, they take a single walk.
pub fn hlsl(request: &Request<'_>, target: &Direct3d<'_>, p: &mut Planner<'_>) -> Result {
    let mut polyfills = POLYFILLS;
    // FXC's integers wrap, and DXC's are LLVM's.
    polyfills.set(Polyfills::SIGNED_OVERFLOW, !target.is_fxc);
    polyfills.set(Polyfills::DOT_4X8, !target.has_packed_dot);
    polyfills.set(Polyfills::PACK_4X8 | Polyfills::UNPACK_4X8, !target.has_packing);
    let place = target.host.place;
    request.narrow_and_make_safe(p)?;
    p.add(&TargetPolyfills(polyfills))?;
    // Before stores are split, so that one test guards all the parts.
    p.add_if(request.demote_to_helper, &DemoteToHelper)?;
    p.add_if(target.is_fxc, &PadDefaultSwitch)?;
    // After all that adds parameters to the entry point or looks for its returns.
    // Few drivers are tested with 16-bit inputs and outputs, and nothing is lost by 32.
    p.add(&IoVariables { widen_f16: true, mask_is_array: false })?;
    // After `io-variables`, as it is then a rule, and shares the walk.
    p.add_if(target.first_index_offset, &FirstIndexOffset { place })?;
    p.add(&Direct3dIo { place, inter_stage_locations: target.inter_stage_locations })?;
    // After `polyfill`, as `workgroupUniformLoad` becomes a load. Late, as it may end the walk.
    p.add(&SplitBufferAccess)?;
    // After all that makes helpers which take pointers or textures.
    p.add(&DirectAccess)?;
    // It must see which variable each pointer leads into.
    // FXC takes minutes over a long array of structs in a constant buffer.
    p.add(&FlattenAllBuffers { host: target.host, every_uniform: target.is_fxc })?;
    p.add_if(target.is_fxc, &DeferContinue)?;
    // Last, as splitting and flattening add run-time indices.
    p.add_if(target.is_fxc, &ExpandDynamicStores)
}
