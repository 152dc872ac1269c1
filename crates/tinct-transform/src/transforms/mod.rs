//! Every transform. The top of each file says what it does, and why a target needs that.

mod bound_loops;
mod demote_to_helper;
mod direct_access;
mod external_texture;
mod fixed_sample_mask;
mod flatten_buffers;
mod io_variables;
mod polyfill;
mod prove_safety;
mod robustness;
mod single_entry_point;
mod spill_indexed_values;
mod split_buffer_access;
mod substitute_overrides;
mod zero_workgroup_memory;

pub use bound_loops::BoundLoops;
pub use demote_to_helper::DemoteToHelper;
pub use direct_access::DirectAccess;
pub use external_texture::{ExternalBindings, ExternalTexture};
pub use fixed_sample_mask::FixedSampleMask;
pub use flatten_buffers::FlattenBuffers;
pub use io_variables::IoVariables;
pub use polyfill::{Polyfill, TargetPolyfills};
pub use prove_safety::ProveSafety;
pub use robustness::Robustness;
pub use single_entry_point::SingleEntryPoint;
pub use spill_indexed_values::SpillIndexedValues;
pub use split_buffer_access::{PreservePadding, SplitBufferAccess};
pub use substitute_overrides::{KnownOverrides, SubstituteOverrides};
pub use zero_workgroup_memory::ZeroWorkgroupMemory;

use crate::engine::{Contract, Result};
use std::sync::Arc;
use tinct_ir::{Binding, Code, Diagnostic, Global, GlobalId, Module, Properties, Texture};

/// So that an error can name the transform that would mend an order.
pub(crate) const CONTRACTS: &[Contract] = &[
    bound_loops::CONTRACT,
    demote_to_helper::CONTRACT,
    direct_access::CONTRACT,
    external_texture::CONTRACT,
    fixed_sample_mask::CONTRACT,
    flatten_buffers::CONTRACT,
    io_variables::CONTRACT,
    polyfill::CONTRACT,
    prove_safety::CONTRACT,
    robustness::CONTRACT,
    single_entry_point::CONTRACT,
    spill_indexed_values::CONTRACT,
    split_buffer_access::CONTRACT,
    split_buffer_access::PADDING_CONTRACT,
    substitute_overrides::CONTRACT,
    zero_workgroup_memory::CONTRACT,
];

/// Adds a variable that the host must bind, unless another that is in use has its binding.
fn add_resource(module: &mut Module, resource: Global) -> Result<GlobalId> {
    let name = |global: &Global| &module.names[global.name];
    if let Some(Binding { group, binding }) = resource.binding
        && let Some((_, holder)) =
            module.live_globals().find(|(_, g)| g.binding == resource.binding)
    {
        let (new, old) = (name(&resource), name(holder));
        let message =
            format!("`{new}` cannot have @group({group}) @binding({binding}): `{old}` has it");
        return Err(Diagnostic::error(Code::BindingClash, holder.span, message));
    }
    let id = module.globals.push(resource);
    Arc::make_mut(&mut module.contents).globals.push(id);
    Ok(id)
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
