//! Every transform. The top of each file says what it does, and why a target needs that.

mod array_length_from_uniform;
mod bound_loops;
mod clamp_frag_depth;
mod defer_continue;
mod demote_to_helper;
mod direct3d_io;
mod direct_access;
mod expand_dynamic_stores;
mod external_texture;
mod first_index_offset;
mod fixed_sample_mask;
mod flatten_buffers;
mod host_data;
mod io_variables;
mod pad_default_switch;
mod polyfill;
mod prove_safety;
mod remap_bindings;
mod remove_unused;
mod rename;
mod robustness;
mod single_entry_point;
mod single_return;
mod spill_indexed_values;
mod split_buffer_access;
mod stage_io;
mod substitute_overrides;
mod texture_counts;
mod vertex_pulling;
mod zero_workgroup_memory;

pub use array_length_from_uniform::ArrayLengthFromUniform;
pub use bound_loops::BoundLoops;
pub(crate) use bound_loops::keep_loops_uniform;
pub use clamp_frag_depth::ClampFragDepth;
pub use defer_continue::DeferContinue;
pub use demote_to_helper::DemoteToHelper;
pub use direct_access::DirectAccess;
pub use direct3d_io::Direct3dIo;
pub use expand_dynamic_stores::ExpandDynamicStores;
pub use external_texture::{ExternalBindings, ExternalTexture};
pub use first_index_offset::{FirstIndexOffset, FirstInstanceOffset};
pub use fixed_sample_mask::FixedSampleMask;
pub use flatten_buffers::{
    FlattenAllBuffers, FlattenBuffers, FlattenBuffersAndImmediates, HostRanges,
};
pub use host_data::Place;
pub use io_variables::IoVariables;
pub use pad_default_switch::PadDefaultSwitch;
pub use polyfill::{Polyfill, TargetPolyfills};
pub use prove_safety::ProveSafety;
pub use remap_bindings::{BindingMove, RemapBindings};
pub use remove_unused::RemoveUnused;
pub use rename::Rename;
pub use robustness::Robustness;
pub use single_entry_point::{EntryPointById, SingleEntryPoint, only_entry_point};
pub use single_return::SingleReturn;
pub use spill_indexed_values::SpillIndexedValues;
pub use split_buffer_access::{PreservePadding, SplitBufferAccess};
pub(crate) use substitute_overrides::Substitution;
#[cfg(feature = "serde")]
pub use substitute_overrides::read_override_values;
pub use substitute_overrides::{KnownOverrides, SubstituteOverrides};
pub use texture_counts::TextureCountsFromHost;
pub use vertex_pulling::{
    VertexAttribute, VertexBufferLayout, VertexFormat, VertexPulling, VertexStepMode,
};
pub use zero_workgroup_memory::ZeroWorkgroupMemory;

use crate::engine::{Contract, Result};
use hashbrown::HashMap;
use std::sync::Arc;
use tinct_ir::{Code, Diagnostic, Global, GlobalId, Module, Properties, Span, Texture};

/// So that an error can name the transform that would mend an order.
pub(crate) const CONTRACTS: &[Contract] = &[
    array_length_from_uniform::CONTRACT,
    bound_loops::CONTRACT,
    clamp_frag_depth::CONTRACT,
    defer_continue::CONTRACT,
    demote_to_helper::CONTRACT,
    direct3d_io::CONTRACT,
    direct_access::CONTRACT,
    expand_dynamic_stores::CONTRACT,
    external_texture::CONTRACT,
    fixed_sample_mask::CONTRACT,
    first_index_offset::CONTRACT,
    flatten_buffers::ALL_CONTRACT,
    flatten_buffers::CONTRACT,
    io_variables::CONTRACT,
    pad_default_switch::CONTRACT,
    polyfill::CONTRACT,
    prove_safety::CONTRACT,
    remap_bindings::CONTRACT,
    remove_unused::CONTRACT,
    rename::CONTRACT,
    robustness::CONTRACT,
    single_entry_point::CONTRACT,
    single_return::CONTRACT,
    spill_indexed_values::CONTRACT,
    split_buffer_access::CONTRACT,
    split_buffer_access::PADDING_CONTRACT,
    substitute_overrides::CONTRACT,
    texture_counts::CONTRACT,
    vertex_pulling::CONTRACT,
    zero_workgroup_memory::CONTRACT,
];

#[cold]
fn invalid_settings(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::InvalidTransformSettings, Span::NONE, message)
}

/// Adds a variable that the host must bind, unless another that is in use has its binding.
fn add_resource(module: &mut Module, resource: Global) -> Result<GlobalId> {
    let is_taken = module.live_globals().any(|(_, other)| other.binding == resource.binding);
    let id = add_variable(module, resource);
    if is_taken { check_bindings_from(module, id).map(|()| id) } else { Ok(id) }
}

fn add_variable(module: &mut Module, variable: Global) -> GlobalId {
    let id = module.globals.push(variable);
    Arc::make_mut(&mut module.contents).globals.push(id);
    id
}

/// Fails if `first`, or a variable added since, has the binding of another that is in use.
fn check_bindings_from(module: &Module, first: GlobalId) -> Result {
    let mut holders = HashMap::new();
    for (id, resource) in module.live_globals() {
        if let Some(binding) = resource.binding
            && let Some(holder) = holders.insert(binding, resource)
            && id >= first
        {
            let [new, old] = [resource, holder].map(|global| &module.names[global.name]);
            let message = format!("`{new}` cannot have {binding}: `{old}` has it");
            let error = Diagnostic::error(Code::BindingClash, holder.span, message);
            return Err(error.note("choose a group or a binding that the shader leaves free"));
        }
    }
    Ok(())
}

/// Whether a variable or a parameter is a texture that passes `test`.
fn has_texture(module: &Module, test: impl Fn(Texture) -> bool) -> bool {
    let passes = |ty| module.types.texture(ty).is_some_and(&test);
    // In one entry point, every parameter is sure to be given some variable.
    let params = || module.live_functions().flat_map(|(_, function)| function.params());
    module.live_globals().any(|(_, global)| passes(global.ty))
        || (!module.properties.contains(Properties::SINGLE_ENTRY_POINT)
            && params().any(|(_, param)| passes(param.ty)))
}
